//! `tilehop repair`.

mod rows;

use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;
use tilehop_core::{Cell, Point, TILE, Units};
use tilehop_formats::{Level, Loader, Severity, replace_file};
use tilehop_report::mend::{describe, word};
use tilehop_solver::repair::{Brief, Edit, Repair};

use crate::arguments::{self, Format};
use crate::assumes::{self, Assumed};
use crate::checked::{Checked, Name, Verdict, options_for};
use crate::finding::{Finding, SKIP};
use crate::game::Game;
use crate::output::{Output, count, printable, shown};
use crate::{Error, Outcome, Result, batch, convert, render};

pub fn run(
    arguments: &arguments::Repair,
    game: &dyn Game,
    out: &mut Output<'_>,
) -> Result<Outcome> {
    let (proving, loader) = (&arguments.proving, Loader::new(&arguments.reading)?);
    let files = batch::find(&proving.paths)?;
    if let Some(target) = &arguments.write {
        let [file] = &files[..] else {
            return Err(Error::Usage("--write takes one level; name its file".to_owned()));
        };
        convert::check_target(file, target)?;
        crate::single::load(file, &arguments.reading, false)?;
    }
    let options = options_for(proving.budget_of(proving.budget), false);
    let results = batch::each_file(&files, proving.jobs, |path| {
        let levels = loader.load(path)?.levels.into_par_iter().with_max_len(1);
        let mend = |level: Level| {
            let brief = Brief { allow: &level.allow, may_edit: &|cell| level.is_drawn(cell) };
            let repair = level.world.as_ref().map(|world| game.repair(world, &options, brief));
            Mended::new(path, level, repair)
        };
        Ok(levels.map(mend).collect())
    })?;
    let (levels, calls) = batch::gather(results);
    match arguments.format {
        Format::Json => {
            out.json(&Document { version: 1, levels: levels.iter().map(Mended::entry).collect() });
        }
        Format::Text => levels.iter().for_each(|level| level.print(out)),
    }
    calls?;
    let (is_text, outcome) =
        (arguments.format == Format::Text, levels.iter().map(Mended::outcome).max());
    match (&arguments.write, &levels[..]) {
        (Some(target), [level])
            if level.outcome() == Outcome::Passed || !level.edits.is_empty() =>
        {
            let converted =
                || level.after.to_map().map_err(|error| Error::Usage(error.to_string()));
            let text = level.patched(&files[0]).map_or_else(converted, Ok)?;
            replace_file(target, text.as_bytes()).map_err(Error::writing(target))?;
            is_text.then(|| out.line(format_args!("wrote {}", shown(target))));
        }
        (None, _) if is_text && levels.iter().any(|level| !level.edits.is_empty()) => {
            out.line("nothing was changed: do that in your editor, or add --write OUT.map");
        }
        _ => {}
    }
    Ok(outcome.unwrap_or(Outcome::Passed))
}

struct Mended {
    before: Level,
    after: Level,
    edits: Vec<Edit>,
    /// Of the level after the edits.
    checked: Checked,
    is_mended: bool,
    /// Why the search was cut short.
    stopped: Option<tilehop_solver::Reason>,
}

impl Mended {
    fn new(path: &Path, before: Level, repair: Option<Repair>) -> Self {
        let mut after = before.clone();
        after.world = repair.as_ref().map(|repair| repair.world.clone());
        let checked = Checked::new(path, &after, repair.as_ref().map(|repair| &repair.report));
        let (edits, is_mended, stopped) =
            repair.map(|it| (it.edits, it.is_mended, it.stopped)).unwrap_or_default();
        Self { before, after, edits, checked, is_mended, stopped }
    }

    /// The `.map` at `path` with only the edited characters changed, so that its header and comments
    /// stay. None unless that text, by itself, is the mended stage.
    fn patched(&self, path: &Path) -> Option<String> {
        let text = std::fs::read_to_string(path).ok()?;
        let mut lines: Vec<Vec<char>> = text.split('\n').map(|it| it.chars().collect()).collect();
        for edit in &self.edits {
            let Edit::Tile { cell, to, .. } = *edit else { return None };
            let at = self.before.locate(cell).source?;
            *lines.get_mut(at.line as usize - 1)?.get_mut(at.column as usize - 1)? = to.symbol()?;
        }
        let text = lines.into_iter().map(String::from_iter).collect::<Vec<_>>().join("\n");
        let world = tilehop_formats::parse(&text).ok()?;
        (world.stage() == self.after.world.as_ref()?.stage()).then_some(text)
    }

    fn skips(&self) -> impl Iterator<Item = &Finding> {
        self.checked.with_code(SKIP).filter(|it| it.severity == Severity::Error)
    }

    fn outcome(&self) -> Outcome {
        match self.checked.verdict {
            Verdict::Invalid => Outcome::Failed,
            _ if self.skips().next().is_some() => Outcome::Undecided,
            _ if self.is_mended => Outcome::Passed,
            _ => Outcome::Undecided,
        }
    }

    fn print(&self, out: &mut Output<'_>) {
        let Checked { name, verdict, findings, .. } = &self.checked;
        let (word, summary) = match (self.outcome(), self.edits.len()) {
            (Outcome::Failed, _) => {
                render::findings(name, findings, out.colour).iter().for_each(|it| out.line(it));
                ("invalid", "it cannot be played as it is written".to_owned())
            }
            (Outcome::Passed, 0) => ("sound", "there is nothing to mend".to_owned()),
            (Outcome::Passed, edits) => ("mended", count(edits, "change")),
            (_, 0) => ("no repair", self.excuse()),
            (_, edits) => {
                ("in part", format!("{}; for the rest, {}", count(edits, "change"), self.excuse()))
            }
        };
        let word = out.paint(self.outcome(), format_args!("{word:>10}"));
        out.line(format_args!("{word} {name}: {summary}"));
        let mut line = |text: &str| out.line(format!("{:11}{}", "", printable(text)).trim_end());
        self.edits.iter().for_each(|edit| line(&describe(&self.before, edit)));
        rows::before_and_after(&self.before, &self.after, &self.edits)
            .iter()
            .for_each(|it| line(it));
        if *verdict != Verdict::Invalid {
            let when = if self.edits.is_empty() { "it is" } else { "it is then" };
            let details = self.checked.details();
            line(&format!(
                "{when} {verdict}{}{details}",
                if details.is_empty() { "" } else { ": " }
            ));
        }
        assumes::print(&self.checked.assumes, 11, out);
    }

    fn excuse(&self) -> String {
        use tilehop_solver::Reason::{OutOfMemory, OutOfTime};
        let has_fault = self.checked.findings.iter().any(Finding::can_be_repaired);
        match self.stopped {
            _ if self.is_mended => "only you can say how a skip is to be closed",
            Some(OutOfTime) => "the time ran out; try a larger --budget",
            Some(OutOfMemory) => "the memory cap was reached; try a larger --memory",
            _ if has_fault => "no small change was found that brings no new trap or skip",
            _ => "no fault is proved, but the level is not settled",
        }
        .to_owned()
    }

    fn entry(&self) -> Entry<'_> {
        let change = |edit: &Edit| {
            let (Cell { column, row }, deck) = (edit.cell(), "moving-platform");
            let tiles = |at: Point| [at.x, at.y].map(|it: Units| f64::from(it) / f64::from(TILE));
            match *edit {
                Edit::Tile { from, to, .. } => {
                    Change { column, row, from: word(from), to: word(to), stop: None }
                }
                Edit::Stop { platform, stop, from, to } => {
                    let stop = Stop { platform, index: stop, from: tiles(from), to: tiles(to) };
                    Change { column, row, from: deck, to: deck, stop: Some(stop) }
                }
            }
        };
        Entry {
            name: &self.checked.name,
            edits: self.edits.iter().map(change).collect(),
            verdict: self.checked.verdict,
            sound: self.outcome() == Outcome::Passed,
            assumes: &self.checked.assumes,
        }
    }
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    levels: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    name: &'a Name,
    edits: Vec<Change>,
    verdict: Verdict,
    sound: bool,
    assumes: &'a [Assumed],
}

#[derive(Serialize)]
struct Change {
    column: i32,
    row: i32,
    from: &'static str,
    to: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    stop: Option<Stop>,
}

#[derive(Serialize)]
struct Stop {
    platform: usize,
    index: usize,
    from: [f64; 2],
    to: [f64; 2],
}
