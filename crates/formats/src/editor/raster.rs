//! Shapes to cells. All lengths here are in cells.

use std::ops::Range;

use tilehop_core::{Cell, Facing, Incline, Shape, TILE, Tile};

use super::point::{Bounds, Point};

/// Which of a cell's 8 by 8 sample points are covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cover(u64);

/// Where a sample lies in its sixty-fourth of the cell. Off centre, so that none is on a slope's edge.
const SAMPLE: Point = Point { x: 0.5, y: 0.4 };

impl Cover {
    /// What some outlines cover of the cell from 0, 0 to 1, 1.
    pub fn of_outlines(outlines: &[Vec<Point>]) -> Self {
        let mut all = 0;
        for outline in outlines {
            scan(outline, &Span { columns: 0..1, rows: 0..1 }, |_, cover| all |= cover.0);
        }
        Self(all)
    }

    fn of_slope(incline: Incline, up: Facing) -> Self {
        let is_under = |bit: u32| {
            let (x, y) =
                ((f64::from(bit % 8) + SAMPLE.x) / 8.0, (f64::from(bit / 8) + SAMPLE.y) / 8.0);
            let along = if up == Facing::Right { x } else { 1.0 - x };
            (1.0 - y) * f64::from(TILE) < incline.height_at((along * f64::from(TILE)) as i32).into()
        };
        Self((0..64).filter(|&bit| is_under(bit)).map(|bit| 1 << bit).sum())
    }

    pub fn share(self) -> f64 {
        f64::from(self.0.count_ones()) / 64.0
    }

    /// The shape that it is, give or take a hand's unsteadiness.
    pub fn shape(self) -> Option<Shape> {
        const SLACK: u32 = 7;
        match self.0.count_ones() {
            0..=3 => return Some(Shape::Empty),
            59.. => return Some(Shape::Solid),
            _ => {}
        }
        let distance = |shape: Shape| match shape {
            Shape::Slope(incline, up) => {
                Some(((self.0 ^ Self::of_slope(incline, up).0).count_ones(), shape))
            }
            _ => None,
        };
        let nearest = Tile::SYMBOLS.iter().filter_map(|entry| distance(entry.1.shape)).min();
        nearest.filter(|nearest| nearest.0 <= SLACK).map(|nearest| nearest.1)
    }
}

/// The outline of a floor with these heights at a cell's left and right sides.
pub(crate) fn floor_outline(left: f64, right: f64) -> Vec<Point> {
    vec![Point::new(0, 1), Point::new(0, 1.0 - left), Point::new(1, 1.0 - right), Point::new(1, 1)]
}

/// A slope's outline; none for other shapes.
pub(crate) fn slope_outline(shape: Shape) -> Option<Vec<Point>> {
    let Shape::Slope(incline, up) = shape else { return None };
    let [low, high] = [0, TILE].map(|along| f64::from(incline.height_at(along)) / f64::from(TILE));
    Some(if up == Facing::Right { floor_outline(low, high) } else { floor_outline(high, low) })
}

/// A box of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub columns: Range<i32>,
    pub rows: Range<i32>,
}

/// A whole number that is safe to add a little to.
pub(crate) fn whole(value: f64) -> i32 {
    value.floor().clamp(-1e9, 1e9) as i32
}

impl Span {
    pub fn of(cell: Cell) -> Self {
        Self { columns: cell.column..cell.column + 1, rows: cell.row..cell.row + 1 }
    }

    /// The cells that a box covers half of, each way. A thinner box keeps the cell of its middle.
    pub fn covered_by(Bounds { min, max }: Bounds) -> Self {
        let along = |low: f64, high: f64| {
            let (cells, middle) =
                (whole(low + 0.499)..whole(high + 0.499), whole((low + high) / 2.0));
            if cells.is_empty() { middle..middle + 1 } else { cells }
        };
        Self { columns: along(min.x, max.x), rows: along(min.y, max.y) }
    }

    /// The cells that a box has any part in.
    pub fn touched_by(Bounds { min, max }: Bounds) -> Self {
        Self { columns: whole(min.x)..whole(max.x.ceil()), rows: whole(min.y)..whole(max.y.ceil()) }
    }

    /// The part of it that is on a stage of this size.
    pub fn within(self, columns: i32, rows: i32) -> Self {
        let clip = |range: Range<i32>, end: i32| range.start.max(0)..range.end.min(end);
        Self { columns: clip(self.columns, columns), rows: clip(self.rows, rows) }
    }

    pub fn count(&self) -> u64 {
        self.columns.len() as u64 * self.rows.len() as u64
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let columns = self.columns.clone();
        let rows = if columns.is_empty() { 0..0 } else { self.rows.clone() };
        rows.flat_map(move |row| columns.clone().map(move |column| Cell::new(column, row)))
    }
}

pub(crate) fn is_on_grid(Bounds { min, max }: Bounds) -> bool {
    [min.x, min.y, max.x, max.y].iter().all(|edge| (edge - edge.round()).abs() < 0.02)
}

/// Calls `visit` for each cell of `span` that a polygon covers any sample of.
pub(crate) fn scan(polygon: &[Point], span: &Span, mut visit: impl FnMut(Cell, Cover)) {
    let (mut covers, mut crossings) = (vec![0u64; span.columns.len()], Vec::new());
    let samples = covers.len() as f64 * 8.0;
    for row in span.rows.clone() {
        for line in 0..8 {
            let y = f64::from(row) + (f64::from(line) + SAMPLE.y) / 8.0;
            let edges = polygon
                .iter()
                .zip(polygon.iter().cycle().skip(1))
                .filter(|(a, b)| (a.y <= y) != (b.y <= y));
            let first_sample_past = |x: f64| {
                ((x - f64::from(span.columns.start)) * 8.0 - SAMPLE.x).ceil().clamp(0.0, samples)
                    as usize
            };
            crossings.clear();
            crossings.extend(
                edges.map(|(a, b)| first_sample_past(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x))),
            );
            crossings.sort_unstable();
            for &[from, to] in crossings.as_chunks().0 {
                for (column, cover) in
                    covers.iter_mut().enumerate().take(to.div_ceil(8)).skip(from / 8)
                {
                    let below =
                        |sample: usize| (1u64 << sample.saturating_sub(column * 8).min(8)) - 1;
                    *cover |= (below(to) & !below(from)) << (line * 8);
                }
            }
        }
        for (column, cover) in
            span.columns.clone().zip(&mut covers).filter(|(_, cover)| **cover != 0)
        {
            visit(Cell::new(column, row), Cover(std::mem::take(cover)));
        }
    }
}

#[cfg(test)]
mod tests {
    use tilehop_core::scenery::Flip;

    use super::*;

    #[test]
    fn each_slope_is_recognised_from_its_outline_and_mirrors_when_flipped() {
        let mirror = Flip { horizontal: true, ..Flip::default() };
        let upturn = Flip { vertical: true, ..Flip::default() };
        let slopes =
            Tile::SYMBOLS.iter().filter_map(|entry| Some((entry.1, slope_outline(entry.1.shape)?)));
        assert_eq!(slopes.clone().count(), 6);
        for (tile, outline) in slopes {
            let shape = |flip| {
                Cover::of_outlines(&[outline.iter().map(|&point| point.flipped(flip)).collect()])
                    .shape()
            };
            assert_eq!(shape(Flip::default()), Some(tile.shape));
            assert_eq!(shape(mirror), Some(tile.mirrored().shape));
            assert_eq!(shape(upturn), None);
        }
    }

    #[test]
    fn a_half_block_is_no_slope() {
        assert_eq!(Cover::of_outlines(&[floor_outline(0.5, 0.5)]).shape(), None);
        assert_eq!(Cover::of_outlines(&[floor_outline(0.25, 0.25)]).shape(), None);
        assert_eq!(Cover::of_outlines(&[floor_outline(0.75, 0.75)]).shape(), None);
    }
}
