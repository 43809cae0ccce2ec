//! Your own enemies that can only harm, which a proof can therefore leave out.

use core::hash::Hash;

use crate::{Checksum, Death, Event, Rect, State, World};

/// Enemies and traps that can hurt or kill the player, and do nothing else.
///
/// They may look at anything, such as the player's exact place or the actors `A` of your
/// [`Rules`](crate::Rules), and keep any clocks, at no cost to a proof. It leaves them out, and
/// allows for a death anywhere in their [`range`](Self::range). A winning run is played with them.
///
/// ```
/// use tilehop_core::{Buttons, Checksum, Hazards, Rect, Script, Simulation, Stage, Status};
/// use tilehop_core::{TILE, Threat, Tuning, Units, World};
///
/// struct RisingLava;
///
/// impl Hazards for RisingLava {
///     type Actors = Units;
///
///     fn spawn(&self, world: &World) -> Units {
///         world.stage().bounds().bottom()
///     }
///
///     fn update(&self, top: &mut Units, (): &(), threat: &mut Threat<'_>) {
///         *top = (*top - TILE / 32).max(0);
///         if threat.player_rect().bottom() > *top {
///             threat.kill();
///         }
///     }
///
///     fn checksum(&self, top: &Units, sum: &mut Checksum) {
///         sum.write(*top);
///     }
/// }
///
/// let world = World::new(Stage::from_text("P.G\n###")?, Tuning::default())?;
/// let game = world.with_rules(()).with_hazards(RisingLava);
/// assert_eq!(game.play(&Script::new().then(33, Buttons::NONE)).engine.status(), Status::Dead);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Hazards<A = ()> {
    /// All of theirs that changes in play.
    type Actors: Clone + Eq + Hash;

    /// How they are before the first tick, and after each respawn.
    fn spawn(&self, world: &World) -> Self::Actors;

    /// Called last on each tick that the player lives through.
    fn update(&self, actors: &mut Self::Actors, of_rules: &A, threat: &mut Threat<'_>);

    /// They harm only a player who overlaps this box; with none, a player anywhere. A trap is no
    /// trap where the player might die, so keep it small. It is asked once.
    fn range(&self, world: &World) -> Option<Rect> {
        let _ = world;
        None
    }

    /// Writes all of `actors`, so that a replay notices when they go another way.
    fn checksum(&self, actors: &Self::Actors, sum: &mut Checksum);
}

/// No hazards.
impl<A> Hazards<A> for () {
    type Actors = ();

    fn spawn(&self, _: &World) {}

    fn update(&self, (): &mut (), _: &A, _: &mut Threat<'_>) {}

    fn checksum(&self, (): &(), _: &mut Checksum) {}
}

/// What [`Hazards`] may see and do.
pub struct Threat<'a> {
    pub(super) world: &'a World,
    pub(super) state: &'a mut State,
    pub(super) is_in_range: bool,
    pub(super) events: &'a mut dyn FnMut(Event),
}

impl<'a> Threat<'a> {
    /// The stage and the tuning.
    pub const fn world(&self) -> &'a World {
        self.world
    }

    /// The engine's state.
    pub const fn state(&self) -> &State {
        self.state
    }

    /// The player's box.
    pub const fn player_rect(&self) -> Rect {
        self.world.player_rect(self.state)
    }

    /// Hurts a player who is in range, as spikes would.
    pub fn hurt(&mut self) {
        if self.is_in_range {
            self.world.hurt(self.state, Death::Custom, self.events);
        }
    }

    /// Kills a player who is in range.
    pub fn kill(&mut self) {
        if self.is_in_range {
            self.world.kill(self.state, Death::Custom, self.events);
        }
    }

    /// Reports [`Event::Custom`].
    pub fn emit(&mut self, code: u32) {
        (self.events)(Event::Custom(code));
    }
}

impl core::fmt::Debug for Threat<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Threat").field("state", self.state).finish_non_exhaustive()
    }
}
