//! Tiled's syntaxes, encodings and references.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;
use tilehop_core::Cell;

use crate::support::*;

const GIDS: [u32; 6] = [0, 0, 0x8000_0001, 1, 0xF000_0002, 300];

pub fn packed(gids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => out = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => out = bytes,
    }
    STANDARD.encode(out)
}

/// The same cells, as XML and as JSON, in every encoding.
pub fn encodings(gids: &[u32]) -> Vec<String> {
    let xml = |data: String| {
        tmx((3, 2), &format!(r#"<layer name="Ground" width="3" height="2">{data}</layer>"#))
    };
    let json = |data, compression: &str| {
        let layer = json!({"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, "data": data, "compression": compression});
        json!({"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "novelty": [{}], "layers": [layer]}).to_string()
    };
    let tiles: String = gids
        .iter()
        .map(|gid| if *gid == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{gid}"/>"#) })
        .collect();
    let mut maps = vec![
        xml(format!("<data>{tiles}</data>")),
        xml(format!("<data encoding=\"csv\">\n{},\n</data>", commas(gids))),
        json(json!(gids), ""),
    ];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let data = packed(gids, compression);
        maps.push(xml(format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n {}\n {}\n</data>",
            &data[..8],
            &data[8..]
        )));
        maps.push(json(json!(data), compression));
    }
    maps
}

#[test]
fn every_encoding_gives_the_same_stage() {
    for text in encodings(&GIDS) {
        assert_eq!(drawn(&read("a.json", &text)), "P.# ###", "{text}");
    }
}

#[test]
fn data_that_disagrees_with_the_size_is_refused_in_every_encoding() {
    for (gids, words) in [
        (&GIDS[..5], "6 cells, but its data has 5"),
        (&[1; 900][..], "6 cells, but its data has more"),
    ] {
        for text in encodings(gids) {
            assert_refused(&read("a.tmx", &text), "unreadable", words);
        }
    }
}

#[test]
fn damage_is_named() {
    let with_data =
        |data: &str| read("a.tmx", &tmx((1, 1), &format!(r#"<layer name="G">{data}</layer>"#)));
    assert_refused(
        &with_data(r#"<data encoding="csv">x</data>"#),
        "unreadable",
        "layer \"G\": \"x\" in its data",
    );
    assert_refused(&with_data(r#"<data encoding="csv">-1</data>"#), "unreadable", "not a tile id");
    assert_refused(
        &with_data(r#"<data encoding="base64">?</data>"#),
        "unreadable",
        "Base64 data is damaged",
    );
    assert_refused(
        &with_data(r#"<data encoding="base64" compression="zlib">AQAAAA==</data>"#),
        "unreadable",
        "zlib data is damaged",
    );
    assert_refused(
        &with_data(r#"<data encoding="base64" compression="lzma">AQAAAA==</data>"#),
        "unreadable",
        "\"lzma\" is not known",
    );
    assert_refused(
        &with_data(r#"<data encoding="hex"/>"#),
        "unreadable",
        "line 3, column 23: `encoding`",
    );
    assert_refused(&with_data(""), "unreadable", "no data");
    let map = tmx((1, 2), &layer("Ground", ". 1"));
    assert_refused(&read("a.tmx", &map[..map.len() - 20]), "unreadable", "cut short");
    assert_refused(
        &read("a.tmx", &map.replace("tilewidth=\"16\"", "tilewidth=\"0\"")),
        "unreadable",
        "tile size is 0 by 16",
    );
    assert_refused(
        &read("a.tmx", &map.replace("orthogonal", "isometric")),
        "unreadable",
        "\"isometric\", not orthogonal",
    );
    assert_refused(&read("a.json", "{\"tilewidth\": 8,\n\"layers\": 4}"), "unreadable", "line 2");
    assert_refused(
        &read("a.json", "// Mine\n{\"tilewidth\": 8}"),
        "unreadable",
        "cannot have comments",
    );
    assert_refused(
        &read("a.json", r#"{"tilewidth": 8, "layers": [], "width": -1}"#),
        "unreadable",
        "a whole number in range",
    );
}

#[test]
fn an_old_document_type_is_passed_over() {
    let map =
        tmx((1, 2), &layer("Ground", ". 1")).replace("?>", "?><!DOCTYPE map SYSTEM \"map.dtd\">");
    assert_eq!(drawn(&read("a.tmx", &map)), "P #");
}

#[test]
fn an_infinite_map_is_cropped_and_keeps_the_editors_cells() {
    let chunks = r#"<chunk x="-4" y="-2" width="4" height="2">0,0,0,0,0,0,1,1</chunk><chunk x="0" y="-2" width="4" height="2">0,0,0,0,1,0,0,0</chunk>"#;
    let body = format!(
        r#"<layer name="Ground" width="9" height="9"><data encoding="csv">{chunks}</data></layer><layer name="None"><data encoding="csv"/></layer>"#
    ) + &objects(
        "Things",
        r#"<object name="player" x="-16" y="-32" width="16" height="16"/>"#,
    );
    let file = tilehop_formats::Loader::default()
        .load_text("a.tmx", &tmx((9, 9), &body).replace("<map ", "<map infinite=\"1\" "))
        .unwrap();
    assert_eq!(drawn(&file.levels[0]), ".P. ###");
    assert_eq!(file.levels[0].locate(Cell::new(1, 0)).to_string(), "column -1, row -2");
    assert_eq!(
        file.layers
            .iter()
            .map(|layer| (layer.width, layer.height, layer.cells))
            .collect::<Vec<_>>(),
        [(3, 1, 3), (0, 0, 0)]
    );
}

#[test]
fn groups_pass_on_their_offsets_and_their_names() {
    let inner = format!(
        r#"<group name="b" offsety="16">{}{}</group>"#,
        layer("c", "11. ..."),
        objects("d", r#"<object name="hero" x="4" y="-8"/>"#)
    );
    let level = read(
        "a.tmx",
        &tmx(
            (3, 2),
            &format!(
                r#"{}<group name="Collision" offsetx="16">{inner}</group>"#,
                layer("Ground", "111 111")
            ),
        ),
    );
    assert_eq!(drawn(&level), ".P. .##");
    assert_noted(&level, "by its group's name \"Collision\"");
}

#[test]
fn tilesets_and_templates_of_either_syntax_are_followed_from_where_they_lie() {
    let old_json = r#"{"name": "t", "tilewidth": 16, "tileheight": 16, "tileproperties": {"0": {"solid": "true"}}, "tiles": {"1": {"type": "coin"}}}"#;
    let things = r#"<object template="parts\hero.tj" x="0" y="0"/><object template="parts/gem.tx" x="16" y="16"/><object template="parts/hero.tj" name="exit" x="32" y="0"/>"#;
    let body = format!(
        r#"<tileset firstgid="5" source="..\Sets\TILES.json"/>{}{}"#,
        layer("a", "... 555"),
        objects("b", things)
    );
    let folder = Folder::with(&[
        ("sets/tiles.json", old_json),
        (
            "maps/parts/hero.tj",
            r#"{"type": "template", "object": {"name": "hero", "width": 16, "height": 16}}"#,
        ),
        (
            "maps/parts/gem.tx",
            r#"<template><tileset firstgid="1" source="../../sets/tiles.json"/><object gid="2"/></template>"#,
        ),
        ("maps/a.tmx", &tmx((3, 2), &body)),
    ]);
    let file = folder.file("maps/a.tmx");
    assert_eq!((drawn(&file.levels[0]), codes(&file.levels[0])), ("PoG ###".to_owned(), vec![]));
    assert!(
        ["tiles.json", "hero.tj", "gem.tx"]
            .iter()
            .all(|name| file.files.iter().any(|file| file.ends_with(name)))
    );
}

#[test]
fn a_missing_tileset_still_plays_but_settles_nothing() {
    let folder = Folder::with(&[(
        "a.tmx",
        &tmx(
            (1, 2),
            &format!(r#"<tileset firstgid="1" source="t.tsx"/>{}"#, layer("Ground", ". 1")),
        ),
    )]);
    let file = folder.file("a.tmx");
    assert_eq!(drawn(&file.levels[0]), "P #");
    assert!(file.levels[0].unmodelled_help.as_ref().unwrap().contains("\"t.tsx\" is missing"));
    assert!(file.files.contains(&folder.path("t.tsx")));
}

#[test]
fn references_cannot_loop_or_name_what_is_no_file() {
    let cases = [
        (r#"<tileset firstgid="1" source="t.tsx"/>"#, "only refers to another tileset"),
        (r#"<tileset firstgid="1" source="a.tmx"/>"#, "not a Tiled tileset"),
        (r#"<tileset firstgid="1" source="."/>"#, "not a regular file"),
        (r#"<objectgroup><object template="t.tx"/></objectgroup>"#, "made from a template itself"),
    ];
    let folder = Folder::with(&[
        ("t.tsx", r#"<tileset source="t.tsx"/>"#),
        ("t.tx", r#"<template><object template="t.tx"/></template>"#),
    ]);
    for (reference, words) in cases {
        folder.write("a.tmx", tmx((1, 2), &format!("{reference}{}", layer("Ground", ". 1"))));
        assert_refused(&folder.level("a.tmx"), "unreadable", words);
    }
}

#[test]
fn properties_set_the_tuning_and_the_gravity() {
    let folder = Folder::with(&[("feel.toml", "run_speed = 4\njump_height = 2")]);
    let level = |pairs: &[(&str, &str)]| {
        folder.write("a.tmx", tmx((1, 2), &(properties(pairs) + &layer("Ground", ". 1"))));
        folder.level("a.tmx")
    };
    let set = level(&[
        ("jumpHeight", "6"),
        ("tuning", "feel.toml"),
        ("gravity_scale", "0.5"),
        ("tuning.width", "0.5"),
        ("height", "480"),
        ("theme", "Sea"),
        ("allow", "soft-lock, guessed"),
    ]);
    let world = set.world.unwrap();
    let values = ["run_speed", "jump_height", "width", "height"]
        .map(|key| world.tuning().get(key).unwrap().to_string());
    assert_eq!(
        (values, world.stage().gravity_scale()),
        (["4", "6", "0.5", "0.9375"].map(String::from), 0.5)
    );
    assert_eq!((set.look.theme.as_deref(), set.allow.len()), (Some("sea"), 2));
    assert_eq!(level(&[("tuning", "classic")]).world.unwrap().tuning().tick_rate(), 50);
    assert_noted(&level(&[("gravity", "-9.8")]), "is passed over");
    assert_refused(
        &level(&[("jump_height", "900")]),
        "unreadable",
        "the property \"jump_height\": jump_height must be",
    );
    assert_refused(&level(&[("tuning", "gone.toml")]), "unreadable", "nor a file that exists");
}
