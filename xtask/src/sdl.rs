//! Plays in the SDL window, once SDL2 is there.

use std::env;
use std::ffi::OsString;
use std::io::{IsTerminal, stdin};
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};

use crate::shell::{self, cargo, command, hand_over, has, works};

#[derive(clap::Args)]
pub struct Arguments {
    /// If SDL2 is missing, install it without asking
    #[arg(long)]
    install: bool,
    /// A level and flags for the window; `cargo xtask sdl -- --help` lists them
    #[arg(allow_hyphen_values = true, value_name = "LEVEL")]
    arguments: Vec<OsString>,
}

/// For each package manager, the commands that install SDL2 for building against.
const INSTALLERS: &[(&str, &[&str])] = &[
    ("apt-get", &["apt-get update", "apt-get install -y libsdl2-dev"]),
    ("dnf", &["dnf install -y SDL2-devel"]),
    ("pacman", &["pacman -S --needed --noconfirm sdl2"]),
    ("zypper", &["zypper install -y SDL2-devel"]),
    ("apk", &["apk add sdl2-dev"]),
    ("xbps-install", &["xbps-install -y SDL2-devel"]),
    ("brew", &["brew install sdl2"]),
];

pub fn run(Arguments { install, mut arguments }: Arguments) -> Result<ExitCode> {
    // After the level, clap passes this flag on like any other.
    let install = install | (arguments.extract_if(.., |word| word == "--install").count() > 0);
    let mut play = cargo("run --release --package tilehop-sdl2");
    if cfg!(windows) {
        ensure!(has("cmake"), "SDL2 is built with CMake here: run `winget install Kitware.CMake`");
        play.args(["--features", "bundled"]);
    } else if !can_link()? {
        offer(install)?;
        ensure!(can_link()?, "SDL2 was installed, but the C compiler still cannot link it");
    }
    hand_over(with_homebrew(&mut play)?.arg("--").args(arguments))
}

/// Asks the linker itself, since SDL2 can be there without pkg-config or the other way round.
fn can_link() -> Result<bool> {
    ensure!(has("cc"), "there is no C compiler (`cc`), which Rust needs for linking");
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("probe.c"), "int main(void) { return 0; }\n")?;
    Ok(works(with_homebrew(&mut command("cc probe.c -lSDL2"))?.current_dir(folder.path())))
}

/// The linker does not look among Homebrew's libraries unless it is told to.
fn with_homebrew(build: &mut Command) -> Result<&mut Command> {
    if !has("brew") {
        return Ok(build);
    }
    let libraries = Path::new(&shell::read(&mut command("brew --prefix"))?).join("lib");
    let known = env::var_os("LIBRARY_PATH");
    let all = known.iter().flat_map(env::split_paths).chain([libraries]);
    Ok(build.env("LIBRARY_PATH", env::join_paths(all)?))
}

fn offer(agreed: bool) -> Result<()> {
    const OTHERWISE: &str = "`cargo run --release` plays without it";
    let &(manager, steps) =
        INSTALLERS.iter().find(|(manager, _)| has(manager)).with_context(|| {
            format!("SDL2 is missing: install its development package. {OTHERWISE}")
        })?;
    let is_root = shell::read(&mut command("id -u")).is_ok_and(|id| id == "0");
    let sudo = if is_root || manager == "brew" { "" } else { "sudo " };
    let steps: Vec<String> = steps.iter().map(|step| format!("{sudo}{step}")).collect();
    eprintln!("SDL2 is missing. This installs it:\n\n    {}\n", steps.join(" && "));
    ensure!(agreed || asked()?, "SDL2 is not installed: run that, or pass --install. {OTHERWISE}");
    steps.iter().try_for_each(|step| shell::run(&mut command(step)))
}

/// Only a person is asked: a script would wait for ever.
fn asked() -> Result<bool> {
    let mut answer = String::new();
    if stdin().is_terminal() {
        eprint!("Run it now? [y/N] ");
        stdin().read_line(&mut answer)?;
    }
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}
