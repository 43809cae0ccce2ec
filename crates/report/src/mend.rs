//! A repair's changes, in words.

use tilehop_core::{TILE, Tile};
use tilehop_formats::Level;
use tilehop_solver::repair::Edit;

use crate::words::count;

/// What `edit` does to `level`, and where.
pub fn describe(level: &Level, edit: &Edit) -> String {
    let place = level.locate(edit.cell());
    match *edit {
        Edit::Tile { from, to, .. } => format!("{place}: {} becomes {}", word(from), word(to)),
        Edit::Stop { from, to, .. } => {
            let ways = [(to.x - from.x, "left", "right"), (to.y - from.y, "up", "down")];
            let moves = ways.into_iter().filter(|way| way.0 != 0).map(|(by, back, on)| {
                let tiles = count((by.abs() / TILE) as usize, "tile");
                format!("{tiles} {}", if by < 0 { back } else { on })
            });
            let moves = moves.collect::<Vec<_>>().join(" and ");
            format!("{place}: the platform's stop here moves {moves}")
        }
    }
}

/// The meaning of one of the tiles that a repair changes.
pub fn word(tile: Tile) -> &'static str {
    match tile {
        Tile::SOLID => "solid",
        Tile::ONE_WAY => "one-way",
        Tile::LADDER => "ladder",
        _ => "air",
    }
}
