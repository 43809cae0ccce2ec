//! Saving a state, and restoring it in the world that it belongs to.

mod check;
mod fields;
mod line;
mod ruled;

use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use line::{Reader, VERSION, Writer};
pub use ruled::SavedRuledState;

use crate::{Item, State, World};

/// A [`State`] in a form to store, made by [`World::save`]. It needs the feature `serde`.
///
/// To serde it is one string, so it fits any format. What is in the string is Tilehop's own, and
/// every later release restores it.
///
/// ```
/// use tilehop_core::{Buttons, Script, Simulation, Stage, Tuning, World};
///
/// let world = World::new(Stage::from_text("P.o......G\n##########")?, Tuning::default())?;
/// let state = world.play(&Script::new().then(30, Buttons::RIGHT));
/// let text = serde_json::to_string(&world.save(&state))?;
/// assert_eq!(world.restore(&serde_json::from_str(&text)?)?, state);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedState(String);

/// Why a saved state cannot be restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// A later release saved it, in this format.
    #[error("the saved state has format {0}, and this release of Tilehop reads up to {VERSION}")]
    Newer(u32),
    /// Its stage has another [`checksum`](crate::Stage::checksum).
    #[error("the state was saved in another level, or before this one was changed")]
    OtherLevel,
    /// Its tuning has another [`checksum`](crate::Tuning::checksum).
    #[error("the state was saved under another tuning")]
    OtherTuning,
    /// Its world was [`carrying`](World::carrying) these items, and this one has others.
    #[error("the state was saved in a world that was carrying other items: {0:?}")]
    OtherItems(Vec<Item>),
    /// The actors do not give the checksum that they gave when they were saved.
    #[error("the saved actors are damaged, or were saved under other rules or hazards")]
    OtherActors,
    /// It is not as it was saved. The words say what is wrong.
    #[error("the saved state is damaged: {0}")]
    Damaged(String),
}

impl RestoreError {
    fn damaged(how: impl Into<String>) -> Self {
        Self::Damaged(how.into())
    }
}

impl World {
    /// One of this world's states, in a form to store. It reads the whole grid, so to keep a state
    /// in memory, clone it. It needs the feature `serde`.
    pub fn save(&self, state: &State) -> SavedState {
        let mut line = Writer::new();
        line.put_all([self.stage.checksum(), self.tuning().checksum()]);
        line.put(fields::bits_of(|item| self.carried.has(item)));
        fields::write(state, &mut line);
        SavedState(line.finish())
    }

    /// The state that was saved. It plays on as the first would have, tick for tick. It needs the
    /// feature `serde`.
    ///
    /// # Errors
    /// If it was saved with another stage, tuning or carried items, or by a later release in a
    /// newer format, or if it is damaged.
    pub fn restore(&self, saved: &SavedState) -> Result<State, RestoreError> {
        let mut line = Reader::open(&saved.0)?;
        if line.take::<u64>("the level")? != self.stage.checksum() {
            return Err(RestoreError::OtherLevel);
        }
        if line.take::<u64>("the tuning")? != self.tuning().checksum() {
            return Err(RestoreError::OtherTuning);
        }
        let carried = fields::read_items(&mut line)?;
        if carried != self.carried {
            return Err(RestoreError::OtherItems(carried.iter().collect()));
        }
        let state = fields::read(self, &mut line)?;
        line.close()?;
        check::fits(self, &state).map(|()| state)
    }
}
