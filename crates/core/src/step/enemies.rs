//! Meeting what moves and hurts: walkers, and menaces on paths.

use super::ARC_GRID;
use crate::wiring::Menace;
use crate::{Death, Event, Rect, State, Status, TILE, Units, World};

/// A shot is heard from so far away.
const EARSHOT: Units = 16 * TILE;

impl World {
    /// Sideways, only an enemy's lower half hurts: higher up, this tick may still end in a stomp.
    #[inline]
    pub(super) fn run_into_enemies<const RICH: bool>(
        &self,
        state: &mut State,
        path: Rect,
        events: &mut dyn FnMut(Event),
    ) {
        if self.patrols.may_be_in(path)
            && self.enemies_in(state, path).any(|enemy| !comes_from_above(path, enemy.rect))
        {
            self.hurt(state, Death::Enemy, events);
        }
        if RICH && !self.wiring.menaces.is_empty() {
            self.brush_menaces(state, path, path, events);
        }
    }

    /// Coming down on an enemy's upper half stomps it, and all others as high. Any other contact
    /// hurts, but for rising out of that upper half. Returns whether the player bounced.
    #[inline]
    pub(super) fn drop_onto_enemies<const RICH: bool>(
        &self,
        state: &mut State,
        from: Rect,
        to: Rect,
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let path = from.union(to);
        if RICH && !self.wiring.menaces.is_empty() {
            self.brush_menaces(state, from, path, events);
        }
        let mut bounced =
            self.patrols.may_be_in(path) && self.drop_onto_walkers(state, from, to, events);
        if RICH
            && !self.wiring.menaces.is_empty()
            && to.y >= from.y
            && state.status == Status::Playing
        {
            bounced |= self.stomp_menaces(state, from, path, events);
        }
        bounced
    }

    #[inline]
    fn drop_onto_walkers(
        &self,
        state: &mut State,
        from: Rect,
        to: Rect,
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let (path, mut highest, mut hurt) = (from.union(to), None, false);
        for enemy in self.enemies_in(state, path) {
            if !comes_from_above(from, enemy.rect) {
                hurt = true;
            } else if to.y >= from.y {
                // Enemies come in order of height.
                highest.get_or_insert(enemy.rect.y);
            }
        }
        if hurt {
            self.hurt(state, Death::Enemy, events);
        }
        let Some(top) = highest.filter(|_| state.status == Status::Playing) else { return false };
        for (id, patrol) in self.patrols.near(path).filter(|(_, patrol)| patrol.zone.y == top) {
            if patrol.walker_at(id, state.clock).rect.overlaps(path) && state.stomped.insert(id) {
                events(Event::Stomped(id));
            }
        }
        self.bounce(state, top);
        true
    }

    /// The menaces that overlap `area` now.
    pub(crate) fn menaces_in(
        &self,
        state: &State,
        area: Rect,
    ) -> impl Iterator<Item = (&Menace, Rect)> {
        let near = self.wiring.menaces_near(area);
        near.filter_map(|(_, menace)| Some((menace, menace.rect_in(state)?)))
            .filter(move |(_, rect)| rect.overlaps(area))
    }

    #[inline(never)]
    fn brush_menaces(
        &self,
        state: &mut State,
        from: Rect,
        path: Rect,
        events: &mut dyn FnMut(Event),
    ) {
        let hurts = |&(menace, rect): &(&Menace, Rect)| {
            menace.enemy.is_none() || !comes_from_above(from, rect)
        };
        let found = self.menaces_in(state, path).find(hurts);
        if let Some(is_enemy) = found.map(|(menace, _)| menace.enemy.is_some()) {
            self.hurt(state, if is_enemy { Death::Enemy } else { Death::Hazard }, events);
        }
    }

    #[inline(never)]
    fn stomp_menaces(
        &self,
        state: &mut State,
        from: Rect,
        path: Rect,
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let under = |menace: &Menace, state: &State| {
            let rect = menace.rect_in(state).filter(|rect| rect.overlaps(path))?;
            menace.enemy.zip(comes_from_above(from, rect).then_some(rect.y))
        };
        let near = || self.wiring.menaces_near(path).map(|(_, menace)| menace);
        let Some(top) = near().filter_map(|one| Some(under(one, state)?.1)).min() else {
            return false;
        };
        for menace in near() {
            if let Some((id, _)) = under(menace, state).filter(|found| found.1 == top) {
                state.stomped.insert(id);
                events(Event::Stomped(id));
            }
        }
        // It can be at any height, and the grid keeps the arcs from it few.
        self.bounce(state, top - top.rem_euclid(ARC_GRID));
        true
    }

    /// Tells of the menaces that appear on this tick, near the player.
    #[inline(never)]
    pub(super) fn announce_menaces(&self, state: &State, events: &mut dyn FnMut(Event)) {
        for (_, menace) in self.wiring.menaces_near(self.player_rect(state).grown(EARSHOT, EARSHOT))
        {
            if let Some(cell) = menace.source.filter(|_| menace.track.tick_at(state.clock) == 0) {
                events(Event::Fired(cell));
            }
        }
    }

    /// Puts the player's feet on `top`, as far as there is room, and throws them up from there.
    pub(crate) fn bounce(&self, state: &mut State, top: Units) {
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
