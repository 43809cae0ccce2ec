//! Our own format, and writing it.

use tilehop_core::{Cell, Facing, Point, Rect, TILE, Tile, World};
use tilehop_formats::{Severity, parse, write_map};

use crate::support::*;

fn places(text: &str) -> Vec<(&'static str, u32, u32)> {
    let place = |finding: &tilehop_formats::Finding| {
        let (line, column) = finding.source.as_ref().map_or((0, 0), |at| (at.line, at.column));
        (finding.code.as_str(), line, column)
    };
    read("a.map", text).findings.iter().map(place).collect()
}

#[test]
fn every_character_is_read_in_either_case() {
    let all: String = Tile::SYMBOLS.iter().map(|entry| entry.0).chain(['P', 'E']).collect();
    for text in [all.to_lowercase(), all.to_uppercase()] {
        assert_eq!(drawn(&read("a.map", &text)), all);
    }
}

#[test]
fn all_structural_findings_come_in_one_pass_with_their_places() {
    let text = "+++\nname = \"x\"\ngravity_scale = 99\n+++\n\n.P.é%\n...\n.P..z\n#####";
    let expected = [
        ("unreadable", 3, 17),
        ("unknown-tile", 6, 4),
        ("unknown-tile", 6, 5),
        ("ragged-row", 7, 4),
        ("many-starts", 8, 2),
        ("unknown-tile", 8, 5),
    ];
    assert_eq!(places(text), expected);
    let level = read("a.map", text);
    let (finding, source) = (&level.findings[2], level.findings[2].source.as_ref().unwrap());
    assert_eq!((finding.cell, &source.text[source.span.clone()]), (Some(Cell::new(4, 0)), "%"));
    assert_eq!(places("..z\n###"), [("unknown-tile", 1, 3), ("no-start", 0, 0)]);
}

#[test]
fn a_flood_of_findings_is_counted_not_listed() {
    let level = read("a.map", &format!("P{}", "%".repeat(5000)));
    assert_eq!(level.findings.len(), 101);
    assert!(level.findings[100].message.starts_with("4900 more"));
}

#[test]
fn a_start_with_no_room_names_the_solid() {
    let level = read("a.map", "+++\n[tuning]\nheight = 1.5\n+++\n.#.\n.P.\n###");
    assert_refused(&level, "start-in-solid", "inside the solid at column 1, row 0");
    assert_eq!(level.findings[0].cell, Some(Cell::new(1, 1)));
}

#[test]
fn spaces_are_cells_only_where_there_are_no_dots() {
    let dotted = read("a.map", "\n\n.P.   \n###\n   \n");
    assert_eq!((drawn(&dotted), codes(&dotted)), (".P. ###".to_owned(), vec![]));
    let spaced = read("a.map", "\n     \n P\n###\n\n");
    assert_eq!((drawn(&spaced), codes(&spaced)), ("..... .P... ###..".to_owned(), vec![]));
}

#[test]
fn one_long_row_is_one_warning_and_allow_makes_it_a_note() {
    assert_eq!(places(".P.\n....\n...\n###"), [("ragged-row", 2, 4)]);
    let level = read("a.map", "+++\nallow = [\"ragged-row\"]\n+++\n.P.\n.\n###");
    assert_eq!(level.findings[0].severity, Severity::Note);
}

#[test]
fn faults_in_a_header_name_their_cause() {
    let cases = [
        ("gravty_scale = 1", "unknown key `gravty_scale`"),
        ("format = 2\nnovelty = 1", "format 2, newer"),
        ("allow = [\"softlock\"]", "\"softlock\" cannot be allowed"),
        ("allow = [\"no-start\"]", "cannot be allowed"),
        ("gravity_scale = 0,5", "with a point"),
        ("gravity_scale = nan", "from 0.01 to 16"),
        ("name = “a”", "straight quotes"),
        ("[tuning]\njump_height = 900", "line 3, column 1: jump_height must be from 0 to 64"),
        ("[legend]\nxy = \"coin\"", "not one character"),
        ("[legend]\nx = \"lava\"", "\"lava\" is not a meaning"),
        ("[[platform]]\npath = []", "needs its stops"),
        ("[[platform]]\npath = [[0, 0], [inf, nan]]", "within 64 tiles"),
        (
            "[[platform]]\npath = [[0, 0]]\nspeed = 0",
            "line 2, column 1: moving platform 1: its speed",
        ),
    ];
    for (header, words) in cases {
        assert_refused(
            &read("a.map", &format!("+++\n{header}\n+++\n....P\n#####")),
            "unreadable",
            words,
        );
    }
    assert_refused(&read("a.map", "+++\nname = \"a\"\nP\n#"), "unreadable", "never closed");
    assert_refused(&read("a.map", "+++\n+++\n"), "unreadable", "no grid");
    assert_refused(&read("a.map", " \n"), "unreadable", "empty");
}

#[test]
fn the_header_gives_characters_and_platforms() {
    let world = tilehop_formats::load(fixture("format-1.map")).unwrap();
    let (stage, platform) = (world.stage(), &world.stage().platforms()[0]);
    assert_eq!(
        stage.enemies().iter().map(|enemy| enemy.facing).collect::<Vec<_>>(),
        [Facing::Left, Facing::Right]
    );
    assert_eq!(stage.tile(Cell::new(0, 6)).surface, Tile::ICE.surface);
    assert_eq!(platform.rect, Rect::new(2 * TILE, TILE, 2 * TILE, TILE / 4));
    assert_eq!(platform.path, [Point::new(6 * TILE, 0), Point::new(6 * TILE, -TILE / 2)]);
    assert_eq!((platform.speed, platform.pause, platform.phase), (Some(2.5), 0.25, 0.5));
    assert!(
        platform.one_way && platform.looped && stage.open_top() && stage.gravity_scale() == 0.75
    );
}

#[test]
fn things_are_in_water_when_it_is_above_or_around_them() {
    let wet = |text: &str| {
        let world = parse(&text.replace(' ', "\n")).unwrap();
        world
            .stage()
            .tiles()
            .map(|(_, tile)| if tile.water { '~' } else { '-' })
            .collect::<String>()
    };
    assert_eq!(wet("~oPo~"), "~~~~~");
    assert_eq!(wet("#PE~."), "-~~~-");
    assert_eq!(wet(".P~~o."), "--~~--");
    assert_eq!(wet(".~. .P. .o. .#."), "-~--~--~----");
    assert_eq!(wet(".P. ~~~"), "---~~~");
    assert_eq!(wet("+++ flooded=true +++ .P. ###"), "~~~---");
    assert_eq!(wet("+++ exact_water=true +++ ~P~"), "~-~");
}

#[test]
fn a_title_above_the_grid_is_called_one() {
    let level = read("a.map", "My first level\n.P..G.\n......\n######");
    assert_eq!(codes(&level), ["unknown-tile"]);
    assert_refused(&level, "unknown-tile", "looks like a title");
}

#[test]
fn any_generated_world_is_written_and_read_back_the_same() {
    for seed in 0..150 {
        let symbols: String =
            Tile::SYMBOLS.iter().map(|entry| entry.0).chain("E......".chars()).collect();
        let world = match seed % 2 {
            0 => {
                tilehop_levelgen::jumble(seed, (24, 16), &symbols, &tilehop_levelgen::tuning(seed))
            }
            _ => World::new(tilehop_levelgen::mixed(seed), Default::default()).unwrap(),
        };
        let text = write_map(&world);
        let again = parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(again.stage().checksum(), world.stage().checksum(), "{text}");
        assert_eq!(again.tuning().checksum(), world.tuning().checksum(), "{text}");
    }
}

#[test]
fn converting_keeps_what_a_level_says_of_itself_as_text() {
    let name = "a\\\"\n+++\n\u{1b}[31mé";
    let level = read(
        "a.map",
        "+++\nname = \"a\\\\\\\"\\n+++\\n\\u001b[31mé\"\nnot_modelled = \"a rope\"\n+++\nP\n#",
    );
    let again = read("b.map", &level.to_map().unwrap());
    assert_eq!(
        (again.title.as_deref(), again.unmodelled_help.as_deref()),
        (Some(name), Some("a rope"))
    );
    let full = read("a.map", &std::fs::read_to_string(fixture("format-1.map")).unwrap());
    let again = read("b.map", &full.to_map().unwrap());
    assert_eq!((again.look, again.allow), (full.look, full.allow));
}

#[test]
fn messages_cannot_steer_a_terminal() {
    let level = read("a.map", "+++\n\"\\u001b[2J\" = 1\n+++\nP");
    let other = read("a.map", "P\u{1b}");
    for finding in level.findings.iter().chain(&other.findings) {
        assert!(
            finding.to_string().contains("\\u{1b}") && !finding.to_string().contains('\u{1b}'),
            "{finding}"
        );
    }
}
