//! Tiled's JSON maps.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.windows(9).any(|word| word == b"tilewidth") {
        tilehop_fuzz::level(bytes);
    }
});
