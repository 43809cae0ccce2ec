//! The sets of states that a sweep keeps and steps.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use tilehop_core::internals::{Moment, Plan};
use tilehop_core::{Player, Units};

use super::flanks::Flank;
use super::spans::Span;

/// The number of a [`Memory`](tilehop_core::internals::Memory).
pub type Context = u32;

/// The number of one value of a game's own actors. Those that a sweep begins with are 0.
pub type Actors = u32;

/// A state without its x, its `vx` and its coins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode {
    pub moment: Moment,
    pub context: Context,
    /// It also stands for so many values of y below its own. The step treats them all alike.
    pub depth: Units,
    /// Whether those are part of a band, which they are widened to again after each tick.
    pub is_loose: bool,
    pub flank: Flank,
    /// Always 0 during the engine's step, which cannot see them.
    pub actors: Actors,
}

/// Of only the fields that tell most modes apart, as a sweep spends much of its time here.
impl Hash for Mode {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (Player { y, vy, jump, dash, .. }, pair) =
            (self.player(), |a: u32, b: u32| u64::from(a) << 32 | u64::from(b));
        let flags =
            u8::from(jump.cuttable) | u8::from(self.is_loose) << 1 | jump.air_jumps_used << 2;
        let way = (3 * dash.x + dash.y) as u8;
        let bytes = [
            flags,
            jump.coyote,
            jump.rising,
            jump.kick as u8,
            dash.left,
            dash.used,
            way,
            self.depth as u8,
        ];
        hasher.write_u64(pair(*y as u32, *vy as u32));
        hasher
            .write_u64(pair(self.context, self.moment.clock as u32 ^ self.actors.rotate_left(12)));
        hasher.write_u64(u64::from_le_bytes(bytes));
    }
}

impl Mode {
    pub const fn player(&self) -> &Player {
        &self.moment.player
    }

    pub const fn ys(&self) -> RangeInclusive<Units> {
        self.player().y..=self.player().y + self.depth
    }

    /// The mode without the walls that it senses, and those as bits that no speed uses. A stored
    /// span has them in its `vx`, or each mode would be three. Only steering reads them.
    pub fn pack(mut self) -> (Self, Units) {
        let senses = &mut self.moment.player.senses;
        let [left, right] = [&mut senses.wall_left, &mut senses.wall_right].map(std::mem::take);
        (self, Units::from(left) | Units::from(right) << 1)
    }

    /// The whole mode of a stored span, and its true `vx`.
    pub const fn unpack(mut self, vx: Units) -> (Self, Units) {
        let senses = &mut self.moment.player.senses;
        (senses.wall_left, senses.wall_right) = (vx & 1 != 0, vx & 2 != 0);
        (self, vx & !3)
    }

    pub const fn at(mut self, ys: &RangeInclusive<Units>) -> Self {
        let is_same = *ys.start() == self.player().y && *ys.end() == *ys.start() + self.depth;
        (self.moment.player.y, self.depth) = (*ys.start(), *ys.end() - *ys.start());
        self.is_loose |= !is_same;
        self
    }

    pub const fn exactly_at(mut self, y: Units) -> Self {
        (self.moment.player.y, self.depth, self.is_loose) = (y, 0, false);
        self
    }
}

/// What a tick has decided so far, besides the mode.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Course {
    pub plan: Plan,
    /// Whether a jump was cut short or made in the air to get here.
    pub is_variation: bool,
    /// Whether the tick can end at too many heights to keep apart, as when a wall or water brakes
    /// a fall.
    pub is_widened: bool,
    /// That of the mode which began the tick.
    pub flank: Flank,
}

/// States that differ only in x and `vx`, part of the way through a tick.
pub struct Batch {
    pub mode: Mode,
    pub course: Course,
    pub spans: Vec<Span>,
}

impl Batch {
    pub fn new(mode: Mode, spans: Vec<Span>) -> Self {
        Self { mode, course: Course::default(), spans }
    }

    /// The same but for its positions.
    pub const fn with(&self, spans: Vec<Span>) -> Self {
        Self { spans, ..*self }
    }
}
