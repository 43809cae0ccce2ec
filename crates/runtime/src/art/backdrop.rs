//! Four layers that repeat sideways, and move with the camera at different speeds.

use super::fit_height;
use super::sheets::Cells;
use crate::{Canvas, Color, Image, PixelRect};

/// The height of a backdrop layer, in tiles.
const BACKDROP_TILES: u32 = 15;
/// How far each backdrop layer moves with the camera, in sixteenths.
const PARALLAX: [i64; 4] = [1, 2, 4, 7];

pub(crate) struct Backdrop([Image; 4]);

impl Backdrop {
    pub(super) fn cut(cells: &Cells, tile: u32) -> Self {
        Self([0, 1, 2, 3].map(|layer| fit_height(&cells.get(0, layer), BACKDROP_TILES * tile)))
    }

    /// Covers `window`, for a camera `right` and `up` pixels from the bottom left of a level.
    pub fn draw(&self, canvas: &mut Canvas<'_>, window: PixelRect, (right, up): (i32, i32)) {
        let layers = &self.0;
        let height = i64::from(layers[0].height());
        // Climbing lowers the layers ever more slowly, so the horizon stays in view.
        let climbed = i64::from(up.max(0)) * height / (i64::from(up.max(0)) + 2 * height);
        let top = i64::from(canvas.height()) - height;
        for y in window.y.max(0)..window.bottom().min(canvas.height()) {
            let rows = PARALLAX.map(|share| {
                (i64::from(y) - top - climbed * share / 16).clamp(0, height - 1) as u32
            });
            let hidden = (0..4).rfind(|&layer| layers[layer].row_is_opaque(rows[layer]));
            if hidden.is_none() {
                canvas.fill(PixelRect { y, height: 1, ..window }, Color::INK);
            }
            for layer in hidden.unwrap_or(0)..4 {
                let source = (i64::from(right) * PARALLAX[layer] / 16, rows[layer]);
                canvas.repeat_row(y, window, &layers[layer], source);
            }
        }
    }
}
