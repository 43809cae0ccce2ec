//! What the tools need of a game, whoever's rules it has.

use std::sync::Arc;

use tilehop_core::{Event, Hazards, Rect, Ruled, Rules, Simulation, State, Ticks, World};
use tilehop_runtime::View;
use tilehop_solver::{Options, Report, validate_from, validate_rules_from};

pub(crate) trait Provable: Simulation<State: Send> + 'static {
    fn validate_from(&self, from: &Self::State, options: &Options) -> Report;

    fn engine(state: &mut Self::State) -> &mut State;
}

impl Provable for World {
    fn validate_from(&self, from: &State, options: &Options) -> Report {
        validate_from(self, from, options)
    }

    fn engine(state: &mut State) -> &mut State {
        state
    }
}

impl<R, H> Provable for Ruled<R, H>
where
    R: Rules<Actors: Send> + 'static,
    H: Hazards<R::Actors, Actors: Send> + 'static,
{
    fn validate_from(&self, from: &Self::State, options: &Options) -> Report {
        validate_rules_from(self, from, options)
    }

    fn engine(state: &mut Self::State) -> &mut State {
        &mut state.engine
    }
}

/// Makes the game of a level. Each of the solver's threads makes its own.
pub(crate) type Maker<S> = Arc<dyn Fn(World) -> S + Send + Sync>;

/// The game as it is on screen.
pub(crate) struct Sight<'a, S: Simulation> {
    pub(crate) game: &'a S,
    pub(crate) whole: &'a S::State,
    pub(crate) view: View,
    /// What the last step reported.
    pub(crate) events: &'a [Event],
    pub(crate) ticks: Ticks,
}

impl<S: Simulation> Sight<'_, S> {
    pub(crate) fn world(&self) -> &World {
        self.game.world()
    }

    pub(crate) fn state(&self) -> &State {
        self.whole.as_ref()
    }

    pub(crate) fn player_rect(&self) -> Rect {
        self.world().player_rect(self.state())
    }
}
