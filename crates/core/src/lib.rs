//! Stages, tiles and exact platformer physics, with no files, clock or window.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod buttons;
pub mod scenery;
pub mod seam;

pub use buttons::Buttons;
