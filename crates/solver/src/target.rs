//! What a run is wanted for.

use tilehop_core::{Cell, Event, Player, Script, Simulation, State, Status, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Target {
    Goal,
    Pickup(Cell),
    /// Standing, climbing or swimming, with the middle of the feet in this cell.
    Hold(Cell),
    /// The trigger with this number, which only a [`Loosened`](crate::loosen::Loosened) world tells of.
    Trigger(u32),
}

impl Target {
    /// What an event of a sweep's world tells of.
    #[inline]
    pub const fn of(event: Event) -> Option<Self> {
        match event {
            Event::Coin(cell) | Event::Key(cell) | Event::Item(_, cell) => Some(Self::Pickup(cell)),
            Event::Won => Some(Self::Goal),
            Event::Custom(trigger) => Some(Self::Trigger(trigger)),
            _ => None,
        }
    }

    pub fn is_met(self, world: &World, state: &State) -> bool {
        match self {
            Self::Goal => state.status() == Status::Won,
            Self::Pickup(cell) => world.is_spent(state, cell),
            Self::Trigger(_) => false,
            Self::Hold(cell) => {
                state.status() == Status::Playing
                    && holds_on(&state.player)
                    && world.player_rect(state).feet_cell() == cell
            }
        }
    }
}

/// Whether the player is on the ground, on a ladder or in water.
pub fn holds_on(player: &Player) -> bool {
    player.is_grounded() || player.climbing || player.is_swimming()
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
