//! Best-first search over real states. It finds runs; its failure proves nothing.

mod guide;
mod merge;
pub mod moves;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use guide::Guide;
pub use merge::Grain;
use rustc_hash::FxHashSet;
use tilehop_core::internals::Progress;
use tilehop_core::{Event, Script, Simulation, State, Status, Ticks};

use crate::budget::{Meter, Stop};
use merge::{Admission, Merger};
use moves::{Move, Until};

/// What to do with a state that a move ended in.
pub enum Judgement {
    Found,
    /// Search on from it. Its successors are judged with this tag, and unlike tags never merge.
    Keep(u32),
    Drop,
}

/// What a search is for.
pub trait Quest {
    /// The lower, the sooner it is tried. Equals are tried in the order found.
    fn rank(&mut self, state: &State, meter: &mut Meter) -> Result<i64, Stop>;

    /// Judges the state that a move ended in, given the tag of the state that it began in.
    fn judge(&mut self, state: &State, tag: u32) -> Judgement;

    /// Sees every tick of every move.
    fn watch(&mut self, _state: &State) {}

    /// Hears every event of every move.
    fn hear(&mut self, _event: Event) {}
}

pub type NodeId = usize;

/// Enough to cross half a tile at the lowest speed that a tuning allows.
const LONGEST_HOLD: Ticks = 128;

struct Node<State> {
    state: State,
    tag: u32,
    steers: bool,
    /// The node before, the move from it, and how many ticks of the move were played.
    origin: Option<(NodeId, Move, Ticks)>,
}

pub struct Search<'a, S: Simulation> {
    game: &'a S,
    grain: Grain,
    nodes: Vec<Node<S::State>>,
    open: BinaryHeap<Reverse<(i64, NodeId)>>,
    merger: Merger,
    moves: Vec<Move>,
    /// Every death with the same progress leads to the same state, so only the first is followed.
    deaths: FxHashSet<Progress>,
    node_bytes: usize,
}

impl<'a, S: Simulation> Search<'a, S> {
    pub fn new(game: &'a S, grain: Grain) -> Self {
        let stage = game.world().stage();
        let marks = (stage.coin_count() + stage.enemies().len()) / 8;
        // Vectors and tables stand half empty just after they grow.
        let node_bytes = 2 * (size_of::<Node<S::State>>() + 48) + marks;
        let (nodes, open, moves, deaths) = Default::default();
        Self { game, grain, nodes, open, merger: Merger::new(grain), moves, deaths, node_bytes }
    }

    /// Adds a state to search from, before all others.
    pub fn root(&mut self, state: S::State, tag: u32) -> NodeId {
        self.merger.admit(self.game, &state, tag, false);
        self.open.push(Reverse((i64::MIN, self.nodes.len())));
        self.nodes.push(Node { state, tag, steers: self.grain.steers, origin: None });
        self.nodes.len() - 1
    }

    /// The node that the quest accepts, or none once there is nothing left to try.
    pub fn run(
        &mut self,
        quest: &mut impl Quest,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Stop> {
        while let Some(Reverse((_, from))) = self.open.pop() {
            meter.hold(self.nodes.len() * self.node_bytes)?;
            self.list_moves(from);
            for at in 0..self.moves.len() {
                let action = self.moves[at];
                let (state, ticks) = self.play(from, action, quest);
                meter.charge(u64::from(ticks) + 2)?;
                let origin = Some((from, action, ticks));
                match quest.judge(state.as_ref(), self.nodes[from].tag) {
                    Judgement::Found => {
                        self.nodes.push(Node { state, tag: 0, steers: false, origin });
                        return Ok(Some(self.nodes.len() - 1));
                    }
                    Judgement::Keep(tag) if state.as_ref().status() == Status::Playing => {
                        if let Some(Admission { delay, steers }) =
                            self.merger.admit(self.game, &state, tag, action.is_idle())
                        {
                            let rank = quest.rank(state.as_ref(), meter)?;
                            self.open.push(Reverse((rank + delay, self.nodes.len())));
                            self.nodes.push(Node { state, tag, steers, origin });
                        }
                    }
                    Judgement::Keep(_) | Judgement::Drop => {}
                }
            }
        }
        Ok(None)
    }

    fn list_moves(&mut self, from: NodeId) {
        let (world, state) = (self.game.world(), self.nodes[from].state.as_ref());
        let (player, steers) = (&state.player, self.nodes[from].steers);
        let senses = player.senses;
        let has_choices =
            player.is_swimming() || senses.at_ladder || senses.wall_left || senses.wall_right;
        self.moves.clear();
        if self.grain.leaps && player.is_grounded() {
            moves::strides(world, &mut self.moves);
        }
        if steers || player.is_grounded() || has_choices {
            moves::holds(world, state, self.grain.hold, &mut self.moves);
            if !steers && player.is_grounded() {
                // The leaps cover plain jumps.
                self.moves.retain(|action| !action.is_plain_jump());
            }
        }
        let leaps_here = if steers { player.jump.coyote > 0 } else { !player.is_swimming() };
        if self.grain.leaps && leaps_here {
            moves::leaps(world, state, &mut self.moves);
        }
    }

    fn play(&mut self, from: NodeId, action: Move, quest: &mut impl Quest) -> (S::State, Ticks) {
        let mut state = self.nodes[from].state.clone();
        let (mut ticks, mut ends) = (0, false);
        while !ends || state.as_ref().status() == Status::Dead {
            let before = (action.until == Until::Edge).then(|| state.clone());
            let mut died = false;
            let was_at_ladder = state.as_ref().player.senses.at_ladder;
            self.game.step(&mut state, action.buttons(ticks), &mut |event| {
                ends |= match event {
                    Event::Landed(_) | Event::Won | Event::Respawned => true,
                    Event::Died(_) => {
                        died = true;
                        true
                    }
                    Event::Key(_)
                    | Event::Item(..)
                    | Event::DoorOpened(_)
                    | Event::Checkpoint(_) => true,
                    Event::Hit(_) => action.until == Until::Edge,
                    Event::EnteredWater | Event::Stomped(_) => action.until == Until::NewChoices,
                    _ => false,
                };
                quest.hear(event);
            });
            let now = state.as_ref();
            quest.watch(now);
            if let Some(before) = before.filter(|_| ticks > 0 && !ends && !now.player.is_grounded())
            {
                return (before, ticks);
            }
            ticks += 1;
            if died && !self.deaths.insert(now.progress.clone()) {
                break;
            }
            let senses = now.player.senses;
            let grips = (senses.at_ladder && !was_at_ladder)
                || ((senses.wall_left || senses.wall_right) && now.player.vy >= 0);
            ends |= match action.until {
                Until::TimeUp => ticks >= action.ticks,
                Until::Edge | Until::NewChoices => ticks >= action.ticks || grips,
                Until::Moved => {
                    ticks >= action.ticks && (ticks >= LONGEST_HOLD || !self.is_creeping(from, now))
                }
            };
        }
        (state, ticks)
    }

    /// Whether `now` is on the move, and yet would be merged with the node that it came from.
    fn is_creeping(&self, from: NodeId, now: &State) -> bool {
        let motion = |state| self.merger.motion(self.game.world(), state);
        let (before, player) = (self.nodes[from].state.as_ref(), &now.player);
        (player.vx != 0 || player.vy != 0 || player.climbing)
            && motion(before) == motion(now)
            && before.player != *player
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn state(&self, node: NodeId) -> &S::State {
        &self.nodes[node].state
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node].origin.map(|(parent, ..)| parent)
    }

    /// The root that `node` was reached from, and the input that leads from there to it.
    pub fn trace(&self, mut node: NodeId) -> (NodeId, Script) {
        let mut path = Vec::new();
        while let Some((parent, action, ticks)) = self.nodes[node].origin {
            path.push((action, ticks));
            node = parent;
        }
        let ticks = path
            .into_iter()
            .rev()
            .flat_map(|(action, ticks)| (0..ticks).map(move |tick| action.buttons(tick)));
        (node, ticks.collect())
    }
}

/// Follows a guide until `is_done` holds.
pub struct Seek<'g, 'w, F> {
    pub guide: &'g mut Guide<'w>,
    pub is_done: F,
}

impl<F: FnMut(&State) -> bool> Quest for Seek<'_, '_, F> {
    fn rank(&mut self, state: &State, meter: &mut Meter) -> Result<i64, Stop> {
        self.guide.rank(state, meter)
    }

    fn judge(&mut self, state: &State, _: u32) -> Judgement {
        if (self.is_done)(state) { Judgement::Found } else { Judgement::Keep(0) }
    }
}
