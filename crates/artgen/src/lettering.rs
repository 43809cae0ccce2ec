//! The font and the logo.

use crate::palette::{CLEAR, dither};
use crate::picture::Picture;

const DRAWINGS: &str = include_str!("../drawings/font.txt");

pub fn font() -> Picture {
    let cell = |glyph: &Picture| Picture::from_fn(8, 11, |x, y| glyph.get(x, y - 1));
    let glyphs = Picture::drawn(DRAWINGS, "glyphs");
    Picture::sheet(&glyphs.chunks(16).map(|row| row.iter().map(cell).collect()).collect::<Vec<_>>())
}

/// The name in thick letters: TILE is turf and HOP, which leaves the ground, is gold.
pub fn logo() -> Picture {
    let mut logo = Picture::new(176, 48);
    let mut left = 3;
    for (index, glyph) in Picture::drawn(DRAWINGS, "logo").iter().enumerate() {
        let letter = thick_letter(glyph, if index < 4 { b"wleEF" } else { b"wyoOR" });
        logo.stamp(&letter, left, [10, 10, 10, 10, 5, 0, 4][index]);
        left += glyph.width * 4 + 3;
    }
    logo
}

fn thick_letter(glyph: &Picture, &[shine, light, middle, dark, side]: &[u8; 5]) -> Picture {
    let block = |x: i32, y: i32| glyph.has((x - 1).div_euclid(4), (y - 1).div_euclid(4));
    let face = |x, y| {
        block(x, y) && (block(x - 1, y) && block(x + 1, y) || block(x, y - 1) && block(x, y + 1))
    };
    Picture::from_fn(glyph.width * 4 + 2, 38, |x, y| match face(x, y) {
        true if !face(x, y - 1) => shine,
        true if !face(x, y + 1) || !face(x + 1, y) => dark,
        true if dither(x, y, (y - 13) * 2) => middle,
        true => light,
        false if (1..=3).any(|depth| face(x, y - depth)) => side,
        false => CLEAR,
    })
    .outlined()
}
