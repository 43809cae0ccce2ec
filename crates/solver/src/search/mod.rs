//! Best-first search over real states. It finds runs; its failure proves nothing.
//!
//! One search can look at several grains. They share their states, so a fine look at one hard jump
//! hands what lies beyond it back to whole leaps.

pub mod chords;
mod field;
mod guide;
mod merge;
pub mod moves;
mod play;
mod queue;

pub use guide::Guide;
pub use merge::{Grain, hash, lasting_checksum};
pub use play::{Onlooker, play_move};
use tilehop_core::{Script, Simulation, State, Status, Ticks, internals};

use crate::budget::{Meter, Stop};
use field::PER_TILE;
use merge::{Admission, Merger};
use moves::Move;
use queue::{Kind, Queue, Task};

/// What to do with a state that a move ended in.
pub enum Judgement {
    Found,
    /// Search on from it. Its successors are judged with this tag, and unlike tags never merge.
    Keep(u32),
    Drop,
}

impl Judgement {
    pub const fn found_if(is_done: bool) -> Self {
        if is_done { Self::Found } else { Self::Keep(0) }
    }
}

/// What a search is for.
pub trait Objective<S = State> {
    /// The lower, the sooner it is tried. Equals are tried in the order found.
    fn rank(&mut self, state: &State, meter: &mut Meter) -> Result<i64, Stop>;

    /// Judges the state that a move ended in, given the tag of the state that it began in.
    fn judge(&mut self, state: &S, tag: u32) -> Judgement;
}

pub type NodeId = usize;

/// Judging, merging and queueing a move's end cost about as much as so many steps.
const UPKEEP: u64 = 5;

/// How a node was reached from the one before.
#[derive(Clone)]
enum Way {
    /// A move, and how many of its ticks were played.
    Move(Move, Ticks),
    Script(Script),
}

struct Node<State> {
    state: State,
    tag: u32,
    rank: i64,
    /// The look that found it, if one did.
    look: Option<u8>,
    origin: Option<(NodeId, Way)>,
}

/// The search at one grain.
struct Look {
    merger: Merger,
    queue: Queue,
    /// It has been offered the nodes before this one.
    offered: NodeId,
    /// Its work since the search last got nearer.
    stalled: u64,
}

pub struct Search<'a, S: Simulation> {
    game: &'a S,
    nodes: Vec<Node<S::State>>,
    looks: Vec<Look>,
    /// The nodes before this one have their ranks.
    ranked: NodeId,
    best_rank: i64,
    moves: Vec<Move>,
    node_bytes: usize,
}

impl<'a, S: Simulation> Search<'a, S> {
    /// The grains go from coarse to fine.
    pub fn new(game: &'a S, grains: &[Grain]) -> Self {
        let stage = game.world().stage();
        let marks = (stage.coin_count() + stage.enemies().len()) / 8
            + internals::wiring(game.world()).variables.len() * size_of::<internals::Value>();
        // Vectors and tables stand half empty just after they grow.
        let node_bytes = 2 * (size_of::<Node<S::State>>() + 96) + marks;
        let look = |&grain: &Grain| Look {
            merger: Merger::new(game.world(), grain),
            queue: Queue::new(grain.leaps),
            offered: 0,
            stalled: 0,
        };
        let looks = grains.iter().map(look).collect();
        Self {
            game,
            nodes: Vec::new(),
            looks,
            ranked: 0,
            best_rank: i64::MAX,
            moves: Vec::new(),
            node_bytes,
        }
    }

    /// Adds a state to search from.
    pub fn root(&mut self, state: S::State, tag: u32) -> NodeId {
        self.nodes.push(Node { state, tag, rank: 0, look: None, origin: None });
        self.nodes.len() - 1
    }

    /// Adds the state that `script` leads to from a node.
    pub fn graft(&mut self, from: NodeId, script: Script) -> NodeId {
        let state = crate::target::play(self.game, &self.nodes[from].state, &script, |_| {});
        let origin = Some((from, Way::Script(script)));
        self.nodes.push(Node { state, tag: self.nodes[from].tag, rank: 0, look: None, origin });
        self.looks.iter_mut().for_each(|look| look.stalled = 0);
        self.nodes.len() - 1
    }

    /// The node that the objective accepts, or none once there is nothing left to try. After an error
    /// it can be run again, and goes on.
    pub fn run(
        &mut self,
        objective: &mut impl Objective<S::State>,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Stop> {
        for (id, node) in self.nodes.iter_mut().enumerate().skip(self.ranked) {
            let is_grafted = node.look.is_none() && node.origin.is_some();
            if is_grafted && matches!(objective.judge(&node.state, node.tag), Judgement::Found) {
                return Ok(Some(id));
            } else if node.look.is_none() {
                node.rank =
                    meter.without_share(|meter| objective.rank(node.state.as_ref(), meter))?;
            }
        }
        self.ranked = self.nodes.len();
        loop {
            meter.charge(1)?;
            meter.hold(self.nodes.len() * self.node_bytes)?;
            let Some((look, task)) = self.next_task(meter) else {
                // Nothing is left that could get nearer.
                self.looks[0].stalled = u64::MAX / 8;
                return Ok(None);
            };
            let found = meter.without_share(|meter| self.expand(look, task, objective, meter))?;
            if found.is_some() {
                return Ok(found);
            }
        }
    }

    /// From the look that has had least of its turn. A finer one waits until the others stall.
    fn next_task(&mut self, meter: &mut Meter) -> Option<(usize, (Task, usize))> {
        let mut spent = 0_u32;
        loop {
            let turn = |&at: &usize| {
                let Look { stalled, merger, .. } = &self.looks[at];
                stalled * if at == 0 { 1 } else { 2 } + merger.grain.waits
            };
            let at = (0..self.looks.len()).filter(|at| spent >> at & 1 == 0).min_by_key(turn)?;
            self.offer(at, meter);
            let look = &mut self.looks[at];
            match look.queue.pop(look.stalled) {
                Some(task) => return Some((at, task)),
                None => spent |= 1 << at,
            }
        }
    }

    /// Lets a look take on what the others have found.
    fn offer(&mut self, at: usize, meter: &mut Meter) {
        let (look, root) = (&mut self.looks[at], Admission { acts: true, ..Admission::default() });
        for (id, node) in self.nodes.iter().enumerate().skip(look.offered) {
            let suits = node.look.is_none_or(|finder| {
                usize::from(finder) < at
                    || (usize::from(finder) > at && moves::has_choices(node.state.as_ref()))
            });
            if suits {
                meter.spend(UPKEEP);
                let admitted = look.merger.admit(self.game, &node.state, node.tag, false);
                if let Some(admission) = admitted.or(node.look.is_none().then_some(root)) {
                    look.queue.push(id, node.rank, admission);
                }
            }
        }
        look.offered = self.nodes.len();
    }

    fn expand(
        &mut self,
        at: usize,
        (task, tried): (Task, usize),
        objective: &mut impl Objective<S::State>,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Stop> {
        let (from, grain) = (task.node, self.looks[at].merger.grain);
        self.moves.clear();
        let (game, world, state) = (self.game, self.game.world(), &self.nodes[from].state);
        match task.kind {
            Kind::Steps => {
                moves::steps(world, state.as_ref(), grain, &mut self.moves);
                meter.spend(chords::steps(game, state, grain, &mut self.moves));
            }
            Kind::Leaps => {
                moves::leaps(world, state.as_ref(), grain, &mut self.moves);
                meter.spend(chords::leaps(game, state, grain, &mut self.moves));
            }
            Kind::Wait(_) => self.moves.push(Move::WAIT),
        }
        let waited = if let Kind::Wait(waited) = task.kind { Some(waited) } else { None };
        for nth in tried..self.moves.len() {
            let (action, node) = (self.moves[nth], &self.nodes[from]);
            let (state, ticks) = play_move(self.game, &node.state, action, grain, &mut ());
            meter.charge(u64::from(ticks) + UPKEEP)?;
            self.looks[at].stalled += u64::from(ticks) + UPKEEP;
            let (origin, look) = (Some((from, Way::Move(action, ticks))), Some(at as u8));
            let tag = match objective.judge(&state, node.tag) {
                Judgement::Found => {
                    self.nodes.push(Node { state, tag: 0, rank: 0, look, origin });
                    return Ok(Some(self.nodes.len() - 1));
                }
                Judgement::Keep(tag) if state.as_ref().status() == Status::Playing => tag,
                Judgement::Keep(_) | Judgement::Drop => continue,
            };
            let merger = &mut self.looks[at].merger;
            let Some(admission) = merger.admit(self.game, &state, tag, waited.is_some()) else {
                continue;
            };
            let rank = objective.rank(state.as_ref(), meter)?;
            match waited {
                Some(waited) => {
                    self.looks[at].queue.push_waiting(self.nodes.len(), rank, admission, waited)
                }
                None => self.looks[at].queue.push(self.nodes.len(), rank, admission),
            }
            self.nodes.push(Node { state, tag, rank, look, origin });
            if rank + PER_TILE < self.best_rank {
                self.best_rank = rank;
                self.looks.iter_mut().for_each(|look| look.stalled = 0);
                if waited.is_none() && rank + 2 * PER_TILE < self.nodes[from].rank {
                    // That was a good move, so the rest may never be needed.
                    self.looks[at].queue.put_back(task, self.nodes[from].rank, nth + 1);
                    break;
                }
            }
        }
        Ok(None)
    }

    /// The work done since the search last got nearer.
    pub fn stalled(&self) -> u64 {
        self.looks.iter().map(|look| look.stalled).sum()
    }

    /// Every state so far, with its rank.
    pub fn states(&self) -> impl ExactSizeIterator<Item = (&S::State, i64)> {
        self.nodes.iter().map(|node| (&node.state, node.rank))
    }

    pub fn state(&self, node: NodeId) -> &S::State {
        &self.nodes[node].state
    }

    /// The root that `node` was reached from, and the input that leads from there to it.
    pub fn trace(&self, mut node: NodeId) -> (NodeId, Script) {
        let mut path = Vec::new();
        while let Some((parent, way)) = &self.nodes[node].origin {
            path.push(way);
            node = *parent;
        }
        let mut script = Script::new();
        for way in path.into_iter().rev() {
            match way {
                Way::Move(action, ticks) => script.extend((0..*ticks).map(|at| action.buttons(at))),
                Way::Script(part) => script.extend(part.iter()),
            }
        }
        (node, script)
    }
}

/// Follows a guide.
pub struct Seek<'w, F> {
    pub guide: Guide<'w>,
    pub judge: F,
}

impl<S: AsRef<State>, F: FnMut(&State) -> Judgement> Objective<S> for Seek<'_, F> {
    fn rank(&mut self, state: &State, meter: &mut Meter) -> Result<i64, Stop> {
        self.guide.rank(state, meter)
    }

    fn judge(&mut self, state: &S, _: u32) -> Judgement {
        (self.judge)(state.as_ref())
    }
}
