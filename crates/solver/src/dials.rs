//! Which variables a search must tell apart, and where. It proves nothing.
//!
//! Telling every one apart everywhere would search the level once for each crumbled block. So one
//! that does all its work in one cell counts only while the player is near it.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;
use tilehop_core::internals::{self, Effect, Health, Test, Value, VariableId, Wiring};
use tilehop_core::{Cell, Rect, State, TILE, World};

use crate::loosen::{changed_by, tested_by};

/// A timer that works something far away is told apart to so many ticks.
const FAR_TICKS: Value = 16;
const NEAR: i32 = 3 * TILE;

#[derive(Clone, Default)]
pub struct Dials {
    /// The variables that are set in one place and felt in another.
    remote: Vec<VariableId>,
    is_remote: Vec<bool>,
    /// Whether a variable, once changed, stays so at least until a respawn.
    is_one_way: Vec<bool>,
    /// A gate of each variable.
    gates: Vec<Option<usize>>,
    /// Whether a win needs enemies to be stomped.
    pub counts_stomps: bool,
}

impl Dials {
    pub fn of(world: &World) -> Self {
        let wiring = internals::wiring(world);
        let count = wiring.variables.len();
        let (mut homes, mut gates) = (vec![None::<Rect>; count], vec![None; count]);
        let mut visit = |id: VariableId, zone: Rect| {
            homes[id] = Some(homes[id].map_or(zone, |home| home.union(zone)));
        };
        let stays = |then: Option<Value>| then != Some(0);
        let mut is_one_way: Vec<bool> = wiring.variables.iter().map(|it| stays(it.then)).collect();
        let mut counts_stomps = false;
        for trigger in &wiring.triggers {
            changed_by(trigger).chain(tested_by(trigger)).for_each(|id| visit(id, trigger.zone));
            counts_stomps |= trigger.when.iter().any(|test| matches!(test, Test::Stomped(1..)));
            for effect in &trigger.effects {
                if let Effect::Flip(id) | Effect::Set(id, 0) = *effect {
                    is_one_way[id] = false;
                }
            }
        }
        for (at, gate) in wiring.gates.iter().enumerate() {
            gate.cells.iter().for_each(|cell| visit(gate.variable, cell.rect()));
            gates[gate.variable] = Some(at);
        }
        let is_wide = |home: &Option<Rect>| home.is_some_and(|it| it.width.max(it.height) > TILE);
        let mut is_remote: Vec<bool> = homes.iter().map(is_wide).collect();
        // Where a lift is counts among the things that move.
        internals::tracks(world)
            .iter()
            .flat_map(|it| it.timer)
            .for_each(|id| is_remote[id] = false);
        let remote = (0..count).filter(|&id| is_remote[id]).collect();
        Self { remote, is_remote, is_one_way, gates, counts_stomps }
    }

    pub const fn is_empty(&self) -> bool {
        self.gates.is_empty() && !self.counts_stomps
    }

    /// Whether the cell is of a gate that something far away works.
    pub fn is_remote_gate(&self, wiring: &Wiring, gate: usize) -> bool {
        self.is_remote[wiring.gates[gate].variable]
    }

    /// Equal for states in which the same things far away are open, and wins need the same.
    pub fn setting(&self, state: &State) -> u64 {
        let mut sum = FxHasher::default();
        self.remote.iter().for_each(|&id| (state.values[id] > 0).hash(&mut sum));
        self.counts_stomps.then_some(&state.stomped).hash(&mut sum);
        sum.finish()
    }

    /// Equal for states whose variables a search need not tell apart.
    pub fn context(&self, world: &World, state: &State) -> u64 {
        let (wiring, mut sum) = (internals::wiring(world), FxHasher::default());
        self.remote.iter().for_each(|&id| state.values[id].div_ceil(FAR_TICKS).hash(&mut sum));
        if let Health::Counted { lost, shield } = wiring.health {
            (state.values[lost], state.values[shield].div_ceil(2 * FAR_TICKS)).hash(&mut sum);
        }
        (self.counts_stomps.then_some(&state.stomped), self.nearby(world, state)).hash(&mut sum);
        sum.finish()
    }

    /// Equal for states in which the same things near the player are set off, and are open.
    pub fn nearby(&self, world: &World, state: &State) -> u64 {
        let (wiring, mut sum) = (internals::wiring(world), FxHasher::default());
        for id in self.changed_near(world, state) {
            let gate = self.gates[id].map(|gate| &wiring.gates[gate]);
            (id, gate.map(|gate| gate.solid_while.contains(&state.values[id]))).hash(&mut sum);
        }
        sum.finish()
    }

    /// The values of the timers that a player who waits here would see run.
    pub fn running(&self, world: &World, state: &State) -> impl Iterator<Item = Value> {
        let variables = &internals::wiring(world).variables;
        let felt = self.remote.iter().copied().chain(self.changed_near(world, state));
        felt.map(|id| (variables[id], state.values[id]))
            .filter(|&(variable, value)| variable.after(value) != value)
            .map(|(_, value)| value)
    }

    fn changed_near(&self, world: &World, state: &State) -> impl Iterator<Item = VariableId> {
        let near = internals::wiring(world).triggers_in(world.player_rect(state).grown(NEAR, NEAR));
        near.flat_map(|(_, trigger)| changed_by(trigger))
            .filter(|&id| !self.is_remote[id] && state.values[id] > 0)
    }

    /// How many things far away are done for good, and how many for now.
    pub fn done(&self, state: &State) -> (u32, u32) {
        let stomps = if self.counts_stomps { state.stomped.count() } else { 0 };
        let changed = self.remote.iter().filter(|&&id| state.values[id] > 0);
        changed.fold((stomps, 0), |(for_good, for_now), &id| match self.is_one_way[id] {
            true => (for_good + 1, for_now),
            false => (for_good, for_now + 1),
        })
    }

    /// The variables that are changed for good, and then those far away that are changed for now.
    pub fn changes(&self, state: &State) -> [impl Iterator<Item = VariableId>; 2] {
        [true, false].map(|for_good| {
            (0..self.gates.len()).filter(move |&id| {
                state.values[id] > 0
                    && self.is_one_way[id] == for_good
                    && (for_good || self.is_remote[id])
            })
        })
    }

    /// The cells in which something far away can be changed: only for the first time, or again too.
    pub fn levers(&self, world: &World, state: &State, again: bool) -> Vec<Cell> {
        let is_lever = |id: VariableId| self.is_remote[id] && (again || state.values[id] == 0);
        let triggers = internals::wiring(world).triggers.iter();
        let levers = triggers.filter(|it| changed_by(it).any(is_lever) && it.is_armed(state));
        levers.flat_map(|trigger| crate::grid::cells_within(world.stage(), trigger.zone)).collect()
    }
}
