//! Tunings in layers: a preset or a file, then a level's own values, then single settings.

use std::collections::BTreeMap;
use std::path::Path;

use tilehop_core::{Tuning, TuningValue};
use toml::{Spanned, Value};

use crate::error::Error;
use crate::finding::{Finding, Source, quoted};
use crate::{encoding, syntax};

/// Reads a tuning file's text.
///
/// ```
/// let tuning = tilehop_formats::parse_tuning("preset = \"classic\"\nair_jumps = 1")?;
/// assert_eq!(tuning.tick_rate(), 50);
/// # Ok::<(), tilehop_formats::Error>(())
/// ```
///
/// # Errors
/// If it is not TOML, a key is unknown, or a value is not allowed.
pub fn parse_tuning(text: &str) -> Result<Tuning, Error> {
    let layer = TuningLayer::parse(&encoding::tidy(text.to_owned()));
    layer
        .and_then(|layer| combine([&layer]))
        .map_err(|finding| Error::invalid("tuning", None, finding))
}

/// Reads a tuning file.
///
/// # Errors
/// As [`parse_tuning`], or if the file cannot be read.
pub fn load_tuning(path: impl AsRef<Path>) -> Result<Tuning, Error> {
    Error::reading("tuning", path.as_ref(), |text| combine([&TuningLayer::parse(text)?]))
}

/// A TOML table of tuning keys, with their places in the file.
pub(crate) type TuningTable = BTreeMap<Spanned<String>, Value>;

/// Changes to the tuning below it. A preset replaces all that is below.
#[derive(Clone, Debug, Default)]
pub(crate) struct TuningLayer {
    preset: Option<Tuning>,
    values: Vec<(String, TuningValue)>,
}

pub(crate) fn combine<'a>(
    layers: impl IntoIterator<Item = &'a TuningLayer>,
) -> Result<Tuning, Finding> {
    let fault = |error: tilehop_core::TuningError| Finding::unreadable(error.to_string());
    let mut builder = Tuning::default().to_builder();
    for layer in layers {
        if let Some(preset) = &layer.preset {
            builder = preset.to_builder();
        }
        for (key, value) in &layer.values {
            builder.set(key, *value).map_err(fault)?;
        }
    }
    builder.build().map_err(fault)
}

/// A key as the tuning spells it: `Jump Height`, `jumpHeight` and `jump-height` are `jump_height`.
pub(crate) fn known_key(written: &str) -> Option<&'static str> {
    let letters = |text: &str| text.replace(['_', '-', ' '], "").to_lowercase();
    let wanted = letters(written);
    Tuning::KEYS.iter().map(|key| key.name).chain(["preset"]).find(|name| letters(name) == wanted)
}

impl TuningLayer {
    pub fn preset(name: &str) -> Option<Self> {
        let preset = match name.to_lowercase().as_str() {
            "default" => Tuning::default(),
            "classic" => Tuning::classic(),
            _ => return None,
        };
        Some(Self { preset: Some(preset), values: Vec::new() })
    }

    /// A tuning file. Its keys may stand under `[tuning]`, as they do in a map's header.
    pub fn parse(text: &str) -> Result<Self, Finding> {
        #[derive(serde::Deserialize)]
        struct Wrapped {
            #[serde(default)]
            tuning: TuningTable,
        }
        syntax::check_format(text, 0..text.len())?;
        let mut table: TuningTable = syntax::toml(text, 0..text.len())?;
        table.retain(|key, _| !["format", "tuning"].contains(&key.get_ref().as_str()));
        let mut layer = Self::default();
        layer.add_table(table, text, 0)?;
        layer.add_table(syntax::toml::<Wrapped>(text, 0..text.len())?.tuning, text, 0)?;
        Ok(layer)
    }

    /// Adds a table that was parsed from `text`, starting at the byte `start`.
    pub fn add_table(
        &mut self,
        table: TuningTable,
        text: &str,
        start: usize,
    ) -> Result<(), Finding> {
        for (key, value) in table {
            let written = match value {
                Value::String(text) => text,
                Value::Table(_) => "a table".to_owned(),
                other => other.to_string(),
            };
            self.set_once(key.get_ref(), &written).map_err(|message| {
                let span = start + key.span().start..start + key.span().end;
                Finding::unreadable(message).with_source(Source::in_file(text, span))
            })?;
        }
        Ok(())
    }

    /// As [`set`](Self::set), where the keys have no order and so cannot replace each other.
    pub fn set_once(&mut self, key: &str, value: &str) -> Result<(), String> {
        let has = |key: Option<&str>| self.values.iter().any(|entry| Some(entry.0.as_str()) == key);
        let rival = match known_key(key) {
            Some("gravity") => Some("time_to_apex"),
            Some("time_to_apex") => Some("gravity"),
            _ => None,
        };
        if has(rival) {
            return Err("give gravity or time_to_apex, not both: each decides the other".to_owned());
        }
        if has(known_key(key)) {
            return Err(format!("{} is given twice", quoted(key)));
        }
        self.set(key, value)
    }

    /// Sets a key from text, and checks it at once so that the fault is found where it was written.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let (key, value) = (known_key(key).unwrap_or(key), value.trim());
        if key == "preset" {
            let unknown =
                || format!("preset must be \"default\" or \"classic\", not {}", quoted(value));
            self.preset = Self::preset(value.trim_matches('"')).ok_or_else(unknown)?.preset;
            return Ok(());
        }
        let parsed = match value.to_lowercase().as_str() {
            "true" => Some(TuningValue::Flag(true)),
            "false" => Some(TuningValue::Flag(false)),
            number => number.parse().ok().map(TuningValue::Number),
        };
        let known = Tuning::KEYS.iter().find(|known| known.name == key);
        if let (Some(known), None) = (known, parsed) {
            return Err(format!("{key} must be {known}, not {}", quoted(value)));
        }
        let parsed = parsed.unwrap_or(TuningValue::Flag(false));
        Tuning::default().to_builder().set(key, parsed).map_err(|error| error.to_string())?;
        self.values.push((key.to_owned(), parsed));
        Ok(())
    }

    /// This layer with `upper` on top.
    pub fn under(mut self, upper: Self) -> Self {
        if upper.preset.is_some() {
            return upper;
        }
        self.values.extend(upper.values);
        self
    }
}
