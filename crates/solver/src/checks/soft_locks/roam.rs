//! The hunt for traps in a level that changes, or that never lets the player rest.
//!
//! The proof that there is no soft-lock needs a player who can stand still in a world that does
//! too. Here real play roams the level instead, and each state from which it has seen no way to a
//! win is put to the prover. So a trap that is found is proved, and finding none proves nothing.

use rustc_hash::FxHashMap;
use tilehop_core::internals;
use tilehop_core::{Buttons, Script, Simulation, State, Status, TILE, Ticks, World, cell_of};

use super::approach::Walk;
use super::{Hunter, Verdicts, blame};
use crate::budget::{Meter, Stop};
use crate::dials::Dials;
use crate::prover::{Answer, Oracle, StateIn, work_for};
use crate::search::moves::{self, Move};
use crate::search::{Grain, Onlooker, chords, hash, lasting_checksum, play_move};
use crate::target::holds_on;
use crate::{Area, Finding, Trap};

/// How many moments of a platform's round trip are told apart near it.
const MOMENTS: u64 = 8;
/// Nobody waits longer than this for a timer.
const LONGEST_WAIT: Ticks = 3_600;
const LONGEST_FALL: Ticks = 300;
/// Of the states that roaming had no work left to go on from, so many are put to the prover.
const MOST_UNEXPLORED: usize = 200;
/// With how many values of a game's own actors one place is roamed: at rest, and under way.
const MOST_CASTS: u32 = 16;
const MOST_BUSY_CASTS: u32 = 2;
/// The wait for those that are under way.
const FOR_ACTORS: Ticks = 60;

/// How a state was reached.
enum Origin {
    /// By so many ticks of the winning run.
    Route(usize),
    Move(usize, Move, Ticks),
}

struct Node<S> {
    state: S,
    origin: Origin,
    /// The nodes with a move to this one, or to one like it; and those that this has a move to.
    sources: Vec<usize>,
    sinks: Vec<usize>,
    is_settled: bool,
}

pub struct Roam<'a, O: Oracle> {
    prover: &'a O,
    from: &'a StateIn<O>,
    route: &'a Script,
    dials: Dials,
    nodes: Vec<Node<StateIn<O>>>,
    numbers: FxHashMap<u64, usize>,
    /// How many values of a game's own actors each key has been met with.
    casts: FxHashMap<u64, u32>,
    doubts: Vec<usize>,
    findings: Vec<Finding>,
    /// The reach of each trap that is proved.
    sprung: Vec<(Trap, tilehop_core::Cell, Area)>,
    hopeless: Option<Stop>,
}

impl<'a, O: Oracle> Roam<'a, O> {
    pub fn new(
        prover: &'a O,
        from: &'a StateIn<O>,
        route: &'a Script,
        onlooker: &mut impl Onlooker,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (game, world) = (prover.game(), prover.game().world());
        let dials = Dials::of(world);
        let (nodes, numbers, casts, doubts, findings, sprung) = Default::default();
        let mut roam = Self {
            prover,
            from,
            route,
            dials,
            nodes,
            numbers,
            casts,
            doubts,
            findings,
            sprung,
            hopeless: None,
        };
        let (mut winners, mut state) =
            (vec![roam.add(from.clone(), Origin::Route(0))], from.clone());
        for (ticks, buttons) in (1..).zip(route.iter()) {
            game.step(&mut state, buttons, &mut |event| onlooker.hear(event));
            let now = state.as_ref();
            if holds_on(&now.player) && now.status() == Status::Playing {
                winners.push(roam.add(state.clone(), Origin::Route(ticks)));
            }
        }
        let mut explored = 0;
        let work = work_for(world, 6_000_000, 2_000).min(60_000_000);
        Stop::unless_final(meter.share(work, |meter| {
            while explored < roam.nodes.len() {
                winners.extend(roam.explore(explored, onlooker, meter)?.then_some(explored));
                explored += 1;
            }
            Ok(())
        }))?;
        roam.settle(winners, |node| &node.sources);
        let open = |range: std::ops::Range<usize>| range.filter(|&at| !roam.nodes[at].is_settled);
        let unexplored = open(explored..roam.nodes.len());
        let spacing = unexplored.clone().count() / MOST_UNEXPLORED + 1;
        let mut doubts: Vec<usize> = open(0..explored).chain(unexplored.step_by(spacing)).collect();
        // A trap is plainest, and quickest to prove, once the player and the level are at rest.
        doubts.sort_by_key(|&at| {
            let state = roam.nodes[at].state.as_ref();
            (!holds_on(&state.player), wait_for_timers(world, state) > 0)
        });
        roam.doubts = doubts;
        Ok(roam)
    }

    /// Those in which the player stands, climbs or swims.
    pub fn states(&self) -> impl Iterator<Item = &StateIn<O>> {
        self.nodes.iter().map(|node| &node.state).filter(|state| holds_on(&state.as_ref().player))
    }

    /// Equal for states that are likely to have the same ways on.
    fn key(&self, state: &State) -> u64 {
        let (world, player) = (self.prover.game().world(), &state.player);
        let body = world.player_rect(state);
        let near = internals::tracks_near(world, body.grown(4 * TILE, 4 * TILE)).next();
        let moment =
            near.map(|(_, track)| track.tick_at(track.clock_in(state)) * MOMENTS / track.period);
        // Every set of crumbled blocks would be too many, but the ends of the set tell most.
        let [for_good, for_now] = self.dials.changes(state);
        let for_good = for_good
            .fold((0, None, 0), |(count, first, _), id| (count + 1, first.or(Some(id)), id));
        let changes = (for_good, for_now.fold(0, |sum, id| hash((sum, id))));
        let senses = player.senses;
        let place = (cell_of(body.x + body.width / 2), cell_of(body.bottom() - 1), player.heading);
        let hold = (holds_on(player), player.climbing, senses.wall_left, senses.wall_right);
        let waits = (moment.filter(|_| holds_on(player)), wait_for_timers(world, state) > 0);
        hash((
            place,
            hold,
            player.dash.used,
            &state.progress,
            state.stomped.count(),
            changes,
            waits,
        ))
    }

    /// The key with a game's own actors, while its place has not been met with too many of them.
    fn key_with_cast(&mut self, state: &StateIn<O>) -> u64 {
        let (mut key, game) = (self.key(state.as_ref()), self.prover.game());
        if game.own_checksum(state).is_some() {
            let lasting = lasting_checksum(game, state);
            let whole = hash((key, lasting.or_else(|| game.helpful_checksum(state))));
            let casts = self.casts.entry(hash((key, lasting.is_some()))).or_default();
            let is_new = !self.numbers.contains_key(&whole);
            if !is_new || *casts < if lasting.is_some() { MOST_CASTS } else { MOST_BUSY_CASTS } {
                (key, *casts) = (whole, *casts + u32::from(is_new));
            }
        }
        key
    }

    fn add(&mut self, state: StateIn<O>, origin: Origin) -> usize {
        let (key, count) = (self.key_with_cast(&state), self.nodes.len());
        let at = *self.numbers.entry(key).or_insert(count);
        if at == count {
            let (sources, sinks) = Default::default();
            self.nodes.push(Node { state, origin, sources, sinks, is_settled: false });
        }
        at
    }

    /// Adds where each move from a node leads. Returns whether one wins.
    fn explore(
        &mut self,
        at: usize,
        onlooker: &mut impl Onlooker,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (game, whole) = (self.prover.game(), self.nodes[at].state.clone());
        let (world, state) = (game.world(), whole.as_ref());
        let bytes = size_of::<Node<StateIn<O>>>() + 200 + size_of_val(&*state.values);
        meter.hold(self.nodes.len() * 2 * bytes)?;
        let (grain, mut actions, mut wins) =
            (Grain { cell: TILE, ..Grain::LEAPS }, Vec::new(), false);
        moves::steps(world, state, grain, &mut actions);
        moves::leaps(world, state, grain, &mut actions);
        meter.spend(chords::steps(game, &whole, grain, &mut actions));
        meter.spend(chords::leaps(game, &whole, grain, &mut actions));
        if holds_on(&state.player) {
            let near = world.player_rect(state).grown(4 * TILE, 4 * TILE);
            let track = internals::tracks_near(world, near).next();
            let moment = track.map_or(0, |(_, track)| track.period.div_ceil(MOMENTS).min(600));
            let is_busy =
                game.own_checksum(&whole).is_some() && lasting_checksum(game, &whole).is_none();
            let waits =
                [wait_for_timers(world, state), moment as Ticks, FOR_ACTORS * Ticks::from(is_busy)];
            let waits = waits.into_iter().filter(|&ticks| ticks > 0);
            actions.extend(waits.map(|ticks| Move::hold(Buttons::NONE, ticks)));
        }
        for action in actions {
            let (end, ticks) = play_move(game, &whole, action, grain, onlooker);
            meter.charge(u64::from(ticks) + 8)?;
            if end.as_ref().status() == Status::Won {
                wins = true;
                continue;
            }
            let next = self.add(end, Origin::Move(at, action, ticks));
            if self.nodes[next].sources.last() != Some(&at) {
                self.nodes[next].sources.push(at);
                self.nodes[at].sinks.push(next);
            }
        }
        Ok(wins)
    }

    /// Settles these nodes, and all that `onward` leads to from them.
    fn settle(&mut self, mut pending: Vec<usize>, onward: impl Fn(&Node<StateIn<O>>) -> &[usize]) {
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut self.nodes[at].is_settled, true) {
                pending.extend(onward(&self.nodes[at]));
            }
        }
    }

    /// Settles a node that `run` wins from, and the nodes like those that it passes through.
    fn settle_along(&mut self, from: usize, run: &Script, meter: &mut Meter) {
        let (mut state, mut winners) = (self.nodes[from].state.clone(), vec![from]);
        meter.spend(run.ticks().into());
        for buttons in run.iter() {
            self.prover.game().step(&mut state, buttons, &mut |_| {});
            if holds_on(&state.as_ref().player) && state.as_ref().status() == Status::Playing {
                let key = self.key_with_cast(&state);
                winners.extend(self.numbers.get(&key));
            }
        }
        self.settle(winners, |node| &node.sources);
    }

    /// Whether a player in the air who lets go lands, or respawns, where nothing is in doubt.
    fn drops_to_settled(&mut self, at: usize, meter: &mut Meter) -> bool {
        let (game, state) = (self.prover.game(), &self.nodes[at].state);
        if holds_on(&state.as_ref().player) {
            return false;
        }
        let fall = Move::hold(Buttons::NONE, LONGEST_FALL);
        let (end, ticks) = play_move(game, state, fall, Grain::LEAPS, &mut ());
        meter.spend(ticks.into());
        let key = self.key_with_cast(&end);
        self.numbers.get(&key).is_some_and(|&end| self.nodes[end].is_settled)
    }

    /// A trap there would be the one that is reported already.
    fn is_in_known_pit(&self, at: usize) -> bool {
        let feet =
            self.prover.game().world().player_rect(self.nodes[at].state.as_ref()).feet_cell();
        self.sprung.iter().any(|(cause, _, reach)| *cause == Trap::Place && reach.contains(feet))
    }

    fn walk_to(&self, end: usize) -> Walk<StateIn<O>> {
        let (mut at, mut moves) = (end, Vec::new());
        let mut script: Script = loop {
            match self.nodes[at].origin {
                Origin::Route(ticks) => break self.route.iter().take(ticks).collect(),
                Origin::Move(parent, action, ticks) => {
                    moves.push((action, ticks));
                    at = parent;
                }
            }
        };
        for (action, ticks) in moves.into_iter().rev() {
            script.extend((0..ticks).map(|tick| action.buttons(tick)));
        }
        Walk { script, end: self.nodes[end].state.clone() }
    }

    fn report(&mut self, at: usize, area: Area, meter: &mut Meter) -> Result<(), Stop> {
        // What leads here and to no known win is most likely the way in, and is far harder to prove.
        let sources = self.nodes[at].sources.clone();
        self.settle(vec![at], |node| &node.sinks);
        self.settle(sources, |node| &node.sources);
        let (walk, world) = (self.walk_to(at), self.prover.game().world());
        // The trap is proved even if there is no time left to find its cause.
        let blamed = blame::cause(self.prover, self.from, &walk, meter);
        let (cause, cell) =
            blamed.unwrap_or((Trap::Place, world.player_rect(walk.end.as_ref()).feet_cell()));
        let is_known = |(other, place, reach): &(Trap, _, Area)| {
            blame::is_same(world, (*other, *place, reach), (cause, cell, &area))
        };
        if !self.sprung.iter().any(is_known) {
            self.findings.push(Finding::SoftLock { cell, cause, script: walk.script });
        }
        self.sprung.push((cause, cell, area));
        blamed.map(drop)
    }
}

impl<O: Oracle> Hunter for Roam<'_, O> {
    fn advance(&mut self, work: u64, meter: &mut Meter) -> Result<(), Stop> {
        let mut hard = 0;
        for at in std::mem::take(&mut self.doubts) {
            if self.nodes[at].is_settled || self.is_in_known_pit(at) {
                continue;
            }
            if self.drops_to_settled(at, meter) {
                self.settle(vec![at], |node| &node.sources);
                continue;
            }
            // The states of one hard place are many, and settling one of them settles most.
            if hard >= 4 {
                self.doubts.push(at);
                continue;
            }
            match self.prover.decide(&self.nodes[at].state, work, meter) {
                Ok(Answer::Run(run)) => self.settle_along(at, &run, meter),
                Ok(Answer::Never(area)) => self.report(at, area, meter)?,
                Err(Stop::Share) => {
                    self.doubts.push(at);
                    hard += 1;
                }
                Err(Stop::Memory) => self.hopeless = Some(Stop::Memory),
                Err(stop) => return Err(stop),
            }
        }
        // Those that had no turn go first next time.
        self.doubts.rotate_left(hard);
        Ok(())
    }

    fn has_doubts(&self) -> bool {
        !self.doubts.is_empty()
    }

    fn finish(self: Box<Self>) -> Verdicts {
        Verdicts { findings: self.findings, is_proof: false, hopeless: self.hopeless }
    }
}

/// The ticks until every timer has stopped that ever will.
fn wait_for_timers(world: &World, state: &State) -> Ticks {
    let wiring = internals::wiring(world);
    let left = wiring.timers().iter().filter_map(|&id| {
        let (variable, value) = (wiring.variables[id], state.values[id]);
        let ends = variable.then.is_some_and(|then| variable.after(then) == then);
        (ends && variable.after(value) != value).then(|| variable.most - value + 1)
    });
    left.max().unwrap_or(0).min(LONGEST_WAIT)
}
