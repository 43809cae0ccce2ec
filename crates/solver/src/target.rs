//! What a run is wanted for.

use tilehop_core::{Cell, Script, Simulation, State, Status, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Goal,
    Pickup(Cell),
}

impl Target {
    pub fn is_met(self, world: &World, state: &State) -> bool {
        match self {
            Self::Goal => state.status() == Status::Won,
            Self::Pickup(cell) => world.is_spent(state, cell),
        }
    }
}

/// The state after playing `script` from `from` by the ordinary step, each tick shown to `watch`.
pub fn play<S: Simulation>(
    game: &S,
    from: &S::State,
    script: &Script,
    mut watch: impl FnMut(&S::State),
) -> S::State {
    let mut state = from.clone();
    for buttons in script.iter() {
        game.step(&mut state, buttons, &mut |_| {});
        watch(&state);
    }
    state
}
