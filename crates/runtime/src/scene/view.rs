//! Between the stage's units and the frame's pixels.

use std::ops::Range;

use tilehop_core::{self as core, Cell, Point, TILE, Units};

use crate::{Canvas, Image, PixelRect};

/// A length in 1/4096 of a pixel. Every unit is a whole number of these at any tile size, so two
/// things a whole number of pixels apart are rounded alike and never shake against each other.
pub(super) type Fine = i64;

pub(super) const PIXEL: Fine = TILE as Fine;

pub(super) fn fine(length: Units, tile: i32) -> Fine {
    Fine::from(length) * Fine::from(tile)
}

pub(super) fn floor_pixel(length: Fine) -> i32 {
    length.div_euclid(PIXEL) as i32
}

pub(super) fn nearest_pixel(length: Fine) -> i32 {
    floor_pixel(length + PIXEL / 2)
}

pub(super) fn mix(from: Fine, to: Fine, blend: f32) -> Fine {
    from + ((to - from) as f64 * f64::from(blend)) as Fine
}

/// Where the stage lay on the frame when a [`Scene`](crate::Scene) was drawn. Use it to draw your
/// own things in the right place, or to find what was clicked.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The frame's top left corner, in pixels from the stage's.
    pub(super) origin: (i32, i32),
    pub(super) size: (i32, i32),
    pub(super) tile: i32,
    pub(super) blend: f32,
    pub(super) seconds: f64,
}

/// Two views are equal if they put everything in the same place, whenever they were drawn.
impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        let places = |view: &Self| (view.origin, view.size, view.tile, view.blend);
        places(self) == places(other)
    }
}

impl View {
    /// The pixel that shows a point of the stage.
    pub fn to_screen(&self, point: Point) -> (i32, i32) {
        self.place(fine(point.x, self.tile), fine(point.y, self.tile))
    }

    /// The point of the stage that a pixel shows.
    pub fn to_world(&self, x: i32, y: i32) -> Point {
        let along = |at: i32, origin: i32| {
            let units = ((Fine::from(at) + Fine::from(origin)) * PIXEL + Fine::from(self.tile - 1))
                .div_euclid(self.tile.into());
            units.clamp(Units::MIN.into(), Units::MAX.into()) as Units
        };
        Point::new(along(x, self.origin.0), along(y, self.origin.1))
    }

    /// The pixels of a box that stands still.
    pub fn rect(&self, rect: core::Rect) -> PixelRect {
        self.moving(rect, rect)
    }

    /// The pixels of a box that moved from `before` to `now` in the last tick, as far along as
    /// everything else in this frame.
    pub fn moving(&self, before: core::Rect, now: core::Rect) -> PixelRect {
        let along = |from, to| mix(fine(from, self.tile), fine(to, self.tile), self.blend);
        let (x, y) = self.place(along(before.x, now.x), along(before.y, now.y));
        let side = |length| nearest_pixel(fine(length, self.tile)).max(1);
        PixelRect::new(x, y, side(now.width), side(now.height))
    }

    /// The part of the stage, and of what is around it, that the frame shows.
    pub fn visible(&self) -> core::Rect {
        let (first, past) = (self.to_world(0, 0), self.to_world(self.size.0, self.size.1));
        core::Rect::new(first.x, first.y, past.x - first.x, past.y - first.y)
    }

    /// The side of a tile in pixels.
    pub fn tile_size(&self) -> i32 {
        self.tile
    }

    /// Seconds of play since the scene was last reset. Animate by this, rather than by a counter
    /// in your actors, which would give the solver more states to tell apart.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The view of a copy of the frame that is so many times as wide and as high.
    #[doc(hidden)]
    #[must_use]
    pub fn enlarged(self, times: u32) -> Self {
        let (times, Self { origin, size, tile, .. }) = (times as i32, self);
        let [origin, size] = [origin, size].map(|(x, y)| (x * times, y * times));
        Self { origin, size, tile: tile * times, ..self }
    }

    pub(super) fn place(&self, x: Fine, y: Fine) -> (i32, i32) {
        (floor_pixel(x) - self.origin.0, floor_pixel(y) - self.origin.1)
    }

    pub(super) fn corner(&self, cell: Cell) -> (i32, i32) {
        (cell.column * self.tile - self.origin.0, cell.row * self.tile - self.origin.1)
    }

    /// The columns and the rows of the stage that show.
    pub(super) fn cells(&self, stage: &core::Stage) -> (Range<i32>, Range<i32>) {
        let span = |origin: i32, size: i32, count: i32| {
            origin.div_euclid(self.tile).max(0)
                ..((origin + size - 1).div_euclid(self.tile) + 1).min(count)
        };
        (
            span(self.origin.0, self.size.0, stage.width()),
            span(self.origin.1, self.size.1, stage.height()),
        )
    }

    /// A length given in sixteenths of a tile, which are the built-in art's pixels.
    pub(super) fn dots(&self, count: i32) -> i32 {
        count * self.tile / 16
    }
}

impl Canvas<'_> {
    /// Draws an image with its bottom centre at that of `body`, as a sprite stands on its hitbox.
    pub fn blit_standing(&mut self, image: &Image, body: PixelRect) {
        let (x, y) = standing(image, body);
        self.blit(image, x, y);
    }
}

pub(super) fn standing(image: &Image, body: PixelRect) -> (i32, i32) {
    let spare = body.width.saturating_sub(image.width() as i32);
    (body.x.saturating_add(spare / 2), body.bottom().saturating_sub(image.height() as i32))
}
