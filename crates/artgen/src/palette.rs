//! The 32 colours of all the art, each named by the letter that drawings use for it.

/// A colour's letter, or [`CLEAR`].
pub type Ink = u8;

/// No colour.
pub const CLEAR: Ink = b'.';

/// Each letter and its `0xRRGGBB`. A capital is a darker or paler kin of its small letter.
pub const PALETTE: [(Ink, u32); 32] = [
    (b'k', 0x1b1428), // ink
    (b'n', 0x2e2a4a), // night
    (b's', 0x4a4a6e), // slate
    (b'g', 0x7a81a3), // grey
    (b'm', 0xb7c3d9), // mist
    (b'w', 0xfffaf0), // white
    (b'y', 0xffd24a), // gold
    (b'o', 0xf58a2e), // orange
    (b'O', 0xc2562b), // rust
    (b'r', 0xe0434f), // red
    (b'R', 0x9c2a48), // wine
    (b'p', 0xff8fa3), // pink
    (b'u', 0x8a3f7d), // purple
    (b'U', 0x52284f), // plum
    (b'l', 0xb4e05a), // lime
    (b'e', 0x5cbf4f), // green
    (b'E', 0x2f8a50), // forest
    (b'F', 0x1f5a4c), // pine
    (b'a', 0x8fe8d5), // aqua
    (b't', 0x45bdb0), // teal
    (b'T', 0x22808f), // deep teal
    (b'i', 0xd9f5fb), // ice
    (b'C', 0xa9e2f7), // pale sky
    (b'c', 0x6cc9f0), // sky
    (b'b', 0x2f86c9), // blue
    (b'B', 0x24559c), // navy
    (b'N', 0x1c3a75), // deep blue
    (b'h', 0xf7dba0), // sand
    (b'H', 0xdba567), // tan
    (b'd', 0xa86b43), // brown
    (b'D', 0x74452f), // dark brown
    (b'X', 0x54302b), // umber
];

/// A repeatable scatter of numbers, in integers so that every machine draws the same art.
pub fn noise(x: i32, y: i32, seed: i32) -> i32 {
    let mut mixed = (x as u32).wrapping_mul(0x9e37_79b1)
        ^ (y as u32).wrapping_mul(0x85eb_ca6b)
        ^ (seed as u32).wrapping_mul(0xc2b2_ae35);
    for _ in 0..2 {
        mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    }
    (mixed >> 12) as i32
}

/// A wave between `-height` and `height`, made of parabolas.
pub fn wave(x: i32, period: i32, height: i32) -> i32 {
    let phase = x.rem_euclid(period) * 2048 / period;
    let hump = (phase % 1024) * (1024 - phase % 1024) / 256;
    (if phase < 1024 { hump } else { -hump } * height + 512).div_euclid(1024)
}

/// Whether a pixel is among the `sixteenths` of an ordered dither that are set.
pub fn dither(x: i32, y: i32, sixteenths: i32) -> bool {
    const ORDER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    ORDER[(y & 3) as usize][(x & 3) as usize] < sixteenths
}

/// Roughly the angle of an offset that is not zero, in 64ths of a turn.
pub fn bearing(across: i32, down: i32) -> i32 {
    let quarter = 16 * down.abs() / (across.abs() + down.abs());
    match (across > 0, down > 0) {
        (true, true) => quarter,
        (false, true) => 31 - quarter,
        (false, false) => 32 + quarter,
        (true, false) => 63 - quarter,
    }
}
