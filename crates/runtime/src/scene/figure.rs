//! The player, or a ghost, as an animated figure.

use std::collections::HashMap;

use tilehop_core::{Event, Facing, State, Status, TILE, World};

use super::camera::Subject;
use super::view::{Fine, PIXEL, View, fine, mix, nearest_pixel, standing};
use crate::{Art, Canvas, Image, PixelRect, Pose, Theme};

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
}

impl Figure {
    pub fn new(world: &World, state: &State, tile: i32) -> Self {
        let feet = feet(world, state, tile);
        let pose = pose(state, &[]);
        Self { before: feet, now: feet, facing: Facing::Right, pose, held: 0.0, stride: 0.0 }
    }

    pub fn tick(&mut self, world: &World, state: &State, events: &[Event], tile: i32) {
        let (player, pose) = (state.player(), pose(state, events));
        let feet = feet(world, state, tile);
        let respawned = self.pose == Pose::Die && pose != Pose::Die;
        (self.before, self.now) = (if respawned { feet } else { self.now }, feet);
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
        self.stride = (self.stride + frames) % 16.0;
    }

    pub fn subject(&self, world: &World, state: &State, tile: i32) -> Subject {
        let (player, (middle, feet)) = (state.player(), self.now);
        let settled =
            player.is_grounded() || matches!(self.pose, Pose::Climb | Pose::Swim | Pose::WallSlide);
        Subject { middle, head: feet - fine(world.tuning().height(), tile), feet, settled }
    }

    /// The body's box on the frame.
    pub fn body(&self, world: &World, view: &View) -> PixelRect {
        let (x, y) = view.place(
            mix(self.before.0, self.now.0, view.blend),
            mix(self.before.1, self.now.1, view.blend),
        );
        let side = |length| nearest_pixel(fine(length, view.tile)).max(1);
        let (width, height) = (side(world.tuning().width()), side(world.tuning().height()));
        PixelRect::new(x - width / 2, y - height, width, height)
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        wardrobe: &mut Wardrobe,
        world: &World,
        view: &View,
        opacity: u8,
    ) {
        // The last idle frame is a blink, which is kept for every fourth breath.
        let frame = match self.stride as u32 {
            stride if self.pose == Pose::Idle && stride % 4 == 3 && stride != 15 => 2,
            stride => stride % 4,
        };
        let seconds = self.held + view.blend / world.tuning().tick_rate() as f32;
        let hop = match self.pose {
            Pose::Die => (seconds * 11.0 - seconds * seconds * 26.0).max(-100.0),
            Pose::Cheer => (seconds * 7.0).sin().abs() * 0.4,
            _ => 0.0,
        };
        let image = wardrobe.player(world, self.pose, frame, self.facing);
        let (x, y) = standing(image, self.body(world, view));
        canvas.blit_faded(image, x, y - (hop * view.tile as f32) as i32, opacity);
    }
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
        _ if player.climbing => Pose::Climb,
        _ if player.is_grounded() && player.vx == 0 => Pose::Idle,
        _ if player.is_grounded() => Pose::Run,
        _ if player.is_swimming() => Pose::Swim,
        _ if events.contains(&Event::WallSliding) => Pose::WallSlide,
        _ if player.vy < 0 => Pose::Jump,
        _ => Pose::Fall,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Wearer {
    Player(Pose),
    Enemy(Theme),
}

/// Frames turned and fitted to the bodies of the tuning in force, each made when first worn.
#[derive(Clone, Debug)]
pub(super) struct Wardrobe {
    art: Art,
    fitted: HashMap<(Wearer, u32, Facing), Image>,
}

impl Wardrobe {
    pub fn new(art: Art) -> Self {
        Self { art, fitted: HashMap::new() }
    }

    fn player(&mut self, world: &World, pose: Pose, frame: u32, facing: Facing) -> &Image {
        // The art is drawn for a body of 12 by 15 sixteenths of a tile.
        let scale = |length: i32, drawn: f32| length as f32 / TILE as f32 * 16.0 / drawn;
        let (wide, high) =
            (scale(world.tuning().width(), 12.0), scale(world.tuning().height(), 15.0));
        let high = crisp(high);
        let wide = if (0.7..1.4).contains(&(wide / high)) { high } else { wide };
        let source = self.art.player(pose, frame);
        fit(&mut self.fitted, (Wearer::Player(pose), frame, facing), source, (wide, high))
    }

    /// Frames 0 to 3 walk, and frame 4 is stomped.
    pub fn enemy(&mut self, theme: Theme, size: i32, frame: u32, facing: Facing) -> &Image {
        let scale = crisp((size as f32 / (0.75 * TILE as f32)).min(1.0));
        let source = &self.art.ground(theme).enemy[frame as usize];
        fit(&mut self.fitted, (Wearer::Enemy(theme), frame, facing), source, (scale, scale))
    }
}

/// A scale near a whole number is made one, since uneven pixels show more than a slight misfit.
fn crisp(scale: f32) -> f32 {
    if (scale - scale.round()).abs() < 0.13 * scale { scale.round() } else { scale }
}

fn fit<'a>(
    fitted: &'a mut HashMap<(Wearer, u32, Facing), Image>,
    key: (Wearer, u32, Facing),
    source: &Image,
    (wide, high): (f32, f32),
) -> &'a Image {
    let side = |length: u32, scale: f32| ((length as f32 * scale).round() as u32).max(1);
    let size = (side(source.width(), wide), side(source.height(), high));
    let make = || {
        if key.2 == Facing::Left { source.mirrored() } else { source.clone() }
            .resized(size.0, size.1)
    };
    let image = fitted.entry(key).or_insert_with(make);
    if (image.width(), image.height()) != size {
        *image = make();
    }
    image
}
