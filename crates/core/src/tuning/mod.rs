//! How the player moves, as a designer writes it.

pub(crate) mod constants;
mod keys;

use alloc::string::{String, ToString};

pub use constants::Constants;
pub(crate) use constants::nearest;
pub use keys::{TuningKey, TuningUnit, TuningValue};

use crate::{Checksum, Units};
use keys::{KEYS, Key};

/// Why a tuning could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TuningError {
    /// There is no such key.
    #[error("unknown tuning key {:?}; the keys are {}", .0, KeyNames)]
    UnknownKey(String),
    /// The key does not allow the value.
    #[error("{} must be {}, not {}", .0.name, .0, .1)]
    BadValue(&'static TuningKey, TuningValue),
    /// `time_to_apex` and `jump_height` call for a gravity that is out of range.
    #[error("time_to_apex and jump_height give a gravity of {0}, which must be from 0.5 to 2000")]
    BadGravity(f64),
}

struct KeyNames;

impl core::fmt::Display for KeyNames {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(KEYS[0].name)?;
        KEYS[1..].iter().try_for_each(|key| write!(f, ", {}", key.name))
    }
}

/// Gathers a tuning in tiles and seconds. A later value replaces an earlier one. `gravity` and
/// `time_to_apex` replace each other, as do `jump_height` and `jump_speed`.
#[derive(Clone, Debug, PartialEq)]
pub struct TuningBuilder {
    /// A `time_to_apex` of 0 means that `gravity` was given instead.
    values: [f64; KEYS.len()],
}

impl TuningBuilder {
    /// Sets one of [`Tuning::KEYS`].
    ///
    /// # Errors
    /// If there is no such key, or it does not allow the value. Nothing is changed then.
    pub fn set(
        &mut self,
        name: &str,
        value: impl Into<TuningValue>,
    ) -> Result<&mut Self, TuningError> {
        let at = position(name).ok_or_else(|| TuningError::UnknownKey(name.to_string()))?;
        let value = value.into();
        self.values[at] = KEYS[at].admit(value).ok_or(TuningError::BadValue(&KEYS[at], value))?;
        if at == Key::Gravity as usize {
            self.values[Key::TimeToApex as usize] = 0.0;
        } else if at == Key::JumpHeight as usize {
            self.values[Key::JumpSpeed as usize] = 0.0;
        }
        Ok(self)
    }

    /// The finished tuning.
    ///
    /// # Errors
    /// If `time_to_apex` calls for a gravity that is out of range.
    pub fn build(&self) -> Result<Tuning, TuningError> {
        let mut source = self.clone();
        let time = self.get(Key::TimeToApex);
        if time > 0.0 {
            let gravity = match self.get(Key::JumpSpeed) {
                0.0 => 2.0 * self.get(Key::JumpHeight) / (time * time),
                speed => speed / time,
            };
            source.values[Key::Gravity as usize] = KEYS[Key::Gravity as usize]
                .admit(gravity.into())
                .ok_or(TuningError::BadGravity(gravity))?;
        }
        Ok(Tuning::of(source))
    }

    const fn get(&self, key: Key) -> f64 {
        self.values[key as usize]
    }
}

fn position(name: &str) -> Option<usize> {
    KEYS.iter().position(|key| key.name == name)
}

/// The player's size, speeds and abilities.
///
/// ```
/// use tilehop_core::Tuning;
///
/// let floaty = Tuning::default().to_builder().set("gravity", 30.0)?.set("air_jumps", 1)?.build()?;
/// assert_eq!(floaty.get("air_jumps"), Some(1.into()));
/// # Ok::<(), tilehop_core::TuningError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tuning {
    source: TuningBuilder,
    pub(crate) constants: Constants,
}

impl Tuning {
    /// Every key, with its unit and range.
    pub const KEYS: &'static [TuningKey] = KEYS;

    /// The textbook platformer: no acceleration, one fixed jump, no forgiveness.
    pub fn classic() -> Self {
        Self::of(TuningBuilder { values: core::array::from_fn(|at| KEYS[at].classic) })
    }

    /// A builder that holds this tuning, to make a changed copy from.
    pub fn to_builder(&self) -> TuningBuilder {
        self.source.clone()
    }

    /// A key's value as it was given. There is none for an unknown key, nor for one that was
    /// not given and then follows from another, such as `time_to_apex` or `walk_speed`.
    pub fn get(&self, name: &str) -> Option<TuningValue> {
        let at = position(name)?;
        let value = self.source.values[at];
        match KEYS[at].unit {
            TuningUnit::Flag => Some(TuningValue::Flag(value != 0.0)),
            _ => KEYS[at].admit(value.into()).map(TuningValue::Number),
        }
    }

    /// What the step has of a key's value, which it holds in whole units and ticks. There is none
    /// for a flag, a count, a key that was not given, or one that is met by choosing a launch speed.
    pub fn as_played(&self, name: &str) -> Option<f64> {
        let key = KEYS[position(name).filter(|_| self.get(name).is_some())?];
        let (held, rate) = (f64::from(self.constants.of_key(name)?), f64::from(self.tick_rate()));
        let tiles = held / f64::from(crate::TILE);
        Some(match key.unit {
            TuningUnit::Seconds => held / rate,
            TuningUnit::TilesPerSecond => tiles * rate,
            TuningUnit::TilesPerSecondSquared => tiles * rate * rate,
            _ => tiles,
        })
    }

    /// Ticks a second.
    pub const fn tick_rate(&self) -> u32 {
        self.constants.tick_rate
    }

    /// The player's width.
    pub const fn width(&self) -> Units {
        self.constants.width
    }

    /// The player's height.
    pub const fn height(&self) -> Units {
        self.constants.height
    }

    /// A portable hash of all that affects play.
    pub fn checksum(&self) -> u64 {
        let mut sum = Checksum::new();
        self.constants.write_to(&mut sum);
        sum.value()
    }

    fn of(source: TuningBuilder) -> Self {
        Self { constants: Constants::of(&source), source }
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::of(TuningBuilder { values: core::array::from_fn(|at| KEYS[at].default) })
    }
}
