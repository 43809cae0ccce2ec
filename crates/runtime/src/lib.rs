//! Everything of a Tilehop game that is seen and heard, on any frontend.
//!
//! [`Play`] is a whole game of one level. To build your own: a [`Scene`] draws a world in play, and
//! a [`Canvas`] draws shapes, [`Image`]s and text on a frame. [`Art`] holds the sprites, and a
//! [`Mixer`] makes the sound. [`run`] puts a game on the wall clock, and [`Headless`] stands in for
//! a window. Nothing here feeds back into the simulation.

#![forbid(unsafe_code)]

mod animation;
mod art;
mod blit;
mod canvas;
mod clock;
mod color;
mod font;
mod headless;
mod image;
mod play;
mod png_file;
mod scene;
mod sound;

pub use animation::{Animation, AnimationError};
pub use art::{Art, ArtError, Pose, Sprite, Theme};
pub use canvas::{Canvas, PixelRect};
pub use clock::run;
pub use color::Color;
pub use font::{Font, TextStyle};
pub use headless::Headless;
pub use image::Image;
pub use play::{Bindings, Hud, Play};
pub use png_file::{ImageError, SaveError, encode_png, save_png};
pub use scene::{Rooms, RoomsError, Scene, View, draw_hud, format_time};
pub use sound::{Clip, ClipError, Mixer, Sound, Tune};
