//! One change to a stage.

use tilehop_core::{Cell, Platform, Point, Rect, Tile, World, internals};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    Tile {
        cell: Cell,
        from: Tile,
        to: Tile,
    },
    /// Moves one stop of a platform. Both count from 0, and the points are its top left corner.
    Stop {
        platform: usize,
        stop: usize,
        from: Point,
        to: Point,
    },
}

impl Edit {
    /// The cell that changes, or the one at the corner of the stop as it was.
    pub const fn cell(&self) -> Cell {
        match *self {
            Self::Tile { cell, .. } => cell,
            Self::Stop { from, .. } => {
                Cell::new(tilehop_core::cell_of(from.x), tilehop_core::cell_of(from.y))
            }
        }
    }
}

pub fn stops_of(platform: &Platform) -> Vec<Point> {
    let (Rect { x, y, .. }, offsets) = (platform.rect, platform.path.iter().copied());
    [Point::default()].into_iter().chain(offsets).map(|by| Point::new(x + by.x, y + by.y)).collect()
}

/// None if the result cannot be played, or has lost or gained an enemy.
pub fn apply(world: &World, edits: &[Edit]) -> Option<World> {
    let (mut builder, mut platforms) =
        (world.stage().to_builder(), world.stage().platforms().to_vec());
    for &edit in edits {
        match edit {
            Edit::Tile { cell, to, .. } => _ = builder.tile(cell, to),
            Edit::Stop { platform, stop, to, .. } => {
                let platform = &mut platforms[platform];
                let mut stops = stops_of(platform);
                stops[stop] = to;
                let first = stops.remove(0);
                (platform.rect.x, platform.rect.y) = (first.x, first.y);
                platform.path =
                    stops.iter().map(|it| Point::new(it.x - first.x, it.y - first.y)).collect();
            }
        }
    }
    builder.clear_platforms();
    platforms.into_iter().for_each(|platform| _ = builder.platform(platform));
    let changed = world.with_stage(builder.build().ok()?).ok()?;
    (internals::patrols(&changed).len() == internals::patrols(world).len()).then_some(changed)
}
