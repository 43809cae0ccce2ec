//! Checks both ways in which users get Tilehop: packages, and `cargo install --git`.
//!
//! All is built afresh in a temporary folder, since cargo takes two packages with one version to
//! be the same and would reuse an older one.

use std::env;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::shell::{self, cargo, command, read, root};

const BINARY_PACKAGES: &str = "tilehop-cli tilehop-minifb tilehop-sdl2";
const FILES: [&str; 3] = ["LICENSE-APACHE", "LICENSE-MIT", "README.md"];
const FIELDS: [&str; 5] = ["description", "license", "rust_version", "keywords", "categories"];

pub fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let target = scratch.path().join("target");

    let mut package = cargo("package --locked --allow-dirty");
    for name in published()? {
        package.args(["--package", &name]);
    }
    shell::run(package.env("CARGO_TARGET_DIR", &target))?;
    // Verifying has built each package from its own archive, and left the binaries here.
    try_binaries(&target.join("debug")).context("in the binaries built from the packages")?;

    let commit = read(command("git rev-parse HEAD").current_dir(root()))?;
    let mut install = command(&format!("cargo install --locked {BINARY_PACKAGES} --rev {commit}"));
    install.arg("--git").arg(format!("file://{}", root().display()));
    install.arg("--root").arg(scratch.path()).current_dir(scratch.path());
    shell::run(install.env("CARGO_TARGET_DIR", &target))?;
    fs::remove_dir_all(&target)?;
    try_binaries(&scratch.path().join("bin")).context("in the installed binaries")?;

    println!("every package verifies, commit {commit} installs, and the binaries of both run");
    Ok(())
}

/// The names of the crates that are published, once their metadata and files are checked.
fn published() -> Result<Vec<String>> {
    let metadata: Value =
        serde_json::from_str(&read(&mut cargo("metadata --no-deps --format-version 1"))?)?;
    let packages = metadata["packages"].as_array().context("cargo metadata lists no packages")?;
    let check = |package: &Value| {
        let name = package["name"].as_str().context("a package has no name")?;
        for field in FIELDS {
            let missing =
                package[field].is_null() || package[field].as_array().is_some_and(Vec::is_empty);
            ensure!(!missing, "{name} has no {field}");
        }
        let files =
            read(&mut cargo(&format!("package --list --quiet --allow-dirty --package {name}")))?;
        for file in FILES {
            ensure!(files.lines().any(|listed| listed == file), "the package {name} has no {file}");
        }
        Ok(name.to_owned())
    };
    packages.iter().filter(|package| package["publish"].is_null()).map(check).collect()
}

/// In an empty folder: proves a level, and has both windows show its winning run and the title.
fn try_binaries(bin: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("hop.map"), "..........\n..........\nP........G\n####...###\n")?;
    let run = |mut command: Command, words: &str| {
        // Saves go here too, and not among the user's own.
        for variable in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
            command.env(variable, folder.path());
        }
        shell::run(command.args(words.split(' ')).current_dir(folder.path()))
    };
    let tilehop = || Command::new(bin.join("tilehop"));
    run(tilehop(), "--version")?;
    run(tilehop(), "validate hop.map --out out")?;
    run(tilehop(), "replay hop.map out/hop.replay --expect-win")?;
    for window in ["tilehop-minifb", "tilehop-sdl2"] {
        run(Command::new(bin.join(window)), "--version")?;
        run(on_a_display(&bin.join(window)), "--ticks 10")?;
        run(on_a_display(&bin.join(window)), "hop.map --replay out/hop.replay --ticks 10")?;
    }
    Ok(())
}

fn on_a_display(program: &Path) -> Command {
    if env::consts::OS != "linux" {
        return Command::new(program);
    }
    let mut xvfb = command("xvfb-run --auto-servernum");
    xvfb.arg(program);
    xvfb
}
