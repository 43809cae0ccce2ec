//! A level as a part of an address.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::Refusal;

/// Links are stored, so what follows this never changes its meaning.
const VERSION: &str = "1.";
/// In characters. Few programs pass on a longer address whole.
const LONGEST: usize = 100_000;
/// The text of the largest level that can be edited is shorter.
const MOST_BYTES: u64 = 4 << 20;

pub fn encode(text: &str) -> Result<String, Refusal> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    let packed = packer.write_all(text.as_bytes()).and_then(|()| packer.finish());
    let link = VERSION.to_owned() + &BASE64.encode(packed.map_err(|error| error.to_string())?);
    if link.len() > LONGEST || text.len() as u64 > MOST_BYTES {
        return Err("this level is too large for a link; download it instead".to_owned());
    }
    Ok(link)
}

pub fn decode(link: &str) -> Result<String, Refusal> {
    const TOO_LARGE: &str = "this link is too large to be a level";
    const DAMAGED: &str = "this link is damaged: it may have been cut short when it was copied";
    if link.len() > LONGEST {
        return Err(TOO_LARGE.to_owned());
    }
    let Some(packed) = link.strip_prefix(VERSION) else {
        let is_newer = link.split_once('.').is_some_and(|it| it.0.parse::<u32>().is_ok());
        return Err(if is_newer { "this link is from a newer Tilehop" } else { DAMAGED }.to_owned());
    };
    let (packed, mut bytes) = (BASE64.decode(packed).map_err(|_| DAMAGED)?, Vec::new());
    ZlibDecoder::new(&packed[..])
        .take(MOST_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|_| DAMAGED)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(TOO_LARGE.to_owned());
    }
    String::from_utf8(bytes).map_err(|_| DAMAGED.to_owned())
}
