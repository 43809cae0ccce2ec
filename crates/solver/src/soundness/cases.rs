//! Stages that can be won in a way which a proof is apt to overlook.

use tilehop_core::{Platform, Rect, Stage, StageBuilder, TILE, Tuning, World};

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
