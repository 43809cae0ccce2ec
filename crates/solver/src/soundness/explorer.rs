//! An explorer that shares nothing with the solver but the step. It keeps a state for each kind of
//! place that it has been in, and plays on from one of them at random.

use fastrand::Rng;
use rustc_hash::FxHashSet;
use tilehop_core::{Event, Feature, Simulation, State, Status, TILE, Tuning, World};
use tilehop_levelgen::{everything, jumble, mixed, planted};

use super::checks::{Bounds, every_input, target_of};
use super::{MECHANICS, THINGS, coarse_tuning, enriched, extremes};
use crate::{Budget, Check, Finding, Options, Verdict, validate, validate_from};

/// Shows `watch` each state and the events that led to it. Returns the states that it kept.
fn explore(
    world: &World,
    from: &State,
    (seed, bursts): (u64, usize),
    mut watch: impl FnMut(&State, &[Event]) -> Result<(), String>,
) -> Result<Vec<State>, String> {
    let (rng, inputs) = (&mut Rng::with_seed(seed), every_input(world));
    let (mut kept, mut seen, mut events) = (vec![from.clone()], FxHashSet::default(), Vec::new());
    for _ in 0..bursts {
        // The latest states are the furthest out.
        let first = if rng.bool() { kept.len().saturating_sub(30) } else { 0 };
        let mut state = kept[rng.usize(first..kept.len())].clone();
        for _ in 0..rng.u8(1..6) {
            let (buttons, longest) =
                (inputs[rng.usize(..inputs.len())], if rng.bool() { 4 } else { 40 });
            for _ in 0..rng.u8(1..longest) {
                events.clear();
                let before = state.clone();
                world.step(&mut state, buttons, &mut |event| events.push(event));
                watch(&state, &events).map_err(|fault| {
                    format!("{fault}, after {buttons:?} and {events:?} from {before:?}")
                })?;
                let player = state.player;
                let place = (
                    player.x / (TILE / 4),
                    player.y / (TILE / 4),
                    player.vx.signum(),
                    player.vy < 0,
                );
                if state.status() == Status::Playing
                    && seen.insert((place, player.senses, state.memory()))
                {
                    kept.push(state.clone());
                }
            }
        }
    }
    Ok(kept)
}

/// Holds each method's set, and each claim of the report, against what the explorer meets.
/// Returns how many sweeps were among the methods.
fn check(world: &World, seed: u64, sweep_work: u64) -> Result<usize, String> {
    let (start, bounds) = (world.start(), Bounds::of(world, &world.start(), sweep_work));
    let report = validate(world, &Options::new(Budget::work(3_000_000)).complete_soft_locks(true));
    let is_lost = |cell| {
        report
            .findings
            .iter()
            .any(|it| matches!(it, Finding::UnreachablePickup { .. }) && it.cell() == cell)
    };
    let kept = explore(world, &start, (seed, 1_500), |state, events| {
        for event in events {
            match *event {
                Event::Won if matches!(report.verdict, Verdict::Impossible { .. }) => {
                    return Err("an impossible level was won".into());
                }
                Event::Coin(cell) | Event::Key(cell) | Event::Item(_, cell) if is_lost(cell) => {
                    return Err(format!("the lost pickup at {cell:?} was taken"));
                }
                _ => {}
            }
        }
        bounds.have(state, events.iter().copied().filter_map(target_of))
    })?;

    let mut is_trapped = false;
    for finding in &report.findings {
        let Finding::SoftLock { script, .. } = finding else { continue };
        is_trapped = true;
        explore(world, &world.play(script), (seed, 500), |state, _| match state.status() {
            Status::Won => Err(format!("the trap at {:?} was left", finding.cell())),
            _ => Ok(()),
        })?;
    }
    if report.checks.soft_locks == Check::Complete && !is_trapped {
        let options = Options::new(Budget::work(300_000)).quick(true);
        for state in kept.iter().rev().step_by(kept.len() / 20 + 1) {
            if matches!(validate_from(world, state, &options).verdict, Verdict::Impossible { .. }) {
                return Err(format!("there is no soft-lock, but no way on from {state:?}"));
            }
        }
    }
    Ok(bounds.sweeps())
}

/// With a goal, so that the report has something to claim.
fn with_goal(world: World, seed: u64) -> World {
    let (rng, stage) = (&mut Rng::with_seed(seed), world.stage());
    let cell = tilehop_core::Cell::new(rng.i32(0..stage.width()), rng.i32(0..stage.height()));
    let mut builder = stage.to_builder();
    if stage.thing(cell).is_none() {
        builder.tile(cell, Feature::Goal.into());
    }
    World::new(builder.build().unwrap(), world.tuning().clone()).unwrap()
}

fn explore_stages(seeds: std::ops::Range<u64>) {
    let mut sweeps = 0;
    for seed in seeds.clone() {
        // Platforms are what the sweeps have most to say about.
        let (is_rich, nth) = (seed % 5 > 1, seed as usize / 2);
        let symbols = match (is_rich, seed % 2 == 0) {
            (false, true) => MECHANICS[nth % MECHANICS.len()],
            (false, false) => "####=MMEH~S^KDCJ?",
            (true, true) => THINGS[nth / 5 % THINGS.len()],
            (true, false) => "######=ME^oKCJ1234567890RQTFLAWB",
        };
        let tuned = |tuning| enriched(seed, tuning, is_rich);
        let (world, work) = match seed % 7 {
            0 if is_rich => (everything(seed), 2_000_000),
            0 => (World::new(mixed(seed), Tuning::default()).unwrap(), 2_000_000),
            1 => (with_goal(extremes::world(seed, symbols, is_rich), seed), 500_000),
            2 if seed % 3 == 0 => (planted(seed / 21).faulty, 2_000_000),
            2 => (
                with_goal(
                    jumble(seed, (9, 7), symbols, &tuned(tilehop_levelgen::tuning(seed))),
                    seed,
                ),
                2_000_000,
            ),
            _ => (
                with_goal(jumble(seed, (10, 7), symbols, &tuned(coarse_tuning(seed))), seed),
                1_500_000,
            ),
        };
        sweeps += check(&world, seed, work).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
    }
    println!("{sweeps} sweeps of {} stages were explored", seeds.clone().count());
    assert!(2 * sweeps >= seeds.count());
}

#[test]
fn an_explorer_finds_no_wrong_claim() {
    explore_stages(3..7);
}

/// `TILEHOP_SEEDS=1000..5000` explores other stages, and for longer.
#[test]
#[ignore = "slow"]
fn an_explorer_finds_no_wrong_claim_on_many_stages() {
    let seeds = std::env::var("TILEHOP_SEEDS").unwrap_or_else(|_| "7..28".into());
    let (first, end) = seeds.split_once("..").expect("TILEHOP_SEEDS is a range, such as 0..100");
    explore_stages(first.parse().unwrap()..end.parse().unwrap());
}
