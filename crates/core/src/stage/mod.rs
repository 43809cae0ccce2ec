//! The grid and what starts on it. Immutable: what changes in play is in `State`.

mod builder;
mod error;
mod index;
mod objects;
mod omissions;
mod requirement;
mod spawns;

use alloc::collections::BTreeMap;
use alloc::string::ToString;
use alloc::vec::Vec;

pub use builder::StageBuilder;
pub use error::StageError;
pub use objects::{Field, Object};
pub use requirement::{Ability, Requirement};
pub use spawns::{Edges, Enemy, Foe, Platform};

use crate::collision::Windows;
use crate::{Cell, Checksum, Facing, Rect, TILE, Thing, Tile, Units, cell_of};
use index::Index;
use omissions::Omissions;

/// What the step asks most often about a cell, packed in a byte so that sweeps stay in cache.
pub(crate) mod traits {
    pub const SOLID: u8 = 1;
    pub const ONE_WAY: u8 = 2;
    pub const SLOPE: u8 = 4;
    /// A door or a gate: whether it blocks depends on the state.
    pub const DOOR: u8 = 8;
    pub const WATER: u8 = 16;
    pub const LADDER: u8 = 32;
    pub const FEATURE: u8 = 64;
    pub const SPECIAL_SURFACE: u8 = 128;
    pub const FLOOR: u8 = SOLID | ONE_WAY | SLOPE;
}

/// An open top ends this many rows up, so that no coordinate can overflow.
const SKY_ROWS: i32 = 65_536;
pub(crate) const SKY: Units = SKY_ROWS * TILE;

/// The way that the player faces at a spawn. A mirrored stage has always equalled its mirrored
/// drawing, so this is no part of equality or of the checksum. A state has it where it matters.
#[derive(Clone, Copy, Debug)]
struct Faces(Facing);

impl PartialEq for Faces {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A level: tiles, things, a start, enemies, moving platforms and gravity.
///
/// To its left and right is solid, and above it too unless its top is open. Below it is open,
/// unless its [`Edges`] say otherwise.
///
/// ```
/// use tilehop_core::{Cell, Stage, Tile};
///
/// let stage = Stage::from_text("
///     .P..o.G
///     ###.###
/// ")?;
/// assert_eq!(stage.start(), Cell::new(1, 0));
/// assert_eq!(stage.tile(Cell::new(-1, 0)), Tile::SOLID);
/// # Ok::<(), tilehop_core::StageError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    width: i32,
    height: i32,
    tiles: Vec<Tile>,
    traits: Vec<u8>,
    all_traits: u8,
    windows: Windows,
    index: Index,
    start: Cell,
    enemies: Vec<Enemy>,
    platforms: Vec<Platform>,
    gravity_scale: f64,
    open_top: bool,
    things: BTreeMap<Cell, Thing>,
    foes: Vec<Foe>,
    objects: Vec<Object>,
    requirements: Vec<Requirement>,
    edges: Edges,
    faces: Faces,
    omissions: Omissions,
}

impl Stage {
    /// The most columns or rows that a stage can have.
    pub const MAX_SIDE: usize = 65_536;
    /// The most cells that a stage can have.
    pub const MAX_CELLS: usize = 16_000_000;

    /// A stage drawn in [`Tile::SYMBOLS`], with `P` for the start and `E` for an enemy.
    ///
    /// # Errors
    /// As [`StageBuilder::build`].
    pub fn from_text(drawing: &str) -> Result<Self, StageError> {
        StageBuilder::from_text(drawing).build()
    }

    /// The number of columns.
    #[inline]
    pub const fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(&self) -> i32 {
        self.height
    }

    /// The space that the grid covers.
    #[inline]
    pub const fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width * TILE, self.height * TILE)
    }

    /// The cell at whose bottom centre the player starts.
    pub const fn start(&self) -> Cell {
        self.start
    }

    /// What the tuning's gravity is multiplied by here.
    pub const fn gravity_scale(&self) -> f64 {
        self.gravity_scale
    }

    /// Whether the player can go above the first row.
    pub const fn open_top(&self) -> bool {
        self.open_top
    }

    /// Where walking enemies start, in reading order.
    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies
    }

    /// The moving platforms, in the order in which they push.
    pub fn platforms(&self) -> &[Platform] {
        &self.platforms
    }

    /// The flyers and saws.
    pub fn foes(&self) -> &[Foe] {
        &self.foes
    }

    /// What its edges do.
    #[inline]
    pub const fn edges(&self) -> Edges {
        self.edges
    }

    /// The way that the player faces on appearing: where `auto_run` or a dash first takes them.
    pub const fn facing(&self) -> Facing {
        self.faces.0
    }

    /// The thing in a cell, if there is one. One that can be solid has a solid [`tile`](Self::tile).
    pub fn thing(&self, cell: Cell) -> Option<&Thing> {
        self.things.get(&cell)
    }

    /// Every thing with its cell, in reading order.
    pub fn things(&self) -> impl Iterator<Item = (Cell, &Thing)> {
        self.things.iter().map(|(&cell, thing)| (cell, thing))
    }

    /// Whether any cell or edge wins the level.
    pub const fn has_goal(&self) -> bool {
        self.index.has_goal
    }

    /// How many coins there are, loose or in blocks.
    pub fn coin_count(&self) -> usize {
        self.index.coins.len()
    }

    /// Whether the cell is in the grid.
    #[inline]
    pub const fn contains(&self, cell: Cell) -> bool {
        (cell.column as u32) < self.width as u32 && (cell.row as u32) < self.height as u32
    }

    /// The tile in any cell, inside the grid or out, as it is before play.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        if self.contains(cell) {
            self.tiles[self.offset(cell)]
        } else if self.is_boundary(cell) {
            Tile::SOLID
        } else {
            Tile::AIR
        }
    }

    /// Every cell of the grid with its tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.bounds().cells().zip(self.tiles.iter().copied())
    }

    /// The cells whose tile has this [`tag`](Tile::tag), in reading order: where your actors start,
    /// for instance. It reads the whole grid.
    pub fn tagged(&self, tag: u8) -> impl Iterator<Item = Cell> {
        self.tiles().filter(move |(_, tile)| tile.tag == tag).map(|(cell, _)| cell)
    }

    /// A builder that holds this stage, to make a changed copy from.
    pub fn to_builder(&self) -> StageBuilder {
        StageBuilder::copy_of(self, false)
    }

    /// The stage with left and right swapped. Mirrored input gives the mirrored run on it.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        StageBuilder::copy_of(self, true).assemble(self.mirror_of(self.start))
    }

    /// A portable hash of all that affects play.
    pub fn checksum(&self) -> u64 {
        let mut sum = Checksum::new();
        sum.write_all([self.width, self.height, self.start.column, self.start.row]);
        sum.write_all([
            self.gravity_scale.to_bits(),
            self.open_top.into(),
            self.enemies.len() as u64,
        ]);
        self.tiles.iter().for_each(|tile| sum.write_bytes(&tile.code()));
        for enemy in &self.enemies {
            sum.write_all([enemy.cell.column, enemy.cell.row, enemy.facing.sign()]);
        }
        self.platforms.iter().for_each(|platform| platform.write_to(&mut sum));
        for (cell, thing) in &self.things {
            sum.write_all([cell.column, cell.row]);
            sum.write_bytes(thing.to_string().as_bytes());
        }
        for foe in &self.foes {
            sum.write_bytes(&[b'f', foe.stompable.into()]);
            foe.route.write_to(&mut sum);
        }
        if self.edges != Edges::default() {
            let Edges { solid_bottom, slippery, goal } = self.edges;
            let goal = goal.map_or(0, |side| 1 + side as u8);
            sum.write_bytes(&[b'e', solid_bottom.into(), slippery.into(), goal]);
        }
        self.objects.iter().for_each(|object| object.write_to(&mut sum));
        sum.value()
    }

    #[inline]
    pub(crate) fn traits(&self, cell: Cell) -> u8 {
        if self.contains(cell) {
            self.traits[self.offset(cell)]
        } else if self.is_boundary(cell) {
            traits::SOLID
        } else {
            0
        }
    }

    /// The traits of all the cells that `area` overlaps, together.
    #[inline]
    pub(crate) fn traits_in(&self, area: Rect) -> u8 {
        let first = Cell::new(cell_of(area.x), cell_of(area.y));
        let last = Cell::new(cell_of(area.right() - 1), cell_of(area.bottom() - 1));
        let (columns, rows) = (last.column - first.column, last.row - first.row);
        if (columns as u32) < 2 && (rows as u32) < 3 && self.contains(first) && self.contains(last)
        {
            // Three rows' ends cover it, and reading one twice is cheaper than a mispredicted loop.
            let (top, span) = (self.offset(first), columns as usize);
            let ends = |down: i32| {
                let left = top + down as usize * self.width as usize;
                self.traits[left] | self.traits[left + span]
            };
            return ends(0) | ends(rows / 2) | ends(rows);
        }
        self.traits_in_any(area)
    }

    #[inline(never)]
    fn traits_in_any(&self, area: Rect) -> u8 {
        area.cells().fold(0, |all, cell| all | self.traits(cell))
    }

    /// Whether any cell of the grid has one of these traits.
    #[inline]
    pub(crate) const fn has(&self, traits: u8) -> bool {
        self.all_traits & traits != 0
    }

    #[inline]
    pub(crate) const fn windows(&self) -> &Windows {
        &self.windows
    }

    pub(crate) const fn index(&self) -> &Index {
        &self.index
    }

    pub(crate) const fn placed(&self) -> &BTreeMap<Cell, Thing> {
        &self.things
    }

    const fn mirror_of(&self, cell: Cell) -> Cell {
        Cell::new(self.width - 1 - cell.column, cell.row)
    }

    #[inline]
    const fn offset(&self, cell: Cell) -> usize {
        cell.row as usize * self.width as usize + cell.column as usize
    }

    #[inline]
    const fn is_boundary(&self, cell: Cell) -> bool {
        let ceiling = if self.open_top { -SKY_ROWS } else { 0 };
        cell.column as u32 >= self.width as u32
            || cell.row < ceiling
            || (self.edges.solid_bottom && cell.row >= self.height)
    }
}
