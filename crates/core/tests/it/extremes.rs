//! Worlds whose tuning keys and settings are at the ends of their ranges.

use fastrand::Rng;
use tilehop_core::{
    Cell, Edges, Foe, Side, StageBuilder, Status, Thing, Tile, Tuning, TuningUnit, TuningValue,
    World,
};
use tilehop_levelgen::{jumble, rich_mashing};

use crate::run::{NONE, Run, dash_of, route};

const ENDS: &[(&str, &[&str])] = &[
    ("delay", &["0", "600"]),
    ("returns", &["0.05", "600", "inf"]),
    ("height", &["0.25", "64"]),
    ("speed", &["-60", "-0.000001", "0", "2", "30", "60"]),
    ("every", &["0.25", "600"]),
    ("range", &["1", "64"]),
    ("on", &["0.05", "600"]),
    ("off", &["0.05", "600"]),
    ("phase", &["0", "1"]),
];

fn tuning(rng: &mut Rng) -> Tuning {
    let mut builder = Tuning::default().to_builder();
    for key in Tuning::KEYS.iter().filter(|key| key.name != "time_to_apex") {
        // A body of 16 tiles has no room in a jumble.
        let most = if ["width", "height"].contains(&key.name) { 1.5 } else { key.max };
        let value = match (key.unit, rng.u8(0..3)) {
            (TuningUnit::Flag, _) => TuningValue::Flag(rng.bool()),
            (_, 0) => key.min.into(),
            (_, 1) => most.into(),
            _ => continue,
        };
        builder.set(key.name, value).unwrap();
    }
    builder.build().unwrap()
}

pub fn world(seed: u64, symbols: &str) -> World {
    let rng = &mut Rng::with_seed(seed);
    let usual = jumble(seed, (20, 12), symbols, &tuning(rng));
    let mut builder = usual.stage().to_builder();
    // The switches of an id must agree.
    let time = ["0.05", "600"][rng.usize(0..2)];
    for (cell, mut thing) in usual.stage().things().map(|(cell, thing)| (cell, *thing)) {
        // A kind refuses the keys and values that are another's.
        for (key, ends) in ENDS {
            _ = thing.set(key, ends[rng.usize(..ends.len())]);
        }
        if thing.number("time").is_some_and(f64::is_finite) {
            thing.set("time", time).unwrap();
        }
        builder.thing(cell, thing);
    }
    builder.gravity_scale([0.01, 1.0, 16.0][rng.usize(0..3)]);
    World::new(builder.build().unwrap(), usual.tuning().clone()).unwrap()
}

#[test]
fn every_setting_that_is_a_number_has_its_ends_here() {
    for thing in Thing::names().filter_map(Thing::new) {
        for key in thing.keys().filter(|&key| thing.number(key).is_some() && key != "time") {
            assert!(ENDS.iter().any(|ends| ends.0 == key), "{} has a {key}", thing.name());
        }
    }
}

#[test]
fn the_far_corner_of_the_widest_and_the_tallest_stage_plays_as_any_other() {
    let endings = [(65_536, 8), (12, 65_536), (12, 8)].map(|(width, height)| {
        let (mut builder, mut edges) = (StageBuilder::new(width, height), Edges::default());
        let at = |column: i32, row: i32| (width as i32 - 12 + column, height as i32 - 8 + row);
        let cell = |column, row| Cell::new(at(column, row).0, at(column, row).1);
        (edges.solid_bottom, edges.goal) = (true, Some(Side::Left));
        for nth in 0..12 {
            builder.tile(cell(nth, 0), Tile::SOLID).tile(cell(0, nth.min(7)), Tile::SOLID);
        }
        let things = ["teleport", "checkpoint column", "spring height=64", "teleport", "turret"];
        for (column, text) in (3..).step_by(2).zip(things) {
            builder.thing(cell(column, 7), text.parse().unwrap());
        }
        builder.start(cell(1, 7)).edges(edges).foe(Foe::flyer(route(at(4, 4), (3, 0))));
        let world = World::new(builder.build().unwrap(), dash_of(16, 1)).unwrap();
        let (mut state, corner) = (world.start(), cell(0, 0).rect());
        let tick = |buttons| {
            world.step(&mut state, buttons, &mut |_| {});
            (world.player_rect(&state).shifted(-corner.x, -corner.y), state.status())
        };
        rich_mashing(1, 3_000).iter().map(tick).collect::<Vec<_>>()
    });
    assert!(endings[2].iter().any(|tick| tick.1 == Status::Dead));
    assert!(endings[0] == endings[2] && endings[1] == endings[2]);
}

#[test]
fn endless_falling_through_teleporters_reaches_a_top_speed() {
    let mut builder = StageBuilder::from_text(".\nP\n.\n.\n#");
    for row in [0, 3] {
        builder.thing(Cell::new(0, row), Thing::new("teleport").unwrap());
    }
    builder.gravity_scale(16.0);
    let tuning = Tuning::classic().to_builder().set("gravity", 2_000).unwrap().build().unwrap();
    let mut run = Run::built(builder, tuning);
    let fall = run.hold(1_000, NONE);
    assert_eq!((fall[998], run.status()), (fall[999], Status::Playing));
}
