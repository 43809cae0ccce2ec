//! Stages, tunings and input with no design at all, to shake faults out.

use fastrand::Rng;
use tilehop_core::{
    Buttons, Cell, Enemy, Facing, Platform, Point, Rect, Script, StageBuilder, TILE, Tile, Tuning,
    TuningUnit, TuningValue, World,
};

use crate::clutter::{self, Clutter};

/// Random tiles from `symbols`, with room to start. Besides those of a map, the symbols are:
///
/// | symbol | is | symbol | is |
/// |---|---|---|---|
/// | `E` | an enemy | `M` | a moving platform |
/// | `1` | a switch or a gate | `2` | a timed switch or its gate |
/// | `3` | a key or a door with an id | `4` | a crumbling tile |
/// | `5` | a breakable block | `6` | a pair of teleporters |
/// | `7` | a conveyor | `8` | spikes that face any way |
/// | `9` | a spring of its own height | `0` | a goal with a need |
/// | `R` | a refill | `Q` | a checkpoint that spans its column |
/// | `T` | a turret or a pulse | `F` | a flyer or a saw |
/// | `L` | a lift that waits or goes once | `B` | random edges |
/// | `A` | the dash item | `W` | the wall-jump item |
///
/// What needs a partner gets one. Timers and periods are short, so that a tiny room can be listed
/// by brute force.
pub fn jumble(seed: u64, (width, height): (i32, i32), symbols: &str, tuning: &Tuning) -> World {
    let rng = &mut Rng::with_seed(seed);
    let symbols: Vec<char> = symbols.chars().collect();
    loop {
        let mut builder = StageBuilder::new(width as usize, height as usize);
        let density = rng.f32() * 0.35 + 0.05;
        let mut later = Vec::new();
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
                _ if clutter::SYMBOLS.contains(symbol) => {
                    later.push((cell, symbol));
                    continue;
                }
                _ => builder.platform(platform(rng, cell)),
            };
        }
        let mut clutter = Clutter::new(rng, &mut builder, (width, height), tuning);
        later.into_iter().for_each(|(cell, symbol)| clutter.add(cell, symbol));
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
/// The moves that [`rich_tuning`] adds are left out.
pub fn tuning(seed: u64) -> Tuning {
    let rng = &mut Rng::with_seed(seed);
    let preset = if rng.u8(0..4) == 0 { Tuning::classic() } else { Tuning::default() };
    let mut builder = preset.to_builder();
    let basic = Tuning::KEYS.iter().take_while(|key| key.name != "dashes");
    for key in basic.filter(|key| key.name != "time_to_apex") {
        let value = match (preset.get(key.name), rng.u8(0..40)) {
            (_, 20..) => continue,
            (Some(TuningValue::Number(usual)), roll) => {
                let value = match roll {
                    0 => key.min,
                    1 if key.name != "width" && key.name != "height" => key.max,
                    _ => {
                        (usual.clamp(0.1, 200.0) * (0.3 + 1.7 * rng.f64())).clamp(key.min, key.max)
                    }
                };
                if key.unit == TuningUnit::Count {
                    (value + rng.f64()).floor().min(key.max)
                } else {
                    value
                }
                .into()
            }
            _ => TuningValue::Flag(rng.bool()),
        };
        builder.set(key.name, value).expect("the value is in the key's range");
    }
    builder.build().expect("gravity is given directly")
}

/// `base` with one to four further moves, such as a dash, a held rise or health. Their times are
/// 2 to 6 ticks at 30 ticks a second.
pub fn rich_tuning(seed: u64, base: &Tuning) -> Tuning {
    let rng = &mut Rng::with_seed(seed);
    let number = |name| match base.get(name) {
        Some(TuningValue::Number(number)) => number,
        _ => unreachable!("every tuning has a {name}"),
    };
    let (run, gravity) = (number("run_speed"), number("gravity"));
    let mut builder = base.to_builder();
    let mut set = |name: &str, value: f64| {
        let key = Tuning::KEYS.iter().find(|key| key.name == name).expect("there is such a key");
        let value = match key.unit {
            TuningUnit::Flag => TuningValue::Flag(value != 0.0),
            _ => value.clamp(key.min, key.max).into(),
        };
        builder.set(name, value).expect("the value is in the key's range");
    };
    for _ in 0..rng.u8(1..5) {
        let roll = rng.u8(0..12);
        let mut among = |values: &[f64]| values[rng.usize(..values.len())];
        match roll {
            0..4 => {
                // A whole number of quarter tiles a tick keeps a dash on few places.
                let ticks = among(&[2.0, 3.0, 4.0]);
                set("dashes", among(&[1.0, 1.0, 1.0, 2.0]));
                set("dash_time", ticks / 30.0);
                set("dash_distance", ticks * among(&[0.5, 0.75, 1.0]));
            }
            4 => set("fall_gravity", gravity * among(&[0.5, 1.5, 2.0])),
            5 => {
                let launch = (2.0 * gravity * number("jump_height")).sqrt() * among(&[0.6, 1.0]);
                set("jump_speed", (launch / 1.875).round() * 1.875);
            }
            6 => set("jump_hold_time", among(&[2.0, 3.0, 4.0]) / 30.0),
            7 => set("walk_speed", run / 2.0),
            8 => set("auto_run", 1.0),
            9 | 10 => {
                set("wall_jump", 1.0);
                set("wall_jump_speed", run * among(&[0.5, 1.0, 1.5]));
                set("wall_jump_lock", among(&[0.0, 2.0, 4.0, 6.0]) / 30.0);
            }
            _ => {
                set("health", among(&[2.0, 2.0, 3.0]));
                set("invulnerable_time", among(&[2.0, 4.0, 6.0]) / 30.0);
            }
        }
    }
    // Only a `jump_speed` against the base's `time_to_apex` can be at odds.
    builder.build().unwrap_or_else(|_| base.clone())
}

/// Random buttons, held for a tick or for long, and leaning to one side so that they get somewhere.
pub fn mashing(seed: u64, ticks: u32) -> Script {
    mashing_with(seed, ticks, &[])
}

/// As [`mashing`], with dash and run too.
pub fn rich_mashing(seed: u64, ticks: u32) -> Script {
    mashing_with(seed, ticks, &[(Buttons::DASH, 3), (Buttons::RUN, 5)])
}

/// `more` has further buttons, each with the tenths of the time that it is held.
fn mashing_with(seed: u64, ticks: u32, more: &[(Buttons, u8)]) -> Script {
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
            .chain(more.iter().copied())
            .filter(|&(_, tenths)| rng.u8(0..10) < tenths)
            .fold(Buttons::NONE, |all, one| all | one.0);
        let longest = if rng.bool() { 4 } else { 30 };
        script.push(rng.u32(1..longest).min(ticks - script.ticks()), held);
    }
    script
}
