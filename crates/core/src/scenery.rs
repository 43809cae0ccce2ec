//! A level's own art, as plain data: a reader fills it and a renderer draws it.
//!
//! Only the name [`Scenery`] is promised. The rest passes between our own crates, and will change
//! as editors gain features.
//!
//! Lengths here are in the art's own pixels, from the stage's top left corner. Whatever changes in
//! play (the player, enemies, moving platforms, pickups, doors, blocks) is not scenery.

use alloc::vec;
use alloc::vec::Vec;

/// The side of one square of the index, in cells.
const BUCKET_CELLS: i64 = 8;
/// A piece over more squares than this, such as a backdrop, is kept in a list of its own.
const MOST_BUCKETS: usize = 64;

/// A decoded image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Width in pixels.
    pub width: u32,
    /// Height in pixels.
    pub height: u32,
    /// Row by row, `0xAARRGGBB`, not premultiplied.
    pub pixels: Vec<u32>,
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

impl Area {
    fn right(self) -> i64 {
        i64::from(self.x) + i64::from(self.width)
    }

    fn bottom(self) -> i64 {
        i64::from(self.y) + i64::from(self.height)
    }

    fn overlaps(self, other: Self) -> bool {
        i64::from(self.x.max(other.x)) < self.right().min(other.right())
            && i64::from(self.y.max(other.y)) < self.bottom().min(other.bottom())
    }
}

/// How a sprite is turned. The diagonal flip is applied first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Swap x and y.
    pub diagonal: bool,
    /// Mirror left and right.
    pub horizontal: bool,
    /// Mirror top and bottom.
    pub vertical: bool,
}

/// One way of drawing a part of a picture. Many pieces share one, so a renderer can resample it once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    /// An index into [`Scenery::pictures`].
    pub picture: u32,
    /// The part of the picture that is drawn.
    pub source: Area,
    /// How that part is turned.
    pub flip: Flip,
    /// The width to which it is stretched, once turned.
    pub width: u32,
    /// The height to which it is stretched, once turned.
    pub height: u32,
    /// `0xAARRGGBB`, multiplied into every pixel. Its alpha is the opacity.
    pub tint: u32,
}

/// A sprite in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// An index into [`Scenery::sprites`].
    pub sprite: u32,
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
}

/// Which side of the player a piece is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Drawn before the player and everything else that changes.
    Behind,
    /// Drawn after them.
    InFront,
}

/// Collects the parts of a [`Scenery`].
#[derive(Clone, Debug)]
pub struct SceneryBuilder(Scenery);

impl SceneryBuilder {
    /// Starts the scenery of a stage of `columns` by `rows` cells, each `cell_size` pixels.
    pub fn new(columns: u32, rows: u32, cell_size: (u32, u32)) -> Self {
        Self(Scenery {
            columns,
            rows,
            cell_size: (cell_size.0.max(1), cell_size.1.max(1)),
            background: None,
            pictures: Vec::new(),
            sprites: Vec::new(),
            layers: Default::default(),
            bare: Vec::new(),
        })
    }

    /// Sets the colour behind everything, `0xAARRGGBB`.
    pub fn background(&mut self, colour: u32) {
        self.0.background = Some(colour);
    }

    /// Adds a picture and returns its index, or `None` if its pixels disagree with its size.
    pub fn picture(&mut self, picture: Picture) -> Option<u32> {
        let whole =
            picture.pixels.len() as u64 == u64::from(picture.width) * u64::from(picture.height);
        whole.then(|| {
            self.0.pictures.push(picture);
            self.0.pictures.len() as u32 - 1
        })
    }

    /// Adds a sprite and returns its index, or `None` if it is empty or leaves its picture.
    pub fn sprite(&mut self, sprite: Sprite) -> Option<u32> {
        let (picture, source) = (self.0.pictures.get(sprite.picture as usize)?, sprite.source);
        let inside = source.x.min(source.y) >= 0
            && source.right() <= picture.width.into()
            && source.bottom() <= picture.height.into();
        let empty = [source.width, source.height, sprite.width, sprite.height].contains(&0);
        (inside && !empty).then(|| {
            self.0.sprites.push(sprite);
            self.0.sprites.len() as u32 - 1
        })
    }

    /// Places a piece over the earlier ones of its depth. One with an unknown sprite is dropped.
    pub fn place(&mut self, depth: Depth, piece: Piece) {
        if (piece.sprite as usize) < self.0.sprites.len() {
            self.0.layers[depth as usize].pieces.push(piece);
        }
    }

    /// Says that the art does not picture this cell; see [`Scenery::shows`].
    pub fn leave_bare(&mut self, column: u32, row: u32) {
        if column < self.0.columns && row < self.0.rows {
            let cell = row as usize * self.0.columns as usize + column as usize;
            self.0.bare.resize(self.0.bare.len().max(cell / 64 + 1), 0);
            self.0.bare[cell / 64] |= 1 << (cell % 64);
        }
    }

    /// Indexes the pieces.
    pub fn build(self) -> Scenery {
        let mut scenery = self.0;
        let mut layers = core::mem::take(&mut scenery.layers);
        for layer in &mut layers {
            layer.index(&scenery);
        }
        scenery.layers = layers;
        scenery
    }
}

/// Pieces in drawing order, and for each square of the stage the ones that touch it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Layer {
    pieces: Vec<Piece>,
    /// Square `n` owns `members[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
    members: Vec<u32>,
    large: Vec<u32>,
}

impl Layer {
    fn index(&mut self, scenery: &Scenery) {
        let (across, down) = scenery.bucket_grid();
        self.starts = vec![0; across * down + 1];
        let small = |piece: &Piece| {
            let (count, buckets) = scenery.buckets(scenery.area_of(*piece));
            (count <= MOST_BUCKETS).then_some(buckets)
        };
        for bucket in self.pieces.iter().filter_map(small).flatten() {
            self.starts[bucket] += 1;
        }
        // Each entry becomes its square's end, and is counted back down to its start below.
        for bucket in 1..self.starts.len() {
            self.starts[bucket] += self.starts[bucket - 1];
        }
        self.members = vec![0; self.starts[across * down]];
        for (number, piece) in self.pieces.iter().enumerate().rev() {
            let Some(buckets) = small(piece) else {
                self.large.push(number as u32);
                continue;
            };
            for bucket in buckets {
                self.starts[bucket] -= 1;
                self.members[self.starts[bucket]] = number as u32;
            }
        }
    }
}

/// The art of a Tiled or LDtk level, ready to draw as a part of its [`Look`](crate::Look).
// It is indexed so that finding what is on screen costs the same on any size of map. Every index
// in it is valid, and every sprite lies inside its picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenery {
    columns: u32,
    rows: u32,
    cell_size: (u32, u32),
    background: Option<u32>,
    pictures: Vec<Picture>,
    sprites: Vec<Sprite>,
    layers: [Layer; 2],
    bare: Vec<u64>,
}

#[doc(hidden)]
impl Scenery {
    /// The width and height of one cell of the stage, in pixels.
    pub fn cell_size(&self) -> (u32, u32) {
        self.cell_size
    }

    /// The colour behind everything, `0xAARRGGBB`, if the level has one.
    pub fn background(&self) -> Option<u32> {
        self.background
    }

    /// The decoded images.
    pub fn pictures(&self) -> &[Picture] {
        &self.pictures
    }

    /// Every distinct way in which a picture is drawn.
    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    /// Whether the art stands for what is fixed in this cell (ground, ladder, water, spikes, goal).
    /// Where it does not, as for a goal that is a plain rectangle in the editor, draw the game's own.
    pub fn shows(&self, column: u32, row: u32) -> bool {
        let cell = row as usize * self.columns as usize + column as usize;
        self.bare.get(cell / 64).is_none_or(|bits| bits >> (cell % 64) & 1 == 0)
    }

    /// The pieces that overlap `view`, bottom first. `scratch` spares an allocation every frame.
    pub fn pieces_in<'a>(
        &'a self,
        depth: Depth,
        view: Area,
        scratch: &'a mut Vec<u32>,
    ) -> impl Iterator<Item = Piece> + 'a {
        let layer = &self.layers[depth as usize];
        scratch.clear();
        scratch.extend(&layer.large);
        for bucket in self.buckets(view).1 {
            scratch.extend(&layer.members[layer.starts[bucket]..layer.starts[bucket + 1]]);
        }
        scratch.sort();
        scratch.dedup();
        let pieces = scratch.iter().map(|&number| layer.pieces[number as usize]);
        pieces.filter(move |&piece| self.area_of(piece).overlaps(view))
    }

    fn area_of(&self, piece: Piece) -> Area {
        let sprite = &self.sprites[piece.sprite as usize];
        Area { x: piece.x, y: piece.y, width: sprite.width, height: sprite.height }
    }

    fn bucket_grid(&self) -> (usize, usize) {
        let squares = |cells: u32| cells.div_ceil(BUCKET_CELLS as u32).max(1) as usize;
        (squares(self.columns), squares(self.rows))
    }

    /// How many squares an area touches, and which. What is off the stage counts to the nearest.
    fn buckets(&self, area: Area) -> (usize, impl Iterator<Item = usize> + use<>) {
        let (across, down) = self.bucket_grid();
        let span = |from: i32, to: i64, cell: u32, count: usize| {
            let square =
                |at: i64| (at / (BUCKET_CELLS * i64::from(cell))).clamp(0, count as i64 - 1);
            square(from.into()) as usize..square(to - 1) as usize + 1
        };
        let columns = span(area.x, area.right(), self.cell_size.0, across);
        let rows = span(area.y, area.bottom(), self.cell_size.1, down);
        let count = columns.len() * rows.len();
        (count, rows.flat_map(move |row| columns.clone().map(move |column| row * across + column)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sprite(width: u32, height: u32) -> Sprite {
        let source = Area { x: 0, y: 0, width: 1, height: 1 };
        Sprite { picture: 0, source, flip: Flip::default(), width, height, tint: u32::MAX }
    }

    fn builder() -> SceneryBuilder {
        let mut builder = SceneryBuilder::new(200, 100, (4, 2));
        builder.picture(Picture { width: 1, height: 1, pixels: vec![0] }).unwrap();
        builder
    }

    #[test]
    fn the_index_finds_what_a_full_scan_finds_in_the_same_order() {
        let mut builder = builder();
        for (width, height) in [(4, 2), (50, 30), (700, 180)] {
            builder.sprite(sprite(width, height)).unwrap();
        }
        let piece =
            |n: i32| Piece { sprite: n as u32 % 3, x: n * 37 % 900 - 60, y: n * 53 % 260 - 40 };
        (0..500).for_each(|n| builder.place(Depth::Behind, piece(n)));
        let scenery = builder.build();
        for n in 0..200 {
            let view = Area { x: n * 71 % 950 - 100, y: n * 29 % 300 - 60, width: 80, height: 30 };
            let expected: Vec<_> =
                (0..500).map(piece).filter(|&p| scenery.area_of(p).overlaps(view)).collect();
            let found: Vec<_> = scenery.pieces_in(Depth::Behind, view, &mut Vec::new()).collect();
            assert_eq!(found, expected);
            assert_eq!(scenery.pieces_in(Depth::InFront, view, &mut Vec::new()).count(), 0);
        }
    }

    #[test]
    fn parts_that_could_not_be_drawn_are_refused() {
        let mut builder = builder();
        assert_eq!(builder.picture(Picture { width: 2, height: 1, pixels: vec![0] }), None);
        assert_eq!(builder.sprite(sprite(0, 1)), None);
        assert_eq!(builder.sprite(Sprite { picture: 1, ..sprite(1, 1) }), None);
        let source = Area { x: 1, y: 0, width: 1, height: 1 };
        assert_eq!(builder.sprite(Sprite { source, ..sprite(1, 1) }), None);
    }

    #[test]
    fn only_cells_left_bare_are_not_shown() {
        let mut builder = builder();
        builder.leave_bare(3, 7);
        let scenery = builder.build();
        assert!(!scenery.shows(3, 7));
        assert!(scenery.shows(7, 3) && scenery.shows(199, 99));
    }
}
