//! The state as a hook has it. Each use is noted, so that a new question or act of a
//! [`Turn`](super::Turn) counts as [`Use::Other`] until it says what else it is.

use core::ops::{Deref, DerefMut};

use super::Notes;
use crate::{Item, State};

/// What a hook did with the state, for a proof that tries the hooks apart from any level.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Use {
    /// Asked whether the player stands, climbs or swims.
    Stance,
    /// Asked whether the player overlaps a box.
    Place,
    Dashing,
    Keys,
    Item(Item),
    /// Set the speed along y.
    Launch,
    Harm,
    Win,
    Other,
}

impl Use {
    pub(super) const fn bit(self) -> u16 {
        1 << match self {
            Self::Stance => 0,
            Self::Place => 1,
            Self::Dashing => 2,
            Self::Keys => 3,
            Self::Launch => 4,
            Self::Harm => 5,
            Self::Win => 6,
            Self::Other => 7,
            Self::Item(item) => 8 + item as u8,
        }
    }
}

pub(super) struct Watched<'a> {
    state: &'a mut State,
    notes: &'a Notes,
}

impl<'a> Watched<'a> {
    pub const fn new(state: &'a mut State, notes: &'a Notes) -> Self {
        Self { state, notes }
    }

    pub const fn read(&self, purpose: Use) -> &State {
        self.notes.note(purpose);
        self.state
    }

    pub const fn write(&mut self, purpose: Use) -> &mut State {
        self.notes.note(purpose);
        self.state
    }
}

impl Deref for Watched<'_> {
    type Target = State;

    #[inline]
    fn deref(&self) -> &State {
        self.read(Use::Other)
    }
}

impl DerefMut for Watched<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut State {
        self.write(Use::Other)
    }
}
