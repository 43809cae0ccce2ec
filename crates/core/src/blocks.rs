//! Which platforms or patrols may be in a small area, found without looking at each.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::{Rect, Units};

/// A larger stage gets larger blocks, so that filling them stays quick.
const MOST_BLOCKS: i64 = 16_384;

/// For each block of the stage, the first and the last zone that a small area from there may meet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blocks {
    ranges: Vec<Range<u32>>,
    /// An area may be this wide and this high, and still need only one look-up. The first block
    /// begins as far above and left of the stage.
    small: Units,
    columns: u32,
    rows: u32,
    /// A block's side is two to this power.
    shift: u32,
    count: usize,
}

impl Blocks {
    pub fn of(bounds: Rect, small: Units, zones: impl ExactSizeIterator<Item = Rect>) -> Self {
        let count = zones.len();
        if count == 0 {
            return Self::default();
        }
        let size =
            |shift: u32| [bounds.width, bounds.height].map(|side| ((side + small) >> shift) + 1);
        let fits = |&shift: &u32| size(shift).map(i64::from).iter().product::<i64>() <= MOST_BLOCKS;
        let shift = ((small / 2).ilog2()..30).find(fits).unwrap_or(30);
        let [columns, rows] = size(shift);
        let mut ranges = vec![0..0; (columns * rows) as usize];
        for (id, zone) in (0..).zip(zones) {
            let span = |from: Units, to: Units, count: i32| {
                (from >> shift).max(0)..=((to + small) >> shift).min(count - 1)
            };
            for row in span(zone.y, zone.bottom(), rows) {
                for column in span(zone.x, zone.right(), columns) {
                    let range = &mut ranges[(row * columns + column) as usize];
                    *range = if range.end == 0 { id } else { range.start }..id + 1;
                }
            }
        }
        Self { ranges, small, columns: columns as u32, rows: rows as u32, shift, count }
    }

    /// The numbers of all the zones that overlap `area`, and maybe of others.
    #[inline]
    pub fn near(&self, area: Rect) -> Range<usize> {
        let [column, row] =
            [area.x, area.y].map(|at| (at.wrapping_add(self.small) >> self.shift) as u32);
        if column < self.columns
            && row < self.rows
            && area.width <= self.small
            && area.height <= self.small
        {
            let range = &self.ranges[(row * self.columns + column) as usize];
            range.start as usize..range.end as usize
        } else {
            0..self.count
        }
    }
}

#[test]
fn no_zone_that_overlaps_an_area_is_left_out() {
    use crate::TILE;

    let random = &mut fastrand::Rng::with_seed(1);
    let mut rect = |side: Units, most: Units| {
        let [x, y] = [(); 2].map(|()| random.i32(-20 * TILE..side + 20 * TILE));
        Rect::new(x, y, random.i32(1..most), random.i32(1..most))
    };
    let mut overlaps = 0;
    for side in [TILE, 40 * TILE, 900 * TILE] {
        let zones: Vec<Rect> = (0..40).map(|_| rect(side, side / 4 + TILE)).collect();
        let blocks = Blocks::of(Rect::new(0, 0, side, side), 8 * TILE, zones.iter().copied());
        for area in (0..5_000).map(|_| rect(side, 10 * TILE)) {
            for id in (0..zones.len()).filter(|&id| zones[id].overlaps(area)) {
                assert!(blocks.near(area).contains(&id), "{area:?} and {:?}", zones[id]);
                overlaps += 1;
            }
        }
    }
    assert!(overlaps > 5_000, "only {overlaps} overlaps were tried");
}
