//! Tilehop's physics and prover inside macroquad's own loop.
//!
//! `game.rs` is all that Tilehop needs, and knows nothing of macroquad. This file reads the keys,
//! and `picture.rs` draws.

mod game;
mod picture;

use macroquad::prelude::*;
use tilehop_core::Buttons;

use game::Game;

const KEYS: [(KeyCode, Buttons); 5] = [
    (KeyCode::Left, Buttons::LEFT),
    (KeyCode::Right, Buttons::RIGHT),
    (KeyCode::Up, Buttons::UP),
    (KeyCode::Down, Buttons::DOWN),
    (KeyCode::Space, Buttons::JUMP),
];

#[macroquad::main("Tilehop in macroquad")]
async fn main() -> anyhow::Result<()> {
    let mut game = Game::new()?;
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            game.restart();
        }
        if is_key_pressed(KeyCode::Enter) {
            game.show_winning_run();
        }
        if is_mouse_button_pressed(MouseButton::Left) {
            game.toggle_block(picture::cell_at(&game, mouse_position().into()));
        }
        game.advance(get_frame_time(), buttons(is_key_down), buttons(is_key_pressed));
        picture::draw(&game);
        next_frame().await;
    }
    Ok(())
}

fn buttons(counts: fn(KeyCode) -> bool) -> Buttons {
    KEYS.into_iter().filter(|&(key, _)| counts(key)).fold(Buttons::NONE, |all, key| all | key.1)
}
