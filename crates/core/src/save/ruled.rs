//! Saving a state with the actors of a game's own rules.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{RestoreError, SavedState};
use crate::{Hazards, Ruled, RuledState, Rules, Simulation};

/// A [`RuledState`] in a form to store, made by [`Ruled::save`]. It needs the feature `serde`.
///
/// Your actors are stored as your own `Serialize` has it, with their [checksum](Rules::checksum).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRuledState<A, B = ()> {
    // Formats that store no names go by this order. What is added goes inside `engine`.
    /// The engine's part, which [`World::restore`](crate::World::restore) takes by itself.
    pub engine: SavedState,
    /// That of your [`Rules`].
    pub actors: A,
    /// One or none. TOML cannot hold `()`, and JSON cannot tell `Some(None)` from `None`.
    hazards: Vec<B>,
    checksum: String,
}

impl<R: Rules, H: Hazards<R::Actors>> Ruled<R, H> {
    /// As [`World::save`](crate::World::save), with your actors. It needs the feature `serde`.
    pub fn save(
        &self,
        state: &RuledState<R::Actors, H::Actors>,
    ) -> SavedRuledState<R::Actors, H::Actors> {
        let RuledState { engine, actors, hazards } = state;
        SavedRuledState {
            engine: self.world().save(engine),
            actors: actors.clone(),
            hazards: self.has_hazards().then(|| hazards.clone()).into_iter().collect(),
            checksum: self.seal(state),
        }
    }

    /// The state that was saved. It needs the feature `serde`.
    ///
    /// # Errors
    /// As [`World::restore`](crate::World::restore), or if the actors do not give the checksum that
    /// was saved with them.
    pub fn restore(
        &self,
        saved: &SavedRuledState<R::Actors, H::Actors>,
    ) -> Result<RuledState<R::Actors, H::Actors>, RestoreError> {
        let engine = self.world().restore(&saved.engine)?;
        let hazards = match (self.has_hazards(), &saved.hazards[..]) {
            (true, [hazards]) => hazards.clone(),
            (false, []) => self.start().hazards,
            _ => return Err(RestoreError::OtherActors),
        };
        let state = RuledState { engine, actors: saved.actors.clone(), hazards };
        (self.seal(&state) == saved.checksum).then_some(state).ok_or(RestoreError::OtherActors)
    }

    /// It is the sum that stored replays hold, so no release changes it.
    fn seal(&self, state: &RuledState<R::Actors, H::Actors>) -> String {
        format!("{:016x}", self.checksum(state))
    }
}
