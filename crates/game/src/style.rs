//! The sizes, colours and small pieces that all screens share.

use tilehop_runtime::{Art, Canvas, Color, Image, PixelRect, TextStyle};

pub(crate) const WIDTH: i32 = 640;
pub(crate) const HEIGHT: i32 = 480;
pub(crate) const MIDDLE: i32 = WIDTH / 2;
pub(crate) const TILE_PIXELS: u32 = 32;

pub(crate) const HEADING: TextStyle = TextStyle::new(Color::GOLD).scale(4).centered().outlined();
pub(crate) const BODY: TextStyle = TextStyle::new(Color::WHITE).scale(2).shadow();
pub(crate) const CHOSEN: TextStyle = TextStyle::new(Color::GOLD).scale(2).shadow();
pub(crate) const QUIET: TextStyle = TextStyle::new(Color::MIST).scale(2).shadow();

/// A box for text, with a shadow that lifts it off the level.
pub(crate) fn card(canvas: &mut Canvas<'_>, rect: PixelRect, border: Color) {
    let shadow = Color::INK.with_alpha(90);
    canvas.panel(PixelRect { x: rect.x + 4, y: rect.y + 6, ..rect }, shadow, shadow);
    canvas.panel(rect, Color::NIGHT, border);
}

/// As much of a line of body text as fits in `width`, with an ellipsis if that is not all.
pub(crate) fn cut_to(art: &Art, text: &str, width: i32) -> String {
    let fits = |text: &String| art.font().width(text, 2) <= width;
    let ends = text.char_indices().take(200).map(|(at, _)| format!("{}…", &text[..at]));
    Some(text.to_owned()).filter(fits).or_else(|| ends.take_while(fits).last()).unwrap_or_default()
}

/// One centred line in a box of its own.
pub(crate) fn pill(canvas: &mut Canvas<'_>, art: &Art, text: &str, y: i32) {
    let text = &cut_to(art, text, canvas.width() - 48);
    let (middle, width) = (canvas.width() / 2, art.font().width(text, 2) + 32);
    card(canvas, PixelRect::new(middle - width / 2, y, width, 36), Color::MIST);
    canvas.text(art.font(), text, middle, y + 8, BODY.centered());
}

/// A strip along the bottom that says which keys work here.
pub(crate) fn footer(canvas: &mut Canvas<'_>, art: &Art, text: &str) {
    let (width, height) = (canvas.width(), canvas.height());
    canvas.fill(PixelRect::new(0, height - 28, width, 28), Color::INK.with_alpha(200));
    canvas.text(art.font(), text, width / 2, height - 24, QUIET.centered());
}

/// An icon with a figure after it, centred together on `x`.
pub(crate) fn figure(
    canvas: &mut Canvas<'_>,
    art: &Art,
    icon: &Image,
    text: &str,
    (x, y): (i32, i32),
    style: TextStyle,
) {
    let left = x - (art.font().width(text, 2) + 36) / 2;
    canvas.blit(icon, left, y);
    canvas.text(art.font(), text, left + 36, y + 6, style);
}
