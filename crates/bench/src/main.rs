//! Tilehop's benchmarks. Each topic is a module with a `run(&mut Bench)`, listed in [`TOPICS`].

mod compare;
mod enemies;
mod frame;
mod game;
mod harness;
mod loading;
mod measure;
mod physics;
mod rules;
mod solver;
mod web;

use clap::Parser;

use harness::{Arguments, Bench};

const TOPICS: &[fn(&mut Bench) -> anyhow::Result<()>] = &[
    // One a line, in the order in which they are reported.
    physics::run,
    enemies::run,
    solver::run,
    rules::run,
    frame::run,
    game::run,
    loading::run,
    compare::run,
    web::run,
];

fn main() -> anyhow::Result<()> {
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; `cargo xtask bench` builds an optimised one");
    }
    let mut bench = Bench::new(Arguments::parse())?;
    TOPICS.iter().try_for_each(|topic| topic(&mut bench))?;
    bench.finish()
}
