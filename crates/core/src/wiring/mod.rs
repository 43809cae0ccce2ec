//! The primitives that all that changes in play is built from.
//!
//! A [`Variable`] is a small number in the state. A [`Trigger`] changes it, or the player, on
//! contact. A [`Gate`] is solid while it has certain values. A [`Track`] or a [`Menace`] moves by it
//! or by the clock. The step and the solver know these, and no mechanic by name.

mod wirer;

use alloc::vec::Vec;
use core::ops::RangeInclusive;

pub(crate) use wirer::Wirer;

use crate::blocks::Blocks;
use crate::track::Track;
use crate::{Cell, Death, Event, LATTICE, Rect, State, TILE, Units};

/// The place of a variable in [`Wiring::variables`], and of its value in a state.
pub type VariableId = usize;
/// What a variable holds.
pub type Value = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Variable {
    pub start: Value,
    pub most: Value,
    /// With one it is a timer: it rests at 0, and otherwise counts each tick up to `most`, and then
    /// takes this value.
    pub then: Option<Value>,
    /// Otherwise it starts over at a respawn. No timer does.
    pub outlasts_death: bool,
}

#[doc(hidden)]
impl Variable {
    /// Off at first, and on at 1.
    pub(crate) const FLAG: Self = Self { start: 0, most: 1, then: None, outlasts_death: true };

    pub(crate) const fn timer(most: Value, then: Value) -> Self {
        Self { start: 0, most, then: Some(then), outlasts_death: false }
    }

    /// Its value a tick after `value`.
    #[inline]
    pub const fn after(self, value: Value) -> Value {
        match self.then {
            Some(then) if value >= self.most => then,
            Some(_) if value > 0 => value + 1,
            _ => value,
        }
    }
}

/// Something that is so or not, in a state.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Test {
    Value(VariableId, RangeInclusive<Value>),
    KeyInHand,
    /// So many enemies are stomped.
    Stomped(u32),
    /// A dash or a jump in the air is used up.
    Spent,
}

#[doc(hidden)]
impl Test {
    pub(crate) const fn is(variable: VariableId, value: Value) -> Self {
        Self::Value(variable, value..=value)
    }

    pub fn holds(&self, state: &State) -> bool {
        match self {
            Self::Value(variable, values) => values.contains(&state.values[*variable]),
            Self::KeyInHand => state.progress.keys > 0,
            Self::Stomped(count) => state.stomped.count() >= *count,
            Self::Spent => state.player.dash.used > 0 || state.player.jump.air_jumps_used > 0,
        }
    }
}

/// How the player sets a trigger off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum On {
    /// A move overlaps its zone.
    Touch,
    /// A move that began outside its zone overlaps it.
    Enter,
    /// A tick ends with the player standing on its zone's top edge.
    Stand,
    /// The player's head is stopped against its zone.
    Bump,
    /// A dash is stopped against its zone.
    Ram,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Effect {
    Set(VariableId, Value),
    /// From 0 to 1, and from anything else to 0.
    Flip(VariableId),
    Tell(Event),
    Hurt(Death),
    Win,
    Checkpoint(Cell),
    /// Gives back dashes and jumps in the air.
    Refill,
    /// Ends the move at the zone's edge, and puts the player in this cell. Only on [`On::Enter`].
    Send(Cell),
    /// Adds so much to the next tick's move along x. Only on [`On::Stand`].
    Carry(Units),
    /// Throws the player up at this speed on the next tick. Only on [`On::Stand`].
    Throw(Units),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Trigger {
    pub zone: Rect,
    pub on: On,
    /// All of these must hold.
    pub when: Vec<Test>,
    pub effects: Vec<Effect>,
}

#[doc(hidden)]
impl Trigger {
    pub fn is_armed(&self, state: &State) -> bool {
        self.when.iter().all(|test| test.holds(state))
    }

    /// Whether it wins, or in the solver's worlds tells that it might.
    pub fn wins(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Win | Effect::Tell(Event::Won)))
    }

    /// The nearest box to `body` that overlaps its zone.
    pub(crate) fn entered_from(&self, body: Rect) -> Rect {
        let x = body.x.clamp(self.zone.x - body.width + LATTICE, self.zone.right() - LATTICE);
        let y = body.y.clamp(self.zone.y - body.height + 1, self.zone.bottom() - 1);
        Rect { x, y, ..body }
    }

    /// Where it sends the player.
    pub fn exit(&self) -> Option<Cell> {
        self.effects.iter().find_map(|effect| match effect {
            Effect::Send(cell) => Some(*cell),
            _ => None,
        })
    }
}

/// Cells whose tiles block only while a variable has certain values, and never while the player
/// is in one of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Gate {
    pub cells: Vec<Cell>,
    pub variable: VariableId,
    pub solid_while: RangeInclusive<Value>,
}

/// A box on a path, which hurts.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Menace {
    pub track: Track,
    /// It is there for so many ticks from the start of each round trip.
    pub lasts: u64,
    /// Its number among the enemies, if it can be stomped.
    pub enemy: Option<usize>,
    /// The word that a level calls it by, or its source.
    pub name: &'static str,
    /// The cell that it comes from, each time that it appears.
    pub source: Option<Cell>,
}

#[doc(hidden)]
impl Menace {
    /// Where it is, unless it is gone.
    pub fn rect_in(&self, state: &State) -> Option<Rect> {
        let is_there = self.track.tick_at(state.clock) < self.lasts
            && self.enemy.is_none_or(|id| !state.stomped.contains(id));
        is_there.then(|| self.track.rect_at(state.clock))
    }
}

/// What a hurt does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub enum Health {
    #[default]
    Fatal,
    /// It adds to `lost`, and kills if that is at its most. It does nothing while `shield` runs.
    Counted { lost: VariableId, shield: VariableId },
    /// It is only reported. This is for the solver, which then allows for a death.
    Untracked,
}

/// A world's primitives.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Wiring {
    pub variables: Vec<Variable>,
    pub triggers: Vec<Trigger>,
    pub gates: Vec<Gate>,
    pub menaces: Vec<Menace>,
    pub health: Health,
    pub lookup: Lookup,
}

/// Follows from the rest of a [`Wiring`], by [`Wiring::index`].
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Lookup {
    triggers: Blocks,
    menaces: Blocks,
    gate_of_cell: Vec<(Cell, usize)>,
    pub(crate) gates_of_variable: Vec<Vec<usize>>,
    pub(crate) timers: Vec<VariableId>,
    has_exits: bool,
}

#[doc(hidden)]
impl Wiring {
    pub(crate) fn index(&mut self, bounds: Rect) {
        self.triggers.sort_by_key(|trigger| trigger.zone.x);
        let mut gate_of_cell = Vec::new();
        let mut gates_of_variable = alloc::vec![Vec::new(); self.variables.len()];
        for (id, gate) in self.gates.iter().enumerate() {
            gate_of_cell.extend(gate.cells.iter().map(|&cell| (cell, id)));
            gates_of_variable[gate.variable].push(id);
        }
        gate_of_cell.sort_unstable();
        let ids = 0..self.variables.len();
        self.lookup = Lookup {
            triggers: Blocks::of(bounds, 4 * TILE, self.triggers.iter().map(|one| one.zone)),
            menaces: Blocks::of(bounds, 4 * TILE, self.menaces.iter().map(|one| one.track.zone)),
            gate_of_cell,
            gates_of_variable,
            timers: ids.filter(|&id| self.variables[id].then.is_some()).collect(),
            has_exits: self.triggers.iter().any(|trigger| trigger.exit().is_some()),
        };
    }

    /// Whether any trigger sends the player elsewhere.
    #[inline]
    pub const fn has_exits(&self) -> bool {
        self.lookup.has_exits
    }

    pub fn timers(&self) -> &[VariableId] {
        &self.lookup.timers
    }

    /// Those whose zones overlap `area`, with their numbers.
    #[inline]
    pub fn triggers_in(&self, area: Rect) -> impl Iterator<Item = (usize, &Trigger)> {
        let ids = self.lookup.triggers.near(area);
        ids.clone().zip(&self.triggers[ids]).filter(move |(_, one)| one.zone.overlaps(area))
    }

    /// Those whose paths overlap `area`, with their numbers.
    #[inline]
    pub fn menaces_near(&self, area: Rect) -> impl Iterator<Item = (usize, &Menace)> {
        let ids = self.lookup.menaces.near(area);
        ids.clone().zip(&self.menaces[ids]).filter(move |(_, one)| one.track.zone.overlaps(area))
    }

    /// The number of the gate that has this cell.
    pub fn gate_at(&self, cell: Cell) -> Option<usize> {
        let cells = &self.lookup.gate_of_cell;
        cells.binary_search_by_key(&cell, |entry| entry.0).ok().map(|at| cells[at].1)
    }

    /// Whether the gate lets a player through whose box is `body`.
    pub fn is_open(&self, gate: usize, state: &State, body: Rect) -> bool {
        let Gate { variable, solid_while, .. } = &self.gates[gate];
        !solid_while.contains(&state.values[*variable])
            || body.cells().any(|cell| self.gate_at(cell) == Some(gate))
    }
}
