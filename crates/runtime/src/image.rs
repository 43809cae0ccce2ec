//! Pictures with transparency, laid out so that drawing one is mostly copying.

use std::fmt;
use std::iter::repeat_n;
use std::ops::Range;

use crate::PixelRect;
use crate::color::premultiply;

/// An opaque stretch of one colour that is this long is stored as one pixel. Most of a backdrop is.
const FLAT_FROM: usize = 32;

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
    /// A row equal to the one above shares its runs, which halves enlarged art and keeps it in the
    /// processor's cache.
    rows: Vec<Row>,
}

#[derive(Clone, PartialEq, Eq)]
struct Row {
    runs: Range<u32>,
    is_opaque: bool,
}

/// Neighbouring pixels of a row that are all opaque, or all translucent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Run {
    pub start: u32,
    pub end: u32,
    pub opaque: bool,
    /// Whether one stored pixel stands for them all.
    pub is_flat: bool,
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
                Some(last) if row == above => image.rows.push(last.clone()),
                _ => {
                    image.push_row(&row);
                    above.clone_from(&row);
                }
            }
        }
        image.pixels.shrink_to_fit();
        image.runs.shrink_to_fit();
        image
    }

    fn push_row(&mut self, row: &[u32]) {
        let (first_run, mut end) = (self.runs.len(), 0);
        for equal in row.chunk_by(u32::eq) {
            let (start, pixel) = (end, equal[0]);
            end += equal.len() as u32;
            if pixel >> 24 == 0 {
                continue;
            }
            let opaque = pixel >> 24 == 255;
            let (is_flat, first_pixel) =
                (opaque && equal.len() >= FLAT_FROM, self.pixels.len() as u32);
            let goes_on = |run: &Run| run.end == start && run.opaque == opaque && !run.is_flat;
            match self.runs[first_run..].last_mut() {
                Some(last) if !is_flat && goes_on(last) => last.end = end,
                _ => self.runs.push(Run { start, end, opaque, is_flat, first_pixel }),
            }
            let stored = if opaque { pixel & 0x00ff_ffff } else { pixel };
            self.pixels.extend(repeat_n(stored, if is_flat { 1 } else { equal.len() }));
        }
        let is_opaque = !row.is_empty() && row.iter().all(|pixel| pixel >> 24 == 255);
        self.rows.push(Row { runs: first_run as u32..self.runs.len() as u32, is_opaque });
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
            Some(run) if run.start <= x => self.pixels_from(run, x)[0] | run.alpha(),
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
            let target = &mut row[run.start as usize..run.end as usize];
            for (out, pixel) in
                target.iter_mut().zip(self.pixels_from(run, run.start).iter().cycle())
            {
                *out = pixel | run.alpha();
            }
        }
        row
    }

    #[inline]
    pub(crate) fn runs(&self, y: u32) -> &[Run] {
        let runs = &self.rows[y as usize].runs;
        &self.runs[runs.start as usize..runs.end as usize]
    }

    /// What is stored of a run from column `x` on. That is one pixel if it is flat.
    #[inline]
    pub(crate) fn pixels_from(&self, run: &Run, x: u32) -> &[u32] {
        let (skipped, count) = if run.is_flat { (0, 1) } else { (x - run.start, run.end - x) };
        &self.pixels[(run.first_pixel + skipped) as usize..][..count as usize]
    }

    /// Whether two rows are stored as one, and so are alike.
    #[inline]
    pub(crate) fn shares_row(&self, y: u32, other: u32) -> bool {
        let (one, other) = (&self.rows[y as usize].runs, &self.rows[other as usize].runs);
        one == other
    }

    /// Whether nothing shows through row `y`.
    pub(crate) fn row_is_opaque(&self, y: u32) -> bool {
        self.rows[y as usize].is_opaque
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
