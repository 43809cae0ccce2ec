//! Stages that can be won in a way which a proof is apt to overlook.

use tilehop_core::{
    Buttons, Cell, Foe, Platform, Rect, Script, Stage, StageBuilder, Status, TILE, Tuning, World,
};

use super::checks::Bounds;
use super::tuned;
use crate::target::Target;
use crate::{Budget, Options, Verdict, validate};

fn world(drawing: &str, tuning: Tuning) -> World {
    World::new(Stage::from_text(drawing).unwrap(), tuning).unwrap()
}

#[track_caller]
fn assert_finishable(world: &World) {
    let verdict = validate(world, &Options::new(Budget::work(100_000_000)).quick(true)).verdict;
    assert!(matches!(verdict, Verdict::Finishable(_)), "{verdict:?}");
}

#[test]
fn a_platform_just_below_the_last_row_is_a_floor() {
    let mut builder = StageBuilder::from_text(".\n.\nP..................G\n##................##");
    builder.platform(Platform::new(Rect::new(0, 4 * TILE + TILE / 2, 20 * TILE, TILE), []));
    assert_finishable(&World::new(builder.build().unwrap(), Tuning::default()).unwrap());
}

#[test]
fn a_slope_beside_a_spring_adds_to_its_throw() {
    let drawing = format!("G..\n{}===\n{}P./\n#S#", "...\n".repeat(2), "...\n".repeat(6));
    assert_finishable(&world(&drawing, tuned(Tuning::default(), &[("spring_height", 7.9)])));
}

#[test]
fn heavy_water_deepens_a_jump_in_coyote_time() {
    let drawing = "
        P##.
        ~~#.
        #.#.
        #.#G
        #.#.
        #...
        #...
        #...
        #...
        #...
    ";
    let settings =
        [("gravity", 10.0), ("water_gravity", 2000.0), ("sink_speed", 15.0), ("coyote_time", 0.5)];
    assert_finishable(&world(drawing, tuned(Tuning::default(), &settings)));
}

#[test]
fn a_player_who_appears_on_spikes_can_still_move_once() {
    let settings = [("width", 2.5), ("run_speed", 30.0), ("acceleration", f64::INFINITY)];
    let world = world("G.P^\n####", tuned(Tuning::default(), &settings));
    assert_finishable(&world);
    assert_eq!(
        Bounds::of(&world, &world.start(), 100_000).have(&world.start(), [Target::Goal]),
        Ok(())
    );
}

/// Holds every sound method to each state of a run that wins.
#[track_caller]
fn assert_run_is_inside(world: &World, run: &Script, sweeps: std::ops::RangeFrom<usize>) {
    let (mut state, bounds) = (world.start(), Bounds::of(world, &world.start(), 20_000_000));
    assert!(sweeps.contains(&bounds.sweeps()));
    for buttons in run.iter() {
        world.step(&mut state, buttons, &mut |_| {});
        assert_eq!(bounds.have(&state, []), Ok(()));
    }
    assert_eq!(state.status(), Status::Won);
}

#[test]
fn a_fast_dash_stomps_what_lies_before_a_pit() {
    let mut builder =
        StageBuilder::from_text(&format!("G\n{}P\n{}", ".\n".repeat(7), ".\n".repeat(6)));
    builder.foe(Foe::flyer(Platform::new(Cell::new(0, 13).rect(), [])));
    let settings =
        [("dashes", 1.0), ("dash_distance", 10.0), ("dash_time", 0.01), ("stomp_height", 14.0)];
    let world = World::new(builder.build().unwrap(), tuned(Tuning::default(), &settings)).unwrap();
    let run = Script::new().then(1, Buttons::DOWN | Buttons::DASH).then(60, Buttons::JUMP);
    assert_run_is_inside(&world, &run, 0..);
}

#[test]
fn letting_go_keeps_more_of_a_kick_than_running_on() {
    let settings = [
        ("height", 1.0),
        ("wall_jump_speed", 60.0),
        ("acceleration", f64::INFINITY),
        ("deceleration", 1.0),
        ("air_acceleration", 1.0),
    ];
    let tuning =
        tuned(Tuning::default(), &settings).to_builder().set("wall_jump", true).unwrap().build();
    let mut builder = StageBuilder::from_text(&format!(
        "{}{}\nP{}G\n{}",
        ".".repeat(15),
        "#".repeat(15),
        ".".repeat(28),
        "#".repeat(30)
    ));
    builder.thing(Cell::new(18, 1), "switch time=0.3".parse().unwrap());
    builder.thing(Cell::new(27, 1), "gate".parse().unwrap());
    let world = World::new(builder.build().unwrap(), tuning.unwrap()).unwrap();
    let leap = Script::new().then(1, Buttons::LEFT | Buttons::JUMP).then(3, Buttons::LEFT);
    assert_run_is_inside(&world, &leap.then(1, Buttons::JUMP).then(60, Buttons::NONE), 3..);
}

#[test]
fn a_dash_into_a_teleporter_leaves_at_one_height_whatever_it_began_at() {
    let mut builder = StageBuilder::from_text("......\nP.....\n......");
    for cell in [Cell::new(1, 1), Cell::new(4, 0)] {
        builder.thing(cell, "teleport".parse().unwrap());
    }
    let tuning = tuned(Tuning::default(), &[("dashes", 1.0)]);
    let world = World::new(builder.build().unwrap(), tuning).unwrap();
    for ticks in 0..4 {
        let mut state = world.start();
        for buttons in Script::new().then(ticks, Buttons::NONE).then(1, Buttons::DASH).iter() {
            world.step(&mut state, buttons, &mut |_| {});
        }
        assert_eq!(world.player_rect(&state).bottom(), TILE, "after {ticks} ticks");
    }
}
