//! Switches, and the gates that they work.

use alloc::format;
use alloc::string::String;

use super::kind::Setting;
use super::{Body, Gauge, Kind, Site};
use crate::Event;
use crate::wiring::{Effect, On, Test, Value, Variable, Wirer};

pub const SWITCH: Kind = Kind {
    settings: &[Setting::ID, Setting::flag("once"), Setting::wait("time", f32::INFINITY)],
    joins: true,
    fault: switch_fault,
    wire: wire_switch,
    ..Kind::new("switch", Body::Open)
};

pub const GATE: Kind = Kind {
    settings: &[Setting::ID, Setting::flag("open"), Setting::flag("rules")],
    joins: true,
    fault: gate_fault,
    wire: |wirer, site| {
        let flipped = match stands_alone(site) {
            true => wirer.variable(Variable::FLAG),
            false => wirer.shared(format!("switch {}", site.thing.id())),
        };
        wirer.gate(site, flipped, if site.thing.flag("open") { 1..=Value::MAX } else { 0..=0 });
        Gauge::of(flipped)
    },
    ..Kind::new("gate", Body::Gate)
};

/// Rules find a gate by its cell, so one with no id need not move with all the others.
fn stands_alone(gate: &Site) -> bool {
    gate.thing.flag("rules") && gate.thing.id().is_empty()
}

fn gate_fault(gate: &Site, others: &[&Site]) -> Option<String> {
    match gate.lacks("switch", others) {
        None if stands_alone(gate) => Some(
            "no switch works a \"gate rules\" with no id: give the switch and its gates an id"
                .into(),
        ),
        fault => fault.filter(|_| !gate.thing.flag("rules")),
    }
}

fn wire_switch(wirer: &mut Wirer<'_>, site: &Site) -> Gauge {
    let flipped = wirer.shared(format!("switch {}", site.thing.id()));
    let change = match wirer.ticks(site.thing.measure("time")) {
        Some(ticks) => {
            wirer.wiring.variables[flipped] = Variable::timer(ticks, 0);
            Effect::Set(flipped, 1)
        }
        None => Effect::Flip(flipped),
    };
    let tell = Effect::Tell(Event::Switched(site.cell));
    if site.thing.flag("once") {
        let used = wirer.variable(Variable::FLAG);
        let effects = [Effect::Set(used, 1), tell, change];
        wirer.trigger(site.zone, On::Enter, [Test::is(used, 0)], effects);
    } else {
        wirer.trigger(site.zone, On::Enter, [], [tell, change]);
    }
    Gauge::of(flipped)
}

fn switch_fault(switch: &Site, others: &[&Site]) -> Option<String> {
    let (name, time) = (switch.called("switch"), |site: &Site| site.thing.number("time"));
    if switch.zone.cells().nth(switch.cells.len()).is_some() {
        Some(format!("the cells of {name} that touch are one switch: make them a rectangle"))
    } else if others.iter().any(|other| time(other).is_some() && time(other) != time(switch)) {
        Some(format!("{name} differs from another of its id: give them all the same time"))
    } else {
        switch.lacks("gate", others)
    }
}
