//! Meanings for a program that writes a `.map` a cell at a time.

use std::fmt;

use tilehop_core::Thing;

use super::{ITEMS, Meaning, WORDS, tile_of_word};
use crate::finding::quoted;

/// A meaning that one cell can have. It is displayed as the words that a legend takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Paint(Meaning);

impl Paint {
    /// One of each tile and thing, with no settings.
    pub fn all() -> impl Iterator<Item = Self> {
        let tiles = WORDS.iter().map(|entry| entry.0).chain(ITEMS.iter().map(|entry| entry.0));
        let things = Thing::names().filter(|name| tile_of_word(name).is_none());
        tiles.chain(["start", "enemy"]).chain(things).filter_map(|word| Self::parse(word).ok())
    }

    /// Reads words such as `gate id=a open`.
    ///
    /// # Errors
    /// With a sentence, if they are no meaning, or one that only an editor's object can have.
    pub fn parse(words: &str) -> Result<Self, String> {
        let meaning = Meaning::parse(words)?;
        if meaning.needs_an_object() {
            return Err(format!("{} is for an object, and not for a cell", quoted(words)));
        }
        Ok(Self::of(meaning))
    }

    /// What a `.map` means by a character that its header says nothing of.
    pub fn of_symbol(symbol: char) -> Option<Self> {
        Meaning::of_symbol(symbol).map(Self)
    }

    /// The standard character that comes nearest.
    pub fn nearest_symbol(self) -> char {
        self.0.nearest_symbol()
    }

    /// Whether the player begins there.
    pub const fn is_start(self) -> bool {
        self.0.start
    }

    /// Its thing, or the one that its tile becomes when it is given settings.
    pub fn thing(self) -> Option<Thing> {
        self.0.settable()
    }

    /// The same with one setting of its [`thing`](Self::thing) changed.
    ///
    /// # Errors
    /// With a sentence, if it has no such setting or that does not allow the value.
    pub fn with(self, key: &str, value: &str) -> Result<Self, String> {
        let mut thing = self.thing().ok_or_else(|| format!("{self} has no settings"))?;
        thing.set(key, value).map_err(|error| error.to_string())?;
        self.0.with_settings(thing).map(Self::of)
    }

    /// Two ways to write one meaning must be equal.
    const fn of(meaning: Meaning) -> Self {
        Self(Meaning { given: 0, ..meaning })
    }
}

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
