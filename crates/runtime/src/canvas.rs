//! The software rasteriser: shapes, images and transitions on a frame.

use std::ops::Range;

use tilehop_core::seam::Frame;

use crate::blit::draw_rows;
use crate::color::cover;
use crate::{Color, Image};

/// A rectangle of pixels. It is empty unless both its sides are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// The left column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// How many columns.
    pub width: i32,
    /// How many rows.
    pub height: i32,
}

impl PixelRect {
    /// The rectangle with this top left corner and size.
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The first column past the rectangle.
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The first row below the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    /// The rectangle with each side moved inward by `margin`.
    #[must_use]
    pub const fn inset(self, margin: i32) -> Self {
        let both = margin.saturating_mul(2);
        Self::new(
            self.x.saturating_add(margin),
            self.y.saturating_add(margin),
            self.width.saturating_sub(both),
            self.height.saturating_sub(both),
        )
    }
}

/// Draws on a frame. Whatever falls outside the frame is left out.
///
/// ```
/// use tilehop_core::seam::Frame;
/// use tilehop_runtime::{Canvas, Color, PixelRect};
///
/// let mut frame = Frame::new(8, 8);
/// Canvas::new(&mut frame).fill(PixelRect::new(-4, -4, 6, 6), Color::RED);
/// assert_eq!(frame.pixels()[..3], [Color::RED.rgb(), Color::RED.rgb(), 0]);
/// ```
pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    width: i32,
    height: i32,
    /// Pixels from one row to the next, which in a part of a canvas is more than the width.
    stride: usize,
}

impl std::fmt::Debug for Canvas<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Canvas({}x{})", self.width(), self.height())
    }
}

impl<'a> Canvas<'a> {
    /// Starts drawing on `frame`.
    pub fn new(frame: &'a mut Frame) -> Self {
        let (width, height) = (frame.width() as i32, frame.height() as i32);
        Self { pixels: frame.pixels_mut(), width, height, stride: width as usize }
    }

    /// A canvas on as much of `rect` as lies on this one, for a picture within the picture. Its top
    /// left pixel is 0, 0.
    pub fn part(&mut self, rect: PixelRect) -> Canvas<'_> {
        let columns = clip(rect.x, rect.right(), self.width);
        let rows = clip(rect.y, rect.bottom(), self.height);
        if columns.is_empty() || rows.is_empty() {
            return Canvas { pixels: &mut [], width: 0, height: 0, stride: 0 };
        }
        let (width, height, stride) = (columns.len() as i32, rows.len() as i32, self.stride);
        Canvas {
            pixels: &mut self.pixels[rows.start * stride + columns.start..],
            width,
            height,
            stride,
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The whole canvas.
    pub fn bounds(&self) -> PixelRect {
        PixelRect::new(0, 0, self.width, self.height)
    }

    /// Covers the canvas with a colour, which may be translucent.
    pub fn clear(&mut self, color: Color) {
        self.fill(self.bounds(), color);
    }

    /// Covers a rectangle with a colour, which may be translucent.
    pub fn fill(&mut self, rect: PixelRect, color: Color) {
        let columns = clip(rect.x, rect.right(), self.width);
        if columns.is_empty() {
            return;
        }
        for y in clip(rect.y, rect.bottom(), self.height) {
            cover(&mut self.row(y)[columns.clone()], color);
        }
    }

    /// Draws a border `thickness` pixels thick just inside a rectangle.
    pub fn outline(&mut self, rect: PixelRect, thickness: i32, color: Color) {
        let inner = rect.inset(thickness);
        if inner.width <= 0 || inner.height <= 0 {
            return self.fill(rect, color);
        }
        self.fill(PixelRect { height: thickness, ..rect }, color);
        self.fill(PixelRect { y: inner.bottom(), height: thickness, ..rect }, color);
        self.fill(PixelRect { x: rect.x, width: thickness, ..inner }, color);
        self.fill(PixelRect { x: inner.right(), width: thickness, ..inner }, color);
    }

    /// Draws a box with a border and clipped corners, for menus and messages.
    pub fn panel(&mut self, rect: PixelRect, fill: Color, border: Color) {
        let inner = rect.inset(2);
        self.fill(inner, fill);
        for y in [rect.y, inner.bottom()] {
            self.fill(PixelRect { y, height: 2, ..inner }, border);
        }
        for x in [rect.x, inner.right()] {
            self.fill(PixelRect { x, width: 2, ..inner }, border);
        }
    }

    /// Draws a line one pixel thick, both ends included.
    pub fn line(&mut self, from: (i32, i32), to: (i32, i32), color: Color) {
        let steep = from.1.abs_diff(to.1) > from.0.abs_diff(to.0);
        let turn = |(x, y)| if steep { (y, x) } else { (x, y) };
        let (start, end) = (turn(from).min(turn(to)), turn(from).max(turn(to)));
        let slope = (f64::from(end.1) - f64::from(start.1))
            / (f64::from(end.0) - f64::from(start.0)).max(1.0);
        for along in clip(start.0, end.0.saturating_add(1), turn((self.width, self.height)).0) {
            let across = f64::from(start.1) + (along as f64 - f64::from(start.0)) * slope;
            let (x, y) = turn((along as i32, across.round() as i32));
            self.fill(PixelRect::new(x, y, 1, 1), color);
        }
    }

    /// Draws a filled circle around the corner between pixels at `centre`.
    pub fn disc(&mut self, centre: (i32, i32), radius: i32, color: Color) {
        for y in clip(centre.1.saturating_sub(radius), centre.1.saturating_add(radius), self.height)
        {
            let columns = self.chord(centre, radius, y);
            cover(&mut self.row(y)[columns], color);
        }
    }

    /// A transition: covers all but a circle around `centre`. At an `openness` of 0 nothing shows,
    /// and at 1 everything does.
    pub fn iris(&mut self, centre: (i32, i32), openness: f32, color: Color) {
        let farthest = |at: i32, size: i32| (at as f32).abs().max((at as f32 - size as f32).abs());
        let full = farthest(centre.0, self.width).hypot(farthest(centre.1, self.height)) + 1.0;
        let radius = (full * openness.clamp(0.0, 1.0)).ceil() as i32;
        for y in 0..self.height as usize {
            let open = self.chord(centre, radius, y);
            cover(&mut self.row(y)[..open.start], color);
            cover(&mut self.row(y)[open.end..], color);
        }
    }

    /// A transition: tints everything towards `color`, not at all at 0 and wholly at 1.
    pub fn fade(&mut self, color: Color, amount: f32) {
        self.clear(color.with_alpha((amount * f32::from(color.alpha())).round() as u8));
    }

    /// Draws an image with its top left corner at `x`, `y`.
    pub fn blit(&mut self, image: &Image, x: i32, y: i32) {
        self.blit_within(image, (x, y), self.bounds(), 255);
    }

    /// Draws an image see-through, from invisible at an `opacity` of 0 to unchanged at 255.
    pub fn blit_faded(&mut self, image: &Image, x: i32, y: i32, opacity: u8) {
        self.blit_within(image, (x, y), self.bounds(), opacity);
    }

    /// Draws the part of an image that falls inside `window`.
    pub(crate) fn blit_within(
        &mut self,
        image: &Image,
        (x, y): (i32, i32),
        window: PixelRect,
        opacity: u8,
    ) {
        let extent = PixelRect::new(x, y, image.width() as i32, image.height() as i32);
        let columns = clip(x.max(window.x), extent.right().min(window.right()), self.width);
        if columns.is_empty() {
            return;
        }
        let first = (columns.start as i32 - x) as u32;
        let rows = clip(y.max(window.y), extent.bottom().min(window.bottom()), self.height);
        let mut row = rows.start;
        while row < rows.end {
            let source = (row as i32 - y) as u32;
            let (this, below) = self.pixels[row * self.stride..].split_at_mut(columns.end);
            let this = &mut this[columns.start..];
            // Enlarged art has each row twice, and finding a run costs more than copying it.
            if row + 1 < rows.end && image.shares_row(source, source + 1) {
                let next = &mut below[self.stride - columns.len()..][..columns.len()];
                draw_rows([this, next], image, (first, source), opacity);
                row += 2;
            } else {
                draw_rows([this], image, (first, source), opacity);
                row += 1;
            }
        }
    }

    /// Draws on the part of row `y` that is in `window`, from an image's row that repeats sideways.
    /// `source` is the image's pixel for the canvas's first column.
    pub(crate) fn repeat_row(
        &mut self,
        y: i32,
        window: PixelRect,
        image: &Image,
        source: (i64, u32),
    ) {
        if image.runs(source.1).is_empty() {
            return;
        }
        let columns = clip(window.x, window.right(), self.width);
        let mut first = (source.0 + columns.start as i64).rem_euclid(image.width().into()) as u32;
        let mut rest = &mut self.row(y as usize)[columns];
        while !rest.is_empty() {
            let (part, after) = rest.split_at_mut(rest.len().min((image.width() - first) as usize));
            draw_rows([part], image, (first, source.1), 255);
            (rest, first) = (after, 0);
        }
    }

    /// Makes the part of row `y` that is in `window` the same as the row above it.
    pub(crate) fn copy_row_above(&mut self, y: i32, window: PixelRect) {
        let Range { start, end } = clip(window.x, window.right(), self.width);
        let above = (y - 1) as usize * self.stride;
        self.pixels.copy_within(above + start..above + end, above + self.stride + start);
    }

    #[inline]
    fn row(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.stride..][..self.width as usize]
    }

    /// The columns of row `y` that lie in a circle.
    fn chord(&self, centre: (i32, i32), radius: i32, y: usize) -> Range<usize> {
        let rise = y as f64 + 0.5 - f64::from(centre.1);
        let half = (f64::from(radius).powi(2) - rise * rise).max(0.0).sqrt().round() as i32;
        clip(centre.0.saturating_sub(half), centre.0.saturating_add(half), self.width)
    }
}

/// The part of `start..end` that lies in `0..limit`.
#[inline]
fn clip(start: i32, end: i32, limit: i32) -> Range<usize> {
    let start = start.clamp(0, limit);
    start as usize..end.clamp(start, limit) as usize
}
