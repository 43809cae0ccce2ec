//! Which cell the player starts in.

use std::collections::HashSet;

use tilehop_core::{Cell, Feature, Shape, Tuning};

use super::{Draft, Starts};
use crate::assumption::{Assumption, AssumptionKind as Kind};
use crate::finding::{Code, Finding};

impl Draft {
    pub(super) fn choose_start(&mut self, tuning: &Tuning) -> Option<Cell> {
        let first = self.starts.first().copied();
        match (self.start_rule, first) {
            (Starts::Demanded, None) => self.report.add(
                Finding::new(Code::NoStart, "the level has no start")
                    .with_help("put a P in the cell where the player begins"),
            ),
            (Starts::Demanded, Some(first)) => {
                let line = self.locator.locate(first).source.map_or(0, |source| source.line);
                for &cell in &self.starts[1..] {
                    self.report.add_with(Code::ManyStarts, || {
                        let message = format!("this is another start; the first is on line {line}");
                        Finding::new(Code::ManyStarts, message)
                            .with_help("keep one P, or make this a checkpoint, C")
                            .with_cell(cell)
                    });
                }
            }
            (_, Some(first)) if self.starts.len() > 1 => {
                let message = format!(
                    "start: there are {}, so the first is used, at {}",
                    self.starts.len(),
                    self.locator.locate(first)
                );
                let help = "keep one, or write start = [column, row] in a legend";
                self.report.assume(&Assumption::new(Kind::Start, message, help), Some(first));
            }
            (_, Some(_)) => {}
            (_, None) => return self.guess_start(tuning),
        }
        first
    }

    fn guess_start(&mut self, tuning: &Tuning) -> Option<Cell> {
        const HELP: &str =
            "mark the start in the level, or write start = [column, row] in a legend";
        let enemies: HashSet<_> = self.enemies.iter().map(|enemy| enemy.cell).collect();
        let is_free = |cell: Cell| {
            self.tile(cell).is_some_and(|tile| {
                matches!(tile.shape, Shape::Empty | Shape::OneWay)
                    && !matches!(tile.feature, Some(Feature::Spikes | Feature::Goal))
                    && !self.things.contains_key(&cell)
            })
        };
        let has_room = |&cell: &Cell| {
            is_free(cell)
                && !enemies.contains(&cell)
                && cell.standing(tuning.width(), tuning.height()).cells().all(is_free)
        };
        let has_floor = |cell: &Cell| {
            self.tile(cell.offset(0, 1))
                .is_some_and(|floor| matches!(floor.shape, Shape::Solid | Shape::OneWay))
        };
        let (columns, rows) = (self.columns, self.rows);
        let from_the_left = |top: i32| {
            (0..columns)
                .flat_map(move |column| (top..rows).rev().map(move |row| Cell::new(column, row)))
        };
        let low =
            (self.start_rule == Starts::GuessedLow).then(|| from_the_left((self.rows - 4).max(0)));
        let standing =
            low.into_iter().flatten().chain(from_the_left(0)).filter(has_floor).find(has_room);
        let (cell, what) = match standing {
            Some(cell) => (Some(cell), "the leftmost place to stand"),
            None => (
                from_the_left(0).find(has_room),
                "the leftmost free cell, as there is nowhere to stand",
            ),
        };
        let Some(cell) = cell else {
            let help =
                "say which tiles are air in a legend; `inspect` lists what was taken for solid";
            self.report.add(
                Finding::new(Code::NoStart, "the level has no start, and no room for one")
                    .with_help(help),
            );
            return None;
        };
        let message =
            format!("start: none is marked, so it is {what}, {}", self.locator.locate(cell));
        self.report.assume(&Assumption::new(Kind::Start, message, HELP), Some(cell));
        Some(cell)
    }
}
