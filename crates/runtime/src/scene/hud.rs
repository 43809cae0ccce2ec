//! The counters along the top of the frame.

use tilehop_core::{Item, State, TuningValue, World};

use crate::art::{Dyes, Icon};
use crate::{Art, Canvas, Color, Sprite, TextStyle};

/// With more health than this, one heart and a number take the place of a row of hearts.
const MOST_HEARTS: u32 = 5;

/// Draws the health, coins, keys and items at the top left, and the time of `ticks` at the top
/// right. Health shows only if the tuning has more than 1.
pub fn draw_hud(canvas: &mut Canvas<'_>, art: &Art, world: &World, state: &State, ticks: u64) {
    let (font, tile) = (art.font(), art.tile_size() as i32);
    let scale = (tile / 16).max(1);
    let (margin, style) = (3 * scale, TextStyle::new(Color::WHITE).scale(scale).outlined());
    let text_top = margin + (tile - 9 * scale) / 2;

    let time = format_time(ticks, world.tuning().tick_rate());
    let time_left = canvas.width() - 2 * margin - font.width(&time, scale);

    let (mut left, mut down) = (margin, 0);
    let (health, full) = (world.health(state), full_health(world));
    if (2..=MOST_HEARTS).contains(&full) {
        for heart in 0..full {
            let icon = Icon::named("heart").frame((heart >= health).into());
            canvas.blit(&art.icon(icon), left, margin);
            left += tile * 7 / 8;
        }
        left += 2 * margin;
    }
    for (nth, (icon, count)) in counters(world, state).into_iter().enumerate() {
        let width = tile + font.width(&count, scale);
        // Many kinds of key go on to a new line, and not under the time.
        if nth > 3 && left + width > time_left - tile {
            (left, down) = (margin, down + tile);
        }
        canvas.blit(&art.icon(icon), left, margin + down);
        if let Some(mark) = icon.mark() {
            canvas.blit(&art.icon(mark), left + tile / 4, margin + down - tile / 4);
        }
        canvas.text(font, &count, left + tile + scale, text_top + down, style);
        left += width + 2 * margin;
    }
    canvas.blit(art.sprite(Sprite::Clock, 0), time_left - tile, margin);
    canvas.text(font, &time, time_left, text_top, style);
}

fn full_health(world: &World) -> u32 {
    match world.tuning().get("health") {
        Some(TuningValue::Number(full)) => full as u32,
        _ => 1,
    }
}

/// Each picture, with the words after it.
fn counters(world: &World, state: &State) -> Vec<(Icon, String)> {
    let mut counters = Vec::new();
    if full_health(world) > MOST_HEARTS {
        counters.push((Icon::named("heart"), format!("×{}", world.health(state))));
    }
    let (coins, all_coins) = (state.coins(), world.stage().coin_count());
    if all_coins > 0 {
        counters.push((Sprite::Coin.into(), format!("{coins}/{all_coins}")));
    }
    if state.keys() > 0 {
        let dyes = Dyes::of_keys(world, state);
        let key = |dye, count| (Icon::from(Sprite::Key).dyed(dye), format!("×{count}"));
        let named = world.keys_by_id(state).filter(|&(id, count)| count > 0 && !id.is_empty());
        let named: Vec<_> = named.collect();
        // A game's rules can give keys that the stage does not have, and those are plain.
        let plain = state.keys().saturating_sub(named.iter().map(|held| held.1).sum());
        counters.extend((plain > 0).then(|| key(None, plain)));
        counters.extend(named.into_iter().map(|(id, count)| key(dyes.get(id), count)));
    }
    let items = [Item::Speed, Item::DoubleJump, Item::Dash, Item::WallJump].into_iter();
    counters.extend(items.filter(|&item| state.has(item)).map(|item| (item.into(), String::new())));
    counters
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
