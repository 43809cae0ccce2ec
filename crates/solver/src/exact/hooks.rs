//! One tick under a game's own rules: the hooks before, the engine's step, and the hooks after.
//!
//! The engine cannot see the actors, so states that differ only in those share its step. Each of
//! the three takes any buttons, whatever the other two took, which can only overestimate.

use tilehop_core::internals::{Hook, Notes};
use tilehop_core::{Buttons, Event, Rect, State, Status, World};

use super::batch::{Actors, Batch, Course, Mode};
use super::spans::{self, Span};
use super::tags::Outset;
use super::{Halt, Reach};
use crate::budget::Meter;
use crate::search::hash;

/// So many modes at most are stepped together, so that a share of work is not long overrun.
const MOST_TOGETHER: usize = 256;

/// A game's own rules, with a number for each value of their actors.
pub trait Hooks {
    /// The game's own, which is what the hooks see.
    fn world(&self) -> &World;

    /// None if the hook panics. It may, on a state that no run reaches.
    fn call(
        &self,
        turn: (Hook<'_>, Buttons, &Notes),
        live: (&World, &mut State),
        actors: Actors,
        events: &mut dyn FnMut(Event),
    ) -> Option<Actors>;

    fn respawn(&self, actors: Actors) -> Option<Actors>;

    fn has_hazards(&self) -> bool;

    /// Whether a hazard might harm a player who is somewhere in `space`.
    fn may_harm(&self, space: Rect) -> bool;

    /// What the actors take up.
    fn bytes(&self) -> usize;
}

/// A hook can begin an arc from any of a tile's 4,096 heights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arcs {
    /// Each is widened to a band, at a loss of up to 1/16 tile each time.
    Banded,
    Apart,
}

impl Reach<'_> {
    /// Steps what is new in the modes whose turn it is.
    pub(super) fn step_under(
        &mut self,
        hooks: &dyn Hooks,
        batches: &mut [Vec<Batch>; 4],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let mut steered = Vec::new();
        for _ in 0..MOST_TOGETHER {
            let from = self.store.visit(self.stepper.fresh_spans(), meter)?;
            self.call_hooks(hooks, None, &from, &mut steered, meter)?;
            self.stepper.recycle(from.spans);
            if !self.store.is_in_turn() {
                break;
            }
        }
        let mut steered = self.joined(steered).into_iter().peekable();
        let (mut party, mut ended) = (Vec::new(), Vec::new());
        while let Some((mut first, actors)) = steered.next() {
            party.clear();
            party.push(actors);
            while let Some((twin, actors)) = steered.next_if(|next| is_twin(&next.0, &first)) {
                party.push(actors);
                self.stepper.recycle(twin.spans);
            }
            self.step_for(hooks, &party)?;
            let (outset, course) = (self.outset(&first), std::mem::take(&mut first.course));
            self.step(first, batches, meter)?;
            // The deaths in the news are those of this party.
            self.next_alive(&mut Vec::new());
            let mut landed = std::mem::take(&mut self.landed);
            for mut end in landed.drain(..) {
                end.course.is_variation |= course.is_variation;
                end.course.is_widened |= course.is_widened;
                for &actors in &party {
                    end.mode.actors = actors;
                    self.call_hooks(hooks, Some(&outset), &end, &mut ended, meter)?;
                }
                self.stepper.recycle(end.spans);
                ended.drain(..).try_for_each(|end| self.end_tick(hooks, end))?;
            }
            self.landed = landed;
        }
        Ok(())
    }

    /// Each mode once, without its actors, and those that differ only in them side by side.
    fn joined(&mut self, mut all: Vec<Batch>) -> Vec<(Batch, Actors)> {
        all.sort_by_cached_key(|batch| hash((batch.mode, batch.mode.moment, batch.course)));
        all.dedup_by(|next, last| {
            let is_same = (next.mode, next.course) == (last.mode, last.course);
            if is_same {
                last.spans.append(&mut next.spans);
                self.stepper.recycle(std::mem::take(&mut next.spans));
            }
            is_same
        });
        let part = |mut batch: Batch| {
            spans::tidy(&mut batch.spans);
            let actors = std::mem::take(&mut batch.mode.actors);
            (batch, actors)
        };
        let mut all: Vec<_> = all.into_iter().map(part).collect();
        all.sort_by_cached_key(|(Batch { mode, course, spans }, actors)| {
            (hash((mode, mode.moment, course, spans)), *actors)
        });
        all
    }

    /// Says whose states the engine's next step is of.
    fn step_for(&mut self, hooks: &dyn Hooks, party: &[Actors]) -> Result<(), Halt> {
        let count = self.parties.len() as u32;
        self.party = match self.parties.get(party) {
            Some(&known) => known,
            None => *self.parties.entry(party.to_vec()).or_insert(count),
        };
        self.respawns.reborn.clear();
        for &actors in party {
            self.respawns.reborn.push(hooks.respawn(actors).ok_or(Halt::NotCovered)?);
        }
        self.respawns.reborn.dedup();
        Ok(())
    }

    /// Keeps an end of the engine's step for the hooks, in the form of a stored state.
    pub(super) fn land(&mut self, end: &Batch) {
        let ((mode, walls), mut spans) = (end.mode.pack(), self.stepper.fresh_spans());
        spans.extend(end.spans.iter().map(|&span| Span { vx: span.vx | walls, ..span }));
        let Course { is_variation, is_widened, .. } = end.course;
        let course = Course { is_variation, is_widened, ..Course::default() };
        self.landed.push(Batch { mode, course, spans });
    }

    fn end_tick(&mut self, hooks: &dyn Hooks, mut end: Batch) -> Result<(), Halt> {
        end.mode.moment.player.guard = false;
        spans::tidy(&mut end.spans);
        let space = |span: &Span| self.stepper.space(end.mode, (span.start, span.end));
        if hooks.has_hazards() && end.spans.iter().any(|span| hooks.may_harm(space(span))) {
            self.die_under(hooks, end.mode)?;
        }
        self.store_arrival(&end);
        self.stepper.recycle(end.spans);
        Ok(())
    }

    /// Notes a mode that a hook has left dead or won.
    pub(super) fn end_under(&mut self, hooks: &dyn Hooks, mode: Mode) -> Result<(), Halt> {
        if mode.moment.status == Status::Won {
            self.has_hook_won = true;
            self.met.entry(crate::target::Target::Goal).or_insert(self.store.source(None));
            return Ok(());
        }
        self.die_under(hooks, mode)
    }

    fn die_under(&mut self, hooks: &dyn Hooks, mode: Mode) -> Result<(), Halt> {
        let reborn = hooks.respawn(mode.actors).ok_or(Halt::NotCovered)?;
        self.respawns.die_as(mode.context, reborn, self.store.source(None));
        Ok(())
    }

    fn outset(&self, from: &Batch) -> Outset {
        let is_tagged = !self.tags.is_empty();
        let mut spans: Vec<Span> =
            from.spans.iter().filter(|_| is_tagged).map(|&span| Span { vx: 0, ..span }).collect();
        spans::tidy(&mut spans);
        Outset { mode: from.mode, spans }
    }
}

fn is_twin(one: &Batch, other: &Batch) -> bool {
    (one.mode, one.course, &one.spans) == (other.mode, other.course, &other.spans)
}
