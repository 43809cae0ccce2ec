//! A rough distance to the goal, to steer a search by. It knows that the player falls and can rise
//! only so far, which keeps a search out of shafts that lead nowhere. It proves nothing.

use std::collections::VecDeque;

use tilehop_core::internals::{self, Constants, Effect, Health};
use tilehop_core::{
    Ability, Cell, Feature, Rect, Shape, State, Surface, TILE, Units, World, cell_of,
};

use crate::dials::Dials;
use crate::grid::{cells_spanned, cells_within, is_door, is_flat_floor};

/// Search priorities count in this fraction of a tile.
pub const PER_TILE: i64 = 32;

const UNREACHED: u32 = u32::MAX;
const BLOCKED: u8 = u8::MAX;
/// A field larger than this forgets gravity instead.
const MOST_ENTRIES: usize = 24_000_000;

/// Distances to some cells, by cell and by the rows that the player can still rise.
pub struct Field {
    distances: Vec<u32>,
    /// The rows that can be risen from each cell, or `BLOCKED`.
    lifts: Vec<u8>,
    /// The fewest closed doors between each cell and a target, if the stage has doors.
    doors: Vec<u8>,
    /// Each cell that a trigger sends the player to, in order, with a cell of that trigger.
    exits: Vec<(Cell, Cell)>,
    layers: usize,
    width: i32,
    height: i32,
}

fn rows_risen(speed: Units, gravity: Units) -> i64 {
    i64::from(speed).pow(2) / (2 * i64::from(gravity) * i64::from(TILE))
}

/// What holding the button adds to a jump.
fn held_rise(constants: &Constants) -> i64 {
    i64::from(constants.hold_ticks) * i64::from(constants.jump_speed)
}

impl Field {
    /// A door counts as open with its key in hand, and a gate that is worked on the spot always.
    pub fn new(world: &World, state: &State, dials: &Dials, targets: &[Cell]) -> Self {
        let doors_open = state.keys() > 0;
        let (stage, constants) = (world.stage(), internals::constants(world));
        let (abilities, wiring) = (internals::usable(world, state), internals::wiring(world));
        let jump_rows = rows_risen(constants.jump_speed, constants.gravity)
            + held_rise(constants) / i64::from(TILE);
        let in_air = i64::from(abilities.air_jumps) * (jump_rows + 1)
            + i64::from(abilities.dashes) * i64::from(constants.dash_distance / TILE + 1);
        let lift = |speed| (rows_risen(speed, constants.gravity) + in_air).clamp(1, 30) as u8;
        let jump = (jump_rows + in_air).clamp(1, 30) as u8;
        let remote_gate =
            |cell| wiring.gate_at(cell).filter(|&it| dials.is_remote_gate(wiring, it));
        let is_away = |cell: Cell| {
            let gate = remote_gate(cell).map(|gate| &wiring.gates[gate]);
            gate.is_some_and(|gate| !gate.solid_while.contains(&state.values[gate.variable]))
        };
        let is_wall = |cell: Cell| {
            let tile = stage.tile(cell);
            let opens =
                || internals::has_key_for(stage, state, cell) || world.is_spent(state, cell);
            tile.shape == Shape::Solid
                && !(is_door(tile) && opens())
                && (wiring.gate_at(cell).is_none()
                    || (remote_gate(cell).is_some() && !is_away(cell)))
        };
        let rows = cells_spanned(constants.height);
        // The row above the stage is kept too, for walking on a roof.
        let space = Rect { y: -TILE, height: stage.bounds().height + TILE, ..stage.bounds() };
        let may = |ability| !internals::bars(world, ability);
        let lift_at = |cell: Cell| {
            let (tile, below) = (stage.tile(cell), cell.offset(0, 1));
            let is_slope = matches!(tile.shape, Shape::Slope(..));
            let grips = |wall| is_wall(wall) && (stage.contains(wall) || !stage.edges().slippery);
            let by_wall = || grips(cell.offset(-1, 0)) || grips(cell.offset(1, 0));
            let mut body = (0..rows).map(|up| cell.offset(0, -up));
            if body.any(|cell| is_wall(cell) || internals::bars_cell(world, cell))
                || (tile.water && !may(Ability::Swim))
            {
                BLOCKED
            } else if tile.feature == Some(Feature::Spikes) && wiring.health == Health::Fatal {
                0
            } else if stage.tile(below).surface == Surface::Spring {
                if may(Ability::Spring) { lift(constants.spring_speed) } else { 0 }
            } else if is_slope {
                jump + 1
            } else if (is_flat_floor(stage, below) && !is_away(below))
                || tile.water
                || (tile.ladder && may(Ability::Ladder))
                || (abilities.wall_jump && may(Ability::WallJump) && by_wall())
            {
                jump
            } else {
                0
            }
        };
        let (width, height) = (stage.width(), stage.height() + 1);
        let mut field = Self {
            distances: Vec::new(),
            doors: Vec::new(),
            exits: Vec::new(),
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
            .filter(|patrol| may(Ability::Stomp) && last.replace(patrol.zone) != Some(patrol.zone))
        {
            raise(patrol.zone, lift(constants.stomp_speed) + 1);
        }
        let tracks = internals::tracks(world).iter().filter(|_| may(Ability::Platform));
        for (from, to) in tracks.flat_map(|track| track.stretches()) {
            let deck = |rect: Rect| Rect { y: rect.y - 1, height: 1, ..rect };
            raise(deck(from).union(deck(to)), jump);
        }
        for menace in
            wiring.menaces.iter().filter(|menace| menace.enemy.is_some() && may(Ability::Stomp))
        {
            raise(menace.track.zone, lift(constants.stomp_speed) + 1);
        }
        for trigger in &wiring.triggers {
            let zone = trigger.zone;
            for effect in &trigger.effects {
                match *effect {
                    Effect::Throw(speed) if may(Ability::Spring) => {
                        raise(Rect { y: zone.y - 1, height: 1, ..zone }, lift(speed))
                    }
                    Effect::Refill => raise(zone, in_air.min(29) as u8 + 1),
                    Effect::Send(exit) => {
                        field.exits.extend(cells_within(stage, zone).map(|it| (exit, it)))
                    }
                    _ => {}
                }
            }
        }
        field.exits.sort_unstable();
        let layers = field
            .lifts
            .iter()
            .filter(|&&lift| lift != BLOCKED)
            .fold(1, |most, &lift| most.max(lift));
        if field.lifts.len() * (usize::from(layers) + 1) <= MOST_ENTRIES {
            field.layers = usize::from(layers) + 1;
        }
        field.aim_at(targets.iter().copied());
        if doors_open && internals::has_doors(stage) {
            field.count_doors(targets, |cell| {
                is_door(stage.tile(cell)) && !world.is_spent(state, cell)
            });
        }
        field
    }

    /// For a player who can fly, and pass whatever can open.
    pub fn weightless(world: &World, targets: &[Cell]) -> Self {
        let (stage, wiring) = (world.stage(), internals::wiring(world));
        let is_wall = |cell: Cell| {
            let tile = stage.tile(cell);
            tile.shape == Shape::Solid && !is_door(tile) && wiring.gate_at(cell).is_none()
        };
        let space = Rect { y: -TILE, height: stage.bounds().height + TILE, ..stage.bounds() };
        let lifts = space.cells().map(|cell| if is_wall(cell) { BLOCKED } else { 0 }).collect();
        let (distances, doors, exits) = Default::default();
        let (width, height) = (stage.width(), stage.height() + 1);
        let mut field = Self { distances, lifts, doors, exits, layers: 1, width, height };
        field.aim_at(targets.iter().copied());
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
            let mut exit = if self.exits.is_empty() {
                0
            } else {
                self.exits.partition_point(|exit| exit.0 < cell)
            };
            while let Some(&(_, entry)) = self.exits.get(exit).filter(|exit| exit.0 == cell) {
                self.reach(entry, rise, distance, &mut queue);
                exit += 1;
            }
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

    /// As the crow flies, through whatever is not blocked.
    fn count_doors(&mut self, targets: &[Cell], is_closed: impl Fn(Cell) -> bool) {
        self.doors = vec![u8::MAX; self.lifts.len()];
        let mut queue: VecDeque<(Cell, u8)> = targets.iter().map(|&cell| (cell, 0)).collect();
        while let Some((cell, count)) = queue.pop_front() {
            let Some(slot) = self.slot(cell).filter(|&slot| count < self.doors[slot]) else {
                continue;
            };
            self.doors[slot] = count;
            let is_in_door = is_closed(cell);
            for next in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell.offset(x, y)) {
                match is_in_door && !is_closed(next) {
                    true => queue.push_back((next, count.saturating_add(1))),
                    false => queue.push_front((next, count)),
                }
            }
        }
    }

    /// Whether there are more closed doors on the way than the player has keys for.
    pub fn lacks_keys(&self, world: &World, state: &State) -> bool {
        let count =
            self.slot(world.player_rect(state).feet_cell()).and_then(|slot| self.doors.get(slot));
        count.is_some_and(|&count| count != u8::MAX && u32::from(count) > state.keys())
    }

    #[inline(always)]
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
    pub fn distance(&self, world: &World, state: &State) -> Option<i64> {
        let (constants, player) = (internals::constants(world), &state.player);
        let rect = world.player_rect(state);
        let feet = rect.feet_cell();
        let cell = Cell::new(feet.column, feet.row.clamp(-1, self.height - 2));
        let abilities = internals::usable(world, state);
        let air_jumps = abilities.air_jumps.saturating_sub(player.jump.air_jumps_used);
        let jumps = i64::from(air_jumps + u8::from(player.jump.coyote > 0));
        let energy =
            i64::from(player.vy.min(0)).pow(2) + jumps * i64::from(constants.jump_speed).pow(2);
        let dashes = i64::from(abilities.dashes.saturating_sub(player.dash.used));
        let height = energy / (2 * i64::from(constants.gravity))
            + (jumps + i64::from(player.jump.rising > 0)) * held_rise(constants)
            + dashes * i64::from(constants.dash_distance);
        let apex = rect.bottom() - 1 - height.min(1 << 20) as Units;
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
