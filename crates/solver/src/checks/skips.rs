//! Requirements. Each gets a winning run that avoids it, or a proof that there is none.
//!
//! Both are answers about the game in which that requirement is barred: see
//! [`barring`](internals::barring).

use tilehop_core::{Cell, Feature, Requirement, Script, Simulation, Status, World, internals};

use crate::Finding;
use crate::budget::{Meter, Stop};
use crate::prover::{Answer, Prover};

pub struct Skips<'a> {
    route: &'a Script,
    pub open: Vec<Requirement>,
    pub found: Vec<Finding>,
    /// Whether some requirement was proved to have no skip.
    pub has_proof: bool,
    /// Why one can never be settled.
    pub hopeless: Option<Stop>,
}

impl<'a> Skips<'a> {
    /// `route` wins from the start.
    pub fn new(world: &World, route: &'a Script) -> Self {
        let open = world.stage().requirements().to_vec();
        Self { route, open, found: Vec::new(), has_proof: false, hopeless: None }
    }

    /// Gives each open requirement about `work`, in a world with no rules.
    pub fn advance(&mut self, world: &World, work: u64, meter: &mut Meter) -> Result<(), Stop> {
        self.advance_by(world, |skips, barred| {
            let prover = Prover::new(barred);
            skips.settle(barred, || prover.can_win(&barred.start(), None, work, meter))
        })
    }

    /// Shows `settle` the barred world of each open requirement.
    pub fn advance_by(
        &mut self,
        world: &World,
        mut settle: impl FnMut(&mut Self, &World) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        for requirement in self.open.clone() {
            settle(self, &internals::barring(world, requirement))?;
        }
        Ok(())
    }

    /// `decide` says whether the barred `game` can be won from its start.
    pub fn settle<S: Simulation>(
        &mut self,
        game: &S,
        decide: impl FnOnce() -> Result<Answer, Stop>,
    ) -> Result<(), Stop> {
        let world = game.world();
        let Some(requirement) = internals::barred(world) else { return Ok(()) };
        let skip = |script: &Script| skip_in(game, requirement, script);
        if world.is_meeting(requirement, &world.start()) {
            self.has_proof = true;
        } else if let Some(finding) = skip(self.route) {
            self.found.push(finding);
        } else {
            match decide() {
                Ok(Answer::Never(_)) => self.has_proof = true,
                Ok(Answer::Run(script)) => match skip(&script) {
                    Some(finding) => self.found.push(finding),
                    // Only hooks that do not depend on their arguments alone can go another way.
                    None => self.hopeless = Some(Stop::Work),
                },
                Err(Stop::Share) => return Ok(()),
                Err(Stop::Memory) => self.hopeless = Some(Stop::Memory),
                Err(stop) => return Err(stop),
            }
        }
        self.open.retain(|&other| other != requirement);
        Ok(())
    }
}

/// If `script` wins the barred game: the part of it since that last started over.
fn skip_in<S: Simulation>(game: &S, requirement: Requirement, script: &Script) -> Option<Finding> {
    let (start, mut kept) = (game.start(), Vec::new());
    let mut state = start.clone();
    for buttons in script.iter() {
        kept.push(buttons);
        game.step(&mut state, buttons, &mut |_| {});
        if state == start {
            kept.clear();
        } else if state.as_ref().status() == Status::Won {
            let (stage, body) = (game.world().stage(), game.world().player_rect(state.as_ref()));
            let is_goal = |&cell: &Cell| stage.tile(cell).feature == Some(Feature::Goal);
            let mut cell = match requirement {
                Requirement::Touch(zone) => zone.cells().next()?,
                _ => body.cells().find(is_goal).unwrap_or(body.feet_cell()),
            };
            cell.row = cell.row.clamp(0, stage.height() - 1);
            return Some(Finding::Skip { cell, requirement, script: kept.into_iter().collect() });
        }
    }
    None
}
