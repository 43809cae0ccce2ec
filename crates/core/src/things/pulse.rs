//! A hazard that comes and goes in its own cell, in time with the clock.

use super::kind::Setting;
use super::{Body, Gauge, Kind, Site};
use crate::track::Track;
use crate::wiring::{Menace, Wirer};
use crate::{TILE, Units};

/// So that it spares a player who only grazes its cell.
const INSET: Units = TILE / 8;

pub const PULSE: Kind = Kind {
    settings: &[
        Setting::number("on", 1.0, (0.05, 600.0), "seconds"),
        Setting::number("off", 1.0, (0.05, 600.0), "seconds"),
        Setting::number("phase", 0.0, (0.0, 1.0), "of a round"),
    ],
    wire,
    ..Kind::new("pulse", Body::Open)
};

fn wire(wirer: &mut Wirer<'_>, site: &Site) -> Gauge {
    let ticks = |key| u64::from(wirer.ticks(site.thing.measure(key)).unwrap_or(1));
    let lasts = ticks("on");
    let mut track = Track::still(site.zone.grown(-INSET, -INSET), false);
    track.period = lasts + ticks("off");
    track.head_start = (site.thing.measure("phase") * track.period as f64 + 0.5) as u64;
    wirer.menace(Menace { track, lasts, enemy: None, name: "pulse", source: Some(site.cell) });
    Gauge::NONE
}
