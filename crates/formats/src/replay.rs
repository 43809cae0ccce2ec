//! Replays: a run's buttons and, if it was recorded, the hashes that show it still plays the same.

use std::fmt;
use std::path::Path;

use tilehop_core::{Buttons, PHYSICS_VERSION, Script, Simulation, Status, Ticks};

use crate::error::Error;
use crate::finding::{Finding, Source, quoted};
use crate::limits::MAX_REPLAY_TICKS;
use crate::store::Store;
use crate::{encoding, syntax};

/// A recording has a checksum after this many ticks, and one at its end.
const CHECK_EVERY: Ticks = 60;

/// The input of a run. It displays as the text of a `.replay` file.
///
/// ```
/// use tilehop_core::Status;
/// use tilehop_formats::Replay;
///
/// let world = tilehop_formats::parse("P...G\n#####")?;
/// let typed = Replay::parse("40 right")?;
/// let saved = Replay::record(&world, typed.script().clone()).to_string();
/// assert_eq!(Replay::parse(&saved)?.verify(&world)?.state.status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    script: Script,
    physics: Option<u32>,
    stage: Option<u64>,
    tuning: Option<u64>,
    /// The state's checksum after each of these ticks, in order.
    checks: Vec<(Ticks, u64)>,
}

/// Why a replay is not a run of this game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// It was recorded on another stage.
    #[error(
        "the replay was recorded on another stage: the level has changed, or is not the same one"
    )]
    Stage,
    /// It was recorded with another tuning.
    #[error("the replay was recorded with another tuning")]
    Tuning,
    /// Both differ.
    #[error("the replay was recorded on another stage and with another tuning")]
    StageAndTuning,
    /// A later release recorded it, with this physics version.
    #[error(
        "the replay has physics version {0}, newer than version {PHYSICS_VERSION}: update Tilehop"
    )]
    NewerPhysics(u32),
    /// The run went another way.
    #[error("the run differs from the replay at the checksum of tick {tick}")]
    Checksum {
        /// The first tick whose checksum is not the recorded one.
        tick: Ticks,
    },
}

/// How a replay ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playback<State> {
    /// The state after the last tick.
    pub state: State,
    /// How many ticks were played; fewer than the script's after a win.
    pub ticks: Ticks,
}

/// A replay with no hashes, which plays against anything.
impl From<Script> for Replay {
    fn from(script: Script) -> Self {
        Self { script, ..Self::default() }
    }
}

impl Replay {
    /// Plays `script` from the start, and keeps it with the hashes of that run.
    pub fn record<S: Simulation>(game: &S, script: Script) -> Self {
        let (mut state, mut checks) = (game.start(), Vec::new());
        for (tick, buttons) in (1..).zip(script.iter()) {
            game.step(&mut state, buttons, &mut |_| {});
            let won = state.as_ref().status() == Status::Won;
            if won || tick % CHECK_EVERY == 0 || tick == script.ticks() {
                checks.push((tick, game.checksum(&state)));
            }
            if won {
                break;
            }
        }
        let (stage, tuning) = (game.world().stage().checksum(), game.world().tuning().checksum());
        Self {
            script,
            physics: Some(PHYSICS_VERSION),
            stage: Some(stage),
            tuning: Some(tuning),
            checks,
        }
    }

    /// Reads a replay's text.
    ///
    /// # Errors
    /// With the line at fault.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::read(&encoding::tidy(text.to_owned()))
            .map_err(|finding| Error::invalid("replay", None, finding))
    }

    /// Reads a replay file.
    ///
    /// # Errors
    /// As [`parse`](Self::parse), or if the file cannot be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Store::Disk.reading("replay", path.as_ref(), Self::read)
    }

    /// The buttons.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// What to tell the user if older physics recorded it. It still plays, with its checksums unchecked.
    pub fn warning(&self) -> Option<String> {
        let version = self.physics.filter(|&version| version < PHYSICS_VERSION)?;
        Some(format!(
            "the replay has physics version {version}, older than version {PHYSICS_VERSION}, and may play differently"
        ))
    }

    /// Plays it to its end or to a win, checking its hashes.
    ///
    /// # Errors
    /// With the first thing that differs from the recording.
    pub fn verify<S: Simulation>(&self, game: &S) -> Result<Playback<S::State>, Mismatch> {
        self.verify_with(game, |_, _| {})
    }

    /// As [`verify`](Self::verify), showing `each_tick` the tick's number, from 1, and the state after it.
    ///
    /// # Errors
    /// As [`verify`](Self::verify).
    pub fn verify_with<S: Simulation>(
        &self,
        game: &S,
        mut each_tick: impl FnMut(Ticks, &S::State),
    ) -> Result<Playback<S::State>, Mismatch> {
        let is_current = self.physics.is_none_or(|version| version == PHYSICS_VERSION);
        let other_stage = self.stage.is_some_and(|hash| hash != game.world().stage().checksum());
        let other_tuning =
            is_current && self.tuning.is_some_and(|hash| hash != game.world().tuning().checksum());
        match (self.physics, other_stage, other_tuning) {
            (Some(version), ..) if version > PHYSICS_VERSION => {
                return Err(Mismatch::NewerPhysics(version));
            }
            (_, true, true) => return Err(Mismatch::StageAndTuning),
            (_, true, false) => return Err(Mismatch::Stage),
            (_, false, true) => return Err(Mismatch::Tuning),
            (_, false, false) => {}
        }
        let mut checks = self.checks.iter().filter(|_| is_current).peekable();
        let mut playback = Playback { state: game.start(), ticks: 0 };
        for (tick, buttons) in (1..).zip(self.script.iter()) {
            game.step(&mut playback.state, buttons, &mut |_| {});
            playback.ticks = tick;
            each_tick(tick, &playback.state);
            if checks
                .next_if(|check| check.0 == tick)
                .is_some_and(|check| check.1 != game.checksum(&playback.state))
            {
                return Err(Mismatch::Checksum { tick });
            }
            if playback.state.as_ref().status() == Status::Won {
                break;
            }
        }
        checks.next().map_or(Ok(playback), |&(tick, _)| Err(Mismatch::Checksum { tick }))
    }

    fn read(text: &str) -> Result<Self, Finding> {
        let mut replay = Self::default();
        for (number, line) in (1..).zip(text.lines()) {
            let content = line.split('#').next().unwrap_or("");
            let mut words = content
                .split(|c: char| c.is_whitespace() || ",;+=".contains(c))
                .filter(|word| !word.is_empty());
            let Some(first) = words.next() else { continue };
            replay.read_line(first, &mut words).map_err(|(word, finding)| {
                let at = word.as_ptr().addr() - line.as_ptr().addr();
                finding.with_source(Source::in_line(number, line, at..at + word.len()))
            })?;
        }
        Ok(replay)
    }

    /// A fault comes with the word that it is in.
    fn read_line<'a>(
        &mut self,
        first: &'a str,
        rest: &mut impl Iterator<Item = &'a str>,
    ) -> Result<(), (&'a str, Box<Finding>)> {
        let expected = |word: &'a str, what: &str| {
            (word, Box::new(Finding::unreadable(format!("expected {what}, not {}", quoted(word)))))
        };
        let mut value = |what: &str, radix: u32, most: u64| {
            let word = rest.next().ok_or_else(|| {
                (first, Box::new(Finding::unreadable(format!("{} needs {what}", quoted(first)))))
            })?;
            u64::from_str_radix(word, radix)
                .ok()
                .filter(|&value| value <= most)
                .ok_or_else(|| expected(word, what))
        };
        match first.to_ascii_lowercase().as_str() {
            "format" => {
                let version = value("a version", 10, u32::MAX.into())? as i64;
                syntax::check_version(version).map_err(|finding| (first, Box::new(finding)))?;
            }
            "physics" => self.physics = Some(value("a version", 10, u32::MAX.into())? as u32),
            "stage" => self.stage = Some(value("a hash", 16, u64::MAX)?),
            "tuning" => self.tuning = Some(value("a hash", 16, u64::MAX)?),
            "check" => {
                let tick = value("a tick", 10, MAX_REPLAY_TICKS.into())? as Ticks;
                if tick <= self.checks.last().map_or(0, |check| check.0) {
                    return Err((
                        first,
                        Box::new(Finding::unreadable(
                            "checks must be in order of their ticks, from tick 1",
                        )),
                    ));
                }
                self.checks.push((tick, value("a checksum", 16, u64::MAX)?));
            }
            count => {
                if !count.bytes().all(|byte| byte.is_ascii_digit()) {
                    let (word, finding) = expected(first, "a count of ticks");
                    return Err((word, Box::new(finding.with_help("write a line as `30 right jump`; a title or a comment needs a # before it"))));
                }
                let ticks = count
                    .parse()
                    .ok()
                    .filter(|&ticks| ticks <= MAX_REPLAY_TICKS - self.script.ticks());
                let too_long = || {
                    Finding::new(
                        crate::Code::TooLarge,
                        format!("the replay is longer than {MAX_REPLAY_TICKS} ticks"),
                    )
                };
                let ticks = ticks.ok_or_else(|| (first, Box::new(too_long())))?;
                let mut buttons = Buttons::NONE;
                for word in &mut *rest {
                    buttons |= Buttons::from_name(word).ok_or_else(|| {
                        expected(
                            word,
                            "left, right, up, down, jump, dash, run or action1 to action4",
                        )
                    })?;
                }
                self.script.push(ticks, buttons);
            }
        }
        rest.next().map_or(Ok(()), |word| Err(expected(word, "the end of the line")))
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "# A Tilehop replay: each count is a number of ticks, with the buttons held.\nformat 1"
        )?;
        self.physics.iter().try_for_each(|version| writeln!(f, "physics {version}"))?;
        self.stage.iter().try_for_each(|hash| writeln!(f, "stage {hash:016x}"))?;
        self.tuning.iter().try_for_each(|hash| writeln!(f, "tuning {hash:016x}"))?;
        self.checks.iter().try_for_each(|(tick, sum)| writeln!(f, "check {tick} {sum:016x}"))?;
        writeln!(f)?;
        self.script.stretches().iter().try_for_each(|&(ticks, buttons)| match buttons {
            Buttons::NONE => writeln!(f, "{ticks}"),
            _ => writeln!(f, "{ticks} {buttons}"),
        })
    }
}
