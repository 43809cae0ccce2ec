use tilehop_core::{self as core, Buttons, Platform, Point, StageBuilder, TILE, Tuning, World};
use tilehop_runtime::Art;

use crate::{Rig, plain_png, world};

const PLAYER: u32 = 0xff00ff;
const PLATFORM_TRIM: u32 = 0xb7c3d9;
/// Where five frames fall in a tick, on a display that is out of step with the ticks.
const BLENDS: [f32; 5] = [0.13, 0.31, 0.55, 0.72, 0.97];

/// A flat floor with as much room below it as above.
fn plain(width: usize) -> StageBuilder {
    let sky = format!("{}\n", ".".repeat(width)).repeat(20);
    StageBuilder::from_text(&format!(
        "{sky}{}P{}\n{}\n{sky}",
        ".".repeat(12),
        ".".repeat(width - 13),
        "#".repeat(width)
    ))
}

/// A rig whose player is a plain square, so that the frame shows exactly where it is.
fn marked(world: World, tile: u32) -> Rig {
    Rig::with_art(
        world,
        Art::builtin()
            .with_sheet("player.png", &plain_png(4, 9, PLAYER))
            .unwrap()
            .with_tile_size(tile),
    )
}

fn scroll(rig: &mut Rig, blend: f32) -> (i32, i32) {
    let (x, y) = rig.draw(blend).to_screen(Point::new(0, 0));
    (-x, -y)
}

#[test]
fn in_a_steady_run_the_player_does_not_wobble_and_the_ground_never_steps_back() {
    for (tile, speed) in [(32, 9.375), (16, 7.03), (21, 11.0)] {
        let tuning =
            Tuning::default().to_builder().set("run_speed", speed).unwrap().build().unwrap();
        let mut rig = marked(World::new(plain(80).build().unwrap(), tuning).unwrap(), tile);
        let (mut scrolls, mut columns) = (Vec::new(), Vec::new());
        for _ in 0..110 {
            rig.hold(1, Buttons::RIGHT);
            for blend in BLENDS {
                scrolls.push(scroll(&mut rig, blend).0);
                columns.push(rig.first_column_of(PLAYER).unwrap());
            }
        }
        assert!(scrolls.is_sorted() && scrolls[0] + 10 * (tile as i32) < scrolls[549]);
        // Once the camera moves, the player drifts back to make room ahead, and then stays put.
        let moving = scrolls.partition_point(|&scroll| scroll == scrolls[0]);
        assert!(columns[moving + 5..].is_sorted_by(|earlier, later| earlier >= later));
        assert!(columns[450..].iter().all(|&column| column == columns[450]));
        assert!(columns[450] < 8 * tile as usize, "there is more to see ahead than behind");
    }
}

#[test]
fn jumps_and_small_steps_do_not_move_the_picture() {
    let mut rig = Rig::new(World::new(plain(80).build().unwrap(), Tuning::default()).unwrap());
    let still = scroll(&mut rig, 1.0);
    for (ticks, buttons) in [
        (50, Buttons::JUMP),
        (4, Buttons::RIGHT),
        (9, Buttons::NONE),
        (6, Buttons::LEFT),
        (50, Buttons::JUMP),
    ] {
        for _ in 0..ticks {
            rig.hold(1, buttons);
            assert_eq!(scroll(&mut rig, 0.5), still);
        }
    }
}

#[test]
fn a_rider_keeps_the_same_place_on_the_platform_on_screen() {
    let mut ferry = Platform::new(
        core::Rect::new(11 * TILE + 96, 10 * TILE, 4 * TILE, TILE / 2),
        [Point::new(9 * TILE, 0)],
    );
    (ferry.speed, ferry.one_way) = (Some(7.3), true);
    let mut stage = plain(80);
    stage.platform(ferry).start(core::Cell::new(13, 9));
    let mut rig = marked(World::new(stage.build().unwrap(), Tuning::default()).unwrap(), 16);
    rig.hold(2, Buttons::NONE);
    let mut offsets = Vec::new();
    for _ in 0..150 {
        rig.hold(1, Buttons::NONE);
        for blend in BLENDS {
            let view = rig.draw(blend);
            let [before, now] =
                [&rig.before, &rig.state].map(|state| rig.world.platforms(state).next().unwrap());
            let deck = view.moving(before, now);
            assert_eq!(rig.frame.pixel(deck.x as u32 + 1, deck.y as u32 + 4), Some(PLATFORM_TRIM));
            offsets.push(rig.first_column_of(PLAYER).unwrap() as i32 - deck.x);
        }
    }
    offsets.dedup();
    assert_eq!(offsets.len(), 1, "{offsets:?}");
}

#[test]
fn the_frame_stays_inside_the_map_and_keeps_the_player_in_sight() {
    let shaft = format!("{}\n", ".".repeat(30)).repeat(60);
    let mut rig = marked(world(&format!("P{}\n{shaft}{}SSS", ".".repeat(29), "#".repeat(27))), 8);
    for buttons in [Buttons::RIGHT, Buttons::LEFT].into_iter().flat_map(|buttons| [buttons; 300]) {
        rig.hold(1, buttons);
        let (visible, map) = (rig.draw(0.5).visible(), rig.world.stage().bounds());
        assert_eq!(visible.union(map), map);
        assert!(rig.first_column_of(PLAYER).is_some());
    }
}

#[test]
fn a_small_map_is_centred_on_the_frames_bottom() {
    let mut rig = Rig::new(world("P...\n####"));
    rig.hold(60, Buttons::RIGHT);
    assert_eq!(scroll(&mut rig, 1.0), (-8 * 32, -13 * 32));
}

#[test]
fn a_pixel_maps_to_a_point_that_is_drawn_at_that_pixel() {
    for tile in [7, 32] {
        let view =
            Rig::with_art(world("P...\n####"), Art::builtin().with_tile_size(tile)).draw(1.0);
        for at in -50..200 {
            assert_eq!(view.to_screen(view.to_world(at, at)), (at, at));
        }
    }
}
