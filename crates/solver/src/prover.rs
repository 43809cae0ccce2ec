//! Whether a goal can be reached. A search for a run and the proofs that there is none take turns
//! at shares of work that double, so that neither can starve the other.
//!
//! This is the one place where that claim is made. A run counts only after it has been played
//! back, and "never" comes only from a [`Bound`](crate::proofs::Bound).

use tilehop_core::{Cell, Script, Simulation, State, Status, World};

use crate::budget::{Meter, Stop};
use crate::envelope::{Envelope, Extent, Keys};
use crate::hops::Hops;
use crate::proofs::{Bare, Proofs, Views};
use crate::search::{Grain, Guide, Judgement, Search, Seek};
use crate::target::{Target, play};
use crate::{Area, parallel};

/// What a search gets to make use of a hop, before the next is looked for.
const HOP_SHARE: u64 = 100_000;

/// A fixed part of work, and a part for each cell of the stage.
pub fn work_for(world: &World, fixed: u64, per_cell: u64) -> u64 {
    let cells = world.stage().width() as u64 * world.stage().height() as u64;
    fixed.saturating_add(per_cell.saturating_mul(cells))
}

/// A search whose run is played back before it is given.
pub struct Seeker<'a, S: Simulation, F> {
    game: &'a S,
    search: Search<'a, S>,
    seek: Seek<'a, F>,
    /// How many roots may themselves be what is sought.
    unjudged: usize,
}

/// The input from one of the roots, and the state that it leads to.
pub struct Run<State> {
    pub root: usize,
    pub script: Script,
    pub end: State,
}

impl<'a, S: Simulation, F: FnMut(&State) -> Judgement> Seeker<'a, S, F> {
    pub fn new(
        game: &'a S,
        roots: impl IntoIterator<Item = S::State>,
        guide: Guide<'a>,
        judge: F,
    ) -> Self {
        let mut search = Search::new(game, Grain::ALL);
        let unjudged = roots.into_iter().map(|root| search.root(root, 0)).count();
        Self { game, search, seek: Seek { guide, judge }, unjudged }
    }

    /// None once there is nothing left to try. If only the share ran out, it can go on.
    pub fn run(&mut self, meter: &mut Meter) -> Result<Option<Run<S::State>>, Stop> {
        for root in 0..std::mem::take(&mut self.unjudged) {
            let end = self.search.state(root);
            if matches!((self.seek.judge)(end.as_ref()), Judgement::Found) {
                return Ok(Some(Run { root, script: Script::new(), end: end.clone() }));
            }
        }
        let Some(node) = self.search.run(&mut self.seek, meter)? else { return Ok(None) };
        let (root, script) = self.search.trace(node);
        let end = play(self.game, self.search.state(root), &script, |_| {});
        Ok(matches!((self.seek.judge)(end.as_ref()), Judgement::Found).then_some(Run {
            root,
            script,
            end,
        }))
    }

    /// As [`run`](Self::run), but it gives up after `work`, or for want of memory.
    pub fn within(mut self, work: u64, meter: &mut Meter) -> Result<Option<Run<S::State>>, Stop> {
        Stop::unless_final(meter.share(work, |meter| self.run(meter))).map(Option::flatten)
    }
}

pub enum Answer {
    Run(Script),
    /// With all the cells that the proof could not rule out.
    Never(Area),
}

pub type StateIn<O> = <<O as Oracle>::Game as Simulation>::State;

/// Says whether a state of some game can be won from, for the checks that serve any game.
pub trait Oracle {
    type Game: Simulation;

    fn game(&self) -> &Self::Game;

    fn engine(state: &mut StateIn<Self>) -> &mut State;

    /// With about `most` work for each side.
    fn decide(&self, from: &StateIn<Self>, most: u64, meter: &mut Meter) -> Result<Answer, Stop>;

    /// The same as if there were no checkpoint in the cell, as far as that can be asked.
    fn decide_without(
        &self,
        _checkpoint: Cell,
        from: &StateIn<Self>,
        most: u64,
        meter: &mut Meter,
    ) -> Result<Answer, Stop> {
        self.decide(from, most, meter)
    }
}

impl Oracle for Prover<'_> {
    type Game = World;

    fn game(&self) -> &World {
        self.world
    }

    fn engine(state: &mut State) -> &mut State {
        state
    }

    fn decide(&self, from: &State, most: u64, meter: &mut Meter) -> Result<Answer, Stop> {
        self.can_win(from, None, most, meter)
    }

    fn decide_without(
        &self,
        checkpoint: Cell,
        from: &State,
        most: u64,
        meter: &mut Meter,
    ) -> Result<Answer, Stop> {
        let stage = self.world.stage();
        let (mut builder, mut tile) = (stage.to_builder(), stage.tile(checkpoint));
        tile.feature = None;
        builder.tile(checkpoint, tile);
        let tuning = self.world.tuning().clone();
        let without = builder.build().ok().and_then(|stage| World::new(stage, tuning).ok());
        without.map_or(Err(Stop::Share), |world| Prover::new(&world).decide(from, most, meter))
    }
}

pub struct Prover<'a> {
    pub world: &'a World,
    pub guide: Guide<'a>,
    pub bare: Bare<'a>,
}

impl<'a> Prover<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, guide: Guide::to_goal(world), bare: Bare::new(world, vec![Target::Goal]) }
    }

    /// Whether a goal can be reached from `from`, with about `most` work for each side. A run may
    /// end early, in a state that `is_safe`.
    pub fn can_win(
        &self,
        from: &State,
        is_safe: Option<&(dyn Fn(&State) -> bool + Sync)>,
        most: u64,
        meter: &mut Meter,
    ) -> Result<Answer, Stop> {
        let world = self.world;
        let is_done =
            |state: &State| state.status() == Status::Won || is_safe.is_some_and(|it| it(state));
        if is_done(from) {
            return Ok(Answer::Run(Script::new()));
        }
        let envelope = meter.share(work_for(world, 100_000, 20), |meter| {
            Envelope::of(world, from, Keys::Master, Extent::UntilGoal, meter)
        });
        if let Some(envelope) = Stop::unless_final(envelope)?.filter(|envelope| !envelope.goal) {
            return Ok(Answer::Never(envelope.feet));
        }

        let judge = |state: &State| Judgement::found_if(is_done(state));
        let seeker = Seeker::new(world, [from.clone()], self.guide.clone(), judge);
        let mut runs = Some(Runs { seeker, hops: Hops::new(world) });
        let views = Views::default();
        let mut proofs = Proofs::new(&self.bare, &views, from);
        let (mut share, mut spent) = (work_for(world, 50_000, 20), 0_u64);
        // A dash more than doubles the states of a sweep.
        let patience = if world.may_dash() { 2_500_000 } else { 1_000_000 };
        let long = patience + 4 * share;
        while runs.is_some() || !proofs.is_spent() {
            if spent >= most {
                return Err(Stop::Share);
            }
            // Most levels are won with no stall, before a proof or a thread has been started.
            let stalled = runs.as_ref().map_or(u64::MAX, |runs| runs.seeker.search.stalled());
            let is_stalled = stalled > (share / 4).min(1_000_000) || spent > long;
            // Free steering soon ends most hopeless searches, so it gets more, and at first hops get none.
            let is_hard = !proofs.is_early() || spent > patience;
            let for_proofs = if proofs.is_early() { 3 * share } else { share };
            // After so long the first sweep is the likelier to answer, so it need not wait its turn.
            let is_late = spent > long || stalled > 1_000_000;
            let proofs_lead = is_late && proofs.is_early() && is_safe.is_none();
            let mut sides = [
                Some(Side::Runs(&mut runs, if is_stalled && is_hard { share / 2 } else { 0 })),
                is_stalled.then_some(Side::Proofs(&mut proofs, for_proofs)),
            ];
            sides.rotate_left(proofs_lead.into());
            let work =
                |side: Side<'_, '_, _>, meter: &mut Meter| side.work(self, from, share, meter);
            // A run to a safe state and a proof can both be right, and then the run counts.
            let settles = |result: &_| match result {
                Ok(Some(Turn::Settled(Answer::Never(_)))) => is_safe.is_none(),
                result => matches!(result, Ok(Some(Turn::Settled(_)))),
            };
            for turn in parallel::race(sides.into_iter().flatten(), meter, work, settles) {
                if let Some(Turn::Settled(answer) | Turn::Traced(answer)) = turn? {
                    return Ok(answer);
                }
            }
            meter.look()?;
            spent = spent.saturating_add(share);
            share = spent;
        }
        // The timed sweep always has an answer, unless it is too large.
        Err(Stop::Memory)
    }
}

/// The search for a run, and its help.
struct Runs<'a, F> {
    seeker: Seeker<'a, World, F>,
    hops: Hops<'a>,
}

impl<F: FnMut(&State) -> Judgement> Runs<'_, F> {
    /// None once there is nothing left to try.
    fn advance(
        &mut self,
        bare: &Bare<'_>,
        share: u64,
        mut for_hops: u64,
        meter: &mut Meter,
    ) -> Result<Option<Script>, Stop> {
        let may_hop = for_hops > 0;
        let mut result = meter.share(share, |meter| self.seeker.run(meter));
        while may_hop
            && matches!(result, Ok(None) | Err(Stop::Share))
            && self.hops.advance(
                &mut self.seeker.search,
                bare.still(),
                std::mem::take(&mut for_hops),
                meter,
            )?
        {
            result = meter.share(HOP_SHARE, |meter| self.seeker.run(meter));
        }
        match result? {
            None if !may_hop || !self.hops.is_spent() => Err(Stop::Share),
            run => Ok(run.map(|run| run.script)),
        }
    }
}

/// One side's turn. The runs' has the work for hops, and the proofs' their own.
enum Side<'s, 'a, F> {
    Runs(&'s mut Option<Runs<'a, F>>, u64),
    Proofs(&'s mut Proofs<'a>, u64),
}

enum Turn {
    /// The other side cannot succeed.
    Settled(Answer),
    /// A sweep's run. The search may find another in the same turn, and then that one counts.
    Traced(Answer),
}

impl<F: FnMut(&State) -> Judgement> Side<'_, '_, F> {
    fn work(
        self,
        prover: &Prover<'_>,
        from: &State,
        share: u64,
        meter: &mut Meter,
    ) -> Result<Option<Turn>, Stop> {
        match self {
            Self::Runs(slot, for_hops) => {
                match slot.as_mut().map(|runs| runs.advance(&prover.bare, share, for_hops, meter)) {
                    Some(Ok(Some(script))) => return Ok(Some(Turn::Settled(Answer::Run(script)))),
                    Some(Err(stop)) if stop.is_final() => return Err(stop),
                    Some(Err(Stop::Share)) => {}
                    _ => *slot = None,
                }
                Ok(None)
            }
            Self::Proofs(proofs, share) => proofs.advance(share, meter, |bound, meter| {
                if !bound.meets(Target::Goal) {
                    return Ok(Some(Turn::Settled(Answer::Never(bound.into_area()))));
                }
                let run = bound.real_run(prover.world, from, Target::Goal, meter)?;
                Ok(run.map(|script| Turn::Traced(Answer::Run(script))))
            }),
        }
    }
}
