//! Legend files: where they are found, and that they win.

use tilehop_core::{Cell, Tile};
use tilehop_formats::Loader;

use crate::support::*;

const FOREIGN: &str = "..G...\n1.--.X\n######";
const CHARACTERS: &str =
    "[characters]\n1 = \"start\"\nX = \"goal\"\nG = \"coin\"\n\"-\" = \"one-way\"";

#[test]
fn the_nearest_legend_is_found_and_watched() {
    let folder = Folder::with(&[("legend.toml", CHARACTERS), ("world/one/a.txt", FOREIGN)]);
    let file = folder.file("world/one/a.txt");
    assert_eq!(drawn(&file.levels[0]), "..o... P.==.G ######");
    for name in ["world/one/a.txt", "world/one/a.legend.toml", "world/legend.toml", "legend.toml"] {
        assert!(file.files.iter().any(|file| file.ends_with(name)), "{name}");
    }
    folder.write("world/one/a.legend.toml", CHARACTERS.replace("coin", "key"));
    assert_eq!(drawn(&folder.level("world/one/a.txt")), "..K... P.==.G ######");
    let asked = loader(|options| options.legend = Some(folder.path("legend.toml")));
    assert_eq!(
        drawn(&asked.load(folder.path("world/one/a.txt")).unwrap().levels[0]),
        "..o... P.==.G ######"
    );
}

#[test]
fn a_converted_map_plays_the_same_beside_the_legend_of_its_original() {
    let folder = Folder::with(&[("legend.toml", CHARACTERS), ("a.txt", FOREIGN)]);
    folder.write("a.map", folder.level("a.txt").to_map().unwrap());
    assert_eq!(drawn(&folder.level("a.map")), drawn(&folder.level("a.txt")));
}

#[test]
fn a_vglc_legend_is_taken_under_any_name() {
    let legend = r#"{"tiles": {"B": ["solid"], "b": ["solid", "diggable"], "T": ["solidtop"], "|": ["climbable"], "M": ["spawn"], "!": ["solid", "hazard"], "g": ["pickupable"], "e": ["damaging", "enemy"]}}"#;
    let folder =
        Folder::with(&[("Game/tags.json", legend), ("Game/Processed/1.txt", "M-g-|e\nBbT!BB")]);
    let level = folder.level("Game/Processed/1.txt");
    assert_eq!(drawn(&level), "P.o.HE ##=^##");
    assert!(level.unmodelled_help.is_some());
}

#[test]
fn a_legend_that_names_solids_leaves_other_numbers_as_air() {
    let folder =
        Folder::with(&[("legend.toml", "[tiles]\n5 = \"coin\""), ("a.csv", "0,5,7\n1,2,2")]);
    assert_eq!(drawn(&folder.level("a.csv")), "Po# ###");
    folder.write("legend.toml", "[tiles]\n\"1..2\" = \"solid\"");
    assert_eq!(drawn(&folder.level("a.csv")), "P.. ###");
}

#[test]
fn a_legend_wins_over_every_convention_in_a_tiled_map() {
    let body = [
        tileset(r#"<tile id="1" type="spike"/>"#),
        layer("Rocks", "..... 11231"),
        layer("Lava", "1.... ....."),
        objects(
            "Things",
            r#"<object name="Bob" x="20" y="4"/><object name="coin" x="36" y="4"/><object type="Rope" x="52" y="4"/>"#,
        ),
    ];
    let legend = "[layers]\nrocks = \"solid\"\nLava = \"ignore\"\n[tiles]\n\"terrain:1\" = \"ice\"\n3 = \"spring\"\n[objects]\nbob = \"start\"\nCoin = \"goal\"\nrope = \"ladder\"";
    let level = Folder::with(&[("legend.toml", legend), ("a.tmx", &tmx((5, 2), &body.concat()))])
        .level("a.tmx");
    assert_eq!((drawn(&level), codes(&level)), (".PGH. ##IS#".to_owned(), vec![]));
    assert_noted(&level, "by the legend \"legend.toml\"");
}

#[test]
fn a_bad_legend_is_a_bad_call_that_names_its_line() {
    let cases = [
        (
            "[tiles]\n3 = \"lava\"",
            "line 2, column 1: \"lava\" is not a meaning; the meanings are air, solid",
        ),
        ("[tiles]\ngrass = \"solid\"", "\"grass\" is not a tile"),
        ("[tiles]\n\"0-99999999999\" = \"solid\"", "more than 200000 numbers"),
        ("[tile]", "unknown key `tile`"),
        ("[layers]\na = \"solid\"\nA = \"air\"", "given twice"),
        ("format = 7", "newer"),
        ("{\"jumps\": []}", "needs \"tiles\""),
    ];
    for (legend, words) in cases {
        let folder = Folder::with(&[("legend.toml", legend), ("a.map", "P\n#")]);
        let message = Loader::default().load(folder.path("a.map")).unwrap_err().to_string();
        assert!(message.contains("bad legend") && message.contains(words), "{message}");
    }
}

#[test]
fn a_tag_is_read_and_written_back_and_keeps_a_level_from_being_called_impossible() {
    let level = read("a.map", "+++\n[legend]\nF = 'solid tag-1'\nB = 'tag 2'\n+++\nP.B.G\n#F###");
    assert_eq!((codes(&level), level.unmodelled_help.is_some()), (vec![], true));
    let stage = level.world.as_ref().unwrap().stage();
    assert_eq!(stage.tile(Cell::new(1, 1)), Tile::SOLID.with_tag(1));
    assert_eq!(stage.tile(Cell::new(2, 0)), Tile::AIR.with_tag(2));
    assert_eq!(stage.tagged(2).collect::<Vec<_>>(), [Cell::new(2, 0)]);
    assert_eq!(read("b.map", &level.to_map().unwrap()).world.unwrap().stage(), stage);
}

#[test]
fn a_legend_tags_an_editors_tiles() {
    let body = [tileset(""), layer("Ground", "..... 11111"), layer("Fans", "..... ..1..")];
    let legend = "[layers]\nFans = 'tag-7'";
    let folder = Folder::with(&[("legend.toml", legend), ("a.tmx", &tmx((5, 2), &body.concat()))]);
    let world = folder.level("a.tmx").world.unwrap();
    assert_eq!(world.stage().tile(Cell::new(2, 1)), Tile::SOLID.with_tag(7));
}
