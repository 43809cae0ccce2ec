//! Levels written as text: `.map`, numbers, and the dialects of other games.

mod characters;
mod dialect;
mod foreign;
mod numbers;
mod writer;

use std::path::Path;

pub(crate) use self::dialect::looks_like_a_grid;
use self::dialect::{Census, Dialect};
pub use self::writer::write_map;
use crate::disk;
use crate::draft::Draft;
use crate::finding::Finding;
use crate::grid::Grid;
use crate::header::Header;
use crate::legend::Legend;
use crate::level::LayerSummary;
use crate::limits::Allowance;
use crate::references::References;

/// A grid that was read, and the level in it or the reason why there is none.
type Read = (LayerSummary, Result<Draft, Finding>);

pub(crate) fn read(
    text: String,
    path: &Path,
    legend: &Legend,
    references: &mut References,
) -> Result<Read, Finding> {
    // Blank lines are no rows, but each still costs time.
    Allowance::new("lines", 1_000_000)
        .spend(text.bytes().filter(|&byte| byte == b'\n').count() as u64)?;
    if let Some((header, grid_start)) = Header::split(&text)? {
        let grid = Grid::of_characters(text, grid_start)?;
        let census = Census::of(&grid);
        return characters::read(grid, &census, Dialect::Map, Some(header), legend);
    }
    if let Some(grid) = dialect::counted(&text)? {
        let census = Census::of(&grid);
        return characters::read(grid, &census, Dialect::Counted, None, legend);
    }
    let is_map = disk::extension(path) == "map";
    if let Some(grid) = numbers::find(&text)? {
        // A legend's characters may be digits.
        if !grid.is_run_together()
            || !legend.characters.keys().any(char::is_ascii_digit)
            || legend.tiles.of("").is_some()
        {
            return numbers::read(grid, legend);
        }
    }
    let grid = Grid::of_characters(text, 0)?;
    let census = Census::of(&grid);
    let dialect = census.dialect(legend, is_map);
    // Without its ground, X, a level may only happen to use Mario's characters.
    let is_unsure = dialect.is_none_or(|dialect| {
        dialect == Dialect::Mario && census.count('X') == 0 && legend.characters.is_empty()
    });
    let store = references.store.as_ref().filter(|_| is_unsure);
    let near = store.map(|store| Legend::vglc_near(path, store)).unwrap_or_default();
    if let Some((file, near)) = near.into_iter().find(|(_, near)| census.is_covered_by(near)) {
        references.files.push(file);
        return characters::read(grid, &census, Dialect::Legend, None, &near);
    }
    let dialect = dialect.or(legend.is_drafted.then_some(Dialect::Legend));
    let dialect = dialect.ok_or_else(|| census.not_recognised(&grid))?;
    characters::read(grid, &census, dialect, None, legend)
}
