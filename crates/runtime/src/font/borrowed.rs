//! The glyphs that our own sheet lacks, from fonts in other crates. docs/art.md has their licences.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoTextStyle, iso_8859_7, mapping};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::Text;
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts};

use super::bitmap::{Bitmap, ROWS};

/// The first row below our capitals.
const BASELINE: i32 = 8;

/// The glyph of a character, if this build has one.
pub(super) fn find(character: char) -> Option<Bitmap> {
    european(character).or_else(|| japanese(character))
}

/// Fixed 6×12, whose capitals and small letters are as high as ours.
pub(super) fn european(character: char) -> Option<Bitmap> {
    const LATIN: FontRenderer = FontRenderer::new::<fonts::u8g2_font_6x12_te>();
    const CYRILLIC: FontRenderer = FontRenderer::new::<fonts::u8g2_font_6x12_t_cyrillic>();
    let found = [LATIN, CYRILLIC].iter().find_map(|font| rendered(font, character, (0, 0)));
    found.or_else(|| greek(character)).map(Bitmap::trimmed)
}

fn greek(character: char) -> Option<Bitmap> {
    if !mapping::ISO_8859_7.contains(character) {
        return None;
    }
    let style = MonoTextStyle::new(&iso_8859_7::FONT_6X12, BinaryColor::On);
    let (text, mut bitmap) = (character.to_string(), Bitmap::default());
    let Ok(_) = Text::new(&text, Point::new(0, BASELINE - 1), style).draw(&mut bitmap);
    Some(bitmap)
}

/// Boutique Bitmap 9×9, which fits our lines and has all of JIS X 0208.
#[cfg(any(feature = "japanese", not(target_family = "wasm")))]
fn japanese(character: char) -> Option<Bitmap> {
    const FONT: FontRenderer = FontRenderer::new::<fonts::u8g2_font_boutique_bitmap_9x9_t_all>();
    let shift = match character {
        // The font centres these, as is done in Taiwan. In Japan they rest at the bottom left.
        '、' | '。' | '，' | '．' => (-2, 1),
        // This centres a full square on our capitals.
        '\u{3000}'.. => (0, -1),
        _ => (0, 0),
    };
    rendered(&FONT, character, shift)
}

/// The font is 250 kB, so a page brings only the glyphs that it uses.
#[cfg(all(target_family = "wasm", not(feature = "japanese")))]
fn japanese(_: char) -> Option<Bitmap> {
    None
}

fn rendered(font: &FontRenderer, character: char, (right, down): (i32, i32)) -> Option<Bitmap> {
    let (mut bitmap, color) = (Bitmap::default(), FontColor::Transparent(BinaryColor::On));
    let pen = Point::new(right, BASELINE + down);
    let drawn = font.render(character, pen, VerticalPosition::Baseline, color, &mut bitmap).ok()?;
    Some(Bitmap { advance: drawn.advance.x.clamp(0, u16::BITS as i32) as u8, ..bitmap })
}

impl OriginDimensions for Bitmap {
    fn size(&self) -> Size {
        Size::new(u16::BITS, ROWS.end as u32)
    }
}

impl DrawTarget for Bitmap {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        pixels
            .into_iter()
            .filter(|pixel| pixel.1.is_on())
            .for_each(|Pixel(at, _)| self.set(at.x, at.y));
        Ok(())
    }
}
