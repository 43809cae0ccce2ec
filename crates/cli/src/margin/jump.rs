//! Which jump of a winning run decides the margin.

use std::time::Duration;

use tilehop_core::{Cell, Point, Shape, State, Status, World};
use tilehop_solver::{Verdict, validate_from};

use super::search::Best;
use crate::arguments::Proving;
use crate::checked::options_for;

/// The time for one search from a landing. A winning run that exists is found much sooner.
const PROBE: Duration = Duration::from_millis(500);

/// A stretch of the run in the air.
struct Flight {
    take_off: Cell,
    landing: State,
}

/// The take-off and the landing of a jump that the next value down cannot do without: with that
/// value the level is won from this landing, and no way was found from the one before.
pub fn deciding(best: &Best, proving: &Proving) -> Option<[Cell; 2]> {
    let below = best.below.as_ref()?;
    let options = options_for(proving.budget_of(PROBE.min(proving.budget)), true);
    let flights = flights(best);
    let fails_from_landing = |flight: &Flight| {
        let mut state = flight.landing.clone();
        let body = best.world.player_rect(&state);
        let corner = Point::new(body.x, body.bottom() - below.tuning().height());
        let wins = state.status() == Status::Won
            || (below.place(&mut state, corner)
                && matches!(
                    validate_from(below, &state, &options).verdict,
                    Verdict::Finishable(_)
                ));
        !wins
    };
    // It fails from the start and wins from the goal, so halving finds a change between the two
    // even if there are several.
    let (mut failed, mut won) = (0, flights.len());
    while failed < won {
        let middle = failed.midpoint(won);
        if fails_from_landing(&flights[middle]) { failed = middle + 1 } else { won = middle }
    }
    let flight = flights.get(won)?;
    Some([flight.take_off, standing_cell(&best.world, &flight.landing)])
}

/// Where the player stands. At the very edge of a ledge their middle is already past it.
fn standing_cell(world: &World, state: &State) -> Cell {
    let body = world.player_rect(state);
    let middle = body.feet_cell();
    let mut cells =
        [middle].into_iter().chain(body.columns().map(|column| Cell { column, ..middle }));
    cells.find(|cell| world.stage().tile(cell.offset(0, 1)).shape != Shape::Empty).unwrap_or(middle)
}

fn flights(best: &Best) -> Vec<Flight> {
    let (world, mut flights) = (&best.world, Vec::new());
    let mut state = world.start();
    let (mut take_off, mut airborne) = (world.stage().start(), false);
    for buttons in best.script.iter() {
        world.step(&mut state, buttons, &mut |_| {});
        let landed = state.player().is_grounded() || state.status() == Status::Won;
        if landed && airborne {
            flights.push(Flight { take_off, landing: state.clone() });
        }
        if landed {
            take_off = standing_cell(world, &state);
        }
        airborne = !landed;
    }
    flights
}
