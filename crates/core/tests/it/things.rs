//! Pickups, hazards, enemies, doors, water, ice and springs.

use tilehop_core::{Cell, Death, Event, Facing, Item, Jump, Status, TILE};

use crate::run::{JUMP, LEFT, NONE, RIGHT, Run, tuned, with_sky};

#[test]
fn a_win_ends_the_run() {
    let mut run = Run::on("PoG.o\n#####");
    run.hold(100, RIGHT);
    assert_eq!(run.events, [Event::Coin(Cell::new(1, 0)), Event::Won]);
    assert_eq!((run.state.status(), run.state.coins()), (Status::Won, 1));
}

#[test]
fn nothing_is_skipped_in_a_fast_fall() {
    let fall = tuned(&[("gravity", 2000.into()), ("max_fall_speed", f64::INFINITY.into())]);
    let mut run =
        Run::with(&format!("P\n{}{}^\n.\n.", "o\n.\n".repeat(100), ".\n".repeat(9)), fall);
    run.hold_until(NONE, |run| run.state.status() == Status::Dead);
    assert_eq!((run.state.coins(), run.events.last()), (100, Some(&Event::Died(Death::Spikes))));
}

#[test]
fn death_keeps_keys_doors_and_coins_and_brings_enemies_back() {
    let mut run = Run::on("P..........\n.\nE.KKoDC....\n########...");
    run.hold_until(NONE, |run| run.events.contains(&Event::Stomped(0)));
    run.hold_until(NONE, |run| run.player().is_grounded());
    run.hold_until(RIGHT, |run| run.state.status() == Status::Dead);
    assert_eq!(run.events.last(), Some(&Event::Died(Death::Fell)));
    assert_eq!(run.hold_until(NONE, |run| run.state.status() == Status::Playing).len(), 30);
    assert_eq!(
        (run.rect().feet_cell(), run.state.keys(), run.state.coins()),
        (Cell::new(6, 2), 1, 1)
    );
    assert!(run.world.is_spent(&run.state, Cell::new(5, 2)));
    assert_eq!(
        (run.state.clock(), run.world.enemies_in(&run.state, run.world.stage().bounds()).count()),
        (0, 1)
    );
}

#[test]
fn spikes_spare_a_player_at_their_edge() {
    let mut run = Run::on("P^\n##");
    run.shift(TILE / 4, 0);
    run.hold(10, NONE);
    assert_eq!(run.state.status(), Status::Playing);
    run.hold(1, RIGHT);
    assert_eq!(run.events, [Event::Died(Death::Spikes)]);
}

#[test]
fn one_key_opens_one_whole_door() {
    let mut run = Run::on("..D.D\nPKD.D\n#####");
    run.hold(100, RIGHT);
    assert_eq!((run.rect().right(), run.state.keys()), (4 * TILE, 0));
    assert!(
        run.world.is_spent(&run.state, Cell::new(2, 0))
            && !run.world.is_spent(&run.state, Cell::new(4, 1))
    );
}

#[test]
fn blocks_give_once_and_only_to_a_bump_from_below() {
    for (block, coins, item) in
        [('?', 1, None), ('!', 0, Some(Item::Speed)), ('&', 0, Some(Item::DoubleJump))]
    {
        let mut run = Run::on(&format!("{block}.\n..\nP{block}\n#{block}"));
        for _ in 0..2 {
            run.hold(30, JUMP);
            run.hold(1, NONE);
        }
        run.hold(20, RIGHT);
        assert_eq!(
            (run.count(|event| matches!(event, Event::Bumped(_))), run.state.coins()),
            (1, coins)
        );
        assert_eq!(
            [Item::Speed, Item::DoubleJump].into_iter().find(|&item| run.state.has(item)),
            item
        );
    }
}

#[test]
fn items_give_speed_and_a_second_jump() {
    let mut run = Run::on(&with_sky(12, "P*J.........\n############"));
    assert_eq!(run.hold(30, RIGHT)[29].vx, 896);
    assert!(run.rise(23, JUMP) + run.rise(1, NONE) + run.rise(30, JUMP) > 8 * TILE);
}

#[test]
fn an_enemy_drops_to_the_ground_and_turns_at_walls_ledges_and_doors() {
    for (drawing, left, right) in [
        ("P...E...\n#.......\n.#.....#\n########", 2, 7),
        ("P...E...\n#.......\n........\n...===..", 3, 6),
        ("P...E...\n#.......\n..D...D.\n########", 3, 6),
    ] {
        let mut run = Run::on(drawing);
        let first = run.world.enemy(&run.state, 0).unwrap();
        assert_eq!((first.rect.feet_cell(), first.facing), (Cell::new(4, 2), Facing::Left));
        let swept = (0..600).fold(first.rect, |swept, _| {
            run.hold(1, NONE);
            swept.union(run.world.enemy(&run.state, 0).unwrap().rect)
        });
        assert_eq!(
            (swept.x, swept.right(), swept.height),
            (left * TILE, right * TILE, TILE * 3 / 4)
        );
    }
}

#[test]
fn an_enemy_hurts_from_the_side_and_bounces_a_stomp() {
    let mut run = Run::on("P..E\n####");
    run.hold(90, NONE);
    assert_eq!(run.events[0], Event::Died(Death::Enemy));

    let mut run = Run::on(&with_sky(6, "P\n.\nE\n#"));
    run.hold_until(NONE, |run| !run.events.is_empty());
    assert_eq!((&run.events[..], run.rect().bottom()), (&[Event::Stomped(0)][..], TILE * 33 / 4));
    assert!(run.clone().rise(40, NONE) < TILE && run.rise(40, JUMP) >= TILE * 9 / 2);
}

#[test]
fn the_clock_stands_still_where_nothing_moves_and_wraps_where_it_does() {
    let mut still = Run::on("P\n#");
    still.hold(10, NONE);
    assert_eq!(still.state, still.world.start());

    let mut patrolled = Run::on("P#E.\n####");
    assert_eq!(
        patrolled.hold(1, NONE).len()
            + patrolled.hold_until(NONE, |run| run.state == run.world.start()).len(),
        80
    );
}

#[test]
fn a_spring_throws_the_same_whatever_is_held() {
    for buttons in [NONE, JUMP] {
        let mut run = Run::on(&with_sky(12, "P\nS"));
        assert!((TILE * 33 / 4..TILE * 133 / 16).contains(&run.rise(40, buttons)));
        assert_eq!(run.events, [Event::Sprang]);
    }
}

#[test]
fn ice_is_slow_to_stop_on() {
    let slide = |floor: &str| {
        let mut run = Run::on(&format!("P\n{}", floor.repeat(20)));
        let from = run.hold(40, RIGHT)[39].x;
        (run.hold(40, NONE)[39].x - from, run.events.contains(&Event::Skidding))
    };
    assert_eq!((slide("#"), slide("I")), ((1280, false), (6080, true)));
}

#[test]
fn water_is_sunk_through_swum_up_and_jumped_out_of() {
    let mut run = Run::on(&with_sky(5, "..P\n#~~\n#~~\n#~~\n#~~\n###"));
    let sinking = run.hold(120, NONE);
    assert!(
        sinking
            .iter()
            .skip_while(|player| !player.is_swimming())
            .skip(1)
            .all(|player| player.vy <= 256)
    );
    assert_eq!(run.rect().bottom(), 10 * TILE);
    for _ in 0..20 {
        run.hold(9, JUMP | LEFT);
        run.hold(1, LEFT);
    }
    run.hold(60, NONE);
    assert_eq!(run.rect().feet_cell(), Cell::new(0, 5));
    for event in [Event::EnteredWater, Event::Jumped(Jump::Stroke), Event::LeftWater] {
        assert!(run.events.contains(&event), "{event:?}");
    }
}

#[test]
fn a_stomp_counts_under_another_enemys_beat() {
    let tall = tuned(&[("height", 2.0.into()), ("enemy_speed", 0.5.into())]);
    let mut run = Run::with(".\nP.......E\n.========\nE.\n#.", tall);
    // The head is level with the upper beat, and a little under its end, when the feet arrive.
    run.shift(TILE / 4, TILE);
    run.hold_until(NONE, |run| run.player().vy < 0);
    assert_eq!(run.events, [Event::Stomped(1)]);
}
