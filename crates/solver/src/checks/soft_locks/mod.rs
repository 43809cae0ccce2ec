//! Soft-locks: a proof that there is none, or a walk into each.
//!
//! A player who lets go of the buttons, and jumps off any ladder, comes to rest, wins or dies. So
//! there is no soft-lock if
//!
//! - each resting place in the envelope has a way to a win or a death, with no enemy there, and
//! - each respawn has a real run that wins.
//!
//! An enemy can spoil such a way only by killing, which leads to a respawn, or by being stomped,
//! which can happen once for each. What this leaves in doubt is where the traps are hunted.
//!
//! In a level with variables, or in which an idle player keeps moving, that does not hold. There
//! [`roam`] only hunts.

mod approach;
mod blame;
mod escapes;
mod floors;
mod graph;
mod hunt;
mod riders;
mod roam;
mod trial;
mod ways;

use rustc_hash::FxHashSet;
use tilehop_core::internals::{self, Effect};
use tilehop_core::{Script, State, Status, World};

use crate::budget::{Meter, Stop};
use crate::envelope::{Branch, Extent, Pruning, branches};
use crate::grid::{effects, without_checkpoint};
use crate::outlook::Outlook;
use crate::prover::{Prover, Seeker, work_for};
use crate::search::Judgement;
use crate::target::play;
use crate::{Finding, parallel};
use escapes::Escapes;
use hunt::{Hunt, Suspect};
pub use roam::Roam;
use trial::Calm;

/// A search for traps that can be given more work.
pub trait Hunter {
    /// Gives each doubt `work` for each of its searches, so that a hard one cannot starve the rest.
    fn advance(&mut self, work: u64, meter: &mut Meter) -> Result<(), Stop>;

    fn has_doubts(&self) -> bool;

    fn finish(self: Box<Self>) -> Verdicts;
}

pub struct Verdicts {
    pub findings: Vec<Finding>,
    /// Whether, once there are no doubts, there is no other trap.
    pub is_proof: bool,
    /// Why a state that was reached can never be settled.
    pub hopeless: Option<Stop>,
}

/// Whether an idle player comes to rest, wins or dies, and nothing but progress tells two visits apart.
pub fn is_steady(world: &World) -> bool {
    let is_calm = |effect| match effect {
        Effect::Tell(_)
        | Effect::Hurt(_)
        | Effect::Win
        | Effect::Checkpoint(_)
        | Effect::Throw(_) => true,
        Effect::Set(..) | Effect::Flip(_) | Effect::Refill | Effect::Send(_) | Effect::Carry(_) => {
            false
        }
    };
    !Outlook::matters(world) && !internals::constants(world).auto_run && effects(world).all(is_calm)
}

/// What the proof and the hunt both stand on.
pub struct Ground {
    calm: Calm,
    branches: Vec<Branch>,
    /// Whether every set of keys, items and doors is among the branches.
    is_whole: bool,
}

impl Ground {
    pub fn of(
        prover: &Prover<'_>,
        from: &State,
        route: &Script,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut keep = FxHashSet::default();
        play(prover.world, from, route, |state| _ = keep.insert(without_checkpoint(state)));
        // Keys that can be taken in any order double the branches with each key.
        let most = (150_000 / work_for(prover.world, 0, 1)).clamp(6, 64) as usize;
        let mut pruning = Pruning { most, keep, has_pruned: false };
        let branches = branches(prover.world, from, Extent::Whole, Some(&mut pruning), meter)?;
        Ok(Self { calm: Calm::of(prover.world, meter)?, branches, is_whole: !pruning.has_pruned })
    }

    /// Tries the proof. The hunt has what is left in doubt, if anything.
    pub fn prove<'a>(
        &'a self,
        prover: &'a Prover<'a>,
        from: &'a State,
        route: &'a Script,
        meter: &mut Meter,
    ) -> Result<Hunt<'a>, Stop> {
        let (escapes, places) =
            Escapes::of(&self.calm, prover.guide.clone(), &self.branches, meter)?;
        let mut respawns = self.doubtful_respawns(prover, &escapes, meter)?;
        let mut doubts = Vec::new();
        for (branch, cells) in places.into_iter().enumerate() {
            let mut cells: Vec<_> = cells.into_iter().collect();
            cells.sort_unstable();
            doubts.extend((!cells.is_empty()).then_some(Suspect::Places(branch, cells)));
            doubts.extend(respawns[branch].drain(..).map(|state| Suspect::Respawn(branch, state)));
        }
        let mut hunt = Hunt::new(prover, from, route, &self.branches, (escapes, doubts));
        hunt.has_given_up = !self.is_whole;
        Ok(hunt)
    }

    /// For each branch, the respawns from which no real run is found. A run need only get to a safe
    /// place in a later branch, as long as every later respawn has its run.
    fn doubtful_respawns(
        &self,
        prover: &Prover<'_>,
        escapes: &Escapes<'_>,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<State>>, Stop> {
        let (world, mut doubts) = (prover.world, Vec::<Vec<State>>::new());
        for branch in self.branches.iter().rev() {
            let later_ones_hold = doubts.iter().all(Vec::is_empty);
            let checkpoints = branch.checkpoints.iter().filter(|_| branch.envelope.may_die);
            let results = parallel::map(checkpoints, meter, |&checkpoint, meter| {
                let mut state = branch.state.clone();
                state.progress.checkpoint = checkpoint;
                internals::respawn(world, &mut state);
                let judge = |now: &State| {
                    let is_later =
                        later_ones_hold && without_checkpoint(now) != branch.state.progress;
                    Judgement::found_if(
                        now.status() == Status::Won || (is_later && escapes.is_safe(now)),
                    )
                };
                let seeker = Seeker::new(world, [state.clone()], prover.guide.clone(), judge);
                Ok(seeker.within(work_for(world, 300_000, 20), meter)?.is_none().then_some(state))
            });
            doubts
                .push(results.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?);
        }
        doubts.reverse();
        Ok(doubts)
    }
}
