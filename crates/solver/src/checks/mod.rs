//! The checks that follow the verdict.

mod places;
pub mod survey;
pub mod timing;
pub mod traps;
