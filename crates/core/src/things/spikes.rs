//! Spikes that point any way. They hurt in the half of the cell that they grow from.

use super::kind::Setting;
use super::{Body, Gauge, Kind};
use crate::wiring::{Effect, On};
use crate::{Death, Feature, Rect, Side, TILE, Tile};

pub const SPIKES: Kind = Kind {
    settings: &[Setting::word("facing", &["up", "down", "left", "right"])],
    plain: Some(Tile::featuring(Feature::Spikes)),
    wire: |wirer, site| {
        let (half, inset) = (TILE / 2, Feature::SPIKES_INSET);
        let flat = Rect { height: half, ..site.zone.grown(-inset, 0) };
        let upright = Rect { width: half, ..site.zone.grown(0, -inset) };
        let zone = match site.thing.facing() {
            Side::Top => flat.shifted(0, half),
            Side::Bottom => flat,
            Side::Left => upright.shifted(half, 0),
            Side::Right => upright,
        };
        wirer.trigger(zone, On::Touch, [], [Effect::Hurt(Death::Spikes)]);
        Gauge::NONE
    },
    ..Kind::new("spikes", Body::Open)
};
