//! A step on a stage with 10,000 enemies.

use std::hint::black_box;

use anyhow::{Result, ensure};
use tilehop_core::{Buttons, Cell, Enemy, Facing, StageBuilder, Tile, Tuning, World};

use crate::harness::{Bench, Row};
use crate::measure::{peak_memory, time};

const ENEMIES: usize = 10_000;
const TICKS: usize = 600;

pub fn run(bench: &mut Bench) -> Result<()> {
    // One floor is the hard case: every enemy's patrol crosses the player's path.
    for (name, floors) in [("enemies-many-floors", 50), ("enemies-one-floor", 1)] {
        if !bench.wants(name) {
            continue;
        }
        let (world, bytes) = peak_memory(|| crowded(floors));
        let world = world?;
        let everyone = world.enemies_in(&world.start(), world.stage().bounds()).count();
        ensure!(everyone == ENEMIES, "{name} has {everyone} enemies");
        let ns = time(|| play(&world)) / TICKS as f64;
        bench.report(Row::new(name, ns).memory(bytes).note("a step, and placing all 10,000"));
    }
    Ok(())
}

fn crowded(floors: i32) -> Result<World> {
    let each = ENEMIES as i32 / floors;
    let width = 2 * each + 20;
    let mut stage = StageBuilder::new(width as usize, 6 * floors as usize);
    for row in (0..floors).map(|floor| 6 * floor + 5) {
        for column in 0..width {
            stage.tile(Cell::new(column, row), Tile::SOLID);
        }
        for enemy in 0..each {
            let facing = if enemy % 2 == 0 { Facing::Left } else { Facing::Right };
            stage.enemy(Enemy::new(Cell::new(20 + 2 * enemy, row - 1), facing));
        }
    }
    stage.start(Cell::new(1, 4));
    Ok(World::new(stage.build()?, Tuning::default())?)
}

/// Hops into the crowd. A step looks only at enemies that are near, so each tick also asks where
/// all are, which is what an engine that moves every one would have to work out.
fn play(world: &World) {
    let mut state = world.start();
    for tick in 0..TICKS {
        let jump = if tick % 40 < 30 { Buttons::JUMP } else { Buttons::NONE };
        world.step(&mut state, Buttons::RIGHT | jump, &mut |_| {});
        for enemy in world.enemies_in(&state, world.stage().bounds()) {
            black_box(enemy);
        }
    }
}
