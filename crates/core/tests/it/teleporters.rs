use tilehop_core::{Cell, Death, Event, Foe, Status, TILE, Tuning, World, WorldError};

use crate::run::{JUMP, LEFT, Legend, NONE, RIGHT, Run, drawn, route, tuned};

const LEGEND: Legend<'_> = &[
    ('1', "teleport id=a"),
    ('2', "teleport id=b"),
    ('3', "spikes facing=down"),
    ('4', "switch"),
    ('5', "gate"),
];

fn on(drawing: &str) -> Run {
    Run::among(drawing, LEGEND, Tuning::default())
}

fn trips(run: &Run) -> usize {
    run.count(|event| matches!(event, Event::Teleported(_)))
}

/// Two tiles a tick, at once.
fn racing() -> Tuning {
    tuned(&[
        ("tick_rate", 30.into()),
        ("run_speed", 60.into()),
        ("acceleration", f64::INFINITY.into()),
    ])
}

#[test]
fn entering_one_puts_the_player_at_the_other_with_their_speed() {
    let mut run = on("2P..1#.1..2\n###########");
    let exit = Cell::new(7, 0);
    run.ticks_to(RIGHT, Event::Teleported(exit));
    assert_eq!(run.rect(), exit.standing(run.rect().width, run.rect().height));
    assert_eq!((run.player().vx, run.player().is_grounded()), (640, true));
    run.ticks_to(RIGHT, Event::Teleported(Cell::new(0, 0)));
    assert_eq!(trips(&run), 2);
}

#[test]
fn it_sends_back_only_a_player_who_leaves_and_enters_again() {
    let mut run = on("......\n......\nP1#1..\n######");
    run.hold_until(RIGHT, |run| trips(run) == 1);
    run.hold(200, LEFT);
    assert_eq!(trips(&run), 1);
    run.ticks_to(JUMP, Event::Teleported(Cell::new(1, 2)));
}

#[test]
fn a_fall_goes_on_from_the_other_end() {
    let mut run = on("P#1\n.#.\n.#.\n1#.\n.#.");
    let fall = run.hold_until(NONE, |run| trips(run) == 1);
    assert_eq!((run.player().vy, run.rect().bottom()), (64 * fall.len() as i32, TILE));
}

#[test]
fn a_platform_carries_its_rider_into_one() {
    let mut builder = drawn("P.1.#1\n....##", LEGEND);
    builder.platform(route((0, 1), (3, 0)));
    let mut run = Run::built(builder, Tuning::default());
    run.ticks_to(NONE, Event::Teleported(Cell::new(5, 0)));
    assert!(run.player().is_grounded());
}

#[test]
fn a_dead_player_is_not_sent() {
    let mut run = on("P.#1\n..##\n13##\n####");
    run.shift(TILE / 2, 0);
    assert_eq!((run.death(NONE), trips(&run)), (Death::Spikes, 0));
}

#[test]
fn a_hazard_on_the_way_in_counts() {
    for (drawing, buttons) in [("P1#1\n####", RIGHT), ("P#1\n.##\n1##\n###", NONE)] {
        let mut builder = drawn(drawing, LEGEND);
        let entry = if buttons == RIGHT { (1, 0) } else { (0, 2) };
        builder.foe(Foe::saw(route(entry, (0, 0))));
        let mut run = Run::built(builder, Tuning::default());
        assert_eq!((run.death(buttons), trips(&run)), (Death::Hazard, 0));
    }
}

#[test]
fn nothing_behind_one_is_met_on_the_flat_or_on_a_slope() {
    for drawing in ["......\nPK1D#1\n######", "...1D1\nPK/###\n######"] {
        for start in 0..5 {
            let mut run = Run::among(drawing, LEGEND, racing());
            run.shift(start * TILE / 4, 0);
            run.hold_until(RIGHT, |run| trips(run) == 1);
            assert_eq!((run.state.keys(), run.hits(), run.player().vx), (1, 0, 2 * TILE));
        }
    }
}

#[test]
fn falling_between_two_takes_neither() {
    let mut run = on("P.#12\n..###\n12###\n..###\n#####");
    run.shift(TILE / 2, 0);
    run.hold(60, NONE);
    assert_eq!((trips(&run), run.rect().bottom()), (0, 4 * TILE));
}

#[test]
fn a_nudge_past_a_corner_into_one_sends() {
    let tuning = tuned(&[("width", 1.125.into())]);
    let mut run = Run::among("........\n...#....\n.1.P..1.\n########", LEGEND, tuning);
    run.shift(-TILE + TILE / 16, 0);
    run.hold(1, JUMP);
    assert_eq!(run.times(Event::Teleported(Cell::new(6, 2))), 1);
}

#[test]
fn arriving_inside_a_platform_crushes() {
    let mut builder = drawn("P1#1\n####", LEGEND);
    builder.platform(route((3, 0), (0, 0)));
    let mut run = Run::built(builder, Tuning::default());
    assert_eq!((run.death(RIGHT), trips(&run)), (Death::Crushed, 1));
    run.hold(30, NONE);
    assert_eq!(run.status(), Status::Playing);
}

#[test]
fn one_with_no_room_is_refused_even_if_a_gate_could_make_it() {
    let stage = drawn("...5\nP141\n####", LEGEND).build().unwrap();
    let error = World::new(stage, tuned(&[("height", 1.5.into())])).unwrap_err();
    assert_eq!(error, WorldError::SpawnInSolid { spawn: Cell::new(3, 1), solid: Cell::new(3, 0) });
}
