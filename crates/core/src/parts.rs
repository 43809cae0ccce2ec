//! What a search must remember of a state, and what it may forget.
//!
//! Every pattern here names every field. So a new field does not compile until it has been put in
//! one of the parts, and the solver, which names every field of the parts, has been told of it.

use crate::marks::Marks;
use crate::state::{DashState, JumpState, Progress, Senses, Values};
use crate::{Player, State, Status, Units};

/// The part of a state that changes from tick to tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Moment {
    pub player: Player,
    pub status: Status,
    pub clock: u64,
}

/// The part that changes seldom. With a [`Moment`] it settles all that can happen next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Memory {
    pub progress: Progress,
    pub stomped: Marks,
    pub values: Values,
}

/// A [`Player`] whose fields can all be named outside this crate.
#[doc(hidden)]
pub struct PlayerFields {
    pub x: Units,
    pub y: Units,
    pub vx: Units,
    pub vy: Units,
    pub climbing: bool,
    pub senses: Senses,
    pub jump: JumpState,
    pub dash: DashState,
    pub heading: i8,
    pub guard: bool,
}

impl From<Player> for PlayerFields {
    fn from(Player { x, y, vx, vy, climbing, senses, jump, dash, heading, guard }: Player) -> Self {
        Self { x, y, vx, vy, climbing, senses, jump, dash, heading, guard }
    }
}

#[doc(hidden)]
impl State {
    /// Three fields are in neither part. Coins are only a score, the wait before a respawn only
    /// delays it, and holding a way does all that facing it can.
    #[inline]
    const fn split(&self) -> (Moment, &Progress, &Marks, &Values) {
        let Self {
            player,
            status,
            clock,
            progress,
            stomped,
            values,
            coins: _,
            respawn_in: _,
            facing: _,
        } = self;
        (Moment { player: *player, status: *status, clock: *clock }, progress, stomped, values)
    }

    #[inline]
    pub const fn moment(&self) -> Moment {
        self.split().0
    }

    pub fn memory(&self) -> Memory {
        let (_, progress, stomped, values) = self.split();
        Memory { progress: progress.clone(), stomped: stomped.clone(), values: values.clone() }
    }

    /// Whether [`memory`](Self::memory) would give this one.
    #[inline]
    pub fn remembers(&self, Memory { progress, stomped, values }: &Memory) -> bool {
        let (_, own_progress, own_stomped, own_values) = self.split();
        (own_progress, own_stomped, own_values) == (progress, stomped, values)
    }

    #[inline]
    pub const fn set_moment(&mut self, Moment { player, status, clock }: Moment) {
        (self.player, self.status, self.clock, self.respawn_in) = (player, status, clock, 0);
    }

    pub fn set_memory(&mut self, Memory { progress, stomped, values }: &Memory) {
        self.values.copy_from_slice(values);
        self.progress.clone_from(progress);
        self.stomped.clone_from(stomped);
    }
}
