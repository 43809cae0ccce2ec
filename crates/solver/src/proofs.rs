//! The sound methods, cheapest first. Each gives a [`Bound`]: what it does not meet, no run meets.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use tilehop_core::internals::{self, Health};
use tilehop_core::{Feature, Script, State, World};

use crate::Area;
use crate::budget::{Meter, Stop};
use crate::envelope::{Envelope, Extent, Keys};
use crate::exact::{Arcs, Halt, Hooks, Reach, Scope};
use crate::grid::cells_with;
use crate::loosen::{Loosened, Tracking};
use crate::outlook::{Odds, Outlook};
use crate::target::{Target, play};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Envelope(Keys),
    /// A sweep of the still world that allows for what moves, and forgets the sideways speed.
    FreeSteering(Tracking),
    /// The same, where each height that a hook can begin an arc from is kept apart.
    Unbanded(Tracking),
    /// A sweep of the still world with the speed. Where nothing moves or changes, it is all but exact.
    Relaxed(Tracking),
    /// The exact sweep, with the clock in the state. That multiplies its cost by the period.
    Timed,
}

/// A world made ready for sweeps: without the coins that are not in question, since they change
/// nothing and each would cut the spans, and without the goals that are barred.
pub struct Bare<'a> {
    world: &'a World,
    targets: Vec<Target>,
    /// Whether a game's own hooks will be called. They may count coins, and give any item.
    is_ruled: bool,
    /// With things that move, and without.
    made: OnceLock<[World; 2]>,
}

impl<'a> Bare<'a> {
    pub const fn new(world: &'a World, targets: Vec<Target>) -> Self {
        Self { world, targets, is_ruled: false, made: OnceLock::new() }
    }

    pub const fn for_rules(world: &'a World, targets: Vec<Target>) -> Self {
        Self { world, targets, is_ruled: true, made: OnceLock::new() }
    }

    fn make(&self) -> [World; 2] {
        let moving = match self.is_ruled {
            true => internals::offering_all(&self.without_idle_features()),
            false => self.without_idle_features(),
        };
        let still = internals::stilled(&moving);
        [moving, still]
    }

    fn without_idle_features(&self) -> World {
        let (world, stage) = (self.world, self.world.stage());
        let mut builder = stage.to_builder();
        let keep: FxHashSet<&Target> = self.targets.iter().collect();
        for (cell, mut tile) in stage.tiles() {
            let is_idle = match tile.feature {
                Some(Feature::Coin | Feature::CoinBlock) => {
                    !self.is_ruled && !keep.contains(&Target::Pickup(cell))
                }
                Some(Feature::Goal) => internals::bars_cell(world, cell),
                _ => false,
            };
            if is_idle {
                tile.feature = None;
                builder.tile(cell, tile);
            }
        }
        builder.build().map_or_else(|_| world.clone(), |it| internals::restaged(world, it))
    }

    pub fn moving(&self) -> &World {
        &self.made.get_or_init(|| self.make())[0]
    }

    pub fn still(&self) -> &World {
        &self.made.get_or_init(|| self.make())[1]
    }

    /// For a world with nothing to loosen: no variable, no test and no trigger that sends.
    pub fn relaxed(&self, steers_freely: bool) -> Scope<'_> {
        Scope {
            moving: Some(self.moving()),
            steers_freely,
            ..Scope::exact(self.still(), &self.targets)
        }
    }
}

/// What the sweeps of one question work in, each made when it is first needed.
#[derive(Default)]
pub struct Views([OnceLock<Option<View>>; 3]);

pub struct View {
    loosened: Loosened,
    outlook: Outlook,
    /// Those of the question, and the triggers that are watched.
    targets: Vec<Target>,
}

impl View {
    /// Whether the triggers that a finished sweep met can give some win all that it needs.
    fn may_win(&self, bare: &Bare<'_>, from: &State, reach: &Reach<'_>) -> bool {
        let world = bare.world;
        let (wiring, mut outlook) = (internals::wiring(world), Outlook::of(world, from));
        if bare.is_ruled {
            outlook.allow_hooks(wiring);
        }
        (outlook.may_hold_key, outlook.most_stomped) =
            (self.outlook.may_hold_key, self.outlook.most_stomped);
        let is_watched = |id| self.loosened.watched.binary_search(&id).is_ok();
        outlook.widen(
            wiring,
            |id| !is_watched(id) || reach.meets(Target::Trigger(id as u32)),
            true,
        );
        reach.hooks_may_win
            || cells_with(world.stage(), |it| it == Feature::Goal).next().is_some()
            || wiring.triggers.iter().any(|it| it.wins() && outlook.is_armed(it) != Odds::Never)
    }
}

/// The result of a method that ran to its end.
pub enum Bound<'a> {
    Envelope(Envelope),
    /// With whether what it met can open any goal.
    Sweep(Box<Reach<'a>>, bool),
}

impl Bound<'_> {
    pub fn meets(&self, target: Target) -> bool {
        match self {
            Self::Envelope(envelope) => envelope.meets(target),
            Self::Sweep(reach, may_win) => {
                reach.meets(target) && (*may_win || target != Target::Goal)
            }
        }
    }

    /// All the cells that it could not rule out.
    pub fn into_area(self) -> Area {
        match self {
            Self::Envelope(envelope) => envelope.feet,
            Self::Sweep(reach, _) => reach.area(),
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
        let Self::Sweep(reach, _) = self else { return Ok(None) };
        let script = meter.without_share(|meter| reach.run_to(target, meter))?;
        Ok(script.filter(|script| target.is_met(world, &play(world, from, script, |_| {}))))
    }
}

/// The methods that have not yet ended, for one question.
pub struct Proofs<'a> {
    bare: &'a Bare<'a>,
    views: &'a Views,
    from: State,
    extent: Extent,
    left: Vec<(Method, Option<Box<Reach<'a>>>)>,
}

impl<'a> Proofs<'a> {
    /// The envelope with a master key is so cheap that callers try it themselves, before a search.
    pub fn new(bare: &'a Bare<'a>, views: &'a Views, from: &State) -> Self {
        // Under rules only their prover knows what an envelope must allow for.
        let has_doors = internals::has_doors(bare.world.stage());
        let envelopes = [(Keys::Counted, true), (Keys::Exact, has_doors)].into_iter();
        let mut methods: Vec<Method> = envelopes
            .filter(|it| it.1 && !bare.is_ruled)
            .map(|it| Method::Envelope(it.0))
            .collect();
        let variables = &internals::wiring(bare.world).variables;
        let has = |is_timer| variables.iter().any(|it| it.then.is_some() == is_timer);
        let lasting = if has(false) { Tracking::Lasting } else { Tracking::Nothing };
        // A player who cannot steer has few speeds, and forgetting them would let them turn round.
        let sweep = match internals::constants(bare.world).auto_run {
            true => Method::Relaxed,
            false => Method::FreeSteering,
        };
        methods.extend([sweep(Tracking::Nothing), sweep(lasting)]);
        methods.extend(has(true).then_some(sweep(Tracking::All)));
        let is_free = sweep(lasting) == Method::FreeSteering(lasting);
        methods.extend((bare.is_ruled && is_free).then_some(Method::Unbanded(lasting)));
        let last = Method::Relaxed(lasting);
        methods.extend((!methods.contains(&last)).then_some(last));
        methods.push(Method::Timed);
        methods.dedup();
        let mut from = from.clone();
        if !bare.is_ruled {
            // The bare world numbers its coins differently, and none of those kept is collected.
            from.coins.clear();
        }
        let extent = if bare.targets == [Target::Goal] { Extent::UntilGoal } else { Extent::Whole };
        Self {
            bare,
            views,
            from,
            extent,
            left: methods.into_iter().map(|method| (method, None)).collect(),
        }
    }

    pub const fn is_spent(&self) -> bool {
        self.left.is_empty()
    }

    /// Whether the first and cheapest sweep has yet to end.
    pub fn is_early(&self) -> bool {
        self.left.iter().any(|left| left.0 == Method::FreeSteering(Tracking::Nothing))
    }

    /// Does about `work` more, and shows `settle` each bound that comes of it, until it returns
    /// something. Most goes to the cheapest method that is left. The others get a little, since
    /// one that is more exact can be the quicker way to see that a small place has no exit.
    pub fn advance<T>(
        &mut self,
        work: u64,
        meter: &mut Meter,
        settle: impl FnMut(Bound<'a>, &mut Meter) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.advance_under(None, work, meter, settle)
    }

    /// The same, with the hooks that a bare world [for rules](Bare::for_rules) needs.
    pub fn advance_under<T>(
        &mut self,
        hooks: Option<&dyn Hooks>,
        work: u64,
        meter: &mut Meter,
        mut settle: impl FnMut(Bound<'a>, &mut Meter) -> Result<Option<T>, Stop>,
    ) -> Result<Option<T>, Stop> {
        let mut at = 0;
        while at < self.left.len() {
            let share = if at == 0 { work } else { work / if self.is_early() { 48 } else { 16 } };
            match meter.share(share, |meter| self.work_on(at, hooks, meter)) {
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

    fn work_on(
        &mut self,
        at: usize,
        hooks: Option<&dyn Hooks>,
        meter: &mut Meter,
    ) -> Result<Bound<'a>, Halt> {
        let (bare, method) = (self.bare, self.left[at].0);
        // A hurt that costs health also shields, so a sweep that leaves hazards out cannot count it.
        let has_unseen_hurts = hooks.is_some_and(Hooks::has_hazards)
            && internals::wiring(bare.world).health != Health::Fatal;
        let (view, mut scope) = match method {
            Method::Envelope(keys) => {
                let envelope = Envelope::of(bare.world, &self.from, keys, self.extent, meter)?;
                return Ok(Bound::Envelope(envelope));
            }
            Method::Timed if has_unseen_hurts => return Err(Halt::NotCovered),
            Method::Timed => (None, Scope::exact(bare.moving(), &bare.targets)),
            Method::FreeSteering(tracking)
            | Method::Unbanded(tracking)
            | Method::Relaxed(tracking) => {
                let view = self.view(tracking, has_unseen_hurts, meter)?;
                let steers_freely = method != Method::Relaxed(tracking);
                let scope = view.map_or_else(
                    || bare.relaxed(steers_freely),
                    |View { loosened, targets, .. }| Scope {
                        moving: Some(&loosened.moving),
                        steers_freely,
                        ..Scope::exact(&loosened.still, targets)
                    },
                );
                (view, scope)
            }
        };
        scope.rules = bare.is_ruled.then_some(match method {
            Method::Unbanded(_) | Method::Timed => Arcs::Apart,
            _ => Arcs::Banded,
        });
        let mut reach = match self.left[at].1.take() {
            Some(reach) => reach,
            None => {
                let forgotten = view.map(|view| view.loosened.forget(&self.from));
                Box::new(Reach::new(scope, forgotten.as_ref().unwrap_or(&self.from), meter)?)
            }
        };
        if let Err(halt) = reach.finish_under(hooks, meter) {
            self.left[at].1 = Some(reach);
            return Err(halt);
        }
        let may_win = view.is_none_or(|view| view.may_win(bare, &self.from, &reach));
        Ok(Bound::Sweep(reach, may_win))
    }

    /// None for a world that needs none.
    fn view(
        &self,
        tracking: Tracking,
        has_unseen_hurts: bool,
        meter: &mut Meter,
    ) -> Result<Option<&'a View>, Halt> {
        let (world, slot) = (self.bare.world, &self.views.0[tracking as usize]);
        if internals::wiring(world).variables.is_empty()
            && internals::wiring(world).triggers.is_empty()
        {
            return Ok(None);
        }
        if slot.get().is_none() {
            let outlook = if self.bare.is_ruled {
                let mut outlook = Outlook::of(world, &self.from);
                outlook.has_unseen_hurts = has_unseen_hurts;
                outlook.allow_hooks(internals::wiring(world));
                outlook.widen(internals::wiring(world), |_| true, true);
                outlook
            } else {
                Envelope::of(world, &self.from, Keys::Counted, Extent::Whole, meter)?.outlook
            };
            let view =
                Loosened::of(self.bare.moving(), &self.from, &outlook, tracking).map(|loosened| {
                    let watched = loosened.watched.iter().map(|&id| Target::Trigger(id as u32));
                    let targets = self.bare.targets.iter().copied().chain(watched).collect();
                    View { loosened, outlook, targets }
                });
            slot.get_or_init(|| view);
        }
        slot.get().and_then(Option::as_ref).map(Some).ok_or(Halt::NotCovered)
    }
}
