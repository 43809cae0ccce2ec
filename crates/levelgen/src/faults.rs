//! Levels that mix the mechanics and have one known fault, each with a twin that has none.
//!
//! The sizes are the least that the default tuning cannot manage: a jump rises 4.25 tiles, a stomp
//! 5.25 and a spring 8.25, and the widest gap is 8.

use fastrand::Rng;
use tilehop_core::{Tuning, World};

use crate::strip::Strip;

/// What is wrong with a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It cannot be finished.
    Impossible,
    /// It has a soft-lock.
    Trap,
    /// A coin is out of reach.
    LostCoin,
}

/// Draws a fault, or with `false` the same place mended.
type Plant = fn(&mut Strip, bool) -> &mut Strip;

const KINDS: &[(&str, Fault, Plant)] = &[
    ("a high ledge", Fault::Impossible, |strip, bad| strip.step(4 + i32::from(bad))),
    ("a high ledge over an enemy", Fault::Impossible, |strip, bad| {
        strip.draw(1, "#....E...").step(4 + 2 * i32::from(bad))
    }),
    ("a high ledge over a spring", Fault::Impossible, |strip, bad| {
        strip.draw(0, "#S##").step(7 + 2 * i32::from(bad))
    }),
    ("a lift that stops short", Fault::Impossible, |strip, bad| {
        strip.lift(4).step(7 + 2 * i32::from(bad))
    }),
    ("a wide gap", Fault::Impossible, |strip, bad| strip.gap(6 + 3 * i32::from(bad))),
    ("a ferry that stops short", Fault::Impossible, |strip, bad| {
        strip.ferry(8).gap(11 + 5 + 4 * i32::from(bad))
    }),
    ("spikes under a low ceiling", Fault::Impossible, |strip, bad| {
        strip
            .fill(12, 3..strip.ground + 1, '#')
            .draw(1, if bad { "...^^^^^^..." } else { ".....^......" })
    }),
    ("two doors and one key", Fault::Impossible, |strip, bad| {
        strip.draw(1, if bad { "K...." } else { "K.K.." }).door().flat(5).door()
    }),
    ("a deep pit", Fault::Trap, |strip, bad| strip.pit(4, 4 + i32::from(bad)).flat(4)),
    ("a deep pit under a ferry", Fault::Trap, |strip, bad| {
        strip.ferry(10).pit(13, 4 + i32::from(bad)).flat(13)
    }),
    ("a pit whose only danger can be stomped", Fault::Trap, |strip, bad| {
        let depth = 4 + 2 * i32::from(bad);
        strip.pit(5, depth).draw(1 - depth, "..E..")
    }),
    ("a cellar under a one-way lid", Fault::Trap, |strip, bad| {
        strip.pit(5, 4 + i32::from(bad)).draw(0, "#===#")
    }),
    ("a pool with steep banks", Fault::Trap, |strip, bad| {
        let banks = 2 + 3 * i32::from(bad);
        strip.pit(6, banks + 2).fill(6, -banks - 1..1 - banks, '~').flat(6)
    }),
    ("an enemy that is needed for a bounce", Fault::Trap, |strip, bad| {
        strip.step(-7);
        strip.draw(1, "..........E.....").step(4 + i32::from(bad))
    }),
    ("a key that can be wasted", Fault::Trap, |strip, bad| {
        strip.draw(1, if bad { "K...." } else { "K.K.." }).fill(4, 3..4, '#').fill(1, 1..3, 'D');
        strip.draw(1, "..o").fill(1, 1..3, '#').flat(5).door()
    }),
    ("a key that can be left behind", Fault::Trap, |strip, bad| {
        strip.draw(4, "K....").step(if bad { -7 } else { -3 });
        strip.draw(1, "..C.........").door()
    }),
    ("a checkpoint over a pit", Fault::Trap, |strip, bad| {
        strip
            .draw(1, if bad { "..." } else { "C.." })
            .sink(7)
            .draw(2, if bad { "...C..." } else { "......." })
    }),
    ("a checkpoint under an enemy", Fault::Trap, |strip, bad| {
        strip.draw(1, "#...").fill(1, 2..2 + i32::from(bad), 'E').draw(1, "C...#")
    }),
    ("a coin over an enemy", Fault::LostCoin, |strip, bad| {
        strip.draw(1, "#...E").draw(5 + 3 * i32::from(bad), "o...").draw(1, "#")
    }),
    ("a coin over a lift", Fault::LostCoin, |strip, bad| {
        strip.fill(1, 8 + 3 * i32::from(bad)..9 + 3 * i32::from(bad), 'o').lift(4)
    }),
];

/// A level with a fault of each kind in turn.
pub struct Planted {
    /// What the fault is, in words.
    pub kind: &'static str,
    /// What it makes of the level.
    pub fault: Fault,
    /// The level.
    pub faulty: World,
    /// The same level without the fault.
    pub mended: World,
}

/// A fault among a few random obstacles, each of which can be passed both ways.
pub fn planted(seed: u64) -> Planted {
    let (kind, fault, plant) = KINDS[seed as usize % KINDS.len()];
    let [faulty, mended] = [true, false].map(|bad| {
        let (rng, mut strip) = (&mut Rng::with_seed(seed), Strip::new());
        (0..rng.u8(2..5)).for_each(|_| obstacle(&mut strip, rng));
        // Far enough that nothing before or after helps.
        plant(strip.flat(12), bad);
        strip.flat(12);
        (0..rng.u8(0..3)).for_each(|_| obstacle(&mut strip, rng));
        let stage = strip.finish();
        let stage = if rng.bool() { stage.mirrored() } else { stage };
        World::new(stage, Tuning::default()).expect("the start and the checkpoints are in the open")
    });
    Planted { kind, fault, faulty, mended }
}

fn obstacle(strip: &mut Strip, rng: &mut Rng) {
    let size = rng.i32(2..5);
    match rng.u8(0..13) {
        0 => strip.fill(size, 1..size, '#').draw(size + 1, "oo").flat(size - 2),
        1 => strip.sink(size + 1).flat(size + 1),
        2 => strip.draw(1, ["#..E...#", "#.E....E..#"][rng.usize(0..2)]),
        3 => strip.ferry(size + 6).sink(size + 9).flat(size + 9),
        4 => strip.fill(3, size + 4..size + 5, 'o').lift(size),
        5 => strip.draw(1, ["/##\\", "([##])"][rng.usize(0..2)]),
        6 => strip.fill(1, 1..7, 'H').flat(1).fill(2, 1..7, '#').flat(2).fill(1, 1..7, 'H').flat(1),
        7 => strip.fill(size + 2, -2..1, '~').flat(size + 2),
        8 => strip.draw(1, "^^"),
        9 => strip.fill(1, 7..8, 'o').draw(0, "S"),
        10 => strip.draw(0, "IIIII"),
        11 => strip.fill(3, 3..4, '=').draw(4, "K").flat(6).door(),
        _ => strip.fill(2, 4..5, '?').draw(1, "...C"),
    };
    strip.flat(rng.i32(3..6));
}
