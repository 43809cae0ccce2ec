//! The usual move, without a loop or a branch: a box of up to a tile, going up to two tiles.
//!
//! Which way a body moves, whether it enters a new cell and whether that is solid are as good as
//! random to the processor, and one wrong guess costs as much as a whole sweep. So the 8×8 cells
//! around the box are read as two words of bits, and the nearest wall is found by counting zeros.
//! The answers are those of the cell-by-cell sweeps, which take every other move.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable as select;

use super::{Hit, Sweep};
use crate::stage::traits;
use crate::{Cell, Rect, Side, Stage, TILE, Units, cell_of};

/// A window starts this many cells above and to the left of the box, and a move may be this long.
const REACH: i32 = 2;
const SIDE: usize = 8;
const EVERY_COLUMN: u64 = u64::from_le_bytes([1; SIDE]);

/// Every window of a stage. Each byte holds eight rows of one column, so that eight bytes in a row
/// are a window. A slope or a door is written as solid but no floor, which no other tile is.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Windows {
    /// For each row, its bytes of solids and then its bytes of floors.
    bytes: Vec<u8>,
}

impl Windows {
    pub fn of(stage: &Stage) -> Self {
        let stride = Self::stride(stage);
        let mut bytes = vec![0; 2 * stride * stage.height() as usize];
        let mut sliding = vec![0_u8; 2 * stride];
        for row in -REACH..stage.height() + SIDE as i32 - 1 - REACH {
            let (solids, floors) = sliding.split_at_mut(stride);
            for (column, (solid, floor)) in (-REACH..).zip(solids.iter_mut().zip(floors)) {
                let found = stage.traits(Cell::new(column, row));
                let unusual = found & (traits::SLOPE | traits::DOOR) != 0;
                *solid = *solid >> 1 | u8::from(unusual | (found & traits::SOLID != 0)) << 7;
                *floor = *floor >> 1 | u8::from(!unusual & (found & traits::FLOOR != 0)) << 7;
            }
            if let Ok(at) = usize::try_from(row + 1 + REACH - SIDE as i32) {
                bytes[2 * stride * at..][..2 * stride].copy_from_slice(&sliding);
            }
        }
        Self { bytes }
    }

    #[inline(always)]
    const fn stride(stage: &Stage) -> usize {
        stage.width() as u32 as usize + SIDE
    }
}

/// The square tiles around a box. Cell (c, r), counted from `corner`, is bit 8c + r.
#[derive(Clone, Copy)]
pub(super) struct Window {
    corner: Cell,
    solid: u64,
    /// Solid or one-way.
    floor: u64,
}

impl Window {
    /// The window for moving `rect` by `dx` and then `dy`. There is none for a large box or a long
    /// move, outside the grid, or near a slope or a door.
    #[inline(always)]
    pub fn around(stage: &Stage, rect: Rect, dx: Units, dy: Units) -> Option<Self> {
        let short = |distance| (-REACH * TILE..=REACH * TILE).contains(&distance);
        let cell = Cell::new(cell_of(rect.x), cell_of(rect.y));
        let small = |side| (1..=TILE).contains(&side);
        if !(small(rect.width)
            && small(rect.height)
            && short(dx)
            && short(dy)
            && stage.contains(cell))
        {
            return None;
        }
        let stride = Windows::stride(stage);
        let at = 2 * stride * cell.row as u32 as usize + cell.column as u32 as usize;
        let word = |at| stage.windows().bytes.get(at..at + SIDE)?.try_into().ok();
        let [solid, floor] = [word(at)?, word(at + stride)?].map(u64::from_le_bytes);
        (solid & !floor == 0).then_some(Self { corner: cell.offset(-REACH, -REACH), solid, floor })
    }

    /// Moves the box that the window was made for along x.
    #[inline(always)]
    pub fn sweep_x(self, rect: Rect, dx: Units) -> Sweep {
        let right = dx > 0;
        let top_row = EVERY_COLUMN << REACH;
        let walls =
            self.solid & (top_row | top_row << cell_of(within_cell(rect.y) + rect.height - 1));
        let last = REACH + cell_of(within_cell(rect.x) + rect.width - 1);
        // A byte a column, nearest first.
        let ahead =
            select(right, walls >> (8 * (last + 1)), walls.swap_bytes() >> (64 - 8 * REACH));
        let free = (ahead | 1 << (8 * REACH)).trailing_zeros() as i32;
        let room = free / 8 * TILE + within_cell(select(right, -rect.right(), rect.x));
        let cell =
            self.corner.offset(select(right, last + 1 + free / 8, REACH - 1 - free / 8), free % 8);
        let hit = Hit { side: select(right, Side::Right, Side::Left), cell };
        Sweep {
            rect: rect.shifted(dx.min(room).max(-room), 0),
            hit: (dx.abs() > room).then_some(hit),
        }
    }

    /// Moves the box along y, from wherever [`sweep_x`](Self::sweep_x) may have left it.
    #[inline(always)]
    pub fn sweep_y(self, rect: Rect, dy: Units) -> Sweep {
        let down = dy > 0;
        let (first, both) = self.columns_of(rect, select(down, self.floor, self.solid));
        let last = REACH + cell_of(within_cell(rect.y) + rect.height - 1);
        // A bit a row, nearest first.
        let ahead = select(down, both >> (last + 1), (both >> 1 & 1) | (both & 1) << 1);
        let free = (ahead | 1 << REACH).trailing_zeros() as i32;
        let room = free * TILE + within_cell(select(down, -rect.bottom(), rect.y));
        let row = select(down, last + 1 + free, REACH - 1 - free);
        let column = cell_of(rect.x) + i32::from(first >> (row & 7) & 1 == 0);
        let cell = Cell::new(column, self.corner.row + row);
        let hit = Hit { side: select(down, Side::Bottom, Side::Top), cell };
        Sweep {
            rect: rect.shifted(0, dy.min(room).max(-room)),
            hit: (dy.abs() > room).then_some(hit),
        }
    }

    /// Whether a floor lies right under the box, wherever the two sweeps may have left it.
    #[inline(always)]
    pub fn supports(self, rect: Rect) -> bool {
        let (_, floors) = self.columns_of(rect, self.floor);
        (rect.bottom() % TILE == 0)
            & (floors >> (cell_of(rect.bottom()) - self.corner.row) & 1 == 1)
    }

    /// The rows of `cells`, in the low byte: of the box's first column, and of both together.
    #[inline(always)]
    const fn columns_of(self, rect: Rect, cells: u64) -> (u64, u64) {
        let first = cells >> (8 * (cell_of(rect.x) - self.corner.column));
        (first, first | cells >> (8 * (cell_of(rect.right() - 1) - self.corner.column)))
    }
}

/// How far a coordinate is past the start of its cell.
#[inline(always)]
const fn within_cell(coordinate: Units) -> Units {
    coordinate & (TILE - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collision::Terrain;
    use crate::{StageBuilder, Tile};

    fn random_stage(random: &mut fastrand::Rng) -> Stage {
        let (width, height) = (random.usize(1..24), random.usize(1..24));
        let mut stage = StageBuilder::new(width, height);
        for cell in Rect::new(0, 0, width as i32 * TILE, height as i32 * TILE).cells() {
            match random.u8(..100) {
                0..15 => stage.tile(cell, Tile::SOLID),
                15..25 => stage.tile(cell, Tile::ONE_WAY),
                25..30 => stage.tile(cell, Tile::SYMBOLS[random.usize(..Tile::SYMBOLS.len())].1),
                _ => continue,
            };
        }
        stage.start(Cell::new(0, 0)).open_top(random.bool());
        stage.build().unwrap()
    }

    #[test]
    fn a_window_answers_as_the_scans_do() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut compared = 0;
        for _ in 0..300 {
            let stage = random_stage(&mut random);
            let (terrain, bounds) = (Terrain::tiles_of(&stage), stage.bounds());
            // Quarters of a tile and their neighbours, because the mistakes would be at the faces.
            let mut length = |from: Units, to: Units| {
                random.i32(from * 4 / TILE..=to * 4 / TILE) * TILE / 4 + random.i32(-3..=3) / 2
            };
            for _ in 0..1000 {
                let [width, height] = [(); 2].map(|()| length(0, TILE));
                let rect =
                    Rect::new(length(0, bounds.width), length(0, bounds.height), width, height);
                let [dx, dy] = [(); 2].map(|()| length(-2 * TILE, 2 * TILE));
                let Some(window) = Window::around(&stage, rect, dx, dy) else { continue };
                let across = window.sweep_x(rect, dx);
                assert_eq!(across, terrain.scan_x(rect, dx, true), "{rect:?} by {dx}");
                let down = window.sweep_y(across.rect, dy);
                assert_eq!(down, terrain.scan_y(across.rect, dy, false), "{across:?} by {dy}");
                assert_eq!(window.supports(down.rect), stage.supports(down.rect), "{down:?}");
                compared += 1;
            }
        }
        assert!(compared > 100_000, "only {compared} moves had a window");
    }
}
