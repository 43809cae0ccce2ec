//! What a flood leaves out where a requirement is barred.

use tilehop_core::internals::{self, ARC_GRID, Effect};
use tilehop_core::{Ability, Cell, Rect, Requirement, TILE, Units};

use super::flood::{Flood, mark};
use crate::grid::effects;

impl Flood<'_> {
    pub(super) fn bars(&self, ability: Ability) -> bool {
        internals::bars(self.world, ability)
    }

    pub(super) fn bars_cell(&self, cell: Cell) -> bool {
        internals::bars_cell(self.world, cell)
    }

    pub(super) fn bars_all_of(&self, space: Rect) -> bool {
        matches!(internals::barred(self.world), Some(Requirement::Touch(it)) if it.union(space) == it)
    }

    /// Blocks the cells that the feet cannot be in, even in the middle of a tick, without the body
    /// being in the barred place at that tick's start or its end.
    pub(super) fn block_barred_place(&mut self) {
        let Some(Requirement::Touch(zone)) = internals::barred(self.world) else { return };
        if self.may_slip_through() {
            return;
        }
        for cell in zone.cells() {
            // The feet can dip into an open top row and out again.
            let above = cell.offset(0, -1);
            if self.bars_cell(above) || self.is_wall(above) {
                self.set(cell, mark::BLOCKED);
            }
        }
    }

    /// Whether one tick's moves can add up to the body's height or a tile, or go in and back out.
    fn may_slip_through(&self) -> bool {
        let (world, it) = (self.world, self.constants);
        let dash = if world.may_dash() { it.dash_speed() } else { 0 };
        let decks = internals::tracks(world).iter().map(|track| track.fastest());
        let (deck_x, deck_y) = decks.fold((0, 0), |all, it| (all.0 + it.x, all.1 + it.y));
        let runs = [it.boosted_run_speed, it.run_speed, it.swim_speed, it.climb_speed, dash];
        let runs = runs.into_iter().chain(it.wall_jump_speed).chain(it.walk_speed);
        let across = runs.fold(0, Units::max) + self.carry + deck_x;
        let throws = effects(world).map(|it| if let Effect::Throw(speed) = it { speed } else { 0 });
        let launches = [it.jump_speed, it.spring_speed, it.stomp_speed, it.stroke_speed];
        let speeds = [it.max_fall_speed, it.sink_speed, it.climb_speed, dash];
        let along = throws.chain(launches).chain(speeds).fold(0, Units::max) + deck_y + ARC_GRID;
        let lift = if self.has_slopes { across } else { 0 };
        along + lift >= it.height.min(TILE) || across >= TILE || deck_x >= it.width / 2
    }
}
