//! LDtk projects.

use serde_json::{Value, json};
use tilehop_core::{Cell, Point, TILE};
use tilehop_formats::{Error, Level, Loader};

use crate::support::*;

fn definitions() -> Value {
    let values = ["dirt", "ladder", "water", "Platform", "lava"]
        .iter()
        .zip(1..)
        .map(|(name, value)| json!({"value": value, "identifier": name}));
    json!({
        "layers": [{"uid": 1, "identifier": "Grid", "intGridValues": values.collect::<Vec<_>>()}],
        "entities": [{"uid": 9, "width": 16, "height": 16, "pivotX": 0.5, "pivotY": 1, "tags": null}],
        "tilesets": [{"uid": 3, "identifier": "Tiles", "pxWid": 64, "tileGridSize": 16, "enumTags": [{"enumValueId": "Solid", "tileIds": [5]}, {"enumValueId": "Spikes", "tileIds": [6]}]}],
    })
}

fn entity(name: &str, column: i32, row: i32) -> Value {
    json!({"__identifier": name, "defUid": 9, "px": [column * 16 + 8, row * 16 + 16]})
}

/// A level whose corner is at a column and row of the world.
fn room(name: &str, (column, row): (i32, i32), rows: &str, entities: &[Value]) -> Value {
    let (width, height) = size(rows);
    let layers = json!([
        {"__identifier": "Things", "__type": "Entities", "__cWid": width, "__cHei": height, "__gridSize": 16, "entityInstances": entities},
        {"__identifier": "Grid", "__type": "IntGrid", "__cWid": width, "__cHei": height, "__gridSize": 16, "layerDefUid": 1, "intGridCsv": numbers(rows)},
    ]);
    json!({"identifier": name, "worldX": column * 16, "worldY": row * 16, "pxWid": width * 16, "pxHei": height * 16, "layerInstances": layers})
}

fn project(layout: &str, levels: &[Value]) -> String {
    json!({"defs": definitions(), "worldLayout": layout, "levels": levels}).to_string()
}

fn levels(text: &str) -> Vec<Level> {
    Loader::default().load_text("a.json", text).unwrap().levels
}

fn summary(levels: &[Level]) -> Vec<String> {
    levels
        .iter()
        .map(|level| format!("{}: {}", level.name.as_ref().unwrap(), drawn(level)))
        .collect()
}

#[test]
fn values_go_by_their_names_and_the_rest_are_solid() {
    let level = read(
        "a.ldtk",
        &project("Free", &[room("A", (0, 0), "...... 123459", &[entity("Hero", 3, 0)])]),
    );
    assert_eq!(drawn(&level), "...P.. #H~=^#");
    assert_noted(&level, "solid: value \"dirt\" of IntGrid \"Grid\", as no name says otherwise");
}

#[test]
fn the_sparse_grid_of_old_versions_counts_from_zero() {
    let mut old = room("A", (0, 0), ".. ..", &[]);
    old["layerInstances"][1]["intGridCsv"] = Value::Null;
    old["layerInstances"][1]["intGrid"] = json!([{"coordId": 2, "v": 0}, {"coordId": 3, "v": 1}]);
    assert_eq!(drawn(&read("a.ldtk", &project("Free", std::slice::from_ref(&old)))), "P. #H");
    old["layerInstances"][1]["intGrid"][0]["coordId"] = 4.into();
    assert_refused(
        &read("a.ldtk", &project("Free", &[old])),
        "unreadable",
        "level \"A\": layer \"Grid\": its size is 2 by 2",
    );
}

#[test]
fn rooms_that_touch_are_one_stage_and_cells_are_named_by_room() {
    let rooms = [
        room("East", (2, -1), ".. .. .. 11", &[entity("Exit", 1, 2)]),
        room("Corner", (4, 3), ". 1", &[]),
        room("West", (0, 0), ".. 1.", &[entity("Player", 0, 0)]),
    ];
    let levels = levels(&project("GridVania", &rooms));
    assert_eq!(summary(&levels), ["West: ##.. P... #..G #^##", "Corner: P #"]);
    assert_eq!(levels[0].locate(Cell::new(3, 2)).to_string(), "level \"East\", column 1, row 2");
    assert_eq!(self::levels(&project("LinearHorizontal", &rooms)).len(), 3);
}

#[test]
fn levels_that_are_whole_or_at_other_depths_stay_apart() {
    let whole = |name, column| {
        room(name, (column, 0), ".. 11", &[entity("Player", 0, 0), entity("Goal", 1, 0)])
    };
    assert_eq!(
        summary(&levels(&project("Free", &[whole("A", 0), whole("B", 2)]))),
        ["A: PG ##", "B: PG ##"]
    );
    let mut below = room("B", (0, 0), ". 1", &[]);
    below["worldDepth"] = (-1).into();
    assert_eq!(levels(&project("Free", &[whole("A", 0), below])).len(), 2);
}

#[test]
fn a_level_is_picked_by_name_in_any_world() {
    let world = |name: &str, rows| json!({"identifier": name, "worldLayout": "LinearVertical", "levels": [room("One", (0, 0), rows, &[]), room(&format!("{name}Only"), (0, 0), ". 4", &[])]});
    let text = json!({"defs": definitions(), "levels": [], "worlds": [world("Sea", ". 1"), world("Sky", ".. 11")]}).to_string();
    let picked =
        |name: &str| loader(|options| options.level = Some(name.into())).load_text("a.ldtk", &text);
    assert_eq!(summary(&picked("Sky/One").unwrap().levels), ["Sky/One: P. ##"]);
    assert_eq!(summary(&picked("seaonly").unwrap().levels), ["Sea/SeaOnly: P #"]);
    assert_eq!(picked("seaonly").unwrap().layers.len(), 1);
    assert!(matches!(picked("One"), Err(Error::NoSuchLevel { known, .. }) if known.len() == 4));
}

#[test]
fn a_missing_level_file_spoils_only_its_own_level() {
    let stub = |name: &str| json!({"identifier": name, "pxWid": 16, "pxHei": 32, "layerInstances": null, "externalRelPath": format!("a/{name}.ldtkl")});
    let folder = Folder::with(&[
        ("a.ldtk", &project("LinearHorizontal", &[stub("Here"), stub("Gone"), stub("Circle")])),
        ("a/Here.ldtkl", &room("Here", (0, 0), ". 1", &[]).to_string()),
        ("a/Circle.ldtkl", &stub("Circle").to_string()),
    ]);
    let file = folder.file("a.ldtk");
    assert_eq!(summary(&file.levels[..1]), ["Here: P #"]);
    assert_refused(&file.levels[1], "unreadable", "\"a/Gone.ldtkl\" is missing");
    assert_refused(&file.levels[2], "unreadable", "has no layers");
    assert_eq!(file.levels[1].name.as_deref(), Some("Gone"));
}

#[test]
fn enum_tags_give_tiles_their_meaning() {
    let mut level = room("A", (0, 0), "... ...", &[]);
    let tiles = json!([{"px": [0, 16], "src": [16, 16]}, {"px": [16, 16], "t": 6}, {"px": [32, 16], "t": 7}]);
    level["layerInstances"][1] = json!({"__identifier": "Art", "__type": "Tiles", "__cWid": 3, "__cHei": 2, "__gridSize": 16, "__tilesetDefUid": 3, "gridTiles": tiles});
    assert_eq!(drawn(&read("a.ldtk", &project("Free", &[level]))), "P.. #^.");
}

#[test]
fn fields_give_a_path_and_settings() {
    let mut lift = entity("MovingPlatform", 2, 1);
    lift["fieldInstances"] =
        json!([{"__identifier": "stops", "__value": [{"cx": 2, "cy": 0}, {"cx": 3, "cy": 0}]}]);
    let mut level = room("A", (5, 5), ".... 1...", &[lift]);
    level["fieldInstances"] = json!([{"__identifier": "Gravity_scale", "__value": 0.5}, {"__identifier": "jump_height", "__value": null}]);
    let world = read("a.ldtk", &project("Free", &[level])).world.unwrap();
    let platform = &world.stage().platforms()[0];
    assert_eq!((platform.rect, world.stage().gravity_scale()), (Cell::new(2, 1).rect(), 0.5));
    assert_eq!(platform.path, [Point::new(0, -TILE), Point::new(TILE, -TILE)]);
}

#[test]
fn a_legend_names_values_by_number_or_name() {
    let text = project("Free", &[room("A", (0, 0), ".... 1239", &[])]);
    let legend = "[values]\nDirt = \"ice\"\n\"Grid:2\" = \"solid\"\n9 = \"spring\"";
    assert_eq!(
        drawn(&Folder::with(&[("a.ldtk", &text), ("legend.toml", legend)]).level("a.ldtk")),
        "P... I#~S"
    );
}

/// A project with a little of everything, for other tests to damage.
pub fn sample() -> String {
    let mut lift = entity("Lift", 2, 1);
    lift["fieldInstances"] = json!([{"__identifier": "to", "__value": {"cx": 2, "cy": 0}}]);
    project(
        "Free",
        &[
            room("A", (0, 0), ".... 1234", &[lift, entity("Player", 0, 0)]),
            room("B", (4, 1), ".. 51", &[entity("Door", 1, 0)]),
        ],
    )
}

#[test]
fn rooms_with_a_start_and_an_edge_for_a_goal_are_not_joined() {
    let rooms = [("A", 0), ("B", 2)].map(|(name, column)| {
        let mut room = room(name, (column, 0), ".. 11", &[entity("Player", 0, 0)]);
        room["fieldInstances"] = json!([{"__identifier": "goal", "__value": "Right_edge"}]);
        room
    });
    assert_eq!(summary(&levels(&project("Free", &rooms))), ["A: P. ##", "B: P. ##"]);
}

#[test]
fn a_tiles_custom_data_may_be_a_meaning_with_settings() {
    let mut room = room("A", (0, 0), ".. 1.", &[]);
    let tiles = json!({
        "__identifier": "Belts", "__type": "Tiles", "__cWid": 2, "__cHei": 2, "__gridSize": 16,
        "__tilesetDefUid": 3, "gridTiles": [{"px": [16, 16], "src": [16, 0], "t": 1}],
    });
    room["layerInstances"].as_array_mut().unwrap().push(tiles);
    let mut project = json!({"defs": definitions(), "levels": [room]});
    project["defs"]["tilesets"][0]["customData"] =
        json!([{"tileId": 1, "data": "conveyor speed=2"}]);
    assert_eq!(things(&read("a.ldtk", &project.to_string())), ["1,1 conveyor speed=2"]);
}

#[test]
fn a_resized_entity_is_a_requirement_in_the_cells_of_the_joined_stage() {
    let mut zone = entity("Require", 1, 1);
    (zone["width"], zone["height"]) = (16.into(), 32.into());
    let rooms = [
        room("A", (0, 0), "... ... 111", &[entity("Player", 0, 1)]),
        room("B", (3, 0), "... ... 111", &[zone, entity("Goal", 2, 1)]),
    ];
    let level = read("a.ldtk", &project("Free", &rooms));
    let cells = Cell::new(4, 0).rect().union(Cell::new(4, 1).rect());
    assert_eq!(stage(&level).requirements(), [tilehop_core::Requirement::Touch(cells)]);
}

#[test]
fn it_is_a_guess_which_rooms_belong_together_if_one_is_empty_or_unfinished() {
    let whole = |name, column| {
        room(name, (column, 0), "... 111", &[entity("Player", 0, 0), entity("Goal", 2, 0)])
    };
    let guesses = |rooms: &[Value]| -> Vec<_> {
        levels(&project("Free", rooms)).iter().map(|it| guessed(it).contains(&"setting")).collect()
    };
    let (empty, begun) = (room("M", (3, 0), "... ...", &[]), room("C", (6, 0), "... 111", &[]));
    assert_eq!(guesses(&[whole("A", 0), whole("B", 3)]), [false, false]);
    assert_eq!(guesses(&[whole("A", 0), empty, whole("B", 6)]), [true, true]);
    assert_eq!(guesses(&[whole("A", 0), whole("B", 3), begun]), [true]);
}
