//! The pickups that roaming did not take, under a game's own rules. Each gets a run, or a proof that
//! there is none.

use tilehop_core::{Cell, Hazards, Ruled, Rules, Simulation, State, internals};

use super::every_state::EveryState;
use super::numbered::NumberedRules;
use super::prover::{RuledProver, StateOf, share_for_every_state, take_turn};
use crate::budget::{Meter, Stop};
use crate::proofs::{Bare, Proofs, Views};
use crate::prover::Seeker;
use crate::search::{Guide, Judgement};
use crate::target::Target;

/// How many of the states that roaming found a search starts from.
const CAMPS: usize = 32;

pub struct Pickups<'a, R: Rules, H: Hazards<R::Actors>> {
    game: &'a Ruled<R, H>,
    camps: Vec<StateOf<R, H>>,
    numbered: NumberedRules<'a, R, H>,
    proofs: Proofs<'a>,
    every: Option<EveryState<'a, Ruled<R, H>>>,
    pub open: Vec<Cell>,
    pub lost: Vec<Cell>,
}

impl<'a, R: Rules, H: Hazards<R::Actors>> Pickups<'a, R, H> {
    /// `bare` has the pickups in `open` as its targets. The first camp is where the runs begin.
    pub fn new(
        prover: &'a RuledProver<'a, R, H>,
        (bare, views): (&'a Bare<'a>, &'a Views),
        camps: Vec<StateOf<R, H>>,
        open: Vec<Cell>,
    ) -> Self {
        let (game, from) = (prover.game, &camps[0]);
        Self {
            game,
            numbered: NumberedRules::new(game, &from.actors, prover.tally),
            proofs: Proofs::new(bare, views, &from.engine),
            every: Some(EveryState::new(game, from)),
            camps,
            open,
            lost: Vec::new(),
        }
    }

    /// Settles what it can with about `work` for each search, and for the proofs.
    pub fn advance(&mut self, work: u64, meter: &mut Meter) -> Result<(), Stop> {
        let (world, can_go_on) = (self.game.world(), self.search(work, meter)?);
        let (open, lost) = (&mut self.open, &mut self.lost);
        if !open.is_empty() {
            self.proofs.advance_under(
                Some(&self.numbered),
                work.saturating_mul(4),
                meter,
                |bound, _| {
                    lost.extend(
                        open.extract_if(.., |&mut cell| !bound.meets(Target::Pickup(cell))),
                    );
                    Ok(open.is_empty().then_some(()))
                },
            )?;
        }
        let takes_the_last = |state: &State| {
            open.retain(|&cell| !world.is_spent(state, cell));
            open.is_empty()
        };
        let work = share_for_every_state(work, &self.proofs);
        let find = |all: &mut EveryState<'_, _>, meter: &mut Meter| all.find(takes_the_last, meter);
        if take_turn(&mut self.every, work, meter, find)?.is_some() {
            lost.append(open);
        }
        let is_hopeless = !can_go_on && self.proofs.is_spent() && self.every.is_none();
        if is_hopeless && !open.is_empty() { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Returns whether more work could take the search further.
    fn search(&mut self, work: u64, meter: &mut Meter) -> Result<bool, Stop> {
        let world = self.game.world();
        while !self.open.is_empty() {
            meter.charge((self.open.len() * self.camps.len()) as u64 / 16)?;
            let distance = |camp: &&StateOf<R, H>| {
                let at = world.player_rect(&camp.engine).feet_cell();
                let to = |cell: &Cell| (at.column - cell.column).abs() + (at.row - cell.row).abs();
                self.open.iter().map(to).min()
            };
            let mut camps: Vec<_> = self.camps[1..].iter().collect();
            camps.sort_by_cached_key(distance);
            let roots = camps.into_iter().take(CAMPS).chain(&self.camps[..1]).cloned();
            let takes_one = internals::takes_any(world.stage(), &self.open);
            let guide = Guide::to(world, self.open.iter().copied()).for_rules();
            let judge = |state: &State| Judgement::found_if(takes_one(state));
            let mut seeker = Seeker::new(self.game, roots, guide, judge);
            match meter.share(work, |meter| seeker.run(meter)) {
                Ok(Some(run)) => {
                    self.open.retain(|&cell| !world.is_spent(&run.end.engine, cell));
                    self.camps.push(run.end);
                }
                Err(stop) if stop.is_final() => return Err(stop),
                ended => return Ok(matches!(ended, Err(Stop::Share))),
            }
        }
        Ok(false)
    }
}
