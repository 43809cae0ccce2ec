//! The worlds that a relaxed sweep works in. Each variable that it tracks multiplies its cost, so
//! it leaves some loose: those may have any value of their [`Outlook`], afresh on each tick.
//!
//! A gate on a loose variable is tried both shut and open. A trigger that may or
//! may not be armed only tells of a win or a hurt, and loosens whatever it would change.

use tilehop_core::internals::{
    self, ARC_GRID, Effect, Gate, Health, On, Test, Track, Trigger, Variable, VariableId, Wiring,
};
use tilehop_core::{Cell, Death, Event, Rect, State, TILE, World};

use crate::grid::enemies;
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

const CONSTANT: Variable = Variable { start: 0, most: 0, then: None, outlasts_death: true };

/// Whether the gate may be shut or open. It has a variable of its own then, for the sweep to set.
pub fn is_choice(wiring: &Wiring, gate: &Gate) -> bool {
    wiring.variables[gate.variable] == CONSTANT && gate.solid_while == (1..=1)
}

impl Loosened {
    /// None if something would have to be loose that cannot.
    pub fn of(world: &World, from: &State, outlook: &Outlook, tracking: Tracking) -> Option<Self> {
        let tracks = internals::tracks(world).iter();
        let tracks: Vec<Track> = tracks.map(|it| outlook.path_of(it).into_owned()).collect();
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
        loosener.fix_variables(&mut wiring)?;
        let moving = internals::rewired(world, wiring, tracks);
        let (still, is_loose) = (internals::stilled(&moving), loosener.is_loose);
        Some(Self { still, moving, is_loose, watched })
    }

    /// `state` as the sweep knows it.
    pub fn forget(&self, state: &State) -> State {
        let (mut known, count) = (state.clone(), internals::wiring(&self.still).variables.len());
        let is_tracked = |id: VariableId| self.is_loose.get(id) == Some(&false);
        known.values =
            (0..count).map(|id| if is_tracked(id) { state.values[id] } else { 0 }).collect();
        known
    }
}

struct Loosener<'a> {
    world: &'a World,
    wiring: &'a Wiring,
    outlook: &'a Outlook,
    /// The space in which a platform may carry, push or nudge the player.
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
        let carried =
            tracks.iter().map(|it| it.zone.grown(tuning.width() + TILE, tuning.height() + TILE));
        // What is left out of the still world could take health too.
        let is_health_loose = tracking != Tracking::All
            || outlook.has_unseen_hurts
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

    /// Whether the real world can set it off where the still one does not, or the reverse.
    fn may_be_missed(&self, trigger: &Trigger) -> bool {
        let (zone, constants) = (trigger.zone, internals::constants(self.world));
        let is_carried = || self.carried.iter().any(|space| space.overlaps(zone));
        // A bounce lifts the head from the enemy's middle to its top, or stops a fall short.
        let is_by_stomp = |(body, beat): (Rect, Rect)| {
            let heads = beat.y - ARC_GRID - constants.height
                ..=beat.bottom() - body.height / 2 - constants.height;
            let fall =
                constants.max_fall_speed.max(constants.dash_speed()).max(constants.sink_speed);
            let stops_short = (trigger.exit().is_some() || trigger.on == On::Stand)
                && (beat.y..beat.bottom() + fall).contains(&zone.y);
            let beside = beat.grown(constants.width, 0);
            beside.x < zone.right()
                && zone.x < beside.right()
                && (heads.contains(&zone.bottom()) || stops_short)
        };
        match trigger.on {
            On::Enter => is_carried() || enemies(self.world).any(is_by_stomp),
            On::Touch => trigger.effects.contains(&Effect::Refill) && is_carried(),
            On::Stand => {
                changed_by(trigger).next().is_some() && enemies(self.world).any(is_by_stomp)
            }
            On::Bump | On::Ram => false,
        }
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
        let is_barred = |event| internals::barred(self.world).is_some_and(|it| it.is_met_by(event));
        let mut effects = Vec::new();
        for &effect in &trigger.effects {
            match effect {
                Effect::Set(id, _) | Effect::Flip(id) if self.is_loose[id] => {}
                Effect::Tell(event) if is_sure && !is_missed && is_barred(event) => {
                    effects.push(effect)
                }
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

    /// A fast dash goes in parts, so it may meet a gate first as it was and then as a trigger on the
    /// way has made it. One choice for the whole move would miss that.
    fn may_change_in_a_move(&self, gate: &Gate) -> bool {
        let (tuning, speed) = (self.world.tuning(), internals::constants(self.world).dash_speed());
        let is_cause =
            |it: &Trigger| it.on == On::Enter && changed_by(it).any(|id| id == gate.variable);
        let near = |cell: &Cell| cell.rect().grown(tuning.width() + TILE, tuning.height() + speed);
        self.world.may_dash()
            && speed > TILE / 2
            && gate
                .cells
                .iter()
                .any(|cell| self.wiring.triggers_in(near(cell)).any(|it| is_cause(it.1)))
    }

    /// Makes each loose variable a constant 0, and gives each gate in doubt one of its own.
    fn fix_variables(&mut self, wiring: &mut Wiring) -> Option<()> {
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
        for (variable, _) in wiring.variables.iter_mut().zip(&self.is_loose).filter(|it| *it.1) {
            *variable = CONSTANT;
        }
        for (id, gate) in
            wiring.gates.iter_mut().enumerate().filter(|it| self.is_loose[it.1.variable])
        {
            match self.outlook.is_shut(self.wiring, id) {
                Odds::Never => gate.solid_while = 2..=2,
                Odds::Always => gate.solid_while = 0..=0,
                Odds::Maybe if self.may_change_in_a_move(gate) => return None,
                Odds::Maybe => {
                    (gate.variable, gate.solid_while) = (wiring.variables.len(), 1..=1);
                    wiring.variables.push(CONSTANT);
                }
            }
        }
        Some(())
    }
}
