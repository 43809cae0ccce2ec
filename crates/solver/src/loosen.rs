//! The worlds that a relaxed sweep works in. Each variable that it tracks multiplies its cost, so
//! it leaves some loose: those may have any value of their [`Outlook`], afresh on each tick.
//!
//! A gate on a loose variable becomes a platform that may be there or not. A trigger that may or
//! may not be armed only tells of a win or a hurt, and loosens whatever it would change.

use std::ops::RangeInclusive;

use tilehop_core::internals::{
    self, Effect, Health, On, Test, Track, Trigger, Value, Variable, VariableId, Wiring,
};
use tilehop_core::{Death, Event, Rect, Shape, State, TILE, World};

use crate::outlook::{Odds, Outlook};

/// Which variables a sweep keeps in its states, where it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracking {
    Nothing,
    /// Those that are no timers.
    Lasting,
    All,
}

pub struct Loosened {
    /// The world to step, in which nothing moves.
    pub still: World,
    /// The one whose enemies and platforms must be allowed for.
    pub moving: World,
    pub is_loose: Vec<bool>,
    /// The triggers that change a loose variable which a win needs. In `still` each reports
    /// [`Event::Custom`] with its number here, so that a sweep can tell if it is ever met.
    pub watched: Vec<usize>,
}

const NEVER: RangeInclusive<Value> = RangeInclusive::new(1, 0);

impl Loosened {
    /// None if something would have to be loose that cannot.
    pub fn of(world: &World, from: &State, outlook: &Outlook, tracking: Tracking) -> Option<Self> {
        let tracks = internals::tracks(world).iter();
        let mut tracks: Vec<Track> = tracks.map(|it| outlook.path_of(it).into_owned()).collect();
        let mut loosener = Loosener::new(world, outlook, &tracks, tracking);
        while loosener.spread() {}

        let mut wiring = internals::wiring(world).clone();
        let mut watched = Vec::new();
        wiring.triggers.clear();
        for (id, trigger) in loosener.wiring.triggers.iter().enumerate() {
            if outlook.is_armed(trigger) == Odds::Never {
                continue;
            }
            let mut relaxed = loosener.relax(trigger, from)?;
            if loosener.is_watched(trigger) {
                relaxed.when.clear();
                relaxed.effects = vec![Effect::Tell(Event::Custom(id as u32))];
                watched.push(id);
            }
            wiring.triggers.extend((!relaxed.effects.is_empty()).then_some(relaxed));
        }
        tracks.extend(loosener.decks_for_gates());
        loosener.fix_variables(&mut wiring);
        let moving = internals::rewired(world, wiring, tracks);
        let (still, is_loose) = (internals::stilled(&moving), loosener.is_loose);
        Some(Self { still, moving, is_loose, watched })
    }

    /// `state` as the sweep knows it.
    pub fn forget(&self, state: &State) -> State {
        let mut state = state.clone();
        for (value, _) in state.values.iter_mut().zip(&self.is_loose).filter(|both| *both.1) {
            *value = 0;
        }
        state
    }
}

struct Loosener<'a> {
    world: &'a World,
    wiring: &'a Wiring,
    outlook: &'a Outlook,
    /// The space in which a platform may carry or push the player.
    carried: Vec<Rect>,
    is_loose: Vec<bool>,
    is_needed_to_win: Vec<bool>,
    is_health_loose: bool,
}

pub fn changed_by(trigger: &Trigger) -> impl Iterator<Item = VariableId> {
    trigger.effects.iter().filter_map(|effect| match *effect {
        Effect::Set(id, _) | Effect::Flip(id) => Some(id),
        _ => None,
    })
}

pub fn tested_by(trigger: &Trigger) -> impl Iterator<Item = VariableId> {
    trigger.when.iter().filter_map(|test| match *test {
        Test::Value(id, _) => Some(id),
        _ => None,
    })
}

impl<'a> Loosener<'a> {
    fn new(world: &'a World, outlook: &'a Outlook, tracks: &[Track], tracking: Tracking) -> Self {
        let (wiring, tuning) = (internals::wiring(world), world.tuning());
        let is_loose = |(id, variable): (VariableId, &Variable)| match tracking {
            _ if outlook.is_fixed(id) => true,
            Tracking::Nothing => true,
            Tracking::Lasting => variable.then.is_some(),
            Tracking::All => false,
        };
        let mut is_loose: Vec<bool> = wiring.variables.iter().enumerate().map(is_loose).collect();
        internals::tracks(world).iter().flat_map(|it| it.timer).for_each(|id| is_loose[id] = true);
        let mut is_needed_to_win = vec![false; is_loose.len()];
        let winners = wiring.triggers.iter().filter(|trigger| trigger.wins());
        winners.flat_map(tested_by).for_each(|id| is_needed_to_win[id] = true);
        let movers = tracks.iter().filter(|track| !track.legs.is_empty());
        let carried = movers.map(|it| it.zone.grown(tuning.width() + TILE, tuning.height() + TILE));
        // What is left out of the still world could take health too.
        let is_health_loose = tracking != Tracking::All
            || !(tracks.is_empty() && internals::patrols(world).is_empty())
            || !wiring.menaces.is_empty();
        let carried = carried.collect();
        Self { world, wiring, outlook, carried, is_loose, is_needed_to_win, is_health_loose }
    }

    /// Loosens what triggers in doubt would change. Returns whether that was anything new.
    fn spread(&mut self) -> bool {
        let mut has_spread = false;
        for trigger in &self.wiring.triggers {
            let hurts = trigger.effects.iter().any(|effect| matches!(effect, Effect::Hurt(_)));
            let is_news = changed_by(trigger).any(|id| !self.is_loose[id])
                || (hurts && !self.is_health_loose);
            if is_news && (self.may_be_unarmed(trigger) || self.may_be_missed(trigger)) {
                changed_by(trigger).for_each(|id| self.is_loose[id] = true);
                (self.is_health_loose, has_spread) = (self.is_health_loose || hurts, true);
            }
        }
        has_spread
    }

    fn is_unknown(&self, test: &Test) -> bool {
        match test {
            Test::Value(id, _) => self.is_loose[*id],
            Test::Stomped(_) => true,
            Test::KeyInHand | Test::Spent => false,
        }
    }

    fn may_be_unarmed(&self, trigger: &Trigger) -> bool {
        let is_in_doubt = |test| self.is_unknown(test) && self.outlook.holds(test) == Odds::Maybe;
        trigger.when.iter().any(is_in_doubt)
    }

    /// Whether the real world can set it off where the still one does not.
    fn may_be_missed(&self, trigger: &Trigger) -> bool {
        let is_carried = || self.carried.iter().any(|space| space.overlaps(trigger.zone));
        let is_deck = |cell| self.wiring.gate_at(cell).is_some_and(|gate| self.is_deck(gate));
        match trigger.on {
            On::Enter => is_carried(),
            On::Touch => trigger.effects.contains(&Effect::Refill) && is_carried(),
            On::Bump | On::Ram => trigger.zone.cells().any(is_deck),
            On::Stand => false,
        }
    }

    fn is_deck(&self, gate: usize) -> bool {
        self.is_loose[self.wiring.gates[gate].variable]
            && self.outlook.is_shut(self.wiring, gate) == Odds::Maybe
    }

    fn is_watched(&self, trigger: &Trigger) -> bool {
        let is_quiet = |effect: &Effect| match *effect {
            Effect::Set(id, _) | Effect::Flip(id) => self.is_loose[id],
            _ => matches!(effect, Effect::Tell(_)),
        };
        changed_by(trigger).any(|id| self.is_needed_to_win[id])
            && trigger.effects.iter().all(is_quiet)
            && !self.may_be_missed(trigger)
    }

    /// The trigger as the still world has it.
    fn relax(&self, trigger: &Trigger, from: &State) -> Option<Trigger> {
        let (is_sure, is_missed) = (!self.may_be_unarmed(trigger), self.may_be_missed(trigger));
        let mut effects = Vec::new();
        for &effect in &trigger.effects {
            match effect {
                Effect::Set(id, _) | Effect::Flip(id) if self.is_loose[id] => {}
                Effect::Tell(_) => {}
                _ if is_missed => return None,
                Effect::Send(exit) if is_sure => {
                    let (tuning, world) = (self.world.tuning(), self.world);
                    let body = exit.standing(tuning.width(), tuning.height());
                    let may_crush = internals::tracks_near(world, body).next().is_some();
                    effects.extend(may_crush.then_some(Effect::Tell(Event::Hurt(Death::Crushed))));
                    effects.push(effect);
                }
                _ if is_sure => effects.push(effect),
                Effect::Win => effects.push(Effect::Tell(Event::Won)),
                Effect::Hurt(_) => effects.push(effect),
                // Having more to spend loses no run, unless a press in the buffer would spend it.
                Effect::Refill if from.player.jump.buffer == 0 => effects.push(effect),
                Effect::Set(..) | Effect::Flip(_) | Effect::Refill | Effect::Checkpoint(_) => {
                    return None;
                }
                Effect::Send(_) | Effect::Carry(_) | Effect::Throw(_) => return None,
            }
        }
        let when = trigger.when.iter().filter(|test| !self.is_unknown(test)).cloned().collect();
        Some(Trigger { zone: trigger.zone, on: trigger.on, when, effects })
    }

    /// Still platforms for the gates that may be shut or open. Neighbours in a row share one.
    fn decks_for_gates(&self) -> Vec<Track> {
        let stage = self.world.stage();
        let is_thin = |cell| stage.tile(cell).shape != Shape::Solid;
        let mut decks: Vec<(Rect, bool)> = Vec::new();
        for gate in (0..self.wiring.gates.len()).filter(|&gate| self.is_deck(gate)) {
            let cells = &self.wiring.gates[gate].cells;
            let whole = cells.iter().fold(cells[0].rect(), |all, cell| all.union(cell.rect()));
            match whole.cells().nth(cells.len()).is_none() && !whole.cells().any(is_thin) {
                true => decks.push((whole, false)),
                false => decks.extend(cells.iter().map(|&cell| (cell.rect(), is_thin(cell)))),
            }
        }
        decks.sort_by_key(|&(rect, is_thin)| (rect.y, rect.height, is_thin, rect.x));
        decks.dedup_by(|(next, is_thin), (last, was_thin)| {
            let joins = (next.x, next.y, next.height) == (last.right(), last.y, last.height)
                && is_thin == was_thin;
            last.width += if joins { next.width } else { 0 };
            joins
        });
        decks.into_iter().map(|(rect, is_thin)| Track::still(rect, is_thin)).collect()
    }

    /// Makes each loose variable a constant 0, that no gate depends on.
    fn fix_variables(&mut self, wiring: &mut Wiring) {
        if let Health::Counted { lost, shield } = wiring.health {
            (self.is_loose[lost], self.is_loose[shield]) =
                (self.is_health_loose, self.is_health_loose);
        }
        // A hurt that is sure to happen must still kill where there is no health to lose.
        let is_in_doubt = |trigger: &Trigger| {
            trigger.effects.iter().any(|effect| matches!(effect, Effect::Hurt(_)))
                && self.may_be_unarmed(trigger)
        };
        if (self.is_health_loose && wiring.health != Health::Fatal)
            || self.wiring.triggers.iter().any(is_in_doubt)
        {
            wiring.health = Health::Untracked;
        }
        for (id, gate) in wiring.gates.iter_mut().enumerate() {
            if self.is_loose[gate.variable] {
                let is_wall = self.outlook.is_shut(self.wiring, id) == Odds::Always;
                gate.solid_while = if is_wall { 0..=Value::MAX } else { NEVER };
            }
        }
        for (variable, _) in wiring.variables.iter_mut().zip(&self.is_loose).filter(|it| *it.1) {
            *variable = Variable { start: 0, most: 0, then: None, outlasts_death: true };
        }
    }
}
