//! The best that has been done in one level.

use serde::{Deserialize, Serialize};

/// A level in a folder may be changed without end, and its save must not grow with it.
const MOST_EARLIER_RUNS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Record {
    pub(crate) coins: u32,
    pub(crate) best: Option<BestRun>,
    /// Best runs of other versions of the level, oldest first. Each counts again if it wins again.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) earlier: Vec<BestRun>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BestRun {
    pub(crate) ticks: u32,
    /// The text of a replay file.
    pub(crate) replay: String,
}

impl Record {
    /// Every run that is kept, whether or not it still wins.
    pub(crate) fn runs(&self) -> impl Iterator<Item = &BestRun> {
        self.earlier.iter().chain(&self.best)
    }

    /// Keeps a run that is not the best, unless it is kept already.
    pub(crate) fn keep(&mut self, run: BestRun) {
        if self.runs().all(|kept| *kept != run) {
            self.earlier.push(run);
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_EARLIER_RUNS));
        }
    }

    /// Keeps the most coins of the two, and the runs of both: only playing a run tells if it wins.
    pub(super) fn merge(&mut self, other: Self) {
        self.coins = self.coins.max(other.coins);
        let mut bests: Vec<_> = self.best.take().into_iter().chain(other.best).collect();
        bests.sort_by_key(|run| std::cmp::Reverse(run.ticks));
        self.best = bests.pop();
        other.earlier.into_iter().chain(bests).for_each(|run| self.keep(run));
    }
}
