//! Every position at which the player may rest on tiles, in sets that taps lead to and fro in.

use std::ops::RangeInclusive;

use tilehop_core::{
    Buttons, Cell, LATTICE, Point, Rect, Shape, Simulation, Stage, State, Status, TILE, Units,
    World, cell_of, internals,
};

use super::trial::{Calm, Trial};
use crate::budget::{Meter, Stop};
use crate::envelope::Envelope;
use crate::grid::{is_door, is_flat_floor};
use crate::parallel;

/// The number of a [`Floor`].
pub type FloorId = usize;

/// Positions in one row, from each of which taps lead to all the others. A tap moves the player a
/// few lines of the lattice, so a stretch of ground is usually a few floors, interleaved.
pub struct Floor {
    /// One of the positions.
    pub corner: Point,
    /// The cells that hold the middle of the feet.
    row: i32,
    columns: RangeInclusive<i32>,
    /// Floors on one stretch of ground have the same.
    pub stretch: usize,
    /// It is one position beside a key, an item or a door, and what it is depends on those.
    pub is_near_change: bool,
}

impl Floor {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.columns.clone().map(|column| Cell::new(column, self.row))
    }
}

/// What tapping a button leads to.
pub enum Tap {
    Over,
    Rest(State),
}

#[derive(Default)]
pub struct Floors {
    pub all: Vec<Floor>,
    /// For each row from -1 on, its positions in order, with their floors.
    rows: Vec<Vec<((Units, Units), u32)>>,
    /// The positions that a platform can disturb. They are in no floor.
    pub by_platforms: Vec<Point>,
    /// Taps that lead from one floor to another, or else to a win or a death.
    pub taps: Vec<(FloorId, Option<FloorId>)>,
}

/// One stretch's part of [`Floors`].
#[derive(Default)]
struct Part {
    floors: Vec<Floor>,
    positions: Vec<((Units, Units), u32)>,
    by_platforms: Vec<Point>,
    taps: Vec<(u32, Option<Point>)>,
}

impl Floors {
    /// Those in the envelope, for a player with the items of `base`.
    pub fn of(
        calm: &Calm,
        base: &State,
        envelope: &Envelope,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (stage, width) = (calm.world.stage(), calm.world.tuning().width());
        let stretches: Vec<(i32, RangeInclusive<i32>)> = (-1..stage.height())
            .flat_map(|row| {
                stretches(stage, envelope, row, width)
                    .into_iter()
                    .map(move |columns| (row, columns))
            })
            .collect();
        let cells: usize = stretches.iter().map(|(_, columns)| columns.clone().count() + 1).sum();
        meter.hold(cells * (TILE / LATTICE) as usize * 40)?;
        let parts = parallel::map(&stretches, meter, |(row, columns), meter| {
            Part::of(calm, base, envelope, *row, columns, meter)
        });

        let mut floors =
            Self { rows: vec![Vec::new(); stage.height() as usize + 1], ..Self::default() };
        let mut taps = Vec::new();
        for (stretch, (part, (row, _))) in parts.into_iter().zip(&stretches).enumerate() {
            let (part, first) = (part?, floors.all.len() as u32);
            floors.all.extend(part.floors.into_iter().map(|floor| Floor { stretch, ..floor }));
            let positions = part.positions.into_iter().map(|(at, floor)| (at, first + floor));
            floors.rows[(row + 1) as usize].extend(positions);
            floors.by_platforms.extend(part.by_platforms);
            taps.extend(part.taps.into_iter().map(|(floor, to)| ((first + floor) as usize, to)));
        }
        let height = calm.world.tuning().height();
        for (from, to) in taps {
            match to.map(|corner| floors.at(corner, height)) {
                Some(None) => {}
                to => floors.taps.push((from, to.flatten())),
            }
        }
        floors.taps.sort_unstable();
        floors.taps.dedup();
        Ok(floors)
    }

    /// The floor of a body with this corner and height.
    pub fn at(&self, corner: Point, height: Units) -> Option<FloorId> {
        let row = self.rows.get(usize::try_from(cell_of(corner.y + height - 1) + 1).ok()?)?;
        let at = row.binary_search_by_key(&(corner.x, corner.y), |position| position.0).ok()?;
        Some(row[at].1 as usize)
    }
}

/// The columns of `row` that have ground, in runs too far apart for a body to stand on two.
fn stretches(
    stage: &Stage,
    envelope: &Envelope,
    row: i32,
    width: Units,
) -> Vec<RangeInclusive<i32>> {
    let (mut all, side) = (Vec::<RangeInclusive<i32>>::new(), width / TILE + 1);
    for cell in (0..stage.width()).map(|column| Cell::new(column, row)) {
        let tile = stage.tile(cell);
        let has_room = tile.shape != Shape::Solid || is_door(tile);
        let has_ground = matches!(tile.shape, Shape::Slope(..))
            || is_flat_floor(stage, cell.offset(0, 1))
            || matches!(stage.tile(cell.offset(0, 1)).shape, Shape::Slope(..));
        if has_room
            && has_ground
            && (-side..=side).any(|by| envelope.may_hold(stage, cell.offset(by, 0)))
        {
            match all.last_mut() {
                Some(last) if cell.column - last.end() <= side => {
                    *last = *last.start()..=cell.column
                }
                _ => all.push(cell.column..=cell.column),
            }
        }
    }
    all
}

/// `base` at rest with its corner here, if there is room and ground.
pub fn resting(world: &World, base: &State, corner: Point) -> Option<State> {
    let mut state = base.clone();
    (internals::place(world, &mut state, corner) && state.player.is_grounded()).then_some(state)
}

/// One tick of `side`, and then none until the player rests. None if a platform might interfere.
pub fn tap(calm: &Calm, from: &State, side: Buttons, meter: &mut Meter) -> Option<(Tap, bool)> {
    let (trials, mut trial) = (calm.at_any_moment(), Trial::new(from.clone()));
    trials.step(&mut trial, side, &mut |_| {});
    trials.settle(&mut trial, meter).then(|| match trial.state.status() {
        Status::Won => (Tap::Over, trial.met_change),
        _ => (Tap::Rest(trial.state), trial.met_change),
    })
}

impl Part {
    fn of(
        calm: &Calm,
        base: &State,
        envelope: &Envelope,
        row: i32,
        columns: &RangeInclusive<i32>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let trials = calm.at_any_moment();
        let (world, mut part) = (trials.world(), Self::default());
        let (stage, width, height) =
            (world.stage(), world.tuning().width(), world.tuning().height());
        // Where a tap to the left and a tap to the right end, if that depends on nothing.
        let mut ends: Vec<[Option<Option<Point>>; 2]> = Vec::new();
        let mut feet = Vec::new();
        let xs = columns.start() * TILE - width + LATTICE..(columns.end() + 1) * TILE;
        for x in xs.step_by(LATTICE as usize) {
            meter.charge(3)?;
            let flat = Rect::new(x, (row + 1) * TILE - height, width, height);
            if !envelope.may_hold(stage, flat.feet_cell()) {
                continue;
            }
            let cells = flat.columns().map(|column| Cell::new(column, row));
            let slopes = cells.filter(|&cell| matches!(stage.tile(cell).shape, Shape::Slope(..)));
            feet.extend(
                slopes.map(|cell| internals::slope_top(stage, cell, flat)).chain([flat.bottom()]),
            );
            feet.retain(|&feet| cell_of(feet - 1) == row);
            feet.sort_unstable();
            feet.dedup();
            for body in feet.drain(..).map(|feet| Rect { y: feet - height, ..flat }) {
                let corner = Point::new(body.x, body.y);
                if calm.cluster_at(body).is_some() {
                    part.by_platforms.push(corner);
                } else if calm.is_near_change(body) {
                    part.positions.push(((corner.x, corner.y), 0));
                    ends.push([None; 2]);
                } else if let Some(state) = resting(world, base, corner) {
                    part.positions.push(((corner.x, corner.y), 0));
                    ends.push([Buttons::LEFT, Buttons::RIGHT].map(|side| {
                        match tap(calm, &state, side, meter)? {
                            (Tap::Over, false) => Some(None),
                            (Tap::Rest(end), false) => {
                                Some(Some(Point::new(end.player.x, end.player.y)))
                            }
                            (_, true) => None,
                        }
                    }));
                }
            }
        }
        part.join(calm, row, &ends);
        Ok(part)
    }

    /// A position joins the floor of one to its left if a tap leads from each to the other.
    fn join(&mut self, calm: &Calm, row: i32, ends: &[[Option<Option<Point>>; 2]]) {
        let (width, height) = (calm.world.tuning().width(), calm.world.tuning().height());
        let mut members: Vec<Vec<Point>> = Vec::new();
        let index = |positions: &[((Units, Units), u32)], at: Point| {
            positions.binary_search_by_key(&(at.x, at.y), |position| position.0).ok()
        };
        for at in 0..ends.len() {
            let corner = Point::new(self.positions[at].0.0, self.positions[at].0.1);
            // A tap goes a short way, and a partner that is missed only makes one more floor.
            let first = at.saturating_sub(256);
            let left = ends[at][0]
                .flatten()
                .and_then(|end| Some(first + index(&self.positions[first..at], end)?));
            let floor = match left.filter(|&left| ends[left][1] == Some(Some(corner))) {
                Some(left) => self.positions[left].1,
                None => {
                    members.push(Vec::new());
                    members.len() as u32 - 1
                }
            };
            self.positions[at].1 = floor;
            members[floor as usize].push(corner);
        }
        // Taps that did not join two positions lead from a floor's ends.
        for (at, &((x, y), floor)) in self.positions.iter().enumerate() {
            let own = &members[floor as usize];
            for (end, edge) in ends[at].into_iter().zip([own[0], own[own.len() - 1]]) {
                self.taps.extend(end.filter(|_| edge == Point::new(x, y)).map(|end| (floor, end)));
            }
        }
        let column = |corner: &Point| cell_of(corner.x + width / 2);
        self.floors.extend(members.iter().map(|own| {
            let corner = own[own.len() / 2];
            let is_near_change = calm.is_near_change(Rect::new(corner.x, corner.y, width, height));
            let columns = column(&own[0])..=column(&own[own.len() - 1]);
            Floor { corner, row, columns, stretch: 0, is_near_change }
        }));
    }
}
