//! `cargo xtask web`: builds a game into a static site, and a zip for itch.io.
//!
//! It is a program of its own, so that the other chores need not build the generator of bindings.

mod parts;
mod program;
mod serve;
mod site;
mod toolchain;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use parts::Parts;
use site::Site;

/// Builds a game for the browser: a static site with the game and the level editor, and a zip of
/// the game for itch.io.
#[derive(Parser)]
#[command(version, long_about = None)]
struct Arguments {
    /// A folder of levels to make the game of, with their art [default: Tilehop's campaign]
    levels: Option<PathBuf>,
    /// Where to write the site [default: target/web]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Then serve the site to this computer, until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 takes any that is free
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
    /// The page's title, and the name that saves are kept under [default: the folder's name]
    #[arg(long)]
    name: Option<String>,
    /// Use the PNG sheets in DIR in place of the built-in ones of the same names
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// Build the Rust program in DIR, whose main calls tilehop_web::run, and no editor
    #[arg(long, value_name = "DIR", conflicts_with_all = ["levels", "assets"])]
    game: Option<PathBuf>,
}

/// Tilehop's repository.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is inside it")
}

fn main() -> ExitCode {
    run(Arguments::parse()).map(|()| ExitCode::SUCCESS).unwrap_or_else(|error| {
        eprintln!("error: {}", tilehop_formats::printable(&format!("{error:#}")));
        ExitCode::FAILURE
    })
}

fn run(Arguments { levels, out, serve, port, name, assets, game }: Arguments) -> Result<()> {
    let out = out.unwrap_or_else(|| game.as_deref().unwrap_or(root()).join("target/web"));
    // All that can be wrong with the user's files is found before the long build.
    site::check_folder(&out)?;
    let name = match (name, game.as_ref().or(levels.as_ref())) {
        (Some(name), _) => name,
        (None, Some(folder)) => {
            let whole = folder
                .canonicalize()
                .with_context(|| format!("cannot open {}", folder.display()))?;
            // Games on one host share its storage, and most would be called "levels".
            let is_own = |name: &&OsStr| ["levels", "maps", "assets"].iter().all(|it| name != it);
            whole.iter().rfind(is_own).unwrap_or_default().display().to_string()
        }
        (None, None) => "Tilehop".to_owned(),
    };
    let mut site = Site::default();
    if let Some(folder) = &game {
        site.add_game(&name, &Parts::default(), "jump dash action pause", program::own(folder)?)?;
    } else {
        let parts = Parts::gather(levels.as_deref(), assets.as_deref())?;
        let [game, editor] = program::ours()?;
        site.add_game(&name, &parts, "jump dash pause", game)?;
        site.add_editor(editor)?;
    }
    site.write(&out)?;
    println!("wrote the site to {}", out.display());
    println!("upload {} to itch.io", out.join(site::ZIP).display());
    if serve { serve::run(&site, port) } else { Ok(()) }
}
