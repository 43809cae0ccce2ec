//! Numbers for the cells that play can change, so that a state needs only a bit for each.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use crate::state::Progress;
use crate::{Cell, Feature, Item, Stage, Thing};

/// Each list is in reading order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Index {
    /// Loose or in blocks. They change nothing but the score.
    pub coins: Vec<Cell>,
    /// Keys and items, loose or in blocks.
    pub keys_and_items: Vec<Cell>,
    pub checkpoints: Vec<Cell>,
    door_cells: Vec<Cell>,
    door_of_cell: Vec<u32>,
    pub door_count: usize,
    pub has_goal: bool,
    pub has_dash: bool,
    /// The ids of keys and doors, with `""` for plain ones. A lock is a place in this list.
    pub lock_ids: Vec<String>,
    /// For each lock, the numbers of its keys among the keys and items, and of its doors.
    locks: Vec<(Vec<usize>, Vec<usize>)>,
    pub lock_of_door: Vec<usize>,
}

impl Index {
    pub fn of(stage: &Stage) -> Self {
        let has_goal =
            stage.edges().goal.is_some() || stage.things().any(|it| it.1.name() == "goal");
        let mut index = Self { has_goal, ..Self::default() };
        for (cell, tile) in stage.tiles() {
            match tile.feature {
                Some(Feature::Coin | Feature::CoinBlock) => index.coins.push(cell),
                Some(Feature::Key | Feature::Item(_) | Feature::ItemBlock(_)) => {
                    index.keys_and_items.push(cell)
                }
                Some(Feature::Checkpoint) => index.checkpoints.push(cell),
                Some(Feature::Door) => index.door_cells.push(cell),
                Some(Feature::Goal) => index.has_goal = true,
                Some(Feature::Spikes) | None => {}
            }
        }
        index.has_dash = index.keys_and_items.iter().any(|&cell| {
            let feature = stage.tile(cell).feature;
            matches!(feature, Some(Feature::Item(Item::Dash) | Feature::ItemBlock(Item::Dash)))
        });
        index.join_doors(stage);
        index.sort_locks(stage);
        index
    }

    /// How many keys that fit this lock are in hand.
    pub fn keys_for(&self, lock: usize, progress: &Progress) -> u32 {
        if self.locks.len() == 1 {
            return progress.keys;
        }
        let (keys, doors) = &self.locks[lock];
        let taken = keys.iter().filter(|&&key| progress.keys_and_items.contains(key)).count();
        let used = doors.iter().filter(|&&door| progress.opened.contains(door)).count();
        progress.keys.min(taken.saturating_sub(used) as u32)
    }

    fn sort_locks(&mut self, stage: &Stage) {
        let id = |cell: Cell| stage.thing(cell).map_or("", Thing::id);
        let mut locks: BTreeMap<&str, (Vec<usize>, Vec<usize>)> = BTreeMap::new();
        for (key_or_item, &cell) in self.keys_and_items.iter().enumerate() {
            if stage.tile(cell).feature == Some(Feature::Key) {
                locks.entry(id(cell)).or_default().0.push(key_or_item);
            }
        }
        // Doors are numbered in the order of their first cells.
        let mut next = 0;
        for (&cell, &door) in self.door_cells.iter().zip(&self.door_of_cell) {
            if door as usize == next {
                locks.entry(id(cell)).or_default().1.push(next);
                next += 1;
            }
        }
        self.lock_of_door = vec![0; self.door_count];
        for (lock, (_, doors)) in locks.values().enumerate() {
            doors.iter().for_each(|&door| self.lock_of_door[door] = lock);
        }
        (self.lock_ids, self.locks) = locks.into_iter().map(|(id, lock)| (id.into(), lock)).unzip();
    }

    pub fn coin(&self, cell: Cell) -> Option<usize> {
        self.coins.binary_search(&cell).ok()
    }

    pub fn key_or_item(&self, cell: Cell) -> Option<usize> {
        self.keys_and_items.binary_search(&cell).ok()
    }

    pub fn door(&self, cell: Cell) -> Option<usize> {
        self.door_cells.binary_search(&cell).ok().map(|at| self.door_of_cell[at] as usize)
    }

    fn join_doors(&mut self, stage: &Stage) {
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
                        && stage.thing(neighbour) == stage.thing(self.door_cells[at])
                    {
                        self.door_of_cell[next] = door;
                        pending.push(next);
                    }
                }
            }
        }
    }
}
