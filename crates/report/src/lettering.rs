//! Warnings about words that the game cannot draw.

use tilehop_formats::{Code, Level};

use crate::finding::Finding;

/// A finding for the level's name, and for each sign, that has a character which the font lacks.
pub fn findings(
    level: &Level,
    missing: impl Fn(&str) -> Vec<char>,
) -> impl Iterator<Item = Finding> {
    let name = level.title.iter().map(|title| ("the level's name", title, None));
    let signs = level.look.signs.iter().map(|sign| ("a sign", &sign.text, Some(sign.cell)));
    let findings = name.chain(signs).filter_map(move |(what, text, cell)| {
        let first = *missing(text).first()?;
        let code = u32::from(first);
        let message = format!("{what} has {first:?} (U+{code:04X}), which is drawn as a box");
        let help = "the font has Latin, Greek, Cyrillic and Japanese; an accent must be one \
                    character with its letter";
        let finding = Finding::new(level, Code::Ignored.as_str(), message, help);
        Some(cell.into_iter().fold(finding, |finding, cell| finding.at(level, cell)))
    });
    findings.take(100)
}
