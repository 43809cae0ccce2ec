//! Things, foes and edges in an editor's level, and other games' look-alikes.

use tilehop_core::{Cell, Rect, Shape, Side, TILE};
use tilehop_formats::Level;

use crate::support::*;

/// An object of one cell, in the row above the floor.
fn object(class: &str, column: u32, pairs: &[(&str, &str)]) -> String {
    let (x, properties) = (column * 16, properties(pairs));
    format!(r#"<object type="{class}" x="{x}" y="16" width="16" height="16">{properties}</object>"#)
}

/// A room of 8 by 3 cells with a floor and a start.
fn room_text(settings: &[(&str, &str)], things: &[String]) -> String {
    let things = objects("Things", &(object("Player", 0, &[]) + &things.concat()));
    let ground = layer("Collision", "........ ........ 11111111");
    tmx((8, 3), &(properties(settings) + &tileset("") + &ground + &things))
}

fn room(things: &[String]) -> Level {
    read("a.tmx", &room_text(&[], things))
}

#[track_caller]
fn assert_said(level: &Level, code: &str, words: &str) {
    let is_it = |one: &tilehop_formats::Finding| {
        one.code.as_str() == code && one.to_string().contains(words)
    };
    assert!(level.findings.iter().any(is_it), "wanted {words:?}: {:#?}", level.findings);
}

#[test]
fn a_legend_names_the_kind_and_properties_give_the_settings() {
    let objects = [
        object("Lever", 1, &[("ID", "07"), ("once", "yes"), ("sound", "click")]),
        object("Bars", 2, &[("id", "07")]),
        object("Belt", 3, &[("speed", "200")]),
        object("Mill", 4, &[("speed", "5")]),
    ];
    let legend = "[objects]\nLever = 'switch'\nBars = 'gate open'\nBelt = 'conveyor speed=3'\nMill = 'conveyor'";
    let folder = Folder::with(&[("legend.toml", legend), ("a.tmx", &room_text(&[], &objects))]);
    let level = folder.level("a.tmx");
    assert_eq!(
        things(&level).join("; "),
        "1,1 switch id=07 once; 2,1 gate id=07 open; 3,1 conveyor; 4,1 conveyor speed=5"
    );
    assert_noted(&level, "the property \"sound\" of \"Lever\"");
    assert_noted(&level, "the property \"speed\" of \"Belt\" in layer \"Things\" is passed over");
    assert_eq!((codes(&level), level.unmodelled_help), (vec![], None));
}

#[test]
fn stated_things_have_errors_that_name_the_cell() {
    let stated = |meaning, column| object("", column, &[("tilehop", meaning)]);
    for (objects, words) in [
        (vec![object("gate id=a", 2, &[])], "column 2, row 1: \"gate id=a\" has no switch (add a"),
        (
            vec![stated("refill", 1), object("Switch", 3, &[("id", "a")])],
            "column 3, row 1: \"switch",
        ),
        (
            vec![object("Belt", 2, &[("tilehop", "conveyor"), ("speed", "fast")])],
            "column 2, row 1: \"Belt\" in layer \"Things\": conveyor's speed must be from -60",
        ),
        (vec![object("switch id=a colour=red", 2, &[])], "has no setting \"colour\""),
        (
            vec![stated("refill", 2), stated("crumble", 2)],
            "column 2, row 1: \"crumble\" cannot share",
        ),
        (vec![stated("refill", 2), object("Coin", 2, &[])], "its cell with \"coin\" (move one"),
        (vec![object("Coin", 2, &[]), stated("crumble", 2)], "its cell with \"coin\""),
        (vec![stated("refill", 2), object("Spring", 2, &[])], "its cell with \"spring\""),
    ] {
        assert_refused(&room(&objects), "unreadable", words);
    }
}

#[test]
fn our_exact_words_are_taken_with_a_note() {
    let tied = room(&[object("Switch", 1, &[("id", "a")]), object("gate", 2, &[("id", "A")])]);
    assert_eq!(things(&tied), ["1,1 switch id=a", "2,1 gate id=a"]);
    assert_said(&tied, "guessed", "is taken for Tilehop's gate, by its name");
    assert_eq!(guessed(&tied), ["meaning"; 2]);
    let bare = room(&[object("Breakable", 1, &[])]);
    assert_eq!(things(&bare), ["1,1 breakable"]);
    assert!(bare.unmodelled_help.is_some());
}

#[test]
fn another_games_things_stay_unmodelled() {
    let teleport = |column| object("Teleport", column, &[("id", "a")]);
    for (objects, words) in [
        (vec![object("BreakableWall", 1, &[])], "not understood"),
        (vec![object("Teleporter", 1, &[("id", "a")])], "not understood"),
        (vec![object("Teleport", 1, &[]), object("Teleport", 2, &[])], "it has no id"),
        (vec![object("Turret", 1, &[("bullet", "fire")])], "it has the property \"bullet\""),
        (vec![object("Conveyor", 1, &[("speed", "200")])], "speed must be from"),
        (vec![teleport(1), teleport(2), teleport(3)], "column 3, row 1: this is a third"),
        (vec![object("Switch", 1, &[("id", "3")])], "has no gate"),
    ] {
        let level = room(&objects);
        assert_same_world(&level, &room(&[]));
        assert!(codes(&level).contains(&"not-modelled") && level.unmodelled_help.is_some());
        assert!(
            level.findings.iter().any(|one| one.message.contains(words)),
            "{:#?}",
            level.findings
        );
    }
}

#[test]
fn properties_that_do_not_fit_leave_keys_doors_and_springs_as_they_were() {
    let level = |names: [&str; 3], [key, door, spring]: [&[(&str, &str)]; 3]| {
        let goal = object("Goal", 7, &[]);
        room(&[
            object(names[0], 1, key),
            object(names[1], 3, door),
            object(names[2], 5, spring),
            goal,
        ])
    };
    let (exact, loose) = (["Key", "Door", "Spring"], ["RedKey", "RedDoor", "Trampoline"]);
    let (plain, one) = (level(exact, [&[]; 3]), &[("id", "1")][..]);
    assert_eq!(drawn(&plain), "........ PK.D.S.G ########");
    for other in [
        level(exact, [one, &[], &[]]),
        level(exact, [one, &[("id", "2")], &[]]),
        level(exact, [&[("id", "a b")], &[("id", "")], &[("height", "300")]]),
        level(exact, [&[], &[], &[("height", "40"), ("sound", "boing")]]),
        level(loose, [one, one, &[("height", "12")]]),
    ] {
        assert_same_world(&other, &plain);
    }
    let fitting = level(exact, [one, one, &[("height", "12")]]);
    assert_eq!(things(&fitting), ["1,1 key id=1", "3,1 door id=1", "5,1 spring height=12"]);
    assert_said(&fitting, "guessed", "Tilehop's spring, by its properties");
}

#[test]
fn a_thing_among_the_tiles_of_the_only_layer_leaves_the_rest_solid() {
    let tiles = tileset(&format!(
        r#"<tile id="1">{}</tile><tile id="2" type="spikes facing=left"/>"#,
        properties(&[("tilehop", "crumble")])
    ));
    let level = read("a.tmx", &tmx((4, 2), &(tiles + &layer("Tiles", "3... 1121"))));
    assert_eq!(drawn(&level), "^P.. ####");
    assert_eq!(things(&level), ["0,0 spikes facing=left", "2,1 crumble"]);
}

#[test]
fn a_thing_combines_with_the_floor_and_the_water_that_it_is_drawn_on() {
    let crumble = |column| object("crumble delay=1", column, &[]);
    let level = room(&[
        object("OneWay", 2, &[]),
        crumble(2),
        crumble(4),
        object("Water", 4, &[]),
        object("Spikes", 6, &[]),
        object("spikes facing=down", 6, &[]),
    ]);
    let tile = |column| stage(&level).tile(Cell::new(column, 1));
    assert_eq!((tile(2).shape, tile(4).shape, tile(4).water), (Shape::OneWay, Shape::Solid, true));
    assert_eq!((tile(6).feature, things(&level).len()), (None, 3));
    assert_converts(&level);
}

#[test]
fn a_foe_may_stay_still_or_be_its_own_line() {
    let line = format!(
        r#"<object x="40" y="8">{}<polyline points="0,0 32,0"/></object>"#,
        properties(&[("tilehop", "flyer")])
    );
    let level = room(&[line, object("", 6, &[("tilehop", "saw")]), object("Saw", 7, &[])]);
    let foes = stage(&level).foes().iter();
    let foes: Vec<_> = foes.map(|foe| (foe.name(), foe.route.rect, foe.route.path.len())).collect();
    assert_eq!(
        foes,
        [("flyer", Rect::new(2 * TILE, 0, TILE, TILE), 1), ("saw", Cell::new(6, 1).rect(), 0)]
    );
    assert_eq!(drawn(&level), "........ P......^ ########");
    assert_converts(&level);
}

#[test]
fn a_door_is_not_guessed_to_be_the_goal_when_an_edge_is() {
    let door = [object("Door", 5, &[])];
    let level = read("a.tmx", &room_text(&[("Goal", "Right edge")], &door));
    assert_eq!(drawn(&level), "........ P....... ########");
    assert_eq!(stage(&level).edges().goal, Some(Side::Right));
}

#[test]
fn another_games_map_properties_are_passed_over() {
    let own = [("jump_height", "3")];
    let theirs = [
        ("jumpSpeed", "12"),
        ("goal", "Collect 5 gems"),
        ("bottom", "480"),
        ("health", "100"),
        ("walk_speed", "200"),
        own[0],
    ];
    let level = read("a.tmx", &room_text(&theirs, &[]));
    assert_same_world(&level, &read("a.tmx", &room_text(&own, &[])));
    assert_eq!(codes(&level), ["guessed"; 5]);
    let insisted = read("a.tmx", &room_text(&[("tuning.health", "100")], &[]));
    assert_refused(&insisted, "unreadable", "health must be");
}

#[test]
fn a_map_property_may_hold_a_whole_header() {
    let sign = "word ".repeat(100);
    let header = format!(
        "caves = [[0, 0, 2, 2]]&#10;bottom = 'solid'&#10;saw = [{{ path = [[3, 0]] }}]&#10;\
         sign = [{{ column = 1, row = 1, text = '{sign}' }}]&#10;tuning.dashes = 2"
    );
    let level = read("a.tmx", &room_text(&[("tilehop", &header)], &[]));
    assert_eq!((level.look.caves.len(), &level.look.signs[0].text), (1, &sign));
    assert_eq!((stage(&level).foes().len(), stage(&level).edges().solid_bottom), (1, true));
    assert_eq!(level.world.unwrap().tuning().get("dashes"), Some(2.into()));
    let bad = |header: &str| read("a.tmx", &room_text(&[("tilehop", header)], &[]));
    assert_refused(
        &bad("bottom = 'soft'"),
        "unreadable",
        "the property \"tilehop\", line 1: bottom",
    );
    assert_refused(
        &bad(&format!("name = 'a' #{}", "x".repeat(20_000))),
        "too-large",
        "one property",
    );
}
