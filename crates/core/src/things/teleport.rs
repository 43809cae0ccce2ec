//! One of a pair of cells, each of which sends the player to the other.

use alloc::format;

use super::kind::Setting;
use super::{Body, Gauge, Kind};
use crate::wiring::{Effect, On};

pub const TELEPORT: Kind = Kind {
    settings: &[Setting::ID],
    spreads: false,
    fault: |site, others| {
        let name = site.called("teleport");
        let mut alike = others.iter().filter(|other| other.thing.name() == "teleport");
        match site.twin {
            None => Some(format!("{name} has no partner: add a second one, or correct the id")),
            Some(_) => (alike.nth(2)?.cell == site.cell)
                .then(|| format!("this is a third {name}: give each pair an id of its own")),
        }
    },
    wire: |wirer, site| {
        wirer.trigger(site.zone, On::Enter, [], site.twin.map(Effect::Send).as_slice());
        Gauge::NONE
    },
    ..Kind::new("teleport", Body::Open)
};
