//! The rows around a repair, before and after, numbered as the level's editor does.

use tilehop_core::{Cell, Rect, TILE, World};
use tilehop_formats::Level;
use tilehop_solver::repair::Edit;

/// How many columns and rows are shown on each side of a change.
const MARGIN: (i32, i32) = (12, 5);
/// Marks where a platform stops.
const DECK: char = '_';

/// One pair of pictures for each group of changes that lie together.
pub fn before_and_after(before: &Level, after: &Level, edits: &[Edit]) -> Vec<String> {
    let Some(bounds) = before.world.as_ref().map(|world| world.stage().bounds()) else {
        return Vec::new();
    };
    let mut groups: Vec<(Cell, Rect)> = Vec::new();
    for cell in edits.iter().map(Edit::cell) {
        let room = before.locate(cell).room;
        let is_near = |(first, _): &&mut (Cell, Rect)| {
            (first.column - cell.column).abs() <= MARGIN.0
                && (first.row - cell.row).abs() <= MARGIN.1
                && before.locate(*first).room == room
        };
        let around = cell.rect().grown(MARGIN.0 * TILE, MARGIN.1 * TILE);
        match groups.iter_mut().find(is_near) {
            Some(group) => group.1 = group.1.union(around),
            None => groups.push((cell, around)),
        }
    }
    let grids = [before, after].map(|level| (level.grid(), level.world.as_ref()));
    let mut lines = Vec::new();
    for (first, space) in groups {
        let place = before.locate(first);
        let is_shown = |cell: Cell| {
            bounds.overlaps(cell.rect())
                && before.is_drawn(cell)
                && before.locate(cell).room == place.room
        };
        let inside = |at: i32, end: i32| at.clamp(0, end / TILE - 1);
        let anchor =
            Cell::new(inside(first.column, bounds.width), inside(first.row, bounds.height));
        let columns: Vec<i32> =
            space.columns().filter(|&it| is_shown(Cell::new(it, anchor.row))).collect();
        let Some(&left) = columns.first() else { continue };
        let from = format!("before, from column {}", place.cell.column + left - first.column);
        let width = columns.len().max(from.len());
        lines.extend([String::new(), format!("{:9}{from:width$}    after", "")]);
        for row in space.rows().filter(|&it| is_shown(Cell::new(anchor.column, it))) {
            let [old, new] = grids.each_ref().map(|(grid, world)| -> String {
                let symbols = grid[row as usize].chars().skip(left as usize);
                let shown = |(&column, symbol): (&i32, char)| {
                    let is_deck = world.is_some_and(|it| is_a_stop(it, Cell::new(column, row)));
                    if is_deck && symbol == '.' { DECK } else { symbol }
                };
                columns.iter().zip(symbols).map(shown).collect()
            });
            let (number, mark) =
                (place.cell.row + row - first.row, if old == new { "" } else { "->" });
            lines.push(format!("{:9}{old:width$} {mark:2} {new}", format!("row {number}")));
        }
    }
    lines.extend(lines.first().cloned());
    lines
}

fn is_a_stop(world: &World, cell: Cell) -> bool {
    world.stage().platforms().iter().any(|platform| {
        let top = Rect { height: 1, ..platform.rect };
        top.overlaps(cell.rect())
            || platform.path.iter().any(|by| top.shifted(by.x, by.y).overlaps(cell.rect()))
    })
}
