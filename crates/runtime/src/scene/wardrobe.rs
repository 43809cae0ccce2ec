//! The frames of the player and of walkers, turned, tinted and fitted to their bodies.

use std::collections::HashMap;

use tilehop_core::{Facing, State, Status, TILE, World};

use crate::color::scale;
use crate::{Art, Image, Pose, Theme};

/// Tints work on any art, so a user's `player.png` needs no new rows for a dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tint {
    Plain,
    /// No dash is left. A dash's trail has it too.
    Spent,
}

impl Tint {
    pub fn of(world: &World, state: &State) -> Self {
        let is_spent = world.abilities(state).dashes > 0 && world.dashes_left(state) == 0;
        if is_spent && state.status() == Status::Playing { Self::Spent } else { Self::Plain }
    }

    fn apply(self, image: Image) -> Image {
        let tinted = |pixel: u32| {
            pixel & 0xff00_00ff | scale(pixel & 0xff_0000, 130) | scale(pixel & 0xff00, 215)
        };
        if self == Self::Plain {
            return image;
        }
        Image::from_premultiplied(image.width(), image.height(), |x, y| tinted(image.pixel(x, y)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Wearer {
    Player(Pose, Tint),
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

    pub fn player(
        &mut self,
        world: &World,
        (pose, tint): (Pose, Tint),
        frame: u32,
        facing: Facing,
    ) -> &Image {
        // The art is drawn for a body of 12 by 15 sixteenths of a tile.
        let scale = |length: i32, drawn: f32| length as f32 / TILE as f32 * 16.0 / drawn;
        let (wide, high) =
            (scale(world.tuning().width(), 12.0), scale(world.tuning().height(), 15.0));
        let high = crisp(high);
        let wide = if (0.7..1.4).contains(&(wide / high)) { high } else { wide };
        let source = self.art.player(pose, frame);
        fit(&mut self.fitted, (Wearer::Player(pose, tint), frame, facing), source, (wide, high))
    }

    /// Frames 0 to 3 walk, and frame 4 is stomped.
    pub fn enemy(&mut self, theme: Theme, size: i32, frame: u32, facing: Facing) -> &Image {
        let scale = crisp((size as f32 / (0.75 * TILE as f32)).min(1.0));
        let source = &self.art.ground(theme).enemy[frame as usize];
        fit(&mut self.fitted, (Wearer::Enemy(theme), frame, facing), source, (scale, scale))
    }
}

/// A scale near a whole number is made one, since uneven pixels show more than a slight misfit.
pub(super) fn crisp(scale: f32) -> f32 {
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
        let turned = if key.2 == Facing::Left { source.mirrored() } else { source.clone() };
        let tint = if let Wearer::Player(_, tint) = key.0 { tint } else { Tint::Plain };
        tint.apply(turned).resized(size.0, size.1)
    };
    let image = fitted.entry(key).or_insert_with(make);
    if (image.width(), image.height()) != size {
        *image = make();
    }
    image
}
