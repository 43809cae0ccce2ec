//! All that changes in play. It is small and comparable, so that runs can be saved and searched.

use alloc::boxed::Box;

use crate::collision::Footing;
use crate::marks::Marks;
use crate::wiring::Value;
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
    /// What the floor adds to the next move along x, in units.
    pub carry: i16,
    /// The speed at which the floor throws the player up, besides any spring tile's.
    pub throw: u16,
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
    /// Ticks left in which holding the button keeps gravity off.
    pub rising: u8,
    /// Ticks left in which a wall jump's kick does the steering. It is negative to the left.
    pub kick: i8,
}

#[doc(hidden)]
impl JumpState {
    /// Whether keeping the button down makes a difference.
    #[inline]
    pub const fn is_sustained(self) -> bool {
        self.cuttable || self.rising > 0
    }
}

/// What the dash button has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct DashState {
    /// Ticks left of the dash that is under way.
    pub left: u8,
    /// Its way along each axis: -1, 0 or 1.
    pub x: i8,
    pub y: i8,
    pub used: u8,
    /// The button must come up before it can dash again.
    pub held: bool,
}

/// What the tuning and the items in hand allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Abilities {
    pub run_speed: Units,
    pub air_jumps: u8,
    pub dashes: u8,
    pub wall_jump: bool,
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
    #[doc(hidden)]
    pub dash: DashState,
    /// With `auto_run`, the way that they run: -1 or 1. Otherwise 0.
    #[doc(hidden)]
    pub heading: i8,
    /// Whether a hook has protected them. It never outlasts the tick.
    #[doc(hidden)]
    pub guard: bool,
}

impl Player {
    /// Whether a dash is under way. Their speeds are then those that it will end with.
    #[inline]
    pub const fn is_dashing(&self) -> bool {
        self.dash.left > 0
    }

    /// Ends any rise or fall.
    #[doc(hidden)]
    #[inline]
    pub const fn stall(&mut self) {
        (self.vy, self.jump.cuttable, self.jump.rising) = (0, false, 0);
    }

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
        (self.senses.footing, self.senses.carry, self.senses.throw) = (None, 0, 0);
        self.jump =
            JumpState { coyote: 0, buffer: 0, held: true, cuttable, rising: 0, ..self.jump };
        self.dash = DashState { left: 0, x: 0, y: 0, ..self.dash };
    }
}

/// What the player has done that changes where they can go. It outlasts death.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Progress {
    pub keys_and_items: Marks,
    pub opened: Marks,
    pub keys: u32,
    pub items: Items,
    pub checkpoint: Option<Cell>,
}

/// A set of items.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Items {
    held: u8,
    /// Those that were carried in, or that a hook gave. No mark tells of them.
    given: u8,
}

#[doc(hidden)]
impl Items {
    pub(crate) const EACH: [Item; 4] = [Item::Speed, Item::DoubleJump, Item::Dash, Item::WallJump];

    #[inline]
    pub const fn has(self, item: Item) -> bool {
        self.held >> item as u8 & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Item> {
        Self::EACH.into_iter().filter(move |&item| self.has(item))
    }

    pub const fn was_given(self, item: Item) -> bool {
        self.given >> item as u8 & 1 == 1
    }

    pub const fn give(&mut self, item: Item) {
        self.given |= !self.held & 1 << item as u8;
        self.set(item, true);
    }

    pub const fn set(&mut self, item: Item, is_held: bool) {
        self.held = self.held & !(1 << item as u8) | (is_held as u8) << item as u8;
    }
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
    /// Those of the world's variables.
    #[doc(hidden)]
    pub values: Values,
    /// The way of a dash for which none is held: -1 or 1. It is 0 where no dash can be had.
    #[doc(hidden)]
    pub facing: i8,
}

/// A value for each variable. Most worlds have none, and then it costs next to nothing to copy.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Values(Option<Box<[Value]>>);

impl FromIterator<Value> for Values {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        Self(Some(Box::from_iter(values)).filter(|all| !all.is_empty()))
    }
}

impl core::ops::Deref for Values {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl core::ops::DerefMut for Values {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Value] {
        self.0.as_deref_mut().unwrap_or_default()
    }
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

    /// Keys in hand, whatever their ids.
    pub const fn keys(&self) -> u32 {
        self.progress.keys
    }

    /// Whether the item has been collected.
    pub const fn has(&self, item: Item) -> bool {
        self.progress.items.has(item)
    }

    /// The items in hand. [`World::carrying`](crate::World::carrying) takes them to another level.
    pub fn items(&self) -> impl Iterator<Item = Item> + use<> {
        self.progress.items.iter()
    }

    /// The checkpoint that was touched last.
    pub const fn checkpoint(&self) -> Option<Cell> {
        self.progress.checkpoint
    }

    /// A portable hash of the whole state.
    pub fn checksum(&self) -> u64 {
        let Player { x, y, vx, vy, climbing, senses, jump, dash, heading, guard: _ } = self.player;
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
        // Keys in hand, and the items that were found, follow from these.
        for marks in
            [&self.progress.keys_and_items, &self.progress.opened, &self.stomped, &self.coins]
        {
            sum.write_all(marks.words());
        }
        // Stored replays hold this sum, so what physics 1 began without counts only where it is used.
        let signed = [dash.x, dash.y, jump.kick, heading, self.facing].map(i32::from);
        let counts = [dash.left, dash.used, dash.held.into(), jump.rising].map(i32::from);
        let floor = [senses.carry.into(), senses.throw.into()];
        let added = || signed.into_iter().chain(counts).chain(floor);
        if added().any(|value| value != 0) {
            sum.write_all(added());
        }
        sum.write_all(self.values.iter().copied());
        sum.write_all(Some(self.progress.items.given).filter(|&given| given != 0));
        sum.value()
    }
}
