//! Setting triggers off, and the variables that they and time change.

use crate::wiring::{Effect, Health, On, Trigger, Value, VariableId};
use crate::{Cell, Death, Event, Rect, State, Status, Units, World};

/// What one contact comes to. It is gathered first and then settled, so that the order in which
/// things were met, and so left and right, count for nothing.
#[derive(Default)]
pub(super) struct Met {
    pub won: bool,
    pub hurt: Option<Death>,
    checkpoint: Option<Cell>,
    /// Checkpoints in two columns, of which neither is taken.
    is_tied: bool,
    refills: bool,
    /// The fastest to the left, and to the right.
    carries: (Units, Units),
    throw: Units,
}

impl Met {
    pub fn checkpoint(&mut self, cell: Cell) {
        self.is_tied |= self.checkpoint.is_some_and(|other| other.column != cell.column);
        self.checkpoint = self.checkpoint.max(Some(cell));
    }
}

impl World {
    /// Sets off the triggers in `area` that `is_met` picks. Those that win come last, so that the
    /// same contact can give them what they need.
    pub(super) fn fire(
        &self,
        state: &mut State,
        area: Rect,
        is_met: impl Fn(&Trigger) -> bool,
        met: &mut Met,
        events: &mut dyn FnMut(Event),
    ) {
        for wins in [false, true] {
            let mut has_others = false;
            for (_, trigger) in self.wiring.triggers_in(area).filter(|(_, one)| is_met(one)) {
                if trigger.wins() != wins {
                    has_others = true;
                } else if trigger.is_armed(state) {
                    trigger.effects.iter().for_each(|&it| self.apply(state, it, met, events));
                }
            }
            if !has_others {
                break;
            }
        }
    }

    fn apply(
        &self,
        state: &mut State,
        effect: Effect,
        met: &mut Met,
        events: &mut dyn FnMut(Event),
    ) {
        match effect {
            Effect::Set(variable, value) => self.set(state, variable, value, events),
            Effect::Flip(variable) => {
                self.set(state, variable, (state.values[variable] == 0).into(), events);
            }
            Effect::Tell(event) => events(event),
            Effect::Hurt(cause) => met.hurt = met.hurt.or(Some(cause)),
            Effect::Win => met.won = true,
            Effect::Checkpoint(cell) => met.checkpoint(cell),
            Effect::Refill => met.refills = true,
            Effect::Carry(dx) => met.carries = (met.carries.0.min(dx), met.carries.1.max(dx)),
            Effect::Throw(speed) => met.throw = met.throw.max(speed),
            // The move that enters it is cut short there, and so sees to it.
            Effect::Send(_) => {}
        }
    }

    /// A goal wins even if something hurts in the same contact.
    #[inline]
    pub(super) fn settle(&self, state: &mut State, met: &Met, events: &mut dyn FnMut(Event)) {
        if let Some(cell) =
            met.checkpoint.filter(|&cell| !met.is_tied && state.progress.checkpoint != Some(cell))
        {
            state.progress.checkpoint = Some(cell);
            events(Event::Checkpoint(cell));
        }
        if met.refills {
            (state.player.dash.used, state.player.jump.air_jumps_used) = (0, 0);
        }
        if met.won {
            Self::win(state, events);
        } else if let Some(cause) = met.hurt {
            self.hurt(state, cause, events);
        }
    }

    /// Sets off what the player stands on.
    #[inline(never)]
    pub(super) fn stand_on_triggers(&self, state: &mut State, events: &mut dyn FnMut(Event)) {
        let (under, mut met) =
            (self.player_rect(state).beyond(crate::Side::Bottom), Met::default());
        let is_met = |trigger: &Trigger| trigger.on == On::Stand && trigger.zone.y == under.y;
        self.fire(state, under, is_met, &mut met, events);
        let senses = &mut state.player.senses;
        senses.carry = (met.carries.0 + met.carries.1) as i16;
        senses.throw = u16::try_from(met.throw).unwrap_or(u16::MAX);
        self.settle(state, &met, events);
    }

    /// If a straight move enters a trigger that sends the player away: the box as it first does,
    /// and the cell that it is sent to. Of two side by side neither counts, as no choice would mirror.
    #[inline]
    pub(super) fn exit_on(&self, state: &State, from: Rect, to: Rect) -> Option<(Rect, Cell)> {
        if !self.wiring.has_exits() {
            return None;
        }
        let (mut first, mut is_tied) = (None, false);
        for (_, trigger) in self.wiring.triggers_in(from.union(to)) {
            let (zone, Some(exit)) = (trigger.zone, trigger.exit()) else { continue };
            if zone.overlaps(from) || !trigger.is_armed(state) {
                continue;
            }
            let inside = trigger.entered_from(from);
            let order = ((inside.x - from.x).abs() + (inside.y - from.y).abs(), -zone.y);
            match first {
                Some((best, _)) if best <= order => is_tied |= best == order,
                _ => (first, is_tied) = (Some((order, (inside, exit))), false),
            }
        }
        first.filter(|_| !is_tied).map(|(_, found)| found)
    }

    /// Puts a living player in `exit`, at the speed that they had.
    pub(super) fn send(&self, state: &mut State, exit: Cell, events: &mut dyn FnMut(Event)) {
        if state.status == Status::Playing {
            let body = self.spawn_rect(exit);
            (state.player.x, state.player.y) = (body.x, body.y);
            events(Event::Teleported(exit));
            if self.terrain(state).obstacle_in(body).is_some() {
                self.kill(state, Death::Crushed, events);
            }
        }
    }

    pub(crate) fn hurt(&self, state: &mut State, cause: Death, events: &mut dyn FnMut(Event)) {
        match self.wiring.health {
            _ if state.status != Status::Playing => {}
            _ if state.player.guard => events(Event::Warded(cause)),
            Health::Counted { shield, .. } if state.values[shield] > 0 => {}
            Health::Counted { lost, shield }
                if state.values[lost] < self.wiring.variables[lost].most =>
            {
                state.values[lost] += 1;
                state.values[shield] = 1;
                events(Event::Hurt(cause));
            }
            Health::Untracked => events(Event::Hurt(cause)),
            Health::Fatal | Health::Counted { .. } => self.kill(state, cause, events),
        }
    }

    #[inline(never)]
    pub(super) fn run_timers(&self, state: &mut State, events: &mut dyn FnMut(Event)) {
        for &timer in self.wiring.timers() {
            let value = state.values[timer];
            if value > 0 {
                self.set(state, timer, self.wiring.variables[timer].after(value), events);
            }
        }
    }

    pub(crate) fn set(
        &self,
        state: &mut State,
        id: VariableId,
        value: Value,
        events: &mut dyn FnMut(Event),
    ) {
        let before = core::mem::replace(&mut state.values[id], value);
        for &gate in &self.wiring.lookup.gates_of_variable[id] {
            let gate = &self.wiring.gates[gate];
            match [before, value].map(|value| gate.solid_while.contains(&value)) {
                [true, false] => events(Event::Opened(gate.cells[0])),
                [false, true] => events(Event::Closed(gate.cells[0])),
                _ => {}
            }
        }
    }
}
