//! Your own enemies, tiles and ways to win, on top of the engine's.

use core::hash::Hash;

use crate::step::comes_from_above;
use crate::{
    Buttons, Cell, Checksum, Death, Event, Rect, Side, Simulation, State, Status, TILE, Units,
    World,
};

/// Hooks that run after the engine's step, on each tick that the player lives through.
///
/// They must depend on their arguments alone, or replays will not repeat.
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
///         if turn.state().coins() == 2 {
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

    /// Moves your actors, and lets them act on the player.
    fn update(&self, actors: &mut Self::Actors, turn: &mut Turn<'_>) {
        let _ = (actors, turn);
    }

    /// Called before [`update`](Self::update) for each tile with a [`tag`](crate::Tile::tag) that
    /// the player passed through this tick, or lies against.
    fn touch(&self, actors: &mut Self::Actors, touch: Touch, turn: &mut Turn<'_>) {
        let _ = (actors, touch, turn);
    }

    /// Writes all of `actors`, so that a replay notices when they go another way.
    fn checksum(&self, actors: &Self::Actors, sum: &mut Checksum);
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

/// What a hook may see and do. Nothing here can put the player inside a solid.
pub struct Turn<'a> {
    world: &'a World,
    state: &'a mut State,
    before: Rect,
    buttons: Buttons,
    events: &'a mut dyn FnMut(Event),
}

impl<'a> Turn<'a> {
    /// The stage and the tuning.
    pub const fn world(&self) -> &'a World {
        self.world
    }

    /// The engine's state.
    pub const fn state(&self) -> &State {
        self.state
    }

    /// This tick's buttons.
    pub const fn buttons(&self) -> Buttons {
        self.buttons
    }

    /// The player's box.
    pub const fn player_rect(&self) -> Rect {
        self.world.player_rect(self.state)
    }

    /// If the player came down on `enemy` this tick, bounces them off it and returns true.
    pub fn stomp(&mut self, enemy: Rect) -> bool {
        let now = self.player_rect();
        let path = Rect { x: now.x, width: now.width, ..self.before.union(now) };
        let stomps =
            now.y > self.before.y && comes_from_above(self.before, enemy) && path.overlaps(enemy);
        if stomps {
            self.world.bounce(self.state, enemy.y);
        }
        stomps
    }

    /// Throws the player up at `speed` units a tick, at most 16 tiles a tick.
    pub fn launch(&mut self, speed: Units) {
        self.state.player.launch(speed.clamp(0, 16 * TILE), false);
    }

    /// Moves the player sideways, as a conveyor or a wind would, as far as there is room. `dx` is
    /// rounded to the lattice, and is at most 16 tiles.
    pub fn push(&mut self, dx: Units) {
        let dx = crate::geometry::round_to(dx.clamp(-16 * TILE, 16 * TILE), crate::LATTICE);
        let walking = self.state.player.is_grounded();
        let rect = self.world.terrain(self.state).sweep_x(self.player_rect(), dx, walking).rect;
        (self.state.player.x, self.state.player.y) = (rect.x, rect.y);
    }

    /// Kills the player.
    pub fn kill(&mut self) {
        self.world.kill(self.state, Death::Custom, self.events);
    }

    /// Wins the level.
    pub fn win(&mut self) {
        World::win(self.state, self.events);
    }

    /// Reports [`Event::Custom`].
    pub fn emit(&mut self, code: u32) {
        (self.events)(Event::Custom(code));
    }
}

impl core::fmt::Debug for Turn<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Turn").field("state", self.state).finish_non_exhaustive()
    }
}

/// A world with your rules: a [`Simulation`], made by [`World::with_rules`].
#[derive(Clone, Debug)]
pub struct Ruled<R> {
    world: World,
    rules: R,
}

/// One moment of a run under your rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RuledState<A> {
    /// The engine's part.
    pub engine: State,
    /// Yours.
    pub actors: A,
}

impl<A> AsRef<State> for RuledState<A> {
    fn as_ref(&self) -> &State {
        &self.engine
    }
}

impl World {
    /// This world, with your rules on top.
    pub const fn with_rules<R: Rules>(self, rules: R) -> Ruled<R> {
        Ruled { world: self, rules }
    }
}

impl<R> Ruled<R> {
    /// Your rules.
    pub const fn rules(&self) -> &R {
        &self.rules
    }
}

/// Whether a move along x and then along y overlaps `tile`.
fn passes(from: Rect, to: Rect, tile: Rect) -> bool {
    let corner = Rect { x: to.x, ..from };
    from.union(corner).overlaps(tile) || corner.union(to).overlaps(tile)
}

impl<R: Rules> Simulation for Ruled<R> {
    type State = RuledState<R::Actors>;

    fn world(&self) -> &World {
        &self.world
    }

    fn start(&self) -> Self::State {
        RuledState { engine: self.world.start(), actors: self.rules.spawn(&self.world) }
    }

    fn step(&self, state: &mut Self::State, buttons: Buttons, events: &mut dyn FnMut(Event)) {
        let (world, RuledState { engine, actors }) = (&self.world, state);
        let (mut before, was_dead) = (world.player_rect(engine), engine.status == Status::Dead);
        // The ways into teleporters: a ride and each of the two moves can end in one.
        let mut ways_in = [None; 3];
        world.step(engine, buttons, &mut |event| {
            // Nothing between the two ends is passed through.
            if let Event::Teleported(exit) = event {
                let entry = world.wiring.triggers.iter().find(|one| one.exit() == Some(exit));
                if let Some(free) = ways_in.iter_mut().find(|way| way.is_none()) {
                    *free = entry.map(|entry| (before, entry.entered_from(before)));
                }
                before = world.spawn_rect(exit);
            }
            events(event);
        });
        if engine.status != Status::Playing {
            return;
        }
        if was_dead {
            return self.rules.respawn(actors, world);
        }
        let now = world.player_rect(engine);
        let mut turn = Turn { world, state: engine, before, buttons, events };
        for (from, to) in ways_in.into_iter().flatten() {
            for cell in from.union(to).cells().filter(|cell| passes(from, to, cell.rect())) {
                let tag = world.stage.tile(cell).tag;
                if tag != 0 {
                    self.rules.touch(actors, Touch { cell, tag, side: None }, &mut turn);
                }
            }
        }
        for cell in before.union(now).grown(1, 1).cells() {
            let (tag, tile) = (world.stage.tile(cell).tag, cell.rect());
            if tag == 0 {
                continue;
            }
            let inside = passes(before, now, tile);
            let sides = [Side::Bottom, Side::Top, Side::Left, Side::Right];
            let side = sides.into_iter().find(|&side| !inside && now.beyond(side).overlaps(tile));
            if inside || side.is_some() {
                self.rules.touch(actors, Touch { cell, tag, side }, &mut turn);
            }
        }
        self.rules.update(actors, &mut turn);
    }

    fn checksum(&self, state: &Self::State) -> u64 {
        let mut sum = Checksum::new();
        sum.write(state.engine.checksum());
        self.rules.checksum(&state.actors, &mut sum);
        sum.value()
    }

    fn own_checksum(&self, state: &Self::State) -> Option<u64> {
        let mut sum = Checksum::new();
        self.rules.checksum(&state.actors, &mut sum);
        Some(sum.value())
    }
}
