//! The textbook trajectory, in pixels of a 32 px tile.

use tilehop_core::{TILE, Tuning};

use crate::run::{JUMP, NONE, RIGHT, Run, with_sky};

const PIXEL: i32 = TILE / 32;

#[test]
fn a_jump_is_the_textbook_one_tick_for_tick_however_short_the_press() {
    let mut run = Run::with(&with_sky(12, "P\n#"), Tuning::classic());
    let floor = run.player().y;
    let mut ticks = run.hold(1, JUMP);
    ticks.extend(run.hold(46, NONE));
    let heights: Vec<i32> = ticks.iter().map(|player| floor - player.y).collect();
    let textbook: Vec<i32> =
        (1..=47).map(|tick| (24 * tick - tick * (tick + 1) / 2) * PIXEL).collect();
    assert_eq!(heights, textbook);
    assert_eq!(heights[..4], [23, 45, 66, 86].map(|pixels| pixels * PIXEL));
    assert_eq!(heights[22], 276 * PIXEL);
    assert_eq!(ticks.iter().position(|player| player.is_grounded()), Some(46));
}

#[test]
fn full_speed_is_reached_and_lost_at_once() {
    let mut run = Run::with("P...\n####", Tuning::classic());
    assert_eq!(run.hold(1, RIGHT)[0].x, 6 * PIXEL);
    assert_eq!(run.hold(1, NONE)[0].x, 6 * PIXEL);
}

#[test]
fn a_fall_has_no_top_speed() {
    let mut run = Run::with(&format!("P\n{}", ".\n".repeat(400)), Tuning::classic());
    assert_eq!(run.hold(150, NONE)[149].vy, 150 * PIXEL);
}
