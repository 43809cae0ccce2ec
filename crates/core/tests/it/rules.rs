//! A user's own rules.

use tilehop_core::{
    Buttons, Cell, Checksum, Death, Event, Rules, Script, Side, Simulation, StageBuilder, TILE,
    Tile, Touch, Tuning, Turn, World,
};

use crate::run::{dash_of, drawn};

/// Tag 1 is a conveyor and tag 2 is poison. The actors are the touches since the last respawn.
struct Factory;

impl Rules for Factory {
    type Actors = Vec<(Cell, Option<Side>)>;

    fn spawn(&self, _: &World) -> Self::Actors {
        Vec::new()
    }

    fn touch(&self, touches: &mut Self::Actors, touch: Touch, turn: &mut Turn<'_>) {
        touches.push((touch.cell, touch.side));
        match (touch.tag, touch.side) {
            (1, Some(Side::Bottom)) => turn.push(TILE),
            (2, None) => turn.kill(),
            _ => {}
        }
    }

    fn checksum(&self, touches: &Self::Actors, sum: &mut Checksum) {
        sum.write(touches.len() as u64);
    }
}

#[test]
fn hooks_hear_of_tagged_tiles_act_on_the_player_and_start_over_at_a_respawn() {
    let tagged = |mut tile: Tile, tag| {
        tile.tag = tag;
        tile
    };
    let mut builder = StageBuilder::from_text("P..\n###");
    builder
        .tile(Cell::new(0, 1), tagged(Tile::SOLID, 1))
        .tile(Cell::new(1, 0), tagged(Tile::AIR, 2));
    let game = World::new(builder.build().unwrap(), Tuning::default()).unwrap().with_rules(Factory);
    let (mut state, mut events) = (game.start(), Vec::new());
    for _ in 0..2 {
        game.step(&mut state, Buttons::NONE, &mut |event| events.push(event));
    }
    assert_eq!(state.actors, [(Cell::new(0, 1), Some(Side::Bottom)), (Cell::new(1, 0), None)]);
    assert_eq!(events, [Event::Died(Death::Custom)]);

    let mut forgetful = state.clone();
    forgetful.actors.clear();
    assert_ne!(game.checksum(&forgetful), game.checksum(&state));
    for _ in 0..30 {
        game.step(&mut state, Buttons::NONE, &mut |_| {});
    }
    assert_eq!(state, game.start());
}

#[test]
fn hooks_hear_of_the_way_into_a_teleporter_and_of_nothing_between_its_ends() {
    let mut builder = drawn("P.1...1.\n########", &[('1', "teleport")]);
    for column in [1, 3, 4, 5] {
        builder.tile(Cell::new(column, 0), Tile::AIR.with_tag(3));
    }
    let game = World::new(builder.build().unwrap(), dash_of(8, 1)).unwrap().with_rules(Factory);
    let mut state = game.start();
    game.step(&mut state, Buttons::DASH, &mut |_| {});
    assert_eq!(game.world().player_rect(&state.engine).feet_cell(), Cell::new(6, 0));
    assert_eq!(state.actors, [(Cell::new(1, 0), None)]);
}

/// Throws the player up gently from whatever they stand on.
struct Hop;

impl Rules for Hop {
    type Actors = ();

    fn spawn(&self, _: &World) {}

    fn update(&self, _: &mut (), turn: &mut Turn<'_>) {
        if turn.state().player().is_grounded() {
            turn.launch(640);
        }
    }

    fn checksum(&self, _: &(), _: &mut Checksum) {}
}

#[test]
fn a_hooks_launch_takes_the_player_off_any_spring_or_conveyor() {
    let legend = [('1', "spring height=9"), ('2', "conveyor")];
    let end = |floor: char| {
        let stage = drawn(&format!("..\nP.\n..\n{floor}#"), &legend).build().unwrap();
        let game = World::new(stage, Tuning::default()).unwrap().with_rules(Hop);
        *game.play(&Script::new().then(100, Buttons::NONE)).engine.player()
    };
    assert_eq!(['S', '1', '2'].map(end), [end('#'); 3]);
}
