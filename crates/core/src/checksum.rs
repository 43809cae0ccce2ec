//! A hash that is the same on every machine, which `core::hash` is not.

use crate::Body;

/// 64-bit FNV-1a over explicit little-endian bytes. It detects drift, not tampering.
///
/// ```
/// use tilehop_core::{Body, Cell, Checksum};
///
/// let (mut body, mut before) = (Body::new(Cell::new(1, 2).rect()), Checksum::new());
/// let mut after = before;
/// before.write_body(&body);
/// body.vx = 1;
/// after.write_body(&body);
/// assert_ne!(before.value(), after.value());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Checksum(u64);

impl Checksum {
    /// The checksum of nothing.
    pub const fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    /// Mixes in bytes.
    pub fn write_bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    /// Mixes in a number or a flag, as eight bytes.
    pub fn write(&mut self, value: impl Into<i128>) {
        self.write_bytes(&value.into().to_le_bytes()[..8]);
    }

    /// Mixes in a body's place, size, speed and footing.
    pub fn write_body(&mut self, body: &Body) {
        let Body { rect, vx, vy, grounded } = *body;
        self.write_all([rect.x, rect.y, rect.width, rect.height, vx, vy, grounded.into()]);
    }

    /// Mixes in each of `values`, as [`write`](Self::write) does.
    pub fn write_all<T: Into<i128>>(&mut self, values: impl IntoIterator<Item = T>) {
        values.into_iter().for_each(|value| self.write(value));
    }

    /// The hash of all that was written.
    pub const fn value(self) -> u64 {
        self.0
    }
}

impl Default for Checksum {
    fn default() -> Self {
        Self::new()
    }
}
