//! The checks that follow the verdict.

pub mod pickups;
pub mod skips;
pub mod soft_locks;
pub mod spawns;
pub mod survey;
pub mod timing;
