//! Your own enemies, tiles and ways to win, on top of the engine's.

mod acts;
mod hazards;
mod moves;
mod notes;
mod ruled;
mod turn;
mod watched;

use core::hash::Hash;

pub use hazards::{Hazards, Threat};
pub use notes::{Notes, Question};
pub use ruled::{Hook, Ruled, RuledState};
pub use turn::Turn;
pub use watched::Use;

use crate::{Cell, Checksum, Side, World};

/// Hooks that run around the engine's step, on each tick that the player lives through.
///
/// They must depend on their arguments alone, or replays will not repeat and proofs will not hold.
///
/// ```
/// use tilehop_core::{Buttons, Checksum, Rules, Script, Simulation, Stage, Status, Tuning, Turn, World};
///
/// struct WinOnTwoCoins;
///
/// impl Rules for WinOnTwoCoins {
///     type Actors = ();
///
///     fn spawn(&self, _: &World) {}
///
///     fn update(&self, _: &mut (), turn: &mut Turn<'_>) {
///         if turn.coins() == 2 {
///             turn.win();
///         }
///     }
///
///     fn checksum(&self, _: &(), _: &mut Checksum) {}
/// }
///
/// let game = World::new(Stage::from_text("Poo\n###")?, Tuning::default())?.with_rules(WinOnTwoCoins);
/// let end = game.play(&Script::new().then(30, Buttons::RIGHT));
/// assert_eq!(end.engine.status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Rules {
    /// All of yours that changes in play. Keep it small: a search copies it often.
    type Actors: Clone + Eq + Hash;

    /// Your actors before the first tick.
    fn spawn(&self, world: &World) -> Self::Actors;

    /// Called when the player respawns. Unless you replace it, your actors start over.
    fn respawn(&self, actors: &mut Self::Actors, world: &World) {
        *actors = self.spawn(world);
    }

    /// Called before the engine moves the player. This is the place for an ability, which sets
    /// their speed, and for [`Turn::protect`].
    fn steer(&self, actors: &mut Self::Actors, turn: &mut Turn<'_>) {
        let _ = (actors, turn);
    }

    /// Called after the engine has moved the player. Moves your actors, and lets them act on the player.
    fn update(&self, actors: &mut Self::Actors, turn: &mut Turn<'_>) {
        let _ = (actors, turn);
    }

    /// Called before [`update`](Self::update) for each tile with a [`tag`](crate::Tile::tag) that
    /// the player passed through this tick, or lies against. It is also called after a hook, for
    /// each that the hook's [`Turn::move_by`] took the player through.
    fn touch(&self, actors: &mut Self::Actors, touch: Touch, turn: &mut Turn<'_>) {
        let _ = (actors, touch, turn);
    }

    /// Writes all of `actors`, so that a replay notices when they go another way.
    fn checksum(&self, actors: &Self::Actors, sum: &mut Checksum);
}

/// No rules, for a game that has only [`Hazards`].
impl Rules for () {
    type Actors = ();

    fn spawn(&self, _: &World) {}

    fn checksum(&self, (): &(), _: &mut Checksum) {}
}

/// The player's contact with a tagged tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Touch {
    /// Where the tile is.
    pub cell: Cell,
    /// Its tag.
    pub tag: u8,
    /// The player's side that lies against it; none if they overlapped it.
    pub side: Option<Side>,
}
