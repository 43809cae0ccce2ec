//! The words over a paused or a won game.

use crate::{Canvas, Color, Font, TextStyle};

/// Draws a heading with a line of hints under it, each a key and what it does.
pub(super) fn draw_banner(
    canvas: &mut Canvas<'_>,
    font: &Font,
    heading: &str,
    hints: &[(Option<&str>, &str)],
) {
    let hints = hints.iter().filter_map(|&(key, does)| Some(format!("{}: {does}", key?)));
    let hint = hints.collect::<Vec<_>>().join("   ");
    let scale = (canvas.height() / 240).max(1);
    let large = if font.width(heading, 2 * scale) < canvas.width() { 2 * scale } else { scale };
    let (x, y) = (canvas.width() / 2, canvas.height() / 4);
    let style = |color, scale| TextStyle::new(color).scale(scale).centered().outlined();
    canvas.text(font, heading, x, y, style(Color::GOLD, large));
    canvas.text(font, &hint, x, y + font.line_height(large), style(Color::WHITE, scale));
}
