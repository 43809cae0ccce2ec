//! `tilehop compare --quick` over a folder, from reading the files to printing the results.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use tilehop_core::{Cell, Tile, Tuning, World};

use crate::harness::{Bench, Row};
use crate::measure::{median, once, peak_memory};

/// The jump before the change. After it, it is the default one of 4.25 tiles.
const BEFORE: &str = "jump_height = 6.25";

pub fn run(bench: &mut Bench) -> Result<()> {
    for (levels, rounds) in [(40, 3), (1000, 1)] {
        let name = format!("compare-{levels}");
        if !bench.wants(&name) {
            continue;
        }
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("before.toml"), BEFORE)?;
        for seed in 0..levels {
            fs::write(folder.path().join(format!("{seed}.map")), level(seed)?)?;
        }
        let (mut times, mut bytes) = ([Vec::new(), Vec::new()], 0);
        for _ in 0..rounds {
            for (jobs, times) in ["1", "2"].into_iter().zip(&mut times) {
                let ((broke, ns), peak) = peak_memory(|| once(|| compare(folder.path(), jobs)));
                ensure!(broke? == levels / 4, "{name}: other levels broke than were meant to");
                times.push(ns);
                bytes = peak;
            }
        }
        let [one, two] = times.map(median);
        let row = Row::new(name, two).against("one core", one).memory(bytes);
        bench.report(row.note("on two cores; a quarter break"));
    }
    Ok(())
}

/// A course of 200×14 with a flat end. There, one in eight has a wall of 5 tiles and one in eight a
/// gap of 9: the least that the default jump cannot pass.
fn level(seed: u64) -> Result<String> {
    let mut stage = tilehop_levelgen::course(seed, 200).to_builder();
    for (column, row) in (165..200).flat_map(|column| (0..14).map(move |row| (column, row))) {
        let symbol = match (seed % 8, column, row) {
            (0, 185, 8..) => '#',
            (4, 185..194, _) => '.',
            (_, 198, 12) => 'G',
            (_, _, 13) => '#',
            _ => '.',
        };
        stage.tile(Cell::new(column, row), Tile::from_symbol(symbol).unwrap_or(Tile::AIR));
    }
    Ok(tilehop_formats::write_map(&World::new(stage.build()?, Tuning::default())?))
}

/// How many levels broke. All must be decided, and finishable before.
fn compare(folder: &Path, jobs: &str) -> Result<u64> {
    let (before, mut printed) = (folder.join("before.toml"), Vec::new());
    let flags = ["compare", "--quick", "--format", "json", "--jobs", jobs, "--against"];
    tilehop_cli::run(flags.map(Path::new).into_iter().chain([&before, folder]), &mut printed)?;
    let document: Value = serde_json::from_slice(&printed)?;
    let mut broke = 0;
    for level in document["levels"].as_array().into_iter().flatten() {
        let decided = level["after"] == "finishable" || level["after"] == "impossible";
        ensure!(level["before"] == "finishable" && decided, "unexpected verdicts: {level}");
        broke += u64::from(level["after"] == "impossible");
    }
    Ok(broke)
}
