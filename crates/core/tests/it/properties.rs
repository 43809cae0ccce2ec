//! Seeded random play on random stages that mix every mechanic, under random tunings.

use std::cell::RefCell;
use std::iter::repeat_n;

use proptest::collection::vec;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use tilehop_core::internals::{Plan, constants};
use tilehop_core::{Buttons, Cell, Event, LATTICE, Script, State, Status, Tuning, World};
use tilehop_levelgen::{everything, jumble, mashing, rich_mashing, rich_tuning, tuning};

use crate::extremes;

const TILES: &str = r"####==//\\([])HH^S~~~Io?KDC*J!&EEMM";
const THINGS: &str = r"####==/\([])H^S~~Io?KDC*JEM11223344556677890RRQTFFLLAWB";

/// Tiles alone; things among them; designed levels; and every setting at its extremes.
/// `TILEHOP_SEEDS` asks for more than the usual 1,000.
pub fn worlds() -> impl Iterator<Item = (u64, World)> {
    let count = std::env::var("TILEHOP_SEEDS").map_or(1_000, |text| text.parse().unwrap());
    (0..count).map(|seed| {
        let base = if seed % 3 == 0 { Tuning::default() } else { tuning(seed) };
        let world = match seed % 10 {
            0..4 => jumble(seed, (20, 12), TILES, &base),
            4..8 => jumble(seed, (20, 12), THINGS, &rich_tuning(seed, &base)),
            8 => everything(seed),
            _ => extremes::world(seed, THINGS),
        };
        (seed, world)
    })
}

pub fn script(seed: u64, ticks: u32) -> Script {
    if seed % 10 < 4 { mashing(seed, ticks) } else { rich_mashing(seed, ticks) }
}

/// Plays each world, from the start again after a win, and shows `check` the states around each
/// tick, its buttons and its events. A run lasts about `ticks`, and one that fails is shrunk.
fn for_each_tick(ticks: u32, check: impl FnMut(u64, &World, [&State; 2], Buttons, &[Event])) {
    let (check, rng) = (RefCell::new(check), TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let config = Config {
        cases: 1,
        max_shrink_iters: 2_000,
        failure_persistence: None,
        ..Config::default()
    };
    let mut parent = TestRunner::new_with_rng(config.clone(), rng);
    for (seed, world) in worlds() {
        let stretches = script(seed, ticks).stretches().to_vec();
        let runs = vec(select(stretches.clone()), 1..2 * stretches.len());
        let played = TestRunner::new_with_rng(config.clone(), parent.new_rng()).run(&runs, |run| {
            let (mut state, mut events) = (world.start(), Vec::new());
            for buttons in run.into_iter().flat_map(|(ticks, held)| repeat_n(held, ticks as usize))
            {
                let before = state.clone();
                events.clear();
                world.step(&mut state, buttons, &mut |event| events.push(event));
                check.borrow_mut()(seed, &world, [&before, &state], buttons, &events);
                if state.status() == Status::Won {
                    state = world.start();
                }
            }
            Ok(())
        });
        played.unwrap_or_else(|failure| panic!("seed {seed}: {failure}"));
    }
}

#[test]
fn a_living_body_overlaps_no_solid_and_stays_on_the_lattice() {
    for_each_tick(2_000, |seed, world, [_, state], _, _| {
        if state.status() == Status::Playing {
            assert_eq!(world.obstacle_in(state, world.player_rect(state)), None, "seed {seed}");
        }
        assert_eq!(
            (state.player().x % LATTICE, state.player().vx % LATTICE),
            (0, 0),
            "seed {seed}"
        );
    });
}

/// `obstacle_in` cannot tell, as a gate is open to a player who is in it.
#[test]
fn nobody_gets_into_a_gate_that_stays_shut_or_into_a_switch_without_flipping_it() {
    let mut entries = 0;
    for_each_tick(1_000, |seed, world, [before, state], _, events| {
        let has = |wanted: fn(&Event) -> bool| events.iter().any(wanted);
        if state.status() != Status::Playing
            || has(|event| matches!(event, Event::Respawned | Event::Teleported(_)))
        {
            return;
        }
        let (from, stage) = (world.player_rect(before), world.stage());
        for cell in world.player_rect(state).cells() {
            let Some(thing) = stage.thing(cell) else { continue };
            let is_plain_switch = thing.name() == "switch" && !thing.flag("once");
            if is_plain_switch && from.cells().all(|cell| stage.thing(cell) != Some(thing)) {
                assert!(has(|event| matches!(event, Event::Switched(_))), "seed {seed}");
                entries += 1;
            }
            if world.obstacle_in(before, cell.rect()).is_some()
                && stage.tile(cell).symbol() == Some('#')
            {
                let was_shut = world.thing_state(before, cell).is_solid;
                assert!(!was_shut || has(|event| matches!(event, Event::Opened(_))), "seed {seed}");
            }
        }
    });
    assert!(entries > 300, "only {entries} switches were entered");
}

#[test]
fn mirrored_input_on_the_mirrored_stage_gives_the_mirrored_run() {
    for (seed, world) in worlds() {
        let mirror = World::new(world.stage().mirrored(), world.tuning().clone()).unwrap();
        let (mut state, mut twin) = (world.start(), mirror.start());
        let tallies = |world: &World, state: &State| {
            let counts =
                [state.coins(), state.keys(), world.health(state), world.dashes_left(state)];
            (state.status(), state.player().y, state.player().vy, counts)
        };
        for (tick, buttons) in script(seed, 2_000).iter().enumerate() {
            let (mut events, mut twin_events) = (0, 0);
            world.step(&mut state, buttons, &mut |_| events += 1);
            mirror.step(&mut twin, buttons.mirrored(), &mut |_| twin_events += 1);
            let x = world.stage().bounds().width - world.player_rect(&state).right();
            assert_eq!(
                (x, -state.player().vx, tallies(&world, &state), events),
                (twin.player().x, twin.player().vx, tallies(&mirror, &twin), twin_events),
                "seed {seed}, tick {tick}"
            );
            if state.status() == Status::Won {
                (state, twin) = (world.start(), mirror.start());
            }
        }
        for (cell, _) in world.stage().things() {
            let across = Cell::new(world.stage().width() - 1 - cell.column, cell.row);
            assert_eq!(
                world.thing_state(&state, cell),
                mirror.thing_state(&twin, across),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_restored_state_replays_to_the_same_hashes_in_a_rebuilt_world() {
    for (seed, world) in worlds().filter(|(seed, _)| seed % 40 < 10) {
        let hashes = |world: &World, state: &mut _, script: Script| -> Vec<u64> {
            let tick = |buttons| {
                world.step(state, buttons, &mut |_| {});
                state.checksum()
            };
            script.iter().map(tick).collect()
        };
        let stage = world.stage().to_builder().build().unwrap();
        let rebuilt = World::new(stage, world.tuning().clone()).unwrap();
        let mut state = world.start();
        hashes(&world, &mut state, script(seed, 200));
        let (mut saved, rest) = (state.clone(), rich_mashing(!seed, 500));
        assert_eq!(hashes(&world, &mut state, rest.clone()), hashes(&rebuilt, &mut saved, rest));
        assert_eq!(state, saved, "seed {seed}");
    }
}

#[test]
fn the_step_allocates_nothing() {
    for (seed, world) in worlds() {
        let (mut state, script) = (world.start(), script(seed, 500));
        let play = || script.iter().for_each(|held| world.step(&mut state, held, &mut |_| {}));
        assert_eq!(allocation_counter::measure(play).count_total, 0, "seed {seed}");
    }
}

#[test]
fn the_action_buttons_change_nothing_nor_do_dash_and_run_where_they_have_no_use() {
    for_each_tick(300, |seed, world, [before, state], buttons, events| {
        let mut idle = Buttons::ACTION1 | Buttons::ACTION2 | Buttons::ACTION3 | Buttons::ACTION4;
        idle |= if world.may_dash() { Buttons::NONE } else { Buttons::DASH };
        idle |= if constants(world).walk_speed.is_some() { Buttons::NONE } else { Buttons::RUN };
        let (mut twin, mut expected) = (before.clone(), events.iter());
        world.step(&mut twin, buttons | idle, &mut |event| {
            assert_eq!(Some(&event), expected.next())
        });
        assert_eq!((&twin, expected.len()), (state, 0), "seed {seed}");
    });
}

/// The facts that the solver rests on, when it takes the phases of a tick one by one.
#[test]
fn each_phase_reads_only_its_own_part_of_the_state() {
    for_each_tick(300, |seed, world, [before, _], buttons, _| {
        if before.status() != Status::Playing {
            return;
        }
        // A phase gives the same whether a part that it does not read is spoilt before it or after.
        let ignores = |from: &State, phase: &dyn Fn(&mut State) -> Plan, spoil: fn(&mut State)| {
            let (mut state, mut spoilt) = (from.clone(), from.clone());
            spoil(&mut spoilt);
            let (plan, other) = (phase(&mut state), phase(&mut spoilt));
            let next = state.clone();
            [&mut state, &mut spoilt].into_iter().for_each(spoil);
            assert_eq!((plan, state), (other, spoilt), "seed {seed}");
            (next, plan)
        };
        let walls = |state: &mut State| {
            (state.player.senses.wall_left, state.player.senses.wall_right) = (true, true);
        };
        let speed = |state: &mut State| state.player.vx = 96;
        let ride = |state: &mut State| {
            world.ride(state, &mut |_| {});
            Plan::default()
        };
        ignores(before, &ride, walls);
        let (ridden, _) = ignores(before, &ride, speed);
        if ridden.status() != Status::Playing {
            return;
        }
        let steer = |state: &mut State| world.steer(state, buttons, &mut |_| {});
        let (steered, plan) = ignores(&ridden, &steer, |state| state.player.x = 0);
        let across = |state: &mut State| {
            let mut plan = plan;
            world.move_across(state, &mut plan, &mut |_| {});
            plan
        };
        let (moved, plan) = ignores(&steered, &across, walls);
        let down = |state: &mut State| {
            world.move_along_y(state, plan, &mut |_| {});
            world.feel(state, Default::default());
            plan
        };
        if moved.status() == Status::Playing {
            ignores(&moved, &down, walls);
            ignores(&moved, &down, speed);
        }
    });
}

#[test]
fn facing_matters_only_to_a_dash_with_no_way_held() {
    for_each_tick(300, |seed, world, [before, state], buttons, events| {
        if !events.contains(&Event::Dashed) || (buttons.horizontal(), buttons.vertical()) != (0, 0)
        {
            let mut twin = before.clone();
            twin.facing = -twin.facing;
            world.step(&mut twin, buttons, &mut |_| {});
            twin.facing = state.facing;
            assert_eq!(&twin, state, "seed {seed}");
        }
    });
}

/// Each run is played again with jump and dash down only on the ticks when they act.
#[test]
fn a_press_that_does_nothing_can_be_left_out() {
    let mut twin: Option<(u64, State)> = None;
    for_each_tick(1_000, |seed, world, [before, state], buttons, events| {
        let mut other =
            twin.take().filter(|it| it.0 == seed).map_or_else(|| before.clone(), |it| it.1);
        let jumps = events.iter().any(|event| matches!(event, Event::Jumped(_) | Event::Dropped));
        let sustains = before.player.jump.is_sustained() && buttons.contains(Buttons::JUMP);
        let mut held = buttons.without(Buttons::JUMP | Buttons::DASH);
        held |= if jumps || sustains { Buttons::JUMP } else { Buttons::NONE };
        held |= if events.contains(&Event::Dashed) { Buttons::DASH } else { Buttons::NONE };
        world.step(&mut other, held, &mut |_| {});
        let outcome = |state: &State| {
            let player = state.player();
            (player.x, player.y, player.vx, player.vy, state.status(), state.memory())
        };
        assert_eq!(outcome(&other), outcome(state), "seed {seed}");
        twin = (state.status() != Status::Won).then_some((seed, other));
    });
}
