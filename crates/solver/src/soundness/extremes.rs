//! Worlds from all over what is legal, and not only from what is playable.

use fastrand::Rng;
use tilehop_core::{
    Cell, Platform, Point, Rect, Shape, Surface, TILE, Tuning, TuningUnit, TuningValue, World,
};
use tilehop_levelgen::jumble;

/// Two keys in three are at a limit or anywhere between, small values as likely as large.
/// The keys from `dashes` on are left alone unless it `is_rich`.
fn tuning(rng: &mut Rng, is_rich: bool) -> Tuning {
    let mut builder = Tuning::default().to_builder();
    for key in Tuning::KEYS
        .iter()
        .take_while(|key| is_rich || key.name != "dashes")
        .filter(|key| key.name != "time_to_apex")
    {
        // Air jumps and wall jumps reach everywhere, which would leave nothing to get wrong.
        let (is_rare, most) = match key.name {
            "air_jumps" | "wall_jump" | "auto_run" => (true, key.max),
            "dashes" => (false, 2.0),
            "dash_distance" => (false, 6.0),
            "width" | "height" => (false, 3.0),
            "jump_height" | "spring_height" | "stomp_height" => (false, 8.0),
            _ => (false, key.max),
        };
        let least = key.min.max(0.05);
        let number = match rng.u8(0..if is_rare { 30 } else { 9 }) {
            0 => key.min,
            1 | 2 => most,
            3..6 => least * (most.min(4000.0) / least).powf(rng.f64()),
            _ => continue,
        };
        let value = match key.unit {
            TuningUnit::Flag => TuningValue::Flag(number > 0.2),
            TuningUnit::Count => number.round().into(),
            _ => number.into(),
        };
        builder.set(key.name, value).unwrap();
    }
    builder.build().unwrap()
}

/// A jumble with tiles that combine mechanics, any gravity, and platforms that leave the stage.
pub fn world(seed: u64, symbols: &str, is_rich: bool) -> World {
    let rng = &mut Rng::with_seed(seed);
    let (tuning, width, height) = (tuning(rng, is_rich), rng.i32(6..24), rng.i32(5..16));
    let plain = jumble(seed, (width, height), symbols, &tuning);
    let mut builder = plain.stage().to_builder();
    builder.gravity_scale([1.0, 1.0, 0.3, 4.0, 16.0][rng.usize(..5)]);
    for _ in 0..rng.u8(0..6) {
        let cell = Cell::new(rng.i32(0..width), rng.i32(0..height));
        let mut tile = plain.stage().tile(cell);
        if plain.stage().thing(cell).is_some() {
            continue;
        }
        match rng.u8(0..4) {
            0 => tile.water = true,
            1 => tile.ladder = true,
            2 if tile.shape != Shape::Empty => tile.surface = Surface::Spring,
            _ => tile.feature = tile.feature.or(Some(tilehop_core::Feature::Coin)),
        }
        builder.tile(cell, tile);
    }
    if symbols.contains('M') {
        let y = rng.i32(-TILE..2 * TILE) + if rng.bool() { height * TILE } else { -2 * TILE };
        let stop = Point::new(rng.i32(-9 * TILE..9 * TILE), rng.i32(-TILE..TILE));
        let mut platform = Platform::new(Rect::new(0, y, width * TILE, TILE / 4), [stop]);
        platform.one_way = rng.bool();
        builder.platform(platform);
    }
    World::new(builder.build().unwrap(), tuning).unwrap_or(plain)
}
