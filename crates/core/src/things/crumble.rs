//! A block that goes a moment after it is stood on.

use super::kind::Setting;
use super::{Body, Gauge, Kind};
use crate::Event;
use crate::wiring::On;

pub const CRUMBLE: Kind = Kind {
    settings: &[
        Setting::number("delay", 0.5, (0.0, 600.0), "seconds"),
        Setting::wait("returns", 2.0),
    ],
    wire: |wirer, site| {
        let delay = wirer.ticks(site.thing.measure("delay")).unwrap_or_default();
        let timer = wirer.cooldown(delay, site.thing.measure("returns"));
        wirer.starter(site.zone, On::Stand, timer, Event::Cracked(site.cell));
        wirer.gate(site, timer, 0..=delay);
        Gauge::of(timer)
    },
    ..Kind::new("crumble", Body::Gate)
};
