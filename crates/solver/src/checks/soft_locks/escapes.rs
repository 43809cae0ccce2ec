//! Which resting places have a way to a win or a death, whatever the moment and with no enemy.
//!
//! A way that comes near no key, item or door is found once, and serves with every set of them.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_core::internals::{Items, Progress};
use tilehop_core::{Buttons, Cell, Point, Simulation, State, Status};

use super::floors::{FloorId, Floors, Tap, resting, tap};
use super::graph::{Graph, Links};
use super::riders::Riders;
use super::trial::{Calm, Cluster, Trial, Trials};
use super::ways::{Finder, Way};
use crate::budget::{Meter, Stop};
use crate::envelope::{Branch, Envelope, Extent, Keys, abilities};
use crate::grid::without_checkpoint;
use crate::parallel;
use crate::prover::work_for;
use crate::search::{Grain, Guide};

/// Nearly every floor is a hop from a better one.
const HOP_SHARE: u64 = 30_000;

/// What is known with one set of items, whichever keys and doors are gone.
struct Chart {
    floors: Floors,
    /// All that is in reach with these items.
    envelope: Envelope,
}

/// What is found out as the branches are solved, and kept for the next with the same items.
struct Learnt {
    links: Links,
    has_hopped: Vec<bool>,
    riders: FxHashMap<Cluster, Riders>,
}

pub struct Escapes<'a> {
    calm: &'a Calm,
    guide: Guide<'a>,
    charts: FxHashMap<Items, Chart>,
    /// For each branch that is solved, the floors that have a way out.
    solved: FxHashMap<Progress, Vec<bool>>,
}

impl<'a> Escapes<'a> {
    /// Also returns, for each branch, the cells with a resting place that has no known way out.
    pub fn of(
        calm: &'a Calm,
        guide: Guide<'a>,
        branches: &[Branch],
        meter: &mut Meter,
    ) -> Result<(Self, Vec<FxHashSet<Cell>>), Stop> {
        let mut escapes =
            Self { calm, guide, charts: FxHashMap::default(), solved: FxHashMap::default() };
        let (mut learnt, mut doubts) = (FxHashMap::default(), Vec::new());
        // A way out may take a key or open a door, so the branches that lie ahead come first.
        for branch in branches.iter().rev() {
            let items = abilities(&branch.state);
            if let Entry::Vacant(new) = escapes.charts.entry(items) {
                let alike = branches.iter().filter(|other| abilities(&other.state) == items);
                let envelope = Envelope::union(calm.world.stage(), alike);
                let floors = Floors::of(calm, &branch.state, &envelope, meter)?;
                new.insert(Chart { floors, envelope });
            }
            let floors = &escapes.charts[&items].floors;
            meter.hold(floors.all.len() * (200 + doubts.len()))?;
            let learnt = learnt.entry(items).or_insert_with(|| Learnt {
                links: Links::of(floors.all.len(), &floors.taps),
                has_hopped: vec![false; floors.all.len()],
                riders: FxHashMap::default(),
            });
            let solving = Solving { escapes: &escapes, chart: &escapes.charts[&items], branch };
            let (has_way_out, cells) = solving.solve(learnt, meter)?;
            escapes.solved.insert(branch.state.progress.clone(), has_way_out);
            doubts.push(cells);
        }
        doubts.reverse();
        Ok((escapes, doubts))
    }

    fn floor_of(&self, state: &State) -> Option<FloorId> {
        let corner = Point::new(state.player.x, state.player.y);
        self.charts.get(&abilities(state))?.floors.at(corner, self.calm.world.tuning().height())
    }

    /// Whether a state at rest is known to have a way out.
    fn has_way_out(&self, state: &State) -> bool {
        let floors = self.solved.get(&without_checkpoint(state));
        floors.zip(self.floor_of(state)).is_some_and(|(floors, floor)| floors[floor])
    }

    /// Whether letting go of the buttons leads to a resting place that has a way out.
    pub fn is_safe(&self, state: &State) -> bool {
        let (mut trial, mut meter) = (Trial::new(state.clone()), Meter::unlimited());
        state.player.is_grounded()
            && self.calm.at_a_chosen_moment().settle(&mut trial, &mut meter)
            && trial.state.status() == Status::Playing
            && self.has_way_out(&trial.state)
    }
}

/// The work on one branch.
struct Solving<'s, 'a> {
    escapes: &'s Escapes<'a>,
    chart: &'s Chart,
    branch: &'s Branch,
}

impl<'a> Solving<'_, 'a> {
    fn solve(
        &self,
        learnt: &mut Learnt,
        meter: &mut Meter,
    ) -> Result<(Vec<bool>, FxHashSet<Cell>), Stop> {
        let (calm, floors) = (self.escapes.calm, &self.chart.floors.all);
        meter.charge(floors.len() as u64)?;
        let mut graph = Graph::new(&mut learnt.links);
        let mut guide = self.escapes.guide.clone();
        // None for a floor that is out of reach, or that a door rules out.
        let mut ranks: Vec<Option<i64>> = vec![None; floors.len()];
        for (id, floor) in floors.iter().enumerate() {
            if floor.cells().any(|cell| self.branch.envelope.may_hold(calm.world.stage(), cell))
                && let Some(state) = self.rest_on(id)
            {
                ranks[id] = Some(guide.rank(&state, meter)?);
                self.tap_near_changes(id, &state, &mut graph, meter);
            }
        }
        self.hop(&ranks, &mut learnt.has_hopped, &mut graph, meter)?;
        self.search_on(&ranks, &mut graph, meter)?;
        let has_way_out = graph.into_results();

        let stuck = (0..floors.len()).filter(|&id| ranks[id].is_some() && !has_way_out[id]);
        let mut doubts: FxHashSet<Cell> = stuck.flat_map(|id| floors[id].cells()).collect();
        doubts.extend(self.ride(&has_way_out, &mut learnt.riders, meter)?);
        doubts.retain(|&cell| self.branch.envelope.may_hold(calm.world.stage(), cell));
        Ok((has_way_out, doubts))
    }

    fn rest_on(&self, floor: FloorId) -> Option<State> {
        let still = self.escapes.calm.at_any_moment();
        resting(still.world(), &self.branch.state, self.chart.floors.all[floor].corner)
    }

    /// As [`Way::to`], if the state at rest is on a floor that `will_do`.
    fn accept(&self, state: &State, will_do: impl Fn(FloorId) -> bool) -> Option<Option<FloorId>> {
        if without_checkpoint(state) == self.branch.state.progress {
            self.escapes.floor_of(state).filter(|&floor| will_do(floor)).map(Some)
        } else {
            self.escapes.has_way_out(state).then_some(None)
        }
    }

    /// The taps that the chart leaves out.
    fn tap_near_changes(
        &self,
        id: FloorId,
        state: &State,
        graph: &mut Graph<'_>,
        meter: &mut Meter,
    ) {
        if !self.chart.floors.all[id].is_near_change {
            return;
        }
        for side in [Buttons::LEFT, Buttons::RIGHT] {
            let to = match tap(self.escapes.calm, state, side, meter) {
                Some((Tap::Over, _)) => Some(None),
                Some((Tap::Rest(end), _)) => self.accept(&end, |_| true),
                None => None,
            };
            to.into_iter().for_each(|to| graph.link(id, Way { to, is_own: true }));
        }
    }

    /// A spring does not let the player wait for a moment of their choice.
    fn trials_from(&self, state: &State) -> Trials<'a> {
        let (calm, mut next) = (self.escapes.calm, Trial::new(state.clone()));
        calm.at_any_moment().step(&mut next, Buttons::NONE, &mut |_| {});
        if next.state == *state { calm.at_a_chosen_moment() } else { calm.at_any_moment() }
    }

    /// From each floor that is met for the first time, one hop to any that is nearer to the goal.
    fn hop(
        &self,
        ranks: &[Option<i64>],
        has_hopped: &mut [bool],
        graph: &mut Graph<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let floors = &self.chart.floors.all;
        let is_new = |&id: &FloorId| {
            ranks[id].is_some()
                && !floors[id].is_near_change
                && !graph.has_way_out(id)
                && !std::mem::replace(&mut has_hopped[id], true)
        };
        let new: Vec<FloorId> = (0..floors.len()).filter(is_new).collect();
        let stretches = new.chunk_by(|&a, &b| floors[a].stretch == floors[b].stretch);
        let results = parallel::map(stretches, meter, |ids, meter| {
            let own = ids.iter().filter_map(|&id| ranks[id]).min();
            let is_nearer = |id: FloorId| {
                ranks[id].is_some()
                    && ranks[id] < own
                    && floors[id].stretch != floors[ids[0]].stretch
            };
            let accept =
                |state: &State| self.accept(state, |id| graph.has_way_out(id) || is_nearer(id));
            let mut finder = Finder::new(self.escapes.guide.clone(), &accept);
            let (mut ways, mut failures) = (Vec::new(), 0);
            for (&id, state) in ids.iter().filter_map(|id| Some((id, self.rest_on(*id)?))) {
                let way = finder.find(
                    self.trials_from(&state),
                    &state,
                    &[Grain::LEAPS],
                    HOP_SHARE,
                    meter,
                )?;
                failures += usize::from(way.is_none());
                ways.extend(way.map(|way| (id, way)));
                if failures > 1 {
                    break;
                }
            }
            Ok(ways)
        });
        for ways in results {
            ways?.into_iter().for_each(|(id, way)| graph.link(id, way));
        }
        Ok(())
    }

    /// Where the known ways end short of a way out, searches for the rest.
    fn search_on(
        &self,
        ranks: &[Option<i64>],
        graph: &mut Graph<'_>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (world, floors) = (&self.escapes.calm.world, &self.chart.floors.all);
        let mut order: Vec<FloorId> =
            (0..floors.len()).filter(|&id| ranks[id].is_some() && !graph.has_way_out(id)).collect();
        order.sort_by_key(|&id| ranks[id]);
        let mut is_hopeless: Vec<bool> = ranks.iter().map(Option::is_none).collect();
        for &first in &order {
            while !graph.has_way_out(first) && !is_hopeless[first] {
                let id = graph.furthest_from(first, |id| !is_hopeless[id]);
                let Some(state) = self.rest_on(id) else { break };
                let trials = self.trials_from(&state);
                let accept = |state: &State| self.accept(state, |id| graph.has_way_out(id));
                let mut finder = Finder::new(self.escapes.guide.clone(), &accept);
                let mut way = finder.find(
                    trials,
                    &state,
                    &[Grain::LEAPS],
                    work_for(world, HOP_SHARE, 4),
                    meter,
                )?;
                let mut dead_end = None;
                if way.is_none() {
                    let envelope =
                        Envelope::of(world, &state, Keys::Counted, Extent::UntilGoal, meter)?;
                    dead_end = Some(envelope).filter(|it| !it.goal && !it.may_die);
                }
                if way.is_none() && dead_end.is_none() {
                    way = finder.find(
                        trials,
                        &state,
                        Grain::ALL,
                        work_for(world, 1_000_000, 20),
                        meter,
                    )?;
                }
                let stood = finder.stood;
                if let Some(way) = way {
                    graph.link(id, way);
                    continue;
                }
                // What can be reached from here has no way out either.
                meter.charge(order.len() as u64)?;
                let is_inside = |cell| {
                    stood.contains(&cell)
                        || dead_end.as_ref().is_some_and(|it| it.feet.contains(cell))
                };
                order
                    .iter()
                    .for_each(|&other| is_hopeless[other] |= floors[other].cells().any(is_inside));
                is_hopeless[id] = true;
            }
        }
        Ok(())
    }

    /// The cells of the riders that have no known way out.
    fn ride(
        &self,
        has_way_out: &[bool],
        known: &mut FxHashMap<Cluster, Riders>,
        meter: &mut Meter,
    ) -> Result<Vec<Cell>, Stop> {
        let (calm, Branch { state, envelope, .. }) = (self.escapes.calm, self.branch);
        let (stage, tuning) = (calm.world.stage(), calm.world.tuning());
        let in_reach = calm.paths.iter().filter(|path| {
            let near = path.zone.grown(tuning.width(), tuning.height());
            near.cells().any(|cell| envelope.may_hold(stage, cell))
        });
        let mut clusters: Vec<Cluster> = in_reach.map(|path| path.cluster).collect();
        clusters.sort_unstable();
        clusters.dedup();
        let tasks = clusters.into_iter().map(|cluster| (cluster, known.remove(&cluster)));
        let results = parallel::map(tasks, meter, |(cluster, riders), meter| {
            let Chart { floors, envelope: all } = self.chart;
            let mut riders = match riders.filter(|riders| !riders.is_own) {
                Some(riders) => riders,
                None => Riders::of(calm, cluster, floors, state, all, meter)?,
            };
            let accept = |state: &State| self.accept(state, |id| has_way_out[id]);
            let mut finder = Finder::new(self.escapes.guide.clone(), &accept);
            let still_holds = |way: Way| way.to.is_none_or(|id| has_way_out[id]);
            let doubts = riders.doubts(
                calm.riding(cluster),
                self.branch,
                still_holds,
                &mut finder,
                meter,
            )?;
            Ok((cluster, riders, doubts))
        });
        let mut all = Vec::new();
        for result in results {
            let (cluster, riders, doubts) = result?;
            known.insert(cluster, riders);
            all.extend(doubts);
        }
        Ok(all)
    }
}
