//! The player's two moves: along x, then along y.

use super::{Contact, Plan};
use crate::collision::Sweep;
use crate::stage::traits;
use crate::{Cell, Death, Event, Rect, Side, State, Status, TILE, Units, World};

/// A dash that goes further than this in a tick is taken in pieces, so that it meets things in
/// order: spikes before the goal behind them, and a key before its door.
const PIECE: Units = TILE / 2;

/// The pieces of a move whose leading edge is at `edge`. They end on fixed lines, so what is met
/// together does not depend on where the move began.
pub(crate) fn pieces(edge: Units, distance: Units) -> impl Iterator<Item = Units> {
    let (way, mut done) = (distance.signum(), 0);
    core::iter::from_fn(move || {
        let length = (PIECE - (way * edge + done).rem_euclid(PIECE)).min(distance.abs() - done);
        done += length;
        (length > 0).then_some(way * length)
    })
}

/// How far a move over a slope has gone at each look, in steps no longer than the narrowest body.
fn looks(dx: Units) -> impl Iterator<Item = Units> {
    let lengths = (0..dx.abs()).step_by(TILE as usize / 8).chain([dx.abs()]);
    lengths.map(move |length| length * dx.signum())
}

impl World {
    #[inline]
    pub(crate) fn move_across_as<const RICH: bool>(
        &self,
        state: &mut State,
        plan: &mut Plan,
        events: &mut dyn FnMut(Event),
    ) {
        let keeps_down = plan.dy > 0 || (RICH && plan.is_dash && plan.dy == 0);
        let walking = plan.from_ground && keeps_down;
        let dx = state.player.vx + core::mem::take(&mut plan.drift);
        if RICH && plan.is_dash && dx.abs() > PIECE {
            self.rush_across(state, plan, dx, walking, events);
        } else {
            self.go_across::<RICH>(state, plan, dx, walking, events);
        }
    }

    #[inline(never)]
    fn rush_across(
        &self,
        state: &mut State,
        plan: &mut Plan,
        dx: Units,
        walking: bool,
        events: &mut dyn FnMut(Event),
    ) {
        let from = self.player_rect(state);
        for dx in pieces(if dx > 0 { from.right() } else { from.x }, dx) {
            let walking = walking && self.terrain(state).footing(self.player_rect(state)).is_some();
            if !self.go_across::<true>(state, plan, dx, walking, events) {
                break;
            }
        }
    }

    /// Returns whether nothing cut the move short.
    #[inline(always)]
    fn go_across<const RICH: bool>(
        &self,
        state: &mut State,
        plan: &mut Plan,
        dx: Units,
        walking: bool,
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let from = self.player_rect(state);
        let (mut sweep, mut exit) = (Sweep::clear(from), None);
        if dx != 0 {
            sweep = self.terrain(state).sweep_x(from, dx, walking);
            if RICH
                && self.wiring.has_exits()
                && let Some((inside, cell)) = self.exit_across(state, from, sweep.rect, walking)
            {
                (sweep, exit) = (Sweep::clear(inside), Some(cell));
            }
            let (to, player) = (sweep.rect, &mut state.player);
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
        let (to, path) = (sweep.rect, from.union(sweep.rect));
        if to.y == from.y {
            self.touch::<RICH>(state, from, path, events);
            self.run_into_enemies::<RICH>(state, path, events);
        } else if self.may_touch::<RICH>(path)
            || self.enemies_in(state, path).next().is_some()
            || !self.wiring.menaces.is_empty()
        {
            self.touch_along_slope(state, from, to.x - from.x, walking, events);
        }
        if let Some(exit) = exit {
            self.send(state, exit, events);
            // A new arc's step to the grid was measured from the height that is now left behind.
            plan.dy = if plan.is_dash { 0 } else { state.player.vy };
        }
        sweep.hit.is_none() && exit.is_none() && state.status == Status::Playing
    }

    /// As [`exit_on`](Self::exit_on), for a move along x that may go over a slope.
    #[inline(never)]
    fn exit_across(
        &self,
        state: &State,
        from: Rect,
        to: Rect,
        walking: bool,
    ) -> Option<(Rect, Cell)> {
        if to.y == from.y {
            return self.exit_on(state, from, to);
        }
        let mut last = from;
        looks(to.x - from.x).find_map(|dx| {
            let body = self.terrain(state).sweep_x(from, dx, walking).rect;
            let (_, exit) = self.exit_on(state, core::mem::replace(&mut last, body), body)?;
            Some((body, exit))
        })
    }

    /// The box around a move over a slope takes in what lies behind the slope, so the move is
    /// followed in steps.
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
        for part in looks(dx) {
            // A gate that waited for the player as the move began must be open here too.
            (state.player.x, state.player.y) = (from.x, from.y);
            let body = self.terrain(state).sweep_x(from, part, walking).rect;
            (state.player.x, state.player.y) = (end.x, end.y);
            // A gate that shuts during the move does not hide where it ends.
            let body = if part == dx && !self.wiring.gates.is_empty() { end } else { body };
            self.touch::<true>(state, core::mem::replace(&mut last, body), body, events);
            self.run_into_enemies::<true>(state, body, events);
            if state.status != Status::Playing {
                return;
            }
        }
    }

    #[inline]
    pub(crate) fn move_down<const RICH: bool>(
        &self,
        state: &mut State,
        plan: Plan,
        events: &mut dyn FnMut(Event),
    ) {
        let falling_speed = state.player.vy.max(0);
        self.move_along_y_as::<RICH>(state, plan, events);
        if state.status != Status::Dead {
            self.sense_with::<RICH>(state, Contact::default(), events);
            if state.player.is_grounded() && !plan.from_ground {
                events(Event::Landed(falling_speed));
            }
        }
    }

    #[inline(always)]
    pub(crate) fn move_along_y_as<const RICH: bool>(
        &self,
        state: &mut State,
        plan: Plan,
        events: &mut dyn FnMut(Event),
    ) {
        let (mut from, mut is_sent) = (self.player_rect(state), false);
        let mut sweep = self.terrain(state).sweep_y(from, plan.dy, plan.dropping);
        if sweep.hit.is_some()
            && let Some((beside, around)) = self.slip_past_corner(state, plan, sweep)
        {
            is_sent = RICH && self.enter(state, from, beside, events);
            (from, sweep) = (beside, around);
        }
        if state.player.climbing && plan.dy < 0 && !self.is_at_ladder(sweep.rect) {
            // Climbing ends on the ladder's top, not in the air above it.
            let back = self.terrain(state).sweep_y(sweep.rect, from.y - sweep.rect.y, false);
            if back.hit.is_some() {
                sweep.rect = back.rect;
            }
        }
        match is_sent {
            true => {}
            false if RICH && plan.is_dash && plan.dy.abs() > PIECE => {
                self.rush_down(state, from, plan.dy, events);
            }
            false => _ = self.go_down::<RICH>(state, from, sweep, plan.is_dash, events),
        }
    }

    #[inline(never)]
    fn rush_down(&self, state: &mut State, from: Rect, dy: Units, events: &mut dyn FnMut(Event)) {
        state.player.x = from.x;
        for dy in pieces(if dy > 0 { from.bottom() } else { from.y }, dy) {
            let from = self.player_rect(state);
            let sweep = self.terrain(state).sweep_y(from, dy, false);
            if !self.go_down::<true>(state, from, sweep, true, events) {
                break;
            }
        }
    }

    /// Returns whether nothing cut the move short.
    #[inline(always)]
    fn go_down<const RICH: bool>(
        &self,
        state: &mut State,
        from: Rect,
        sweep: Sweep,
        is_dash: bool,
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let exit = if RICH { self.exit_on(state, from, sweep.rect) } else { None };
        let Sweep { rect: to, hit } = exit.map_or(sweep, |(inside, _)| Sweep::clear(inside));
        (state.player.x, state.player.y) = (to.x, to.y);
        if let Some(hit) = hit {
            state.player.stall();
            if hit.side == Side::Top {
                events(Event::Hit(hit));
            }
            self.strike(state, to, hit.side, is_dash, events);
        }
        self.touch::<RICH>(state, from, from.union(to), events);
        let bounced = self.drop_onto_enemies::<RICH>(state, from, to, events);
        if to.y >= self.stage.bounds().bottom() {
            self.kill(state, Death::Fell, events);
        }
        if let Some((_, exit)) = exit.filter(|_| state.player.y == to.y) {
            self.send(state, exit, events);
        } else if RICH && bounced && state.player.y < from.y {
            self.enter(state, from, self.player_rect(state), events);
        }
        hit.is_none() && exit.is_none() && !bounced && state.status == Status::Playing
    }

    /// One piece of a hook's move, along one axis. Returns whether nothing cut it short.
    pub(crate) fn go_by(
        &self,
        state: &mut State,
        (dx, dy): (Units, Units),
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let (from, terrain) = (self.player_rect(state), self.terrain(state));
        if dy != 0 {
            return self.go_down::<true>(
                state,
                from,
                terrain.sweep_y(from, dy, false),
                false,
                events,
            );
        }
        let walking = state.player.vy >= 0 && terrain.footing(from).is_some();
        self.go_across::<true>(state, &mut Plan::default(), dx, walking, events)
    }

    /// Meets all that the player overlaps, as if they had come from far away.
    pub(crate) fn meet_here(&self, state: &mut State, events: &mut dyn FnMut(Event)) {
        let body = self.player_rect(state);
        self.touch::<true>(
            state,
            Rect { x: -self.stage.bounds().width - 64 * TILE, ..body },
            body,
            events,
        );
        self.run_into_enemies::<true>(state, body, events);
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
