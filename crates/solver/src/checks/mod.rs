//! The checks that follow the verdict.

pub mod pickups;
pub mod soft_locks;
pub mod survey;
pub mod timing;
