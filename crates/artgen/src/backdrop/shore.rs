//! The sea's world above the water: a pale morning, so that only what can be swum in is deep blue.

use super::{HEIGHT, WIDTH, cloud, gradient, in_disc, layer};
use crate::palette::{CLEAR, dither, noise, wave};
use crate::picture::Picture;

const HORIZON: i32 = 168;

pub fn layers() -> [Picture; 4] {
    let mut sky = gradient(&[(b'a', 58), (b'i', 128), (b'h', HEIGHT)]);
    sky.stamp(&moon(), 168, 34);
    for (seed, (x, y, size)) in (0..).zip([(30, 84, 8), (226, 104, 9), (340, 40, 6), (400, 112, 7)])
    {
        sky.stamp_around(&cloud(size, seed, b"wh"), x, y);
    }
    let gull = Picture::from_fn(7, 3, |x, y| b".gg.gg.g..g..g......."[(y * 7 + x) as usize]);
    for (x, y) in [(92, 50), (104, 58), (84, 62), (300, 76), (311, 70), (440, 30)] {
        sky.stamp(&gull, x, y);
    }

    let mut far = layer(|x, y| match y - HORIZON {
        ..0 => CLEAR,
        0 => b'w',
        depth if depth % 3 == 0 && noise((x + y * 5) % WIDTH / (4 + depth / 6), y, 5) % 7 == 0 => {
            b'w'
        }
        depth if dither(x, y, depth / 2 - 6) => b't',
        _ => b'a',
    });
    for (x, width, height) in
        [(40, 26, 52), (74, 14, 28), (270, 70, 46), (352, 12, 20), (430, 18, 34)]
    {
        far.stamp_around(&stack(width, height), x, HORIZON + 4 - height);
    }

    // The sea stays a far strip, so that none of it lies behind a pit as if to be swum in.
    let beach = |x| 183 + wave(x + 10, 240, 3) + wave(x, 48, 1);
    let mut middle = layer(|x, y| match y - beach(x) {
        ..0 => CLEAR,
        0 => b'w',
        depth if (depth + wave(x, 40, 2)) % 9 == 7 && (x + depth / 9 * 13) % 40 < 15 => b'H',
        depth if dither(x, y, (depth - 14) / 2) => b'H',
        _ => b'h',
    });
    for (x, height, lean) in [(36, 34, -5), (58, 44, 7), (284, 40, 6), (305, 27, 9)] {
        let palm = palm(height, lean, *b"tH");
        middle.stamp_around(&palm, x - palm.width / 2, beach(x) + 10 - palm.height);
    }

    let dune = |x| 224 + wave(x, 160, 6) + wave(x, 60, 2);
    let mut near = Picture::new(WIDTH, HEIGHT);
    for (x, height, lean) in [(120, 84, 14), (138, 58, 20), (390, 74, -16)] {
        let palm = palm(height, lean, *b"Td");
        near.stamp_around(&palm, x - palm.width / 2, dune(x) + 4 - palm.height);
    }
    let scrub = layer(|x, y| match y - dune(x) + wave(x, 20, 5).abs() + x % 4 / 2 {
        ..0 => CLEAR,
        depth if dither(x, y, depth * 2 - 4) => b'T',
        _ => b't',
    });
    near.stamp(&scrub, 0, 0);
    [sky, far, middle, near]
}

fn moon() -> Picture {
    const CRATERS: [(i32, i32, i32); 6] =
        [(26, 24, 8), (54, 40, 11), (30, 56, 5), (50, 14, 3), (16, 42, 3), (48, 64, 4)];
    Picture::from_fn(81, 81, |x, y| {
        let in_crater = |&(left, top, radius): &(i32, i32, i32)| in_disc(x, y, (left, top), radius);
        match () {
            () if !in_disc(x, y, (40, 40), 40) => CLEAR,
            () if !in_disc(x, y, (35, 36), 41) => b'C',
            () if CRATERS.iter().any(in_crater) => [b'i', b'C'][usize::from(dither(x, y, 8))],
            () => b'w',
        }
    })
}

/// A pillar of rock in the sea. A wide one is worn through to an arch.
fn stack(width: i32, height: i32) -> Picture {
    let rock = |x: i32, y: i32| {
        let inset = (height - y) / 9 + (5 - y).max(0) + noise(y / 4, width, 1) % 2;
        let arch = width > 40 && in_disc(x, y * 2 / 3, (width / 2 + 4, height * 2 / 3), 17);
        (inset..width + 6 - inset).contains(&x) && y >= wave(x, 30, 2).abs() && !arch
    };
    Picture::from_fn(width + 6, height, |x, y| match rock(x, y) {
        false => CLEAR,
        true if y > height - 3 => b'w',
        true if !rock(x, y - 3) && y < 8 => b't',
        true if !rock(x + 4 + y / 3 % 3, y) || (y + x / 9) % 11 == 0 => b'm',
        true => b'C',
    })
}

/// Its foot is at the bottom centre, and its crown `lean` pixels to the right of that.
fn palm(height: i32, lean: i32, [leaf, bark]: [u8; 2]) -> Picture {
    let reach = height * 2 / 5;
    let (middle, crown) = (reach + lean.abs() + 2, reach * 2 / 3);
    let mut palm = Picture::from_fn(2 * middle + 1, crown + height, |x, y| {
        let risen = crown + height - y;
        let across = x - middle - lean * risen * risen / (height * height);
        let girth = 1 + height / 36 + i32::from(risen % 5 == 0);
        if y >= crown && (0..girth).contains(&(across + 1)) { bark } else { CLEAR }
    });
    // Each frond is a parabola, with leaflets that hang from it.
    for (span, rise, droop) in [(10, 9, 12), (8, 17, 13), (8, 1, 9), (3, 16, 10)] {
        for (side, step) in [-1, 1].into_iter().flat_map(|side| (0..=64).map(move |at| (side, at)))
        {
            let x = middle + lean + side * reach * span * step / 640;
            let y = crown + reach * (droop * step * step / 64 - rise * step) / 640;
            let leaflet = 1 + wave(step, 132, reach / 6) + x % 2;
            (0..leaflet).for_each(|down| palm.set(x, y + down, leaf));
        }
    }
    palm
}
