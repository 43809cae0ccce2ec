use tilehop_core::{Body, Cell, Event, LATTICE, Side, Stage, TILE, Tuning};

use crate::run::{JUMP, LEFT, NONE, RIGHT, Run, tuned, with_sky};

const HILLS: &str = r"
    ........................................
    ........................................
    ........................................
    ........../\............................
    ........./##\.....([##]).../\...........
    .P.....([####\..([######\./##]).........
    ########################################
";

#[test]
fn hills_are_run_at_full_speed_and_on_the_ground_both_ways() {
    let fast_and_wide =
        [("run_speed", 40.into()), ("deceleration", 5_000.into()), ("width", 1.5.into())];
    let tunings = [Tuning::default(), Tuning::classic(), tuned(&fast_and_wide)];
    for tuning in tunings {
        for offset in (0..TILE / 4).step_by(LATTICE as usize) {
            let mut run = Run::with(HILLS, tuning.clone());
            run.shift(offset, 0);
            for (buttons, end) in [(RIGHT, 37 * TILE), (LEFT, 2 * TILE)] {
                let ticks = run
                    .hold_until(buttons, |run| (run.player().x - end) * buttons.horizontal() >= 0);
                assert!(ticks.iter().all(|player| player.is_grounded()));
                assert!(ticks.windows(2).all(|pair| pair[1].x - pair[0].x == pair[1].vx));
                assert!(ticks.iter().any(|player| player.y < 3 * TILE));
            }
            assert_eq!(run.events, []);
        }
    }
}

#[test]
fn stopping_half_way_up_neither_launches_nor_slides() {
    let mut run = Run::on(&with_sky(3, "...../\n..../#\nP../##\n######"));
    run.hold(25, RIGHT);
    let ticks = run.hold(60, NONE);
    assert!(ticks.iter().all(|player| player.is_grounded()) && ticks[10] == ticks[59]);
    // The box rests on its uphill corner.
    assert_eq!(6 * TILE - run.rect().bottom(), run.rect().right() - 3 * TILE);
}

#[test]
fn a_slopes_underside_stops_a_jump_and_leaves_control() {
    let mut run = Run::on(&with_sky(2, "..///...\n........\nP.......\n########"));
    run.hold(10, RIGHT);
    let ticks = run.hold(18, RIGHT | JUMP);
    assert!(matches!(run.events[1], Event::Hit(hit) if hit.side == Side::Top));
    assert!(ticks.iter().all(|player| player.y >= 3 * TILE && player.vx == 640));
    assert!(run.player().is_grounded());
}

#[test]
fn a_slopes_tall_side_is_a_wall() {
    let mut run = Run::on("....\n./.P\n####");
    run.hold(60, LEFT);
    assert_eq!((run.player().x, run.rect().bottom()), (2 * TILE, 2 * TILE));
}

#[test]
fn a_jump_leaves_the_ground_while_running_uphill() {
    let mut run = Run::on(&with_sky(6, "....../\n...../#\n..../##\nP../###\n#######"));
    run.hold(22, RIGHT);
    assert!(run.rect().bottom() < 10 * TILE);
    assert!(run.hold(15, RIGHT | JUMP).iter().all(|player| !player.is_grounded()));
}

#[test]
fn a_ceiling_over_a_slope_stops_the_climb() {
    let mut run = Run::on("####\n....\nP./#\n####");
    let mut tall = Run::with("####\n....\nP./#\n####", tuned(&[("height", 1.5.into())]));
    run.hold(60, RIGHT);
    tall.hold(60, RIGHT);
    assert_eq!(run.rect().right(), 4 * TILE);
    assert_eq!((tall.rect().right(), tall.player().y), (TILE * 5 / 2, TILE));
}

#[test]
fn a_plain_body_follows_a_hill_too() {
    let stage = Stage::from_text("P.....\n../\\..\n######").unwrap();
    let mut body = Body::new(Cell::new(0, 1).standing(TILE / 2, TILE / 2));
    let mut highest = body.rect.bottom();
    for _ in 0..60 {
        (body.vx, body.vy) = (333, body.vy + 10);
        assert_eq!((stage.move_body(&mut body).x, body.grounded), (None, true));
        highest = highest.min(body.rect.bottom());
    }
    assert_eq!((highest, body.rect.bottom()), (TILE, 2 * TILE));
}

#[test]
fn what_lies_behind_a_slope_is_not_touched() {
    let hill = ".....o\n..../#\n.../o#\n../o##\nP/o###\n######";
    for tuning in [Tuning::default(), tuned(&[("run_speed", 60.into())])] {
        let mut run = Run::with(&with_sky(1, hill), tuning);
        run.hold(120, RIGHT);
        assert_eq!((run.state.coins(), run.rect().feet_cell()), (1, Cell::new(5, 1)));
    }
}
