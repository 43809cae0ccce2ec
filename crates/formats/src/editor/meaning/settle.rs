//! The choices that can be made only once the whole level is painted.

use std::collections::{HashMap, HashSet};

use tilehop_core::{Cell, Facing, Feature, Incline, Shape, Tile};

use super::{LEGEND_HELP, Painter, Pass, StartRank};
use crate::editor::raster::Span;
use crate::finding::{Finding, listed, quoted};
use crate::legend::Legend;

impl Painter<'_> {
    /// A slope that does not say which way it rises does so toward the ground beside it.
    pub(super) fn settle_slopes(&mut self) {
        let vague: HashSet<Cell> = self.vague_slopes.iter().copied().collect();
        let is_ground =
            |painter: &Self, cell: Cell| painter.draft.is_solid(cell) && !vague.contains(&cell);
        let mut shapes = Vec::new();
        for &cell in &self.vague_slopes {
            let run = |step: i32| {
                (1..=2).take_while(|&count| vague.contains(&cell.offset(step * count, 0))).count()
                    as i32
            };
            let (left, right) = (run(-1), run(1));
            let rise = match (
                is_ground(self, cell.offset(-left - 1, 0)),
                is_ground(self, cell.offset(right + 1, 0)),
            ) {
                _ if left + right > 1 || is_ground(self, cell.offset(0, -1)) => None,
                (false, true) => Some((Facing::Right, right)),
                (true, false) => Some((Facing::Left, left)),
                _ => None,
            };
            let incline = |above: i32| {
                if left + right == 0 {
                    Incline::Steep
                } else if above == 1 {
                    Incline::Lower
                } else {
                    Incline::Upper
                }
            };
            shapes.push((cell, rise.map(|(up, above)| Shape::Slope(incline(above), up))));
        }
        const HELP: &str =
            "give the tile a collision polygon, or a meaning such as \"slope-up\" in a legend.toml";
        let first = |found: bool| {
            shapes.iter().find(|shape| shape.1.is_some() == found).map(|shape| shape.0)
        };
        if let Some(cell) = first(true) {
            self.draft.report.guess(
                "slope: those that give no direction rise toward the ground beside them",
                HELP,
                Some(cell),
            );
        }
        if let Some(cell) = first(false) {
            self.draft.report.not_modelled(
                "a slope whose direction cannot be told is played as solid".to_owned(),
                HELP,
                Some(cell),
                true,
            );
        }
        for (cell, shape) in shapes {
            if let Some((at, shape)) = self.draft.offset(cell).zip(shape) {
                self.draft.tiles[at].shape = shape;
            }
        }
    }

    pub(super) fn settle(&mut self, legend: &Legend) -> Result<(), Finding> {
        self.survey.scene.missing.iter().for_each(|file| self.missing(file));
        self.wall_in_rooms()?;
        self.settle_starts();
        self.settle_doors(legend);
        // A cell holds one enemy, so that a `.map` can say all that the stage does.
        self.draft.enemies.sort_unstable();
        self.draft.enemies.dedup_by_key(|enemy| enemy.cell);
        if !self.draft.settings.edges().solid_bottom {
            self.report_fliers();
        }
        self.settle_things();
        Ok(())
    }

    /// Our enemies drop to the ground. One with none below it must fly, and could be a stepping stone.
    fn report_fliers(&mut self) {
        let (draft, mut lowest_floors) = (&self.draft, HashMap::new());
        let is_floor = |cell: &Cell| {
            draft.tile(*cell).is_some_and(|tile| tile.shape != Shape::Empty || tile.ladder)
        };
        let flier = draft.enemies.iter().map(|enemy| enemy.cell).find(|&cell| {
            let column = (0..draft.rows).map(|row| Cell::new(cell.column, row));
            lowest_floors
                .entry(cell.column)
                .or_insert_with(|| column.rev().find(is_floor))
                .is_none_or(|floor| floor < cell)
        });
        if flier.is_some() {
            let message = "an enemy with no ground below it is left out".to_owned();
            self.draft.report.not_modelled(message, LEGEND_HELP, flier, true);
        }
    }

    /// The space between joined rooms is as the outside of a map: solid, but deadly to fall into.
    fn wall_in_rooms(&mut self) -> Result<(), Finding> {
        let rooms = self.draft.locator.rooms.clone();
        if rooms.len() < 2 {
            return Ok(());
        }
        self.draft.report.note(format!(
            "rooms: {}, joined as they touch",
            listed(rooms.iter().map(|room| quoted(&room.name)))
        ));
        let mut inside = vec![false; self.draft.tiles.len()];
        for room in rooms {
            let span = Span {
                columns: room.first.column..room.last.column + 1,
                rows: room.first.row..room.last.row + 1,
            };
            self.on_stage(span)?
                .cells()
                .filter_map(|cell| self.draft.offset(cell))
                .for_each(|at| inside[at] = true);
        }
        let columns = self.draft.columns as usize;
        for at in (0..inside.len()).filter(|&at| !inside[at]) {
            let is_under_a_gap = at >= columns
                && inside[at - columns]
                && self.draft.tiles[at - columns].shape != Shape::Solid;
            self.draft.tiles[at] =
                if is_under_a_gap { Feature::Spikes.into() } else { Tile::SOLID };
        }
        self.draft
            .things
            .retain(|cell, _| inside[cell.row as usize * columns + cell.column as usize]);
        Ok(())
    }

    fn settle_starts(&mut self) {
        let best = self.starts.iter().map(|start| start.0).min();
        for (rank, cell, what) in std::mem::take(&mut self.starts) {
            let inside = Cell::new(
                cell.column.clamp(0, self.draft.columns - 1),
                cell.row.clamp(0, self.draft.rows - 1),
            );
            let report = &mut self.draft.report;
            if Some(rank) == best {
                report.note(format!("start: {what}"));
                if inside != cell {
                    report.guess(
                        "start: it lies outside the level, so the nearest cell is used",
                        "move it inside",
                        Some(inside),
                    );
                }
                self.draft.starts.push(inside);
            } else if rank == StartRank::ByLayer {
                let subject = what.rsplit_once(", by ").map_or(&*what, |parts| parts.0);
                report.not_modelled(
                    format!("not understood, and left out: {subject}"),
                    LEGEND_HELP,
                    Some(inside),
                    true,
                );
            }
        }
    }

    /// With no goal, a door is the way out. With a goal and keys, it is locked.
    fn settle_doors(&mut self, legend: &Legend) {
        let mut doors = std::mem::take(&mut self.doors);
        if doors.is_empty() {
            return;
        }
        let has_edge = self.draft.settings.edges().goal.is_some();
        let has_goal = self.draft.has(Feature::Goal) || legend.goal.is_some() || has_edge;
        let has_key = self.draft.has(Feature::Key);
        let start = self.draft.starts.first().copied();
        let is_way_in = |cells: &Span| {
            start.is_some_and(|start| {
                cells.cells().any(|cell| {
                    cell.column.abs_diff(start.column).max(cell.row.abs_diff(start.row)) <= 1
                })
            })
        };
        if !has_goal && !doors.iter().all(|door| is_way_in(&door.cells)) {
            doors.retain(|door| !is_way_in(&door.cells));
        }
        for door in doors {
            let (report, first, what) =
                (&mut self.draft.report, door.cells.cells().next(), &door.what);
            let feature = match (has_goal, has_key) {
                (false, _) => {
                    report.guess(
                        format!("goal: none is marked, so it is any door: {what}"),
                        "name the way out \"goal\" or \"exit\"",
                        first,
                    );
                    Feature::Goal
                }
                (true, true) => {
                    report.note(format!("door: {what}"));
                    self.cast_objects.extend(door.object);
                    Feature::Door
                }
                (true, false) => {
                    report.not_modelled(
                        format!("a door with no key in the level is left open: {what}"),
                        LEGEND_HELP,
                        first,
                        true,
                    );
                    continue;
                }
            };
            let open: Vec<_> =
                door.cells.cells().filter(|&cell| !self.draft.is_solid(cell)).collect();
            for cell in open {
                self.paint(cell, feature.into(), Pass::Over);
                if !door.has_picture {
                    self.leave_bare(cell);
                }
            }
        }
    }
}
