//! Numbers for the cells that play can change, so that a state needs only a bit for each.

use alloc::vec;
use alloc::vec::Vec;

use crate::{Cell, Feature, Tile};

/// Each list is in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Index {
    /// Loose or in blocks. They change nothing but the score.
    pub coins: Vec<Cell>,
    /// Keys and items, loose or in blocks.
    pub tools: Vec<Cell>,
    pub checkpoints: Vec<Cell>,
    door_cells: Vec<Cell>,
    door_of_cell: Vec<u32>,
    pub door_count: usize,
    pub has_goal: bool,
}

impl Index {
    pub fn of(tiles: impl Iterator<Item = (Cell, Tile)>) -> Self {
        let mut index = Self::default();
        for (cell, tile) in tiles {
            match tile.feature {
                Some(Feature::Coin | Feature::CoinBlock) => index.coins.push(cell),
                Some(Feature::Key | Feature::Item(_) | Feature::ItemBlock(_)) => {
                    index.tools.push(cell)
                }
                Some(Feature::Checkpoint) => index.checkpoints.push(cell),
                Some(Feature::Door) => index.door_cells.push(cell),
                Some(Feature::Goal) => index.has_goal = true,
                Some(Feature::Spikes) | None => {}
            }
        }
        index.join_doors();
        index
    }

    pub fn coin(&self, cell: Cell) -> Option<usize> {
        self.coins.binary_search(&cell).ok()
    }

    pub fn tool(&self, cell: Cell) -> Option<usize> {
        self.tools.binary_search(&cell).ok()
    }

    pub fn door(&self, cell: Cell) -> Option<usize> {
        self.door_cells.binary_search(&cell).ok().map(|at| self.door_of_cell[at] as usize)
    }

    fn join_doors(&mut self) {
        const UNSET: u32 = u32::MAX;
        self.door_of_cell = vec![UNSET; self.door_cells.len()];
        let mut pending = Vec::new();
        for first in 0..self.door_cells.len() {
            if self.door_of_cell[first] != UNSET {
                continue;
            }
            let door = self.door_count as u32;
            self.door_count += 1;
            self.door_of_cell[first] = door;
            pending.push(first);
            while let Some(at) = pending.pop() {
                for (columns, rows) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                    let neighbour = self.door_cells[at].offset(columns, rows);
                    if let Ok(next) = self.door_cells.binary_search(&neighbour)
                        && self.door_of_cell[next] == UNSET
                    {
                        self.door_of_cell[next] = door;
                        pending.push(next);
                    }
                }
            }
        }
    }
}
