//! Writes the RGBA pixels that the browser's canvas must have, for its tests to compare with.
//!
//! Each argument is a key and a count of frames to hold it for, as in `Right:40`, or `:40` for none.

use std::io::Write;
use std::time::Duration;

use tilehop_core::seam::{Key, Loop};
use tilehop_game::{Game, Host};
use tilehop_runtime::Headless;

/// As the tests set the browser's clock.
const FRAME: Duration = Duration::from_millis(20);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let saves = tempfile::tempdir()?;
    let host = Host::new("tilehop-web").with_sound().with_fullscreen().in_a_page();
    let mut game = Game::new(host, ["--save-dir".as_ref(), saves.path().as_os_str()])?;
    let (mut game_loop, mut window) = (Loop::new(), Headless::new());
    let _ = game_loop.advance(&mut game, &mut window, Duration::ZERO)?;
    for step in std::env::args().skip(1) {
        let (key, frames) = step.split_once(':').ok_or("write KEY:FRAMES")?;
        Key::from_name(key).into_iter().for_each(|key| window.press(key));
        for _ in 0..frames.parse::<u32>()? {
            let _ = game_loop.advance(&mut game, &mut window, FRAME)?;
        }
        Key::from_name(key).into_iter().for_each(|key| window.release(key));
    }
    let pixels: Vec<u8> = tilehop_web::to_rgba(window.frame()).flat_map(u32::to_le_bytes).collect();
    Ok(std::io::stdout().write_all(&pixels)?)
}
