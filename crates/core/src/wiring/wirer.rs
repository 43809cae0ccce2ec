//! Turns a stage's things, lifts, foes and edges into primitives.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::{Effect, Gate, Health, Menace, On, Test, Trigger, Value, Variable, VariableId, Wiring};
use crate::stage::SKY;
use crate::things::{Gauge, Site};
use crate::track::Track;
use crate::tuning::{Constants, nearest};
use crate::{Cell, Event, LATTICE, Platform, Rect, Side, Stage};

/// What a mechanic builds its primitives with.
pub(crate) struct Wirer<'a> {
    pub stage: &'a Stage,
    /// The tuning's own, without the stage's gravity.
    pub constants: &'a Constants,
    /// How many can be stomped.
    pub enemies: usize,
    pub wiring: Wiring,
    pub gauges: BTreeMap<Cell, Gauge>,
    shared: BTreeMap<String, VariableId>,
}

impl<'a> Wirer<'a> {
    /// Wires all of the stage, and gives each lift among `tracks` a clock of its own.
    pub fn of(
        stage: &'a Stage,
        constants: &'a Constants,
        tracks: &mut [Track],
        walkers: usize,
    ) -> Self {
        let (wiring, gauges, shared) = Default::default();
        let mut wirer = Self { stage, constants, enemies: walkers, wiring, gauges, shared };
        wirer.wire_health();
        for (platform, track) in stage.platforms().iter().zip(tracks) {
            wirer.wire_lift(platform, track);
        }
        for foe in stage.foes() {
            let (track, enemy) =
                (Track::of(&foe.route, constants), foe.stompable.then_some(wirer.enemies));
            wirer.enemies += usize::from(foe.stompable);
            wirer.menace(Menace { track, lasts: u64::MAX, enemy, name: foe.name(), source: None });
        }
        if let Some(side) = stage.edges().goal {
            wirer.trigger(edge_zone(stage.bounds(), side), On::Touch, [], [Effect::Win]);
        }
        for site in Site::all(stage.placed()) {
            let gauge = (site.thing.kind().wire)(&mut wirer, &site);
            wirer.gauges.extend(site.cells.iter().map(|&cell| (cell, gauge.clone())));
        }
        wirer.wiring.index(stage.bounds());
        wirer
    }

    /// None for `inf`.
    pub fn ticks(&self, seconds: f64) -> Option<Value> {
        let ticks = nearest(seconds * f64::from(self.constants.tick_rate));
        seconds.is_finite().then_some(ticks as Value)
    }

    pub fn variable(&mut self, variable: Variable) -> VariableId {
        self.wiring.variables.push(variable);
        self.wiring.variables.len() - 1
    }

    /// The one variable that all who ask by this name get. It is a flag until one of them changes it.
    pub fn shared(&mut self, name: String) -> VariableId {
        let count = self.wiring.variables.len();
        let id = *self.shared.entry(name).or_insert(count);
        if id == count { self.variable(Variable::FLAG) } else { id }
    }

    /// A timer that runs for `seconds` and then rests, or that stays on after `inf`.
    pub fn cooldown(&mut self, before: Value, seconds: f64) -> VariableId {
        self.variable(match self.ticks(seconds) {
            Some(ticks) => Variable::timer(before + ticks.max(1), 0),
            None => Variable::timer(before + 1, before + 1),
        })
    }

    pub fn trigger(
        &mut self,
        zone: Rect,
        on: On,
        when: impl Into<Vec<Test>>,
        effects: impl Into<Vec<Effect>>,
    ) {
        self.wiring.triggers.push(Trigger { zone, on, when: when.into(), effects: effects.into() });
    }

    /// A trigger that turns `variable` from 0 to 1, and tells of it.
    pub fn starter(&mut self, zone: Rect, on: On, variable: VariableId, event: Event) {
        let effects = [Effect::Set(variable, 1), Effect::Tell(event)];
        self.trigger(zone, on, [Test::is(variable, 0)], effects);
    }

    pub fn gate(&mut self, site: &Site, variable: VariableId, solid_while: RangeInclusive<Value>) {
        self.wiring.gates.push(Gate { cells: site.cells.clone(), variable, solid_while });
    }

    pub fn menace(&mut self, menace: Menace) {
        self.wiring.menaces.push(menace);
    }

    fn wire_health(&mut self) {
        let Constants { health, invulnerable_ticks, .. } = *self.constants;
        if health > 1 {
            let most = Value::from(health) - 1;
            let lost = self.variable(Variable { most, outlasts_death: false, ..Variable::FLAG });
            let shield = self.variable(Variable::timer(invulnerable_ticks.into(), 0));
            self.wiring.health = Health::Counted { lost, shield };
        }
    }

    fn wire_lift(&mut self, platform: &Platform, track: &mut Track) {
        if !platform.waits && !platform.once {
            return;
        }
        // One tick more after the last stop, so that the tick before is always one less.
        let last = track.stops_at.map_or(track.period, |stop| stop + 2);
        let most = Value::try_from(last).unwrap_or(Value::MAX);
        let timer = Variable::timer(most, if platform.once { most } else { 1 });
        let timer = self.variable(Variable { start: (!platform.waits).into(), ..timer });
        if platform.waits {
            let deck = track.rect_at(0);
            self.starter(deck, On::Stand, timer, Event::LiftStarted(deck.feet_cell()));
        }
        track.timer = Some(timer);
    }
}

/// What a body overlaps once it lies against that edge of the stage, or is past it.
const fn edge_zone(bounds: Rect, side: Side) -> Rect {
    let tall = Rect::new(0, -SKY, LATTICE, SKY + bounds.height);
    match side {
        Side::Left => tall,
        Side::Right => Rect { x: bounds.width - LATTICE, ..tall },
        Side::Top => Rect::new(0, -SKY, bounds.width, SKY + 1),
        Side::Bottom => Rect::new(0, bounds.height - 1, bounds.width, SKY),
    }
}
