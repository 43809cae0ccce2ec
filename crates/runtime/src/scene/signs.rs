//! Signposts, whose words show when the player is near.

use tilehop_core::{Buttons, Cell, Shape};

use super::Painter;
use crate::{Canvas, Color, PixelRect, Sprite, TextStyle};

/// Words begin to show this many tiles from their sign, and are fully there a tile nearer.
const READING_DISTANCE: f32 = 6.5;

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

    /// Only the nearest sign speaks, so that two never overlap.
    pub fn draw_words(&self, canvas: &mut Canvas<'_>, signs: &Signs, reader: PixelRect) {
        let tile = self.view.tile;
        let distance = |cell| {
            let (x, y) = self.view.corner(cell);
            ((x - reader.x) as f32).hypot((y - reader.y) as f32 * 0.9) / tile as f32
        };
        let Some((cell, text)) =
            signs.posts.iter().min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)))
        else {
            return;
        };
        let strength = (READING_DISTANCE - distance(*cell)).min(1.0);
        if strength <= 0.0 {
            return;
        }
        let faded = |color: Color, most: f32| color.with_alpha((strength * most) as u8);
        let (font, scale) = (self.art.font(), (tile / 16).max(1));
        let text = signs.worded(text);
        let lines = font.wrap(&text, scale, canvas.width() * 5 / 8);
        let width = lines.iter().map(|line| font.width(line, scale)).fold(0, i32::max) + 10 * scale;
        let height = lines.len() as i32 * font.line_height(scale) + 5 * scale;
        let (x, y) = self.view.corner(*cell);
        let left = (x + (tile - width) / 2).min(canvas.width() - width - 4).max(4);
        let panel = PixelRect::new(left, (y - tile * 5 / 4 - height).max(4), width, height);
        canvas.panel(panel, faded(Color::INK, 192.0), faded(Color::WHITE, 255.0));
        let style = TextStyle::new(faded(Color::WHITE, 255.0)).scale(scale).centered();
        for (number, line) in (0..).zip(lines) {
            canvas.text(
                font,
                line,
                left + width / 2,
                panel.y + 3 * scale + number * font.line_height(scale),
                style,
            );
        }
    }
}
