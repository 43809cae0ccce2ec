//! Finding the levels in a folder.

use tilehop_formats::{Error, find_levels};

use crate::support::*;

#[test]
fn levels_are_found_damaged_or_not_and_nothing_else_is() {
    let levels = [
        ("a.MAP", ""),
        ("b/cut.json", r#"{"infinite": false, "layers": [{"type": "tilelayer", "da"#),
        ("b/foreign.txt", "......\n.1.--X\n######"),
        ("b/map.json", r#"{"tilewidth": 8, "layers": []}"#),
        ("b/project.json", r#"{"defs": {}, "levels": []}"#),
        ("c.csv", "0,0\n1,1"),
        ("d.tmx", "<map"),
        ("e.ldtk", "{"),
        ("f.dat", "1\n2\nBB"),
    ];
    let others = [
        (
            "LICENSE",
            "Copyright the authors\n=====================\n\nPermission is given to do as you like,\nand nothing is promised.",
        ),
        ("notes.txt", "Remember to move the coin.\nThe second jump is too hard."),
        ("scores.csv", "name,score\nrabbit,twelve\nbeetle,three"),
        ("tiles.json", r#"{"tilewidth": 8, "tiles": []}"#),
        ("tiles.tsx", "<tileset/>"),
        ("tiles.xml", "<tileset/>"),
        ("package.json", r#"{"name": "game"}"#),
        ("game.js.map", r#"{"version":3}"#),
        ("legend.toml", ""),
        ("a.replay", "30\n40\n50"),
        ("e/Level_0.ldtkl", "{}"),
        ("e/backups/e_old.ldtk", "{}"),
        (".git/a.map", "P"),
        ("target/CACHEDIR.TAG", ""),
        ("target/a.map", "P"),
    ];
    let folder = Folder::with(&[&levels[..], &others].concat());
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(""), folder.path("b/circle")).unwrap();
    assert_eq!(find_levels(folder.path("")).unwrap(), levels.map(|(name, _)| folder.path(name)));
    assert!(matches!(find_levels(folder.path("e")), Err(Error::NoLevels(_))));
    assert!(matches!(find_levels(folder.path("nowhere")), Err(Error::Path { .. })));
}

#[test]
fn a_file_that_is_no_level_says_what_it_is() {
    let cases = [
        ("<?xml version=\"1.0\"?><tileset/>", "tileset"),
        ("{\"layerInstances\": []}", "open the project"),
        ("{\"a\": 1}", "neither"),
        ("<html></html>", "not a Tiled map"),
    ];
    for (text, words) in cases {
        assert_refused(&read("a.json", text), "unreadable", words);
    }
}
