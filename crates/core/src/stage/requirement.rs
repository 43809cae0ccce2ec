//! What a level means every winning run to do. It changes no run.

use core::fmt;

use crate::{Buttons, Cell, Event, Jump, Rect, Stage, TILE};

/// Something that every winning run is meant to do. One that does not is a skip.
///
/// ```
/// use tilehop_core::{Ability, Cell, Requirement, StageBuilder};
///
/// let mut builder = StageBuilder::from_text("P.C.G\n##S##");
/// builder.require(Requirement::Use(Ability::Spring));
/// builder.require(Requirement::Touch(Cell::new(2, 0).rect()));
/// assert_eq!(builder.build()?.requirements().len(), 2);
/// # Ok::<(), tilehop_core::StageError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Requirement {
    /// The run uses this at least once.
    Use(Ability),
    /// The run ends some tick overlapping these cells, or sets off a pickup, a checkpoint, a switch,
    /// a teleporter or a goal in them.
    Touch(Rect),
}

/// A way to get on, besides running and jumping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ability {
    /// A dash.
    Dash,
    /// A jump off a wall. Sliding down one is not.
    WallJump,
    /// A jump in the air.
    AirJump,
    /// A bounce off an enemy.
    Stomp,
    /// A spring's throw.
    Spring,
    /// Standing on a moving platform, or being moved by one.
    Platform,
    /// Taking hold of a ladder.
    Ladder,
    /// Being in water.
    Swim,
    /// Holding [`Buttons::ACTION1`], for a game's own rules.
    Action1,
    /// Holding [`Buttons::ACTION2`].
    Action2,
    /// Holding [`Buttons::ACTION3`].
    Action3,
    /// Holding [`Buttons::ACTION4`].
    Action4,
}

impl Ability {
    /// Each with its word in a level, and what a run that avoids it does without.
    const WORDS: [(Self, &'static str, &'static str); 12] = [
        (Self::Dash, "dash", "a dash"),
        (Self::WallJump, "wall-jump", "a wall jump"),
        (Self::AirJump, "air-jump", "a jump in the air"),
        (Self::Stomp, "stomp", "a stomp"),
        (Self::Spring, "spring", "a spring"),
        (Self::Platform, "platform", "a moving platform"),
        (Self::Ladder, "ladder", "a ladder"),
        (Self::Swim, "swim", "swimming"),
        (Self::Action1, "action1", "the button action1"),
        (Self::Action2, "action2", "the button action2"),
        (Self::Action3, "action3", "the button action3"),
        (Self::Action4, "action4", "the button action4"),
    ];

    /// Every ability.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::WORDS.into_iter().map(|entry| entry.0)
    }

    /// Its word in a level, such as `wall-jump`.
    pub const fn name(self) -> &'static str {
        Self::WORDS[self as usize].1
    }
}

#[doc(hidden)]
impl Requirement {
    #[inline]
    pub const fn is_met_by(self, event: Event) -> bool {
        match (self, event) {
            (Self::Use(Ability::Dash), Event::Dashed)
            | (Self::Use(Ability::WallJump), Event::Jumped(Jump::Wall))
            | (Self::Use(Ability::AirJump), Event::Jumped(Jump::Air))
            | (Self::Use(Ability::Stomp), Event::Stomped(_))
            | (Self::Use(Ability::Spring), Event::Sprang)
            | (Self::Use(Ability::Ladder), Event::GrabbedLadder)
            | (Self::Use(Ability::Swim), Event::EnteredWater) => true,
            (_, Event::Coin(cell) | Event::Key(cell) | Event::Item(_, cell))
            | (_, Event::Checkpoint(cell) | Event::Switched(cell)) => self.covers(cell),
            _ => false,
        }
    }

    /// Whether it is to touch this cell, among others.
    #[inline]
    pub const fn covers(self, cell: Cell) -> bool {
        matches!(self, Self::Touch(zone) if zone.overlaps(cell.rect()))
    }

    /// The button that it is to hold, if any.
    pub const fn button(self) -> Buttons {
        match self {
            Self::Use(Ability::Action1) => Buttons::ACTION1,
            Self::Use(Ability::Action2) => Buttons::ACTION2,
            Self::Use(Ability::Action3) => Buttons::ACTION3,
            Self::Use(Ability::Action4) => Buttons::ACTION4,
            _ => Buttons::NONE,
        }
    }

    /// With a box grown to whole cells. None unless that lies within `bounds`.
    pub fn within(self, bounds: Rect) -> Option<Self> {
        let Self::Touch(Rect { x, y, width, height }) = self else { return Some(self) };
        let fits = |start: i32, length: i32, end: i32| {
            (0..end).contains(&start) && (1..=end - start).contains(&length)
        };
        (fits(x, width, bounds.right()) && fits(y, height, bounds.bottom())).then(|| {
            let corner = |x: i32, y: i32| Cell::new(x / TILE, y / TILE).rect();
            Self::Touch(corner(x, y).union(corner(x + width - 1, y + height - 1)))
        })
    }
}

/// What a skip does without, as in "a wall jump".
impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Use(ability) => f.write_str(Ability::WORDS[ability as usize].2),
            Self::Touch(Rect { width: TILE, height: TILE, .. }) => {
                f.write_str("touching this cell")
            }
            Self::Touch(Rect { width, height, .. }) => {
                write!(
                    f,
                    "touching the {} by {} cells that begin here",
                    width / TILE,
                    height / TILE
                )
            }
        }
    }
}

impl Stage {
    /// The most requirements that a stage can have. Each costs a proof.
    #[doc(hidden)]
    pub const MAX_REQUIREMENTS: usize = 256;

    /// What every winning run is meant to do. They are no part of the [checksum](Self::checksum).
    pub fn requirements(&self) -> &[Requirement] {
        &self.requirements
    }
}
