//! What a level holds, in the terms of a legend.

/// A table of a legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Table {
    Layers,
    Objects,
    Values,
    Tiles,
    Characters,
}

impl Table {
    /// Its name in a legend.
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// The line of a legend that would speak for something.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub Table, pub String);

/// One kind of tile, value, object or character in one layer, and how it is read.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// None for an object that only its layer can speak for.
    pub key: Option<Key>,
    pub layer: Option<String>,
    /// Whether its reading is its layer's, and not its own.
    pub follows_layer: bool,
    pub count: u64,
    /// As a legend would say it.
    pub reading: String,
    pub why: String,
    /// What else helps to know it, as in "; it has speed".
    pub detail: String,
    pub is_guess: bool,
}

impl Entry {
    /// For a text file, which has no layers.
    pub fn in_text(key: Key, count: u64, reading: impl ToString, why: Option<&str>) -> Self {
        Self {
            key: Some(key),
            layer: None,
            follows_layer: false,
            count,
            reading: reading.to_string(),
            why: why.unwrap_or("as nothing says what it is").to_owned(),
            detail: String::new(),
            is_guess: why.is_none(),
        }
    }
}
