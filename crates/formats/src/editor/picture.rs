//! PNG files to pictures.

use png::{ColorType, Decoder, Transformations};
use tilehop_core::scenery::Picture;

use crate::limits::Allowance;

/// 8,192 by 4,096: larger than any tileset that a graphics card of today's engines is given.
const MOST_PIXELS: u64 = 1 << 25;

/// `transparent` is a colour, `0xRRGGBB`, that is to be drawn as nothing.
pub(super) fn decode(
    bytes: &[u8],
    transparent: Option<u32>,
    pixels: &mut Allowance,
) -> Result<Picture, String> {
    if !bytes.starts_with(b"\x89PNG") {
        return Err("it is not a PNG".to_owned());
    }
    let damaged = |error: png::DecodingError| format!("it is damaged: {error}");
    let mut decoder = Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let count = u64::from(width) * u64::from(height);
    if count > MOST_PIXELS {
        return Err(format!("{width} by {height} pixels is too large"));
    }
    pixels.spend(count).map_err(|finding| finding.message)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut buffer).map_err(damaged)?;
    let keyed = |[red, green, blue, alpha]: [u8; 4]| {
        let pixel = u32::from_be_bytes([alpha, red, green, blue]);
        if transparent == Some(pixel & 0xFF_FFFF) { 0 } else { pixel }
    };
    let buffer = &buffer[..frame.buffer_size()];
    let pixels = match frame.color_type {
        ColorType::GrayscaleAlpha => buffer
            .as_chunks()
            .0
            .iter()
            .map(|&[grey, alpha]| keyed([grey, grey, grey, alpha]))
            .collect(),
        _ => buffer.as_chunks().0.iter().copied().map(keyed).collect(),
    };
    Ok(Picture { width: frame.width, height: frame.height, pixels })
}
