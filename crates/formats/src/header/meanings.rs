//! A table that gives each of its keys a meaning, with the place of each line for its faults.

use std::collections::{BTreeMap, HashMap};

use toml::Spanned;

use crate::finding::{Finding, Source, quoted};
use crate::meaning::{Meaning, Phrase};

pub(crate) type MeaningTable = BTreeMap<Spanned<String>, Spanned<String>>;

pub(crate) struct Entry<'a> {
    pub key: &'a str,
    pub phrase: Phrase,
    text: &'a str,
    span: std::ops::Range<usize>,
}

impl Entry<'_> {
    pub fn fault(&self, message: String) -> Finding {
        Finding::unreadable(message).with_source(Source::in_file(self.text, self.span.clone()))
    }
}

/// The entries of a table that was parsed from `text`, starting at the byte `start`.
pub(crate) fn entries<'a>(
    table: &'a MeaningTable,
    text: &'a str,
    start: usize,
    parse: fn(&str) -> Result<Phrase, String>,
) -> Result<Vec<Entry<'a>>, Finding> {
    let entry = |(key, value): (&'a Spanned<String>, &Spanned<String>)| {
        let span = start + key.span().start..start + value.span().end;
        let entry = Entry { key: key.get_ref(), phrase: Phrase::default(), text, span };
        Ok(Entry {
            phrase: parse(value.get_ref()).map_err(|message| entry.fault(message))?,
            ..entry
        })
    };
    table.iter().map(entry).collect()
}

/// A table of single characters, as in a legend's `[characters]` and a map's `[legend]`.
pub(super) fn characters(
    table: &MeaningTable,
    text: &str,
    start: usize,
) -> Result<HashMap<char, Meaning>, Finding> {
    let character = |entry: Entry| {
        match (entry.key.parse(), entry.phrase.meaning.mover) {
        (Ok(_), Some(mover)) => Err(entry.fault(format!(
            "a character cannot be a {}, which needs a path: write a [[{}]] table",
            mover.word().replace('-', " "),
            mover.table()
        ))),
        (Ok(_), None) if entry.phrase.meaning.for_rules => Err(entry.fault(
            "a character cannot be an object, which needs a kind: write an [[object]] table, or give it a tag".into(),
        )),
        (Ok(_), None) if entry.phrase.meaning.requires => {
            Err(entry.fault("a character cannot be a requirement: write a [[require]] table".into()))
        }
        (Ok(character), None) => Ok((character, entry.phrase.meaning)),
        (Err(_), _) => Err(entry.fault(format!("{} is not one character", quoted(entry.key)))),
    }
    };
    let plain = |words: &str| Meaning::parse(words).map(Phrase::from);
    entries(table, text, start, plain)?.into_iter().map(character).collect()
}
