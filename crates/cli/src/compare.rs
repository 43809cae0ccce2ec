//! `tilehop compare`: each level under two tunings.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;
use tilehop_core::{Cell, Requirement, Shape};
use tilehop_formats::{Level, Loader, Severity, requirement_text};
use tilehop_solver::Check;

use crate::arguments::{Compare, Format};
use crate::assumes::{self, Assumed};
use crate::checked::{Checked, Name, Verdict, solve};
use crate::finding::{Finding, PICKUP_UNREACHABLE, SKIP, SOFT_LOCK};
use crate::game::Game;
use crate::output::{Output, count, printable, some_of};
use crate::{Error, Outcome, Result, batch};

pub fn run(arguments: &Compare, game: &dyn Game, out: &mut Output<'_>) -> Result<Outcome> {
    let files = batch::find(&arguments.proving.paths)?;
    let mut earlier = arguments.reading.clone();
    match &arguments.against {
        Some(against) => earlier.tuning = Some(against.clone()),
        None if !earlier.set.is_empty() => {}
        None if earlier.tuning.take().is_some() => {}
        None => {
            return Err(Error::Usage("name a change, with --set, --tuning or --against".into()));
        }
    }
    earlier.set.clear();
    let loaders = [Loader::new(&earlier)?, Loader::new(&arguments.reading)?];
    let results = batch::each_file(&files, arguments.proving.jobs, |path| {
        let [before, after] = [loaders[0].load(path)?.levels, loaders[1].load(path)?.levels];
        if before.len() != after.len() {
            return Err(Error::Usage(format!("{} changed while it was read", path.display())));
        }
        let pairs = before.par_iter().zip(&after).with_max_len(1);
        Ok(pairs.map(|(before, after)| Change::of(path, before, after, arguments, game)).collect())
    })?;
    let (levels, calls) = batch::gather(results);
    match arguments.format {
        Format::Json => out.json(&Document { version: 1, levels: &levels }),
        Format::Text => print(&levels, out),
    }
    calls?;
    Ok(levels.iter().map(|level| level.outcome).max().unwrap_or(Outcome::Passed))
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    levels: &'a [Change],
}

#[derive(Serialize)]
struct Change {
    #[serde(flatten)]
    name: Name,
    before: Verdict,
    after: Verdict,
    pickups_lost: Vec<Spot>,
    pickups_gained: Vec<Spot>,
    soft_locks_new: Vec<Spot>,
    soft_locks_gone: Vec<Spot>,
    skips_new: Vec<Skip>,
    skips_gone: Vec<Skip>,
    /// Why a verdict is not a plain yes, and which checks did not finish.
    notes: Vec<String>,
    assumes: Vec<Assumed>,
    #[serde(skip)]
    outcome: Outcome,
}

/// A cell of the stage, and what the level's editor calls it.
#[derive(Serialize)]
pub struct Spot {
    column: i32,
    row: i32,
    #[serde(skip)]
    pub place: String,
}

#[derive(Serialize)]
struct Skip {
    #[serde(flatten)]
    spot: Spot,
    /// As a `[[require]]` table has it.
    requirement: String,
    message: String,
}

impl Spot {
    pub fn new(level: &Level, cell: Cell) -> Self {
        let place = printable(&level.locate(cell).to_string());
        Self { column: cell.column, row: cell.row, place }
    }
}

impl Change {
    fn of(
        path: &Path,
        earlier: &Level,
        level: &Level,
        arguments: &Compare,
        game: &dyn Game,
    ) -> Self {
        let budget = arguments.proving.budget_of(arguments.proving.budget);
        let check = |level| {
            let report = solve(game, level, budget.clone(), arguments.quick);
            // These are compared whole, though only the first of them are listed as findings.
            let found = report.iter().flat_map(|report| &report.findings);
            let never: BTreeSet<Cell> =
                found.filter(|it| it.code() == PICKUP_UNREACHABLE).map(|it| it.cell()).collect();
            (Checked::new(path, level, report.as_ref()), never)
        };
        let tuning = |level: &Level| level.world.as_ref().map(|world| world.tuning().checksum());
        let now = check(level);
        let then = if tuning(earlier) == tuning(level) { now.clone() } else { check(earlier) };
        let (before, after) = (&then.0, &now.0);

        let spots = |findings: &[&Finding]| -> Vec<Spot> {
            findings.iter().filter_map(|found| Some(Spot::new(level, found.cell?))).collect()
        };
        let new_traps = traps_only_in(after, before, level);
        let (skips_new, skips_gone) =
            (skips_only_in(after, before, level), skips_only_in(before, after, level));
        let is_skipped =
            !skips_new.is_empty() && after.with_code(SKIP).any(|it| it.severity == Severity::Error);
        let trapped = new_traps.iter().any(|trap| trap.severity == Severity::Error);
        let outcome = match (before.verdict, after.verdict) {
            _ if trapped || is_skipped => Outcome::Failed,
            (_, Verdict::Invalid) | (Verdict::Finishable, Verdict::Impossible) => Outcome::Failed,
            (Verdict::Undecided, _) | (_, Verdict::Undecided) => Outcome::Undecided,
            _ => Outcome::Passed,
        };
        let searched = after.checks.soft_locks != Check::Skipped
            && after.checks.soft_locks != Check::Incomplete;
        let gone_traps = if searched { traps_only_in(before, after, level) } else { Vec::new() };
        Self {
            before: before.verdict,
            after: after.verdict,
            pickups_lost: pickups_lost(level, &then, &now.1),
            pickups_gained: pickups_lost(level, &now, &then.1),
            soft_locks_new: spots(&new_traps),
            soft_locks_gone: spots(&gone_traps),
            skips_new,
            skips_gone: if after.checks.requirements == Check::Complete {
                skips_gone
            } else {
                Vec::new()
            },
            notes: notes(level, before, after),
            assumes: after.assumes.clone(),
            outcome,
            name: after.name.clone(),
        }
    }

    fn lists(&self) -> [(&Vec<Spot>, &str, &str); 4] {
        [
            (&self.soft_locks_new, "new soft-lock", ""),
            (&self.soft_locks_gone, "soft-lock", " no longer found"),
            (&self.pickups_lost, "pickup", " lost"),
            (&self.pickups_gained, "pickup", " gained"),
        ]
    }

    fn kind(&self) -> Kind {
        match (self.before, self.after, self.outcome) {
            (Verdict::Invalid, Verdict::Invalid, _) => Kind::Invalid,
            (_, _, Outcome::Failed) => Kind::Broke,
            (_, _, Outcome::Undecided) => Kind::Undecided,
            (Verdict::Invalid | Verdict::Impossible, Verdict::Finishable, _) => Kind::Mended,
            (before, after, _) if before != after => Kind::Changed,
            _ if self.lists().iter().any(|(spots, ..)| !spots.is_empty()) => Kind::Changed,
            _ if self.skips_new.len() + self.skips_gone.len() > 0 => Kind::Changed,
            _ => Kind::Same,
        }
    }
}

/// Those of `never` that a run collects in the other level, given the pickups that it has lost.
fn pickups_lost(
    level: &Level,
    (other, lost): &(Checked, BTreeSet<Cell>),
    never: &BTreeSet<Cell>,
) -> Vec<Spot> {
    let newly = never.difference(lost).filter(|_| other.checks.pickups == Check::Complete);
    newly.map(|&cell| Spot::new(level, cell)).collect()
}

/// A trap is reported at one cell of its floor, and which one can change with the tuning. So two
/// are the same if they are on one row with no wall between.
fn traps_only_in<'a>(one: &'a Checked, other: &Checked, level: &Level) -> Vec<&'a Finding> {
    let same = |a: Cell, b: Cell| {
        let mut between =
            (a.column.min(b.column) + 1..a.column.max(b.column)).map(|at| Cell::new(at, a.row));
        let is_wall =
            |cell| level.world.iter().any(|world| world.stage().tile(cell).shape == Shape::Solid);
        a.row == b.row && !between.any(is_wall)
    };
    let known =
        |cell| other.with_code(SOFT_LOCK).filter_map(|trap| trap.cell).any(|at| same(at, cell));
    one.with_code(SOFT_LOCK).filter(|trap| !trap.cell.is_some_and(known)).collect()
}

fn skips_only_in(one: &Checked, other: &Checked, level: &Level) -> Vec<Skip> {
    let known: Vec<Requirement> = other.with_code(SKIP).filter_map(|it| it.requirement).collect();
    let skips = one.with_code(SKIP).filter_map(|skip| {
        let requirement = skip.requirement.filter(|it| !known.contains(it))?;
        let (spot, message) = (Spot::new(level, skip.cell?), skip.message.clone());
        Some(Skip { spot, requirement: requirement_text(requirement), message })
    });
    skips.collect()
}

fn notes(level: &Level, before: &Checked, after: &Checked) -> Vec<String> {
    let mut notes = Vec::new();
    for (when, checked) in [("before", before), ("after", after)] {
        notes.extend(checked.reason.iter().map(|reason| format!("{when}: {reason}")));
        let checks = checked.checks;
        for (subject, check) in [
            ("pickups", checks.pickups),
            ("soft-locks", checks.soft_locks),
            ("requirements", checks.requirements),
        ] {
            if check == Check::Incomplete {
                notes.push(format!(
                    "{when}: {subject} not fully checked, so a change may be missed"
                ));
            }
        }
    }
    let error = after.findings.iter().find(|finding| finding.severity == Severity::Error);
    match (after.verdict, error) {
        (Verdict::Invalid, Some(error)) => notes.push(format!("after: {}", error.message)),
        (Verdict::Impossible, Some(Finding { cell: Some(cell), .. })) => {
            notes.push(format!("after: the player gets no closer than {}", level.locate(*cell)));
        }
        _ => {}
    }
    notes
}

/// In the order in which they are printed: the worst last, where the eye is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Same,
    Mended,
    Changed,
    Undecided,
    Invalid,
    Broke,
}

impl Kind {
    const fn as_str(self) -> &'static str {
        match self {
            Self::Same => "same",
            Self::Mended => "mended",
            Self::Changed => "changed",
            Self::Undecided => "undecided",
            Self::Invalid => "invalid",
            Self::Broke => "broke",
        }
    }
}

fn print(levels: &[Change], out: &mut Output<'_>) {
    if levels.is_empty() {
        return;
    }
    let mut sorted: Vec<&Change> = levels.iter().collect();
    sorted.sort_by_key(|level| level.kind());
    out.line(format_args!("{:11}{:12}{:12}level", "", "before", "after"));
    for level in &sorted {
        let kind = out.paint(level.outcome, format_args!("{:>9}", level.kind().as_str()));
        out.line(format_args!("{kind}  {:12}{:12}{}", level.before, level.after, level.name));
        for (spots, noun, how) in level.lists().into_iter().filter(|(spots, ..)| !spots.is_empty())
        {
            let places = some_of(spots.iter().map(|spot| &spot.place));
            out.line(format_args!("{:11}{}{how}: {places}", "", count(spots.len(), noun)));
        }
        for (skips, word) in [(&level.skips_new, "new skip"), (&level.skips_gone, "skip closed")] {
            skips
                .iter()
                .for_each(|it| out.line(format_args!("{:11}{word}: {}", "", it.requirement)));
        }
        level.notes.iter().for_each(|note| out.line(format_args!("{:11}{}", "", printable(note))));
        assumes::print(&level.assumes, 11, out);
    }
    let kinds = sorted.chunk_by(|a, b| a.kind() == b.kind()).rev();
    let kinds: Vec<_> =
        kinds.map(|same| format!("{} {}", same.len(), same[0].kind().as_str())).collect();
    out.line(format_args!("{}: {}", count(levels.len(), "level"), kinds.join(", ")));
}
