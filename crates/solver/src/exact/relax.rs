//! What a search of the still world adds, so that it also covers the world where things move.
//!
//! An enemy is taken to be anywhere on its beat: it may kill, it may be stomped any number of
//! times, or it may be elsewhere. A platform changes nothing until the player is near its path.

use tilehop_core::{Rect, Units, internals};

use super::cuts::Phase;
use super::stepper::Batch;
use super::{Halt, Reach, spans};
use crate::budget::Meter;

impl Reach<'_> {
    /// `batch` has just moved by at most `dx` and `dy`.
    pub(super) fn allow_for_moving_things(
        &mut self,
        batch: &Batch,
        (dx, dy): (Units, Units),
    ) -> Result<(), Halt> {
        let Some(moving) = self.scope.moving else { return Ok(()) };
        let constants = internals::constants(moving);
        let stride = self.stepper.stride;
        // A corner nudge may have moved it too, and the probes look one unit further.
        let nudge = if dy > 0 { constants.corner_correction.max(constants.width / 2) } else { 0 };
        let space = |start: Units, end: Units| {
            let body = Rect::new(
                start,
                batch.mode.player.y,
                end - stride + constants.width - start,
                constants.height,
            );
            body.grown(dx + nudge + 1, dy + 1)
        };
        let all = space(0, moving.stage().bounds().width);
        let meets =
            |zone: Rect| batch.spans.iter().any(|span| space(span.start, span.end).overlaps(zone));
        if internals::tracks(moving)
            .iter()
            .any(|track| track.zone.overlaps(all) && meets(track.zone))
        {
            return Err(Halt::Platform);
        }
        if !self.has_died_in(batch.mode.context)
            && internals::patrols_near(moving, all)
                .any(|(id, patrol)| !self.stepper.is_stomped(batch.mode, id) && meets(patrol.zone))
        {
            self.die(batch);
        }
        Ok(())
    }

    /// Adds the bounces that could end the move from `before` to `after`.
    pub(super) fn allow_stomps(
        &mut self,
        before: &Batch,
        after: &Batch,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let Some(moving) = self.scope.moving else { return Ok(()) };
        let (tuning, stride) = (moving.tuning(), self.stepper.stride);
        let (from, to) =
            (before.mode.player.y + tuning.height(), after.mode.player.y + tuning.height());
        if to < from {
            return Ok(());
        }
        let feet = Rect::new(0, from - 1, moving.stage().bounds().width, to - from + 1);
        let mut last = None;
        for (id, patrol) in internals::patrols_near(moving, feet) {
            let zone = patrol.zone;
            if from > zone.y + zone.height / 2
                || self.stepper.is_stomped(after.mode, id)
                || last.replace(zone) == Some(zone)
            {
                continue;
            }
            let (start, end) = (
                (zone.x - tuning.width() + stride) & -stride,
                (zone.right() + stride - 1) & -stride,
            );
            let mut over =
                Batch { spans: spans::clipped(&after.spans, start, end).collect(), ..*after };
            if !over.spans.is_empty() {
                spans::tidy(&mut over.spans);
                let mut bounced = Vec::new();
                self.stepper.apply(Phase::Stomp(zone.y), &over, &mut bounced, meter)?;
                while let Some(batch) = self.next_alive(&mut bounced, (0, zone.height))? {
                    self.arrive(batch.mode, &batch.spans, true, Some(self.source(None)));
                }
            }
        }
        Ok(())
    }
}
