//! The box that a dialog stands in.

use crate::menu::{Menu, ROW_HEIGHT};
use crate::shared::Shared;
use crate::style::{HEADING, HEIGHT, MIDDLE, card};
use tilehop_runtime::{Canvas, Color, PixelRect};

const HEADING_HEIGHT: i32 = 64;
const PADDING: i32 = 16;

/// A menu under a heading, centred, with `gap` pixels between them for the caller to fill.
pub(super) struct Dialog<T> {
    pub(super) menu: Menu<T>,
    heading: &'static str,
    gap: i32,
}

impl<T: Copy> Dialog<T> {
    pub(super) fn new(
        heading: &'static str,
        rows: Vec<(&'static str, T)>,
        width: i32,
        gap: i32,
    ) -> Self {
        let height = HEADING_HEIGHT + gap + ROW_HEIGHT * rows.len() as i32 + PADDING;
        let top = (HEIGHT - height) / 2 - 10 + HEADING_HEIGHT + gap;
        Self { menu: Menu::new(rows, top, width), heading, gap }
    }

    pub(super) fn bottom(&self) -> i32 {
        self.menu.bounds().bottom() + PADDING
    }

    /// Returns the top of the gap.
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, shared: &Shared, centered: bool) -> i32 {
        let around = self.menu.bounds().inset(-PADDING);
        let gap_top = self.menu.bounds().y - self.gap;
        let top = gap_top - HEADING_HEIGHT;
        canvas.fade(Color::INK, 0.45);
        card(canvas, PixelRect { y: top, height: around.bottom() - top, ..around }, Color::MIST);
        canvas.text(shared.art.font(), self.heading, MIDDLE, top + 12, HEADING);
        self.menu.draw(canvas, shared, centered);
        gap_top
    }
}
