//! One tick. The game, a replay and the solver all run this code.
//!
//! It has four phases. The exact solver calls them one by one on whole ranges of positions, and
//! relies on three facts: `steer` never looks at x, only `steer` and `move_across` look at `vx`, and
//! only `steer` looks at the walls that were sensed.
//!
//! It is compiled twice. Without `RICH` it leaves out the tests for primitives and for the moves
//! that are off by default, which would cost a world that has none a fifth of its tick.

mod barred;
mod dash;
mod enemies;
mod motion;
mod phases;
mod ride;
mod sense;
mod steer;
mod touch;
mod triggers;

pub(crate) use enemies::comes_from_above;
pub(crate) use motion::pieces;
pub use sense::Contact;
pub use steer::ARC_GRID;

use crate::{Buttons, Death, Event, State, Status, Units, World};

/// What `steer` leaves for the two moves to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Plan {
    /// How far to move down.
    pub dy: Units,
    /// How far to move along x, besides the player's own speed.
    pub drift: Units,
    /// Whether the move along x owes nothing to the speed that the tick began with.
    pub is_driven: bool,
    pub is_dash: bool,
    /// Whether the tick began on the ground.
    pub from_ground: bool,
    /// Whether to pass through one-way floors right under the feet.
    pub dropping: bool,
    /// Whether to forgo the nudge past a corner. Only the solver sets it, for a platform that may
    /// be in the way.
    pub hemmed_in: bool,
}

impl World {
    /// Advances `state` by one tick, and tells `events` what happened, in order. It cannot fail,
    /// and allocates nothing.
    #[inline]
    pub fn step(&self, state: &mut State, buttons: Buttons, events: &mut dyn FnMut(Event)) {
        match self.barred {
            None => self.step_freely(state, buttons, events),
            Some(barred) => self.step_barred(barred, state, buttons, events),
        }
    }

    #[inline]
    fn step_freely(&self, state: &mut State, buttons: Buttons, events: &mut dyn FnMut(Event)) {
        match state.status {
            Status::Won => {}
            Status::Dead => self.wait_to_respawn(state, buttons, events),
            Status::Playing if self.is_rich => self.play_tick::<true>(state, buttons, events),
            Status::Playing => self.play_tick::<false>(state, buttons, events),
        }
    }

    #[inline]
    fn play_tick<const RICH: bool>(
        &self,
        state: &mut State,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) {
        self.ride_as::<RICH>(state, events);
        if state.status != Status::Playing {
            return;
        }
        let mut plan = self.steer_as::<RICH>(state, buttons, events);
        self.move_across_as::<RICH>(state, &mut plan, events);
        if state.status == Status::Playing {
            self.move_down::<RICH>(state, plan, events);
        }
    }

    fn wait_to_respawn(&self, state: &mut State, buttons: Buttons, events: &mut dyn FnMut(Event)) {
        self.advance_clock(state);
        state.respawn_in = state.respawn_in.saturating_sub(1);
        if state.respawn_in == 0 {
            self.respawn(state);
            state.player.jump.held = buttons.contains(Buttons::JUMP);
            state.player.dash.held = state.facing != 0 && buttons.contains(Buttons::DASH);
            events(Event::Respawned);
        }
    }

    #[inline]
    fn advance_clock(&self, state: &mut State) {
        state.clock = if state.clock + 1 < self.period { state.clock + 1 } else { 0 };
    }

    pub(crate) fn kill(&self, state: &mut State, cause: Death, events: &mut dyn FnMut(Event)) {
        if state.status == Status::Playing {
            state.status = Status::Dead;
            state.respawn_in = self.constants.respawn_ticks;
            events(Event::Died(cause));
        }
    }

    pub(crate) fn win(state: &mut State, events: &mut dyn FnMut(Event)) {
        if state.status == Status::Playing {
            state.status = Status::Won;
            events(Event::Won);
        }
    }
}
