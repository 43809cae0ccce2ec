//! The exact search: every state that the player can reach, found by the real step.
//!
//! For each [`Mode`] it keeps the reachable positions as spans. It walks the ground as far as it
//! goes, sweeps the air in the order of a flight so that each mode is met once a round, and passes
//! on only what is new.

mod cuts;
#[cfg(test)]
mod listing;
mod relax;
mod spans;
mod stepper;
mod trace;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use tilehop_core::internals::{self, Plan};
use tilehop_core::{LATTICE, Rect, Script, State, Status, Surface, TILE, Units, World};

use crate::Area;
use crate::budget::{Meter, Stop};
use crate::target::Target;
use cuts::Phase;
use spans::Span;
use stepper::{Batch, Mode, Stepper};

/// Why a search did not end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Budget(Stop),
    /// A relaxed search came near a moving platform, which it does not cover.
    Platform,
    /// A position fell between two strides. It is handled here, by starting over on the lattice.
    OffStride,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Budget(stop)
    }
}

/// An earlier visit that led to something, and where if the place is not plain from the result.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Source {
    visit: u32,
    near: Option<Units>,
}

/// States that were new when they were stepped from.
struct Visit {
    slot: u32,
    spans: Box<[Span]>,
    sources: Box<[Source]>,
}

#[derive(Default)]
struct Arrivals {
    spans: Vec<Span>,
    sources: Vec<Source>,
}

struct Slot {
    mode: Mode,
    known: Vec<Span>,
    waiting: Arrivals,
    /// Cut jumps and jumps in the air wait until plain jumps have found all the ground that they
    /// can. They are most of the modes, and this way each is met a few times, not once a round.
    variations: Arrivals,
}

/// The round; then ground before air; then the order of a flight.
type Turn = (u32, bool, Units, Units);

/// What to search.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The world that is stepped.
    pub world: &'a World,
    /// For a relaxed search `world` is still, and this is the one whose enemies and platforms it
    /// must allow for. The search then overestimates, and its runs may not be real.
    pub moving: Option<&'a World>,
    /// The search ends early once it has met all of these, if there are any.
    pub targets: &'a [Target],
}

pub struct Reach<'a> {
    scope: Scope<'a>,
    from: State,
    stepper: Stepper<'a>,
    slots: Vec<Slot>,
    slot_of: FxHashMap<Mode, u32>,
    queue: BinaryHeap<Reverse<(Turn, u32)>>,
    turn: Turn,
    with_variations: Vec<u32>,
    visits: Vec<Visit>,
    /// The contexts in which the player has died.
    died_in: Vec<bool>,
    span_count: usize,
    met: FxHashMap<Target, Source>,
}

impl<'a> Reach<'a> {
    pub fn of(scope: Scope<'a>, from: &State, meter: &mut Meter) -> Result<Self, Halt> {
        match Self::search(scope, from, likely_stride(scope.world, from), meter) {
            Err(Halt::OffStride) => Self::search(scope, from, LATTICE, meter),
            result => result,
        }
    }

    fn search(
        scope: Scope<'a>,
        from: &State,
        stride: Units,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut reach = Self {
            scope,
            from: from.clone(),
            stepper: Stepper::new(scope.world, from, stride),
            slots: Vec::new(),
            slot_of: FxHashMap::default(),
            queue: BinaryHeap::new(),
            turn: (0, false, 0, 0),
            with_variations: Vec::new(),
            visits: Vec::new(),
            died_in: Vec::new(),
            span_count: 0,
            met: FxHashMap::default(),
        };
        let (x, vx) = (from.player.x, from.player.vx);
        let mode = reach.stepper.unload(false);
        reach.arrive(mode, &[Span { vx, start: x, end: x + stride }], false, None);
        let mut batches = Default::default();
        let mut wanted = scope.targets.iter().peekable();
        while scope.targets.is_empty() || {
            while wanted.next_if(|&&target| reach.meets(target)).is_some() {}
            wanted.peek().is_some()
        } {
            if reach.queue.is_empty() {
                reach.release_variations();
            }
            let Some(Reverse((turn, slot))) = reach.queue.pop() else { break };
            reach.turn = turn;
            meter.hold(reach.bytes())?;
            reach.visit(slot, &mut batches, meter)?;
        }
        Ok(reach)
    }

    /// With room for the slack of growing vectors.
    fn bytes(&self) -> usize {
        self.span_count * size_of::<Span>() * 3 / 2
            + self.slots.len() * 2 * (size_of::<Slot>() + size_of::<Mode>() + 32)
            + self.visits.len() * 2 * (size_of::<Visit>() + 32)
            + self.stepper.context_count() * (512 + self.scope.world.stage().enemies().len() / 4)
            + self.stepper.cutter.bytes
    }

    fn arrive(&mut self, mode: Mode, spans: &[Span], is_variation: bool, source: Option<Source>) {
        let slot = *self.slot_of.entry(mode).or_insert_with(|| {
            let (waiting, variations) = Default::default();
            self.slots.push(Slot { mode, known: Vec::new(), waiting, variations });
            self.slots.len() as u32 - 1
        });
        if is_variation && self.slots[slot as usize].variations.spans.is_empty() {
            self.with_variations.push(slot);
        } else if !is_variation {
            self.enqueue(slot);
        }
        let slot = &mut self.slots[slot as usize];
        let arrivals = if is_variation { &mut slot.variations } else { &mut slot.waiting };
        self.span_count -= arrivals.spans.len();
        if arrivals.spans.len() > 256
            && arrivals.spans.len() + spans.len() > arrivals.spans.capacity()
        {
            spans::tidy(&mut arrivals.spans);
            arrivals.spans.reserve(arrivals.spans.len());
        }
        arrivals.spans.extend_from_slice(spans);
        self.span_count += arrivals.spans.len();
        if arrivals.sources.last() != source.as_ref() {
            arrivals.sources.extend(source);
        }
    }

    fn enqueue(&mut self, slot: u32) {
        let Slot { mode: Mode { player, .. }, waiting, .. } = &self.slots[slot as usize];
        if !waiting.spans.is_empty() {
            return;
        }
        let (round, was_in_air, vy, y) = self.turn;
        let turn = if player.is_grounded() || player.climbing {
            // One tick of walking after another, so that a floor is crossed as one wave.
            if was_in_air { (round + 1, false, 0, 0) } else { (round, false, vy + 1, 0) }
        } else {
            let is_behind = was_in_air && (player.vy, player.y) <= (vy, y);
            (round + u32::from(is_behind), true, player.vy, player.y)
        };
        self.queue.push(Reverse((turn, slot)));
    }

    fn release_variations(&mut self) {
        self.turn = (self.turn.0 + 1, false, 0, 0);
        for slot in std::mem::take(&mut self.with_variations) {
            self.enqueue(slot);
            let slot = &mut self.slots[slot as usize];
            slot.waiting = std::mem::take(&mut slot.variations);
        }
    }

    fn visit(
        &mut self,
        at: u32,
        batches: &mut [Vec<Batch>; 4],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let mut fresh = self.stepper.fresh_spans();
        let slot = &mut self.slots[at as usize];
        let Arrivals { spans: mut arrived, sources } = std::mem::take(&mut slot.waiting);
        meter.charge(2 + (arrived.len() + slot.known.len()) as u64 / 8)?;
        self.span_count -= arrived.len() + slot.known.len();
        spans::tidy(&mut arrived);
        spans::subtract(&arrived, &slot.known, &mut fresh);
        if !fresh.is_empty() {
            arrived.clear();
            arrived.extend(slot.known.iter().chain(&fresh));
            spans::tidy(&mut arrived);
            slot.known = arrived.as_slice().into();
        }
        self.span_count += slot.known.len() + fresh.len() + sources.len();
        let from =
            Batch { mode: slot.mode, plan: Plan::default(), is_variation: false, spans: fresh };
        if !from.spans.is_empty() {
            self.visits.push(Visit {
                slot: at,
                spans: from.spans.as_slice().into(),
                sources: sources.into(),
            });
            self.step(&from, batches, meter)?;
        }
        self.stepper.recycle(from.spans);
        Ok(())
    }

    /// One tick, phase by phase. Each phase may split a batch into several.
    fn step(
        &mut self,
        from: &Batch,
        batches: &mut [Vec<Batch>; 4],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let [ridden, steered, across, down] = batches;
        if from.mode.status == Status::Dead {
            self.die(from);
            return Ok(());
        }
        self.stepper.apply(Phase::Ride, from, ridden, meter)?;
        while let Some(mut rider) = self.next_alive(ridden, (0, 0))? {
            spans::tidy(&mut rider.spans);
            self.stepper.steer(&rider, steered, meter)?;
            while let Some(runner) = steered.pop() {
                self.stepper.apply(Phase::Across, &runner, across, meter)?;
                let speed = runner.spans.iter().fold(0, |most, span| span.vx.abs().max(most));
                while let Some(faller) = self.next_alive(across, (speed, speed))? {
                    self.stepper.apply(Phase::Down, &faller, down, meter)?;
                    while let Some(end) = self.next_alive(down, (0, faller.plan.dy.abs()))? {
                        self.arrive(
                            end.mode,
                            &end.spans,
                            end.is_variation,
                            Some(self.source(None)),
                        );
                        self.allow_stomps(&faller, &end, meter)?;
                        self.stepper.recycle(end.spans);
                    }
                    self.stepper.recycle(faller.spans);
                }
                self.stepper.recycle(runner.spans);
            }
            self.stepper.recycle(rider.spans);
        }
        Ok(())
    }

    fn source(&self, near: Option<Units>) -> Source {
        Source { visit: self.visits.len() as u32 - 1, near }
    }

    /// The next batch that is still playing, after a phase that moved it by at most `moved`.
    fn next_alive(
        &mut self,
        batches: &mut Vec<Batch>,
        moved: (Units, Units),
    ) -> Result<Option<Batch>, Halt> {
        while let Some((cell, x)) = self.stepper.collected.pop() {
            let source = self.source(Some(x));
            self.met.entry(Target::Pickup(cell)).or_insert(source);
        }
        while let Some(batch) = batches.pop() {
            self.allow_for_moving_things(&batch, moved)?;
            match batch.mode.status {
                Status::Playing => return Ok(Some(batch)),
                Status::Won => {
                    let source = self.source(Some(batch.spans[0].start));
                    self.met.entry(Target::Goal).or_insert(source);
                }
                _ => self.die(&batch),
            }
            self.stepper.recycle(batch.spans);
        }
        Ok(None)
    }

    fn has_died_in(&self, context: u32) -> bool {
        self.died_in.get(context as usize) == Some(&true)
    }

    /// Where a death leads depends on the context alone.
    fn die(&mut self, batch: &Batch) {
        if self.has_died_in(batch.mode.context) {
            return;
        }
        self.died_in.resize(self.stepper.context_count(), false);
        self.died_in[batch.mode.context as usize] = true;
        let state = self.stepper.load(batch.mode, 0, 0);
        internals::respawn(self.scope.world, state);
        let (x, stride) = (state.player.x, self.stepper.stride);
        let (mode, source) = (self.stepper.unload(true), self.source(Some(batch.spans[0].start)));
        self.arrive(mode, &[Span { vx: 0, start: x, end: x + stride }], false, Some(source));
    }

    pub fn meets(&self, target: Target) -> bool {
        self.met.contains_key(&target)
    }

    /// Input that meets the target in the stepped world. A relaxed search may have none.
    pub fn run_to(&self, target: Target, meter: &mut Meter) -> Result<Option<Script>, Stop> {
        let is_end = |state: &State| target.is_met(self.scope.world, state);
        self.met.get(&target).map_or(Ok(None), |&source| self.trace(source, is_end, meter))
    }

    /// The cells that the body overlaps in some state.
    pub fn area(&self) -> Area {
        let tuning = self.scope.world.tuning();
        let mut area = Area::empty(self.scope.world.stage());
        let mut by_rows: FxHashMap<_, Vec<Span>> = FxHashMap::default();
        for slot in &self.slots {
            let body = Rect::new(0, slot.mode.player.y, tuning.width(), tuning.height());
            let all = by_rows.entry(body.rows()).or_default();
            all.extend(slot.known.iter().map(|&span| Span { vx: 0, ..span }));
            spans::tidy(all);
        }
        for (rows, all) in by_rows {
            for span in all {
                let width = span.end - self.stepper.stride + tuning.width() - span.start;
                area.cover(Rect::new(
                    span.start,
                    rows.start() * TILE,
                    width,
                    rows.clone().count() as i32 * TILE,
                ));
            }
        }
        area
    }
}

/// The coarsest spacing that positions are likely to keep. The coarser, the fewer there are.
fn likely_stride(world: &World, from: &State) -> Units {
    let constants = internals::constants(world);
    let mut all =
        TILE | from.player.x | from.player.vx | constants.width | ((TILE - constants.width) / 2);
    all |= constants.run_speed
        | constants.acceleration
        | constants.deceleration
        | constants.air_acceleration;
    for (_, tile) in world.stage().tiles() {
        all |= if tile.surface == Surface::Ice { constants.ice_acceleration } else { 0 };
        all |= if tile.water { constants.swim_speed } else { 0 };
        all |= if tile.ladder { constants.climb_speed } else { 0 };
    }
    1 << all.trailing_zeros()
}
