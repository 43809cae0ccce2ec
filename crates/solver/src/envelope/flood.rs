//! The flood of cells from one launch after another.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tilehop_core::internals::{self, Constants};
use tilehop_core::{Cell, Point, Rect, Shape, Stage, State, TILE, Units, World, cell_of};

use super::arc::Arc;
use super::{Envelope, Extent};
use crate::budget::{Meter, Stop};
use crate::grid::{cells_spanned, is_door, most_boxes, stops_a_head, swept_by};

/// How many plain tests cost about as much as a step of the physics.
const LOOKS_A_STEP: usize = 16;
const LOOKS_A_CELL: usize = 3;

/// A place that may throw the player up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Launch {
    /// The middle of the feet is within these, ends included.
    pub left: Units,
    pub right: Units,
    pub top: Units,
    pub bottom: Units,
    /// The first and last cells of the block that the flood starts in.
    pub cells: (Cell, Cell),
    pub speed: Units,
}

impl Launch {
    pub fn within(left: Units, right: Units, top: Units, bottom: Units, speed: Units) -> Self {
        let first = Cell::new(cell_of(left - 1), cell_of(top - 1));
        let last = Cell::new(cell_of(right), cell_of(bottom - 1));
        Self { left, right, top, bottom, cells: (first, last), speed }
    }

    pub fn starting_in(self, cell: Cell) -> Self {
        Self { cells: (cell, cell), ..self }
    }

    pub fn distance_to(&self, left: Units, right: Units) -> i64 {
        (left - self.right).max(self.left - right).max(0).into()
    }
}

/// Without air jumps a flight goes through these in order, so it cannot dive under a wall and rise.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leg {
    /// Falling, in coyote time.
    Late,
    Rising,
    Falling,
}

/// One launch's limits.
pub struct Flight {
    pub launch: Launch,
    arc: Rc<Arc>,
    speed_across: i64,
    /// Distance gained by coyote time and corner correction.
    slack: i64,
}

impl Flight {
    /// How far from the launch the feet can be while at `y` or higher.
    pub fn reach(&self, y: Units) -> Option<i64> {
        let ticks = self.arc.ticks_above(i64::from(self.launch.top) - i64::from(y))?;
        Some(ticks * self.speed_across + self.slack)
    }
}

pub mod mark {
    pub const BLOCKED: u16 = 1;
    pub const VISITED: u16 = 2;
    /// Every floor that can be landed on from here is already a launch.
    pub const FLOORS_USED: u16 = 4;
    /// The floor under this cell is already a launch.
    pub const STOOD_ON: u16 = 8;
    pub const SLOPE_USED: u16 = 16;
    /// A key, an item or a closed door can be met from here.
    pub const CHANGES: u16 = 32;
    /// Water, a ladder or a wall makes all of this cell a launch.
    pub const LAUNCHES: u16 = 64;
    pub const NO_PLATFORM: u16 = 128;
    /// Every enemy that can be touched from here is already a launch.
    pub const ENEMIES_USED: u16 = 256;
}

/// One flood, in which doors, keys and items stay as they are.
pub struct Flood<'a> {
    pub world: &'a World,
    pub stage: &'a Stage,
    pub constants: &'a Constants,
    /// Its doors, items and stomped enemies hold throughout.
    pub from: &'a State,
    pub found: Envelope,
    pub launches: Vec<Launch>,
    /// Each key, item and closed door that might be met, with each launch that might meet it.
    pub changes: Vec<(Cell, Launch)>,
    /// Those that can be met from each cell that is marked so.
    pub changes_from: FxHashMap<Cell, Vec<Cell>>,
    /// The speed of each cell that is marked as a launch.
    pub own_launches: FxHashMap<Cell, Units>,
    /// Places to respawn at, that are launches as soon as the player may die.
    pub spawns: Vec<Cell>,
    pub patrols_used: Vec<bool>,
    /// The space that each platform sweeps.
    pub swept: Vec<Vec<Rect>>,
    /// The fastest launch so far from each cell that a platform passes.
    pub platform_speeds: FxHashMap<Cell, Units>,
    /// Cells, enemies and platforms that were looked at, and are not yet charged for.
    pub looks: usize,
    arcs: FxHashMap<Units, Rc<Arc>>,
    marks: Vec<u16>,
    /// For each cell, the last flight to visit it, times four, less the earliest leg on which it did.
    stamps: Vec<u32>,
    flights: u32,
    pending: Vec<(Cell, Leg)>,
    has_slopes: bool,
    /// What it holds from the start.
    bytes: usize,
}

impl<'a> Flood<'a> {
    /// It has nothing to start from yet.
    pub fn new(world: &'a World, from: &'a State, meter: &mut Meter) -> Result<Self, Stop> {
        let stage = world.stage();
        let cells = stage.width() as usize * (stage.height() as usize + 1);
        let boxes: usize = internals::tracks(world).iter().map(most_boxes).sum();
        let bytes = cells * 7 + boxes * size_of::<Rect>();
        meter.hold(bytes)?;
        meter.charge((cells + boxes) as u64 / 8)?;
        let mut flood = Self {
            world,
            stage,
            constants: internals::constants(world),
            from,
            found: Envelope::empty(stage),
            launches: Vec::new(),
            arcs: FxHashMap::default(),
            marks: vec![0; cells],
            stamps: vec![0; cells],
            flights: 0,
            pending: Vec::new(),
            changes: Vec::new(),
            own_launches: FxHashMap::default(),
            changes_from: FxHashMap::default(),
            spawns: Vec::new(),
            patrols_used: vec![false; internals::patrols(world).len()],
            swept: internals::tracks(world)
                .iter()
                .map(|track| swept_by(track, Point::default()))
                .collect(),
            platform_speeds: FxHashMap::default(),
            has_slopes: false,
            looks: 0,
            bytes,
        };
        // The body always covers this many rows, from the feet up.
        let rows = cells_spanned(flood.constants.height);
        for (solid, tile) in stage.tiles().filter(|&(_, tile)| tile.shape != Shape::Empty) {
            flood.has_slopes |= matches!(tile.shape, Shape::Slope(..));
            if flood.is_wall(solid) {
                // The last row also stands for feet that are below it.
                let rows = rows.min((stage.height() - 1 - solid.row).max(1));
                (0..rows).for_each(|down| flood.set(solid.offset(0, down), mark::BLOCKED));
            }
        }
        Ok(flood)
    }

    pub fn run(&mut self, extent: Extent, meter: &mut Meter) -> Result<(), Stop> {
        while let Some(launch) = self.launches.pop() {
            self.fly(launch, meter)?;
            if self.found.goal && extent == Extent::UntilGoal {
                break;
            }
        }
        Ok(())
    }

    /// Whether the cell is solid whatever the player does.
    pub fn is_wall(&self, cell: Cell) -> bool {
        let tile = self.stage.tile(cell);
        let opens = || is_door(tile) && self.world.is_spent(self.from, cell);
        tile.shape == Shape::Solid && !opens()
    }

    fn slot(&self, cell: Cell) -> Option<usize> {
        let lowest = if self.stage.open_top() { -1 } else { 0 };
        let inside = (0..self.stage.width()).contains(&cell.column)
            && (lowest..self.stage.height()).contains(&cell.row);
        inside.then(|| ((cell.row + 1) * self.stage.width() + cell.column) as usize)
    }

    pub fn has(&self, cell: Cell, mark: u16) -> bool {
        self.slot(cell).map_or(mark::BLOCKED, |slot| self.marks[slot]) & mark != 0
    }

    pub fn set(&mut self, cell: Cell, mark: u16) {
        if let Some(slot) = self.slot(cell) {
            self.marks[slot] |= mark;
        }
    }

    fn air_jumps(&self) -> u8 {
        self.constants.air_jumps
            + u8::from(self.from.progress.items.has(tilehop_core::Item::DoubleJump))
    }

    fn flight(&mut self, mut launch: Launch, lowest_row: i32) -> Flight {
        let (constants, air_jumps) = (self.constants, self.air_jumps());
        let depth = self.stage.bounds().height + constants.height;
        let arc = self.arcs.entry(launch.speed);
        let arc = Rc::clone(
            arc.or_insert_with(|| Arc::new(constants, launch.speed, air_jumps, depth).into()),
        );
        let run_speed = if self.from.progress.items.has(tilehop_core::Item::Speed) {
            constants.boosted_run_speed
        } else {
            constants.run_speed
        };
        let speeds =
            [run_speed, constants.swim_speed, constants.climb_speed, self.from.player.vx.abs()];
        let speed_across = speeds.into_iter().fold(0, Units::max);
        // The tick of a launch may begin by running up a slope. From there the slope's own launch
        // covers a jump, but nothing stronger.
        if self.has_slopes && launch.speed > constants.jump_speed {
            let pushed = if self.swept.is_empty() { 0 } else { TILE };
            launch.top -= speed_across + pushed;
        }
        let speed_across = i64::from(speed_across);
        let mut flight = Flight {
            launch,
            arc,
            speed_across,
            slack: i64::from(constants.coyote_ticks) * speed_across,
        };
        flight.slack +=
            i64::from(constants.corner_correction) * self.corrections(&flight, lowest_row);
        flight
    }

    /// How often a flight can be nudged past a ceiling's corner: once a row, in rows that have one.
    fn corrections(&mut self, flight: &Flight, lowest_row: i32) -> i64 {
        let rise = flight.arc.apex();
        let most = (rise / i64::from(TILE) + 2) * (i64::from(self.air_jumps()) + 1);
        if self.air_jumps() > 0 || self.constants.corner_correction == 0 {
            return most;
        }
        let reach = flight.reach(flight.launch.top).unwrap_or(0) + most * i64::from(TILE);
        let reach = (reach.min(self.stage.bounds().width.into()) as Units) + self.constants.width;
        let columns = cell_of(flight.launch.left - reach).max(0)
            ..=cell_of(flight.launch.right + reach).min(self.stage.width() - 1);
        let highest =
            (i64::from(flight.launch.top - self.constants.height) - rise - 1).max(0) as Units;
        let is_corner = |cell: Cell| {
            let is_open = |columns, rows| !self.is_wall(cell.offset(columns, rows));
            stops_a_head(self.stage.tile(cell))
                && is_open(0, 1)
                && (is_open(-1, 0) || is_open(1, 0))
        };
        let has_corner =
            |&row: &i32| columns.clone().any(|column| is_corner(Cell::new(column, row)));
        let rows = cell_of(highest)..lowest_row;
        let corners = rows.clone().filter(has_corner).count() as i64;
        self.looks += rows.len() * columns.count();
        corners.min(most)
    }

    /// With room for the slack of growing vectors.
    fn growth(&self) -> usize {
        2 * (size_of_val(&self.pending[..])
            + size_of_val(&self.launches[..])
            + size_of_val(&self.changes[..])
            + (self.platform_speeds.len() + self.own_launches.len()) * size_of::<(Cell, Units)>())
    }

    fn fly(&mut self, launch: Launch, meter: &mut Meter) -> Result<(), Stop> {
        let constants = self.constants;
        let late_ticks = Units::from(constants.coyote_ticks);
        let pull = constants.gravity.max(constants.water_gravity);
        let late_fall = pull.saturating_mul(late_ticks * (late_ticks + 1) / 2).min(1 << 29);
        let last_row = self.stage.height() - 1;
        let late_row = cell_of(launch.bottom + late_fall - 1).clamp(-1, last_row);
        let flight = self.flight(launch, late_row);
        let free_flight = self.air_jumps() > 0;

        self.flights += 1;
        let (first, last) = launch.cells;
        for row in first.row.clamp(-1, last_row)..=last.row.clamp(-1, last_row) {
            let columns = first.column.max(0)..=last.column.min(self.stage.width() - 1);
            self.pending.extend(columns.map(|column| (Cell::new(column, row), Leg::Late)));
        }
        let mut row_reach = (i32::MIN, None);
        while let Some((cell, leg)) = self.pending.pop() {
            let stamp = self.flights * 4 - leg as u32;
            let Some(slot) = self.slot(cell) else { continue };
            if self.marks[slot] & mark::BLOCKED != 0 || self.stamps[slot] >= stamp {
                continue;
            }
            let tile = cell.rect();
            if row_reach.0 != cell.row {
                let lowest =
                    tile.bottom() + if cell.row == last_row { constants.height } else { 0 };
                row_reach = (cell.row, flight.reach(lowest));
            }
            if row_reach.1.is_none_or(|reach| launch.distance_to(tile.x, tile.right()) > reach) {
                continue;
            }
            self.looks += LOOKS_A_CELL;
            if self.looks >= 16 * LOOKS_A_STEP {
                meter.charge((std::mem::take(&mut self.looks) / LOOKS_A_STEP) as u64)?;
                meter.hold(self.bytes + self.growth())?;
            }
            self.stamps[slot] = stamp;
            self.meet(cell, &flight);
            if self.marks[slot] & mark::CHANGES != 0 {
                self.changes.extend(self.changes_from[&cell].iter().map(|&met| (met, launch)));
            }
            // A cell's own launch goes wherever a slower one could go on from there.
            if self.marks[slot] & mark::LAUNCHES != 0
                && launch.speed <= self.own_launches[&cell]
                && launch.cells != (cell, cell)
            {
                continue;
            }
            let stays_late = free_flight || (leg == Leg::Late && cell.row < late_row);
            self.pending
                .push((cell.offset(0, 1), if stays_late { Leg::Late } else { Leg::Falling }));
            if leg != Leg::Falling {
                self.pending
                    .push((cell.offset(0, -1), if free_flight { Leg::Late } else { Leg::Rising }));
            }
            self.pending.extend([(cell.offset(-1, 0), leg), (cell.offset(1, 0), leg)]);
        }
        Ok(())
    }
}
