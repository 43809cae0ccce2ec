//! Tiled's projects and worlds, beside maps that use them.

#![no_main]

use tilehop_fuzz::{check, saved};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    saved("game.tiled-project", bytes);
    saved("b.tmx", include_bytes!("../../cases/editors/list/enum-int.tmx"));
    let map = saved("a.tmx", include_bytes!("../../cases/editors/class-member/case.tmx"));
    for path in [map, saved("game.world", bytes)] {
        check(&tilehop_formats::Loader::default().load(path).unwrap());
    }
});
