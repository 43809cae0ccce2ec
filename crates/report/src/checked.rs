//! What is known of a level once it has been read and searched, whichever way it is then shown.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use tilehop_core::{Cell, Ticks};
use tilehop_formats::{Level, Severity, printable};
use tilehop_solver::{self as solver, Budget, Check, Checks, Reason, Report};

use crate::assumes::Assumed;
use crate::finding::{BROAD_QUESTION, Finding, GOAL_UNREACHABLE, INCOMPLETE};
use crate::finding::{PICKUP_UNREACHABLE, SKIP, SOFT_LOCK, TIGHT_INPUT};
use crate::words::{count, shown};

/// As many as the readers list.
const MOST_OF_A_KIND: usize = 100;

/// Which level is meant. In JSON it is the fields `file` and `level`.
#[derive(Clone, Serialize)]
pub struct Name {
    pub file: String,
    pub level: Option<String>,
}

impl Name {
    pub fn of(file: &Path, level: &Level) -> Self {
        Self { file: crate::words::with_slashes(file), level: level.name.clone() }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&shown(self.file.as_ref()))?;
        self.level.iter().try_for_each(|level| write!(f, " ({})", printable(level)))
    }
}

/// The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Verdict {
    Invalid,
    Impossible,
    Undecided,
    NoGoal,
    Finishable,
}

impl Verdict {
    /// That of a report; a level without one could not be played.
    pub fn of(report: Option<&Report>) -> Self {
        match report.map(|report| &report.verdict) {
            None => Self::Invalid,
            Some(solver::Verdict::Finishable(_)) => Self::Finishable,
            Some(solver::Verdict::Impossible { .. }) => Self::Impossible,
            Some(solver::Verdict::Undecided(_)) => Self::Undecided,
            Some(solver::Verdict::NoGoal) => Self::NoGoal,
        }
    }
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Invalid => "invalid",
            Verdict::Impossible => "impossible",
            Verdict::Undecided => "undecided",
            Verdict::NoGoal => "no-goal",
            Verdict::Finishable => "finishable",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad((*self).into())
    }
}

pub fn options_for(budget: Budget, quick: bool) -> solver::Options {
    solver::Options::new(budget).quick(quick).complete_soft_locks(true).deadly_spawns(true)
}

#[derive(Clone)]
pub struct Checked {
    pub name: Name,
    pub title: Option<String>,
    /// Columns and rows.
    pub size: Option<(u32, u32)>,
    pub verdict: Verdict,
    /// Why it is undecided.
    pub reason: Option<String>,
    /// How far the player got, if they did not win: the cell, and what its editor calls it.
    pub closest: Option<(Cell, String)>,
    pub assumes: Vec<Assumed>,
    /// The length of the winning run, in ticks and in seconds of play.
    pub run: Option<(Ticks, f64)>,
    /// The time spent on this level.
    pub seconds: f64,
    pub checks: Checks,
    pub findings: Vec<Finding>,
    pub replay: Option<PathBuf>,
    pub picture: Option<PathBuf>,
}

impl Checked {
    pub fn new(file: &Path, level: &Level, report: Option<&Report>) -> Self {
        let closest = report.and_then(|report| report.closest);
        let mut checked = Self {
            closest: closest.map(|cell| (cell, level.locate(cell).to_string())),
            assumes: report.map(|_| Assumed::of(level, closest)).unwrap_or_default(),
            name: Name::of(file, level),
            title: level.title.clone(),
            size: Some(level.size).filter(|&size| size != (0, 0)),
            verdict: Verdict::of(report),
            reason: None,
            run: None,
            seconds: 0.0,
            checks: report.map(|report| report.checks).unwrap_or_default(),
            findings: Finding::structural(level),
            replay: None,
            picture: None,
        };
        let (Some(world), Some(report)) = (&level.world, report) else { return checked };
        match &report.verdict {
            solver::Verdict::Finishable(script) => {
                let seconds = f64::from(script.ticks()) / f64::from(world.tuning().tick_rate());
                checked.run = Some((script.ticks(), seconds));
            }
            solver::Verdict::Impossible { closest, .. } => {
                let message =
                    "the goal cannot be reached; this is the closest that the player gets";
                let help = "look for a gap too wide, a wall too high or a missing key near here";
                let finding = Finding::new(level, GOAL_UNREACHABLE, message.into(), help);
                checked.findings.push(finding.at(level, *closest));
            }
            solver::Verdict::Undecided(reason) => {
                // Of the guesses that stand in the way of a proof, the nearest is likeliest to matter.
                let nearest = checked.assumes.first().filter(|it| it.is_guess);
                checked.reason = Some(match (reason, nearest) {
                    (Reason::NotModelled(_), Some(it)) => {
                        Reason::NotModelled(it.sentence()).to_string()
                    }
                    _ => reason.to_string(),
                });
            }
            solver::Verdict::NoGoal => {}
        }
        checked.list(level, &report.findings);
        let help = match &report.incomplete {
            Some(Reason::OutOfMemory) => "a larger --memory may settle it".to_owned(),
            Some(Reason::NotModelled(what)) => {
                format!("no budget can settle it while this is not modelled: {what}")
            }
            _ => "a larger --budget may settle it".to_owned(),
        };
        for (subject, check, _) in checked.each_check() {
            if check == Check::Incomplete {
                let message =
                    format!("the check of {subject} did not finish, so there may be more to find");
                checked.findings.push(Finding::new(level, INCOMPLETE, message, &help));
            }
        }
        // Once is enough, as a repair is of the whole level.
        let command = checked.repair_command();
        let first = checked.findings.iter_mut().find(|it| it.can_be_repaired());
        first.into_iter().for_each(|finding| finding.repair.clone_from(&command));
        for question in &report.broad_questions {
            checked.findings.push(Finding::new(level, BROAD_QUESTION, question.to_string(), ""));
        }
        checked
    }

    /// Lists the first findings of each kind, and counts the rest.
    fn list(&mut self, level: &Level, all: &[solver::Finding]) {
        for kind in all.chunk_by(|a, b| a.code() == b.code()) {
            let (code, (listed, rest)) =
                (kind[0].code(), kind.split_at(kind.len().min(MOST_OF_A_KIND)));
            self.findings.extend(listed.iter().map(|found| Finding::solved(level, found)));
            if !rest.is_empty() {
                let message = format!("{} more findings of this kind are not listed", rest.len());
                self.findings.push(Finding {
                    help: None,
                    count: rest.len(),
                    ..Finding::new(level, code, message, "")
                });
            }
        }
    }

    /// Each check's subject, how far it got, and the code of what it finds.
    fn each_check(&self) -> [(&'static str, Check, &'static str); 4] {
        [
            ("pickups", self.checks.pickups, PICKUP_UNREACHABLE),
            ("soft-locks", self.checks.soft_locks, SOFT_LOCK),
            ("requirements", self.checks.requirements, SKIP),
            ("timing", self.checks.timing, TIGHT_INPUT),
        ]
    }

    pub fn with_code(&self, code: &str) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| finding.code == code)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|it| it.severity == severity).map(|it| it.count).sum()
    }

    /// The command that suggests a mend, if it has a fault that can have one.
    fn repair_command(&self) -> Option<String> {
        let level = self.name.level.iter().map(|it| format!(" --level {}", shell_word(it)));
        let command = format!("tilehop repair {}", shell_word(&self.name.file));
        let has_fault = self.findings.iter().any(Finding::can_be_repaired);
        has_fault.then(|| printable(&level.fold(command, |all, it| all + &it)))
    }

    /// Why `--strict` fails it, if it does.
    pub fn laxness(&self) -> Option<&'static str> {
        let is_incomplete = self.each_check().iter().any(|it| it.1 == Check::Incomplete);
        let faults = [
            (!self.assumes.is_empty(), "it rests on an assumption"),
            (is_incomplete, "a check is incomplete"),
            (self.verdict == Verdict::Undecided, "the search for a verdict is incomplete"),
            (self.verdict == Verdict::NoGoal, "it has no goal"),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    }

    /// What follows the verdict: the run or the reason, and what each check came to. It claims no
    /// more than was shown.
    pub fn details(&self) -> String {
        let run = self.run.map(|(_, seconds)| format!("won in {seconds:.1} s"));
        let checks = self.each_check().into_iter().filter_map(|(subject, check, code)| {
            let noun = match code {
                PICKUP_UNREACHABLE => "unreachable pickup",
                SOFT_LOCK => "soft-lock",
                SKIP if self.run.is_none() => return None,
                SKIP => "skip",
                _ => "tight jump",
            };
            match (check, self.with_code(code).map(|finding| finding.count).sum::<usize>()) {
                (Check::Skipped, _) => None,
                (Check::Incomplete, 0) => Some(format!("{subject} not fully checked")),
                (Check::Complete, 0) => Some(format!("no {noun}")),
                (Check::Searched, 0) => Some(format!("no {noun} found")),
                (Check::Complete, found) => Some(count(found, noun)),
                (_, found) => Some(format!("{} found", count(found, noun))),
            }
        });
        let reach =
            self.closest.iter().map(|(_, place)| format!("; the player gets as near as {place}"));
        let reason =
            self.reason.clone().map(|reason| printable(&reach.fold(reason, |all, it| all + &it)));
        run.into_iter().chain(reason).chain(checks).collect::<Vec<_>>().join(", ")
    }
}

/// `text` as one word of a POSIX shell.
fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|it| it.is_alphanumeric() || "-_./".contains(it));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// "3 levels: 2 finishable, 1 impossible; 1 error, 4 warnings".
pub fn summary(levels: &[Checked]) -> String {
    let mut verdicts: Vec<Verdict> = levels.iter().map(|level| level.verdict).collect();
    verdicts.sort_unstable_by(|a, b| b.cmp(a));
    let verdicts = verdicts.chunk_by(Verdict::eq).map(|same| format!("{} {}", same.len(), same[0]));
    let [errors, warnings] = [Severity::Error, Severity::Warning]
        .map(|kind| count(levels.iter().map(|level| level.count(kind)).sum(), kind.as_str()));
    let verdicts = verdicts.collect::<Vec<_>>().join(", ");
    let assumed = match levels.iter().map(|level| level.assumes.len()).sum() {
        0 => String::new(),
        all => format!(", {}", count(all, "assumption")),
    };
    format!("{}: {verdicts}; {errors}, {warnings}{assumed}", count(levels.len(), "level"))
}
