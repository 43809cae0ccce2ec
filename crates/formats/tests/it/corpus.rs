//! Levels from other people's games, with counts made independently. They are not in the repository.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use tilehop_formats::{LevelFile, find_levels, parse};

use crate::support::*;

/// Files whose meanings are only in their games' code, by the start of their paths.
const LEGENDS: &[(&str, &str)] = &[
    ("monogame-platformer", "monogame"),
    ("pygame-shooter", "shooter"),
    ("tiled-sticker-knight", "sticker-knight"),
];

/// Files that are not levels seen from the side, and why each is refused.
const NOT_SIDE_VIEW: &[(&str, &str)] = &[
    ("melonjs/tiled_example_loader", "no room"),
    ("rs-tiled/folder", "no room"),
    ("rs-tiled/tiled_flipped", "no room"),
    ("rs-tiled/tiled_group_layers", "nothing is solid"),
    ("rs-tiled/tiled_object_template", "no room"),
    ("rs-tiled/tiled_oblique", "not orthogonal"),
    ("sti/tmx/iso", "not orthogonal"),
    ("sti/tmx/ortho-inf", "no room"),
];

fn corpus() -> PathBuf {
    std::env::var_os("TILEHOP_CORPUS").expect("TILEHOP_CORPUS names the folder").into()
}

fn expected() -> Vec<String> {
    std::fs::read_to_string(corpus().join("expected.tsv"))
        .unwrap()
        .lines()
        .skip(1)
        .map(String::from)
        .collect()
}

fn names() -> BTreeSet<String> {
    expected().iter().map(|row| row.split('\t').next().unwrap().to_owned()).collect()
}

fn open(name: &str) -> LevelFile {
    let legend = LEGENDS.iter().find(|entry| name.starts_with(entry.0));
    let legend = legend.map(|entry| {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/legends/{}.toml", entry.1))
    });
    loader(|options| options.legend = legend).with_art(true).load(corpus().join(name)).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn the_folder_holds_just_the_listed_levels() {
    let listed: BTreeSet<_> = names().iter().map(|name| corpus().join(name)).collect();
    assert_eq!(find_levels(corpus()).unwrap().into_iter().collect::<BTreeSet<_>>(), listed);
}

#[test]
#[ignore = "needs the corpus"]
fn every_layer_is_read_as_it_was_counted() {
    for name in names() {
        let row = |layer: tilehop_formats::LayerSummary| {
            let [level, layer_name] =
                [layer.level, layer.name].map(|name| name.unwrap_or("-".into()));
            format!(
                "{name}\t{level}\t{layer_name}\t{}\t{}\t{}",
                layer.width, layer.height, layer.cells
            )
        };
        let counted: Vec<_> =
            expected().into_iter().filter(|row| row.starts_with(&format!("{name}\t"))).collect();
        assert_eq!(open(&name).layers.into_iter().map(row).collect::<Vec<_>>(), counted);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_side_view_level_plays_and_converts() {
    for name in names() {
        for level in open(&name).levels {
            if let Some((_, words)) = NOT_SIDE_VIEW.iter().find(|entry| name.starts_with(entry.0)) {
                assert!(level.to_map().unwrap_err().message.contains(words), "{name}");
                continue;
            }
            let again =
                parse(&level.to_map().unwrap_or_else(|finding| panic!("{name}: {finding}")))
                    .unwrap();
            let world = level.world.unwrap();
            assert_eq!((again.stage(), again.tuning()), (world.stage(), world.tuning()), "{name}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_map_saved_in_both_syntaxes_has_the_same_ground() {
    for name in ["melonjs/platformer/data/map/map1", "tiny-platformer/level"] {
        let [xml, json] =
            ["tmx", "json"].map(|syntax| drawn(&open(&format!("{name}.{syntax}")).levels[0]));
        assert_eq!(xml, json);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_levels_that_come_with_their_images_have_their_own_art() {
    for name in ["ldtk/Typical_2D_platformer_example.ldtk", "super-pirate-world/data/levels/1.tmx"]
    {
        assert!(open(name).levels[0].look.scenery.is_some(), "{name}");
    }
}
