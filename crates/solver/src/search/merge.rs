//! Which states a search treats as the same. Merging only loses runs; it never makes a false one,
//! since every node keeps its exact state.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tilehop_core::{Simulation, State, TILE, Ticks, Units, World, internals};

use super::guide::PER_TILE;
use super::moves::WAIT;

/// How finely a search looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grain {
    /// Positions this close are the same.
    pub cell: Units,
    /// How long buttons are held.
    pub hold: Ticks,
    /// Whether whole flights are tried from the ground.
    pub leaps: bool,
    /// Whether the buttons can change in mid-flight.
    pub steers: bool,
    /// At how many different moments one position is tried, where things move.
    pub patience: u32,
    /// Whether the aim is to see every place once, and so to spend little on timing.
    pub surveys: bool,
}

impl Grain {
    pub const LEAPS: Self =
        Self { cell: TILE / 2, hold: 4, leaps: true, steers: false, patience: 400, surveys: false };
    pub const COARSE: Self = Self { hold: 3, steers: true, patience: 200, ..Self::LEAPS };
    pub const FINE: Self = Self { cell: TILE / 4, hold: 2, leaps: false, ..Self::COARSE };
    pub const FINEST: Self = Self { cell: TILE / 16, hold: 1, ..Self::FINE };
    pub const SURVEY: Self = Self { hold: 4, patience: 96, surveys: true, ..Self::COARSE };
}

/// Things further away than a long jump do not matter yet.
const NEAR: Units = 10 * TILE;

pub struct Merger {
    grain: Grain,
    /// How often each position has been tried.
    tries: FxHashMap<u64, u32>,
    moments: FxHashSet<u64>,
}

impl Merger {
    pub fn new(grain: Grain) -> Self {
        Self { grain, tries: FxHashMap::default(), moments: FxHashSet::default() }
    }

    /// If the state is worth trying, how much later than its rank says.
    pub fn admit<S: Simulation>(
        &mut self,
        game: &S,
        state: &S::State,
        tag: u32,
        idle: bool,
    ) -> Option<i64> {
        let (world, engine) = (game.world(), state.as_ref());
        let mut position = self.position(world, engine, tag);
        let moment = self.moment(game, state);
        if self.grain.surveys && moment.is_some() && self.tries.contains_key(&position) {
            // Coming back at another moment is worth it only once for each stretch of floor.
            let player = &engine.player;
            let place = (
                player.x / (2 * TILE),
                player.y / TILE,
                idle,
                &engine.progress.tools,
                &engine.progress.opened,
            );
            position = FxBuildHasher.hash_one(place);
        }
        let tries = self.tries.entry(position).or_insert(0);
        let is_new = match moment {
            Some(moment) if *tries < self.grain.patience => {
                self.moments.insert(FxBuildHasher.hash_one((position, moment)))
            }
            _ => *tries == 0,
        };
        if !is_new {
            return None;
        }
        *tries += 1;
        // Waiting is cheap and opens new chances; the same hop at another time seldom does.
        Some(i64::from(*tries - 1) * if idle { 1 } else { PER_TILE })
    }

    fn position(&self, world: &World, state: &State, tag: u32) -> u64 {
        let (constants, player, progress) =
            (internals::constants(world), &state.player, &state.progress);
        let cell = self.grain.cell;
        let speeds = (TILE / cell / 2).max(1);
        let mut hasher = FxBuildHasher.build_hasher();
        (player.x / cell, player.y.div_euclid(cell), tag).hash(&mut hasher);
        (
            player.vx * speeds / constants.run_speed,
            player.vy.div_euclid(constants.gravity * 2 * self.grain.hold as Units),
        )
            .hash(&mut hasher);
        let jump = player.jump;
        let flags =
            [player.is_grounded(), player.climbing, jump.coyote > 0, jump.held, jump.cuttable];
        (flags
            .into_iter()
            .fold(u32::from(jump.air_jumps_used), |all, flag| all * 2 + u32::from(flag)))
        .hash(&mut hasher);
        (&progress.tools, &progress.opened).hash(&mut hasher);
        // Telling checkpoints apart everywhere would search the level once for each.
        let at_checkpoint = |cell: &tilehop_core::Cell| {
            cell.rect().grown(2 * TILE, 2 * TILE).overlaps(world.player_rect(state))
        };
        progress
            .checkpoint
            .filter(|cell| !self.grain.leaps || at_checkpoint(cell))
            .hash(&mut hasher);
        hasher.finish()
    }

    /// The phases of what moves nearby, if anything does.
    fn moment<S: Simulation>(&self, game: &S, state: &S::State) -> Option<u64> {
        let (world, engine) = (game.world(), state.as_ref());
        if self.grain.leaps && !engine.player.is_grounded() {
            return None;
        }
        let rect = world.player_rect(engine);
        let mut moment = game.own_checksum(state);
        let mut add = |value: u64| moment = Some(FxBuildHasher.hash_one((moment, value)));
        for track in internals::tracks(world)
            .iter()
            .filter(|track| track.zone.overlaps(rect.grown(NEAR, NEAR)))
        {
            add(engine.clock % track.period / u64::from(WAIT));
        }
        if !self.grain.surveys {
            for (id, patrol) in
                internals::patrols_near(world, rect.grown(NEAR / 2, NEAR / 2)).take(4)
            {
                if !engine.stomped.contains(id) {
                    add(engine.clock % patrol.period() / u64::from(WAIT));
                }
            }
        }
        moment
    }
}
