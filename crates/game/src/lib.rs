//! The game that Tilehop ships, for any frontend: the campaign with its menus and saves, and the
//! designer's tools for one named level. It uses only the other crates' public APIs.
//!
//! [`Workshop`] puts those tools around a game of your own.
//!
//! A binary calls [`launch`] with a way to open its window; a host with no command line or disk,
//! such as a browser, calls [`Game::hosted`]. A test makes a [`Game`] and steps it.
//!
//! ```
//! use tilehop_core::seam::{Key, Loop};
//! use tilehop_game::{Game, Host, Screen};
//! use tilehop_runtime::Headless;
//!
//! # let saves = tempfile::tempdir()?;
//! # let saves = saves.path().to_str().unwrap();
//! let mut game = Game::new(Host::new("test"), ["--save-dir", saves])?;
//! let (mut main_loop, mut window) = (Loop::new(), Headless::new());
//! window.tap(Key::Enter);
//! for _ in 0..60 {
//!     let _ = main_loop.step(&mut game, &mut window)?;
//! }
//! assert_eq!(game.screen(), Screen::Level);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod args;
mod attempt;
mod bindings;
mod campaign;
mod error;
mod folder;
mod game;
mod host;
mod job;
mod level;
mod menu;
mod notices;
mod pilot;
mod play;
mod save;
mod screens;
mod shared;
mod start;
mod storage;
mod style;
mod tape;
mod workshop;

pub use error::Error;
pub use game::Game;
pub use host::Host;
pub use screens::Screen;
pub use start::{icon, launch};
pub use storage::Storage;
pub use workshop::Workshop;
