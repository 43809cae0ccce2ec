//! Checks that runs are the same on other processors.
//!
//! The runs and their hashes on this machine are compiled into a probe, which plays them again on
//! each target. It is told nothing and prints nothing, as plain WebAssembly has no way to.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use tilehop_core::{Script, World};
use tilehop_formats::{Loader, Options, Replay, find_levels, write_map};
use tilehop_solver::{Budget, find_run};

use crate::shell::{self, cargo, root};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level [default: all in maps/, each with a winning run and with random input]
    #[arg(requires = "replay")]
    level: Option<PathBuf>,
    /// Its replay
    replay: Option<PathBuf>,
    /// The rustc that has the three targets, if it is not the usual one
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    #[command(flatten)]
    reading: Options,
}

const RANDOM_TICKS: u32 = 10_000;
/// The probe answers with its exit status, and a panic gives 101.
const MOST_RUNS: usize = 100;

/// Each target, and the words that come before its program to run it.
const TARGETS: [(&str, &[&str]); 3] = [
    ("x86_64-unknown-linux-gnu", &["env"]),
    ("aarch64-unknown-linux-gnu", &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]),
    ("wasm32-unknown-unknown", &["node", "--eval", RUN_WASM]),
];
const RUN_WASM: &str = "WebAssembly.instantiate(require('fs').readFileSync(process.argv[1]))
    .then(({ instance }) => process.exit(instance.exports.main(0, 0)), () => process.exit(101))
    .catch(() => process.exit(101))";

struct Run {
    name: String,
    map: String,
    replay: String,
    hash: u64,
}

impl Run {
    fn new(name: String, world: &World, script: Script) -> Result<Self> {
        let (map, replay) = (write_map(world), Replay::record(world, script).to_string());
        let hash = tilehop_portable::hash(&map, &replay).with_context(|| name.clone())?;
        Ok(Self { name, map, replay, hash })
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let runs = runs(arguments)?;
    ensure!(runs.len() <= MOST_RUNS, "the probe can take {MOST_RUNS} runs, not {}", runs.len());
    for run in &runs {
        println!("{:016x}  {}", run.hash, run.name);
    }
    let folder = root().join("target/portable");
    let table = folder.join("runs.rs");
    // The last row is wrong on purpose: a probe that agrees with that one proves nothing.
    let rows = runs.iter().map(|run| (run, run.hash)).chain([(&runs[0], !runs[0].hash)]);
    let rows: Vec<_> = rows.map(|(run, hash)| (&run.map, &run.replay, hash)).collect();
    fs::create_dir_all(&folder)?;
    fs::write(&table, format!("{rows:?}"))?;

    for (target, runner) in TARGETS {
        let probe = build(target, &table, &folder, arguments.rustc.as_deref())?;
        let status = Command::new(runner[0]).args(&runner[1..]).arg(probe).status();
        let status = status.with_context(|| format!("cannot start {}", runner[0]))?;
        match status.code().map(|agreed| agreed as usize) {
            Some(agreed) if agreed == runs.len() => {
                println!("{target}: all {agreed} hashes are equal")
            }
            Some(agreed) if agreed < runs.len() => bail!("{target}: {} differs", runs[agreed].name),
            _ => bail!("{target}: the probe did not run properly ({status})"),
        }
    }
    Ok(())
}

fn runs(arguments: &Arguments) -> Result<Vec<Run>> {
    let loader = Loader::new(&arguments.reading)?;
    if let (Some(level), Some(path)) = (&arguments.level, &arguments.replay) {
        let (world, replay) = (loader.load(level)?.into_world()?, Replay::load(path)?);
        replay.verify(&world)?;
        return Ok(vec![Run::new(path.display().to_string(), &world, replay.script().clone())?]);
    }
    let mut runs = Vec::new();
    for (seed, path) in (0..).zip(find_levels(root().join("maps"))?) {
        let world = loader.load(&path)?.into_world()?;
        let name = path.strip_prefix(root())?.display();
        if let Some(script) = find_run(&world, &world.start(), &Budget::default()) {
            runs.push(Run::new(format!("{name}, won"), &world, script)?);
        }
        let random = tilehop_levelgen::mashing(seed, RANDOM_TICKS);
        runs.push(Run::new(format!("{name}, random input"), &world, random)?);
    }
    Ok(runs)
}

fn build(target: &str, table: &Path, folder: &Path, rustc: Option<&Path>) -> Result<PathBuf> {
    const LINKER: &str = "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER";
    let mut build =
        cargo("build --locked --release --quiet --package tilehop-portable --features probe");
    build.args(["--target", target]).env("CARGO_TARGET_DIR", folder).env("TILEHOP_RUNS", table);
    build.env(LINKER, env::var_os(LINKER).unwrap_or("aarch64-linux-gnu-gcc".into()));
    if let Some(rustc) = rustc {
        build.env("RUSTC", std::path::absolute(rustc)?);
    }
    shell::run(&mut build).with_context(|| {
        format!("cannot build for {target}; docs/commands.md says what it needs")
    })?;
    let file = if target.starts_with("wasm") { "probe.wasm" } else { "probe" };
    Ok(folder.join(target).join("release").join(file))
}
