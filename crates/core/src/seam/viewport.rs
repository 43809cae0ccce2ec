//! Whole-number scaling and centring, so that every pixel stays square and sharp.

use super::{Frame, FrontendError};

/// Beyond this, window systems refuse a window or abort the process.
const LONGEST_SIDE: u32 = 16_384;

/// Where a frame goes in a window: at the largest whole scale that fits, in the middle.
///
/// A window smaller than the frame shows the frame's middle, unscaled.
///
/// ```
/// use tilehop_core::seam::Viewport;
///
/// let viewport = Viewport::fit((640, 480), (1920, 1080));
/// assert_eq!((viewport.scale(), viewport.origin()), (2, (320, 60)));
/// assert_eq!(viewport.to_frame(323, 60), Some((1, 0)));
/// assert_eq!(viewport.to_frame(319, 60), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Viewport {
    frame: (u32, u32),
    window: (u32, u32),
    scale: u32,
}

impl Viewport {
    /// Fits a frame to a window, both given as width and height.
    pub fn fit(frame: (u32, u32), window: (u32, u32)) -> Self {
        let scale = (window.0 / frame.0.max(1)).min(window.1 / frame.1.max(1)).max(1);
        Self { frame, window, scale }
    }

    /// The window that shows a frame at `scale` with no border, unless no system could open it.
    pub fn window_size(frame: (u32, u32), scale: u32) -> Result<(u32, u32), FrontendError> {
        let side = |side: u32| side.checked_mul(scale).filter(|n| (1..=LONGEST_SIDE).contains(n));
        side(frame.0).zip(side(frame.1)).ok_or_else(|| {
            FrontendError::new(format_args!(
                "cannot open a window for {}x{} pixels at scale {scale}: \
                 each side must come to between 1 and {LONGEST_SIDE}",
                frame.0, frame.1
            ))
        })
    }

    /// Window pixels to a frame pixel, along each side.
    pub fn scale(self) -> u32 {
        self.scale
    }

    /// The frame's top left corner in the window; negative if the window is too small.
    pub fn origin(self) -> (i32, i32) {
        let margin = |window: u32, shown: u32| ((i64::from(window) - i64::from(shown)) / 2) as i32;
        (margin(self.window.0, self.size().0), margin(self.window.1, self.size().1))
    }

    /// The enlarged frame's width and height.
    pub fn size(self) -> (u32, u32) {
        (self.frame.0 * self.scale, self.frame.1 * self.scale)
    }

    /// The frame pixel under a window pixel, or `None` in the border.
    pub fn to_frame(self, x: i32, y: i32) -> Option<(u32, u32)> {
        let along = |at: i32, origin: i32, side: u32| {
            let pixel = u32::try_from(at.checked_sub(origin)?).ok()? / self.scale;
            (pixel < side).then_some(pixel)
        };
        let (left, top) = self.origin();
        Some((along(x, left, self.frame.0)?, along(y, top, self.frame.1)?))
    }

    /// Draws `frame` into `window` as fitted, with a black border, for a frontend that cannot
    /// scale by itself.
    pub fn enlarge(frame: &Frame, window: &mut Frame) {
        let viewport = Self::fit(frame.size(), window.size());
        let (left, top) = viewport.origin();
        let scale = viewport.scale as usize;
        let (frame_width, width) = (frame.width() as usize, window.width() as usize);
        let (border, cropped) = (left.max(0) as usize, (-left).max(0) as usize);
        let end = width.min(border + frame_width * scale);
        let height = window.height() as i32;
        let pixels = window.pixels_mut();
        for (y, start) in (0..height).zip((0..).step_by(width)) {
            let row = &mut pixels[start..start + width];
            let Some((_, source)) = viewport.to_frame(border as i32, y) else {
                row.fill(0);
                continue;
            };
            if y > 0 && !((y - top) as usize).is_multiple_of(scale) {
                pixels.copy_within(start - width..start, start);
                continue;
            }
            let source = &frame.pixels()[source as usize * frame_width..][cropped..frame_width];
            row[..border].fill(0);
            row[end..].fill(0);
            for (block, &pixel) in row[border..end].chunks_exact_mut(scale).zip(source) {
                block.fill(pixel);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_window_size_shows_each_pixel_as_a_whole_square_with_no_gaps() {
        let mut frame = Frame::new(5, 3);
        frame.pixels_mut().iter_mut().zip(1..).for_each(|(pixel, colour)| *pixel = colour);
        for (width, height) in (1..24).flat_map(|width| (1..16).map(move |height| (width, height)))
        {
            let mut window = Frame::new(width, height);
            window.pixels_mut().fill(0xdead);
            Viewport::enlarge(&frame, &mut window);
            let viewport = Viewport::fit(frame.size(), window.size());
            for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
                let source = viewport.to_frame(x as i32, y as i32);
                let expected = source.and_then(|(x, y)| frame.pixel(x, y)).unwrap_or(0);
                assert_eq!(window.pixel(x, y), Some(expected), "{x},{y} of {width}x{height}");
            }
            if width >= 5 && height >= 3 {
                let area = window.pixels().iter().filter(|&&pixel| pixel == 15).count();
                assert_eq!(area as u32, (width / 5).min(height / 3).pow(2));
            }
        }
    }
}
