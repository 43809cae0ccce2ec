//! Plays Tilehop in the SDL window.

use std::process::ExitCode;
use tilehop_game::{Error, Host, launch};

fn main() -> ExitCode {
    let host = Host::new("tilehop-sdl2").with_sound().with_fullscreen();
    launch(host, tilehop_sdl2::Window::open).map_or_else(Error::report, |()| ExitCode::SUCCESS)
}
