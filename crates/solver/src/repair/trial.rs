//! A changed level with its whole check, and whether that is better than another.

use tilehop_core::{Cell, Script, World};

use super::Edit;
use crate::{Check, Finding, Report, Trap, Verdict};

#[derive(Clone)]
pub struct Trial {
    pub edits: Vec<Edit>,
    pub world: World,
    pub report: Report,
    pub faults: Vec<Fault>,
}

#[derive(Clone, PartialEq)]
pub enum Fault {
    Impossible,
    Trap { cell: Cell, cause: Trap, script: Script },
    Lost(Cell),
}

impl Trial {
    /// What `allow` names is no fault.
    pub fn new(edits: Vec<Edit>, world: World, report: Report, allow: &[String]) -> Self {
        let is_meant = |code: &str| allow.iter().any(|it| it == code);
        let found = report.findings.iter().filter(|it| !is_meant(it.code()));
        let found = found.filter_map(|finding| match *finding {
            Finding::SoftLock { cell, cause, ref script } => {
                Some(Fault::Trap { cell, cause, script: script.clone() })
            }
            Finding::UnreachablePickup { cell, .. } => Some(Fault::Lost(cell)),
            _ => None,
        });
        let is_impossible = matches!(report.verdict, Verdict::Impossible { .. });
        let faults = match is_impossible && !is_meant("goal-unreachable") {
            true => vec![Fault::Impossible],
            false => found.collect(),
        };
        Self { edits, world, report, faults }
    }

    /// Whether nothing that could be a fault is left open.
    pub fn is_settled(&self) -> bool {
        let checks = self.report.checks;
        !matches!(self.report.verdict, Verdict::Undecided(_))
            && ![checks.soft_locks, checks.pickups, checks.requirements]
                .contains(&Check::Incomplete)
    }

    pub fn has_traps(&self) -> bool {
        self.faults.iter().any(|fault| matches!(fault, Fault::Trap { .. }))
    }

    /// Whether it has fewer faults than `before`, and nothing new. An impossible level shows none of
    /// its traps and lost pickups, so those that come to light are left to be mended next.
    pub fn improves_on(&self, before: &Self) -> bool {
        let was_impossible = before.faults == [Fault::Impossible];
        let is_known = |finding: &Finding| match finding {
            Finding::SoftLock { .. } | Finding::UnreachablePickup { .. } if was_impossible => true,
            Finding::TightInput { .. } | Finding::DeadlySpawn { .. } => true,
            _ => before.report.findings.iter().any(|old| is_same(old, finding)),
        };
        let is_lost = |trial: &Self| matches!(trial.report.verdict, Verdict::Impossible { .. });
        self.is_settled()
            && self.report.findings.iter().all(is_known)
            && match was_impossible {
                true => !is_lost(self),
                false => {
                    self.faults.len() < before.faults.len() && is_lost(self) <= is_lost(before)
                }
            }
    }

    /// The lower the better: its faults, its deadly spawns and its tight jumps.
    pub fn blemishes(&self) -> [usize; 3] {
        let count = |code| self.report.findings.iter().filter(|it| it.code() == code).count();
        [self.faults.len(), count("deadly-spawn"), count("tight-input")]
    }
}

fn is_same(old: &Finding, new: &Finding) -> bool {
    match (old, new) {
        // A place is reported at whichever cell of its floor was walked to.
        (
            Finding::SoftLock { cell: a, cause, .. },
            Finding::SoftLock { cell: b, cause: other, .. },
        ) => {
            let is_place = matches!(cause, Trap::Place | Trap::MissingKey | Trap::MissingItem);
            cause == other
                && a.row == b.row
                && (a.column - b.column).abs() <= 8 * i32::from(is_place)
        }
        (Finding::Skip { requirement: a, .. }, Finding::Skip { requirement: b, .. }) => a == b,
        _ => old == new,
    }
}
