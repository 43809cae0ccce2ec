//! The phases of a tick, one by one, for the solver.

use super::{Contact, Plan};
use crate::{Buttons, Event, State, World};

#[doc(hidden)]
impl World {
    #[inline]
    pub fn ride(&self, state: &mut State, events: &mut dyn FnMut(Event)) {
        self.ride_as::<true>(state, events);
    }

    #[inline]
    pub fn steer(
        &self,
        state: &mut State,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) -> Plan {
        match self.is_rich {
            true => self.steer_as::<true>(state, buttons, events),
            false => self.steer_as::<false>(state, buttons, events),
        }
    }

    #[inline]
    pub fn move_across(&self, state: &mut State, plan: &mut Plan, events: &mut dyn FnMut(Event)) {
        match self.is_rich {
            true => self.move_across_as::<true>(state, plan, events),
            false => self.move_across_as::<false>(state, plan, events),
        }
    }

    #[inline]
    pub fn move_along_y(&self, state: &mut State, plan: Plan, events: &mut dyn FnMut(Event)) {
        match self.is_rich {
            true => self.move_along_y_as::<true>(state, plan, events),
            false => self.move_along_y_as::<false>(state, plan, events),
        }
    }

    /// The probes that end a tick, with a platform in contact or not.
    #[inline]
    pub fn feel(&self, state: &mut State, contact: Contact) {
        self.sense_with::<true>(state, contact, &mut |_| {});
    }
}
