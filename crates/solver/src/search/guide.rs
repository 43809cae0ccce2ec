//! A rough distance to the goal, to steer a search by. It knows that the player falls and can rise
//! only so far, which keeps a search out of shafts that lead nowhere. It proves nothing.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use tilehop_core::internals::{self, Progress};
use tilehop_core::{Cell, Feature, Rect, Shape, State, Surface, TILE, Units, World, cell_of};

use crate::budget::{Meter, Stop};
use crate::grid::{cells_spanned, cells_with, is_door, is_flat_floor};

/// Search priorities count in this fraction of a tile.
pub const PER_TILE: i64 = 32;

const UNREACHED: u32 = u32::MAX;
const BLOCKED: u8 = u8::MAX;
/// A field larger than this forgets gravity instead.
const MOST_ENTRIES: usize = 24_000_000;

/// Distances to some cells, by cell and by the rows that the player can still rise.
struct Field {
    distances: Vec<u32>,
    /// The rows that can be risen from each cell, or `BLOCKED`.
    lifts: Vec<u8>,
    layers: usize,
    width: i32,
    height: i32,
}

fn rows_risen(speed: Units, gravity: Units) -> i64 {
    i64::from(speed).pow(2) / (2 * i64::from(gravity) * i64::from(TILE))
}

impl Field {
    fn new(world: &World, state: &State, doors_open: bool) -> Self {
        let (stage, constants) = (world.stage(), internals::constants(world));
        let air_jumps = i64::from(constants.air_jumps + u8::from(state.progress.double_jump));
        let in_air = air_jumps * (rows_risen(constants.jump_speed, constants.gravity) + 1);
        let lift = |speed| (rows_risen(speed, constants.gravity) + in_air).clamp(1, 30) as u8;
        let jump = lift(constants.jump_speed);
        let is_wall = |cell: Cell| {
            let tile = stage.tile(cell);
            tile.shape == Shape::Solid
                && !(is_door(tile) && (doors_open || world.is_spent(state, cell)))
        };
        let rows = cells_spanned(constants.height);
        // The row above the stage is kept too, for walking on a roof.
        let space = Rect { y: -TILE, height: stage.bounds().height + TILE, ..stage.bounds() };
        let lift_at = |cell: Cell| {
            let (tile, below) = (stage.tile(cell), cell.offset(0, 1));
            let is_slope = matches!(tile.shape, Shape::Slope(..));
            let by_wall = || is_wall(cell.offset(-1, 0)) || is_wall(cell.offset(1, 0));
            if (0..rows).any(|up| is_wall(cell.offset(0, -up))) {
                BLOCKED
            } else if tile.feature == Some(Feature::Spikes) {
                0
            } else if stage.tile(below).surface == Surface::Spring {
                lift(constants.spring_speed)
            } else if is_slope {
                jump + 1
            } else if is_flat_floor(stage, below)
                || tile.water
                || tile.ladder
                || (constants.wall_jump && by_wall())
            {
                jump
            } else {
                0
            }
        };
        let (width, height) = (stage.width(), stage.height() + 1);
        let mut field = Self {
            distances: Vec::new(),
            lifts: space.cells().map(lift_at).collect(),
            layers: 1,
            width,
            height,
        };

        let mut raise = |zone: Rect, lift: u8| {
            for row in *zone.rows().start().max(&-1)..=*zone.rows().end().min(&(height - 2)) {
                for column in
                    *zone.columns().start().max(&0)..=*zone.columns().end().min(&(width - 1))
                {
                    let slot = &mut field.lifts[((row + 1) * width + column) as usize];
                    *slot = lift.max(*slot);
                }
            }
        };
        let mut last = None;
        for patrol in internals::patrols(world)
            .iter()
            .filter(|patrol| last.replace(patrol.zone) != Some(patrol.zone))
        {
            raise(patrol.zone, lift(constants.stomp_speed) + 1);
        }
        for (from, to) in internals::tracks(world).iter().flat_map(|track| track.stretches()) {
            let deck = |rect: Rect| Rect { y: rect.y - 1, height: 1, ..rect };
            raise(deck(from).union(deck(to)), jump);
        }
        let layers = field
            .lifts
            .iter()
            .filter(|&&lift| lift != BLOCKED)
            .fold(1, |most, &lift| most.max(lift));
        if field.lifts.len() * (usize::from(layers) + 1) <= MOST_ENTRIES {
            field.layers = usize::from(layers) + 1;
        }
        field
    }

    fn slot(&self, cell: Cell) -> Option<usize> {
        let inside =
            (0..self.width).contains(&cell.column) && (0..self.height).contains(&(cell.row + 1));
        let slot = inside.then(|| ((cell.row + 1) * self.width + cell.column) as usize)?;
        (self.lifts[slot] != BLOCKED).then_some(slot)
    }

    /// Searches backward from the targets, and from under them, where the head can touch them.
    fn aim_at(&mut self, targets: impl Iterator<Item = Cell>) {
        let layers = self.layers;
        self.distances.clear();
        self.distances.resize(self.lifts.len() * layers, UNREACHED);
        let mut queue = VecDeque::new();
        let mut under = Vec::new();
        for cell in targets {
            (0..layers).for_each(|rise| self.reach(cell, rise, 0, &mut queue));
            under.push(cell.offset(0, 1));
        }
        for cell in under {
            (0..layers).for_each(|rise| self.reach(cell, rise, 1, &mut queue));
        }
        while let Some((cell, rise, distance)) = queue.pop_front() {
            let (rise, distance) = (usize::from(rise), distance + 1);
            self.reach(cell.offset(-1, 0), rise, distance, &mut queue);
            self.reach(cell.offset(1, 0), rise, distance, &mut queue);
            if layers == 1 || rise + 1 < layers {
                self.reach(cell.offset(0, 1), (rise + 1) % layers, distance, &mut queue);
            }
            if rise == 0 {
                (0..layers)
                    .for_each(|rise| self.reach(cell.offset(0, -1), rise, distance, &mut queue));
            }
        }
    }

    #[inline]
    fn reach(
        &mut self,
        cell: Cell,
        rise: usize,
        distance: u32,
        queue: &mut VecDeque<(Cell, u8, u32)>,
    ) {
        let Some(slot) = self.slot(cell) else { return };
        // Whoever arrives with less rise left gets this cell's lift.
        let lowest = if rise <= usize::from(self.lifts[slot]) { 0 } else { rise };
        for rise in (lowest..=rise).rev() {
            let entry = &mut self.distances[slot * self.layers + rise];
            if *entry != UNREACHED {
                break;
            }
            *entry = distance;
            queue.push_back((cell, rise as u8, distance));
        }
    }

    /// In `PER_TILE`ths of a tile.
    fn distance(&self, world: &World, state: &State) -> Option<i64> {
        let (constants, player) = (internals::constants(world), &state.player);
        let rect = world.player_rect(state);
        let feet = rect.feet_cell();
        let cell = Cell::new(feet.column, feet.row.clamp(-1, self.height - 2));
        let air_jumps =
            constants.air_jumps + u8::from(state.progress.double_jump) - player.jump.air_jumps_used;
        let jumps = i64::from(air_jumps + u8::from(player.jump.coyote > 0));
        let energy =
            i64::from(player.vy.min(0)).pow(2) + jumps * i64::from(constants.jump_speed).pow(2);
        let apex =
            rect.bottom() - 1 - (energy / (2 * i64::from(constants.gravity))).min(1 << 20) as Units;
        let rise = ((feet.row - cell_of(apex)) as usize).min(self.layers - 1);
        let at = |cell| {
            let distance = self.distances[self.slot(cell)? * self.layers + rise];
            (distance != UNREACHED).then_some(i64::from(distance) * PER_TILE)
        };
        let here = at(cell)?;
        let across = i64::from((rect.x + rect.width / 2) % TILE) * PER_TILE / i64::from(TILE);
        let nearer = |step| at(cell.offset(step, 0)).is_some_and(|there| there < here);
        Some(match (nearer(-1), nearer(1)) {
            (_, true) => here - across,
            (true, false) => here - (PER_TILE - 1 - across),
            (false, false) => here,
        })
    }
}

/// Ranks states: the lower, the sooner a search should try them.
pub struct Guide<'a> {
    world: &'a World,
    targets: Vec<Cell>,
    /// For each set of tools and doors: the field, and what is added to its distances.
    fields: FxHashMap<Progress, (Field, i64)>,
    bytes: usize,
}

impl<'a> Guide<'a> {
    /// The rank of a state that the field sees no way on from.
    const LOST: i64 = 1 << 30;
    /// A step toward opening the way outweighs any distance.
    const STEP: i64 = 1 << 32;

    pub fn to(world: &'a World, targets: Vec<Cell>) -> Self {
        Self { world, targets, fields: FxHashMap::default(), bytes: 0 }
    }

    pub fn to_goal(world: &'a World) -> Self {
        Self::to(world, cells_with(world.stage(), |feature| feature == Feature::Goal).collect())
    }

    pub fn rank(&mut self, state: &State, meter: &mut Meter) -> Result<i64, Stop> {
        let key = Progress { checkpoint: None, ..state.progress.clone() };
        if !self.fields.contains_key(&key) {
            let field = self.field_for(state, meter)?;
            self.fields.insert(key.clone(), field);
        }
        let (field, base) = &self.fields[&key];
        Ok(base + field.distance(self.world, state).unwrap_or(Self::LOST))
    }

    /// Toward the targets if the way looks open, else toward whatever might open it.
    fn field_for(&mut self, state: &State, meter: &mut Meter) -> Result<(Field, i64), Stop> {
        let (world, progress) = (self.world, &state.progress);
        let mut field = Field::new(world, state, progress.keys > 0);
        let entries = field.lifts.len() * field.layers;
        // Fields can be made again, so they get only a part of the memory.
        self.bytes += entries * 4;
        if meter.hold(self.bytes * 4).is_err() {
            self.fields.clear();
            self.bytes = entries * 4;
        }
        meter.hold(self.bytes)?;
        meter.charge(entries as u64 / 8)?;
        field.aim_at(self.targets.iter().copied());
        let mut base = -Self::STEP * i64::from(progress.tools.count() + progress.opened.count());
        if field.distance(world, state).is_none() {
            let is_tool = |feature| {
                matches!(feature, Feature::Key | Feature::Item(_) | Feature::ItemBlock(_))
            };
            let mut tools = cells_with(world.stage(), is_tool)
                .filter(|&cell| !world.is_spent(state, cell))
                .peekable();
            if tools.peek().is_some() {
                field.aim_at(tools.chain(self.targets.iter().copied()));
                base += Self::STEP / 2;
            }
        }
        Ok((field, base))
    }
}
