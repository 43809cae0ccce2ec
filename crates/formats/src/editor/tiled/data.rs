//! A tile layer's cells, from any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::raw::{Data, Gid};
use crate::finding::{Finding, quoted};

/// Decodes exactly `width` by `height` cells, and never unpacks more than that.
pub(super) fn decode(
    data: Data,
    compression: &str,
    (width, height): (u32, u32),
) -> Result<Vec<u32>, Finding> {
    let count = width as usize * height as usize;
    let cells = match data {
        Data::Numbers(cells) => cells,
        Data::Csv(text) => csv(&text, count)?,
        Data::Base64(text) => unpack(&base64(&text)?, compression, count)?,
    };
    if cells.len() == count {
        return Ok(cells);
    }
    let found = if cells.len() > count { "more".to_owned() } else { cells.len().to_string() };
    let message = format!(
        "its size is {width} by {height}, which is {count} cells, but its data has {found}"
    );
    Err(Finding::unreadable(message).with_help("open the map in Tiled and save it again"))
}

fn csv(text: &str, count: usize) -> Result<Vec<u32>, Finding> {
    let mut cells = Vec::with_capacity(count.min(text.len() / 2 + 1));
    let fields = text.as_bytes().split(|byte| *byte == b',' || byte.is_ascii_whitespace());
    for field in fields.filter(|field| !field.is_empty()).take(count + 1) {
        if let [digit @ b'0'..=b'9'] = field {
            cells.push((digit - b'0').into());
            continue;
        }
        let field = String::from_utf8_lossy(field);
        let gid = field.parse::<i64>().ok().and_then(|number| Gid::try_from(number).ok());
        let wrong =
            || Finding::unreadable(format!("{} in its data is not a tile id", quoted(&field)));
        cells.push(gid.ok_or_else(wrong)?.0);
    }
    Ok(cells)
}

fn base64(text: &str) -> Result<Vec<u8>, Finding> {
    let text = text.trim().trim_end_matches('=');
    let unwrapped = || text.split_ascii_whitespace().collect::<String>();
    STANDARD_NO_PAD
        .decode(text)
        .or_else(|_| STANDARD_NO_PAD.decode(unwrapped()))
        .map_err(|error| Finding::unreadable(format!("its Base64 data is damaged: {error}")))
}

fn unpack(bytes: &[u8], compression: &str, count: usize) -> Result<Vec<u32>, Finding> {
    let damaged = |error: &dyn std::fmt::Display| {
        Finding::unreadable(format!("its {compression} data is damaged: {error}"))
    };
    let mut reader: Box<dyn Read> = match compression.to_ascii_lowercase().as_str() {
        "" | "none" => Box::new(bytes),
        "gzip" => Box::new(GzDecoder::new(bytes)),
        "zlib" => Box::new(ZlibDecoder::new(bytes)),
        "zstd" => Box::new(StreamingDecoder::new(bytes).map_err(|error| damaged(&error))?),
        _ => {
            let message = format!("the compression {} is not known", quoted(compression));
            return Err(Finding::unreadable(message).with_help("use zlib, gzip or zstd"));
        }
    };
    // In pieces, so that the bytes and the cells are never both held whole.
    let (mut cells, mut piece) = (Vec::new(), Vec::new());
    while cells.len() <= count {
        let wanted = (count + 1 - cells.len()).min(1 << 14);
        piece.clear();
        reader
            .by_ref()
            .take(4 * wanted as u64)
            .read_to_end(&mut piece)
            .map_err(|error| damaged(&error))?;
        let (words, rest) = piece.as_chunks();
        if !rest.is_empty() {
            return Err(Finding::unreadable("its data ends in the middle of a cell"));
        }
        cells.extend(words.iter().map(|&word| u32::from_le_bytes(word)));
        if words.len() < wanted {
            break;
        }
    }
    cells.shrink_to_fit();
    Ok(cells)
}
