//! Where a requirement is barred, no run that avoids it leaves what any sound method allows.

use fastrand::Rng;
use tilehop_core::{Ability, Buttons, Cell, Event, Requirement, State, Status, Tuning, World};
use tilehop_core::{Simulation, Stage, internals};
use tilehop_levelgen::jumble;

use super::checks::{every_input, play_stays_inside};
use super::{coarse_tuning, enriched};
use crate::{Budget, Check, Finding, Options, Verdict, validate};

/// What is barred, or else a place; and what to make rooms of.
const KINDS: &[(Option<Ability>, &str)] = &[
    (Some(Ability::Dash), "##AR5"),
    (Some(Ability::WallJump), "###WM"),
    (Some(Ability::AirJump), "##JR"),
    (Some(Ability::Stomp), "###EEF0"),
    (Some(Ability::Spring), "##S9"),
    (Some(Ability::Platform), "####MML7E"),
    (Some(Ability::Ladder), "##HH="),
    (Some(Ability::Swim), "##~~6"),
    (None, "##/\\KDCG^"),
    (None, "###1JQ&6E"),
    (None, "####=/\\H^S~oKDCJGEM1234567890RQTFLAWB"),
];

/// A place is one of the cells that hold something, if there is one, or a larger box.
fn requirement(seed: u64, ability: Option<Ability>, stage: &Stage) -> Requirement {
    let rng = &mut Rng::with_seed(seed);
    let mut any = || Cell::new(rng.i32(0..stage.width()), rng.i32(0..stage.height()));
    let (one, other) = (any(), any());
    let is_filled =
        |&cell: &Cell| stage.tile(cell).feature.is_some() || stage.thing(cell).is_some();
    let filled: Vec<Cell> = stage.bounds().cells().filter(is_filled).collect();
    let place = match rng.choice(filled).filter(|_| rng.bool()) {
        Some(cell) => cell.rect(),
        None => one.rect().union(Cell { column: one.column, ..other }.rect()),
    };
    ability.map_or(Requirement::Touch(place), Requirement::Use)
}

/// A tick that meets what is barred is taken back.
fn step(world: &World, state: &mut State, buttons: Buttons, events: &mut dyn FnMut(Event)) {
    let (before, mut told) = (state.clone(), Vec::new());
    world.step(state, buttons, &mut |event| told.push(event));
    let respawns = told.iter().filter(|&&it| it == Event::Respawned).count();
    if respawns > usize::from(before.status() == Status::Dead && before.respawn_in <= 1) {
        *state = before;
    } else {
        told.into_iter().for_each(events);
    }
}

/// With the move that is barred.
fn tuning(seed: u64, base: Tuning, ability: Option<Ability>) -> Tuning {
    let mut builder = enriched(seed, base, seed.is_multiple_of(3)).to_builder();
    match ability {
        Some(Ability::Dash) => builder.set("dashes", 1),
        Some(Ability::WallJump) => builder.set("wall_jump", true),
        Some(Ability::AirJump) => builder.set("air_jumps", 1),
        _ => Ok(&mut builder),
    }
    .and_then(|builder| builder.build())
    .unwrap()
}

fn seeds(count: u64) -> impl Iterator<Item = (u64, Option<Ability>, &'static str)> {
    let kinds = super::mixes(70_000).zip(KINDS);
    kinds.flat_map(move |((first, ..), kind)| {
        (first..first + count).map(|seed| (seed, kind.0, kind.1))
    })
}

fn play_on_jumbles(count: u64) {
    let mut swept = 0;
    for (seed, ability, symbols) in seeds(count) {
        let rooms = [(coarse_tuning(seed), (7, 5), 400_000), (Tuning::default(), (20, 12), 0)];
        for (base, size, work) in rooms {
            let world = jumble(seed, size, symbols, &tuning(seed, base, ability));
            let requirement = requirement(seed, ability, world.stage());
            if !world.is_meeting(requirement, &world.start()) {
                let held =
                    play_stays_inside(&internals::barring(&world, requirement), step, seed, work);
                swept += u64::from(
                    held.unwrap_or_else(|it| panic!("{requirement:?}, seed {seed}: {it}")),
                );
            }
        }
    }
    assert!(swept > 3 * count, "only {swept} rooms were small enough");
}

#[test]
fn play_that_avoids_a_requirement_stays_inside_every_sound_method() {
    play_on_jumbles(2);
}

#[test]
#[ignore = "slow"]
fn play_that_avoids_a_requirement_stays_inside_on_many_stages() {
    play_on_jumbles(std::env::var("TILEHOP_ROOMS").map_or(10, |it| it.parse().unwrap()));
}

/// Whether any run wins. None if there are too many states to tell.
pub fn can_win<S: Simulation>(game: &S, inputs: &[Buttons]) -> Option<bool> {
    let (mut pending, mut seen) = (vec![game.start()], rustc_hash::FxHashSet::default());
    while let Some(state) = pending.pop().filter(|_| seen.len() < 8_000) {
        for &buttons in inputs {
            let mut next = state.clone();
            game.step(&mut next, buttons, &mut |_| {});
            if next.as_ref().status() == Status::Won {
                return Some(true);
            }
            pending.extend(seen.insert(next.clone()).then_some(next));
        }
    }
    (seen.len() < 8_000).then_some(false)
}

#[test]
fn in_tiny_rooms_a_skip_is_reported_just_if_brute_force_finds_one() {
    let mut counts = [0; 2];
    for (seed, ability, symbols) in seeds(24) {
        let world = jumble(seed, (5, 5), symbols, &tuning(seed, coarse_tuning(seed), ability));
        let mut builder = world.stage().to_builder();
        builder.tile(Cell::new(seed as i32 % 5, 0), tilehop_core::Feature::Goal.into());
        let requirement = requirement(seed, ability, world.stage());
        builder.require(requirement);
        let Some(world) = builder.build().ok().and_then(|it| world.with_stage(it).ok()) else {
            continue;
        };
        let barred = internals::barring(&world, requirement);
        let Some(has_skip) = can_win(&barred, &every_input(&world)) else { continue };
        let report = validate(&world, &Options::new(Budget::work(3_000_000)));
        if matches!(report.verdict, Verdict::Finishable(_))
            && report.checks.requirements == Check::Complete
        {
            let is_found = report.findings.iter().any(|it| matches!(it, Finding::Skip { .. }));
            assert_eq!(is_found, has_skip, "{requirement:?}, seed {seed}");
            counts[usize::from(has_skip)] += 1;
        }
    }
    assert!(counts[0] >= 10 && counts[1] >= 30, "{counts:?}");
}
