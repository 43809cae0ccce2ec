//! Real runs from the start to a given set of keys, items and doors, and on to a place in doubt.

use rustc_hash::FxHashMap;
use tilehop_core::internals::{self, Effect, Progress, Trigger};
use tilehop_core::{Cell, Feature, Script, State, Status, World};

use crate::budget::{Meter, Stop};
use crate::envelope::Branch;
use crate::grid::{cells_with, without_checkpoint};
use crate::prover::Seeker;
use crate::search::{Guide, Judgement};
use crate::target::play;

/// How many of the ways into a branch are tried.
const MOST_ORIGINS: usize = 3;

/// The input from the first state, and the state that it leads to.
#[derive(Clone)]
pub struct Walk<S = State> {
    pub script: Script,
    pub end: S,
}

/// What a walk must end with.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Held {
    /// None if any will do.
    checkpoint: Option<Option<Cell>>,
    /// Whether it must leave every enemy alive, to die by.
    spares: bool,
}

impl Held {
    fn allows(self, state: &State) -> bool {
        self.checkpoint.is_none_or(|wanted| wanted == state.checkpoint())
            && !(self.spares && state.stomped.count() > 0)
    }
}

pub struct Approach<'a> {
    world: &'a World,
    branches: &'a [Branch],
    route: &'a Script,
    /// The first state, and each on the route with new progress, after so many ticks.
    on_route: Vec<(usize, State)>,
    known: FxHashMap<(usize, Held), Vec<Walk>>,
    /// The work that each search may do.
    work: u64,
}

impl<'a> Approach<'a> {
    pub fn new(world: &'a World, from: &State, route: &'a Script, branches: &'a [Branch]) -> Self {
        let (mut on_route, mut ticks) = (vec![(0, from.clone())], 0);
        play(world, from, route, |state| {
            ticks += 1;
            if on_route.last().is_some_and(|last| last.1.progress != state.progress)
                && state.status() != Status::Won
            {
                on_route.push((ticks, state.clone()));
            }
        });
        Self { world, branches, route, on_route, known: FxHashMap::default(), work: 0 }
    }

    /// From now on each search may do this much, and those that failed are tried again.
    pub fn allow(&mut self, work: u64) {
        self.work = work;
        self.known.retain(|_, walks| !walks.is_empty());
    }

    /// One of `walks` made longer, by a search that heads for `targets`.
    pub fn extend(
        &self,
        walks: &[Walk],
        targets: impl IntoIterator<Item = Cell>,
        judge: impl FnMut(&State) -> Judgement,
        meter: &mut Meter,
    ) -> Result<Option<Walk>, Stop> {
        let roots = walks.iter().map(|walk| walk.end.clone());
        let guide = Guide::to(self.world, targets);
        let run = Seeker::new(self.world, roots, guide, judge).within(self.work, meter)?;
        Ok(run.map(|run| {
            let mut script = walks[run.root].script.clone();
            script.extend(run.script.iter());
            Walk { script, end: run.end }
        }))
    }

    /// A walk that stands in one of `cells`, with the keys, items and doors of the branch.
    pub fn walk_to(
        &mut self,
        branch: usize,
        cells: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Walk>, Stop> {
        let walks = self.entries(branch, Held::default(), meter)?;
        self.walk_on_to(&walks, cells, |_| true, meter)
    }

    /// As [`walk_to`](Self::walk_to) from `walks`, through states that `keep`. The cells are in order.
    pub fn walk_on_to(
        &self,
        walks: &[Walk],
        cells: &[Cell],
        keep: impl Fn(&State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Walk>, Stop> {
        let Some(progress) = walks.first().map(|walk| without_checkpoint(&walk.end)) else {
            return Ok(None);
        };
        let judge = within(&progress, |state| {
            let cell = self.world.player_rect(state).feet_cell();
            let is_there = state.player.is_grounded() && cells.binary_search(&cell).is_ok();
            if keep(state) { Judgement::found_if(is_there) } else { Judgement::Drop }
        });
        self.extend(walks, cells.iter().copied(), judge, meter)
    }

    /// A walk that dies in the branch with this checkpoint, and has just respawned.
    pub fn die_for(
        &mut self,
        branch: usize,
        respawned: &State,
        meter: &mut Meter,
    ) -> Result<Option<Walk>, Stop> {
        let judge = |state: &State| match state.progress == respawned.progress {
            true => Judgement::found_if(
                state.moment() == respawned.moment() && state.remembers(&respawned.memory()),
            ),
            false => Judgement::Drop,
        };
        for spares in [false, true] {
            let held = Held { checkpoint: Some(respawned.checkpoint()), spares };
            let walks = self.entries(branch, held, meter)?;
            if let Some(walk) = self.extend(&walks, dangers(self.world), judge, meter)? {
                return Ok(Some(walk));
            }
        }
        Ok(None)
    }

    /// Walks that have the keys, items and doors of the branch.
    fn entries(&mut self, at: usize, held: Held, meter: &mut Meter) -> Result<Vec<Walk>, Stop> {
        if let Some(walks) = self.known.get(&(at, held)) {
            return Ok(walks.clone());
        }
        let (branches, mut walks) = (self.branches, Vec::new());
        let (branch, progress) = (&branches[at], &branches[at].state.progress);
        let is_entry = |state: &State| without_checkpoint(state) == *progress && held.allows(state);
        if let Some((ticks, end)) = self.on_route.iter().find(|(_, state)| is_entry(state)) {
            walks.push(Walk { script: self.route.iter().take(*ticks).collect(), end: end.clone() });
        }
        if let Some(Some(checkpoint)) = held.checkpoint
            && walks.is_empty()
            && branch.envelope.pickups.contains(checkpoint)
        {
            let on_the_way = Held { checkpoint: None, ..held };
            let judge = within(progress, |state| match on_the_way.allows(state) {
                true => Judgement::found_if(held.allows(state)),
                false => Judgement::Drop,
            });
            let entries = self.entries(at, on_the_way, meter)?;
            walks.extend(self.extend(&entries, [checkpoint], judge, meter)?);
        }
        let may_hold = |&&(parent, _): &&(usize, Cell)| {
            held.checkpoint.is_none_or(|wanted| branches[parent].checkpoints.contains(&wanted))
        };
        for &(parent, cell) in branch.origins.iter().filter(may_hold).take(MOST_ORIGINS) {
            // Another order of the same pickups ends in another place, which may lead elsewhere.
            if !walks.is_empty() && (held.checkpoint.is_some() || branch.origins.len() == 1) {
                break;
            }
            let before = &branches[parent].state.progress;
            let judge = |state: &State| match held.allows(state) {
                true if is_entry(state) => Judgement::Found,
                true if without_checkpoint(state) == *before => Judgement::Keep(0),
                _ => Judgement::Drop,
            };
            let entries = self.entries(parent, held, meter)?;
            walks.extend(self.extend(&entries, [cell], judge, meter)?);
        }
        self.known.insert((at, held), walks.clone());
        Ok(walks)
    }
}

/// Drops each state whose keys, items or doors are other than these.
pub fn within(
    progress: &Progress,
    judge: impl Fn(&State) -> Judgement,
) -> impl Fn(&State) -> Judgement {
    move |state| if without_checkpoint(state) == *progress { judge(state) } else { Judgement::Drop }
}

/// The cells in which something may kill.
fn dangers(world: &World) -> Vec<Cell> {
    let stage = world.stage();
    let beats = internals::patrols(world).iter().map(|patrol| patrol.zone);
    let crushers =
        internals::tracks(world).iter().filter(|track| !track.one_way).map(|track| track.zone);
    let wiring = internals::wiring(world);
    let menaces = wiring.menaces.iter().map(|menace| menace.track.zone);
    let hurts = |it: &&Trigger| it.effects.iter().any(|effect| matches!(effect, Effect::Hurt(_)));
    let triggers = wiring.triggers.iter().filter(hurts).map(|trigger| trigger.zone);
    let mut zones: Vec<_> = beats.chain(crushers).chain(menaces).chain(triggers).collect();
    zones.dedup();
    (0..stage.width())
        .map(|column| Cell::new(column, stage.height() - 1))
        .chain(cells_with(stage, |feature| feature == Feature::Spikes))
        .chain(zones.into_iter().flat_map(|zone| zone.cells()))
        .collect()
}
