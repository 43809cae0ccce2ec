//! The player's two moves: along x, then along y.

use super::Plan;
use crate::collision::Sweep;
use crate::stage::traits;
use crate::{Death, Event, Rect, Side, State, Status, TILE, Units, World};

impl World {
    #[doc(hidden)]
    #[inline]
    pub fn move_across(&self, state: &mut State, plan: &mut Plan, events: &mut dyn FnMut(Event)) {
        let from = self.player_rect(state);
        let keeps_down = plan.dy > 0 || (plan.is_dash && plan.dy == 0);
        let (mut to, walking) = (from, plan.from_ground && keeps_down);
        let dx = state.player.vx + core::mem::take(&mut plan.drift);
        if dx != 0 {
            let sweep = self.terrain(state).sweep_x(from, dx, walking);
            to = sweep.rect;
            if to.y == from.y && self.leave_by_exit(state, from, to, events) {
                return;
            }
            let player = &mut state.player;
            (player.x, player.y) = (to.x, to.y);
            if to.y < from.y && (!plan.from_ground || plan.is_dash) && plan.dy < 0 {
                // A slope's lift is part of a jump's rise, so that brushing one gains no height.
                plan.dy = (plan.dy + from.y - to.y).min(0);
                if plan.dy == 0 {
                    player.stall();
                }
            }
            if let Some(hit) = sweep.hit {
                // A player whom a conveyor holds against a wall must be able to gather speed.
                player.vx = if dx > 0 { player.vx.min(0) } else { player.vx.max(0) };
                events(Event::Hit(hit));
                self.strike(state, to, hit.side, plan.is_dash, events);
            }
        }
        let path = from.union(to);
        if to.y == from.y {
            self.touch(state, from, path, events);
            self.run_into_enemies(state, path, events);
        } else if self.may_touch(path)
            || self.enemies_in(state, path).next().is_some()
            || !self.wiring.menaces.is_empty()
        {
            self.touch_along_slope(state, from, to.x - from.x, walking, events);
        }
    }

    /// The box around a move over a slope takes in what lies behind the slope, so the move is
    /// followed in steps no longer than the narrowest body.
    #[cold]
    fn touch_along_slope(
        &self,
        state: &mut State,
        from: Rect,
        dx: Units,
        walking: bool,
        events: &mut dyn FnMut(Event),
    ) {
        let (end, mut last) = (self.player_rect(state), from);
        for length in (0..dx.abs()).step_by(TILE as usize / 8).chain([dx.abs()]) {
            // A gate that waited for the player as the move began must be open here too.
            (state.player.x, state.player.y) = (from.x, from.y);
            let body = self.terrain(state).sweep_x(from, length * dx.signum(), walking).rect;
            (state.player.x, state.player.y) = (end.x, end.y);
            let exit = self.exit_on(state, last, body);
            self.touch(state, core::mem::replace(&mut last, body), body, events);
            if let Some((_, exit)) = exit {
                return self.send(state, exit, events);
            }
            self.run_into_enemies(state, body, events);
            if state.status != Status::Playing {
                return;
            }
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn move_down(&self, state: &mut State, plan: Plan, events: &mut dyn FnMut(Event)) {
        let mut from = self.player_rect(state);
        let mut sweep = self.terrain(state).sweep_y(from, plan.dy, plan.dropping);
        if sweep.hit.is_some()
            && let Some((beside, around)) = self.slip_past_corner(state, plan, sweep)
        {
            (from, sweep) = (beside, around);
        }
        if state.player.climbing && plan.dy < 0 && !self.is_at_ladder(sweep.rect) {
            // Climbing ends on the ladder's top, not in the air above it.
            let back = self.terrain(state).sweep_y(sweep.rect, from.y - sweep.rect.y, false);
            if back.hit.is_some() {
                sweep.rect = back.rect;
            }
        }
        let (to, falling_speed) = (sweep.rect, state.player.vy.max(0));
        if !self.leave_by_exit(state, from, to, events) {
            self.end_move_down(state, from, sweep, plan.is_dash, events);
        }
        if state.status != Status::Dead {
            self.sense(state, events);
            if state.player.is_grounded() && !plan.from_ground {
                events(Event::Landed(falling_speed));
            }
        }
    }

    #[inline(always)]
    fn end_move_down(
        &self,
        state: &mut State,
        from: Rect,
        sweep: Sweep,
        is_dash: bool,
        events: &mut dyn FnMut(Event),
    ) {
        let to = sweep.rect;
        (state.player.x, state.player.y) = (to.x, to.y);
        if let Some(hit) = sweep.hit {
            state.player.stall();
            if hit.side == Side::Top {
                events(Event::Hit(hit));
            }
            self.strike(state, to, hit.side, is_dash, events);
        }
        self.touch(state, from, from.union(to), events);
        self.drop_onto_enemies(state, from, to, events);
        if to.y >= self.stage.bounds().bottom() {
            self.kill(state, Death::Fell, events);
        }
    }

    /// How far sideways the player may be nudged past a corner: under a ceiling, or into the
    /// shaft of a ladder that they hold.
    #[doc(hidden)]
    #[inline]
    pub fn corner_reach(&self, state: &State, plan: Plan) -> Units {
        match (state.player.climbing, plan.dy < 0) {
            _ if plan.hemmed_in => 0,
            (true, rising) if rising || plan.dropping => (self.constants.width / 2).min(TILE / 2),
            (false, true) => self.constants.corner_correction,
            _ => 0,
        }
    }

    /// The nudged box and its move, if exactly one side gets the player past what they hit.
    #[inline]
    fn slip_past_corner(&self, state: &State, plan: Plan, blocked: Sweep) -> Option<(Rect, Sweep)> {
        let reach = self.corner_reach(state, plan);
        if reach == 0 {
            return None;
        }
        let (from, terrain) = (self.player_rect(state), self.terrain(state));
        let nudge = |dx: Units| {
            let beside = from.shifted(dx, 0);
            if dx == 0 || dx.abs() > reach || terrain.obstacle_in(from.union(beside)).is_some() {
                return None;
            }
            let around = terrain.sweep_y(beside, plan.dy, plan.dropping);
            let further = (around.rect.y - blocked.rect.y) * plan.dy.signum() > 0;
            let holds_on = !state.player.climbing || {
                let column = beside.union(around.rect);
                self.stage.traits_in(Self::spine(column)) & traits::LADDER != 0
            };
            (further && holds_on).then_some((beside, around))
        };
        // To the nearest cell edge on each side.
        match (nudge(-from.right().rem_euclid(TILE)), nudge((-from.x).rem_euclid(TILE))) {
            (Some(left), Some(right)) => match (from.x - left.0.x).cmp(&(right.0.x - from.x)) {
                core::cmp::Ordering::Less => Some(left),
                core::cmp::Ordering::Equal => None,
                core::cmp::Ordering::Greater => Some(right),
            },
            (left, right) => left.or(right),
        }
    }
}
