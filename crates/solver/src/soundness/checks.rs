//! The checks themselves. They take the step to play by, so that a test can hand them a wrong one.

use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_core::internals::{self, Effect};
use tilehop_core::{Buttons, Event, Player, State, Status, TILE, Units, World, cell_of};
use tilehop_levelgen::rich_mashing;

use crate::Budget;
use crate::budget::Meter;
use crate::envelope::{Branch, Envelope, Extent, Keys, branches};
use crate::exact::{Reach, Scope};
use crate::grid::{cells_with, effects, without_checkpoint};
use crate::loosen::{Loosened, Tracking};
use crate::outlook::Outlook;
use crate::target::{Target, play};

pub type Step = fn(&World, &mut State, Buttons, &mut dyn FnMut(Event));

pub fn real_step(
    world: &World,
    state: &mut State,
    buttons: Buttons,
    events: &mut dyn FnMut(Event),
) {
    world.step(state, buttons, events);
}

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// The exact search never presses a button in vain, nor dashes with no way held. So it does not
/// reach these fields' other values.
fn without_idle_presses(mut state: State) -> State {
    (state.player.jump.held, state.player.jump.buffer) = (false, 0);
    (state.player.dash.held, state.facing) = (false, 0);
    state.coins.clear();
    state
}

/// As the relaxed search knows a state.
fn timeless(mut state: State) -> State {
    (state.clock, state.progress.checkpoint) = (0, None);
    state.stomped.clear();
    without_idle_presses(state)
}

pub fn target_of(event: Event) -> Option<Target> {
    match event {
        Event::Won => Some(Target::Goal),
        Event::Coin(cell) | Event::Key(cell) | Event::Item(_, cell) => Some(Target::Pickup(cell)),
        _ => None,
    }
}

fn all_targets(world: &World) -> impl Iterator<Item = Target> {
    cells_with(world.stage(), |feature| feature.is_pickup())
        .map(Target::Pickup)
        .chain([Target::Goal])
}

/// What each sound method allows.
pub struct Bounds<'a> {
    world: &'a World,
    envelopes: [Envelope; 2],
    /// None if there are too many.
    branches: Option<Vec<Branch>>,
    relaxed: Vec<Relaxed>,
}

impl<'a> Bounds<'a> {
    /// With no `work` for the sweeps, it has only the envelopes.
    pub fn of(world: &'a World, from: &State, work: u64) -> Self {
        let envelope =
            |keys| Envelope::of(world, from, keys, Extent::Whole, &mut Meter::unlimited());
        let meter = &mut Meter::new(&Budget::work(200_000));
        let envelopes = [Keys::Master, Keys::Counted].map(|keys| envelope(keys).unwrap());
        let trackings = [Tracking::Nothing, Tracking::Lasting, Tracking::All];
        let count = if from.values.is_empty() { 1 } else { trackings.len() };
        let sweeps = trackings[..count].iter().flat_map(|&it| [(it, true), (it, false)]);
        let outlook = &envelopes[1].outlook;
        let relaxed =
            sweeps.filter_map(|how| Relaxed::of(world, from, outlook, how, work)).collect();
        let branches = branches(world, from, Extent::Whole, None, meter).ok();
        Self { world, envelopes, branches, relaxed }
    }

    pub const fn sweeps(&self) -> usize {
        self.relaxed.len()
    }

    pub fn have(&self, state: &State, met: impl IntoIterator<Item = Target>) -> Result<(), String> {
        self.relaxed.iter().try_for_each(|relaxed| relaxed.has_state(state))?;
        self.envelopes
            .iter()
            .try_for_each(|envelope| envelope_has_state(envelope, self.world, state))?;
        if let Some(branches) = &self.branches {
            let progress = without_checkpoint(state);
            let branch = branches.iter().find(|branch| branch.state.progress == progress);
            let branch = branch.ok_or_else(|| format!("no envelope has {progress:?}"))?;
            envelope_has_state(&branch.envelope, self.world, state)?;
            let may_respawn =
                branch.envelope.may_die && branch.checkpoints.contains(&state.checkpoint());
            ensure(state.status() != Status::Dead || may_respawn, || {
                format!("no envelope has the death of {state:?}")
            })?;
        }
        met.into_iter().try_for_each(|target| self.meet(target))
    }

    fn meet(&self, target: Target) -> Result<(), String> {
        self.relaxed.iter().try_for_each(|relaxed| relaxed.has_target(target))?;
        self.envelopes.iter().try_for_each(|envelope| envelope_has_target(envelope, target))?;
        let mut branches = self.branches.as_ref().map(|all| all.iter());
        ensure(
            branches.as_mut().is_none_or(|all| all.any(|branch| branch.envelope.meets(target))),
            || format!("no branch has {target:?}"),
        )
    }
}

fn envelope_has_state(envelope: &Envelope, world: &World, state: &State) -> Result<(), String> {
    let cell = world.player_rect(state).feet_cell();
    ensure(state.status() != Status::Playing || envelope.may_hold(world.stage(), cell), || {
        format!("the envelope lacks {cell:?}, for {:?}", state.player)
    })
}

fn envelope_has_target(envelope: &Envelope, target: Target) -> Result<(), String> {
    ensure(envelope.meets(target), || format!("the envelope lacks {target:?}"))
}

/// Values of x, and of y.
type Block = (Range<Units>, RangeInclusive<Units>);

/// What a relaxed sweep allows.
struct Relaxed {
    /// By state with an x and a y of 0, and by the row of the y.
    runs: FxHashMap<(State, i32), Vec<Block>>,
    stride: Units,
    steers_freely: bool,
    targets: Vec<Target>,
    loosened: Loosened,
    tracking: Tracking,
}

impl Relaxed {
    /// None unless it covers the stage within `work`.
    fn of(
        world: &World,
        from: &State,
        outlook: &Outlook,
        (tracking, steers_freely): (Tracking, bool),
        work: u64,
    ) -> Option<Self> {
        let loosened = Loosened::of(world, from, outlook, tracking).filter(|_| work > 0)?;
        let Loosened { moving, still, .. } = &loosened;
        let scope = Scope { moving: Some(moving), steers_freely, ..Scope::exact(still, &[]) };
        let reach =
            Reach::of(scope, &loosened.forget(from), &mut Meter::new(&Budget::work(work))).ok()?;
        let mut runs: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (state, xs, ys) in reach.blocks() {
            runs.entry(Self::key(state, steers_freely)).or_default().push((xs, ys));
        }
        let targets = all_targets(world).filter(|&target| reach.meets(target)).collect();
        let stride = reach.stride();
        Some(Self { runs, stride, steers_freely, targets, loosened, tracking })
    }

    fn key(state: State, steers_freely: bool) -> (State, i32) {
        let mut mode = timeless(state);
        let row = cell_of(mode.player.y);
        (mode.player.x, mode.player.y) = (0, 0);
        mode.player.vx *= Units::from(!steers_freely);
        (mode, row)
    }

    fn has_state(&self, state: &State) -> Result<(), String> {
        let Player { x, y, dash, jump, .. } = state.player;
        // A state with more to spend stands for this one.
        let refills = effects(&self.loosened.still).any(|effect| effect == Effect::Refill);
        let jumps = if refills { 0 } else { jump.air_jumps_used }..=jump.air_jumps_used;
        let spent = jumps.flat_map(|jumps| (0..=dash.used).map(move |dashes| (jumps, dashes)));
        let mut blocks = spent
            .filter_map(|spent| {
                let mut richer = self.loosened.forget(state);
                (richer.player.jump.air_jumps_used, richer.player.dash.used) = spent;
                self.runs.get(&Self::key(richer, self.steers_freely))
            })
            .flatten();
        let has = x % self.stride == 0 && blocks.any(|(xs, ys)| xs.contains(&x) && ys.contains(&y));
        ensure(has || state.status() != Status::Playing, || {
            let how = (self.tracking, self.steers_freely);
            format!("the relaxed sweep {how:?} lacks {state:?}")
        })
    }

    fn has_target(&self, target: Target) -> Result<(), String> {
        ensure(self.targets.contains(&target), || format!("the relaxed search lacks {target:?}"))
    }
}

/// The buttons that the world's step should not read.
pub fn idle_buttons(world: &World) -> Buttons {
    let unless = |is_read: bool, button| if is_read { Buttons::NONE } else { button };
    let actions = Buttons::ACTION1 | Buttons::ACTION2 | Buttons::ACTION3 | Buttons::ACTION4;
    let has_two_paces = internals::constants(world).walk_speed.is_some();
    actions | unless(world.may_dash(), Buttons::DASH) | unless(has_two_paces, Buttons::RUN)
}

/// Every combination of the other buttons that core has. Random play holds the step to that.
pub fn every_input(world: &World) -> Vec<Buttons> {
    let read = internals::buttons().filter(|&button| !idle_buttons(world).contains(button));
    read.fold(vec![Buttons::NONE], |so_far, button| {
        so_far.into_iter().flat_map(|held| [held, held | button]).collect()
    })
}

/// Tries every button on every state. Returns false if there are well over `most` states.
pub fn brute_force_agrees(world: &World, step: Step, most: usize) -> Result<bool, String> {
    let start = world.start();
    // The exact search is by far the cheaper way to learn that a room is too large.
    let scope = Scope::exact(world, &[]);
    let Ok(reach) = Reach::of(scope, &start, &mut Meter::new(&Budget::work(20 * most as u64)))
    else {
        return Ok(false);
    };
    // Brute force also meets these states with jump pressed in vain, which at least doubles them.
    if reach.states(0).nth(most / 2).is_some() {
        return Ok(false);
    }

    let (mut seen, mut pending) = (FxHashSet::from_iter([start.clone()]), vec![start.clone()]);
    let (mut met, mut results, every_input) =
        (FxHashSet::default(), Vec::new(), every_input(world));
    while let Some(state) = pending.pop() {
        for &buttons in &every_input {
            let mut next = state.clone();
            step(world, &mut next, buttons, &mut |event| met.extend(target_of(event)));
            next.coins.clear();
            // Most inputs do as another did, and comparing is cheaper than hashing.
            if !results.contains(&next) {
                results.push(next);
            }
        }
        pending.extend(results.drain(..).filter(|next| seen.insert(next.clone())));
        if seen.len() > 4 * most {
            return Ok(false);
        }
    }
    let playing = seen.into_iter().filter(|state| state.status() == Status::Playing);
    let brute: FxHashSet<State> = playing.map(without_idle_presses).collect();

    let meter = &mut Meter::new(&Budget::work(u64::MAX));
    let exact: FxHashSet<State> = reach.states(0).map(without_idle_presses).collect();
    if let Some(state) = brute.difference(&exact).next() {
        return Err(format!("the exact search misses {state:?}"));
    }
    if let Some(state) = exact.difference(&brute).next() {
        return Err(format!("the exact search invents {state:?}"));
    }

    let bounds = Bounds::of(world, &start, 1_000_000);
    brute.iter().try_for_each(|state| bounds.have(state, []))?;
    for target in all_targets(world) {
        let run = reach.run_to(target, meter).unwrap();
        let arrives =
            run.is_some_and(|run| target.is_met(world, &play(world, &start, &run, |_| {})));
        let is_met = met.contains(&target);
        ensure(reach.meets(target) == is_met && arrives == is_met, || {
            format!("{target:?} is misjudged")
        })?;
        if is_met {
            bounds.meet(target)?;
        }
    }
    Ok(true)
}

/// Plays at random, from the start and from the middle of a run. With no `work` for the relaxed
/// search, only the envelope is checked. Returns whether the relaxed search was checked too.
pub fn play_stays_inside(world: &World, step: Step, seed: u64, work: u64) -> Result<bool, String> {
    let (start, mut has_relaxed) = (world.start(), false);
    for from in [play(world, &start, &rich_mashing(seed, seed as u32 % 300), |_| {}), start] {
        if from.status() == Status::Won {
            continue;
        }
        let bounds = Bounds::of(world, &from, work);
        has_relaxed |= bounds.sweeps() >= 2;
        for run in 0..8 {
            let mut state = from.clone();
            for buttons in rich_mashing(seed * 8 + run, 600).iter() {
                let (mut met, mut twin) = (Vec::new(), state.clone());
                step(world, &mut twin, buttons | idle_buttons(world), &mut |_| {});
                let buttons = buttons.without(idle_buttons(world));
                step(world, &mut state, buttons, &mut |event| met.extend(target_of(event)));
                ensure(twin == state, || format!("an idle button changed {state:?}"))?;
                bounds.have(&state, met)?;
            }
        }
    }
    Ok(has_relaxed)
}

/// Returns false if the exact search needs more than `work`.
pub fn envelope_holds_exact_set(world: &World, work: u64) -> Result<bool, String> {
    let (start, still) = (world.start(), internals::stilled(world));
    let scope = Scope::exact(&still, &[]);
    let Ok(reach) = Reach::of(scope, &start, &mut Meter::new(&Budget::work(work))) else {
        return Ok(false);
    };
    let bounds = Bounds::of(&still, &start, 0);
    reach.states(TILE).try_for_each(|state| bounds.have(&state, []))?;
    all_targets(world)
        .filter(|&target| reach.meets(target))
        .try_for_each(|target| bounds.meet(target))?;
    Ok(true)
}
