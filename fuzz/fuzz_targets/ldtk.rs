//! LDtk projects.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.windows(4).any(|word| word == b"defs") {
        tilehop_fuzz::level(bytes);
    }
});
