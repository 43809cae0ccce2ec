//! Plays Tilehop in the minifb window.

use std::process::ExitCode;
use tilehop_game::{Error, Host, icon, launch};
use tilehop_minifb::Window;

fn main() -> ExitCode {
    let host = Host::new("tilehop-minifb");
    let (side, argb) = icon();
    launch(host, |title, size, mode| Ok(Window::open(title, size, mode)?.with_icon(side, argb)))
        .map_or_else(Error::report, |()| ExitCode::SUCCESS)
}
