//! What a frontend reports, in terms that belong to no window library.

use super::Key;
use crate::Buttons;

/// Something that the player or the system did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputEvent {
    /// A key or controller button went down. An [`App`](super::App) never sees auto-repeat.
    Press(Control),
    /// A key or controller button came up.
    Release(Control),
    /// The pointer's main button was pressed over the frame.
    Click {
        /// Frame pixels from the left.
        x: u32,
        /// Frame pixels from the top.
        y: u32,
    },
    /// The window got the keyboard.
    FocusGained,
    /// The window lost the keyboard. Every key counts as released.
    FocusLost,
    /// The window was closed, or the process was asked to end.
    Quit,
}

/// Anything that can be held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key of the keyboard.
    Key(Key),
    /// A button of any controller.
    Pad(Pad),
}

/// A controller's button, by position. The left stick counts as the direction pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pad {
    /// Left on the direction pad or the stick.
    Left,
    /// Right on the direction pad or the stick.
    Right,
    /// Up on the direction pad or the stick.
    Up,
    /// Down on the direction pad or the stick.
    Down,
    /// The bottom face button: A on an Xbox controller.
    South,
    /// The right face button.
    East,
    /// The left face button.
    West,
    /// The top face button.
    North,
    /// Start, or Options.
    Start,
    /// Select, or Back.
    Select,
    /// The upper left shoulder button: LB, or L1.
    LeftShoulder,
    /// The upper right shoulder button.
    RightShoulder,
    /// The left trigger, pulled about half way or more.
    LeftTrigger,
    /// The right trigger.
    RightTrigger,
}

impl Control {
    /// The usual meaning: arrows, WASD and the direction pad move; Space and South jump; X, K
    /// and West dash; Shift and the right shoulder run. The four actions are on C, V, Q and E, on J,
    /// L, U and I, and on North, the left shoulder, the right trigger and the left trigger.
    pub const fn default_buttons(self) -> Buttons {
        match self {
            Self::Key(Key::Left | Key::A) | Self::Pad(Pad::Left) => Buttons::LEFT,
            Self::Key(Key::Right | Key::D) | Self::Pad(Pad::Right) => Buttons::RIGHT,
            Self::Key(Key::Up | Key::W) | Self::Pad(Pad::Up) => Buttons::UP,
            Self::Key(Key::Down | Key::S) | Self::Pad(Pad::Down) => Buttons::DOWN,
            Self::Key(Key::Space) | Self::Pad(Pad::South) => Buttons::JUMP,
            Self::Key(Key::X | Key::K) | Self::Pad(Pad::West) => Buttons::DASH,
            Self::Key(Key::LeftShift | Key::RightShift) | Self::Pad(Pad::RightShoulder) => {
                Buttons::RUN
            }
            Self::Key(Key::C | Key::J) | Self::Pad(Pad::North) => Buttons::ACTION1,
            Self::Key(Key::V | Key::L) | Self::Pad(Pad::LeftShoulder) => Buttons::ACTION2,
            Self::Key(Key::Q | Key::U) | Self::Pad(Pad::RightTrigger) => Buttons::ACTION3,
            Self::Key(Key::E | Key::I) | Self::Pad(Pad::LeftTrigger) => Buttons::ACTION4,
            _ => Buttons::NONE,
        }
    }
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<Pad> for Control {
    fn from(pad: Pad) -> Self {
        Self::Pad(pad)
    }
}
