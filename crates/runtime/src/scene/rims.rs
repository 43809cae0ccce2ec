//! The uneven edges of caves and of water, where they meet the open air.

use tilehop_core::{Cell, Rect, Shape, Side};

use super::{Painter, scatter};
use crate::{Canvas, Color, PixelRect};

pub(super) const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];

/// The columns and rows of one step through a side.
pub(super) const fn outward(side: Side) -> (i32, i32) {
    match side {
        Side::Left => (-1, 0),
        Side::Right => (1, 0),
        Side::Top => (0, -1),
        Side::Bottom => (0, 1),
    }
}

/// One side of one cell.
#[derive(Clone, Copy)]
pub(super) struct Rim {
    pub cell: Cell,
    pub side: Side,
}

impl Rim {
    pub fn outside(self) -> Cell {
        let (right, down) = outward(self.side);
        self.cell.offset(right, down)
    }

    /// The same side of the cell so many further right or down.
    pub fn along(self, cells: i32) -> Self {
        let (right, down) = outward(self.side);
        Self { cell: self.cell.offset(cells * down.abs(), cells * right.abs()), ..self }
    }

    /// Where it begins, in sixteenths of a tile from the stage's left or top.
    pub fn start(self) -> i32 {
        16 * if outward(self.side).0 == 0 { self.cell.column } else { self.cell.row }
    }
}

impl Painter<'_> {
    /// The pixels from `from` to `to` beyond a rim, for a stretch along it. All are in sixteenths
    /// of a tile.
    pub fn beyond(&self, rim: Rim, (start, end): (i32, i32), (from, to): (i32, i32)) -> PixelRect {
        let ((x, y), tile) = (self.view.corner(rim.cell), self.view.tile);
        let [start, end, from, to] = [start, end, from, to].map(|length| self.view.dots(length));
        let (length, depth) = (end - start, to - from);
        match rim.side {
            Side::Left => PixelRect::new(x - to, y + start, depth, length),
            Side::Right => PixelRect::new(x + tile + from, y + start, depth, length),
            Side::Top => PixelRect::new(x + start, y - to, length, depth),
            Side::Bottom => PixelRect::new(x + start, y + tile + from, length, depth),
        }
    }

    /// Broken rock around each cave, which curves out to meet the ground and so makes an arch.
    pub fn draw_cave_mouths(&self, canvas: &mut Canvas<'_>, caves: &[Rect]) {
        let (stage, rock) = (self.world.stage(), Color::hex(self.art.wall(self.theme).pixel(0, 0)));
        let in_cave = |cell: Cell| caves.iter().any(|cave| cave.overlaps(cell.rect()));
        let is_solid = |cell| stage.contains(cell) && stage.tile(cell).shape == Shape::Solid;
        let is_deep = |cell| self.has_deep && self.looks_wet(cell);
        let near = self.view.visible().grown(tilehop_core::TILE, tilehop_core::TILE);
        let rims = near.cells().filter(|&cell| in_cave(cell) && !is_solid(cell) && !is_deep(cell));
        for rim in rims.flat_map(|cell| SIDES.map(|side| Rim { cell, side })) {
            // A ledge over a shaft is its lid.
            let is_lidded = rim.side == Side::Top && self.tile(rim.cell).shape == Shape::OneWay;
            if is_lidded || in_cave(rim.outside()) || is_solid(rim.outside()) {
                continue;
            }
            // How far each end of the mouth is, if it is near, and whether it has ground there.
            let end = |way: i32| {
                (0..2).find_map(|cells| {
                    let next = rim.along(way * (cells + 1));
                    let is_closed = is_solid(next.outside()) || in_cave(next.outside());
                    (is_closed || is_solid(next.cell) || !in_cave(next.cell))
                        .then_some((16 * cells, is_closed))
                })
            };
            let ends = [end(-1), end(1)];
            for step in (0..16).step_by(2) {
                let bump = |size: i32, height: u32| {
                    let at = Cell::new((rim.start() + step).div_euclid(size), size);
                    (scatter(at) % height) as i32
                };
                let mut reach = 2 + bump(6, 4) + bump(2, 2) + bump(14, 3);
                for (end, to_corner) in ends.into_iter().zip([step, 14 - step]) {
                    match end {
                        Some((more, true)) => reach += (22 - more - to_corner).max(0).pow(2) / 44,
                        Some((more, false)) => reach = reach.min(1 + more + to_corner),
                        None => {}
                    }
                }
                let (stretch, reach) = ((step, step + 2), reach.min(16));
                canvas.fill(self.beyond(rim, stretch, (0, reach)), rock);
                let lip = self.beyond(rim, stretch, ((reach - 2).max(0), reach));
                canvas.fill(lip, Color::INK.with_alpha(110));
            }
        }
    }
}
