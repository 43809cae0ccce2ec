//! The game and the editor in Chromium. `crates/web/tests/bench.js` does the timing there.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use tilehop_core::{Tuning, World};
use tilehop_maps::CAMPAIGN;
use tilehop_solver::{Options, validate};

use crate::harness::{Bench, Row, duration};
use crate::measure::{median, once};

type Job = fn(&str, &Site) -> Result<Row>;

const JOBS: [(&str, Job); 4] = [
    ("web-first-frame", first_frame),
    ("web-frames", frames),
    ("web-stroke-to-verdict", stroke),
    ("web-solver", solver),
];

/// Milliseconds.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Measured {
    times: Vec<f64>,
    frames: Vec<f64>,
}

struct Site(tempfile::TempDir);

pub fn run(bench: &mut Bench) -> Result<()> {
    let jobs: Vec<_> = JOBS.into_iter().filter(|job| bench.wants(job.0)).collect();
    if jobs.is_empty() {
        return Ok(());
    }
    match Site::build() {
        Ok(site) => jobs
            .into_iter()
            .try_for_each(|(name, job)| job(name, &site).map(|row| bench.report(row)))?,
        Err(error) => eprintln!("warning: the browser's benchmarks were not run: {error:#}"),
    }
    Ok(())
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Site {
    fn build() -> Result<Self> {
        let has_driver = root().join("crates/web/node_modules").is_dir();
        ensure!(has_driver, "they need Chromium, and `npm ci` in crates/web");
        let (folder, mut cargo) = (tempfile::tempdir()?, Command::new(env!("CARGO")));
        cargo.args(["run", "--quiet", "--package", "tilehop-site", "--", "--out"]);
        cargo.arg(folder.path()).current_dir(root()).stdout(Stdio::null());
        ensure!(cargo.status()?.success(), "the site does not build");
        Ok(Self(folder))
    }

    fn measure(&self, job: &str, levels: &[impl AsRef<OsStr>]) -> Result<Measured> {
        let mut node = Command::new("node");
        node.arg(root().join("crates/web/tests/bench.js")).arg(job).arg(self.0.path());
        let said = node.args(levels).stderr(Stdio::inherit()).output().context("it needs node")?;
        ensure!(said.status.success(), "the browser's {job} failed");
        Ok(serde_json::from_slice(&said.stdout)?)
    }
}

fn worst(milliseconds: &[f64]) -> String {
    duration(1e6 * milliseconds.iter().copied().fold(0.0, f64::max))
}

fn first_frame(name: &str, site: &Site) -> Result<Row> {
    let times = site.measure("first-frame", &[""; 0])?.times;
    let megabytes = fs::metadata(site.0.path().join("itch.zip"))?.len() as f64 / 1e6;
    let note = format!("worst {}; the zip has {megabytes:.2} MB", worst(&times));
    Ok(Row::new(name, 1e6 * median(times)).note(note))
}

/// Plays the second level of each world.
fn frames(name: &str, site: &Site) -> Result<Row> {
    let save_before = |world: &tilehop_maps::World| {
        let levels = CAMPAIGN.iter().flat_map(|world| world.levels);
        let earlier = levels.take_while(|level| level.id != world.levels[1].id);
        earlier.fold("format = 1\n".to_owned(), |save, it| format!("{save}[levels.{}]\n", it.id))
    };
    let frames = site.measure("frames", &Vec::from_iter(CAMPAIGN.iter().map(save_before)))?.frames;
    let mean = frames.iter().sum::<f64>() / frames.len() as f64;
    let note = format!("{:.1} a second; worst {}", 1e3 / mean, worst(&frames));
    Ok(Row::new(name, 1e6 * mean).note(note))
}

fn stroke(name: &str, site: &Site) -> Result<Row> {
    let mut paths = Vec::new();
    for seed in 0..4 {
        let generator = if seed == 3 { tilehop_levelgen::broken } else { tilehop_levelgen::course };
        let world = World::new(generator(seed, 200), Tuning::default())?;
        let path = site.0.path().join(format!("{seed}.map"));
        fs::write(&path, tilehop_formats::write_map(&world))?;
        paths.push(path);
    }
    let Measured { times, frames } = site.measure("stroke", &paths)?;
    let note = format!(
        "{} strokes, worst {}; slowest frame meanwhile {}",
        times.len(),
        worst(&times),
        worst(&frames)
    );
    Ok(Row::new(name, 1e6 * median(times)).note(note))
}

/// The whole check of every level of the campaign, one world at a time on each side.
fn solver(name: &str, site: &Site) -> Result<Row> {
    let options = Options::default().complete_soft_locks(true).deadly_spawns(true);
    let (mut there, mut here) = (Vec::new(), Vec::new());
    for world in CAMPAIGN {
        let path = |id| root().join(format!("maps/campaign/{id}.map"));
        let paths: Vec<_> = world.levels.iter().map(|level| path(level.id)).collect();
        there.extend(site.measure("solver", &paths)?.times.iter().map(|time| 1e6 * time));
        for path in paths {
            let world = tilehop_formats::load(path)?;
            here.push(once(|| validate(&world, &options)).1);
        }
    }
    let most = there.iter().zip(&here).map(|(there, here)| there / here).fold(0.0, f64::max);
    Ok(Row::new(name, there.iter().sum())
        .against("natively", here.iter().sum())
        .note(format!("the sum of {} levels; at worst {most:.2}× on one", here.len())))
}
