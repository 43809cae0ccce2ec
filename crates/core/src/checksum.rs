//! A hash that is the same on every machine, which `core::hash` is not.

/// 64-bit FNV-1a over explicit little-endian bytes. It detects drift, not tampering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub(crate) fn write_all<T: Into<i128>>(&mut self, values: impl IntoIterator<Item = T>) {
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
