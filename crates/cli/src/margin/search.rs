//! Trying a key's values. More is not always easier: a higher jump can reach the spikes on a
//! ceiling. So nothing is inferred from a neighbour, and every value below the answer is searched.

use std::time::{Duration, Instant};

use tilehop_core::{Script, TuningKey, TuningUnit, TuningValue, World};
use tilehop_solver::{self as solver, Reason};

use crate::arguments::Proving;
use crate::checked::{Verdict, options_for};

/// The time that each value gets in the first pass. It grows by [`GROWTH`] each pass, so that one
/// hard value cannot use up the budget of all.
const FIRST_SLICE: Duration = Duration::from_millis(25);
const GROWTH: u32 = 6;

pub struct Search {
    /// The verdict under the tuning in force.
    pub current: Verdict,
    pub best: Option<Best>,
    /// The values below the best that are not settled, in rising order.
    pub open: Vec<Candidate>,
}

/// The lowest value with a winning run.
pub struct Best {
    pub value: TuningValue,
    pub world: World,
    pub script: Script,
    /// The level at the next value down.
    pub below: Option<World>,
}

pub struct Candidate {
    at: usize,
    /// No more time would settle it.
    hopeless: bool,
}

impl Search {
    pub fn run(world: &World, key: &TuningKey, proving: &Proving) -> Self {
        let began = Instant::now();
        let left = || proving.budget.saturating_sub(began.elapsed());
        let solve = |world: &World, time: Duration| {
            solver::validate(world, &options_for(proving.budget_of(time.min(left())), true))
        };
        let values = distinct_values(world, key);
        let world_at = |at: usize| retuned(world, key, values[at]);
        let best_at = |at: usize, world, script| {
            Some(Best {
                value: values[at],
                world,
                script,
                below: at.checked_sub(1).and_then(world_at),
            })
        };
        let report = solve(world, proving.budget / 4);
        let open = (0..values.len()).map(|at| Candidate { at, hopeless: false }).collect();
        let mut search = Self { current: Verdict::of(Some(&report)), best: None, open };
        let is_current = |&at: &usize| {
            world_at(at).is_some_and(|other| other.tuning().checksum() == world.tuning().checksum())
        };
        if let solver::Verdict::Finishable(script) = report.verdict
            && let Some(at) = (0..values.len()).find(is_current)
        {
            search.best = best_at(at, world.clone(), script);
            search.open.truncate(at);
        }

        // The first pass goes up, as most low values are quickly proved impossible. Later ones go
        // down, as a winning run is most likely just under the best so far.
        let (mut slice, mut rising) = (FIRST_SLICE, true);
        while search.open.iter().any(|open| !open.hopeless) && !left().is_zero() {
            let mut pass = std::mem::take(&mut search.open);
            if !rising {
                pass.reverse();
            }
            let (mut ceiling, mut last_proof) = (usize::MAX, Duration::ZERO);
            // The highest value that is open gets more, since it shows what the others will need.
            let mut is_first_down = !rising;
            for mut candidate in pass {
                let at = candidate.at;
                if at > ceiling {
                    break;
                }
                let Some(world) =
                    (!candidate.hopeless && !left().is_zero()).then(|| world_at(at)).flatten()
                else {
                    search.open.push(candidate);
                    continue;
                };
                // A search cannot go on where it stopped, and neighbouring values cost much the same.
                let (time, began) = (slice.max(2 * last_proof), Instant::now());
                match solve(&world, if is_first_down { GROWTH * time } else { time }).verdict {
                    solver::Verdict::Finishable(script) => {
                        search.best = best_at(at, world, script);
                        search.open.retain(|open| open.at < at);
                        ceiling = at;
                    }
                    solver::Verdict::Undecided(reason) => {
                        candidate.hopeless = reason != Reason::OutOfTime;
                        search.open.push(candidate);
                    }
                    solver::Verdict::Impossible { .. } | solver::Verdict::NoGoal => {
                        last_proof = began.elapsed()
                    }
                }
                is_first_down = !rising && search.open.is_empty();
            }
            search.open.sort_by_key(|open| open.at);
            (slice, rising) = (slice.saturating_mul(GROWTH), false);
        }
        search
    }
}

fn retuned(world: &World, key: &TuningKey, value: TuningValue) -> Option<World> {
    let tuning = world.tuning().to_builder().set(key.name, value).ok()?.build().ok()?;
    world.retuned(tuning).ok()
}

/// The key's values at which the level can be played, in rising order. Of those that round to the
/// same physics, only the lowest is kept.
fn distinct_values(world: &World, key: &TuningKey) -> Vec<TuningValue> {
    let mut last = None;
    let mut values = values_of(key, world.tuning().get(key.name));
    values.retain(|&value| {
        let checksum = retuned(world, key, value).map(|world| world.tuning().checksum());
        checksum.is_some() && std::mem::replace(&mut last, checksum) != checksum
    });
    values
}

/// Even steps through the key's range, its ends, and the value in force.
fn values_of(key: &TuningKey, current: Option<TuningValue>) -> Vec<TuningValue> {
    // How many steps make one unit, and where to stop if the range has no end.
    let (steps, far) = match key.unit {
        TuningUnit::Flag => return vec![false.into(), true.into()],
        TuningUnit::Tiles | TuningUnit::TilesPerSecond => (16.0, 128.0),
        TuningUnit::Seconds => (200.0, 10.0),
        _ => (1.0, 2000.0),
    };
    let end = if key.max.is_finite() { key.max } else { far };
    let range = (key.min * steps).ceil() as i32..=(end * steps).floor() as i32;
    let mut numbers: Vec<f64> = range.map(|step| f64::from(step) / steps).collect();
    numbers.extend([key.min, key.max]);
    if let Some(TuningValue::Number(current)) = current {
        numbers.push(current);
    }
    numbers.sort_by(f64::total_cmp);
    numbers.into_iter().map(TuningValue::Number).collect()
}
