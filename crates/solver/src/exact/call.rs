//! One real call of a phase, which speaks for a whole piece of a span.
//!
//! Where a gate may be shut or open, the call is made once for each way that the gates in its
//! reach can be, and the probes that end the tick again for each way that those beside it can.

use tilehop_core::internals::{self, Contact, Health, Plan, VariableId};
use tilehop_core::{Ability, Event, Player, Rect, Status, TILE, Units};

use super::Halt;
use super::batch::{Batch, Course, Mode};
use super::cuts::{Phase, Squeeze};
use super::stepper::{News, Stepper};
use crate::target::Target;

/// Each doubles the calls, and only a very large or fast body is near so many.
const MOST_CHOICES: usize = 8;

/// What one real call did, and so what happens to its whole piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Effect {
    pub batch: usize,
    pub vx: Units,
    /// Every position ends here; or else each moves as far as it was asked to.
    pub stop: Option<Units>,
    /// Whether a trigger put them there.
    pub is_sent: bool,
}

/// The variables of the gates that may be shut or open, of those in some place.
#[derive(Default)]
struct Choices {
    variables: [VariableId; MOST_CHOICES],
    count: usize,
}

/// What a call did besides changing the state.
#[derive(Clone, Copy)]
struct Outcome {
    course: Course,
    is_sent: bool,
    is_hurt: bool,
}

impl Stepper<'_> {
    /// Adds to `self.effects` each result of the phase for one position and speed.
    #[inline]
    pub fn call(
        &mut self,
        phase: Phase,
        from: &Batch,
        (x, vx): (Units, Units),
        batches: &mut Vec<Batch>,
    ) -> Result<(), Halt> {
        if self.may_be_shut.is_some() {
            return self.call_among_gates(phase, from, (x, vx), batches);
        }
        self.load(from.mode, x, vx);
        if let Some(outcome) = self.act(phase, from, x)
            && self.feel(phase)
        {
            let effect = self.conclude(phase, from, (x, vx), outcome, batches)?;
            self.effects.push(effect);
        }
        Ok(())
    }

    #[inline(never)]
    fn call_among_gates(
        &mut self,
        phase: Phase,
        from: &Batch,
        (x, vx): (Units, Units),
        batches: &mut Vec<Batch>,
    ) -> Result<(), Halt> {
        let (world, plan, first) = (self.world, from.course.plan, self.effects.len());
        let state = self.load(from.mode, x, vx);
        let (body, nudge, dx) =
            (world.player_rect(state), world.corner_reach(state, plan), vx + plan.drift);
        let in_reach = self.choices_in(match phase {
            Phase::Across if dx != 0 => {
                let path = body.union(body.shifted(dx, 0));
                Some(
                    path.grown(0, if self.has_slopes { dx.abs() + 1 } else { plan.is_dash.into() }),
                )
            }
            Phase::Down => Some(body.union(body.shifted(0, plan.dy)).grown(nudge, 0)),
            Phase::Stomp(top) => Some(body.union(Rect { y: top - body.height, ..body })),
            _ => None,
        })?;
        for shut in 0..1 << in_reach.count {
            self.load(from.mode, x, vx);
            self.shut(&in_reach, shut);
            let outcome = self.act(phase, from, x);
            self.shut(&in_reach, 0);
            let Some(outcome) = outcome else { continue };
            let (end, player) = (world.player_rect(&self.scratch), self.scratch.player);
            let above = if self.cutter.has_water { end.height / 2 } else { 0 };
            let probed = Rect { y: end.y - above, height: end.height + above + 1, ..end };
            let beside = self.choices_in(contact_of(phase).map(|_| probed.grown(1, 0)))?;
            let moved = (beside.count > 0).then(|| self.unload());
            for shut in 0..1 << beside.count {
                moved.into_iter().for_each(|mode| _ = self.load(mode, player.x, player.vx));
                self.shut(&beside, shut);
                let goes_on = self.feel(phase);
                self.shut(&beside, 0);
                if !goes_on {
                    continue;
                }
                let effect = self.conclude(phase, from, (x, vx), outcome, batches)?;
                if !self.effects[first..].contains(&effect) {
                    self.effects.push(effect);
                }
            }
            self.extra_calls += (1 << beside.count) - u64::from(shut == 0);
        }
        Ok(())
    }

    fn choices_in(&self, area: Option<Rect>) -> Result<Choices, Halt> {
        let (mut choices, wiring) = (Choices::default(), internals::wiring(self.world));
        let (Some(area), Some(cells)) = (area, &self.may_be_shut) else { return Ok(choices) };
        for gate in
            area.cells().filter(|&it| cells.contains(it)).filter_map(|it| wiring.gate_at(it))
        {
            let variable = wiring.gates[gate].variable;
            if !choices.variables[..choices.count].contains(&variable) {
                *choices.variables.get_mut(choices.count).ok_or(Halt::NotCovered)? = variable;
                choices.count += 1;
            }
        }
        Ok(choices)
    }

    /// Shuts the gates whose bits are set, and opens the others.
    fn shut(&mut self, choices: &Choices, bits: u32) {
        for (nth, &variable) in choices.variables[..choices.count].iter().enumerate() {
            self.scratch.values[variable] = bits >> nth & 1;
        }
    }

    /// All of the phase but its probes, on the state that is loaded. None if that is left out.
    #[inline(always)]
    fn act(&mut self, phase: Phase, from: &Batch, x: Units) -> Option<Outcome> {
        let (world, state, mut course) = (self.world, &mut self.scratch, from.course);
        let (mut is_sent, mut is_hurt, mut is_barred) = (false, false, false);
        let (barred, told) = (internals::barred(world), self.news.len());
        let events = &mut |event| match event {
            Event::Carried => is_barred |= internals::bars(world, Ability::Platform),
            _ if barred.is_some_and(|it| world.is_met_by(it, event)) => is_barred = true,
            Event::Teleported(_) => is_sent = true,
            Event::Hurt(_) => is_hurt = true,
            _ => self.news.extend(Target::of(event).map(|target| News::Met(target, x))),
        };
        match phase {
            Phase::Ride => world.ride(state, events),
            Phase::Across => world.move_across(state, &mut course.plan, events),
            Phase::Touch => world.move_across(state, &mut Plan { drift: 0, ..course.plan }, events),
            Phase::Down => world.move_along_y(state, std::mem::take(&mut course.plan), events),
            Phase::Stomp(top) => internals::bounce(world, state, top),
            Phase::Feel(_) => {}
            Phase::Fit(squeeze) => {
                let (body, wiring) = (world.player_rect(state), internals::wiring(world));
                let is_stuck = world.obstacle_in(state, body).is_some();
                // A gate waits for a body that is in it, but not for one that is pushed at it.
                let is_in_gate = || body.cells().any(|cell| wiring.gate_at(cell).is_some());
                if (squeeze != Squeeze::Harmless && (is_stuck || is_in_gate()))
                    || (squeeze == Squeeze::Pressing && world.stage().supports(body))
                {
                    self.news.push(News::Danger(from.mode.context, x));
                }
                if is_stuck {
                    return None;
                }
            }
        }
        if is_barred {
            // An enemy that is left out could end a move that goes in parts, before it gets so far.
            let may_end_sooner =
                !self.beats.is_empty() && (from.course.plan.is_dash || self.has_slopes);
            if !may_end_sooner {
                self.news.truncate(told);
                self.leave_out();
                return None;
            }
            self.news.push(News::Barred);
        }
        Some(Outcome { course, is_sent, is_hurt })
    }

    #[cold]
    fn leave_out(&mut self) {
        self.news.push(News::Barred);
        self.reload_context();
    }

    /// Returns false if the probes find a platform underfoot, and that is barred.
    #[inline(always)]
    fn feel(&mut self, phase: Phase) -> bool {
        let Some(contact) = contact_of(phase).filter(|_| self.scratch.status != Status::Dead)
        else {
            return true;
        };
        let (world, state) = (self.world, &mut self.scratch);
        world.feel(state, contact);
        let is_barred = internals::bars(world, Ability::Platform)
            && state.player.is_grounded()
            && (contact.floor.is_some() || crate::grid::platform_under(world, state).is_some());
        if is_barred {
            self.leave_out();
        }
        !is_barred
    }

    #[inline(always)]
    fn conclude(
        &mut self,
        phase: Phase,
        from: &Batch,
        (x, vx): (Units, Units),
        Outcome { mut course, is_sent, is_hurt }: Outcome,
        batches: &mut Vec<Batch>,
    ) -> Result<Effect, Halt> {
        let Player { x: to, y, vx: speed, .. } = self.scratch.player;
        if (to | speed) & (self.stride - 1) != 0 {
            return Err(Halt::OffStride);
        }
        let (dx, dy) = match phase {
            Phase::Across => (vx + from.course.plan.drift, 0),
            Phase::Down => (0, from.course.plan.dy),
            _ => (0, 0),
        };
        // Whatever stops a band of heights stops all of it at one face.
        let mut mode: Mode = self.unload();
        if is_sent {
            course.flank = None;
        } else if y == from.mode.player().y + dy {
            (mode.depth, mode.is_loose) = (from.mode.depth, from.mode.is_loose);
        }
        // A fast dash goes in parts, and an enemy that is left out could end it after any of them.
        if from.course.plan.is_dash && dx.abs().max(dy.abs()) > TILE / 2 && !self.beats.is_empty() {
            let has_gone_on =
                mode.context != from.mode.context || mode.moment.status != Status::Playing;
            if has_gone_on || is_sent {
                return Err(Halt::NotCovered);
            }
        }
        // The way into a teleporter is not known here, so any enemy near it may be in the way.
        let is_counted = || matches!(internals::wiring(self.world).health, Health::Counted { .. });
        if (is_hurt && !is_counted()) || (is_sent && !self.beats.is_empty()) {
            self.news.push(News::Danger(mode.context, x));
        }
        let (batch, stop) = (self.batch_for(batches, mode, course), is_sent || to != x + dx);
        Ok(Effect { batch, vx: speed, stop: stop.then_some(to), is_sent })
    }
}

/// What the probes that end the phase find besides the stage, if it ends with them.
fn contact_of(phase: Phase) -> Option<Contact> {
    match phase {
        Phase::Down | Phase::Stomp(_) => Some(Contact::default()),
        Phase::Feel(contact) => Some(contact),
        Phase::Ride | Phase::Across | Phase::Touch | Phase::Fit(_) => None,
    }
}
