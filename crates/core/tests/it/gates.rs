//! Switches and gates, and keys and doors with ids.

use tilehop_core::{Cell, Death, Event, Foe, Jump, Status, TILE, Tuning};

use crate::run::{JUMP, LEFT, NONE, RIGHT, Run, drawn, route, tuned, with_sky};

fn corridor(row: &str, switch: &str, gate: &str) -> Run {
    let legend = [('1', switch), ('2', gate), ('3', "switch id=b"), ('4', "gate id=b")];
    Run::among(&format!("{row}\n{}", "#".repeat(row.len())), &legend, Tuning::default())
}

fn flips(run: &Run) -> usize {
    run.count(|event| matches!(event, Event::Switched(_)))
}

#[test]
fn each_entry_flips_the_gates_of_its_id_and_no_others() {
    let mut run = corridor("2.P.1.2.43", "switch id=a", "gate id=A");
    assert!(run.thing(0, 0).is_solid && !run.thing(4, 0).is_solid);
    run.hold(100, RIGHT);
    assert_eq!((flips(&run), run.rect().right()), (1, 8 * TILE));
    assert_eq!([0, 6].map(|column| run.times(Event::Opened(Cell::new(column, 0)))), [1, 1]);
    run.hold(100, LEFT);
    assert_eq!((flips(&run), run.rect().x), (2, TILE));
    assert_eq!(run.times(Event::Closed(Cell::new(6, 0))), 1);
}

#[test]
fn with_once_only_the_first_entry_counts() {
    let mut run = corridor("2.P.1..", "switch once", "gate");
    run.hold(100, RIGHT);
    run.hold(100, LEFT);
    assert_eq!((flips(&run), run.rect().x), (1, 0));
}

#[test]
fn an_open_gate_is_the_reverse() {
    let mut run = corridor("2.P.1.2.", "switch", "gate open");
    run.hold(100, LEFT);
    assert_eq!(run.rect().x, 0);
    run.hold(100, RIGHT);
    assert_eq!(run.rect().right(), 6 * TILE);
}

#[test]
fn standing_on_a_switchs_edge_flips_it_once() {
    let mut run = corridor("P1.2", "switch", "gate");
    run.hold_until(RIGHT, |run| flips(run) > 0);
    run.hold(200, NONE);
    assert!(run.rect().x < TILE && run.rect().right() > TILE);
    assert_eq!(flips(&run), 1);
}

#[test]
fn touching_cells_of_a_switch_are_one_switch() {
    let legend = [('1', "switch"), ('2', "gate")];
    let mut run =
        Run::among(".111..2\nP111..2\n#######", &legend, tuned(&[("height", 1.5.into())]));
    run.hold(100, RIGHT);
    assert_eq!((flips(&run), run.rect().right()), (1, 7 * TILE));
    assert_eq!(run.times(Event::Opened(Cell::new(6, 0))), 1);
}

#[test]
fn a_switch_flips_on_the_tick_of_a_death_and_outlasts_it() {
    let legend = [('1', "switch"), ('2', "gate"), ('3', "spikes facing=down")];
    let mut run = Run::among(".P.2\n...#\n.13#\n####", &legend, Tuning::default());
    run.shift(TILE / 2, 0);
    run.hold_until(NONE, |run| flips(run) > 0);
    assert_eq!(run.status(), Status::Dead);
    run.ticks_to(NONE, Event::Respawned);
    assert!(!run.thing(3, 0).is_solid);
}

#[test]
fn a_timed_switch_holds_for_its_time_from_the_last_entry() {
    let (opened, closed) = (Event::Opened(Cell::new(5, 0)), Event::Closed(Cell::new(5, 0)));
    let mut run = corridor("P.1.#2", "switch time=1.5", "gate");
    run.ticks_to(RIGHT, opened);
    assert_eq!(run.thing(2, 0).timer, Some((0, 90)));
    assert_eq!(run.clone().ticks_to(NONE, closed), 90);

    run.hold(20, RIGHT);
    run.hold_until(LEFT, |run| flips(run) == 2);
    assert_eq!(run.ticks_to(NONE, closed), 90);
    assert_eq!((run.times(opened), run.thing(5, 0).is_solid), (1, true));
}

#[test]
fn a_timed_switch_starts_over_at_a_respawn() {
    let mut run = corridor("P1^2", "switch time=60", "gate");
    assert_eq!(run.death(RIGHT), Death::Spikes);
    run.ticks_to(NONE, Event::Respawned);
    assert!(run.thing(3, 0).is_solid);
}

#[test]
fn a_gate_waits_until_the_player_is_out_of_all_of_it() {
    let mut run = corridor("P122..", "switch time=0.5", "gate");
    run.hold_until(RIGHT, |run| run.rect().x > 2 * TILE - TILE / 2);
    run.hold(100, NONE);
    assert_eq!(run.times(Event::Closed(Cell::new(2, 0))), 1);
    assert!(!run.thing(2, 0).is_solid && !run.thing(3, 0).is_solid);
    run.hold_until(RIGHT, |run| run.thing(2, 0).is_solid);
    assert!((4 * TILE..4 * TILE + 640).contains(&run.rect().x));
    run.hold(30, LEFT);
    assert_eq!((run.rect().x, run.status()), (4 * TILE, Status::Playing));
}

#[test]
fn a_walker_turns_at_a_gate_whether_or_not_it_is_open() {
    let mut run = corridor("P1#.E.2.", "switch", "gate");
    let mut furthest = 0;
    for _ in 0..600 {
        run.hold(1, RIGHT);
        furthest = furthest.max(run.world.enemy(&run.state, 0).unwrap().rect.right());
    }
    assert_eq!((furthest, run.thing(6, 0).is_solid), (6 * TILE, false));
}

#[test]
fn a_gate_that_shuts_on_a_ride_lets_the_rider_out_and_stops_the_next() {
    let legend = [('1', "switch time=0.5"), ('2', "gate")];
    let mut builder = drawn("P12...\n......", &legend);
    builder.platform(route((0, 1), (5, 0)));
    let mut run = Run::built(builder, Tuning::default());
    run.ticks_to(NONE, Event::Closed(Cell::new(2, 0)));
    assert!(run.rect().overlaps(Cell::new(2, 0).rect()));
    run.hold_until(NONE, |run| run.rect().x > 5 * TILE);
    // On the way back it sweeps them off.
    assert_eq!((run.death(NONE), run.rect().x), (Death::Fell, 3 * TILE));
}

#[test]
fn a_nudge_past_a_corner_into_a_switch_flips_it() {
    let legend = [('1', "switch"), ('2', "gate")];
    let tuning = tuned(&[("width", 1.125.into())]);
    let mut run = Run::among("....2\n...#.\n.1.P.\n#####", &legend, tuning);
    run.shift(-TILE + TILE / 16, 0);
    assert_eq!((run.rect().x, run.rect().right()), (2 * TILE, 3 * TILE + TILE / 8));
    run.hold(1, JUMP);
    assert_eq!((run.rect().right(), flips(&run)), (3 * TILE, 1));
}

#[test]
fn a_bounce_into_a_switch_flips_it() {
    let mut builder = drawn("P1.2\n....\n....", &[('1', "switch"), ('2', "gate")]);
    let mut wasp = route((1, 1), (0, 0));
    wasp.rect.y += 3 * TILE / 4;
    builder.foe(Foe::flyer(wasp));
    let mut run = Run::built(builder, Tuning::default());
    run.shift(TILE, TILE);
    run.hold(1, NONE);
    assert_eq!((run.times(Event::Stomped(0)), flips(&run)), (1, 1));
}

#[test]
fn water_under_an_open_gate_can_be_jumped_out_of() {
    let legend = [('1', "switch"), ('2', "gate open")];
    let mut run = Run::among(&with_sky(6, "P#1\n2##\n~##\n###"), &legend, Tuning::default());
    run.hold(100, NONE);
    assert!(run.player().is_swimming());
    assert!(run.rise(40, JUMP) > 3 * TILE);
    assert_eq!(run.times(Event::Jumped(Jump::Ground)), 1);
}

fn locks(row: &str) -> Run {
    let legend =
        [('r', "key id=red"), ('R', "door id=red"), ('b', "key id=blue"), ('B', "door id=blue")];
    let mut run =
        Run::among(&format!("{row}\n{}", "#".repeat(row.len())), &legend, Tuning::default());
    run.hold(200, RIGHT);
    run
}

#[test]
fn a_key_opens_one_door_of_its_own_id() {
    for (row, stopped_at) in [
        ("PrBRb.", 2),
        ("PKRDr.", 2),
        ("PrDRK.", 2),
        ("PrbR.R.B", 5),
        ("PrbKBRD.", 8),
        ("PrRRB.b", 4),
    ] {
        assert_eq!(locks(row).rect().right(), stopped_at * TILE, "{row}");
    }
}

#[test]
fn keys_in_hand_are_counted_by_id() {
    let run = locks("PrrrbKR#B");
    let keys: Vec<_> = run.world.keys_by_id(&run.state).collect();
    assert_eq!((keys, run.state.keys()), (vec![("", 1), ("blue", 1), ("red", 2)], 4));
}

#[test]
fn a_gate_for_the_rules_needs_no_switch_but_may_have_one() {
    let mut run = corridor("P.2.", "switch", "gate rules");
    run.hold(100, RIGHT);
    assert_eq!(run.rect().right(), 2 * TILE);
    let mut run = corridor("P12.", "switch id=a", "gate id=a rules");
    run.hold(100, RIGHT);
    assert_eq!(run.rect().right(), 4 * TILE);

    let mut builder = tilehop_core::StageBuilder::from_text("P...");
    builder.thing(Cell::new(1, 0), "switch".parse().unwrap());
    builder.thing(Cell::new(2, 0), "gate rules".parse().unwrap());
    assert!(
        builder.build().unwrap_err().to_string().contains("give the switch and its gates an id")
    );
}
