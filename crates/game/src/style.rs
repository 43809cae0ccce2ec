//! The sizes, colours and small pieces that all screens share.

use tilehop_runtime::{Art, Canvas, Color, Font, Image, PixelRect, Pose, TextStyle};

pub(crate) const WIDTH: i32 = 640;
pub(crate) const HEIGHT: i32 = 480;
pub(crate) const MIDDLE: i32 = WIDTH / 2;
pub(crate) const TILE_PIXELS: u32 = 32;
const FOOTER_HEIGHT: i32 = 28;
pub(crate) const FOOTER_TOP: i32 = HEIGHT - FOOTER_HEIGHT;

pub(crate) const NO_TIME: &str = "-:--.--";

pub(crate) const HEADING: TextStyle = TextStyle::new(Color::GOLD).scale(4).centered().outlined();
pub(crate) const BODY: TextStyle = TextStyle::new(Color::WHITE).scale(2).shadow();
pub(crate) const CHOSEN: TextStyle = TextStyle::new(Color::GOLD).scale(2).shadow();
pub(crate) const QUIET: TextStyle = TextStyle::new(Color::MIST).scale(2).shadow();

pub(crate) fn contains(rect: PixelRect, (x, y): (i32, i32)) -> bool {
    (rect.x..rect.right()).contains(&x) && (rect.y..rect.bottom()).contains(&y)
}

/// A box for text, with a shadow that lifts it off the level.
pub(crate) fn card(canvas: &mut Canvas<'_>, rect: PixelRect, border: Color) {
    let shadow = Color::INK.with_alpha(90);
    canvas.panel(PixelRect { x: rect.x + 4, y: rect.y + 6, ..rect }, shadow, shadow);
    canvas.panel(rect, Color::NIGHT, border);
}

/// Something to click.
pub(crate) fn button(
    canvas: &mut Canvas<'_>,
    font: &Font,
    rect: PixelRect,
    text: &str,
    border: Color,
) {
    card(canvas, rect, border);
    let (x, y) = (rect.x + rect.width / 2, rect.y + rect.height / 2 - 10);
    canvas.text(font, text, x, y, BODY.centered());
}

/// As much body text as fits on one line of `width`, with an ellipsis if that is not all.
pub(crate) fn cut_to(font: &Font, text: &str, width: i32) -> String {
    let text = text.replace(char::is_control, " ");
    let fits = |text: &String| font.width(text, 2) <= width;
    if fits(&text) {
        return text;
    }
    let ends = text.char_indices().take(200).map(|(at, _)| format!("{}…", text[..at].trim_end()));
    ends.take_while(fits).last().unwrap_or_default()
}

/// A par is whole seconds, so it needs no hundredths.
pub(crate) fn format_par(ticks: u32, tick_rate: u32) -> String {
    let seconds = ticks / tick_rate;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// One centred line in a box of its own.
pub(crate) fn pill(canvas: &mut Canvas<'_>, art: &Art, text: &str, y: i32) {
    let text = &cut_to(art.font(), text, canvas.width() - 48);
    let (middle, width) = (canvas.width() / 2, art.font().width(text, 2) + 32);
    card(canvas, PixelRect::new(middle - width / 2, y, width, 36), Color::MIST);
    canvas.text(art.font(), text, middle, y + 8, BODY.centered());
}

/// A strip along the bottom that says which keys work here.
pub(crate) fn footer(canvas: &mut Canvas<'_>, art: &Art, text: &str) {
    let (width, height) = (canvas.width(), canvas.height());
    canvas.fill(
        PixelRect::new(0, height - FOOTER_HEIGHT, width, FOOTER_HEIGHT),
        Color::INK.with_alpha(200),
    );
    let text = &cut_to(art.font(), text, width - 16);
    canvas.text(art.font(), text, width / 2, height - 24, QUIET.centered());
}

/// The dead player's head, the size of a tile.
pub(crate) fn death_icon(art: &Art) -> Image {
    art.player(Pose::Die, 0).cropped(PixelRect::new(8, 6, 32, 32))
}

/// An image of any size, by its middle.
pub(crate) fn icon(canvas: &mut Canvas<'_>, image: &Image, (x, y): (i32, i32)) {
    canvas.blit(image, x - image.width() as i32 / 2, y - image.height() as i32 / 2);
}

/// An icon with a figure after it, from their top left corner.
pub(crate) fn figure(
    canvas: &mut Canvas<'_>,
    art: &Art,
    image: &Image,
    text: &str,
    (x, y): (i32, i32),
    style: TextStyle,
) {
    icon(canvas, image, (x + 16, y + 16));
    canvas.text(art.font(), text, x + 36, y + 6, style);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_is_cut_ends_in_an_ellipsis_and_stays_on_its_line() {
        let art = Art::builtin();
        let room = art.font().width("Long way…", 2);
        for (name, shown) in
            [("Long way", "Long way"), ("Long way round", "Long way…"), ("Two\nrows", "Two rows")]
        {
            assert_eq!(cut_to(art.font(), name, room), shown);
        }
    }
}
