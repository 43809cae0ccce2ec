//! A walking enemy's place, as a pure function of the clock. Only "stomped" is state.

use alloc::vec::Vec;

use crate::blocks::Blocks;
use crate::collision::Terrain;
use crate::stage::traits;
use crate::tuning::Constants;
use crate::{Cell, Facing, Rect, Stage, TILE, Units};

/// A walking enemy at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walker {
    /// The same on every tick.
    pub id: usize,
    /// Where it is.
    pub rect: Rect,
    /// The way that it is going.
    pub facing: Facing,
}

/// One enemy's beat.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Patrol {
    /// All the space that it ever covers. Its height is the enemy's size.
    pub zone: Rect,
    pub facing: Facing,
    /// How far it is at the start from the end behind it.
    pub head_start: Units,
    pub speed: Units,
}

#[doc(hidden)]
pub const fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[doc(hidden)]
impl Patrol {
    const fn round_trip(&self) -> u64 {
        2 * (self.zone.width - self.zone.height) as u64
    }

    pub const fn period(&self) -> u64 {
        match self.round_trip() {
            0 => 1,
            trip => trip / gcd(trip, self.speed as u64),
        }
    }

    pub fn walker_at(&self, id: usize, clock: u64) -> Walker {
        let size = self.zone.height;
        let range = self.zone.width - size;
        let walked = (self.head_start as u64).wrapping_add(clock.wrapping_mul(self.speed as u64));
        let along = walked.checked_rem(self.round_trip()).unwrap_or(0) as Units;
        let (facing, from_behind) = if along < range || range == 0 {
            (self.facing, along)
        } else {
            (self.facing.reversed(), along - range)
        };
        let offset = if facing == Facing::Right { from_behind } else { range - from_behind };
        Walker { id, rect: Rect::new(self.zone.x + offset, self.zone.y, size, size), facing }
    }
}

/// A stage's patrols, ordered by height and then from the left. Two at one height walk the same
/// floor or floors that do not overlap, so those in an area are found by bisection.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patrols {
    pub all: Vec<Patrol>,
    blocks: Blocks,
}

impl Patrols {
    /// An enemy inside a solid, or with no ground below it, has no patrol.
    pub fn of(stage: &Stage, constants: &Constants) -> Self {
        let (size, speed) = (constants.enemy_size, constants.enemy_speed);
        let mut patrols = Vec::new();
        let mut floor = Rect::default();
        for (ground, facing) in landings(stage) {
            let mut body = ground.offset(0, -1).standing(size, size);
            body.y = Terrain::tiles_of(stage).slope_top(ground, body) - size;
            let walks = speed > 0 && is_beat(stage, ground);
            if walks && !floor.overlaps(ground.rect()) {
                let end = |step: i32| {
                    let cells = (0..).map(|count| ground.offset(count * step, 0));
                    cells.take_while(|&cell| is_beat(stage, cell)).last().unwrap_or(ground).rect()
                };
                floor = end(-1).union(end(1));
            }
            let zone = if walks { Rect { x: floor.x, width: floor.width, ..body } } else { body };
            let head_start = match facing {
                Facing::Right => body.x - zone.x,
                Facing::Left => zone.right() - body.right(),
            };
            patrols.push(Patrol { zone, facing, head_start, speed });
        }
        patrols.sort_by_key(|patrol| (patrol.zone.y, patrol.zone.x));
        let blocks = Blocks::of(stage.bounds(), 2 * TILE, patrols.iter().map(|patrol| patrol.zone));
        Self { all: patrols, blocks }
    }

    /// A quick test, which is true if any patrol's zone overlaps `area`.
    #[inline(always)]
    pub fn may_be_in(&self, area: Rect) -> bool {
        if self.all.is_empty() {
            return false;
        }
        match &self.all[self.blocks.near(area)] {
            few @ ([] | [_] | [_, _]) => few.iter().any(|patrol| patrol.zone.overlaps(area)),
            _ => true,
        }
    }

    /// The patrols whose zones overlap `area`, with their ids.
    #[inline]
    pub fn near(&self, area: Rect) -> impl Iterator<Item = (usize, &Patrol)> {
        let ids = self.blocks.near(area);
        let all = &self.all[..ids.end];
        let mut at = ids.start + all[ids].partition_point(|patrol| patrol.zone.bottom() <= area.y);
        core::iter::from_fn(move || {
            loop {
                let patrol = all.get(at).filter(|patrol| patrol.zone.y < area.bottom())?;
                if patrol.zone.overlaps_in_x(area) {
                    at += 1;
                    return Some((at - 1, patrol));
                }
                let (y, past) = (patrol.zone.y, patrol.zone.x >= area.right());
                at += all[at..].partition_point(|next| {
                    next.zone.y == y && (past || next.zone.right() <= area.x)
                });
            }
        })
    }
}

/// The cell that each enemy lands on, in reading order.
fn landings(stage: &Stage) -> Vec<(Cell, Facing)> {
    let mut enemies = stage.enemies().to_vec();
    enemies.retain(|enemy| stage.traits(enemy.cell) & traits::SOLID == 0);
    // Enemies that share a drop share one scan of it, so that the time is linear in the cells.
    enemies.sort_by_key(|enemy| (enemy.cell.column, enemy.cell.row));
    let mut ground = Cell::new(-1, 0);
    let mut landings = Vec::new();
    for enemy in enemies {
        if ground.column != enemy.cell.column || ground.row <= enemy.cell.row {
            ground = enemy.cell.offset(0, (stage.traits(enemy.cell) & traits::SLOPE == 0).into());
            while stage.contains(ground) && stage.traits(ground) & traits::FLOOR == 0 {
                ground.row += 1;
            }
        }
        if stage.contains(ground) || stage.edges().solid_bottom {
            landings.push((ground, enemy.facing));
        }
    }
    landings.sort_unstable();
    landings
}

/// Whether an enemy can walk on `ground`: level, no door or gate, and with room above.
fn is_beat(stage: &Stage, ground: Cell) -> bool {
    let (floor, above) = (stage.traits(ground), stage.traits(ground.offset(0, -1)));
    floor & (traits::SOLID | traits::ONE_WAY) != 0
        && floor & traits::DOOR == 0
        && above & (traits::SOLID | traits::SLOPE) == 0
}
