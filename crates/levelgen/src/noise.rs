//! Stages, tunings and input with no design at all, to shake faults out.

use fastrand::Rng;
use tilehop_core::{
    Buttons, Cell, Enemy, Facing, Platform, Point, Rect, Script, StageBuilder, TILE, Tile, Tuning,
    World,
};

/// Random tiles from `symbols`, where `E` is an enemy and `M` a moving platform, with room to start.
pub fn jumble(seed: u64, (width, height): (i32, i32), symbols: &str, tuning: &Tuning) -> World {
    let rng = &mut Rng::with_seed(seed);
    let symbols: Vec<char> = symbols.chars().collect();
    loop {
        let mut builder = StageBuilder::new(width as usize, height as usize);
        let density = rng.f32() * 0.35 + 0.05;
        for cell in Rect::new(0, 0, width * TILE, height * TILE).cells() {
            let symbol =
                if rng.f32() < density { symbols[rng.usize(..symbols.len())] } else { '.' };
            match (symbol, Tile::from_symbol(symbol)) {
                ('.', _) if cell.row == height - 1 && rng.u8(0..5) > 0 => {
                    builder.tile(cell, Tile::SOLID)
                }
                (_, Some(tile)) => builder.tile(cell, tile),
                ('E', _) => builder
                    .enemy(Enemy::new(cell, if rng.bool() { Facing::Left } else { Facing::Right })),
                _ => builder.platform(platform(rng, cell)),
            };
        }
        builder
            .start(Cell::new(rng.i32(0..width), rng.i32(0..height - 1)))
            .open_top(rng.u8(0..4) == 0);
        let stage = builder.build().expect("a jumble is a valid stage");
        if let Ok(world) = World::new(stage, tuning.clone()) {
            return world;
        }
    }
}

fn platform(rng: &mut Rng, cell: Cell) -> Platform {
    let rect =
        Rect { width: rng.i32(2..7) * TILE / 2, height: rng.i32(1..5) * TILE / 4, ..cell.rect() };
    let stops: Vec<Point> = (0..rng.u8(1..3))
        .map(|_| Point::new(rng.i32(-2..3) * TILE, rng.i32(-2..3) * TILE))
        .collect();
    let mut platform = Platform::new(rect, stops);
    (platform.one_way, platform.looped) = (rng.bool(), rng.bool());
    platform.speed = Some([2.0, 3.75, 7.5, 15.0, 30.0][rng.usize(0..5)]);
    platform.pause = if rng.bool() { 0.0 } else { 0.1 };
    platform
}

/// A preset with about half of its keys changed, to playable values or now and then to extremes.
pub fn tuning(seed: u64) -> Tuning {
    let rng = &mut Rng::with_seed(seed);
    let preset = if rng.u8(0..4) == 0 { Tuning::classic() } else { Tuning::default() };
    let mut builder = preset.to_builder();
    for key in Tuning::KEYS.iter().filter(|key| key.name != "time_to_apex") {
        let value = match (preset.get(key.name), rng.u8(0..40)) {
            (_, 20..) => continue,
            (Some(tilehop_core::TuningValue::Number(usual)), roll) => {
                let value = match roll {
                    0 => key.min,
                    1 if key.name != "width" && key.name != "height" => key.max,
                    _ => {
                        (usual.clamp(0.1, 200.0) * (0.3 + 1.7 * rng.f64())).clamp(key.min, key.max)
                    }
                };
                if key.unit == tilehop_core::TuningUnit::Count {
                    (value + rng.f64()).floor().min(key.max)
                } else {
                    value
                }
                .into()
            }
            _ => tilehop_core::TuningValue::Flag(rng.bool()),
        };
        builder.set(key.name, value).expect("the value is in the key's range");
    }
    builder.build().expect("gravity is given directly")
}

/// Random buttons, held for a tick or for long, and leaning to one side so that they get somewhere.
pub fn mashing(seed: u64, ticks: u32) -> Script {
    let rng = &mut Rng::with_seed(seed);
    let (mut script, mut lean) = (Script::new(), Buttons::RIGHT);
    while script.ticks() < ticks {
        if rng.u8(0..24) == 0 {
            lean = lean.mirrored();
        }
        let odds = [
            (lean, 7),
            (lean.mirrored(), 2),
            (Buttons::JUMP, 5),
            (Buttons::UP, 2),
            (Buttons::DOWN, 1),
        ];
        let held = odds
            .into_iter()
            .filter(|&(_, tenths)| rng.u8(0..10) < tenths)
            .fold(Buttons::NONE, |all, one| all | one.0);
        let longest = if rng.bool() { 4 } else { 30 };
        script.push(rng.u32(1..longest).min(ticks - script.ticks()), held);
    }
    script
}
