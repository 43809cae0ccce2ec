//! A camera that keeps to rooms.

use std::time::Duration;

use tilehop_core::seam::{Frame, Key};
use tilehop_core::{Buttons, Point, Rect, TILE};
use tilehop_runtime::{Art, Play, Rooms, RoomsError, Scene, Theme};

use crate::{Rig, Session, plain_png, world};

/// 60 by 24 tiles: a floor half way down, with a hole at its right end and a floor below that.
fn storeys() -> String {
    let air = format!("{}\n", ".".repeat(60));
    let upper = format!("..P{}\n{}....\n", ".".repeat(57), "#".repeat(56));
    format!("{}{upper}{}{}", air.repeat(10), air.repeat(11), "#".repeat(60))
}

/// A frame of 320 by 180, at 16 pixels a tile.
fn rig(rooms: Rooms) -> Rig {
    let mut rig = Rig::with_art(world(&storeys()), Art::builtin().with_tile_size(16));
    rig.scene.set_rooms(Some(rooms));
    rig.frame = Frame::new(320, 180);
    rig.draw(1.0);
    rig
}

fn corner(rig: &mut Rig, blend: f32) -> (i32, i32) {
    let (x, y) = rig.draw(blend).to_screen(Point::new(0, 0));
    (-x, -y)
}

/// Each place of the frame's corner in turn while the player runs right.
fn corners(mut rig: Rig, ticks: u32) -> Vec<(i32, i32)> {
    let mut corners = vec![corner(&mut rig, 1.0)];
    for _ in 0..ticks {
        rig.hold(1, Buttons::RIGHT);
        corners.extend([0.5, 1.0].map(|blend| corner(&mut rig, blend)));
    }
    corners.dedup();
    corners
}

fn tiles(column: i32, row: i32, width: i32, height: i32) -> Rect {
    Rect::new(column * TILE, row * TILE, width * TILE, height * TILE)
}

#[test]
fn a_grid_with_no_slide_cuts_from_screen_to_screen() {
    let rooms = Rooms::grid(20, 12).unwrap().with_slide_time(Duration::ZERO);
    let mut seen = corners(rig(rooms), 500);
    // A room is 12 pixels higher than the frame, so the camera has that much play.
    assert!(seen.iter().all(|&(x, y)| x % 320 == 0 && y % 192 <= 12), "{seen:?}");
    assert_eq!(seen.last(), Some(&(640, 204)));
    seen.dedup_by_key(|&mut (x, y)| (x, y / 192));
    assert_eq!(seen, [(0, 12), (320, 12), (640, 12), (640, 192)]);
}

#[test]
fn a_slide_goes_one_way_in_small_steps_and_ends_on_the_next_room() {
    let seen = corners(rig(Rooms::grid(20, 12).unwrap()), 200);
    assert_eq!((seen[0], seen[seen.len() - 1]), ((0, 12), (320, 12)));
    assert!(seen.windows(2).all(|pair| (1..20).contains(&(pair[1].0 - pair[0].0))), "{seen:?}");
}

#[test]
fn turning_back_during_a_slide_makes_no_jump() {
    let mut rig = rig(Rooms::grid(20, 12).unwrap());
    while corner(&mut rig, 1.0).0 == 0 {
        rig.hold(1, Buttons::RIGHT);
    }
    let mut last = corner(&mut rig, 1.0).0;
    for _ in 0..60 {
        rig.hold(1, Buttons::LEFT);
        let now = corner(&mut rig, 1.0).0;
        assert!((now - last).abs() < 40);
        last = now;
    }
    assert_eq!(last, 0);
}

#[test]
fn the_camera_scrolls_within_a_long_room_and_has_the_whole_stage_outside_any() {
    let hall = || Rooms::new([tiles(-5, 0, 45, 12)]).unwrap().with_slide_time(Duration::ZERO);
    let inside = corners(rig(hall()), 230);
    assert!(inside.len() > 100 && inside.iter().all(|&(x, y)| (0..=320).contains(&x) && y == 12));
    assert_eq!(inside.last(), Some(&(320, 12)));
    assert_eq!(corners(rig(hall()), 500).last(), Some(&(640, 204)));
}

#[test]
fn a_small_room_is_centred_and_what_is_around_it_is_dark() {
    let (small, large) = (tiles(0, 6, 10, 6), tiles(0, 0, 20, 12));
    let rooms = Rooms::new([small, large]).unwrap();
    let mut rig = rig(rooms.clone());
    let sky =
        Art::builtin().with_sheet("classic-backdrop.png", &plain_png(1, 4, 0xffffff)).unwrap();
    rig.scene = Scene::new(sky.with_tile_size(16), Theme::Classic);
    rig.scene.set_rooms(Some(rooms));
    assert_eq!(corner(&mut rig, 1.0), (-80, 12));
    let pixel = |x, y| rig.frame.pixel(x, y);
    let (lit, dark) = (pixel(200, 84), pixel(200, 83));
    assert_eq!([pixel(80, 84), pixel(239, 84)], [lit; 2]);
    assert_eq!([pixel(79, 84), pixel(240, 84)], [dark; 2]);
    assert!(dark < lit);
}

#[test]
fn falling_out_keeps_the_room_and_a_respawn_cuts_back() {
    let pit = world(&format!("P{}\n{}....", ".".repeat(29), "#".repeat(26)));
    let mut rig = Rig::with_art(pit, Art::builtin().with_tile_size(16));
    rig.scene.set_rooms(Some(Rooms::grid(20, 15).unwrap().with_slide_time(Duration::ZERO)));
    let mut seen = corners(rig, 290);
    seen.truncate(3);
    assert_eq!(seen, [(0, -208), (240, -208), (0, -208)]);
}

#[test]
fn a_play_takes_rooms() {
    let play = Play::new(world(&storeys())).with_rooms(Rooms::grid(20, 12).unwrap());
    let mut game = Session::new(play.with_hud(|_, hud| {
        assert_eq!(hud.view.visible().x, 0);
        assert!((hud.view.seconds() * 60.0 - hud.ticks as f64).abs() < 1e-6);
    }));
    game.headless.press(Key::Right);
    game.run(105);
    assert!(game.play.state().player().x > 15 * TILE);
}

#[test]
fn rooms_that_make_no_sense_are_refused() {
    assert_eq!(Rooms::grid(0, 12), Err(RoomsError::Grid(0, 12)));
    assert_eq!(Rooms::grid(20, u32::MAX), Err(RoomsError::Grid(20, u32::MAX)));
    let in_tiles = Rooms::new([Rect::new(0, 0, 20, 12)]).unwrap_err().to_string();
    assert!(in_tiles.contains("lengths are in units, 4096 to a tile"), "{in_tiles}");
    for room in
        [tiles(-9, 0, 9, 9), Rect::new(i32::MAX, 0, TILE, TILE), Rect::new(9, 9, TILE, i32::MAX)]
    {
        assert_eq!(Rooms::new([room]), Err(RoomsError::OutOfRange(room)));
    }
}

#[test]
fn a_levels_rooms_are_kept_to_until_the_next_level_or_the_games_own() {
    let halves = vec![tiles(0, 0, 0, 0), tiles(0, 0, 30, 12), tiles(30, 0, 30, 12)];
    let seen = |own: Option<Rooms>, levels: &[Vec<Rect>]| {
        let mut rig = rig(Rooms::grid(1, 1).unwrap());
        rig.scene.set_rooms(own);
        levels.iter().for_each(|rooms| rig.set_look(|look| look.rooms.clone_from(rooms)));
        rig.scene.reset(&rig.world, &rig.state);
        corners(rig, 300)
    };
    let (same, screens) = (Rooms::new(halves[1..].to_vec()).ok(), Rooms::grid(20, 12).ok());
    let levels = [halves, Vec::new()];
    assert_eq!(seen(None, &levels[..1]), seen(same, &[]));
    assert_ne!(seen(None, &levels[..1]), seen(None, &[]));
    assert_eq!(seen(None, &levels), seen(None, &[]));
    assert_eq!(seen(screens.clone(), &levels[..1]), seen(screens, &[]));
}
