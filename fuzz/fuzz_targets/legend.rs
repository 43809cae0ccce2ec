//! Legend files, each then used on a level of characters, one of numbers and one of Tiled's.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = tilehop_formats::Options::default();
    options.legend = Some(tilehop_fuzz::saved("given.toml", bytes));
    let Ok(loader) = tilehop_formats::Loader::new(&options) else { return };
    let tiled = include_str!("../../cases/editors/tile-props/speed.tmx");
    for level in ["1.-x~G\n#H##b#", "0,7,0,9,8,0\n1,2,3,1,1,1", tiled] {
        tilehop_fuzz::check(&loader.load_text("level.txt", level).unwrap());
    }
});
