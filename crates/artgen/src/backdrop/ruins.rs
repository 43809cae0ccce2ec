//! Stepped temples against the setting sun, behind a jungle and broken colonnades.

use super::{HEIGHT, WIDTH, gradient, in_disc, layer, tree};
use crate::palette::{CLEAR, bearing, dither, noise, wave};
use crate::picture::Picture;

pub fn layers() -> [Picture; 4] {
    let mut sky = gradient(&[(b'u', 40), (b'O', 84), (b'o', 132), (b'H', HEIGHT)]);
    let sun = Picture::from_fn(69, 69, |x, y| match () {
        () if !in_disc(x, y, (34, 34), 34) || y > 38 && y % 7 < (y - 32) / 10 => CLEAR,
        () if dither(x, y, (y - 10) / 3) => b'y',
        () => b'h',
    });
    sky.stamp(&sun, 190, 82);
    for (x, y, width) in
        [(20, 52, 110), (70, 62, 70), (230, 96, 90), (300, 44, 130), (390, 100, 80)]
    {
        let streak = Picture::from_fn(width, 5, |x, y| match wave(x, 2 * width, 5) + y {
            5.. => [b'p', b'H'][usize::from(y == 4)],
            _ => CLEAR,
        });
        sky.stamp_around(&streak, x, y);
    }

    let mut far =
        layer(|x, y| if y > 172 + wave(x, 120, 5) - wave(x, 16, 3).abs() { b'O' } else { CLEAR });
    for (x, tiers) in [(60, 7), (270, 4), (360, 6)] {
        let temple = temple(tiers);
        far.stamp_around(&temple, x, 182 - temple.height);
    }

    let canopy = |x| 196 + wave(x, 160, 7) - wave(x, 30, 6).abs() - wave(x, 8, 1).abs();
    let mut middle = Picture::new(WIDTH, HEIGHT);
    for (x, size) in [(14, 9), (180, 11), (206, 8), (330, 12), (452, 7)] {
        middle.stamp_around(&tree(size, x, b"Ruu"), x - 2 * size, canopy(x) - 4 * size);
    }
    let jungle = layer(|x, y| match y - canopy(x) {
        ..0 => CLEAR,
        depth if dither(x, y, depth / 2 - 5) => b'U',
        _ => b'u',
    });
    middle.stamp(&jungle, 0, 0);

    let mut near =
        layer(|x, y| if y > 230 - wave(x, 24, 5).abs() + wave(x, 96, 3) { b'n' } else { CLEAR });
    for (x, height) in [(50, 96), (86, 96), (122, 52), (290, 38), (392, 78), (428, 60)] {
        near.stamp(&column(height), x, HEIGHT - height);
    }
    near.stamp(&arch(), 50, HEIGHT - 122);
    [sky, far, middle, near]
}

/// A pyramid of terraces, with a stair up to a shrine.
fn temple(tiers: i32) -> Picture {
    let middle = 14 + tiers * 8;
    Picture::from_fn(2 * middle + 1, 20 + tiers * 11, |x, y| {
        let (across, tier, course) = (x - middle, (y - 20).div_euclid(11), (y - 20).rem_euclid(11));
        let half = match y {
            ..4 => 5,
            4..7 => 12,
            7..20 => 10,
            _ => 18 + tier * 8 + course / 4,
        };
        match () {
            () if across.abs() > half => CLEAR,
            () if (11..20).contains(&y) && across.abs() < 3 => b'y',
            () if y >= 20 && across.abs() < 5 + tier => [b'R', b'O'][(y % 2) as usize],
            () if dither(x, y, (y - tiers * 11) * 2 / 3) => b'O',
            () if y >= 20 && course == 0 => b'O',
            () => b'R',
        }
    })
}

/// One that is lower than the arch has lost its top.
fn column(height: i32) -> Picture {
    Picture::from_fn(18, height, |x, y| {
        let is_whole = height > 90;
        let is_creeper = (x - 9 - wave(y + height, 30, 7)).abs() < 1 + y % 4 / 2;
        match () {
            () if is_whole && y < 4 => b'U',
            () if !is_whole && y < (x * 5 + height) % 7 + x / 3 => CLEAR,
            () if is_creeper && (y > height / 4 || !(2..16).contains(&x)) => b'n',
            () if !(2..16).contains(&x) => CLEAR,
            () if x == 15 && y % 18 != 0 => b'R',
            () if x % 4 == 1 || y % 18 == 0 => b'n',
            () => b'U',
        }
    })
}

/// It is round, since a flat beam would look like something to stand on. Creepers hang from it.
fn arch() -> Picture {
    Picture::from_fn(54, 64, |x, y| {
        let is_joint = bearing(2 * x - 53, 2 * y - 53) % 5 == 0;
        match () {
            () if y < 26 && !in_disc(x, y, (27, 26), 26) => CLEAR,
            () if y < 26 && !in_disc(x, y, (27, 26), 13) => [b'U', b'n'][usize::from(is_joint)],
            () if x % 5 == y / 3 % 2
                && (17..38).contains(&x)
                && y < 26 + noise(x / 5, 0, 9) % 34 =>
            {
                b'n'
            }
            () => CLEAR,
        }
    })
}
