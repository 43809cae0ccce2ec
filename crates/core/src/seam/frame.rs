//! The picture that a game draws and a frontend shows.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

/// A picture of `0x00RRGGBB` pixels, row by row from the top left, with no padding.
///
/// ```
/// use tilehop_core::seam::Frame;
///
/// let mut frame = Frame::new(4, 2);
/// frame.pixels_mut()[5] = 0xff8800;
/// assert_eq!(frame.pixel(1, 1), Some(0xff8800));
/// assert_eq!(frame.pixel(4, 0), None);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Frame {
    width: u32,
    height: u32,
    pixels: Vec<u32>,
}

impl Frame {
    /// A black frame. A side of 0 becomes 1, so a frame is never empty.
    pub fn new(width: u32, height: u32) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self { width, height, pixels: vec![0; width as usize * height as usize] }
    }

    /// Pixels in a row.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Width and height.
    #[inline]
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Every pixel.
    #[inline]
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Every pixel, to draw on.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// One pixel, or `None` outside the frame.
    pub fn pixel(&self, x: u32, y: u32) -> Option<u32> {
        (x < self.width && y < self.height)
            .then(|| self.pixels[y as usize * self.width as usize + x as usize])
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame({}x{})", self.width, self.height)
    }
}
