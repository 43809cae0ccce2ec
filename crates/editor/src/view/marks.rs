//! What is drawn over the map: the verdict's evidence, what the header places, and the tool.

use std::collections::{HashMap, HashSet};

use tilehop_core::{Cell, Point, Rect, TILE, Units};
use tilehop_report::finding::{
    DEADLY_SPAWN, GOAL_UNREACHABLE, PICKUP_UNREACHABLE, SKIP, SOFT_LOCK, TIGHT_INPUT,
};
use tilehop_runtime::{Canvas, Color, Font, PixelRect, TextStyle};

use crate::art::art;
use crate::camera::Camera;
use crate::command::Layer;
use crate::editor::Editor;
use crate::sheet::Table;
use crate::tools::{Tool, linkable};

/// Below this many pixels a tile, words and the grid would hide the map.
const LEGIBLE: i32 = 12;

/// The colour and the label of a finding's code.
fn style(code: &str) -> (Color, &'static str) {
    match code {
        SOFT_LOCK => (Color::RED, "trap"),
        SKIP => (Color::CYAN, "skip"),
        GOAL_UNREACHABLE => (Color::RED, "no further"),
        PICKUP_UNREACHABLE => (Color::ORANGE, "lost"),
        TIGHT_INPUT => (Color::PINK, "tight"),
        DEADLY_SPAWN => (Color::GREEN, "deadly"),
        _ => (Color::RED, "!"),
    }
}

struct Pen<'a, 'frame> {
    canvas: &'a mut Canvas<'frame>,
    camera: Camera,
    font: &'a Font,
    /// Where labels have been drawn.
    labels: Vec<PixelRect>,
}

pub(super) fn draw(canvas: &mut Canvas<'_>, editor: &mut Editor) {
    let pen = &mut Pen { canvas, camera: editor.camera, font: art().font(), labels: Vec::new() };
    let shows = |layer| !editor.hidden.contains(&layer);
    if shows(Layer::Grid) && pen.camera.tile >= LEGIBLE {
        pen.grid(editor.sheet.size());
    }
    if shows(Layer::Reach) {
        for &[row, from, to] in &editor.evidence.unreached {
            let run = Cell::new(from, row).rect().union(Cell::new(to, row).rect());
            pen.canvas.fill(pen.camera.rect(run), Color::INK.with_alpha(105));
        }
    }
    pen.header(editor);
    if editor.hand.tool == Tool::Link {
        pen.links(editor);
    }
    for trace in editor.evidence.traces.iter().filter(|it| it.code.is_some() || shows(Layer::Route))
    {
        let colour = trace.code.as_deref().map_or(Color::WHITE, |code| style(code).0);
        pen.line(trace.points.iter().map(|&[x, y]| Point::new(x, y)), colour);
    }
    editor.guessed.iter().for_each(|cell| pen.mark(cell.rect(), (Color::GOLD, "guess")));
    for mark in &editor.evidence.marks {
        pen.mark(Cell::new(mark.column, mark.row).rect(), style(&mark.code));
    }
    if shows(Layer::Arc) {
        pen.arc(editor);
    }
    pen.cursor(editor);
}

fn middle(cell: Cell) -> Point {
    Point::new(cell.rect().x + TILE / 2, cell.rect().y + TILE / 2)
}

const fn overlap(a: PixelRect, b: PixelRect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

/// A header may hold any number, but only what is near a map can be drawn.
fn units(tiles: f64) -> Units {
    (tiles.clamp(-70_000.0, 70_000.0) * f64::from(TILE)) as Units
}

impl Pen<'_, '_> {
    fn grid(&mut self, cells: (i32, i32)) {
        let (window, tile, ink) =
            (self.camera.window(cells), self.camera.tile, Color::INK.with_alpha(22));
        let first = self.camera.rect(self.camera.cell_at((window.x, window.y)).rect());
        for x in (first.right()..window.right()).step_by(tile as usize) {
            self.canvas.fill(PixelRect { x, width: 1, ..window }, ink);
        }
        for y in (first.bottom()..window.bottom()).step_by(tile as usize) {
            self.canvas.fill(PixelRect { y, height: 1, ..window }, ink);
        }
    }

    /// With a dark edge, so that it shows on any art.
    fn line(&mut self, points: impl Iterator<Item = Point>, colour: Color) {
        let points: Vec<_> = points.map(|point| self.camera.point(point)).collect();
        let (width, height) = self.camera.size;
        let shows = |pair: &&[(i32, i32)]| {
            let (a, b) = (pair[0], pair[1]);
            a.0.max(b.0) >= 0
                && a.1.max(b.1) >= 0
                && a.0.min(b.0) <= width
                && a.1.min(b.1) <= height
        };
        let edge = [(-1, 0), (0, -1), (2, 1), (1, 2), (2, 0), (0, 2), (-1, 1), (1, -1)];
        for (colour, spread) in
            [(Color::INK, &edge[..]), (colour, &[(0, 0), (1, 0), (0, 1), (1, 1)])]
        {
            for pair in points.windows(2).filter(shows) {
                for (dx, dy) in spread {
                    self.canvas.line(
                        (pair[0].0 + dx, pair[0].1 + dy),
                        (pair[1].0 + dx, pair[1].1 + dy),
                        colour,
                    );
                }
            }
        }
    }

    /// One that would cover another goes a line higher, or is left out.
    fn label(&mut self, text: &str, over: PixelRect, colour: Color) {
        if self.camera.tile < LEGIBLE {
            return;
        }
        let scale = 1 + i32::from(self.camera.tile >= 24);
        let (width, height) = (self.font.width(text, scale), self.font.line_height(scale));
        let x = over.x + (over.width - width) / 2;
        let places = [1, 2].map(|up| PixelRect::new(x, over.y - up * height - 2, width, height));
        let is_free = |&place: &PixelRect| {
            overlap(place, self.canvas.bounds())
                && !self.labels.iter().any(|&it| overlap(it, place))
        };
        let Some(place) = places.into_iter().find(is_free) else { return };
        self.labels.push(place);
        let style = TextStyle::new(colour).scale(scale).outlined();
        self.canvas.text(self.font, text, place.x, place.y, style);
    }

    fn mark(&mut self, around: Rect, (colour, label): (Color, &str)) {
        let rect = self.camera.rect(around).inset(-3);
        self.canvas.outline(rect.inset(-1), 5, Color::INK);
        self.canvas.outline(rect, 3, colour);
        self.label(label, rect, Color::WHITE);
    }

    /// Requirements, and the stops of each route.
    fn header(&mut self, Editor { sheet, hand, cursor, .. }: &Editor) {
        for [x, y, width, height] in sheet.zones().map(|zone| zone.map(|it| units(it.into()))) {
            let zone = self.camera.rect(Rect { x, y, width, height });
            self.canvas.fill(zone, Color::CYAN.with_alpha(70));
            self.canvas.outline(zone, 2, Color::WHITE);
            self.label("must", zone, Color::WHITE);
        }
        for table in Table::ROUTES {
            for index in 0..sheet.items(table).count() {
                let stops = sheet.stops(table, index).into_iter();
                let stops: Vec<_> =
                    stops.map(|[x, y]| Point::new(units(x + 0.5), units(y + 0.25))).collect();
                let next = (hand.open_route == Some((table, index))).then(|| middle(*cursor));
                self.line(stops.iter().copied().chain(next), Color::GOLD);
                for (x, y) in stops.iter().map(|&stop| self.camera.point(stop)) {
                    self.canvas.disc((x, y), self.camera.tile / 6 + 3, Color::INK);
                    self.canvas.disc((x, y), self.camera.tile / 6 + 1, Color::GOLD);
                }
            }
        }
    }

    /// A line from the first thing of each id to the others, and the link that is being made.
    fn links(&mut self, Editor { sheet, hand, cursor, .. }: &Editor) {
        let (mut first, mut joined) = (HashMap::new(), HashSet::new());
        for cell in sheet.cells() {
            let Ok((name, id)) = linkable(sheet, cell) else { continue };
            let family = (["key", "door"].contains(&name), name == "teleport", id);
            let from = *first.entry(family.clone()).or_insert(cell);
            let is_a_part = [(-1, 0), (0, -1)]
                .iter()
                .any(|&(x, y)| joined.contains(&(cell.offset(x, y), name)));
            joined.insert((cell, name));
            if !is_a_part && !family.2.is_empty() {
                self.line([middle(from), middle(cell)].into_iter(), Color::GREEN);
                self.label(&family.2, self.camera.rect(cell.rect()), Color::GREEN);
            }
        }
        if let Some(from) = hand.link_from {
            self.line([middle(from), middle(*cursor)].into_iter(), Color::WHITE);
        }
    }

    /// A running jump from the floor of the cursor's cell, or of the start.
    fn arc(&mut self, editor: &Editor) {
        let from = if editor.is_on_map { Some(editor.cursor) } else { editor.sheet.start() };
        let (Some(from), Some(jump)) = (from, editor.picture.jump()) else { return };
        let feet = Point::new(middle(from).x, from.rect().bottom());
        let points = jump.arc.iter().map(|by| Point::new(feet.x + by.x, feet.y + by.y));
        self.line([feet].into_iter().chain(points), Color::PINK);
    }

    fn cursor(&mut self, editor: &mut Editor) {
        let dragged = editor.hand.frame(editor.cursor);
        if editor.is_on_map || dragged.is_some() {
            let rect = self.camera.rect(dragged.unwrap_or(editor.cursor.rect()));
            if dragged.is_some() {
                self.canvas.fill(rect, Color::WHITE.with_alpha(70));
            } else if [Tool::Paint, Tool::Box].contains(&editor.hand.tool) {
                self.canvas.blit_faded(
                    editor.picture.icon(editor.hand.brush, rect.width),
                    rect.x,
                    rect.y,
                    170,
                );
            }
            self.canvas.outline(rect.inset(-2), 3, Color::INK);
            self.canvas.outline(rect.inset(-1), 1, Color::WHITE);
        }
    }
}
