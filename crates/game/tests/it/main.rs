//! The game as a player and a designer meet it, through the headless backend.

mod campaign;
mod controls;
mod findings;
mod flags;
mod folders;
mod own_game;
mod rig;
mod saves;
mod time_trial;
mod workshop;
