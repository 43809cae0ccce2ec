//! Tuning values in another engine's units: pixels, frames and milliseconds.

use tilehop_core::{TuningKey, TuningUnit};

use crate::finding::quoted;

/// A value's unit, as what it is a multiple of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Unit {
    pub is_in_pixels: bool,
    time: Time,
    /// The power of time in it: 1 for a time, -1 for a speed.
    power: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Time {
    Seconds,
    Milliseconds,
    Frames,
}

impl Unit {
    /// Whether a value in it means the same in any level.
    pub fn is_fixed(self) -> bool {
        !self.is_in_pixels && self.time != Time::Frames
    }

    /// `amount` in tiles and seconds.
    pub fn convert(self, amount: f64, tile_size: f64, tick_rate: f64) -> f64 {
        let in_a_second = match self.time {
            Time::Seconds => 1.0,
            Time::Milliseconds => 1000.0,
            Time::Frames => tick_rate,
        };
        let amount = match self.power {
            1 => amount / in_a_second,
            power => (power..0).fold(amount, |amount, _| amount * in_a_second),
        };
        if self.is_in_pixels { amount / tile_size } else { amount }
    }

    /// A unit in lower case without spaces, and what it measures.
    fn named(name: &str) -> Option<(Self, TuningUnit)> {
        let time = |name: &str| match name {
            "s" | "sec" | "second" | "seconds" => Some(Time::Seconds),
            "ms" => Some(Time::Milliseconds),
            "frame" | "frames" | "tick" | "ticks" => Some(Time::Frames),
            _ => None,
        };
        if let Some(time) = time(name) {
            return Some((Self { is_in_pixels: false, time, power: 1 }, TuningUnit::Seconds));
        }
        let (length, per) = name.split_once('/').map_or((name, None), |(a, b)| (a, Some(b)));
        let is_in_pixels = match length {
            "px" | "pixel" | "pixels" => true,
            "tile" | "tiles" => false,
            _ => return None,
        };
        let (time, power, measure) = match per {
            None => (Time::Seconds, 0, TuningUnit::Tiles),
            Some(per) => match ["^2", "²", "2"].iter().find_map(|end| per.strip_suffix(end)) {
                Some(per) => (time(per)?, -2, TuningUnit::TilesPerSecondSquared),
                None => (time(per)?, -1, TuningUnit::TilesPerSecond),
            },
        };
        Some((Self { is_in_pixels, time, power }, measure))
    }
}

/// Reads a number and its unit. None unless `text` is a number with something after it.
pub(super) fn read(key: &TuningKey, text: &str) -> Option<Result<(f64, Unit), String>> {
    let units = match key.unit {
        TuningUnit::Tiles => "px or tiles",
        TuningUnit::TilesPerSecond => "px/s, px/frame or tiles/s",
        TuningUnit::TilesPerSecondSquared => "px/s^2, px/frame^2 or tiles/s^2",
        TuningUnit::Seconds => "frames, ms or s",
        _ => return None,
    };
    let (amount, name) = text.split_at(text.find(|c: char| c.is_alphabetic())?);
    let amount = amount.trim().parse().ok()?;
    let name: String = name.to_lowercase().split_whitespace().collect();
    let unit = Unit::named(&name).filter(|named| named.1 == key.unit);
    let misfit = || format!("{} may be in {units}, not {}", key.name, quoted(text));
    Some(unit.map(|(unit, _)| (amount, unit)).ok_or_else(misfit))
}
