//! The three things that a window must do.

use super::{Frame, InputEvent};
use alloc::string::{String, ToString};
use core::fmt::Display;

/// Samples a second in what [`Audio`] takes: one channel of signed 16-bit samples.
pub const SAMPLE_RATE: u32 = 44_100;

/// Shows finished frames.
pub trait Renderer {
    /// Shows `frame`, enlarged by a whole number and centred (see [`Viewport`](super::Viewport)).
    fn present(&mut self, frame: &Frame) -> Result<(), FrontendError>;

    /// Changes the window's size, as far as this frontend can. Called only when the wish changes.
    fn set_mode(&mut self, mode: WindowMode) -> Result<(), FrontendError> {
        let _ = mode;
        Ok(())
    }

    /// Frames a second that the display shows, if the frontend can tell.
    fn refresh_rate(&self) -> Option<u32> {
        None
    }
}

/// Reports what the player does.
pub trait Input {
    /// The oldest event not yet handed over. It must not block.
    ///
    /// Report every press and release, however brief; repeats are harmless.
    fn poll(&mut self) -> Option<InputEvent>;
}

/// Plays mixed sound. The provided methods are a frontend with none.
pub trait Audio {
    /// How many samples would fill the device's queue now.
    fn samples_wanted(&mut self) -> usize {
        0
    }

    /// Queues mono samples at [`SAMPLE_RATE`]. A device that fails goes silent; it is no error.
    fn queue(&mut self, samples: &[i16]) {
        let _ = samples;
    }
}

/// Anything that is a [`Renderer`], an [`Input`] and an [`Audio`] at once.
pub trait Frontend: Renderer + Input + Audio {}

impl<T: Renderer + Input + Audio + ?Sized> Frontend for T {}

/// How large a window is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WindowMode {
    /// A window this many times the frame's size.
    Scaled(u32),
    /// The whole screen.
    Fullscreen,
}

/// A window could not be opened or drawn to. The text names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FrontendError(String);

impl FrontendError {
    /// An error with this text.
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }
}
