//! A hook hurts, protects and equips the player, and changes the stage.

use tilehop_core::{Cell, Death, Event, Foe, Item, Jump, Status, TILE, Tuning};

use super::among;
use crate::run::{DASH, JUMP, NONE, RIGHT, Run, drawn, route, tuned, with_sky};

#[test]
fn a_hurt_costs_one_health_unless_the_player_was_just_hurt_and_the_last_kills() {
    let mut run = Run::with("P\n#", tuned(&[("health", 2.into())]));
    run.after(|turn| (0..3).for_each(|_| turn.hurt()));
    run.after(|turn| turn.hurt());
    assert_eq!(run.events, [Event::Hurt(Death::Custom)]);
    run.hold(60, NONE);
    run.after(|turn| turn.hurt());
    assert_eq!(run.events[1..], [Event::Died(Death::Custom)]);
}

#[test]
fn protection_wards_off_spikes_and_enemies_for_one_tick() {
    for (drawing, cause) in [("P^^\n###", Death::Spikes), ("P.E\n###", Death::Enemy)] {
        let (mut run, mut warded) = (Run::on(drawing), Vec::new());
        for _ in 0..60 {
            run.hooked(RIGHT, |turn| turn.protect(), |turn| warded.push(turn.has_warded()));
            if warded.contains(&true) {
                break;
            }
        }
        assert_eq!((warded[0], warded.last()), (false, Some(&true)));
        assert_eq!(
            (run.status(), run.events.last()),
            (Status::Playing, Some(&Event::Warded(cause)))
        );
        run.before(RIGHT, |_| {});
        assert_eq!(run.events.last(), Some(&Event::Died(cause)));
    }
}

#[test]
fn protection_cancels_a_hooks_hurt_and_costs_no_health() {
    let mut run = Run::with("P^.\n###", tuned(&[("health", 2.into())]));
    run.after(|turn| {
        turn.protect();
        turn.hurt();
        turn.move_by(2 * TILE, 0);
    });
    assert_eq!((run.world.health(&run.state), run.world.is_invulnerable(&run.state)), (2, false));
    assert_eq!(run.events[..2], [Event::Warded(Death::Custom), Event::Warded(Death::Spikes)]);
}

#[test]
fn protection_does_not_stop_a_fall_or_a_kill() {
    let mut run = Run::on("P\n.");
    (0..25).for_each(|_| run.before(NONE, |turn| turn.protect()));
    assert_eq!(run.times(Event::Died(Death::Fell)), 1);
    let mut run = Run::on("P\n#");
    run.hooked(NONE, |turn| turn.protect(), |turn| turn.kill());
    assert_eq!(run.events, [Event::Died(Death::Custom)]);
}

#[test]
fn an_item_is_given_once_works_at_once_and_outlasts_a_death() {
    let mut run = Run::on(&with_sky(8, "P.....\n######"));
    run.before(DASH, |turn| (0..2).for_each(|_| turn.give(Item::Dash)));
    assert_eq!(run.events, [Event::Item(Item::Dash, Cell::new(0, 8)), Event::Dashed]);
    run.after(|turn| {
        turn.give(Item::DoubleJump);
        turn.kill();
    });
    run.ticks_to(NONE, Event::Respawned);
    for buttons in [JUMP, NONE, JUMP, DASH] {
        run.hold(3, buttons);
    }
    assert_eq!((run.times(Event::Jumped(Jump::Air)), run.times(Event::Dashed)), (1, 2));
}

#[test]
fn killing_enemies_takes_the_walkers_and_flyers_in_the_area_and_no_saw() {
    let mut builder = drawn("..........\nP..E...#.E\n##########", &[]);
    builder.foe(Foe::flyer(route((4, 0), (1, 0)))).foe(Foe::saw(route((5, 0), (1, 0))));
    let mut run = Run::built(builder, Tuning::default());
    let (all, near) =
        (run.world.stage().bounds(), Cell::new(0, 0).rect().union(Cell::new(7, 1).rect()));
    let left = |run: &Run| {
        let hazards = run.world.hazards_in(&run.state, all).map(|hazard| hazard.name);
        (run.world.enemies_in(&run.state, all).count(), hazards.collect::<Vec<_>>())
    };
    assert!(run.after(|turn| turn.kill_enemies(near)));
    assert_eq!((left(&run), run.player().vy), ((1, vec!["saw"]), 0));
    assert_eq!(run.events, [Event::Stomped(0), Event::Stomped(2)]);
    assert!(!run.after(|turn| turn.kill_enemies(near)));

    run.after(|turn| turn.kill());
    run.ticks_to(NONE, Event::Respawned);
    assert_eq!(left(&run), (2, vec!["flyer", "saw"]));
}

#[test]
fn killed_enemies_count_for_a_goal_that_needs_them() {
    let mut run = among("Pg#E\n####", &[('g', "goal needs=enemies")]);
    run.hold(30, RIGHT);
    assert_eq!(run.status(), Status::Playing);
    run.after(|turn| turn.kill_enemies(Cell::new(3, 0).rect()));
    run.hold(1, NONE);
    assert_eq!(run.status(), Status::Won);
}

#[test]
fn gates_and_blocks_go_and_come_and_say_so_once() {
    let cell = Cell::new(2, 0);
    for thing in ["gate rules", "gate rules id=a", "breakable", "crumble", "crumble returns=inf"] {
        let mut run = among("P.x\n###", &[('x', thing)]);
        for is_solid in [true, false, false, true] {
            let now = run.after(|turn| {
                turn.set_solid(cell, is_solid);
                turn.is_solid(cell)
            });
            assert_eq!((now, run.thing(2, 0).is_solid), (is_solid, is_solid), "{thing}");
        }
        assert_eq!(run.events, [Event::Opened(cell), Event::Closed(cell)], "{thing}");
    }
    let mut run = among("P.x\n###", &[('x', "gate rules open")]);
    run.after(|turn| turn.set_solid(cell, true));
    run.hold(40, RIGHT);
    assert_eq!(run.rect().right(), 2 * TILE);
}

#[test]
fn gates_of_one_id_go_together_and_those_with_none_by_themselves() {
    let solids = |thing| {
        let mut run = among("P.x.x\n#####", &[('x', thing)]);
        run.after(|turn| turn.set_solid(Cell::new(2, 0), false));
        [2, 4].map(|column| run.thing(column, 0).is_solid)
    };
    assert_eq!(solids("gate rules id=a"), [false, false]);
    assert_eq!(solids("gate rules"), [false, true]);
}

#[test]
fn a_gate_that_is_shut_on_the_player_waits_until_they_are_out() {
    let mut run = among("Px..\n####", &[('x', "gate rules open")]);
    run.after(|turn| {
        turn.move_by(TILE, 0);
        turn.set_solid(Cell::new(1, 0), true);
    });
    assert!(!run.thing(1, 0).is_solid);
    run.hold(30, RIGHT);
    assert!(run.thing(1, 0).is_solid && run.rect().x > 2 * TILE);
}

#[test]
fn a_floor_that_is_taken_away_drops_the_player() {
    let mut run = among("P\nx\n#", &[('x', "breakable")]);
    run.after(|turn| turn.set_solid(Cell::new(0, 1), false));
    run.hold(30, NONE);
    assert_eq!(run.rect().bottom(), 2 * TILE);
}

#[test]
fn other_cells_stay_as_they_are() {
    let mut run = Run::on("P.#DK\n#####");
    for (column, was_solid) in [(1, false), (2, true), (3, true), (-5, true)] {
        let cell = Cell::new(column, 0);
        run.after(|turn| turn.set_solid(cell, !was_solid));
        assert_eq!(run.after(|turn| turn.is_solid(cell)), was_solid);
    }
    assert_eq!(run.events, []);
}
