//! The hooks after the step are told where the tick began, which a sweep knows only roughly.
//!
//! That decides which tagged tiles were passed through. Near one, the hooks are called once for
//! each set of cells that the tick may have begun in.

use std::ops::RangeInclusive;

use tilehop_core::internals::{self, ARC_GRID, Trigger};
use tilehop_core::{Cell, Item, Point, Rect, Stage, TILE, Units, cell_of};

use super::batch::Mode;
use super::spans::{self, Span};
use super::{Halt, Reach};

/// No platform carries the player further in a tick.
const MOST_CARRIED: Units = 3 * TILE;

/// The states that the engine's step began from.
pub struct Outset {
    pub mode: Mode,
    /// Without their speeds, and only if the stage has tags.
    pub spans: Vec<Span>,
}

/// The cells that have one, in the order in which text is read.
#[derive(Default)]
pub struct Tags(Vec<Cell>);

impl Tags {
    pub fn of(stage: &Stage) -> Self {
        Self(stage.tiles().filter(|(_, tile)| tile.tag != 0).map(|(cell, _)| cell).collect())
    }

    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The left edge of the first in `area`, going right.
    fn first_in(&self, area: Rect) -> Option<Units> {
        let (top, bottom) = (self.0.first()?.row, self.0.last()?.row);
        let rows = top.max(*area.rows().start())..=bottom.min(*area.rows().end());
        let firsts = rows.filter_map(|row| {
            let at = self.0.partition_point(|&cell| cell < Cell::new(cell_of(area.x), row));
            self.0.get(at).filter(|cell| cell.row == row).map(|cell| cell.rect().x)
        });
        firsts.min().filter(|&x| x < area.right())
    }
}

/// Positions that a hook is yet to be called for, and the box that their tick began in. With none,
/// that makes no difference.
#[derive(Clone)]
pub struct Patch {
    pub xs: (Units, Units),
    pub ys: RangeInclusive<Units>,
    pub from: Option<Point>,
}

/// The first value after `at` for which a body of this size overlaps or lies against other cells.
fn next_cells(at: Units, size: Units) -> Units {
    let gaps = [-1, 0, size - 1, size].map(|probe| TILE - (at + probe).rem_euclid(TILE));
    at + gaps.into_iter().fold(TILE, Units::min)
}

impl Reach<'_> {
    fn has_dash(&self, mode: Mode) -> bool {
        internals::constants(self.scope.world).dashes > 0
            || self.stepper.memory(mode.context).progress.items.has(Item::Dash)
    }

    /// How far along x the engine's step can have taken the player to `end`, but for teleporters.
    fn furthest_from(&self, outset: &Outset, end: Mode, space: Rect) -> Units {
        let (world, start) = (self.scope.world, outset.mode.player());
        let constants = internals::constants(world);
        let climbs = start.climbing || start.senses.at_ladder || start.senses.over_ladder;
        let near = space.grown(4 * MOST_CARRIED, Units::MAX / 4);
        let is_carried = internals::tracks_near(self.scope.moving.unwrap_or(world), near).next();
        self.stepper.top_speed(end)
            + self.needs.carry()
            + self.stepper.conveyed
            + if self.has_dash(end) { constants.dash_speed() } else { 0 }
            + if climbs || self.stepper.has_exits { TILE / 2 } else { constants.corner_correction }
            + is_carried.map_or(0, |_| MOST_CARRIED)
    }

    /// The lowest that the body can have been as the tick began or as it left a teleporter, and how
    /// much higher.
    pub(super) fn fallen_from(
        &self,
        outset: &Outset,
        end: Mode,
        hull: (Units, Units),
    ) -> Result<(Units, Units), Halt> {
        let (mut top, mut bottom) = outset.mode.ys().into_inner();
        // An arc that is begun from one height stands for those that reach the same line.
        if self.scope.steers_freely || self.has_dash(end) {
            (top, bottom) = (top - ARC_GRID, bottom + ARC_GRID);
        }
        let (world, space) = (self.scope.world, self.stepper.space(end, hull));
        let triggers = &internals::wiring(world).triggers;
        if !self.stepper.has_exits {
            return Ok((bottom, bottom - top));
        }
        let (across, down) =
            (self.furthest_from(outset, end, space), self.most_moved(outset.mode).1);
        let near = |place: Rect| {
            place.grown(across + space.height + TILE, down + 2 * MOST_CARRIED + space.height)
        };
        let body_at = |exit: Cell| exit.standing(world.tuning().width(), world.tuning().height());
        for exit in triggers.iter().filter_map(Trigger::exit).map(body_at) {
            if !near(exit).overlaps(space) {
                continue;
            }
            (top, bottom) = (top.min(exit.y), bottom.max(exit.y));
            // The way into a teleporter is not known here, and one may lead to the next.
            let mut ends =
                triggers.iter().flat_map(|it| it.exit().map(|to| [it.zone, body_at(to)]));
            if ends.any(|ends| ends.into_iter().any(|it| self.tags.first_in(near(it)).is_some())) {
                return Err(Halt::NotCovered);
            }
        }
        Ok((bottom, bottom - top))
    }

    /// Adds patches that cover the positions of `end` from `start` up to `stop`, each with every
    /// beginning that its hooks could tell apart.
    pub(super) fn patches_after(
        &self,
        outset: &Outset,
        end: Mode,
        (mut start, stop): (Units, Units),
        patches: &mut Vec<Patch>,
    ) {
        let (stride, constants) = (self.stepper.stride, internals::constants(self.scope.world));
        let space = self.stepper.space(end, (start, stop));
        let reach = self.furthest_from(outset, end, space);
        let rows = space.union(self.stepper.space(outset.mode, (start, stop))).grown(0, 1);
        while start < stop {
            let ahead = Rect { x: start, width: space.right() - start, ..rows }.grown(reach + 1, 0);
            let clear = self.tags.first_in(ahead).map(|x| x - reach - constants.width);
            let clear = clear.map_or(stop, |x| spans::snap(x, stride).min(stop));
            if clear > start {
                patches.push(Patch { xs: (start, clear), ys: end.ys(), from: None });
                start = clear;
                continue;
            }
            let next = spans::snap(next_cells(start, constants.width), stride).min(stop);
            let (first, last) =
                (spans::snap(start - reach, stride), spans::snap(next + reach, stride));
            let mut xs: Vec<Units> = Vec::new();
            for span in spans::clipped(&outset.spans, first, last) {
                let step = |&x: &Units| Some(spans::snap(next_cells(x, constants.width), stride));
                xs.extend(
                    std::iter::successors(Some(span.start), step).take_while(|&x| x < span.end),
                );
            }
            xs.dedup_by_key(|x| (cell_of(*x), cell_of(*x + constants.width - 1)));
            for ys in by_cells(end.ys(), constants.height) {
                for y in by_cells(outset.mode.ys(), constants.height).map(|ys| *ys.start()) {
                    let froms = xs.iter().map(|&x| Some(Point::new(x, y)));
                    // With none in reach the player was sent here, from a place near no tag.
                    let froms = froms.chain(xs.is_empty().then_some(None));
                    patches.extend(froms.map(|from| Patch {
                        xs: (start, next),
                        ys: ys.clone(),
                        from,
                    }));
                }
            }
            start = next;
        }
    }
}

fn by_cells(
    ys: RangeInclusive<Units>,
    height: Units,
) -> impl Iterator<Item = RangeInclusive<Units>> {
    let (first, last) = ys.into_inner();
    let tops = std::iter::successors(Some(first), move |&y| Some(next_cells(y, height)));
    tops.take_while(move |&y| y <= last).map(move |y| y..=last.min(next_cells(y, height) - 1))
}
