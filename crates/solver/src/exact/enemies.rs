//! What a sweep of the still world adds for enemies. Each is taken to be anywhere on its beat: it
//! may kill, it may be stomped any number of times, or it may be elsewhere.

use tilehop_core::{Rect, Status, TILE, Units, internals};

use super::cuts::Phase;
use super::spans::{self, Span};
use super::stepper::{Batch, Mode, News, Stepper};
use super::{Halt, Reach};
use crate::budget::Meter;

impl Stepper<'_> {
    /// Lists the beats that a move from the positions of `hull` might cross.
    pub fn find_beats(&mut self, phase: Phase, from: &Batch, hull: (Units, Units), dx: Units) {
        self.beats.clear();
        let Some(moving) = self.moving else { return };
        let dy = match phase {
            Phase::Down => from.course.plan.dy,
            Phase::Across => dx,
            _ => return,
        };
        let space = self.space(from.mode, hull).grown(dx.abs() + TILE / 2, dy.abs());
        for (id, patrol) in internals::patrols_near(moving, space) {
            let is_there = !self.memory(from.mode.context).stomped.contains(id);
            if is_there && self.beats.last() != Some(&patrol.zone) {
                self.beats.push(patrol.zone);
            }
        }
    }

    /// Allows a death if the box that a move really swept crosses a beat.
    #[inline]
    pub fn look_for_danger(&mut self, from: Mode, xs: (Units, Units), to: Mode, moved: Span) {
        if self.beats.is_empty() || to.moment.status != Status::Playing {
            return;
        }
        let mut swept = self.space(from, xs).union(self.space(to, (moved.start, moved.end)));
        // The way over a crest is higher than both of its ends.
        if self.cutter.slopes_in(swept.grown(0, 1)).next().is_some() {
            swept = swept.grown(0, self.top_speed(from));
        }
        if let Some(beat) = self.beats.iter().find(|beat| beat.overlaps(swept)) {
            self.news.push(News::Danger(to.context, beat.x.clamp(moved.start, moved.end)));
        }
    }
}

impl Reach<'_> {
    /// Adds the bounces that could end the move from `before` to `after`.
    pub(super) fn allow_stomps(
        &mut self,
        before: Mode,
        after: &Batch,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Some(moving) = self.scope.moving else { return Ok(()) };
        let (tuning, stride) = (moving.tuning(), self.stepper.stride);
        let lowest = *after.mode.ys().end();
        let (from, to) = (before.player().y + tuning.height(), lowest + tuning.height());
        if to < from {
            return Ok(());
        }
        let space = self.stepper.space(after.mode, spans::hull(&after.spans));
        let feet = Rect { y: from - 1, height: to - from + 1, ..space };
        let mut last = None;
        for (id, patrol) in internals::patrols_near(moving, feet) {
            let zone = patrol.zone;
            if from > zone.y + zone.height / 2
                || self.stepper.memory(after.mode.context).stomped.contains(id)
                || last.replace(zone) == Some(zone)
            {
                continue;
            }
            let [start, end] =
                [zone.x - tuning.width() + 1, zone.right()].map(|x| spans::snap(x, stride));
            let mut over = after.with(spans::clipped(&after.spans, start, end).collect());
            if over.spans.is_empty() {
                continue;
            }
            self.open_beat(zone);
            (over.course.is_variation, over.course.is_braked) = (true, false);
            over.mode = over.mode.exactly_at(lowest);
            self.bounce(&over, zone.y, meter)?;
            self.bounce_under_decks(&over, zone.y - tuning.height(), meter)?;
        }
        Ok(())
    }

    pub(super) fn bounce(&mut self, on: &Batch, top: Units, meter: &mut Meter) -> Result<(), Halt> {
        for batch in self.applied(Phase::Stomp(top), on, meter)? {
            self.feel_decks(&batch, meter)?;
            self.arrive(&batch);
        }
        Ok(())
    }
}
