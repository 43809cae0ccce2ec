//! Gives back dashes and jumps in the air. It is left alone by a player who has them all.

use super::kind::Setting;
use super::{Body, Gauge, Kind};
use crate::Event;
use crate::wiring::{Effect, On, Test};

pub const REFILL: Kind = Kind {
    settings: &[Setting::wait("returns", 2.5)],
    wire: |wirer, site| {
        let away = wirer.cooldown(0, site.thing.measure("returns"));
        let effects =
            [Effect::Set(away, 1), Effect::Refill, Effect::Tell(Event::Refilled(site.cell))];
        wirer.trigger(site.zone, On::Touch, [Test::is(away, 0), Test::Spent], effects);
        Gauge::of(away)
    },
    ..Kind::new("refill", Body::Open)
};
