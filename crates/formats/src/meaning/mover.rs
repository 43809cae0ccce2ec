//! The meanings that need a path.

/// What follows a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mover {
    Platform,
    Flyer,
    Saw,
}

impl Mover {
    /// Its word in a meaning.
    pub fn word(self) -> &'static str {
        if self == Self::Platform { "moving-platform" } else { self.table() }
    }

    /// The name of its table in a header.
    pub fn table(self) -> &'static str {
        match self {
            Self::Platform => "platform",
            Self::Flyer => "flyer",
            Self::Saw => "saw",
        }
    }

    /// Its width and height in tiles, where none are given.
    pub fn usual_size(self) -> [f64; 2] {
        if self == Self::Platform { [3.0, 0.5] } else { [1.0, 1.0] }
    }
}
