//! `--watch`: a level is checked again when it, or a file that it uses, is saved.
//!
//! Each level first gets a short look. One that needs longer goes on among the slow ones, on other
//! threads, so that it holds up no other result. A save cancels only the levels that it changes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use rayon::Scope;
use tilehop_formats::Watcher;

use super::changes::Changes;
use super::{Checker, Loaded};
use crate::arguments::{Validate, ValidateFormat};
use crate::checked::{Checked, Name};
use crate::game::Game;
use crate::output::{Output, complain, some_of, tell};
use crate::{Outcome, Result, batch};

const FIRST_LOOK: Duration = Duration::from_secs(2);

/// Runs until it is interrupted, or nobody reads the results.
pub fn run(arguments: &Validate, game: &dyn Game, out: &mut Output<'_>) -> Result<Outcome> {
    let (quick, slow) =
        (batch::pool(arguments.proving.jobs)?, batch::pool(arguments.proving.jobs)?);
    let mut watch = Watch {
        arguments,
        game,
        changes: Changes::new(arguments),
        checker: None,
        files: HashMap::new(),
        is_summed_up: false,
        last_error: None,
    };
    quick.in_place_scope(|quick| slow.in_place_scope(|slow| watch.run(quick, slow, out)));
    Ok(Outcome::Passed)
}

struct Watch<'a> {
    arguments: &'a Validate,
    game: &'a dyn Game,
    changes: Changes<'a>,
    /// That of the latest change.
    checker: Option<Arc<Checker<'a>>>,
    files: HashMap<PathBuf, File>,
    is_summed_up: bool,
    /// One bad legend is met by every level below it.
    last_error: Option<String>,
}

/// One version of a file. Its searches stop when it is dropped.
struct File {
    cancel: Arc<AtomicBool>,
    /// None until it is loaded.
    levels: Option<Vec<Progress>>,
}

impl Drop for File {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

enum Progress {
    FirstLook,
    Slow(Name),
    Settled(Box<Checked>),
    Failed,
}

/// What a task works on.
#[derive(Clone)]
struct Task<'a> {
    path: PathBuf,
    checker: Arc<Checker<'a>>,
    cancel: Arc<AtomicBool>,
    news: Sender<(Task<'a>, News)>,
}

enum News {
    /// With the files that were read.
    Loaded(Vec<PathBuf>, Result<Arc<Loaded>>),
    Slow(Arc<Loaded>, usize),
    Settled(usize, Result<Box<Checked>>),
}

impl<'a> Task<'a> {
    fn tell(&self, news: News) {
        // Nobody listens once the watch has ended.
        _ = self.news.send((self.clone(), news));
    }

    fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    fn load(self) {
        let mut used = Vec::new();
        let loaded = self.checker.load(&self.path, |files| used = files.to_vec());
        self.tell(News::Loaded(used, loaded.map(Arc::new)));
    }

    fn check(self, file: Arc<Loaded>, at: usize, time: Duration) {
        let (proving, began) = (&self.checker.arguments.proving, Instant::now());
        let budget = proving.budget_of(time).cancelled_by(Arc::clone(&self.cancel));
        let report = (!self.is_cancelled()).then(|| self.checker.solve(&file, at, budget));
        let Some(report) = report.filter(|_| !self.is_cancelled()) else { return };
        if time < proving.budget && began.elapsed() >= time {
            return self.tell(News::Slow(file, at));
        }
        let checked = self.checker.finish(&file, at, report.as_ref(), began);
        self.tell(News::Settled(at, checked.map(Box::new)));
    }
}

impl<'a> Watch<'a> {
    fn run(&mut self, quick: &Scope<'a>, slow: &Scope<'a>, out: &mut Output<'_>) {
        let ((news, inbox), mut polled) = (channel(), None::<Instant>);
        while out.is_open() {
            if polled.is_none_or(|then| then.elapsed() >= Watcher::INTERVAL) {
                if self.changes.poll() || polled.is_none() {
                    self.begin(quick, &news);
                }
                polled = Some(Instant::now());
            }
            self.sum_up(out);
            let next = inbox.recv_timeout(Watcher::INTERVAL).ok();
            if let Some((task, news)) = next.filter(|(task, _)| !task.is_cancelled()) {
                self.hear(task, news, (quick, slow), out);
            }
        }
        self.files.clear();
    }

    /// Starts on the files that have changed.
    fn begin(&mut self, quick: &Scope<'a>, news: &Sender<(Task<'a>, News)>) {
        if std::mem::take(&mut self.is_summed_up) {
            tell("");
        }
        self.last_error = None;
        self.files.retain(|path, _| self.changes.is_current(path));
        let checker = Checker::new(self.arguments, self.game, self.changes.files());
        self.checker = checker.map(Arc::new).map_err(complain).ok();
        let Some(checker) = &self.checker else { return };
        for path in self.changes.take_stale() {
            let (checker, cancel) = (Arc::clone(checker), Arc::<AtomicBool>::default());
            self.files.insert(path.clone(), File { cancel: Arc::clone(&cancel), levels: None });
            let task = Task { path, checker, cancel, news: news.clone() };
            quick.spawn(|_| task.load());
        }
    }

    fn hear(
        &mut self,
        task: Task<'a>,
        news: News,
        (quick, slow): (&Scope<'a>, &Scope<'a>),
        out: &mut Output<'_>,
    ) {
        let (budget, path) = (self.arguments.proving.budget, task.path.clone());
        match news {
            News::Loaded(used, loaded) => {
                self.changes.also_watch(&path, &used);
                let loaded = loaded.map_err(|error| self.fail(&path, &error)).ok();
                let count = loaded.as_ref().map_or(0, |file| file.levels.len());
                let levels = (0..count).map(|_| Progress::FirstLook).collect();
                self.files
                    .get_mut(&path)
                    .into_iter()
                    .zip([levels])
                    .for_each(|(it, all)| it.levels = Some(all));
                for (at, file) in (0..count).zip(loaded.iter().cycle().cloned()) {
                    let task = task.clone();
                    quick.spawn(move |_| task.check(file, at, budget.min(FIRST_LOOK)));
                }
            }
            News::Slow(file, at) => {
                self.note(&path, at, Progress::Slow(Name::of(&path, &file.levels[at])));
                slow.spawn(move |_| task.check(file, at, budget));
            }
            News::Settled(at, Ok(checked)) => {
                task.checker.print(&checked, out);
                self.note(&path, at, Progress::Settled(checked));
            }
            News::Settled(at, Err(error)) => {
                self.fail(&path, &error);
                self.note(&path, at, Progress::Failed);
            }
        }
    }

    fn note(&mut self, path: &Path, at: usize, progress: Progress) {
        if let Some(levels) = self.files.get_mut(path).and_then(|file| file.levels.as_mut()) {
            (levels[at], self.is_summed_up) = (progress, false);
        }
    }

    /// The file is tried again at the next change.
    fn fail(&mut self, path: &Path, error: &crate::Error) {
        self.changes.mark_stale(path);
        if self.last_error.replace(error.to_string()) != self.last_error {
            complain(error);
        }
    }

    /// Sums up once every level has had its first look, and again as each slow one settles.
    fn sum_up(&mut self, out: &mut Output<'_>) {
        let files = || self.changes.files().iter().filter_map(|path| self.files.get(path));
        let levels = || files().flat_map(|file| file.levels.iter().flatten());
        if self.is_summed_up
            || files().any(|file| file.levels.is_none())
            || levels().any(|it| matches!(it, Progress::FirstLook))
        {
            return;
        }
        let (mut settled, mut slow) = (Vec::new(), Vec::new());
        levels().for_each(|progress| match progress {
            Progress::Settled(checked) => settled.push(Checked::clone(checked)),
            Progress::Slow(name) => slow.push(name),
            Progress::FirstLook | Progress::Failed => {}
        });
        let is_news =
            slow.is_empty() || !settled.is_empty() || self.arguments.format != ValidateFormat::Json;
        if let Some(checker) = self.checker.as_ref().filter(|_| is_news) {
            checker.sum_up(&settled, out).unwrap_or_else(complain);
        }
        if !slow.is_empty() {
            tell(format_args!("still checking: {}", some_of(slow)));
        }
        tell("watching for changes; Ctrl-C stops");
        self.is_summed_up = true;
    }
}
