//! The solver as its users see it. Budgets are counted in work, so no test depends on the machine.

mod budgets;
mod cases;
mod changes;
mod corpus;
mod limits;
mod mechanics;
mod pickups;
mod planted;
mod random;
mod repairs;
mod rules;
mod skips;
mod timing;
mod traps;

use tilehop_core::{Simulation, Stage, Status, Tuning, World};
use tilehop_solver::{Budget, Options, Report, Verdict, validate};

const AMPLE: Budget = Budget::work(200_000_000);

fn world(drawing: &str) -> World {
    World::new(Stage::from_text(drawing).unwrap(), Tuning::default()).unwrap()
}

fn with_sky(rows: usize, drawing: &str) -> String {
    ".\n".repeat(rows) + drawing
}

const fn options(budget: Budget) -> Options {
    Options::new(budget).complete_soft_locks(true)
}

fn report(world: &World) -> Report {
    validate(world, &options(AMPLE))
}

/// Whether the level can be finished, if that is decided. A winning run is played to be sure.
fn decide(world: &World, budget: Budget) -> Option<bool> {
    match validate(world, &Options::new(budget).quick(true)).verdict {
        Verdict::Finishable(run) => {
            assert_eq!(world.play(&run).status(), Status::Won);
            Some(true)
        }
        Verdict::Impossible { .. } => Some(false),
        Verdict::Undecided(_) | Verdict::NoGoal => None,
    }
}

fn is_finishable(world: &World) -> bool {
    decide(world, AMPLE).expect("the level should be decided")
}
