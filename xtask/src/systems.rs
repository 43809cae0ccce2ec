//! Type-checks the code and its tests for macOS and Windows, from any system.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::shell::{self, cargo, root};

#[derive(clap::Args)]
pub struct Arguments {
    /// The rustc that has the two targets, if it is not the usual one
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

const TARGETS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];

pub fn run(arguments: &Arguments) -> Result<()> {
    for target in TARGETS {
        // Those two are mostly other engines.
        let mut check = cargo(
            "check --locked --all-targets --workspace \
             --exclude tilehop-bench --exclude tilehop-in-macroquad",
        );
        check.args(["--target", target]).env("CARGO_TARGET_DIR", root().join("target/systems"));
        // minifb compiles Objective-C, which needs Apple's headers. Nothing is linked here, so a
        // compiler that does nothing will do.
        check.envs([("CC_aarch64_apple_darwin", "true"), ("AR_aarch64_apple_darwin", "true")]);
        if let Some(rustc) = &arguments.rustc {
            check.env("RUSTC", std::path::absolute(rustc)?);
        }
        shell::run(&mut check).with_context(|| {
            format!("the check for {target} failed; it needs `rustup target add {target}`")
        })?;
        println!("{target}: type-checked");
    }
    Ok(())
}
