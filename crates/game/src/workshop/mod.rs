//! The designer's tools: live reload, the solver's verdict, and the debug view.

mod history;
mod overlays;
mod overview;
mod own_game;
mod placing;
mod source;
mod subject;
mod tools;
mod verdict;
mod visit;
mod wording;

pub use own_game::Workshop;
pub(crate) use placing::{keep_place, place_near};
pub(crate) use source::{Reloads, Source};
pub(crate) use subject::Sight;
pub(crate) use tools::{Motion, Tools};
pub(crate) use visit::Visit;
