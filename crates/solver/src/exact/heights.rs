//! Bands of heights, which a relaxed sweep uses where single heights would be too many.
//!
//! A jump starts on a grid, so its arcs are few. A slide down a wall, a sinking swimmer or a lift
//! can leave the player at any of a tile's 4,096 heights, and each would begin an arc of its own.
//! There a height is widened to a band of 1/16 tile, and one call speaks for the band.

use std::ops::RangeInclusive;

use tilehop_core::internals::{self, ARC_GRID, Constants, Trigger};
use tilehop_core::{Feature, Player, TILE, Units, World};

use super::decks::Zone;

/// The values of y at which the step can change its mind, away from slopes. Those from one to the
/// next are a class.
pub struct Heights {
    /// In every row of tiles, in order.
    in_each_row: Vec<Units>,
    /// The ends of platforms' paths, so that no band reaches above one, and of triggers.
    others: Vec<Units>,
    constants: Constants,
}

impl Heights {
    pub fn new(world: &World, zones: &[Zone]) -> Self {
        let constants = internals::constants(world).clone();
        let height = constants.height;
        let mut probes = vec![0, height - 1, height];
        let tiles = || world.stage().tiles().map(|(_, tile)| tile);
        if tiles().any(|tile| tile.feature == Some(Feature::Spikes)) {
            probes.push(height - 1 + TILE / 2);
        }
        if tiles().any(|tile| tile.water) {
            probes.extend([height / 2, -(height / 2)]);
        }
        let mut in_each_row: Vec<Units> =
            probes.into_iter().map(|probe| (-probe).rem_euclid(TILE)).chain([TILE]).collect();
        let ends = |zone: &Zone| [zone.tops.start() - height, zone.tops.end() - height + 1];
        let mut others: Vec<Units> = zones.iter().flat_map(ends).collect();
        for Trigger { zone, .. } in &internals::wiring(world).triggers {
            others.extend([zone.y - height, zone.y - height + 1, zone.bottom()]);
        }
        in_each_row.sort_unstable();
        others.sort_unstable();
        others.dedup();
        Self { in_each_row, others, constants }
    }

    pub fn class_of(&self, y: Units) -> RangeInclusive<Units> {
        let within = y.rem_euclid(TILE);
        let next = self.in_each_row.partition_point(|&start| start <= within);
        let other = self.others.partition_point(|&start| start <= y);
        let (before, after) = self.others.split_at(other);
        let [start, end] = [next - 1, next].map(|at| y - within + self.in_each_row[at]);
        start.max(*before.last().unwrap_or(&start))..=end.min(*after.first().unwrap_or(&end)) - 1
    }

    /// The first part of `ys` that is of one class, which is then taken from `ys`.
    pub fn take_class(&self, ys: &mut RangeInclusive<Units>) -> Option<RangeInclusive<Units>> {
        take(ys, |y| self.class_of(y))
    }

    /// The first band that `ys` overlaps, as far as it is of one class, which is then taken from
    /// `ys`. Bands move with the arc, so that in free flight each becomes exactly the next.
    pub fn take_band(
        &self,
        ys: &mut RangeInclusive<Units>,
        player: &Player,
    ) -> Option<RangeInclusive<Units>> {
        let Constants { gravity, fall_gravity, water_gravity, height, .. } = self.constants;
        let gravity = if player.vy < 0 { gravity } else { fall_gravity };
        let pull = i64::from(if player.is_swimming() { water_gravity } else { gravity });
        let vy = i64::from(player.vy);
        let (ticks, rest) = (vy.div_euclid(pull), vy.rem_euclid(pull));
        let fallen = (ticks * rest + pull * ticks * (ticks + 1) / 2) % i64::from(ARC_GRID);
        let y = *ys.start();
        let (class, start) =
            (self.class_of(y), y - (y + height - 1 - fallen as Units).rem_euclid(ARC_GRID));
        let band = start.max(*class.start())..=(start + ARC_GRID - 1).min(*class.end());
        take(ys, |_| band.clone()).map(|_| band)
    }
}

fn take(
    ys: &mut RangeInclusive<Units>,
    around: impl FnOnce(Units) -> RangeInclusive<Units>,
) -> Option<RangeInclusive<Units>> {
    let (first, last) = (*ys.start(), *ys.end());
    let end = (first <= last).then(|| last.min(*around(first).end()))?;
    *ys = end + 1..=last;
    Some(first..=end)
}
