//! `tilehop validate`.

mod changes;
mod github;
mod step_summary;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use rayon::prelude::*;
use tilehop_formats::{Level, Loader, Severity};
use tilehop_report::lettering;
use tilehop_runtime::Art;
use tilehop_solver::{Budget, Report};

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
        let file = checker.load(file, |_| {})?;
        let levels = (0..file.levels.len()).into_par_iter().with_max_len(1).map(|at| {
            let began = Instant::now();
            checker.finish(&file, at, checker.solve(&file, at, budget.clone()).as_ref(), began)
        });
        levels.collect()
    })?;
    let (levels, calls) = batch::gather(results);
    levels.iter().for_each(|level| checker.print(level, out));
    checker.sum_up(&levels, out)?;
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

/// The levels of one file.
struct Loaded {
    path: PathBuf,
    levels: Vec<Level>,
    /// What each level's results are called, if there is a report.
    stems: Vec<String>,
    /// Each level's share of the time that reading took.
    seconds: f64,
}

impl<'a> Checker<'a> {
    fn new(arguments: &'a Validate, game: &'a dyn Game, files: &[PathBuf]) -> Result<Self> {
        let loader = Loader::new(&arguments.reading)?.with_art(arguments.out.is_some());
        let folder = arguments.out.as_deref().map(|path| Folder::open(path, files)).transpose()?;
        Ok(Self { arguments, game, loader, folder })
    }

    /// `on_load` learns which files were read, even if that failed.
    fn load(&self, path: &Path, on_load: impl FnOnce(&[PathBuf])) -> Result<Loaded> {
        let began = Instant::now();
        let file = self.loader.load(path);
        on_load(match &file {
            Ok(file) => &file.files,
            Err(tilehop_formats::Error::Invalid { path: legend, .. }) => legend.as_slice(),
            Err(_) => &[],
        });
        let levels = file?.levels;
        let seconds = began.elapsed().as_secs_f64() / levels.len() as f64;
        let stems = self.folder.iter().flat_map(|folder| folder.stems(path, &levels)).collect();
        Ok(Loaded { path: path.to_owned(), levels, stems, seconds })
    }

    fn solve(&self, file: &Loaded, at: usize, budget: Budget) -> Option<Report> {
        solve(self.game, &file.levels[at], budget, self.arguments.quick)
    }

    /// Puts a level's report into words, and writes its replays and its picture.
    fn finish(
        &self,
        file: &Loaded,
        at: usize,
        report: Option<&Report>,
        began: Instant,
    ) -> Result<Checked> {
        let (level, quick) = (&file.levels[at], self.arguments.quick);
        let mut checked = Checked::new(&file.path, level, report);
        static ART: LazyLock<Art> = LazyLock::new(Art::builtin);
        checked.findings.extend(lettering::findings(level, |text| ART.font().missing(text)));
        checked.seconds = file.seconds + began.elapsed().as_secs_f64();
        if let Some(folder) = &self.folder {
            folder.add(&file.stems[at], (self.game, level), report, quick, &mut checked)?;
        }
        Ok(checked)
    }

    fn laxness(&self, level: &Checked) -> Option<&'static str> {
        level.laxness().filter(|_| self.arguments.strict)
    }

    fn outcome(&self, level: &Checked) -> Outcome {
        let is_warned = self.arguments.deny_warnings && level.count(Severity::Warning) > 0;
        Outcome::of_level(level, is_warned || self.laxness(level).is_some())
    }

    /// Writes the report's page, and prints the annotations, the summary or the JSON.
    fn sum_up(&self, all: &[Checked], out: &mut Output<'_>) -> Result<()> {
        let index =
            self.folder.as_ref().map(|folder| folder.write_index(all, self.game)).transpose();
        let mut written = Ok(());
        if self.arguments.format == ValidateFormat::Github && !all.is_empty() {
            let annotations = github::worst_first(all, |level| self.laxness(level));
            annotations.iter().for_each(|annotation| out.line(annotation));
            written = step_summary::append(all, &annotations);
        }
        if self.arguments.format == ValidateFormat::Json {
            out.json(&tilehop_report::json::Document::of(all));
        } else if !all.is_empty() {
            out.line(summary(all));
            let mut assumed = all.iter().flat_map(|level| &level.assumes);
            if assumed.any(|it| it.is_guess || it.kind == "tuning") {
                out.line("a legend.toml settles what is assumed; `tilehop init FOLDER` writes one");
            }
            if let Ok(Some(index)) = &index {
                out.line(format_args!("report: {}", shown(index)));
            }
        }
        index.and(written)
    }

    fn print(&self, level: &Checked, out: &mut Output<'_>) {
        match self.arguments.format {
            ValidateFormat::Json | ValidateFormat::Github => {}
            ValidateFormat::Text => self.print_text(level, out),
        }
    }

    fn print_text(&self, level: &Checked, out: &mut Output<'_>) {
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
