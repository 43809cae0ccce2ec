//! What the game remembers, and its form as text.

mod record;
mod store;

pub(crate) use record::{BestRun, Record};
pub(crate) use store::Store;

use crate::bindings::Bindings;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Raise this for any change that an older release would refuse or lose.
const FORMAT: i64 = 3;

pub(crate) const VOLUMES: RangeInclusive<u32> = 0..=10;
pub(crate) const SCALES: RangeInclusive<u32> = 1..=8;
pub(crate) const SPEEDS: RangeInclusive<u32> = 50..=100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Save {
    format: i64,
    #[serde(default)]
    pub(crate) options: Options,
    #[serde(default)]
    pub(crate) keys: Bindings,
    /// The finished levels, by id. Ids that this release does not know are kept.
    #[serde(default)]
    pub(crate) levels: BTreeMap<String, Record>,
    /// How often the player has died in each level, finished or not.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    deaths: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Options {
    pub(crate) music: u32,
    pub(crate) effects: u32,
    pub(crate) scale: u32,
    pub(crate) fullscreen: bool,
    /// Percent of real time.
    pub(crate) speed: u32,
    pub(crate) ghost: bool,
}

/// Why a file is not a save that this release can use.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Unusable {
    #[error("is from a newer Tilehop (format {0}; this one reads {FORMAT})")]
    Newer(i64),
    #[error("is damaged ({0})")]
    Damaged(String),
}

impl Default for Save {
    fn default() -> Self {
        let (options, keys, levels, deaths) = Default::default();
        Self { format: FORMAT, options, keys, levels, deaths }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { music: 6, effects: 8, scale: 1, fullscreen: false, speed: 100, ghost: true }
    }
}

impl Save {
    pub(crate) fn parse(text: &str) -> Result<Self, Unusable> {
        #[derive(Deserialize)]
        struct Version {
            format: i64,
        }
        let damaged = |error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
            let line = before.matches('\n').count() + 1;
            Unusable::Damaged(format!("line {line}: {}", error.message().trim()))
        };
        // The version is read alone first: the rest of a newer save need not make sense to us.
        match toml::from_str::<Version>(text).map_err(damaged)?.format {
            1..=FORMAT => {}
            newer if newer > FORMAT => return Err(Unusable::Newer(newer)),
            other => return Err(Unusable::Damaged(format!("there is no format {other}"))),
        }
        // Each format so far only adds to the one before.
        let save = Self { format: FORMAT, ..toml::from_str(text).map_err(damaged)? };
        let Options { music, effects, scale, speed, .. } = save.options;
        for (name, value, range) in [
            ("music", music, VOLUMES),
            ("effects", effects, VOLUMES),
            ("scale", scale, SCALES),
            ("speed", speed, SPEEDS),
        ] {
            if !range.contains(&value) {
                let (low, high) = range.into_inner();
                return Err(Unusable::Damaged(format!("{name} is {value}, not {low} to {high}")));
            }
        }
        Ok(save)
    }

    pub(crate) fn to_text(&self) -> String {
        toml::to_string(self).expect("a save holds only what TOML can")
    }

    pub(crate) fn deaths_in(&self, id: &str) -> u32 {
        self.deaths.get(id).copied().unwrap_or(0)
    }

    pub(crate) fn add_deaths(&mut self, id: &str, count: u32) {
        if count > 0 {
            self.deaths.insert(id.to_owned(), self.deaths_in(id).saturating_add(count));
        }
    }

    /// Takes in what another running game has stored since `base`, the file as we last saw it.
    fn merge(&mut self, base: &Self, theirs: Self) {
        if self.options == base.options {
            self.options = theirs.options;
        }
        if self.keys == base.keys {
            self.keys = theirs.keys;
        }
        for (id, record) in theirs.levels {
            if base.levels.get(&id) != Some(&record) {
                self.levels.entry(id).or_default().merge(record);
            }
        }
        for (id, deaths) in theirs.deaths {
            self.add_deaths(&id, deaths.saturating_sub(base.deaths_in(&id)));
        }
    }
}
