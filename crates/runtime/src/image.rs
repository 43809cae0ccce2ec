//! Pictures with transparency, laid out so that drawing one is mostly copying.

use std::fmt;
use std::ops::Range;

use crate::PixelRect;
use crate::color::premultiply;

/// A picture that a [`Canvas`](crate::Canvas) can draw.
///
/// ```
/// use tilehop_runtime::Image;
///
/// let checks = Image::from_fn(2, 2, |x, y| if x == y { 0xff_ff0000 } else { 0 });
/// assert_eq!(checks.resized(32, 32).pixel(20, 20), 0xff_ff0000);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    /// The visible pixels alone. Premultiplied, but with a top byte of zero where opaque, as in a
    /// frame.
    pixels: Vec<u32>,
    runs: Vec<Run>,
    /// Each row's part of `runs`. A row equal to the one above shares its runs, which halves
    /// enlarged art and keeps it in the processor's cache.
    rows: Vec<Range<u32>>,
}

/// Neighbouring pixels of a row that are all opaque, or all translucent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Run {
    pub start: u32,
    pub end: u32,
    pub opaque: bool,
    first_pixel: u32,
}

impl Image {
    /// Builds an image from the `0xAARRGGBB` of each column and row.
    pub fn from_fn(width: u32, height: u32, mut argb: impl FnMut(u32, u32) -> u32) -> Self {
        Self::from_premultiplied(width, height, |x, y| premultiply(argb(x, y)))
    }

    pub(crate) fn from_premultiplied(
        width: u32,
        height: u32,
        mut pixel: impl FnMut(u32, u32) -> u32,
    ) -> Self {
        Self::from_rows(width, height, |y, row| {
            (0..).zip(row).for_each(|(x, out)| *out = pixel(x, y))
        })
    }

    /// `write` is handed the row above, to change into the next.
    fn from_rows(width: u32, height: u32, mut write: impl FnMut(u32, &mut [u32])) -> Self {
        let mut image = Self { width, pixels: Vec::new(), runs: Vec::new(), rows: Vec::new() };
        let (mut row, mut above) = (vec![0; width as usize], Vec::new());
        for y in 0..height {
            write(y, &mut row);
            match image.rows.last() {
                Some(runs) if row == above => image.rows.push(runs.clone()),
                _ => {
                    image.push_row(&row);
                    above.clone_from(&row);
                }
            }
        }
        image.pixels.shrink_to_fit();
        image
    }

    fn push_row(&mut self, row: &[u32]) {
        let kind = |pixel: u32| (pixel >> 24 == 0, pixel >> 24 == 255);
        let (first_run, mut start) = (self.runs.len() as u32, 0);
        for alike in row.chunk_by(|&left, &right| kind(left) == kind(right)) {
            let ((clear, opaque), end) = (kind(alike[0]), start + alike.len() as u32);
            if !clear {
                self.runs.push(Run { start, end, opaque, first_pixel: self.pixels.len() as u32 });
                let kept = if opaque { 0x00ff_ffff } else { u32::MAX };
                self.pixels.extend(alike.iter().map(|pixel| pixel & kept));
            }
            start = end;
        }
        self.rows.push(first_run..self.runs.len() as u32);
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.rows.len() as u32
    }

    /// A pixel as `0xAARRGGBB`, its colour multiplied by its opacity. Outside the image it is 0.
    pub fn pixel(&self, x: u32, y: u32) -> u32 {
        let runs = if y < self.height() { self.runs(y) } else { &[] };
        match runs.get(runs.partition_point(|run| run.end <= x)) {
            Some(run) if run.start <= x => {
                self.pixels_of(run)[(x - run.start) as usize] | run.alpha()
            }
            _ => 0,
        }
    }

    /// A part of the image. What lies outside the image is transparent.
    #[must_use]
    pub fn cropped(&self, part: PixelRect) -> Self {
        Self::from_rows(part.width.max(0) as u32, part.height.max(0) as u32, |y, row| {
            let y = y.wrapping_add_signed(part.y);
            let source = if y < self.height() { self.unpacked_row(y) } else { Vec::new() };
            for (x, out) in (0_u32..).zip(row) {
                *out = source.get(x.wrapping_add_signed(part.x) as usize).copied().unwrap_or(0);
            }
        })
    }

    /// The image with left and right exchanged.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        Self::from_premultiplied(self.width, self.height(), |x, y| {
            self.pixel(self.width - 1 - x, y)
        })
    }

    /// The image at another size. Enlarging repeats pixels, so pixel art stays crisp; shrinking
    /// averages them, so thin lines do not vanish.
    #[must_use]
    pub fn resized(&self, width: u32, height: u32) -> Self {
        let sources = |from: u32, to: u32| -> Vec<_> {
            let edge =
                |halves: u32| (u64::from(halves) * u64::from(from) / u64::from(2 * to)) as u32;
            let span = |at| {
                if to >= from {
                    edge(2 * at + 1)..edge(2 * at + 1) + 1
                } else {
                    edge(2 * at)..edge(2 * at + 2)
                }
            };
            (0..to).map(span).collect()
        };
        let (columns, rows) = (sources(self.width, width), sources(self.height(), height));
        let mut source_rows: Vec<Vec<u32>> = Vec::new();
        Self::from_rows(width, height, |y, row| {
            let y = y as usize;
            if self.width == 0 || self.rows.is_empty() || y > 0 && rows[y] == rows[y - 1] {
                return;
            }
            source_rows.clear();
            source_rows.extend(rows[y].clone().map(|y| self.unpacked_row(y)));
            for (out, columns) in row.iter_mut().zip(&columns) {
                let columns = columns.start as usize..columns.end as usize;
                *out = match &source_rows[..] {
                    [only] if columns.len() == 1 => only[columns.start],
                    several => average(several.iter().flat_map(|row| &row[columns.clone()])),
                };
            }
        })
    }

    /// Row `y` as [`Image::pixel`] gives it.
    fn unpacked_row(&self, y: u32) -> Vec<u32> {
        let mut row = vec![0; self.width as usize];
        for run in self.runs(y) {
            for (out, pixel) in row[run.start as usize..].iter_mut().zip(self.pixels_of(run)) {
                *out = pixel | run.alpha();
            }
        }
        row
    }

    #[inline]
    pub(crate) fn runs(&self, y: u32) -> &[Run] {
        let runs = &self.rows[y as usize];
        &self.runs[runs.start as usize..runs.end as usize]
    }

    #[inline]
    pub(crate) fn pixels_of(&self, run: &Run) -> &[u32] {
        &self.pixels[run.first_pixel as usize..][..(run.end - run.start) as usize]
    }

    /// Whether nothing shows through row `y`.
    pub(crate) fn row_is_opaque(&self, y: u32) -> bool {
        matches!(self.runs(y), [Run { start: 0, end, opaque: true, .. }] if *end == self.width)
    }
}

impl Run {
    /// The bits that its stored pixels lack.
    #[inline]
    pub fn alpha(&self) -> u32 {
        if self.opaque { 0xff00_0000 } else { 0 }
    }
}

fn average<'a>(pixels: impl Iterator<Item = &'a u32>) -> u32 {
    let (mut sums, mut count) = ([0_u64; 4], 0);
    for pixel in pixels {
        sums.iter_mut().zip(pixel.to_be_bytes()).for_each(|(sum, byte)| *sum += u64::from(byte));
        count += 1;
    }
    u32::from_be_bytes(sums.map(|sum| ((sum + count / 2) / count) as u8))
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height())
    }
}
