//! Ranks states: the lower, the sooner a search should try them. It proves nothing.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use tilehop_core::internals::{self, Progress};
use tilehop_core::{Cell, Feature, State, TILE, World};

use super::field::{Field, PER_TILE};
use crate::budget::{Meter, Stop};
use crate::dials::Dials;
use crate::grid::{cells_with, cells_within, enemies, goals, is_change, without_checkpoint};

/// The fields for one set of keys, items, doors and gates, each made when it is first needed.
#[derive(Default)]
struct Fields {
    to_targets: OnceLock<Field>,
    /// To whatever might open the way.
    to_tools: OnceLock<Option<Field>>,
    /// To whatever can be changed back.
    to_levers: OnceLock<Option<Field>>,
    /// To the targets, for a player who can fly and open any gate.
    by_any_means: OnceLock<Field>,
}

type ByProgress = FxHashMap<(Progress, u64), Arc<Fields>>;

/// Clones share their fields, and each ranks and charges as if it were alone.
pub struct Guide<'a> {
    world: &'a World,
    targets: Arc<[Cell]>,
    /// None for a guide that goes as the crow flies.
    shared: Option<Arc<Mutex<ByProgress>>>,
    used: ByProgress,
    last: Option<(Progress, u64, Arc<Fields>)>,
    dials: Arc<Dials>,
    has_rules: bool,
    is_weightless: bool,
}

impl Clone for Guide<'_> {
    fn clone(&self) -> Self {
        let (targets, shared) = (Arc::clone(&self.targets), self.shared.clone());
        let (used, dials) = (ByProgress::default(), Arc::clone(&self.dials));
        Self { targets, shared, used, last: None, dials, ..*self }
    }
}

impl<'a> Guide<'a> {
    /// The rank of a state that the field sees no way on from.
    const LOST: i64 = 1 << 32;
    /// Each key, item or door outweighs any distance.
    const STEP: i64 = 1 << 32;

    pub fn to(world: &'a World, targets: impl IntoIterator<Item = Cell>) -> Self {
        let (shared, used) = (Some(Arc::default()), ByProgress::default());
        let dials = Arc::new(Dials::of(world));
        let targets = targets.into_iter().collect();
        Self {
            world,
            targets,
            shared,
            used,
            last: None,
            dials,
            has_rules: false,
            is_weightless: false,
        }
    }

    /// For a game whose own rules may lead on where the engine's moves do not.
    pub fn for_rules(self) -> Self {
        Self { has_rules: true, ..self }
    }

    /// The same, but it takes the shortest way, as if the player could fly.
    pub fn weightless(self) -> Self {
        Self { is_weightless: true, ..self.for_rules() }
    }

    /// For a target in plain sight. It costs nothing to make, however large the stage.
    pub fn straight(world: &'a World, target: Cell) -> Self {
        Self { shared: None, ..Self::to(world, [target]) }
    }

    pub fn to_goal(world: &'a World) -> Self {
        Self::to(world, goals(world))
    }

    /// Toward the targets if the way looks open, else toward whatever might open it.
    pub fn rank(&mut self, state: &State, meter: &mut Meter) -> Result<i64, Stop> {
        let (world, progress) = (self.world, &state.progress);
        let setting = if self.dials.is_empty() { 0 } else { self.dials.setting(state) };
        let (_, _, fields) = match (&self.last, &self.shared) {
            (Some(last), _) if last.0 == *progress && last.1 == setting => last,
            (_, None) => {
                let (body, target) = (world.player_rect(state), self.targets[0].rect());
                let distance = (body.x - target.x).abs() + (body.y - target.y).abs();
                return Ok(i64::from(distance) * PER_TILE / i64::from(TILE));
            }
            (_, Some(shared)) => {
                let fields = self.fields_for(
                    &Arc::clone(shared),
                    (without_checkpoint(state), setting),
                    meter,
                )?;
                &*self.last.insert((progress.clone(), setting, fields))
            }
        };
        let (dials, (for_good, for_now)) = (&*self.dials, self.dials.done(state));
        let base = -Self::STEP
            * i64::from(progress.keys_and_items.count() + progress.opened.count() + for_good);
        let by_any_means = || {
            let field = fields.by_any_means.get_or_init(|| Field::weightless(world, &self.targets));
            field.distance(world, state).unwrap_or(Self::STEP / 8)
        };
        if self.is_weightless {
            return Ok(base + by_any_means());
        }
        let direct = fields.to_targets.get_or_init(|| {
            let open =
                self.targets.iter().copied().filter(|&cell| !is_shut_goal(world, state, cell));
            Field::new(world, state, dials, &open.collect::<Vec<_>>())
        });
        let distance = direct.distance(world, state);
        if let Some(distance) = distance.filter(|_| !direct.lacks_keys(world, state)) {
            return Ok(base + distance);
        }
        let toward = |field: &OnceLock<Option<Field>>, cells: &dyn Fn() -> Vec<Cell>| {
            let make = || {
                Some(cells())
                    .filter(|it| !it.is_empty())
                    .map(|it| Field::new(world, state, dials, &it))
            };
            field.get_or_init(make).as_ref()?.distance(world, state)
        };
        // A switch may have to be flipped back, so it counts for less than any key.
        let base = base + Self::STEP / 2 - Self::STEP / 1_024 * i64::from(for_now.min(256));
        let to_tools = toward(&fields.to_tools, &|| tools_left(world, state, dials));
        let to_levers = || toward(&fields.to_levers, &|| dials.levers(world, state, true));
        Ok(match to_tools.or_else(|| Some(Self::STEP / 4 + to_levers()?)) {
            Some(distance) => base + distance,
            None if self.has_rules => base + Self::STEP / 4 + by_any_means(),
            // It may be a dead end, so what the player holds there counts for nothing.
            None => Self::LOST + distance.unwrap_or(Self::LOST),
        })
    }

    fn fields_for(
        &mut self,
        shared: &Mutex<ByProgress>,
        key: (Progress, u64),
        meter: &mut Meter,
    ) -> Result<Arc<Fields>, Stop> {
        if let Some(fields) = self.used.get(&key) {
            return Ok(Arc::clone(fields));
        }
        // Making a field is mostly another search's work, so only the clock sees its true cost.
        let stage = self.world.stage();
        let cells = stage.width() as usize * stage.height() as usize;
        meter.charge(cells.min(2_000) as u64)?;
        meter.look()?;
        meter.hold(5 * cells)?;
        let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
        // Fields can be made again, so they get only a part of the memory.
        let is_full = |count: usize| meter.hold(128 * count * cells).is_err();
        if is_full(shared.len()) {
            shared.clear();
        }
        if is_full(self.used.len()) {
            self.used.clear();
        }
        let fields = Arc::clone(shared.entry(key.clone()).or_default());
        self.used.insert(key, Arc::clone(&fields));
        Ok(fields)
    }
}

/// Whether the cell wins only with something that the player does not have yet.
fn is_shut_goal(world: &World, state: &State, cell: Cell) -> bool {
    let mut here = internals::wiring(world).triggers_in(cell.rect());
    here.any(|(_, trigger)| trigger.wins() && !trigger.is_armed(state))
}

/// The cells of all that might open a way, and has not been tried.
fn tools_left(world: &World, state: &State, dials: &Dials) -> Vec<Cell> {
    let keys_and_items = cells_with(world.stage(), |it| is_change(it) && it != Feature::Door);
    let mut left = dials.levers(world, state, false);
    left.extend(keys_and_items.filter(|&cell| !world.is_spent(state, cell)));
    for (id, (_, zone)) in enemies(world).enumerate().filter(|_| dials.counts_stomps) {
        left.extend(cells_within(world.stage(), zone).filter(|_| !state.stomped.contains(id)));
    }
    left
}
