//! Every check. All run even if one fails, so that one round shows all that is wrong.

use std::env;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use tilehop_cli::Outcome;

use crate::shell::{self, root};

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only the steps whose names contain one of these
    #[arg(value_name = "STEP")]
    steps: Vec<String>,
}

type Step = (&'static str, fn() -> Result<()>);

/// Steps that share a profile name the same packages, as another choice would turn on other
/// features of the dependencies and build them again.
const STEPS: &[Step] = &[
    ("format", || cargo("fmt --all --check")),
    ("test", || cargo("test --locked")),
    ("slow-tests", slow_tests),
    ("release-tests", || cargo("test --locked --release --package tilehop-core --tests")),
    ("web", crate::browser::check),
    ("clippy", || cargo("clippy --locked --workspace --all-targets -- -D warnings")),
    ("docs", || cargo("doc --locked --workspace --no-deps --document-private-items")),
    ("validate", validate),
];

/// The variables that name folders of other people's levels, and what is in the names of the tests
/// that read each.
const OTHERS_LEVELS: [(&str, &str); 2] =
    [("TILEHOP_CORPUS", "corpus"), ("TILEHOP_GAMES", "real_games")];

pub fn run(arguments: &Arguments) -> Result<()> {
    let wanted = |name: &str| {
        arguments.steps.is_empty() || arguments.steps.iter().any(|step| name.contains(step))
    };
    let mut results = Vec::new();
    for &(name, step) in STEPS.iter().filter(|(name, _)| wanted(name)) {
        eprintln!("\n== {name} ==");
        let began = Instant::now();
        results.push((name, step(), began.elapsed()));
    }
    let names: Vec<&str> = STEPS.iter().map(|&(name, _)| name).collect();
    ensure!(!results.is_empty(), "no such step; they are {}", names.join(", "));

    eprintln!();
    for (name, result, time) in &results {
        let verdict =
            result.as_ref().map_or_else(|error| format!("FAILED: {error:#}"), |()| "ok".into());
        eprintln!("{name:<14}{:>5} s  {verdict}", time.as_secs());
    }
    for (variable, _) in OTHERS_LEVELS {
        if wanted("slow-tests") && folder_in(variable).is_none() {
            eprintln!("{variable} is not set: the tests that read its levels are LEFT OUT");
        }
    }
    let failed = results.iter().filter(|(_, result, _)| result.is_err()).count();
    ensure!(failed == 0, "{failed} of {} steps failed", results.len());
    Ok(())
}

fn command(words: &str) -> std::process::Command {
    let mut command = shell::command(&format!("cargo {words}"));
    command.current_dir(root()).env("RUSTDOCFLAGS", "-D warnings");
    command
}

fn cargo(words: &str) -> Result<()> {
    shell::run(&mut command(words))
}

fn folder_in(variable: &str) -> Option<std::ffi::OsString> {
    env::var_os(variable).filter(|folder| !folder.is_empty())
}

/// The ignored tests, and those of the crates that `cargo test` leaves out. This builds every
/// example too, and the one in macroquad. The benchmarks have no tests, and their peers take minutes
/// to build.
fn slow_tests() -> Result<()> {
    // Picking by target, and not by package, keeps the features that everything is built with.
    const ALL: &str = "test --locked --workspace --exclude tilehop-bench --no-fail-fast";
    let mut tests = command(&format!("{ALL} -- --ignored"));
    for (variable, name) in OTHERS_LEVELS {
        let Some(folder) = folder_in(variable) else {
            tests.args(["--skip", name]);
            continue;
        };
        // Each crate's tests run in its own folder.
        let whole = std::fs::canonicalize(&folder);
        tests.env(variable, whole.with_context(|| format!("no folder {}", folder.display()))?);
    }
    shell::run(&mut tests)?;
    let programs = "--bin tilehop-in-macroquad --bin tilehop-editor --bin tilehop-site";
    cargo(&format!("{ALL} --lib --test window {programs} -- --skip soundness::"))?;
    cargo(&format!("{ALL} --doc"))
}

/// The slow tests of `tilehop-maps` make every check of the campaign, so here it gets only verdicts.
fn validate() -> Result<()> {
    let format = if env::var_os("GITHUB_ACTIONS").is_some() { "github" } else { "text" };
    env::set_current_dir(root())?;
    let others = "maps/classic-room.map maps/long-meadow.map maps/sea-floor.map maps/starters";
    for levels in ["--quick maps", others] {
        let words = ["validate", "--format", format].into_iter().chain(levels.split(' '));
        let outcome = tilehop_cli::run(words, &mut std::io::stdout())?;
        ensure!(outcome == Outcome::Passed, "a level in maps/ has an error or is undecided");
    }
    Ok(())
}
