//! `tilehop margin`: the lowest value of a tuning key at which each level can be finished.

mod jump;
mod search;

use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;
use tilehop_core::{Tuning, TuningError, TuningKey, TuningValue};
use tilehop_formats::{Level, Loader, Severity};

use crate::arguments::{Format, Margin, Proving};
use crate::assumes::{self, Assumed};
use crate::checked::{Name, Verdict};
use crate::compare::Spot;
use crate::output::{Output, count};
use crate::{Error, Outcome, Result, batch, single};
use search::Search;

pub fn run(arguments: &Margin, out: &mut Output<'_>) -> Result<Outcome> {
    let key = Tuning::KEYS.iter().find(|key| key.name == arguments.key);
    let unknown = || Error::Usage(TuningError::UnknownKey(arguments.key.clone()).to_string());
    let key = key.ok_or_else(unknown)?;
    let files = batch::find(&arguments.proving.paths)?;
    let loader = Loader::new(&arguments.reading)?;
    let results = batch::each_file(&files, arguments.proving.jobs, |path| {
        let levels = loader.load(path)?.levels;
        let levels = levels.par_iter().with_max_len(1);
        Ok(levels.map(|level| Found::of(path, level, key, &arguments.proving)).collect())
    })?;
    let (levels, calls) = batch::gather(results);
    match arguments.format {
        Format::Json => out.json(&Document { version: 1, levels: &levels }),
        Format::Text => levels.iter().for_each(|level| level.print(out)),
    }
    calls?;
    Ok(levels.iter().map(Found::outcome).max().unwrap_or(Outcome::Passed))
}

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    levels: &'a [Found],
}

#[derive(Serialize)]
struct Found {
    #[serde(flatten)]
    name: Name,
    key: &'static str,
    /// The lowest value with a winning run.
    lowest: Option<Value>,
    /// Whether every lower value was proved impossible; with no lowest, every value.
    proved: bool,
    /// How many of them were not.
    undecided: usize,
    /// The value in force, and the verdict with it.
    current: Option<Value>,
    verdict: Verdict,
    deciding_jump: Option<Jump>,
    assumes: Vec<Assumed>,
}

#[derive(Serialize)]
struct Jump {
    from: Spot,
    to: Spot,
}

impl Found {
    fn of(path: &Path, level: &Level, key: &'static TuningKey, proving: &Proving) -> Self {
        let mut found = Self {
            name: Name::of(path, level),
            key: key.name,
            lowest: None,
            proved: false,
            undecided: 0,
            current: None,
            verdict: Verdict::Invalid,
            deciding_jump: None,
            assumes: Assumed::of(level, None),
        };
        let Some(world) = &level.world else {
            single::tell_findings(path, level, Severity::Error);
            return found;
        };
        // A launch speed stands in for the height, which then is in force no more.
        let is_replaced = key.name == "jump_height" && world.tuning().get("jump_speed").is_some();
        found.current = world.tuning().get(key.name).filter(|_| !is_replaced).map(json);
        if !world.stage().has_goal() {
            return Self { verdict: Verdict::NoGoal, ..found };
        }
        let search = Search::run(world, key, proving);
        let jump = search.best.as_ref().and_then(|best| jump::deciding(best, proving));
        Self {
            lowest: search.best.map(|best| json(best.value)),
            proved: search.open.is_empty(),
            undecided: search.open.len(),
            verdict: search.current,
            deciding_jump: jump
                .map(|[from, to]| Jump { from: Spot::new(level, from), to: Spot::new(level, to) }),
            ..found
        }
    }

    fn outcome(&self) -> Outcome {
        match self.verdict {
            Verdict::Invalid | Verdict::NoGoal => Outcome::of_verdict(self.verdict),
            _ if self.lowest.is_some() => Outcome::Passed,
            _ if self.proved => Outcome::Failed,
            _ => Outcome::Undecided,
        }
    }

    fn print(&self, out: &mut Output<'_>) {
        let Self { name, key, verdict, .. } = self;
        let cure = match self.assumes.iter().any(|it| it.is_guess) {
            true => "nothing is proved while there is a guess",
            false => "a larger --budget may help",
        };
        let open = format!("{} undecided; {cure}", count(self.undecided, "value"));
        let (headline, proof) = match (&self.lowest, verdict) {
            (_, Verdict::Invalid | Verdict::NoGoal) => {
                return out.line(format_args!("{name}: {}", out.paint(self.outcome(), verdict)));
            }
            (Some(lowest), _) if self.proved => {
                (format!("lowest {key} {lowest}"), "nothing lower can be finished: proved".into())
            }
            (Some(lowest), _) => {
                (format!("lowest {key} found {lowest}"), format!("below it, {open}"))
            }
            (None, _) if self.proved => {
                (format!("no {key} will do"), "every value was proved impossible".into())
            }
            (None, _) => (format!("no {key} found"), open),
        };
        let now = self.current.as_ref().map(|value| format!("at {value} ")).unwrap_or_default();
        let headline = out.paint(self.outcome(), headline);
        out.line(format_args!("{name}: {headline} (now {now}{verdict})"));
        out.line(format_args!("  {proof}"));
        if let Some(Jump { from, to }) = &self.deciding_jump {
            out.line(format_args!("  the deciding jump is from {} to {}", from.place, to.place));
        }
        assumes::print(&self.assumes, 2, out);
    }
}

/// JSON has no infinity, so that is the text that a tuning uses for it.
fn json(value: TuningValue) -> Value {
    match value {
        TuningValue::Flag(flag) => flag.into(),
        TuningValue::Number(whole) if whole % 1.0 == 0.0 => (whole as i64).into(),
        TuningValue::Number(number) if number.is_finite() => number.into(),
        other => other.to_string().into(),
    }
}
