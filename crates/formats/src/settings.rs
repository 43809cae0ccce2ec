//! What a level says about itself, in a `.map` header or an editor's custom properties.

use crate::finding::quoted;
use crate::tuning::TuningLayer;

/// The findings that a level may declare to be meant. The others leave nothing to play.
const ALLOWABLE: &[&str] = &[
    "goal-unreachable",
    "soft-lock",
    "pickup-unreachable",
    "tight-input",
    "ragged-row",
    "not-modelled",
    "incomplete",
    "guessed",
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Settings {
    pub title: Option<String>,
    pub look: tilehop_core::Look,
    pub allow: Vec<String>,
    pub gravity_scale: Option<f64>,
    pub open_top: bool,
    /// Every cell that is not solid holds water.
    pub flooded: bool,
    /// Things are in water only where their meaning says so.
    pub exact_water: bool,
    pub tuning: TuningLayer,
    /// A dialect's usual tuning, for when the caller names none.
    pub usual_tuning: Option<TuningLayer>,
}

impl Settings {
    pub fn allow(&mut self, code: &str) -> Result<(), String> {
        let tidied = code.trim().to_lowercase().replace('_', "-");
        if !ALLOWABLE.contains(&tidied.as_str()) {
            return Err(format!(
                "{} cannot be allowed; these can: {}",
                quoted(code),
                ALLOWABLE.join(", ")
            ));
        }
        self.allow.push(tidied);
        Ok(())
    }

    pub fn set_gravity_scale(&mut self, scale: f64) -> Result<(), String> {
        // The builder owns the range, so ask it.
        let mut trial = tilehop_core::StageBuilder::from_text("P");
        trial.gravity_scale(scale);
        trial.build().map_err(|error| error.to_string())?;
        self.gravity_scale = Some(scale);
        Ok(())
    }
}
