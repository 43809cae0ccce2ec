//! A set of a stage's cells.

use tilehop_core::{Cell, Rect, Stage};

/// A set of a stage's cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    width: i32,
    height: i32,
    words: Vec<u64>,
}

impl Area {
    pub(crate) fn empty(stage: &Stage) -> Self {
        let (width, height) = (stage.width(), stage.height());
        Self { width, height, words: vec![0; (width as usize * height as usize).div_ceil(64)] }
    }

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.bit(cell).is_some_and(|bit| self.words[bit / 64] >> (bit % 64) & 1 == 1)
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let filled = self.words.iter().enumerate().filter(|&(_, &word)| word != 0);
        filled.flat_map(move |(at, &word)| {
            let bits = (0..64)
                .filter(move |bit| word >> bit & 1 == 1)
                .map(move |bit| at as i32 * 64 + bit);
            bits.map(|bit| Cell::new(bit % self.width, bit / self.width))
        })
    }

    /// Returns whether it is new. A cell outside the stage is left out.
    #[inline]
    pub(crate) fn insert(&mut self, cell: Cell) -> bool {
        self.bit(cell).is_some_and(|bit| {
            let (word, mask) = (&mut self.words[bit / 64], 1 << (bit % 64));
            std::mem::replace(word, *word | mask) & mask == 0
        })
    }

    #[inline]
    pub(crate) fn cover(&mut self, rect: Rect) {
        for row in rect.rows() {
            for column in rect.columns() {
                self.insert(Cell::new(column, row));
            }
        }
    }

    /// Adds the cells of another area of the same stage.
    pub(crate) fn add(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, more)| *word |= more);
    }

    #[inline]
    fn bit(&self, cell: Cell) -> Option<usize> {
        let inside =
            (cell.column as u32) < self.width as u32 && (cell.row as u32) < self.height as u32;
        inside.then(|| (cell.row * self.width + cell.column) as usize)
    }
}
