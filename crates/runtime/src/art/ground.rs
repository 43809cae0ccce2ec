//! A world's sheet, and how its few tiles are pieced together to meet any neighbours.

use std::sync::OnceLock;

use super::sheets::Cells;
use crate::Image;

/// Which of a cell's eight neighbours are ground too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Joins(u8);

impl Joins {
    pub const ALL: Self = Self(0xff);

    /// Asks `joined` about the neighbour at each offset.
    #[inline]
    pub fn from_fn(joined: impl Fn(i32, i32) -> bool) -> Self {
        let sides = [joined(-1, 0), joined(1, 0), joined(0, -1), joined(0, 1)];
        // A corner matters only between two joined sides, which leaves 47 cases.
        let corner = |right: usize, low: usize| {
            sides[right] && sides[2 + low] && joined(2 * right as i32 - 1, 2 * low as i32 - 1)
        };
        let corners = [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)];
        Self(sides.iter().chain(&corners).rev().fold(0, |bits, &bit| bits << 1 | u8::from(bit)))
    }

    /// Which of the sheet's first five tiles gives a quarter.
    fn source(self, right: bool, low: bool) -> usize {
        let bit = |index: usize| usize::from(self.0 >> index & 1);
        let (right, low) = (usize::from(right), usize::from(low));
        bit(right) + 2 * bit(2 + low) + bit(4 + right + 2 * low)
    }
}

/// Something long that is drawn a tile at a time.
#[derive(Clone, Copy)]
pub(crate) enum Strip {
    Ledge,
    Platform,
}

pub(crate) struct Ground {
    sources: [Image; 5],
    joined: Box<[OnceLock<Image>; 256]>,
    /// Ground with ground all round it, plain and with stones.
    pub buried: [Image; 4],
    /// 45°, low half and high half, each rising right and then rising left.
    pub slopes: [[Image; 2]; 3],
    /// What each of those adds to the tile below.
    pub below_slopes: [[Image; 2]; 3],
    /// The back of a cave: opaque, and several tiles wide so that it is drawn in long runs.
    pub wall: Image,
    strips: [[Image; 4]; 2],
    /// A solid platform's top row, and its other rows.
    pub hull: [Image; 2],
    pub plants: [Image; 6],
    pub hangers: [Image; 2],
    /// Four frames of walking, and one stomped.
    pub enemy: [Image; 5],
}

impl Ground {
    pub(super) fn cut(cells: &Cells, tile: u32) -> Self {
        use std::array::from_fn;
        let cell = |column: usize, row| cells.get(column as u32, row).resized(tile, tile);
        let both_ways = |column| [cell(column, 1), cell(column, 1).mirrored()];
        let strip = |kind: usize| {
            let halves = [cell(2 * kind, 2), cell(2 * kind + 1, 2)];
            from_fn(|ends| {
                Image::from_premultiplied(tile, tile, |x, y| {
                    halves[ends >> usize::from(2 * x >= tile) & 1].pixel(x, y)
                })
            })
        };
        let walls = [cell(6, 1), cell(7, 1)];
        Self {
            sources: from_fn(|column| cell(column, 0)),
            joined: Box::new(from_fn(|_| OnceLock::new())),
            buried: from_fn(|variant| cell(4 + variant, 0)),
            slopes: from_fn(both_ways),
            below_slopes: from_fn(|kind| both_ways(3 + kind)),
            wall: Image::from_premultiplied(8 * tile, 4 * tile, |x, y| {
                let cracked = (x / tile + 3 * (y / tile)).is_multiple_of(5);
                walls[usize::from(cracked)].pixel(x % tile, y % tile) | 0xff00_0000
            }),
            strips: from_fn(strip),
            hull: from_fn(|part| cell(4 + part, 2)),
            plants: from_fn(|column| cell(column, 3)),
            hangers: from_fn(|column| cell(6 + column, 3)),
            enemy: from_fn(|column| cell(column, 4)),
        }
    }

    /// The tile of ground that meets these neighbours.
    pub fn joined(&self, joins: Joins) -> &Image {
        self.joined[usize::from(joins.0)].get_or_init(|| {
            let tile = self.sources[0].width();
            Image::from_premultiplied(tile, tile, |x, y| {
                self.sources[joins.source(2 * x >= tile, 2 * y >= tile)].pixel(x, y)
            })
        })
    }

    /// One tile of a strip, given whether the strip goes on to each side.
    pub fn strip(&self, strip: Strip, left: bool, right: bool) -> &Image {
        &self.strips[strip as usize][usize::from(left) + 2 * usize::from(right)]
    }
}
