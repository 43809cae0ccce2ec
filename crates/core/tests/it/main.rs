//! The physics, as a drawn map, an input script and the outcome.

mod abilities;
mod blocks;
mod building;
mod carrying;
mod classic;
mod dashes;
mod dashes_meeting;
mod determinism;
mod extremes;
mod gates;
mod goals;
mod hazards;
mod health;
mod hooks;
mod ladders;
mod lifts;
mod moves;
mod one_ways;
mod platforms;
mod properties;
mod rules;
mod run;
#[cfg(feature = "serde")]
mod saving;
#[cfg(feature = "serde")]
mod saving_stored;
mod settings;
mod slopes;
mod solids;
mod sweeps;
mod teleporters;
mod things;
