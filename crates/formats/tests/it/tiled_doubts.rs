//! What is read in one way and could be meant in another is said to be a guess.

use crate::support::*;
use crate::tiled_meaning::{level, over_a_floor};

/// An object of a class, with its corner and size in pixels.
fn thing(class: &str, [x, y, width, height]: [i32; 4], pairs: &[(&str, &str)]) -> String {
    let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
    format!(r#"<object type="{class}" {place}>{}</object>"#, properties(pairs))
}

#[test]
fn a_property_that_is_not_read_makes_a_guess_of_what_it_could_switch_off() {
    let guesses = |class, pairs: &[(&str, &str)]| {
        let others = thing("Key", [16, 32, 16, 16], &[]) + &thing("Goal", [112, 32, 16, 16], &[]);
        guessed(&over_a_floor("Things", &(others + &thing(class, [64, 32, 16, 16], pairs))))
    };
    for (class, name, value) in [
        ("Goal", "requiresKey", "true"),
        ("Exit", "coins", "3"),
        ("Key", "color", "red"),
        ("Spikes", "enabled", "false"),
        ("Spikes", "damage", "0"),
        ("Door", "locked", "false"),
    ] {
        assert_eq!(guesses(class, &[(name, value)]), ["meaning"], "{class} {name}");
        assert_eq!(guesses(class, &[]), [""; 0], "{class}");
    }
    for (class, name, value) in
        [("Goal", "nextLevel", "2"), ("Spikes", "deadly", "true"), ("Wall", "sound", "stone")]
    {
        assert_eq!(guesses(class, &[(name, value)]), [""; 0], "{class} {name}");
    }
}

#[test]
fn what_is_not_played_where_it_is_drawn_is_a_guess() {
    let guesses = |things: String| guessed(&over_a_floor("Things", &things));
    let wall = thing("Wall", [64, 0, 16, 48], &[]);
    assert_eq!(guesses(wall + &thing("Coin", [64, 16, 16, 16], &[])), ["shape"]);
    // Hung from a ceiling, buried in the floor, and under the map.
    assert_eq!(guesses(thing("Spikes", [64, 16, 16, 8], &[])), ["shape"]);
    assert_eq!(guesses(thing("Kill", [64, 48, 32, 16], &[])), ["shape"]);
    assert_eq!(guesses(thing("Wall", [0, 64, 128, 16], &[])), ["shape"]);
    // On the floor, and along the map's side.
    assert_eq!(guesses(thing("Spikes", [64, 40, 16, 8], &[])), [""; 0]);
    assert_eq!(guesses(thing("Wall", [-16, 0, 16, 64], &[])), [""; 0]);
}

#[test]
fn parallax_or_a_tilesets_own_class_makes_a_guess_of_ground() {
    let guesses = |on_tileset: &str, on_layer: &str| {
        let tiles = tileset("").replace(" name=", &format!(" {on_tileset} name="));
        let ground = layer("Ground", ".. 11").replace(" name=", &format!(" {on_layer} name="));
        guessed(&level((2, 2), &[tiles, ground]))
    };
    assert_eq!(guesses(r#"class="Ladder""#, ""), ["meaning"]);
    assert_eq!(guesses("", r#"parallaxx="0.5""#), ["meaning"]);
    assert_eq!(guesses(r#"class="Terrain""#, r#"parallaxy="1""#), [""; 0]);
}

#[test]
fn the_width_of_a_platform_that_is_drawn_as_a_point_is_a_guess() {
    let is_guessed = |width, height| {
        let lift = thing("MovingPlatform", [32, 16, width, height], &[("dx", "32")]);
        let level = over_a_floor("Things", &lift);
        assert_eq!(stage(&level).platforms().len(), 1);
        level.assumes.iter().any(|it| it.message.contains("usual width"))
    };
    assert!(is_guessed(0, 0) && !is_guessed(32, 8));
}
