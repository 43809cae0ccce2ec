//! A Rust that can build for the browser.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

pub const TARGET: &str = "wasm32-unknown-unknown";
/// conda-forge has the target for the oldest Rust that Tilehop supports.
const CONDA_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

/// A `cargo` whose compiler has the target. The target is fetched if it is missing.
pub fn cargo() -> Result<Command> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    let usual = PathBuf::from(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let prefix = crate::root().join("target/wasm-rust");
    let spare = prefix.join("bin/rustc");
    if has_target(&usual) {
        return Ok(cargo);
    }
    if !has_target(&spare) {
        eprintln!("Rust's target {TARGET} is missing; fetching it");
        if succeeds(Command::new("rustup").args(["target", "add", TARGET])) && has_target(&usual) {
            return Ok(cargo);
        }
        let mut conda = Command::new("micromamba");
        conda
            .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
            .arg(&prefix);
        conda.args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")]);
        if !(succeeds(&mut conda) && has_target(&spare)) {
            bail!(
                "Rust's target {TARGET} is missing, and neither rustup nor micromamba could fetch \
                 it. Install rustup and run `rustup target add {TARGET}`; or set RUSTC to a \
                 compiler that has the target"
            );
        }
        eprintln!("using conda-forge's Rust in {}", prefix.display());
    }
    cargo.env("RUSTC", spare);
    Ok(cargo)
}

fn succeeds(command: &mut Command) -> bool {
    command.status().is_ok_and(|status| status.success())
}

fn has_target(rustc: &Path) -> bool {
    let asked = Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    asked.is_ok_and(|said| Path::new(String::from_utf8_lossy(&said.stdout).trim()).is_dir())
}
