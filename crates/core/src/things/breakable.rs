//! A block that a dash or a bump from below breaks for good.

use super::{Body, Gauge, Kind};
use crate::Event;
use crate::wiring::{On, Variable};

pub const BREAKABLE: Kind = Kind {
    wire: |wirer, site| {
        let broken = wirer.variable(Variable::FLAG);
        for on in [On::Bump, On::Ram] {
            wirer.starter(site.zone, on, broken, Event::Broke(site.cell));
        }
        wirer.gate(site, broken, 0..=0);
        Gauge::of(broken)
    },
    ..Kind::new("breakable", Body::Gate)
};
