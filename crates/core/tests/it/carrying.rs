//! Items that are carried from one level to the next.

use tilehop_core::{Event, Item, Jump, Tuning};

use crate::run::{DASH, JUMP, NONE, RIGHT, Run, UP, tuned, with_sky};

fn carrying(drawing: &str, items: impl IntoIterator<Item = Item>) -> Run {
    let world = Run::among(&with_sky(9, drawing), &[], Tuning::default()).world.carrying(items);
    Run { state: world.start(), world, events: Vec::new() }
}

fn items(run: &Run) -> Vec<Item> {
    run.state.items().collect()
}

#[test]
fn what_was_found_and_what_was_carried_both_go_on_but_keys_and_coins_do_not() {
    let mut first = carrying("PJKoG\n#####", []);
    assert_eq!(items(&first), []);
    first.ticks_to(RIGHT, Event::Won);
    let mut second = carrying("PAG\n###", first.state.items());
    assert_eq!(items(&second), [Item::DoubleJump]);
    assert_eq!((second.state.keys(), second.state.coins()), (0, 0));
    second.ticks_to(RIGHT, Event::Won);
    assert_eq!(items(&second), [Item::DoubleJump, Item::Dash]);
}

#[test]
fn each_carried_item_moves_the_player_as_one_that_was_found() {
    let all =
        [('*', Item::Speed), ('J', Item::DoubleJump), ('A', Item::Dash), ('W', Item::WallJump)];
    for (symbol, item) in all {
        let path = |mut run: Run| {
            let moves = [(40, RIGHT), (9, RIGHT | JUMP), (5, RIGHT), (9, JUMP), (9, DASH | UP)];
            moves.map(|(ticks, held)| run.hold(ticks, held).last().map(|it| (it.x, it.y)))
        };
        let room = |symbol| format!(".....#\nP{symbol}...#\n######");
        let found = path(carrying(&room(symbol), []));
        let carried = path(carrying(&room('.'), [item]));
        assert_eq!(carried, found, "{item:?}");
        if item != Item::Speed {
            assert_ne!(carried, path(carrying(&room('.'), [])), "{item:?}");
        }
    }
    let speed = |mut run: Run| run.hold(30, RIGHT)[29].vx;
    let track = "P...........\n############";
    assert!(speed(carrying(track, [Item::Speed])) > speed(carrying(track, [])));
}

#[test]
fn carried_items_outlast_a_death_and_a_change_of_tuning() {
    let mut run = carrying("P^\n##", [Item::Dash]);
    run.ticks_to(RIGHT, Event::Respawned);
    run.hold(1, DASH);
    assert_eq!(run.times(Event::Dashed), 1);
    let retuned = run.world.retuned(tuned(&[("health", 2.into())])).unwrap();
    assert!(retuned.start().has(Item::Dash));
}

#[test]
fn finding_an_item_that_is_carried_adds_nothing() {
    let mut run = carrying("PJ\n##", [Item::DoubleJump, Item::DoubleJump]);
    run.hold(20, RIGHT);
    for _ in 0..3 {
        run.hold(6, JUMP);
        run.hold(1, NONE);
    }
    assert_eq!(run.times(Event::Jumped(Jump::Air)), 1);
}

#[test]
fn carrying_replaces_what_was_carried_and_counts_in_a_states_checksum() {
    let plain = Run::on("P.\n##").world;
    let laden = plain.clone().carrying([Item::Speed]);
    assert_ne!(laden.start().checksum(), plain.start().checksum());
    assert_eq!(laden.carrying([]).start(), plain.start());
}
