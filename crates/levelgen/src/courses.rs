//! Stages that run from left to right, 14 rows high.

use fastrand::Rng;
use tilehop_core::{Platform, Point, Rect, Stage, StageBuilder, TILE};

use crate::sketch::Sketch;

const HEIGHT: i32 = 14;

fn built(builder: StageBuilder) -> Stage {
    builder.build().expect("a generator draws a valid stage")
}

/// Ground that is finishable with the default tuning: steps, pits, pipes, bricks and coins.
pub fn course(seed: u64, width: usize) -> Stage {
    built(course_sketch(&mut Rng::with_seed(seed), width as i32).builder())
}

/// A [`course`] with a wall from floor to ceiling near its end.
pub fn broken(seed: u64, width: usize) -> Stage {
    let (rng, width) = (&mut Rng::with_seed(seed), width as i32);
    let mut sketch = course_sketch(rng, width);
    let column = width - rng.i32(4..10);
    sketch.fill(column..column + 1, 0..HEIGHT, '#');
    built(sketch.builder())
}

fn course_sketch(rng: &mut Rng, width: i32) -> Sketch {
    let mut sketch = Sketch::new(width, HEIGHT, '.');
    let (mut column, mut ground) = (0, HEIGHT - 1);
    while column < width {
        let is_last = column + 24 > width;
        let end = if is_last { width } else { column + rng.i32(7..15) };
        sketch.fill(column..end, ground..HEIGHT, '#');
        match rng.u8(0..4) {
            _ if column == 0 || is_last => {}
            0 => sketch.fill(column + 3..column + 5, ground - rng.i32(2..5)..ground, '#'),
            1 => {
                sketch.fill(column + 2..end - 3, ground - 4..ground - 3, '#');
                sketch.fill(column + 2..end - 3, ground - 5..ground - 4, 'o');
            }
            2 => (0..3).for_each(|step| {
                sketch.fill(column + 2 + step..column + 5, ground - 1 - step..ground, '#')
            }),
            _ => sketch.fill(column + 2..end - 2, ground - 2..ground - 1, 'o'),
        }
        if is_last {
            sketch.set(width - 2, ground - 1, 'G');
        }
        column = end + if rng.bool() { rng.i32(2..6) } else { 0 };
        ground = (ground + rng.i32(-2..3)).clamp(HEIGHT - 5, HEIGHT - 1);
    }
    sketch.set(1, HEIGHT - 2, 'P');
    sketch
}

/// The top row of the ground in each of 40 columns, with gaps and walls near the jump's limits.
fn rough_ground(rng: &mut Rng) -> (Sketch, Vec<Option<i32>>) {
    const WIDTH: i32 = 40;
    let mut sketch = Sketch::new(WIDTH, HEIGHT, '.');
    let mut tops = vec![Some(HEIGHT - 2); 4];
    let mut top = HEIGHT - 2;
    while tops.len() < WIDTH as usize - 4 {
        if rng.u8(0..3) == 0 {
            tops.extend(std::iter::repeat_n(None, rng.usize(2..11)));
        }
        top = (top + rng.i32(-5..5)).clamp(4, HEIGHT - 1);
        tops.extend(std::iter::repeat_n(Some(top), rng.usize(1..7)));
    }
    tops.truncate(WIDTH as usize - 3);
    tops.resize(WIDTH as usize, Some(top));
    for (column, top) in (0..).zip(&tops) {
        sketch.fill(column..column + 1, top.unwrap_or(HEIGHT)..HEIGHT, '#');
    }
    for _ in 0..rng.u8(0..7) {
        let (column, row) = (rng.i32(4..WIDTH - 7), rng.i32(0..HEIGHT - 3));
        sketch.fill(column..column + rng.i32(1..5), row..row + rng.i32(1..3), '#');
    }
    sketch.set(1, HEIGHT - 3, 'P');
    sketch.set(WIDTH - 2, top - 1, 'G');
    (sketch, tops)
}

/// Solids alone, 40×14, finishable or not.
pub fn random(seed: u64) -> Stage {
    built(rough_ground(&mut Rng::with_seed(seed)).0.builder())
}

/// As [`random`], with about ten things drawn from all the mechanics.
pub fn mixed(seed: u64) -> Stage {
    let rng = &mut Rng::with_seed(seed);
    let (mut sketch, tops) = rough_ground(rng);
    let mut platforms = Vec::new();
    for _ in 0..rng.u8(7..14) {
        let column = rng.i32(4..35);
        let top = tops[column as usize];
        let (ground, high) = (top.unwrap_or(HEIGHT - 1), rng.i32(2..7));
        let mut draw = |row: i32, symbols: &str| {
            for (column, symbol) in (column..).zip(symbols.chars()) {
                if sketch.get(column, row) == '.' {
                    sketch.set(column, row, symbol);
                }
            }
        };
        match (rng.u8(0..16), top) {
            (0, _) => draw(ground - high, "==="),
            (1, Some(_)) => draw(ground - 1, ["/#\\", "([])", "/"][rng.usize(0..3)]),
            (2, _) => (1..=high).for_each(|up| draw(ground - up, "H")),
            (3, Some(_)) => draw(ground - 1, ["^", "^^", "^^^"][rng.usize(0..3)]),
            (4, _) => draw(ground - 1, "S"),
            (5, _) => (1..=high / 2).for_each(|up| draw(ground - up, "~~~")),
            (6, Some(_)) => sketch.fill(column..column + 3, ground..ground + 1, 'I'),
            (7, _) => draw(ground - 4, ["?", "?", "!", "&"][rng.usize(0..4)]),
            (8 | 9, Some(_)) => draw(ground - 1, "E"),
            (10, _) => draw(ground - high / 2, "K"),
            (11, Some(_)) => {
                (0..ground).for_each(|row| draw(row, if row < ground - 2 { "#" } else { "D" }))
            }
            (12, Some(_)) => draw(ground - 1, "C"),
            (13, _) => draw(ground - high, ["*", "J", "o", "o"][rng.usize(0..4)]),
            (14, _) | (_, None) => {
                let deck = Rect::new(
                    column * TILE,
                    (ground - high) * TILE,
                    rng.i32(2..4) * TILE,
                    TILE / 2,
                );
                let stop = if rng.bool() {
                    Point::new(rng.i32(2..7) * TILE, 0)
                } else {
                    Point::new(0, -high * TILE / 2)
                };
                let mut platform = Platform::new(deck, [stop]);
                platform.one_way = rng.bool();
                platforms.push(platform);
            }
            _ => draw(ground - 1, "o"),
        }
    }
    let mut builder = sketch.builder();
    // A player must have room to respawn.
    platforms.retain(|one| one.rect.cells().all(|cell| sketch.get(cell.column, cell.row) != 'C'));
    for platform in platforms {
        builder.platform(platform);
    }
    built(builder)
}

/// Four moving platforms in a row over a pit, each path ending a jump from the next.
pub fn ferries(seed: u64, one_period: bool) -> Stage {
    let rng = &mut Rng::with_seed(seed);
    let lengths: Vec<i32> =
        (0..4).map(|nth| if one_period { 12 } else { [11, 13, 10, 17][nth] }).collect();
    let width = 6 + lengths.iter().map(|length| length + 6).sum::<i32>() + 6;
    let mut sketch = Sketch::new(width, HEIGHT, '.');
    sketch.fill(0..5, 10..HEIGHT, '#');
    sketch.fill(width - 7..width, 10..HEIGHT, '#');
    sketch.set(1, 9, 'P');
    sketch.set(width - 2, 9, 'G');
    let (mut builder, mut column) = (sketch.builder(), 7);
    for (nth, length) in (0..).zip(lengths) {
        let mut ferry = Platform::new(
            Rect::new(column * TILE, 10 * TILE, 3 * TILE, TILE / 2),
            [Point::new(length * TILE, 0)],
        );
        // With one period, neighbours must be out of step to come near each other at all.
        ferry.phase =
            if one_period { f64::from(nth % 2) * 0.5 + rng.f64() * 0.1 } else { rng.f64() };
        builder.platform(ferry);
        column += length + 6;
    }
    built(builder)
}
