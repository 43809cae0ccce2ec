//! A hundred flights pass each line of the grid, and a cut, a jump in the air or a dash begins the
//! same arc from all of them. So each is made only from the positions that it has not been made from.

use tilehop_core::internals::{self, ARC_GRID};
use tilehop_core::{Buttons, Rect, TILE, Units};

use super::batch::{Batch, Mode};
use super::spans::{self, Span};
use super::{Halt, Reach};
use crate::budget::Meter;
use crate::search::moves::{can_dash, dashes};

impl Reach<'_> {
    /// Adds to `steered` each dash from `from` that is new.
    pub(super) fn start_dashes(
        &mut self,
        from: &Batch,
        steered: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (world, mode) = (self.scope.world, from.mode);
        if !world.may_dash() || !can_dash(world, self.stepper.load(mode, 0, 0)) {
            return Ok(());
        }
        // A dash forgets the speed and the walls, so one way tells whether all eight are new.
        let Some((dashing, course, _)) =
            self.stepper.steer_one(mode, Buttons::DASH | Buttons::RIGHT, 0)
        else {
            return Ok(());
        };
        let mut probe = Batch { mode: dashing, course, spans: self.stepper.fresh_spans() };
        probe.spans.extend(from.spans.iter().map(|&span| Span { vx: 0, ..span }));
        spans::tidy(&mut probe.spans);
        // A slow dash may not get past a line of the grid, and a fast one goes by lines of its own.
        let constants = internals::constants(world);
        let slowest = constants.dash_length(true) / i32::from(constants.dash_ticks);
        if !mode.is_loose && slowest > 2 * ARC_GRID && constants.dash_speed() <= TILE / 2 {
            self.keep_new(&mut probe, 0);
        }
        if !probe.spans.is_empty() {
            probe.mode = mode;
            self.stepper.steer(&probe, |_, _| dashes(), steered, meter)?;
        }
        self.stepper.recycle(probe.spans);
        Ok(())
    }

    /// Takes out the positions from which this cut or jump in the air has been made before, with
    /// the same `reach` along x.
    pub(super) fn keep_new_arcs(&mut self, batch: &mut Batch, reach: Units) {
        let Batch { mode, course, .. } = batch;
        if course.is_variation && course.plan.dy < 0 && !course.plan.is_dash && !mode.is_loose {
            self.keep_new(batch, reach);
        }
    }

    fn keep_new(&mut self, Batch { mode, course, spans }: &mut Batch, reach: Units) {
        let space = self.stepper.space(*mode, spans::hull(spans));
        if self.is_near_slope(*mode, space) || self.is_near_moving(*mode, space) {
            return;
        }
        let (top, mut course) = (*self.stepper.heights.class_of(space.y).start(), *course);
        course.plan.dy += space.y - top;
        let known = self
            .begun
            .entry((Mode { actors: self.party, ..mode.exactly_at(top) }, course, reach))
            .or_default();
        if spans.iter().all(|&span| spans::covers(known, span)) {
            return spans.clear();
        }
        let mut new = self.stepper.fresh_spans();
        spans::subtract(spans, known, &mut new);
        known.extend_from_slice(&new);
        spans::tidy(known);
        self.stepper.recycle(std::mem::replace(spans, new));
    }

    /// Whether a platform or an enemy is within a tick's move of `space`, whose exact height may
    /// then matter.
    fn is_near_moving(&self, mode: Mode, space: Rect) -> bool {
        let (world, margin) =
            (self.scope.moving.unwrap_or(self.scope.world), self.most_moved(mode));
        let near = space.grown(margin.0, margin.1);
        let may_stomp = mode.player().is_dashing() || self.scope.moving.is_none();
        internals::tracks_near(world, near).next().is_some()
            || (may_stomp && internals::patrols_near(world, near).next().is_some())
            || internals::wiring(world).menaces_near(near).next().is_some()
    }
}
