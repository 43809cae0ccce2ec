//! What a sweep of the still world adds for enemies and menaces. Each is taken to be anywhere on its beat: it
//! may kill, it may be stomped any number of times, or it may be elsewhere.

use tilehop_core::internals::{self, ARC_GRID};
use tilehop_core::{Ability, Rect, Status, TILE, Units};

use super::batch::{Batch, Mode};
use super::cuts::Phase;
use super::spans::{self, Span};
use super::stepper::{News, Stepper};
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
        for (_, menace) in internals::wiring(moving).menaces_near(space) {
            if menace.enemy.is_none_or(|id| !self.memory(from.mode.context).stomped.contains(id)) {
                self.beats.push(menace.track.zone);
            }
        }
    }

    /// Allows a death if the box that a move really swept crosses a beat.
    #[inline]
    pub fn look_for_danger(&mut self, from: Mode, xs: (Units, Units), to: &Mode, moved: Span) {
        if self.beats.is_empty() || to.moment.status != Status::Playing {
            return;
        }
        let mut swept = self.space(from, xs).union(self.space(*to, (moved.start, moved.end)));
        // The way over a crest is higher than both of its ends.
        if self.cutter.slopes_in(swept.grown(0, 1)).next().is_some() {
            swept = swept.grown(0, self.top_speed(from) + self.bursts.x);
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
        let tuning = moving.tuning();
        let lowest = *after.mode.ys().end();
        let (from, to) = (before.player().y + tuning.height(), lowest + tuning.height());
        if to < from || internals::bars(moving, Ability::Stomp) {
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
            if let Some(over) = self.over(after, zone) {
                self.open_beat(zone);
                self.bounce_from(&over, zone.y, meter)?;
            }
        }
        for (_, menace) in internals::wiring(moving).menaces_near(feet) {
            let (zone, size) = (menace.track.zone, menace.track.home.height);
            let stomped = &self.stepper.memory(after.mode.context).stomped;
            if menace.enemy.is_none_or(|id| stomped.contains(id)) {
                continue;
            }
            // The heights at which its top is met from above.
            let (first, last) = (zone.y.max(from - size / 2), (zone.bottom() - size).min(to - 1));
            let Some(over) = self.over(after, zone).filter(|_| first <= last) else { continue };
            for top in (first - first.rem_euclid(ARC_GRID)..=last).step_by(ARC_GRID as usize) {
                self.bounce_from(&over, top, meter)?;
            }
        }
        Ok(())
    }

    /// The part of `after` that is in the columns of `zone`, at its lowest.
    fn over(&self, after: &Batch, zone: Rect) -> Option<Batch> {
        let (width, stride) = (self.scope.world.tuning().width(), self.stepper.stride);
        let [start, end] = [zone.x - width + 1, zone.right()].map(|x| spans::snap(x, stride));
        let mut over = after.with(spans::clipped(&after.spans, start, end).collect());
        (over.course.is_variation, over.course.is_widened) = (true, false);
        over.mode = over.mode.exactly_at(*after.mode.ys().end());
        (!over.spans.is_empty()).then_some(over)
    }

    fn bounce_from(&mut self, on: &Batch, top: Units, meter: &mut Meter) -> Result<(), Halt> {
        self.bounce(on, top, meter)?;
        self.bounce_under_decks(on, top - self.scope.world.tuning().height(), meter)
    }

    pub(super) fn bounce(&mut self, on: &Batch, top: Units, meter: &mut Meter) -> Result<(), Halt> {
        for batch in self.applied(Phase::Stomp(top), on, meter)? {
            self.feel_decks(&batch, meter)?;
            self.arrive(&batch);
        }
        Ok(())
    }
}
