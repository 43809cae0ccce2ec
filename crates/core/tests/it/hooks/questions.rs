//! What a hook is told, and how its actors move.

use tilehop_core::{Body, Buttons, Cell, Event, Jump, Side, TILE, Tuning};

use super::among;
use crate::run::{JUMP, LEFT, NONE, RIGHT, Run, drawn, route};

#[test]
fn steer_comes_before_the_move_and_update_after_it_with_its_events() {
    let (mut run, mut before, mut after) = (Run::on(".\n.\nP\n#"), None, None);
    run.hooked(
        JUMP,
        |turn| before = Some((turn.is_grounded(), turn.events().to_vec())),
        |turn| after = Some((turn.is_grounded(), turn.events().to_vec())),
    );
    assert_eq!(before, Some((true, vec![])));
    assert_eq!(after, Some((false, vec![Event::Jumped(Jump::Ground)])));
    assert_eq!(run.after(|turn| turn.events().len()), 0);
}

#[test]
fn no_hook_is_called_while_the_player_is_dead() {
    let (mut run, mut calls) = (Run::on("P\n#"), [0, 0]);
    run.after(|turn| turn.kill());
    while run.times(Event::Respawned) == 0 {
        let [steers, updates] = &mut calls;
        run.hooked(NONE, |_| *steers += 1, |_| *updates += 1);
    }
    assert_eq!(calls, [0, 0]);
}

#[test]
fn holds_asks_for_all_of_its_buttons() {
    let (one, four, mut answers) = (Buttons::ACTION1, Buttons::ACTION4, None);
    let asked = [one, four, one | RIGHT, one | four, NONE];
    Run::on("P\n#").before(one | RIGHT, |turn| answers = Some(asked.map(|it| turn.holds(it))));
    assert_eq!(answers, Some([true, false, true, false, true]));
}

#[test]
fn the_players_cell_is_where_the_middle_of_their_feet_is() {
    let mut run = Run::on("..\nP.\n##");
    run.shift(TILE / 2 - TILE / 16, 0);
    assert_eq!(run.after(|turn| turn.cell()), Cell::new(0, 1));
    run.shift(TILE / 16, 0);
    assert_eq!(run.after(|turn| turn.cell()), Cell::new(1, 1));
}

#[test]
fn the_player_is_against_only_what_lies_flush() {
    let sides = [Side::Left, Side::Right, Side::Top, Side::Bottom];
    let against = |run: &mut Run, buttons| {
        let mut answers = None;
        run.hold(30, buttons);
        run.hooked(buttons, |_| {}, |turn| answers = Some(sides.map(|it| turn.is_against(it))));
        answers.unwrap()
    };
    let mut run = among("###\n.Px\n###", &[('x', "gate rules")]);
    assert_eq!(against(&mut run, NONE), [false, false, false, true]);
    assert_eq!(against(&mut run, LEFT), [true, false, false, true]);
    assert_eq!(against(&mut run, RIGHT), [false, true, false, true]);
    assert!(!run.after(|turn| {
        turn.set_solid(Cell::new(2, 1), false);
        turn.is_against(Side::Right)
    }));
    assert!(run.after(|turn| {
        turn.move_by(0, -TILE);
        turn.is_against(Side::Top)
    }));
}

#[test]
fn a_cell_is_solid_only_if_the_whole_of_it_blocks_now() {
    let mut run = Run::on("PKD#?=/~.\n#########");
    let solids = |run: &mut Run| {
        run.after(|turn| {
            (2..10).filter(|&column| turn.is_solid(Cell::new(column, 0))).collect::<Vec<_>>()
        })
    };
    assert_eq!(solids(&mut run), [2, 3, 4, 9]);
    run.ticks_to(RIGHT, Event::DoorOpened(Cell::new(2, 0)));
    assert_eq!(solids(&mut run), [3, 4, 9]);
}

/// Where a shot from the first cell stops. A hook and the world must agree on it.
fn shot_ends(run: &mut Run) -> Option<i32> {
    let mut shot = Body::new(Cell::new(0, 0).standing(TILE / 4, TILE / 4));
    shot.vx = 20 * TILE;
    let mut twin = shot;
    let contacts = run.after(|turn| turn.move_body(&mut shot));
    assert_eq!((run.world.move_body(&run.state, &mut twin), twin), (contacts, shot));
    contacts.x.map(|hit| hit.cell.column)
}

#[test]
fn an_actor_is_stopped_by_doors_and_gates_until_they_open_and_takes_nothing() {
    let mut run = among("PKD.xo^#\n########", &[('x', "gate rules")]);
    assert_eq!((shot_ends(&mut run), run.state.keys()), (Some(2), 0));
    run.ticks_to(RIGHT, Event::DoorOpened(Cell::new(2, 0)));
    assert_eq!(shot_ends(&mut run), Some(4));
    run.after(|turn| turn.set_solid(Cell::new(4, 0), false));
    assert_eq!((shot_ends(&mut run), run.state.coins()), (Some(7), 0));
}

#[test]
fn an_actor_is_stopped_by_a_platform_where_it_is_now_and_can_land_on_it() {
    let mut builder = drawn("P.......\n########", &[]);
    builder.platform(route((2, 0), (4, 0)));
    let mut run = Run::built(builder, Tuning::default());
    assert_eq!(shot_ends(&mut run), Some(2));
    run.hold(50, NONE);
    assert_eq!(shot_ends(&mut run), Some(5));

    let mut builder = drawn("P..\n#..\n#..", &[]);
    builder.platform(route((2, 2), (-1, 0)));
    let (run, mut block) =
        (Run::built(builder, Tuning::default()), Body::new(Cell::new(2, 0).rect()));
    block.vy = 9 * TILE;
    run.world.move_body(&run.state, &mut block);
    assert_eq!((block.rect.bottom(), block.grounded), (2 * TILE, true));
}
