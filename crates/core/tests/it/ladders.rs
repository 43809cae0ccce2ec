use tilehop_core::{Event, TILE};

use crate::run::{DOWN, JUMP, NONE, RIGHT, Run, UP, with_sky};

fn shaft() -> Run {
    let mut run = Run::on(&with_sky(6, "#H#\n.H.\n.H.\n.H.\n.H.\n.H.\nPH.\n###"));
    run.shift(TILE, 0);
    run
}

#[test]
fn a_ladders_top_is_a_floor_to_stand_on_jump_from_and_climb_down() {
    let mut run = shaft();
    let ticks = run.hold(200, UP);
    assert!(ticks.iter().all(|player| player.y >= run.player().y) && ticks[100] == ticks[199]);
    assert_eq!(
        (run.rect().bottom(), run.player().is_grounded(), run.player().climbing),
        (6 * TILE, true, false)
    );
    assert!(run.rise(60, UP | JUMP) >= TILE * 17 / 4);
    assert_eq!(run.rect().bottom(), 6 * TILE);
    assert!(run.hold(10, DOWN).iter().all(|player| player.climbing));
    run.hold(200, DOWN);
    assert_eq!((run.rect().bottom(), run.player().climbing), (13 * TILE, false));
    assert_eq!(run.count(|&event| event == Event::GrabbedLadder), 2);
}

#[test]
fn a_jump_from_a_ladder_is_as_high_after_a_cut_jump() {
    let rise_after = |lead_in: &dyn Fn(&mut Run)| {
        let mut run = shaft();
        lead_in(&mut run);
        run.hold_until(UP, |run| run.player().climbing);
        run.hold_until(UP, |run| run.rect().bottom() % (TILE / 16) == 0);
        run.rise(30, JUMP)
    };
    let cut_jump = |run: &mut Run| drop((run.hold(2, JUMP), run.hold(3, NONE)));
    assert_eq!(rise_after(&cut_jump), rise_after(&|_| {}));
    assert!(rise_after(&cut_jump) >= TILE * 17 / 4);
}

#[test]
fn a_climber_hangs_still_and_falls_off_the_side() {
    let mut run = shaft();
    run.hold(20, UP);
    let y = run.player().y;
    assert!(run.hold(60, NONE).iter().all(|player| player.y == y));
    run.hold(60, RIGHT);
    assert_eq!((run.rect().bottom(), run.player().climbing), (13 * TILE, false));
}

#[test]
fn a_climber_who_is_off_centre_is_eased_through_a_hole_both_ways() {
    for offset in [-TILE / 2, TILE * 3 / 8] {
        let mut run = shaft();
        run.shift(offset, 0);
        run.hold(200, UP);
        assert_eq!(run.rect().bottom(), 6 * TILE);
        run.shift(TILE + TILE / 8 + offset - run.player().x, 0);
        run.hold(200, DOWN);
        assert_eq!(run.rect().bottom(), 13 * TILE);
    }
}
