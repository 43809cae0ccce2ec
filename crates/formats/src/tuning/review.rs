//! What is worth saying of a tuning's numbers: slips, and what rounding makes of them.

use tilehop_core::{Tuning, TuningError, TuningUnit, TuningValue};

use super::{Entry, TuningLayer};
use crate::assumption::{Assumption, AssumptionKind};
use crate::finding::{Code, Finding, likely_meant};
use crate::report::Report;

/// A value that rounding moves by a greater share is an assumption.
const MOST_ROUNDING: f64 = 0.03;

/// The value as it would be written in pixels, if it is a bare number that few games mean in tiles.
fn as_pixels(entry: &Entry) -> Option<String> {
    let key = Tuning::KEYS.iter().find(|key| key.name == entry.key).filter(|_| entry.is_bare)?;
    let (most, unit) = match (key.unit, key.name) {
        (_, "width" | "height" | "enemy_size" | "corner_correction") => (5.0, "px"),
        (_, "max_fall_speed" | "jump_speed") => (90.0, "px/s"),
        (TuningUnit::Tiles, _) => (20.0, "px"),
        (TuningUnit::TilesPerSecond, _) => (45.0, "px/s"),
        (TuningUnit::TilesPerSecondSquared, _) => (450.0, "px/s^2"),
        _ => return None,
    };
    let TuningValue::Number(number) = entry.value else { return None };
    (number > most && number.is_finite()).then(|| format!("{} = \"{number} {unit}\"", key.name))
}

/// Why a key cannot be set, with the likely fix.
pub(super) fn refusal(entry: &Entry, error: &TuningError) -> String {
    let keys = Tuning::KEYS.iter().map(|key| key.name);
    match (error, as_pixels(entry), likely_meant(&entry.key, keys)) {
        (_, Some(pixels), _) => format!("{error}; if it is in pixels, write {pixels}"),
        (TuningError::UnknownKey(_), _, Some(key)) => {
            format!("unknown tuning key {:?}; did you mean {key}?", entry.key)
        }
        _ => error.to_string(),
    }
}

impl TuningLayer {
    /// Reports on the values that `tuning` has from this layer.
    pub fn review(&self, tuning: &Tuning, tile_size: Option<f64>, report: &mut Report) {
        for key in Tuning::KEYS {
            let entry = self.values.iter().rfind(|entry| entry.key == key.name);
            let (Some(entry), Some(TuningValue::Number(given))) = (entry, tuning.get(key.name))
            else {
                continue;
            };
            if let Some(pixels) = as_pixels(entry) {
                let message = format!("{} = {given} is in tiles, but looks like pixels", key.name);
                let unit = pixels.replace("px", "tiles");
                let help = format!("write {pixels}, or {unit} if that is meant");
                report.add(Finding::new(Code::Pixels, message).with_help(help));
            }
            let Some(played) = tuning.as_played(key.name) else { continue };
            let share = played / given - 1.0;
            if given.is_finite() && given > 0.0 && share.abs() > MOST_ROUNDING {
                let in_pixels = entry.measure.as_ref().is_some_and(|it| it.unit.is_in_pixels);
                let (scale, length) =
                    tile_size.filter(|_| in_pixels).map_or((1.0, "tiles"), |size| (size, "px"));
                let unit = match key.unit {
                    TuningUnit::Seconds => "s".to_owned(),
                    TuningUnit::TilesPerSecond => format!("{length}/s"),
                    TuningUnit::TilesPerSecondSquared => format!("{length}/s^2"),
                    _ => length.to_owned(),
                };
                let [given, played] = [given, played].map(|it| (it * scale * 1e3).round() / 1e3);
                let message = format!(
                    "{} is played as {played} {unit}, not {given}: rounding moves it by {:+.0}%",
                    key.name,
                    share * 100.0
                );
                let help = "write the value that is played, or accept = [\"rounding\"]";
                report.assume(&Assumption::new(AssumptionKind::Rounding, message, help), None);
            }
        }
    }
}
