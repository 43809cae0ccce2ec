//! What the page asks of the editor, as JSON.

use serde::{Deserialize, Serialize};

use crate::search::Evidence;
use crate::sheet::Table;
use crate::tools::Tool;

/// `x` and `y` are pixels of the canvas.
#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Command {
    /// The canvas has this size now.
    Canvas {
        width: u16,
        height: u16,
    },
    /// The pointer has moved.
    Point {
        x: i32,
        y: i32,
    },
    /// The pointer has left the canvas.
    Leave,
    /// An arrow key moves the cursor.
    Step {
        columns: i32,
        rows: i32,
    },
    /// Takes the cursor to a cell, and shows it.
    Visit {
        column: i32,
        row: i32,
    },
    /// The tool goes down at the cursor.
    Press {
        erase: bool,
    },
    Release,
    /// Ends a path, or forgets the first end of a link.
    Cancel,
    Pan {
        x: i32,
        y: i32,
    },
    /// About the pixel `at`, or else the canvas's middle.
    Zoom {
        steps: i32,
        at: Option<(i16, i16)>,
    },
    Fit,
    Tool {
        tool: Tool,
    },
    Brush {
        words: String,
    },
    /// With `null` or an empty text the key goes back to its default.
    Set {
        target: Target,
        key: String,
        value: serde_json::Value,
    },
    Require {
        ability: String,
    },
    Remove {
        table: Table,
        index: usize,
    },
    Resize {
        columns: usize,
        rows: usize,
        at_left: bool,
        at_top: bool,
    },
    /// Takes a whole new text as one step, as for a repair.
    Replace {
        text: String,
    },
    Undo,
    Redo,
    /// Draws what a search found about the level as it is now.
    Show {
        evidence: Evidence,
    },
    /// Marks the cells that were guessed in the file that it came from.
    Guessed {
        cells: Vec<(i32, i32)>,
    },
    Layer {
        layer: Layer,
        shown: bool,
    },
}

/// What has the key that is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Level,
    Tuning,
    Brush,
    Item(Table, usize),
}

/// Something that is drawn over the map, unless it is turned off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    Reach,
    Route,
    Grid,
    Arc,
}
