//! What a hook can ask and do, in play.

mod acts;
mod hazards;
mod moves;
mod questions;

use std::cell::RefCell;

use tilehop_core::{Buttons, Cell, Checksum, Rules, Side, Simulation, Touch, Tuning, Turn, World};

use crate::run::{Legend, NONE, Run};

type Hook<'a> = RefCell<&'a mut dyn FnMut(&mut Turn<'_>)>;

/// Its actors are the tagged tiles that were touched.
struct Hooks<'a> {
    steer: Hook<'a>,
    update: Hook<'a>,
}

impl Rules for Hooks<'_> {
    type Actors = Vec<(Cell, Option<Side>)>;

    fn spawn(&self, _: &World) -> Self::Actors {
        Vec::new()
    }

    fn steer(&self, _: &mut Self::Actors, turn: &mut Turn<'_>) {
        self.steer.borrow_mut()(turn);
    }

    fn update(&self, _: &mut Self::Actors, turn: &mut Turn<'_>) {
        self.update.borrow_mut()(turn);
    }

    fn touch(&self, touches: &mut Self::Actors, touch: Touch, _: &mut Turn<'_>) {
        touches.push((touch.cell, touch.side));
    }

    fn checksum(&self, _: &Self::Actors, _: &mut Checksum) {}
}

fn among(drawing: &str, legend: Legend<'_>) -> Run {
    Run::among(drawing, legend, Tuning::default())
}

/// Ticks of a run that have hooks of their own.
impl Run {
    /// Returns the touches that the rules heard of.
    fn hooked(
        &mut self,
        buttons: Buttons,
        mut steer: impl FnMut(&mut Turn<'_>),
        mut update: impl FnMut(&mut Turn<'_>),
    ) -> Vec<(Cell, Option<Side>)> {
        let hooks = Hooks { steer: RefCell::new(&mut steer), update: RefCell::new(&mut update) };
        let game = self.world.clone().with_rules(hooks);
        let mut state = game.start();
        state.engine = self.state.clone();
        game.step(&mut state, buttons, &mut |event| self.events.push(event));
        // A world with rules may run steps that a plain one leaves out.
        (self.state, self.world) = (state.engine, game.world().clone());
        state.actors
    }

    /// A tick with `hook` before the engine's move.
    fn before(&mut self, buttons: Buttons, hook: impl FnMut(&mut Turn<'_>)) {
        self.hooked(buttons, hook, |_| {});
    }

    /// An idle tick with `hook` after the engine's move. Returns what the hook does.
    fn after<T>(&mut self, mut hook: impl FnMut(&mut Turn<'_>) -> T) -> T {
        let mut answer = None;
        self.hooked(NONE, |_| {}, |turn| answer = Some(hook(turn)));
        answer.expect("the player lived to the hook")
    }
}
