//! The whole level on one screen.

use tilehop_core::{Cell, Feature, Point, Rect, Shape, Simulation, Stage, TILE, Tile};
use tilehop_runtime::{Art, Canvas, Color, PixelRect};

use super::overlays::marks;
use super::subject::Sight;
use super::verdict::Answer;
use crate::style::footer;

/// Pixels kept free at the sides, and for the counters and the footer.
const MARGIN: (i32, i32) = (12, 48);
const LARGEST_TILE: f64 = 24.0;

/// Where a stage lies in a frame.
pub(super) struct Layout {
    rect: PixelRect,
    /// Pixels in a unit.
    scale: f64,
}

impl Layout {
    pub(super) fn of(stage: &Stage, (width, height): (i32, i32)) -> Self {
        let (columns, rows) = (f64::from(stage.width()), f64::from(stage.height()));
        let room = (f64::from(width - 2 * MARGIN.0), f64::from(height - 2 * MARGIN.1));
        let tile = (room.0 / columns).min(room.1 / rows).min(LARGEST_TILE);
        let size = ((columns * tile).ceil() as i32, (rows * tile).ceil() as i32);
        // Messages hang from the top.
        let y = (height - MARGIN.1 - size.1).min((height - size.1) * 2 / 3);
        Self {
            rect: PixelRect::new((width - size.0) / 2, y, size.0, size.1),
            scale: tile / f64::from(TILE),
        }
    }

    pub(super) fn to_world(&self, (x, y): (i32, i32)) -> Point {
        let along = |pixels: i32| ((f64::from(pixels) + 0.5) / self.scale) as i32;
        Point::new(along(x - self.rect.x), along(y - self.rect.y))
    }

    fn to_screen(&self, x: i32, y: i32) -> (i32, i32) {
        let along = |units: i32| (f64::from(units) * self.scale).round() as i32;
        (self.rect.x + along(x), self.rect.y + along(y))
    }

    fn rect(&self, rect: Rect) -> PixelRect {
        let (first, past) =
            (self.to_screen(rect.x, rect.y), self.to_screen(rect.right(), rect.bottom()));
        PixelRect::new(first.0, first.1, (past.0 - first.0).max(1), (past.1 - first.1).max(1))
    }
}

pub(super) fn draw(
    canvas: &mut Canvas<'_>,
    sight: &Sight<'_, impl Simulation>,
    answer: Option<&Answer>,
    art: &Art,
) {
    let (world, stage) = (sight.world(), sight.world().stage());
    let layout = Layout::of(stage, (canvas.width(), canvas.height()));
    canvas.clear(Color::INK);
    canvas.outline(layout.rect.inset(-2), 1, Color::SLATE);
    let area = answer.filter(|answer| answer.is_final).map(|answer| &answer.report.area);
    // Of cells that share a pixel, one is drawn.
    let step = (1.0 / (layout.scale * f64::from(TILE))).max(1.0) as usize;
    for row in (0..stage.height()).step_by(step) {
        for cell in (0..stage.width()).step_by(step).map(|column| Cell::new(column, row)) {
            let is_reached = area.is_none_or(|area| area.contains(cell));
            let rect = layout.rect(cell.rect());
            canvas.fill(rect, if is_reached { Color::SLATE } else { Color::INK });
            let tile = stage.tile(cell);
            if let Some(color) = color_of(tile, stage.thing(cell).is_some()) {
                let height = if tile.shape == Shape::OneWay {
                    (rect.height / 3).max(1)
                } else {
                    rect.height
                };
                canvas.fill(PixelRect { height, ..rect }, color);
            }
        }
    }
    world.platforms(sight.state()).for_each(|deck| canvas.fill(layout.rect(deck), Color::MIST));
    for enemy in world.enemies_in(sight.state(), stage.bounds()) {
        canvas.fill(layout.rect(enemy.rect), Color::RED);
    }
    for &Point { x, y } in answer.iter().flat_map(|answer| &answer.route) {
        let (x, y) = layout.to_screen(x, y);
        canvas.fill(PixelRect::new(x, y, 1, 1), Color::WHITE);
    }
    let (seen, all) = (sight.view.visible(), stage.bounds());
    let (x, y) = (seen.x.max(0), seen.y.max(0));
    let seen =
        Rect::new(x, y, seen.right().min(all.right()) - x, seen.bottom().min(all.bottom()) - y);
    canvas.outline(layout.rect(seen), 1, Color::WHITE.with_alpha(120));
    for (cell, _, color) in answer.iter().flat_map(|answer| marks(&answer.report)) {
        canvas.outline(layout.rect(cell.rect()).inset(-4), 2, color);
    }
    canvas.fill(layout.rect(sight.player_rect()).inset(-1), Color::WHITE);
    footer(canvas, art, "F10 closes  ·  F12 next finding  ·  click to go");
}

fn color_of(tile: Tile, has_thing: bool) -> Option<Color> {
    match tile.feature {
        Some(Feature::Goal | Feature::Checkpoint) => Some(Color::GREEN),
        Some(Feature::Spikes) => Some(Color::RED),
        Some(_) => Some(Color::GOLD),
        None if has_thing => Some(Color::PINK),
        None if tile.shape != Shape::Empty => Some(Color::MIST),
        None if tile.ladder => Some(Color::ORANGE),
        None => tile.water.then_some(Color::CYAN.with_alpha(90)),
    }
}
