//! Fits the frames of the player and of walkers to the bodies of the tuning in force.

use tilehop_core::{Facing, TILE, World};

use crate::art::Icon;
use crate::{Art, Pose};

pub(super) fn player(art: &Art, world: &World, pose: Pose, facing: Facing) -> Icon {
    // The art is drawn for a body of 12 by 15 sixteenths of a tile.
    let scale = |length: i32, drawn: f32| length as f32 / TILE as f32 * 16.0 / drawn;
    let (wide, high) = (scale(world.tuning().width(), 12.0), scale(world.tuning().height(), 15.0));
    let high = crisp(high);
    let wide = if (0.7..1.4).contains(&(wide / high)) { high } else { wide };
    fit(Icon::player(pose), art.player(pose, 0).width(), (wide, high), facing)
}

/// `icon` is [`Icon::walking`] or [`Icon::stomped`].
pub(super) fn walker(art: &Art, icon: Icon, height: i32, facing: Facing) -> Icon {
    let scale = crisp((height as f32 / (0.75 * TILE as f32)).min(1.0));
    fit(icon, art.tile_size(), (scale, scale), facing)
}

/// A scale near a whole number is made one, since uneven pixels show more than a slight misfit.
pub(super) fn crisp(scale: f32) -> f32 {
    if (scale - scale.round()).abs() < 0.13 * scale { scale.round() } else { scale }
}

fn fit(icon: Icon, side: u32, (wide, high): (f32, f32), facing: Facing) -> Icon {
    let scaled = |scale: f32| (side as f32 * scale).round() as u32;
    icon.sized(scaled(wide), scaled(high)).mirrored(facing == Facing::Left)
}
