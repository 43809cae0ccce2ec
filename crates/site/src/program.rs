//! Compiling to WebAssembly, and generating the script that loads the result.

use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;

use crate::toolchain::{self, TARGET};

/// The files of one program: `program.js`, and all that it loads.
pub type Program = Vec<(String, Vec<u8>)>;

/// The game, and the editor.
pub fn ours() -> Result<[Program; 2]> {
    let flags = "--locked --package tilehop-web --package tilehop-editor";
    let built = build(crate::root(), flags)?;
    let named = |name: &str| {
        bind(built.iter().find(|it| it.ends_with(name)).context("cargo built too little")?)
    };
    Ok([named("tilehop-web.wasm")?, named("tilehop-editor.wasm")?])
}

/// The one program of a user's package.
pub fn own(folder: &Path) -> Result<Program> {
    ensure!(folder.join("Cargo.toml").is_file(), "{} has no Cargo.toml", folder.display());
    match &build(folder, "")?[..] {
        [program] => bind(program).context("does the program call tilehop_web::run?"),
        all => {
            bail!("{} builds {} programs; name a package that has one", folder.display(), all.len())
        }
    }
}

fn build(folder: &Path, flags: &str) -> Result<Vec<PathBuf>> {
    let mut cargo = toolchain::cargo()?;
    cargo.args([
        "build",
        "--bins",
        "--target",
        TARGET,
        "--message-format",
        "json-render-diagnostics",
    ]);
    cargo
        .args(["--profile", "browser", "--config"])
        .arg(crate::root().join("crates/site/profile.toml"));
    cargo.args(flags.split_whitespace()).current_dir(folder).stderr(Stdio::inherit());
    let said = cargo.output().context("cannot start cargo")?;
    ensure!(said.status.success(), "the build for {TARGET} failed");
    let messages =
        serde_json::Deserializer::from_slice(&said.stdout).into_iter::<Value>().flatten();
    Ok(messages.filter_map(|message| Some(message["executable"].as_str()?.into())).collect())
}

fn bind(wasm: &Path) -> Result<Program> {
    let folder = wasm.with_extension("bound");
    // Snippets are named by a hash, so old ones would pile up.
    let _ = std::fs::remove_dir_all(&folder);
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("program").web(true)?.typescript(true);
    bindgen.omit_default_module_path(false).remove_name_section(true).generate(&folder)?;
    let mut program = Program::new();
    for entry in walkdir::WalkDir::new(&folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            program.push((crate::parts::name_within(&folder, &path)?, std::fs::read(&path)?));
        }
    }
    Ok(program)
}
