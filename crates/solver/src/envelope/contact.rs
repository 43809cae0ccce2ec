//! What the player might meet from a flooded cell, and the launches that follow from it.

use tilehop_core::internals::{self, Health, Track};
use tilehop_core::{Ability, Cell, Feature, Rect, Shape, Status, Surface, TILE, Tile, Units};

use super::flight::{Flight, Launch};
use super::flood::{Flood, mark};
use crate::grid::{cells_spanned, is_door, is_flat_floor};
use crate::outlook::Odds;

impl Flood<'_> {
    pub(super) fn start(&mut self) {
        let is_dead = self.from.status() == Status::Dead;
        if is_dead || self.extras.may_kill {
            self.allow_death();
        }
        if is_dead {
            return;
        }
        let (player, rect) = (self.from.player, self.world.player_rect(self.from));
        let may_jump = player.is_grounded() || player.jump.coyote > 0;
        let speed = (-player.vy).max(if may_jump { self.constants.jump_speed } else { 0 });
        self.launch_from_body(rect, speed);
    }

    pub(super) fn launch_from_body(&mut self, body: Rect, speed: Units) {
        let (x, y) = (body.x + body.width / 2, body.bottom());
        self.launches.push(Launch::within(x, x, y, y, speed));
    }

    pub(super) fn allow_death(&mut self) {
        self.found.may_die = true;
        while let Some(spawn) = self.spawns.pop() {
            self.launch_from_body(spawn.standing(self.constants.width, self.constants.height), 0);
        }
    }

    /// All the space that the body might cover while the middle of its feet is in `cell`.
    pub(super) fn body_space(&self, cell: Cell) -> Rect {
        let (tile, height) = (cell.rect(), self.constants.height);
        let space = Rect { y: tile.y + 1 - height, height: TILE + height - 1, ..tile };
        let space = space.grown(self.constants.width / 2, 0);
        // Platforms may go above the stage and below it, so the rows that stand for those are taller.
        let beyond = match cell.row {
            ..0 => -(1 << 28),
            row if row == self.stage.height() - 1 => height,
            _ => 0,
        };
        space.union(space.shifted(0, beyond))
    }

    pub(super) fn meet(&mut self, cell: Cell, flight: &Flight) {
        if !self.has(cell, mark::VISITED) {
            self.set(cell, mark::VISITED);
            self.found.feet.insert(cell);
            self.found.sky[cell.column as usize] |= cell.row < 0;
            self.meet_tiles(cell);
            if cell.row == self.stage.height() - 1 && !self.stage.edges().solid_bottom {
                self.allow_death();
            }
        }
        if !self.has(cell, mark::ENEMIES_USED) {
            self.meet_enemies(cell, flight);
        }
        if self.abilities.wall_jump && !self.has(cell, mark::WALLS_USED) {
            self.meet_walls(cell, flight);
        }
        if !self.has(cell, mark::FLOORS_USED) {
            self.meet_floors(cell, flight);
        }
        let speed = flight.launch.power.speed.max(self.constants.jump_speed);
        if !self.has(cell, mark::NO_PLATFORM) {
            self.meet_platforms(cell, speed);
        }
        if !self.wiring.triggers.is_empty() && !self.has(cell, mark::TRIGGERS_USED) {
            self.meet_triggers(cell, speed);
        }
    }

    fn meet_tiles(&mut self, feet: Cell) {
        let constants = self.constants;
        let side = cells_spanned(constants.width / 2);
        // The body's middle column is free as high as the body goes.
        let rows = (1..=cells_spanned(constants.height - 1))
            .take_while(|&up| !self.is_wall(feet.offset(0, -up)))
            .count() as i32;
        let mut launch_speed = None;
        let mut may_launch = |speed: Units| launch_speed = launch_speed.max(Some(speed));

        for up in 0..=rows {
            let Tile { water, ladder, .. } = self.stage.tile(feet.offset(0, -up));
            // Both move the player on one tick without the air's gravity.
            if water && !self.bars(Ability::Swim) {
                may_launch(constants.jump_speed.max(constants.stroke_speed) + constants.gravity);
            }
            if ladder && !self.bars(Ability::Ladder) {
                may_launch(constants.jump_speed.max(constants.climb_speed) + constants.gravity);
            }
            for across in -side..=side {
                let cell = feet.offset(across, -up);
                self.meet_feature(feet, cell);
                if !self.is_wall(cell) {
                    self.meet_block(feet, cell.offset(0, -1));
                }
            }
        }
        // A door is struck from beside, above or below.
        let beside = cells_spanned(constants.width / 2 + 1);
        let around = if internals::has_doors(self.stage) { -1..rows + 2 } else { 0..0 };
        for cell in around.flat_map(|up| (-beside..=beside).map(move |x| feet.offset(x, -up))) {
            if is_door(self.stage.tile(cell)) {
                self.meet_change(feet, cell);
            }
        }
        if let Some(speed) = launch_speed {
            // A climber can be nudged by half their width.
            let tile = feet.rect().grown(constants.width / 2, 0);
            let top = if feet.row < 0 { tile.bottom() } else { tile.y + 1 };
            let launch = Launch::within(tile.x, tile.right(), top, tile.bottom(), speed);
            self.launch_from_cell(feet, launch);
        }
        for cell in
            (-side..=side).flat_map(|across| [feet.offset(across, 0), feet.offset(across, 1)])
        {
            self.meet_slope(cell);
        }
    }

    fn meet_feature(&mut self, feet: Cell, cell: Cell) {
        match self.stage.tile(cell).feature {
            Some(Feature::Goal) => self.found.goal |= !self.bars_cell(cell),
            Some(Feature::Spikes) => self.allow_death(),
            Some(Feature::Checkpoint) => self.meet_checkpoint(cell),
            Some(feature @ (Feature::Coin | Feature::Key | Feature::Item(_))) => {
                self.collect(feet, cell, feature)
            }
            _ => {}
        }
    }

    pub(super) fn meet_checkpoint(&mut self, cell: Cell) {
        if !self.bars_cell(cell) && self.found.pickups.insert(cell) {
            self.spawns.push(cell);
            if self.found.may_die {
                self.allow_death();
            }
        }
    }

    fn meet_block(&mut self, feet: Cell, cell: Cell) {
        if let Some(block @ (Feature::CoinBlock | Feature::ItemBlock(_))) =
            self.stage.tile(cell).feature
        {
            self.collect(feet, cell, block);
        }
    }

    fn collect(&mut self, feet: Cell, cell: Cell, feature: Feature) {
        if self.bars_cell(cell) {
            return;
        }
        self.found.pickups.insert(cell);
        if !matches!(feature, Feature::Coin | Feature::CoinBlock) {
            self.meet_change(feet, cell);
        }
    }

    fn meet_change(&mut self, feet: Cell, cell: Cell) {
        if !self.world.is_spent(self.from, cell) {
            self.set(feet, mark::CHANGES);
            self.changes_from.entry(feet).or_default().push(cell);
        }
    }

    fn launch_speed_of(&self, floor: Cell) -> Units {
        match self.stage.tile(floor).surface {
            Surface::Spring if !self.bars(Ability::Spring) => {
                self.constants.spring_speed.max(self.constants.jump_speed)
            }
            _ => self.constants.jump_speed,
        }
    }

    fn meet_slope(&mut self, cell: Cell) {
        let Shape::Slope(incline, _) = self.stage.tile(cell).shape else { return };
        if !self.has(cell, mark::SLOPE_USED) {
            self.set(cell, mark::SLOPE_USED);
            let tile = cell.rect().grown(self.constants.width / 2, 0);
            let (top, speed) =
                (tile.bottom() - incline.height_at(TILE), self.launch_speed_of(cell));
            self.launches.push(Launch::within(tile.x, tile.right(), top, tile.bottom(), speed));
        }
    }

    /// Whether a body cannot stand in the middle of `cell` and live.
    fn is_spiked(&self, cell: Cell) -> bool {
        self.constants.width > 2 * Feature::SPIKES_INSET
            && self.wiring.health == Health::Fatal
            && self.stage.tile(cell).feature == Some(Feature::Spikes)
    }

    /// Whether there is a floor under `cell` that is not yet a launch, and room to stand on it.
    fn is_new_floor(&self, cell: Cell) -> bool {
        !self.has(cell, mark::BLOCKED | mark::STOOD_ON)
            && is_flat_floor(self.stage, cell.offset(0, 1))
            && self.is_there(cell.offset(0, 1)) != Odds::Never
    }

    /// Where the middle of the feet can be on the floor under `cell`.
    fn standing_range(&self, cell: Cell) -> Option<(Units, Units)> {
        let tile = cell.rect().grown(self.constants.width / 2, 0);
        if !self.is_spiked(cell) {
            return Some((tile.x, tile.right()));
        }
        // Spikes leave a toehold at each end, for a body that leans over the next cell.
        let is_free = |across: i32| {
            let beside = cell.offset(across, 0);
            !self.is_spiked(beside) && !self.has(beside, mark::BLOCKED)
        };
        match (is_free(-1), is_free(1)) {
            (true, true) => Some((tile.x, tile.right())),
            (true, false) => Some((tile.x, tile.x + Feature::SPIKES_INSET)),
            (false, true) => Some((tile.right() - Feature::SPIKES_INSET, tile.right())),
            (false, false) => None,
        }
    }

    fn meet_floors(&mut self, feet: Cell, flight: &Flight) {
        let (side, y) = (cells_spanned(self.constants.width / 2), feet.rect().bottom());
        let mut all_used = true;
        for cell in (-side..=side).map(|across| feet.offset(across, 0)) {
            let Some((left, right)) =
                self.is_new_floor(cell).then(|| self.standing_range(cell)).flatten()
            else {
                continue;
            };
            if flight.reach(y).is_none_or(|reach| flight.launch.distance_to(left, right) > reach) {
                all_used = false;
                continue;
            }
            // One launch serves all the floor that can be walked to.
            let speed = self.launch_speed_of(cell.offset(0, 1));
            let joins = |next: Cell| {
                !self.is_spiked(cell)
                    && !self.is_spiked(next)
                    && self.is_new_floor(next)
                    && self.launch_speed_of(next.offset(0, 1)) == speed
            };
            let length = |step: i32| {
                (1..).take_while(|&count| joins(cell.offset(count * step, 0))).count() as i32
            };
            let (before, after) = (length(-1), length(1));
            (-before..=after).for_each(|across| self.set(cell.offset(across, 0), mark::STOOD_ON));
            let launch = Launch::within(left - before * TILE, right + after * TILE, y, y, speed);
            let cells = (cell.offset(-before, 0), cell.offset(after, 0));
            self.launches.push(Launch { cells, ..launch });
        }
        if all_used {
            self.set(feet, mark::FLOORS_USED);
        }
    }

    /// An enemy is taken to be all along its beat at once, and to survive any number of stomps.
    fn meet_enemies(&mut self, feet: Cell, flight: &Flight) {
        let mut all_used = self.wiring.menaces.is_empty() || self.meet_menaces(feet, flight);
        for (id, patrol) in internals::patrols_near(self.world, self.body_space(feet)) {
            self.looks += 1;
            if self.from.stomped.contains(id) || self.enemies_used[id] {
                continue;
            }
            self.allow_death();
            if self.bars(Ability::Stomp) {
                continue;
            }
            let (zone, speed) =
                (patrol.zone.grown(self.constants.width / 2, 0), self.constants.stomp_speed);
            // Only feet that get as high as its upper half can come down on it.
            self.enemies_used[id] = flight.reach(zone.y + zone.height / 2).is_some();
            if self.enemies_used[id] {
                self.launches.push(Launch::within(
                    zone.x,
                    zone.right(),
                    zone.y,
                    zone.bottom(),
                    speed,
                ));
            }
            all_used &= self.enemies_used[id];
        }
        if all_used {
            self.set(feet, mark::ENEMIES_USED);
        }
    }

    /// A platform is taken to be all along its path at once, so each cell on the path is a launch,
    /// which reaches the next. It may push a player who is still rising, so it launches at the
    /// speed of the flight that meets it.
    fn meet_platforms(&mut self, feet: Cell, speed: Units) {
        // A solid one's corner can nudge the player.
        let space = self.body_space(feet).grown(self.constants.corner_correction + 1, 1);
        let (mut top, mut may_crush) = (Units::MAX, false);
        // A one-way platform does nothing but by being used.
        let counts =
            |it: &(_, &Track)| !(it.1.one_way && internals::bars(self.world, Ability::Platform));
        for (id, track) in internals::tracks_near(self.world, space).filter(counts) {
            self.looks += self.swept[id].len();
            for swept in self.swept[id].iter().filter(|swept| swept.overlaps(space)) {
                (top, may_crush) = (top.min(swept.y), may_crush || !track.one_way);
            }
        }
        if top == Units::MAX {
            return self.set(feet, mark::NO_PLATFORM);
        }
        if self.platform_speeds.get(&feet).is_some_and(|&used| used >= speed) {
            return;
        }
        self.platform_speeds.insert(feet, speed);
        let tile = feet.rect();
        let top = if feet.row < 0 { top } else { top.max(tile.y) }.min(tile.bottom());
        let launch = Launch::within(tile.x, tile.right(), top, tile.bottom(), speed);
        self.launches.push(launch.starting_in(feet));
        if may_crush {
            self.allow_death();
        }
    }
}
