//! On how many ticks in a row one jump works, given the best approach and free steering after it.

use rustc_hash::FxHashSet;
use tilehop_core::{Buttons, Point, State, Status, TILE, Ticks, Units, World};

use super::{Hop, PlaceId, PlaceIds, TIGHT};
use crate::budget::{Meter, Stop};
use crate::places::Place;
use crate::search::{Grain, Judgement, Objective, Search};

/// No run-up needs more floor than this.
const RUNWAY: Units = 12 * TILE;
const FLIGHT_SHARE: u64 = 1_000_000;

/// It stops counting past `TIGHT`.
pub fn of(
    world: &World,
    hop: &Hop,
    onward: &FxHashSet<PlaceId>,
    stands: &mut PlaceIds<'_>,
    meter: &mut Meter,
) -> Result<Ticks, Stop> {
    let Some(takeoff) = hop.run_up.last() else { return Ok(TIGHT + 1) };
    let approaches = approaches(world, hop, takeoff, stands);
    let mut flight =
        Flight { world, stands, onward, aim: Point::new(hop.end.player.x, hop.end.player.y) };
    let mut widest = 1;
    // Whole leaps are cheap to try everywhere; a fine search then widens what they found.
    let mut works = Vec::new();
    for approach in &approaches {
        let mut row = Vec::new();
        for state in approach {
            row.push(flight.works(state, Grain::LEAPS, meter)?);
            if row.iter().rev().take_while(|&&works| works).count() > TIGHT as usize {
                return Ok(TIGHT + 1);
            }
        }
        works.push(row);
    }
    for (approach, row) in approaches.iter().zip(works) {
        let nearest =
            (0..row.len()).min_by_key(|&at| (approach[at].player.x - takeoff.player.x).abs());
        let mut known: Vec<Option<bool>> = row.iter().map(|&works| works.then_some(true)).collect();
        for seed in (0..row.len()).filter(|&at| row[at]).chain(nearest) {
            let mut width = 0;
            for ticks in [(0..=seed).rev().collect::<Vec<_>>(), (seed + 1..row.len()).collect()] {
                for at in ticks {
                    if known[at].is_none() {
                        known[at] = Some(flight.works(&approach[at], Grain::FINE, meter)?);
                    }
                    if known[at] == Some(false) {
                        break;
                    }
                    width += 1;
                    if width > TIGHT {
                        return Ok(width);
                    }
                }
            }
            widest = widest.max(width);
        }
    }
    Ok(widest)
}

/// Ways to come to the jump, each as the states on which it could be pressed, in order.
fn approaches(
    world: &World,
    hop: &Hop,
    takeoff: &State,
    stands: &mut PlaceIds<'_>,
) -> Vec<Vec<State>> {
    let run_on = |mut states: Vec<State>, side: Buttons| {
        let mut blocked = 0;
        while let Some(mut next) = states.last().cloned() {
            let x = next.player.x;
            world.step(&mut next, side, &mut |_| {});
            blocked += Ticks::from(next.player.x == x);
            let can_jump = next.status() == Status::Playing
                && (next.player.is_grounded() || next.player.jump.coyote > 0);
            if !can_jump
                || blocked > TIGHT
                || (x - takeoff.player.x).abs() > RUNWAY
                || states.len() > 2_000
            {
                break;
            }
            states.push(next);
        }
        states
    };
    let side = if hop.end.player.x < takeoff.player.x { Buttons::LEFT } else { Buttons::RIGHT };
    let own_side = if takeoff.player.vx * side.horizontal() < 0 { side.mirrored() } else { side };
    let mut approaches = vec![run_on(hop.run_up.clone(), own_side)];

    if let Some(Place::Floor(floor)) = stands.places.of(&hop.arrival) {
        let (width, y) = (world.tuning().width(), floor.bottom() - world.tuning().height());
        let at_rest = |x: Units| {
            let mut state = takeoff.clone();
            world.place(&mut state, Point::new(x, y)).then_some(state)
        };
        let left = floor.x.max(takeoff.player.x - RUNWAY);
        let right = (floor.right() - width).min(takeoff.player.x + RUNWAY);
        for (x, side) in [(left, Buttons::RIGHT), (right, Buttons::LEFT)] {
            approaches.extend(at_rest(x).map(|start| run_on(vec![start], side)));
        }
        // From a standstill the place counts instead of the moment, in steps of an eighth of a tile.
        approaches.push((left..=right).step_by(TILE as usize / 8).filter_map(at_rest).collect());
    }
    approaches
}

/// Looks for a landing further along the route, with no other landing first.
struct Flight<'a, 's> {
    world: &'a World,
    stands: &'a mut PlaceIds<'s>,
    onward: &'a FxHashSet<PlaceId>,
    aim: Point,
}

impl Flight<'_, '_> {
    fn works(&mut self, takeoff: &State, grain: Grain, meter: &mut Meter) -> Result<bool, Stop> {
        let mut search = Search::new(self.world, &[grain]);
        for side in [Buttons::RIGHT, Buttons::LEFT, Buttons::NONE] {
            let mut state = takeoff.clone();
            state.player.jump.held = false;
            self.world.step(&mut state, side | Buttons::JUMP, &mut |_| {});
            if state.status() == Status::Won {
                return Ok(true);
            }
            search.root(state, 0);
        }
        match meter.share(FLIGHT_SHARE, |meter| search.run(self, meter)) {
            Ok(found) => Ok(found.is_some()),
            // So much freedom, as in water, is not what makes a jump tight.
            Err(Stop::Share) => Ok(true),
            Err(stop) => Err(stop),
        }
    }
}

impl Objective for Flight<'_, '_> {
    fn rank(&mut self, state: &State, _: &mut Meter) -> Result<i64, Stop> {
        Ok(i64::from((state.player.x - self.aim.x).abs())
            + i64::from((state.player.y - self.aim.y).max(0)))
    }

    fn judge(&mut self, state: &State, _: u32) -> Judgement {
        match self.stands.of(state) {
            Some(stand) if self.onward.contains(&stand) => Judgement::Found,
            Some(_) => Judgement::Drop,
            None if state.status() == Status::Won => Judgement::Found,
            None => Judgement::Keep(0),
        }
    }
}
