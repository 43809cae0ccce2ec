//! A level's own art, and the starter levels.

use std::path::Path;
use std::process::Command;

use tilehop_core::scenery::{Area, Depth, Scenery};
use tilehop_core::seam::Frame;
use tilehop_formats::{Level, Loader};
use tilehop_runtime::{Canvas, Image};

use crate::support::*;

/// A sheet in which no two pixels are alike, with some that are clear and some half clear.
fn sheet(width: u32, height: u32) -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        [
            (x * 5) as u8,
            (y * 7) as u8,
            (x * y) as u8,
            [255, 255, 0, 255, 128][(x + 2 * y) as usize % 5],
        ]
    };
    let pixels: Vec<u8> =
        (0..height).flat_map(|y| (0..width).flat_map(move |x| pixel(x, y))).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// All eight flips, a margin and spacing, large and shifted tiles, groups, opacity, a hidden layer,
/// an image layer and turned tile objects. An opaque image is behind it all, as
/// `tmxrasterizer` draws no background colour.
fn busy_map(order: &str) -> Folder {
    let flips: Vec<u32> =
        (0..32).map(|cell| if cell < 8 { 0 } else { (cell % 4 + 1) | (cell % 8) << 29 }).collect();
    let large: Vec<u32> =
        (0..32).map(|cell| [0, 5, 6 | 1 << 31, 0, 5 | 1 << 29, 0, 0][cell % 7]).collect();
    let turned = |turn: i32| {
        format!(
            r#"<object gid="{}" x="{}" y="32" width="16" height="16" rotation="{}"/>"#,
            2 | (turn as u32 % 2) << 31,
            24 + 24 * turn,
            90 * turn
        )
    };
    let body = [
        r#"<tileset firstgid="1" name="a" tilewidth="16" tileheight="16" margin="1" spacing="2"><image source="a.png" width="36" height="36"/></tileset>"#.to_owned(),
        r#"<tileset firstgid="5" name="b" tilewidth="24" tileheight="32"><tileoffset x="-3" y="2"/><image source="b.png" width="48" height="32"/></tileset>"#.to_owned(),
        r#"<imagelayer name="Paper"><image source="paper.png"/></imagelayer>"#.to_owned(),
        r#"<imagelayer name="Sky" offsetx="70" offsety="3"><image source="b.png"/></imagelayer>"#.to_owned(),
        layer_of("Ground", (8, 4), &flips),
        layer_of("Hidden", (8, 4), &[3; 32]).replace("<layer ", "<layer visible=\"0\" "),
        format!(r#"<group name="Trees" opacity="0.8">{}</group>"#, layer_of("Near", (8, 4), &large).replace("<layer ", "<layer opacity=\"0.5\" ")),
        objects("Decoration", &(0..4).map(turned).collect::<String>()),
        layer("Foreground", "........ ........ ..4..... ........"),
    ];
    let map =
        tmx((8, 4), &body.concat()).replace("<map ", &format!("<map renderorder=\"{order}\" "));
    let folder = Folder::with(&[("a.tmx", &map)]);
    folder.write("a.png", sheet(36, 36));
    folder.write("b.png", sheet(48, 32));
    folder.write("paper.png", tilehop_runtime::encode_png(&Frame::new(128, 64)).unwrap());
    folder
}

fn run_tiled(program: &str, arguments: &[&Path]) {
    let output = Command::new(program)
        .args(arguments)
        .env("QT_QPA_PLATFORM", "offscreen")
        .output()
        .expect("Tiled is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs Tiled"]
fn our_drawing_equals_tmxrasterizers() {
    for order in ["right-down", "left-up"] {
        let folder = busy_map(order);
        run_tiled(
            "tmxrasterizer",
            &[Path::new("--no-smoothing"), &folder.path("a.tmx"), &folder.path("theirs.png")],
        );
        let theirs = Image::load(folder.path("theirs.png")).unwrap();
        let mut ours = Frame::new(128, 64);
        Canvas::new(&mut ours).scenery(&folder.level("a.tmx").look.scenery.unwrap());
        for (x, y) in (0..64).flat_map(|y| (0..128).map(move |x| (x, y))) {
            assert_eq!(
                ours.pixel(x, y).map(|pixel| pixel | 0xFF00_0000),
                Some(theirs.pixel(x, y)),
                "{order} at {x}, {y}"
            );
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_opens_our_starter_and_saves_the_same_level() {
    let folder = Folder::with(&[]);
    for (format, name) in [("json", "a.tmj"), ("tmx", "a.tmx")] {
        run_tiled(
            "tiled",
            &[
                Path::new("--export-map"),
                Path::new(format),
                &starter("tiled-starter.tmx"),
                &folder.path(name),
            ],
        );
        assert_eq!(
            folder.level(name).world.unwrap().stage(),
            starter_level("tiled-starter.tmx").world.unwrap().stage()
        );
    }
}

fn starter_level(name: &str) -> Level {
    Loader::default().with_art(true).load(starter(name)).unwrap().levels.remove(0)
}

fn count(scenery: &Scenery, depth: Depth, column: i32, row: i32) -> usize {
    scenery
        .pieces_in(
            depth,
            Area { x: column * 16, y: row * 16, width: 16, height: 16 },
            &mut Vec::new(),
        )
        .count()
}

#[test]
fn the_starters_need_no_guess_and_leave_what_changes_to_the_game() {
    for name in ["tiled-starter.tmx", "ldtk-starter.ldtk"] {
        let level = starter_level(name);
        assert_eq!(level.findings, []);
        let (world, scenery) = (level.world.unwrap(), level.look.scenery.unwrap());
        for (cell, tile) in world.stage().tiles() {
            let pieces = count(&scenery, Depth::Behind, cell.column, cell.row);
            match tile.symbol() {
                Some('o' | 'K' | 'D' | 'C') => assert_eq!(pieces, 0, "{name} {cell:?}"),
                Some('.') | None => {}
                Some(_) => assert_eq!(
                    pieces > 0,
                    scenery.shows(cell.column as u32, cell.row as u32),
                    "{name} {cell:?}"
                ),
            }
        }
    }
}

#[test]
fn a_plain_zone_gets_the_built_in_art_only_where_it_takes_effect() {
    let sheet_entry = r#"<image source="a.png"/>"#;
    let water = objects("Water", r#"<object x="16" y="0" width="16" height="32"/>"#);
    let folder = Folder::with(&[(
        "a.tmx",
        &tmx((2, 2), &(tileset(sheet_entry) + &layer("Ground", ".. 11") + &water)),
    )]);
    folder.write("a.png", sheet(16, 16));
    let scenery = folder.level("a.tmx").look.scenery.unwrap();
    assert_eq!(
        [(0, 0), (1, 0), (1, 1)].map(|(column, row)| scenery.shows(column, row)),
        [true, false, true]
    );
}

#[test]
fn a_foreground_is_in_front() {
    let scenery = busy_map("right-down").level("a.tmx").look.scenery.unwrap();
    assert_eq!(
        [(2, 2), (3, 2)].map(|(column, row)| count(&scenery, Depth::InFront, column, row)),
        [1, 0]
    );
}

#[test]
fn without_a_usable_image_the_level_plays_with_a_note() {
    let (folder, whole) = (busy_map("right-down"), sheet(36, 36));
    for (bytes, words) in [(&b"GIF89a"[..], "not a PNG"), (&whole[..100], "damaged")] {
        folder.write("a.png", bytes);
        let level = folder.level("a.tmx");
        assert!(level.world.is_some() && level.look.scenery.is_none());
        assert_noted(&level, words);
    }
    std::fs::remove_file(folder.path("a.png")).unwrap();
    assert_noted(
        &folder.level("a.tmx"),
        "the built-in art is drawn, as the image \"a.png\" is missing",
    );
}
