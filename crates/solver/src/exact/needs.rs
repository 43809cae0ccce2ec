//! What hooks have been seen to do that a sweep must allow for from its start. It begins by
//! allowing for nothing, and starts over whenever it meets more.

use tilehop_core::internals::{self, Marks};
use tilehop_core::{Feature, Player, State, TILE, Units};

use super::spans::snap;
use super::stepper::Stepper;
use super::{Halt, Reach};
use crate::target::Target;

/// A hook that sees the whole state is called for each set of the coins.
pub const MOST_COINS_APART: usize = 8;

#[derive(Clone, Default)]
pub struct Needs {
    /// The fastest along x that a hook has set, the most that it has added, and the fastest along y.
    speed: Units,
    carry: Units,
    rise: Units,
    /// Whether a hook asks for the exact height, so that a band would cost a call for each.
    pub asks_height: bool,
    pub asks_state: bool,
    pub asks_coins: bool,
    /// How many coins can be collected, besides those that the sweep began with. A sweep forgets
    /// which are, so a hook is told of any of them. Only those that it has met are counted, or a
    /// door that opens for the coin behind it would open.
    pub coins: u32,
    /// Each set of those, once a hook has asked for the state. It is empty if they are too many.
    pub coin_sets: Vec<Marks>,
}

impl Needs {
    /// A hook may have left a carry in the first state.
    pub fn of(from: &State) -> Self {
        Self { carry: Units::from(from.player.senses.carry).abs(), ..Self::default() }
    }

    pub fn allow_in(&self, stepper: &mut Stepper<'_>) {
        stepper.top_speeds = stepper.top_speeds.map(|speed| speed.max(self.speed));
        stepper.bursts.x += self.carry;
        stepper.bursts.y = stepper.bursts.y.max(self.rise);
    }

    pub const fn carry(&self) -> Units {
        self.carry
    }
}

/// Margins double, so that a sweep starts over only a few times.
const fn margin_for(length: Units) -> Units {
    length.unsigned_abs().next_power_of_two() as Units
}

impl Reach<'_> {
    /// Fails if the sweep has not allowed for what a hook made of the player.
    pub(super) fn allow_for(&mut self, before: &Player, after: &Player) -> Result<(), Halt> {
        let (needs, stepper) = (&mut self.needs, &self.stepper);
        let carry = Units::from(after.senses.carry);
        if after.vx != before.vx && after.vx.abs() > stepper.top_speeds[0] {
            needs.speed = snap(after.vx.abs(), TILE / 32);
        } else if after.senses.carry != before.senses.carry && carry.abs() > needs.carry {
            needs.carry = margin_for(carry);
        } else if stepper.has_slopes && after.vy != before.vy && after.vy.abs() > stepper.bursts.y {
            needs.rise = margin_for(after.vy);
        } else if (after.x | after.vx | carry) & (stepper.stride - 1) != 0 {
            return Err(Halt::OffStride);
        } else {
            return Ok(());
        }
        Err(Halt::Outgrown)
    }

    /// At the end of a sweep, fails if it met coins that its hooks were not told of.
    pub(super) fn allow_for_coins_met(&mut self) -> Result<(), Halt> {
        if !self.needs.asks_coins && !self.needs.asks_state {
            return Ok(());
        }
        let (world, mut state) = (self.scope.world, self.from.clone());
        let is_coin = |cell| {
            matches!(world.stage().tile(cell).feature, Some(Feature::Coin | Feature::CoinBlock))
                && !world.is_spent(&self.from, cell)
        };
        let cell_of = |target: &Target| match *target {
            Target::Pickup(cell) if is_coin(cell) => Some(cell),
            _ => None,
        };
        let mut cells: Vec<_> = self.met.keys().filter_map(cell_of).collect();
        // Each sweep meets all that the one before it met, so the count tells.
        if cells.len() as u32 <= self.needs.coins {
            return Ok(());
        } else if self.needs.asks_state && cells.len() > MOST_COINS_APART {
            return Err(Halt::NotCovered);
        }
        cells.sort_unstable();
        self.needs.coins = cells.len() as u32;
        self.needs.coin_sets.clear();
        for set in (0..1 << cells.len().min(MOST_COINS_APART)).filter(|_| self.needs.asks_state) {
            state.coins.clone_from(&self.from.coins);
            let taken = cells.iter().enumerate().filter(|(nth, _)| set >> nth & 1 == 1);
            taken.for_each(|(_, &cell)| internals::meet(world, &mut state, cell));
            self.needs.coin_sets.push(state.coins.clone());
        }
        Err(Halt::Outgrown)
    }
}
