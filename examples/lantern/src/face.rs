//! How the game looks and sounds, and what the keys do.

use tilehop_core::seam::Key;
use tilehop_core::{Buttons, Facing, Look, Simulation};
use tilehop_runtime::{
    Animation, Art, Bindings, Clip, Image, PixelRect, Play, Pose, Rooms, Scene, Theme,
};

use crate::rules::{FIRED, FOUND_FEATHER, Game};

pub const FRAME: (u32, u32) = (320, 180);

/// A square wave that glides from one pitch to another in a fifth of a second.
fn chirp(from: i32, to: i32) -> Clip {
    let phase = |at: i32| (from * at + (to - from) * at * at / 3200) / 4000;
    let samples = (0..1600).map(|at| ((phase(at) % 2 * 2 - 1) * (1600 - at) * 3) as i16);
    Clip::from_samples(samples, 8000).expect("the rate is usual")
}

pub fn play(game: Game, look: &Look) -> Play<Game> {
    let sheet = Image::from_png(include_bytes!("../assets/art.png")).expect("it is a PNG");
    let cell = |at: i32| sheet.cropped(PixelRect::new(16 * at, 0, 16, 16));
    let moving = |cells: &[i32]| Animation::new(cells.iter().copied().map(cell), 8.0);
    let [stand, run, glide, ghost, shot] = [&[5][..], &[6, 7], &[8], &[9, 10], &[12]]
        .map(|cells| moving(cells).expect("it has frames"));
    let [wall, feather, heart] = [4, 11, 13].map(cell);
    let (world, feather_rect) = (game.world().clone(), game.rules().feather);
    Play::new(game)
        .with_scene(Scene::new(Art::builtin().with_tile_size(16), Theme::Classic))
        .with_look(look)
        .with_frame_size(FRAME.0, FRAME.1)
        .with_rooms(Rooms::grid(20, 12).expect("it is not empty"))
        .with_bindings(Bindings::default().bind(Key::X, Buttons::ACTION1))
        .with_custom_sound(FIRED, chirp(900, 200))
        .with_custom_sound(FOUND_FEATHER, chirp(400, 1200))
        .with_player(move |state, pose| {
            let is_slow = state.engine.player().vy < tilehop_core::TILE / 16;
            let animation = match pose {
                Pose::Fall if state.actors.has_feather && is_slow => &glide,
                Pose::Run => &run,
                _ => &stand,
            };
            Some(animation.facing(state.actors.facing))
        })
        .on_draw(move |canvas, view, before, now| {
            for (cell, _) in world.stage().things() {
                if world.thing_state(&now.engine, cell).is_solid {
                    canvas.blit_standing(&wall, view.rect(cell.rect()));
                }
            }
            if let Some(rect) = feather_rect.filter(|_| !now.actors.has_feather) {
                canvas.blit_standing(&feather, view.rect(rect));
            }
            let toward = |is_left| if is_left { Facing::Left } else { Facing::Right };
            if let Some((body, _)) = now.actors.shot {
                let place = view.moving(body.rect.shifted(-body.vx, 0), body.rect);
                canvas.blit_standing(shot.frame(0.0, toward(body.vx < 0)), place);
            }
            let frame = ghost.frame(view.seconds(), toward(now.engine.player().x < now.hazards.x));
            canvas.blit_standing(frame, view.moving(before.hazards, now.hazards));
        })
        .with_hud(move |canvas, hud| {
            for nth in 0..hud.world.health(&hud.state.engine) {
                canvas.blit(&heart, 3 + 9 * nth as i32, 4);
            }
        })
}
