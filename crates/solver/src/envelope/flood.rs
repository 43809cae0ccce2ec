//! The flood of cells from one launch after another.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tilehop_core::internals::{self, Abilities, Constants, Effect, Wiring};
use tilehop_core::{Cell, Point, Rect, Shape, Stage, State, Units, World, cell_of};

use super::arc::Range;
use super::flight::{Launch, Power};
use super::{Envelope, Extent, Extras};
use crate::budget::{Meter, Stop};
use crate::grid::{cells_spanned, effects, enemies, fastest_carry, is_door, most_boxes, swept_by};
use crate::outlook::{Odds, Outlook};

/// How many plain tests cost about as much as a step of the physics.
const LOOKS_A_STEP: usize = 16;
const LOOKS_A_CELL: usize = 3;

/// Without air jumps or dashes a flight goes through these in order, so it cannot dive under a wall and rise.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leg {
    /// Falling, in coyote time.
    Late,
    Rising,
    Falling,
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
    /// No trigger here has more to give.
    pub const TRIGGERS_USED: u16 = 512;
    /// No flight can make more of the walls here.
    pub const WALLS_USED: u16 = 1_024;
}

/// One flood, in which doors, keys and items stay as they are.
pub struct Flood<'a> {
    pub world: &'a World,
    pub stage: &'a Stage,
    pub constants: &'a Constants,
    /// Its doors, items and stomped enemies hold throughout.
    pub from: &'a State,
    pub abilities: Abilities,
    pub extras: Extras,
    pub wiring: &'a Wiring,
    pub outlook: &'a Outlook,
    pub triggers_met: Vec<bool>,
    /// The fastest flight so far through each cell whose triggers pass its speed on.
    pub trigger_speeds: FxHashMap<Cell, Units>,
    pub found: Envelope,
    pub launches: Vec<Launch>,
    /// Each key, item and closed door that might be met, with each launch that might meet it.
    pub changes: Vec<(Cell, Launch)>,
    /// Those that can be met from each cell that is marked so.
    pub changes_from: FxHashMap<Cell, Vec<Cell>>,
    /// The power of each cell that is marked as a launch.
    pub own_launches: FxHashMap<Cell, Power>,
    /// Places to respawn at, that are launches as soon as the player may die.
    pub spawns: Vec<Cell>,
    pub enemies_used: Vec<bool>,
    /// The space that each platform sweeps.
    pub swept: Vec<Vec<Rect>>,
    /// The fastest launch so far from each cell that a platform passes.
    pub platform_speeds: FxHashMap<Cell, Units>,
    /// Cells, enemies and platforms that were looked at, and are not yet charged for.
    pub looks: usize,
    /// By the speed of a launch, the dashes spent before it, and the ticks that it may be late.
    pub ranges: FxHashMap<(Units, u8, u8), Rc<[Range]>>,
    pub corner_rows: Option<Rc<[u32]>>,
    pub carry: Units,
    marks: Vec<u16>,
    /// For each cell, the last flight to visit it, times four, less the earliest leg on which it did.
    stamps: Vec<u32>,
    flights: u32,
    pending: Vec<(Cell, Leg)>,
    pub has_slopes: bool,
    /// What it holds from the start.
    bytes: usize,
}

impl<'a> Flood<'a> {
    /// It has nothing to start from yet.
    pub fn new(
        world: &'a World,
        from: &'a State,
        outlook: &'a Outlook,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let stage = world.stage();
        let cells = stage.width() as usize * (stage.height() as usize + 1);
        let boxes: usize = internals::tracks(world).iter().map(most_boxes).sum();
        let bytes = cells * 7 + boxes * size_of::<Rect>();
        meter.hold(bytes)?;
        meter.charge((cells + boxes) as u64 / 8)?;
        let (wiring, mut abilities) = (internals::wiring(world), internals::usable(world, from));
        // A refill in the middle of a dash leaves the rest of that one besides all the others.
        abilities.dashes +=
            u8::from(abilities.dashes > 0 && effects(world).any(|it| it == Effect::Refill));
        let mut flood = Self {
            world,
            stage,
            constants: internals::constants(world),
            from,
            abilities,
            extras: Extras::default(),
            wiring,
            outlook,
            triggers_met: vec![false; wiring.triggers.len()],
            trigger_speeds: FxHashMap::default(),
            carry: fastest_carry(world),
            found: Envelope::empty(stage),
            launches: Vec::new(),
            ranges: FxHashMap::default(),
            corner_rows: None,
            marks: vec![0; cells],
            stamps: vec![0; cells],
            flights: 0,
            pending: Vec::new(),
            changes: Vec::new(),
            own_launches: FxHashMap::default(),
            changes_from: FxHashMap::default(),
            spawns: Vec::new(),
            enemies_used: vec![false; enemies(world).count()],
            swept: internals::tracks(world)
                .iter()
                .map(|track| swept_by(&outlook.path_of(track), Point::default()))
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
        flood.block_barred_place();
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
        tile.shape == Shape::Solid && !opens() && self.is_there(cell) == Odds::Always
    }

    /// Whether the cell's tile blocks as its shape says, as far as that is up to a gate.
    #[inline]
    pub fn is_there(&self, cell: Cell) -> Odds {
        self.wiring.gate_at(cell).map_or(Odds::Always, |it| self.outlook.is_shut(self.wiring, it))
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

    /// Makes all of the cell a launch.
    pub fn launch_from_cell(&mut self, feet: Cell, launch: Launch) {
        self.launches.push(launch.starting_in(feet));
        if feet.row >= 0 {
            self.set(feet, mark::LAUNCHES);
            self.own_launches.insert(feet, launch.power);
        }
    }

    /// With room for the slack of growing vectors.
    fn growth(&self) -> usize {
        2 * (size_of_val(&self.pending[..])
            + size_of_val(&self.launches[..])
            + size_of_val(&self.changes[..])
            + (self.platform_speeds.len() + self.own_launches.len() + self.trigger_speeds.len())
                * size_of::<(Cell, Units)>())
    }

    fn fly(&mut self, launch: Launch, meter: &mut Meter) -> Result<(), Stop> {
        let constants = self.constants;
        let late_ticks = Units::from(constants.coyote_ticks);
        let pull = constants.gravity.max(constants.fall_gravity).max(constants.water_gravity);
        let late_fall = pull.saturating_mul(late_ticks * (late_ticks + 1) / 2).min(1 << 29);
        let last_row = self.stage.height() - 1;
        let late_row = cell_of(launch.bottom + late_fall - 1).clamp(-1, last_row);
        let flight = self.flight(launch, late_row);
        let free_flight = self.relaunches() > 0;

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
                && self.own_launches[&cell].covers(launch.power)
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
