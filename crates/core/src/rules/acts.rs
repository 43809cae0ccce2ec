//! What a hook may do, but for moving the player.

use super::{Turn, Use};
use crate::geometry::round_to;
use crate::step::comes_from_above;
use crate::wiring::Health;
use crate::{Cell, Death, Event, Item, LATTICE, Rect, Status, TILE, Units, World};

/// The most that a hook can make the player go along x in a tick, by their speed and by a carry each.
const FASTEST: Units = 2 * TILE;

/// Acts. None of them is a broad question.
impl Turn<'_> {
    /// If the player came down on `enemy` this tick, bounces them off it and returns true.
    #[track_caller]
    pub fn stomp(&mut self, enemy: Rect) -> bool {
        let Some(before) = self.before else { return false };
        self.notes.note(Use::Other);
        let below_its_top = Rect { height: Units::MAX / 2, ..enemy };
        let highest = before.shifted(0, -self.notes.start_margin);
        if !comes_from_above(highest, enemy) || !self.touches(below_its_top) {
            return false;
        }
        self.notes.limit(Units::MAX, 0);
        let now = self.body();
        let falls_on_it = |before: Rect| {
            let path = Rect { x: now.x, width: now.width, ..before.union(now) };
            now.y > before.y && comes_from_above(before, enemy) && path.overlaps(enemy)
        };
        // What holds from one height holds from any above it.
        let stomps = falls_on_it(before) || (falls_on_it(highest) && self.notes.chance());
        if stomps {
            self.note_move(now, Rect { y: now.y.min(enemy.y - now.height), ..now });
            self.live.bounce(&mut self.state, enemy.y);
        }
        stomps
    }

    /// Throws the player up at `speed` units a tick, at most 16 tiles a tick.
    pub fn launch(&mut self, speed: Units) {
        let (speed, fastest) = (speed.clamp(0, 16 * TILE), &self.notes.fastest_launch);
        fastest.set(fastest.get().max(speed));
        self.state.write(Use::Launch).player.launch(speed, false);
    }

    /// Sets the player's speed to the right, in units a tick. It is rounded to the lattice, and is
    /// at most 2 tiles a tick. The engine's next move steers it as it does any speed.
    pub fn set_speed_x(&mut self, speed: Units) {
        self.state.player.vx = round_to(speed.clamp(-FASTEST, FASTEST), LATTICE);
    }

    /// Sets the player's speed downward, in units a tick, at most 16 tiles a tick either way. The
    /// engine's next move adds gravity to it. A speed upward is a [`launch`](Self::launch).
    pub fn set_speed_y(&mut self, speed: Units) {
        if speed < 0 {
            return self.launch(speed.saturating_neg());
        }
        let player = &mut self.state.write(Use::Launch).player;
        player.stall();
        player.vy = speed.min(16 * TILE);
    }

    /// Adds `dx` to the engine's next move along x, as a conveyor does. It is rounded to the
    /// lattice, and is at most 2 tiles. A launch after it takes it back.
    pub fn carry(&mut self, dx: Units) {
        let carry = &mut self.state.player.senses.carry;
        let sum = dx.saturating_add((*carry).into()).clamp(-FASTEST, FASTEST);
        *carry = round_to(sum, LATTICE) as i16;
    }

    /// Hurts the player as spikes would: it costs one of their health, unless they were just hurt.
    pub fn hurt(&mut self) {
        self.live.hurt(self.state.write(Use::Harm), Death::Custom, self.events);
        self.allow_for_death(!self.state.read(Use::Harm).player.guard);
    }

    /// Cancels every hurt for the rest of this tick. Falling out, crushing and
    /// [`kill`](Self::kill) still kill.
    pub const fn protect(&mut self) {
        self.state.write(Use::Other).player.guard = true;
    }

    /// Kills the player.
    pub fn kill(&mut self) {
        self.live.kill(self.state.write(Use::Harm), Death::Custom, self.events);
    }

    /// Wins the level.
    pub fn win(&mut self) {
        World::win(self.state.write(Use::Win), self.events);
    }

    /// Gives the player an item, for the rest of the level.
    pub fn give(&mut self, item: Item) {
        if !self.state.has(item) {
            self.state.progress.items.give(item);
            if item == Item::Dash && self.state.facing == 0 {
                self.state.facing = self.live.stage.facing().sign() as i8;
            }
            let cell = self.body().feet_cell();
            (self.events)(Event::Item(item, cell));
        }
    }

    /// Kills the walkers and the flyers that overlap `area`, as a stomp would but with no bounce.
    /// Returns whether there was any.
    pub fn kill_enemies(&mut self, area: Rect) -> bool {
        let (world, state) = (self.world, &mut *self.state);
        if self.notes.is_timeless {
            // To such a sweep an enemy may be gone anyway.
            let mut flyers = world.wiring.menaces_near(area).filter(|it| it.1.enemy.is_some());
            return (world.patrols.near(area).next().is_some() || flyers.next().is_some())
                && self.notes.chance();
        }
        let mut has_killed = false;
        while let Some(id) = first_enemy(world, state, area) {
            has_killed |= state.stomped.insert(id);
            (self.events)(Event::Stomped(id));
        }
        has_killed
    }

    /// Makes the gate, the breakable block or the crumbling block in `cell` come or go, and all that
    /// shares its id. It does not close on the player, but waits. Any other cell stays as it is.
    pub fn set_solid(&mut self, cell: Cell, is_solid: bool) {
        let wiring = &self.live.wiring;
        let Some(gate) = wiring.gate_at(cell).map(|id| &wiring.gates[id]) else { return };
        let (first, last) = gate.solid_while.clone().into_inner();
        let value = match (is_solid, first) {
            (true, _) => first,
            (false, 0) => last.saturating_add(1),
            (false, _) => 0,
        };
        let is_change = gate.solid_while.contains(&self.state.values[gate.variable]) != is_solid;
        // A variable that a sweep does not track has no room for a value.
        if is_change && value <= wiring.variables[gate.variable].most {
            self.live.set(&mut self.state, gate.variable, value, self.events);
        }
    }

    /// Reports [`Event::Custom`].
    pub fn emit(&mut self, code: u32) {
        if !self.notes.is_swept {
            (self.events)(Event::Custom(code));
        }
    }

    /// A sweep that does not count health tries each hurt as the last and as not.
    pub(super) fn allow_for_death(&mut self, is_hurt: bool) {
        let is_open = self.live.wiring.health == Health::Untracked;
        if is_hurt && is_open && self.state.status == Status::Playing && self.notes.chance() {
            self.kill();
        }
    }
}

fn first_enemy(world: &World, state: &crate::State, area: Rect) -> Option<usize> {
    let walker = world.enemies_in(state, area).next().map(|walker| walker.id);
    walker.or_else(|| world.menaces_in(state, area).find_map(|(menace, _)| menace.enemy))
}
