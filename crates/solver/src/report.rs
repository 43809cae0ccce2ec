//! What `validate` answers.

use std::fmt;

use tilehop_core::{Cell, Feature, Item, Requirement, Script, Ticks};

use crate::{Area, BroadQuestion};

/// All that was learnt about one level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Whether it can be finished.
    pub verdict: Verdict,
    /// Traps first, then skips, lost pickups, deadly spawns and tight jumps.
    pub findings: Vec<Finding>,
    /// How far each further check got. No findings means little unless it ran to its end.
    pub checks: Checks,
    /// Why a check is [`Check::Incomplete`], if one is.
    pub incomplete: Option<Reason>,
    /// The cells that the player was seen to reach. After a quick check it is only the winning
    /// run's, or all that a proof could not rule out.
    pub area: Area,
    /// If the level is impossible or undecided, the cell of `area` that is nearest to a goal.
    pub closest: Option<Cell>,
    /// What a game's own rules did that made the proofs slow, the costliest first.
    pub broad_questions: Vec<BroadQuestion>,
}

/// Whether a level can be finished. There will be no fifth answer, so match all four.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This script was played back by the ordinary step, and won.
    Finishable(Script),
    /// Proved by a method that can only overestimate where the player gets.
    #[non_exhaustive]
    Impossible {
        /// The cell of the report's area that is nearest to a goal.
        closest: Cell,
    },
    /// Neither was shown.
    Undecided(Reason),
    /// The stage has no goal.
    NoGoal,
}

/// Why a question stayed open.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The budget's time ran out.
    OutOfTime,
    /// The budget's work ran out.
    OutOfWork,
    /// The search that could settle it needs more than the budget's memory.
    OutOfMemory,
    /// The budget's flag was set.
    Cancelled,
    /// No winning run was found, and this may help the player in a way that no proof covers.
    NotModelled(String),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self {
            Self::OutOfTime => "the time budget ran out",
            Self::OutOfWork => "the work budget ran out",
            Self::OutOfMemory => "the memory cap was reached",
            Self::Cancelled => "the search was cancelled",
            Self::NotModelled(what) => {
                return write!(f, "no winning run was found, and no proof covers this: {what}");
            }
        };
        write!(f, "{cause} before a winning run or a proof was found")
    }
}

/// Why a search ended without a run. Neither proves that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoRun {
    /// A larger budget may find one.
    Stopped(Reason),
    /// It tried all that it tells apart, so a larger budget will not help.
    NothingLeft,
}

impl fmt::Display for NoRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stopped(reason) => reason.fmt(f),
            Self::NothingLeft => {
                f.write_str("the search for a winning run had nothing left to try")
            }
        }
    }
}

impl std::error::Error for NoRun {}

/// Something wrong with a level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// A trap: from there no goal can be reached, not even by dying. It is proved.
    #[non_exhaustive]
    SoftLock {
        /// The place, the door, the checkpoint, the pickup, the enemy or what was set off.
        cell: Cell,
        /// What springs it.
        cause: Trap,
        /// Walks into it.
        script: Script,
    },
    /// No run collects this. It is proved.
    #[non_exhaustive]
    UnreachablePickup {
        /// Where it is.
        cell: Cell,
        /// What it is.
        feature: Feature,
    },
    /// Every way found to the goal needs a precisely timed jump, and the best needs one here.
    #[non_exhaustive]
    TightInput {
        /// Where the player takes off.
        cell: Cell,
        /// On how many ticks in a row the jump works, at best.
        ticks: Ticks,
    },
    /// A winning run that does not do what the stage [requires](tilehop_core::Stage::requirements).
    #[non_exhaustive]
    Skip {
        /// The first of the cells that it avoids, or else where it wins.
        cell: Cell,
        /// What it avoids.
        requirement: Requirement,
        /// The run. It has been played back.
        script: Script,
    },
    /// A player who presses nothing dies within a second of appearing here. It is looked for only
    /// with [`Options::deadly_spawns`](crate::Options::deadly_spawns).
    #[non_exhaustive]
    DeadlySpawn {
        /// The start, or a checkpoint.
        cell: Cell,
        /// How long they live.
        ticks: Ticks,
    },
}

impl Finding {
    /// Its name in reports, and in a level's `allow` list.
    pub const fn code(&self) -> &'static str {
        match self {
            Self::SoftLock { .. } => "soft-lock",
            Self::UnreachablePickup { .. } => "pickup-unreachable",
            Self::TightInput { .. } => "tight-input",
            Self::Skip { .. } => "skip",
            Self::DeadlySpawn { .. } => "deadly-spawn",
        }
    }

    /// Where it is.
    pub const fn cell(&self) -> Cell {
        match self {
            Self::SoftLock { cell, .. }
            | Self::UnreachablePickup { cell, .. }
            | Self::TightInput { cell, .. }
            | Self::Skip { cell, .. }
            | Self::DeadlySpawn { cell, .. } => *cell,
        }
    }
}

/// What springs a trap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trap {
    /// Being in this place.
    Place,
    /// Using a key on this door.
    Door,
    /// Touching this checkpoint.
    Checkpoint,
    /// Collecting this key or item.
    Pickup,
    /// Stomping this enemy, which is needed to bounce on or to die by.
    Stomp,
    /// Being in this place with too few keys.
    MissingKey,
    /// Being in this place without an item.
    MissingItem,
    /// Setting off what is in this cell, such as a switch, a crumbling block or a lift.
    Change,
}

/// A sentence without the position.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SoftLock { cause, .. } => {
                let who = match cause {
                    Trap::Place => "who gets here",
                    Trap::Door => "who uses a key on this door",
                    Trap::Checkpoint => "who touches this checkpoint",
                    Trap::Pickup => "who collects this",
                    Trap::Stomp => "who stomps this enemy too early",
                    Trap::MissingKey => "who gets here with too few keys",
                    Trap::MissingItem => "who gets here without the item that they need",
                    Trap::Change => "who sets this off and ends up on the wrong side",
                };
                write!(f, "a player {who} can no longer reach the goal, even by dying")
            }
            Self::UnreachablePickup { feature, .. } => {
                let what = match feature {
                    Feature::Coin => "coin",
                    Feature::Key => "key",
                    Feature::Item(Item::Speed) => "speed item",
                    Feature::Item(Item::DoubleJump) => "double-jump item",
                    Feature::Item(Item::Dash) => "dash item",
                    Feature::Item(Item::WallJump) => "wall-jump item",
                    Feature::CoinBlock => {
                        return f.write_str("this coin block cannot be bumped from below");
                    }
                    Feature::ItemBlock(_) => {
                        return f.write_str("this item block cannot be bumped from below");
                    }
                    _ => "pickup",
                };
                write!(f, "this {what} cannot be reached")
            }
            Self::Skip { requirement, .. } => {
                write!(f, "the level can be won without {requirement}")
            }
            Self::DeadlySpawn { ticks, .. } => {
                write!(f, "a player who appears here and presses nothing dies on tick {ticks}")
            }
            Self::TightInput { ticks, .. } => {
                let unit = if *ticks == 1 { "tick" } else { "ticks" };
                write!(
                    f,
                    "every way found needs a tight jump: the one from here must be timed within {ticks} {unit}"
                )
            }
        }
    }
}

/// How far each check got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checks {
    /// Whether every pickup can be collected.
    pub pickups: Check,
    /// Whether there are traps.
    pub soft_locks: Check,
    /// Whether the goal needs a tight jump.
    pub timing: Check,
    /// Whether each of the stage's requirements has a skip.
    pub requirements: Check,
}

/// How far one check got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Check {
    /// Every case is settled, by a run or by a proof. There is nothing more to find.
    Complete,
    /// It ran to its end, without proving that there is no more to find.
    Searched,
    /// The budget ran out, or a case stayed open.
    Incomplete,
    /// It was not asked for, or does not apply to this verdict.
    #[default]
    Skipped,
}
