//! What a mechanic says about itself.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::Site;
use crate::wiring::{Test, Value, VariableId, Wirer};
use crate::{Feature, Shape, Surface, Tile};

pub(crate) struct Kind {
    /// Its word in a level. Checksums depend on it, as on the settings' names.
    pub name: &'static str,
    pub settings: &'static [Setting],
    pub body: Body,
    /// The ordinary tile that it is while no setting is changed, if there is one.
    pub plain: Option<Tile>,
    /// Whether equal ones that share a side are one.
    pub joins: bool,
    /// Whether an editor's object may fill all the cells under its box with it.
    pub spreads: bool,
    /// What is wrong with one, and the way out, given all of any kind that have its id.
    pub fault: fn(&Site, &[&Site]) -> Option<String>,
    pub wire: fn(&mut Wirer<'_>, &Site) -> Gauge,
}

impl Kind {
    /// One with no settings, that does nothing.
    pub const fn new(name: &'static str, body: Body) -> Self {
        Self {
            name,
            settings: &[],
            body,
            plain: None,
            joins: false,
            spreads: true,
            fault: |_, _| None,
            wire: |_, _| Gauge::NONE,
        }
    }
}

/// What it makes of its cell's tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Body {
    /// The player passes through.
    Open,
    /// A block, or a one-way floor if the tile is one.
    Block,
    /// The same, but only while its gate is shut.
    Gate,
    /// The tile's own feature does the most of it.
    Feature(Feature),
}

impl Body {
    pub fn apply(self, mut tile: Tile) -> Tile {
        tile.feature = None;
        match self {
            Self::Open if tile.shape == Shape::Solid => tile.shape = Shape::Empty,
            Self::Open => {}
            Self::Block | Self::Gate if tile.shape == Shape::OneWay => {}
            Self::Block | Self::Gate => tile.shape = Shape::Solid,
            Self::Feature(feature) => {
                tile = if feature.is_solid() { Self::Block } else { Self::Open }.apply(tile);
                tile.feature = Some(feature);
            }
        }
        if self == Self::Gate {
            tile.surface = Surface::Plain;
        }
        tile
    }
}

/// How a picture can tell what it is doing.
#[derive(Clone, Debug)]
pub(crate) struct Gauge {
    /// It is on while there are tests, and all hold.
    pub on_while: Vec<Test>,
    pub variable: Option<VariableId>,
}

impl Gauge {
    pub const NONE: Self = Self { on_while: Vec::new(), variable: None };

    /// On while the variable is not 0.
    pub fn of(variable: VariableId) -> Self {
        Self { on_while: [Test::Value(variable, 1..=Value::MAX)].into(), variable: Some(variable) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Setting {
    pub name: &'static str,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Id,
    Flag,
    /// The first is the default. A mirror swaps `left` and `right`.
    Word(&'static [&'static str]),
    /// One that may be negative goes along x, so a mirror negates it.
    Number {
        default: f32,
        min: f32,
        max: f32,
        unit: &'static str,
        may_be_inf: bool,
    },
}

impl Setting {
    pub const ID: Self = Self { name: "id", form: Form::Id };

    pub const fn flag(name: &'static str) -> Self {
        Self { name, form: Form::Flag }
    }

    pub const fn word(name: &'static str, words: &'static [&'static str]) -> Self {
        Self { name, form: Form::Word(words) }
    }

    pub const fn number(
        name: &'static str,
        default: f32,
        (min, max): (f32, f32),
        unit: &'static str,
    ) -> Self {
        Self { name, form: Form::Number { default, min, max, unit, may_be_inf: false } }
    }

    /// A time in seconds, or `inf` for never.
    pub const fn wait(name: &'static str, default: f32) -> Self {
        let (min, max, unit) = (0.05, 600.0, "seconds");
        Self { name, form: Form::Number { default, min, max, unit, may_be_inf: true } }
    }

    /// Flags and words are kept as numbers too.
    pub const fn default(self) -> f32 {
        match self.form {
            Form::Number { default, .. } => default,
            _ => 0.0,
        }
    }

    /// None if it does not allow `text`.
    pub fn read(self, text: &str) -> Option<f32> {
        let among = |words: &[&str]| words.iter().position(|word| word.eq_ignore_ascii_case(text));
        match self.form {
            Form::Id => None,
            Form::Flag => among(&["false", "true"]).map(|at| at as f32),
            Form::Word(words) => among(words).map(|at| at as f32),
            Form::Number { min, max, may_be_inf, .. } => {
                // Adding 0 makes -0 the same setting as 0.
                let number = text.parse::<f32>().ok()? + 0.0;
                let is_inf = may_be_inf && number == f32::INFINITY;
                (is_inf || (min..=max).contains(&number)).then_some(number)
            }
        }
    }

    pub fn mirrored(self, value: f32) -> f32 {
        match self.form {
            Form::Number { min, .. } if min < 0.0 => 0.0 - value,
            Form::Word(words) => match words[value as usize] {
                "left" => self.read("right").unwrap_or(value),
                "right" => self.read("left").unwrap_or(value),
                _ => value,
            },
            _ => value,
        }
    }
}

/// What it allows, to follow "must be".
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id => f.write_str("letters, digits, - and _, in at most 40 bytes"),
            Self::Flag => f.write_str("true or false"),
            Self::Word(words) => write!(f, "one of {}", words.join(", ")),
            Self::Number { min, max, unit, may_be_inf, .. } => {
                let or_never = if *may_be_inf { ", or inf for never" } else { "" };
                write!(f, "from {min} to {max} {unit}{or_never}")
            }
        }
    }
}
