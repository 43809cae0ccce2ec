//! The mechanics that the proofs know. Anything else that core gains either stops this file from
//! compiling or falls to a `_` arm, which turns "impossible" into "undecided". Add to the lists
//! only together with the envelope, the exact search's cuts, and the soundness tests.

use tilehop_core::internals::{self, Constants};
use tilehop_core::{Feature, Incline, Item, Shape, Surface, Tile, World};

/// What on the stage no proof covers, if anything.
pub fn gap(world: &World) -> Option<String> {
    #[rustfmt::skip]
    let Constants {
        tick_rate: _, width: _, height: _, run_speed: _, boosted_run_speed: _, swim_speed: _,
        climb_speed: _, acceleration: _, deceleration: _, air_acceleration: _, ice_acceleration: _,
        gravity: _, water_gravity: _, max_fall_speed: _, sink_speed: _, wall_slide_speed: _,
        jump_speed: _, release_speed: _, spring_speed: _, stomp_speed: _, stroke_speed: _,
        corner_correction: _, enemy_size: _, enemy_speed: _, platform_speed: _, coyote_ticks: _,
        buffer_ticks: _, respawn_ticks: _, air_jumps: _, variable_jump: _, wall_jump: _,
    } = internals::constants(world);
    let (cell, tile) = world.stage().tiles().find(|&(_, tile)| !is_covered(tile))?;
    Some(format!("{tile:?} at column {}, row {}", cell.column, cell.row))
}

fn is_covered(tile: Tile) -> bool {
    // A field that is not copied here must have its default value.
    let mut known = Tile::AIR;
    (known.shape, known.surface, known.feature) = (tile.shape, tile.surface, tile.feature);
    (known.water, known.ladder, known.tag) = (tile.water, tile.ladder, tile.tag);
    let shape = matches!(
        tile.shape,
        Shape::Empty
            | Shape::Solid
            | Shape::OneWay
            | Shape::Slope(Incline::Steep | Incline::Lower | Incline::Upper, _)
    );
    let surface = matches!(tile.surface, Surface::Plain | Surface::Ice | Surface::Spring);
    let feature = match tile.feature {
        None | Some(Feature::Goal | Feature::Coin | Feature::CoinBlock | Feature::Spikes) => true,
        Some(Feature::Key | Feature::Door | Feature::Checkpoint) => true,
        Some(Feature::Item(item) | Feature::ItemBlock(item)) => {
            matches!(item, Item::Speed | Item::DoubleJump)
        }
        Some(_) => false,
    };
    known == tile && shape && surface && feature
}
