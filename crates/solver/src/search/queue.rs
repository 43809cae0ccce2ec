//! The order in which a look tries its nodes.
//!
//! It is greedy while the guide leads on. Once it stalls, half of its work goes to the part of the
//! stage that has been tried least, so that a guide which is wrong cannot hold it in one corner.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::NodeId;
use super::merge::Admission;

/// The work after which the guide is no longer trusted alone.
const STALL: u64 = 20_000;

/// A wait that goes on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Waited {
    /// The best rank on the way. A ferry's rider is not worse off while it goes back.
    best: i64,
    delay: i64,
}

/// Which of a node's moves to try.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Steps,
    /// They cost many times as much as the steps.
    Leaps,
    Wait(Waited),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Task {
    pub node: NodeId,
    pub kind: Kind,
}

/// A node by how crowded its cell is, then by its rank; and whether it is for the leaps.
type Fair = Reverse<(u32, i64, NodeId, bool)>;

#[derive(Default)]
pub struct Queue {
    has_leaps: bool,
    greedy: BinaryHeap<Reverse<(i64, Task)>>,
    fair: BinaryHeap<Fair>,
    /// For `fair`, which is seldom needed.
    unsorted: Vec<Fair>,
    /// For each node, how many of its steps and of its leaps have been tried.
    tried: Vec<[u8; 2]>,
    /// How much more work the greedy order has had than the fair one, in this stall.
    lead: i64,
    was_fair: bool,
    stalled_before: u64,
}

impl Queue {
    pub fn new(has_leaps: bool) -> Self {
        Self { has_leaps, ..Self::default() }
    }

    pub fn push(&mut self, node: NodeId, rank: i64, admission: Admission) {
        self.push_waiting(node, rank, admission, Waited { best: rank, delay: admission.delay });
    }

    pub fn push_waiting(&mut self, node: NodeId, rank: i64, admission: Admission, so_far: Waited) {
        let mut add = |order: i64, kind| self.greedy.push(Reverse((order, Task { node, kind })));
        if admission.acts {
            add(rank + so_far.delay, Kind::Steps);
            self.unsorted.push(Reverse((admission.crowd, rank, node, false)));
        }
        if admission.acts && self.has_leaps {
            add(rank + so_far.delay, Kind::Leaps);
            self.unsorted.push(Reverse((8 * admission.crowd + 4, rank, node, true)));
        }
        if let Some(cost) = admission.wait_cost {
            let waited = Waited { best: so_far.best.min(rank), delay: so_far.delay + cost };
            add(waited.best + waited.delay, Kind::Wait(waited));
        }
    }

    /// Takes back a task of which only so many moves have been tried.
    pub fn put_back(&mut self, task: Task, rank: i64, tried: usize) {
        self.tried[task.node][usize::from(task.kind == Kind::Leaps)] = tried as u8;
        self.greedy.push(Reverse((rank, task)));
    }

    /// With how many of its moves have been tried.
    pub fn pop(&mut self, stalled: u64) -> Option<(Task, usize)> {
        let work =
            stalled.saturating_sub(std::mem::replace(&mut self.stalled_before, stalled)) as i64;
        self.lead =
            if stalled > STALL { self.lead + if self.was_fair { -work } else { work } } else { 0 };
        self.was_fair = self.lead > 0;
        if self.was_fair {
            self.fair.extend(self.unsorted.drain(..));
        }
        loop {
            let task = match self.was_fair.then(|| self.fair.pop()).flatten() {
                Some(Reverse((.., node, leaps))) => {
                    Task { node, kind: if leaps { Kind::Leaps } else { Kind::Steps } }
                }
                None => self.greedy.pop()?.0.1,
            };
            if matches!(task.kind, Kind::Wait(_)) {
                return Some((task, 0));
            }
            if self.tried.len() <= task.node {
                self.tried.resize(2 * task.node + 1, [0; 2]);
            }
            let tried = &mut self.tried[task.node][usize::from(task.kind == Kind::Leaps)];
            if *tried < u8::MAX {
                return Some((task, std::mem::replace(tried, u8::MAX).into()));
            }
        }
    }
}
