//! Work on several threads, with the same results and the same count of work as on one.
//!
//! A thread pool would not do: a thread that waits there takes on other work, such as another
//! level, while its own level's clock runs.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use crate::budget::Meter;

/// The threads of this process that are answering questions.
static BUSY: AtomicUsize = AtomicUsize::new(0);

/// Counts one thread as busy while it lives.
pub struct Busy(());

impl Busy {
    pub fn new() -> Self {
        BUSY.fetch_add(1, Ordering::Relaxed);
        Self(())
    }

    fn spare(meter: &Meter) -> Option<Self> {
        let one_more = |busy: usize| (busy.max(1) < meter.threads()).then_some(busy + 1);
        BUSY.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).ok().map(|_| Self(()))
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        BUSY.fetch_sub(1, Ordering::Relaxed);
    }
}

/// Does the tasks in order, on as many threads as are spare. Each has its own fork of `meter`, and
/// its work is returned with its result.
fn run<T: Send, R: Send>(
    tasks: Vec<T>,
    meter: &Meter,
    outrun: Option<&Arc<AtomicBool>>,
    work: impl Fn(T, &mut Meter) -> R + Sync,
) -> Vec<(R, u64)> {
    let count = tasks.len();
    let (tasks, results) = (Mutex::new(tasks.into_iter().enumerate()), Mutex::new(Vec::new()));
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let perform = |(at, task): (usize, T)| {
        let mut own = meter.fork(outrun);
        let result = (work(task, &mut own), own.spent() - meter.spent());
        results.lock().unwrap_or_else(PoisonError::into_inner).push((at, result));
    };
    thread::scope(|scope| {
        let mut helpers = 0;
        while let Some(task) = next() {
            // Threads come free as other levels end, so this is asked again before each task.
            while task.0 + 1 + helpers < count
                && let Some(busy) = Busy::spare(meter)
            {
                helpers += 1;
                // If no thread can be started, this one does the work.
                _ = thread::Builder::new().spawn_scoped(scope, || {
                    let _busy = busy;
                    std::iter::from_fn(next).for_each(perform);
                });
            }
            perform(task);
        }
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_unstable_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}

/// What `work` gives for each task, in order. All their work is then counted in `meter`.
pub fn map<T: Send, R: Send>(
    tasks: impl IntoIterator<Item = T>,
    meter: &mut Meter,
    work: impl Fn(T, &mut Meter) -> R + Sync,
) -> Vec<R> {
    // A task does not see the work of those beside it, so a budget of work is kept between batches.
    let (mut tasks, mut all) = (tasks.into_iter().peekable(), Vec::new());
    while tasks.peek().is_some() {
        let results = run(tasks.by_ref().take(64).collect(), meter, None, &work);
        all.extend(results.into_iter().map(|(result, spent)| (meter.spend(spent), result).1));
    }
    all
}

/// As [`map`], until one result `settles` the question; the other tasks then stop early. No two
/// tasks may both be able to settle it. Only the work of that one is counted, and only it is
/// returned, since how far the others got is chance.
pub fn race<T: Send, R: Send>(
    tasks: impl IntoIterator<Item = T>,
    meter: &mut Meter,
    work: impl Fn(T, &mut Meter) -> R + Sync,
    settles: impl Fn(&R) -> bool + Sync,
) -> Vec<R> {
    let outrun = Arc::new(AtomicBool::new(false));
    let mut results = run(tasks.into_iter().collect(), meter, Some(&outrun), |task, meter| {
        let result = work(task, meter);
        outrun.fetch_or(settles(&result), Ordering::Relaxed);
        result
    });
    if let Some(winner) = results.iter().position(|result| settles(&result.0)) {
        results = vec![results.swap_remove(winner)];
    }
    results.into_iter().map(|(result, spent)| (meter.spend(spent), result).1).collect()
}
