//! Plays Tilehop in the SDL window.

use std::process::ExitCode;
use tilehop_game::{Error, Host, icon, launch};
use tilehop_sdl2::Window;

fn main() -> ExitCode {
    let host = Host::new("tilehop-sdl2").with_sound().with_fullscreen();
    let (side, argb) = icon();
    launch(host, |title, size, mode| Ok(Window::open(title, size, mode)?.with_icon(side, argb)))
        .map_or_else(Error::report, |()| ExitCode::SUCCESS)
}
