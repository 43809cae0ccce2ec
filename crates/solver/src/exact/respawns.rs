//! Where deaths lead. That depends on the context, the checkpoint and a game's own actors alone.
//!
//! A relaxed sweep has no checkpoint in its contexts. It takes the player to hold any that was
//! touched in that context or in one that led to it.

use std::collections::{BTreeMap, BTreeSet};

use tilehop_core::{Cell, internals};

use super::batch::{Actors, Context};
use super::store::Source;
use super::{Halt, Reach};
use crate::budget::Meter;

/// A context, and the checkpoint held in it.
type Held = (Context, Option<Cell>);

pub struct Respawns {
    /// What a respawn makes of the actors of the states that are being stepped.
    pub reborn: Vec<Actors>,
    deaths: BTreeMap<(Context, Actors), Source>,
    links: BTreeSet<(Context, Context)>,
    held: BTreeSet<Held>,
    done: BTreeSet<(Held, Actors)>,
}

impl Respawns {
    pub fn new(checkpoint: Option<Cell>) -> Self {
        let (deaths, links, done) = Default::default();
        Self { reborn: vec![0], deaths, links, held: BTreeSet::from([(0, checkpoint)]), done }
    }

    pub fn die(&mut self, context: Context, source: Source) {
        for &actors in &self.reborn {
            self.deaths.entry((context, actors)).or_insert(source);
        }
    }

    pub fn die_as(&mut self, context: Context, reborn: Actors, source: Source) {
        self.deaths.entry((context, reborn)).or_insert(source);
    }

    pub fn touch(&mut self, context: Context, checkpoint: Cell) {
        self.held.insert((context, Some(checkpoint)));
    }

    pub fn link(&mut self, from: Context, to: Context) {
        self.links.insert((from, to));
    }

    fn inherit(&mut self) {
        let mut pending: Vec<Held> = self.held.iter().copied().collect();
        while let Some((context, checkpoint)) = pending.pop() {
            for &(_, heir) in self.links.range((context, 0)..=(context, Context::MAX)) {
                if self.held.insert((heir, checkpoint)) {
                    pending.push((heir, checkpoint));
                }
            }
        }
    }
}

impl Reach<'_> {
    /// Goes on from each respawn that is new.
    pub(super) fn respawn(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.next_alive(&mut Vec::new());
        let is_relaxed = self.scope.moving.is_some();
        if is_relaxed {
            self.respawns.inherit();
        }
        meter.charge((self.respawns.held.len() + self.respawns.deaths.len()) as u64)?;
        for ((context, actors), source) in self.respawns.deaths.clone() {
            let held = self.respawns.held.range((context, None)..(context + 1, None));
            let checkpoints: Vec<Option<Cell>> = match is_relaxed {
                true => held.map(|held| held.1).collect(),
                false => vec![self.stepper.memory(context).progress.checkpoint],
            };
            for checkpoint in checkpoints {
                if self.respawns.done.insert(((context, checkpoint), actors)) {
                    let state = self.stepper.load_context(context);
                    state.progress.checkpoint = checkpoint;
                    internals::respawn(self.scope.world, state);
                    self.appear(actors, Some(source), meter)?;
                }
            }
        }
        Ok(())
    }
}
