//! An enemy that cannot be stomped cannot be passed either, however it is timed.
//!
//! A player who comes to a beat from the left, and stays too low to stomp, stays left of its
//! enemies. So they get no further than where an enemy at the far end would touch them. What lies
//! beyond is put aside until some state can stomp there.

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_core::internals::{self, Health};
use tilehop_core::{Facing, Rect, TILE, Units};

use super::Reach;
use super::batch::{Batch, Mode};
use super::spans::{self, Span};

/// The side of its enemies that the player is on, for the beat of the enemy with this id.
pub type Flank = Option<(u32, Facing)>;

#[derive(Default)]
pub struct Flanks {
    /// The beats on which an enemy may have been stomped.
    open: FxHashSet<Rect>,
    aside: FxHashMap<Rect, Vec<Batch>>,
}

impl Reach<'_> {
    /// How far the player can move in a tick, if that and an enemy's step cannot swap their sides.
    /// With health to lose, anything can.
    fn stride_near_enemies(&self, mode: Mode) -> Option<Units> {
        let constants = internals::constants(self.scope.world);
        let nudge = constants.corner_correction.max(constants.width / 2);
        let most = self.stepper.top_speed(mode).max(constants.boosted_run_speed)
            + self.stepper.bursts.x
            + nudge;
        (most + constants.enemy_speed < constants.width + constants.enemy_size
            && internals::wiring(self.scope.world).health == Health::Fatal)
            .then_some(most)
    }

    /// Stores the states of `end` that are by a beat which bars the way, each with its flank.
    /// Returns the others, if there were any such.
    pub(super) fn arrive_by_beats(&mut self, end: &Batch) -> Option<Vec<Span>> {
        let moving = self.scope.moving.filter(|_| !end.spans.is_empty())?;
        let (margin, tuning) = (self.stride_near_enemies(end.mode)?, moving.tuning());
        let (ys, stride) = (end.mode.ys(), self.stepper.stride);
        let space = self.stepper.space(end.mode, spans::hull(&end.spans)).grown(margin + 1, 0);
        let (mut rest, mut first, mut done) = (None::<Vec<Span>>, (0, Rect::default()), None);
        for (id, patrol) in internals::patrols_near(moving, space) {
            let zone = patrol.zone;
            first = if first.1 == zone { first } else { (id as u32, zone) };
            let is_level = ys.start() + tuning.height() > zone.y + zone.height / 2
                && *ys.end() < zone.bottom();
            // A platform's push is not tested against enemies.
            let by_platform =
                zone.grown(tuning.width() + margin + 2 * TILE, tuning.height() + 2 * TILE);
            if !is_level
                || done == Some(zone)
                || self.flanks.open.contains(&zone)
                || self.stepper.memory(end.mode.context).stomped.contains(id)
                || internals::tracks_near(moving, by_platform).next().is_some()
            {
                continue;
            }
            done = Some(zone);
            let snap = |x: Units| spans::snap(x, stride);
            let (start, stop) =
                (snap(zone.x - tuning.width() - margin), snap(zone.right() + margin + 1));
            // Those left of the first are left of the enemies, and those from the second on right.
            let (left, right, is_known) = match end.course.flank.filter(|flank| flank.0 == first.0)
            {
                Some((_, Facing::Left)) => {
                    (snap(zone.right() - zone.height - tuning.width() + 1), stop, true)
                }
                Some((_, Facing::Right)) => (start, snap(zone.x + zone.height), true),
                None => (snap(zone.x - tuning.width() + 1), snap(zone.right()), false),
            };
            let all = rest.take().unwrap_or_else(|| end.spans.clone());
            let part = |from, to| end.with(spans::clipped(&all, from, to).collect());
            for (side, mut part) in
                [(Facing::Left, part(start, left)), (Facing::Right, part(right, stop))]
            {
                part.mode.flank = Some((first.0, side));
                self.store_arrival(&part);
            }
            let between = part(left, right);
            if !is_known {
                self.store_arrival(&between);
            } else if !between.spans.is_empty() {
                self.flanks.aside.entry(zone).or_default().push(between);
            }
            let outside = spans::clipped(&all, Units::MIN, start).chain(spans::clipped(
                &all,
                stop,
                Units::MAX,
            ));
            spans::tidy(rest.insert(outside.collect()));
        }
        rest
    }

    /// From now on the enemies of this beat may be gone.
    pub(super) fn open_beat(&mut self, zone: Rect) {
        if self.flanks.open.insert(zone) {
            for batch in self.flanks.aside.remove(&zone).unwrap_or_default() {
                self.store_arrival(&batch);
            }
        }
    }
}
