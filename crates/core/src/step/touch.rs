//! What the player meets on the way: pickups, spikes, doors, blocks and triggers.
//!
//! A move is tested along its whole length, so that nothing is skipped at speed. Where several
//! things are met at once, the outcome does not depend on left and right.

use super::triggers::Met;
use crate::stage::traits;
use crate::wiring::{On, Trigger};
use crate::{Cell, Death, Event, Feature, Rect, Side, State, World};

impl World {
    /// Meets all that `path` overlaps, in a move that began at `from`.
    #[inline]
    pub(super) fn touch<const RICH: bool>(
        &self,
        state: &mut State,
        from: Rect,
        path: Rect,
        events: &mut dyn FnMut(Event),
    ) {
        if self.may_touch::<RICH>(path) {
            self.touch_all(state, from, path, events);
        }
    }

    #[inline]
    pub(super) fn may_touch<const RICH: bool>(&self, path: Rect) -> bool {
        self.stage.traits_in(path) & traits::FEATURE != 0
            || (RICH && self.wiring.triggers_in(path).next().is_some())
    }

    fn touch_all(&self, state: &mut State, from: Rect, path: Rect, events: &mut dyn FnMut(Event)) {
        let mut met = Met::default();
        for cell in path.cells() {
            match self.stage.tile(cell).feature {
                Some(Feature::Goal) => met.won = true,
                Some(Feature::Spikes) if Feature::spikes_in(cell).overlaps(path) => {
                    met.hurt = Some(Death::Spikes);
                }
                Some(Feature::Checkpoint) => met.checkpoint(cell),
                Some(feature @ (Feature::Coin | Feature::Key | Feature::Item(_))) => {
                    self.collect(state, cell, feature, events);
                }
                Some(
                    Feature::Spikes | Feature::Door | Feature::CoinBlock | Feature::ItemBlock(_),
                )
                | None => {}
            }
        }
        if !self.wiring.triggers.is_empty() {
            let is_met = |trigger: &Trigger| {
                trigger.on == On::Touch || (trigger.on == On::Enter && !trigger.zone.overlaps(from))
            };
            self.fire(state, path, is_met, &mut met, events);
        }
        self.settle(state, &met, events);
    }

    /// If a straight move enters a teleporter, meets what lies before that, puts the player at the
    /// other end, and returns true.
    #[inline]
    pub(super) fn leave_by_exit(
        &self,
        state: &mut State,
        from: Rect,
        to: Rect,
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let Some((inside, exit)) = self.exit_on(state, from, to) else { return false };
        (state.player.x, state.player.y) = (inside.x, inside.y);
        self.touch::<true>(state, from, from.union(inside), events);
        self.send(state, exit, events);
        true
    }

    /// For a shove that collects nothing, such as a nudge past a corner. What it enters must act
    /// now, as the next move begins inside it. Returns whether it sent the player away.
    pub(super) fn enter(
        &self,
        state: &mut State,
        from: Rect,
        to: Rect,
        events: &mut dyn FnMut(Event),
    ) -> bool {
        if self.wiring.triggers.is_empty() {
            return false;
        }
        let (exit, mut met) = (self.exit_on(state, from, to), Met::default());
        let path = from.union(exit.map_or(to, |(inside, _)| inside));
        let is_met = |trigger: &Trigger| trigger.on == On::Enter && !trigger.zone.overlaps(from);
        self.fire(state, path, is_met, &mut met, events);
        self.settle(state, &met, events);
        exit.inspect(|&(_, exit)| self.send(state, exit, events)).is_some()
    }

    pub(crate) fn collect(
        &self,
        state: &mut State,
        cell: Cell,
        feature: Feature,
        events: &mut dyn FnMut(Event),
    ) {
        let (index, progress) = (self.stage.index(), &mut state.progress);
        let fresh = match feature {
            Feature::Coin | Feature::CoinBlock => {
                index.coin(cell).is_some_and(|at| state.coins.insert(at))
            }
            _ => index.key_or_item(cell).is_some_and(|at| progress.keys_and_items.insert(at)),
        };
        if !fresh {
            return;
        }
        if feature.is_solid() {
            events(Event::Bumped(cell));
        }
        events(match feature {
            Feature::Key => {
                progress.keys += 1;
                Event::Key(cell)
            }
            Feature::Item(item) | Feature::ItemBlock(item) => {
                progress.items.set(item, true);
                Event::Item(item, cell)
            }
            _ => Event::Coin(cell),
        });
    }

    /// Opens the doors and empties the blocks that the player's `side` has hit.
    #[inline]
    pub(super) fn strike(
        &self,
        state: &mut State,
        rect: Rect,
        side: Side,
        is_dash: bool,
        events: &mut dyn FnMut(Event),
    ) {
        let strip = rect.beyond(side);
        if state.progress.keys > 0 {
            self.open_doors(state, strip, events);
        }
        if side == Side::Top {
            for cell in strip.cells() {
                if let Some(block @ (Feature::CoinBlock | Feature::ItemBlock(_))) =
                    self.stage.tile(cell).feature
                {
                    self.collect(state, cell, block, events);
                }
            }
        }
        if !self.wiring.triggers.is_empty() {
            self.strike_triggers(state, strip, (side == Side::Top, is_dash), events);
        }
    }

    #[inline(never)]
    fn strike_triggers(
        &self,
        state: &mut State,
        strip: Rect,
        (is_bump, is_dash): (bool, bool),
        events: &mut dyn FnMut(Event),
    ) {
        let is_met = |trigger: &Trigger| match trigger.on {
            On::Bump => is_bump,
            On::Ram => is_dash,
            On::Touch | On::Enter | On::Stand => false,
        };
        let mut met = Met::default();
        self.fire(state, strip, is_met, &mut met, events);
        self.settle(state, &met, events);
    }

    /// With too few keys for all the doors of one id in `strip` none of those opens, since no
    /// choice would mirror.
    pub(crate) fn open_doors(&self, state: &mut State, strip: Rect, events: &mut dyn FnMut(Event)) {
        if self.stage.traits_in(strip) & traits::DOOR == 0 {
            return;
        }
        let (index, progress) = (self.stage.index(), &mut state.progress);
        let doors = || strip.cells().filter_map(|cell| Some((cell, index.door(cell)?)));
        for (cell, door) in doors() {
            let (lock, mut last) = (index.lock_of_door[door], None);
            let is_closed = |&(_, other): &(Cell, usize)| {
                index.lock_of_door[other] == lock
                    && !progress.opened.contains(other)
                    && last.replace(other) != Some(other)
            };
            let closed = doors().filter(is_closed).count();
            if closed <= index.keys_for(lock, progress) as usize && progress.opened.insert(door) {
                progress.keys -= 1;
                events(Event::DoorOpened(cell));
            }
        }
    }
}
