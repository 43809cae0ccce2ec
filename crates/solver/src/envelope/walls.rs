//! The wall jumps that a flight might make from a flooded cell.

use tilehop_core::{Ability, Cell, Shape, Units};

use super::flight::{Flight, Launch, Power};
use super::flood::{Flood, mark};
use crate::outlook::Odds;

impl Flood<'_> {
    /// A wall is a launch only once some flight can really touch its side.
    pub(super) fn meet_walls(&mut self, feet: Cell, flight: &Flight) {
        let (tile, space) = (feet.rect(), self.body_space(feet));
        let (half, height) = (self.constants.width / 2, self.constants.height);
        let (mut has_walls, mut fewest) = (false, None::<u8>);
        for cell in space.grown(1, 0).cells().filter(|_| feet.row >= 0) {
            let (shape, wall) = (self.stage.tile(cell).shape, cell.rect());
            let is_edge = !(0..self.stage.width()).contains(&cell.column);
            if matches!(shape, Shape::Empty | Shape::OneWay)
                || (is_edge && self.stage.edges().slippery)
                || self.is_there(cell) == Odds::Never
            {
                continue;
            }
            let face = |(side, x): (i32, Units)| {
                let is_bare =
                    (tile.x..=tile.right()).contains(&x) && !self.is_wall(cell.offset(side, 0));
                is_bare.then_some((x, x))
            };
            // The middle of the feet, when the body lies against it.
            let places = match shape {
                Shape::Solid => [(-1, wall.x - half), (1, wall.right() + half)].map(face),
                _ => [Some((tile.x, tile.right())), None],
            };
            let lowest = space.bottom().min(wall.bottom() + height - 1);
            for xs in places.into_iter().flatten() {
                has_walls = true;
                fewest = fewest.into_iter().chain(flight.dashes_to(xs, lowest)).min();
            }
        }
        self.looks += 4;
        let spent = fewest.map(|dashes| flight.launch.power.spent + dashes);
        if !has_walls || spent == Some(0) {
            self.set(feet, mark::WALLS_USED);
        }
        let Some(spent) = spent else { return };
        // A slide is no jump, but it does begin the fall afresh.
        let speed = if self.bars(Ability::WallJump) { 0 } else { self.constants.jump_speed };
        let power = Power { speed, spent, has_coyote_time: false };
        if self.own_launches.get(&feet).is_none_or(|own| !own.covers(power)) {
            let launch = Launch::within(tile.x, tile.right(), tile.y + 1, tile.bottom(), 0);
            self.launch_from_cell(feet, Launch { power, ..launch });
        }
    }
}
