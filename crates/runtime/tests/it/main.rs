//! The runtime, as a game uses it.

mod art;
mod camera;
mod canvas;
mod clips;
mod face;
mod honesty;
mod mechanics;
mod own_art;
mod play;
mod rooms;
mod scene;
mod sound;
mod text;

use tilehop_core::seam::{Frame, Loop};
use tilehop_core::{Buttons, Simulation, Stage, State, Tuning, World};
use tilehop_runtime::{Art, Canvas, Headless, Play, Scene, Theme, View};

fn world(drawing: &str) -> World {
    World::new(Stage::from_text(drawing).unwrap(), Tuning::default()).unwrap()
}

fn drawn(width: u32, height: u32, draw: impl FnOnce(&mut Canvas<'_>)) -> Frame {
    let mut frame = Frame::new(width, height);
    draw(&mut Canvas::new(&mut frame));
    frame
}

/// A world being played and watched.
struct Rig {
    world: World,
    before: State,
    state: State,
    scene: Scene,
    frame: Frame,
}

impl Rig {
    fn set_look(&mut self, fill: impl FnOnce(&mut tilehop_core::Look)) {
        let mut look = tilehop_core::Look::default();
        fill(&mut look);
        self.scene.set_look(&look);
    }

    fn new(world: World) -> Self {
        Self::with_art(world, Art::builtin())
    }

    /// The frame is 20 by 15 tiles.
    fn with_art(world: World, art: Art) -> Self {
        let (state, frame) =
            (world.start(), Frame::new(20 * art.tile_size(), 15 * art.tile_size()));
        let mut rig = Self {
            before: state.clone(),
            state,
            world,
            scene: Scene::new(art, Theme::Classic),
            frame,
        };
        rig.draw(1.0);
        rig
    }

    fn hold(&mut self, ticks: u32, buttons: Buttons) {
        for _ in 0..ticks {
            let mut events = Vec::new();
            self.before = self.state.clone();
            self.world.step(&mut self.state, buttons, &mut |event| events.push(event));
            self.scene.tick(&self.world, &self.state, &events);
        }
    }

    fn draw(&mut self, blend: f32) -> View {
        self.scene.draw(&mut Canvas::new(&mut self.frame), &self.world, blend)
    }

    /// The leftmost column that has this colour.
    fn first_column_of(&self, rgb: u32) -> Option<usize> {
        let rows = self.frame.pixels().chunks(self.frame.width() as usize);
        rows.filter_map(|row| row.iter().position(|&pixel| pixel == rgb)).min()
    }
}

/// A whole game on a frontend with no window.
struct Session<S: Simulation> {
    play: Play<S>,
    headless: Headless,
    game_loop: Loop,
}

impl<S: Simulation> Session<S> {
    /// The frame is 320 by 180, at 16 pixels a tile. The scene is given last, so that every test
    /// also shows that a setting outlasts it.
    fn new(play: Play<S>) -> Self {
        let scene = Scene::new(Art::builtin().with_tile_size(16), Theme::Classic);
        let play = play.with_scene(scene).with_frame_size(320, 180);
        Self { play, headless: Headless::new(), game_loop: Loop::new() }
    }

    fn run(&mut self, ticks: u32) -> &Frame {
        for _ in 0..ticks {
            let _ = self.game_loop.step(&mut self.play, &mut self.headless).unwrap();
        }
        self.headless.frame()
    }
}

/// A PNG of one colour.
fn plain_png(width: u32, height: u32, rgb: u32) -> Vec<u8> {
    let mut frame = Frame::new(width, height);
    frame.pixels_mut().fill(rgb);
    tilehop_runtime::encode_png(&frame).unwrap()
}
