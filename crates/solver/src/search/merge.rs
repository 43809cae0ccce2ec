//! Which states a search treats as the same. Merging only loses runs; it never makes a false one,
//! since every node keeps its exact state.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tilehop_core::{Cell, Simulation, State, TILE, Ticks, Units, World, internals};

use super::guide::PER_TILE;
use super::moves::WAIT;
use crate::grid::{is_cleared, platform_under};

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
    pub const LEAPS: Self = Self {
        cell: TILE / 2,
        hold: 4,
        leaps: true,
        steers: false,
        patience: 4_000,
        surveys: false,
    };
    pub const COARSE: Self = Self { hold: 3, steers: true, patience: 200, ..Self::LEAPS };
    pub const FINE: Self = Self { cell: TILE / 4, hold: 2, leaps: false, ..Self::COARSE };
    pub const FINEST: Self = Self { cell: TILE / 16, hold: 1, ..Self::FINE };
    pub const SURVEY: Self = Self { hold: 4, patience: 96, surveys: true, ..Self::COARSE };
}

/// Things further away than a long jump do not matter yet.
const NEAR: Units = 10 * TILE;

/// How a state that is worth trying should be tried.
#[derive(Clone, Copy)]
pub struct Admission {
    /// Added to its rank.
    pub delay: i64,
    /// Whether to branch in mid-flight from it.
    pub steers: bool,
}

pub struct Merger {
    grain: Grain,
    /// How often each position has been tried.
    tries: FxHashMap<u64, u32>,
    seen: FxHashSet<u64>,
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

impl Merger {
    pub fn new(grain: Grain) -> Self {
        Self { grain, tries: FxHashMap::default(), seen: FxHashSet::default() }
    }

    pub fn admit<S: Simulation>(
        &mut self,
        game: &S,
        state: &S::State,
        tag: u32,
        idle: bool,
    ) -> Option<Admission> {
        let (world, engine) = (game.world(), state.as_ref());
        let (motion, context) = (self.motion(world, engine), self.context(world, engine));
        if !self.grain.surveys {
            let (position, moment) = (hash((motion, context, tag)), self.moment(game, state));
            // One rider waiting on a platform will do: the best placed gets to each moment first.
            if let Some((deck, _)) = platform_under(world, engine).filter(|_| idle)
                && !self.seen.insert(hash((deck, moment, context, tag)))
                && self.tries.contains_key(&position)
            {
                return None;
            }
            let tries = self.try_at(position, moment)?;
            // Waiting is cheap and opens new chances; the same hop at another time seldom does.
            let delay =
                if idle { i64::from(tries) } else { i64::from(tries.isqrt()) * 4 * PER_TILE };
            return Some(Admission { delay, steers: self.grain.steers });
        }
        // A survey steers through each place once for each set of abilities. With other keys, or
        // at another moment, it only passes through.
        let (player, progress) = (&engine.player, &engine.progress);
        let steers = self.seen.insert(hash((motion, progress.speed, progress.double_jump)));
        let place = (
            player.x / TILE,
            player.y.div_euclid(TILE),
            player.vy < 0,
            player.is_grounded(),
            player.climbing,
        );
        let is_new_here =
            self.seen.insert(hash((place, player.jump.held, player.vx.signum(), context)));
        let stretch = hash((player.x / (2 * TILE), player.y.div_euclid(TILE), idle, context));
        let is_new_moment = self
            .moment(game, state)
            .is_some_and(|moment| self.try_at(stretch, Some(moment)).is_some());
        (steers || is_new_here || is_new_moment).then_some(Admission { delay: 0, steers })
    }

    /// How often the position was tried before, if it is worth another try.
    fn try_at(&mut self, position: u64, moment: Option<u64>) -> Option<u32> {
        let tries = self.tries.entry(position).or_insert(0);
        let is_new = match moment {
            Some(moment) if *tries < self.grain.patience => {
                self.seen.insert(hash((position, moment)))
            }
            _ => *tries == 0,
        };
        is_new.then(|| std::mem::replace(tries, *tries + 1))
    }

    pub fn motion(&self, world: &World, state: &State) -> u64 {
        let (constants, player, cell) =
            (internals::constants(world), &state.player, self.grain.cell);
        let across = player.vx * (TILE / cell / 2).max(1) / constants.run_speed;
        let down = player.vy.div_euclid(constants.gravity * 2 * self.grain.hold as Units);
        let jump = player.jump;
        let flags =
            [player.is_grounded(), player.climbing, jump.coyote > 0, jump.held, jump.cuttable];
        let flags = flags
            .into_iter()
            .fold(u32::from(jump.air_jumps_used), |all, flag| all * 2 + u32::from(flag));
        // A rider's place is on the platform. Where that is, the moment tells.
        let deck = platform_under(world, state).filter(|_| !self.grain.surveys);
        let (x, y) = deck.map_or((player.x, player.y), |(_, deck)| (player.x - deck.x, 0));
        hash((x.div_euclid(cell), y.div_euclid(cell), deck.map(|(id, _)| id), across, down, flags))
    }

    fn context(&self, world: &World, state: &State) -> u64 {
        // Telling checkpoints apart everywhere would search the level once for each.
        let is_near =
            |cell: &Cell| cell.rect().grown(2 * TILE, 2 * TILE).overlaps(world.player_rect(state));
        let progress = &state.progress;
        let checkpoint = progress.checkpoint.filter(|cell| !self.grain.leaps || is_near(cell));
        hash((
            &progress.tools,
            &progress.opened,
            checkpoint,
            self.grain.surveys && is_cleared(world, state),
        ))
    }

    /// The phases of what moves nearby, if anything does.
    fn moment<S: Simulation>(&self, game: &S, state: &S::State) -> Option<u64> {
        let (world, engine) = (game.world(), state.as_ref());
        if self.grain.leaps && !engine.player.is_grounded() {
            return None;
        }
        let rect = world.player_rect(engine);
        let mut moment = game.own_checksum(state);
        let mut add = |value: u64| moment = Some(hash((moment, value)));
        // A rider goes wherever the platform does, and may wait laps for the next one to be in step.
        let tracks = internals::tracks(world);
        let range =
            platform_under(world, engine).map_or(rect, |(id, _)| tracks[id].zone).grown(NEAR, NEAR);
        for track in tracks.iter().filter(|track| track.zone.overlaps(range)) {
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
