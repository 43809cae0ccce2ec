//! Soft-locks. Each place that the survey stood in, and each change of keys, doors or checkpoint,
//! is put to the prover. Only a proof makes a finding.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_core::internals::{self, Progress};
use tilehop_core::{Cell, Feature, Script, State, TILE};

use super::places::{Place, Places};
use super::survey::Survey;
use crate::budget::{Meter, Stop};
use crate::grid::is_cleared;
use crate::prover::{Answer, LADDER, Method, Prover, Rung, seek};
use crate::search::{Grain, Guide, NodeId};
use crate::target::play;
use crate::{Area, Check, Finding, Trap};

/// Nearly every place is a hop from a safe one, which is cheaper to find than an envelope.
const FIRST_TRY: Rung = (Method::Search(Grain::LEAPS), 20_000, 1);

/// One hard case must leave time for the others.
const ROUNDS: u32 = 2;

/// A reported place, kept to recognise other parts of the same trap.
struct Pit {
    progress: Progress,
    cell: Cell,
    area: Area,
}

/// A place, what has been done, and whether the enemies there are gone.
type Situation = (Place, Progress, bool);

struct Hunt<'a, 'w> {
    prover: &'a mut Prover<'w>,
    survey: &'a Survey<'w>,
    places: Places<'w>,
    /// From these a goal has been reached.
    safe: FxHashSet<Situation>,
    pits: Vec<Pit>,
    findings: Vec<Finding>,
    left_open: bool,
}

pub fn find<'w>(
    prover: &mut Prover<'w>,
    survey: &Survey<'w>,
    from: &State,
    route: &Script,
    meter: &mut Meter,
) -> (Vec<Finding>, Check) {
    let places = Places::new(prover.world);
    let (safe, pits, findings) = Default::default();
    let mut hunt =
        Hunt { prover, survey, places, safe, pits, findings, left_open: !survey.is_whole };
    hunt.mark_safe(from, route);
    let ended = hunt.run(meter).is_ok();
    hunt.findings.sort_by_key(Finding::cell);
    (hunt.findings, if ended && !hunt.left_open { Check::Searched } else { Check::Incomplete })
}

fn situation(places: &mut Places<'_>, state: &State) -> Option<Situation> {
    Some((places.of(state)?, state.progress.clone(), is_cleared(places.world, state)))
}

impl Hunt<'_, '_> {
    fn run(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let search = &self.survey.search;
        let mut doomed = vec![false; search.len()];
        let (mut situations, mut changes) = (FxHashSet::default(), FxHashMap::default());
        // The roots are on the winning route.
        for (node, parent) in
            (0..search.len()).filter_map(|node| Some((node, search.parent(node)?)))
        {
            let (state, before) = (search.state(node), search.state(parent));
            doomed[node] = doomed[parent];
            if !doomed[node] && state.progress != before.progress {
                doomed[node] =
                    match changes.entry((before.progress.clone(), state.progress.clone())) {
                        Entry::Occupied(known) => *known.get(),
                        Entry::Vacant(new) => *new.insert(self.try_change(node, parent, meter)?),
                    };
            }
            if !doomed[node]
                && situation(&mut self.places, state).is_some_and(|new| situations.insert(new))
            {
                doomed[node] = self.try_place(node, meter)?;
            }
        }
        Ok(())
    }

    fn mark_safe(&mut self, from: &State, script: &Script) {
        let mut mark = |state: &State| self.safe.extend(situation(&mut self.places, state));
        mark(from);
        play(self.prover.world, from, script, mark);
    }

    /// None if it stays open.
    fn ask(&mut self, state: &State, meter: &mut Meter) -> Result<Option<Answer>, Stop> {
        let is_safe = &mut |state: &State| {
            situation(&mut self.places, state).is_some_and(|now| self.safe.contains(&now))
        };
        let ladder = [FIRST_TRY].into_iter().chain(LADDER.iter().copied());
        match self.prover.can_win(state, is_safe, ladder, ROUNDS, meter) {
            Ok(answer) => {
                if let Answer::Run(script) = &answer {
                    self.mark_safe(state, script);
                }
                Ok(Some(answer))
            }
            Err(stop) if stop.is_final() => Err(stop),
            Err(_) => {
                self.left_open = true;
                Ok(None)
            }
        }
    }

    /// Returns whether the node is in a trap that has now been reported.
    fn try_place(&mut self, node: NodeId, meter: &mut Meter) -> Result<bool, Stop> {
        let state = self.survey.search.state(node);
        let cell = self.prover.world.player_rect(state).feet_cell();
        let progress = Progress { checkpoint: None, ..state.progress.clone() };
        let Some(Answer::Never(area)) = self.ask(state, meter)? else { return Ok(false) };
        // With other keys in hand, a pit inside a dead end is a trap of its own.
        let is_same = |pit: &Pit| match (pit.area.contains(cell), area.contains(pit.cell)) {
            (true, true) => true,
            (false, false) => false,
            _ => pit.progress == progress,
        };
        if !self.pits.iter().any(is_same) {
            self.pits.push(Pit { progress, cell, area });
            self.findings.push(Finding::SoftLock {
                cell,
                cause: Trap::Place,
                script: self.survey.script_to(node),
            });
        }
        Ok(true)
    }

    /// As `try_place`, for the move that took a pickup, opened a door or touched a checkpoint.
    fn try_change(
        &mut self,
        node: NodeId,
        parent: NodeId,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (state, before) = (self.survey.search.state(node), self.survey.search.state(parent));
        let Some((cause, cell)) = self.change(before, state) else { return Ok(false) };
        if let Some(Answer::Never(_)) = self.ask(state, meter)? {
            // If the player was lost without the change too, it is the place that gets the blame.
            let mut unchanged = before.clone();
            if cause == Trap::Pickup {
                // The move may have been a leap into a pit, so only the pickup's effect is undone.
                unchanged.clone_from(state);
                unchanged.progress =
                    Progress { tools: state.progress.tools.clone(), ..before.progress.clone() };
            }
            let is_cause = matches!(self.ask(&unchanged, meter)?, Some(Answer::Run(_)));
            if is_cause {
                self.report(cause, cell, self.survey.script_to(node));
            }
            return Ok(is_cause);
        }
        if cause == Trap::Checkpoint {
            self.try_respawn(node, cell, meter)?;
        }
        Ok(false)
    }

    /// A checkpoint can be passed safely, and still be a bad place to respawn.
    fn try_respawn(
        &mut self,
        node: NodeId,
        checkpoint: Cell,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (world, state) = (self.prover.world, self.survey.search.state(node));
        let mut respawned = state.clone();
        internals::respawn(world, &mut respawned);
        if let Some(Answer::Never(_)) = self.ask(&respawned, meter)? {
            let has_respawned = |now: &State| {
                (now.player, now.clock, &now.progress) == (respawned.player, 0, &respawned.progress)
            };
            let guide = &mut Guide::to(world, vec![checkpoint]);
            match meter.share(20_000_000, |meter| {
                seek(world, state, Grain::LEAPS, guide, has_respawned, meter)
            }) {
                Ok(Some((death, _))) => {
                    let mut script = self.survey.script_to(node);
                    script.extend(death.iter());
                    self.report(Trap::Checkpoint, checkpoint, script);
                }
                Ok(None) => {}
                Err(_) => self.left_open = true,
            }
        }
        Ok(())
    }

    fn change(&self, before: &State, after: &State) -> Option<(Trap, Cell)> {
        let world = self.prover.world;
        if after.checkpoint() != before.checkpoint() {
            return Some((Trap::Checkpoint, after.checkpoint()?));
        }
        let near = world.player_rect(after).grown(4 * TILE, 4 * TILE);
        let changed = near
            .cells()
            .filter(|&cell| world.is_spent(after, cell) && !world.is_spent(before, cell));
        changed
            .filter_map(|cell| match world.stage().tile(cell).feature? {
                Feature::Door => Some((Trap::Door, cell)),
                Feature::Key | Feature::Item(_) | Feature::ItemBlock(_) => {
                    Some((Trap::Pickup, cell))
                }
                _ => None,
            })
            .min_by_key(|&(cause, _)| cause != Trap::Door)
    }

    fn report(&mut self, cause: Trap, cell: Cell, script: Script) {
        let door = |cell| internals::door(self.prover.world.stage(), cell);
        let is_same = |other: &Finding| {
            other.cell() == cell || (cause == Trap::Door && door(other.cell()) == door(cell))
        };
        if !self.findings.iter().any(is_same) {
            self.findings.push(Finding::SoftLock { cell, cause, script });
        }
    }
}
