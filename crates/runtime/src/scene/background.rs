//! What is behind the level: the backdrop and its weather, the walls of caves, and water.

use tilehop_core::{self as core, Cell, Shape};

use super::view::View;
use super::{Painter, scatter};
use crate::{Canvas, Color, PixelRect, Theme};

/// A piece of the frame that has the same things behind it throughout.
#[derive(Clone, Copy)]
struct Part {
    place: PixelRect,
    in_cave: bool,
    /// Whether it is under water, and has the deep's backdrop in place of the sky or a wall.
    is_deep: bool,
}

impl Painter<'_> {
    /// `own` is the level's own colour, if it has one.
    pub fn draw_background(
        &self,
        canvas: &mut Canvas<'_>,
        own: Option<Color>,
        caves: &[core::Rect],
        weather: bool,
    ) {
        let (view, parts) = (&self.view, self.split(caves));
        let below = self.world.stage().height() * view.tile - view.origin.1 - view.size.1;
        if own.is_none_or(|color| color.alpha() < 255) {
            for part in parts.iter().filter(|part| !part.in_cave && !part.is_deep) {
                self.art.backdrop(self.theme).draw(canvas, part.place, (view.origin.0, below));
            }
        }
        match own {
            Some(color) => canvas.clear(color),
            None if weather => draw_weather(canvas, view, self.theme, self.time),
            None => {}
        }
        // It is prepared with the level's first frame, so that coming to water makes no frame late.
        let deep = self.has_deep.then(|| self.art.deep());
        for &Part { place, in_cave, is_deep } in &parts {
            if in_cave {
                let wall = self.art.wall(self.theme);
                for y in place.y.max(0)..place.bottom().min(canvas.height()) {
                    let row = (y + view.origin.1).rem_euclid(wall.height() as i32) as u32;
                    canvas.repeat_row(y, place, wall, (view.origin.0.into(), row));
                }
            } else if let Some(deep) = deep.filter(|_| is_deep) {
                deep.draw(canvas, place, (view.origin.0, below));
            }
        }
        if !caves.is_empty() {
            self.draw_cave_mouths(canvas, caves);
        }
    }

    /// Cuts the frame into parts, so that none is painted twice.
    fn split(&self, caves: &[core::Rect]) -> Vec<Part> {
        let view = &self.view;
        if caves.is_empty() && !self.has_deep {
            let place = PixelRect::new(0, 0, view.size.0, view.size.1);
            return vec![Part { place, in_cave: false, is_deep: false }];
        }
        let mut parts: Vec<Part> = Vec::new();
        for cell in view.visible().cells() {
            let ((x, y), is_deep) = (view.corner(cell), self.has_deep && self.looks_deep(cell));
            let in_cave = !is_deep && caves.iter().any(|cave| cave.overlaps(cell.rect()));
            match parts.last_mut() {
                Some(last)
                    if (last.place.y, last.in_cave, last.is_deep) == (y, in_cave, is_deep) =>
                {
                    last.place.width += view.tile;
                }
                _ => {
                    let place = PixelRect::new(x, y, view.tile, view.tile);
                    parts.push(Part { place, in_cave, is_deep });
                }
            }
        }
        parts
    }

    /// The deep goes on beyond the map's edge, and behind the round corners of ground in it.
    fn looks_deep(&self, cell: Cell) -> bool {
        let stage = self.world.stage();
        let cell = Cell::new(
            cell.column.clamp(0, stage.width() - 1),
            cell.row.clamp(0, stage.height() - 1),
        );
        let is_by_water = || {
            [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .iter()
                .any(|&(x, y)| self.tile(cell.offset(x, y)).water)
        };
        self.looks_wet(cell) || self.tile(cell).shape == Shape::Solid && is_by_water()
    }
}

/// Petals, spray, snow, sparks or fireflies, drifting between the backdrop and the ground.
fn draw_weather(canvas: &mut Canvas<'_>, view: &View, theme: Theme, time: f64) {
    let (count, color, (right, down)) = match theme {
        Theme::Meadow => (9, Color::WHITE, (-1.1, 0.45)),
        Theme::Sea => (7, Color::WHITE, (-2.2, 0.1)),
        Theme::Peak => (56, Color::WHITE.with_alpha(220), (-0.9, 1.7)),
        Theme::Works => (14, Color::GOLD.with_alpha(170), (0.3, -0.9)),
        Theme::Ruins => (16, Color::hex(0xb4e05a), (0.25, -0.12)),
        Theme::Classic => return,
    };
    for speck in 0..count {
        let random = |salt| f64::from(scatter(Cell::new(speck, salt)) % 1024) / 1024.0;
        let nearness = 0.5 + random(0) / 2.0;
        let sway = (time * 1.3 + random(1) * 6.0).sin() * 0.4;
        let along = |salt, drift: f64, origin: i32, size: i32| {
            let moved = (drift * f64::from(view.tile) - f64::from(origin)) * nearness;
            (random(salt) * f64::from(size) + moved).rem_euclid(size.into()) as i32
        };
        let x = along(2, time * right + sway, view.origin.0, view.size.0);
        let y = along(3, time * down, view.origin.1, view.size.1);
        let side = view.dots(if speck % 7 == 0 { 3 } else { 2 }) / 2 + i32::from(speck % 7 == 0);
        canvas.fill(PixelRect::new(x, y, side, side), color);
    }
}
