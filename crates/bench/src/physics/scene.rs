//! The map, bodies and moves that every engine is given.

use anyhow::Result;
use tilehop_core::{Cell, Stage, StageBuilder, TILE, Tile, Units};

/// Pixels a tile. macroquad-platformer moves a pixel at a time, so a larger tile would slow it.
pub const PIXELS: i32 = 16;
pub const PIXEL: Units = TILE / PIXELS;

const BODIES: usize = 1000;
const TICKS: usize = 32;

/// Pixels a tick along the faster axis. The direction is random.
#[derive(Clone, Copy)]
pub enum Speed {
    UpTo(i8),
    Exactly(i8),
}

impl Speed {
    fn pick(self, random: &mut fastrand::Rng) -> [i8; 2] {
        let (Self::UpTo(top) | Self::Exactly(top)) = self;
        let mut by = [(); 2].map(|()| random.i8(-top..=top));
        if let Self::Exactly(_) = self {
            by[random.usize(..2)] = if random.bool() { top } else { -top };
        }
        by
    }
}

pub struct Scene {
    /// 15% solid at random, inside a solid border.
    pub stage: Stage,
    /// Each body's top left corner, in pixels.
    pub starts: Vec<[i32; 2]>,
    moves: Vec<[i8; 2]>,
}

impl Scene {
    /// 0.75×1 tile, in pixels.
    pub const BODY: [i32; 2] = [PIXELS * 3 / 4, PIXELS];

    pub fn new(width: i32, height: i32, speed: Speed) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut stage = StageBuilder::new(width as usize, height as usize);
        let mut free = Vec::new();
        for row in 0..height {
            for column in 0..width {
                let border = row == 0 || column == 0 || row == height - 1 || column == width - 1;
                if border || random.u8(..100) < 15 {
                    stage.tile(Cell::new(column, row), Tile::SOLID);
                } else {
                    free.push(Cell::new(column, row));
                }
            }
        }
        stage.start(free[0]);
        let starts = (0..BODIES)
            .map(|_| free[random.usize(..free.len())])
            .map(|cell| [cell.column * PIXELS + (PIXELS - Self::BODY[0]) / 2, cell.row * PIXELS])
            .collect();
        let moves = (0..BODIES * TICKS).map(|_| speed.pick(&mut random)).collect();
        Ok(Self { stage: stage.build()?, starts, moves })
    }

    /// For each tick, each body's move in pixels.
    pub fn ticks(&self) -> impl Iterator<Item = &[[i8; 2]]> {
        self.moves.chunks(BODIES)
    }

    /// The time of one body's step, from that of all the ticks.
    pub fn per_step(ns: f64) -> f64 {
        ns / (BODIES * TICKS) as f64
    }
}
