//! The conventions by which an editor's tiles, layers and objects get their meanings.

use tilehop_core::{Facing, Point, Rect, TILE};
use tilehop_formats::Level;

use crate::support::*;

pub fn level(size: (usize, usize), parts: &[String]) -> Level {
    read("a.tmx", &tmx(size, &parts.concat()))
}

/// Objects over a floor, in a map of 8 by 4.
pub fn over_a_floor(layer_name: &str, things: &str) -> Level {
    level(
        (8, 4),
        &[layer("Ground", "........ ........ ........ 11111111"), objects(layer_name, things)],
    )
}

fn tile(id: u32, pairs: &[(&str, &str)]) -> String {
    format!(r#"<tile id="{id}">{}</tile>"#, properties(pairs))
}

fn outlined(id: u32, points: &str) -> String {
    format!(
        r#"<tile id="{id}"><objectgroup><object x="0" y="0"><polygon points="{points}"/></object></objectgroup></tile>"#
    )
}

#[test]
fn solid_comes_from_the_first_source_that_exists() {
    let tiles = tileset(&(tile(1, &[("collides", "true")]) + &tile(2, &[("collides", "false")])));
    let (marked, by_tile) = (layer("Collisions", "..... 1...."), layer("Art", "..... .2..."));
    let (named, other) = (layer("Terrain", "..... ..13."), layer("Tile Layer 1", "..... ...31"));
    let solids = |layers: &[&String]| {
        drawn(&level((5, 2), &[tiles.clone(), layers.iter().copied().cloned().collect()]))[6..]
            .to_owned()
    };
    assert_eq!(solids(&[&other, &named, &by_tile, &marked]), "#....");
    assert_eq!(solids(&[&other, &named, &by_tile]), ".#...");
    assert_eq!(solids(&[&other, &named]), "..#..");
    assert_eq!(solids(&[&other]), "....#");
}

#[test]
fn colliding_tiles_are_decoration_in_a_background() {
    let parts = [
        tileset(&tile(0, &[("collides", "true")])),
        layer("Background", "1. .."),
        layer("Main", ".. 11"),
    ];
    assert_eq!(drawn(&level((2, 2), &parts)), "P. ##");
}

#[test]
fn nothing_solid_lists_the_layers_and_the_line_to_write() {
    let level = level((1, 2), &[layer("Hills", "1 ."), layer("Rocks", ". 1")]);
    assert_refused(&level, "unreadable", "the layers are \"Hills\", \"Rocks\"");
    assert_refused(&level, "unreadable", "\"Rocks\" = \"solid\"");
    let images =
        self::level((1, 2), &[tileset(""), objects("ground", r#"<object gid="1" x="0" y="32"/>"#)]);
    assert_refused(&images, "unreadable", "only image objects");
}

#[test]
fn a_platform_is_one_way_only_where_something_else_is_solid() {
    let platforms = layer("Platforms", "... 11.");
    assert_eq!(drawn(&level((3, 2), std::slice::from_ref(&platforms))), "P.. ##.");
    assert_eq!(drawn(&level((3, 2), &[layer("Ground", "... .11"), platforms])), "P.. =##");
    let typed =
        objects("Things", r#"<object type="platform" x="0" y="16" width="32" height="16"/>"#);
    assert_eq!(drawn(&level((3, 2), &[layer("Art", "111 111"), typed])), "P.. ##.");
    assert_eq!(
        drawn(&level(
            (3, 2),
            &[tileset(r#"<tile id="1" class="Platform"/>"#), layer("Art", "... 121")]
        )),
        "P.. #=#"
    );
}

#[test]
fn other_meanings_override_solid() {
    let tiles = tile(1, &[("collides", "true"), ("isSpike", "true")])
        + &tile(2, &[("type", "one way")])
        + &tile(3, &[("slippery", "true")])
        + &tile(4, &[("ladder", "false")]);
    let parts = [
        tileset(&tiles),
        layer("Collision", "....... 1234511"),
        layer("Ladders", ".....1. .....1."),
        layer("Water", "......1 ......1"),
    ];
    assert_eq!(drawn(&level((7, 2), &parts)), "P....H~ #^=I#H#");
}

#[test]
fn slopes_come_from_outlines_or_heights_and_mirror_with_their_tiles() {
    const MIRROR: u32 = 1 << 31;
    let tiles = [
        outlined(1, "0,16 16,0.5 16,16"),
        tile(2, &[("LeftTop", "0"), ("RightTop", "8")]),
        outlined(3, "0,8 16,0 16,16 0,16"),
        tile(4, &[("slope", "down")]),
        tile(5, &[("tilehop", "slope-up")]),
    ];
    let gids = [[0; 9], [1, 2, 2 | MIRROR, 3, 4, 4 | MIRROR, 3 | MIRROR, 5, 6 | MIRROR]].concat();
    let level = level((9, 2), &[tileset(&tiles.concat()), layer_of("Ground", (9, 2), &gids)]);
    assert_eq!(
        (drawn(&level), codes(&level)),
        (r"P........ #/\([])\\".to_owned(), vec!["guessed"])
    );
}

#[test]
fn a_slope_with_no_direction_rises_toward_the_ground() {
    let level = level(
        (7, 2),
        &[tileset(r#"<tile id="1" type="Slope"/>"#), layer("Ground", ".2122.. 1111111")],
    );
    assert_eq!(drawn(&level), "P/#]).. #######");
}

#[test]
fn a_ceiling_slope_is_solid_and_settles_nothing() {
    let level = level(
        (2, 2),
        &[
            tileset(&outlined(1, "0,16 16,0 16,16")),
            layer_of("Ground", (2, 2), &[0, 2 | 1 << 30, 1, 1]),
        ],
    );
    assert_eq!(drawn(&level), "P# ##");
    assert!(level.unmodelled_help.is_some());
}

#[test]
fn rectangles_go_by_coverage_and_thin_ones_are_kept() {
    let shapes = r#"<object x="3" y="47" width="60" height="18"/><object x="80" y="16" width="32" height="2"/><object x="127" y="32" width="1" height="32"/>"#;
    let level = level((8, 4), &[objects("Collision", shapes)]);
    assert_eq!(drawn(&level), "........ .....##. P......# ####...#");
    assert_noted(&level, "off the grid");
}

#[test]
fn polygons_and_turned_rectangles_are_exact_where_they_fit_the_grid() {
    let shapes = r#"<object x="16" y="48"><polygon points="0,0 32,-32 64,-16 64,0"/></object><object x="112" y="16" width="32" height="16" rotation="90"/>"#;
    let fitting = over_a_floor(
        "Solid",
        &format!(
            r#"{shapes}<object name="player" x="2" y="2"/><object x="0" y="48" width="128" height="16"/>"#
        ),
    );
    assert_eq!(
        (drawn(&fitting), guessed(&fitting)),
        ("P....... ../]).#. ./###.#. ########".to_owned(), vec!["left-out"])
    );
    let round =
        over_a_floor("Solid", r#"<object x="32" y="0" width="48" height="48"><ellipse/></object>"#);
    assert!(round.unmodelled_help.is_some());
}

#[test]
fn objects_go_by_class_then_name_then_layer() {
    let things = [
        ("class", "Key"),
        ("name", "Bat Spawn"),
        ("name", "Spawn"),
        ("type", "PlayerStart"),
        ("name", "ruby"),
        ("name", "Door"),
        ("name", "Finish"),
    ];
    let object = |(column, (key, label)): (i32, &(&str, &str))| {
        format!(r#"<object {key}="{label}" x="{}" y="32" width="16" height="16"/>"#, column * 16)
    };
    let level = over_a_floor("Coins", &(0..).zip(&things).map(object).collect::<String>());
    assert_eq!(
        (drawn(&level), codes(&level)),
        ("........ ........ KEoPoDG. ########".to_owned(), vec!["guessed"])
    );
}

#[test]
fn a_start_is_not_taken_for_what_its_layer_holds() {
    for name in ["Start and exit", "Collision", "Doors"] {
        assert!(
            drawn(&over_a_floor(name, r#"<object name="Start" x="40" y="40"/>"#)).contains("..P"),
            "{name}"
        );
    }
}

#[test]
fn markers_on_the_floor_line_stand_on_it_and_a_buried_start_is_an_error() {
    let level = over_a_floor(
        "a",
        r#"<object name="start" x="24" y="48"><point/></object><object name="goal" x="100" y="48"/><object name="enemy" x="48" y="28" width="16" height="30"><properties><property name="facing" value="Right"/></properties></object>"#,
    );
    assert_eq!(drawn(&level), "........ ........ .P.E..G. ########");
    assert_eq!(level.world.unwrap().stage().enemies()[0].facing, Facing::Right);
    assert_refused(
        &over_a_floor("a", r#"<object name="start" x="16" y="48" width="16" height="16"/>"#),
        "start-in-solid",
        "column 1, row 3",
    );
}

#[test]
fn a_tile_object_hangs_from_its_tilesets_anchor() {
    let placed = |alignment: &str| {
        let tiles = tileset(r#"<tile id="1" type="coin"/>"#)
            .replace("name=", &format!("objectalignment=\"{alignment}\" name="));
        drawn(&level(
            (3, 3),
            &[
                tiles,
                layer("Ground", "... ... 111"),
                objects("a", r#"<object gid="2" x="32" y="16"/>"#),
            ],
        ))
    };
    assert_eq!(
        ["unspecified", "topleft", "bottomright"].map(placed),
        ["..o P.. ###", "... P.o ###", ".o. P.. ###"]
    );
}

#[test]
fn with_no_goal_a_door_is_one_unless_the_player_starts_in_it() {
    let door = |x| format!(r#"<object name="door" x="{x}" y="16" width="16" height="32"/>"#);
    let level = over_a_floor(
        "a",
        &format!(r#"{}{}<object name="player" x="4" y="40"/>"#, door(0), door(96)),
    );
    assert_eq!(
        (drawn(&level), codes(&level)),
        ("........ ......G. P.....G. ########".to_owned(), vec!["guessed"])
    );
}

#[test]
fn whatever_is_left_out_is_a_guess_unless_it_is_named_as_decoration() {
    let helps = |object: &str| {
        let level = over_a_floor("a", object);
        (codes(&level).contains(&"not-modelled"), !guessed(&level).is_empty())
    };
    assert_eq!(helps(r#"<object name="Zipline" x="40" y="8"/>"#), (true, true));
    assert_eq!(
        helps(r#"<object x="40" y="8"><polygon points="0,0 9,9 0,9"/></object>"#),
        (true, true)
    );
    assert_eq!(helps(r#"<object name="Moving platform" x="40" y="8"/>"#), (true, true));
    assert_eq!(
        helps(&format!(
            r#"<object name="saw" x="40" y="8">{}</object>"#,
            properties(&[("speed", "50")])
        )),
        (true, true)
    );
    assert_eq!(
        helps(
            r#"<object name="Camera bounds" x="40" y="8"/><object x="4" y="4"><text>Hello</text></object>"#
        ),
        (false, false)
    );
}

#[test]
fn a_flying_enemy_or_a_large_tile_could_help() {
    let with_bat = |x: i32| {
        level(
            (3, 2),
            &[
                layer("Ground", "... 11."),
                objects("a", &format!(r#"<object name="bat" x="{x}" y="4"/>"#)),
            ],
        )
    };
    assert_eq!(
        [20, 36].map(|x| guessed(&with_bat(x))),
        [vec!["meaning"], vec!["meaning", "left-out"]]
    );
    let large = level((1, 2), &[tileset("").replace("16", "32"), layer("Ground", ". 1")]);
    assert!(large.unmodelled_help.unwrap().contains("larger than a cell"));
}

#[test]
fn a_tile_that_says_it_does_not_collide_never_does() {
    for name in ["Collision", "Ground", "Tile Layer 1"] {
        assert_eq!(
            drawn(&level(
                (2, 2),
                &[tileset(&tile(1, &[("collides", "false")])), layer(name, ".. 12")]
            )),
            "P. #."
        );
    }
}

#[test]
fn moving_platforms_take_their_paths_in_several_ways() {
    let lift = |pairs: &[(&str, &str)]| {
        format!(
            r#"<object type="Elevator" x="32" y="16" width="48" height="8">{}</object>"#,
            properties(pairs)
        )
    };
    let ways = [
        lift(&[("dx", "2"), ("dy", "-1"), ("speed", "3")]),
        lift(&[("path", "7"), ("speed", "3")])
            .replace(r#"name="path""#, r#"name="path" type="object""#)
            + r#"<object id="7" x="5" y="5"><polyline points="0,0 32,-16"/></object>"#,
        format!(
            r#"<object name="platform" x="56" y="16">{}<polyline points="0,0 32,-16"/></object>"#,
            properties(&[("speed", "3")])
        ),
        lift(&[("dx", "32"), ("dy", "-16"), ("speed", "48")]),
        lift(&[("path", "7"), ("speed", "3")])
            + r#"<object id="7" x="5" y="5"><polyline points="0,0 32,-16"/></object>"#,
    ];
    for (way, is_guess) in ways.iter().zip([false, false, false, true, true]) {
        let level = over_a_floor("a", way);
        assert_eq!(guessed(&level) == ["setting"], is_guess, "{:?}", level.findings);
        let world = level.world.unwrap();
        let [platform] = world.stage().platforms() else { panic!("{way}") };
        assert_eq!(
            (platform.rect, &platform.path[..], platform.speed),
            (
                Rect::new(2 * TILE, TILE, 3 * TILE, TILE / 2),
                &[Point::new(2 * TILE, -TILE)][..],
                Some(3.0)
            )
        );
    }
}
