//! What is said of a level once it has been read and searched. The `tilehop` command and the
//! browser's editor both take their words and their JSON from here, so the two cannot disagree.
//!
//! None of it is promised to other programs: use `tilehop-solver`, or `tilehop-cli`.

#![doc(hidden)]
#![forbid(unsafe_code)]

pub mod assumes;
pub mod checked;
pub mod finding;
pub mod json;
pub mod jump;
pub mod lettering;
pub mod mend;
pub mod words;
