//! A spring of its own strength.

use super::kind::Setting;
use super::{Body, Gauge, Kind};
use crate::Tile;
use crate::wiring::{Effect, On};

pub const SPRING: Kind = Kind {
    settings: &[Setting::number("height", f32::NAN, (0.25, 64.0), "tiles")],
    plain: Some(Tile::SPRING),
    wire: |wirer, site| {
        let speed = wirer.constants.speed_to_rise(site.thing.measure("height"));
        wirer.trigger(site.zone, On::Stand, [], [Effect::Throw(speed)]);
        Gauge::NONE
    },
    ..Kind::new("spring", Body::Block)
};
