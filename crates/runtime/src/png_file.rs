//! Reading and writing PNG files.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tilehop_core::scenery::Picture;
use tilehop_core::seam::Frame;

use crate::Image;

/// The most pixels that an image may have: 64 MiB of memory.
const MAX_PIXELS: u64 = 4096 * 4096;
const MAX_FILE_BYTES: u64 = 64 << 20;

/// Why an image could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The file could not be read.
    #[error("{0}")]
    Io(io::Error),
    /// The path names a folder, a pipe or a device.
    #[error("not a regular file")]
    NotAFile,
    /// The bytes are not a whole PNG.
    #[error("not a valid PNG: {0}")]
    Damaged(String),
    /// The image has more than 4096×4096 pixels, or its file more than 64 MiB.
    #[error("too large: the limit is 16 million pixels and 64 MiB")]
    TooLarge,
}

/// A picture could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct SaveError {
    path: PathBuf,
    cause: io::Error,
}

impl Image {
    /// Decodes a PNG of any colour type.
    ///
    /// # Errors
    /// If the bytes are not a PNG, or it is too large.
    pub fn from_png(bytes: &[u8]) -> Result<Self, ImageError> {
        let decoded = Picture::from_png(bytes, |pixels| pixels <= MAX_PIXELS);
        let decoded = decoded.map_err(|error| ImageError::Damaged(error.to_string()))?;
        let Picture { width, height, pixels } = decoded.ok_or(ImageError::TooLarge)?;
        Ok(Self::from_fn(width, height, |x, y| pixels[(y * width + x) as usize]))
    }

    /// Reads a PNG file.
    ///
    /// # Errors
    /// If the file cannot be read, is not a PNG, or is too large.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ImageError> {
        // Checked before opening, since opening a pipe waits for its writer.
        let metadata = fs::metadata(&path).map_err(ImageError::Io)?;
        if !metadata.is_file() {
            return Err(ImageError::NotAFile);
        }
        if metadata.len() > MAX_FILE_BYTES {
            return Err(ImageError::TooLarge);
        }
        let mut bytes = Vec::new();
        let file = fs::File::open(path).map_err(ImageError::Io)?;
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(ImageError::Io)?;
        Self::from_png(&bytes)
    }
}

/// Encodes a frame as a PNG.
///
/// # Errors
/// If the frame has no pixels.
pub fn encode_png(frame: &Frame) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, frame.width(), frame.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut data = Vec::with_capacity(frame.pixels().len() * 3);
    for pixel in frame.pixels() {
        data.extend_from_slice(&pixel.to_be_bytes()[1..]);
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&data)?;
    writer.finish()?;
    Ok(bytes)
}

/// Writes a frame to a PNG file.
///
/// # Errors
/// If the file cannot be written, or the frame has no pixels.
pub fn save_png(frame: &Frame, path: impl AsRef<Path>) -> Result<(), SaveError> {
    let path = path.as_ref();
    encode_png(frame)
        .and_then(|bytes| fs::write(path, bytes))
        .map_err(|cause| SaveError { path: path.to_owned(), cause })
}
