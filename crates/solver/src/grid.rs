//! Questions about cells that several methods ask.

use tilehop_core::{Cell, Feature, Rect, Shape, Stage, State, TILE, Tile, Units, World, internals};

use crate::Area;

/// How many cells it takes to cover a length.
pub const fn cells_spanned(length: Units) -> i32 {
    (length + TILE - 1) / TILE
}

pub fn is_door(tile: Tile) -> bool {
    tile.feature == Some(Feature::Door)
}

/// Whether the tile blocks from below and from the side, as well as from above.
pub fn stops_a_head(tile: Tile) -> bool {
    !matches!(tile.shape, Shape::Empty | Shape::OneWay)
}

/// Whether the top edge of a cell of the grid can be stood on.
pub fn is_flat_floor(stage: &Stage, cell: Cell) -> bool {
    stage.contains(cell)
        && (stage.tile(cell).shape == Shape::Solid || internals::is_one_way(stage, cell))
}

/// The platform that the player stands on, and where it is.
pub fn platform_under(world: &World, state: &State) -> Option<(usize, Rect)> {
    let body = world.player_rect(state);
    let feet = Rect { y: body.bottom(), height: 1, ..body };
    let tracks = internals::tracks(world).iter().enumerate();
    let near = tracks.filter(|(_, track)| state.player.is_grounded() && track.zone.overlaps(feet));
    near.map(|(id, track)| (id, track.rect_at(state.clock)))
        .find(|(_, deck)| deck.y == feet.y && deck.overlaps(feet))
}

/// Whether there were enemies nearby and all are stomped, so that none is left to bounce on or die by.
pub fn is_cleared(world: &World, state: &State) -> bool {
    let mut near =
        internals::patrols_near(world, world.player_rect(state).grown(TILE, 4 * TILE)).peekable();
    near.peek().is_some() && near.all(|(id, _)| state.stomped.contains(id))
}

pub fn cells_with(stage: &Stage, wanted: impl Fn(Feature) -> bool) -> impl Iterator<Item = Cell> {
    stage.tiles().filter(move |(_, tile)| tile.feature.is_some_and(&wanted)).map(|(cell, _)| cell)
}

/// The cell of `area` with the fewest columns and rows between it and a goal.
pub fn closest_to_goal(stage: &Stage, area: &Area) -> Cell {
    let width = stage.width() as usize;
    let far = u32::MAX - 1;
    let mut distances: Vec<u32> = stage
        .tiles()
        .map(|(_, tile)| if tile.feature == Some(Feature::Goal) { 0 } else { far })
        .collect();
    // One pass from the top left, and the same pass on the grid turned round.
    for _ in 0..2 {
        for row in (0..distances.len()).step_by(width) {
            for at in row..row + width {
                let left = if at > row { distances[at - 1] } else { far };
                let above = if row > 0 { distances[at - width] } else { far };
                distances[at] = distances[at].min(left.min(above) + 1);
            }
        }
        distances.reverse();
    }
    let distance = |cell: &Cell| distances[cell.row as usize * width + cell.column as usize];
    area.cells().min_by_key(distance).unwrap_or(stage.start())
}
