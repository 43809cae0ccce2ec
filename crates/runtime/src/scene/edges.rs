//! What runs the whole length of a stage: its edges, and checkpoints that span their column.

use tilehop_core::{Cell, Shape, Side, Stage};

use super::Painter;
use crate::art::Icon;
use crate::{Canvas, Color, PixelRect};

pub(super) fn checkpoint_columns(stage: &Stage) -> Vec<Cell> {
    stage.things().filter(|(_, thing)| thing.name() == "checkpoint").map(|(cell, _)| cell).collect()
}

impl Painter<'_> {
    pub fn draw_edges(&self, canvas: &mut Canvas<'_>) {
        let edges = self.world.stage().edges();
        if edges.solid_bottom {
            self.draw_edge(canvas, Side::Bottom, "solid edge");
        } else if edges.goal != Some(Side::Bottom) && self.scenery.is_none() {
            self.shade_pits(canvas);
        }
        // It matters only to a player who can jump off walls.
        if edges.slippery && self.world.abilities(self.state).wall_jump {
            self.draw_edge(canvas, Side::Left, "slippery edge");
            self.draw_edge(canvas, Side::Right, "slippery edge");
        }
        if let Some(side) = edges.goal {
            self.draw_edge(canvas, side, "goal edge");
        }
    }

    /// Darkness where a fall kills, so that no hill or sea of the backdrop looks like a landing.
    fn shade_pits(&self, canvas: &mut Canvas<'_>) {
        let (stage, dots) = (self.world.stage(), |count| self.view.dots(count));
        let bottom = self.view.cells(stage).0.map(|column| Cell::new(column, stage.height() - 1));
        for (x, y) in bottom.filter(|&cell| self.is_open(cell)).map(|cell| self.view.corner(cell)) {
            for band in 0..8 {
                let (top, bottom) = (y + dots(2 * band), y + dots(2 * band + 2));
                let shade = Color::INK.with_alpha(28 * (band as u8 + 1));
                canvas.fill(PixelRect::new(x, top, self.view.tile, bottom - top), shade);
            }
        }
    }

    fn draw_edge(&self, canvas: &mut Canvas<'_>, side: Side, name: &str) {
        let stage = self.world.stage();
        let image = self.art.icon(Icon::named(name).facing(side).frame(self.beat()));
        let (columns, _) = self.view.cells(stage);
        let (columns, rows) = match side {
            Side::Left => (0..1, self.open_rows()),
            Side::Right => (stage.width() - 1..stage.width(), self.open_rows()),
            Side::Top => (columns, 0..1),
            Side::Bottom => (columns, stage.height() - 1..stage.height()),
        };
        for cell in rows.flat_map(|row| columns.clone().map(move |column| Cell::new(column, row))) {
            if self.is_open(cell) {
                let (x, y) = self.view.corner(cell);
                canvas.blit(&image, x, y);
            }
        }
    }

    /// A shaft of light through each, which is gold for the current one.
    pub fn draw_columns(&self, canvas: &mut Canvas<'_>, checkpoints: &[Cell]) {
        let (columns, _) = self.view.cells(self.world.stage());
        for &checkpoint in checkpoints.iter().filter(|cell| columns.contains(&cell.column)) {
            let is_current = self.state.checkpoint() == Some(checkpoint);
            let light = if is_current { Color::GOLD } else { Color::WHITE }.with_alpha(64);
            let beam = self.art.icon(Icon::named("beam").frame(self.beat()));
            let cells = self.open_rows().map(|row| Cell::new(checkpoint.column, row));
            for cell in cells.filter(|&cell| self.is_open(cell)) {
                let (x, y) = self.view.corner(cell);
                canvas.fill(PixelRect::new(x, y, self.view.tile, self.view.tile), light);
                canvas.blit_faded(&beam, x, y, 130);
            }
        }
    }

    /// The rows that show, with those of the sky over an open top.
    fn open_rows(&self) -> std::ops::Range<i32> {
        let (stage, top) = (self.world.stage(), self.view.origin.1.div_euclid(self.view.tile));
        let (_, rows) = self.view.cells(stage);
        if stage.open_top() { top..rows.end } else { rows }
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.world.stage().tile(cell).shape != Shape::Solid || self.is_gone(cell)
    }
}
