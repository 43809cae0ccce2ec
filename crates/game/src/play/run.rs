//! All that a restart begins afresh.

use super::outcome::Outcome;
use crate::attempt::Attempt;
use crate::level::Level;
use crate::pilot::Pilot;
use crate::shared::Shared;
use crate::tape::Tape;
use std::sync::Arc;
use tilehop_core::Script;
use tilehop_runtime::Tune;

/// Why a level is on screen.
pub(super) enum Mode {
    Campaign(usize),
    /// A designer's file.
    Workshop,
    Replay(Script),
}

pub(super) struct Run {
    pub(super) attempt: Attempt,
    pub(super) tape: Tape,
    /// A replay or a winning run that steers in the player's place.
    pub(super) pilot: Option<Pilot>,
    /// Time stands still until a key is pressed.
    pub(super) waiting: bool,
    /// Whether the last tick moved anything, and so whether to draw between ticks.
    pub(super) moving: bool,
    /// Whether the designer's tools have been used, so that the run sets no record.
    pub(super) assisted: bool,
    /// The outcome, and the ticks left before it is shown.
    pub(super) won: Option<(Outcome, u32)>,
}

impl Run {
    pub(super) fn new(level: Arc<Level>, mode: &Mode, shared: &mut Shared) -> Self {
        shared.mixer.set_tune(Some(Tune::from(level.theme)));
        let (ghost, pilot) = match mode {
            &Mode::Campaign(index) => (shared.campaign.best_run(index, &shared.store.save), None),
            Mode::Workshop => (None, None),
            Mode::Replay(script) => (None, Some(Pilot::new(script.clone()))),
        };
        let mut attempt = Attempt::new(Arc::clone(&level), &shared.art);
        if let Some(script) = ghost {
            attempt.race(script);
        }
        Self {
            tape: Tape::new(level),
            attempt,
            pilot,
            waiting: false,
            moving: false,
            assisted: false,
            won: None,
        }
    }
}
