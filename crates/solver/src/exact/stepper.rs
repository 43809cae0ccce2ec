//! The real step, applied to whole sets of positions.

use rustc_hash::FxHashMap;
use tilehop_core::internals::{self, Marks, Plan, Progress};
use tilehop_core::{Cell, Event, Player, State, Status, Units, World};

use super::Halt;
use super::cuts::{Cutter, Phase};
use super::spans::{self, Span};
use crate::budget::Meter;
use crate::search::moves::useful_buttons;

/// A state without its x, its `vx` and its coins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mode {
    pub player: Player,
    pub status: Status,
    pub clock: u64,
    /// Which of the stepper's contexts.
    pub context: u32,
}

/// States that differ only in x and `vx`, part of the way through a tick.
pub struct Batch {
    pub mode: Mode,
    pub plan: Plan,
    /// Whether a jump was cut short or made in the air to get here.
    pub is_variation: bool,
    pub spans: Vec<Span>,
}

/// What one real call did, and so what happens to its whole piece.
#[derive(Clone, Copy)]
struct Effect {
    batch: usize,
    vx: Units,
    /// Every position ends here; or else each moves by `vx`, or stays.
    stop: Option<Units>,
}

pub struct Stepper<'a> {
    pub world: &'a World,
    pub stride: Units,
    pub cutter: Cutter<'a>,
    scratch: State,
    /// The context that `scratch` holds.
    loaded: u32,
    contexts: Vec<(Progress, Marks)>,
    context_ids: FxHashMap<(Progress, Marks), u32>,
    cuts: Vec<Units>,
    effects: Vec<Option<Effect>>,
    spare: Vec<Vec<Span>>,
    /// Pickups that were collected, each with an x near which it happened.
    pub collected: Vec<(Cell, Units)>,
}

impl<'a> Stepper<'a> {
    pub fn new(world: &'a World, from: &State, stride: Units) -> Self {
        let context = (from.progress.clone(), from.stomped.clone());
        Self {
            world,
            stride,
            cutter: Cutter::new(world, stride),
            scratch: from.clone(),
            loaded: 0,
            contexts: vec![context.clone()],
            context_ids: FxHashMap::from_iter([(context, 0)]),
            cuts: Vec::new(),
            effects: Vec::new(),
            spare: Vec::new(),
            collected: Vec::new(),
        }
    }

    pub fn context_count(&self) -> usize {
        self.contexts.len()
    }

    pub fn is_stomped(&self, mode: Mode, enemy: usize) -> bool {
        self.contexts[mode.context as usize].1.contains(enemy)
    }

    /// A whole state, with the coins of `base`.
    pub fn state(&self, base: &State, mode: Mode, x: Units, vx: Units) -> State {
        let mut state = base.clone();
        (state.progress, state.stomped) = self.contexts[mode.context as usize].clone();
        (state.player, state.status, state.clock) = (mode.player, mode.status, mode.clock);
        (state.player.x, state.player.vx) = (x, vx);
        if mode.status != Status::Dead {
            state.respawn_in = 0;
        }
        state
    }

    pub fn load(&mut self, mode: Mode, x: Units, vx: Units) -> &mut State {
        if self.loaded != mode.context {
            (self.scratch.progress, self.scratch.stomped) =
                self.contexts[mode.context as usize].clone();
            self.loaded = mode.context;
        }
        let state = &mut self.scratch;
        (state.player, state.status, state.clock) = (mode.player, mode.status, mode.clock);
        (state.player.x, state.player.vx, state.respawn_in) = (x, vx, 0);
        state
    }

    /// The mode of the state that was loaded and then changed.
    pub fn unload(&mut self, context_changed: bool) -> Mode {
        if context_changed {
            let context = (self.scratch.progress.clone(), self.scratch.stomped.clone());
            self.loaded = *self.context_ids.entry(context).or_insert_with_key(|context| {
                self.contexts.push(context.clone());
                self.contexts.len() as u32 - 1
            });
        }
        let State { mut player, status, clock, .. } = self.scratch;
        (player.x, player.vx) = (0, 0);
        Mode { player, status, clock, context: self.loaded }
    }

    pub fn recycle(&mut self, mut spans: Vec<Span>) {
        spans.clear();
        self.spare.push(spans);
    }

    pub fn fresh_spans(&mut self) -> Vec<Span> {
        self.spare.pop().unwrap_or_default()
    }

    fn batch_for(
        &mut self,
        batches: &mut Vec<Batch>,
        mode: Mode,
        plan: Plan,
        is_variation: bool,
    ) -> usize {
        let same = |batch: &Batch| {
            batch.mode == mode && batch.plan == plan && batch.is_variation == is_variation
        };
        batches.iter().rposition(same).unwrap_or_else(|| {
            batches.push(Batch { mode, plan, is_variation, spans: self.fresh_spans() });
            batches.len() - 1
        })
    }

    /// Applies every useful combination of buttons.
    pub fn steer(
        &mut self,
        from: &Batch,
        batches: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (world, before) = (self.world, from.mode.player);
        for buttons in useful_buttons(world, self.load(from.mode, 0, 0)) {
            let presses = buttons.contains(tilehop_core::Buttons::JUMP);
            meter.charge(1 + from.spans.len() as u64 / 8)?;
            for lane in spans::by_speed(&from.spans) {
                let mut launched = false;
                let state = self.load(from.mode, 0, lane[0].vx);
                let plan = world.steer(state, buttons, &mut |event| {
                    launched |= matches!(event, Event::Jumped(_) | Event::Dropped);
                });
                if presses && !launched && !before.jump.cuttable {
                    break;
                }
                let vx = state.player.vx;
                let is_variation =
                    if launched { !before.is_grounded() } else { before.jump.cuttable && !presses };
                let mode = self.unload(false);
                let at = self.batch_for(batches, mode, plan, is_variation);
                batches[at].spans.extend(lane.iter().map(|&span| Span { vx, ..span }));
            }
        }
        batches.iter_mut().for_each(|batch| spans::tidy(&mut batch.spans));
        Ok(())
    }

    /// Applies a phase that looks at the stage. `batches` must be empty.
    pub fn apply(
        &mut self,
        phase: Phase,
        from: &Batch,
        batches: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if phase == Phase::Across {
            for lane in spans::by_speed(&from.spans) {
                self.apply_to(phase, from, lane, batches, meter)?;
            }
            batches.iter_mut().for_each(|batch| spans::tidy(&mut batch.spans));
            Ok(())
        } else {
            self.apply_to(phase, from, &from.spans, batches, meter)
        }
    }

    /// The phase must do the same at all the speeds in `spans`.
    fn apply_to(
        &mut self,
        phase: Phase,
        from: &Batch,
        spans: &[Span],
        batches: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let hull = spans.iter().fold((Units::MAX, Units::MIN), |hull, span| {
            (hull.0.min(span.start), hull.1.max(span.end))
        });
        let shift = if phase == Phase::Across { spans[0].vx } else { 0 };
        self.load(from.mode, 0, shift);
        self.cutter.cut(phase, &self.scratch, from.plan, hull, &mut self.cuts);
        self.effects.clear();
        self.effects.resize(self.cuts.len(), None);
        let mut work = 1 + (spans.len() + self.cuts.len()) as u64 / 16;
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
                            let effect = self.call(phase, from, start, shift, batches)?;
                            *self.effects[piece].insert(effect)
                        }
                    };
                    let end = span.end.min(self.cuts[piece + 1]);
                    let vx = if phase == Phase::Across { effect.vx } else { span.vx };
                    let moved = match effect.stop {
                        Some(x) => Span { vx, start: x, end: x + self.stride },
                        None => Span { vx, start: start + shift, end: end + shift },
                    };
                    spans::push(&mut batches[effect.batch].spans, moved);
                    start = end;
                }
            }
        }
        Ok(meter.charge(work)?)
    }

    fn call(
        &mut self,
        phase: Phase,
        from: &Batch,
        x: Units,
        vx: Units,
        batches: &mut Vec<Batch>,
    ) -> Result<Effect, Halt> {
        self.load(from.mode, x, vx);
        let (world, state, mut plan) = (self.world, &mut self.scratch, from.plan);
        let mut context_changed = false;
        let events = &mut |event| match event {
            Event::Coin(cell) => self.collected.push((cell, x)),
            Event::Key(cell) | Event::Item(_, cell) => {
                self.collected.push((cell, x));
                context_changed = true;
            }
            Event::DoorOpened(_) | Event::Checkpoint(_) | Event::Stomped(_) => {
                context_changed = true
            }
            _ => {}
        };
        match phase {
            Phase::Ride => world.ride(state, events),
            Phase::Across => world.move_across(state, &mut plan, events),
            Phase::Down => world.move_down(state, std::mem::take(&mut plan), events),
            Phase::Stomp(top) => internals::stomp(world, state, top),
        }
        let Player { x: to, vx: speed, .. } = state.player;
        if (to | speed) % self.stride != 0 {
            return Err(Halt::OffStride);
        }
        let mode = self.unload(context_changed);
        let batch = self.batch_for(batches, mode, plan, from.is_variation);
        Ok(Effect { batch, vx: speed, stop: (to != x + vx).then_some(to) })
    }
}
