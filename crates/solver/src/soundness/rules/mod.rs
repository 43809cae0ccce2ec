//! The same checks under seeded random rules: no state that a run reaches lies outside any sweep,
//! and in a tiny room the report is what brute force finds.

mod leaps;
mod program;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_core::{
    Ability, Buttons, Cell, Feature, Hazards, Rect, Requirement, Ruled, RuledState, Rules,
    Simulation, State, Status, TILE, Units, World, internals,
};
use tilehop_levelgen::jumble;

use super::{MECHANICS, THINGS, coarse_tuning, enriched, mixes};
use crate::budget::Meter;
use crate::exact::Listing;
use crate::grid::cells_with;
use crate::proofs::{Bare, Bound, Proofs, Views};
use crate::ruled::{Barred, NumberedRules, Tally};
use crate::target::Target;
use crate::{Budget, Check, Finding, Options, Verdict, validate_rules};
use program::{BUTTONS, Program, Pulse};

type Game<H> = Ruled<Program, H>;
type Whole<H> = RuledState<u8, <H as Hazards<u8>>::Actors>;

/// A jumble with a few tagged tiles.
fn room(seed: u64, size: (i32, i32), symbols: &str, tuning: &tilehop_core::Tuning) -> World {
    let (world, rng) = (jumble(seed, size, symbols, tuning), &mut Rng::with_seed(!seed));
    let mut builder = world.stage().to_builder();
    for _ in 0..rng.u8(0..4) {
        let cell = Cell::new(rng.i32(0..size.0), rng.i32(0..size.1));
        if world.stage().thing(cell).is_none() {
            builder.tile(cell, world.stage().tile(cell).with_tag(1));
        }
    }
    World::new(builder.build().unwrap(), tuning.clone()).unwrap()
}

/// Every set of the buttons that the engine or a program reads.
fn inputs(world: &World, state: &State) -> Vec<Buttons> {
    let mut read = vec![Buttons::RIGHT, Buttons::UP, Buttons::DASH];
    read.extend(&BUTTONS[1..]);
    read.extend(internals::constants(world).walk_speed.map(|_| Buttons::RUN));
    read.retain(|_| state.status() != Status::Won);
    read.into_iter().fold(vec![Buttons::NONE], |so_far, button| {
        so_far.into_iter().flat_map(|held| [held, held | button]).collect()
    })
}

/// What one sweep allows.
struct Allowed {
    listing: Listing,
    targets: Vec<Target>,
}

/// Holds each sweep that ends within `work` to these states. Returns how many there were.
fn sweeps_hold<H: Hazards<u8>>(
    game: &Game<H>,
    from: &Whole<H>,
    states: &[Whole<H>],
    work: u64,
) -> Result<usize, String> {
    let (world, tally, views) = (game.world(), Tally::default(), Views::default());
    let pickups = cells_with(world.stage(), Feature::is_pickup).map(Target::Pickup);
    let targets: Vec<Target> = pickups.chain([Target::Goal]).collect();
    // A target that is never met keeps each sweep going to its end.
    let bare = Bare::for_rules(world, vec![Target::Hold(Cell::new(-9, -9))]);
    let (numbered, mut all) = (NumberedRules::new(game, &from.actors, &tally), Vec::new());
    let mut proofs = Proofs::new(&bare, &views, &from.engine);
    let meter = &mut Meter::new(&Budget::work(work));
    while !proofs.is_spent() {
        let keep = |bound: Bound<'_>, _: &mut Meter| {
            let Bound::Sweep(reach, _) = &bound else {
                unreachable!("the envelope is tried apart")
            };
            let targets = targets.iter().copied().filter(|&it| bound.meets(it)).collect();
            all.push(Allowed { listing: reach.listing(), targets });
            Ok(None::<()>)
        };
        if proofs.advance_under(Some(&numbered), work / 8, meter, keep).is_err() {
            break;
        }
    }
    for (nth, Allowed { listing, targets: met }) in all.iter().enumerate() {
        for RuledState { engine, actors, .. } in states {
            if engine.status() == Status::Playing && !listing.has(engine, numbered.number(*actors))
            {
                return Err(format!("sweep {nth} lacks {engine:?} with {actors}"));
            }
            let is_new = |it: &&Target| it.is_met(world, engine) && !it.is_met(world, &from.engine);
            if let Some(target) = targets.iter().filter(is_new).find(|it| !met.contains(it)) {
                return Err(format!("sweep {nth} lacks {target:?}"));
            }
        }
    }
    Ok(all.len())
}

/// Every state, and for each those with a tick to it. None if there are more than `most`.
#[expect(clippy::type_complexity, reason = "it is a graph")]
fn brute_force<H: Hazards<u8>>(
    game: &Game<H>,
    most: usize,
) -> Option<(Vec<Whole<H>>, Vec<Vec<usize>>)> {
    let (mut states, mut sources) = (vec![game.start()], vec![Vec::new()]);
    let (mut numbers, mut done) = (FxHashMap::from_iter([(game.start(), 0)]), 0);
    while done < states.len() {
        for buttons in inputs(game.world(), &states[done].engine) {
            let mut next = states[done].clone();
            game.step(&mut next, buttons, &mut |_| {});
            let at = *numbers.entry(next).or_insert_with_key(|new| {
                states.push(new.clone());
                sources.push(Vec::new());
                states.len() - 1
            });
            if sources[at].last() != Some(&done) {
                sources[at].push(done);
            }
        }
        done += 1;
        if states.len() > most {
            return None;
        }
    }
    Some((states, sources))
}

/// What was compared: sweeps, and reports of each verdict.
#[derive(Debug, Default)]
struct Counts {
    sweeps: usize,
    finishable: usize,
    impossible: usize,
    /// Those of the impossible that the envelope settled.
    by_envelope: usize,
}

fn agrees_with_brute_force<H: Hazards<u8>>(
    game: &Game<H>,
    most: usize,
    counts: &mut Counts,
) -> Result<(), String> {
    let Some((states, sources)) = brute_force(game, most) else { return Ok(()) };
    counts.sweeps += sweeps_hold(game, &game.start(), &states, 3_000_000)?;
    let envelope = leaps::envelope_holds(game, &game.start(), &states)?;
    counts.by_envelope += usize::from(envelope.is_some_and(|it| !it.goal));
    let mut pending: Vec<usize> =
        (0..states.len()).filter(|&at| states[at].engine.status() == Status::Won).collect();
    let mut winners: FxHashSet<&Whole<H>> = FxHashSet::default();
    while let Some(at) = pending.pop() {
        pending.extend(winners.insert(&states[at]).then_some(&sources[at]).into_iter().flatten());
    }
    let (world, report) =
        (game.world(), validate_rules(game, &Options::new(Budget::work(1 << 30))));
    match (&report.verdict, winners.is_empty()) {
        (Verdict::Finishable(run), false) if game.play(run).engine.status() == Status::Won => {
            counts.finishable += 1;
        }
        (Verdict::Impossible { .. }, true) => counts.impossible += 1,
        (verdict, _) => return Err(format!("{verdict:?}, and {} states win", winners.len())),
    }
    let is_lost = |&cell: &Cell| !states.iter().any(|it| world.is_spent(&it.engine, cell));
    let lost: Vec<Cell> = cells_with(world.stage(), Feature::is_pickup).filter(is_lost).collect();
    let mut reported = Vec::new();
    for finding in &report.findings {
        match finding {
            Finding::SoftLock { script, .. } if winners.contains(&game.play(script)) => {
                return Err(format!("{finding:?} is no trap"));
            }
            Finding::UnreachablePickup { cell, .. } => reported.push(*cell),
            _ => {}
        }
    }
    match (report.checks.pickups, reported == lost) {
        (Check::Complete, true) => Ok(()),
        (check, _) => Err(format!("{check:?}: {reported:?} are called lost, and {lost:?} are")),
    }
}

/// Whether a skip is reported, if brute force can tell that there is one or none.
fn skip_agrees<H: Hazards<u8>>(game: &Game<H>) -> Result<Option<bool>, String> {
    let requirement = game.world().stage().requirements()[0];
    let barred = Barred { game, world: &internals::barring(game.world(), requirement) };
    let inputs = inputs(game.world(), &game.start().engine);
    let Some(has_skip) = super::skips::can_win(&barred, &inputs) else { return Ok(None) };
    let report = validate_rules(game, &Options::new(Budget::work(5_000_000)));
    let is_found = report.findings.iter().any(|it| matches!(it, Finding::Skip { .. }));
    match (&report.verdict, report.checks.requirements) {
        (_, Check::Complete) if is_found != has_skip => Err(format!("{requirement:?}: {has_skip}")),
        (Verdict::Finishable(_), Check::Complete) => Ok(Some(has_skip)),
        _ => Ok(None),
    }
}

/// States of random play, with a new start now and then from one that was met before.
fn played<R: Rules<Actors = u8>, H: Hazards<u8>>(
    game: &Ruled<R, H>,
    from: &Whole<H>,
    seed: u64,
) -> Vec<Whole<H>> {
    let (rng, mut states) = (&mut Rng::with_seed(seed), vec![from.clone()]);
    let (inputs, mut seen) = (inputs(game.world(), &game.start().engine), FxHashSet::default());
    for _ in 0..1_500 {
        let mut state = states[rng.usize(..states.len())].clone();
        for _ in 0..rng.u8(1..5) {
            let (buttons, longest) = (inputs[rng.usize(..inputs.len())], [3, 20][rng.usize(..2)]);
            for _ in 0..rng.u8(1..longest) {
                game.step(&mut state, buttons, &mut |_| {});
                states.extend(seen.insert(state.clone()).then(|| state.clone()));
            }
        }
    }
    states
}

fn holds_play<H: Hazards<u8>>(
    game: &Game<H>,
    seed: u64,
    counts: &mut Counts,
) -> Result<(), String> {
    let (start, states) = (game.start(), played(game, &game.start(), seed));
    counts.sweeps += sweeps_hold(game, &start, &states, 3_000_000)?;
    let later = &states[states.len() / 2];
    counts.sweeps += sweeps_hold(game, later, &played(game, later, seed), 1_500_000)?;
    Ok(())
}

/// Runs `$check` on the rules of the seed, with hazards or without.
macro_rules! check {
    ($seed:expr, $world:expr, $step:expr, |$game:ident| $check:expr) => {{
        let (world, step): (World, Units) = ($world, $step);
        let program = Program::random($seed, &world, step);
        let range = Cell::new($seed as i32 % 4, 1).rect().grown(0, TILE);
        let $game = &world.with_rules(program.clone());
        let result = if $seed % 5 == 0 {
            let $game = &$game.clone().with_hazards(Pulse(range));
            $check
        } else {
            $check
        };
        result.unwrap_or_else(|fault| panic!("seed {}: {fault}\n{program:?}", $seed))
    }};
}

fn rounds(usual: u64) -> u64 {
    std::env::var("TILEHOP_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

fn compare_in_tiny_rooms(seeds: std::ops::Range<u64>) -> Counts {
    let mut counts = Counts::default();
    for round in seeds {
        for (seed, symbols, is_rich) in mixes(round) {
            let tuning = enriched(seed, coarse_tuning(seed), is_rich && seed % 2 == 0);
            let seed = seed + seed / 10_000;
            check!(seed, room(seed, (4, 4), symbols, &tuning), TILE / 4, |game| {
                agrees_with_brute_force(game, 4_000, &mut counts)
            });
        }
    }
    println!("{counts:?}");
    counts
}

#[test]
fn random_rules_agree_with_brute_force_in_tiny_rooms() {
    let Counts { sweeps, finishable, impossible, .. } = compare_in_tiny_rooms(0..1);
    assert!(sweeps >= 30 && finishable >= 5 && impossible >= 5);
}

/// `TILEHOP_ROUNDS=100` goes on for longer.
#[test]
#[ignore = "slow"]
fn random_rules_agree_with_brute_force_in_many_tiny_rooms() {
    assert!(compare_in_tiny_rooms(1..1 + rounds(4)).sweeps >= 120);
}

#[test]
#[ignore = "slow"]
fn no_play_under_random_rules_leaves_a_sweep() {
    let mut counts = Counts::default();
    for round in 0..rounds(1) {
        for (seed, symbols, is_rich) in mixes(round) {
            let seed = seed + seed / 10_000;
            let (base, step) = match seed % 3 {
                0 => (tilehop_core::Tuning::default(), TILE / 32),
                _ => (coarse_tuning(seed), TILE / 8),
            };
            let tuning = enriched(seed, base, is_rich && seed % 2 == 0);
            check!(seed, room(seed, (8, 6), symbols, &tuning), step, |game| {
                holds_play(game, seed, &mut counts)
            });
        }
    }
    println!("{counts:?}");
    assert!(counts.sweeps >= MECHANICS.len() + THINGS.len());
}

#[test]
#[ignore = "slow"]
fn skips_under_random_rules_agree_with_brute_force() {
    let (mut counts, abilities) = ([0; 2], [Ability::Action1, Ability::Platform, Ability::Stomp]);
    for (seed, symbols, _) in (0..rounds(2)).flat_map(mixes) {
        let seed = seed + seed / 10_000;
        let world = room(seed, (4, 4), symbols, &coarse_tuning(seed));
        let ability = abilities.get(seed as usize % 5).copied();
        let mut builder = world.stage().to_builder();
        let column = Rect::new((1 + seed as i32 / 5 % 2) * TILE, 0, TILE, 4 * TILE);
        builder.require(ability.map_or(Requirement::Touch(column), Requirement::Use));
        builder.tile(Cell::new(seed as i32 / 10 % 2 * 3, 1), Feature::Goal.into());
        let Some(world) = builder.build().ok().and_then(|it| world.with_stage(it).ok()) else {
            continue;
        };
        let has_skip = check!(seed, world, TILE / 4, |game| skip_agrees(game));
        has_skip.into_iter().for_each(|it| counts[usize::from(it)] += 1);
    }
    assert!(counts.iter().all(|&count| count >= 2), "{counts:?}");
}

#[test]
fn the_check_fires_on_the_states_of_other_rules() {
    let world = room(1, (4, 4), ".", &coarse_tuning(0));
    let game = |seed| world.clone().with_rules(Program::random(seed, &world, TILE / 4));
    let fires = |&seed: &u64| {
        let (swept, other) = (game(seed), game(seed + 100));
        sweeps_hold(&swept, &swept.start(), &played(&other, &other.start(), seed), 3_000_000)
            .is_err()
    };
    assert!((0..6).filter(fires).count() >= 3);
}
