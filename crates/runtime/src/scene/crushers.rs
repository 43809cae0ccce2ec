//! Warning stripes, on the sides of a solid platform that can crush.

use std::iter::once;

use tilehop_core::{Platform, Point, Rect, Shape, Side, TILE, World};

use super::Painter;
use super::rims::{SIDES, outward};
use crate::art::Icon;
use crate::{Canvas, PixelRect};

/// The most places at which one leg of a path is looked at.
const MOST_LOOKS: i32 = 64;

/// For each of [`SIDES`], whether it ever moves towards something solid, and comes so near that
/// the player does not fit between.
pub(super) fn crushing_sides(world: &World, platform: &Platform) -> [bool; 4] {
    let stops: Vec<_> = stops(platform).collect();
    let mut legs: Vec<_> = stops.windows(2).map(|leg| (leg[0], leg[1])).collect();
    match (platform.once, platform.looped) {
        (true, _) => {}
        (false, true) => legs.push((stops[stops.len() - 1], stops[0])),
        (false, false) => legs.extend(stops.windows(2).map(|leg| (leg[1], leg[0]))),
    }
    SIDES.map(|side| legs.iter().any(|&leg| crushes(world, platform, leg, side)))
}

fn stops(platform: &Platform) -> impl Iterator<Item = Rect> {
    once(&Point { x: 0, y: 0 }).chain(&platform.path).map(|by| platform.rect.shifted(by.x, by.y))
}

fn crushes(world: &World, platform: &Platform, (from, to): (Rect, Rect), side: Side) -> bool {
    let ((right, down), stage) = (outward(side), world.stage());
    if (to.x - from.x) * right + (to.y - from.y) * down <= 0 {
        return false;
    }
    let (width, height) = (world.tuning().width(), world.tuning().height());
    let gap = |at: Rect| match side {
        Side::Left => Rect { x: at.x - width, width, ..at },
        Side::Right => Rect { x: at.right(), width, ..at },
        Side::Top => Rect { y: at.y - height, height, ..at },
        Side::Bottom => Rect { y: at.bottom(), height, ..at },
    };
    let blocks = |cell| match stage.tile(cell).shape {
        Shape::Empty => false,
        Shape::OneWay => side == Side::Bottom,
        _ => true,
    };
    let looks = ((to.x - from.x).abs().max((to.y - from.y).abs()) / TILE).clamp(1, MOST_LOOKS);
    let at = |nth| {
        let part = |length: i32| (i64::from(length) * i64::from(nth) / i64::from(looks)) as i32;
        from.shifted(part(to.x - from.x), part(to.y - from.y))
    };
    // Two that close on each other, as the jaws of a vice do.
    let is_jaw = |other: &Platform| {
        !other.one_way
            && other.path != platform.path
            && stops(other).any(|stop| stop.overlaps(gap(to)) && !stop.overlaps(to))
    };
    (1..=looks).any(|nth| gap(at(nth)).cells().any(blocks)) || stage.platforms().iter().any(is_jaw)
}

impl Painter<'_> {
    pub fn draw_stripes(&self, canvas: &mut Canvas<'_>, place: PixelRect, sides: [bool; 4]) {
        let tile = self.view.tile;
        for (side, _) in SIDES.into_iter().zip(sides).filter(|(_, crushes)| *crushes) {
            let stripes = self.art.icon(Icon::named("crusher edge").facing(side));
            let (right, down) = outward(side);
            let starts = |way: i32, start: i32, end: i32, limit: i32| {
                let span = match way {
                    0 => start..end,
                    1 => end - tile..end,
                    _ => start..start + 1,
                };
                span.step_by(tile as usize).filter(move |at| (-tile..limit).contains(at))
            };
            for y in starts(down, place.y, place.bottom(), self.view.size.1) {
                for x in starts(right, place.x, place.right(), self.view.size.0) {
                    canvas.blit_within(&stripes, (x, y), place, 255);
                }
            }
        }
    }
}
