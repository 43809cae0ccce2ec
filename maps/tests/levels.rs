//! What is promised about the levels that we ship.

use std::collections::HashSet;
use std::time::Duration;

use tilehop_core::{Cell, Feature, Shape, Simulation, Stage, Status, Tile, Tuning, World};
use tilehop_formats::{Loader, Options};
use tilehop_maps::{CAMPAIGN, CLASSIC_ROOM, LONG_MEADOW, Level, SEA_FLOOR};
use tilehop_solver::{Budget, Check, Verdict, validate};

fn campaign() -> impl Iterator<Item = &'static Level> {
    CAMPAIGN.iter().flat_map(|world| world.levels)
}

fn load(level: &Level) -> tilehop_formats::Level {
    let loader = Loader::new(&Options::default()).unwrap();
    loader.load_text(&format!("{}.map", level.id), level.text).unwrap().levels.remove(0)
}

fn world(level: &Level) -> World {
    load(level).world.unwrap()
}

#[test]
fn every_level_loads_cleanly_under_its_listed_name_and_waives_nothing() {
    for level in campaign().chain(&[CLASSIC_ROOM, LONG_MEADOW, SEA_FLOOR]) {
        let loaded = load(level);
        assert_eq!(loaded.title.as_deref(), Some(level.name));
        assert!(loaded.findings.is_empty() && loaded.allow.is_empty(), "{}", level.id);
    }
}

#[test]
fn each_world_has_one_look_and_every_campaign_file_is_listed() {
    for (world, level) in
        CAMPAIGN.iter().flat_map(|world| world.levels.iter().map(move |level| (world, level)))
    {
        assert_eq!(load(level).look.theme.as_deref(), Some(world.theme), "{}", level.id);
    }
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/campaign")).unwrap();
    let mut files: Vec<_> =
        folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    files.sort();
    assert_eq!(files, campaign().map(|level| format!("{}.map", level.id)).collect::<Vec<_>>());
}

#[test]
fn the_classic_room_is_the_textbooks() {
    let world = world(&CLASSIC_ROOM);
    let stage = world.stage();
    assert_eq!((stage.width(), stage.height(), stage.start()), (20, 15, Cell::new(6, 1)));
    assert_eq!(world.tuning().checksum(), Tuning::classic().checksum());
    for (cell, tile) in stage.tiles() {
        let solid = matches!((cell.column, cell.row), (0 | 19, _) | (_, 0 | 14) | (6..=13, 5) | (1..=5 | 14..=18, 9));
        assert_eq!(tile, if solid { Tile::SOLID } else { Tile::AIR }, "{cell:?}");
    }
}

#[test]
fn the_campaign_has_every_mechanic() {
    let worlds: Vec<World> = campaign().map(world).collect();
    let stages = || worlds.iter().map(World::stage);
    let tiles: HashSet<Tile> = stages().flat_map(Stage::tiles).map(|(_, tile)| tile).collect();
    let missing: String = Tile::SYMBOLS
        .iter()
        .filter(|(_, tile)| !tiles.contains(tile))
        .map(|entry| entry.0)
        .collect();
    assert_eq!(missing, "");
    for one_way in [false, true] {
        assert!(stages().flat_map(Stage::platforms).any(|platform| platform.one_way == one_way));
    }
    assert!(stages().any(|stage| !stage.enemies().is_empty()));
    assert!(stages().any(|stage| stage.gravity_scale() < 1.0));
    assert!(worlds.iter().any(|world| world.tuning().get("wall_jump") == Some(true.into())));
}

#[test]
fn every_enemy_has_ground_and_every_checkpoint_a_floor() {
    for level in campaign() {
        let world = world(level);
        let stage = world.stage();
        assert_eq!(
            world.enemies_in(&world.start(), stage.bounds()).count(),
            stage.enemies().len(),
            "{}",
            level.id
        );
        for (cell, _) in stage.tiles().filter(|(_, tile)| tile.feature == Some(Feature::Checkpoint))
        {
            assert_ne!(stage.tile(cell.offset(0, 1)).shape, Shape::Empty, "{} {cell:?}", level.id);
        }
    }
}

#[test]
#[ignore = "proves every level in full, which takes a while"]
fn every_campaign_level_is_proved_with_nothing_to_report() {
    for level in campaign() {
        let world = world(level);
        let report =
            validate(&world, &tilehop_solver::Options::new(Budget::time(Duration::from_secs(300))));
        let Verdict::Finishable(run) = &report.verdict else {
            panic!("{}: {:?}", level.id, report.verdict)
        };
        assert_eq!(world.play(run).status(), Status::Won);
        assert!(report.findings.is_empty(), "{}: {:?}", level.id, report.findings);
        assert_eq!(report.checks.pickups, Check::Complete, "{}", level.id);
        for check in [report.checks.soft_locks, report.checks.timing] {
            assert!(matches!(check, Check::Complete | Check::Searched), "{}", level.id);
        }
    }
}
