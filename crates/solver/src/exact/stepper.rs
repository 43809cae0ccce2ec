//! The real step, applied to whole sets of positions.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use tilehop_core::internals::{self, Health, Memory, Moment, Plan};
use tilehop_core::{Cell, Event, Player, Point, Rect, State, Status, Units, World};

use super::cuts::{Cutter, Phase, Squeeze};
use super::flanks::Flank;
use super::spans::{self, Span};
use super::{Halt, Scope};
use crate::budget::Meter;
use crate::target::Target;

/// The number of a [`Memory`].
pub type Context = u32;

/// A state without its x, its `vx` and its coins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mode {
    pub moment: Moment,
    pub context: Context,
    /// It also stands for so many values of y below its own. The step treats them all alike.
    pub depth: Units,
    /// Whether those are part of a band, which they are widened to again after each tick.
    pub is_loose: bool,
    pub flank: Flank,
}

impl Mode {
    pub const fn player(&self) -> &Player {
        &self.moment.player
    }

    pub const fn ys(&self) -> RangeInclusive<Units> {
        self.player().y..=self.player().y + self.depth
    }

    /// The mode without the walls that it senses, and those as bits that no speed uses. A stored
    /// span has them in its `vx`, or each mode would be three. Only steering reads them.
    pub fn pack(mut self) -> (Self, Units) {
        let senses = &mut self.moment.player.senses;
        let [left, right] = [&mut senses.wall_left, &mut senses.wall_right].map(std::mem::take);
        (self, Units::from(left) | Units::from(right) << 1)
    }

    /// The whole mode of a stored span, and its true `vx`.
    pub const fn unpack(mut self, vx: Units) -> (Self, Units) {
        let senses = &mut self.moment.player.senses;
        (senses.wall_left, senses.wall_right) = (vx & 1 != 0, vx & 2 != 0);
        (self, vx & !3)
    }

    pub const fn at(mut self, ys: &RangeInclusive<Units>) -> Self {
        let is_same = *ys.start() == self.player().y && *ys.end() == *ys.start() + self.depth;
        (self.moment.player.y, self.depth) = (*ys.start(), *ys.end() - *ys.start());
        self.is_loose |= !is_same;
        self
    }

    pub const fn exactly_at(mut self, y: Units) -> Self {
        (self.moment.player.y, self.depth, self.is_loose) = (y, 0, false);
        self
    }
}

/// What a tick has decided so far, besides the mode.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Course {
    pub plan: Plan,
    /// Whether a jump was cut short or made in the air to get here.
    pub is_variation: bool,
    /// Whether a wall or water kept the fall from gaining speed.
    pub is_braked: bool,
    /// That of the mode which began the tick.
    pub flank: Flank,
}

/// States that differ only in x and `vx`, part of the way through a tick.
pub struct Batch {
    pub mode: Mode,
    pub course: Course,
    pub spans: Vec<Span>,
}

impl Batch {
    pub fn new(mode: Mode, spans: Vec<Span>) -> Self {
        Self { mode, course: Course::default(), spans }
    }

    /// The same but for its positions.
    pub const fn with(&self, spans: Vec<Span>) -> Self {
        Self { spans, ..*self }
    }
}

/// What one real call did, and so what happens to its whole piece.
#[derive(Clone, Copy)]
pub struct Effect {
    /// None if the piece is left out.
    pub batch: Option<usize>,
    pub vx: Units,
    /// Every position ends here; or else each moves by `vx`, or stays.
    pub stop: Option<Units>,
    /// Whether a trigger put them there.
    pub is_sent: bool,
}

/// What the calls have met, for the sweep to take note of.
#[derive(Clone, Copy)]
pub enum News {
    /// With an x near which it was met.
    Met(Target, Units),
    /// Something that is left out of the still world may kill, near this x.
    Danger(Context, Units),
    Checkpoint(Context, Cell),
    /// The first context led to the second.
    Change(Context, Context),
}

pub struct Stepper<'a> {
    pub world: &'a World,
    pub moving: Option<&'a World>,
    pub stride: Units,
    pub may_cut: bool,
    pub steers_freely: bool,
    /// The most that dashes and triggers can add to a tick's move, along each axis.
    pub bursts: Point,
    pub cutter: Cutter<'a>,
    pub news: Vec<News>,
    pub(super) scratch: State,
    pub(super) cuts: Vec<Units>,
    /// The fastest sideways speed, without the speed item and with it.
    pub(super) top_speeds: [Units; 2],
    /// The beats of the enemies in the rows that are being stepped.
    pub(super) beats: Vec<Rect>,
    /// The context that `scratch` holds.
    loaded: Context,
    contexts: Vec<Memory>,
    context_ids: FxHashMap<Memory, Context>,
    effects: Vec<Option<Effect>>,
    spare: Vec<Vec<Span>>,
}

impl<'a> Stepper<'a> {
    pub fn new(
        Scope { world, moving, fence, steers_freely, .. }: Scope<'a>,
        from: &State,
        stride: Units,
    ) -> Self {
        let mut scratch = from.clone();
        if moving.is_some() {
            scratch.progress.checkpoint = None;
        }
        Self {
            world,
            moving,
            stride,
            may_cut: fence.is_none_or(|fence| fence.may_cut),
            steers_freely,
            bursts: super::steering::bursts(world),
            cutter: Cutter::new(world, stride),
            news: Vec::new(),
            cuts: Vec::new(),
            top_speeds: super::steering::top_speeds(world, from),
            beats: Vec::new(),
            loaded: 0,
            contexts: vec![scratch.memory()],
            context_ids: FxHashMap::from_iter([(scratch.memory(), 0)]),
            scratch,
            effects: Vec::new(),
            spare: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        let marks = self.world.stage().enemies().len() / 4 + 2 * size_of_val(&*self.scratch.values);
        self.contexts.len() * (512 + marks) + self.cutter.bytes()
    }

    pub fn memory(&self, context: Context) -> &Memory {
        &self.contexts[context as usize]
    }

    /// A whole state from a stored span, with the coins of `base`.
    pub fn state(&self, base: &State, mode: Mode, x: Units, vx: Units) -> State {
        let (mut state, (mode, vx)) = (base.clone(), mode.unpack(vx));
        state.set_memory(self.memory(mode.context));
        state.set_moment(mode.moment);
        (state.player.x, state.player.vx) = (x, vx);
        if mode.moment.status == Status::Dead {
            state.respawn_in = base.respawn_in;
        }
        state
    }

    pub fn load_context(&mut self, context: Context) -> &mut State {
        if self.loaded != context {
            self.scratch.set_memory(&self.contexts[context as usize]);
            self.loaded = context;
        }
        &mut self.scratch
    }

    #[inline]
    pub fn load(&mut self, mode: Mode, x: Units, vx: Units) -> &mut State {
        let state = self.load_context(mode.context);
        state.set_moment(mode.moment);
        (state.player.x, state.player.vx) = (x, vx);
        state
    }

    /// The mode of the state that was loaded and then changed.
    #[inline]
    pub fn unload(&mut self) -> Mode {
        if !self.scratch.remembers(self.memory(self.loaded)) {
            self.change_context();
        }
        let mut moment = self.scratch.moment();
        (moment.player.x, moment.player.vx) = (0, 0);
        Mode { moment, context: self.loaded, depth: 0, is_loose: false, flank: None }
    }

    /// A relaxed sweep keeps checkpoints apart, or it would search the stage once for each.
    #[cold]
    fn change_context(&mut self) {
        let checkpoint = self.moving.and_then(|_| self.scratch.progress.checkpoint.take());
        let context = *self.context_ids.entry(self.scratch.memory()).or_insert_with_key(|new| {
            self.contexts.push(new.clone());
            self.contexts.len() as Context - 1
        });
        if context != self.loaded {
            self.news.push(News::Change(self.loaded, context));
        }
        self.news.extend(checkpoint.map(|cell| News::Checkpoint(context, cell)));
        self.loaded = context;
    }

    pub fn recycle(&mut self, mut spans: Vec<Span>) {
        spans.clear();
        self.spare.push(spans);
    }

    pub fn fresh_spans(&mut self) -> Vec<Span> {
        self.spare.pop().unwrap_or_default()
    }

    #[inline]
    pub fn batch_for(&mut self, batches: &mut Vec<Batch>, mode: Mode, course: Course) -> usize {
        let same = |batch: &Batch| batch.mode == mode && batch.course == course;
        batches.iter().rposition(same).unwrap_or_else(|| {
            batches.push(Batch { mode, course, spans: self.fresh_spans() });
            batches.len() - 1
        })
    }

    /// The space that the body covers at every position of `mode` from `start` up to `end`.
    #[inline]
    pub fn space(&self, mode: Mode, (start, end): (Units, Units)) -> Rect {
        let constants = internals::constants(self.world);
        let width = end - self.stride - start + constants.width;
        Rect::new(start, mode.player().y, width, constants.height + mode.depth)
    }

    /// Applies a phase that looks at the stage, and adds the results to `batches`. Their spans may
    /// need tidying.
    pub fn apply(
        &mut self,
        phase: Phase,
        from: &Batch,
        batches: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if phase == Phase::Across {
            spans::by_speed(&from.spans)
                .try_for_each(|lane| self.apply_to(phase, from, lane, batches, meter))
        } else if from.spans.is_empty() {
            Ok(())
        } else {
            self.apply_to(phase, from, &from.spans, batches, meter)
        }
    }

    /// The phase must do the same at all the speeds in `spans`, which are tidy.
    fn apply_to(
        &mut self,
        phase: Phase,
        from: &Batch,
        spans: &[Span],
        batches: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let hull = spans::hull(spans);
        let (speed, drift) = match phase {
            Phase::Across => (spans[0].vx, from.course.plan.drift),
            _ => (0, 0),
        };
        let shift = speed + drift;
        self.load(from.mode, 0, speed);
        self.cutter.cut(phase, &self.scratch, from.course.plan, hull, &mut self.cuts);
        self.find_beats(phase, from, hull, shift);
        self.effects.clear();
        self.effects.resize(self.cuts.len(), None);
        let mut work = 2 + (spans.len() + self.cuts.len()) as u64 / 8;
        for lane in spans::by_speed(spans) {
            let mut piece = 0;
            for span in lane {
                let mut start = span.start;
                while start < span.end {
                    while self.cuts[piece + 1] <= start {
                        piece += 1;
                    }
                    let effect = match self.effects[piece] {
                        Some(effect) => effect,
                        None => {
                            work += 1;
                            let effect = self.call(phase, from, start, speed, batches)?;
                            *self.effects[piece].insert(effect)
                        }
                    };
                    let end = span.end.min(self.cuts[piece + 1]);
                    let vx = match (phase, effect.batch) {
                        (Phase::Across, _) => effect.vx,
                        // The walls that a stored span senses are others now.
                        (Phase::Ride, Some(at)) if effect.is_sent => {
                            span.vx & !3 | batches[at].mode.pack().1
                        }
                        _ => span.vx,
                    };
                    let moved = match effect.stop {
                        Some(x) => Span { vx, start: x, end: x + self.stride },
                        None => Span { vx, start: start + shift, end: end + shift },
                    };
                    if let Some(batch) = effect.batch.map(|at| &mut batches[at]) {
                        if !effect.is_sent {
                            self.look_for_danger(from.mode, (start, end), batch.mode, moved);
                        }
                        spans::push(&mut batch.spans, moved);
                    }
                    start = end;
                }
            }
        }
        Ok(meter.charge(work)?)
    }

    #[inline]
    pub fn call(
        &mut self,
        phase: Phase,
        from: &Batch,
        x: Units,
        vx: Units,
        batches: &mut Vec<Batch>,
    ) -> Result<Effect, Halt> {
        self.load(from.mode, x, vx);
        let (world, state, mut course) = (self.world, &mut self.scratch, from.course);
        let wiring = internals::wiring(world);
        let unhindered = state.player.y + if phase == Phase::Down { course.plan.dy } else { 0 };
        let (mut is_sent, mut is_hurt) = (false, false);
        let events = &mut |event| {
            let target = match event {
                Event::Coin(cell) | Event::Key(cell) | Event::Item(_, cell) => Target::Pickup(cell),
                Event::Won => Target::Goal,
                Event::Custom(trigger) => Target::Trigger(trigger),
                Event::Teleported(_) => return is_sent = true,
                Event::Hurt(_) => return is_hurt = true,
                _ => return,
            };
            self.news.push(News::Met(target, x));
        };
        let drift = if phase == Phase::Across { course.plan.drift } else { 0 };
        match phase {
            Phase::Ride => world.ride(state, events),
            Phase::Across => world.move_across(state, &mut course.plan, events),
            Phase::Touch => world.move_across(state, &mut Plan { drift: 0, ..course.plan }, events),
            Phase::Down => world.move_down(state, std::mem::take(&mut course.plan), events),
            Phase::Stomp(top) => internals::stomp(world, state, top),
            Phase::Feel(contact) => internals::feel(world, state, contact),
            Phase::Fit(squeeze) => {
                let body = world.player_rect(state);
                let is_stuck = world.obstacle_in(state, body).is_some();
                // A gate waits for a body that is in it, but not for one that is pushed at it.
                let is_in_gate = || body.cells().any(|cell| wiring.gate_at(cell).is_some());
                if (squeeze != Squeeze::Harmless && (is_stuck || is_in_gate()))
                    || (squeeze == Squeeze::Pressing && world.stage().supports(body))
                {
                    self.news.push(News::Danger(from.mode.context, x));
                }
                if is_stuck {
                    return Ok(Effect { batch: None, vx, stop: None, is_sent });
                }
            }
        }
        let Player { x: to, y, vx: speed, .. } = state.player;
        if (to | speed) & (self.stride - 1) != 0 {
            return Err(Halt::OffStride);
        }
        // Whatever stops a band of heights stops all of it at one face.
        let mut mode = self.unload();
        if is_sent {
            course.flank = None;
        } else if y == unhindered {
            (mode.depth, mode.is_loose) = (from.mode.depth, from.mode.is_loose);
        }
        if is_hurt && !matches!(wiring.health, Health::Counted { .. }) {
            self.news.push(News::Danger(mode.context, x));
        }
        let batch = Some(self.batch_for(batches, mode, course));
        Ok(Effect {
            batch,
            vx: speed,
            stop: (is_sent || to != x + vx + drift).then_some(to),
            is_sent,
        })
    }
}
