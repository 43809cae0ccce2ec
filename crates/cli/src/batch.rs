//! Working through files and folders of levels, in parallel and with a progress bar.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread::available_parallelism;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use tilehop_formats::find_levels;

use crate::output::{complain, shown};
use crate::{Error, Result};

/// More threads than this would only use memory.
const MOST_JOBS: usize = 256;

/// How many threads may work at once: as many as were asked for, or one a core.
pub fn job_count(jobs: Option<NonZeroUsize>) -> usize {
    jobs.or_else(|| available_parallelism().ok()).map_or(1, NonZeroUsize::get).min(MOST_JOBS)
}

pub fn pool(jobs: Option<NonZeroUsize>) -> Result<rayon::ThreadPool> {
    let jobs = job_count(jobs);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
    pool.map_err(|error| Error::Usage(format!("cannot start {jobs} jobs: {error}")))
}

/// The level files at or under `paths`, each once, in a fixed order.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(find_levels(path)?);
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    Ok(files)
}

/// What `work` gives for each file, in the files' order. It may use rayon itself, for the levels of
/// one file. The bar shows only on a terminal.
pub fn each_file<T: Send>(
    files: &[PathBuf],
    jobs: Option<NonZeroUsize>,
    work: impl Fn(&Path) -> T + Sync,
) -> Result<Vec<T>> {
    let pool = pool(jobs)?;
    let style = ProgressStyle::with_template("{elapsed:>4} [{bar:30}] {pos}/{len} {wide_msg}");
    let bar = ProgressBar::new(files.len() as u64)
        .with_style(style.expect("the template is valid").progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    let one = |file: &PathBuf| {
        bar.set_message(shown(file));
        let result = work(file);
        bar.inc(1);
        result
    };
    // Levels differ a thousandfold in cost, so a thread must not claim more than one at a time.
    Ok(pool.install(|| files.par_iter().with_max_len(1).map(one).collect()))
}

/// All the levels' results, and the last bad call among the files, to return once the results are
/// printed. Any earlier one is told now.
pub fn gather<T>(files: impl IntoIterator<Item = Result<Vec<T>>>) -> (Vec<T>, Result<()>) {
    let (mut levels, mut errors) = (Vec::new(), Vec::new());
    for file in files {
        match file {
            Ok(more) => levels.extend(more),
            Err(error) => errors.push(error),
        }
    }
    // One bad legend is met by every level below it.
    errors.dedup_by_key(|error| error.to_string());
    let last = errors.pop();
    errors.iter().for_each(complain);
    (levels, last.map_or(Ok(()), Err))
}
