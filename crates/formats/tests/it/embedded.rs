//! Levels that are built into a game read as they do from disk.

use tilehop_formats::{Files, Level, Loader, embed};

use crate::support::*;

fn loader_of(files: Files) -> Loader {
    Loader::default().with_art(true).with_files(files)
}

fn in_memory(files: &[(&str, &str)]) -> Loader {
    loader_of(files.iter().map(|&(name, text)| (name, text.as_bytes().to_vec())).collect())
}

#[track_caller]
fn assert_alike(embedded: &Level, on_disk: &Level) {
    let all = |level: &Level| {
        let stage = level.world.as_ref().map(|world| world.stage().clone());
        (stage, level.to_map(), level.findings.clone(), level.notes.clone())
    };
    assert_eq!(all(embedded), all(on_disk));
    assert!(embedded.look == on_disk.look);
}

#[test]
fn the_starters_come_with_their_tilesets_and_art() {
    let loader = loader_of(embed!(
        "../../../../maps/starters",
        ["tiled-starter.tmx", "ldtk-starter.ldtk", "tiles.tsx", "tiles.png"]
    ));
    for name in ["tiled-starter.tmx", "ldtk-starter.ldtk"] {
        let level = loader.load(name).unwrap().levels.remove(0);
        assert!(level.world.is_some() && level.look.scenery.is_some(), "{name}");
        let on_disk = Loader::default().with_art(true).load(starter(name)).unwrap();
        assert_alike(&level, &on_disk.levels[0]);
    }
}

#[test]
fn files_find_each_other_and_are_missed_as_on_disk() {
    let set = r#"<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png" width="32" height="16"/><tile id="1" type="coin"/></tileset>"#;
    let body = properties(&[("tuning", "../slow.toml")])
        + r#"<tileset firstgid="1" source="..\Sets\T.tsx"/>"#
        + &layer("Ground", ".2.. 1111")
        + &objects(
            "All",
            r#"<object type="Zork" x="8" y="8"/><object template="../sets/./end.tx" x="56" y="8"/>"#,
        );
    let map = tmx((4, 2), &body);
    let whole = [
        ("maps/a.tmx", &*map),
        ("sets/t.tsx", set),
        ("sets/t.png", "not a picture"),
        ("sets/end.tx", r#"<template><object type="Goal"/></template>"#),
        ("slow.toml", "run_speed = 3"),
        ("legend.toml", "[objects]\nZork = 'start'"),
    ];
    let compare = |files: &[(&str, &str)]| {
        let level = in_memory(files).load(files[0].0).unwrap().levels.remove(0);
        assert_alike(&level, &Folder::with(files).level(files[0].0));
        level
    };
    assert_eq!(drawn(&compare(&whole)), "Po.G ####");
    for nth in 1..whole.len() {
        let mut files = whole.to_vec();
        files.remove(nth);
        assert_ne!(compare(&files).notes, compare(&whole).notes, "without {}", whole[nth].0);
    }
    let vglc = r#"{"tiles": {"q": ["solid"], "z": ["passable"]}}"#;
    assert_eq!(
        drawn(&compare(&[("a/b.txt", "zzzz\nzzzz\nqqqq"), ("any.json", vglc)])),
        ".... P... ####"
    );
}

#[test]
fn a_bad_call_names_its_cause_and_the_disk_is_never_tried() {
    let loader = in_memory(&[("a.map", "PG\n##"), ("a.legend.toml", "[characters]\nx = 'zork'")]);
    let error = loader.load("a.map").unwrap_err().to_string();
    assert!(error.starts_with("bad legend a.legend.toml: ") && error.contains("zork"), "{error}");
    let error = loader.load(starter("tiled-starter.tmx")).unwrap_err().to_string();
    assert!(
        error.contains("not among the embedded files") && error.contains("\"a.map\""),
        "{error}"
    );
}
