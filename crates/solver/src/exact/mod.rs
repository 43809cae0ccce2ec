//! The sweep: every state that the player can reach, found by the real step.
//!
//! For each [`Mode`] it keeps the reachable positions as spans. It walks the ground as far as it
//! goes, sweeps the air in the order of a flight so that each mode is met once a round, and passes
//! on only what is new. It is exact unless its [`Scope`] asks for an overestimate.

mod alike;
mod batch;
mod call;
mod cuts;
mod decks;
mod enemies;
mod flanks;
mod heights;
mod hooks;
#[cfg(test)]
mod listing;
mod needs;
mod respawns;
mod spans;
mod starts;
mod steering;
mod stepper;
mod store;
mod tags;
mod tick;
mod trace;
mod turns;

use rustc_hash::{FxHashMap, FxHashSet};
use tilehop_core::internals::{self, Effect, Progress, Test, Trigger};
use tilehop_core::{Cell, LATTICE, Rect, State, Surface, TILE, Units, World};

use crate::Area;
use crate::budget::{Meter, Stop};
use crate::grid::effects;
use crate::guess::Guess;
use crate::loosen::changed_by;
use crate::target::Target;
pub use batch::Actors;
use batch::{Batch, Course, Mode};
use decks::Zone;
use flanks::Flanks;
use heights::Heights;
pub use hooks::{Arcs, Hooks};
#[cfg(test)]
pub use listing::Listing;
use needs::Needs;
use respawns::Respawns;
use spans::Span;
use stepper::Stepper;
use store::{Source, Store};
use tags::{Patch, Tags};

/// Why a sweep did not end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Budget(Stop),
    /// The overestimate does not cover something that it met, such as a slope by a platform's path.
    NotCovered,
    /// A position fell between two strides. It is handled here, by starting over on the lattice.
    OffStride,
    /// A hook did more than was allowed for. It is handled here, by starting over with more.
    Outgrown,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Budget(stop)
    }
}

/// What to search.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The world that is stepped.
    pub world: &'a World,
    /// For a relaxed sweep `world` is still, and this is the one whose enemies and platforms it
    /// must allow for. The sweep then overestimates, and its runs may not be real.
    pub moving: Option<&'a World>,
    /// Whether to forget `vx`, and let each tick go any distance up to the top speed, either way.
    /// Only a relaxed sweep may.
    pub steers_freely: bool,
    /// The sweep ends early once it has met all of these, if there are any.
    pub targets: &'a [Target],
    /// With one, it finds a run but proves nothing.
    pub fence: Option<Fence<'a>>,
    /// With some, it must be given [`Hooks`], and it only overestimates.
    pub rules: Option<Arcs>,
}

/// Keeps a sweep to the flights that leave one place. It ends at the first that gets anywhere new.
#[derive(Clone, Copy)]
pub struct Fence<'a> {
    /// The cells for the middle of the feet in which the player may stand, climb or swim on.
    pub home: Rect,
    /// More such cells: those where it matters how the player arrives, as on a spring or a toehold.
    pub perches: &'a Area,
    /// Those in which that is nothing new.
    pub known: &'a Area,
    /// Whether jumps may be cut short. Those are most of the flights, and seldom the furthest.
    pub may_cut: bool,
}

impl<'a> Scope<'a> {
    pub const fn exact(world: &'a World, targets: &'a [Target]) -> Self {
        Self { world, moving: None, steers_freely: false, targets, fence: None, rules: None }
    }
}

pub struct Reach<'a> {
    scope: Scope<'a>,
    from: State,
    stepper: Stepper<'a>,
    store: Store,
    zones: Vec<Zone>,
    flanks: Flanks,
    /// The positions that each new arc has been begun from, by its first tick and its reach along x.
    begun: FxHashMap<(Mode, Course, Units), Vec<Span>>,
    respawns: Respawns,
    met: FxHashMap<Target, Source>,
    needs: Needs,
    tags: Tags,
    /// The number of the actors that the engine's step is being taken for, of all such sets so far.
    party: u32,
    parties: FxHashMap<Vec<Actors>, u32>,
    /// The ends of that step, which wait for the hooks after it.
    landed: Vec<Batch>,
    /// Kept for its memory.
    guesses: Vec<(Patch, Guess)>,
    /// Whether a hook has won, or still might in what is left to sweep.
    pub hooks_may_win: bool,
    has_hook_won: bool,
}

impl<'a> Reach<'a> {
    /// A finished sweep.
    pub fn of(scope: Scope<'a>, from: &State, meter: &mut Meter) -> Result<Self, Halt> {
        let mut reach = Self::new(scope, from, meter)?;
        reach.finish(meter).map(|()| reach)
    }

    /// A sweep that has not yet taken a step.
    pub fn new(scope: Scope<'a>, from: &State, meter: &mut Meter) -> Result<Self, Halt> {
        // A sweep that allows for a platform does not see where it really leaves the player.
        let decks = scope.moving.map_or(&[][..], internals::tracks).iter();
        let places =
            decks.map(|it| if it.legs.is_empty() { it.home.x | it.home.width } else { LATTICE });
        let stride =
            1 << places.fold(likely_stride(scope, from), |all, it| all | it).trailing_zeros();
        let needs = Needs::of(from);
        meter.without_share(|meter| Self::with_stride(scope, from, (stride, needs), meter))
    }

    fn with_stride(
        scope: Scope<'a>,
        from: &State,
        (stride, needs): (Units, Needs),
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let stage = scope.world.stage();
        meter.charge(stage.width() as u64 * stage.height() as u64 / 16)?;
        let zones = scope.moving.map_or(Ok(Vec::new()), |moving| Zone::all(moving, meter))?;
        let mut reach = Self {
            scope,
            from: from.clone(),
            stepper: Stepper::new(scope, from, stride, Heights::new(scope.world, &zones)),
            store: Store::default(),
            zones,
            flanks: Flanks::default(),
            begun: FxHashMap::default(),
            respawns: Respawns::new(from.checkpoint()),
            met: FxHashMap::default(),
            needs,
            tags: scope.rules.map(|_| Tags::of(stage)).unwrap_or_default(),
            party: 0,
            parties: FxHashMap::default(),
            landed: Vec::new(),
            guesses: Vec::new(),
            hooks_may_win: scope.rules.is_some(),
            has_hook_won: false,
        };
        reach.needs.allow_in(&mut reach.stepper);
        reach.store.forgets_visits = scope.rules.is_some();
        // A trigger that tests for a spent dash may leave the player with more worse off.
        let remembers = |trigger: &Trigger| {
            trigger.when.contains(&Test::Spent) && changed_by(trigger).next().is_some()
        };
        reach.store.spares_cover = scope.moving.is_some()
            && !internals::wiring(scope.world).triggers.iter().any(remembers);
        reach.appear(0, None, meter)?;
        Ok(reach)
    }

    /// Sweeps to the end. If only the share ran out, it can be called again and goes on.
    pub fn finish(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        self.finish_under(None, meter)
    }

    /// The same, for a scope that has rules or not.
    pub fn finish_under(
        &mut self,
        hooks: Option<&dyn Hooks>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        assert_eq!(hooks.is_some(), self.scope.rules.is_some());
        loop {
            let stride = match self.sweep(hooks, meter) {
                Err(Halt::OffStride) if self.stepper.stride > LATTICE => LATTICE,
                Err(Halt::Outgrown) => self.stepper.stride,
                ended => return ended,
            };
            let (scope, from, anew) = (self.scope, &self.from, (stride, self.needs.clone()));
            *self = meter.without_share(|meter| Self::with_stride(scope, from, anew, meter))?;
        }
    }

    fn sweep(&mut self, hooks: Option<&dyn Hooks>, meter: &mut Meter) -> Result<(), Halt> {
        let mut batches = Default::default();
        let mut wanted = self.scope.targets.iter().peekable();
        while self.scope.targets.is_empty() || {
            while wanted.next_if(|&&target| self.meets(target)).is_some() {}
            wanted.peek().is_some()
        } {
            if self.scope.fence.is_some() && !self.met.is_empty() {
                break;
            }
            meter.charge(0)?;
            let of_rules = hooks.map_or(0, |hooks| hooks.bytes() + 100 * self.parties.len());
            let begun = 400 * self.begun.len();
            meter.hold(self.store.bytes() + self.stepper.bytes() + begun + of_rules)?;
            if !meter.without_share(|meter| self.visit(hooks, &mut batches, meter))? {
                self.allow_for_coins_met()?;
                self.hooks_may_win = self.has_hook_won;
                break;
            }
        }
        Ok(())
    }

    /// Steps what is new in one mode. Returns false if nothing is left.
    fn visit(
        &mut self,
        hooks: Option<&dyn Hooks>,
        batches: &mut [Vec<Batch>; 4],
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        if self.store.is_idle() {
            self.store.release_variations();
        }
        if self.store.is_idle() {
            self.respawn(meter)?;
        }
        if self.store.is_idle() {
            return Ok(false);
        }
        if let Some(hooks) = hooks {
            return self.step_under(hooks, batches, meter).map(|()| true);
        }
        let batch = self.store.visit(self.stepper.fresh_spans(), meter)?;
        self.step(batch, batches, meter).map(|()| true)
    }

    pub fn meets(&self, target: Target) -> bool {
        self.met.contains_key(&target)
    }

    pub fn first_met(&self) -> Option<Target> {
        self.met.iter().min_by_key(|(target, source)| (source.visit, **target)).map(|met| *met.0)
    }

    /// The cells that the body overlaps in some state.
    pub fn area(&self) -> Area {
        let tuning = self.scope.world.tuning();
        let mut area = Area::empty(self.scope.world.stage());
        let mut by_rows: FxHashMap<_, Vec<Span>> = FxHashMap::default();
        for (mode, known) in self.store.known() {
            let body = Rect::new(0, mode.player().y, tuning.width(), tuning.height());
            let all = by_rows.entry(body.rows()).or_default();
            all.extend(known.iter().map(|&span| Span { vx: 0, ..span }));
            spans::tidy(all);
        }
        for (rows, all) in by_rows {
            for span in all {
                let width = span.end - self.stepper.stride + tuning.width() - span.start;
                let height = rows.clone().count() as i32 * TILE;
                area.cover(Rect::new(span.start, rows.start() * TILE, width, height));
            }
        }
        area
    }

    /// The cells that hold the middle of a standing player's feet, for each set of keys, items
    /// and doors that they can have.
    pub fn stands(&self) -> FxHashMap<Progress, FxHashSet<Cell>> {
        let mut all: FxHashMap<_, FxHashSet<Cell>> = FxHashMap::default();
        let tuning = self.scope.world.tuning();
        for (mode, known) in self.store.known() {
            let progress = &self.stepper.memory(mode.context).progress;
            let cells = all.entry(Progress { checkpoint: None, ..progress.clone() }).or_default();
            for span in known.iter().filter(|_| mode.player().is_grounded()) {
                let body = self.stepper.space(mode, (span.start, span.end));
                let (x, y) = (body.x + tuning.width() / 2, body.y + tuning.height() - 1);
                cells.extend(
                    Rect::new(x, y, body.width - tuning.width() + 1, mode.depth + 1).cells(),
                );
            }
        }
        all
    }
}

/// The coarsest spacing that positions are likely to keep. The coarser, the fewer there are.
fn likely_stride(Scope { world, fence, .. }: Scope<'_>, from: &State) -> Units {
    let constants = internals::constants(world);
    let mut all =
        TILE | from.player.x | from.player.vx | constants.width | ((TILE - constants.width) / 2);
    all |= constants.run_speed
        | constants.acceleration
        | constants.deceleration
        | constants.air_acceleration
        | constants.walk_speed.unwrap_or(0)
        | constants.wall_jump_speed.unwrap_or(0);
    for effect in effects(world) {
        all |= if let Effect::Carry(dx) = effect { dx } else { 0 };
    }
    for (_, tile) in world.stage().tiles().filter(|_| fence.is_none()) {
        all |= if tile.surface == Surface::Ice { constants.ice_acceleration } else { 0 };
        all |= if tile.water { constants.swim_speed } else { 0 };
        all |= if tile.ladder { constants.climb_speed } else { 0 };
    }
    1 << all.trailing_zeros()
}
