//! The checks that need a browser or Node: the scripts' lint and types, and the tests in Chromium.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::shell::{self, command, root};

/// The arguments of `cargo xtask web` for each site that the tests open.
const SITES: [&str; 3] = [
    "--out target/web",
    "--out target/web-levels crates/web/tests/levels",
    "--out target/web-own --game examples/lantern",
];

pub fn check() -> Result<()> {
    // Picking by target keeps the features that the tests were built with.
    let programs = "cargo build --locked --workspace --exclude tilehop-bench \
                    --bin tilehop-site --bin tilehop --example headless_frame";
    shell::run(command(programs).current_dir(root()))?;
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from);
    for site in SITES {
        let mut builder =
            std::process::Command::new(root().join(&target).join("debug/tilehop-site"));
        shell::run(builder.args(site.split(' ')).current_dir(root()))?;
    }
    let npm =
        |words| shell::run(command(&format!("npm {words}")).current_dir(root().join("crates/web")));
    npm("ci --no-audit --no-fund")?;
    let failed: Vec<_> = ["run lint", "run types", "test"]
        .into_iter()
        .filter(|&words| npm(words).is_err())
        .collect();
    ensure!(failed.is_empty(), "failed in crates/web: npm {}", failed.join(", npm "));
    Ok(())
}
