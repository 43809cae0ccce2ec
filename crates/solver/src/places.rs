//! Names for the places where the player can stand: one for each stretch of floor.

use rustc_hash::FxHashMap;
use tilehop_core::{Cell, Feature, Rect, Shape, State, Status, Surface, TILE, World, internals};

use crate::grid::{is_flat_floor, platform_under};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// The cells that can be walked through without a jump or a fall.
    Floor(Rect),
    /// A slope, a spring or a toehold by spikes.
    Perch(Cell),
    Platform(usize),
}

impl Place {
    /// All that a player can walk or ride through there.
    pub fn space(self, world: &World) -> Rect {
        match self {
            Self::Floor(floor) => floor,
            Self::Perch(cell) => cell.rect(),
            Self::Platform(id) => internals::tracks(world)[id].zone.grown(0, TILE),
        }
    }
}

pub struct Places<'a> {
    pub world: &'a World,
    floors: FxHashMap<Cell, Rect>,
}

impl<'a> Places<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, floors: FxHashMap::default() }
    }

    pub fn of(&mut self, state: &State) -> Option<Place> {
        if state.status() != Status::Playing || !state.player.is_grounded() {
            return None;
        }
        let body = self.world.player_rect(state);
        let feet = body.feet_cell();
        let mut cells = [feet.column]
            .into_iter()
            .chain(body.columns())
            .map(|column| Cell::new(column, feet.row));
        if let Some(cell) = cells.find(|&cell| body.bottom() % TILE == 0 && self.is_walkable(cell))
        {
            return Some(Place::Floor(self.floor_through(cell)));
        }
        Some(
            platform_under(self.world, state)
                .map_or(Place::Perch(feet), |(id, _)| Place::Platform(id)),
        )
    }

    fn is_walkable(&self, cell: Cell) -> bool {
        let (stage, below) = (self.world.stage(), cell.offset(0, 1));
        let body = cell.standing(TILE, self.world.tuning().height());
        is_flat_floor(stage, below)
            && stage.tile(below).surface != Surface::Spring
            && stage.tile(cell).feature != Some(Feature::Spikes)
            && body
                .cells()
                .all(|cell| matches!(stage.tile(cell).shape, Shape::Empty | Shape::OneWay))
    }

    fn floor_through(&mut self, cell: Cell) -> Rect {
        if let Some(&floor) = self.floors.get(&cell) {
            return floor;
        }
        let end = |step: i32| {
            let cells = (0..).map(|count| cell.offset(count * step, 0));
            cells.take_while(|&next| self.is_walkable(next)).last().unwrap_or(cell).rect()
        };
        let floor = end(-1).union(end(1));
        self.floors.extend(floor.cells().map(|cell| (cell, floor)));
        floor
    }
}
