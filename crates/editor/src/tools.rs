//! What a press, a drag and a release do to the level, with each tool.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tilehop_core::{Cell, Rect, TILE};
use tilehop_formats::Paint;
use toml_edit::Array;

use crate::Refusal;
use crate::sheet::{Sheet, Table};

/// What a link may join, either way round.
const PARTNERS: [[&str; 2]; 4] =
    [["switch", "gate"], ["switch", "switch"], ["key", "door"], ["teleport", "teleport"]];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    #[default]
    Paint,
    Box,
    Erase,
    Pick,
    Pan,
    Platform,
    Flyer,
    Saw,
    Require,
    Link,
    Sign,
}

impl Tool {
    pub const fn hint(self) -> &'static str {
        match self {
            Self::Paint => "Drag to paint. The right button erases.",
            Self::Box => "Drag to fill a box. The right button clears one.",
            Self::Erase => "Drag to erase.",
            Self::Pick => "Click a cell to paint with what it holds.",
            Self::Pan => "Drag to move the map. The middle button does so with any tool.",
            Self::Platform | Self::Flyer | Self::Saw => {
                "Click each stop of the path, and the last one twice. Drag a stop to move it."
            }
            Self::Require => "Drag a box that every winning run must touch.",
            Self::Link => {
                "Click a switch and then its gate, a key and then its door, or two teleporters."
            }
            Self::Sign => "Click where a sign is to stand, and write it in the panel at the right.",
        }
    }

    const fn route(self) -> Option<Table> {
        match self {
            Self::Platform => Some(Table::Platform),
            Self::Flyer => Some(Table::Flyer),
            Self::Saw => Some(Table::Saw),
            _ => None,
        }
    }
}

/// What goes on from a press until its release.
#[derive(Clone, Copy, Debug)]
enum Drag {
    Stroke {
        last: Cell,
        paint: Paint,
    },
    /// With no paint it is a requirement.
    Box {
        from: Cell,
        paint: Option<Paint>,
    },
    Stop {
        table: Table,
        route: usize,
        stop: usize,
    },
}

/// The tool in use, and how far it has got.
#[derive(Debug)]
pub struct Hand {
    pub tool: Tool,
    pub brush: Paint,
    drag: Option<Drag>,
    /// The route that the next click adds a stop to.
    pub open_route: Option<(Table, usize)>,
    pub link_from: Option<Cell>,
}

impl Hand {
    pub fn new() -> Self {
        let brush = Paint::of_symbol('#').expect("it is standard");
        Self { tool: Tool::Paint, brush, drag: None, open_route: None, link_from: None }
    }

    pub fn cancel(&mut self) {
        (self.drag, self.open_route, self.link_from) = (None, None, None);
    }

    pub const fn is_down(&self) -> bool {
        self.drag.is_some()
    }

    /// The box that is being dragged out to `cursor`.
    pub fn frame(&self, cursor: Cell) -> Option<Rect> {
        let Some(Drag::Box { from, .. }) = self.drag else { return None };
        Some(from.rect().union(cursor.rect()))
    }

    pub fn press(&mut self, sheet: &mut Sheet, at: Cell, erase: bool) -> Result<(), Refusal> {
        let paint = if erase || self.tool == Tool::Erase { Paint::default() } else { self.brush };
        match (self.tool, self.tool.route()) {
            (Tool::Paint | Tool::Erase, _) => {
                self.drag = Some(Drag::Stroke { last: at, paint });
                sheet.paint(at, paint);
            }
            (Tool::Box, _) => self.drag = Some(Drag::Box { from: at, paint: Some(paint) }),
            _ if erase => self.cancel(),
            (_, Some(table)) => self.press_route(sheet, table, at),
            (Tool::Require, _) => self.drag = Some(Drag::Box { from: at, paint: None }),
            (Tool::Pick, _) => {
                (self.brush, self.tool) = (sheet.paint_at(at).unwrap_or(paint), Tool::Paint)
            }
            (Tool::Link, _) => match self.link_from.take() {
                Some(from) if from != at => link(sheet, from, at)?,
                _ => self.link_from = Some(linkable(sheet, at).map(|_| at)?),
            },
            (Tool::Sign, _) => {
                let [column, row] = [at.column, at.row].map(|it| i64::from(it).into());
                sheet.add_item(
                    Table::Sign,
                    [("column", column), ("row", row), ("text", "A sign".into())],
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn press_route(&mut self, sheet: &mut Sheet, table: Table, at: Cell) {
        let is_here = |stop: &[f64; 2]| stop.map(|it| it.floor() as i32) == [at.column, at.row];
        if let Some((table, route)) = self.open_route {
            let mut stops = sheet.stops(table, route);
            if stops.last().is_none_or(is_here) {
                self.open_route = None;
            } else {
                stops.push(tiles(at));
                sheet.set_stops(table, route, &stops);
                self.drag = Some(Drag::Stop { table, route, stop: stops.len() - 1 });
            }
            return;
        }
        let routes =
            Table::ROUTES.map(|table| (0..sheet.items(table).count()).map(move |it| (table, it)));
        let found = routes.into_iter().flatten().find_map(|(table, route)| {
            Some(Drag::Stop {
                table,
                route,
                stop: sheet.stops(table, route).iter().position(is_here)?,
            })
        });
        self.drag = found.or_else(|| {
            let route = sheet.add_item(table, []);
            sheet.set_stops(table, route, &[tiles(at)]);
            self.open_route = Some((table, route));
            Some(Drag::Stop { table, route, stop: 0 })
        });
    }

    pub fn drag_to(&mut self, sheet: &mut Sheet, at: Cell) {
        match &mut self.drag {
            Some(Drag::Stroke { last, paint }) => {
                // A quick hand passes several cells between two events.
                let (across, down) = (at.column - last.column, at.row - last.row);
                let steps = across.abs().max(down.abs());
                for step in 1..=steps {
                    let part = |all: i32| {
                        (f64::from(all) * f64::from(step) / f64::from(steps)).round() as i32
                    };
                    sheet.paint(last.offset(part(across), part(down)), *paint);
                }
                *last = at;
            }
            &mut Some(Drag::Stop { table, route, stop }) => {
                let mut stops = sheet.stops(table, route);
                stops.get_mut(stop).into_iter().for_each(|stop| *stop = tiles(at));
                sheet.set_stops(table, route, &stops);
            }
            _ => {}
        }
    }

    pub fn release(&mut self, sheet: &mut Sheet, at: Cell) {
        match (self.frame(at), self.drag.take()) {
            (_, Some(Drag::Box { paint: Some(paint), .. })) if paint.is_start() => {
                sheet.paint(at, paint)
            }
            (Some(zone), Some(Drag::Box { paint: Some(paint), .. })) => {
                zone.cells().for_each(|cell| sheet.paint(cell, paint));
            }
            (Some(Rect { x, y, width, height }), _) => {
                let touch = Array::from_iter([x, y, width, height].map(|it| i64::from(it / TILE)));
                sheet.add_item(Table::Require, [("touch", touch.into())]);
            }
            _ => {}
        }
    }
}

fn tiles(cell: Cell) -> [f64; 2] {
    [cell.column, cell.row].map(f64::from)
}

/// The name and the id of what is in a cell, if it can have an id.
pub fn linkable(sheet: &Sheet, cell: Cell) -> Result<(&'static str, String), Refusal> {
    let thing =
        sheet.paint_at(cell).and_then(Paint::thing).filter(|it| it.keys().any(|key| key == "id"));
    let thing = thing.ok_or("there is no switch, gate, key, door or teleporter in that cell")?;
    Ok((thing.name(), thing.id().to_owned()))
}

/// Gives two things one id. A gate or a door of several cells is linked whole.
fn link(sheet: &mut Sheet, from: Cell, to: Cell) -> Result<(), Refusal> {
    let ((first, first_id), (second, second_id)) = (linkable(sheet, from)?, linkable(sheet, to)?);
    if !PARTNERS.iter().any(|&pair| pair == [first, second] || pair == [second, first]) {
        return Err(format!("a {first} cannot be linked to a {second}"));
    }
    let taken: HashSet<_> =
        sheet.cells().filter_map(|cell| Some(linkable(sheet, cell).ok()?.1)).collect();
    let mut fresh = ('a'..='z').map(String::from).chain((1..).map(|it| format!("link-{it}")));
    // A third teleporter may not join a pair.
    let kept = [first_id, second_id].into_iter().find(|id| !id.is_empty() && first != "teleport");
    let id = kept.or_else(|| fresh.find(|id| !taken.contains(id))).unwrap_or_default();
    for (cell, name) in [(from, first), (to, second)] {
        let old = sheet.paint_at(cell).unwrap_or_default();
        let (new, mut open) = (old.with("id", &id)?, vec![cell]);
        while let Some(cell) = open.pop() {
            if sheet.paint_at(cell) == Some(old) && old != new {
                sheet.paint(cell, new);
                let beside = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell.offset(x, y));
                open.extend(beside.into_iter().filter(|_| ["gate", "door"].contains(&name)));
            }
        }
    }
    Ok(())
}
