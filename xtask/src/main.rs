//! `cargo xtask`: every subcommand of `tilehop`, and the chores of this repository.

mod browser;
mod ci;
mod package;
mod pictures;
mod portable;
mod sdl;
mod shell;
mod systems;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{FromArgMatches, Subcommand};

use shell::{cargo, hand_over, root};

#[derive(Subcommand)]
enum Chore {
    /// Runs every check: tests, format, lint, docs, real windows, a real browser and `validate`
    Ci(ci::Arguments),
    /// Plays in the SDL window, and offers to install SDL2 if it is missing
    Sdl(sdl::Arguments),
    /// Runs the benchmarks; `bench --help` has the options
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Builds the game and the editor for the browser; `web --help` has the options
    #[command(disable_help_flag = true)]
    Web {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Draws the PNGs in assets/ again
    Assets,
    /// Draws the pictures of the worlds and of docs/mechanics.md again
    Pictures,
    /// Checks that the crates can be published and installed, and that their binaries run
    Package,
    /// Checks that a replay's hashes are equal on x86-64, aarch64 and wasm32
    Portable(portable::Arguments),
    /// Type-checks the code and its tests for macOS and Windows
    Systems(systems::Arguments),
}

fn main() -> ExitCode {
    let matches = command().get_matches();
    if !matches.subcommand_name().is_some_and(Chore::has_subcommand) {
        return tilehop_cli::main(&matches);
    }
    Chore::from_arg_matches(&matches).map_err(Into::into).and_then(run).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn command() -> clap::Command {
    let at_root = std::env::current_dir().is_ok_and(|here| here == root());
    let maps: &'static Path = if at_root { "maps".as_ref() } else { root().join("maps").leak() };
    let tilehop = tilehop_cli::command().mut_subcommand("validate", |validate| {
        validate.mut_arg("paths", |paths| paths.required(false).default_value(maps.as_os_str()))
    });
    Chore::augment_subcommands(tilehop).bin_name("cargo xtask")
}

fn run(chore: Chore) -> Result<ExitCode> {
    match chore {
        Chore::Sdl(arguments) => return sdl::run(arguments),
        Chore::Bench { arguments } => {
            return hand_over(
                cargo("run --release --package tilehop-bench").arg("--").args(arguments),
            );
        }
        Chore::Web { arguments } => {
            return hand_over(cargo("run --package tilehop-site").arg("--").args(arguments));
        }
        Chore::Ci(arguments) => ci::run(&arguments)?,
        Chore::Pictures => pictures::write_all()?,
        Chore::Package => package::run()?,
        Chore::Portable(arguments) => portable::run(&arguments)?,
        Chore::Systems(arguments) => systems::run(&arguments)?,
        Chore::Assets => {
            let written = tilehop_artgen::write_all(&root().join("assets"));
            for path in written.context("cannot write the art")? {
                println!("wrote {}", path.display());
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
