//! Whether a goal can be reached under a game's own rules. As in [`crate::prover`], a run counts only
//! after it has been played back, and "never" comes only from a method that cannot miss a state.

use std::cell::Cell;

use tilehop_core::{
    Hazards, Ruled, RuledState, Rules, Script, Simulation, State, Status, World, internals,
};

use super::barred::Barred;
use super::every_state::EveryState;
use super::numbered::NumberedRules;
use super::powers::{Powers, Unknown};
use super::questions::Tally;
use crate::budget::{Meter, Stop};
use crate::envelope::{Envelope, Extent};
use crate::proofs::{Bare, Proofs, Views};
use crate::prover::{Answer, Oracle, Seeker, work_for};
use crate::search::{Guide, Judgement};
use crate::target::{Target, play};

/// About a millisecond of calls to the hooks.
const FOR_POWERS: u64 = 16_000;

pub type StateOf<R, H> = <Ruled<R, H> as Simulation>::State;

pub struct RuledProver<'a, R, H> {
    pub game: &'a Ruled<R, H>,
    pub tally: &'a Tally,
    /// The game that is searched.
    pub played: Barred<'a, R, H>,
    guide: Guide<'a>,
    bare: Bare<'a>,
    /// False once the hooks' powers have been too much work to find, as they would be again.
    tries_envelope: Cell<bool>,
}

impl<'a, R: Rules, H: Hazards<R::Actors>> RuledProver<'a, R, H> {
    /// `world` is the game's, or one that bars a requirement.
    pub fn new(game: &'a Ruled<R, H>, world: &'a World, tally: &'a Tally) -> Self {
        let (guide, bare) = (Guide::to_goal(world), Bare::for_rules(world, vec![Target::Goal]));
        // What the envelope leaves out for a barred requirement goes by the built-in speeds.
        let tries_envelope = Cell::new(internals::barred(world).is_none());
        let (played, guide) = (Barred { game, world }, guide.for_rules());
        Self { game, tally, played, guide, bare, tries_envelope }
    }

    /// None unless it can allow for all that the hooks do.
    pub fn envelope(
        &self,
        from: &StateOf<R, H>,
        extent: Extent,
        meter: &mut Meter,
    ) -> Result<Option<Envelope>, Stop> {
        if !self.tries_envelope.get() {
            return Ok(None);
        }
        // What is asked here slows nothing, so the report does not tell of it.
        let (world, untold) = (self.game.world(), Tally::default());
        let numbered = NumberedRules::new(self.game, &from.actors, &untold);
        match meter.share(FOR_POWERS, |meter| Powers::of(&numbered, &from.engine, meter)) {
            Ok(powers) => Stop::unless_final(meter.share(work_for(world, 100_000, 20), |meter| {
                powers.envelope(world, &from.engine, extent, meter)
            })),
            Err(Unknown::Beyond) => Ok(None),
            Err(Unknown::Budget(stop)) => {
                self.tries_envelope.set(false);
                Stop::unless_final(Err(stop))
            }
        }
    }
}

/// What a method that can be resumed comes to in one turn. It is dropped once it cannot go on.
pub fn take_turn<M, T>(
    method: &mut Option<M>,
    work: u64,
    meter: &mut Meter,
    turn: impl FnOnce(&mut M, &mut Meter) -> Result<T, Stop>,
) -> Result<Option<T>, Stop> {
    let Some(at_work) = method else { return Ok(None) };
    let result = meter.share(work, |meter| turn(at_work, meter));
    method.take_if(|_| matches!(result, Err(Stop::Memory)));
    Stop::unless_final(result)
}

/// Gives each search its share, until one has a run.
fn seek<S: Simulation, F: FnMut(&State) -> Judgement>(
    seekers: &mut [Option<Seeker<'_, S, F>>; 2],
    shares: [u64; 2],
    meter: &mut Meter,
) -> Result<Option<Script>, Stop> {
    for (seeker, share) in seekers.iter_mut().zip(shares) {
        match take_turn(seeker, share, meter, Seeker::run)? {
            Some(Some(run)) => return Ok(Some(run.script)),
            Some(None) => *seeker = None,
            None => {}
        }
    }
    Ok(None)
}

/// Playing every state is mostly hopeless, so it gets little while any sweep is left.
pub const fn share_for_every_state(share: u64, proofs: &Proofs<'_>) -> u64 {
    if proofs.is_spent() { share.saturating_mul(4) } else { share / 16 }
}

impl<R: Rules, H: Hazards<R::Actors>> Oracle for RuledProver<'_, R, H> {
    type Game = Ruled<R, H>;

    fn game(&self) -> &Self::Game {
        self.game
    }

    fn engine(state: &mut RuledState<R::Actors, H::Actors>) -> &mut State {
        &mut state.engine
    }

    fn decide(&self, from: &StateOf<R, H>, most: u64, meter: &mut Meter) -> Result<Answer, Stop> {
        let (game, is_won) = (&self.played, |state: &State| state.status() == Status::Won);
        if is_won(&from.engine) {
            return Ok(Answer::Run(Script::new()));
        }
        if let Some(envelope) = self.envelope(from, Extent::UntilGoal, meter)?.filter(|it| !it.goal)
        {
            return Ok(Answer::Never(envelope.feet));
        }
        let judge = |state: &State| Judgement::found_if(is_won(state));
        // The usual guide knows only the engine's moves, and may lead away from a way that rules open.
        let mut seekers = [self.guide.clone(), self.guide.clone().weightless()]
            .map(|guide| Some(Seeker::new(game, [from.clone()], guide, judge)));
        // Whichever guide is right often wins at once.
        if let Some(run) = seek(&mut seekers, [work_for(game.world(), 2_000, 1); 2], meter)? {
            return Ok(Answer::Run(run));
        }
        let (numbered, views) =
            (NumberedRules::new(self.game, &from.actors, self.tally), Views::default());
        let mut proofs = Proofs::new(&self.bare, &views, &from.engine);
        let mut every = Some(EveryState::new(game, from));
        let (mut share, mut spent) = (work_for(game.world(), 20_000, 20), 0_u64);
        while seekers.iter().any(Option::is_some) || !proofs.is_spent() || every.is_some() {
            if spent >= most {
                return Err(Stop::Share);
            }
            if let Some(run) = seek(&mut seekers, [share, share / 4], meter)? {
                return Ok(Answer::Run(run));
            }
            let for_proofs = if proofs.is_early() { share.saturating_mul(3) } else { share };
            let never = proofs.advance_under(Some(&numbered), for_proofs, meter, |bound, _| {
                Ok((!bound.meets(Target::Goal)).then(|| bound.into_area()))
            })?;
            if let Some(area) = never {
                return Ok(Answer::Never(area));
            }
            let work = share_for_every_state(share, &proofs);
            match take_turn(&mut every, work, meter, |all, meter| all.find(is_won, meter))? {
                Some(Some(run)) if is_won(&play(game, from, &run, |_| {}).engine) => {
                    return Ok(Answer::Run(run));
                }
                // Only hooks that do not depend on their arguments alone can go another way.
                Some(Some(_)) => every = None,
                Some(None) => return Ok(Answer::Never(every.ok_or(Stop::Memory)?.area())),
                None => {}
            }
            meter.look()?;
            spent = spent.saturating_add(share);
            share = spent;
        }
        Err(Stop::Memory)
    }
}
