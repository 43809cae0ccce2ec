//! Water: its body, its surface, and its sides where it stands in the air.

use tilehop_core::{Cell, Shape, Side, Surface};

use super::rims::Rim;
use super::{Painter, scatter};
use crate::{Canvas, Color, PixelRect, Sprite, Theme};

const FOAM: Color = Color::hex(0xd9f5fb);

impl Painter<'_> {
    /// Water lies behind all else, which keeps what is in it easy to read.
    pub fn draw_water(&self, canvas: &mut Canvas<'_>) {
        if self.has_deep {
            return;
        }
        let color = match self.theme {
            Theme::Sea => Color::hex(0x18d8ff).with_alpha(64),
            _ => Color::BLUE.with_alpha(192),
        };
        let (columns, rows) = self.view.cells(self.world.stage());
        for row in rows {
            let mut column = columns.start;
            while column < columns.end {
                let cells = (column..columns.end).map(|column| Cell::new(column, row));
                let wet = cells.take_while(|&cell| self.looks_wet(cell)).count() as i32;
                let (x, y) = self.view.corner(Cell::new(column, row));
                canvas.fill(PixelRect::new(x, y, wet * self.view.tile, self.view.tile), color);
                column += wet + 1;
            }
        }
    }

    /// Water also fills the open part of a slope or a spring beneath it.
    pub fn looks_wet(&self, cell: Cell) -> bool {
        let tile = self.tile(cell);
        let part_open = matches!(tile.shape, Shape::Slope(..)) || tile.surface == Surface::Spring;
        (tile.water || part_open && self.tile(cell.offset(0, -1)).water) && self.is_bare(cell)
    }

    /// Ripples, bubbles and foam for one cell of water.
    pub fn draw_surf(&self, canvas: &mut Canvas<'_>, cell: Cell, (x, y): (i32, i32)) {
        for side in [Side::Left, Side::Right, Side::Bottom] {
            if self.is_spilling(Rim { cell, side }) {
                self.draw_spout(canvas, Rim { cell, side });
            }
        }
        let above = self.tile(cell.offset(0, -1));
        if !above.water && above.shape != Shape::Solid {
            canvas.blit(self.art.sprite(Sprite::Ripple, (self.time * 5.0) as u32), x, y);
        } else if scatter(cell).is_multiple_of(6) {
            let rise = (self.time * 0.6 + f64::from(scatter(cell) % 97) / 97.0).fract();
            let y = y + ((0.3 - rise * 0.8) * f64::from(self.view.tile)) as i32;
            canvas.blit_faded(self.art.sprite(Sprite::Bubble, (rise * 3.3) as u32), x, y, 150);
        }
    }

    #[inline]
    fn is_spilling(&self, rim: Rim) -> bool {
        let other = self.tile(rim.outside());
        !other.water && other.shape == Shape::Empty && self.world.stage().contains(rim.outside())
    }

    /// Swells that run along a side, with spray flying off them and streaks within.
    fn draw_spout(&self, canvas: &mut Canvas<'_>, rim: Rim) {
        const SWELL: [i32; 12] = [2, 2, 3, 4, 5, 5, 5, 4, 4, 3, 2, 2];
        let is_corner = |way| {
            let next = self.tile(rim.along(way).cell);
            !next.water && next.shape == Shape::Empty
        };
        let (corners, flow) = ([is_corner(-1), is_corner(1)], (self.time * 36.0 % 9600.0) as i32);
        for step in (0..16).step_by(2) {
            let (stretch, at) = ((step, step + 2), (rim.start() + step + flow) / 2);
            let mut reach = SWELL[at.rem_euclid(12) as usize];
            for (_, to_corner) in corners.into_iter().zip([step, 14 - step]).filter(|it| it.0) {
                reach = reach.min(1 + to_corner / 2);
            }
            canvas.fill(self.beyond(rim, stretch, (0, reach)), Color::CYAN);
            canvas.fill(self.beyond(rim, stretch, (reach - 1, reach + 1)), FOAM);
            let streak = (scatter(Cell::new(at / 3, rim.side as i32)) % 14) as i32;
            if streak < 10 {
                let inside = self.beyond(rim, stretch, (-streak - 2, -streak - 1));
                canvas.fill(inside, FOAM.with_alpha(150));
            } else if at % 3 == 0 {
                canvas.fill(self.beyond(rim, (step, step + 1), (streak - 3, streak - 2)), FOAM);
            }
        }
    }
}
