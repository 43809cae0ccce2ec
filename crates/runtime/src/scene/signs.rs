//! Signposts, whose words show when the player is near.

use tilehop_core::{Buttons, Cell, Rect, Shape, State, TILE, World};

use super::Painter;
use crate::{Canvas, Color, PixelRect, Sprite, TextStyle};

/// Words show this many tiles from their sign.
const READING_DISTANCE: f32 = 6.0;
/// Seconds in which they fade in or out.
const FADE_SECONDS: f32 = 0.15;

/// Which sign speaks, and how far it has faded in. Only one does, so that two never overlap.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    sign: Option<usize>,
    strength: f32,
}

#[derive(Clone, Debug)]
pub struct Signs {
    pub posts: Vec<(Cell, String)>,
    /// What stands for `{jump}` and the like.
    pub button_names: [(Buttons, String); 11],
}

impl Default for Signs {
    fn default() -> Self {
        let names = [
            (Buttons::LEFT, "←"),
            (Buttons::RIGHT, "→"),
            (Buttons::UP, "↑"),
            (Buttons::DOWN, "↓"),
            (Buttons::JUMP, "Space"),
            (Buttons::DASH, "X"),
            (Buttons::RUN, "Shift"),
            (Buttons::ACTION1, "C"),
            (Buttons::ACTION2, "V"),
            (Buttons::ACTION3, "Q"),
            (Buttons::ACTION4, "E"),
        ];
        Self { posts: Vec::new(), button_names: names.map(|(button, name)| (button, name.into())) }
    }
}

impl Signs {
    /// The sign nearest the player, in full.
    pub fn reading(&self, world: &World, state: &State) -> Reading {
        let body = world.player_rect(state);
        let distance = |Rect { x, y, .. }| {
            ((x - body.x) as f32).hypot((y - body.y) as f32 * 0.9) / TILE as f32
        };
        let distances = self.posts.iter().map(|(cell, _)| distance(cell.rect())).enumerate();
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1));
        let sign = nearest.filter(|&(_, tiles)| tiles < READING_DISTANCE).map(|(sign, _)| sign);
        Reading { sign, strength: 1.0 }
    }

    /// The reading a tick later. It fades by time, so that it never rests half seen.
    pub fn read_on(&self, last: Option<Reading>, world: &World, state: &State) -> Reading {
        let (wanted, step) =
            (self.reading(world, state), 1.0 / FADE_SECONDS / world.tuning().tick_rate() as f32);
        let Reading { sign, strength } = last.unwrap_or(wanted);
        match sign {
            _ if sign == wanted.sign => Reading { sign, strength: (strength + step).min(1.0) },
            Some(_) if strength > step => Reading { sign, strength: strength - step },
            _ => Reading { strength: 0.0, ..wanted },
        }
    }

    fn worded(&self, text: &str) -> String {
        let put = |text: String, (button, name): &(Buttons, String)| {
            text.replace(&format!("{{{button}}}"), name)
        };
        self.button_names.iter().fold(text.to_owned(), put)
    }
}

impl Painter<'_> {
    pub fn draw_posts(&self, canvas: &mut Canvas<'_>, signs: &Signs) {
        for &(cell, _) in &signs.posts {
            if self.world.stage().tile(cell.offset(0, 1)).shape != Shape::Empty {
                let (x, y) = self.view.corner(cell);
                canvas.blit(self.art.sprite(Sprite::Sign, 0), x, y);
            }
        }
    }

    pub fn draw_words(
        &self,
        canvas: &mut Canvas<'_>,
        signs: &Signs,
        reading: Reading,
        reader: PixelRect,
    ) {
        let (tile, Reading { sign, strength }) = (self.view.tile, reading);
        let Some((cell, text)) = sign.and_then(|sign| signs.posts.get(sign)) else { return };
        let faded = |color: Color, most: f32| color.with_alpha((strength * most) as u8);
        let (font, scale) = (self.art.font(), (tile / 16).max(1));
        let text = signs.worded(text);
        let lines = font.wrap(&text, scale, canvas.width() * 5 / 8);
        let width = lines.iter().map(|line| font.width(line, scale)).fold(0, i32::max) + 10 * scale;
        let height = lines.len() as i32 * font.line_height(scale) + 6 * scale;
        let panel = self.place_words(*cell, (width, height), reader);
        let (post, top) = self.view.corner(*cell);
        if panel.y > top {
            for row in 0..self.view.dots(3) {
                let y = panel.y - self.view.dots(3) + row;
                let tail = PixelRect::new(post + tile / 2 - row - 1, y, 2 * row + 2, 1);
                canvas.fill(tail, faded(Color::WHITE, 255.0));
            }
        }
        canvas.panel(panel, faded(Color::INK, 192.0), faded(Color::WHITE, 255.0));
        let style = TextStyle::new(faded(Color::WHITE, 255.0)).scale(scale).centered();
        for (number, line) in (0..).zip(lines) {
            canvas.text(
                font,
                line,
                panel.x + width / 2,
                panel.y + 4 * scale + number * font.line_height(scale),
                style,
            );
        }
    }

    /// Words go on the ground under their sign, where they hide nothing. If there is too little of
    /// that they go above it, and rise out of the way of the `reader`.
    fn place_words(&self, sign: Cell, (width, height): (i32, i32), reader: PixelRect) -> PixelRect {
        let (view, stage) = (&self.view, self.world.stage());
        let ((x, y), margin) = (view.corner(sign), view.dots(2));
        let (left, _) = view.corner(Cell::new(0, 0));
        let x =
            (x + (view.tile - width) / 2).min(left + stage.width() * view.tile - width).max(left);
        let below = PixelRect::new(x, y + view.dots(23), width, height);
        let (first, last) =
            (view.to_world(below.x, below.y), view.to_world(below.right(), below.bottom()));
        let mut hidden = Rect::new(first.x, first.y, last.x - first.x, last.y - first.y).cells();
        let is_rock = |cell| {
            !stage.contains(cell)
                || self.tile(cell).shape == Shape::Solid && self.is_ground(cell, self.tile(cell))
        };
        let x = below.x.min(view.size.0 - width - margin).max(margin);
        if below.bottom() <= view.size.1 && hidden.all(is_rock) {
            return PixelRect { x, ..below };
        }
        let rest = y - view.dots(26) - height;
        let clear = (reader.y - view.dots(10) - height).min(rest);
        // It rises as the reader comes within a tile of its side, so that it never jumps.
        let aside = (x - reader.right()).max(reader.x - x - width).clamp(0, view.tile);
        let y = clear + (rest - clear) * aside / view.tile;
        PixelRect::new(x, y.max(margin), width, height)
    }
}
