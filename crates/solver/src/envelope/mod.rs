//! The jump envelope: a fast flood of the cells where the player might be. It can only
//! overestimate, so what it does not reach, no run reaches.
//!
//! It follows the cell that holds the middle of the feet. From each place that can launch the
//! player it floods through free cells, no higher and no further than the best arc allows.
//! Rows above the stage are merged into row -1, and rows below it into the last.

mod arc;
mod barred;
mod branches;
mod contact;
mod flight;
mod flood;
mod triggers;
mod walls;

pub use branches::{Branch, Pruning, branches};
use tilehop_core::internals::{self, Items};
use tilehop_core::{Cell, Feature, Stage, State, Units, World};

use crate::Area;
use crate::budget::{Meter, Stop};
use crate::grid::{cells_with, is_door};
use crate::outlook::Outlook;
use crate::target::Target;
use flood::Flood;

/// What the player might do from some state.
pub struct Envelope {
    pub goal: bool,
    pub may_die: bool,
    /// Cells that might hold the middle of the feet.
    pub feet: Area,
    /// The columns in which the feet might be above the stage.
    sky: Vec<bool>,
    /// Pickups that might be collected, and checkpoints that might be touched.
    pub pickups: Area,
    /// What the variables might be. It is all of that only in an envelope that is whole.
    pub outlook: Outlook,
}

/// What a game's own hooks can do to the player, anywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// How often they can set the speed along y, from one floor, ladder or water to the next.
    pub launches: u8,
    /// The fastest of those, upward.
    pub speed: Units,
    pub may_kill: bool,
}

/// How much of an envelope is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    UntilGoal,
    Whole,
}

/// How an envelope counts keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keys {
    /// One opens every door. It takes a flood or two.
    Master,
    /// One opens all the doors that are in reach at the time. It takes a flood for each key.
    Counted,
    /// Each opens one door. It takes a flood for each set of keys, items and doors.
    Exact,
}

impl Envelope {
    fn empty(stage: &Stage) -> Self {
        let (feet, pickups) = (Area::empty(stage), Area::empty(stage));
        Self {
            goal: false,
            may_die: false,
            feet,
            sky: vec![false; stage.width() as usize],
            pickups,
            outlook: Outlook::default(),
        }
    }

    pub fn of(
        world: &World,
        from: &State,
        keys: Keys,
        extent: Extent,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        if keys == Keys::Exact {
            return Ok(Self::union(world.stage(), &branches(world, from, extent, None, meter)?));
        }
        Self::flooded(world, from, (keys, Extras::default()), extent, meter)
    }

    /// With a master key.
    pub fn with_extras(
        world: &World,
        from: &State,
        extras: Extras,
        extent: Extent,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        Self::flooded(world, from, (Keys::Master, extras), extent, meter)
    }

    fn flooded(
        world: &World,
        from: &State,
        (keys, extras): (Keys, Extras),
        extent: Extent,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        // The player is taken to have had all along whatever a flood finds.
        let (mut given, mut outlook) = (from.clone(), Outlook::of(world, from));
        loop {
            let mut flood = Flood::new(world, &given, &outlook, meter)?;
            flood.extras = extras;
            flood.spawns.push(from.checkpoint().unwrap_or(world.stage().start()));
            flood.start();
            flood.run(extent, meter)?;
            let Flood { mut found, changes, triggers_met, enemies_used, .. } = flood;
            if found.goal && extent == Extent::UntilGoal {
                return Ok(found);
            }
            let before = given.clone();
            if found.may_die {
                given.stomped.clear();
            }
            let (mut doors, keys_and_items): (Vec<Cell>, _) =
                (changes.into_iter().map(|change| change.0))
                    .partition(|&cell| is_door(world.stage().tile(cell)));
            keys_and_items.into_iter().for_each(|cell| internals::meet(world, &mut given, cell));
            found.outlook.clone_from(&outlook);
            if Outlook::matters(world) {
                let is_gone = |&id: &usize| enemies_used[id] || before.stomped.contains(id);
                let gone = (0..enemies_used.len()).filter(is_gone).count() as u32;
                outlook.most_stomped = outlook.most_stomped.max(gone);
                outlook.may_hold_key |= given.keys() > 0;
                outlook.widen(internals::wiring(world), |id| triggers_met[id], found.may_die);
            }
            if keys == Keys::Master && given.keys() > 0 {
                doors = cells_with(world.stage(), |feature| feature == Feature::Door).collect();
            }
            // A key is used up only once all the doors that the last one reached are known.
            let has_all_items = abilities(&given) == abilities(&before)
                && given.stomped == before.stomped
                && outlook == found.outlook;
            if given.keys() > 0 && !doors.is_empty() && (has_all_items || keys == Keys::Master) {
                for door in
                    doors.into_iter().filter_map(|cell| internals::door(world.stage(), cell))
                {
                    given.progress.opened.insert(door);
                }
                given.progress.keys -= 1;
            }
            if has_all_items && given.progress.opened == before.progress.opened {
                return Ok(found);
            }
        }
    }

    /// All that any of the branches might do.
    pub fn union<'a>(stage: &Stage, branches: impl IntoIterator<Item = &'a Branch>) -> Self {
        let mut all = Self::empty(stage);
        for Branch { envelope, .. } in branches {
            (all.goal, all.may_die) = (all.goal || envelope.goal, all.may_die || envelope.may_die);
            all.feet.add(&envelope.feet);
            all.pickups.add(&envelope.pickups);
            all.sky.iter_mut().zip(&envelope.sky).for_each(|(all, one)| *all |= one);
        }
        all
    }

    /// Whether the middle of the feet might be in `cell`, which may be above or below the stage.
    pub fn may_hold(&self, stage: &Stage, Cell { column, row }: Cell) -> bool {
        match row {
            ..0 => self.sky.get(column as usize) == Some(&true),
            _ => self.feet.contains(Cell::new(column, row.min(stage.height() - 1))),
        }
    }

    pub fn meets(&self, target: Target) -> bool {
        match target {
            Target::Goal => self.goal,
            Target::Pickup(cell) => self.pickups.contains(cell),
            Target::Hold(_) | Target::Trigger(_) => true,
        }
    }
}

/// The items that change how the player moves.
pub const fn abilities(state: &State) -> Items {
    state.progress.items
}
