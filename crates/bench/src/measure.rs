//! Time and memory of a piece of work.

use std::alloc::System;
use std::hint::black_box;
use std::time::{Duration, Instant};

use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};

#[global_allocator]
static HEAP: PeakMemAlloc<System> = PeakMemAlloc::new(System);

const FEWEST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 101;
/// Rounds go on for this long, within the two counts above.
const PATIENCE: Duration = Duration::from_secs(2);
/// Work briefer than this is run twice a round, as the first run mostly refills the caches that
/// the others emptied.
const BRIEF_NS: f64 = 50e6;

/// Runs `work` once. Returns its result and the nanoseconds that it took.
pub fn once<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    let result = black_box(work());
    (result, began.elapsed().as_nanos() as f64)
}

/// The median nanoseconds that `work` takes.
pub fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    side_by_side([&mut || drop(black_box(work()))])[0]
}

/// The median nanoseconds that each runner takes. They take turns, so that a busy moment of the
/// machine slows all alike.
pub fn side_by_side<const N: usize>(mut runners: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut samples = [const { Vec::new() }; N];
    let began = Instant::now();
    for round in 0..MOST_ROUNDS {
        if round >= FEWEST_ROUNDS && began.elapsed() > PATIENCE {
            break;
        }
        for (runner, samples) in runners.iter_mut().zip(&mut samples) {
            let first = once(&mut *runner).1;
            samples.push(if first < BRIEF_NS { once(runner).1 } else { first });
        }
    }
    samples.map(median)
}

/// The middle value, or the higher of the middle two. There must be one.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs `work` once. Returns its result and the most heap bytes that it held at one time.
pub fn peak_memory<T>(work: impl FnOnce() -> T) -> (T, usize) {
    HEAP.reset_peak_memory();
    let result = black_box(work());
    (result, HEAP.get_peak_memory())
}
