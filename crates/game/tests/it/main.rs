//! The game as a player and a designer meet it, through the headless backend.

mod campaign;
mod controls;
mod flags;
mod own_game;
mod rig;
mod saves;
mod workshop;
