//! Seeded random play on random stages that mix every mechanic, under random tunings.

use fastrand::Rng;
use tilehop_core::{LATTICE, Rect, Side, Stage, Status, TILE, Tuning, World};
use tilehop_levelgen::{jumble, mashing, tuning};

const EVERYTHING: &str = r"####==//\\([])HH^S~~~Io?KDC*J!&EEMM";

fn worlds() -> impl Iterator<Item = (u64, World)> {
    (0..600).map(|seed| {
        let tuning = if seed % 4 == 0 { Tuning::default() } else { tuning(seed) };
        (seed, jumble(seed, (20, 12), EVERYTHING, &tuning))
    })
}

#[test]
fn a_living_body_overlaps_no_solid_and_stays_on_the_lattice() {
    for (seed, world) in worlds() {
        let mut state = world.start();
        for buttons in mashing(seed, 2_000).iter() {
            world.step(&mut state, buttons, &mut |_| {});
            if state.status() == Status::Playing {
                assert_eq!(
                    world.obstacle_in(&state, world.player_rect(&state)),
                    None,
                    "seed {seed}"
                );
            }
            assert_eq!(
                (state.player().x % LATTICE, state.player().vx % LATTICE),
                (0, 0),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn mirrored_input_on_the_mirrored_stage_gives_the_mirrored_run() {
    for (seed, world) in worlds() {
        let mirror = World::new(world.stage().mirrored(), world.tuning().clone()).unwrap();
        let (mut state, mut twin) = (world.start(), mirror.start());
        for (tick, buttons) in mashing(seed, 2_000).iter().enumerate() {
            let (mut events, mut twin_events) = (0, 0);
            world.step(&mut state, buttons, &mut |_| events += 1);
            mirror.step(&mut twin, buttons.mirrored(), &mut |_| twin_events += 1);
            let (player, other) = (state.player(), twin.player());
            let x = world.stage().bounds().width - world.player_rect(&state).right();
            assert_eq!(
                (
                    x,
                    player.y,
                    -player.vx,
                    player.vy,
                    state.status(),
                    state.coins(),
                    state.keys(),
                    events
                ),
                (
                    other.x,
                    other.y,
                    other.vx,
                    other.vy,
                    twin.status(),
                    twin.coins(),
                    twin.keys(),
                    twin_events
                ),
                "seed {seed}, tick {tick}"
            );
        }
    }
}

#[test]
fn a_restored_state_replays_to_the_same_hashes() {
    for (seed, world) in worlds().take(150) {
        let hashes = |state: &mut _, script_seed| -> Vec<u64> {
            let tick = |buttons| {
                world.step(state, buttons, &mut |_| {});
                state.checksum()
            };
            mashing(script_seed, 500).iter().map(tick).collect()
        };
        let mut state = world.start();
        hashes(&mut state, seed);
        let mut saved = state.clone();
        assert_eq!(hashes(&mut state, !seed), hashes(&mut saved, !seed), "seed {seed}");
        assert_eq!(state, saved);
    }
}

/// Moves one unit at a time, and stops before the first overlap.
fn oracle(stage: &Stage, mut rect: Rect, (dx, dy): (i32, i32)) -> (Rect, bool) {
    for _ in 0..(dx + dy).abs() {
        let next = rect.shifted(dx.signum(), dy.signum());
        let blocks = |cell: tilehop_core::Cell| match stage.tile(cell).symbol() {
            Some('=') => dy > 0 && cell.rect().y == rect.bottom(),
            symbol => symbol == Some('#'),
        };
        if next.cells().any(blocks) {
            return (rect, true);
        }
        rect = next;
    }
    (rect, false)
}

#[test]
fn a_sweep_ends_where_moving_one_unit_at_a_time_does() {
    let rng = &mut Rng::with_seed(7);
    let (mut hits, mut sweeps) = (0, 0);
    for seed in 0..100 {
        let world = jumble(seed, (24, 16), "##=", &Tuning::default());
        let stage = world.stage();
        for _ in 0..60 {
            // Half of all measures are whole tiles, where a fault by one unit would show.
            let mut length = |most: i32| {
                if rng.bool() { rng.i32(1..=most) * TILE } else { rng.i32(1..=most * TILE) }
            };
            let size = if length(2) > TILE * 3 / 2 { 3 } else { 1 };
            let rect = Rect::new(length(22), length(14), length(size), length(size));
            let distance = length(if size == 1 { 2 } else { 6 });
            if stage.obstacle_in(rect).is_some() {
                continue;
            }
            for (side, dx, dy) in
                [(Side::Left, -1, 0), (Side::Right, 1, 0), (Side::Top, 0, -1), (Side::Bottom, 0, 1)]
            {
                let sweep = if dy == 0 {
                    stage.sweep_x(rect, dx * distance)
                } else {
                    stage.sweep_y(rect, dy * distance)
                };
                let (end, stopped) = oracle(stage, rect, (dx * distance, dy * distance));
                assert_eq!(
                    (sweep.rect, sweep.hit.map(|hit| hit.side)),
                    (end, stopped.then_some(side)),
                    "seed {seed}"
                );
                (hits, sweeps) = (hits + u32::from(stopped), sweeps + 1);
            }
        }
    }
    assert!(hits > 1_000 && sweeps > hits + 1_000, "{hits} hits in {sweeps} sweeps");
}
