//! Work done off the game's thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use tilehop_solver::Budget;

/// A browser's page has none, so a job is done there at once, a search is kept short, and no level
/// is proved. Leaving out the proofs also takes a fifth off the download.
pub(crate) const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// Steps of the physics that take about a tenth of a second in a browser.
const BRIEF_SEARCH: u64 = 400_000;

/// A thread that sends back answers, and is told to stop when this is dropped.
///
/// The game never waits for it, so no frame is late however long it takes.
pub(crate) struct Job<T> {
    answers: Receiver<T>,
    cancelled: Arc<AtomicBool>,
}

/// The thread's end of a [`Job`].
pub(crate) struct Worker<T> {
    answers: Sender<T>,
    cancelled: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce(&Worker<T>) + Send + 'static) -> Self {
        let (sender, answers) = channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let worker = Worker { answers: sender, cancelled: Arc::clone(&cancelled) };
        if HAS_THREADS {
            drop(std::thread::spawn(move || work(&worker)))
        } else {
            work(&worker)
        }
        Self { answers, cancelled }
    }

    /// The newest answer since the last call.
    pub(crate) fn poll(&self) -> Option<T> {
        self.answers.try_iter().last()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Worker<T> {
    pub(crate) fn send(&self, answer: T) {
        // If nobody listens any more, the job has been cancelled.
        let _ = self.answers.send(answer);
    }

    /// What a search may spend: this long, unless the job is cancelled first.
    pub(crate) fn budget(&self, patience: Duration) -> Budget {
        let budget = if HAS_THREADS { Budget::time(patience) } else { Budget::work(BRIEF_SEARCH) };
        budget.cancelled_by(Arc::clone(&self.cancelled))
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replacing_a_job_stops_its_thread() {
        let (sender, stopped) = channel();
        drop(Job::<()>::start(move |worker| {
            while !worker.is_cancelled() {
                std::thread::yield_now();
            }
            sender.send(()).unwrap();
        }));
        assert_eq!(stopped.recv_timeout(std::time::Duration::from_secs(30)), Ok(()));
    }
}
