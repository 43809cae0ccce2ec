//! A block that shoots in time with the clock. A shot ends at the first tile that may block it.

use super::kind::Setting;
use super::{Body, Gauge, Kind, Site};
use crate::track::Track;
use crate::wiring::{Menace, Wirer};
use crate::{Point, Shape, Side, TILE, Units};

const SHOT_SIZE: Units = 3 * TILE / 8;

pub const TURRET: Kind = Kind {
    settings: &[
        Setting::word("facing", &["left", "right", "up", "down"]),
        Setting::number("every", 2.0, (0.25, 600.0), "seconds"),
        Setting::number("speed", 6.0, (2.0, 30.0), "tiles a second"),
        Setting::number("range", 24.0, (1.0, 64.0), "tiles"),
        Setting::number("phase", 0.0, (0.0, 1.0), "of a round"),
    ],
    wire,
    ..Kind::new("turret", Body::Block)
};

fn wire(wirer: &mut Wirer<'_>, site: &Site) -> Gauge {
    let (x, y) = match site.thing.facing() {
        Side::Left => (-1, 0),
        Side::Right => (1, 0),
        Side::Top => (0, -1),
        Side::Bottom => (0, 1),
    };
    let is_free = |&count: &i32| {
        let shape = wirer.stage.tile(site.cell.offset(count * x, count * y)).shape;
        matches!(shape, Shape::Empty | Shape::OneWay)
    };
    let Some(cells) = (1..=site.thing.measure("range") as i32).take_while(is_free).last() else {
        return Gauge::NONE;
    };
    let (margin, muzzle) = ((SHOT_SIZE - TILE) / 2, (TILE + SHOT_SIZE) / 2);
    let first = site.zone.grown(margin, margin).shifted(x * muzzle, y * muzzle);
    let length = cells * TILE - SHOT_SIZE;
    let speed = wirer.constants.speed_across(site.thing.measure("speed"));
    let lasts = (length as u64).div_ceil(speed as u64);
    let every = u64::from(wirer.ticks(site.thing.measure("every")).unwrap_or(1));
    // Each of the shots that are in the air at once comes round again when all the others have.
    let shots = lasts.div_ceil(every);
    for nth in 0..shots {
        let mut track = Track::straight(first, Point::new(x * length, y * length), lasts);
        track.period = shots * every;
        track.head_start = nth * every + (site.thing.measure("phase") * every as f64 + 0.5) as u64;
        wirer.menace(Menace { track, lasts, enemy: None, name: "turret", source: Some(site.cell) });
    }
    Gauge::NONE
}
