//! Which level files have come, gone or been saved, themselves or through what they use.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tilehop_formats::Watcher;

use crate::arguments::Validate;
use crate::batch;

/// How often folders are searched for levels that came or went.
const SEARCH_EVERY: Duration = Duration::from_millis(500);

pub struct Changes<'a> {
    paths: &'a [PathBuf],
    /// The tuning and the legend that were named, on which every level depends.
    settings: Watcher,
    files: Vec<PathBuf>,
    /// For each level file, itself and all that it has been seen to use.
    watchers: HashMap<PathBuf, (Watcher, HashSet<PathBuf>)>,
    stale: HashSet<PathBuf>,
    searched: Instant,
}

impl<'a> Changes<'a> {
    /// Every file is stale at first.
    pub fn new(arguments: &'a Validate) -> Self {
        let mut changes = Self {
            paths: &arguments.proving.paths,
            settings: Watcher::new(arguments.reading.files()),
            files: Vec::new(),
            watchers: HashMap::new(),
            stale: HashSet::new(),
            searched: Instant::now(),
        };
        changes.search();
        changes
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whether the file is still there, and as it was when it was last taken.
    pub fn is_current(&self, file: &Path) -> bool {
        self.watchers.contains_key(file) && !self.stale.contains(file)
    }

    pub fn take_stale(&mut self) -> Vec<PathBuf> {
        let stale = std::mem::take(&mut self.stale);
        self.files.iter().filter(|&file| stale.contains(file)).cloned().collect()
    }

    pub fn mark_stale(&mut self, file: &Path) {
        self.stale.insert(file.to_owned());
    }

    /// Says whether anything has changed since it was last asked.
    pub fn poll(&mut self) -> bool {
        let everything = self.settings.changed();
        let mut changed = everything;
        for (file, (watcher, _)) in &mut self.watchers {
            if watcher.changed() || everything {
                self.stale.insert(file.clone());
                changed = true;
            }
        }
        if changed || self.searched.elapsed() > SEARCH_EVERY {
            changed |= self.search();
        }
        changed
    }

    /// Looks for level files, and says whether the list has changed. If the search fails the list
    /// stays, and checking its files again tells the user why.
    fn search(&mut self) -> bool {
        let found = batch::find(self.paths);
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
    pub fn also_watch(&mut self, file: &Path, used: &[PathBuf]) {
        if let Some((watcher, known)) = self.watchers.get_mut(file) {
            known.extend(used.iter().cloned());
            watcher.watch(known.iter());
        }
    }
}
