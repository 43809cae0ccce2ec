//! A whole game: `cargo run --release -p tilehop-minifb --example smallest`.
//!
//! Arrows move, Space jumps, R restarts. For sound and controllers, open a `tilehop_sdl2::Window`.

use tilehop_core::seam::WindowMode;
use tilehop_core::{Stage, Tuning, World};
use tilehop_minifb::Window;
use tilehop_runtime::Play;

const LEVEL: &str = r"
    ..............................
    ..............................
    ..............................
    ..............................
    ..............................
    .................ooo..........
    .................===..........
    ..........o.................G.
    ....?....###...............###
    ......................../#####
    .P...........E...^^..../######
    #######..#####################
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = World::new(Stage::from_text(LEVEL)?, Tuning::default())?;
    let mut window = Window::open("My game", (640, 480), WindowMode::Scaled(1))?;
    Ok(Play::new(world).run(&mut window)?)
}
