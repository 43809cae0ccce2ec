//! Where a fault stops the player, the ways on that it bars, and whether a change opens one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use tilehop_core::internals::{self, On};
use tilehop_core::{Cell, Feature, Point, Shape, Simulation, State, Status, TILE, World};

use super::trial::Fault;
use super::{Maker, StateOf};
use crate::budget::{Meter, Stop};
use crate::envelope::{Envelope, Extent, Keys};
use crate::grid::{cells_with, cells_within, goals, is_change, is_door};
use crate::loosen::changed_by;
use crate::search::{Grain, Guide, Judgement, Search, Seek};
use crate::target::{Target, holds_on, play};
use crate::{Area, Trap};

/// The work for which a look around may get no nearer.
const LOOK_AROUND: u64 = 400_000;
/// How many cells of a way are of interest.
const WAY_LENGTH: usize = 16;
/// How many of the nearest states a probe starts from.
const ROOTS: usize = 5;

pub struct Site<M: Maker> {
    target: Target,
    /// The start, or a state in the trap.
    origin: StateOf<M>,
    /// Real states that hold on to something, the furthest on first.
    camps: Vec<StateOf<M>>,
    /// The cells that lie on the ways, each with how unlikely it is as the place of the fault.
    pub ways: Vec<(Cell, u32)>,
    to_target: Distances,
    /// How near a camp is to the target.
    pub distance: u32,
}

/// What a search in a changed level came to.
pub enum Probe {
    Through,
    Stopped { distance: u32 },
}

impl<M: Maker> Site<M> {
    /// `game` may have been changed since the fault was found in `faulty`.
    pub fn of(
        game: &M::Game,
        (faulty, fault): (&M::Game, &Fault),
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (world, stage) = (game.world(), game.world().stage());
        let target =
            if let Fault::Lost(cell) = fault { Target::Pickup(*cell) } else { Target::Goal };
        let origin = match fault {
            Fault::Trap { script, .. } => {
                let trapped = play(faulty, &faulty.start(), script, |_| {});
                fitted::<M>(world, trapped.clone()).unwrap_or(trapped)
            }
            _ => game.start(),
        };
        let to_target = Distances::to(world, &cells_of(world, target));
        meter.charge(to_target.0.len() as u64)?;
        let (_, mut camps) = explore(game, vec![origin.clone()], target, LOOK_AROUND, meter)?;
        camps.push(origin.clone());
        let (mut seen, feet) =
            (FxHashSet::default(), |it: &StateOf<M>| feet_of(world, it.as_ref()));
        camps.sort_by_key(|it| (Reverse(done(it.as_ref())), to_target.at(world, feet(it))));
        camps.retain(|it| seen.insert((feet(it), done(it.as_ref()))));
        let mut stands = Area::empty(stage);
        camps.iter().for_each(|it| _ = stands.insert(feet(it)));

        let mut ways = Vec::new();
        let mut add_ways = |distances: &Distances, unlikely: u32| {
            let mut near: Vec<Cell> = stands.cells().collect();
            near.sort_by_key(|&cell| distances.at(world, cell));
            let first = near.first().copied();
            let second = first.and_then(|first| near.iter().find(|&&it| apart(it, first) > 8));
            for (from, unlikely) in
                first.into_iter().chain(second.copied()).zip([unlikely, unlikely + 8])
            {
                let way = distances.way_from(world, from);
                // A way round a door or a gate undoes what it was put there for.
                let is_lock = |&it: &Cell| is_door(stage.tile(it)) || is_gate(world, it);
                let unlikely = unlikely + 8 * u32::from(way.iter().any(is_lock));
                ways.extend(way.into_iter().map(|cell| (cell, unlikely)));
            }
        };
        // What is wrong with a checkpoint is mostly at the checkpoint.
        let unlikely = 12 * u32::from(matches!(fault, Fault::Trap { cause: Trap::Checkpoint, .. }));
        add_ways(&to_target, unlikely);
        if matches!(fault, Fault::Trap { .. }) {
            add_ways(&Distances::to(world, &[stage.start()]), unlikely + 2);
        }
        for key_or_item in tools_out_of_reach(world, camps[0].as_ref(), &stands).take(3) {
            add_ways(&Distances::to(world, &[key_or_item]), 2);
        }
        if let Fault::Trap { cell, cause: Trap::Checkpoint, .. } = fault {
            ways.extend((-2..=1).map(|down| (cell.offset(0, down), 0)));
        }
        let distance = stands.cells().map(|it| to_target.at(world, it)).min().unwrap_or(u32::MAX);
        Ok(Self { target, origin, camps, ways, to_target, distance })
    }

    /// The cells that the player was seen to hold on in.
    pub fn stands(&self, world: &World) -> impl Iterator<Item = Cell> {
        self.camps.iter().map(|camp| feet_of(world, camp.as_ref()))
    }

    /// False if it is proved that the fault is still there in `world`.
    pub fn may_be_mended(&self, world: &World, meter: &mut Meter) -> Result<bool, Stop> {
        let Some(from) = fitted::<M>(world, self.origin.clone()).filter(|_| !M::HAS_RULES) else {
            return Ok(true);
        };
        let extent = if self.target == Target::Goal { Extent::UntilGoal } else { Extent::Whole };
        let envelope = Envelope::of(world, from.as_ref(), Keys::Counted, extent, meter);
        Ok(Stop::unless_final(envelope)?.is_none_or(|it| it.meets(self.target)))
    }

    /// Searches a game that was changed at `cell`, until it has got no nearer for `patience`. It
    /// starts from states of the unchanged one, so even getting through proves nothing.
    pub fn probe(
        &self,
        game: &M::Game,
        cell: Cell,
        patience: u64,
        meter: &mut Meter,
    ) -> Result<Probe, Stop> {
        let world = game.world();
        let mut near: Vec<&StateOf<M>> = self.camps.iter().collect();
        near.sort_by_key(|camp| apart(feet_of(world, camp.as_ref()), cell));
        let roots = near.into_iter().take(ROOTS).chain([&self.camps[0], &self.origin]);
        let roots = roots.filter_map(|root| fitted::<M>(world, root.clone())).collect();
        let (is_through, camps) = explore(game, roots, self.target, patience, meter)?;
        let distances =
            camps.iter().map(|it| self.to_target.at(world, feet_of(world, it.as_ref())));
        let distance = distances.min().unwrap_or(u32::MAX);
        Ok(if is_through { Probe::Through } else { Probe::Stopped { distance } })
    }
}

/// Whether the target was met, and the states that hold on to something.
fn explore<S: Simulation>(
    game: &S,
    roots: Vec<S::State>,
    target: Target,
    patience: u64,
    meter: &mut Meter,
) -> Result<(bool, Vec<S::State>), Stop> {
    let (world, mut search) = (game.world(), Search::new(game, Grain::ALL));
    roots.into_iter().for_each(|root| _ = search.root(root, 0));
    let judge = |state: &State| Judgement::found_if(target.is_met(world, state));
    let mut seek = Seek { guide: Guide::to(world, cells_of(world, target)).for_rules(), judge };
    let is_through = loop {
        match meter.share(patience / 4, |meter| search.run(&mut seek, meter)) {
            Ok(found) => break found.is_some(),
            Err(Stop::Share) if search.stalled() < patience => {}
            Err(stop) if stop.is_final() => return Err(stop),
            Err(_) => break false,
        }
    };
    let is_camp = |it: &State| it.status() == Status::Playing && holds_on(&it.player);
    let camps = search.states().map(|it| it.0).filter(|it| is_camp(it.as_ref()));
    Ok((is_through, camps.cloned().collect()))
}

/// The state as it is, or on top of a block that has been put in its place.
fn fitted<M: Maker>(world: &World, mut state: StateOf<M>) -> Option<StateOf<M>> {
    let engine = M::engine(&mut state);
    let body = world.player_rect(engine);
    let has_room = world.obstacle_in(engine, body).is_none()
        || world.place(engine, Point::new(body.x, body.y - TILE));
    has_room.then_some(state)
}

fn cells_of(world: &World, target: Target) -> Vec<Cell> {
    if let Target::Pickup(cell) = target { vec![cell] } else { goals(world).collect() }
}

fn done(state: &State) -> u32 {
    state.progress.keys_and_items.count() + state.progress.opened.count()
}

fn feet_of(world: &World, state: &State) -> Cell {
    let feet = world.player_rect(state).feet_cell();
    Cell::new(feet.column, feet.row.clamp(0, world.stage().height() - 1))
}

pub const fn apart(a: Cell, b: Cell) -> u32 {
    a.column.abs_diff(b.column) + a.row.abs_diff(b.row)
}

fn is_gate(world: &World, cell: Cell) -> bool {
    internals::wiring(world).gate_at(cell).is_some()
}

/// The keys, items and switches that the player was not seen to get to, the nearest first.
fn tools_out_of_reach(world: &World, best: &State, stands: &Area) -> impl Iterator<Item = Cell> {
    let (stage, triggers) = (world.stage(), internals::wiring(world).triggers.iter());
    let keys_and_items = cells_with(stage, |it| is_change(it) && it != Feature::Door);
    let levers = triggers.filter(|it| it.on == On::Enter && changed_by(it).next().is_some());
    let levers = levers.filter_map(|it| cells_within(stage, it.zone).next());
    let all = keys_and_items.filter(|&cell| !world.is_spent(best, cell)).chain(levers).take(256);
    let nearness =
        |key_or_item: Cell| (stands.cells().map(|it| apart(it, key_or_item)).min(), key_or_item);
    let mut left: Vec<_> = all.map(nearness).filter(|it| it.0 > Some(1)).collect();
    left.sort_unstable();
    left.into_iter().map(|it| it.1)
}

/// How far each cell is from some others, for a player who can fly and dig, but would rather not.
struct Distances(Vec<u32>);

impl Distances {
    fn to(world: &World, targets: &[Cell]) -> Self {
        let stage = world.stage();
        let is_rock = |cell: Cell| stage.tile(cell).shape == Shape::Solid;
        let cost = |cell: Cell| match is_rock(cell) {
            true if is_door(stage.tile(cell)) || is_gate(world, cell) => 6,
            true => 14,
            false if beside(cell).into_iter().any(is_rock) => 2,
            false => 3,
        };
        let mut all = vec![u32::MAX; stage.width() as usize * stage.height() as usize];
        let mut queue: BinaryHeap<_> = targets.iter().map(|&cell| Reverse((0, cell))).collect();
        while let Some(Reverse((distance, cell))) = queue.pop() {
            let slot = &mut all[(cell.row * stage.width() + cell.column) as usize];
            if *slot == u32::MAX {
                *slot = distance;
                let next = beside(cell).into_iter().filter(|&it| stage.contains(it));
                queue.extend(next.map(|it| Reverse((distance + cost(it), it))));
            }
        }
        Self(all)
    }

    fn at(&self, world: &World, cell: Cell) -> u32 {
        let stage = world.stage();
        match stage.contains(cell) {
            true => self.0[(cell.row * stage.width() + cell.column) as usize],
            false => u32::MAX,
        }
    }

    fn way_from(&self, world: &World, from: Cell) -> Vec<Cell> {
        let step = |&cell: &Cell| {
            let next = beside(cell).into_iter().min_by_key(|&it| self.at(world, it))?;
            (self.at(world, next) < self.at(world, cell)).then_some(next)
        };
        std::iter::successors(Some(from), step).take(WAY_LENGTH).collect()
    }
}

fn beside(cell: Cell) -> [Cell; 4] {
    [(1, 0), (-1, 0), (0, -1), (0, 1)].map(|(columns, rows)| cell.offset(columns, rows))
}
