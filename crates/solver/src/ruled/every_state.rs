//! The last resort: every state, by the ordinary step. It is exact whatever the hooks do, and fits
//! only a small place.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use tilehop_core::{Buttons, Script, Shape, Simulation, State, Status, World, internals};

use super::numbered::bytes_of;
use crate::Area;
use crate::budget::{Meter, Stop};
use crate::guess::Guess;

struct Node<S> {
    state: S,
    /// The node before it and the buttons between. The first is its own.
    origin: (usize, Buttons),
    /// An earlier node with the same hash.
    twin: Option<usize>,
}

pub struct EveryState<'a, S: Simulation> {
    game: &'a S,
    nodes: Vec<Node<S::State>>,
    last_with_hash: FxHashMap<u64, usize>,
    /// The nodes before this one have been judged and stepped from.
    done: usize,
    bytes: usize,
    /// What the engine's step reads, without a dash.
    read: Buttons,
}

fn read_by_the_engine(world: &World) -> Buttons {
    let is_thin = world.stage().tiles().any(|(_, tile)| tile.ladder || tile.shape == Shape::OneWay)
        || internals::tracks(world).iter().any(|track| track.one_way);
    let walks = internals::constants(world).walk_speed.is_some();
    let others = [(is_thin, Buttons::UP | Buttons::DOWN), (walks, Buttons::RUN)];
    let always = Buttons::LEFT | Buttons::RIGHT | Buttons::JUMP;
    others.into_iter().filter(|it| it.0).fold(always, |all, it| all | it.1)
}

impl<'a, S: Simulation> EveryState<'a, S> {
    pub fn new(game: &'a S, from: &S::State) -> Self {
        let (nodes, last_with_hash, done, bytes) = Default::default();
        let read = read_by_the_engine(game.world());
        let mut all = Self { game, nodes, last_with_hash, done, bytes, read };
        all.add(from.clone(), (0, Buttons::NONE));
        all
    }

    fn add(&mut self, state: S::State, origin: (usize, Buttons)) {
        let hash = FxBuildHasher.hash_one(&state);
        let twin = self.last_with_hash.get(&hash).copied();
        let mut twins = std::iter::successors(twin, |&at| self.nodes[at].twin);
        if !twins.any(|at| self.nodes[at].state == state) {
            // Vectors and tables stand half empty just after they grow.
            self.bytes += bytes_of(&state) + size_of::<Node<S::State>>() + 64;
            self.last_with_hash.insert(hash, self.nodes.len());
            self.nodes.push(Node { state, origin, twin });
        }
    }

    /// The shortest run to a state that `is_sought`, or none once it is proved that there is no such
    /// state. If only the share ran out, it can go on.
    pub fn find(
        &mut self,
        mut is_sought: impl FnMut(&State) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Script>, Stop> {
        let mut guesses = Vec::new();
        while self.done < self.nodes.len() {
            meter.charge(0)?;
            meter.hold(self.bytes)?;
            if is_sought(self.nodes[self.done].state.as_ref()) {
                return Ok(Some(self.run_to(self.done)));
            }
            let is_over = self.nodes[self.done].state.as_ref().status() == Status::Won;
            guesses.extend((!is_over).then(Guess::default));
            while let Some(guess) = guesses.pop() {
                let buttons = internals::buttons_of(guess.bits as u16);
                let mut state = self.nodes[self.done].state.clone();
                let could_dash = state.as_ref().facing != 0;
                let mut read = self.read | self.game.step_reading(&mut state, buttons, &mut |_| {});
                if could_dash || state.as_ref().facing != 0 {
                    read |= Buttons::DASH | Buttons::UP | Buttons::DOWN;
                }
                guesses.extend(guess.others(internals::button_bits(read).into()));
                self.add(state, (self.done, buttons));
                meter.spend(3);
            }
            self.done += 1;
        }
        Ok(None)
    }

    fn run_to(&self, end: usize) -> Script {
        let before = |&(at, _): &(usize, Buttons)| (at > 0).then(|| self.nodes[at].origin);
        let ticks: Vec<_> = std::iter::successors(before(&(end, Buttons::NONE)), before).collect();
        ticks.into_iter().rev().map(|(_, buttons)| buttons).collect()
    }

    /// The cells that the body overlaps in some state.
    pub fn area(&self) -> Area {
        let (world, mut area) = (self.game.world(), Area::empty(self.game.world().stage()));
        self.nodes.iter().for_each(|node| area.cover(world.player_rect(node.state.as_ref())));
        area
    }
}
