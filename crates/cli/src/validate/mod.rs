//! `tilehop validate`.

mod github;
mod json;
mod watch;

use std::path::{Path, PathBuf};
use std::time::Instant;

use rayon::prelude::*;
use tilehop_formats::{Loader, Severity};
use tilehop_solver::Budget;

use crate::arguments::{Validate, ValidateFormat};
use crate::checked::{Checked, solve, summary};
use crate::game::Game;
use crate::output::{Output, shown};
use crate::report::Folder;
use crate::{Outcome, Result, assumes, batch, render};

pub fn run(arguments: &Validate, game: &dyn Game, out: &mut Output<'_>) -> Result<Outcome> {
    let files = batch::find(&arguments.proving.paths)?;
    let checker = Checker::new(arguments, game, &files)?;
    if arguments.watch {
        return watch::run(arguments, game, out);
    }
    let budget = arguments.proving.budget_of(arguments.proving.budget);
    let results = batch::each_file(&files, arguments.proving.jobs, |file| {
        checker.check(file, &budget, |_| {})
    })?;
    let (levels, calls) = batch::gather(results);
    checker.show(&levels, &levels, out)?;
    calls?;
    let outcomes = levels.iter().map(|level| checker.outcome(level));
    Ok(outcomes.max().unwrap_or(Outcome::Passed))
}

struct Checker<'a> {
    arguments: &'a Validate,
    game: &'a dyn Game,
    loader: Loader,
    folder: Option<Folder>,
}

impl<'a> Checker<'a> {
    fn new(arguments: &'a Validate, game: &'a dyn Game, files: &[PathBuf]) -> Result<Self> {
        let loader = Loader::new(&arguments.reading)?.with_art(arguments.out.is_some());
        let folder = arguments.out.as_deref().map(|path| Folder::open(path, files)).transpose()?;
        Ok(Self { arguments, game, loader, folder })
    }

    /// Checks each level of a file. `on_load` learns which files were read, before the search.
    fn check(
        &self,
        path: &Path,
        budget: &Budget,
        on_load: impl FnOnce(&[PathBuf]),
    ) -> Result<Vec<Checked>> {
        let began = Instant::now();
        let file = self.loader.load(path);
        on_load(match &file {
            Ok(file) => &file.files,
            Err(tilehop_formats::Error::Invalid { path: legend, .. }) => legend.as_slice(),
            Err(_) => &[],
        });
        let file = file?;
        let loading = began.elapsed().as_secs_f64() / file.levels.len() as f64;
        let stems = self.folder.as_ref().map(|folder| folder.stems(path, &file.levels));
        let levels = file.levels.par_iter().with_max_len(1).enumerate().map(|(at, level)| {
            let began = Instant::now();
            let report = solve(self.game, level, budget.clone(), self.arguments.quick);
            let mut checked = Checked::new(path, level, report.as_ref());
            checked.seconds = loading + began.elapsed().as_secs_f64();
            if let (Some(folder), Some(stems)) = (&self.folder, &stems) {
                folder.add(
                    &stems[at],
                    (self.game, level),
                    report.as_ref(),
                    self.arguments.quick,
                    &mut checked,
                )?;
            }
            Ok(checked)
        });
        levels.collect()
    }

    fn laxness(&self, level: &Checked) -> Option<&'static str> {
        level.laxness().filter(|_| self.arguments.strict)
    }

    fn outcome(&self, level: &Checked) -> Outcome {
        let is_warned = self.arguments.deny_warnings && level.count(Severity::Warning) > 0;
        level.outcome(is_warned || self.laxness(level).is_some())
    }

    /// Prints the levels that were just checked, and sums up all.
    fn show(&self, fresh: &[Checked], all: &[Checked], out: &mut Output<'_>) -> Result<()> {
        let index =
            self.folder.as_ref().map(|folder| folder.write_index(all, self.game)).transpose();
        match self.arguments.format {
            ValidateFormat::Json => out.json(&json::Document::of(all)),
            _ if all.is_empty() => {}
            format => {
                for level in fresh {
                    if format == ValidateFormat::Github {
                        github::print(level, self.laxness(level), out);
                    } else {
                        self.print(level, out);
                    }
                }
                out.line(summary(all));
                if all
                    .iter()
                    .flat_map(|level| &level.assumes)
                    .any(|it| it.is_guess || it.kind == "tuning")
                {
                    out.line(
                        "a legend.toml settles what is assumed; `tilehop init FOLDER` writes one",
                    );
                }
                if let Ok(Some(index)) = &index {
                    out.line(format_args!("report: {}", shown(index)));
                }
            }
        }
        index.map(drop)
    }

    fn print(&self, level: &Checked, out: &mut Output<'_>) {
        for paragraph in render::findings(&level.name, &level.findings, out.colour) {
            out.line(paragraph);
        }
        let outcome = self.outcome(level);
        let verdict = out.paint(outcome, format_args!("{:>10}", level.verdict));
        let details = level.details();
        let colon = if details.is_empty() { "" } else { ": " };
        out.line(format_args!("{verdict} {}{colon}{details}", level.name));
        assumes::print(&level.assumes, 11, out);
        self.laxness(level)
            .iter()
            .for_each(|why| out.line(format_args!("{:11}--strict fails it: {why}", "")));
        if !level.findings.is_empty() {
            out.line("");
        }
    }
}
