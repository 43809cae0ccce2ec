//! A launch, and the limits of all that can follow it before the next.

use std::rc::Rc;

use tilehop_core::internals::Abilities;
use tilehop_core::{Cell, TILE, Units, cell_of};

use super::arc::Range;
use super::flood::Flood;
use crate::grid::stops_a_head;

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
    pub power: Power,
}

/// What a launch gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Power {
    pub speed: Units,
    /// The dashes that it took to get there, which a wall does not give back.
    pub spent: u8,
    pub has_coyote_time: bool,
}

impl Power {
    pub const fn covers(self, other: Self) -> bool {
        self.speed >= other.speed
            && self.spent <= other.spent
            && (self.has_coyote_time || !other.has_coyote_time)
    }
}

impl Launch {
    pub fn within(left: Units, right: Units, top: Units, bottom: Units, speed: Units) -> Self {
        let first = Cell::new(cell_of(left - 1), cell_of(top - 1));
        let last = Cell::new(cell_of(right), cell_of(bottom - 1));
        let power = Power { speed, spent: 0, has_coyote_time: true };
        Self { left, right, top, bottom, cells: (first, last), power }
    }

    pub fn starting_in(self, cell: Cell) -> Self {
        Self { cells: (cell, cell), ..self }
    }

    pub fn distance_to(&self, left: Units, right: Units) -> i64 {
        (left - self.right).max(self.left - right).max(0).into()
    }
}

/// One launch's limits.
pub struct Flight {
    pub launch: Launch,
    /// With no dash, with one, and so on up to all that are left.
    ranges: Rc<[Range]>,
    speed_across: i64,
    /// Distance gained by coyote time and a floor that carries.
    slack: i64,
    nudges: Nudges,
}

/// How far a flight can be nudged past the corners of ceilings.
struct Nudges {
    most: i64,
    /// For a flight that can rise again: how many rows of the stage, before each, have a corner.
    corner_rows: Option<Rc<[u32]>>,
    /// What each such row can add.
    each: i64,
    /// The highest that the head can get, and how far below any feet it can once have been.
    highest: i64,
    deepest: i64,
}

impl Nudges {
    /// For feet that are at `y` or higher. From a corner too far below they could not get there.
    fn at(&self, y: Units) -> i64 {
        let Some(before) = &self.corner_rows else { return self.most };
        let last = before.len() as i64 - 1;
        let count = |y: i64| i64::from(before[y.div_euclid(TILE.into()).clamp(0, last) as usize]);
        let rows = count(i64::from(y) + self.deepest) - count(self.highest - 1);
        self.most.min(rows.max(0) * self.each)
    }
}

impl Flight {
    /// How far from the launch the feet can be while at `y` or higher.
    pub fn reach(&self, y: Units) -> Option<i64> {
        self.reach_with(self.ranges.len() - 1, y)
    }

    /// The fewest dashes with which the feet can be between `left` and `right`, at `y` or higher.
    pub fn dashes_to(&self, (left, right): (Units, Units), y: Units) -> Option<u8> {
        let distance = self.launch.distance_to(left, right);
        let gets_there =
            |&dashes: &usize| self.reach_with(dashes, y).is_some_and(|it| distance <= it);
        (0..self.ranges.len()).find(gets_there).map(|dashes| dashes as u8)
    }

    fn reach_with(&self, dashes: usize, y: Units) -> Option<i64> {
        let height = i64::from(self.launch.top) - i64::from(y);
        Some(
            self.ranges[dashes].across(height, self.speed_across)? + self.slack + self.nudges.at(y),
        )
    }
}

impl Flood<'_> {
    /// How often a flight can rise again.
    pub(super) const fn relaunches(&self) -> u8 {
        self.abilities.air_jumps + self.abilities.dashes + self.extras.launches
    }

    pub(super) fn flight(&mut self, mut launch: Launch, lowest_row: i32) -> Flight {
        let (constants, abilities, power) = (self.constants, self.abilities, launch.power);
        let depth = self.stage.bounds().height + constants.height;
        let kick = constants.wall_jump_speed.filter(|_| abilities.wall_jump);
        let speeds = [constants.swim_speed, constants.climb_speed, self.from.player.vx.abs()];
        let speeds = speeds.into_iter().chain(kick).chain(constants.walk_speed);
        let speed_across = speeds.fold(abilities.run_speed, Units::max);
        // The tick of a launch may begin by running up a slope. From there the slope's own launch
        // covers a jump, but nothing stronger.
        if self.has_slopes && power.speed > constants.jump_speed {
            let pushed = if self.swept.is_empty() { 0 } else { TILE };
            launch.top -= speed_across + pushed + self.carry;
        }
        // The first arc ends at the stage's ceiling at the latest, and a late one then loses nothing.
        let lowest = i64::from(constants.height) + Range::first_rise(constants, power.speed);
        let is_capped = !self.stage.open_top() && i64::from(launch.top) < lowest;
        launch.top = if is_capped { lowest.min(1 << 29) as Units } else { launch.top };
        let late_ticks = if power.has_coyote_time { constants.coyote_ticks } else { 0 };
        // From one known height, coyote time is a fall like any other.
        let is_a_fall = !is_capped && launch.top == launch.bottom;
        let (falling, free) = if is_a_fall { (late_ticks, 0) } else { (0, late_ticks) };
        let extras = self.extras;
        let range = |dashes| {
            let abilities = Abilities { dashes, ..abilities };
            Range::new(constants, (power.speed, falling), (abilities, extras), depth)
        };
        let ranges = self.ranges.entry((power.speed, power.spent, falling));
        let ranges = Rc::clone(
            ranges.or_insert_with(|| (0..=abilities.dashes - power.spent).map(range).collect()),
        );
        let (speed_across, rise) = (i64::from(speed_across), ranges[ranges.len() - 1].apex());
        let slack = i64::from(free) * speed_across + i64::from(self.carry);
        // Each rise is nudged at most once a row.
        let each = i64::from(constants.corner_correction) * (i64::from(self.relaunches()) + 1);
        let nudges = Nudges {
            most: (rise / i64::from(TILE) + 2) * each,
            corner_rows: (self.relaunches() > 0).then(|| self.corner_rows()),
            each,
            highest: i64::from(launch.top - constants.height) - rise,
            deepest: rise - i64::from(constants.height),
        };
        let mut flight = Flight { launch, ranges, speed_across, slack, nudges };
        if self.relaunches() == 0 && each > 0 {
            flight.nudges.most =
                flight.nudges.most.min(each * self.corners_near(&flight, lowest_row));
        }
        flight
    }

    fn is_corner(&self, cell: Cell) -> bool {
        let is_open = |columns, rows| !self.is_wall(cell.offset(columns, rows));
        stops_a_head(self.stage.tile(cell)) && is_open(0, 1) && (is_open(-1, 0) || is_open(1, 0))
    }

    fn corner_rows(&mut self) -> Rc<[u32]> {
        if let Some(counts) = &self.corner_rows {
            return Rc::clone(counts);
        }
        let (width, mut counts) = (self.stage.width(), vec![0]);
        for row in 0..self.stage.height() {
            let has_corner = (0..width).any(|column| self.is_corner(Cell::new(column, row)));
            counts.push(counts[row as usize] + u32::from(has_corner));
        }
        self.looks += width as usize * counts.len();
        Rc::clone(self.corner_rows.insert(counts.into()))
    }

    /// The rows in which a flight that rises only once can meet a corner.
    fn corners_near(&mut self, flight: &Flight, lowest_row: i32) -> i64 {
        let reach = flight.reach(flight.launch.top).unwrap_or(0);
        let reach = (reach + flight.nudges.most / flight.nudges.each * i64::from(TILE))
            .min(self.stage.bounds().width.into());
        let reach = reach as Units + self.constants.width;
        let columns = cell_of(flight.launch.left - reach).max(0)
            ..=cell_of(flight.launch.right + reach).min(self.stage.width() - 1);
        let has_corner =
            |&row: &i32| columns.clone().any(|column| self.is_corner(Cell::new(column, row)));
        let rows = cell_of((flight.nudges.highest - 1).max(0) as Units)..lowest_row;
        let corners = rows.clone().filter(has_corner).count() as i64;
        self.looks += rows.len() * columns.count();
        corners
    }
}
