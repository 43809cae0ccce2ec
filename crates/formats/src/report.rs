//! What a reader gathers about one level while it works.

use std::collections::{HashMap, HashSet};

use tilehop_core::Cell;

use crate::assumption::{Assumption, AssumptionKind};
use crate::finding::{Code, Finding, Severity, printable};
use crate::inventory::Entry;

/// The most findings of one kind that are listed; the rest are counted.
const MOST_OF_A_KIND: usize = 100;
const MOST_NOTES: usize = 500;

/// An assumption that has been made, to add cells to.
#[derive(Clone, Copy)]
pub(crate) struct Assumed(usize);

#[derive(Debug, Default)]
pub(crate) struct Report {
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
    pub assumes: Vec<Assumption>,
    /// All that the level holds, if a legend is being drafted.
    pub entries: Vec<Entry>,
    counts: Vec<(Code, usize)>,
    said: HashSet<String>,
    assumed: HashMap<String, usize>,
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
    pub fn note(&mut self, note: impl AsRef<str>) {
        let note = note.as_ref();
        if self.notes.len() < MOST_NOTES && !self.said.contains(note) {
            self.said.insert(note.to_owned());
            self.notes.push(printable(note));
        }
    }

    /// Records a choice that the file left open, once, with one more cell that it concerns.
    pub fn assume(&mut self, assumption: &Assumption, cell: Option<Cell>) -> Assumed {
        let is_known = self.assumed.contains_key(&assumption.message);
        if !is_known && self.assumes.len() >= MOST_NOTES && assumption.is_guess() {
            let message = "there are more guesses, which are not listed";
            let rest = Assumption::new(AssumptionKind::Meaning, message, "settle those that are");
            return self.record(&rest, cell);
        }
        self.record(assumption, cell)
    }

    fn record(&mut self, assumption: &Assumption, cell: Option<Cell>) -> Assumed {
        let at = self.assumed.get(&assumption.message).copied().unwrap_or_else(|| {
            self.note(&assumption.message);
            self.assumed.insert(assumption.message.clone(), self.assumes.len());
            self.assumes.push(assumption.clone());
            self.assumes.len() - 1
        });
        cell.into_iter().for_each(|cell| self.place(Assumed(at), cell));
        Assumed(at)
    }

    #[inline]
    pub fn place(&mut self, assumed: Assumed, cell: Cell) {
        self.assumes[assumed.0].add_cell(cell);
    }

    /// Drops the assumptions that the level accepts, and tells each guess as a finding too. None
    /// can be made after this.
    pub fn close_assumptions(&mut self, accepted: &[AssumptionKind]) {
        let mut assumes = std::mem::take(&mut self.assumes);
        assumes.retain(|one| !accepted.contains(&one.kind));
        for guess in assumes.iter().filter(|one| one.is_guess()) {
            let finding = Finding::new(guess.code, &*guess.message).with_help(&*guess.help);
            self.add(Finding { cell: guess.cell(), ..finding });
        }
        self.assumes = assumes;
    }

    /// The weightiest reason why the real level may be easier than the stage.
    pub fn first_guess(&self) -> Option<&str> {
        let guesses = self.assumes.iter().filter(|one| one.is_guess());
        guesses.min_by_key(|guess| guess.code != Code::NotModelled).map(|guess| &*guess.message)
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
