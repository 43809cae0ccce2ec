//! Slopes are solid below their floor, and a box rests on them by its uphill corner.

use super::{Sweep, Terrain};
use crate::stage::traits;
use crate::{Cell, Facing, LATTICE, Rect, Shape, Side, TILE, Units};

impl Terrain<'_> {
    /// The highest point of the slope in `cell` that is under `rect`.
    pub(crate) fn slope_top(&self, cell: Cell, rect: Rect) -> Units {
        let tile = cell.rect();
        let Shape::Slope(incline, up) = self.stage.tile(cell).shape else { return tile.y };
        let distance = match up {
            Facing::Right => rect.right() - tile.x,
            Facing::Left => tile.right() - rect.x,
        };
        tile.bottom() - incline.height_at(distance.min(TILE))
    }

    /// Whether a slope is in `path`, or right under it.
    pub(super) fn meets_slope(&self, path: Rect) -> bool {
        let path = Rect { height: path.height + 1, ..path };
        self.stage.traits_in(path) & traits::SLOPE != 0
            && self.slopes_in(path).any(|cell| self.slope_top(cell, path) < path.bottom())
    }

    fn slopes_in(&self, area: Rect) -> impl Iterator<Item = Cell> {
        area.cells().filter(|&cell| self.stage.traits(cell) & traits::SLOPE != 0)
    }

    /// Shortens a downward sweep that began at `from` to the first slope in its way.
    pub(super) fn stop_at_slopes(&self, from: Rect, mut sweep: Sweep) -> Sweep {
        let feet = Rect { y: from.bottom(), height: sweep.rect.y - from.y, ..from };
        if feet.height == 0 || self.stage.traits_in(feet) & traits::SLOPE == 0 {
            return sweep;
        }
        for cell in self.slopes_in(feet) {
            let top = self.slope_top(cell, from);
            if (from.bottom()..sweep.rect.bottom()).contains(&top) {
                sweep = Sweep::stopped(Rect { y: top - from.height, ..from }, Side::Bottom, cell);
            }
        }
        sweep
    }

    /// Moves along x one lattice line at a time. No slope is steeper than 45°, so each small move
    /// climbs or descends at most its own length, and junctions need no special case.
    pub(super) fn sweep_over_slopes(&self, mut rect: Rect, dx: Units, mut walking: bool) -> Sweep {
        let (side, facing) =
            if dx > 0 { (Side::Right, Facing::Right) } else { (Side::Left, Facing::Left) };
        let mut remaining = dx.abs();
        while remaining > 0 {
            let edge = if dx > 0 { rect.right() } else { -rect.x };
            let length = (LATTICE - edge.rem_euclid(LATTICE)).min(remaining);
            remaining -= length;
            let mut next = rect.shifted(length * facing.sign(), 0);
            if let Some(cell) = self.obstacle_in(next) {
                let lift = self.lift_for(next, facing);
                next.y -= lift;
                if lift == 0 || lift > length || self.obstacle_in(next).is_some() {
                    return Sweep::stopped(rect, side, cell);
                }
            } else if walking {
                let descent = self.sweep_y(next, length + 1, false);
                walking = descent.hit.is_some();
                if walking {
                    next = descent.rect;
                }
            }
            rect = next;
        }
        Sweep::clear(rect)
    }

    /// How far up `rect` must go to clear the slopes at its feet that rise toward `facing`.
    fn lift_for(&self, rect: Rect, facing: Facing) -> Units {
        let feet = Rect { y: rect.bottom() - LATTICE, height: LATTICE, ..rect };
        self.slopes_in(feet)
            .filter(
                |&cell| matches!(self.stage.tile(cell).shape, Shape::Slope(_, up) if up == facing),
            )
            .fold(0, |lift, cell| lift.max(rect.bottom() - self.slope_top(cell, rect)))
    }
}
