//! The player's sheet: a row of four frames for each pose.

use crate::picture::Picture;

const DRAWINGS: &str = include_str!("../drawings/player.txt");

#[derive(Clone, Copy)]
enum Ears {
    Up,
    Flopped,
    Back,
    Flat,
    Apart,
    FromBehind,
}

#[derive(Clone, Copy)]
enum Head {
    Calm,
    Blinking,
    Eager,
    FromBehind,
    Dazed,
    Happy,
}

/// A frame: its ears, its head, which drawing of the body, and how far the head is lowered.
type Parts = (Ears, Head, usize, i32);

pub fn sheet() -> Picture {
    use {
        Ears::*,
        Head::{Blinking, Calm, Dazed, Eager, Happy},
    };
    let climb = |body| (Ears::FromBehind, Head::FromBehind, body, 0);
    let poses: [(&str, [Parts; 4]); 9] = [
        (
            "standing",
            [(Up, Calm, 0, 0), (Up, Calm, 1, 0), (Flopped, Calm, 1, 1), (Flopped, Blinking, 0, 1)],
        ),
        (
            "running",
            [(Flat, Calm, 0, 0), (Back, Calm, 1, 1), (Back, Calm, 2, 0), (Back, Calm, 3, 1)],
        ),
        (
            "airborne",
            [(Flat, Eager, 0, 0), (Flat, Eager, 0, 0), (Back, Eager, 0, 0), (Back, Eager, 0, 0)],
        ),
        (
            "airborne",
            [(Apart, Calm, 1, 0), (Apart, Calm, 2, 0), (Up, Calm, 1, 0), (Apart, Calm, 2, 0)],
        ),
        ("climbing", [climb(0), climb(0), climb(1), climb(1)]),
        (
            "swimming",
            [(Flat, Calm, 0, 0), (Flat, Calm, 1, 0), (Back, Calm, 2, 0), (Back, Calm, 3, 0)],
        ),
        (
            "cheering",
            [
                (Apart, Dazed, 0, 0),
                (Apart, Dazed, 0, 1),
                (Flopped, Dazed, 0, 0),
                (Apart, Dazed, 0, 1),
            ],
        ),
        (
            "clinging",
            [(Up, Eager, 0, 0), (Apart, Eager, 0, 0), (Up, Eager, 0, 0), (Apart, Eager, 0, 0)],
        ),
        (
            "cheering",
            [(Up, Happy, 0, 0), (Apart, Happy, 0, 0), (Flopped, Happy, 0, 1), (Apart, Happy, 0, 0)],
        ),
    ];
    Picture::sheet(&poses.map(|(body, frames)| frames.map(|parts| frame(body, parts)).to_vec()))
}

fn frame(bodies: &str, (ears, head, body, lowered): Parts) -> Picture {
    let mut cell = Picture::new(24, 24);
    cell.stamp(&Picture::drawn(DRAWINGS, "ears")[ears as usize], 4, 4 + lowered);
    cell.stamp(&Picture::drawn(DRAWINGS, "heads")[head as usize], 4, 10 + lowered);
    cell.stamp(&Picture::drawn(DRAWINGS, bodies)[body], 4, 17);
    cell.outlined()
}
