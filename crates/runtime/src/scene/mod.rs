//! The picture of a world in play. It follows the state and the events, and never feeds back.

mod background;
mod camera;
mod crushers;
mod edges;
mod figure;
mod fitting;
mod framing;
mod hazards;
mod hud;
mod movers;
mod own_art;
mod painter;
mod particles;
mod prize;
mod rims;
mod rooms;
mod signs;
mod things;
mod tiles;
mod view;
mod water;

use std::sync::OnceLock;

use tilehop_core::seam::Frame;
use tilehop_core::{Buttons, Cell, Event, Look, Stage, State, Status, World};

use figure::Figure;
use framing::{Framing, Shot};
pub use hud::{draw_hud, format_time};
use own_art::OwnArt;
use painter::Painter;
use particles::Particles;
pub use rooms::{Rooms, RoomsError};
use signs::{Reading, Signs};
pub use view::View;

use crate::art::Dyes;
use crate::{Animation, Art, Canvas, Color, Image, PixelRect, Pose, Theme};

/// The most pixels in an overview: 256 MiB.
const LARGEST_OVERVIEW: u64 = 1 << 26;

/// Draws a [`World`] and a [`State`] of it, with a camera, animation and particles.
///
/// Call [`tick`](Self::tick) after each step, and [`draw`](Self::draw) for each frame. For a whole
/// game that does so, see [`Play`](crate::Play).
///
/// ```
/// use tilehop_core::{Buttons, Stage, Tuning, World, seam::Frame};
/// use tilehop_runtime::{Art, Canvas, Scene, Theme};
///
/// let world = World::new(Stage::from_text("P.o.G\n#####")?, Tuning::default())?;
/// let (mut state, mut events) = (world.start(), Vec::new());
/// let mut scene = Scene::new(Art::builtin(), Theme::Meadow);
/// scene.reset(&world, &state);
///
/// world.step(&mut state, Buttons::RIGHT, &mut |event| events.push(event));
/// scene.tick(&world, &state, &events);
///
/// let mut frame = Frame::new(640, 480);
/// let view = scene.draw(&mut Canvas::new(&mut frame), &world, 1.0);
/// assert_eq!(view.rect(world.player_rect(&state)).bottom(), 480 - 32);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    art: Art,
    theme: Theme,
    own_art: Option<OwnArt>,
    signs: Signs,
    caves: Vec<tilehop_core::Rect>,
    tagged: Vec<(u8, Image)>,
    rooms: Option<Rooms>,
    /// The level's own, which give way to the game's.
    level_rooms: Option<Rooms>,
    animation: Option<Animation>,
    run: Option<Run>,
    ghost: Option<Figure>,
    view: View,
}

/// What is forgotten when the state jumps.
#[derive(Clone, Debug)]
struct Run {
    before: State,
    state: State,
    player: Figure,
    framing: Framing,
    particles: Particles,
    seconds: f64,
    dyes: Dyes,
    /// The checkpoints that span their column.
    columns: Vec<Cell>,
    /// The sides with which each platform can crush, worked out when it is first seen.
    crushers: Vec<OnceLock<[bool; 4]>>,
    /// None until a tick has passed, so that a cut shows a sign in full.
    reading: Option<Reading>,
}

impl Run {
    fn new(world: &World, state: &State, scene: &Scene) -> Self {
        let (view, room) = (&scene.view, framing::room(scene.rooms(), world, state));
        let mut player = Figure::new(world, state, view.tile);
        player.set_animation(scene.animation.clone());
        let framing = Framing::on(player.subject(world, state, view.tile), room, view);
        Self {
            before: state.clone(),
            state: state.clone(),
            player,
            framing,
            particles: Particles::default(),
            seconds: 0.0,
            dyes: Dyes::of(world, state),
            columns: edges::checkpoint_columns(world.stage()),
            crushers: vec![OnceLock::new(); world.stage().platforms().len()],
            reading: None,
        }
    }
}

impl Scene {
    /// A scene that shows a world's start until it is told otherwise.
    pub fn new(art: Art, theme: Theme) -> Self {
        let view = View {
            origin: (0, 0),
            size: (640, 480),
            tile: art.tile_size() as i32,
            blend: 1.0,
            seconds: 0.0,
        };
        Self {
            art,
            theme,
            own_art: None,
            signs: Signs::default(),
            caves: Vec::new(),
            tagged: Vec::new(),
            rooms: None,
            level_rooms: None,
            animation: None,
            run: None,
            ghost: None,
            view,
        }
    }

    /// The art that it draws with.
    pub fn art(&self) -> &Art {
        &self.art
    }

    /// The look of the ground, the enemies and the background.
    pub fn theme(&self) -> Theme {
        self.theme
    }

    /// Changes the look of the ground, the enemies and the background.
    pub fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
    }

    /// Takes a level's signs, caves, rooms and own art in place of the last level's, and its theme if it
    /// names one that there is.
    pub fn set_look(&mut self, look: &Look) {
        self.theme = look.theme.as_deref().and_then(Theme::from_name).unwrap_or(self.theme);
        let tile = self.art.tile_size();
        self.own_art = look.scenery.clone().map(|scenery| OwnArt::new(scenery, (tile, tile)));
        let on_any_stage = |at: i32| (0..Stage::MAX_SIDE as i32).contains(&at);
        self.signs.posts = (look.signs.iter())
            .filter(|sign| on_any_stage(sign.cell.column) && on_any_stage(sign.cell.row))
            .map(|sign| (sign.cell, sign.text.clone()))
            .collect();
        self.caves.clone_from(&look.caves);
        self.level_rooms = Rooms::of_level(&look.rooms);
    }

    /// Says what signs call these buttons, where they have `{left}`, `{jump}`, `{dash}` or the
    /// like. Until then it is the first of the usual keys: an arrow, `Space`, `X`.
    pub fn set_button_name(&mut self, buttons: Buttons, name: &str) {
        for (button, known) in &mut self.signs.button_names {
            if buttons.contains(*button) {
                name.clone_into(known);
            }
        }
    }

    pub(crate) fn name_buttons(&mut self, name: impl Fn(Buttons) -> &'static str) {
        for (button, known) in &mut self.signs.button_names {
            name(*button).clone_into(known);
        }
    }

    /// Keeps the camera to the room that the player is in. With `None` it keeps to the rooms of the
    /// level's [look](Self::set_look), or else to the whole stage.
    pub fn set_rooms(&mut self, rooms: Option<Rooms>) {
        self.rooms = rooms;
    }

    fn rooms(&self) -> Option<&Rooms> {
        self.rooms.as_ref().or(self.level_rooms.as_ref())
    }

    /// Draws the player with this animation from now on, or with `None` from the art's sheet. The
    /// animation already running runs on, so you may call this after every tick.
    pub fn set_player_animation(&mut self, animation: Option<Animation>) {
        if let Some(run) = &mut self.run {
            run.player.set_animation(animation.clone());
        }
        self.animation = animation;
    }

    /// The built-in pose that fits the last tick.
    pub fn player_pose(&self) -> Pose {
        self.run.as_ref().map_or(Pose::Idle, |run| run.player.pose)
    }

    /// Draws `image`, fitted to a tile, for every tile with this [`tag`](tilehop_core::Tile::tag).
    /// A tagged pickup, block or door shows it until it is spent. Tag 0 means none, and is ignored.
    pub fn set_tile_image(&mut self, tag: u8, image: &Image) {
        self.tagged.retain(|(old, _)| *old != tag);
        if tag != 0 {
            self.tagged.push((tag, image.resized(self.art.tile_size(), self.art.tile_size())));
        }
    }

    /// Cuts to `state`, with no motion from what was shown and no particles. Call it for a new
    /// world, a restart, or any other jump of state.
    pub fn reset(&mut self, world: &World, state: &State) {
        self.run = Some(Run::new(world, state, self));
        self.ghost = None;
    }

    /// Follows one step: the state after it, and the events that it reported.
    pub fn tick(&mut self, world: &World, state: &State, events: &[Event]) {
        let mut run = self.run.take().unwrap_or_else(|| Run::new(world, state, self));
        let (view, rooms) = (&self.view, self.rooms());
        let rate = world.tuning().tick_rate();
        let respawned = run.state.status() == Status::Dead && state.status() != Status::Dead;
        std::mem::swap(&mut run.before, &mut run.state);
        run.state.clone_from(state);
        run.seconds += 1.0 / f64::from(rate);
        run.player.tick(world, state, events, view.tile);
        run.particles.tick(world, (&run.before, state), events, self.theme, run.seconds);
        run.reading = Some(self.signs.read_on(run.reading, world, state));
        let subject = run.player.subject(world, state, view.tile);
        let room = framing::room(rooms, world, state);
        if respawned || run.player.has_teleported {
            run.before.clone_from(state);
            run.framing = Framing::on(subject, room, view);
        } else if state.status() == Status::Dead {
            run.framing.hold();
        } else {
            let slide = rooms.map_or(0.0, |rooms| rooms.slide_time.as_secs_f32());
            run.framing.follow((subject, room), view, rate, slide);
        }
        self.run = Some(run);
    }

    /// Follows one step of a second, see-through player; `None` takes it away.
    pub fn tick_ghost(&mut self, world: &World, state: Option<&State>) {
        match (&mut self.ghost, state) {
            (Some(ghost), Some(state)) => ghost.tick(world, state, &[], self.view.tile),
            (ghost, state) => *ghost = state.map(|state| Figure::new(world, state, self.view.tile)),
        }
    }

    /// Covers the canvas with the scene, `blend` of the way from the tick before last to the last.
    pub fn draw(&mut self, canvas: &mut Canvas<'_>, world: &World, blend: f32) -> View {
        let resized = self.view.size != (canvas.width(), canvas.height());
        self.view.size = (canvas.width(), canvas.height());
        self.view.blend = if blend < 1.0 { blend.max(0.0) } else { 1.0 };
        let mut run = self.take_run(world);
        if resized {
            let room = framing::room(self.rooms(), world, &run.state);
            let subject = run.player.subject(world, &run.state, self.view.tile);
            run.framing = Framing::on(subject, room, &self.view);
        }
        let shot = run.framing.shot(&self.view, self.view.blend);
        let ahead = f64::from(1.0 - self.view.blend) / f64::from(world.tuning().tick_rate());
        (self.view.origin, self.view.seconds) = (shot.origin, (run.seconds - ahead).max(0.0));
        self.paint(canvas, (world, &run), self.view, true);
        shade_outside(canvas, world.stage(), shot);
        self.run = Some(run);
        self.view
    }

    /// Where the stage lay on the frame that was drawn last.
    pub fn view(&self) -> View {
        self.view
    }

    /// A picture of the whole stage at the art's tile size, and where the stage lies on it.
    /// `None` if it would have more than 2²⁶ pixels: choose a smaller
    /// [tile size](Art::with_tile_size).
    pub fn overview(&mut self, world: &World) -> Option<(Frame, View)> {
        let size =
            (world.stage().width() * self.view.tile, world.stage().height() * self.view.tile);
        if size.0 as u64 * size.1 as u64 > LARGEST_OVERVIEW {
            return None;
        }
        let run = self.take_run(world);
        let view = View { origin: (0, 0), size, blend: 1.0, seconds: run.seconds, ..self.view };
        let mut frame = Frame::new(size.0 as u32, size.1 as u32);
        self.paint(&mut Canvas::new(&mut frame), (world, &run), view, false);
        self.run = Some(run);
        Some((frame, view))
    }

    /// Covers the canvas with a still of the stage, whose pixel `origin` is at the top left.
    #[doc(hidden)]
    pub fn draw_still(&mut self, canvas: &mut Canvas<'_>, world: &World, origin: (i32, i32)) {
        let (run, size) = (self.take_run(world), (canvas.width(), canvas.height()));
        let view = View { origin, size, blend: 1.0, seconds: run.seconds, ..self.view };
        self.paint(canvas, (world, &run), view, false);
        self.run = Some(run);
    }

    fn take_run(&mut self, world: &World) -> Run {
        self.run.take().unwrap_or_else(|| Run::new(world, &world.start(), self))
    }
}

/// Darkens what a small map or room leaves of the frame.
fn shade_outside(canvas: &mut Canvas<'_>, stage: &Stage, Shot { origin, room }: Shot) {
    let lit = PixelRect { x: room.x - origin.0, y: room.y - origin.1, ..room };
    let (frame, shade) = (canvas.bounds(), Color::INK.with_alpha(192));
    canvas.fill(PixelRect { width: lit.x, ..frame }, shade);
    canvas.fill(PixelRect { x: lit.right(), ..frame }, shade);
    if room.y > 0 || !stage.open_top() {
        canvas.fill(PixelRect { y: 0, height: lit.y, ..lit }, shade);
    }
}

/// A number that looks random but belongs to the cell, to vary what is drawn there.
fn scatter(cell: Cell) -> u32 {
    let mixed = (cell.column as u32).wrapping_mul(0x9e37_79b1)
        ^ (cell.row as u32).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 12
}
