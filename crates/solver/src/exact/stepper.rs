//! The real step, applied to whole sets of positions.

use rustc_hash::FxHashMap;
use tilehop_core::internals::{self, Memory};
use tilehop_core::{Cell, Point, Rect, Shape, State, Status, Units, World};

use super::alike::Alike;
use super::batch::{Batch, Context, Course, Mode};
use super::call::Effect;
use super::cuts::{Cutter, Phase};
use super::heights::Heights;
use super::spans::{self, Span};
use super::{Halt, Scope};
use crate::Area;
use crate::budget::Meter;
use crate::loosen::is_choice;
use crate::target::Target;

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
    /// A call met what is barred. So it speaks for no piece but its own.
    Barred,
}

pub struct Stepper<'a> {
    pub world: &'a World,
    pub moving: Option<&'a World>,
    pub stride: Units,
    pub may_cut: bool,
    pub steers_freely: bool,
    /// The most that dashes and triggers can add to a tick's move, along each axis.
    pub bursts: Point,
    /// The most that a floor can.
    pub conveyed: Units,
    pub has_exits: bool,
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
    /// The results of the calls of one phase, and where those of each piece are among them.
    pub(super) effects: Vec<Effect>,
    pub(super) called: Vec<Option<(u32, u32)>>,
    /// Calls beyond one a piece, that are not yet charged for.
    pub(super) extra_calls: u64,
    /// The cells of the gates that may be shut or open, if there are any.
    pub(super) may_be_shut: Option<Area>,
    pub(super) has_slopes: bool,
    /// Whether nothing in the stepped world goes by time.
    pub(super) is_still: bool,
    pub(super) alike: Alike,
    pub heights: Heights,
    spare: Vec<Vec<Span>>,
}

impl<'a> Stepper<'a> {
    pub fn new(
        Scope { world, moving, fence, steers_freely, rules, .. }: Scope<'a>,
        from: &State,
        stride: Units,
        heights: Heights,
    ) -> Self {
        let (wiring, mut may_be_shut) = (internals::wiring(world), None);
        for gate in wiring.gates.iter().filter(|gate| is_choice(wiring, gate)) {
            let cells = may_be_shut.get_or_insert_with(|| Area::empty(world.stage()));
            gate.cells.iter().for_each(|&cell| _ = cells.insert(cell));
        }
        let mut scratch = from.clone();
        if moving.is_some() {
            scratch.progress.checkpoint = None;
        }
        if rules.is_some() && scratch.facing == 0 {
            // A hook may give a dash, and the step looks for one only if the player faces a way.
            scratch.facing = 1;
        }
        Self {
            world,
            moving,
            stride,
            may_cut: fence.is_none_or(|fence| fence.may_cut),
            steers_freely,
            bursts: super::steering::bursts(world),
            conveyed: crate::grid::fastest_carry(world),
            has_exits: wiring.has_exits(),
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
            called: Vec::new(),
            extra_calls: 0,
            alike: Alike::default(),
            heights,
            is_still: internals::tracks(world).is_empty()
                && internals::patrols(world).is_empty()
                && wiring.menaces.is_empty()
                && wiring.timers().is_empty(),
            has_slopes: world
                .stage()
                .tiles()
                .any(|(_, tile)| matches!(tile.shape, Shape::Slope(..))),
            may_be_shut,
            spare: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        let marks = self.world.stage().enemies().len() / 4 + 2 * size_of_val(&*self.scratch.values);
        self.contexts.len() * (512 + marks) + self.cutter.bytes() + self.alike.bytes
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

    /// Undoes what a call has done to the context that is loaded.
    pub(super) fn reload_context(&mut self) {
        self.scratch.set_memory(&self.contexts[self.loaded as usize]);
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
        Mode { moment, context: self.loaded, depth: 0, is_loose: false, flank: None, actors: 0 }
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
        let same = |batch: &Batch| batch.course == course && batch.mode == mode;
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
        self.find_beats(phase, from, hull, speed + drift);
        let work = match self.apply_by_sorts(phase, from, (spans, hull), speed, batches)? {
            Some(work) => work,
            None => self.apply_by_pieces(phase, from, (spans, hull), speed, batches)?,
        };
        Ok(meter.charge(work + std::mem::take(&mut self.extra_calls))?)
    }

    /// With a call for each piece. Returns the work.
    fn apply_by_pieces(
        &mut self,
        phase: Phase,
        from: &Batch,
        (spans, hull): (&[Span], (Units, Units)),
        speed: Units,
        batches: &mut Vec<Batch>,
    ) -> Result<u64, Halt> {
        self.load(from.mode, 0, speed);
        self.cutter.cut(phase, &self.scratch, from.course.plan, hull, &mut self.cuts);
        self.effects.clear();
        self.called.clear();
        self.called.resize(self.cuts.len(), None);
        let mut work = 2 + (spans.len() + self.cuts.len()) as u64 / 8;
        for lane in spans::by_speed(spans) {
            let mut piece = 0;
            for span in lane {
                let mut start = span.start;
                while start < span.end {
                    while self.cuts[piece + 1] <= start {
                        piece += 1;
                    }
                    let effects = match self.called[piece] {
                        Some(effects) => effects,
                        None => {
                            let first = self.effects.len() as u32;
                            self.call(phase, from, (start, speed), batches)?;
                            work += 1;
                            *self.called[piece].insert((first, self.effects.len() as u32))
                        }
                    };
                    let part = Span { start, end: span.end.min(self.cuts[piece + 1]), ..*span };
                    self.add_results(phase, from, part, effects, batches);
                    start = part.end;
                }
            }
        }
        Ok(work)
    }

    /// Adds what each of these effects makes of `part`.
    #[inline(always)]
    pub(super) fn add_results(
        &mut self,
        phase: Phase,
        from: &Batch,
        part: Span,
        (first, last): (u32, u32),
        batches: &mut [Batch],
    ) {
        let shift = if phase == Phase::Across { part.vx + from.course.plan.drift } else { 0 };
        for at in first..last {
            let effect = self.effects[at as usize];
            let batch = &mut batches[effect.batch];
            let vx = match phase {
                Phase::Across => effect.vx,
                // The walls that a stored span senses are others now.
                Phase::Ride if effect.is_sent => part.vx & !3 | batch.mode.pack().1,
                _ => part.vx,
            };
            let moved = match effect.stop {
                Some(x) => Span { vx, start: x, end: x + self.stride },
                None => Span { vx, start: part.start + shift, end: part.end + shift },
            };
            if !effect.is_sent && !self.beats.is_empty() {
                self.look_for_danger(from.mode, (part.start, part.end), &batch.mode, moved);
            }
            spans::push(&mut batch.spans, moved);
        }
    }
}
