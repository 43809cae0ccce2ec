//! Where a game meets a window.
//!
//! A frontend implements [`Renderer`], [`Input`] and [`Audio`]; a game implements [`App`]; and
//! [`Loop`] is the only code that knows both. The game draws every pixel of a [`Frame`] itself, so
//! all frontends show the same picture and a test needs no window.

mod event;
mod frame;
mod frontend;
mod key;
mod latch;
mod main_loop;
mod viewport;

pub use event::{Control, InputEvent, Pad};
pub use frame::Frame;
pub use frontend::{Audio, Frontend, FrontendError, Input, Renderer, SAMPLE_RATE, WindowMode};
pub use key::Key;
pub use main_loop::{App, Flow, Loop};
pub use viewport::Viewport;

#[cfg(test)]
mod tests;
