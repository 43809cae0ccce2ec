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
        let tops = PARALLAX.map(|share| top + climbed * share / 16);
        let row = |layer: usize, y: i32| (i64::from(y) - tops[layer]).clamp(0, height - 1) as u32;
        let first = window.y.max(0);
        for y in first..window.bottom().min(canvas.height()) {
            let opaque = (0..4).rfind(|&layer| layers[layer].row_is_opaque(row(layer, y)));
            let shown = opaque.unwrap_or(0)..4;
            // Enlarged art has each row twice, and a copy is quicker than laying the layers again.
            let is_as_above = |at: usize| layers[at].shares_row(row(at, y), row(at, y - 1));
            if y > first && shown.clone().all(is_as_above) {
                canvas.copy_row_above(y, window);
                continue;
            }
            if opaque.is_none() {
                canvas.fill(PixelRect { y, height: 1, ..window }, Color::INK);
            }
            for layer in shown {
                let source = (i64::from(right) * PARALLAX[layer] / 16, row(layer, y));
                canvas.repeat_row(y, window, &layers[layer], source);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tilehop_core::seam::Frame;

    use crate::{Art, Canvas, PixelRect, Theme};

    #[test]
    fn rows_drawn_together_are_as_they_are_drawn_alone() {
        let (art, mut random) = (Art::builtin().with_tile_size(24), fastrand::Rng::with_seed(1));
        for theme in Theme::ALL.iter().cycle().take(30) {
            let camera = (random.i32(-999..999), random.i32(-99..999));
            let window = PixelRect::new(random.i32(-9..9), random.i32(-9..9), 60, 400);
            let [mut together, mut alone] = [(); 2].map(|()| Frame::new(64, 400));
            art.backdrop(*theme).draw(&mut Canvas::new(&mut together), window, camera);
            for y in window.y..window.bottom() {
                let row = PixelRect { y, height: 1, ..window };
                art.backdrop(*theme).draw(&mut Canvas::new(&mut alone), row, camera);
            }
            assert!(together.pixels() == alone.pixels(), "{theme:?} at {camera:?}");
        }
    }
}
