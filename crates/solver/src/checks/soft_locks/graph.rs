//! The ways between floors, and which floors they give a way out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::floors::FloorId;
use super::ways::Way;

/// The ways that hold whichever keys and doors are gone.
pub struct Links {
    onward: Vec<Vec<FloorId>>,
    back: Vec<Vec<FloorId>>,
    /// The floors with a way straight to a win or a death.
    exits: Vec<FloorId>,
}

impl Links {
    pub fn of(count: usize, ways: &[(FloorId, Option<FloorId>)]) -> Self {
        let mut links = Self {
            onward: vec![Vec::new(); count],
            back: vec![Vec::new(); count],
            exits: Vec::new(),
        };
        ways.iter().for_each(|&(from, to)| links.add(from, to));
        links
    }

    fn add(&mut self, from: FloorId, to: Option<FloorId>) {
        let Some(to) = to else { return self.exits.push(from) };
        self.onward[from].push(to);
        self.back[to].push(from);
    }
}

/// Those, and the ways that hold with one set of keys and doors.
pub struct Graph<'a> {
    shared: &'a mut Links,
    own_onward: FxHashMap<FloorId, Vec<FloorId>>,
    own_back: FxHashMap<FloorId, Vec<FloorId>>,
    has_way_out: Vec<bool>,
}

impl<'a> Graph<'a> {
    pub fn new(shared: &'a mut Links) -> Self {
        let (exits, has_way_out) = (shared.exits.clone(), vec![false; shared.back.len()]);
        let (own_onward, own_back) = Default::default();
        let mut graph = Self { shared, own_onward, own_back, has_way_out };
        graph.free(exits);
        graph
    }

    pub fn has_way_out(&self, floor: FloorId) -> bool {
        self.has_way_out[floor]
    }

    pub fn into_results(self) -> Vec<bool> {
        self.has_way_out
    }

    pub fn link(&mut self, from: FloorId, Way { to, is_own }: Way) {
        if !is_own {
            self.shared.add(from, to);
        } else if let Some(to) = to {
            self.own_onward.entry(from).or_default().push(to);
            self.own_back.entry(to).or_default().push(from);
        }
        if to.is_none_or(|to| self.has_way_out[to]) {
            self.free(vec![from]);
        }
    }

    /// Gives a way out to these floors, and to all that lead to them.
    fn free(&mut self, mut pending: Vec<FloorId>) {
        while let Some(floor) = pending.pop() {
            if !std::mem::replace(&mut self.has_way_out[floor], true) {
                pending.extend(
                    self.shared.back[floor]
                        .iter()
                        .chain(self.own_back.get(&floor).into_iter().flatten()),
                );
            }
        }
    }

    /// Where the latest ways lead from `floor`, through floors that are `allowed`.
    pub fn furthest_from(&self, mut floor: FloorId, allowed: impl Fn(FloorId) -> bool) -> FloorId {
        let mut passed = FxHashSet::from_iter([floor]);
        loop {
            let onward = self.shared.onward[floor]
                .iter()
                .chain(self.own_onward.get(&floor).into_iter().flatten());
            match onward.rev().find(|&&next| allowed(next) && passed.insert(next)) {
                Some(&next) => floor = next,
                None => return floor,
            }
        }
    }
}
