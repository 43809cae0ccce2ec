//! A level's files, read again whenever one is saved.

use crate::Error;
use crate::job::Job;
use crate::level::Level;
use std::path::PathBuf;
use std::sync::Arc;
use tilehop_formats::{Loader, Options, Watcher};

/// Each new version of the level, or what is wrong with it.
pub(crate) type Reloads = Job<Result<Arc<Level>, Error>>;

pub(crate) struct Source {
    path: PathBuf,
    options: Options,
    /// Every file that any load has read. None is dropped, as a broken level may stop naming one.
    files: Vec<PathBuf>,
    watcher: Watcher,
}

impl Source {
    pub(crate) fn open(path: PathBuf, options: Options) -> Result<(Self, Arc<Level>), Error> {
        let mut files = options.files();
        files.push(path.clone());
        let mut source = Self { path, options, watcher: Watcher::new(&files), files };
        let level = source.load()?;
        Ok((source, level))
    }

    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Watches and loads on a thread, so that a large level does not hold up a frame.
    pub(crate) fn watch(mut self) -> Reloads {
        Job::start(move |worker| {
            while !worker.is_cancelled() {
                std::thread::sleep(Watcher::INTERVAL);
                if self.watcher.changed() {
                    worker.send(self.load());
                }
            }
        })
    }

    fn load(&mut self) -> Result<Arc<Level>, Error> {
        let loader = Loader::new(&self.options).map_err(Error::bad_call)?.with_art(true);

        let file = loader.load(&self.path).map_err(Error::bad_call)?;
        self.also_watch(&file.files);
        Level::first_of(file)
    }

    fn also_watch(&mut self, files: &[PathBuf]) {
        self.files.extend_from_slice(files);
        self.files.sort();
        self.files.dedup();
        self.watcher.watch(&self.files);
    }
}
