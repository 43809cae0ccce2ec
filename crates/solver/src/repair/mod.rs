//! Small changes that mend a level, for `tilehop repair`. None of it is promised to anyone else.
//!
//! Each fault in turn gets one change, or failing that two, and so on. Changes are tried from the
//! likeliest, by a short search from the site of the fault, and one that gets through is
//! kept only if the whole check of the changed level finds nothing new.

mod edit;
mod ideas;
mod mender;
mod site;
mod trial;

use tilehop_core::{Cell, Hazards, Ruled, Rules, Simulation, State, World};

use crate::budget::Meter;
use crate::parallel::Busy;
use crate::{Options, Reason, Report};
pub use edit::Edit;
use mender::Mender;

/// What the level's file has to say about a repair.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    /// The codes of the findings that are meant.
    pub allow: &'a [String],
    pub may_edit: &'a dyn Fn(Cell) -> bool,
}

#[derive(Clone, Debug)]
pub struct Repair {
    /// None if there was nothing to mend, or no way was found.
    pub edits: Vec<Edit>,
    /// With those edits.
    pub world: World,
    pub report: Report,
    /// Whether it is shown to have no fault of the kinds that a repair mends.
    pub is_mended: bool,
    /// Why the search was cut short, if it was.
    pub stopped: Option<Reason>,
}

pub fn repair(world: &World, options: &Options, brief: Brief<'_>) -> Repair {
    repair_as(&Plain, world, options, brief)
}

/// The same, for the game that `rules` makes of each changed world.
pub fn repair_rules<R: Rules, H: Hazards<R::Actors>>(
    world: &World,
    rules: &dyn Fn(World) -> Ruled<R, H>,
    options: &Options,
    brief: Brief<'_>,
) -> Repair {
    repair_as(&rules, world, options, brief)
}

fn repair_as(maker: &impl Maker, world: &World, options: &Options, brief: Brief<'_>) -> Repair {
    let (meter, _busy) = (&mut Meter::new(&options.budget), Busy::new());
    Mender::new(maker, world, options, brief).run(meter)
}

type StateOf<M> = <<M as Maker>::Game as Simulation>::State;

/// Makes the game of a world, and checks it.
trait Maker {
    type Game: Simulation;

    /// With rules the envelope says nothing.
    const HAS_RULES: bool;

    fn make(&self, world: World) -> Self::Game;

    fn report(game: &Self::Game, options: &Options, meter: &mut Meter) -> Report;

    fn engine(state: &mut StateOf<Self>) -> &mut State;
}

struct Plain;

impl Maker for Plain {
    type Game = World;

    const HAS_RULES: bool = false;

    fn make(&self, world: World) -> World {
        world
    }

    fn report(world: &World, options: &Options, meter: &mut Meter) -> Report {
        crate::validate::report_on(world, &world.start(), options, meter)
    }

    fn engine(state: &mut State) -> &mut State {
        state
    }
}

impl<R: Rules, H: Hazards<R::Actors>> Maker for &dyn Fn(World) -> Ruled<R, H> {
    type Game = Ruled<R, H>;

    const HAS_RULES: bool = true;

    fn make(&self, world: World) -> Self::Game {
        self(world)
    }

    fn report(game: &Self::Game, options: &Options, meter: &mut Meter) -> Report {
        crate::ruled::report_under_rules(game, &game.start(), options, meter)
    }

    fn engine(state: &mut StateOf<Self>) -> &mut State {
        &mut state.engine
    }
}
