//! Tunings in layers: a preset or a file, then a level's own values, then single settings.

mod review;
mod units;

use std::collections::BTreeMap;
use std::path::Path;

use tilehop_core::{Tuning, TuningValue};
use toml::{Spanned, Value};

use self::units::Unit;
use crate::error::Error;
use crate::finding::{Finding, Source, quoted};
use crate::store::Store;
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
        .and_then(|layer| layer.build(None))
        .map_err(|finding| Error::invalid("tuning", None, finding))
}

/// Reads a tuning file.
///
/// # Errors
/// As [`parse_tuning`], or if the file cannot be read.
pub fn load_tuning(path: impl AsRef<Path>) -> Result<Tuning, Error> {
    Store::Disk.reading("tuning", path.as_ref(), |text| TuningLayer::parse(text)?.build(None))
}

/// A TOML table of tuning keys, with their places in the file.
pub(crate) type TuningTable = BTreeMap<Spanned<String>, Value>;

/// Pairs of keys that replace each other. The second counts if a tuning has it.
pub(crate) const RIVALS: [[&str; 2]; 2] =
    [["gravity", "time_to_apex"], ["jump_height", "jump_speed"]];

/// Changes to the tuning below it. A preset replaces all that is below, but for the tile size.
#[derive(Clone, Debug, Default)]
pub(crate) struct TuningLayer {
    preset: Option<Tuning>,
    pub tile_size: Option<f64>,
    values: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    key: String,
    value: TuningValue,
    /// One that depends on the tile size or the tick rate, which are known only with all the layers.
    measure: Option<Measure>,
    /// Whether it is a number with no unit.
    is_bare: bool,
}

#[derive(Clone, Debug)]
struct Measure {
    unit: Unit,
    written: String,
    source: Option<Source>,
    /// What the file that `source` is in is called, unless it is the one being read.
    file: Option<String>,
}

impl Entry {
    fn fault(&self, mut finding: Finding) -> Finding {
        let Some(Measure { written, source, file, .. }) = &self.measure else { return finding };
        finding.source = source.clone();
        let finding = finding.within(&format!("{} = {}", self.key, quoted(written)));
        file.iter().fold(finding, |finding, file| finding.within_file(file))
    }

    fn in_tiles(&self, tile_size: Option<f64>, tick_rate: f64) -> Result<TuningValue, Finding> {
        let (Some(Measure { unit, .. }), TuningValue::Number(amount)) = (&self.measure, self.value)
        else {
            return Ok(self.value);
        };
        if unit.is_in_pixels && tile_size.is_none() {
            let finding = Finding::unreadable("nothing says how many pixels a tile has");
            return Err(
                self.fault(finding.with_help("give the tuning a tile_size, as in tile_size = 16"))
            );
        }
        Ok(unit.convert(amount, tile_size.unwrap_or(1.0), tick_rate).into())
    }
}

/// Some layers as one, lowest first.
pub(crate) fn stack<'a>(layers: impl IntoIterator<Item = &'a TuningLayer>) -> TuningLayer {
    layers.into_iter().cloned().fold(TuningLayer::default(), TuningLayer::under)
}

/// Finds the faults that some layers have whatever the level.
pub(crate) fn check<'a>(layers: impl IntoIterator<Item = &'a TuningLayer>) -> Result<(), Finding> {
    let all = stack(layers);
    let mut measures = all.values.iter().filter_map(|entry| entry.measure.as_ref());
    let waits = all.tile_size.is_none() && measures.any(|measure| measure.unit.is_in_pixels);
    if waits { Ok(()) } else { all.build(None).map(drop) }
}

/// A key as the tuning spells it: `Jump Height`, `jumpHeight` and `jump-height` are `jump_height`.
pub(crate) fn known_key(written: &str) -> Option<&'static str> {
    let letters = |text: &str| text.replace(['_', '-', ' '], "").to_lowercase();
    let wanted = letters(written);
    Tuning::KEYS
        .iter()
        .map(|key| key.name)
        .chain(["preset", "tile_size"])
        .find(|name| letters(name) == wanted)
}

impl TuningLayer {
    pub fn preset(name: &str) -> Option<Self> {
        let preset = match name.to_lowercase().as_str() {
            "default" => Tuning::default(),
            "classic" => Tuning::classic(),
            _ => return None,
        };
        Some(Self { preset: Some(preset), ..Self::default() })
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
            let source = Source::in_file(text, start + key.span().start..start + key.span().end);
            let known = self.values.len();
            if let Err(message) = self.set_once(key.get_ref(), &written) {
                return Err(Finding::unreadable(message).with_source(source));
            }
            if let Some(Entry { measure: Some(measure), .. }) = self.values.get_mut(known) {
                measure.source = Some(source);
            }
        }
        Ok(())
    }

    /// As [`set`](Self::set), where the keys have no order and so cannot replace each other.
    pub fn set_once(&mut self, key: &str, value: &str) -> Result<(), String> {
        let Some(known) = known_key(key) else { return self.set(key, value) };
        let has = |key: &str| self.values.iter().any(|entry| entry.key == key);
        if has(known) || (known == "tile_size" && self.tile_size.is_some()) {
            return Err(format!("{} is given twice", quoted(key)));
        }
        match RIVALS.iter().find(|pair| pair.contains(&known) && pair.iter().any(|key| has(key))) {
            Some([one, other]) => {
                Err(format!("give {one} or {other}, not both: each decides the other"))
            }
            None => self.set(key, value),
        }
    }

    /// Sets a key from text, and checks it at once so that the fault is found where it was written.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let (key, value) = (known_key(key).unwrap_or(key), value.trim());
        // A shell may leave the quotes of a value with a unit.
        let value = value.trim_matches(['"', '\'']);
        if key == "preset" {
            let unknown =
                || format!("preset must be \"default\" or \"classic\", not {}", quoted(value));
            self.preset = Self::preset(value).ok_or_else(unknown)?.preset;
            return Ok(());
        }
        if key == "tile_size" {
            let size = value.to_lowercase().trim_end_matches("px").trim().parse().ok();
            let refusal =
                || format!("tile_size must be from 1 to 65536 pixels, not {}", quoted(value));
            let size = size.filter(|size| (1.0..=65_536.0).contains(size));
            self.tile_size = Some(size.ok_or_else(refusal)?);
            return Ok(());
        }
        let known = Tuning::KEYS.iter().find(|known| known.name == key);
        let mut entry =
            Entry { key: key.to_owned(), value: false.into(), measure: None, is_bare: false };
        match (value.to_lowercase().as_str(), value.parse::<f64>(), known) {
            ("true", ..) => entry.value = true.into(),
            ("false", ..) | (_, Err(_), None) => {}
            (_, Ok(number), _) => (entry.value, entry.is_bare) = (number.into(), true),
            (_, Err(_), Some(known)) => {
                let refusal = || format!("{key} must be {known}, not {}", quoted(value));
                let (amount, unit) = units::read(known, value).ok_or_else(refusal)??;
                if unit.is_fixed() {
                    entry.value = unit.convert(amount, 1.0, 1.0).into();
                } else {
                    let written = value.to_owned();
                    entry.measure = Some(Measure { unit, written, source: None, file: None });
                    entry.value = amount.into();
                }
            }
        }
        if entry.measure.is_none() {
            let mut trial = Tuning::default().to_builder();
            trial.set(key, entry.value).map_err(|error| review::refusal(&entry, &error))?;
        }
        self.values.push(entry);
        Ok(())
    }

    /// Says which file it was read from, for the faults that show only with a level.
    pub fn came_from(&mut self, file: &str) {
        let measures = self.values.iter_mut().filter_map(|entry| entry.measure.as_mut());
        measures.for_each(|measure| measure.file = Some(file.to_owned()));
    }

    pub fn is_empty(&self) -> bool {
        self.preset.is_none() && self.tile_size.is_none() && self.values.is_empty()
    }

    /// This layer with `upper` on top.
    pub fn under(mut self, upper: Self) -> Self {
        let tile_size = upper.tile_size.or(self.tile_size);
        if upper.preset.is_some() {
            return Self { tile_size, ..upper };
        }
        self.values.extend(upper.values);
        Self { tile_size, ..self }
    }

    /// Its tuning, for a level whose own tiles have `tile_size` pixels.
    pub fn build(&self, tile_size: Option<f64>) -> Result<Tuning, Finding> {
        let fault = |error: tilehop_core::TuningError| Finding::unreadable(error.to_string());
        let preset = self.preset.clone().unwrap_or_default();
        let tick_rate = match self.values.iter().rfind(|entry| entry.key == "tick_rate") {
            Some(&Entry { value: TuningValue::Number(rate), .. }) => rate,
            _ => preset.tick_rate().into(),
        };
        let mut builder = preset.to_builder();
        for entry in &self.values {
            let value = entry.in_tiles(self.tile_size.or(tile_size), tick_rate)?;
            builder.set(&entry.key, value).map_err(|error| entry.fault(fault(error)))?;
        }
        builder.build().map_err(fault)
    }
}
