//! What a designer places besides plain tiles. Each mechanic is one short file here, which says
//! what its settings are and builds it from the primitives of [`wiring`](crate::wiring).

mod breakable;
mod checkpoint;
mod conveyor;
mod crumble;
mod goal;
mod kind;
mod lock;
mod pulse;
mod refill;
mod site;
mod spikes;
mod spring;
mod switch;
mod teleport;
mod thing;
mod turret;

pub(crate) use kind::{Body, Gauge, Kind};
pub(crate) use site::{Site, first_fault};
pub use thing::{Thing, ThingError};

const KINDS: &[Kind] = &[
    switch::SWITCH,
    switch::GATE,
    lock::KEY,
    lock::DOOR,
    crumble::CRUMBLE,
    breakable::BREAKABLE,
    teleport::TELEPORT,
    conveyor::CONVEYOR,
    spikes::SPIKES,
    spring::SPRING,
    goal::GOAL,
    refill::REFILL,
    checkpoint::CHECKPOINT,
    turret::TURRET,
    pulse::PULSE,
];
