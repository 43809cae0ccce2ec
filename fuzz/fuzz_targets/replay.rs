//! Replay files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    use tilehop_formats::Replay;

    if let Ok(replay) = Replay::load(tilehop_fuzz::saved("run.replay", bytes)) {
        assert_eq!(Replay::parse(&replay.to_string()).unwrap(), replay);
    }
});
