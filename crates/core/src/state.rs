//! All that changes in play. It is small and comparable, so that runs can be saved and searched.

use crate::collision::Footing;
use crate::marks::Marks;
use crate::{Cell, Checksum, Item, Surface, Units};

/// How a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Under the player's control.
    Playing,
    /// Waiting to respawn.
    Dead,
    /// Over: further steps change nothing.
    Won,
}

/// How deep in water the player is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Immersion {
    #[default]
    Dry,
    /// The body's middle is in water and its head is out, so a full jump is possible.
    Afloat,
    Under,
}

/// What the player is touching. It is sensed at the end of a tick, so that the next tick's
/// buttons can be interpreted without looking at the stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Senses {
    pub footing: Option<Footing>,
    pub water: Immersion,
    pub at_ladder: bool,
    pub over_ladder: bool,
    /// Sensed only in the air, and only with `wall_jump`.
    pub wall_left: bool,
    pub wall_right: bool,
}

/// What the jump button can do next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct JumpState {
    /// Ticks left in which a jump still counts as from the ground.
    pub coyote: u8,
    /// Ticks left in which an early press still counts.
    pub buffer: u8,
    pub air_jumps_used: u8,
    /// The button must come up before it can jump again.
    pub held: bool,
    /// Letting go now would cut the jump short.
    pub cuttable: bool,
}

/// The player's body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Player {
    /// The left edge.
    pub x: Units,
    /// The top edge.
    pub y: Units,
    /// Units a tick, to the right.
    pub vx: Units,
    /// Units a tick, downward.
    pub vy: Units,
    /// Whether they hold a ladder.
    pub climbing: bool,
    #[doc(hidden)]
    pub senses: Senses,
    #[doc(hidden)]
    pub jump: JumpState,
}

impl Player {
    /// Whether they stand on something.
    #[inline]
    pub const fn is_grounded(&self) -> bool {
        self.senses.footing.is_some()
    }

    /// Whether the middle of their body is in water.
    #[inline]
    pub fn is_swimming(&self) -> bool {
        self.senses.water != Immersion::Dry
    }

    /// Sends the player up. Whatever the button does, it counts as held and spent, so an early
    /// press and a timely one lead to the same state, and a search need try only the second.
    pub(crate) fn launch(&mut self, speed: Units, cuttable: bool) {
        self.vy = -speed;
        self.climbing = false;
        self.senses.footing = None;
        self.jump = JumpState { coyote: 0, buffer: 0, held: true, cuttable, ..self.jump };
    }
}

/// What the player has done that changes where they can go. It outlasts death.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Progress {
    pub tools: Marks,
    pub opened: Marks,
    pub keys: u32,
    pub speed: bool,
    pub double_jump: bool,
    pub checkpoint: Option<Cell>,
}

/// One moment of a run. Clone it to save it; step the clone to go on from there.
///
/// A state belongs to the [`World`](crate::World) that made it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct State {
    #[doc(hidden)]
    pub player: Player,
    #[doc(hidden)]
    pub status: Status,
    #[doc(hidden)]
    pub respawn_in: u16,
    #[doc(hidden)]
    pub clock: u64,
    #[doc(hidden)]
    pub progress: Progress,
    #[doc(hidden)]
    pub stomped: Marks,
    #[doc(hidden)]
    pub coins: Marks,
}

impl State {
    /// The player's body.
    #[inline]
    pub const fn player(&self) -> &Player {
        &self.player
    }

    /// Whether the player is alive, dead or has won.
    #[inline]
    pub const fn status(&self) -> Status {
        self.status
    }

    /// The time that places enemies and platforms. It is no timer: it starts over at a respawn and
    /// when all their paths repeat, and stays at 0 where nothing moves.
    pub const fn clock(&self) -> u64 {
        self.clock
    }

    /// Coins collected.
    pub fn coins(&self) -> u32 {
        self.coins.count()
    }

    /// Keys in hand.
    pub const fn keys(&self) -> u32 {
        self.progress.keys
    }

    /// Whether the item has been collected.
    pub const fn has(&self, item: Item) -> bool {
        match item {
            Item::Speed => self.progress.speed,
            Item::DoubleJump => self.progress.double_jump,
        }
    }

    /// The checkpoint that was touched last.
    pub const fn checkpoint(&self) -> Option<Cell> {
        self.progress.checkpoint
    }

    /// A portable hash of the whole state.
    pub fn checksum(&self) -> u64 {
        let Player { x, y, vx, vy, climbing, senses, jump } = self.player;
        let footing = senses.footing.map_or(0, |footing| {
            let surface = match footing.surface {
                Surface::Plain => 1,
                Surface::Ice => 2,
                Surface::Spring => 3,
            };
            2 * surface + u8::from(footing.thin)
        });
        let checkpoint = self.progress.checkpoint.unwrap_or(Cell::new(-1, -1));
        let mut sum = Checksum::new();
        sum.write_all([x, y, vx, vy, checkpoint.column, checkpoint.row]);
        sum.write_bytes(&[footing, senses.water as u8, self.status as u8]);
        sum.write_bytes(&[jump.coyote, jump.buffer, jump.air_jumps_used]);
        sum.write_bytes(&[climbing, jump.held, jump.cuttable].map(u8::from));
        sum.write_bytes(&[senses.at_ladder, senses.over_ladder].map(u8::from));
        sum.write_bytes(&[senses.wall_left, senses.wall_right].map(u8::from));
        sum.write_all([self.clock, self.respawn_in.into()]);
        // Keys in hand and items follow from these.
        for marks in [&self.progress.tools, &self.progress.opened, &self.stomped, &self.coins] {
            sum.write_all(marks.words());
        }
        sum.value()
    }
}
