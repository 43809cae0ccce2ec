//! A user's own rules.

use tilehop_core::{
    Buttons, Cell, Checksum, Death, Event, Rules, Side, Simulation, StageBuilder, TILE, Tile,
    Touch, Tuning, Turn, World,
};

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
