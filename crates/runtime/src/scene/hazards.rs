//! Flyers, saws, shots, and whatever else hurts along a path.

use tilehop_core::{Hazard, Rect, TILE, Thing};

use super::Painter;
use super::fitting::crisp;
use crate::art::Icon;
use crate::{Canvas, PixelRect};

/// A box wider than this many tiles is filled with several pictures, and not one huge one.
const LARGEST: i32 = 4;

impl Painter<'_> {
    pub fn draw_hazards(&self, canvas: &mut Canvas<'_>) {
        let near = self.view.visible().grown(2 * TILE, 2 * TILE);
        let mut earlier = self.world.hazards_in(self.before, near).peekable();
        for hazard in self.world.hazards_in(self.state, near) {
            // Both come in the order of their ids.
            while earlier.next_if(|other| other.id < hazard.id).is_some() {}
            let before = earlier.next_if(|other| other.id == hazard.id).map(|other| other.rect);
            // A shot that ends on one tick may be fired again on the next.
            let is_close = |before: &Rect| {
                (before.x - hazard.rect.x).abs().max((before.y - hazard.rect.y).abs()) <= TILE
            };
            self.draw_hazard(canvas, &hazard, before.filter(is_close).unwrap_or(hazard.rect));
        }
    }

    fn draw_hazard(&self, canvas: &mut Canvas<'_>, hazard: &Hazard, before: Rect) {
        let (place, tile) = (self.view.moving(before, hazard.rect), self.view.tile);
        let frame = ((self.time * 16.0) as u64 + hazard.id as u64) % 4;
        let icon = Icon::of_hazard(hazard)
            .themed(self.theme)
            .frame(frame as u32)
            .mirrored(hazard.rect.x < before.x);
        let narrow = place.width.min(place.height).min(LARGEST * tile);
        let scale = narrow as f32 / tile as f32;
        // What a thing sends out is drawn at its true size within a tile. A foe is fitted to its box.
        let is_as_drawn = scale <= 1.0 && (scale > 0.7 || Thing::new(hazard.name).is_some());
        let side = if is_as_drawn { tile } else { (crisp(scale) * tile as f32) as i32 };
        let image = self.art.icon(icon.sized(side as u32, side as u32));
        let PixelRect { x, y, width, height } = place;
        for y in spread(y, height, narrow, side, self.view.size.1) {
            for x in spread(x, width, narrow, side, self.view.size.0) {
                canvas.blit(&image, x, y);
            }
        }
    }
}

/// Where pictures of size `side` begin, one in each `step` or so of a length, if they are in sight.
fn spread(start: i32, length: i32, step: i32, side: i32, limit: i32) -> impl Iterator<Item = i32> {
    let count = ((length + step / 2) / step).max(1);
    let middle = move |nth| i64::from(length) * i64::from(2 * nth + 1) / i64::from(2 * count);
    (0..count)
        .map(move |nth| start + middle(nth) as i32 - side / 2)
        .filter(move |at| (-side..limit).contains(at))
}
