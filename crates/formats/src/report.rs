//! What a reader gathers about one level while it works.

use std::collections::HashSet;

use tilehop_core::Cell;

use crate::finding::{Code, Finding, Severity, printable};

/// The most findings of one kind that are listed; the rest are counted.
const MOST_OF_A_KIND: usize = 100;
const MOST_NOTES: usize = 500;

#[derive(Debug, Default)]
pub(crate) struct Report {
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
    /// Something that was left out and could help the player.
    pub unmodelled_help: Option<String>,
    counts: Vec<(Code, usize)>,
    said: HashSet<String>,
}

impl Report {
    pub fn add(&mut self, finding: Finding) {
        self.add_with(finding.code, || finding);
    }

    /// For findings that may come by the million: past the limit, `make` is not called.
    pub fn add_with(&mut self, code: Code, make: impl FnOnce() -> Finding) {
        let at = self.counts.iter().position(|count| count.0 == code).unwrap_or_else(|| {
            self.counts.push((code, 0));
            self.counts.len() - 1
        });
        self.counts[at].1 += 1;
        if self.counts[at].1 <= MOST_OF_A_KIND {
            self.findings.push(make());
        }
    }

    pub fn has_error(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }

    /// Says what was taken for what, once.
    pub fn note(&mut self, note: impl Into<String>) {
        self.note_if_new(printable(&note.into()));
    }

    fn note_if_new(&mut self, note: String) -> bool {
        let is_new = self.notes.len() < MOST_NOTES && self.said.insert(note.clone());
        if is_new {
            self.notes.push(note);
        }
        is_new
    }

    /// A choice that the file left open: a note and a finding, once.
    pub fn guess(
        &mut self,
        message: impl Into<String>,
        help: impl Into<String>,
        cell: Option<Cell>,
    ) {
        self.once(Finding { cell, ..Finding::new(Code::Guessed, message).with_help(help) });
    }

    /// Something left out or simplified: a note and a finding, once.
    pub fn not_modelled(
        &mut self,
        message: String,
        help: impl Into<String>,
        cell: Option<Cell>,
        could_help: bool,
    ) {
        if could_help {
            self.could_help(&message);
        }
        self.once(Finding { cell, ..Finding::new(Code::NotModelled, message).with_help(help) });
    }

    /// Records that the real level may be easier than the stage, so that it is never called impossible.
    pub fn could_help(&mut self, reason: &str) {
        self.unmodelled_help.get_or_insert_with(|| printable(reason));
    }

    fn once(&mut self, finding: Finding) {
        if self.note_if_new(finding.message.clone()) || self.notes.len() == MOST_NOTES {
            self.add(finding);
        }
    }

    /// Adds a line for each kind that was cut short.
    pub fn count_the_rest(&mut self) {
        for &(code, count) in self.counts.iter().filter(|count| count.1 > MOST_OF_A_KIND) {
            let message =
                format!("{} more findings of this kind are not listed", count - MOST_OF_A_KIND);
            self.findings.push(Finding::new(code, message));
        }
    }
}
