//! Tiled's worlds, and which rooms join.

use tilehop_formats::find_levels;

use crate::support::*;

/// A room of 2 by 2 whose floor is its own tileset's only tile, with something on it.
fn room(first_gid: u32, class: &str, mark: &str) -> String {
    let tiles = format!(
        r#"<tileset firstgid="{first_gid}" name="{class}" tilewidth="16" tileheight="16"><tile id="0" type="{class}"/></tileset>"#
    );
    let marks: String = (mark.split_whitespace().zip([0, 16]))
        .map(|(it, x)| format!(r#"<object type="{it}" x="{x}" y="0" width="16" height="16"/>"#))
        .collect();
    tmx(
        (2, 2),
        &(tiles
            + &layer_of("Ground", (2, 2), &[0, 0, first_gid, first_gid])
            + &objects("a", &marks)),
    )
}

const PATTERN: &str = r#"{"patterns": [{"regexp": "at_(\\d+)_(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 32, "offsetX": -64}]}"#;

#[test]
fn maps_that_a_pattern_places_keep_their_own_tilesets() {
    let files = [
        ("a.world", PATTERN),
        ("at_0_0.tmx", &room(1, "Ice", "Player")),
        ("at_1_0.tmx", &room(1, "OneWay", "Coin Goal")),
    ];
    let folder = Folder::with(&files);
    assert_eq!(find_levels(folder.path("")).unwrap(), [folder.path("a.world")]);
    let level = folder.level("a.world");
    assert_eq!((drawn(&level), assumed(&level)), ("P.oG II==".to_owned(), vec!["tuning"]));
    assert_eq!(
        level.locate(tilehop_core::Cell::new(3, 0)).to_string(),
        "level \"at_1_0\", column 1, row 0"
    );
}

#[test]
fn an_empty_room_does_not_join_whole_levels() {
    let (whole, empty) = (room(1, "Ground", "Player Goal"), tmx((2, 2), ""));
    let folder = Folder::with(&[
        ("a.world", PATTERN),
        ("at_0_0.tmx", &whole),
        ("at_1_0.tmx", &empty),
        ("at_2_0.tmx", &whole),
    ]);
    assert_eq!(folder.file("a.world").levels.iter().map(drawn).collect::<Vec<_>>(), ["PG ##"; 2]);
}

#[test]
fn a_world_names_the_map_that_is_missing() {
    let folder = Folder::with(&[("a.world", r#"{"maps": [{"fileName": "gone.tmx"}]}"#)]);
    assert_refused(&folder.level("a.world"), "unreadable", "map \"gone\": it is missing");
}
