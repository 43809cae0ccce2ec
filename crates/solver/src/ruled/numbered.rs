//! A game's own rules as a sweep calls them, with a number for each value of their actors.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rustc_hash::FxHashMap;
use tilehop_core::internals::{Hook, Notes};
use tilehop_core::{Buttons, Event, Hazards, Rect, Ruled, Rules, Simulation, State, World};

use super::questions::Tally;
use crate::exact::{Actors, Hooks};

pub struct NumberedRules<'a, R: Rules, H> {
    game: &'a Ruled<R, H>,
    tally: &'a Tally,
    /// Each value, with what a respawn makes of it once that is known.
    values: RefCell<Vec<(R::Actors, Option<Actors>)>>,
    numbers: RefCell<FxHashMap<R::Actors, Actors>>,
    bytes: Cell<usize>,
}

/// Counts what a value hashes, which is the only sign of what it holds on the heap.
struct Length(usize);

impl Hasher for Length {
    fn finish(&self) -> u64 {
        self.0 as u64
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }
}

pub fn bytes_of<T: Hash>(value: &T) -> usize {
    let mut length = Length(size_of::<T>());
    value.hash(&mut length);
    length.0
}

impl<'a, R: Rules, H> NumberedRules<'a, R, H> {
    pub fn new(game: &'a Ruled<R, H>, first: &R::Actors, tally: &'a Tally) -> Self {
        let (values, numbers, bytes) = Default::default();
        let numbered = Self { game, tally, values, numbers, bytes };
        numbered.number(first.clone());
        numbered
    }

    pub fn number(&self, actors: R::Actors) -> Actors {
        *self.numbers.borrow_mut().entry(actors).or_insert_with_key(|new| {
            let mut values = self.values.borrow_mut();
            values.push((new.clone(), None));
            self.bytes.set(self.bytes.get() + 3 * (bytes_of(new) + 16));
            self.tally.count_actors(values.len());
            values.len() as Actors - 1
        })
    }

    /// What `change` makes of the actors, unless it panics.
    fn changed(&self, from: Actors, change: impl FnOnce(&mut R::Actors)) -> Option<Actors> {
        let mut actors = self.values.borrow()[from as usize].0.clone();
        catch_unwind(AssertUnwindSafe(|| change(&mut actors))).ok()?;
        let is_same = actors == self.values.borrow()[from as usize].0;
        Some(if is_same { from } else { self.number(actors) })
    }
}

impl<R: Rules, H: Hazards<R::Actors>> Hooks for NumberedRules<'_, R, H> {
    fn world(&self) -> &World {
        self.game.world()
    }

    fn call(
        &self,
        turn: (Hook<'_>, Buttons, &Notes),
        live: (&World, &mut State),
        actors: Actors,
        events: &mut dyn FnMut(Event),
    ) -> Option<Actors> {
        let after = self.changed(actors, |actors| self.game.call(turn, live, actors, events));
        self.tally.add(turn.2);
        after
    }

    fn respawn(&self, actors: Actors) -> Option<Actors> {
        let known = self.values.borrow()[actors as usize].1;
        known.or_else(|| {
            let reborn =
                self.changed(actors, |it| self.game.rules().respawn(it, self.game.world()));
            self.values.borrow_mut()[actors as usize].1 = reborn;
            reborn
        })
    }

    fn has_hazards(&self) -> bool {
        self.game.has_hazards()
    }

    fn may_harm(&self, space: Rect) -> bool {
        self.game.may_harm(space)
    }

    fn bytes(&self) -> usize {
        self.bytes.get()
    }
}
