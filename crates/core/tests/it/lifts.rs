//! Platforms that wait for a rider, or go once.

use tilehop_core::{Cell, Event, TILE, Tuning};

use crate::run::{LEFT, NONE, RIGHT, Run, drawn, route};

const STEP: i32 = TILE / 16;

/// It lies in the floor at column 2, and goes two tiles to the right in 32 ticks.
fn lift(waits: bool, once: bool) -> Run {
    let mut platform = route((2, 1), (2, 0));
    (platform.waits, platform.once) = (waits, once);
    let mut builder = drawn("^P.....\n##.....", &[]);
    builder.platform(platform);
    Run::built(builder, Tuning::default())
}

/// How far from its first stop it is after each tick.
fn places(run: &mut Run, ticks: usize) -> Vec<i32> {
    let tick = |_| {
        run.hold(1, NONE);
        run.world.platforms(&run.state).next().unwrap().x - 2 * TILE
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn one_that_waits_starts_on_the_tick_after_it_is_stood_on_and_then_goes_for_ever() {
    let mut run = lift(true, false);
    assert_eq!(places(&mut run, 100), [0; 100]);
    run.ticks_to(RIGHT, Event::LiftStarted(Cell::new(2, 1)));
    let round: Vec<_> = (1..=32).chain((0..32).rev()).map(|steps| steps * STEP).collect();
    assert_eq!(places(&mut run, 3 * 64), round.repeat(3));
    assert_eq!(run.count(|event| matches!(event, Event::LiftStarted(_))), 1);
}

#[test]
fn one_that_goes_once_stays_at_its_end() {
    let trip: Vec<_> = (1..=200).map(|steps| steps.min(32) * STEP).collect();
    assert_eq!(places(&mut lift(false, true), 200), trip);

    let mut run = lift(true, true);
    run.hold(100, NONE);
    run.shift(TILE, 0);
    assert_eq!(places(&mut run, 200), trip);
}

#[test]
fn a_rider_keeps_their_place_through_starts_turns_and_stops() {
    for (waits, once) in [(true, false), (true, true), (false, true)] {
        let mut run = lift(waits, once);
        run.shift(TILE, 0);
        let start = run.player().x;
        for _ in 0..200 {
            let place = places(&mut run, 1)[0];
            assert_eq!((run.player().x - start, run.player().is_grounded()), (place, true));
        }
    }
}

#[test]
fn each_starts_over_at_a_respawn() {
    for (waits, once, after) in [(true, false, 0), (true, true, 0), (false, true, 10 * STEP)] {
        let mut run = lift(waits, once);
        run.shift(TILE, 0);
        run.shift(-TILE, 0);
        assert_eq!(places(&mut run, 40)[31], 2 * TILE);
        run.ticks_to(LEFT, Event::Respawned);
        assert_eq!(places(&mut run, 10)[9], after);
    }
}
