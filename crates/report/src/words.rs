//! Small pieces of sentences.

use std::path::Path;

use tilehop_formats::printable;

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// "1 level", "2 levels".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
