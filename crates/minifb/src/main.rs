//! Plays Tilehop in the minifb window.

use std::process::ExitCode;
use tilehop_game::{Error, Host, launch};

fn main() -> ExitCode {
    let host = Host::new("tilehop-minifb");
    launch(host, tilehop_minifb::Window::open).map_or_else(Error::report, |()| ExitCode::SUCCESS)
}
