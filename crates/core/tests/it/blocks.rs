//! Blocks that crumble, break, carry or throw.

use tilehop_core::{Cell, Death, Event, Status, TILE, Tuning};

use crate::run::{DASH, DOWN, JUMP, LEFT, NONE, RIGHT, Run, dashing, tuned, with_sky};

fn on(drawing: &str, block: &str) -> Run {
    Run::among(drawing, &[('1', block)], Tuning::default())
}

#[test]
fn a_crumble_goes_after_its_delay_and_returns_to_the_tick() {
    let cell = Cell::new(0, 2);
    for (text, delay, away) in [("crumble", 30, 120), ("=crumble delay=0.1 returns=1", 6, 60)] {
        let mut run = on("P\n.\n1\n.\n.\n#", text);
        run.ticks_to(NONE, Event::Cracked(cell));
        assert_eq!(run.rect().bottom(), 2 * TILE);
        assert_eq!(run.hold_until(NONE, |run| !run.player().is_grounded()).len(), delay);
        assert_eq!(run.times(Event::Opened(cell)), 1);
        assert_eq!(run.hold_until(NONE, |run| run.thing(0, 2).is_solid).len(), away);
        assert_eq!(run.times(Event::Closed(cell)), 1);
    }
}

#[test]
fn a_crumble_goes_even_if_it_is_left_and_not_from_a_touch_or_a_bump() {
    let mut run = on("P..1\n#1##", "crumble");
    run.hold(60, RIGHT);
    assert_eq!(
        [(1, 1), (3, 0)].map(|(column, row)| run.thing(column, row).is_solid),
        [false, true]
    );

    let mut run = on("1\n.\nP\n#", "crumble");
    run.hold(60, JUMP);
    assert_eq!((run.hits(), run.thing(0, 0).is_on), (1, false));
}

#[test]
fn with_no_delay_it_still_gives_a_jump() {
    let mut run = on(&with_sky(5, "P\n.\n1\n."), "crumble delay=0");
    run.ticks_to(NONE, Event::Cracked(Cell::new(0, 7)));
    assert!(!run.thing(0, 7).is_solid);
    assert!(run.rise(30, JUMP) > 4 * TILE);
}

#[test]
fn one_that_never_returns_is_back_at_a_respawn() {
    let mut run = on("P..\n#1#\n...\n##^\n###", "crumble returns=inf");
    run.shift(TILE, 0);
    run.hold(3_000, NONE);
    assert!(!run.thing(1, 1).is_solid);
    run.ticks_to(RIGHT, Event::Respawned);
    assert!(run.thing(1, 1).is_solid);
}

#[test]
fn standing_across_two_crumbles_cracks_each_once() {
    let mut run = on("P.\n..\n11\n..\n##", "crumble");
    run.shift(TILE / 2, 0);
    run.hold(100, NONE);
    assert_eq!([0, 1].map(|column| run.times(Event::Cracked(Cell::new(column, 2)))), [1, 1]);
    assert_eq!(run.rect().bottom(), 4 * TILE);
}

#[test]
fn a_crumble_waits_to_return_until_the_player_is_out() {
    let mut run = on(&with_sky(5, "P\n1\n#"), "crumble returns=0.5");
    run.hold(300, NONE);
    assert_eq!((run.rect().bottom(), run.thing(0, 6).is_solid), (7 * TILE, false));
    run.hold(1, JUMP);
    run.hold_until(JUMP, |run| run.player().is_grounded());
    assert_eq!((run.rect().bottom(), run.status()), (6 * TILE, Status::Playing));
}

#[test]
fn a_walker_keeps_off_crumbles() {
    let mut run = on("P#.E...\n####1##", "crumble");
    let mut furthest = 0;
    for _ in 0..300 {
        run.hold(1, NONE);
        furthest = furthest.max(run.world.enemy(&run.state, 0).unwrap().rect.right());
    }
    assert_eq!(furthest, 4 * TILE);
}

#[test]
fn a_one_way_crumble_can_be_jumped_and_dropped_through() {
    let mut run = on(&with_sky(5, "1\n.\nP\n#"), "=crumble delay=9");
    run.hold(60, JUMP);
    assert_eq!((run.rect().bottom(), run.hits()), (5 * TILE, 0));
    run.hold(1, NONE);
    run.hold(30, DOWN | JUMP);
    assert_eq!(run.rect().bottom(), 8 * TILE);
}

#[test]
fn a_bump_breaks_a_block_for_good_and_stops_the_jump() {
    let mut run = on(".1.\n...\n.P^\n###", "breakable");
    assert_eq!(run.rise(40, JUMP), TILE + TILE / 16);
    assert_eq!(run.times(Event::Broke(Cell::new(1, 0))), 1);
    run.ticks_to(RIGHT, Event::Respawned);
    assert!(!run.thing(1, 0).is_solid);
}

#[test]
fn pushing_landing_and_dashing_along_break_nothing() {
    let mut run = Run::among("P......1\n.......1\n11111111", &[('1', "breakable")], dashing());
    run.hold(30, NONE);
    run.hold(9, DASH);
    run.hold(60, RIGHT);
    assert_eq!(
        (run.rect().right(), run.count(|event| matches!(event, Event::Broke(_)))),
        (7 * TILE, 0)
    );
}

#[test]
fn a_conveyor_adds_its_speed_and_two_carry_once() {
    // 3 tiles a second is 6/128 tile a tick, on the lattice.
    for (text, carry) in [("conveyor", 192), ("conveyor speed=-7.5", -512)] {
        let mut run = on(&format!("{}P\n{}", ".".repeat(12), "1".repeat(24)), text);
        for (buttons, own) in [(NONE, 0), (RIGHT, 640), (LEFT, -640)] {
            let players = run.hold(20, buttons);
            assert!(players[10..].windows(2).all(|two| two[1].x - two[0].x == own + carry));
        }
    }
}

#[test]
fn opposed_conveyors_cancel_and_the_air_keeps_no_speed() {
    let legend = [('1', "conveyor"), ('2', "conveyor speed=-3")];
    let mut run = Run::among(&with_sky(5, "P.\n12"), &legend, Tuning::default());
    run.hold(60, NONE);
    assert_eq!(run.rect().right(), TILE + 64);

    let mut run = on(&with_sky(5, "P..\n111"), "conveyor");
    let players = run.hold(30, JUMP);
    assert!(players.iter().all(|player| player.x == players[0].x));
}

#[test]
fn a_player_whom_a_conveyor_holds_to_a_wall_can_run_off() {
    let mut run = on("P...\n1111", "conveyor speed=-7.5");
    run.hold(10, NONE);
    run.hold(60, RIGHT);
    assert!(run.rect().x > TILE);
}

#[test]
fn a_conveyor_carries_into_spikes() {
    assert_eq!(on("P.^\n111", "conveyor").death(NONE), Death::Spikes);
}

#[test]
fn a_spring_has_its_own_height_and_the_stronger_of_two_throws() {
    let legend = [('1', "spring height=12"), ('2', "spring height=2")];
    let usual = tuned(&[("spring_height", 5.into())]);
    for (row, tiles) in [("11", 12), ("22", 2), ("12", 12), ("2S", 5), ("S1", 12)] {
        let mut run = Run::among(&with_sky(14, &format!("P.\n{row}")), &legend, usual.clone());
        run.shift(TILE / 2, 0);
        let rise = run.clone().rise(45, NONE);
        assert!((0..TILE / 64).contains(&(rise - tiles * TILE)), "{row} gave {rise}");
        assert_eq!(run.rise(45, JUMP), rise);
    }
}
