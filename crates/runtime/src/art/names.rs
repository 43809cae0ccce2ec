//! Names for the rows of the sheets.

use tilehop_assets::{self as assets, Sheet};

/// The look of a world: its ground, plants, enemy and background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Grass under a blue sky.
    #[default]
    Meadow,
    /// Sand and coral under the sea.
    Sea,
    /// Snow at dusk.
    Peak,
    /// Orange blocks.
    Classic,
    /// Brass and iron in a clockwork factory.
    Works,
    /// An overgrown temple at dusk.
    Ruins,
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] =
        &[Self::Meadow, Self::Sea, Self::Peak, Self::Classic, Self::Works, Self::Ruins];

    /// What a map's header calls it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Meadow => "meadow",
            Self::Sea => "sea",
            Self::Peak => "peak",
            Self::Classic => "classic",
            Self::Works => "works",
            Self::Ruins => "ruins",
        }
    }

    /// The theme with this [`name`](Self::name), in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|theme| theme.name().eq_ignore_ascii_case(name))
    }

    /// The ground's sheet and the backdrop's.
    pub(super) fn sheets(self) -> (&'static Sheet, &'static Sheet) {
        match self {
            Self::Meadow => (&assets::MEADOW, &assets::MEADOW_BACKDROP),
            Self::Sea => (&assets::SEA, &assets::SEA_BACKDROP),
            Self::Peak => (&assets::PEAK, &assets::PEAK_BACKDROP),
            Self::Classic => (&assets::CLASSIC, &assets::CLASSIC_BACKDROP),
            Self::Works => (&assets::WORKS, &assets::WORKS_BACKDROP),
            Self::Ruins => (&assets::RUINS, &assets::RUINS_BACKDROP),
        }
    }

    /// The sheet of its caves' wall, if that is more than the two cells of the ground's sheet.
    pub(super) fn cave_sheet(self) -> Option<&'static Sheet> {
        match self {
            Self::Meadow => Some(&assets::MEADOW_CAVE),
            Self::Sea => Some(&assets::SEA_CAVE),
            Self::Peak => Some(&assets::PEAK_CAVE),
            Self::Classic => None,
            Self::Works => Some(&assets::WORKS_CAVE),
            Self::Ruins => Some(&assets::RUINS_CAVE),
        }
    }
}

/// A row of `things.png`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sprite {
    /// A spinning coin.
    Coin,
    /// A key.
    Key,
    /// The goal, a carrot.
    Goal,
    /// The speed item.
    SpeedItem,
    /// The double-jump item.
    JumpItem,
    /// A locked door.
    Door,
    /// A checkpoint that is not the current one.
    Checkpoint,
    /// The current checkpoint.
    CheckpointReached,
    /// Spikes that point up.
    Spikes,
    /// A spring: at rest, then three frames of a bounce.
    Spring,
    /// A block that holds a coin.
    CoinBlock,
    /// A block that holds an item.
    ItemBlock,
    /// A block that has been emptied.
    SpentBlock,
    /// A ladder.
    Ladder,
    /// A block of ice.
    Ice,
    /// The foam on top of water.
    Ripple,
    /// A puff of dust, fading.
    Dust,
    /// A sparkle, fading.
    Sparkle,
    /// A bubble, growing and bursting.
    Bubble,
    /// A stopwatch.
    Clock,
    /// A signpost.
    Sign,
    /// A gem, which the engine leaves to a game's own rules.
    Gem,
    /// Spikes with no floor under them.
    Burr,
}

/// A row of `player.png`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pose {
    /// Standing.
    #[default]
    Idle,
    /// Running.
    Run,
    /// Rising.
    Jump,
    /// Falling.
    Fall,
    /// On a ladder.
    Climb,
    /// In water.
    Swim,
    /// Dead.
    Die,
    /// Sliding down a wall.
    WallSlide,
    /// At the goal.
    Cheer,
}
