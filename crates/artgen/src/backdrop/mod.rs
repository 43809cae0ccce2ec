//! Parallax backgrounds: for each world four layers, sky first, that repeat sideways.
//!
//! They keep to soft, close colours and have no outlines, so nothing in them looks like ground.

pub mod ruins;
pub mod shore;
pub mod works;

use crate::palette::{CLEAR, Ink, dither, noise, wave};
use crate::picture::Picture;

const WIDTH: i32 = 480;
const HEIGHT: i32 = 240;

pub fn sheet(layers: [Picture; 4]) -> Picture {
    Picture::sheet(&layers.map(|layer| vec![layer]))
}

pub fn meadow() -> [Picture; 4] {
    let mut sky = gradient(&[(b'c', 62), (b'C', 132), (b'i', HEIGHT)]);
    for (seed, (x, y, size)) in
        (0..).zip([(20, 30, 11), (150, 62, 7), (235, 20, 8), (330, 52, 13), (430, 14, 5)])
    {
        sky.stamp_around(&cloud(size, seed, b"wi"), x, y);
    }
    let far = mountains(&[(50, 100), (140, 122), (235, 92), (310, 128), (395, 108)], b"Ccwi", 16);
    let hill = |x| 168 + wave(x, 240, 11) + wave(x + 30, 96, 4);
    let mut middle = layer(|x, y| match y - hill(x) {
        ..0 => CLEAR,
        0 => b'i',
        depth if dither(x, y, (depth - 26) / 2) => b't',
        _ => b'a',
    });
    for x in [30, 43, 128, 205, 217, 228, 340, 412, 424] {
        let size = 4 + noise(x, 0, 1) % 3;
        middle.stamp_around(&tree(size, x, b"att"), x - 2 * size, hill(x) - 4 * size + 5);
    }
    let bank = |x| 214 + wave(x, 160, 5) + wave(x, 20, 2).abs();
    let mut near = Picture::new(WIDTH, HEIGHT);
    for (x, size) in [(70, 13), (104, 9), (262, 10), (380, 15), (420, 8)] {
        near.stamp_around(&tree(size, x, b"atT"), x - 2 * size, bank(x) - 4 * size + 2);
    }
    near.stamp(&layer(|x, y| if y >= bank(x) { b'T' } else { CLEAR }), 0, 0);
    [sky, far, middle, near]
}

/// The sea's world under the water.
pub fn deep() -> [Picture; 4] {
    let bands = [(b'b', 84), (b'B', HEIGHT)];
    let sky = layer(|x, y| {
        // In a shaft of light the bright water reaches deeper.
        let across = (x + y / 2).rem_euclid(160);
        let shaft = [(10..34, 62), (48..56, 40), (96..112, 80)]
            .into_iter()
            .find(|(span, _)| span.contains(&across));
        let reach = shaft.map_or(0, |(_, reach)| reach);
        match band(&bands, x, y, y - reach * y / 130 + wave(x, 40, 2)) {
            b'b' if dither(x, y, (y / 3).min((reach + 10 - y) / 12).min(4)) && reach > 0 => b'c',
            ink => ink,
        }
    });
    let mut far = Picture::new(WIDTH, HEIGHT);
    far.stamp(&whale(), 250, 92);
    for (x, y) in [(140, 40), (162, 62), (300, 26), (462, 96)] {
        far.stamp(&Picture::drawn(include_str!("../../drawings/worlds.txt"), "jellyfish")[0], x, y);
    }
    for (shoal_x, shoal_y) in [(50, 62), (410, 44)] {
        for fish in 0..11 {
            let (x, y) =
                (shoal_x + noise(fish, shoal_x, 1) % 52, shoal_y + noise(fish, shoal_y, 2) % 22);
            far.stamp(
                &Picture::from_fn(5, 3, |x, y| b"B.BB..BBBBB.BB."[(y * 5 + x) as usize]),
                x,
                y,
            );
        }
    }
    let reef = |x| {
        176 + wave(x, 160, 12) + wave(x, 48, 6) - (wave(x + 20, 120, 150) - 105).max(0)
            + noise(x / 3, 0, 4) % 2
    };
    let middle = layer(|x, y| match y - reef(x) {
        ..0 => CLEAR,
        depth @ ..26 if dither(x, y, 12 - depth / 2) => b'B',
        _ => b'N',
    });
    let mut near = Picture::new(WIDTH, HEIGHT);
    for (x, height) in [
        (20, 96),
        (34, 62),
        (150, 50),
        (163, 118),
        (178, 76),
        (300, 70),
        (314, 44),
        (398, 104),
        (412, 66),
    ] {
        near.stamp_around(&kelp(height, x), x, HEIGHT - height);
    }
    near.stamp(
        &layer(|x, y| if y > 226 + wave(x, 96, 5) - wave(x, 24, 3).abs() { b'N' } else { CLEAR }),
        0,
        0,
    );
    [sky, far, middle, near]
}

pub fn peak() -> [Picture; 4] {
    let mut sky = gradient(&[(b'N', 46), (b'U', 84), (b'u', 122), (b'p', 152), (b'h', HEIGHT)]);
    for star in 0..90 {
        let (x, y) = (noise(star, 0, 1) % WIDTH, 1 + noise(star, 0, 2) % 95);
        if star % 12 == 0 {
            sky.stamp(&Picture::from_fn(3, 3, |x, y| b".g.gwg.g."[(y * 3 + x) as usize]), x, y);
        } else {
            sky.set(x, y, if star % 3 == 0 { b'i' } else { b'g' });
        }
    }
    let moon = Picture::from_fn(27, 27, |x, y| {
        match (in_disc(x, y, (13, 13), 13), in_disc(x, y, (19, 9), 11)) {
            (true, false) if in_disc(x, y, (17, 10), 12) => b'h',
            (true, false) => b'w',
            _ => CLEAR,
        }
    });
    sky.stamp(&moon, 226, 26);
    let far = mountains(
        &[(30, 112), (120, 84), (200, 126), (290, 98), (365, 120), (430, 92)],
        b"uUhp",
        26,
    );
    let middle =
        mountains(&[(70, 158), (170, 172), (250, 150), (345, 170), (420, 160)], b"BNgs", 11);
    let mut near = layer(|x, y| if y > 222 + wave(x, 160, 5) { b'F' } else { CLEAR });
    for pine in 0..26 {
        let (x, height) = (pine * WIDTH / 26 + noise(pine, 0, 3) % 12, 26 + noise(pine, 0, 4) % 30);
        near.stamp_around(&fir(height), x, 230 - height);
    }
    [sky, far, middle, near]
}

/// A dim wall, against which orange blocks stand out.
pub fn classic() -> [Picture; 4] {
    let wall = layer(|x, y| {
        let along = x + y / 16 % 2 * 16;
        match (along % 32, y % 16) {
            (0, _) | (_, 0) => b'k',
            (2..6, 2) | (2, 3) if noise(along % WIDTH / 32, y / 16, 1) % 3 == 0 => b's',
            _ => b'n',
        }
    });
    let empty = || Picture::new(WIDTH, HEIGHT);
    [wall, empty(), empty(), empty()]
}

fn layer(ink: impl Fn(i32, i32) -> Ink) -> Picture {
    Picture::from_fn(WIDTH, HEIGHT, ink)
}

/// Bands of colour, each with the row where it ends.
fn gradient(bands: &[(Ink, i32)]) -> Picture {
    layer(|x, y| band(bands, x, y, y))
}

/// The band at `level`, dithered into the next over its last rows.
fn band(bands: &[(Ink, i32)], x: i32, y: i32, level: i32) -> Ink {
    let reached = bands.iter().find(|&&(_, end)| !dither(x, y, (level - end + 20) / 5 * 4));
    reached.unwrap_or(&bands[bands.len() - 1]).0
}

fn in_disc(x: i32, y: i32, centre: (i32, i32), radius: i32) -> bool {
    (x - centre.0).pow(2) + (y - centre.1).pow(2) < radius * radius + radius / 2
}

fn cloud(size: i32, seed: i32, &[light, shade]: &[Ink; 2]) -> Picture {
    let base = size * 2 + 2;
    let puffy = |x, y| {
        (0..5).any(|puff| {
            let radius = size * [5, 8, 11, 7, 4][puff as usize] / 10 + noise(puff, seed, 1) % 2;
            in_disc(x, y, (size * (puff + 1), base - radius * 2 / 3), radius)
        })
    };
    Picture::from_fn(size * 7, base, |x, y| match puffy(x, y) {
        true if y + wave(x, size * 2, 2).abs() > base - 3 || !puffy(x + 2, y + 1) => shade,
        true => light,
        false => CLEAR,
    })
}

/// A range with a summit at each point, lit from the left, with snow `snow` pixels deep.
fn mountains(
    summits: &[(i32, i32)],
    &[lit, shade, lit_snow, shaded_snow]: &[Ink; 4],
    snow: i32,
) -> Picture {
    layer(|x, y| {
        let covering = summits.iter().filter_map(|&(summit_x, top)| {
            let across = (x - summit_x + WIDTH / 2).rem_euclid(WIDTH) - WIDTH / 2;
            let rough = wave(across + top, 26, 2) * across.abs().min(12) / 12;
            (y >= top + across.abs() * 4 / 5 + rough).then_some((top, across))
        });
        // The lowest summit is the nearest.
        let Some((top, across)) = covering.max() else { return CLEAR };
        let depth = y - top;
        let sunny = across < depth / 4 + ((depth + top) % 18 - 9).abs() * depth.min(12) / 16 - 3;
        let snowy = depth < snow + ((across + 100) % 12 - 6).abs() * 3 / 2 - 3;
        [[shade, lit], [shaded_snow, lit_snow]][usize::from(snowy)][usize::from(sunny)]
    })
}

fn tree(size: i32, seed: i32, &[light, leaf, dark]: &[Ink; 3]) -> Picture {
    let boughs = [(20, 11, 10), (11, 20, 8), (29, 19, 9), (20, 22, 9)];
    let crown = |x, y| {
        boughs.iter().any(|&(across, down, radius)| {
            in_disc(
                x,
                y,
                (size * across / 10, size * down / 10),
                size * radius / 10 + noise(across, seed, 2) % 2,
            )
        })
    };
    Picture::from_fn(size * 4 + 2, size * 5, |x, y| match crown(x, y) {
        true if size > 7 && !crown(x - 1, y - 2) => light,
        true if !crown(x + 2, y + size / 2 + wave(x, 8, 2).abs()) => dark,
        true if size > 7 && noise(x / 2, y, seed) % 23 == 0 => {
            if y < size * 3 / 2 {
                light
            } else {
                dark
            }
        }
        true => leaf,
        false if y > size * 2 && (x - size * 2).abs() <= size / 6 => dark,
        false => CLEAR,
    })
}

fn fir(height: i32) -> Picture {
    let middle = height / 3 + 2;
    Picture::from_fn(middle * 2 + 1, height, |x, y| {
        let spread = y / 5 + y % 7 / 2;
        match x - middle {
            across if across.abs() > spread => CLEAR,
            across if across < 2 - spread && y % 7 > 2 => b'T',
            _ => b'F',
        }
    })
}

fn kelp(height: i32, seed: i32) -> Picture {
    Picture::from_fn(24, height, |x, y| {
        let across = x - 12 - wave(y + seed, 44, 3);
        // Leaves slant upward from the stem, on alternate sides.
        let along = (y + across.abs() + if across > 0 { 6 } else { 0 }) % 12;
        let leaf = across.abs() <= (y / 2).min(6) && along < 5 - across.abs() / 2;
        match leaf || (0..2).contains(&across) {
            true if dither(x, y, (y - height + 44) / 2) => b'N',
            true => b'T',
            false => CLEAR,
        }
    })
}

fn whale() -> Picture {
    Picture::from_fn(96, 32, |x, y| {
        let spine = 16 - (40 - x).max(0).pow(2) / 170;
        let girth = match x {
            ..8 => 7 - x * 3 / 4,
            8..60 => 2 + wave(x - 8, 208, 9),
            _ => (121 - (x - 60).pow(2) / 10).max(0).isqrt(),
        };
        let fin = (24..32).contains(&y) && (0..(32 - y)).contains(&(x - 58 + (y - 24)));
        let mouth = y == 19 && x > 78 || (x, y) == (76, 15);
        if ((y - spine).abs() < girth || fin) && !mouth { b'N' } else { CLEAR }
    })
}
