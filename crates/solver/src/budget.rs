//! How much a question may cost, and the meter that every search answers to.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
#[cfg(not(feature = "web-clock"))]
use std::time::Instant;

#[cfg(feature = "web-clock")]
use web_time::Instant;

use crate::Reason;

/// A limit on time or work, and on memory. It decides whether an answer comes, never which.
#[derive(Clone, Debug)]
pub struct Budget {
    time: Option<Duration>,
    work: u64,
    memory: usize,
    threads: usize,
    cancel: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// Stops after this long, or at 1 GB.
    pub const fn time(limit: Duration) -> Self {
        Self { time: Some(limit), work: u64::MAX, memory: 1_000_000_000, threads: 1, cancel: None }
    }

    /// Stops after about this many steps of the physics, or at 1 GB. Unlike time, this ends at the
    /// same point on every machine, so it suits tests.
    pub const fn work(steps: u64) -> Self {
        Self { time: None, work: steps, memory: 1_000_000_000, threads: 1, cancel: None }
    }

    /// Stops a search that holds about this many bytes.
    #[must_use]
    pub const fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Lets a question start more threads, as long as all the questions that this process is
    /// asking use fewer than `count` together. Without this it stays on the caller's thread.
    #[must_use]
    pub const fn threads(mut self, count: usize) -> Self {
        self.threads = count;
        self
    }

    /// Stops soon after another thread sets `flag`.
    #[must_use]
    pub fn cancelled_by(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = Some(flag);
        self
    }
}

/// 30 seconds and 1 GB.
impl Default for Budget {
    fn default() -> Self {
        Self::time(Duration::from_secs(30))
    }
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It used its share of work; another method may still have a turn.
    Share,
    /// It grew too large; a leaner method may still fit.
    Memory,
    Time,
    Work,
    Cancelled,
}

impl Stop {
    /// Whether nothing more may be tried.
    pub const fn is_final(self) -> bool {
        !matches!(self, Self::Share | Self::Memory)
    }

    /// None for a task that only ran out of its share or its memory.
    pub fn unless_final<T>(result: Result<T, Self>) -> Result<Option<T>, Self> {
        match result {
            Err(stop) if !stop.is_final() => Ok(None),
            result => result.map(Some),
        }
    }

    pub const fn reason(self) -> Reason {
        match self {
            Self::Memory => Reason::OutOfMemory,
            Self::Time => Reason::OutOfTime,
            Self::Share | Self::Work => Reason::OutOfWork,
            Self::Cancelled => Reason::Cancelled,
        }
    }
}

/// Counts work against a budget.
#[derive(Debug)]
pub struct Meter {
    budget: Budget,
    deadline: Option<Instant>,
    /// Set once another thread has made this one's answer needless.
    outrun: Vec<Arc<AtomicBool>>,
    spent: u64,
    share_ends: u64,
    next_look: u64,
}

impl Meter {
    /// The clock is read about once a millisecond.
    const LOOK_EVERY: u64 = 16_384;

    pub fn new(budget: &Budget) -> Self {
        let deadline = budget.time.and_then(|limit| Instant::now().checked_add(limit));
        let (budget, outrun) = (budget.clone(), Vec::new());
        Self { budget, deadline, outrun, spent: 0, share_ends: u64::MAX, next_look: 0 }
    }

    /// One that only counts.
    pub fn unlimited() -> Self {
        Self::new(&Budget::work(u64::MAX))
    }

    /// A meter for work beside this one's, with all that is left of the budget and the share.
    pub fn fork(&self, outrun: Option<&Arc<AtomicBool>>) -> Self {
        let outrun = self.outrun.iter().chain(outrun).cloned().collect();
        Self { budget: self.budget.clone(), outrun, next_look: 0, ..*self }
    }

    pub const fn spent(&self) -> u64 {
        self.spent
    }

    pub const fn threads(&self) -> usize {
        self.budget.threads
    }

    /// Counts work that cannot be broken off. The next charge answers for it.
    #[inline]
    pub const fn spend(&mut self, work: u64) {
        self.spent += work;
    }

    #[inline]
    pub fn charge(&mut self, work: u64) -> Result<(), Stop> {
        self.spent += work;
        if self.spent < self.next_look { Ok(()) } else { self.look() }
    }

    /// Reads the clock and the flags now.
    #[cold]
    pub fn look(&mut self) -> Result<(), Stop> {
        if self.budget.cancel.iter().chain(&self.outrun).any(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stop::Cancelled)
        } else if self.spent >= self.budget.work {
            Err(Stop::Work)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else if self.spent >= self.share_ends {
            Err(Stop::Share)
        } else {
            self.next_look =
                (self.spent + Self::LOOK_EVERY).min(self.share_ends).min(self.budget.work);
            Ok(())
        }
    }

    /// Fails if one search may not hold this much.
    #[inline]
    pub const fn hold(&self, bytes: usize) -> Result<(), Stop> {
        if bytes <= self.budget.memory { Ok(()) } else { Err(Stop::Memory) }
    }

    /// Runs `task` on at most `work`. Shares are counted in work alone, so that which method
    /// answers, and so the replay, does not depend on the machine or its load.
    pub fn share<T>(&mut self, work: u64, task: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.share_ends;
        self.share_ends = outer.min(self.spent.saturating_add(work));
        self.next_look = self.next_look.min(self.share_ends);
        let result = task(self);
        self.share_ends = outer;
        result
    }

    /// Runs `task` as if the budget ended after `work` more.
    pub fn capped<T>(&mut self, work: u64, task: impl FnOnce(&mut Self) -> T) -> T {
        let mut own = self.fork(None);
        own.budget.work = self.budget.work.min(self.spent.saturating_add(work));
        let result = task(&mut own);
        (self.spent, self.next_look) = (own.spent, 0);
        result
    }

    /// Runs `task` to its end even if the share ends, so that a search can go on later with
    /// nothing lost.
    #[inline]
    pub fn without_share<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.share_ends, u64::MAX);
        let result = task(self);
        self.share_ends = outer;
        self.next_look = self.next_look.min(outer);
        result
    }
}
