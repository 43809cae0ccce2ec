//! Why a builder refuses a stage.

use alloc::string::String;

use crate::Cell;
#[cfg(doc)]
use crate::Stage;

/// Why a stage could not be built. Cells count from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum StageError {
    /// It has no columns or no rows.
    #[error("the stage has no cells")]
    Empty,
    /// It is past [`Stage::MAX_SIDE`] or [`Stage::MAX_CELLS`].
    #[error(
        "{width}×{height} cells is too large: the limits are 65,536 a side and 16 million in all"
    )]
    TooLarge {
        /// The columns asked for.
        width: usize,
        /// The rows asked for.
        height: usize,
    },
    /// A tile, an enemy or the start was put outside the grid.
    #[error("column {}, row {} is outside the stage", .0.column, .0.row)]
    Outside(Cell),
    /// A drawing has a character that is no tile.
    #[error("{:?} at column {}, row {} is no tile", .0, .1.column, .1.row)]
    UnknownSymbol(char, Cell),
    /// No start was given.
    #[error("the stage has no start")]
    NoStart,
    /// A drawing has a second start.
    #[error("there is a second start at column {}, row {}", .0.column, .0.row)]
    ManyStarts(Cell),
    /// The gravity scale is out of range.
    #[error("gravity_scale must be from 0.01 to 16, not {0}")]
    GravityScale(f64),
    /// A moving platform cannot work.
    #[error("moving platform {}: {fault}", .index + 1)]
    Platform {
        /// Which one, from 0, in the order added.
        index: usize,
        /// What it should be like.
        fault: &'static str,
    },
    /// A flyer or a saw cannot work.
    #[error("flyer or saw {}: {fault}", .index + 1)]
    Foe {
        /// Which one, from 0, in the order added.
        index: usize,
        /// What it should be like.
        fault: &'static str,
    },
    /// A thing cannot work as it is placed.
    #[error("column {}, row {}: {fault}", .cell.column, .cell.row)]
    Thing {
        /// Where it is.
        cell: Cell,
        /// What is wrong, then a colon, and then the way out.
        fault: String,
    },
    /// A requirement cannot be checked.
    #[error("requirement {}: {fault}", .index + 1)]
    Requirement {
        /// Which one, from 0, in the order added.
        index: usize,
        /// What it should be like.
        fault: &'static str,
    },
    /// An object for a game's own rules is past a limit.
    #[error("object {}: {fault}", .index + 1)]
    Object {
        /// Which one, from 0, in the order added.
        index: usize,
        /// What it should be like.
        fault: &'static str,
    },
}
