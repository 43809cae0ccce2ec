//! The buttons' part of a tick, and the move along x when the speed is forgotten.

use tilehop_core::internals::{self, ARC_GRID, Effect};
use tilehop_core::{Ability, Buttons, Event, Item, Point, Rect, State, Status, Units, World};

use super::Halt;
use super::batch::{Batch, Course, Mode};
use super::cuts::Phase;
use super::spans::{self, Span};
use super::stepper::Stepper;
use crate::budget::Meter;
use crate::grid::{effects, fastest_carry, gives};

/// A bound on the sideways speed, without the speed item and with it. Each use checks it.
pub fn top_speeds(world: &World, from: &State) -> [Units; 2] {
    let constants = internals::constants(world);
    let grips = constants.wall_jump || gives(world, Item::WallJump);
    let given = constants.wall_jump_speed.filter(|_| grips).into_iter().chain(constants.walk_speed);
    let mut other = given.fold(from.player.vx.abs(), Units::max);
    for (_, tile) in world.stage().tiles() {
        other = other.max(if tile.water { constants.swim_speed } else { 0 });
        other = other.max(if tile.ladder { constants.climb_speed } else { 0 });
    }
    [constants.run_speed, constants.boosted_run_speed].map(|speed| speed.max(other))
}

pub fn bursts(world: &World) -> Point {
    let dash = if world.may_dash() { internals::constants(world).dash_speed() } else { 0 };
    let throws = effects(world).map(|it| if let Effect::Throw(speed) = it { speed } else { 0 });
    Point::new(dash + fastest_carry(world), throws.fold(dash, Units::max))
}

impl Stepper<'_> {
    pub fn top_speed(&self, mode: Mode) -> Units {
        self.top_speeds[usize::from(self.memory(mode.context).progress.items.has(Item::Speed))]
    }

    /// Applies each of the `options` to stored states, and adds to `batches`. Returns the fastest
    /// that any steers sideways.
    pub fn steer<I: Iterator<Item = Buttons>>(
        &mut self,
        from: &Batch,
        options: impl Fn(&World, &State) -> I,
        batches: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<Units, Halt> {
        let (top_speed, mut reach) = (self.top_speed(from.mode), 0);
        let (is_free, heading) = (self.steers_freely, i32::from(from.mode.player().heading));
        for lane in spans::by_speed(&from.spans) {
            let (mode, vx) = from.mode.unpack(lane[0].vx);
            let mut work = 0;
            for buttons in options(self.world, self.load(mode, 0, 0)) {
                // Away from walls, the way that is held changes only the speed that is forgotten. On
                // the ground, though, letting go may keep more of it than running on does.
                let is_alike =
                    is_free && heading == 0 && lane[0].vx & 3 == 0 && !mode.player().is_grounded();
                if is_alike
                    && buttons.horizontal() <= 0
                    && !buttons.contains(Buttons::DASH)
                    && !mode.player().is_dashing()
                {
                    continue;
                }
                let fastest =
                    if buttons.horizontal() + 2 * heading < 0 { -top_speed } else { top_speed };
                self.steer_lane(
                    mode,
                    buttons,
                    if is_free { fastest } else { vx },
                    batches,
                    |spans, vx| {
                        reach = reach.max(vx.abs());
                        let vx = if is_free { 0 } else { vx };
                        // With free steering, left and right mostly come to the same.
                        let steered = lane.iter().map(|&span| Span { vx, ..span });
                        if !spans[spans.len().saturating_sub(lane.len())..]
                            .iter()
                            .copied()
                            .eq(steered.clone())
                        {
                            spans.extend(steered);
                        }
                    },
                );
                work += 4 + lane.len() as u64;
            }
            meter.charge(work / 8)?;
        }
        batches.iter_mut().for_each(|batch| spans::tidy(&mut batch.spans));
        if is_free && reach > top_speed { Err(Halt::NotCovered) } else { Ok(reach) }
    }

    /// A new arc goes on from a line of the grid, so it turns a band of heights into a few points.
    fn steer_lane(
        &mut self,
        mode: Mode,
        buttons: Buttons,
        vx: Units,
        batches: &mut Vec<Batch>,
        mut fill: impl FnMut(&mut Vec<Span>, Units),
    ) {
        let Some(whole) = self.steer_one(mode, buttons, vx) else { return };
        let mut add = |this: &mut Self, (mode, course, vx): (Mode, Course, Units)| {
            let at = this.batch_for(batches, mode, course);
            fill(&mut batches[at].spans, vx);
        };
        if !mode.is_loose {
            return add(self, whole);
        }
        let at = |this: &mut Self, y: Units| this.steer_one(mode.exactly_at(y), buttons, vx);
        let dy = |this: &mut Self, y: Units| at(this, y).map_or(0, |result| result.1.plan.dy);
        let height = internals::constants(self.world).height;
        let (mut top, bottom) = mode.ys().into_inner();
        while top <= bottom {
            let mut last = (top + (-(top + height)).rem_euclid(ARC_GRID)).min(bottom);
            let first_dy = dy(self, top);
            let is_new_arc = dy(self, last) != dy(self, last + 1) || first_dy != dy(self, last);
            if is_new_arc && first_dy == 0 {
                // A launch too weak to get above the line leaves the upper heights as they are.
                last = (top..=last).take_while(|&y| dy(self, y) == 0).last().unwrap_or(top);
            }
            if is_new_arc && first_dy != 0 {
                at(self, top).into_iter().for_each(|point| add(self, point));
            } else {
                let part = Mode { is_loose: true, ..whole.0.at(&(top..=last)) };
                add(self, (part, with_dy(whole.1, first_dy), whole.2));
            }
            top = last + 1;
        }
    }

    /// None for a press that does nothing, for a cut that is not wanted, and for what is barred.
    #[inline]
    pub(super) fn steer_one(
        &mut self,
        mode: Mode,
        buttons: Buttons,
        vx: Units,
    ) -> Option<(Mode, Course, Units)> {
        let (world, before) = (self.world, mode.player());
        let (presses, mut launched) = (buttons.contains(Buttons::JUMP), false);
        let (dashes, mut dashed) = (buttons.contains(Buttons::DASH), false);
        if before.jump.is_sustained() && !presses && !dashes && !self.may_cut {
            return None;
        }
        let barred = internals::barred(world);
        let mut is_barred = before.is_swimming() && internals::bars(world, Ability::Swim);
        let state = self.load(mode, 0, vx);
        let mut plan = world.steer(state, buttons, &mut |event| {
            launched |= matches!(event, Event::Jumped(_) | Event::Dropped);
            dashed |= matches!(event, Event::Dashed);
            is_barred |= barred.is_some_and(|it| it.is_met_by(event));
        });
        if (presses && !launched && !before.jump.is_sustained()) || dashes != dashed || is_barred {
            return None;
        }
        let mut after = state.player;
        if plan.is_driven && self.steers_freely {
            // Here the speed is known, so it need not be forgotten.
            plan.drift += std::mem::take(&mut after.vx);
        }
        let is_cut = before.jump.is_sustained() && !presses;
        let is_variation = dashed || if launched { !before.is_grounded() } else { is_cut };
        let is_widened = self.moving.is_some()
            && !plan.is_dash
            && (1..=before.vy).contains(&after.vy)
            && after.vy < internals::constants(world).max_fall_speed
            && !after.climbing;
        Some((
            self.unload().pack().0,
            Course { plan, is_variation, is_widened, flank: mode.flank },
            after.vx,
        ))
    }

    /// Moves along x by any distance up to `reach`, either way, besides the plan's drift. Every
    /// resulting `vx` is 0.
    pub fn spread(
        &mut self,
        mut from: Batch,
        reach: Units,
        batches: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let first = batches.len();
        let hull = spans::hull(&from.spans);
        let space = self.space(from.mode, hull);
        let drift = std::mem::take(&mut from.course.plan.drift);
        let reach = ((drift - reach).min(0), (drift + reach).max(0));
        if self.cutter.has_thresholds(space) {
            return self.spread_by_pieces(from, reach, batches, meter);
        }
        if self.cutter.has_features(space) {
            let mut touched = Vec::new();
            self.apply(Phase::Touch, &from, &mut touched, meter)?;
            batches.append(&mut touched);
            self.recycle(from.spans);
        } else {
            batches.push(from);
        }
        // What is between a span's ends has now been met, so only the ends need to move.
        let mut ends = self.fresh_spans();
        let mut starts = Vec::new();
        for batch in &batches[first..] {
            // A player who appears on spikes still makes this move, and may reach a goal by it.
            let mut start = batch.with(Vec::new());
            start.mode.moment.status = Status::Playing;
            ends.extend_from_slice(&batch.spans);
            starts.push((start, ends.len()));
        }
        let mut done = 0;
        for (batch, count) in starts {
            self.move_ends(&batch, &ends[done..count], reach, batches, meter)?;
            done = count;
        }
        self.recycle(ends);
        Ok(())
    }

    /// The same, where a move within a span can do what standing still in it does not.
    fn spread_by_pieces(
        &mut self,
        from: Batch,
        reach: (Units, Units),
        batches: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (mut results, mut pieces) = (Vec::new(), self.fresh_spans());
        self.apply(Phase::Touch, &from, &mut results, meter)?;
        for pair in self.cuts.windows(2) {
            pieces.extend(spans::clipped(&from.spans, pair[0], pair[1]));
        }
        self.move_ends(&from, &pieces, reach, &mut results, meter)?;
        batches.append(&mut results);
        self.recycle(pieces);
        self.recycle(from.spans);
        Ok(())
    }

    /// Moves each span's first position as far left as `reach` says, and its last as far right.
    #[inline]
    fn move_ends(
        &mut self,
        from: &Batch,
        spans: &[Span],
        (left, right): (Units, Units),
        batches: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if !spans.is_empty() {
            self.find_beats(Phase::Across, from, spans::hull(spans), right.max(-left));
        }
        for &span in spans {
            self.look_for_danger(from.mode, (span.start, span.end), &from.mode, span);
            let work = self.extend(from, span.start, left, batches)?
                + self.extend(from, span.end - self.stride, right, batches)?;
            meter.charge(work)?;
        }
        Ok(())
    }

    /// Adds each result of a move from `x` of up to `dx`. Returns the work done.
    fn extend(
        &mut self,
        from: &Batch,
        x: Units,
        dx: Units,
        batches: &mut Vec<Batch>,
    ) -> Result<u64, Halt> {
        let stride = self.stride;
        if dx == 0 {
            return Ok(0);
        }
        if dx & (stride - 1) != 0 {
            return Err(Halt::OffStride);
        }
        let (start, end) = if dx > 0 { (x + stride, x + dx + stride) } else { (x + dx, x) };
        let path = self.space(from.mode, (start, end)).grown(stride, 0);
        let feet = Rect { height: path.height + 1, ..path };
        if self.cutter.slopes_in(feet).next().is_some() {
            self.cuts.clear();
            self.cuts.extend((start..=end).step_by(stride as usize));
        } else if let Some(to) = self.plain_move(from, path, x, dx) {
            let moved = Span { vx: 0, start: to.min(x), end: to.max(x) + stride };
            if to & (stride - 1) != 0 {
                return Err(Halt::OffStride);
            } else if to != x {
                self.look_for_danger(from.mode, (x, x + stride), &from.mode, moved);
                let at = self.batch_for(batches, from.mode, from.course);
                batches[at].spans.push(moved);
            }
            return Ok(1);
        } else {
            self.load(from.mode, 0, 0);
            let plan = from.course.plan;
            self.cutter.cut(Phase::Touch, &self.scratch, plan, (start, end), &mut self.cuts);
        }
        let pieces = self.cuts.len() - 1;
        for nth in 0..pieces {
            let at = if dx > 0 { nth } else { pieces - 1 - nth };
            let (start, end) = (self.cuts[at], self.cuts[at + 1]);
            let far = if dx > 0 { end - stride } else { start };
            self.effects.clear();
            self.call(Phase::Across, from, (x, far - x), batches)?;
            for at in 0..self.effects.len() {
                let (effect, vx) = (self.effects[at], 0);
                let moved = match effect.stop {
                    Some(stop) if effect.is_sent => Span { vx, start: stop, end: stop + stride },
                    Some(stop) if dx > 0 => Span { vx, start: start.min(stop), end: stop + stride },
                    Some(stop) => Span { vx, start: stop, end: end.max(stop + stride) },
                    None => Span { vx, start, end },
                };
                let batch = &mut batches[effect.batch];
                if !effect.is_sent {
                    self.look_for_danger(from.mode, (x, x + stride), &batch.mode, moved);
                }
                batch.spans.push(moved);
            }
            if self.effects.iter().all(|effect| effect.stop.is_some()) {
                return Ok(nth as u64 + 2);
            }
        }
        Ok(pieces as u64 + 1)
    }
}

const fn with_dy(mut course: Course, dy: Units) -> Course {
    course.plan.dy = dy;
    course
}
