use tilehop_core::{Cell, Death, Event, Platform, Point, Rect, StageBuilder, Status, TILE, Tuning};

use crate::run::{DOWN, JUMP, NONE, Run, with_sky};

/// A platform one tile high, with its top left corner, width and trip in tiles.
fn platform(
    (column, row): (i32, i32),
    width: i32,
    (across, down): (i32, i32),
    speed: f64,
) -> Platform {
    let rect = Rect::new(column * TILE, row * TILE, width * TILE, TILE);
    let mut platform = Platform::new(rect, [Point::new(across * TILE, down * TILE)]);
    platform.speed = Some(speed);
    platform
}

fn one_way(mut platform: Platform) -> Platform {
    platform.one_way = true;
    platform
}

fn run_with(drawing: &str, platforms: impl IntoIterator<Item = Platform>) -> Run {
    let mut builder = StageBuilder::from_text(drawing);
    for platform in platforms {
        builder.platform(platform);
    }
    Run::built(builder, Tuning::default())
}

/// Rides the first platform, and returns how far that moved on each axis.
fn assert_rides(run: &mut Run, ticks: usize) -> (i32, i32) {
    let deck = |run: &Run| run.world.platforms(&run.state).next().unwrap();
    let (first, offset) = (deck(run), run.player().x - deck(run).x);
    let mut swept = first;
    for _ in 0..ticks {
        assert!(run.hold(1, NONE)[0].is_grounded());
        assert_eq!((run.player().x - deck(run).x, run.rect().bottom()), (offset, deck(run).y));
        swept = swept.union(deck(run));
    }
    assert_eq!(run.state.status(), Status::Playing);
    ((swept.width - first.width) / TILE, (swept.height - first.height) / TILE)
}

#[test]
fn a_rider_keeps_their_place_for_ten_round_trips() {
    let mut run = run_with(".P..........\n.", [platform((0, 1), 3, (7, 0), 3.3)]);
    assert_eq!(assert_rides(&mut run, 2_600), (7, 0));
}

#[test]
fn standing_across_two_that_move_together_carries_once() {
    let mut run =
        run_with(".P..........\n.", [0, 2].map(|column| platform((column, 1), 2, (7, 0), 4.0)));
    run.shift(TILE / 2, 0);
    assert_eq!(assert_rides(&mut run, 500), (7, 0));
}

#[test]
fn a_fast_lift_keeps_its_rider_grounded_and_unharmed() {
    for trip in [(0, -9), (5, -9)] {
        let lift = platform((0, 12), 3, trip, 30.0);
        for lift in [lift.clone(), one_way(lift)] {
            assert_eq!(
                assert_rides(&mut run_with(&with_sky(11, ".P......\n."), [lift]), 300),
                (trip.0, 9)
            );
        }
    }
}

#[test]
fn a_rising_one_way_picks_up_a_player_and_can_be_dropped_through() {
    let mut run =
        run_with(&with_sky(6, ".P.\n###\n...\n..."), [one_way(platform((0, 9), 3, (0, -7), 6.0))]);
    run.hold(50, NONE);
    assert!(run.rect().bottom() < 5 * TILE && run.player().is_grounded());
    run.hold(40, DOWN | JUMP);
    assert_eq!(run.rect().bottom(), 7 * TILE);
}

#[test]
fn a_squeeze_in_any_direction_crushes_once_and_pushes_through_nothing() {
    let squeezes = [
        ("P.....\n######", platform((4, 0), 1, (-4, 0), 4.0)),
        (".....P\n######", platform((1, 0), 1, (4, 0), 30.0)),
        (".\n.\n.\nP\n#", platform((0, 0), 1, (0, 3), 4.0)),
        ("#\n.\n.\nP\n.", platform((0, 4), 1, (0, -3), 30.0)),
    ];
    for (drawing, crusher) in squeezes {
        let mut run = run_with(drawing, [crusher]);
        run.hold_until(NONE, |run| run.state.status() == Status::Dead);
        run.hold(20, NONE);
        assert_eq!(run.count(|event| matches!(event, Event::Died(_))), 1);
        assert!(run.events.contains(&Event::Died(Death::Crushed)));
        assert_eq!(run.world.stage().obstacle_in(run.rect()), None);
    }
}

#[test]
fn two_platforms_crush_between_them() {
    let mut run = run_with(
        "...P...\n#######",
        [platform((0, 0), 1, (3, 0), 4.0), platform((6, 0), 1, (-3, 0), 4.0)],
    );
    run.hold(50, NONE);
    assert!(run.events.contains(&Event::Died(Death::Crushed)));
}

#[test]
fn a_solid_platform_pushes_and_a_one_way_never_crushes() {
    let mut run = run_with("..P.....\n########", [platform((0, 0), 1, (4, 0), 4.0)]);
    run.hold(120, NONE);
    assert_eq!(run.player().x, 5 * TILE);

    let mut run = run_with("#\n.\n.\nP\n.\n#", [one_way(platform((0, 4), 1, (0, -3), 4.0))]);
    run.hold(300, NONE);
    assert_eq!(run.count(|event| matches!(event, Event::Died(_))), 0);
}

#[test]
fn a_platform_pauses_loops_and_starts_at_its_phase() {
    let mut square = platform((0, 1), 1, (2, 0), 15.0);
    square.path.extend([Point::new(2 * TILE, 2 * TILE), Point::new(0, 2 * TILE)]);
    (square.looped, square.pause, square.phase) = (true, 0.1, 0.25);
    let mut run = run_with("....P\n....#\n.\n.", [square]);
    let mut corners = Vec::new();
    for _ in 0..5 {
        let arrival = run.world.platforms(&run.state).next().unwrap();
        run.hold(6, NONE);
        assert_eq!(run.world.platforms(&run.state).next(), Some(arrival));
        corners.push((arrival.x / TILE, arrival.y / TILE));
        run.hold(8, NONE);
    }
    assert_eq!(corners, [(2, 1), (2, 3), (0, 3), (0, 1), (2, 1)]);
}

#[test]
fn no_jump_saves_a_player_who_was_carried_below_the_stage() {
    let mut run = run_with("P\n.", [platform((0, 1), 1, (0, 4), 15.0)]);
    run.hold_until(NONE, |run| run.rect().y + TILE / 4 >= 2 * TILE);
    run.hold(1, JUMP);
    assert_eq!(run.events.last(), Some(&Event::Died(Death::Fell)));
}

#[test]
fn a_diagonal_ride_collects_only_what_it_passes_through() {
    let mut run = run_with("o.\nPo\n..", [one_way(platform((0, 2), 1, (1, -1), 30.0))]);
    // The first tick's move along x leaves the coin's column before the move along y begins.
    run.shift(TILE * 5 / 8, 0);
    run.hold(3, NONE);
    let coins = [Cell::new(0, 0), Cell::new(1, 1)].map(|cell| run.world.is_spent(&run.state, cell));
    assert_eq!(coins, [false, true]);
}
