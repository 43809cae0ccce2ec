//! A proportional bitmap font, and text on a canvas.

use tilehop_assets::{FONT, FONT_CHARACTERS};

use crate::{Canvas, Color, Image, PixelRect};

/// The height of a line at scale 1. Every sheet is resampled to cells of this height, so that
/// replacing the font leaves layouts alone.
const LINE_HEIGHT: i32 = 11;

/// A bitmap font. Capitals are 7 pixels high and about 6 wide at scale 1, on lines 11 apart.
///
/// It has printable ASCII, arrows and a few marks. Accented Latin letters are drawn without their
/// accents, and any other character as a box.
#[derive(Clone, Debug)]
pub struct Font {
    glyphs: Vec<Glyph>,
}

#[derive(Clone, Debug)]
struct Glyph {
    character: char,
    advance: i32,
    strokes: Vec<PixelRect>,
}

/// How text is drawn.
///
/// ```
/// use tilehop_runtime::{Color, TextStyle};
///
/// const HEADING: TextStyle = TextStyle::new(Color::GOLD).scale(3).centered().shadow();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextStyle {
    color: Color,
    scale: i32,
    /// How many halves of a line's width lie left of its anchor.
    halves_left: i32,
    backing: &'static [(i32, i32)],
}

impl TextStyle {
    /// Plain text at scale 1 that starts at its anchor.
    pub const fn new(color: Color) -> Self {
        Self { color, scale: 1, halves_left: 0, backing: &[] }
    }

    /// Draws each pixel of the font this many pixels wide.
    #[must_use]
    pub const fn scale(self, scale: i32) -> Self {
        Self { scale, ..self }
    }

    /// Centres each line on the anchor.
    #[must_use]
    pub const fn centered(self) -> Self {
        Self { halves_left: 1, ..self }
    }

    /// Ends each line at the anchor.
    #[must_use]
    pub const fn right_aligned(self) -> Self {
        Self { halves_left: 2, ..self }
    }

    /// Adds a dark shadow below and to the right.
    #[must_use]
    pub const fn shadow(self) -> Self {
        Self { backing: &[(0, 1), (1, 1)], ..self }
    }

    /// Adds a dark edge all round, which reads on any background.
    #[must_use]
    pub const fn outlined(self) -> Self {
        Self { backing: &[(-1, 0), (1, 0), (0, -1), (-1, 1), (0, 1), (1, 1)], ..self }
    }
}

impl Font {
    /// Reads the glyphs from a sheet, by opacity alone.
    pub(crate) fn from_sheet(sheet: &Image) -> Self {
        let cell = (sheet.width() / FONT.columns * LINE_HEIGHT as u32
            / (sheet.height() / FONT.rows))
            .clamp(1, 32);
        let sheet = sheet.resized(cell * FONT.columns, FONT.rows * LINE_HEIGHT as u32);
        let glyph = |(index, character): (u32, char)| {
            let (left, top) =
                (index % FONT.columns * cell, index / FONT.columns * LINE_HEIGHT as u32);
            let mut strokes: Vec<PixelRect> = Vec::new();
            for (y, x) in (0..LINE_HEIGHT).flat_map(|y| (0..cell as i32).map(move |x| (y, x))) {
                match strokes.last_mut() {
                    _ if sheet.pixel(left + x as u32, top + y as u32) >> 24 < 128 => {}
                    Some(stroke) if (stroke.right(), stroke.y) == (x, y) => stroke.width += 1,
                    _ => strokes.push(PixelRect::new(x, y, 1, 1)),
                }
            }
            let advance = strokes.iter().map(|stroke| stroke.right() + 1).max().unwrap_or(4);
            Glyph { character, advance, strokes }
        };
        Self { glyphs: (0..).zip(FONT_CHARACTERS.chars()).map(glyph).collect() }
    }

    /// The distance from one line to the next.
    pub fn line_height(&self, scale: i32) -> i32 {
        LINE_HEIGHT.saturating_mul(scale)
    }

    /// The width of the widest line of `text`.
    pub fn width(&self, text: &str, scale: i32) -> i32 {
        let line = |line: &str| {
            line.chars().fold(-1_i32, |sum, c| sum.saturating_add(self.glyph(c).advance))
        };
        text.lines().map(line).fold(0, i32::max).saturating_mul(scale)
    }

    /// Breaks `text` into lines no wider than `width`: at spaces, or inside a word too long to fit.
    pub fn wrap<'t>(&self, text: &'t str, scale: i32, width: i32) -> Vec<&'t str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while let Some(overflow) = self.overflow(rest, width / scale.max(1)) {
                let space = if rest[overflow..].starts_with(' ') {
                    Some(overflow)
                } else {
                    rest[..overflow].rfind(' ')
                };
                let (line, after) = rest.split_at(space.filter(|&at| at > 0).unwrap_or(overflow));
                lines.push(line);
                rest = after.strip_prefix(' ').unwrap_or(after);
            }
            lines.push(rest);
        }
        lines
    }

    /// Where the first character past `width` begins. The first of a line always fits.
    fn overflow(&self, line: &str, width: i32) -> Option<usize> {
        let mut used = -1_i32;
        line.char_indices().find_map(|(at, character)| {
            used = used.saturating_add(self.glyph(character).advance);
            (used > width && at > 0).then_some(at)
        })
    }

    fn glyph(&self, character: char) -> &Glyph {
        let character = plain(character);
        let ascii = self.glyphs.get((character as usize).wrapping_sub(' ' as usize));
        ascii
            .filter(|glyph| glyph.character == character)
            .or_else(|| self.glyphs.iter().rfind(|glyph| glyph.character == character))
            .unwrap_or(&self.glyphs[self.glyphs.len() - 1])
    }
}

/// The nearest ASCII character, where there is one.
fn plain(character: char) -> char {
    const FROM_A_GRAVE: &[u8; 64] =
        b"AAAAAAACEEEEIIIIDNOOOOO OUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    match character {
        '×' => character,
        'À'..='ÿ' => FROM_A_GRAVE[character as usize - 'À' as usize] as char,
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        '\t' | '\u{a0}' => ' ',
        _ => character,
    }
}

impl Canvas<'_> {
    /// Draws `text` with the top of its first line at `y`. A newline starts another line.
    pub fn text(&mut self, font: &Font, text: &str, x: i32, y: i32, style: TextStyle) {
        let scale = style.scale.clamp(1, 256);
        let backing = Color::INK.with_alpha(style.color.alpha());
        let mut top = y;
        for line in text.lines() {
            let left =
                x.saturating_sub(font.width(line, scale).saturating_mul(style.halves_left) / 2);
            for &(right, down) in style.backing {
                let corner = (left.saturating_add(right * scale), top.saturating_add(down * scale));
                self.text_line(font, line, corner, scale, backing);
            }
            self.text_line(font, line, (left, top), scale, style.color);
            top = top.saturating_add(font.line_height(scale));
        }
    }

    fn text_line(
        &mut self,
        font: &Font,
        line: &str,
        (mut x, y): (i32, i32),
        scale: i32,
        color: Color,
    ) {
        for glyph in line.chars().map(|character| font.glyph(character)) {
            if x >= self.width() || y >= self.height() {
                return;
            }
            for stroke in &glyph.strokes {
                self.fill(
                    PixelRect::new(
                        x + stroke.x * scale,
                        y + stroke.y * scale,
                        stroke.width * scale,
                        scale,
                    ),
                    color,
                );
            }
            x += glyph.advance * scale;
        }
    }
}
