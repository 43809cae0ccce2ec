//! Tuning files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(tuning) = tilehop_formats::load_tuning(tilehop_fuzz::saved("tuning.toml", bytes)) {
        assert_eq!(tuning.to_builder().build().unwrap(), tuning);
    }
});
