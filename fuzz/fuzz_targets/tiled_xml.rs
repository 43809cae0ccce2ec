//! TMX maps, with the tilesets and images in them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"<") {
        tilehop_fuzz::level(bytes);
    }
});
