//! The checks themselves. They take the step to play by, so that a test can hand them a wrong one.

use rustc_hash::FxHashSet;
use tilehop_core::{Buttons, Cell, Event, State, Status, TILE, World, internals};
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

/// The relaxed search's states and targets, if it covers the stage within `work`.
fn relaxed(world: &World, from: &State, work: u64) -> Option<(FxHashSet<State>, Vec<Target>)> {
    let still = internals::stilled(world);
    let scope = Scope { world: &still, moving: Some(world), targets: &[] };
    let reach = Reach::of(scope, from, &mut Meter::new(&Budget::work(work))).ok()?;
    let states: FxHashSet<State> = reach.states(0).take(400_000).map(timeless).collect();
    let is_whole = reach.states(0).nth(400_000).is_none();
    is_whole.then(|| (states, all_targets(world).filter(|&target| reach.meets(target)).collect()))
}

/// Tries every button on every state. Returns false if there are more than `most` states.
pub fn brute_force_agrees(world: &World, step: Step, most: usize) -> Result<bool, String> {
    let start = world.start();
    let (mut seen, mut pending) = (FxHashSet::from_iter([start.clone()]), vec![start.clone()]);
    let mut met = FxHashSet::default();
    while let Some(state) = pending.pop() {
        for across in [Buttons::NONE, Buttons::LEFT, Buttons::RIGHT] {
            for along in [Buttons::NONE, Buttons::UP, Buttons::DOWN] {
                for jump in [Buttons::NONE, Buttons::JUMP] {
                    let mut next = state.clone();
                    step(world, &mut next, across | along | jump, &mut |event| {
                        met.extend(target_of(event))
                    });
                    next.coins.clear();
                    if !seen.contains(&next) {
                        seen.insert(next.clone());
                        pending.push(next);
                    }
                }
            }
        }
        if seen.len() > most {
            return Ok(false);
        }
    }
    let playing = seen.into_iter().filter(|state| state.status() == Status::Playing);
    let brute: FxHashSet<State> = playing.map(without_idle_presses).collect();

    let meter = &mut Meter::new(&Budget::work(u64::MAX));
    let reach = Reach::of(Scope { world, moving: None, targets: &[] }, &start, meter).unwrap();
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
    if let Some((states, targets)) = relaxed(world, &start, 10_000_000) {
        let outside = brute.into_iter().map(timeless).find(|state| !states.contains(state));
        ensure(outside.is_none(), || format!("the relaxed search lacks {outside:?}"))?;
        ensure(met.iter().all(|target| targets.contains(target)), || {
            "the relaxed search lacks a target".into()
        })?;
    }
    Ok(true)
}

/// Plays at random, from the start and from the middle of a run. With no `work` for the relaxed
/// search, only the envelope is checked.
pub fn play_stays_inside(world: &World, step: Step, seed: u64, work: u64) -> Result<(), String> {
    let start = world.start();
    for from in [play(world, &start, &mashing(seed, seed as u32 % 300), |_| {}), start] {
        if from.status() == Status::Won {
            continue;
        }
        let (envelope, relaxed) = (envelope_of(world, &from), relaxed(world, &from, work));
        for run in 0..12 {
            let mut state = from.clone();
            for buttons in mashing(seed * 12 + run, 1_000).iter() {
                let mut met = Vec::new();
                step(world, &mut state, buttons, &mut |event| met.extend(target_of(event)));
                if let Some((states, targets)) = &relaxed {
                    let holds = state.status() != Status::Playing
                        || states.contains(&timeless(state.clone()));
                    ensure(holds && met.iter().all(|target| targets.contains(target)), || {
                        format!("the relaxed search lacks {state:?} or {met:?}")
                    })?;
                }
                envelope_has_state(&envelope, world, &state)?;
                met.into_iter().try_for_each(|target| envelope_has_target(&envelope, target))?;
            }
        }
    }
    Ok(())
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
