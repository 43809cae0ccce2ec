//! The checks themselves. They take the step to play by, so that a test can hand them a wrong one.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_core::{Buttons, Cell, Event, State, Status, TILE, Units, World, internals};
use tilehop_levelgen::mashing;

use crate::Budget;
use crate::budget::Meter;
use crate::envelope::{Envelope, Extent};
use crate::exact::{Reach, Scope};
use crate::grid::cells_with;
use crate::target::{Target, play};

pub type Step = fn(&World, &mut State, Buttons, &mut dyn FnMut(Event));

pub fn real_step(
    world: &World,
    state: &mut State,
    buttons: Buttons,
    events: &mut dyn FnMut(Event),
) {
    world.step(state, buttons, events);
}

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// The exact search never presses jump in vain, so it does not reach these fields' other values.
fn without_idle_presses(mut state: State) -> State {
    (state.player.jump.held, state.player.jump.buffer) = (false, 0);
    state.coins.clear();
    state
}

/// As the relaxed search knows a state.
fn timeless(mut state: State) -> State {
    state.clock = 0;
    state.stomped.clear();
    without_idle_presses(state)
}

fn target_of(event: Event) -> Option<Target> {
    match event {
        Event::Won => Some(Target::Goal),
        Event::Coin(cell) | Event::Key(cell) | Event::Item(_, cell) => Some(Target::Pickup(cell)),
        _ => None,
    }
}

fn all_targets(world: &World) -> impl Iterator<Item = Target> {
    cells_with(world.stage(), |feature| feature.is_pickup())
        .map(Target::Pickup)
        .chain([Target::Goal])
}

fn envelope_of(world: &World, from: &State) -> Envelope {
    Envelope::of(world, from, Extent::Whole, &mut Meter::new(&Budget::work(u64::MAX))).unwrap()
}

fn envelope_has_state(envelope: &Envelope, world: &World, state: &State) -> Result<(), String> {
    let feet = world.player_rect(state).feet_cell();
    let cell = Cell::new(feet.column, feet.row.min(world.stage().height() - 1));
    ensure(
        cell.row < 0 || state.status() != Status::Playing || envelope.feet.contains(cell),
        || format!("the envelope lacks {cell:?}, for {:?}", state.player),
    )
}

fn envelope_has_target(envelope: &Envelope, target: Target) -> Result<(), String> {
    let has = match target {
        Target::Goal => envelope.goal,
        Target::Pickup(cell) => envelope.pickups.contains(cell),
    };
    ensure(has, || format!("the envelope lacks {target:?}"))
}

/// What the relaxed search allows.
struct Relaxed {
    /// For each state with an x and a `vx` of 0, its speeds and positions.
    runs: FxHashMap<State, Vec<(Units, Range<Units>)>>,
    stride: Units,
    targets: Vec<Target>,
}

impl Relaxed {
    /// None unless it covers the stage within `work`.
    fn of(world: &World, from: &State, work: u64) -> Option<Self> {
        let still = internals::stilled(world);
        let scope = Scope { world: &still, moving: Some(world), targets: &[] };
        let reach = Reach::of(scope, from, &mut Meter::new(&Budget::work(work))).ok()?;
        let mut runs: FxHashMap<State, Vec<_>> = FxHashMap::default();
        for (mode, more) in reach.modes() {
            runs.entry(timeless(mode)).or_default().extend(more);
        }
        let targets = all_targets(world).filter(|&target| reach.meets(target)).collect();
        Some(Self { runs, stride: reach.stride(), targets })
    }

    fn has_state(&self, state: &State) -> Result<(), String> {
        let mut mode = timeless(state.clone());
        let (x, vx) = (std::mem::take(&mut mode.player.x), std::mem::take(&mut mode.player.vx));
        let mut runs = self.runs.get(&mode).into_iter().flatten();
        let has = x % self.stride == 0 && runs.any(|(speed, run)| *speed == vx && run.contains(&x));
        ensure(has || state.status() != Status::Playing, || {
            format!("the relaxed search lacks {state:?}")
        })
    }

    fn has_target(&self, target: Target) -> Result<(), String> {
        ensure(self.targets.contains(&target), || format!("the relaxed search lacks {target:?}"))
    }
}

/// Tries every button on every state. Returns false if there are well over `most` states.
pub fn brute_force_agrees(world: &World, step: Step, most: usize) -> Result<bool, String> {
    let start = world.start();
    // The exact search is by far the cheaper way to learn that a room is too large.
    let scope = Scope { world, moving: None, targets: &[] };
    let Ok(reach) = Reach::of(scope, &start, &mut Meter::new(&Budget::work(20 * most as u64)))
    else {
        return Ok(false);
    };
    // Brute force also meets these states with jump pressed in vain, which at least doubles them.
    if reach.states(0).nth(most / 2).is_some() {
        return Ok(false);
    }

    let (mut seen, mut pending) = (FxHashSet::from_iter([start.clone()]), vec![start.clone()]);
    let mut met = FxHashSet::default();
    while let Some(state) = pending.pop() {
        for across in [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT] {
            for jump in [Buttons::NONE, Buttons::JUMP] {
                let mut last = None;
                for along in [Buttons::NONE, Buttons::UP, Buttons::DOWN] {
                    let mut next = state.clone();
                    step(world, &mut next, across | along | jump, &mut |event| {
                        met.extend(target_of(event))
                    });
                    next.coins.clear();
                    if last.as_ref() != Some(&next) && seen.insert(next.clone()) {
                        pending.push(next.clone());
                    }
                    last = Some(next);
                }
            }
        }
        if seen.len() > 4 * most {
            return Ok(false);
        }
    }
    let playing = seen.into_iter().filter(|state| state.status() == Status::Playing);
    let brute: FxHashSet<State> = playing.map(without_idle_presses).collect();

    let meter = &mut Meter::new(&Budget::work(u64::MAX));
    let exact: FxHashSet<State> = reach.states(0).map(without_idle_presses).collect();
    if let Some(state) = brute.difference(&exact).next() {
        return Err(format!("the exact search misses {state:?}"));
    }
    if let Some(state) = exact.difference(&brute).next() {
        return Err(format!("the exact search invents {state:?}"));
    }

    let envelope = envelope_of(world, &start);
    brute.iter().try_for_each(|state| envelope_has_state(&envelope, world, state))?;
    for target in all_targets(world) {
        let run = reach.run_to(target, meter).unwrap();
        let arrives =
            run.is_some_and(|run| target.is_met(world, &play(world, &start, &run, |_| {})));
        let is_met = met.contains(&target);
        ensure(reach.meets(target) == is_met && arrives == is_met, || {
            format!("{target:?} is misjudged")
        })?;
        if is_met {
            envelope_has_target(&envelope, target)?;
        }
    }
    if let Some(relaxed) = Relaxed::of(world, &start, 10_000_000) {
        brute.iter().try_for_each(|state| relaxed.has_state(state))?;
        met.into_iter().try_for_each(|target| relaxed.has_target(target))?;
    }
    Ok(true)
}

/// Plays at random, from the start and from the middle of a run. With no `work` for the relaxed
/// search, only the envelope is checked. Returns whether the relaxed search was checked too.
pub fn play_stays_inside(world: &World, step: Step, seed: u64, work: u64) -> Result<bool, String> {
    let (start, mut has_relaxed) = (world.start(), false);
    for from in [play(world, &start, &mashing(seed, seed as u32 % 300), |_| {}), start] {
        if from.status() == Status::Won {
            continue;
        }
        let (envelope, relaxed) = (envelope_of(world, &from), Relaxed::of(world, &from, work));
        has_relaxed |= relaxed.is_some();
        for run in 0..8 {
            let mut state = from.clone();
            for buttons in mashing(seed * 8 + run, 600).iter() {
                let mut met = Vec::new();
                step(world, &mut state, buttons, &mut |event| met.extend(target_of(event)));
                if let Some(relaxed) = &relaxed {
                    relaxed.has_state(&state)?;
                    met.iter().try_for_each(|&target| relaxed.has_target(target))?;
                }
                envelope_has_state(&envelope, world, &state)?;
                met.into_iter().try_for_each(|target| envelope_has_target(&envelope, target))?;
            }
        }
    }
    Ok(has_relaxed)
}

/// Returns false if the exact search needs more than `work`.
pub fn envelope_holds_exact_set(world: &World, work: u64) -> Result<bool, String> {
    let (start, still) = (world.start(), internals::stilled(world));
    let scope = Scope { world: &still, moving: None, targets: &[] };
    let Ok(reach) = Reach::of(scope, &start, &mut Meter::new(&Budget::work(work))) else {
        return Ok(false);
    };
    let envelope = envelope_of(&still, &start);
    reach.states(TILE).try_for_each(|state| envelope_has_state(&envelope, &still, &state))?;
    let mut met = all_targets(world).filter(|&target| reach.meets(target));
    met.try_for_each(|target| envelope_has_target(&envelope, target))?;
    Ok(true)
}
