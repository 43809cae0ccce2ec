//! The values that each variable might ever take from some state on, and what follows from that
//! for triggers, gates and lifts. It only overestimates.

use std::borrow::Cow;

use tilehop_core::internals::{
    self, Effect, Gate, Test, Track, Trigger, Value, VariableId, Wiring,
};
use tilehop_core::{State, World};

/// Whether something is so, over all that may yet happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Odds {
    Never,
    Maybe,
    Always,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    /// The least and the most of each variable.
    ranges: Vec<(Value, Value)>,
    /// The gates that wait for the player to leave them.
    held_open: Vec<usize>,
    pub may_hold_key: bool,
    pub most_stomped: u32,
    /// Whether something that no world has may take health.
    pub has_unseen_hurts: bool,
}

impl Outlook {
    /// What time alone can make of `from`.
    pub fn of(world: &World, from: &State) -> Self {
        let wiring = internals::wiring(world);
        let mut outlook = Self {
            ranges: from.values.iter().map(|&value| (value, value)).collect(),
            held_open: world
                .player_rect(from)
                .cells()
                .filter_map(|it| wiring.gate_at(it))
                .collect(),
            may_hold_key: from.keys() > 0,
            most_stomped: from.stomped.count(),
            has_unseen_hurts: false,
        };
        from.values.iter().enumerate().for_each(|(id, &value)| outlook.allow(wiring, id, value));
        outlook
    }

    /// Adds all that a game's own hooks can do, besides setting triggers off.
    pub fn allow_hooks(&mut self, wiring: &Wiring) {
        (self.may_hold_key, self.most_stomped) = (true, u32::MAX);
        for &Gate { variable, .. } in &wiring.gates {
            self.ranges[variable] = (0, wiring.variables[variable].most);
        }
    }

    /// Whether any trigger or gate can depend on one.
    pub fn matters(world: &World) -> bool {
        let wiring = internals::wiring(world);
        !wiring.variables.is_empty() || wiring.triggers.iter().any(|it| !it.when.is_empty())
    }

    /// Adds all that the triggers which `are_met` can do, in any order, and a respawn if there may be one.
    pub fn widen(&mut self, wiring: &Wiring, are_met: impl Fn(usize) -> bool, may_die: bool) {
        for (id, variable) in wiring.variables.iter().enumerate() {
            if may_die && !variable.outlasts_death {
                self.allow(wiring, id, variable.start);
            }
        }
        loop {
            let before = self.ranges.clone();
            for (_, trigger) in wiring.triggers.iter().enumerate().filter(|it| are_met(it.0)) {
                if self.is_armed(trigger) == Odds::Never {
                    continue;
                }
                for effect in &trigger.effects {
                    match *effect {
                        Effect::Set(id, value) => self.allow(wiring, id, value),
                        Effect::Flip(id) => (0..=1).for_each(|it| self.allow(wiring, id, it)),
                        _ => {}
                    }
                }
            }
            if before == self.ranges {
                return;
            }
        }
    }

    fn allow(&mut self, wiring: &Wiring, id: VariableId, value: Value) {
        let (variable, (least, most)) = (wiring.variables[id], &mut self.ranges[id]);
        (*least, *most) = ((*least).min(value), (*most).max(value));
        if let Some(then) = variable.then.filter(|_| value > 0) {
            (*least, *most) = ((*least).min(then), (*most).max(variable.most));
        }
    }

    /// Whether the variable keeps the value that it has.
    pub fn is_fixed(&self, id: VariableId) -> bool {
        self.ranges[id].0 == self.ranges[id].1
    }

    pub fn holds(&self, test: &Test) -> Odds {
        let maybe_if = |is_possible| if is_possible { Odds::Maybe } else { Odds::Never };
        match test {
            Test::Value(id, values) => {
                let (least, most) = self.ranges[*id];
                match values.contains(&least) && values.contains(&most) {
                    true => Odds::Always,
                    false => maybe_if(least.max(*values.start()) <= most.min(*values.end())),
                }
            }
            Test::KeyInHand => maybe_if(self.may_hold_key),
            Test::Stomped(0) => Odds::Always,
            Test::Stomped(count) => maybe_if(self.most_stomped >= *count),
            Test::Spent => Odds::Maybe,
        }
    }

    pub fn is_armed(&self, trigger: &Trigger) -> Odds {
        trigger.when.iter().map(|test| self.holds(test)).min().unwrap_or(Odds::Always)
    }

    pub fn is_shut(&self, wiring: &Wiring, id: usize) -> Odds {
        let gate = &wiring.gates[id];
        let odds = self.holds(&Test::Value(gate.variable, gate.solid_while.clone()));
        if self.held_open.contains(&id) { odds.min(Odds::Maybe) } else { odds }
    }

    /// The track, or a still one in its place if it will never move.
    pub fn path_of<'a>(&self, track: &'a Track) -> Cow<'a, Track> {
        match track.timer.filter(|&timer| self.is_fixed(timer)) {
            Some(timer) => {
                let place = track.rect_at(self.ranges[timer].0.saturating_sub(1).into());
                Cow::Owned(Track::still(place, track.one_way))
            }
            None => Cow::Borrowed(track),
        }
    }
}
