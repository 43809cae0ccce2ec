//! The sheet of switches, hazards and the like: a row of four frames for each name.

use tilehop_assets::MECHANICS_ROWS;

use crate::palette::{CLEAR, bearing, dither};
use crate::picture::{Picture, TILE};
use crate::things::glinting;

pub fn sheet() -> Picture {
    let row = |name: &&str| frames(name).into_iter().cycle().take(4).collect();
    Picture::sheet(&MECHANICS_ROWS.iter().map(row).collect::<Vec<_>>())
}

fn frames(name: &str) -> Vec<Picture> {
    let computed = |frame: fn(i32) -> Picture| (0..4).map(frame).collect();
    match name {
        "conveyor" => computed(conveyor),
        "teleport" => computed(teleport),
        "saw hazard" => computed(saw),
        "beam" => computed(beam),
        "goal edge" => computed(goal_edge),
        "slippery edge" => computed(slippery_edge),
        "solid edge" => vec![solid_edge()],
        "crusher edge" => vec![crusher_edge()],
        // It is drawn upright, and stored facing up as every turret is.
        "peak turret" => drawn(name).iter().map(facing_up).collect(),
        "sea plants" => sketches(name).iter().map(|plant| plant.in_tile(0)).collect(),
        "gate gone" => vec![drawn("outline")[0].recoloured(b"wk", b"aT")],
        "refill" | "dash" | "wall-jump" => glinting(&drawn(name)[0]),
        _ => drawn(name),
    }
}

fn drawn(name: &str) -> Vec<Picture> {
    let place = |picture: &Picture| match picture.width {
        TILE => picture.centred(),
        _ => picture.centred().outlined(),
    };
    sketches(name).iter().map(place).collect()
}

fn sketches(name: &str) -> Vec<Picture> {
    Picture::drawn(include_str!("../drawings/mechanics.txt"), name)
}

fn facing_up(facing_right: &Picture) -> Picture {
    Picture::from_fn(TILE, TILE, |x, y| facing_right.get(TILE - 1 - y, x))
}

/// A belt that runs to the right, two pixels a frame, over arrows that say so.
fn conveyor(frame: i32) -> Picture {
    Picture::from_fn(TILE, TILE, |x, y| {
        let (above, below) = ((x - 2 * frame).rem_euclid(8), (x + 2 * frame) % 8);
        match y {
            0 | 3 | 12 | 15 => b'k',
            1 => b"wmmmmggs"[above as usize],
            2 => b"mggggssn"[above as usize],
            13 | 14 => b"gssssnnn"[below as usize],
            4 | 11 => b'n',
            _ if (above + (2 * y - 15).abs() / 2) % 8 < 3 => b"yo"[usize::from(y > 7)],
            _ => b's',
        }
    })
}

/// Rings that sink into an upright oval.
fn teleport(frame: i32) -> Picture {
    let ring = |x: i32, y: i32| {
        let (across, down) = (2 * x - 14, 2 * y - 15);
        match (across * across * 5 / 4 + down * down).isqrt() {
            15.. => CLEAR,
            12.. if across + down < -10 => b'w',
            12.. => b"at"[usize::from(across + down > 4)],
            depth => b"nTtT"[((depth / 2 + frame) % 4) as usize],
        }
    };
    Picture::from_fn(TILE, TILE, ring).outlined()
}

/// A blade of eight teeth, which turns by a quarter of a tooth each frame.
fn saw(frame: i32) -> Picture {
    let blade = |x: i32, y: i32| {
        let (across, down) = (2 * x - 15, 2 * y - 15);
        let tooth = (bearing(across, down) - 2 * frame).rem_euclid(8);
        match (across * across + down * down).isqrt() {
            ..2 => b'k',
            2..5 => b"rR"[usize::from(across + down > 0)],
            5..7 => b's',
            7..10 => b"mg"[usize::from(across + down > 2)],
            reach if reach < 10 + tooth * 3 / 4 => b"wm"[usize::from(across + down > 6)],
            _ => CLEAR,
        }
    };
    Picture::from_fn(TILE, TILE, blade).outlined()
}

/// Motes that rise between the two sides of a column.
fn beam(frame: i32) -> Picture {
    Picture::from_fn(TILE, TILE, |x, y| match (x, (y + 2 * frame) % 8) {
        (0 | 15, 0..4) | (5, 0) | (10, 4) => b'w',
        (1 | 14, 0..4) | (5, 1) | (10, 5) => b'b',
        _ => CLEAR,
    })
}

/// A finishing tape along the top, and its glow.
fn goal_edge(frame: i32) -> Picture {
    Picture::from_fn(TILE, TILE, |x, y| match y {
        0..4 => b"wk"[(((x + frame) / 2 + y / 2) % 2) as usize],
        4 => b'y',
        5..11 if dither(x, y, 11 - y) => b'y',
        _ => CLEAR,
    })
}

/// A glaze of ice along the top.
fn slippery_edge(frame: i32) -> Picture {
    Picture::from_fn(TILE, TILE, |x, y| match y {
        0 | 1 if (x + y - 4 * frame).rem_euclid(TILE) < 3 => b'w',
        0..3 => b"iCb"[y as usize],
        _ => CLEAR,
    })
}

/// A riveted plate along the top, which is turned over to lie at the foot of a map.
fn solid_edge() -> Picture {
    Picture::from_fn(TILE, TILE, |x, y| match y {
        1 if x % 8 == 3 => b'y',
        0..4 => b"sgmk"[y as usize],
        _ => CLEAR,
    })
}

/// Warning stripes along the top.
fn crusher_edge() -> Picture {
    Picture::from_fn(TILE, TILE, |x, y| match y {
        0 | 5 => b'k',
        1..5 => b"yk"[((x + y) / 4 % 2) as usize],
        _ => CLEAR,
    })
}
