//! A block that carries whoever stands on it.

use super::kind::Setting;
use super::{Body, Gauge, Kind};
use crate::wiring::{Effect, On};

pub const CONVEYOR: Kind = Kind {
    settings: &[Setting::number("speed", 3.0, (-60.0, 60.0), "tiles a second")],
    wire: |wirer, site| {
        let speed = wirer.constants.speed_across(site.thing.measure("speed"));
        wirer.trigger(site.zone, On::Stand, [], [Effect::Carry(speed)]);
        Gauge::NONE
    },
    ..Kind::new("conveyor", Body::Block)
};
