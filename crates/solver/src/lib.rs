//! Proves whether a Tilehop level can be finished, and finds its traps.
//!
//! Every answer comes from the game's own step. A winning run has been played back; "impossible"
//! comes only from methods that can overestimate, never underestimate, where the player gets; and
//! anything else is [`Verdict::Undecided`].
//!
//! ```
//! use tilehop_core::{Simulation, Stage, Status, Tuning, World};
//! use tilehop_solver::{Options, Verdict, validate};
//!
//! let stage = Stage::from_text("
//!     ..........
//!     ..........
//!     P........G
//!     ####...###
//! ")?;
//! let world = World::new(stage, Tuning::default())?;
//! let report = validate(&world, &Options::default());
//! let Verdict::Finishable(run) = &report.verdict else { panic!("{:?}", report.verdict) };
//! assert_eq!(world.play(run).status(), Status::Won);
//! assert!(report.findings.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod area;
mod budget;
mod checks;
mod coverage;
mod dials;
mod envelope;
mod exact;
mod grid;
mod guess;
mod hops;
mod loosen;
mod outcome;
mod outlook;
mod parallel;
mod places;
mod proofs;
mod prover;
#[doc(hidden)]
pub mod repair;
mod report;
mod ruled;
mod search;
#[cfg(test)]
mod soundness;
mod target;
mod validate;

pub use area::Area;
pub use budget::Budget;
pub use report::{Check, Checks, Finding, NoRun, Reason, Report, Trap, Verdict};
pub use ruled::{BroadQuestion, validate_rules, validate_rules_from};
pub use validate::{Options, find_run, reachable_area, try_find_run, validate, validate_from};
