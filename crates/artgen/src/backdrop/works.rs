//! The hall of the clockwork factory: lit windows and a great dial, behind wheels and pipes.

use super::{HEIGHT, WIDTH, in_disc, layer};
use crate::palette::{CLEAR, Ink, bearing, dither, noise};
use crate::picture::Picture;

pub fn layers() -> [Picture; 4] {
    let mut wall = layer(|x, y| {
        let along = x + y / 8 % 2 * 8;
        let is_joint = y % 8 == 7 || along % 16 == 0;
        let is_worn = noise(along % WIDTH / 16, y / 8, 3) % 4 == 0;
        // The top row is plain, since it is repeated above a tall frame.
        if y > 4 && is_joint && is_worn || dither(x, y, (y - 170) / 5) { b'n' } else { b's' }
    });
    for x in [22, 92, 292, 362, 432] {
        wall.stamp_around(&window(), x, 44);
    }
    wall.stamp(&dial(), 160, 26);
    // Fine lattices cost nothing in the layer that is opaque, and much in any other.
    let girders = layer(|x, y| match x % 134 - 2 {
        _ if !(134..284).contains(&x) => CLEAR,
        0 | 1 | 12 | 13 => b'n',
        across @ 2..12 if ((y % 24 - 12).abs() - across).abs() < 2 => b'n',
        _ => CLEAR,
    });
    wall.stamp(&girders, 0, 0);

    let mut far = Picture::new(WIDTH, HEIGHT);
    for (x, y, radius) in
        [(60, 190, 52), (134, 160, 30), (184, 196, 34), (330, 178, 44), (395, 204, 28)]
    {
        far.stamp_around(&wheel(radius, *b"NB"), x - radius, y - radius);
    }

    let mut middle = layer(|x, y| match (x % 240, y) {
        (40, ..=70) | (200, ..=38) => b'n',
        _ => CLEAR,
    });
    for (x, y) in [(40, 70), (280, 70), (200, 38), (440, 38)] {
        middle.stamp(&lamp(), x - 8, y);
    }
    for (x, y, radius) in [(20, 226, 30), (250, 222, 38), (302, 236, 22)] {
        middle.stamp_around(&wheel(radius, *b"ns"), x - radius, y - radius);
    }

    let mut near = layer(|x, y| match (y - 222, x % 60) {
        (0..10, 0..5) | (-2..12, 1..4) => b'k',
        (2, _) => b's',
        (1..9, _) | (9.., 26..34) => b'n',
        (16.., _) => b'n',
        _ => CLEAR,
    });
    for (x, width, height) in [(80, 34, 62), (120, 20, 40), (380, 42, 50)] {
        near.stamp(&boiler(width, height), x, HEIGHT - height);
    }
    [wall, far, middle, near]
}

fn window() -> Picture {
    let inside = |x: i32, y: i32, by: i32| {
        (by..37 - by).contains(&x) && y < 92 - by && (y > 18 || in_disc(x, y, (18, 18), 18 - by))
    };
    Picture::from_fn(37, 92, |x, y| match () {
        () if !inside(x, y, 0) => CLEAR,
        () if !inside(x, y, 2) || x % 11 == 2 || y % 14 == 5 => b'n',
        () if dither(x, y, (y - 56) / 2) => b'H',
        () if dither(x, y, (y - 14) / 2) => b'd',
        () => b'g',
    })
}

/// The back of the tower's clock, with daylight through it.
fn dial() -> Picture {
    Picture::from_fn(101, 101, |x, y| {
        let (across, down) = (x - 50, y - 50);
        let is_hand = |(right, up): (i32, i32), length: i32| {
            let (along, aside) = (across * right - down * up, across * up + down * right);
            (-30..length * 5).contains(&along) && aside.abs() < 11 - along / 30
        };
        let is_hour = |(far, near): (i32, i32)| near < 2 || (4 * far - 7 * near).abs() < 10;
        let sorted = (across.abs().max(down.abs()), across.abs().min(down.abs()));
        match (across * across + down * down).isqrt() {
            50.. => CLEAR,
            45.. | 30 | ..4 => b'n',
            34..42 if is_hour(sorted) => b'n',
            _ if is_hand((4, 3), 38) || is_hand((-3, 4), 25) => b'n',
            reach if dither(x, y, reach / 2 + 2) => b'd',
            _ => b'H',
        }
    })
}

pub fn wheel(radius: i32, [body, light]: [Ink; 2]) -> Picture {
    let metal = |x: i32, y: i32| {
        let (across, down) = (2 * (x - radius) - 1, 2 * (y - radius) - 1);
        let reach = (across * across + down * down).isqrt() / 2;
        let is_spoke = across.abs().min(down.abs()) < 7
            || radius > 32 && (across.abs() - down.abs()).abs() < 8;
        let pitch = if radius > 32 { 4 } else { 8 };
        match radius - reach {
            ..1 => false,
            1..7 => bearing(across, down) % pitch < pitch / 2,
            7..14 => true,
            _ => reach > 2 && (is_spoke || reach < radius / 4),
        }
    };
    Picture::from_fn(2 * radius + 1, 2 * radius + 1, |x, y| match metal(x, y) {
        true if !metal(x, y - 1) => light,
        true => body,
        false => CLEAR,
    })
}

fn lamp() -> Picture {
    Picture::from_fn(17, 11, |x, y| match y {
        ..7 if (x - 8).abs() <= 1 + y * 7 / 6 => b'n',
        7.. if in_disc(x, y, (8, 6), 4) => b'h',
        _ => CLEAR,
    })
}

fn boiler(width: i32, height: i32) -> Picture {
    let radius = width / 2;
    Picture::from_fn(width + 1, height, |x, y| match () {
        () if y < radius && !in_disc(x, y, (radius, radius), radius) => CLEAR,
        () if (radius - 5..=radius + 5).contains(&x) && (radius + 5..radius + 11).contains(&y) => {
            [b'R', b'k'][usize::from((x - radius) % 3 == 0)]
        }
        () if (y - radius) % 16 == 0 => [b'k', b's'][usize::from(x % 4 == 2)],
        () if x == 3 && y > radius => b's',
        () => b'n',
    })
}
