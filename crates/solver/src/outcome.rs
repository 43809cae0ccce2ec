//! Gathering the checks' results, and claiming no more than they show.

use tilehop_core::{Cell, Stage};

use crate::budget::Stop;
use crate::checks::skips::Skips;
use crate::checks::soft_locks::Verdicts;
use crate::{Check, Finding, Reason, Report, Verdict};

/// What the checks have come to so far.
pub struct Outcome<'a> {
    findings: Vec<Finding>,
    incomplete: Option<Reason>,
    pub unmodelled: &'a Option<String>,
}

impl<'a> Outcome<'a> {
    pub const fn new(unmodelled: &'a Option<String>) -> Self {
        Self { findings: Vec::new(), incomplete: None, unmodelled }
    }

    pub fn add_traps(
        &mut self,
        verdicts: Result<Verdicts, Stop>,
        hunted: Result<(), Stop>,
        may_be_complete: bool,
    ) -> Check {
        match verdicts {
            Err(stop) => self.add(Vec::new(), Err(stop)),
            Ok(Verdicts { findings, is_proof, hopeless }) => {
                let is_proof = is_proof && may_be_complete && self.unmodelled.is_none();
                let check = if is_proof { Check::Complete } else { Check::Searched };
                self.add(findings, hunted.and(hopeless.map_or(Ok(check), Err)))
            }
        }
    }

    pub fn add_lost(&mut self, stage: &Stage, lost: Vec<Cell>, sorted: Result<(), Stop>) -> Check {
        let lost = lost.into_iter().filter_map(|cell| {
            Some(Finding::UnreachablePickup { cell, feature: stage.tile(cell).feature? })
        });
        self.add(lost.collect(), sorted.map(|()| Check::Complete))
    }

    /// There are `skips` only where there is a winning run.
    pub fn add_skips(
        &mut self,
        (stage, verdict): (&Stage, &Verdict),
        skips: Option<Skips<'_>>,
        ended: Result<(), Stop>,
    ) -> Check {
        let reason = match (skips, verdict) {
            _ if stage.requirements().is_empty() => return Check::Skipped,
            (None, Verdict::Undecided(reason)) => Some(reason.clone()),
            (None, _) => None,
            (Some(Skips { found, has_proof, hopeless, .. }), _) => {
                self.add_seen(found);
                let unproved = self.unmodelled.clone().filter(|_| has_proof);
                ended.err().or(hopeless).map(Stop::reason).or(unproved.map(Reason::NotModelled))
            }
        };
        reason.map_or(Check::Complete, |reason| {
            self.incomplete.get_or_insert(reason);
            Check::Incomplete
        })
    }

    /// Takes findings that real play has shown.
    pub fn add_seen(&mut self, mut findings: Vec<Finding>) {
        findings.sort_by_key(Finding::cell);
        self.findings.append(&mut findings);
    }

    pub fn finish(self, report: &mut Report) {
        (report.findings, report.incomplete) = (self.findings, self.incomplete);
    }

    /// Takes one check's findings, and says how far it got.
    pub fn add(&mut self, findings: Vec<Finding>, ended: Result<Check, Stop>) -> Check {
        let reason = match (self.unmodelled, ended) {
            (Some(what), _) if !findings.is_empty() => Reason::NotModelled(what.clone()),
            (_, ended) => {
                self.add_seen(findings);
                match ended {
                    Ok(check) => return check,
                    Err(stop) => stop.reason(),
                }
            }
        };
        self.incomplete.get_or_insert(reason);
        Check::Incomplete
    }
}
