//! What a verdict rests on that neither the file nor a legend settles.

use tilehop_core::Cell;

use crate::finding::{Code, printable};

/// What an [`Assumption`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AssumptionKind {
    /// Where the player begins.
    Start,
    /// Where they win.
    Goal,
    /// What is solid.
    Solid,
    /// What some other tile or object is.
    Meaning,
    /// That something which is left out makes no difference.
    LeftOut,
    /// That the nearest cells will do for a shape.
    Shape,
    /// How a property is meant, such as the unit of a speed.
    Setting,
    /// That the player moves as Tilehop's own does.
    Tuning,
    /// That the nearest value which the step can have will do.
    Rounding,
}

impl AssumptionKind {
    /// Those that no meaning can settle, and that a level may therefore `accept`.
    pub(crate) const ACCEPTABLE: [Self; 3] = [Self::Shape, Self::Setting, Self::Rounding];

    /// The name used in reports and in a level's `accept` list.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Solid => "solid",
            Self::Meaning => "meaning",
            Self::LeftOut => "left-out",
            Self::Shape => "shape",
            Self::Setting => "setting",
            Self::Tuning => "tuning",
            Self::Rounding => "rounding",
        }
    }
}

/// Something that the reader had to choose, and that a verdict about the level rests on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assumption {
    /// What it is about.
    pub kind: AssumptionKind,
    /// What was chosen, and why.
    pub message: String,
    /// How to settle it.
    pub help: String,
    /// The finding that a guess is also told as.
    pub(crate) code: Code,
    /// An even sample of the cells that it concerns.
    cells: Vec<Cell>,
    /// How many cells there were, and for how many each of the sample stands.
    met: u64,
    stride: u64,
}

impl Assumption {
    const MOST_CELLS: usize = 1024;

    pub(crate) fn new(
        kind: AssumptionKind,
        message: impl AsRef<str>,
        help: impl AsRef<str>,
    ) -> Self {
        let [message, help] = [message.as_ref(), help.as_ref()].map(printable);
        Self { kind, message, help, code: Code::Guessed, cells: Vec::new(), met: 0, stride: 1 }
    }

    /// The same, for something that is known not to be played as it is in its own game.
    pub(crate) fn not_modelled(self) -> Self {
        Self { code: Code::NotModelled, ..self }
    }

    pub(crate) fn add_cell(&mut self, cell: Cell) {
        if self.met.is_multiple_of(self.stride) {
            self.cells.push(cell);
        }
        self.met += 1;
        if self.cells.len() == Self::MOST_CELLS {
            self.cells = self.cells.iter().copied().step_by(2).collect();
            self.stride *= 2;
        }
    }

    /// Whether it is a guess about the level itself. While there is one, nothing is proved to be
    /// out of reach. The others are about how the player moves, and a verdict holds as they do.
    pub const fn is_guess(&self) -> bool {
        !matches!(self.kind, AssumptionKind::Tuning | AssumptionKind::Rounding)
    }

    /// The first of the stage's cells that it concerns, if it has a place.
    pub fn cell(&self) -> Option<Cell> {
        self.cells.first().copied()
    }

    /// The one of them that is about the nearest to `cell`, with the square of its distance.
    pub(crate) fn nearest(&self, cell: Cell) -> Option<(u64, Cell)> {
        let square = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
        let distance = |at: &Cell| square(at.column, cell.column) + square(at.row, cell.row);
        self.cells.iter().map(|at| (distance(at), *at)).min()
    }
}
