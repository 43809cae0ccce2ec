//! Goals with needs, edges, and checkpoints that span their column.

use tilehop_core::{Buttons, Cell, Death, Edges, Event, Foe, Side, Status, TILE, Tuning};

use crate::run::{DASH, JUMP, LEFT, NONE, RIGHT, Run, dashing, drawn, route, with_sky};

fn needing(need: &str, drawing: &str) -> Run {
    Run::among(drawing, &[('1', &format!("goal needs={need}"))], Tuning::default())
}

#[test]
fn a_goal_that_needs_coins_needs_all_of_them_and_those_in_blocks() {
    let mut run = needing("coins", "?....\n.....\n.P1.o\n#####");
    assert!(run.world.stage().has_goal());
    run.hold(60, RIGHT);
    run.hold(60, LEFT);
    assert_eq!(
        (run.state.coins(), run.status(), run.thing(2, 2).is_on),
        (1, Status::Playing, false)
    );
    run.hold(30, JUMP);
    assert!(run.thing(2, 2).is_on);
    run.ticks_to(RIGHT, Event::Won);
}

#[test]
fn coins_count_across_deaths_and_in_the_very_contact() {
    let mut run = needing("coins", "1Po^\n####");
    run.ticks_to(RIGHT, Event::Respawned);
    run.ticks_to(LEFT, Event::Won);

    for row in ["o1", "1o"] {
        let mut run = needing("coins", &format!("P.\n..\n{row}"));
        run.shift(TILE / 2, 0);
        run.hold_until(NONE, |run| run.state.coins() == 1);
        assert_eq!(run.status(), Status::Won);
    }
}

#[test]
fn with_no_coins_or_enemies_there_is_nothing_to_need() {
    for (need, status) in
        [("coins", Status::Won), ("enemies", Status::Won), ("key", Status::Playing)]
    {
        let mut run = needing(need, "P1\n##");
        assert_eq!(run.thing(1, 0).is_on, status == Status::Won);
        run.hold(20, RIGHT);
        assert_eq!(run.status(), status);
    }
}

#[test]
fn a_goal_that_needs_a_key_needs_one_still_in_hand() {
    for (row, status) in
        [("PK..1", Status::Won), ("PKD.1", Status::Playing), ("PKKD1", Status::Won)]
    {
        let mut run = needing("key", &format!("{row}\n#####"));
        run.hold(100, RIGHT);
        assert_eq!((run.status(), run.rect().right() > 4 * TILE), (status, true), "{row}");
    }
}

#[test]
fn a_goal_that_needs_enemies_needs_walkers_and_flyers_but_no_saws() {
    let outcome = |foe: Foe| {
        let mut builder = drawn("P#.\n.#.\nE#.\n=#.\n1#.\n###", &[('1', "goal needs=enemies")]);
        builder.foe(foe);
        let mut run = Run::built(builder, Tuning::default());
        assert!(!run.thing(0, 4).is_on);
        run.ticks_to(NONE, Event::Stomped(0));
        run.hold(60, NONE);
        run.hold(60, Buttons::DOWN | JUMP);
        run.status()
    };
    assert_eq!(outcome(Foe::saw(route((2, 0), (0, 0)))), Status::Won);
    assert_eq!(outcome(Foe::flyer(route((2, 0), (0, 0)))), Status::Playing);
}

#[test]
fn a_goal_beats_a_hurt_on_the_same_tick() {
    let legend = [('1', "goal needs=enemies"), ('2', "spikes facing=down")];
    for row in ["G2", "2G", "12", "21"] {
        let mut run = Run::among(&format!("P.\n..\n{row}"), &legend, Tuning::default());
        run.shift(TILE / 2, 0);
        run.hold(60, NONE);
        assert_eq!(run.events, [Event::Won]);
    }
    let mut builder = drawn("P.G\n###", &[]);
    builder.foe(Foe::saw(route((2, 0), (0, 0))));
    let mut run = Run::built(builder, Tuning::default());
    run.hold(60, RIGHT);
    assert_eq!(run.events, [Event::Won]);
}

#[test]
fn a_refill_on_the_tick_of_a_death_is_back_at_the_respawn() {
    let legend = [('1', "refill returns=inf"), ('2', "spikes facing=down")];
    let mut run = Run::among("P.\n..\n12\n##", &legend, dashing());
    run.shift(TILE / 2, 0);
    assert_eq!(run.death(DASH | Buttons::DOWN), Death::Spikes);
    assert_eq!(run.times(Event::Refilled(Cell::new(0, 2))), 1);
    run.ticks_to(NONE, Event::Respawned);
    assert_eq!(run.state, run.world.start());
}

fn edged(drawing: &str, solid_bottom: bool, goal: Option<Side>) -> Run {
    let (mut builder, mut edges) = (drawn(drawing, &[]), Edges::default());
    (edges.solid_bottom, edges.goal) = (solid_bottom, goal);
    builder.edges(edges);
    Run::built(builder, Tuning::default())
}

#[test]
fn a_solid_bottom_is_a_floor_for_the_player_and_walkers() {
    let mut run = edged(&with_sky(4, "P.#.E\n..#.."), true, None);
    run.hold(100, NONE);
    assert_eq!((run.rect().bottom(), run.player().is_grounded()), (6 * TILE, true));
    assert_eq!(run.world.enemy(&run.state, 0).unwrap().rect.bottom(), 6 * TILE);
    assert!(run.rise(30, JUMP) > 4 * TILE);
}

#[test]
fn a_goal_edge_wins_on_reaching_it_and_no_other_does() {
    let ways = [(Side::Left, LEFT), (Side::Right, RIGHT), (Side::Top, JUMP)];
    for (goal, _) in ways {
        for (side, buttons) in ways {
            let mut run = edged(".....\n.....\n..P..\n#####", false, Some(goal));
            assert!(run.world.stage().has_goal());
            run.hold(60, buttons);
            assert_eq!(run.status() == Status::Won, side == goal);
            let body = run.rect();
            assert!(side != goal || body.x == 0 || body.right() == 5 * TILE || body.y == 0);
        }
    }
    for solid_bottom in [false, true] {
        let mut run = edged("P\n.\n.", solid_bottom, Some(Side::Bottom));
        run.hold(60, NONE);
        assert_eq!((run.status(), run.times(Event::Died(Death::Fell))), (Status::Won, 0));
    }
}

#[test]
fn a_column_checkpoint_cannot_be_jumped_over() {
    for (text, respawn) in [("checkpoint column", Some(Cell::new(3, 1))), ("checkpoint", None)] {
        let mut builder = drawn("........\nP..1....\n####....", &[('1', text)]);
        builder.open_top(true);
        let mut run = Run::built(builder, Tuning::default());
        assert_eq!(run.death(JUMP | RIGHT), Death::Fell);
        run.ticks_to(NONE, Event::Respawned);
        assert_eq!(run.state.checkpoint(), respawn);
        assert_eq!(run.rect().feet_cell(), respawn.unwrap_or(Cell::new(0, 1)));
    }
}
