//! One tick of a batch, phase by phase. Each phase may split it into several.

use tilehop_core::internals::{self, Constants, Contact};
use tilehop_core::{Cell, Rect, Requirement, Status, TILE, Units, cell_of};

use super::batch::{Actors, Batch, Mode};
use super::cuts::{Phase, Squeeze};
use super::spans::{self, Span};
use super::stepper::News;
use super::store::Source;
use super::{Fence, Halt, Reach};
use crate::budget::Meter;
use crate::search::moves::steering;
use crate::target::{Target, holds_on};

impl Reach<'_> {
    /// Starts from the state that the stepper holds.
    pub(super) fn appear(
        &mut self,
        actors: Actors,
        source: Option<Source>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (player, stride) = (self.stepper.scratch.player, self.stepper.stride);
        let vx = if self.scope.steers_freely { 0 } else { player.vx };
        let first = Span { vx, start: player.x, end: player.x + stride };
        let mode = self.stepper.unload();
        self.store.add(Mode { actors, ..mode }, &[first], false, source);
        if source.is_some() && self.stepper.may_be_shut.is_some() {
            // A respawn may be on a gate, or beside one.
            for felt in self.applied(
                Phase::Feel(Contact::default()),
                &Batch::new(mode, vec![first]),
                meter,
            )? {
                self.store.add(Mode { actors, ..felt.mode }, &felt.spans, false, source);
            }
        }
        if self.scope.moving.is_some() && !self.scope.steers_freely && stride < TILE / 32 {
            // Ice or a platform can put the player on any line of the lattice. Elsewhere a runner
            // meets every fourth, and those would not join into spans.
            let end = first.end + (TILE / 32 - stride);
            for near in self.fit(&Batch::new(mode, vec![Span { end, ..first }]), meter)? {
                self.store.add(Mode { actors, ..near.mode }, &near.spans, false, source);
            }
        }
        Ok(())
    }

    pub(super) fn step(
        &mut self,
        from: Batch,
        [ridden, steered, across, down]: &mut [Vec<Batch>; 4],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (world, is_free) = (self.scope.world, self.scope.steers_freely);
        if from.spans.is_empty() {
            self.stepper.recycle(from.spans);
        } else if from.mode.moment.status != Status::Playing {
            ridden.push(from);
        } else if internals::period(world) > 1 || !internals::tracks(world).is_empty() {
            self.stepper.apply(Phase::Ride, &from, ridden, meter)?;
            self.stepper.recycle(from.spans);
        } else if !internals::wiring(world).timers().is_empty() {
            for mut later in self.applied(Phase::Ride, &from, meter)? {
                later.mode.flank = from.mode.flank;
                self.ride_decks(&later, ridden, meter)?;
                ridden.push(later);
            }
            self.stepper.recycle(from.spans);
        } else {
            self.ride_decks(&from, ridden, meter)?;
            ridden.push(from);
        }
        while let Some(rider) = self.next_alive(ridden) {
            let reach = self.stepper.steer(&rider, steering, steered, meter)?;
            self.start_dashes(&rider, steered, meter)?;
            while let Some(mut runner) = steered.pop() {
                if is_free {
                    self.keep_new_arcs(&mut runner, reach);
                }
                if runner.spans.is_empty() {
                    self.stepper.recycle(runner.spans);
                } else if is_free && !runner.course.plan.is_driven {
                    self.stepper.spread(runner, reach, across, meter)?;
                } else {
                    self.run_into_decks(&runner, across, meter)?;
                    self.stepper.apply(Phase::Across, &runner, across, meter)?;
                    self.stepper.recycle(runner.spans);
                }
                while let Some(mut faller) = self.next_alive(across) {
                    self.fall_against_decks(&faller, meter)?;
                    self.move_down(&mut faller, down, meter)?;
                    self.stepper.recycle(faller.spans);
                }
            }
            self.stepper.recycle(rider.spans);
        }
        Ok(())
    }

    /// The move along y, and the end of the tick. A band goes in parts that each end in one class.
    pub(super) fn move_down(
        &mut self,
        faller: &mut Batch,
        down: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (whole, dy) = (faller.mode, faller.course.plan.dy);
        let mut ends = whole.ys().start() + dy..=whole.ys().end() + dy;
        loop {
            if whole.depth > 0 {
                let Some(part) = self.stepper.heights.take_class(&mut ends) else { break };
                faller.mode = whole.at(&(part.start() - dy..=part.end() - dy));
            }
            self.stepper.apply(Phase::Down, faller, down, meter)?;
            while let Some(end) = self.next_alive(down) {
                self.allow_stomps(faller.mode, &end, meter)?;
                self.feel_decks(&end, meter)?;
                self.arrive(&end);
                self.stepper.recycle(end.spans);
            }
            if whole.depth == 0 {
                break;
            }
        }
        faller.mode = whole;
        Ok(())
    }

    /// Takes the states that end the engine's step.
    pub(super) fn arrive(&mut self, end: &Batch) {
        if self.scope.rules.is_some() {
            // A hook can pass any enemy, so there are no flanks.
            return self.land(end);
        }
        match self.arrive_by_beats(end) {
            Some(rest) => self.store_arrival(&end.with(rest)),
            None => self.store_arrival(end),
        }
    }

    pub(super) fn store_arrival(&mut self, end: &Batch) {
        match internals::barred(self.scope.world) {
            Some(Requirement::Touch(zone)) => self.store_spans(&self.clear_of(zone, end)),
            _ => self.store_spans(end),
        }
    }

    /// Without the positions at which the body overlaps `zone`, if it does at each of its heights.
    fn clear_of(&self, zone: Rect, end: &Batch) -> Batch {
        let (tuning, ys) = (self.scope.world.tuning(), end.mode.ys());
        if ys.start() + tuning.height() <= zone.y || *ys.end() >= zone.bottom() {
            return end.with(end.spans.clone());
        }
        let [start, stop] = [zone.x - tuning.width() + 1, zone.right()]
            .map(|x| spans::snap(x, self.stepper.stride));
        let before = spans::clipped(&end.spans, Units::MIN, start);
        let mut clear =
            end.with(before.chain(spans::clipped(&end.spans, stop, Units::MAX)).collect());
        spans::tidy(&mut clear.spans);
        clear
    }

    fn store_spans(&mut self, Batch { mode, course, spans }: &Batch) {
        if spans.is_empty() {
            return;
        }
        let (source, is_variation) = (Some(self.store.source(None)), course.is_variation);
        if let Some(fence) = self.scope.fence.filter(|_| holds_on(mode.player())) {
            let inside = self.keep_to(fence, *mode, spans);
            return self.store.add(*mode, &inside, is_variation, source);
        }
        if !mode.is_loose && !course.is_widened {
            return self.store.add(*mode, spans, is_variation, source);
        }
        // A slope treats no two heights alike, so near one they stay single.
        let margin = self.most_moved(*mode);
        let space = self.stepper.space(*mode, spans::hull(spans)).grown(margin.0, margin.1);
        let (stride, width) = (self.stepper.stride, self.scope.world.tuning().width());
        let (mut near, mut apart) = (Vec::new(), self.stepper.fresh_spans());
        for slope in self.stepper.cutter.slopes_in(space).map(|cell| cell.rect()) {
            let [start, end] = [slope.x - width - margin.0, slope.right() + margin.0];
            near.extend(spans::clipped(spans, start & -stride, spans::snap(end, stride)));
        }
        spans::tidy(&mut near);
        spans::subtract(spans, &near, &mut apart);
        if !near.is_empty() {
            mode.ys().for_each(|y| self.store.add(mode.exactly_at(y), &near, is_variation, source));
        }
        let mut ys = mode.ys();
        while let Some(band) = self.stepper.heights.take_band(&mut ys, mode.player()) {
            // Ground that does not move up or down is at one height.
            let is_loose = band.start() < band.end() || !mode.player().is_grounded();
            self.store.add(Mode { is_loose, ..mode.at(&band) }, &apart, is_variation, source);
        }
        self.stepper.recycle(apart);
    }

    /// The spans at home. The first other place that is new is noted as met.
    fn keep_to(
        &mut self,
        Fence { home, perches, known, .. }: Fence<'_>,
        mode: Mode,
        spans: &[Span],
    ) -> Vec<Span> {
        let (stage, tuning) = (self.scope.world.stage(), self.scope.world.tuning());
        let (middle, row) = (tuning.width() / 2, cell_of(mode.player().y + tuning.height() - 1));
        let snap = |x: Units| spans::snap(x - middle, self.stepper.stride);
        let mut kept = Vec::new();
        for span in spans {
            for column in
                cell_of(span.start + middle)..=cell_of(span.end - self.stepper.stride + middle)
            {
                let cell = Cell::new(column, row);
                let (start, end) =
                    (snap(cell.rect().x).max(span.start), snap(cell.rect().right()).min(span.end));
                if home.overlaps(cell.rect()) || perches.contains(cell) {
                    spans::push(&mut kept, Span { start, end, ..*span });
                } else if stage.contains(cell) && !known.contains(cell) {
                    self.met.entry(Target::Hold(cell)).or_insert(self.store.source(Some(start)));
                }
            }
        }
        kept
    }

    /// How far along x and along y the next tick can take the body and its probes, platforms apart.
    pub(super) fn most_moved(&self, mode: Mode) -> (Units, Units) {
        let constants = internals::constants(self.scope.world);
        let Constants { jump_speed, spring_speed, stroke_speed, climb_speed, .. } = *constants;
        let fall = mode.player().vy.abs()
            + constants.gravity.max(constants.fall_gravity).max(constants.water_gravity);
        let along = [fall, jump_speed, spring_speed, stroke_speed, climb_speed, TILE / 2];
        let (bursts, across) = (self.stepper.bursts, self.stepper.top_speed(mode));
        (
            across + bursts.x + TILE / 2 + 1,
            along.into_iter().fold(bursts.y, Units::max) + 2 * internals::ARC_GRID + 1,
        )
    }

    /// Whether a slope is within a tick's move of `space`.
    pub(super) fn is_near_slope(&mut self, mode: Mode, space: Rect) -> bool {
        let margin = self.most_moved(mode);
        self.stepper.cutter.slopes_in(space.grown(margin.0, margin.1)).next().is_some()
    }

    /// The part of `batch` that has room.
    pub(super) fn fit(&mut self, batch: &Batch, meter: &mut Meter) -> Result<Vec<Batch>, Halt> {
        self.applied(Phase::Fit(Squeeze::Harmless), batch, meter)
    }

    /// The living results of one phase.
    pub(super) fn applied(
        &mut self,
        phase: Phase,
        batch: &Batch,
        meter: &mut Meter,
    ) -> Result<Vec<Batch>, Halt> {
        let mut results = Vec::new();
        self.stepper.apply(phase, batch, &mut results, meter)?;
        Ok(std::iter::from_fn(|| self.next_alive(&mut results)).collect())
    }

    /// The next batch that is still playing, tidied. All else that has happened is noted.
    pub(super) fn next_alive(&mut self, batches: &mut Vec<Batch>) -> Option<Batch> {
        while let Some(news) = self.stepper.news.pop() {
            match news {
                News::Met(target, x) => {
                    self.met.entry(target).or_insert(self.store.source(Some(x)));
                }
                News::Danger(context, x) => self.respawns.die(context, self.store.source(Some(x))),
                News::Checkpoint(context, cell) => self.respawns.touch(context, cell),
                News::Change(from, to) => self.respawns.link(from, to),
                News::Barred => {}
            }
        }
        while let Some(mut batch) = batches.pop() {
            let source = self.store.source(batch.spans.first().map(|span| span.start));
            match batch.mode.moment.status {
                _ if batch.spans.is_empty() => {}
                Status::Playing => {
                    spans::tidy(&mut batch.spans);
                    return Some(batch);
                }
                Status::Won => _ = self.met.entry(Target::Goal).or_insert(source),
                _ => self.respawns.die(batch.mode.context, source),
            }
            self.stepper.recycle(batch.spans);
        }
        None
    }
}
