//! The counters along the top of the frame.

use tilehop_core::{Item, State, World};

use super::particles::item_sprite;
use crate::{Art, Canvas, Color, Sprite, TextStyle};

/// Draws the coins, keys and items at the top left, and the time of `ticks` at the top right.
pub fn draw_hud(canvas: &mut Canvas<'_>, art: &Art, world: &World, state: &State, ticks: u64) {
    let (font, tile) = (art.font(), art.tile_size() as i32);
    let scale = (tile / 16).max(1);
    let (margin, style) = (3 * scale, TextStyle::new(Color::WHITE).scale(scale).outlined());
    let text_top = margin + (tile - 9 * scale) / 2;

    let (coins, all_coins) = (state.coins(), world.stage().coin_count());
    let counters = [
        (all_coins > 0).then(|| (Sprite::Coin, format!("{coins}/{all_coins}"))),
        (state.keys() > 0).then(|| (Sprite::Key, format!("×{}", state.keys()))),
    ];
    let items = [Item::Speed, Item::DoubleJump].into_iter().filter(|&item| state.has(item));
    let mut left = margin;
    for (sprite, count) in
        counters.into_iter().flatten().chain(items.map(|item| (item_sprite(item), String::new())))
    {
        canvas.blit(art.sprite(sprite, 0), left, margin);
        canvas.text(font, &count, left + tile + scale, text_top, style);
        left += tile + font.width(&count, scale) + 2 * margin;
    }

    let time = format_time(ticks, world.tuning().tick_rate());
    let left = canvas.width() - 2 * margin - font.width(&time, scale);
    canvas.blit(art.sprite(Sprite::Clock, 0), left - tile, margin);
    canvas.text(font, &time, left, text_top, style);
}

/// A count of ticks as minutes, seconds and hundredths.
///
/// ```
/// assert_eq!(tilehop_runtime::format_time(3_765, 60), "1:02.75");
/// ```
pub fn format_time(ticks: u64, tick_rate: u32) -> String {
    let rate = u64::from(tick_rate.max(1));
    let seconds = ticks / rate;
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, ticks % rate * 100 / rate)
}
