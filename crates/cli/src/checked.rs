//! Searching a level, and the exit status that its result earns.

use tilehop_formats::{Level, Severity};
pub use tilehop_report::checked::{Checked, Name, Verdict, options_for, summary};
use tilehop_solver::{Budget, Report};

use crate::Outcome;
use crate::game::Game;

/// Searches a level, if it can be played.
pub fn solve(game: &dyn Game, level: &Level, budget: Budget, quick: bool) -> Option<Report> {
    Some(game.validate(level.world.as_ref()?, &options_for(budget, quick)))
}

impl Outcome {
    pub(crate) const fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Invalid | Verdict::Impossible => Self::Failed,
            Verdict::Undecided => Self::Undecided,
            Verdict::NoGoal | Verdict::Finishable => Self::Passed,
        }
    }

    /// `denied` says that a flag makes it fail.
    pub(crate) fn of_level(level: &Checked, denied: bool) -> Self {
        match level.verdict {
            _ if denied || level.count(Severity::Error) > 0 => Self::Failed,
            // The level allows it, or there would be an error.
            Verdict::Impossible => Self::Passed,
            verdict => Self::of_verdict(verdict),
        }
    }
}
