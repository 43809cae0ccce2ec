//! The designer's tools: live reload, the solver's verdict, and the debug view.

mod history;
mod overlays;
mod source;
mod tools;
mod verdict;

pub(crate) use source::{Reloads, Source};
pub(crate) use tools::{Motion, Tools};
