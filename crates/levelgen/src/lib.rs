//! Seeded stages, tunings and input for Tilehop's tests and benchmarks.
//!
//! Nothing here is promised: a seed's stage may change.

#![forbid(unsafe_code)]

mod clutter;
mod courses;
mod everything;
mod faults;
mod ledge;
mod mazes;
mod noise;
mod sketch;
mod strip;

pub use courses::{broken, course, ferries, mixed, random};
pub use everything::everything;
pub use faults::{Fault, Planted, planted};
pub use ledge::ledge_room;
pub use mazes::maze;
pub use noise::{jumble, mashing, rich_mashing, rich_tuning, tuning};
