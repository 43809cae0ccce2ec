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
        let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut buffer)?;
        let buffer = &buffer[..frame.buffer_size()];
        let grey = |&[grey, alpha]: &[u8; 2]| u32::from_be_bytes([alpha, grey, grey, grey]);
        let pixels = match frame.color_type {
            ColorType::GrayscaleAlpha => buffer.as_chunks().0.iter().map(grey).collect(),
            _ => buffer
                .as_chunks()
                .0
                .iter()
                .map(|&it| u32::from_be_bytes(it).rotate_right(8))
                .collect(),
        };
        Ok(Some(Self { width: frame.width, height: frame.height, pixels }))
    }
}
