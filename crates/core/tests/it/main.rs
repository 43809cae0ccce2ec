//! The physics, as a drawn map, an input script and the outcome.

mod abilities;
mod building;
mod classic;
mod determinism;
mod ladders;
mod one_ways;
mod platforms;
mod properties;
mod rules;
mod run;
mod slopes;
mod solids;
mod things;
