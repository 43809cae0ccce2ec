//! What the game needs to know about the program that runs it.

/// The program's name, and what its frontend can do, so that menus offer only what works.
///
/// ```
/// let host = tilehop_game::Host::new("tilehop-sdl2").with_sound().with_fullscreen();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Host {
    pub(crate) name: &'static str,
    pub(crate) sound: bool,
    pub(crate) fullscreen: bool,
    /// Whether the game has a window of its own, to resize and to close.
    pub(crate) window: bool,
}

impl Host {
    /// A silent program in a plain window, which `--help` calls `name`.
    pub const fn new(name: &'static str) -> Self {
        Self { name, sound: false, fullscreen: false, window: true }
    }

    /// Offers the volume options.
    #[must_use]
    pub const fn with_sound(self) -> Self {
        Self { sound: true, ..self }
    }

    /// Offers neither a window size nor Quit, as the game is a part of a page.
    #[must_use]
    pub const fn in_a_page(self) -> Self {
        Self { window: false, ..self }
    }

    /// Offers fullscreen.
    #[must_use]
    pub const fn with_fullscreen(self) -> Self {
        Self { fullscreen: true, ..self }
    }
}
