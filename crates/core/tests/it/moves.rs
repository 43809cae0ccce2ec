//! The tuning's keys for jumping and running. By default gravity is 64 units a tick², and a run
//! 640 units a tick.

use tilehop_core::{Buttons, Edges, Event, Facing, Item, Jump, Player, TILE, Tuning};

use crate::run::{DASH, JUMP, LEFT, NONE, RIGHT, Run, drawn, tuned, with_sky};

const FLOOR: &str = "..............P..............\n#############################";
const WALL: &str = "P.......................\n########################";

fn speeds(players: Vec<Player>) -> Vec<i32> {
    players.iter().map(|player| player.vy).collect()
}

#[test]
fn jump_speed_is_the_launch_and_replaces_jump_height() {
    let tuning = tuned(&[("jump_height", 9.into()), ("jump_speed", 15.into())]);
    let mut run = Run::with(&with_sky(9, FLOOR), tuning);
    assert_eq!(speeds(run.clone().hold(2, JUMP)), [-1_024 + 64, -1_024 + 128]);
    assert_eq!(run.rise(40, JUMP), 64 * 15 * 16 / 2);

    let last_wins = tuned(&[("jump_speed", 15.into()), ("jump_height", 4.25.into())]);
    assert_eq!(last_wins, Tuning::default());
}

#[test]
fn gravity_waits_for_the_hold_time_while_jump_is_held() {
    let tuning = tuned(&[
        ("jump_speed", 15.into()),
        ("jump_hold_time", 0.05.into()),
        ("variable_jump", false.into()),
    ]);
    let start = Run::with(&with_sky(9, FLOOR), tuning);
    assert_eq!(speeds(start.clone().hold(5, JUMP)), [-1_024, -1_024, -1_024, -960, -896]);
    assert_eq!(start.clone().rise(40, JUMP), 3 * 1_024 + 64 * 15 * 16 / 2);

    // Pressing again does not bring it back.
    let mut run = start;
    let ticks = [JUMP, NONE, JUMP].map(|buttons| run.hold(1, buttons)[0].vy);
    assert_eq!(ticks, [-1_024, -960, -896]);
}

#[test]
fn a_ceiling_ends_the_hold() {
    let tuning = tuned(&[("jump_speed", 15.into()), ("jump_hold_time", 1.into())]);
    assert_eq!(speeds(Run::with(FLOOR, tuning).hold(3, JUMP)), [0, 64, 128]);
}

#[test]
fn fall_gravity_acts_only_on_the_way_down_and_scales_with_the_stage() {
    for (scale, gravity) in [(1.0, 64), (0.5, 32)] {
        let mut builder = drawn(&with_sky(9, FLOOR), &[]);
        builder.gravity_scale(scale);
        let tuning = tuned(&[("jump_speed", 15.into()), ("fall_gravity", 112.5.into())]);
        let top = 1_024 / gravity as usize - 1;
        let speeds = speeds(Run::built(builder, tuning).hold(top + 3, JUMP));
        assert_eq!(speeds[top - 2..], [-2, -1, 0, 2, 4].map(|times| times * gravity));
    }
}

#[test]
fn walk_speed_is_the_top_speed_unless_run_is_held() {
    let mut run = Run::with(FLOOR, tuned(&[("walk_speed", 5.625.into())]));
    for (buttons, speed) in
        [(RIGHT, 384), (RIGHT | Buttons::RUN, 640), (RIGHT, 384), (Buttons::RUN, 0)]
    {
        run.hold(10, buttons);
        assert_eq!(run.player().vx, speed);
    }
    assert_eq!(Run::on(FLOOR).hold(20, LEFT | Buttons::RUN), Run::on(FLOOR).hold(20, LEFT));
}

#[test]
fn auto_run_goes_the_way_of_the_start_whatever_is_held() {
    for (facing, speed) in [(Facing::Right, 640), (Facing::Left, -640)] {
        let mut builder = drawn(FLOOR, &[]);
        builder.facing(facing);
        let mut run = Run::built(builder, tuned(&[("auto_run", true.into())]));
        for buttons in [NONE, LEFT, RIGHT] {
            run.hold(10, buttons);
            assert_eq!(run.player().vx, speed);
        }
    }
}

#[test]
fn a_wall_jump_turns_an_auto_runner_and_a_wall_does_not() {
    let tuning =
        tuned(&[("auto_run", true.into()), ("wall_jump", true.into()), ("dashes", 1.into())]);
    let mut run = Run::with(&with_sky(12, FLOOR), tuning);
    run.hold(200, NONE);
    assert_eq!(run.rect().right(), 29 * TILE);
    run.hold(10, JUMP);
    run.hold(1, NONE);
    assert!(run.hold(60, JUMP | RIGHT).iter().all(|player| player.vx == -640));
    assert_eq!(run.hold(1, DASH)[0].vx, -640);
}

fn kicking(lock: f64) -> Tuning {
    tuned(&[
        ("wall_jump", true.into()),
        ("wall_jump_speed", 15.into()),
        ("wall_jump_lock", lock.into()),
    ])
}

#[test]
fn the_kick_ignores_steering_for_the_lock() {
    let mut run = Run::with(&with_sky(12, WALL), kicking(0.05));
    run.hold(10, JUMP | LEFT);
    run.hold(1, LEFT);
    let speeds: Vec<_> = run.hold(6, JUMP | LEFT).iter().map(|player| player.vx).collect();
    assert_eq!(speeds, [1_024, 1_024, 1_024, 1_024, 896, 768]);
}

/// Holds left, and jumps whenever that is possible. Returns the greatest height.
fn climb(mut run: Run) -> i32 {
    let floor = run.player().y;
    let mut highest = floor;
    for _ in 0..600 {
        let player = run.player();
        let is_ready = player.vy >= 0 && (player.x == 0 || player.is_grounded());
        if is_ready {
            run.hold(1, LEFT);
        }
        highest = highest.min(run.hold(1, LEFT | JUMP)[0].y);
    }
    floor - highest
}

#[test]
fn a_long_lock_makes_one_wall_unclimbable() {
    let height = |lock| climb(Run::with(&with_sky(40, WALL), kicking(lock))) / TILE;
    assert!(height(0.0) > 30);
    // One jump from the floor, and one from the wall.
    assert_eq!(height(0.4), 8);
}

#[test]
fn slippery_edges_give_no_wall_jump_and_no_slide_but_walls_do() {
    for (drawing, grips) in [("P...", false), ("#P..", true)] {
        let mut edges = Edges::default();
        edges.slippery = true;
        let sky = format!("{}\n", drawing.replace('P', ".")).repeat(9);
        let mut builder = drawn(&format!("{sky}{drawing}\n####"), &[]);
        builder.edges(edges);
        let mut run = Run::built(builder, kicking(0.0));
        run.hold(35, JUMP | LEFT);
        run.hold(1, LEFT);
        run.hold(1, JUMP | LEFT);
        assert_eq!(run.times(Event::WallSliding) > 0, grips);
        assert_eq!(run.times(Event::Jumped(Jump::Wall)) > 0, grips);
    }
}

#[test]
fn the_item_gives_wall_jumps() {
    let with = |row: &str| {
        let mut run =
            Run::among(&with_sky(40, &WALL.replacen("P.", row, 1)), &[], Tuning::default());
        run.hold(20, LEFT);
        (run.state.has(Item::WallJump), climb(run) / TILE)
    };
    assert_eq!(with(".P"), (false, 4));
    assert!(matches!(with("WP"), (true, 30..)));
}
