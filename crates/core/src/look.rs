//! How a level looks, as plain data: a reader fills it and a renderer draws it.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::{Cell, Rect, Scenery};

/// All of a level that changes only the picture. `tilehop-formats` reads it and `tilehop-runtime`
/// draws it.
///
/// ```
/// use tilehop_core::{Cell, Look, Sign};
///
/// let mut look = Look::default();
/// look.theme = Some("sea".into());
/// look.signs.push(Sign::new(Cell::new(3, 8), "Mind the gap"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Look {
    /// The name of the theme that it asks for.
    pub theme: Option<String>,
    /// Its signposts.
    pub signs: Vec<Sign>,
    /// Areas that have rock behind them, not sky.
    pub caves: Vec<Rect>,
    /// Areas that the camera keeps to, one at a time. Where two overlap, the earlier counts.
    pub rooms: Vec<Rect>,
    /// Its editor's art, which takes the theme's place wherever there is any.
    pub scenery: Option<Arc<Scenery>>,
}

impl Look {
    /// The names of the built-in themes.
    #[doc(hidden)]
    pub const THEMES: &[&str] = &["meadow", "sea", "peak", "classic", "works", "ruins"];
}

/// A signpost, whose words show while the player is near.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sign {
    /// Where it stands.
    pub cell: Cell,
    /// What it says. A button's name in braces, such as `{left}`, `{jump}`, `{dash}` or `{run}`,
    /// stands for the player's key.
    pub text: String,
}

impl Sign {
    /// A sign in `cell` that says `text`.
    pub fn new(cell: Cell, text: impl Into<String>) -> Self {
        Self { cell, text: text.into() }
    }
}
