//! A game with rules, in which a requirement may be barred.

use tilehop_core::{Buttons, Event, Hazards, Ruled, Rules, Simulation, World, internals};

use super::prover::StateOf;

/// The hooks still see the game's own world.
pub struct Barred<'a, R, H> {
    pub game: &'a Ruled<R, H>,
    /// The game's, or one that [bars](internals::barring) something.
    pub world: &'a World,
}

impl<R: Rules, H: Hazards<R::Actors>> Simulation for Barred<'_, R, H> {
    type State = StateOf<R, H>;

    fn world(&self) -> &World {
        self.world
    }

    fn start(&self) -> Self::State {
        self.game.start()
    }

    fn step(&self, state: &mut Self::State, buttons: Buttons, events: &mut dyn FnMut(Event)) {
        self.step_reading(state, buttons, events);
    }

    fn checksum(&self, state: &Self::State) -> u64 {
        self.game.checksum(state)
    }

    fn own_checksum(&self, state: &Self::State) -> Option<u64> {
        self.game.own_checksum(state)
    }

    fn helpful_checksum(&self, state: &Self::State) -> Option<u64> {
        self.game.helpful_checksum(state)
    }

    fn step_reading(
        &self,
        state: &mut Self::State,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) -> Buttons {
        match internals::barred(self.world) {
            None => self.game.step_reading(state, buttons, events),
            Some(barred) => self.game.step_barred(barred, state, buttons, events),
        }
    }
}
