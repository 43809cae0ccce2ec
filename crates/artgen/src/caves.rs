//! The wall at the back of each world's caves. It repeats both ways, and keeps to dim, close
//! colours with no level lines, so that nothing on it looks like a thing to touch or stand on.

use crate::backdrop::works::wheel;
use crate::palette::{CLEAR, Ink, bearing, dither, noise, wave};
use crate::picture::Picture;

const WIDTH: i32 = 320;
const HEIGHT: i32 = 192;

pub fn all() -> [(&'static str, Picture); 5] {
    [("meadow", meadow()), ("sea", sea()), ("peak", peak()), ("works", works()), ("ruins", ruins())]
}

/// Boulders, with roots that hang between them.
fn meadow() -> Picture {
    let mut wall = Picture::from_fn(WIDTH, HEIGHT, |x, y| match nearest_stone(x, y, (40, 24)) {
        (gap, stone) if gap < 2 && stone % 4 != 0 => b'n',
        (gap, stone) if stone % 3 == 0 && dither(x, y, 7 - gap / 2) => b'n',
        _ => b's',
    });
    for (x, y, length) in [(30, 8, 60), (44, 14, 34), (150, 96, 70), (236, 20, 48), (290, 120, 44)]
    {
        wall.stamp(&creeper(length, *b"DX"), x, y);
    }
    wall
}

/// Beds of sandstone, with shells in them.
fn sea() -> Picture {
    let mut wall = Picture::from_fn(WIDTH, HEIGHT, |x, y| {
        match (y + 20 + wave(x, 160, 9) + wave(x, 40, 2)).rem_euclid(48) {
            0 | 31 if noise(x / 9, y / 48, 2) % 4 != 0 => b'X',
            depth @ 1..12 if dither(x, y, 8 - depth * 2 / 3) => b'X',
            36..44 if noise(x / 2, y, 6) % 19 == 0 => b'd',
            _ => b'D',
        }
    });
    for (x, y, radius) in [(50, 40, 13), (190, 120, 17), (268, 30, 8), (110, 150, 8)] {
        wall.stamp(&ammonite(radius), x, y);
    }
    wall
}

/// Facets of old ice.
fn peak() -> Picture {
    let mut wall = Picture::from_fn(WIDTH, HEIGHT, |x, y| match nearest_stone(x, y, (32, 64)) {
        (0, stone) if stone % 2 == 0 => b'B',
        (gap, stone) if stone % 3 == 0 && dither(x, y, 9 - gap / 2) => b'B',
        (_, stone) if stone % 5 == 1 && (x + y) % 32 < 2 => b'B',
        _ => b'N',
    });
    for (x, y, height) in [(60, 30, 22), (190, 110, 30), (270, 20, 14), (110, 150, 14)] {
        wall.stamp(&crystals(height), x, y);
    }
    // The first pixel gives the colour of a cave's rim.
    wall.set(0, 0, b'N');
    wall
}

/// Panels, with pipes and wheels on them.
fn works() -> Picture {
    let mut wall = Picture::from_fn(WIDTH, HEIGHT, |x, y| {
        let (across, down) = (x % 40, (y + x / 40 % 2 * 24) % 48);
        let has_vent = noise(x / 40, (y + x / 40 % 2 * 24) % HEIGHT / 48, 8) % 5 == 0;
        match (x % 160 - 104, across, down) {
            (-2..10, ..) if y % 64 < 3 => b's',
            (1, ..) | (15, ..) => b's',
            (-1 | 7 | 13 | 18, ..) => b'k',
            (0..18, ..) => b'n',
            (_, 39, _) | (_, _, 47) => b'k',
            (_, 3 | 35, 3 | 43) => b's',
            (_, 10..29, 14..33) if has_vent && down % 3 == 0 => b'k',
            _ => b'n',
        }
    });
    for (x, y, radius) in [(20, 30, 34), (50, 88, 20), (176, 110, 28)] {
        wall.stamp(&wheel(radius, *b"NB"), x, y);
    }
    wall
}

/// Brickwork between pillars, carved with the rabbit whose temple it was.
fn ruins() -> Picture {
    let mut wall = Picture::from_fn(WIDTH, HEIGHT, |x, y| {
        let along = (x + y / 12 % 2 * 10) % WIDTH;
        let is_worn = noise(along / 20, y / 12, 4) % 3 != 0;
        match x % 160 - 20 {
            -2..24 if y % 96 == 41 || y % 96 == 46 => b'n',
            -2 | -1 | 22..25 => b'n',
            0 => b'u',
            flute @ 1..22 => {
                [b'U', b'n'][usize::from(flute % 5 == 3 && !(42..46).contains(&(y % 96)))]
            }
            _ if is_worn && (y % 12 == 11 || along % 20 == 19) => b'n',
            _ => b'U',
        }
    });
    let drawn = |name| Picture::drawn(include_str!("../drawings/worlds.txt"), name).remove(0);
    wall.stamp(&niche(&drawn("idol")), 86, 30);
    wall.stamp(&niche(&drawn("offering")), 246, 112);
    for (x, y, length) in [(48, 100, 64), (58, 108, 36), (150, 6, 50), (212, 14, 70), (300, 40, 40)]
    {
        wall.stamp(&creeper(length, *b"FT"), x, y);
    }
    wall
}

/// Breaks the wall into stones of about `size`. Gives a pixel's distance from the edge of its
/// stone, and a number that belongs to that stone.
fn nearest_stone(x: i32, y: i32, (width, height): (i32, i32)) -> (i32, i32) {
    let mut stones: Vec<_> = (0..9)
        .map(|nth| {
            let (column, row) = (x / width + nth % 3 - 1, y / height + nth / 3 - 1);
            let random = |seed| {
                noise(column.rem_euclid(WIDTH / width), row.rem_euclid(HEIGHT / height), seed)
            };
            let (across, down) =
                (column * width + random(1) % width - x, row * height + random(2) % height - y);
            ((across.pow(2) + (down * width / height).pow(2)).isqrt(), random(3))
        })
        .collect();
    stones.sort_unstable();
    (stones[1].0 - stones[0].0, stones[0].1)
}

fn creeper(length: i32, [stem, leaf]: [Ink; 2]) -> Picture {
    Picture::from_fn(14, length, |x, y| match x - 7 - wave(y + length, 34, 2) {
        0 => stem,
        1 if y < length * 2 / 3 => stem,
        across @ -3..=3 if (y - across.abs() + i32::from(across > 0) * 5) % 10 == 0 => leaf,
        _ => CLEAR,
    })
}

/// Three leaning prisms.
fn crystals(height: i32) -> Picture {
    let (mut cluster, girth) = (Picture::new(2 * height, height), 1 + height / 9);
    for (lean, tall) in [(-1, height * 2 / 3), (1, height * 3 / 4), (0, height)] {
        let prism = Picture::from_fn(2 * height, height, |x, y| {
            let risen = height - y;
            match x - height - lean * (girth + risen / 2) {
                across if across.abs() > girth.min(tall - risen) => CLEAR,
                across if across == girth => b'n',
                _ => b'B',
            }
        });
        cluster.stamp(&prism, 0, 0);
    }
    cluster
}

fn ammonite(radius: i32) -> Picture {
    Picture::from_fn(2 * radius + 2, 2 * radius + 2, |x, y| {
        let (across, down) = (2 * (x - radius) - 1, 2 * (y - radius) - 1);
        let (angle, whorl) = (bearing(across, down), radius * 2 / 3);
        let reach = (across * across + down * down).isqrt() + whorl * angle / 64;
        match () {
            () if reach > 3 * whorl + 1 => CLEAR,
            () if reach % whorl < 2 => b'X',
            () if angle % 6 < 2 => b'D',
            () => b'd',
        }
    })
}

/// A round-headed hollow, with a carving in it at twice its size.
fn niche(carving: &Picture) -> Picture {
    let inside = |x: i32, y: i32, by: i32| {
        (by..44 - by).contains(&x)
            && (y > 22 || (x - 22).pow(2) + (y - 22).pow(2) < (22 - by).pow(2))
    };
    Picture::from_fn(44, 60, |x, y| {
        match carving.get((x - 10).div_euclid(2), (y - 18).div_euclid(2)) {
            CLEAR if inside(x, y, 2) && !dither(x, y, (y - 48) * 3 / 2) => b'n',
            CLEAR if inside(x, y, 0) && !inside(x, y, 2) => b'u',
            CLEAR if inside(x, y, 0) => b'U',
            ink => ink,
        }
    })
}
