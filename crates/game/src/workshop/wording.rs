//! The solver's answer in a few lines.

use super::verdict::Answer;
use crate::level::Level;
use crate::notices::Tone;
use tilehop_formats::{Code, Severity};
use tilehop_runtime::{Font, format_time};
use tilehop_solver::{Check, Finding, Reason, Report, Verdict};

/// Of the findings, and of the assumptions.
const MOST_LISTED: usize = 2;

impl Answer {
    /// `is_marked` says whether the findings are marked on the level already.
    pub(super) fn describe(&self, level: &Level, is_marked: bool) -> (Tone, String) {
        let Report { findings, checks, closest, broad_questions, .. } = &self.report;
        let (mut tone, headline) = headline(&self.report, level);
        let proved = findings.iter().map(|it| format!("{}: {it}", level.read.locate(it.cell())));
        let faults: Vec<_> = proved.chain(warnings(level)).chain(self.lettering.clone()).collect();
        let all = [checks.pickups, checks.soft_locks, checks.timing, checks.requirements];
        let is_open = all.contains(&Check::Incomplete);
        if tone != Tone::Fault && (is_open || !faults.is_empty() || has_guesses(level)) {
            tone = Tone::Warning;
        }

        let mut lines = vec![headline];
        lines.extend(first_few(faults));
        lines.extend(first_few(assumptions(&self.report, level)));
        if is_open {
            lines.push("Some checks of traps, skips, pickups or timing stayed open".to_owned());
        }
        lines.extend(broad_questions.first().map(ToString::to_string));
        if tone == Tone::Fault || !findings.is_empty() || closest.is_some() {
            let offer = if is_marked { "" } else { "F3 shows where, and " };
            lines.push(format!("{offer}F12 goes there"));
        }
        (tone, lines.join("\n"))
    }
}

fn headline(Report { verdict, findings, closest, .. }: &Report, level: &Level) -> (Tone, String) {
    let near = |cell| format!("the player gets as near as {}", level.read.locate(cell));
    let is_trapped = findings.iter().any(|it| matches!(it, Finding::SoftLock { .. }));
    let is_skipped = findings.iter().any(|it| matches!(it, Finding::Skip { .. }));
    match (verdict, *closest) {
        (Verdict::Finishable(_), _) if is_trapped => {
            (Tone::Fault, "Finishable, but a player can get stuck".to_owned())
        }
        (Verdict::Finishable(_), _) if is_skipped => {
            (Tone::Fault, "Finishable, but in a way that is not meant".to_owned())
        }
        (Verdict::Finishable(run), _) => {
            let taken = format_time(run.ticks().into(), level.tick_rate());
            (Tone::Good, format!("Finishable: F6 shows a run of {taken}"))
        }
        (&Verdict::Impossible { closest, .. }, _) => {
            (Tone::Fault, format!("Impossible: {}", near(closest)))
        }
        (Verdict::Undecided(Reason::NotModelled(_)), Some(cell)) if has_guesses(level) => {
            (Tone::Warning, format!("Undecided: {}", near(cell)))
        }
        (Verdict::Undecided(reason), _) => (Tone::Warning, format!("Undecided: {reason}")),
        (Verdict::NoGoal, _) => (Tone::Plain, "No goal, so nothing to prove".to_owned()),
    }
}

fn has_guesses(level: &Level) -> bool {
    level.read.assumes.iter().any(|it| it.is_guess())
}

fn first_few(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_LISTED {
        let more = lines.drain(MOST_LISTED..).count();
        lines.push(format!("and {more} more; `tilehop validate` lists all"));
    }
    lines
}

/// What was amiss in the file, but for what is listed among the assumptions.
fn warnings(level: &Level) -> impl Iterator<Item = String> {
    let read = &level.read;
    let warnings = read.findings.iter().filter(|found| {
        found.severity == Severity::Warning
            && read.assumes.iter().all(|it| it.message != found.message)
    });
    warnings.map(|it| {
        // A ragged row is a fault of a line, and of no cell.
        let cell = it.cell.filter(|_| it.code != Code::RaggedRow);
        match cell.map(|cell| read.locate(cell).to_string()) {
            Some(at) if it.message.contains(&at) => it.message.clone(),
            Some(at) => format!("{at}: {}", it.message),
            None => it.to_string(),
        }
    })
}

/// The guesses nearest to where the player is stopped come first.
fn assumptions(report: &Report, level: &Level) -> Vec<String> {
    let guesses = level.read.guesses_near(report.closest.unwrap_or(level.world.stage().start()));
    let others = level.read.assumes.iter().filter(|it| !it.is_guess());
    let all = guesses.into_iter().map(|it| it.0).chain(others);
    all.map(|it| format!("Assumes: {}", it.message)).collect()
}

/// A line for the level's name, and for each sign, that has a character which `font` lacks.
pub(super) fn lettering(level: &Level, font: &Font) -> Vec<String> {
    let signs = level.read.look.signs.iter();
    let signs = signs.map(|it| (format!("{}: a sign", level.read.locate(it.cell)), &it.text));
    let texts = [("The level's name".to_owned(), &level.title)].into_iter().chain(signs);
    let lines = texts.filter_map(|(what, text)| {
        let first = u32::from(*font.missing(text).first()?);
        Some(format!("{what} has U+{first:04X}, which is drawn as a box"))
    });
    lines.collect()
}
