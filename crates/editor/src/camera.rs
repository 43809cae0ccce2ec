//! Which part of the map the canvas shows, and how large.

use tilehop_core::{Cell, Point, Rect, TILE, Units};
use tilehop_runtime::PixelRect;

/// Pixels in a tile, at each step of the zoom.
const ZOOMS: [i32; 12] = [2, 4, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64];
/// A long level is fitted no smaller than this, and panned instead.
const SMALLEST_FIT: i32 = 8;
/// So much of the map always stays on the canvas.
const KEPT_PIXELS: i32 = 48;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The canvas's top left corner, in pixels from the map's.
    pub origin: (i32, i32),
    pub size: (i32, i32),
    pub tile: i32,
}

impl Camera {
    pub const fn new() -> Self {
        Self { origin: (0, 0), size: (640, 480), tile: 16 }
    }

    /// Shows all of a map of `cells`, or as much as is legible around `focus`.
    pub fn fit(&mut self, cells: (i32, i32), focus: Cell) {
        let fits = |tile: &i32| cells.0 * tile <= self.size.0 && cells.1 * tile <= self.size.1;
        self.tile = ZOOMS.into_iter().rfind(fits).unwrap_or(0).clamp(SMALLEST_FIT, 48);
        let along = |cells: i32, focus: i32, canvas: i32| match cells * self.tile - canvas {
            spare @ ..=0 => spare / 2,
            more => (focus * self.tile - canvas / 2).clamp(0, more),
        };
        self.origin =
            (along(cells.0, focus.column, self.size.0), along(cells.1, focus.row, self.size.1));
    }

    /// Keeps what is under the pixel `at` in its place.
    pub fn zoom(&mut self, steps: i32, at: (i32, i32)) {
        let now = ZOOMS.iter().position(|&tile| tile == self.tile).unwrap_or(0) as i32;
        let tile = ZOOMS[now.saturating_add(steps).clamp(0, ZOOMS.len() as i32 - 1) as usize];
        let along = |origin: i32, at: i32| (origin + at) * tile / self.tile - at;
        (self.origin, self.tile) = ((along(self.origin.0, at.0), along(self.origin.1, at.1)), tile);
    }

    pub fn pan(&mut self, right: i32, down: i32) {
        self.origin = (self.origin.0.saturating_add(right), self.origin.1.saturating_add(down));
    }

    pub fn keep_near(&mut self, cells: (i32, i32)) {
        let along = |origin: i32, canvas: i32, cells: i32| {
            let kept = KEPT_PIXELS.min(cells * self.tile).min(canvas);
            origin.clamp(kept - canvas, cells * self.tile - kept)
        };
        self.origin = (
            along(self.origin.0, self.size.0, cells.0),
            along(self.origin.1, self.size.1, cells.1),
        );
    }

    /// Pans as little as shows `cell` and those beside it.
    pub fn reveal(&mut self, cell: Cell) {
        let at = self.rect(cell.rect()).inset(-2 * self.tile);
        let along = |from: i32, to: i32, canvas: i32| from.min(0) + (to - canvas).max(0);
        self.pan(along(at.x, at.right(), self.size.0), along(at.y, at.bottom(), self.size.1));
    }

    pub fn cell_at(&self, (x, y): (i32, i32)) -> Cell {
        let along = |at: i32, origin: i32| at.saturating_add(origin).div_euclid(self.tile);
        Cell::new(along(x, self.origin.0), along(y, self.origin.1))
    }

    pub fn point(&self, at: Point) -> (i32, i32) {
        let pixels =
            |at: Units| (i64::from(at) * i64::from(self.tile)).div_euclid(TILE.into()) as i32;
        (pixels(at.x) - self.origin.0, pixels(at.y) - self.origin.1)
    }

    pub fn rect(&self, rect: Rect) -> PixelRect {
        let (x, y) = self.point(Point::new(rect.x, rect.y));
        let (right, bottom) = self.point(Point::new(rect.right(), rect.bottom()));
        PixelRect::new(x, y, right - x, bottom - y)
    }

    /// The part of the canvas that a map of `cells` covers.
    pub fn window(&self, cells: (i32, i32)) -> PixelRect {
        let (x, y) = ((-self.origin.0).max(0), (-self.origin.1).max(0));
        let right = (cells.0 * self.tile - self.origin.0).min(self.size.0);
        let bottom = (cells.1 * self.tile - self.origin.1).min(self.size.1);
        PixelRect::new(x, y, right - x, bottom - y)
    }

    /// The cells of such a map that show.
    pub fn cells(&self, cells: (i32, i32)) -> impl Iterator<Item = Cell> + use<> {
        let window = self.window(cells);
        let first = self.cell_at((window.x, window.y));
        let last = self.cell_at((window.right() - 1, window.bottom() - 1));
        (first.row..=last.row)
            .flat_map(move |row| (first.column..=last.column).map(move |it| Cell::new(it, row)))
    }
}
