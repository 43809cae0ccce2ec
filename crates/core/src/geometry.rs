//! Lengths, cells and boxes. The origin is the top left and y grows downward.

use core::ops::RangeInclusive;

/// A length, or a speed in length a tick. A tile is [`TILE`] units.
pub type Units = i32;

/// A count of steps of the simulation.
pub type Ticks = u32;

const TILE_BITS: u32 = 12;

/// The side of a tile, whatever its art's size in pixels.
pub const TILE: Units = 1 << TILE_BITS;

/// The player's and platforms' horizontal positions and speeds are multiples of this.
pub const LATTICE: Units = TILE / 128;

/// The column or row that holds a coordinate. It floors, so -1 is in cell -1.
#[inline]
pub const fn cell_of(coordinate: Units) -> i32 {
    coordinate >> TILE_BITS
}

/// The nearest multiple of `step`, alike on both sides of zero.
pub(crate) const fn round_to(value: Units, step: Units) -> Units {
    value.signum() * (value.saturating_abs().saturating_add(step / 2) / step * step)
}

/// A place in the grid, counted from 0. Cells order as text is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// Grows downward.
    pub row: i32,
    /// Grows to the right.
    pub column: i32,
}

impl Cell {
    /// The cell at `column` and `row`.
    #[inline]
    pub const fn new(column: i32, row: i32) -> Self {
        Self { row, column }
    }

    /// The cell so many columns and rows away.
    #[must_use]
    #[inline]
    pub const fn offset(self, columns: i32, rows: i32) -> Self {
        Self::new(self.column + columns, self.row + rows)
    }

    /// The space that it covers.
    #[inline]
    pub const fn rect(self) -> Rect {
        Rect::new(self.column * TILE, self.row * TILE, TILE, TILE)
    }

    /// A box of this size that stands at the cell's bottom centre.
    pub const fn standing(self, width: Units, height: Units) -> Rect {
        let cell = self.rect();
        Rect::new(cell.x + (TILE - width) / 2, cell.bottom() - height, width, height)
    }
}

/// A position, or an offset from one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// Grows to the right.
    pub x: Units,
    /// Grows downward.
    pub y: Units,
}

impl Point {
    /// The point at `x` and `y`.
    pub const fn new(x: Units, y: Units) -> Self {
        Self { x, y }
    }
}

/// A half-open box: two that touch do not overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The left edge.
    pub x: Units,
    /// The top edge.
    pub y: Units,
    /// Positive.
    pub width: Units,
    /// Positive.
    pub height: Units,
}

impl Rect {
    /// The box with this top left corner and size.
    #[inline]
    pub const fn new(x: Units, y: Units, width: Units, height: Units) -> Self {
        Self { x, y, width, height }
    }

    /// The first x past the box.
    #[inline]
    pub const fn right(self) -> Units {
        self.x + self.width
    }

    /// The first y below the box.
    #[inline]
    pub const fn bottom(self) -> Units {
        self.y + self.height
    }

    /// The same box somewhere else.
    #[must_use]
    #[inline]
    pub const fn shifted(self, dx: Units, dy: Units) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// The box with `dx` more to its left and right, and `dy` more above and below.
    #[must_use]
    #[inline]
    pub const fn grown(self, dx: Units, dy: Units) -> Self {
        Self::new(self.x - dx, self.y - dy, self.width + 2 * dx, self.height + 2 * dy)
    }

    /// The smallest box around both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// Whether the two share any area.
    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        self.overlaps_in_x(other) && self.overlaps_in_y(other)
    }

    #[inline]
    pub(crate) const fn overlaps_in_x(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right()
    }

    #[inline]
    pub(crate) const fn overlaps_in_y(self, other: Self) -> bool {
        self.y < other.bottom() && other.y < self.bottom()
    }

    /// The strip one unit thick that lies against a side, outside the box.
    #[inline]
    pub(crate) const fn beyond(self, side: Side) -> Self {
        match side {
            Side::Left => Self::new(self.x - 1, self.y, 1, self.height),
            Side::Right => Self::new(self.right(), self.y, 1, self.height),
            Side::Top => Self::new(self.x, self.y - 1, self.width, 1),
            Side::Bottom => Self::new(self.x, self.bottom(), self.width, 1),
        }
    }

    /// The columns that it overlaps.
    #[inline]
    pub const fn columns(self) -> RangeInclusive<i32> {
        cell_of(self.x)..=cell_of(self.right() - 1)
    }

    /// The rows that it overlaps.
    #[inline]
    pub const fn rows(self) -> RangeInclusive<i32> {
        cell_of(self.y)..=cell_of(self.bottom() - 1)
    }

    /// The cells that it overlaps, row by row.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        // Half-open ranges compile to tighter loops than inclusive ones.
        let columns = cell_of(self.x)..cell_of(self.right() - 1) + 1;
        (cell_of(self.y)..cell_of(self.bottom() - 1) + 1)
            .flat_map(move |row| columns.clone().map(move |column| Cell::new(column, row)))
    }

    /// The cell that holds the middle of its lowest edge.
    #[inline]
    pub const fn feet_cell(self) -> Cell {
        Cell::new(cell_of(self.x + self.width / 2), cell_of(self.bottom() - 1))
    }
}

/// A side of a moving body: a body that lands is hit on its `Bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// Toward lower x.
    Left,
    /// Toward higher x.
    Right,
    /// The head.
    Top,
    /// The feet.
    Bottom,
}

/// Left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Facing {
    /// Toward lower x.
    Left,
    /// Toward higher x.
    Right,
}

impl Facing {
    /// The other way.
    #[must_use]
    pub const fn reversed(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// -1 for left, 1 for right.
    pub const fn sign(self) -> i32 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }
}
