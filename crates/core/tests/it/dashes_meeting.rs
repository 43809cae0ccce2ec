//! What a dash meets on its way, however few ticks it takes.

use tilehop_core::{Buttons, Cell, Death, Event, Foe, Status, TILE};

use crate::run::{DASH, DOWN, LEFT, Legend, RIGHT, Run, UP, dash_of, drawn, route};

const LEGEND: Legend<'_> =
    &[('1', "teleport"), ('2', "switch"), ('3', "gate open"), ('4', "spikes facing=down")];

/// A dash of 12 tiles along a corridor that holds `row`: each way, at several speeds.
fn dashes_through(row: &str) -> impl Iterator<Item = Run> {
    let reversed: String = row.chars().rev().collect();
    let upright = |row: &str| row.chars().flat_map(|symbol| [symbol, '\n']).collect::<String>();
    let level = |row: &str| format!("{row}\n{}", "#".repeat(row.len()));
    let ways: [(String, Buttons); 4] = [
        (level(row), RIGHT),
        (level(&reversed), LEFT),
        (upright(row) + "#", DOWN),
        (upright(&reversed) + "#", UP),
    ];
    ways.into_iter().flat_map(|(drawing, way)| {
        [1, 2, 5, 27].map(|ticks| {
            let mut run = Run::among(&drawing, LEGEND, dash_of(12, ticks));
            run.hold(ticks as usize, DASH | way);
            run
        })
    })
}

fn story(run: &Run) -> String {
    let word = |event: &Event| match event {
        Event::Coin(_) => Some("coin"),
        Event::Key(_) => Some("key"),
        Event::DoorOpened(_) => Some("door"),
        Event::Checkpoint(_) => Some("checkpoint"),
        Event::Switched(_) => Some("switch"),
        Event::Teleported(_) => Some("teleport"),
        Event::Died(_) => Some("death"),
        Event::Won => Some("win"),
        _ => None,
    };
    run.events.iter().filter_map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn it_meets_each_thing_in_order() {
    for (row, expected) in [
        ("PoCKoD#", "coin checkpoint key coin door"),
        ("PCoC.oG^", "checkpoint coin checkpoint coin win"),
        ("Po1oK#1#", "coin teleport"),
        ("PKo1D#1#", "key coin teleport"),
    ] {
        dashes_through(row).for_each(|run| assert_eq!(story(&run), expected, "{row}"));
    }
}

#[test]
fn nothing_behind_spikes_is_reached() {
    for row in ["Po^.CG", "Po4.KD", "Po^.1#1", "Po^.2.3"] {
        dashes_through(row).for_each(|run| assert_eq!(story(&run), "coin death", "{row}"));
    }
}

#[test]
fn a_gate_that_it_shuts_on_the_way_stops_it() {
    dashes_through("P.2.3.G").for_each(|run| assert_eq!(story(&run), "switch"));
}

#[test]
fn an_enemy_before_a_goal_or_a_teleporter_kills() {
    for ticks in [1, 2, 27] {
        for row in ["P.E.G..", "P.E.1#1"] {
            let mut run = Run::among(&format!("{row}\n###.###"), LEGEND, dash_of(12, ticks));
            assert_eq!(run.death(DASH | RIGHT), Death::Enemy);
            assert_eq!(story(&run), "death");
        }
    }
}

#[test]
fn a_stomp_ends_it_above_what_lies_below() {
    let mut builder = drawn("P\n.\n.\n.\no\n^\n#", &[]);
    builder.foe(Foe::flyer(route((0, 2), (0, 0))));
    let mut run = Run::built(builder, dash_of(8, 1));
    run.hold(1, DASH | DOWN);
    assert_eq!(run.events, [Event::Dashed, Event::Stomped(0)]);
    assert_eq!((run.rect().bottom(), run.status()), (2 * TILE, Status::Playing));
}

#[test]
fn it_breaks_a_block_from_any_side_and_goes_on() {
    for (drawing, way, cell) in [
        ("P1.o\n####", RIGHT, (1, 0)),
        ("o.1P\n####", LEFT, (2, 0)),
        ("P\n1\n.\no\n#", DOWN, (0, 1)),
        ("o\n.\n1\nP\n#", UP, (0, 2)),
    ] {
        let mut run = Run::among(drawing, &[('1', "breakable")], dash_of(4, 9));
        run.hold(9, DASH | way);
        assert_eq!((run.times(Event::Broke(Cell::new(cell.0, cell.1))), run.state.coins()), (1, 1));
    }
}
