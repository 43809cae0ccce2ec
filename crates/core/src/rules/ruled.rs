//! One tick of a world with rules: `steer`, the engine's step, `touch`, `update`, and the hazards.

use alloc::vec::Vec;

use super::watched::Watched;
use super::{Hazards, Notes, Rules, Threat, Touch, Turn};
use crate::{
    Buttons, Cell, Checksum, Event, Rect, Requirement, Side, Simulation, State, Status, World,
};

/// A world with your rules: a [`Simulation`], made by [`World::with_rules`].
#[derive(Clone, Debug)]
pub struct Ruled<R, H = ()> {
    world: World,
    rules: R,
    hazards: H,
    harm: Harm,
}

/// Where hazards can harm.
#[derive(Clone, Copy, Debug)]
enum Harm {
    Nowhere,
    Within(Rect),
    Anywhere,
}

/// One moment of a run under your rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RuledState<A, B = ()> {
    /// The engine's part.
    pub engine: State,
    /// That of your [`Rules`].
    pub actors: A,
    /// That of your [`Hazards`].
    pub hazards: B,
}

impl<A, B> AsRef<State> for RuledState<A, B> {
    fn as_ref(&self) -> &State {
        &self.engine
    }
}

impl World {
    /// This world, with your rules on top.
    pub const fn with_rules<R: Rules>(mut self, rules: R) -> Ruled<R> {
        // A hook may carry the player, or give them a dash.
        self.is_rich = true;
        Ruled { world: self, rules, hazards: (), harm: Harm::Nowhere }
    }
}

impl<R: Rules> Ruled<R> {
    /// This game, with your hazards too.
    pub fn with_hazards<H: Hazards<R::Actors>>(self, hazards: H) -> Ruled<R, H> {
        let harm = hazards.range(&self.world).map_or(Harm::Anywhere, Harm::Within);
        Ruled { world: self.world, rules: self.rules, hazards, harm }
    }
}

impl<R, H> Ruled<R, H> {
    /// Your rules.
    pub const fn rules(&self) -> &R {
        &self.rules
    }

    /// Whether a hazard might harm a player who is somewhere in `space`.
    #[doc(hidden)]
    pub const fn may_harm(&self, space: Rect) -> bool {
        match self.harm {
            Harm::Nowhere => false,
            Harm::Within(range) => range.overlaps(space),
            Harm::Anywhere => true,
        }
    }

    #[doc(hidden)]
    pub const fn has_hazards(&self) -> bool {
        !matches!(self.harm, Harm::Nowhere)
    }
}

/// The hooks on one side of the engine's step.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Hook<'a> {
    Before,
    After {
        /// The player's box as the step began, or as it last came out of a teleporter.
        from: Rect,
        /// The same for a stomp. A sweep tries the two apart.
        fallen_from: Rect,
        /// The moves that ended in a teleporter.
        ways_in: &'a [(Rect, Rect)],
        happened: &'a [Event],
    },
    /// The parts of `After`, for a proof that tries each by itself.
    Touch(Cell, Option<Side>),
    Update,
}

/// Whether a move along x and then along y overlaps `tile`.
fn passes(from: Rect, to: Rect, tile: Rect) -> bool {
    let corner = Rect { x: to.x, ..from };
    from.union(corner).overlaps(tile) || corner.union(to).overlaps(tile)
}

impl<R: Rules, H> Ruled<R, H> {
    /// Calls the hooks on a living player. `state` belongs to `live`, which a sweep may have
    /// made simpler than the game's.
    #[doc(hidden)]
    #[inline]
    pub fn call(
        &self,
        (hook, buttons, notes): (Hook<'_>, Buttons, &Notes),
        (live, state): (&World, &mut State),
        actors: &mut R::Actors,
        events: &mut dyn FnMut(Event),
    ) {
        let (world, before, happened, ways) = (&self.world, None, None, Vec::new());
        let state = Watched::new(state, notes);
        let turn = &mut Turn { world, live, state, before, buttons, happened, ways, notes, events };
        match hook {
            Hook::Before => self.rules.steer(actors, turn),
            Hook::After { from, fallen_from, ways_in, happened } => {
                (turn.before, turn.happened) = (Some(fallen_from), Some(happened));
                let now = turn.body();
                for &way in ways_in {
                    self.touch_along(&[way], actors, turn);
                }
                self.touch_around(from, now, actors, turn);
                self.rules.update(actors, turn);
            }
            Hook::Touch(cell, side) => {
                (turn.before, turn.happened) = (Some(Rect::default()), Some(&[][..]));
                let tag = world.stage.tile(cell).tag;
                self.rules.touch(actors, Touch { cell, tag, side }, turn);
            }
            Hook::Update => {
                (turn.before, turn.happened) = (Some(Rect::default()), Some(&[][..]));
                self.rules.update(actors, turn);
            }
        }
        if !turn.ways.is_empty() {
            self.touch_along(&core::mem::take(&mut turn.ways), actors, turn);
        }
    }

    /// Once for each tile, however many of the moves pass through it.
    fn touch_along(&self, ways: &[(Rect, Rect)], actors: &mut R::Actors, turn: &mut Turn<'_>) {
        for (nth, &(from, to)) in ways.iter().enumerate() {
            for cell in from.union(to).cells() {
                let tag = self.world.stage.tile(cell).tag;
                let is_on = |&(from, to): &(Rect, Rect)| passes(from, to, cell.rect());
                if tag != 0 && is_on(&(from, to)) && !ways[..nth].iter().any(is_on) {
                    self.rules.touch(actors, Touch { cell, tag, side: None }, turn);
                }
            }
        }
    }

    fn touch_around(&self, from: Rect, now: Rect, actors: &mut R::Actors, turn: &mut Turn<'_>) {
        for cell in from.union(now).grown(1, 1).cells() {
            let (tag, tile) = (self.world.stage.tile(cell).tag, cell.rect());
            if tag == 0 {
                continue;
            }
            let inside = passes(from, now, tile);
            let sides = [Side::Bottom, Side::Top, Side::Left, Side::Right];
            let side = sides.into_iter().find(|&side| !inside && now.beyond(side).overlaps(tile));
            if inside || side.is_some() {
                self.rules.touch(actors, Touch { cell, tag, side }, turn);
            }
        }
    }

    /// A tick without the hazards. Returns whether the player lived through it.
    fn step_rules(
        &self,
        (engine, actors): (&mut State, &mut R::Actors),
        (buttons, notes): (Buttons, &Notes),
        events: &mut dyn FnMut(Event),
    ) -> bool {
        let world = &self.world;
        if engine.status != Status::Playing {
            world.step(engine, buttons, events);
            if engine.status == Status::Playing {
                self.rules.respawn(actors, world);
            }
            return false;
        }
        self.call((Hook::Before, buttons, notes), (world, engine), actors, events);
        if engine.status != Status::Playing {
            return false;
        }
        let (mut from, mut ways_in, mut happened) =
            (world.player_rect(engine), Vec::new(), Vec::new());
        let tell = &mut |event| {
            // Nothing between the two ends is passed through.
            if let Event::Teleported(exit) = event {
                let entry = world.wiring.triggers.iter().find(|one| one.exit() == Some(exit));
                ways_in.extend(entry.map(|entry| (from, entry.entered_from(from))));
                from = world.spawn_rect(exit);
            }
            happened.push(event);
            events(event);
        };
        match notes.barred {
            None => world.step(engine, buttons, tell),
            Some(it) => notes.meets_barred.set(world.step_meeting(it, engine, buttons, tell)),
        }
        if engine.status == Status::Playing {
            let hook =
                Hook::After { from, fallen_from: from, ways_in: &ways_in, happened: &happened };
            self.call((hook, buttons, notes), (world, engine), actors, events);
        }
        engine.status == Status::Playing
    }
}

impl<R: Rules, H: Hazards<R::Actors>> Ruled<R, H> {
    /// A tick that starts the run over if it meets `barred`. Returns the other buttons that were read.
    #[doc(hidden)]
    pub fn step_barred(
        &self,
        barred: Requirement,
        state: &mut RuledState<R::Actors, H::Actors>,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) -> Buttons {
        let notes = Notes { barred: Some(barred), ..Notes::default() };
        // A hook can win before the engine's step sees the buttons.
        let mut is_met = buttons.without(barred.button()) != buttons;
        self.step_noting(state, (buttons, &notes), &mut |event| {
            // An enemy that a hook kills is told of as stomped.
            is_met |= !matches!(event, Event::Stomped(_)) && barred.is_met_by(event);
            events(event);
        });
        if is_met || notes.meets_barred.get() || self.world.is_meeting(barred, &state.engine) {
            *state = self.start();
            events(Event::Respawned);
        }
        notes.read.get().without(barred.button())
    }

    /// A whole tick, with what the hooks asked in `notes`.
    fn step_noting(
        &self,
        RuledState { engine, actors, hazards }: &mut RuledState<R::Actors, H::Actors>,
        input: (Buttons, &Notes),
        events: &mut dyn FnMut(Event),
    ) {
        let (world, was_dead) = (&self.world, engine.status == Status::Dead);
        if self.step_rules((engine, actors), input, events) {
            let is_in_range = self.may_harm(world.player_rect(engine));
            self.hazards.update(
                hazards,
                actors,
                &mut Threat { world, state: engine, is_in_range, events },
            );
        } else if was_dead && engine.status == Status::Playing {
            *hazards = self.hazards.spawn(world);
        }
        engine.player.guard = false;
    }
}

impl<R: Rules, H: Hazards<R::Actors>> Simulation for Ruled<R, H> {
    type State = RuledState<R::Actors, H::Actors>;

    fn world(&self) -> &World {
        &self.world
    }

    fn start(&self) -> Self::State {
        let (actors, hazards) = (self.rules.spawn(&self.world), self.hazards.spawn(&self.world));
        RuledState { engine: self.world.start(), actors, hazards }
    }

    fn step(&self, state: &mut Self::State, buttons: Buttons, events: &mut dyn FnMut(Event)) {
        self.step_noting(state, (buttons, &Notes::default()), events);
    }

    fn checksum(&self, state: &Self::State) -> u64 {
        let mut sum = Checksum::new();
        sum.write(state.engine.checksum());
        self.rules.checksum(&state.actors, &mut sum);
        self.hazards.checksum(&state.hazards, &mut sum);
        sum.value()
    }

    fn own_checksum(&self, state: &Self::State) -> Option<u64> {
        let mut sum = Checksum::new();
        self.rules.checksum(&state.actors, &mut sum);
        self.hazards.checksum(&state.hazards, &mut sum);
        Some(sum.value())
    }

    fn helpful_checksum(&self, state: &Self::State) -> Option<u64> {
        let mut sum = Checksum::new();
        self.rules.checksum(&state.actors, &mut sum);
        Some(sum.value())
    }

    fn step_reading(
        &self,
        state: &mut Self::State,
        buttons: Buttons,
        events: &mut dyn FnMut(Event),
    ) -> Buttons {
        let notes = Notes::default();
        self.step_noting(state, (buttons, &notes), events);
        notes.read.get()
    }
}
