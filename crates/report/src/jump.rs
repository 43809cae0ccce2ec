//! The jump that a tuning makes, measured by playing it.

use std::fmt;

use serde::Serialize;
use tilehop_core::{Buttons, Cell, Point, StageBuilder, TILE, Tile, Units, World};

/// Longer than any run-up or flight that is worth measuring, in ticks and in tiles.
const LONGEST: u32 = 4_000;

/// A full jump at top speed, from level ground to level ground.
#[derive(Serialize)]
pub struct Jump {
    /// In tiles.
    pub height: f64,
    length: f64,
    seconds: f64,
    ticks: u32,
    /// Pixels in a tile.
    tile_size: Option<f64>,
    /// Where the feet are after each tick, from the place of take-off.
    #[serde(skip)]
    pub arc: Vec<Point>,
}

impl Jump {
    /// None if it does not come down within a minute or so.
    pub fn of(world: &World, tile_size: Option<f64>) -> Option<Self> {
        let mut floor = StageBuilder::new(4 * LONGEST as usize, 2);
        (0..4 * LONGEST as i32)
            .for_each(|column| _ = floor.tile(Cell::new(column, 1), Tile::SOLID));
        floor.start(Cell::new(10, 0)).open_top(true).gravity_scale(world.stage().gravity_scale());
        let world = World::new(floor.build().ok()?, world.tuning().clone()).ok()?;
        let (mut state, run) = (world.start(), Buttons::RIGHT | Buttons::RUN);
        for _ in 0..LONGEST {
            let speed = state.player().vx;
            world.step(&mut state, run, &mut |_| {});
            if state.player().vx == speed {
                break;
            }
        }
        let (from, mut top, mut arc) = (*state.player(), state.player().y, Vec::new());
        let ticks = (1..LONGEST).find(|_| {
            world.step(&mut state, run | Buttons::JUMP, &mut |_| {});
            top = top.min(state.player().y);
            arc.push(Point::new(state.player().x - from.x, state.player().y - from.y));
            state.player().is_grounded()
        })?;
        let tiles = |length: Units| f64::from(length) / f64::from(TILE);
        let seconds = f64::from(ticks) / f64::from(world.tuning().tick_rate());
        let (height, length) = (tiles(from.y - top), tiles(state.player().x - from.x));
        Some(Self { height, length, seconds, ticks, tile_size, arc })
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [height, length] = [self.height, self.length].map(|tiles| match self.tile_size {
            Some(size) => format!("{tiles:.2} tiles ({:.1} px)", tiles * size),
            None => format!("{tiles:.2} tiles"),
        });
        write!(
            f,
            "{height} high and {length} long, in {:.2} s ({} frames)",
            self.seconds, self.ticks
        )
    }
}
