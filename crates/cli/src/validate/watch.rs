//! `--watch`: a level is checked again when it, or a file that it uses, is saved.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tilehop_formats::Watcher;

use super::Checker;
use crate::arguments::Validate;
use crate::checked::Checked;
use crate::game::Game;
use crate::output::{Output, complain, tell};
use crate::{Outcome, Result, batch};

/// How often folders are searched for levels that came or went.
const SEARCH_EVERY: Duration = Duration::from_millis(500);

/// Runs until it is interrupted, or nobody reads the results.
pub fn run(arguments: &Validate, game: &dyn Game, out: &mut Output<'_>) -> Result<Outcome> {
    let watch = Watch::new(arguments);
    let mut results = HashMap::new();
    while out.is_open() {
        match watch.check_stale(game) {
            Ok(Some(round)) => show(round, &mut results, out).unwrap_or_else(complain),
            Ok(None) => continue,
            Err(error) => complain(error),
        }
        tell("watching for changes; Ctrl-C stops");
        while out.is_open() && !watch.wait() {}
        tell("");
    }
    Ok(Outcome::Passed)
}

/// What one pass over the stale files gave.
struct Round<'a> {
    checker: Checker<'a>,
    files: Vec<PathBuf>,
    fresh: Vec<(PathBuf, Result<Vec<Checked>>)>,
}

fn show(
    round: Round<'_>,
    results: &mut HashMap<PathBuf, Vec<Checked>>,
    out: &mut Output<'_>,
) -> Result<()> {
    let (fresh, calls) = batch::gather(round.fresh.into_iter().map(|(file, result)| {
        results.insert(file, result.as_ref().cloned().unwrap_or_default());
        result
    }));
    let all = round.files.iter().filter_map(|file| results.get(file)).flatten().cloned();
    round.checker.show(&fresh, &all.collect::<Vec<_>>(), out).and(calls)
}

struct Watch<'a> {
    arguments: &'a Validate,
    state: Mutex<State>,
}

struct State {
    /// The tuning and the legend that were named, on which every level depends.
    settings: Watcher,
    files: Vec<PathBuf>,
    /// For each level file, itself and all that it has been seen to use.
    watchers: HashMap<PathBuf, (Watcher, HashSet<PathBuf>)>,
    stale: HashSet<PathBuf>,
    searched: Instant,
}

impl<'a> Watch<'a> {
    fn new(arguments: &'a Validate) -> Self {
        let mut state = State {
            settings: Watcher::new(arguments.reading.files()),
            files: Vec::new(),
            watchers: HashMap::new(),
            stale: HashSet::new(),
            searched: Instant::now(),
        };
        state.search(&arguments.proving.paths);
        Self { arguments, state: Mutex::new(state) }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Checks the stale files. A save meanwhile cancels the searches, and gives no round.
    fn check_stale(&self, game: &'a dyn Game) -> Result<Option<Round<'a>>> {
        let files = self.state().files.clone();
        let stale: Vec<PathBuf> =
            files.iter().filter(|&file| self.state().stale.contains(file)).cloned().collect();
        let checker = Checker::new(self.arguments, game, &files)?;
        let (proving, cancel) = (&self.arguments.proving, Arc::new(AtomicBool::new(false)));
        let budget = proving.budget_of(proving.budget).cancelled_by(Arc::clone(&cancel));
        let check = |file: &Path| checker.check(file, &budget, |used| self.state().add(file, used));
        let results = thread::scope(|scope| {
            let work = scope.spawn(|| batch::each_file(&stale, proving.jobs, check));
            while !work.is_finished() {
                cancel.fetch_or(self.wait(), Ordering::Relaxed);
            }
            work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        if cancel.load(Ordering::Relaxed) {
            return Ok(None);
        }
        // What could not be loaded, say for a bad legend, is tried again at the next change.
        let fresh: Vec<_> = stale.into_iter().zip(results).collect();
        let failed = fresh.iter().filter(|(_, result)| result.is_err());
        self.state().stale = failed.map(|(file, _)| file.clone()).collect();
        Ok(Some(Round { checker, files, fresh }))
    }

    /// Sleeps for a moment, and says whether anything has changed.
    fn wait(&self) -> bool {
        thread::sleep(Watcher::INTERVAL);
        self.state().poll(&self.arguments.proving.paths)
    }
}

impl State {
    fn poll(&mut self, paths: &[PathBuf]) -> bool {
        let everything = self.settings.changed();
        let mut changed = everything;
        for (file, (watcher, _)) in &mut self.watchers {
            if watcher.changed() || everything {
                self.stale.insert(file.clone());
                changed = true;
            }
        }
        if changed || self.searched.elapsed() > SEARCH_EVERY {
            changed |= self.search(paths);
        }
        changed
    }

    /// Looks for level files, and says whether the list has changed. If the search fails the list
    /// stays, and checking its files again tells the user why.
    fn search(&mut self, paths: &[PathBuf]) -> bool {
        let found = batch::find(paths);
        self.searched = Instant::now();
        let Some(files) = found.ok().filter(|files| *files != self.files) else { return false };
        let kept: HashSet<&PathBuf> = files.iter().collect();
        self.watchers.retain(|file, _| kept.contains(file));
        for file in &files {
            if !self.watchers.contains_key(file) {
                self.watchers.insert(file.clone(), (Watcher::new([file]), [file.clone()].into()));
                self.stale.insert(file.clone());
            }
        }
        self.files = files;
        true
    }

    /// Nothing is dropped from the list: a broken save names fewer files than the level uses.
    fn add(&mut self, file: &Path, used: &[PathBuf]) {
        if let Some((watcher, known)) = self.watchers.get_mut(file) {
            known.extend(used.iter().cloned());
            watcher.watch(known.iter());
        }
    }
}
