//! Questions about cells that several methods ask.

use tilehop_core::internals::{self, Effect, Progress, Track};
use tilehop_core::{
    Cell, Feature, Item, Point, Rect, Shape, Stage, State, TILE, Tile, Units, World,
};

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

/// Whether the top edge of a cell of the grid, or of one just below it, can be stood on.
pub fn is_flat_floor(stage: &Stage, cell: Cell) -> bool {
    (stage.contains(cell) || stage.contains(cell.offset(0, -1)))
        && (stage.tile(cell).shape == Shape::Solid || internals::is_one_way(stage, cell))
}

/// The platform that the player stands on, and where it is.
pub fn platform_under(world: &World, state: &State) -> Option<(usize, Rect)> {
    let body = world.player_rect(state);
    let feet = Rect { y: body.bottom(), height: 1, ..body };
    let near = internals::tracks_near(world, feet).filter(|_| state.player.is_grounded());
    near.map(|(id, track)| (id, track.rect_in(state)))
        .find(|(_, deck)| deck.y == feet.y && deck.overlaps(feet))
}

/// The keys, items and doors of a state.
pub fn without_checkpoint(state: &State) -> Progress {
    Progress { checkpoint: None, ..state.progress.clone() }
}

/// Whether all that `earlier` has taken and opened is taken and opened in `later` too.
pub fn leads_to(earlier: &Progress, later: &Progress) -> bool {
    earlier.keys_and_items.is_subset(&later.keys_and_items)
        && earlier.opened.is_subset(&later.opened)
}

/// Whether the feature changes where the player can go: a key, an item or a door.
pub fn is_change(feature: Feature) -> bool {
    matches!(feature, Feature::Key | Feature::Door | Feature::Item(_) | Feature::ItemBlock(_))
}

/// The cells from which a tick that moves the feet by at most a tile can meet a key, an item or a
/// door. From any other, it is the same whichever of them are gone.
pub fn near_changes(world: &World) -> Area {
    let (tuning, mut near) = (world.tuning(), Area::empty(world.stage()));
    for cell in cells_with(world.stage(), is_change) {
        let tile = cell.rect().grown(tuning.width() / 2 + 2 * TILE, 2 * TILE);
        near.cover(Rect { height: tile.height + tuning.height(), ..tile });
    }
    near
}

pub fn cells_with(stage: &Stage, wanted: impl Fn(Feature) -> bool) -> impl Iterator<Item = Cell> {
    stage.tiles().filter(move |(_, tile)| tile.feature.is_some_and(&wanted)).map(|(cell, _)| cell)
}

/// Whether the stage has the item, loose or in a block, or the player may come by it otherwise.
pub fn gives(world: &World, item: Item) -> bool {
    let is_it = |feature| feature == Feature::Item(item) || feature == Feature::ItemBlock(item);
    internals::offers(world, item) || cells_with(world.stage(), is_it).next().is_some()
}

/// The cells of the stage that `zone` overlaps.
pub fn cells_within(stage: &Stage, zone: Rect) -> impl Iterator<Item = Cell> + use<> {
    let bounds = stage.bounds();
    let (x, y) = (zone.x.max(0), zone.y.max(0));
    let (right, bottom) = (zone.right().min(bounds.right()), zone.bottom().min(bounds.bottom()));
    zone.overlaps(bounds)
        .then(|| Rect::new(x, y, right - x, bottom - y).cells())
        .into_iter()
        .flatten()
}

/// The cells in which the level may be won.
pub fn goals(world: &World) -> impl Iterator<Item = Cell> {
    let winners = internals::wiring(world).triggers.iter().filter(|trigger| trigger.wins());
    cells_with(world.stage(), |feature| feature == Feature::Goal)
        .chain(winners.flat_map(|trigger| cells_within(world.stage(), trigger.zone)))
}

/// Each enemy that can be stomped, in the order of their ids: where it starts, and all that it covers.
pub fn enemies(world: &World) -> impl Iterator<Item = (Rect, Rect)> {
    let walkers = internals::patrols(world).iter().map(|it| (it.walker_at(0, 0).rect, it.zone));
    let flyers = internals::wiring(world).menaces.iter().filter(|menace| menace.enemy.is_some());
    walkers.chain(flyers.map(|menace| (menace.track.rect_at(0), menace.track.zone)))
}

/// Every effect of every trigger.
pub fn effects(world: &World) -> impl Iterator<Item = Effect> {
    internals::wiring(world).triggers.iter().flat_map(|trigger| trigger.effects.iter().copied())
}

/// The most that a floor adds to a tick's move along x.
pub fn fastest_carry(world: &World) -> Units {
    effects(world)
        .map(|it| if let Effect::Carry(dx) = it { dx.abs() } else { 0 })
        .fold(0, Units::max)
}

/// The cell of `area` with the fewest columns and rows between it and a goal.
pub fn closest_to_goal(world: &World, area: &Area) -> Cell {
    let (stage, width) = (world.stage(), world.stage().width() as usize);
    let far = u32::MAX - 1;
    let mut distances = vec![far; width * stage.height() as usize];
    goals(world).for_each(|cell| distances[cell.row as usize * width + cell.column as usize] = 0);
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

const MOST_PARTS: i32 = 16;

/// An upper bound on the length of [`swept_by`].
pub fn most_boxes(track: &Track) -> usize {
    track.stretches().count() * MOST_PARTS as usize
}

/// Boxes that cover a platform's path. A diagonal stretch gets several, so that they fit it
/// closely, and they overlap by `overlap`.
pub fn swept_by(track: &Track, overlap: Point) -> Vec<Rect> {
    let mut boxes = Vec::new();
    for (from, to) in track.stretches() {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let parts = (dx.abs().min(dy.abs()) / TILE + 1).min(MOST_PARTS);
        let at = |part: i32| from.shifted(dx / parts * part, dy / parts * part);
        // The margin covers the rounding here and the platform's own.
        let margin = |more: Units| if dx != 0 && dy != 0 { TILE / 32 + more } else { 0 };
        let (x, y) = (margin(overlap.x), margin(overlap.y));
        boxes.extend((0..parts).map(|part| at(part).union(at(part + 1)).grown(x, y)));
    }
    boxes
}
