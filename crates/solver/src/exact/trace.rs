//! From a reached state back to the start: the input that gets there.
//!
//! The search keeps no parent for each state, only which earlier visits fed each visit. So each
//! tick is found again by trying the real step on the few states of those visits that are near.

use tilehop_core::{Buttons, Script, State, Status, TILE, Ticks, Units, internals};

use super::store::Source;
use super::{Reach, spans};
use crate::budget::{Meter, Stop};
use crate::search::moves::useful_buttons;
use crate::target::Target;

/// One tick, and the ticks spent dead after it.
struct Link {
    from: State,
    visit: u32,
    buttons: Buttons,
    dead: Ticks,
}

impl Reach<'_> {
    /// Input that meets the target in the stepped world. A relaxed sweep may have none.
    pub fn run_to(&self, target: Target, meter: &mut Meter) -> Result<Option<Script>, Stop> {
        let is_end = |state: &State| target.is_met(self.scope.world, state);
        self.met.get(&target).map_or(Ok(None), |&source| self.trace(source, is_end, meter))
    }

    /// Input whose last tick, from a state of `source`, leads to a state that `is_end`.
    fn trace(
        &self,
        source: Source,
        is_end: impl Fn(&State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Script>, Stop> {
        let mut path = Vec::new();
        let mut link = self.link(&[source], None, Buttons::NONE, &is_end, meter)?;
        while let Some(Link { from, visit, buttons, dead }) = link {
            path.push((buttons, dead));
            if visit == 0 {
                let ticks = path.into_iter().rev();
                return Ok(Some(ticks.fold(Script::new(), |all, (held, dead)| {
                    all.then(1, held).then(dead, Buttons::NONE)
                })));
            }
            let is_same = |state: &State| {
                let mut state = state.clone();
                state.progress.checkpoint.take_if(|_| self.scope.moving.is_some());
                state.moment() == from.moment() && state.memory() == from.memory()
            };
            link = self.link(self.store.visited(visit).2, Some(&from), buttons, &is_same, meter)?;
        }
        Ok(None)
    }

    fn link(
        &self,
        sources: &[Source],
        to: Option<&State>,
        preferred: Buttons,
        is_end: &dyn Fn(&State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Link>, Stop> {
        let world = self.scope.world;
        let constants = internals::constants(world);
        let speeds = [self.stepper.top_speeds[1], constants.swim_speed, constants.climb_speed];
        let carried = if internals::tracks(world).is_empty() { 0 } else { 3 * TILE };
        let furthest =
            speeds.into_iter().fold(0, Units::max) + self.stepper.bursts.x + TILE / 2 + carried;
        let unhindered = to.map(|state| state.player.x - state.player.vx);
        // Most ticks hit nothing, so first try only the position that the speed points back to.
        let senders = internals::wiring(world).triggers.iter().filter(|it| it.exit().is_some());
        let entries =
            senders.map(|it| (Some(it.zone.x), furthest + it.zone.width + constants.width));
        for (elsewhere, radius) in [(None, 0), (None, furthest)].into_iter().chain(entries) {
            for source in sources {
                let Some(near) = elsewhere.or(source.near).or(unhindered) else { continue };
                let (mode, visited, _) = self.store.visited(source.visit);
                let stride = self.stepper.stride;
                let (start, end) =
                    ((near - radius) & -stride, ((near + radius) & -stride) + stride);
                meter.charge(1 + visited.len() as u64 / 16)?;
                for span in spans::clipped(visited, start, end) {
                    for x in (span.start..span.end).step_by(stride as usize) {
                        let from = self.stepper.state(&self.from, mode, x, span.vx);
                        let options = || useful_buttons(world, &from);
                        for buttons in options().filter(|&one| one == preferred).chain(options()) {
                            meter.charge(1)?;
                            let (mut state, mut dead) = (from.clone(), 0);
                            world.step(&mut state, buttons, &mut |_| {});
                            while state.status() == Status::Dead && !is_end(&state) {
                                world.step(&mut state, Buttons::NONE, &mut |_| {});
                                dead += 1;
                            }
                            if is_end(&state) {
                                return Ok(Some(Link { from, visit: source.visit, buttons, dead }));
                            }
                        }
                    }
                }
            }
        }
        Ok(None)
    }
}
