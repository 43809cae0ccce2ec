//! One mechanic with its settings, and the words for it.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::kind::{Form, Setting};
use super::{KINDS, Kind};
use crate::{Side, Surface, Tile};

/// Room for an editor's UUID.
const ID_BYTES: usize = 40;
const MOST_SETTINGS: usize = 5;

/// Why a [`Thing`] could not be made. It says what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ThingError(String);

/// A switch, a gate, a crumbling block or the like, with its settings. It is written as in a
/// level, and [`StageBuilder::thing`](crate::StageBuilder::thing) puts it in a cell.
///
/// ```
/// use tilehop_core::{Cell, StageBuilder, Thing};
///
/// let switch: Thing = "switch id=a time=2.5".parse()?;
/// assert_eq!((switch.name(), switch.id(), switch.number("time")), ("switch", "a", Some(2.5)));
///
/// let mut builder = StageBuilder::from_text("P....G\n######");
/// builder.thing(Cell::new(1, 0), switch).thing(Cell::new(4, 0), "gate id=a".parse()?);
/// let stage = builder.build()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Thing {
    kind: u8,
    /// In lower case, and then zeros.
    id: [u8; ID_BYTES],
    /// The bits of each setting's `f32`.
    values: [u32; MOST_SETTINGS],
}

impl Thing {
    /// The word for each kind that there is.
    pub fn names() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(|kind| kind.name)
    }

    /// The kind with this word, in any letter case, with no setting changed.
    pub fn new(name: &str) -> Option<Self> {
        let kind = KINDS.iter().position(|kind| kind.name.eq_ignore_ascii_case(name))?;
        let mut values = [0; MOST_SETTINGS];
        for (at, setting) in KINDS[kind].settings.iter().enumerate() {
            values[at] = setting.default().to_bits();
        }
        Some(Self { kind: kind as u8, id: [0; ID_BYTES], values })
    }

    /// The word for its kind.
    pub const fn name(&self) -> &'static str {
        self.kind().name
    }

    /// The names of the settings that its kind has.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.kind().settings.iter().map(|setting| setting.name)
    }

    /// Changes a setting. A flag takes `true` or `false`. Letter case counts for nothing.
    ///
    /// # Errors
    /// If there is no such setting, or it does not allow the value. Nothing is changed then.
    pub fn set(&mut self, key: &str, value: &str) -> Result<&mut Self, ThingError> {
        let name = self.name();
        let (at, setting) = self.setting(key).ok_or_else(|| {
            let keys: Vec<_> = self.keys().collect();
            let known = if keys.is_empty() { "none".to_string() } else { keys.join(", ") };
            ThingError(format!("{name} has no setting {key:?}; it has {known}"))
        })?;
        let Setting { name: key, form } = setting;
        let refusal = || ThingError(format!("{name}'s {key} must be {form}, not {value:?}"));
        if form == Form::Id {
            let id = value.to_lowercase();
            let is_word = id.chars().all(|one| one.is_alphanumeric() || "-_".contains(one));
            if !is_word || !(1..=ID_BYTES).contains(&id.len()) {
                return Err(refusal());
            }
            self.id = [0; ID_BYTES];
            self.id[..id.len()].copy_from_slice(id.as_bytes());
        } else {
            self.values[at] = setting.read(value).ok_or_else(refusal)?.to_bits();
        }
        Ok(self)
    }

    /// What ties it to its partners. It is empty if none was given.
    pub fn id(&self) -> &str {
        str::from_utf8(&self.id).unwrap_or_default().trim_end_matches('\0')
    }

    /// A setting that is a number, in tiles and seconds. There is none if the tuning's is used.
    pub fn number(&self, key: &str) -> Option<f64> {
        let (form, value) = self.value(key)?;
        (matches!(form, Form::Number { .. }) && !value.is_nan()).then_some(value.into())
    }

    /// A setting that is one of some words.
    pub fn word(&self, key: &str) -> Option<&'static str> {
        let (Form::Word(words), value) = self.value(key)? else { return None };
        Some(words[value as usize])
    }

    /// Whether it has this flag, and that is set.
    pub fn flag(&self, key: &str) -> bool {
        self.value(key) == Some((Form::Flag, 1.0))
    }

    /// The ordinary tile that it comes to, as a key does that has no id.
    pub fn as_tile(&self) -> Option<Tile> {
        self.kind().plain.filter(|_| Self::new(self.name()) == Some(*self))
    }

    /// The tile that a stage has in its cell, once it is put on `under`.
    #[doc(hidden)]
    pub fn tile_over(&self, under: Tile) -> Tile {
        let mut tile = self.kind().body.apply(under.settled());
        if let Some(plain) = self.as_tile() {
            tile.feature = plain.feature;
            if plain.surface != Surface::Plain {
                tile.surface = plain.surface;
            }
        } else if tile.surface == Surface::Spring {
            tile.surface = Surface::Plain;
        }
        tile.settled()
    }

    /// Whether one may take several cells, as a gate may and a teleporter may not.
    #[doc(hidden)]
    pub const fn can_spread(&self) -> bool {
        self.kind().spreads
    }

    /// The words that a setting chooses among; none if it is another kind of setting.
    #[doc(hidden)]
    pub fn choices(&self, key: &str) -> &'static [&'static str] {
        if let Some((Form::Word(words), _)) = self.value(key) { words } else { &[] }
    }

    pub(crate) const fn kind(&self) -> &'static Kind {
        &KINDS[self.kind as usize]
    }

    /// A number that its kind always has.
    pub(crate) fn measure(&self, key: &str) -> f64 {
        self.number(key).unwrap_or_default()
    }

    pub(crate) fn facing(&self) -> Side {
        match self.word("facing") {
            Some("left") => Side::Left,
            Some("right") => Side::Right,
            Some("down") => Side::Bottom,
            _ => Side::Top,
        }
    }

    pub(crate) fn mirrored(mut self) -> Self {
        for (setting, bits) in self.kind().settings.iter().zip(&mut self.values) {
            *bits = setting.mirrored(f32::from_bits(*bits)).to_bits();
        }
        self
    }

    fn setting(&self, key: &str) -> Option<(usize, Setting)> {
        let mut settings = self.kind().settings.iter().copied().enumerate();
        settings.find(|(_, setting)| setting.name.eq_ignore_ascii_case(key))
    }

    fn value(&self, key: &str) -> Option<(Form, f32)> {
        self.setting(key).map(|(at, setting)| (setting.form, f32::from_bits(self.values[at])))
    }
}

/// Reads its word, and then `key=value` settings and flags.
impl FromStr for Thing {
    type Err = ThingError;

    fn from_str(text: &str) -> Result<Self, ThingError> {
        let mut words = text.split_whitespace();
        let name = words.next().unwrap_or_default();
        let mut thing = Self::new(name).ok_or_else(|| {
            let names: Vec<_> = Self::names().collect();
            ThingError(format!("{name:?} is no thing; the things are {}", names.join(", ")))
        })?;
        for word in words {
            let is_flag = thing.value(word).is_some_and(|(form, _)| form == Form::Flag);
            let (key, value) =
                word.split_once('=').unwrap_or((word, if is_flag { "true" } else { "" }));
            thing.set(key, value)?;
        }
        Ok(thing)
    }
}

/// Its word, and the settings that are changed. Checksums depend on this.
impl fmt::Display for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        for (setting, &bits) in self.kind().settings.iter().zip(&self.values) {
            let (key, value) = (setting.name, f32::from_bits(bits));
            match setting.form {
                Form::Id if !self.id().is_empty() => write!(f, " {key}={}", self.id())?,
                _ if bits == setting.default().to_bits() => {}
                Form::Word(words) => write!(f, " {key}={}", words[value as usize])?,
                Form::Number { .. } => write!(f, " {key}={value}")?,
                Form::Flag | Form::Id => write!(f, " {key}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Thing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Thing({self})")
    }
}
