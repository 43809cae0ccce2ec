//! An envelope for each set of keys, items and doors that the player might have.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_core::internals::{self, Progress};
use tilehop_core::{Cell, Feature, State, World};

use super::flight::Launch;
use super::flood::Flood;
use super::{Envelope, Extent, Keys};
use crate::budget::{Meter, Stop};
use crate::grid::{cells_with, without_checkpoint};
use crate::outlook::Outlook;
use crate::parallel;

/// What the player might do while their keys, items and doors are those of `state`.
pub struct Branch {
    /// It has no checkpoint, and no enemy is stomped in it.
    pub state: State,
    pub envelope: Envelope,
    /// The checkpoints that they might hold.
    pub checkpoints: BTreeSet<Option<Cell>>,
    /// Each branch that leads here, and the cell whose key, item or door does it.
    pub origins: Vec<(usize, Cell)>,
}

/// A branch that is not yet flooded.
struct Bud {
    state: State,
    launches: Vec<Launch>,
    checkpoints: BTreeSet<Option<Cell>>,
    origins: Vec<(usize, Cell)>,
}

/// A limit on the branches with the same number of keys, items and doors gone.
pub struct Pruning {
    pub most: usize,
    /// These are kept first, and then those with the fewest keys in hand.
    pub keep: FxHashSet<Progress>,
    pub has_pruned: bool,
}

/// Each comes after all that lead to it.
pub fn branches(
    world: &World,
    from: &State,
    extent: Extent,
    mut pruning: Option<&mut Pruning>,
    meter: &mut Meter,
) -> Result<Vec<Branch>, Stop> {
    let stage = world.stage();
    let checkpoints: Vec<Cell> = cells_with(stage, |it| it == Feature::Checkpoint).collect();
    // Variables are not told apart, so every branch has all that they might ever be.
    let outlook = match Outlook::matters(world) {
        true => Envelope::of(world, from, Keys::Counted, Extent::Whole, meter)?.outlook,
        false => Outlook::default(),
    };
    let mut state = from.clone();
    state.stomped.clear();
    state.progress.checkpoint = None;
    let held = BTreeSet::from([from.checkpoint()]);
    let mut buds =
        vec![Bud { state, launches: Vec::new(), checkpoints: held, origins: Vec::new() }];
    let mut all: Vec<Branch> = Vec::new();
    // Each change takes one thing, so all that lead to a branch are in the generation before it.
    while !buds.is_empty() {
        let bytes = stage.width() as usize * stage.height() as usize / 4 + 1_000;
        meter.hold((all.len() + buds.len()) * bytes)?;
        let (mut next, mut numbers) = (Vec::<Bud>::new(), FxHashMap::<Progress, usize>::default());
        while !buds.is_empty() {
            let some = buds.drain(..buds.len().min(16));
            for grown in parallel::map(some, meter, |bud, meter| {
                grow(world, bud, &checkpoints, &outlook, extent, meter)
            }) {
                let (branch, changes) = grown?;
                for (cell, launches) in changes {
                    let mut state = branch.state.clone();
                    internals::meet(world, &mut state, cell);
                    if state.progress == branch.state.progress {
                        continue;
                    }
                    let at = *numbers.entry(without_checkpoint(&state)).or_insert_with(|| {
                        let (launches, checkpoints, origins) = Default::default();
                        next.push(Bud { state, launches, checkpoints, origins });
                        next.len() - 1
                    });
                    // The flight that met it goes on, so it is flown again with the change made.
                    next[at].launches.extend(launches);
                    next[at].checkpoints.extend(&branch.checkpoints);
                    next[at].origins.push((all.len(), cell));
                }
                let is_done = branch.envelope.goal && extent == Extent::UntilGoal;
                all.push(branch);
                if is_done {
                    return Ok(all);
                }
            }
            meter.charge(0)?;
        }
        buds = next;
        if let Some(pruning) = pruning.as_mut().filter(|pruning| buds.len() > pruning.most) {
            buds.sort_by_key(|bud| (!pruning.keep.contains(&bud.state.progress), bud.state.keys()));
            buds.truncate(pruning.most);
            pruning.has_pruned = true;
        }
    }
    Ok(all)
}

type Changes = BTreeMap<Cell, Vec<Launch>>;

fn grow(
    world: &World,
    Bud { state, launches, mut checkpoints, origins }: Bud,
    all_checkpoints: &[Cell],
    outlook: &Outlook,
    extent: Extent,
    meter: &mut Meter,
) -> Result<(Branch, Changes), Stop> {
    let mut flood = Flood::new(world, &state, outlook, meter)?;
    flood.spawns.extend(checkpoints.iter().map(|held| held.unwrap_or(world.stage().start())));
    flood.launches = launches;
    if origins.is_empty() {
        flood.start();
    }
    flood.run(extent, meter)?;
    let Flood { found: envelope, changes: met, .. } = flood;
    let mut changes = Changes::new();
    for (cell, launch) in met {
        let launches = changes.entry(cell).or_default();
        if launches.last() != Some(&launch) {
            launches.push(launch);
        }
    }
    let touched = all_checkpoints.iter().filter(|&&cell| envelope.pickups.contains(cell));
    checkpoints.extend(touched.copied().map(Some));
    Ok((Branch { state, envelope, checkpoints, origins }, changes))
}
