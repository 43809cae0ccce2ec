//! Ranks states: the lower, the sooner a search should try them. It proves nothing.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use tilehop_core::internals::Progress;
use tilehop_core::{Cell, Feature, State, TILE, World};

use super::field::{Field, PER_TILE};
use crate::budget::{Meter, Stop};
use crate::grid::{cells_with, is_change};

/// The fields for one set of tools and doors, each made when it is first needed.
#[derive(Default)]
struct Fields {
    to_targets: OnceLock<Field>,
    /// To whatever might open the way.
    to_tools: OnceLock<Option<Field>>,
}

type ByProgress = FxHashMap<Progress, Arc<Fields>>;

/// Clones share their fields, and each ranks and charges as if it were alone.
pub struct Guide<'a> {
    world: &'a World,
    targets: Arc<[Cell]>,
    /// None for a guide that goes as the crow flies.
    shared: Option<Arc<Mutex<ByProgress>>>,
    used: ByProgress,
    last: Option<(Progress, Arc<Fields>)>,
}

impl Clone for Guide<'_> {
    fn clone(&self) -> Self {
        let (targets, shared) = (Arc::clone(&self.targets), self.shared.clone());
        Self { world: self.world, targets, shared, used: ByProgress::default(), last: None }
    }
}

impl<'a> Guide<'a> {
    /// The rank of a state that the field sees no way on from.
    const LOST: i64 = 1 << 32;
    /// Each key, item or door outweighs any distance.
    const STEP: i64 = 1 << 32;

    pub fn to(world: &'a World, targets: impl IntoIterator<Item = Cell>) -> Self {
        let (shared, used) = (Some(Arc::default()), ByProgress::default());
        Self { world, targets: targets.into_iter().collect(), shared, used, last: None }
    }

    /// For a target in plain sight. It costs nothing to make, however large the stage.
    pub fn straight(world: &'a World, target: Cell) -> Self {
        Self { shared: None, ..Self::to(world, [target]) }
    }

    pub fn to_goal(world: &'a World) -> Self {
        Self::to(world, cells_with(world.stage(), |feature| feature == Feature::Goal))
    }

    /// Toward the targets if the way looks open, else toward whatever might open it.
    pub fn rank(&mut self, state: &State, meter: &mut Meter) -> Result<i64, Stop> {
        let (world, progress) = (self.world, &state.progress);
        let (_, fields) = match (&self.last, &self.shared) {
            (Some(last), _) if last.0 == *progress => last,
            (_, None) => {
                let (body, target) = (world.player_rect(state), self.targets[0].rect());
                let distance = (body.x - target.x).abs() + (body.y - target.y).abs();
                return Ok(i64::from(distance) * PER_TILE / i64::from(TILE));
            }
            (_, Some(shared)) => {
                let fields = self.fields_for(&Arc::clone(shared), state, meter)?;
                &*self.last.insert((progress.clone(), fields))
            }
        };
        let base = -Self::STEP * i64::from(progress.tools.count() + progress.opened.count());
        let direct = fields.to_targets.get_or_init(|| Field::new(world, state, &self.targets));
        let distance = direct.distance(world, state);
        if let Some(distance) = distance.filter(|_| !direct.lacks_keys(world, state)) {
            return Ok(base + distance);
        }
        let to_tools = fields.to_tools.get_or_init(|| {
            let tools = cells_with(world.stage(), |it| is_change(it) && it != Feature::Door);
            let left: Vec<Cell> = tools.filter(|&cell| !world.is_spent(state, cell)).collect();
            (!left.is_empty()).then(|| Field::new(world, state, &left))
        });
        Ok(match to_tools.as_ref().and_then(|field| field.distance(world, state)) {
            Some(distance) => base + Self::STEP / 2 + distance,
            // It may be a dead end, so what the player holds there counts for nothing.
            None => Self::LOST + distance.unwrap_or(Self::LOST),
        })
    }

    fn fields_for(
        &mut self,
        shared: &Mutex<ByProgress>,
        state: &State,
        meter: &mut Meter,
    ) -> Result<Arc<Fields>, Stop> {
        let key = Progress { checkpoint: None, ..state.progress.clone() };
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
