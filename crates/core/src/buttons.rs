//! One tick's input.

use core::fmt;
use core::ops::{BitOr, BitOrAssign};

/// The buttons held during one tick. This is all that the step ever learns from the player.
///
/// ```
/// use tilehop_core::Buttons;
///
/// let leap = Buttons::RIGHT | Buttons::JUMP;
/// assert!(leap.contains(Buttons::JUMP));
/// assert_eq!(leap.to_string(), "right jump");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Buttons(pub(crate) u16);

impl Buttons {
    /// Nothing held.
    pub const NONE: Self = Self(0);
    /// Run left. With [`RIGHT`](Self::RIGHT), it is neither.
    pub const LEFT: Self = Self(1);
    /// Run right.
    pub const RIGHT: Self = Self(2);
    /// Climb up. With [`DOWN`](Self::DOWN), it is neither.
    pub const UP: Self = Self(4);
    /// Climb down, or with a jump, drop through a one-way platform.
    pub const DOWN: Self = Self(8);
    /// Jump or swim.
    pub const JUMP: Self = Self(16);

    /// Dash, the way that is held.
    pub const DASH: Self = Self(32);
    /// Go at `run_speed`, where the tuning has a `walk_speed`.
    pub const RUN: Self = Self(64);
    /// For your own [`Rules`](crate::Rules). The engine reads none of the four.
    pub const ACTION1: Self = Self(128);
    /// For your own rules.
    pub const ACTION2: Self = Self(256);
    /// For your own rules.
    pub const ACTION3: Self = Self(512);
    /// For your own rules.
    pub const ACTION4: Self = Self(1024);

    pub(crate) const ALL: Self = Self((1 << Self::NAMED.len()) - 1);

    const NAMED: [(&'static str, Self); 11] = [
        ("left", Self::LEFT),
        ("right", Self::RIGHT),
        ("up", Self::UP),
        ("down", Self::DOWN),
        ("jump", Self::JUMP),
        ("dash", Self::DASH),
        ("run", Self::RUN),
        ("action1", Self::ACTION1),
        ("action2", Self::ACTION2),
        ("action3", Self::ACTION3),
        ("action4", Self::ACTION4),
    ];

    /// Each button that there is.
    pub(crate) fn each() -> impl Iterator<Item = Self> {
        Self::NAMED.into_iter().map(|named| named.1)
    }

    /// The button that replays call `name`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|named| named.1)
    }

    /// Whether all of `other` is held.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// These buttons with `other` let go.
    #[must_use]
    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Left and right swapped.
    #[must_use]
    pub const fn mirrored(self) -> Self {
        Self(self.0 & !3 | (self.0 & 1) << 1 | (self.0 & 2) >> 1)
    }

    /// -1 for left, 1 for right, 0 for both or neither.
    #[inline]
    pub const fn horizontal(self) -> i32 {
        self.contains(Self::RIGHT) as i32 - self.contains(Self::LEFT) as i32
    }

    /// -1 for up, 1 for down, 0 for both or neither.
    #[inline]
    pub const fn vertical(self) -> i32 {
        self.contains(Self::DOWN) as i32 - self.contains(Self::UP) as i32
    }
}

impl BitOr for Buttons {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The names of the held buttons with spaces between, as in a replay.
impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for (name, _) in Self::NAMED.iter().filter(|named| self.contains(named.1)) {
            write!(f, "{separator}{name}")?;
            separator = " ";
        }
        Ok(())
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Buttons({self})")
    }
}
