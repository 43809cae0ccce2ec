//! Stages, tiles and exact platformer physics, with no files, clock or window.
//!
//! | kind | types | rule |
//! |---|---|---|
//! | the level | [`Stage`] and [`Tuning`], joined in a [`World`] | immutable, made by validating builders |
//! | a run | [`State`] | small and comparable; changed by [`World::step`] |
//! | what happened | [`Event`] | for sound and pictures; never feeds back |
//!
//! All arithmetic in a step is on integers, so a [`Script`] gives the same run on every machine.
//! To move your own boxes against a stage, see [`Body`]. To add enemies or tiles, see [`Rules`].
//! To put it in a window, see [`seam`]. To store a state, turn on the feature `serde`, which adds
//! `World::save` and `World::restore`.
//!
//! ```
//! use tilehop_core::{Buttons, Script, Simulation, Stage, Status, Tuning, World};
//!
//! let stage = Stage::from_text("
//!     ..........
//!     ..........
//!     P........G
//!     ####...###
//! ")?;
//! let world = World::new(stage, Tuning::default())?;
//! let leap = Script::new().then(24, Buttons::RIGHT).then(60, Buttons::RIGHT | Buttons::JUMP);
//! assert_eq!(world.play(&leap).status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod blocks;
mod buttons;
mod checksum;
mod collision;
mod event;
mod geometry;
#[doc(hidden)]
pub mod internals;
mod look;
mod marks;
mod parts;
mod patrol;
#[cfg(feature = "png")]
mod png_file;
mod rules;
#[cfg(feature = "serde")]
mod save;
#[doc(hidden)]
pub mod scenery;
mod script;
pub mod seam;
mod simulation;
mod stage;
mod state;
mod step;
mod things;
mod tile;
mod track;
mod tuning;
mod view;
mod wiring;
mod world;

pub use buttons::Buttons;
pub use checksum::Checksum;
pub use collision::{Body, Contacts, Hit, Sweep};
pub use event::{Death, Event, Jump};
pub use geometry::{Cell, Facing, LATTICE, Point, Rect, Side, TILE, Ticks, Units, cell_of};
pub use look::{Look, Sign};
pub use patrol::Walker;
pub use rules::{Hazards, Ruled, RuledState, Rules, Threat, Touch, Turn};
#[cfg(feature = "serde")]
pub use save::{RestoreError, SavedRuledState, SavedState};
#[doc(inline)]
pub use scenery::Scenery;
pub use script::Script;
pub use simulation::{PHYSICS_VERSION, Simulation};
pub use stage::{
    Ability, Edges, Enemy, Field, Foe, Object, Platform, Requirement, Stage, StageBuilder,
    StageError,
};
pub use state::{Player, State, Status};
pub use things::{Thing, ThingError};
pub use tile::{Feature, Incline, Item, Shape, Surface, Tile};
pub use tuning::{Tuning, TuningBuilder, TuningError, TuningKey, TuningUnit, TuningValue};
pub use view::{Hazard, ThingState};
pub use world::{World, WorldError};
