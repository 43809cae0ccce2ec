//! How much a file may ask for. Each limit is checked before the memory is taken.

use tilehop_core::Stage;

use crate::finding::{Code, Finding};

/// The most bytes in a level file, or in any file that it refers to.
pub const MAX_FILE_BYTES: u64 = 64 << 20;
/// The most cells along one side of a level.
pub const MAX_SIDE: u32 = Stage::MAX_SIDE as u32;
/// The most cells in a level.
pub const MAX_CELLS: u64 = Stage::MAX_CELLS as u64;
/// The deepest nesting of XML elements or of JSON arrays and objects.
pub const MAX_NESTING: usize = 64;
/// The most enemies in a level.
pub const MAX_ENEMIES: usize = 1_000_000;
/// The most moving platforms in a level. It may have as many flyers and saws, and as many objects.
pub const MAX_PLATFORMS: usize = 4096;
/// The most cells that hold a switch, a gate or another thing.
pub(crate) const MAX_THINGS: usize = 20_000;
/// The most ticks in a replay: two days of play.
pub const MAX_REPLAY_TICKS: u32 = 10_000_000;

/// Refuses a grid that is past the limits, and otherwise gives its size in a narrower type.
pub(crate) fn check_size(what: &str, width: u64, height: u64) -> Result<(u32, u32), Finding> {
    let problem = if width.max(height) > MAX_SIDE.into() {
        format!("the most is {MAX_SIDE} a side")
    } else if width * height > MAX_CELLS {
        format!("the most is {MAX_CELLS} in all")
    } else {
        return Ok((width as u32, height as u32));
    };
    let message = format!("{what} is {width} by {height} cells; {problem}");
    Err(Finding::new(Code::TooLarge, message).with_help("split it into several levels"))
}

/// A running total with a ceiling, for what a small file could otherwise multiply without end.
#[derive(Debug)]
pub(crate) struct Allowance {
    what: &'static str,
    most: u64,
    spent: u64,
}

impl Allowance {
    pub fn new(what: &'static str, most: u64) -> Self {
        Self { what, most, spent: 0 }
    }

    /// The cells of all the layers of one file, at four bytes each.
    pub fn layer_cells() -> Self {
        Self::new("cells in all its layers", 6 * MAX_CELLS)
    }

    pub fn spend(&mut self, amount: u64) -> Result<(), Finding> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent <= self.most {
            return Ok(());
        }
        Err(Finding::new(
            Code::TooLarge,
            format!("the file has more than {} {}", self.most, self.what),
        ))
    }
}
