//! Reads Tilehop's levels, tunings, legends and replays.
//!
//! A level is a `.map`, another text grid, a CSV file, a Tiled map or an LDtk project; which one
//! is told from its content. [`load`] and [`parse`] give a playable [`World`] or the reason why not:
//!
//! ```
//! let world = tilehop_formats::parse("
//! .P..o..G.
//! ####.####
//! ")?;
//! assert_eq!(world.stage().coin_count(), 1);
//! # Ok::<(), tilehop_formats::Error>(())
//! ```
//!
//! A [`Loader`] gives all that is known about a file: every [`Finding`], what was taken for what,
//! the level's own art, and the files that it depends on. No input makes a reader panic or hang, or
//! take more memory than the [`limits`] allow.

#![forbid(unsafe_code)]

mod assumption;
mod disk;
mod draft;
mod editor;
mod encoding;
mod error;
mod files;
mod finding;
mod folder;
mod format;
mod grid;
mod header;
mod init;
mod inventory;
mod legend;
mod level;
pub mod limits;
mod loader;
mod meaning;
mod place;
mod references;
mod replay;
mod report;
mod settings;
mod store;
mod syntax;
mod text;
mod tuning;
mod watch;

use std::path::Path;

use tilehop_core::World;

pub use assumption::{Assumption, AssumptionKind};
#[doc(hidden)]
pub use disk::replace_file;
pub use error::Error;
pub use files::Files;
pub use finding::{Code, Finding, Severity, Source};
#[doc(hidden)]
pub use finding::{is_control, printable};
pub use folder::find_levels;
#[doc(hidden)]
pub use header::requirement_text;
pub use init::draft_legend;
#[doc(hidden)]
pub use init::{Guess, open_guesses};
pub use level::{LayerSummary, Level, LevelFile};
pub use loader::{Loader, Options};
#[doc(hidden)]
pub use meaning::Paint;
pub use place::Place;
pub use replay::{Mismatch, Playback, Replay};
pub use text::write_map;
pub use tuning::{load_tuning, parse_tuning};
pub use watch::Watcher;

/// The first level of a file, with the default tuning under the level's own.
///
/// # Errors
/// If the file is not there, a legend beside it is bad, or the level has an error.
pub fn load(path: impl AsRef<Path>) -> Result<World, Error> {
    Loader::default().load(path)?.into_world()
}

/// As [`load`], for a level that is built into a game.
///
/// # Errors
/// If the level has an error.
pub fn parse(text: &str) -> Result<World, Error> {
    Loader::default().load_text("level.map", text)?.into_world()
}
