//! Small pieces of sentences.

use std::path::{MAIN_SEPARATOR, Path};

use tilehop_formats::printable;

pub fn shown(path: &Path) -> String {
    printable(&with_slashes(path))
}

/// Windows takes `/` too, and that way a report and an annotation are the same on every system.
pub(crate) fn with_slashes(path: &Path) -> String {
    let text = path.to_string_lossy();
    // After this prefix only a backslash parts two names.
    if text.starts_with(r"\\?\") { text.into() } else { text.replace(MAIN_SEPARATOR, "/") }
}

/// "1 level", "2 levels".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
