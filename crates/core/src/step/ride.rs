//! Timers run and platforms move first in a tick: along x and then y, each time carrying and then pushing.

use crate::collision::Terrain;
use crate::{Death, Event, Rect, State, Status, TILE, Units, World};

/// No platform moves further in a tick, nor carries the player further.
const NEARBY: Units = 3 * TILE;

/// A platform's move during one tick.
#[derive(Clone, Copy)]
struct Move {
    from: Rect,
    to: Rect,
    one_way: bool,
}

impl World {
    #[inline]
    pub(crate) fn ride_as<const RICH: bool>(
        &self,
        state: &mut State,
        events: &mut dyn FnMut(Event),
    ) {
        let before = state.clock;
        self.advance_clock(state);
        if RICH && !self.wiring.lookup.timers.is_empty() {
            self.run_timers(state, events);
        }
        if RICH && !self.wiring.menaces.is_empty() {
            self.announce_menaces(state, events);
        }
        let area = self.player_rect(state).grown(NEARBY, NEARBY);
        if !self.tracks.all.is_empty() && self.tracks.near(area).next().is_some() {
            self.move_with_platforms(state, before, area, events);
        }
    }

    fn move_with_platforms(
        &self,
        state: &mut State,
        before: u64,
        area: Rect,
        events: &mut dyn FnMut(Event),
    ) {
        let start = self.player_rect(state);
        let moves = || {
            self.tracks.near(area).map(|(_, track)| Move {
                from: track.rect_before(state, before),
                to: track.rect_in(state),
                one_way: track.one_way,
            })
        };
        let tiles = Terrain { tracks: None, ..self.terrain(state) };
        // Of several under the feet, the one that rises most carries; of those, the first.
        let carrier = moves()
            .filter(|deck| deck.from.y == start.bottom() && deck.from.overlaps_in_x(start))
            .min_by_key(|deck| deck.to.y)
            .filter(|_| state.player.is_grounded());
        let mut crushed = false;

        let mut rect = start;
        if let Some(deck) = carrier {
            rect = tiles.sweep_x(rect, deck.to.x - deck.from.x, false).rect;
        }
        for deck in moves().filter(|deck| !deck.one_way && deck.from.overlaps_in_y(start)) {
            let push = if start.right() <= deck.from.x {
                (deck.to.x - rect.right()).min(0)
            } else {
                (deck.to.right() - rect.x).max(0)
            };
            let sweep = tiles.sweep_x(rect, push, false);
            (rect, crushed) = (sweep.rect, crushed || sweep.hit.is_some());
        }

        let corner = rect;
        if let Some(deck) = carrier.filter(|_| rect.y == start.y) {
            rect = tiles.sweep_y(rect, deck.to.y - deck.from.y, false).rect;
        }
        let mut pushed_down = false;
        for deck in moves() {
            let push = if !deck.to.overlaps_in_x(rect) {
                0
            } else if start.bottom() <= deck.from.y {
                (deck.to.y - rect.bottom()).min(0)
            } else if !deck.one_way && start.y >= deck.from.bottom() {
                (deck.to.bottom() - rect.y).max(0)
            } else {
                0
            };
            // A one-way platform passes through a player whom it cannot lift.
            let terrain = if deck.one_way { self.terrain(state) } else { tiles };
            let sweep = terrain.sweep_y(rect, push, false);
            (rect, crushed) = (sweep.rect, crushed || (sweep.hit.is_some() && !deck.one_way));
            pushed_down |= push > 0;
        }
        crushed |= self.terrain(state).obstacle_in(rect).is_some();

        let player = &mut state.player;
        (player.x, player.y) = (rect.x, rect.y);
        if pushed_down && player.vy < 0 {
            player.stall();
        }
        if rect != start {
            events(Event::Carried);
            // One box around both moves would reach a corner where the player never was.
            let mut last = start;
            for (from, to) in [(start, Rect { y: start.y, ..corner }), (corner, rect)] {
                // A slope's lift lies between the two.
                let is_sent = !crushed
                    && ((last != from && self.enter(state, last, from, events))
                        || self.leave_by_exit(state, from, to, events));
                if is_sent {
                    if state.status == Status::Playing {
                        self.sense(state, events);
                    }
                    return;
                }
                self.touch::<true>(state, from, from.union(to), events);
                last = to;
            }
        }
        if crushed {
            self.kill(state, Death::Crushed, events);
        } else if rect.y >= self.stage.bounds().bottom() {
            // Or this tick's moves could pass under a wall, and jump back in.
            self.kill(state, Death::Fell, events);
        }
    }
}
