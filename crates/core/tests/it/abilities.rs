//! Jumping, and what forgives or extends it.

use tilehop_core::{Event, Jump, StageBuilder, TILE, Tuning};

use crate::run::{JUMP, LEFT, NONE, RIGHT, Run, tuned, with_sky};

#[test]
fn the_apex_is_the_jump_height_at_any_tick_rate_and_gravity() {
    for (rate, gravity, height) in
        [(60, 56.25, 4.25), (30, 20.0, 1.0), (120, 200.0, 7.3), (50, 9.0, 2.5)]
    {
        let settings = [
            ("tick_rate", rate.into()),
            ("gravity", gravity.into()),
            ("jump_height", height.into()),
        ];
        let rise = Run::with(&with_sky(12, "P\n#"), tuned(&settings)).rise(200, JUMP);
        let wanted = (height * f64::from(TILE)).round() as i32;
        assert!((wanted..wanted + TILE / 16).contains(&rise), "{rise} for {wanted}");
    }
}

#[test]
fn time_to_apex_sets_the_gravity() {
    let mut run = Run::with(&with_sky(12, "P\n#"), tuned(&[("time_to_apex", 0.5.into())]));
    let rising = run.hold(60, JUMP).iter().filter(|player| player.vy < 0).count();
    assert!((29..=31).contains(&rising), "{rising}");
}

#[test]
fn half_the_gravity_doubles_the_jump() {
    let mut builder = StageBuilder::from_text(&with_sky(12, "P\n#"));
    builder.gravity_scale(0.5);
    let rise = Run::built(builder, Tuning::default()).rise(100, JUMP);
    assert!((TILE * 17 / 2..TILE * 35 / 4).contains(&rise), "{rise}");
}

#[test]
fn the_longer_the_press_the_higher_the_jump() {
    let rise_for = |held| {
        let mut run = Run::on(&with_sky(6, "P\n#"));
        run.rise(held, JUMP) + run.rise(30, NONE).max(0)
    };
    let rises: Vec<i32> = (1..=23).map(rise_for).collect();
    assert!(rises.is_sorted(), "{rises:?}");
    assert!((TILE..TILE * 5 / 4).contains(&rises[0]) && rises[22] >= TILE * 17 / 4, "{rises:?}");
}

#[test]
fn a_jump_needs_a_fresh_press() {
    let mut run = Run::on(&with_sky(6, "P\n#"));
    run.hold(300, JUMP);
    assert_eq!(run.jumps(), 1);
}

#[test]
fn left_with_right_is_neither() {
    let mut run = Run::on(".P.\n###");
    let start = run.player().x;
    assert_eq!(run.hold(20, LEFT | RIGHT)[19].x, start);
}

#[test]
fn a_jump_works_for_a_tenth_of_a_second_past_a_ledge() {
    for (late, jumps) in [(0, 1), (5, 1), (6, 0)] {
        let mut run = Run::on(&with_sky(6, "P......\n##.....\n.\n."));
        run.hold_until(RIGHT, |run| !run.player().is_grounded());
        run.hold(late, RIGHT);
        run.hold(1, JUMP);
        assert_eq!(run.jumps(), jumps, "{late} ticks late");
    }
}

#[test]
fn a_press_a_tenth_of_a_second_early_jumps_on_landing() {
    let falling = Run::on("P\n.\n.\n.\n.\n#");
    let fall = falling.clone().hold_until(NONE, |run| run.player().is_grounded()).len();
    for (early, jumps) in [(1, 1), (6, 1), (7, 0)] {
        let mut run = falling.clone();
        run.hold(fall - early, NONE);
        run.hold(20, JUMP);
        assert_eq!(run.jumps(), jumps, "{early} ticks early");
    }
}

#[test]
fn a_head_slips_past_a_corner_by_a_quarter_tile_and_no_more() {
    for side in [-1, 1] {
        for (overlap, slips) in [(32, true), (TILE / 4, true), (TILE / 4 + 32, false)] {
            let mut run = Run::on(&with_sky(4, "#.#\n...\n.P.\n###"));
            run.shift(side * (TILE / 8 + overlap), 0);
            assert_eq!(run.rise(30, JUMP) > 4 * TILE, slips, "{overlap} to side {side}");
        }
    }
}

#[test]
fn air_jumps_are_counted_and_come_back_on_the_ground() {
    for allowed in 0..3 {
        let mut run = Run::with(
            &with_sky(20, "P\n#"),
            tuned(&[("air_jumps", allowed.into()), ("jump_buffer", 0.into())]),
        );
        for round in 1..=2 {
            for _ in 0..4 {
                run.hold(8, JUMP);
                run.hold(1, NONE);
            }
            run.hold_until(NONE, |run| run.player().is_grounded());
            assert_eq!(
                run.count(|&event| event == Event::Jumped(Jump::Air)),
                round * allowed as usize
            );
        }
    }
}

#[test]
fn a_wall_slows_the_fall_and_can_be_jumped_from_only_with_the_ability() {
    for able in [false, true] {
        let mut run = Run::with(
            &format!("P...\n{}####", ".\n".repeat(30)),
            tuned(&[("wall_jump", able.into())]),
        );
        let speed = run.hold(25, LEFT)[24].vy;
        assert_eq!(
            (speed, run.events.contains(&Event::WallSliding)),
            if able { (256, true) } else { (1600, false) }
        );
        let after = run.hold(1, JUMP)[0];
        assert_eq!(
            after.vx > 0 && after.vy < 0 && run.events.contains(&Event::Jumped(Jump::Wall)),
            able
        );
    }
}
