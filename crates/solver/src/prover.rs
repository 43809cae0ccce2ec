//! The ladder of methods. Each gets a share of work, cheapest first, and the shares grow each
//! round, so that no method that would fail can starve one that would succeed.
//!
//! This is the one place where a claim is made. A run counts only after it has been played back,
//! and "never" comes only from the envelope and the exact search.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use tilehop_core::{Cell, Feature, Script, Simulation, State, World, internals};

use crate::Area;
use crate::budget::{Meter, Stop};
use crate::envelope::{Envelope, Extent};
use crate::exact::{Halt, Reach, Scope};
use crate::grid::cells_with;
use crate::search::{Grain, Guide, Search, Seek};
use crate::target::{Target, play};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Envelope,
    Search(Grain),
    /// The exact search of the still world, allowing for enemies. Where nothing moves, it is exact.
    Relaxed,
    /// The exact search with the clock in the state, which multiplies its cost by the period.
    Timed,
}

/// A method and its first share of work: a fixed part, and a part for each cell of the stage.
pub type Rung = (Method, u64, u64);

pub const LADDER: &[Rung] = &[
    (Method::Envelope, 100_000, 20),
    (Method::Search(Grain::LEAPS), 2_000_000, 400),
    (Method::Search(Grain::COARSE), 500_000, 400),
    (Method::Relaxed, 30_000_000, 1_000),
    (Method::Search(Grain::FINE), 2_000_000, 1_000),
    (Method::Search(Grain::FINEST), 1_000_000, 1_000),
    (Method::Timed, 4_000_000, 0),
];

/// Runs `attempt` up a ladder, for at most `rounds` rounds, until it gives an answer. A method
/// that ends without one, or outgrows the memory, is not tried again.
pub fn climb<T>(
    world: &World,
    ladder: impl IntoIterator<Item = Rung>,
    rounds: u32,
    meter: &mut Meter,
    mut attempt: impl FnMut(Method, &mut Meter) -> Result<Option<T>, Stop>,
) -> Result<T, Stop> {
    let cells = world.stage().width() as u64 * world.stage().height() as u64;
    let mut rungs: Vec<Rung> = ladder.into_iter().collect();
    for round in 0..rounds {
        for rung @ (method, fixed, per_cell) in std::mem::take(&mut rungs) {
            let share = (fixed + per_cell * cells).saturating_mul(4u64.saturating_pow(round));
            match meter.share(share, |meter| attempt(method, meter)) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) | Err(Stop::Memory) => {}
                Err(Stop::Share) => rungs.push(rung),
                Err(stop) => return Err(stop),
            }
        }
        if rungs.is_empty() {
            // An exact search always has an answer, unless it is too large.
            return Err(Stop::Memory);
        }
    }
    Err(Stop::Share)
}

/// Searches from `from` until `is_done`, and plays the run back before giving it.
pub fn seek<S: Simulation>(
    game: &S,
    from: &S::State,
    grain: Grain,
    guide: &mut Guide<'_>,
    mut is_done: impl FnMut(&State) -> bool,
    meter: &mut Meter,
) -> Result<Option<(Script, S::State)>, Stop> {
    if is_done(from.as_ref()) {
        return Ok(Some((Script::new(), from.clone())));
    }
    let mut search = Search::new(game, grain);
    search.root(from.clone(), 0);
    let found = search.run(&mut Seek { guide, is_done: &mut is_done }, meter)?;
    Ok(found.and_then(|node| {
        let (_, script) = search.trace(node);
        let end = play(game, from, &script, |_| {});
        is_done(end.as_ref()).then_some((script, end))
    }))
}

pub enum Answer {
    Run(Script),
    /// With all the cells that the proof could not rule out.
    Never(Area),
}

/// A world made ready for the exact search: without the coins that are not in question, since
/// they change nothing and each would cut the spans.
struct Bare {
    moving: World,
    still: World,
}

impl Bare {
    fn of(world: &World, keep: &[Target]) -> Self {
        let stage = world.stage();
        let mut builder = stage.to_builder();
        let keep: FxHashSet<&Target> = keep.iter().collect();
        for cell in
            cells_with(stage, |feature| matches!(feature, Feature::Coin | Feature::CoinBlock))
        {
            if !keep.contains(&Target::Pickup(cell)) {
                let mut tile = stage.tile(cell);
                tile.feature = None;
                builder.tile(cell, tile);
            }
        }
        let rebuilt =
            builder.build().ok().and_then(|stage| World::new(stage, world.tuning().clone()).ok());
        let moving = rebuilt.unwrap_or_else(|| world.clone());
        Self { still: internals::stilled(&moving), moving }
    }

    /// None if the method does not cover this stage.
    fn reach<'a>(
        &'a self,
        method: Method,
        from: &State,
        targets: &'a [Target],
        meter: &mut Meter,
    ) -> Result<Option<Reach<'a>>, Stop> {
        let moves = !internals::tracks(&self.moving).is_empty()
            || !internals::patrols(&self.moving).is_empty();
        let scope = match (method, moves) {
            (Method::Timed, false) => return Ok(None),
            (Method::Timed, true) => Scope { world: &self.moving, moving: None, targets },
            _ => Scope { world: &self.still, moving: moves.then_some(&self.moving), targets },
        };
        match Reach::of(scope, from, meter) {
            Ok(reach) => Ok(Some(reach)),
            Err(Halt::Budget(stop)) => Err(stop),
            Err(Halt::Platform | Halt::OffStride) => Ok(None),
        }
    }
}

pub struct Prover<'a> {
    pub world: &'a World,
    pub guide: Guide<'a>,
    bare: OnceCell<Bare>,
}

impl<'a> Prover<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, guide: Guide::to_goal(world), bare: OnceCell::new() }
    }

    /// Whether a goal can be reached from `from`. A run may end early, in a state that `is_safe`.
    pub fn can_win(
        &mut self,
        from: &State,
        is_safe: &mut dyn FnMut(&State) -> bool,
        ladder: impl IntoIterator<Item = Rung>,
        rounds: u32,
        meter: &mut Meter,
    ) -> Result<Answer, Stop> {
        let world = self.world;
        let mut is_done = |state: &State| Target::Goal.is_met(world, state) || is_safe(state);
        if is_done(from) {
            return Ok(Answer::Run(Script::new()));
        }
        climb(world, ladder, rounds, meter, |method, meter| match method {
            Method::Envelope => {
                let envelope = Envelope::of(world, from, Extent::UntilGoal, meter)?;
                Ok((!envelope.goal).then_some(Answer::Never(envelope.feet)))
            }
            Method::Search(grain) => {
                let run = seek(world, from, grain, &mut self.guide, &mut is_done, meter)?;
                Ok(run.map(|(script, _)| Answer::Run(script)))
            }
            Method::Relaxed | Method::Timed => {
                let bare = self.bare.get_or_init(|| Bare::of(world, &[]));
                match bare.reach(method, from, &[Target::Goal], meter)? {
                    Some(reach) if !reach.meets(Target::Goal) => {
                        Ok(Some(Answer::Never(reach.area())))
                    }
                    Some(reach) => {
                        Ok(real_run(world, from, &reach, Target::Goal, meter)?.map(Answer::Run))
                    }
                    None => Ok(None),
                }
            }
        })
    }

    pub fn exact_area(&self, meter: &mut Meter) -> Result<Area, Stop> {
        let bare = Bare::of(self.world, &[]);
        match Reach::of(
            Scope { world: &bare.moving, moving: None, targets: &[] },
            &self.world.start(),
            meter,
        ) {
            Ok(reach) => Ok(reach.area()),
            Err(Halt::Budget(stop)) => Err(stop),
            Err(Halt::Platform | Halt::OffStride) => Err(Stop::Work),
        }
    }

    /// Takes from `open` each pickup that it finds a run to, and moves to `lost` each that has none.
    pub fn sort_pickups(
        &self,
        from: &State,
        open: &mut Vec<Cell>,
        lost: &mut Vec<Cell>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let world = self.world;
        climb(world, LADDER.iter().copied(), u32::MAX, meter, |method, meter| {
            match method {
                _ if open.is_empty() => {}
                Method::Envelope => {
                    let envelope = Envelope::of(world, from, Extent::Whole, meter)?;
                    lost.extend(open.extract_if(.., |&mut cell| !envelope.pickups.contains(cell)));
                }
                Method::Search(grain) => {
                    while !open.is_empty() {
                        meter.charge(open.len() as u64 / 2)?;
                        let takes_one = internals::takes_any(world.stage(), open);
                        let mut guide = Guide::to(world, open.clone());
                        let Some((_, end)) =
                            seek(world, from, grain, &mut guide, takes_one, meter)?
                        else {
                            break;
                        };
                        open.retain(|&cell| !world.is_spent(&end, cell));
                    }
                }
                Method::Relaxed | Method::Timed => {
                    let targets: Vec<Target> = open.iter().copied().map(Target::Pickup).collect();
                    let bare = Bare::of(world, &targets);
                    // Its coins are numbered differently, and none of those kept has been collected.
                    let mut root = from.clone();
                    root.coins.clear();
                    if let Some(reach) = bare.reach(method, &root, &targets, meter)? {
                        lost.extend(
                            open.extract_if(.., |&mut cell| !reach.meets(Target::Pickup(cell))),
                        );
                        for &target in &targets {
                            if real_run(world, from, &reach, target, meter)?.is_some() {
                                open.retain(|&cell| Target::Pickup(cell) != target);
                            }
                        }
                    }
                }
            }
            Ok(open.is_empty().then_some(()))
        })
    }
}

/// The exact search's run to `target`, if it also gets there in the real world.
fn real_run(
    world: &World,
    from: &State,
    reach: &Reach<'_>,
    target: Target,
    meter: &mut Meter,
) -> Result<Option<Script>, Stop> {
    let script = reach.run_to(target, meter)?;
    Ok(script.filter(|script| target.is_met(world, &play(world, from, script, |_| {}))))
}
