//! What is promised about the levels that we ship.

use std::collections::HashSet;

use tilehop_core::{
    Ability, Cell, Feature, Requirement, Shape, Simulation, Stage, Status, TILE, Tile, Tuning,
    World,
};
use tilehop_formats::{Loader, Options, Replay};
use tilehop_maps::{CAMPAIGN, CLASSIC_ROOM, LONG_MEADOW, Level, SEA_FLOOR};
use tilehop_solver::{Budget, Check, Verdict, validate};

/// Counted in steps, so that a busy machine gives the same answers.
const BUDGET: Budget = Budget::work(100_000_000);

fn campaign() -> impl Iterator<Item = &'static Level> {
    CAMPAIGN.iter().flat_map(|world| world.levels)
}

fn load_with(level: &Level, settings: &[&str]) -> tilehop_formats::Level {
    let mut options = Options::default();
    options.set.extend(settings.iter().map(|&setting| setting.to_owned()));
    let loader = Loader::new(&options).unwrap();
    loader.load_text(&format!("{}.map", level.id), level.text).unwrap().levels.remove(0)
}

fn load(level: &Level) -> tilehop_formats::Level {
    load_with(level, &[])
}

fn world(level: &Level) -> World {
    load(level).world.unwrap()
}

fn verdict_with(level: &Level, settings: &[&str]) -> Verdict {
    let world = load_with(level, settings).world.unwrap();
    validate(&world, &tilehop_solver::Options::new(BUDGET).quick(true)).verdict
}

fn cells_with(stage: &Stage, feature: Feature) -> impl Iterator<Item = Cell> {
    stage.tiles().filter(move |(_, tile)| tile.feature == Some(feature)).map(|(cell, _)| cell)
}

#[test]
fn every_level_loads_cleanly_under_its_listed_name_and_waives_nothing() {
    for level in campaign().chain(&[CLASSIC_ROOM, LONG_MEADOW, SEA_FLOOR]) {
        let loaded = load(level);
        assert_eq!(loaded.title.as_deref(), Some(level.name));
        assert!(loaded.findings.is_empty() && loaded.allow.is_empty(), "{}", level.id);
        assert!(loaded.assumes.is_empty(), "{}", level.id);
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
    let things: HashSet<&str> = stages().flat_map(Stage::things).map(|it| it.1.name()).collect();
    for name in
        ["switch", "gate", "crumble", "breakable", "conveyor", "refill", "teleport", "pulse"]
    {
        assert!(things.contains(name), "{name}");
    }
    use Ability::{AirJump, Dash, Ladder, Platform, Spring, Stomp, Swim, WallJump};
    for ability in [Dash, WallJump, AirJump, Stomp, Spring, Platform, Ladder, Swim] {
        let requirement = Requirement::Use(ability);
        assert!(stages().any(|stage| stage.requirements().contains(&requirement)), "{ability:?}");
    }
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
        for cell in cells_with(stage, Feature::Checkpoint) {
            assert_ne!(stage.tile(cell.offset(0, 1)).shape, Shape::Empty, "{} {cell:?}", level.id);
        }
    }
}

#[test]
fn each_of_five_worlds_ends_with_its_one_optional_level() {
    assert_eq!(CAMPAIGN.len(), 5);
    for world in CAMPAIGN {
        let optional: Vec<bool> = world.levels.iter().map(|level| level.optional).collect();
        assert_eq!(optional, [false, false, false, false, false, true], "{}", world.name);
    }
}

#[test]
fn each_worlds_own_enemy_is_in_most_of_its_levels() {
    let has_enemy = |theme: &str, stage: &Stage| {
        let has_foe = |name: &str, looped: bool| {
            stage.foes().iter().any(|foe| foe.name() == name && foe.route.looped == looped)
        };
        match theme {
            "meadow" => !stage.enemies().is_empty(),
            "sea" => has_foe("flyer", false),
            "peak" => stage.things().any(|(_, thing)| thing.name() == "turret"),
            "works" => has_foe("saw", false),
            _ => has_foe("flyer", true),
        }
    };
    for region in CAMPAIGN {
        let levels = region.levels.iter().filter(|it| has_enemy(region.theme, world(it).stage()));
        assert!(levels.count() >= 5, "{}", region.name);
    }
}

#[test]
fn the_levels_share_one_tuning_but_for_the_dash() {
    for level in campaign() {
        // The dash is found in 4-1 and kept, except in the temple, which has it as an item again.
        let has_dash = level.id >= "4-2" && level.id != "5-4-the-sunken-temple";
        let text = format!("fall_gravity = 100\ndashes = {}", u8::from(has_dash));
        let tuning = tilehop_formats::parse_tuning(&text).unwrap();
        assert_eq!(world(level).tuning().checksum(), tuning.checksum(), "{}", level.id);
    }
}

#[test]
fn every_checkpoint_is_required_and_spans_its_column_or_stands_in_a_doorway() {
    for level in campaign() {
        let world = world(level);
        let stage = world.stage();
        assert!(cells_with(stage, Feature::Checkpoint).count() >= 2, "{}", level.id);
        for cell in cells_with(stage, Feature::Checkpoint) {
            let height = if stage.thing(cell).is_some() { stage.height() } else { 2 };
            let is_its_own = |requirement: &Requirement| match *requirement {
                Requirement::Touch(zone) => {
                    requirement.covers(cell) && (zone.width, zone.height) == (TILE, height * TILE)
                }
                _ => false,
            };
            assert!(stage.requirements().iter().any(is_its_own), "{} {cell:?}", level.id);
        }
    }
}

#[test]
fn spikes_float_only_in_the_sea() {
    for level in CAMPAIGN.iter().filter(|it| it.theme != "sea").flat_map(|it| it.levels) {
        let world = world(level);
        let stage = world.stage();
        // Those that face another way are things, and grow from a ceiling or a wall.
        let upright = cells_with(stage, Feature::Spikes).map(|cell| (cell, vec![(0, 1)]));
        let turned = stage.things().filter(|(_, thing)| thing.name() == "spikes");
        let turned = turned.map(|(cell, _)| (cell, vec![(0, -1), (-1, 0), (1, 0)]));
        for (cell, sides) in upright.filter(|it| stage.thing(it.0).is_none()).chain(turned) {
            let holds = |&(x, y): &(i32, i32)| stage.tile(cell.offset(x, y)).shape != Shape::Empty;
            assert!(sides.iter().any(holds), "{} {cell:?}", level.id);
        }
    }
}

#[test]
fn every_open_cell_of_the_temple_is_in_one_room() {
    let temple = load(campaign().find(|level| level.id == "5-4-the-sunken-temple").unwrap());
    for (cell, _) in temple.world.unwrap().stage().tiles().filter(|it| it.1 != Tile::SOLID) {
        let rooms = temple.look.rooms.iter().filter(|room| room.overlaps(cell.rect()));
        assert_eq!(rooms.count(), 1, "{cell:?}");
    }
}

/// A save keeps the most coins taken in a level, under the level's id.
#[test]
fn the_first_releases_levels_keep_their_ids_and_have_no_fewer_coins() {
    for (id, coins) in [
        ("1-1-first-hops", 25),
        ("1-2-beetle-hills", 16),
        ("1-3-lookout", 18),
        ("1-4-spring-fair", 17),
        ("1-5-the-warren", 13),
        ("2-1-deep-end", 16),
        ("2-2-urchin-caves", 16),
        ("2-3-upwelling", 15),
        ("2-4-trench-ferry", 14),
        ("2-5-the-vault", 12),
        ("3-1-thin-ice", 15),
        ("3-2-downhill", 21),
        ("3-3-stamp-mill", 11),
        ("3-4-featherweight", 17),
        ("3-5-summit", 19),
    ] {
        let level = campaign().find(|level| level.id == id).expect(id);
        assert!(world(level).stage().coin_count() >= coins, "{id}");
    }
}

#[test]
fn a_stored_run_still_plays_on_the_first_releases_text_of_its_level() {
    let world = tilehop_formats::parse(include_str!("fixtures/first-hops-0.1.map")).unwrap();
    let replay = Replay::parse(include_str!("fixtures/first-hops-0.1.replay")).unwrap();
    assert_eq!(replay.verify(&world).unwrap().state.status(), Status::Won);
}

/// Each step is tried, since a higher jump is not always an easier one.
#[test]
#[ignore = "proves each level fifteen times"]
fn no_level_can_be_won_with_a_jump_of_less_than_a_tile() {
    for (level, sixteenths) in campaign().flat_map(|level| (1..16).map(move |it| (level, it))) {
        let jump = format!("jump_height={}", f64::from(sixteenths) / 16.0);
        let verdict = verdict_with(level, &[&jump]);
        assert!(matches!(verdict, Verdict::Impossible { .. }), "{} with {jump}", level.id);
    }
}

/// The check of timing judges only jumps from the ground. This leaves room in dashes and bounces too.
#[test]
#[ignore = "wins every level again"]
fn only_optional_levels_need_the_players_whole_reach() {
    let weaker = [
        "jump_height=3.75",
        "coyote_time=0",
        "run_speed=8.4375",
        "boosted_run_speed=12.1875",
        "dash_distance=3.5",
    ];
    for level in campaign().filter(|level| !level.optional) {
        assert!(matches!(verdict_with(level, &weaker), Verdict::Finishable(_)), "{}", level.id);
    }
}

fn prove(level: &Level) {
    let (world, id) = (world(level), level.id);
    let report = validate(&world, &tilehop_solver::Options::new(BUDGET).deadly_spawns(true));
    let Verdict::Finishable(run) = &report.verdict else { panic!("{id}: {:?}", report.verdict) };
    assert_eq!(world.play(run).status(), Status::Won);
    assert!(report.findings.is_empty(), "{id}: {:?}", report.findings);
    for check in [report.checks.pickups, report.checks.requirements] {
        assert_eq!(check, Check::Complete, "{id}");
    }
    for check in [report.checks.soft_locks, report.checks.timing] {
        assert!(matches!(check, Check::Complete | Check::Searched), "{id}");
    }

    let par = level.par_seconds * world.tuning().tick_rate();
    assert!((run.ticks()..2 * run.ticks()).contains(&par), "{id}: won in {} ticks", run.ticks());

    let top = report.area.cells().find(|cell| cell.row == 0);
    assert!(!world.stage().open_top() || top.is_none(), "{id}: a jump leaves the map at {top:?}");
}

// Two tests, so that two cores share the work.

#[test]
#[ignore = "proves every level in full, which takes a while"]
fn the_first_three_worlds_are_proved_within_par_with_nothing_to_report() {
    CAMPAIGN[..3].iter().flat_map(|world| world.levels).for_each(prove);
}

#[test]
#[ignore = "proves every level in full, which takes a while"]
fn the_other_worlds_are_proved_within_par_with_nothing_to_report() {
    CAMPAIGN[3..].iter().flat_map(|world| world.levels).for_each(prove);
}
