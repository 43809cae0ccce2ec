//! The one PNG decoder, which the readers and the rasteriser share.

extern crate std;

use alloc::vec;

use png::{ColorType, Decoder, DecodingError, Transformations};

use crate::scenery::Picture;

impl Picture {
    /// Decodes a PNG of any colour type. There is none if `has_room` refuses its number of pixels,
    /// which is asked before any memory is taken.
    ///
    /// # Errors
    /// If the bytes are not a whole PNG.
    pub fn from_png(
        bytes: &[u8],
        has_room: impl FnOnce(u64) -> bool,
    ) -> Result<Option<Self>, DecodingError> {
        let mut decoder = Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let (width, height) = decoder.read_header_info()?.size();
        if !has_room(u64::from(width) * u64::from(height)) {
            return Ok(None);
        }
        let mut reader = decoder.read_info()?;
        // Decoded in place, as a second buffer would be the peak of a small game's memory.
        let mut pixels = vec![0_u32; width as usize * height as usize];
        let frame = reader.next_frame(bytemuck::cast_slice_mut(&mut pixels))?;
        pixels.truncate(frame.width as usize * frame.height as usize);
        if frame.color_type == ColorType::GrayscaleAlpha {
            for at in (0..pixels.len()).rev() {
                let [grey, alpha] = bytemuck::cast_slice::<_, [u8; 2]>(&pixels)[at];
                pixels[at] = u32::from_be_bytes([alpha, grey, grey, grey]);
            }
        } else {
            pixels.iter_mut().for_each(|rgba| *rgba = u32::from_be(*rgba).rotate_right(8));
        }
        Ok(Some(Self { width: frame.width, height: frame.height, pixels }))
    }
}
