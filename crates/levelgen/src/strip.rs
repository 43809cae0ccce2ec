//! A level that is drawn from left to right, along ground that may step up and down.

use std::ops::Range;

use tilehop_core::{Platform, Point, Rect, Stage, TILE};

use crate::sketch::Sketch;

const HEIGHT: i32 = 32;
const MOST_COLUMNS: i32 = 200;

/// Heights count from the top row of the ground, which is 0. A player stands at 1.
pub struct Strip {
    sketch: Sketch,
    /// Where the next thing is drawn.
    column: i32,
    /// The top row of the ground from there on.
    pub ground: i32,
    platforms: Vec<Platform>,
}

impl Strip {
    pub fn new() -> Self {
        let sketch = Sketch::new(MOST_COLUMNS, HEIGHT, '.');
        let mut strip = Self { sketch, column: 0, ground: 20, platforms: Vec::new() };
        strip.step(0).draw(1, ".P...");
        strip
    }

    pub const fn flat(&mut self, columns: i32) -> &mut Self {
        self.column += columns;
        self
    }

    /// Draws these at one height, and moves past them. A dot leaves its cell as it is.
    pub fn draw(&mut self, height: i32, symbols: &str) -> &mut Self {
        for symbol in symbols.chars() {
            self.fill(i32::from(symbol != '.'), height..height + 1, symbol).flat(1);
        }
        self
    }

    /// It stays where it is, as do all that follow but for `door`, `gap` and `lift`.
    pub fn fill(&mut self, columns: i32, heights: Range<i32>, symbol: char) -> &mut Self {
        let rows = self.ground + 1 - heights.end..self.ground + 1 - heights.start;
        self.sketch.fill(self.column..self.column + columns, rows, symbol);
        self
    }

    /// Raises the ground from here on.
    pub fn step(&mut self, up: i32) -> &mut Self {
        self.ground -= up;
        self.fill(MOST_COLUMNS, 1..HEIGHT, '.').fill(MOST_COLUMNS, -HEIGHT..1, '#')
    }

    pub fn pit(&mut self, columns: i32, depth: i32) -> &mut Self {
        self.fill(columns, 1 - depth..1, '.')
    }

    /// A pit with no floor.
    pub fn sink(&mut self, columns: i32) -> &mut Self {
        self.pit(columns, HEIGHT)
    }

    /// A one-way platform, three tiles wide and level with the ground, that goes this far.
    pub fn ferry(&mut self, columns: i32) -> &mut Self {
        self.platform(0, Point::new(columns * TILE, 0))
    }

    pub fn gap(&mut self, columns: i32) -> &mut Self {
        self.sink(columns).flat(columns)
    }

    /// A one-way platform that rises from just above the ground to this height.
    pub fn lift(&mut self, height: i32) -> &mut Self {
        self.platform(TILE / 2, Point::new(0, TILE / 2 - height * TILE)).flat(3)
    }

    /// In a wall that reaches the ceiling.
    pub fn door(&mut self) -> &mut Self {
        self.fill(1, 3..HEIGHT, '#').fill(1, 1..3, 'D').flat(1)
    }

    fn platform(&mut self, above: i32, stop: Point) -> &mut Self {
        let deck = Rect::new(self.column * TILE, self.ground * TILE - above, 3 * TILE, TILE / 2);
        let mut platform = Platform::new(deck, [stop]);
        platform.one_way = true;
        self.platforms.push(platform);
        self
    }

    pub fn finish(mut self) -> Stage {
        self.draw(1, "..G.");
        self.sketch.cut_at(self.column);
        let mut builder = self.sketch.builder();
        for platform in self.platforms {
            builder.platform(platform);
        }
        builder.build().expect("a strip is a valid stage")
    }
}
