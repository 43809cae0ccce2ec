//! A proportional bitmap font, and text on a canvas.

mod bitmap;
mod borrowed;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use bitmap::Pack;
use tilehop_assets::{FONT, FONT_CHARACTERS};

use crate::{Canvas, Color, Image, PixelRect};

/// The height of a line at scale 1. Every sheet is resampled to cells of this height, so that
/// replacing the font leaves layouts alone.
const LINE_HEIGHT: i32 = 11;
/// When this many characters from outside the sheet are remembered, they are all let go.
const MOST_KEPT: usize = 4096;

/// A bitmap font. Capitals are 7 pixels high and about 6 wide at scale 1, on lines 11 apart.
///
/// It has arrows, a few marks, the Latin, Greek and Cyrillic alphabets, and Japanese. Any other
/// character is drawn as a box; [`missing`](Self::missing) finds those.
#[derive(Clone, Debug)]
pub struct Font {
    /// The sheet's glyphs, in the order of [`FONT_CHARACTERS`].
    own: Vec<(char, Glyph)>,
    pack: Arc<Pack>,
    /// Other glyphs are looked for when first drawn, so English costs nothing for them.
    looked_up: Arc<Mutex<HashMap<char, Option<Glyph>>>>,
}

#[derive(Clone, Debug, Default)]
struct Glyph {
    advance: i32,
    strokes: Arc<[PixelRect]>,
}

/// The runs of ink in each row.
fn strokes(width: i32, rows: Range<i32>, has_ink: impl Fn(i32, i32) -> bool) -> Arc<[PixelRect]> {
    let mut strokes: Vec<PixelRect> = Vec::new();
    for (y, x) in rows.flat_map(|y| (0..width).map(move |x| (y, x))) {
        match strokes.last_mut() {
            _ if !has_ink(x, y) => {}
            Some(stroke) if (stroke.right(), stroke.y) == (x, y) => stroke.width += 1,
            _ => strokes.push(PixelRect::new(x, y, 1, 1)),
        }
    }
    strokes.into()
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
    pub(crate) fn from_sheet(sheet: &Image, pack: Arc<Pack>) -> Self {
        let cell = (sheet.width() / FONT.columns * LINE_HEIGHT as u32
            / (sheet.height() / FONT.rows))
            .clamp(1, 32);
        let sheet = sheet.resized(cell * FONT.columns, FONT.rows * LINE_HEIGHT as u32);
        let glyph = |(index, character): (u32, char)| {
            let (left, top) =
                (index % FONT.columns * cell, index / FONT.columns * LINE_HEIGHT as u32);
            let has_ink = |x, y| sheet.pixel(left + x as u32, top + y as u32) >> 24 >= 128;
            let strokes = strokes(cell as i32, 0..LINE_HEIGHT, has_ink);
            let advance = strokes.iter().map(|stroke| stroke.right() + 1).max().unwrap_or(4);
            (character, Glyph { advance, strokes })
        };
        let own = (0..).zip(FONT_CHARACTERS.chars()).map(glyph).collect();
        Self { own, pack, looked_up: Arc::default() }
    }

    /// The characters of `text` that would be drawn as a box, each once.
    ///
    /// ```
    /// let art = tilehop_runtime::Art::builtin();
    /// assert_eq!(art.font().missing("Łódź 🥕 雪"), ['🥕']);
    /// ```
    pub fn missing(&self, text: &str) -> Vec<char> {
        let mut seen = HashSet::new();
        let characters = text.lines().flat_map(str::chars);
        characters.filter(|&it| seen.insert(it) && self.find(it).is_none()).collect()
    }

    /// The glyphs of `text` that a WebAssembly build lacks, which are the Japanese ones. Call it
    /// where you build, and give the bytes to [`Art::with_glyphs`](crate::Art::with_glyphs).
    pub fn pack(&self, text: &str) -> Vec<u8> {
        let is_lacking = |&it: &char| self.own(it).is_none() && borrowed::european(it).is_none();
        let lacking = text.lines().flat_map(str::chars).filter(is_lacking);
        Pack(lacking.filter_map(|it| Some((it, self.bitmap(it)?))).collect()).to_bytes()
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

    /// Breaks `text` into lines no wider than `width`: at spaces, between Japanese characters,
    /// or inside a word too long to fit.
    pub fn wrap<'t>(&self, text: &'t str, scale: i32, width: i32) -> Vec<&'t str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while let Some(overflow) = self.overflow(rest, width / scale.max(1)) {
                let (line, after) = rest.split_at(last_break(rest, overflow).unwrap_or(overflow));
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

    fn glyph(&self, character: char) -> Cow<'_, Glyph> {
        self.find(character).unwrap_or_else(|| Cow::Borrowed(&self.own[self.own.len() - 1].1))
    }

    fn find(&self, character: char) -> Option<Cow<'_, Glyph>> {
        self.own(character).map(Cow::Borrowed).or_else(|| self.other(character).map(Cow::Owned))
    }

    fn own(&self, character: char) -> Option<&Glyph> {
        let character = plain(character);
        let is_it = |(own, _): &&(char, Glyph)| *own == character;
        let ascii = self.own.get((character as usize).wrapping_sub(' ' as usize));
        ascii.filter(is_it).or_else(|| self.own.iter().rfind(is_it)).map(|(_, glyph)| glyph)
    }

    fn other(&self, character: char) -> Option<Glyph> {
        // A soft hyphen, a space of no width and a byte order mark are not meant to be seen.
        if matches!(character, '\u{ad}' | '\u{200b}' | '\u{feff}') {
            return Some(Glyph::default());
        }
        if character == '„' {
            let Glyph { advance, strokes } = self.own('"')?;
            let lowered = strokes.iter().map(|&stroke| PixelRect { y: stroke.y + 6, ..stroke });
            return Some(Glyph { advance: *advance, strokes: lowered.collect() });
        }
        let mut kept = self.looked_up.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() > MOST_KEPT {
            kept.clear();
        }
        let make = || {
            let bitmap = self.bitmap(character)?;
            let strokes = strokes(u16::BITS as i32, bitmap::ROWS, |x, y| bitmap.has(x, y));
            Some(Glyph { advance: bitmap.advance.into(), strokes })
        };
        kept.entry(character).or_insert_with(make).clone()
    }

    fn bitmap(&self, character: char) -> Option<bitmap::Bitmap> {
        let packed = self.pack.0.get(&character).copied();
        packed.or_else(|| borrowed::find(character)).filter(|_| !character.is_control())
    }
}

/// The ASCII character that looks the same at this size, where there is one.
fn plain(character: char) -> char {
    match character {
        '‘' | '’' => '\'',
        '‚' => ',',
        '“' | '”' => '"',
        '‐' | '‑' | '–' | '—' | '−' => '-',
        '\t' | '\u{a0}' | '\u{2009}' | '\u{202f}' => ' ',
        _ => character,
    }
}

/// The last place where `line` may break, up to the character at `overflow`.
fn last_break(line: &str, overflow: usize) -> Option<usize> {
    const NEVER_FIRST: &str = "、。，．・：；？！ー〜～…々ゝゞヽヾ）」』】〕〉》］｝)]},.:;?!\
        ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ";
    const NEVER_LAST: &str = "（「『【〔〈《［｛([{";
    let is_japanese = |it| matches!(it, '\u{3000}'..='\u{9fff}' | '\u{f900}'..='\u{ffef}');
    let pairs = line.chars().zip(line.char_indices().skip(1));
    let breaks =
        pairs.take_while(|(_, (at, _))| *at <= overflow).filter(|&(before, (_, after))| {
            let is_joined =
                before == ' ' || NEVER_LAST.contains(before) || NEVER_FIRST.contains(after);
            after == ' ' || (is_japanese(before) || is_japanese(after)) && !is_joined
        });
    breaks.last().map(|(_, (at, _))| at)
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
            for stroke in glyph.strokes.iter() {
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
