//! What is behind the level: the backdrop and its weather, or the walls of caves.

use tilehop_core::{self as core, Cell};

use super::view::View;
use super::{Painter, scatter};
use crate::{Canvas, Color, PixelRect, Theme};

impl Painter<'_> {
    /// `own` is the level's own colour, if it has one.
    pub fn draw_background(
        &self,
        canvas: &mut Canvas<'_>,
        own: Option<Color>,
        caves: &[core::Rect],
        weather: bool,
    ) {
        let view = &self.view;
        let parts = split(view, caves);
        let below = self.world.stage().height() * view.tile - view.origin.1 - view.size.1;
        if own.is_none_or(|color| color.alpha() < 255) {
            for &(part, _) in parts.iter().filter(|(_, in_cave)| !in_cave) {
                self.art.draw_backdrop_within(canvas, part, self.theme, (view.origin.0, below));
            }
        }
        match own {
            Some(color) => canvas.clear(color),
            None if weather => draw_weather(canvas, view, self.theme, self.time),
            None => {}
        }
        let wall = &self.ground.wall;
        for &(part, _) in parts.iter().filter(|(_, in_cave)| *in_cave) {
            for y in part.y.max(0)..part.bottom().min(canvas.height()) {
                let row = (y + view.origin.1).rem_euclid(wall.height() as i32) as u32;
                canvas.repeat_row(y, part, wall, (view.origin.0.into(), row));
            }
        }
    }
}

/// Cuts the frame into parts, each wholly in a cave or out of any, so that none is painted twice.
fn split(view: &View, caves: &[core::Rect]) -> Vec<(PixelRect, bool)> {
    let visible = view.visible();
    let caves: Vec<_> = caves.iter().filter(|cave| cave.overlaps(visible)).collect();
    if caves.is_empty() {
        return vec![(PixelRect::new(0, 0, view.size.0, view.size.1), false)];
    }
    let mut parts: Vec<(PixelRect, bool)> = Vec::new();
    for cell in visible.cells() {
        let ((x, y), in_cave) =
            (view.corner(cell), caves.iter().any(|cave| cave.overlaps(cell.rect())));
        match parts.last_mut() {
            Some((part, kind)) if (part.y, *kind) == (y, in_cave) => part.width += view.tile,
            _ => parts.push((PixelRect::new(x, y, view.tile, view.tile), in_cave)),
        }
    }
    parts
}

/// Petals, motes or snow, drifting between the backdrop and the ground.
fn draw_weather(canvas: &mut Canvas<'_>, view: &View, theme: Theme, time: f64) {
    let (count, color, (right, down)) = match theme {
        Theme::Meadow => (9, Color::WHITE, (-1.1, 0.45)),
        Theme::Sea => (26, Color::CYAN.with_alpha(150), (0.1, -0.6)),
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
