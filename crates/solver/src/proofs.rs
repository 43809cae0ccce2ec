//! The sound methods, cheapest first. Each gives a [`Bound`]: what it does not meet, no run meets.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use tilehop_core::{Feature, Script, State, World, internals};

use crate::Area;
use crate::budget::{Meter, Stop};
use crate::envelope::{Envelope, Extent, Keys};
use crate::exact::{Halt, Reach, Scope};
use crate::grid::cells_with;
use crate::target::{Target, play};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Envelope(Keys),
    /// A sweep of the still world that allows for what moves, and forgets the sideways speed.
    FreeSteering,
    /// The same with the speed. Where nothing moves, it is all but exact.
    Relaxed,
    /// The exact sweep, with the clock in the state. That multiplies its cost by the period.
    Timed,
}

/// A world made ready for sweeps: without the coins that are not in question, since they change
/// nothing and each would cut the spans.
pub struct Bare<'a> {
    world: &'a World,
    targets: Vec<Target>,
    /// With things that move, and without.
    made: OnceLock<[World; 2]>,
}

impl<'a> Bare<'a> {
    pub const fn new(world: &'a World, targets: Vec<Target>) -> Self {
        Self { world, targets, made: OnceLock::new() }
    }

    fn make(&self) -> [World; 2] {
        let (world, stage) = (self.world, self.world.stage());
        let mut builder = stage.to_builder();
        let keep: FxHashSet<&Target> = self.targets.iter().collect();
        for cell in cells_with(stage, |it| matches!(it, Feature::Coin | Feature::CoinBlock)) {
            if !keep.contains(&Target::Pickup(cell)) {
                let mut tile = stage.tile(cell);
                tile.feature = None;
                builder.tile(cell, tile);
            }
        }
        let rebuilt =
            builder.build().ok().and_then(|stage| World::new(stage, world.tuning().clone()).ok());
        let moving = rebuilt.unwrap_or_else(|| world.clone());
        let still = internals::stilled(&moving);
        [moving, still]
    }

    pub fn still(&self) -> &World {
        &self.made.get_or_init(|| self.make())[1]
    }

    pub fn scope(&self, method: Method) -> Scope<'_> {
        let [moving, still] = self.made.get_or_init(|| self.make());
        let (steers_freely, targets) = (method == Method::FreeSteering, &self.targets);
        match method {
            Method::Timed => Scope::exact(moving, targets),
            _ => Scope { world: still, moving: Some(moving), steers_freely, targets, fence: None },
        }
    }
}

/// The result of a method that ran to its end.
pub enum Bound<'a> {
    Envelope(Envelope),
    Sweep(Box<Reach<'a>>),
}

impl Bound<'_> {
    pub fn meets(&self, target: Target) -> bool {
        match self {
            Self::Envelope(envelope) => envelope.meets(target),
            Self::Sweep(reach) => reach.meets(target),
        }
    }

    /// All the cells that it could not rule out.
    pub fn into_area(self) -> Area {
        match self {
            Self::Envelope(envelope) => envelope.feet,
            Self::Sweep(reach) => reach.area(),
        }
    }

    /// A sweep's run to `target`, if it also gets there in the real world.
    pub fn real_run(
        &self,
        world: &World,
        from: &State,
        target: Target,
        meter: &mut Meter,
    ) -> Result<Option<Script>, Stop> {
        let Self::Sweep(reach) = self else { return Ok(None) };
        let script = meter.without_share(|meter| reach.run_to(target, meter))?;
        Ok(script.filter(|script| target.is_met(world, &play(world, from, script, |_| {}))))
    }
}

/// The methods that have not yet ended, for one question.
pub struct Proofs<'a> {
    bare: &'a Bare<'a>,
    from: State,
    extent: Extent,
    left: Vec<(Method, Option<Box<Reach<'a>>>)>,
}

impl<'a> Proofs<'a> {
    /// The envelope with a master key is so cheap that callers try it themselves, before a search.
    pub fn new(bare: &'a Bare<'a>, from: &State) -> Self {
        let mut methods = vec![Method::Envelope(Keys::Counted)];
        methods.extend(
            internals::has_doors(bare.world.stage()).then_some(Method::Envelope(Keys::Exact)),
        );
        methods.extend([Method::FreeSteering, Method::Relaxed, Method::Timed]);
        // The bare world numbers its coins differently, and none of those kept has been collected.
        let mut from = from.clone();
        from.coins.clear();
        let extent = if bare.targets == [Target::Goal] { Extent::UntilGoal } else { Extent::Whole };
        Self {
            bare,
            from,
            extent,
            left: methods.into_iter().map(|method| (method, None)).collect(),
        }
    }

    pub const fn is_spent(&self) -> bool {
        self.left.is_empty()
    }

    pub fn is_pending(&self, method: Method) -> bool {
        self.left.iter().any(|left| left.0 == method)
    }

    /// Does about `work` more, and shows `settle` each bound that comes of it, until it returns
    /// something. Most goes to the cheapest method that is left. The others get a little, since
    /// one that is more exact can be the quicker way to see that a small place has no exit.
    pub fn advance<T>(
        &mut self,
        work: u64,
        meter: &mut Meter,
        mut settle: impl FnMut(Bound<'a>, &mut Meter) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let mut at = 0;
        while at < self.left.len() {
            let share = if at == 0 { work } else { work / 16 };
            match meter.share(share, |meter| self.work_on(at, meter)) {
                Err(Halt::Budget(Stop::Share)) => at += 1,
                Err(Halt::Budget(stop)) if stop.is_final() => return Err(stop),
                ended => {
                    self.left.remove(at);
                    if let Some(answer) = ended.map_or(Ok(None), |bound| settle(bound, meter))? {
                        return Ok(Some(answer));
                    }
                }
            }
        }
        Ok(None)
    }

    fn work_on(&mut self, at: usize, meter: &mut Meter) -> Result<Bound<'a>, Halt> {
        let (method, sweep) = &mut self.left[at];
        if let Method::Envelope(keys) = *method {
            let envelope = Envelope::of(self.bare.world, &self.from, keys, self.extent, meter)?;
            return Ok(Bound::Envelope(envelope));
        }
        let mut reach = match sweep.take() {
            Some(reach) => reach,
            None => Box::new(Reach::new(self.bare.scope(*method), &self.from, meter)?),
        };
        match reach.finish(meter) {
            Ok(()) => Ok(Bound::Sweep(reach)),
            Err(halt) => {
                *sweep = Some(reach);
                Err(halt)
            }
        }
    }
}
