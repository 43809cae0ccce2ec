//! What replays, drawing and searches need of a game, whoever's rules it has.

use core::hash::Hash;

use crate::{Buttons, Event, Script, State, Status, World};

/// Raised whenever the same stage, tuning and buttons can give another run. Replays record it.
pub const PHYSICS_VERSION: u32 = 1;

/// A deterministic game on a [`World`]: the world itself, or [`World::with_rules`].
pub trait Simulation {
    /// All that changes in play. The engine's own part is reached by `as_ref`.
    type State: Clone + Eq + Hash + AsRef<State>;

    /// The stage and the tuning.
    fn world(&self) -> &World;

    /// The state before the first tick.
    fn start(&self) -> Self::State;

    /// Advances `state` by one tick, and tells `events` what happened.
    fn step(&self, state: &mut Self::State, buttons: Buttons, events: &mut dyn FnMut(Event));

    /// A hash of the whole state that is the same on every machine.
    fn checksum(&self, state: &Self::State) -> u64;

    /// A hash of the part of the state that is not the engine's, if there is one. It tells a
    /// search when a place is worth another visit.
    fn own_checksum(&self, state: &Self::State) -> Option<u64> {
        let _ = state;
        None
    }

    /// As [`own_checksum`](Self::own_checksum), of only what can help the player.
    #[doc(hidden)]
    fn helpful_checksum(&self, state: &Self::State) -> Option<u64> {
        self.own_checksum(state)
    }

    /// As [`step`](Self::step). Returns the buttons that anything but the engine may have read.
    #[doc(hidden)]
    fn step_reading(
        &self,
        state: &mut Self::State,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) -> Buttons {
        self.step(state, buttons, events);
        Buttons::ALL
    }

    /// The state after playing `script` from the start. It stops at a win.
    fn play(&self, script: &Script) -> Self::State {
        let mut state = self.start();
        for buttons in script.iter() {
            if state.as_ref().status() == Status::Won {
                break;
            }
            self.step(&mut state, buttons, &mut |_| {});
        }
        state
    }
}

impl AsRef<State> for State {
    #[inline]
    fn as_ref(&self) -> &State {
        self
    }
}

impl Simulation for World {
    type State = State;

    #[inline]
    fn world(&self) -> &World {
        self
    }

    fn start(&self) -> State {
        World::start(self)
    }

    #[inline]
    fn step(&self, state: &mut State, buttons: Buttons, events: &mut dyn FnMut(Event)) {
        World::step(self, state, buttons, events);
    }

    #[inline]
    fn step_reading(
        &self,
        state: &mut State,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) -> Buttons {
        World::step(self, state, buttons, events);
        Buttons::NONE
    }

    fn checksum(&self, state: &State) -> u64 {
        state.checksum()
    }
}
