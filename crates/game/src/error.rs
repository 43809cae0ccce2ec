//! Why the game could not start, or ended badly.

use crate::notices::{printable_lines, tell_terminal};
use std::fmt::Display;
use std::process::ExitCode;
use tilehop_core::seam::FrontendError;

/// Why the game could not start, or ended badly. The text names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A flag is wrong, or names a file that is missing or unusable.
    #[error("{0}")]
    BadCall(String),
    /// The level has errors, one to a line.
    #[error("{0}")]
    Level(String),
    /// The replay cannot be read, or was recorded against something else.
    #[error("{0}")]
    Replay(String),
    /// The recording could not be written.
    #[error("{0}")]
    Recording(String),
    /// The window could not be opened or drawn to.
    #[error(transparent)]
    Window(#[from] FrontendError),
}

impl Error {
    /// The process's exit status: 2 for a bad call, as for the `tilehop` command, and otherwise 1.
    pub fn exit_status(&self) -> u8 {
        if matches!(self, Self::BadCall(_)) { 2 } else { 1 }
    }

    /// Prints the error to standard error, and returns what `main` should.
    pub fn report(self) -> ExitCode {
        tell_terminal(&format!("error: {self}"));
        ExitCode::from(self.exit_status())
    }

    pub(crate) fn bad_call(cause: impl Display) -> Self {
        Self::BadCall(printable_lines(&cause.to_string()))
    }
}
