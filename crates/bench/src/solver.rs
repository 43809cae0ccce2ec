//! The solver, on one thread: time and peak memory over a set of levels.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use tilehop_core::{Simulation, Stage, Tuning, World};
use tilehop_formats::{Loader, find_levels};
use tilehop_levelgen::{broken, course, everything, ferries, ledge_room, maze};
use tilehop_solver::repair::{Brief, repair};
use tilehop_solver::{Budget, Check, Options, Verdict, find_run, reachable_area, validate};

use crate::harness::{Bench, Row, duration};
use crate::measure::{median, once, peak_memory};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Work {
    Win,
    Refute,
    ExactSet,
    Everything,
    /// Done if it is mended by at most three changes.
    Repair,
}

type Generator = fn(u64) -> Stage;

/// Each with its number of seeds. Those of 200×14 give way to a folder of levels.
const SETS: &[(&str, Work, u64, Generator)] = &[
    ("witness", Work::Win, 40, |seed| course(seed, 200)),
    ("witness-long", Work::Win, 10, |seed| course(seed, 2_000)),
    ("witness-maze", Work::Win, 10, |seed| maze(seed, 0)),
    ("witness-six-keys", Work::Win, 10, |seed| maze(seed, 6)),
    ("witness-platforms", Work::Win, 10, |seed| ferries(seed, true)),
    ("witness-unrelated-periods", Work::Win, 10, |seed| ferries(seed, false)),
    ("impossible", Work::Refute, 40, |seed| broken(seed, 200)),
    ("exact", Work::ExactSet, 8, |seed| course(seed, 200)),
    ("everything", Work::Everything, 8, |seed| course(seed, 200)),
];

type WorldGenerator = fn(u64) -> World;

/// The same for those with tunings of their own. The rooms are repeated, for a median.
const WORLDS: &[(&str, Work, u64, WorldGenerator)] = &[
    ("dash-room-witness", Work::Win, 5, |_| ledge_room(false, false)),
    ("dash-room-too-high", Work::Refute, 3, |_| ledge_room(true, false)),
    ("changing-room-witness", Work::Win, 5, |_| ledge_room(false, true)),
    ("changing-room-too-high", Work::Refute, 3, |_| ledge_room(true, true)),
    ("dash-room-swept", Work::Refute, 1, |_| without_ceiling(&ledge_room(true, false))),
    ("changing-room-swept", Work::Refute, 1, |_| without_ceiling(&ledge_room(true, true))),
    ("every-mechanic", Work::Everything, 10, everything),
];

const NEAR_MISSES: &[&str] = &[
    "cases/proofs/ferry-gap9.map",
    "cases/proofs/gap9-enemy-earlier.map",
    "cases/proofs/gap9-ferry-earlier.map",
    "cases/proofs/low-spikes.map",
];

/// Each with its files and folders, from the root of the repository.
const FILES: &[(&str, Work, &[&str])] = &[
    ("campaign-witness", Work::Win, &["maps/campaign"]),
    ("campaign-everything", Work::Everything, &["maps/campaign"]),
    ("near-miss", Work::Refute, NEAR_MISSES),
    ("near-miss-wall-jumps", Work::Refute, &["cases/proofs/wall-jump-tunnel.map"]),
    ("near-miss-air-jump-too", Work::Refute, &["cases/proofs/wall-and-air-jump-tunnel.map"]),
    ("no-soft-lock", Work::Everything, &["cases/proofs/mended"]),
    (
        "world-49-rooms",
        Work::Everything,
        &[
            "cases/worlds/small.map",
            "cases/worlds/small-pit.map",
            "cases/worlds/small-key-missing.map",
        ],
    ),
    (
        "world-400-rooms",
        Work::Everything,
        &[
            "cases/worlds/large.map",
            "cases/worlds/large-pit.map",
            "cases/worlds/large-key-missing.map",
        ],
    ),
];

pub fn run(bench: &mut Bench) -> Result<()> {
    run_generated(bench)?;
    if bench.levels().is_some() {
        return Ok(());
    }
    for &(name, work, paths) in FILES {
        if bench.wants(name) {
            bench.report(measure(name, work, load_own(paths)?)?);
        }
    }
    for &(name, work, count, generator) in WORLDS {
        if bench.wants(name) {
            bench.report(measure(name, work, (0..count).map(generator).collect())?);
        }
    }
    if bench.wants("repair") {
        // The folder's own files, without their mended twins.
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cases/proofs");
        let files =
            find_levels(&folder)?.into_iter().filter(|it| !it.iter().any(|part| part == "mended"));
        let worlds: Result<Vec<_>, _> = files.map(tilehop_formats::load).collect();
        bench.report(measure("repair", Work::Repair, worlds?)?);
    }
    if bench.wants("world-on-every-core") {
        bench.report(on_every_core(&load_own(&["cases/worlds/large.map"])?[0])?);
    }
    if bench.wants("tick") {
        bench.report(tick(&load_own(&["maps/campaign"])?)?);
    }
    Ok(())
}

/// Flights from the top of a wall then come so near the ledge that the envelope cannot tell.
fn without_ceiling(world: &World) -> World {
    let stage = world.stage().to_builder().open_top(true).clone().build().expect("it was a stage");
    World::new(stage, world.tuning().clone()).expect("it was a world")
}

fn on_every_core(world: &World) -> Result<Row> {
    let cores = std::thread::available_parallelism()?.get();
    let [(one, alone), (all, together)] = [1, cores]
        .map(|threads| once(|| validate(world, &Options::new(Budget::default().threads(threads)))));
    ensure!(one == all, "the report depends on the number of threads");
    Ok(Row::new("world-on-every-core", together)
        .against("one core", alone)
        .note(format!("{cores} cores")))
}

/// The step that the game runs, over each level's winning run.
fn tick(worlds: &[World]) -> Result<Row> {
    let mut times = Vec::new();
    for world in worlds {
        let run =
            find_run(world, &world.start(), &Budget::default()).context("a level has no run")?;
        times.push(median((0..201).map(|_| once(|| world.play(&run)).1)) / f64::from(run.ticks()));
    }
    let worst = duration(times.iter().copied().fold(0.0, f64::max));
    Ok(Row::new("tick", median(times))
        .note(format!("median of the campaign's levels; worst {worst}")))
}

fn load_own(paths: &[&str]) -> Result<Vec<World>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let worlds: Result<Vec<_>> = paths.iter().map(|path| load(&root.join(path))).collect();
    Ok(worlds?.into_iter().flatten().collect())
}

fn run_generated(bench: &mut Bench) -> Result<()> {
    for &(name, work, seeds, generator) in
        SETS.iter().filter(|set| bench.wants(set.0)).collect::<Vec<_>>()
    {
        let worlds = match bench.levels() {
            None => {
                (0..seeds).map(|seed| Ok(World::new(generator(seed), Tuning::default())?)).collect()
            }
            Some(folder) if ["witness", "exact", "everything"].contains(&name) => load(folder),
            Some(_) => continue,
        };
        bench.report(measure(name, work, worlds?)?);
    }
    Ok(())
}

fn load(folder: &Path) -> Result<Vec<World>> {
    let loader = Loader::new(&tilehop_formats::Options::default())?;
    let mut worlds = Vec::new();
    for path in find_levels(folder)? {
        worlds.extend(loader.load(&path)?.levels.into_iter().filter_map(|level| level.world));
    }
    ensure!(!worlds.is_empty(), "{} has no level that can be played", folder.display());
    Ok(worlds)
}

/// Whether the work came to the end that it is timed for, and the playing time of a winning run.
fn perform(work: Work, world: &World) -> (bool, Option<f64>) {
    if work == Work::ExactSet {
        return (reachable_area(world, &Budget::default()).is_ok(), None);
    }
    if work == Work::Repair {
        let mended = repair(world, &Options::default(), Brief { allow: &[], may_edit: &|_| true });
        return (mended.is_mended && (1..=3).contains(&mended.edits.len()), None);
    }
    let report = validate(world, &Options::default().quick(work != Work::Everything));
    let checks = [report.checks.pickups, report.checks.soft_locks, report.checks.timing];
    match (work, report.verdict) {
        (Work::Win, Verdict::Finishable(run)) => {
            (true, Some(1e9 * f64::from(run.ticks()) / f64::from(world.tuning().tick_rate())))
        }
        (Work::Refute, Verdict::Impossible { .. }) => (true, None),
        (Work::Everything, verdict) => (
            !matches!(verdict, Verdict::Undecided(_)) && !checks.contains(&Check::Incomplete),
            None,
        ),
        _ => (false, None),
    }
}

fn measure(name: &str, work: Work, mut worlds: Vec<World>) -> Result<Row> {
    if work == Work::ExactSet {
        worlds = worlds.iter().map(without_moving_things).collect::<Result<_>>()?;
    }
    let (mut times, mut playing, mut done, mut most_bytes) = (Vec::new(), Vec::new(), 0, 0);
    for world in &worlds {
        let (((ended, play), ns), bytes) = peak_memory(|| once(|| perform(work, world)));
        times.push(ns);
        playing.extend(play);
        (done, most_bytes) = (done + usize::from(ended), most_bytes.max(bytes));
    }
    let worst = duration(times.iter().copied().fold(0.0, f64::max));
    let row = Row::new(name, median(times)).memory(most_bytes);
    let row = row.note(format!("median; worst {worst}; {done} of {} done", worlds.len()));
    Ok(if playing.is_empty() { row } else { row.against("playing it", median(playing)) })
}

/// The exact set is a figure for the tiles: with things that move it has a copy for every tick.
fn without_moving_things(world: &World) -> Result<World> {
    let stage = world.stage();
    let mut builder =
        tilehop_core::StageBuilder::new(stage.width() as usize, stage.height() as usize);
    for (cell, tile) in stage.tiles() {
        builder.tile(cell, tile);
    }
    builder.start(stage.start()).open_top(stage.open_top()).gravity_scale(stage.gravity_scale());
    World::new(builder.build()?, world.tuning().clone())
        .context("a level without its enemies and platforms")
}
