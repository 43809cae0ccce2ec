//! The input of an attempt, kept for a best run or a recording.

use crate::Error;
use crate::level::Level;
use crate::notices::{Notices, Tone, Topic, printable_lines};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tilehop_core::{Buttons, Script};
use tilehop_formats::Replay;

/// Unless it is recorded, an attempt is forgotten past this, so a game left running stays small.
const LONGEST_BEST_RUN_SECONDS: u32 = 10 * 60;

/// Buttons that, from the start of `level`, give what the player saw.
pub(crate) struct Tape {
    level: Arc<Level>,
    script: Script,
    running: bool,
}

impl Tape {
    pub(crate) fn new(level: Arc<Level>) -> Self {
        Self { level, script: Script::new(), running: true }
    }

    pub(crate) fn push(&mut self, buttons: Buttons, recorder: &Recorder) {
        let longest = LONGEST_BEST_RUN_SECONDS * self.level.world.tuning().tick_rate();
        self.running &= recorder.is_on() || self.script.ticks() < longest;
        if self.running {
            self.script.push(1, buttons);
        }
    }

    pub(crate) fn rewind_one_tick(&mut self) {
        if self.running
            && let Some((&(ticks, buttons), earlier)) = self.script.stretches().split_last()
        {
            let script = earlier.iter().fold(Script::new(), |all, one| all.then(one.0, one.1));
            self.script = script.then(ticks - 1, buttons);
        }
    }

    /// For when the state changes in a way that no buttons could repeat. What came before is kept.
    pub(crate) fn stop(&mut self, recorder: &Recorder, notices: &mut Notices) {
        if std::mem::take(&mut self.running) && recorder.is_on() {
            let text = "The recording ends here. Restart to begin a new one.";
            notices.post(Topic::Storage, Tone::Warning, text);
        }
    }

    /// Whether it holds the whole attempt.
    pub(crate) fn is_whole(&self) -> bool {
        self.running
    }

    pub(crate) fn replay_text(&self) -> String {
        Replay::record(&self.level.world, self.script.clone()).to_string()
    }
}

/// Where `--record` writes, if anywhere.
pub(crate) struct Recorder(Option<PathBuf>);

impl Recorder {
    /// Fails now rather than after the run, and refuses to overwrite one of `inputs`.
    pub(crate) fn new<'a>(
        path: Option<PathBuf>,
        mut inputs: impl Iterator<Item = &'a PathBuf>,
    ) -> Result<Self, Error> {
        let Some(path) = path else { return Ok(Self(None)) };
        let real = fs::canonicalize(&path).ok();
        if real.is_some() && inputs.any(|input| fs::canonicalize(input).ok() == real) {
            return Err(Error::bad_call(cannot_record(&path, "the game reads that file")));
        }
        let existed = fs::symlink_metadata(&path).is_ok();
        File::options()
            .append(true)
            .create(true)
            .open(&path)
            .map_err(|error| Error::bad_call(cannot_record(&path, error)))?;
        if !existed {
            let _ = fs::remove_file(&path);
        }
        Ok(Self(Some(path)))
    }

    pub(crate) fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn write(&self, tape: &Tape) -> Result<(), Error> {
        let Some(path) = &self.0 else { return Ok(()) };
        tilehop_formats::replace_file(path, tape.replay_text().as_bytes())
            .map_err(|error| Error::Recording(cannot_record(path, error)))
    }
}

fn cannot_record(path: &Path, cause: impl std::fmt::Display) -> String {
    printable_lines(&format!("cannot record to {}: {cause}", path.display()))
}
