//! Sweeps against a slow oracle.

use fastrand::Rng;
use tilehop_core::{Rect, Side, Stage, TILE, Tuning};
use tilehop_levelgen::jumble;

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
