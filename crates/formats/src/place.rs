//! From a stage's cell back to where its author sees it.

use std::fmt;
use std::sync::Arc;

use tilehop_core::Cell;

use crate::finding::{Source, quoted};
use crate::grid::Grid;

/// A cell as its author sees it. It displays as `column 3, row 4`, after the room if there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The LDtk level that holds it, where several are joined.
    pub room: Option<String>,
    /// As the editor counts: within the room, and below zero in some of Tiled's infinite maps.
    pub cell: Cell,
    /// Its spot in the file, if that is a text grid.
    pub source: Option<Source>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(room) = &self.room {
            write!(f, "level {}, ", quoted(room))?;
        }
        write!(f, "column {}, row {}", self.cell.column, self.cell.row)
    }
}

/// One of the rooms that a stage was joined from, in the stage's cells.
#[derive(Clone, Debug)]
pub(crate) struct RoomCells {
    pub name: String,
    pub first: Cell,
    pub last: Cell,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Locator {
    pub grid: Option<Arc<Grid>>,
    /// The editor's cell for the stage's first.
    pub origin: Cell,
    pub rooms: Vec<RoomCells>,
}

impl Locator {
    pub fn locate(&self, cell: Cell) -> Place {
        let source = self.grid.as_ref().and_then(|grid| grid.source(cell));
        let distance = |room: &&RoomCells| {
            let off =
                |at: i32, first: i32, last: i32| u64::from(at.abs_diff(at.min(last).max(first)));
            off(cell.column, room.first.column, room.last.column)
                + off(cell.row, room.first.row, room.last.row)
        };
        let room = self.rooms.iter().min_by_key(distance).filter(|_| self.rooms.len() > 1);
        let shift = room.map_or(self.origin, |room| Cell::new(-room.first.column, -room.first.row));
        let cell =
            Cell::new(cell.column.saturating_add(shift.column), cell.row.saturating_add(shift.row));
        Place { room: room.map(|room| room.name.clone()), cell, source }
    }

    pub fn is_drawn(&self, cell: Cell) -> bool {
        let has = |it: &RoomCells| it.first.rect().union(it.last.rect()).overlaps(cell.rect());
        self.rooms.len() < 2 || self.rooms.iter().any(has)
    }

    /// The stage's cell for one that the editor counts from the stage's or the map's corner.
    pub fn stage_cell(&self, cell: Cell) -> Cell {
        Cell::new(
            cell.column.saturating_sub(self.origin.column),
            cell.row.saturating_sub(self.origin.row),
        )
    }
}
