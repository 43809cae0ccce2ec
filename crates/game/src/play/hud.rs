//! What the game adds to the runtime's counters: the level's name, its par and the deaths.

use crate::attempt::Attempt;
use crate::campaign::Entry;
use crate::style::{WIDTH, cut_to, death_icon, format_par, icon, pill};
use tilehop_runtime::{Art, Canvas, Color, TextStyle, draw_hud};

pub(super) const PILL_TOP: i32 = 4;
const TICKS_TO_SHOW_NAME: u32 = 100;
/// The room between the coins and the clock.
const NAME_WIDTH: i32 = 340;
const RIGHT: i32 = WIDTH - 12;

pub(super) fn draw_counters(canvas: &mut Canvas<'_>, attempt: &Attempt, art: &Art) {
    draw_hud(canvas, art, &attempt.level().world, attempt.state(), attempt.time().into());
}

/// These go under the clock.
pub(super) fn draw_par_and_deaths(
    canvas: &mut Canvas<'_>,
    attempt: &Attempt,
    entry: Option<&Entry>,
    art: &Art,
) {
    let style = |color| TextStyle::new(color).scale(2).outlined().right_aligned();
    let mut y = 38;
    if let Some(par) = entry.and_then(Entry::par) {
        let color = if attempt.time() <= par { Color::GOLD } else { Color::MIST };
        let text = format!("Par {}", format_par(par, attempt.level().tick_rate()));
        canvas.text(art.font(), &text, RIGHT, y, style(color));
        y += 30;
    }
    if attempt.deaths() > 0 {
        let text = format!("×{}", attempt.deaths());
        icon(canvas, &death_icon(art), (RIGHT - art.font().width(&text, 2) - 20, y + 12));
        canvas.text(art.font(), &text, RIGHT, y + 4, style(Color::WHITE));
    }
}

/// The name stays until the clock starts, and slides away soon after.
pub(super) fn draw_name(canvas: &mut Canvas<'_>, attempt: &Attempt, entry: &Entry, art: &Art) {
    if let Some(left) = TICKS_TO_SHOW_NAME.checked_sub(attempt.ticks()) {
        let slid = 4 * 12_u32.saturating_sub(left) as i32;
        pill(canvas, art, &cut_to(art.font(), &entry.name(), NAME_WIDTH), PILL_TOP - slid);
    }
}
