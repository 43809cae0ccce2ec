//! How a dash moves the player, and when one can be had.

use tilehop_core::{Buttons, Cell, Event, Item, TILE, Tuning};

use crate::run::{
    DASH, DOWN, JUMP, LEFT, NONE, RIGHT, Run, UP, dash_of, dashing, drawn, route, tuned, with_sky,
};

const FLOOR: &str = ".......P............\n####################";
const RUN_SPEED: i32 = 640;
/// What a released jump rises: 0.703125 tiles.
const RELEASE_HEIGHT: i32 = 2_880;

/// At rest, eight tiles above the floor.
fn in_mid_air(tuning: Tuning) -> Run {
    let mut run = Run::with(&with_sky(18, FLOOR), tuning);
    run.shift(0, -8 * TILE);
    run
}

/// How far the next ticks move the player.
fn way(run: &mut Run, ticks: usize, buttons: Buttons) -> (i32, i32) {
    let from = run.player();
    run.hold(ticks, buttons);
    (run.player().x - from.x, run.player().y - from.y)
}

#[test]
fn a_dash_goes_four_tiles_in_nine_ticks_any_of_eight_ways() {
    // 4 tiles over the root of 2, to the nearest 1/32 tile.
    let (straight, diagonal) = (4 * TILE, 91 * TILE / 32);
    for (across, x) in [(LEFT, -1), (NONE, 0), (RIGHT, 1)] {
        for (along, y) in
            [(UP, -1), (NONE, 0), (DOWN, 1)].into_iter().filter(|it| (x, it.1) != (0, 0))
        {
            let mut run = in_mid_air(dashing());
            let first = way(&mut run, 1, DASH | across | along);
            assert_eq!((first.0.signum(), first.1.signum()), (x, y));
            // What is held after the press counts for nothing.
            let middle = way(&mut run, 7, across.mirrored() | DOWN);
            assert!(run.player().is_dashing());
            let last = way(&mut run, 1, NONE);
            assert!(!run.player().is_dashing());
            let length = if x * y == 0 { straight } else { diagonal };
            let whole = (first.0 + middle.0 + last.0, first.1 + middle.1 + last.1);
            assert_eq!(whole, (x * length, y * length));
            assert_eq!((run.player().vx, run.player().vy), (x * RUN_SPEED, y * RUN_SPEED));
        }
    }
}

#[test]
fn distance_and_time_are_the_tunings() {
    for (tiles, ticks) in [(1, 1), (7, 1), (3, 7), (6, 4), (1, 60)] {
        let mut run = in_mid_air(dash_of(tiles, ticks));
        assert_eq!(way(&mut run, ticks as usize, DASH | LEFT), (-tiles * TILE, 0));
        assert!(!run.player().is_dashing() && run.player().vx >= -RUN_SPEED);
    }
}

#[test]
fn with_no_way_held_it_goes_the_way_last_faced() {
    let mut run = Run::with(FLOOR, dashing());
    assert_eq!(way(&mut run, 9, DASH), (4 * TILE, 0));
    run.hold(1, LEFT);
    run.hold(20, NONE);
    assert_eq!(way(&mut run, 9, DASH | LEFT | RIGHT), (-4 * TILE, 0));
}

#[test]
fn it_needs_a_fresh_press_and_a_dash_to_spend() {
    let mut run = Run::with(FLOOR, dashing());
    run.hold(60, DASH);
    assert_eq!(run.times(Event::Dashed), 1);

    let mut run = Run::on(FLOOR);
    run.hold(60, DASH);
    assert_eq!(run.state, run.world.start());
}

#[test]
fn dashes_are_counted_and_come_back_on_the_ground() {
    let mut run = in_mid_air(tuned(&[("dashes", 2.into())]));
    for left in [1, 0, 0] {
        run.hold(9, DASH | UP);
        run.hold(1, NONE);
        assert_eq!(run.dashes_left(), left);
    }
    assert_eq!(run.times(Event::Dashed), 2);
    run.hold_until(NONE, |run| run.player().is_grounded());
    assert_eq!(run.dashes_left(), 2);
}

#[test]
fn a_ladder_water_a_wall_jump_and_a_stomp_give_none_back() {
    let tuning = tuned(&[("dashes", 1.into()), ("wall_jump", true.into())]);
    let spent = |row: &str| {
        let drawing = format!("P{}########", &format!("{row}\n").repeat(7)[1..]);
        let mut run = Run::with(&drawing, tuning.clone());
        run.hold(9, DASH | RIGHT);
        run
    };
    let mut ladder = spent("....HH..");
    ladder.hold_until(DOWN, |run| run.player().climbing);
    let mut water = spent("~~~~~~~~");
    water.hold_until(NONE, |run| run.player().is_swimming());
    let mut wall = spent("........");
    wall.hold_until(RIGHT, |run| run.times(Event::WallSliding) > 0);
    wall.hold(1, JUMP);
    let mut stomp = Run::with("P......\n.......\n.......\n...#E.#\n#######", tuning.clone());
    stomp.hold(9, DASH | RIGHT);
    stomp.ticks_to(NONE, Event::Stomped(0));
    assert_eq!(wall.jumps(), 1);
    assert_eq!([ladder, water, wall, stomp].map(|run| run.dashes_left()), [0; 4]);
}

#[test]
fn the_item_gives_one_more_for_the_rest_of_the_level() {
    for (tuning, dashes) in [(Tuning::default(), 1), (dashing(), 2)] {
        let mut run = Run::among("PA^\n###", &[], tuning);
        assert_eq!(run.dashes_left(), dashes - 1);
        run.ticks_to(RIGHT, Event::Respawned);
        assert!(run.state.has(Item::Dash));
        assert_eq!(run.dashes_left(), dashes);
        run.hold(1, DASH | LEFT);
        assert!(run.player().is_dashing());
    }
}

#[test]
fn along_a_floor_and_into_a_wall_it_stays_flush() {
    for ticks in [1, 2, 9] {
        let mut run = Run::with("P..#....\n########", dash_of(7, ticks));
        let floor = run.player().y;
        let players = run.hold(ticks as usize, DASH | RIGHT);
        assert!(players.iter().all(|player| player.is_grounded() && player.y == floor));
        assert_eq!((run.rect().right(), run.player().vx), (3 * TILE, 0));
    }
}

#[test]
fn over_a_hill_it_keeps_to_the_ground() {
    for hill in [".........\n../#\\....\nP/###\\...", ".........\nP([##]).."] {
        for ticks in [1, 3, 7, 18] {
            let mut run = Run::with(&format!("{hill}\n#########"), dash_of(8, ticks));
            let start = run.player();
            let mut players = run.hold(ticks as usize, DASH | RIGHT);
            assert_eq!((run.player().x - start.x, run.player().y), (8 * TILE, start.y));
            assert_eq!(run.hits(), 0);
            players.extend(run.hold(10, NONE));
            assert!(players.iter().all(|player| player.is_grounded()), "in {ticks} ticks");
        }
    }
}

#[test]
fn a_one_way_stops_it_only_from_above() {
    let drawing = with_sky(6, "..=.....\n........\n..P.....\n########");
    for ticks in [1, 9] {
        let mut run = Run::with(&drawing, dash_of(4, ticks));
        assert_eq!(way(&mut run, ticks as usize, DASH | UP), (0, -4 * TILE));

        run.hold_until(NONE, |run| run.player().is_grounded());
        run.shift(0, -TILE);
        run.hold(ticks as usize, DASH | DOWN);
        assert_eq!(run.rect().bottom(), 6 * TILE);

        run.shift(-2 * TILE, TILE);
        assert_eq!(way(&mut run, ticks as usize, DASH | RIGHT), (4 * TILE, 0));
        run.shift(0, 0);
        assert_eq!(way(&mut run, ticks as usize, DASH | LEFT), (-4 * TILE, 0));
    }
}

#[test]
fn a_dash_beats_a_jump_on_the_same_tick() {
    for (held, height) in [(RIGHT, 0), (UP, 4 * TILE + RELEASE_HEIGHT)] {
        let mut run = Run::with(&with_sky(12, FLOOR), dashing());
        assert_eq!(run.rise(40, DASH | JUMP | held), height);
        assert_eq!((run.times(Event::Dashed), run.jumps()), (1, 0));
    }
}

#[test]
fn it_takes_the_place_of_a_jumps_rise() {
    let mut run = Run::with(&with_sky(12, FLOOR), dashing());
    run.hold(2, JUMP);
    run.hold(1, JUMP | DASH);
    assert_eq!(run.rise(40, JUMP), 0);
}

#[test]
fn off_a_ledge_it_leaves_no_coyote_time_and_no_second_dash() {
    let mut run = Run::with(&with_sky(5, "P.......\n####....\n........"), dashing());
    run.hold(9, DASH | RIGHT);
    assert!(!run.player().is_grounded());
    run.hold(1, JUMP);
    run.hold(1, DASH);
    assert_eq!((run.jumps(), run.times(Event::Dashed)), (0, 1));
}

#[test]
fn from_a_ladder_water_or_a_platform_it_is_the_same_dash() {
    let shaft = |symbol: &str| with_sky(8, &format!("{symbol}\n{symbol}\nP\n#"));
    let mut ladder = Run::with(&shaft("H"), dashing());
    ladder.hold_until(JUMP, |run| run.rect().bottom() < 10 * TILE);
    ladder.hold_until(UP, |run| run.player().climbing);
    let mut water = Run::with(&shaft("~"), dashing());
    water.shift(0, -TILE);
    assert!(water.player().is_swimming());
    let mut builder = drawn(&with_sky(10, "P\n."), &[]);
    builder.platform(route((0, 11), (0, -3)));
    let mut lift = Run::built(builder, dashing());
    lift.hold(5, NONE);

    // The lift still carries on the tick of the press.
    for (mut run, carried) in [(ladder, 0), (water, 0), (lift, TILE / 16)] {
        let rise = run.rise(1, DASH | UP) + run.rise(30, NONE) - carried;
        let most = 4 * TILE + RELEASE_HEIGHT;
        assert!((most - TILE / 16..=most).contains(&rise), "it rose {rise}");
    }
}

#[test]
fn a_spring_beats_a_dash_and_ends_one() {
    for (spring, height) in [("spring", 33 * TILE / 4), ("spring height=6", 6 * TILE)] {
        let start = |row| Run::among(&with_sky(14, row), &[('1', spring)], dashing());
        let thrown = start("P\n1").rise(60, NONE);
        assert!((height..height + TILE / 64).contains(&thrown));

        let mut on_it = start("P\n1");
        assert_eq!((on_it.rise(60, DASH | UP), on_it.times(Event::Dashed)), (thrown, 0));

        let mut onto_it = start("P.......\n##1#####");
        onto_it.hold(1, DASH | RIGHT);
        assert_eq!(onto_it.rise(60, NONE), thrown);
        assert!(onto_it.rect().x < 3 * TILE);
        let mut again = start("P.......\n##1#####");
        assert_eq!(again.ticks_to(DASH, Event::Sprang), 4);
        assert_eq!((again.player().is_dashing(), again.dashes_left()), (false, 1));
    }
}

#[test]
fn a_refill_gives_back_dashes_and_air_jumps_and_returns() {
    let tuning = tuned(&[("dashes", 1.into()), ("air_jumps", 1.into())]);
    let refilled = Event::Refilled(Cell::new(0, 8));
    let start = |text| Run::among(&with_sky(8, "1\n.\nP\n#"), &[('1', text)], tuning.clone());

    let mut run = start("refill");
    run.ticks_to(DASH | UP, refilled);
    assert_eq!((run.dashes_left(), run.thing(0, 8).timer), (1, Some((0, 150))));
    assert_eq!(run.hold_until(NONE, |run| !run.thing(0, 8).is_on).len(), 150);

    let mut run = start("refill returns=inf");
    for _ in 0..4 {
        run.hold(3, JUMP);
        run.hold(1, NONE);
    }
    assert_eq!((run.jumps(), run.times(refilled)), (3, 1));
    run.hold(2_000, NONE);
    assert!(run.thing(0, 8).is_on);
}

#[test]
fn a_refill_is_left_alone_by_a_player_who_has_spent_nothing() {
    let mut run = Run::among(&with_sky(5, "1\n.\nP\n#"), &[('1', "refill")], dashing());
    assert!(run.rise(60, JUMP) > 4 * TILE);
    assert!(!run.thing(0, 5).is_on);
}
