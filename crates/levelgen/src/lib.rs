//! Seeded stages, tunings and input for Tilehop's tests and benchmarks.
//!
//! Nothing here is promised: a seed's stage may change.

#![forbid(unsafe_code)]

mod courses;
mod mazes;
mod noise;
mod sketch;

pub use courses::{broken, course, ferries, mixed, random};
pub use mazes::maze;
pub use noise::{jumble, mashing, tuning};
