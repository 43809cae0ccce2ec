//! A glyph from outside the sheet, and the bytes in which such glyphs travel to another build.

use std::collections::BTreeMap;
use std::ops::Range;

/// The rows that a glyph may use. An accent on a capital rises above its line.
pub(super) const ROWS: Range<i32> = -3..11;
const HEIGHT: usize = (ROWS.end - ROWS.start) as usize;

/// What packed glyphs begin with. The digit is the layout's version.
const MAGIC: &[u8] = b"THG1";
/// A character, an advance and the rows, little-endian.
const PACKED_SIZE: usize = 4 + 1 + 2 * HEIGHT;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bitmap {
    pub advance: u8,
    /// The lowest bit is the leftmost pixel.
    pub rows: [u16; HEIGHT],
}

impl Bitmap {
    pub fn has(&self, x: i32, y: i32) -> bool {
        self.rows[(y - ROWS.start) as usize] >> x & 1 == 1
    }

    pub fn set(&mut self, x: i32, y: i32) {
        if (0..u16::BITS as i32).contains(&x) && ROWS.contains(&y) {
            self.rows[(y - ROWS.start) as usize] |= 1 << x;
        }
    }

    /// As narrow as its ink, which makes a monospaced font proportional.
    pub fn trimmed(self) -> Self {
        match self.rows.iter().fold(0, |all, row| all | row) {
            0 => self,
            ink => Self {
                advance: (ink.ilog2() - ink.trailing_zeros() + 2) as u8,
                rows: self.rows.map(|row| row >> ink.trailing_zeros()),
            },
        }
    }
}

/// Glyphs that came as bytes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pack(pub(super) BTreeMap<char, Bitmap>);

impl Pack {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        for (&character, bitmap) in &self.0 {
            bytes.extend(u32::from(character).to_le_bytes());
            bytes.push(bitmap.advance);
            bytes.extend(bitmap.rows.iter().flat_map(|row| row.to_le_bytes()));
        }
        bytes
    }

    /// These glyphs and those in `bytes`, unless the bytes are damaged.
    pub fn with(&self, bytes: &[u8]) -> Option<Self> {
        let (records, []) = bytes.strip_prefix(MAGIC)?.as_chunks::<PACKED_SIZE>() else {
            return None;
        };
        let mut pack = self.clone();
        for record in records {
            let (character, rest) = record.split_first_chunk()?;
            let rows =
                std::array::from_fn(|y| u16::from_le_bytes([rest[1 + 2 * y], rest[2 + 2 * y]]));
            let character = char::from_u32(u32::from_le_bytes(*character))?;
            pack.0.insert(character, Bitmap { advance: rest[0], rows });
        }
        Some(pack)
    }
}
