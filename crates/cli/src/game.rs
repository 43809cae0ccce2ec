//! The game that a level is played in: the engine's alone, or one with rules of its own.

use tilehop_core::{Event, Hazards, Ruled, Rules, Script, Simulation, State, Status, World};
use tilehop_formats::{Mismatch, Replay};
use tilehop_solver::repair::{Brief, Repair, repair, repair_rules};
use tilehop_solver::{Options, Report, validate, validate_rules};

/// All that the commands need of one, so that none of them is generic.
pub trait Game: Sync {
    fn has_rules(&self) -> bool;

    fn validate(&self, world: &World, options: &Options) -> Report;

    fn repair(&self, world: &World, options: &Options, brief: Brief<'_>) -> Repair;

    fn record(&self, world: &World, script: Script) -> Replay;

    fn verify(&self, world: &World, replay: &Replay) -> Result<(), Mismatch>;

    /// Shows `watch` each tick up to a win, and returns the last state.
    fn play(
        &self,
        world: &World,
        script: &Script,
        watch: &mut dyn FnMut(&State, &[Event]),
    ) -> State;
}

fn play<S: Simulation>(
    game: &S,
    script: &Script,
    watch: &mut dyn FnMut(&State, &[Event]),
) -> State {
    let (mut state, mut events) = (game.start(), Vec::new());
    for buttons in script.iter() {
        events.clear();
        game.step(&mut state, buttons, &mut |event| events.push(event));
        watch(state.as_ref(), &events);
        if state.as_ref().status() == Status::Won {
            break;
        }
    }
    state.as_ref().clone()
}

pub struct Plain;

impl Game for Plain {
    fn has_rules(&self) -> bool {
        false
    }

    fn validate(&self, world: &World, options: &Options) -> Report {
        validate(world, options)
    }

    fn repair(&self, world: &World, options: &Options, brief: Brief<'_>) -> Repair {
        repair(world, options, brief)
    }

    fn record(&self, world: &World, script: Script) -> Replay {
        Replay::record(world, script)
    }

    fn verify(&self, world: &World, replay: &Replay) -> Result<(), Mismatch> {
        replay.verify(world).map(drop)
    }

    fn play(
        &self,
        world: &World,
        script: &Script,
        watch: &mut dyn FnMut(&State, &[Event]),
    ) -> State {
        play(world, script, watch)
    }
}

/// Each use makes the rules afresh, so they need not be shared between threads.
pub struct WithRules<F>(pub F);

impl<R: Rules, H: Hazards<R::Actors>, F: Fn(World) -> Ruled<R, H> + Sync> Game for WithRules<F> {
    fn has_rules(&self) -> bool {
        true
    }

    fn validate(&self, world: &World, options: &Options) -> Report {
        validate_rules(&self.0(world.clone()), options)
    }

    fn repair(&self, world: &World, options: &Options, brief: Brief<'_>) -> Repair {
        repair_rules(world, &self.0, options, brief)
    }

    fn record(&self, world: &World, script: Script) -> Replay {
        Replay::record(&self.0(world.clone()), script)
    }

    fn verify(&self, world: &World, replay: &Replay) -> Result<(), Mismatch> {
        replay.verify(&self.0(world.clone())).map(drop)
    }

    fn play(
        &self,
        world: &World,
        script: &Script,
        watch: &mut dyn FnMut(&State, &[Event]),
    ) -> State {
        play(&self.0(world.clone()), script, watch)
    }
}
