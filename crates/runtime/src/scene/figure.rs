//! The player, or a ghost, as an animated figure.

use std::cell::LazyCell;
use std::collections::VecDeque;

use tilehop_core::{Event, Facing, State, Status, TILE, World};

use super::camera::Subject;
use super::fitting;
use super::painter::Painter;
use super::view::{Fine, PIXEL, View, fine, mix, nearest_pixel, standing};
use crate::{Animation, Canvas, Color, Image, PixelRect, Pose};

/// Seconds for which each image that a dash leaves behind fades.
const TRAIL_SECONDS: f32 = 0.25;
/// Seconds between those images.
const TRAIL_GAP: f32 = 0.03;

#[derive(Clone, Debug)]
pub(super) struct Figure {
    /// The middle of the feet, a tick ago and now.
    before: (Fine, Fine),
    now: (Fine, Fine),
    facing: Facing,
    pub pose: Pose,
    /// Seconds in this pose.
    held: f32,
    /// Frames of animation, which follow the distance covered where feet must not slide.
    stride: f32,
    /// Whether the last tick put them somewhere else, with nothing between.
    pub has_teleported: bool,
    is_dashing: bool,
    /// Seconds for which they have been invulnerable, while they are.
    shielded: Option<f32>,
    is_spent: bool,
    /// Where a dash has lately been, oldest first, and how many seconds ago.
    trail: VecDeque<((Fine, Fine), f32)>,
    /// The game's own animation, and the seconds for which it has run.
    own: Option<(Animation, f64)>,
}

impl Figure {
    pub fn new(world: &World, state: &State, tile: i32) -> Self {
        let feet = feet(world, state, tile);
        Self {
            before: feet,
            now: feet,
            facing: world.stage().facing(),
            pose: pose(state, &[]),
            held: 0.0,
            stride: 0.0,
            has_teleported: false,
            is_dashing: false,
            shielded: world.is_invulnerable(state).then_some(0.0),
            is_spent: is_spent(world, state),
            trail: VecDeque::new(),
            own: None,
        }
    }

    pub fn set_animation(&mut self, animation: Option<Animation>) {
        self.own = animation.map(|new| {
            let same = self.own.as_ref().filter(|(old, _)| old.has_frames_of(&new));
            (new, same.map_or(0.0, |&(_, seconds)| seconds))
        });
    }

    pub fn tick(&mut self, world: &World, state: &State, events: &[Event], tile: i32) {
        let (player, pose) = (state.player(), pose(state, events));
        let feet = feet(world, state, tile);
        let respawned = self.pose == Pose::Die && pose != Pose::Die;
        self.has_teleported = events.iter().any(|event| matches!(event, Event::Teleported(_)))
            || events.is_empty() && !self.is_dashing && is_teleport(world, self.now, feet, tile);
        let cut = respawned || self.has_teleported;
        (self.before, self.now) = (if cut { feet } else { self.now }, feet);
        if respawned && world.may_dash() {
            // It is the way that a dash with no direction goes.
            self.facing = world.stage().facing();
        }
        if player.vx != 0 {
            self.facing = if player.vx < 0 { Facing::Left } else { Facing::Right };
        }
        if pose != self.pose {
            (self.pose, self.held, self.stride) = (pose, 0.0, 0.0);
        }
        let seconds = 1.0 / world.tuning().tick_rate() as f32;
        let tiles = |speed: i32| speed.abs() as f32 / TILE as f32;
        let frames = match pose {
            Pose::Run => (1.5 * tiles(player.vx)).min(20.0 * seconds),
            Pose::Climb => 2.5 * tiles(player.vy).max(tiles(player.vx)),
            Pose::Idle => 2.5 * seconds,
            _ => 8.0 * seconds,
        };
        self.held += seconds;
        if let Some((_, so_far)) = &mut self.own {
            *so_far += f64::from(seconds);
        }
        self.stride = (self.stride + frames) % 16.0;
        self.is_dashing = is_dashing(state, events);
        self.shielded = (world.is_invulnerable(state) && state.status() == Status::Playing)
            .then(|| self.shielded.map_or(0.0, |so_far| so_far + seconds));
        self.is_spent = is_spent(world, state);
        self.leave_trail(seconds);
    }

    fn leave_trail(&mut self, seconds: f32) {
        self.trail.retain_mut(|(_, age)| {
            *age += seconds;
            *age < TRAIL_SECONDS
        });
        if self.is_dashing && self.trail.back().is_none_or(|&(_, age)| age > TRAIL_GAP) {
            self.trail.push_back((self.before, 0.0));
        }
    }

    pub fn subject(&self, world: &World, state: &State, tile: i32) -> Subject {
        let (player, (middle, feet)) = (state.player(), self.now);
        let settled =
            player.is_grounded() || matches!(self.pose, Pose::Climb | Pose::Swim | Pose::WallSlide);
        Subject { middle, head: feet - fine(world.tuning().height(), tile), feet, settled }
    }

    /// The body's box on the frame.
    pub fn body(&self, world: &World, view: &View) -> PixelRect {
        let along = |before, now| mix(before, now, view.blend);
        body_at(world, view, (along(self.before.0, self.now.0), along(self.before.1, self.now.1)))
    }

    /// One that `is_marked` is pointed at while it is above the frame.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        painter: &Painter<'_>,
        (opacity, is_marked): (u8, bool),
    ) {
        let Painter { art, world, ref view, .. } = *painter;
        let own = self.own.as_ref().map(|(own, seconds)| own.frame(*seconds, self.facing));
        let fitted = |pose| fitting::player(art, world, pose, self.facing);
        let afterimage = LazyCell::new(|| art.icon(fitted(Pose::Run).spent(true)));
        for &(feet, age) in &self.trail {
            let image = own.unwrap_or_else(|| &afterimage);
            let (x, y) = standing(image, body_at(world, view, feet));
            let strength = 0.6 * (1.0 - age / TRAIL_SECONDS);
            canvas.blit_faded(image, x, y, (strength * f32::from(opacity)) as u8);
        }
        // The last idle frame is a blink, which is kept for every fourth breath.
        let frame = match self.stride as u32 {
            _ if self.is_dashing => 0,
            stride if self.pose == Pose::Idle && stride % 4 == 3 && stride != 15 => 2,
            stride => stride % 4,
        };
        let is_dim = self.shielded.is_some_and(|seconds| seconds % 0.2 < 0.1);
        let opacity = if is_dim { opacity / 2 } else { opacity };
        let builtin =
            LazyCell::new(|| art.icon(fitted(self.pose).frame(frame).spent(self.is_spent)));
        let image = own.unwrap_or_else(|| &builtin);
        let (body, _) = self.shown(world, view);
        let (x, y) = standing(image, body);
        canvas.blit_faded(image, x, y, opacity);
        if is_marked && self.pose != Pose::Die && body.bottom() < view.tile / 4 {
            draw_marker(canvas, image, body, view);
        }
    }

    /// The body's box as it hops in triumph or falls dead, and the seconds spent in this pose.
    pub fn shown(&self, world: &World, view: &View) -> (PixelRect, f32) {
        let seconds = self.held + view.blend / world.tuning().tick_rate() as f32;
        let hop = match self.pose {
            _ if self.own.is_some() => 0.0,
            Pose::Die => (seconds * 11.0 - seconds * seconds * 26.0).max(-100.0),
            Pose::Cheer => (seconds * 7.0).sin().abs() * 0.4,
            _ => 0.0,
        };
        let body = self.body(world, view);
        (PixelRect { y: body.y - (hop * view.tile as f32) as i32, ..body }, seconds)
    }
}

/// A small likeness of a player who is above the frame, in a bubble that points at them.
fn draw_marker(canvas: &mut Canvas<'_>, image: &Image, body: PixelRect, view: &View) {
    if (0..image.height()).all(|y| image.runs(y).is_empty()) {
        return;
    }
    let (x, y) = (body.x + body.width / 2, view.dots(14));
    for (radius, color) in [(10, Color::WHITE), (9, Color::NIGHT)] {
        canvas.disc((x, y), view.dots(radius), color);
    }
    for row in 0..view.dots(4) {
        canvas.fill(PixelRect::new(x - row - 1, view.dots(1) + row, 2 * row + 2, 1), Color::WHITE);
    }
    let (longest, room) = (image.width().max(image.height()), view.dots(12).max(1) as u32);
    let fitted = |length: u32| (length * room / longest).max(1);
    let small = image.resized(fitted(image.width()), fitted(image.height()));
    canvas.blit_standing(&small, PixelRect::new(x, y + view.dots(5), 0, 0));
}

fn body_at(world: &World, view: &View, feet: (Fine, Fine)) -> PixelRect {
    let (x, y) = view.place(feet.0, feet.1);
    let side = |length| nearest_pixel(fine(length, view.tile)).max(1);
    let (width, height) = (side(world.tuning().width()), side(world.tuning().height()));
    PixelRect::new(x - width / 2, y - height, width, height)
}

/// A ghost and a rewind come with no events, so there a teleport is known by its length.
fn is_teleport(world: &World, from: (Fine, Fine), to: (Fine, Fine), tile: i32) -> bool {
    (to.0 - from.0).abs().max((to.1 - from.1).abs()) > fine(2 * TILE, tile)
        && world.stage().things().any(|(_, thing)| thing.name() == "teleport")
}

/// Whether no dash is left to one who can dash.
fn is_spent(world: &World, state: &State) -> bool {
    let has_none = world.abilities(state).dashes > 0 && world.dashes_left(state) == 0;
    has_none && state.status() == Status::Playing
}

/// A dash of one tick is over by the time that the state is seen.
fn is_dashing(state: &State, events: &[Event]) -> bool {
    state.status() == Status::Playing
        && (state.player().is_dashing() || events.contains(&Event::Dashed))
}

/// A rider is put a whole number of pixels from the platform, so that the two move as one.
fn feet(world: &World, state: &State, tile: i32) -> (Fine, Fine) {
    let body = world.player_rect(state);
    let middle = fine(body.x + body.width / 2, tile);
    let under = |platform: &tilehop_core::Rect| {
        platform.y == body.bottom() && platform.overlaps(body.shifted(0, 1))
    };
    let ridden = world.platforms(state).find(under).map(|platform| fine(platform.x, tile));
    let x = ridden.map_or(middle, |left| left + Fine::from(nearest_pixel(middle - left)) * PIXEL);
    (x, fine(body.bottom(), tile))
}

fn pose(state: &State, events: &[Event]) -> Pose {
    let player = state.player();
    match state.status() {
        Status::Dead => Pose::Die,
        Status::Won => Pose::Cheer,
        _ if is_dashing(state, events) && player.vx != 0 => Pose::Run,
        _ if player.climbing => Pose::Climb,
        _ if player.is_grounded() && player.vx == 0 => Pose::Idle,
        _ if player.is_grounded() => Pose::Run,
        _ if player.is_swimming() => Pose::Swim,
        _ if events.contains(&Event::WallSliding) => Pose::WallSlide,
        _ if player.vy < 0 => Pose::Jump,
        _ => Pose::Fall,
    }
}
