//! What the player meets on the way: pickups, hazards, doors, blocks and enemies.
//!
//! A move is tested along its whole length, so that nothing is skipped at speed. Where several
//! things are met at once, the outcome does not depend on left and right.

use crate::stage::traits;
use crate::{Cell, Death, Event, Feature, Item, Rect, Side, State, Status, World};

impl World {
    /// Meets all that `path` overlaps. A goal wins even if spikes are in the same move.
    #[inline]
    pub(super) fn touch(&self, state: &mut State, path: Rect, events: &mut dyn FnMut(Event)) {
        if self.stage.traits_in(path) & traits::FEATURE != 0 {
            self.touch_features(state, path, events);
        }
    }

    fn touch_features(&self, state: &mut State, path: Rect, events: &mut dyn FnMut(Event)) {
        let (mut won, mut hurt) = (false, false);
        let (mut checkpoint, mut tied) = (None::<Cell>, false);
        for cell in path.cells() {
            match self.stage.tile(cell).feature {
                Some(Feature::Goal) => won = true,
                Some(Feature::Spikes) => hurt |= Feature::spikes_in(cell).overlaps(path),
                Some(Feature::Checkpoint) => {
                    tied |=
                        checkpoint.replace(cell).is_some_and(|other| other.column != cell.column);
                }
                Some(feature @ (Feature::Coin | Feature::Key | Feature::Item(_))) => {
                    self.collect(state, cell, feature, events);
                }
                Some(Feature::Door | Feature::CoinBlock | Feature::ItemBlock(_)) | None => {}
            }
        }
        if let Some(cell) =
            checkpoint.filter(|&cell| !tied && state.progress.checkpoint != Some(cell))
        {
            state.progress.checkpoint = Some(cell);
            events(Event::Checkpoint(cell));
        }
        if won {
            Self::win(state, events);
        } else if hurt {
            self.kill(state, Death::Spikes, events);
        }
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
            _ => index.tool(cell).is_some_and(|at| progress.tools.insert(at)),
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
                match item {
                    Item::Speed => progress.speed = true,
                    Item::DoubleJump => progress.double_jump = true,
                }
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
    }

    /// With too few keys for all the doors in `strip` none opens, since no choice would mirror.
    pub(crate) fn open_doors(&self, state: &mut State, strip: Rect, events: &mut dyn FnMut(Event)) {
        if self.stage.traits_in(strip) & traits::DOOR == 0 {
            return;
        }
        let doors =
            || strip.cells().filter_map(|cell| Some((cell, self.stage.index().door(cell)?)));
        let progress = &mut state.progress;
        let mut last = None;
        let closed = doors()
            .filter(|&(_, door)| {
                !progress.opened.contains(door) && last.replace(door) != Some(door)
            })
            .count();
        if closed <= progress.keys as usize {
            for (cell, door) in doors() {
                if progress.opened.insert(door) {
                    progress.keys -= 1;
                    events(Event::DoorOpened(cell));
                }
            }
        }
    }

    /// Sideways, only an enemy's lower half hurts: higher up, this tick may still end in a stomp.
    #[inline]
    pub(super) fn run_into_enemies(
        &self,
        state: &mut State,
        path: Rect,
        events: &mut dyn FnMut(Event),
    ) {
        if self.patrols.may_be_in(path)
            && self.enemies_in(state, path).any(|enemy| !comes_from_above(path, enemy.rect))
        {
            self.kill(state, Death::Enemy, events);
        }
    }

    /// Coming down on an enemy's upper half stomps it, and all others as high. Any other contact
    /// hurts, but for rising out of that upper half.
    #[inline]
    pub(super) fn drop_onto_enemies(
        &self,
        state: &mut State,
        from: Rect,
        to: Rect,
        events: &mut dyn FnMut(Event),
    ) {
        let path = from.union(to);
        if !self.patrols.may_be_in(path) {
            return;
        }
        let (mut highest, mut hurt) = (None, false);
        for enemy in self.enemies_in(state, path) {
            if !comes_from_above(from, enemy.rect) {
                hurt = true;
            } else if to.y >= from.y {
                // Enemies come in order of height.
                highest.get_or_insert(enemy.rect.y);
            }
        }
        if hurt {
            self.kill(state, Death::Enemy, events);
        }
        let Some(top) = highest.filter(|_| state.status == Status::Playing) else { return };
        for (id, patrol) in self.patrols.near(path).filter(|(_, patrol)| patrol.zone.y == top) {
            if patrol.walker_at(id, state.clock).rect.overlaps(path) && state.stomped.insert(id) {
                events(Event::Stomped(id));
            }
        }
        self.bounce(state, top);
    }

    /// Puts the player's feet on `top`, as far as there is room, and throws them up from there.
    pub(crate) fn bounce(&self, state: &mut State, top: crate::Units) {
        let rect = self.player_rect(state);
        state.player.y =
            self.terrain(state).sweep_y(rect, (top - rect.bottom()).min(0), false).rect.y;
        state.player.launch(self.constants.stomp_speed, self.constants.variable_jump);
        state.player.jump.air_jumps_used = 0;
    }
}

pub(crate) const fn comes_from_above(player: Rect, enemy: Rect) -> bool {
    player.bottom() <= enemy.y + enemy.height / 2
}
