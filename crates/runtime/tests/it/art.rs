use std::fs;

use tilehop_assets::SHEETS;
use tilehop_core::{Cell, Sign};
use tilehop_runtime::{Art, Pose, Sprite, Theme};

use crate::{Rig, plain_png, world};

fn load(file: &str, bytes: &[u8]) -> Result<Art, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), bytes).unwrap();
    Art::load(folder.path(), 32).map_err(|error| error.to_string())
}

#[test]
fn a_sheet_of_any_resolution_replaces_that_sheet_alone() {
    for cell in [1, 24, 100] {
        let art = load("Player.PNG", &plain_png(4 * cell, 9 * cell, 0x123456)).unwrap();
        let player = art.player(Pose::Cheer, 3);
        assert_eq!((player.width(), player.pixel(47, 47)), (48, 0xff12_3456));
        assert_eq!(art.sprite(Sprite::Coin, 0), Art::builtin().sprite(Sprite::Coin, 0));
    }
}

#[test]
fn the_last_names_reach_the_last_rows() {
    assert_eq!(Sprite::Burr as u32 + 1, tilehop_assets::THINGS.rows);
    assert_eq!(Pose::Cheer as u32 + 1, tilehop_assets::PLAYER.rows);
}

#[test]
fn unusable_art_is_refused_with_its_cause() {
    let good = plain_png(4, 9, 0);
    let huge = {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, 50_000, 50_000).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[]).unwrap();
        drop(writer);
        bytes
    };
    for (file, bytes, cause) in [
        ("player.png", &b"GIF89a and so on"[..], "player.png: not a valid PNG"),
        ("player.png", &good[..good.len() / 2], "player.png: not a valid PNG"),
        ("player.png", &huge, "player.png: too large"),
        (
            "player.png",
            &plain_png(10, 9, 0),
            "10x9 pixels, which does not divide into 4 columns and 9 rows",
        ),
        ("hero.png", &good, "the sheets are font.png, logo.png, player.png"),
    ] {
        let message = load(file, bytes).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
    let missing = Art::load("no/such/folder", 32).unwrap_err().to_string();
    assert!(missing.starts_with("cannot read the art folder no/such/folder: "), "{missing}");
}

#[test]
fn sheets_of_the_smallest_and_oddest_sizes_can_be_drawn() {
    for (wide, high) in [(1, 1), (300, 1), (1, 300)] {
        let replace = |art: Art, sheet: &&tilehop_assets::Sheet| {
            art.with_sheet(sheet.file, &plain_png(sheet.columns * wide, sheet.rows * high, 7))
                .unwrap()
        };
        let mut rig =
            Rig::with_art(world("P.E/#G\n######"), SHEETS.iter().fold(Art::builtin(), replace));
        rig.set_look(|look| look.signs.push(Sign::new(Cell::new(1, 0), "Hello")));
        rig.scene.set_theme(Theme::Sea);
        rig.draw(1.0);
        assert_eq!(rig.frame.pixel(320, 479), Some(7));
    }
}
