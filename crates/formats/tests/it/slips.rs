//! Nothing is ignored in silence.

use tilehop_formats::Level;

use crate::support::*;

fn map(header: &str, rows: &str) -> Level {
    read("a.map", &format!("+++\n{header}\n+++\n{}", rows.replace(' ', "\n")))
}

#[track_caller]
fn assert_warned(level: &Level, code: &str, words: &str) {
    assert_eq!((codes(level), level.world.is_some()), (vec![code], true), "{:?}", level.findings);
    assert!(level.findings[0].to_string().contains(words), "{}", level.findings[0]);
}

#[test]
fn what_would_have_no_effect_is_a_warning_with_the_likely_fix() {
    let sign = |column, row, text| {
        format!("sign = [{{ column = {column}, row = {row}, text = '{text}' }}]")
    };
    for (header, rows, words) in [
        ("theme = 'medow'".to_owned(), "P.G ###", "did you mean \"meadow\"?"),
        ("theme = 'lava'".to_owned(), "P.G ###", "there are meadow, sea"),
        ("rooms = [[0, 0, 3, 2], [1, 1, 0, 1]]".to_owned(), "P.G ###", "room 2 has no cell"),
        ("rooms = [[3, 0, 65535, 2]]".to_owned(), "P.G ###", "room 1 has no cell"),
        (sign(3, 0, "Hi"), "P.G ###", "off the map, at column 3, row 0"),
        (sign(1, 1, "Hi"), "P.G ###", "inside a solid"),
        (sign(1, 0, "{jump} or {jmup}"), "P.G ###", "did you mean \"jump\"?"),
        (String::new(), "PEG #.#", "line 4, column 2: this enemy has no ground"),
        ("legend.c = 'crumble'".to_owned(), "PCG #c#", "in place of the built-in checkpoint"),
        ("legend.S = 'coin'".to_owned(), "PSG ###", "in place of the built-in spring"),
    ] {
        assert_warned(&map(&header, rows), "ignored", words);
    }
    let meant = map(
        "theme = 'Sea'\nbottom = 'solid'\nlegend.c = 'crumble'\nlegend.C = 'checkpoint'",
        "PCEG #c.#",
    );
    assert_eq!(meant.findings, []);
}

#[test]
fn the_themes_that_the_reader_knows_are_those_that_can_be_drawn() {
    let names: Vec<_> = tilehop_runtime::Theme::ALL.iter().map(|theme| theme.name()).collect();
    assert_eq!(names, tilehop_core::Look::THEMES);
}

#[test]
fn a_misspelt_property_is_named_and_another_games_is_not() {
    let level = |pairs| {
        let start = objects("a", r#"<object type="Player" x="0" y="0"/>"#);
        read("a.tmx", &tmx((1, 2), &(properties(pairs) + &layer("Ground", ". 1") + &start)))
    };
    assert_warned(&level(&[("jumpHieght", "3")]), "ignored", "did you mean jump_height?");
    assert_eq!(level(&[("music", "a.ogg"), ("weight", "3"), ("next_level", "2")]).findings, []);
}

#[test]
fn a_tuning_key_out_of_its_table_is_shown_the_way() {
    assert_refused(
        &map("jump_height = 3", "P #"),
        "unreadable",
        "put jump_height under a line [tuning]",
    );
}

#[test]
fn a_bare_number_that_looks_like_pixels_is_a_warning() {
    assert_warned(&map("tuning.jump_height = 48", "P #"), "pixels", "jump_height = \"48 px\"");
    assert_warned(&map("tuning.gravity = 1200", "P #"), "pixels", "\"1200 px/s^2\"");
    assert_eq!(map("tuning.jump_height = '48 tiles'", "P #").findings, []);
}

#[test]
fn rounding_by_more_than_three_in_a_hundred_is_an_assumption() {
    let slow = map("tuning = { tile_size = 16, run_speed = '40 px/s' }", "P #");
    assert_eq!(
        slow.assumes[0].message,
        "run_speed is played as 37.5 px/s, not 40: rounding moves it by -6%"
    );
    assert_eq!(slow.unmodelled_help, None);
    assert_eq!(map("tuning.run_speed = 7.2", "P #").assumes, []);
    assert_eq!(map("accept = ['rounding']\ntuning.run_speed = 2.5", "P #").assumes, []);
    assert_refused(
        &map("accept = ['goal']", "P #"),
        "unreadable",
        "\"shape\", \"setting\", \"rounding\"",
    );
}

#[test]
fn too_many_platforms_are_too_large() {
    let header = "[[platform]]\npath = [[0, 0], [1, 0]]\n"
        .repeat(tilehop_formats::limits::MAX_PLATFORMS + 1);
    assert_refused(
        &map(&header, "... ... P.G ###"),
        "too-large",
        "more than 4096 moving platforms",
    );
}
