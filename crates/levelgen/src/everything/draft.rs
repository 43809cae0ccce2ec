//! A level in the making, with a pen that moves right along the ground.

use std::ops::Range;

use fastrand::Rng;
use tilehop_core::{Cell, Edges, Feature, Foe, Item, Platform, Point, Rect, Stage, TILE, Thing};

use crate::sketch::Sketch;

const HEIGHT: i32 = 14;
const MOST_COLUMNS: i32 = 80;
/// The rows that the top of the ground keeps to.
const GROUND: Range<i32> = 4..HEIGHT - 1;

/// A place is columns ahead of the pen, and a height: the ground's top row is 0, and a player
/// stands at 1.
pub struct Draft {
    pub rng: Rng,
    pub column: i32,
    /// Whether the tuning or an item so far gives a dash.
    pub has_dash: bool,
    pub edges: Edges,
    pub platforms: Vec<Platform>,
    pub foes: Vec<Foe>,
    ground: i32,
    sketch: Sketch,
    things: Vec<(Cell, Thing)>,
    items: Vec<(Cell, Item)>,
}

impl Draft {
    pub fn new(rng: Rng, has_dash: bool) -> Self {
        let (sketch, ground) = (Sketch::new(MOST_COLUMNS, HEIGHT, '.'), GROUND.end - 1);
        let (edges, platforms, foes, things, items) = Default::default();
        let mut draft = Self {
            rng,
            column: 0,
            has_dash,
            edges,
            platforms,
            foes,
            ground,
            sketch,
            things,
            items,
        };
        draft.step(0).draw(1, 1, "P").flat(3);
        draft
    }

    pub fn among<T: Copy>(&mut self, values: &[T]) -> T {
        values[self.rng.usize(..values.len())]
    }

    pub fn one_in(&mut self, times: u8) -> bool {
        self.rng.u8(0..times) == 0
    }

    /// An id that no other piece has.
    pub fn id(&self) -> String {
        format!("c{}", self.column)
    }

    pub const fn cell(&self, ahead: i32, height: i32) -> Cell {
        Cell::new(self.column + ahead, self.ground - height)
    }

    pub const fn flat(&mut self, columns: i32) -> &mut Self {
        self.column += columns;
        self
    }

    /// Raises the ground from here on, as far as there is room.
    pub fn step(&mut self, up: i32) -> &mut Self {
        self.ground = (self.ground - up).clamp(GROUND.start, GROUND.end - 1);
        self.fill(0..MOST_COLUMNS, 1..HEIGHT, '.').fill(0..MOST_COLUMNS, -HEIGHT..1, '#')
    }

    /// Lowers the ground if that is needed for so many free rows above it.
    pub fn headroom(&mut self, rows: i32) -> &mut Self {
        self.step((self.ground - rows).min(0))
    }

    pub fn fill(&mut self, ahead: Range<i32>, heights: Range<i32>, symbol: char) -> &mut Self {
        let rows = self.ground + 1 - heights.end..self.ground + 1 - heights.start;
        self.sketch.fill(self.column + ahead.start..self.column + ahead.end, rows, symbol);
        self
    }

    pub fn draw(&mut self, ahead: i32, height: i32, symbols: &str) -> &mut Self {
        for (ahead, symbol) in (ahead..).zip(symbols.chars()) {
            self.fill(ahead..ahead + 1, height..height + 1, symbol);
        }
        self
    }

    /// A pit with no floor. The pen stays.
    pub fn sink(&mut self, columns: i32) -> &mut Self {
        self.fill(0..columns, -HEIGHT..1, '.')
    }

    pub fn put(&mut self, ahead: i32, height: i32, text: &str) -> &mut Self {
        let thing = text.parse().expect("the settings are in range");
        self.things.push((self.cell(ahead, height), thing));
        self
    }

    pub fn item(&mut self, height: i32, item: Item) -> &mut Self {
        self.has_dash |= item == Item::Dash;
        self.items.push((self.cell(0, height), item));
        self.flat(2)
    }

    /// A wall up to the ceiling, with this thing in its two lowest cells. The pen moves past it.
    pub fn wall_with(&mut self, text: &str) -> &mut Self {
        self.fill(0..1, 3..HEIGHT, '#').put(0, 1, text).put(0, 2, text).flat(1)
    }

    /// A one-way platform two tiles wide, its top at that of the cell, that goes so many tiles.
    pub fn deck(&self, height: i32, (right, up): (i32, i32)) -> Platform {
        let rect = Rect { width: 2 * TILE, height: TILE / 2, ..self.cell(0, height).rect() };
        let mut deck = Platform::new(rect, [Point::new(right * TILE, -up * TILE)]);
        deck.one_way = true;
        deck
    }

    /// Ends the level at the pen.
    pub fn finish(mut self) -> Stage {
        self.sketch.cut_at(self.column);
        let mut builder = self.sketch.builder();
        for (cell, thing) in self.things {
            builder.thing(cell, thing);
        }
        for (cell, item) in self.items {
            builder.tile(cell, Feature::Item(item).into());
        }
        for platform in self.platforms {
            builder.platform(platform);
        }
        for foe in self.foes {
            builder.foe(foe);
        }
        builder.edges(self.edges);
        builder.build().expect("every piece is valid")
    }
}
