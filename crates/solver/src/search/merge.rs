//! Which states a search treats as the same. Merging only loses runs; it never makes a false one,
//! since every node keeps its exact state.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tilehop_core::{Buttons, Cell, Simulation, State, TILE, Ticks, Units, World, internals};

use super::field::PER_TILE;
use super::moves::Move;
use crate::dials::Dials;
use crate::grid::platform_under;

/// How finely a search looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grain {
    /// Positions this close are the same. It is a power of two.
    pub cell: Units,
    /// How long buttons are held.
    pub hold: Ticks,
    /// Whether whole flights are tried from the ground.
    pub leaps: bool,
    /// Whether the buttons can change in mid-flight.
    pub steers: bool,
    /// At how many different moments one position is tried, where things move.
    pub patience: u32,
    /// How much work the coarser grains may do in vain before this one has a turn.
    pub waits: u64,
}

impl Grain {
    pub const LEAPS: Self =
        Self { cell: TILE / 2, hold: 4, leaps: true, steers: false, patience: 4_000, waits: 0 };
    pub const COARSE: Self =
        Self { hold: 3, steers: true, patience: 200, waits: 60_000, ..Self::LEAPS };
    pub const FINE: Self =
        Self { cell: TILE / 4, hold: 2, leaps: false, waits: 150_000, ..Self::COARSE };
    pub const FINEST: Self = Self { cell: TILE / 16, hold: 1, waits: 300_000, ..Self::FINE };
    pub const ALL: &[Self] =
        &[Self::LEAPS, Self { leaps: false, ..Self::COARSE }, Self::FINE, Self::FINEST];

    /// Equal for states that this grain does not tell apart, whatever else has happened in them.
    pub fn motion(self, world: &World, state: &State) -> u64 {
        let (constants, player) = (internals::constants(world), &state.player);
        let across = player.vx * (TILE / self.cell / 2).max(1) / constants.run_speed;
        let down = player.vy.div_euclid(constants.gravity * 2 * self.hold as Units);
        // Whole strokes set a swimmer's speed afresh.
        let is_stroking = player.is_swimming() && !self.steers;
        let (across, down) = if is_stroking { (0, player.vy.signum()) } else { (across, down) };
        let jump = player.jump;
        let flags =
            [player.is_grounded(), player.climbing, jump.coyote > 0, jump.held, jump.cuttable];
        let flags = flags
            .into_iter()
            .fold(u32::from(jump.air_jumps_used), |all, flag| all * 2 + u32::from(flag));
        let [dash, kick, heading] = [player.dash.used as i8, jump.kick.signum(), player.heading];
        let flags = u64::from(flags) << 32
            | u64::from(u32::from_le_bytes(
                [dash, kick, heading, (jump.rising / 4) as i8].map(|it| it as u8),
            ));
        // A rider's place is on the platform. Where that is, the moment tells.
        let deck = platform_under(world, state);
        let (x, y) = deck.map_or((player.x, player.y), |(_, deck)| (player.x - deck.x, 0));
        let shift = self.cell.trailing_zeros();
        hash((
            x >> shift,
            y >> shift,
            deck.map(|(id, _)| id),
            across,
            down,
            flags,
            player.senses.water,
        ))
    }
}

/// Things further away than a long jump do not matter yet.
const NEAR: Units = 10 * TILE;

/// What is known of a state that is worth trying.
#[derive(Clone, Copy, Default)]
pub struct Admission {
    /// Whether its moves are worth trying, or else only a wait.
    pub acts: bool,
    /// Added to its rank, unless it was reached by waiting.
    pub delay: i64,
    /// How many states there have been in its cell.
    pub crowd: u32,
    /// What a wait adds to its rank, if waiting can change anything.
    pub wait_cost: Option<i64>,
}

pub struct Merger {
    pub grain: Grain,
    dials: Dials,
    /// How often each position, and each cell, has been tried.
    counts: FxHashMap<u64, u32>,
    seen: FxHashSet<u64>,
    /// The values at which a game's own actors have been seen to rest.
    casts: FxHashSet<u64>,
}

/// So many of those are each another situation. The rest are only other moments.
const MOST_CASTS: usize = 64;

/// A hash of a game's own actors, if they come to rest at once when nothing is pressed. Then it tells
/// of what lasts, such as an ability, and not of a clock or a shot in flight.
pub fn lasting_checksum<S: Simulation>(game: &S, state: &S::State) -> Option<u64> {
    let mut state = game.helpful_checksum(state).map(|_| state.clone())?;
    let [first, second] = [(); 2].map(|()| {
        game.step(&mut state, Buttons::NONE, &mut |_| {});
        game.helpful_checksum(&state)
    });
    first.filter(|_| first == second)
}

pub fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

const fn can_wait(state: &State) -> bool {
    state.player.is_grounded() || state.player.climbing
}

impl Merger {
    pub fn new(world: &World, grain: Grain) -> Self {
        Self {
            grain,
            dials: Dials::of(world),
            counts: FxHashMap::default(),
            seen: FxHashSet::default(),
            casts: FxHashSet::default(),
        }
    }

    pub fn admit<S: Simulation>(
        &mut self,
        game: &S,
        state: &S::State,
        tag: u32,
        has_waited: bool,
    ) -> Option<Admission> {
        let (world, engine) = (game.world(), state.as_ref());
        let mut context = hash((self.context(world, engine), tag));
        if let Some(cast) = lasting_checksum(game, state)
            && (self.casts.contains(&cast) || self.casts.len() < MOST_CASTS)
        {
            self.casts.insert(cast);
            context = hash((context, cast));
        }
        let position = hash((self.grain.motion(world, engine), context));
        let Surroundings { moment, phase, has_platforms } = self.surroundings(game, state);
        let (body, player) = (world.player_rect(engine), &engine.player);
        // One player waiting there will do: the best placed gets to each moment first.
        let spot = match platform_under(world, engine) {
            Some((deck, _)) => hash(deck),
            None => hash((body.x.div_euclid(2 * TILE), body.y)),
        };
        let may_wait = self.grain.leaps && can_wait(engine) && phase.is_some();
        let waits = may_wait && (!has_waited || self.seen.insert(hash((spot, phase, context))));
        if has_waited && !waits && self.counts.contains_key(&position) {
            return None;
        }
        let count = self.counts.entry(position).or_insert(0);
        let is_new = match moment {
            Some(moment) if *count < self.grain.patience => {
                self.seen.insert(hash((position, moment)))
            }
            _ => *count == 0,
        };
        // A platform may take laps to come into step. An enemy comes by sooner.
        let wait_cost = waits.then_some(if has_platforms { 1 } else { PER_TILE / 8 });
        if !is_new {
            let may_go_on = has_waited && *count < self.grain.patience;
            return may_go_on.then_some(Admission {
                acts: false,
                wait_cost,
                ..Admission::default()
            });
        }
        let tries = std::mem::replace(count, *count + 1);
        let crowd = self
            .counts
            .entry(hash((
                body.feet_cell(),
                player.senses,
                player.climbing,
                player.jump.held,
                context,
            )))
            .or_insert(0);
        *crowd += 1;
        // The same hop at another time seldom opens a new chance, and nor does one more in a crowd.
        let delay = i64::from(tries.isqrt()) * 4 * PER_TILE
            + i64::from((*crowd - 1).isqrt()) * PER_TILE * i64::from(4 * self.grain.cell)
                / i64::from(TILE);
        Some(Admission { acts: true, delay, crowd: *crowd - 1, wait_cost })
    }

    fn context(&self, world: &World, state: &State) -> u64 {
        // Telling checkpoints apart everywhere would search the level once for each.
        let is_near =
            |cell: &Cell| cell.rect().grown(2 * TILE, 2 * TILE).overlaps(world.player_rect(state));
        let progress = &state.progress;
        let checkpoint = progress.checkpoint.filter(|cell| self.grain.hold == 1 || is_near(cell));
        // An enemy may be needed for a bounce, so having wasted one is another situation.
        let mut wasted = 0;
        if state.stomped.count() > 0 {
            let near = world.player_rect(state).grown(NEAR / 2, NEAR / 2);
            for (id, _) in internals::patrols_near(world, near).take(4) {
                wasted = 2 * wasted + u32::from(state.stomped.contains(id));
            }
        }
        let context = hash((&progress.keys_and_items, &progress.opened, checkpoint, wasted));
        match self.dials.is_empty() {
            true => context,
            false if self.grain.hold > 1 => hash((context, self.dials.context(world, state))),
            false => state.values.iter().fold(hash((context, &state.stomped)), |sum, value| {
                hash((sum, value.div_ceil(Move::WAIT.ticks)))
            }),
        }
    }

    fn surroundings<S: Simulation>(&self, game: &S, state: &S::State) -> Surroundings {
        let (world, engine) = (game.world(), state.as_ref());
        let is_aloft = !can_wait(engine);
        if is_aloft && self.grain.hold > 2 {
            return Surroundings { moment: None, phase: None, has_platforms: false };
        }
        let rect = world.player_rect(engine);
        let with = |so_far: Option<u64>, tick: u64| {
            Some(hash((so_far, tick / u64::from(Move::WAIT.ticks))))
        };
        // A rider goes wherever the platform does, and may wait laps for the next one to be in step.
        let tracks = internals::tracks(world);
        let near = if is_aloft { 3 * TILE } else { NEAR };
        let range =
            platform_under(world, engine).map_or(rect, |(id, _)| tracks[id].zone).grown(near, near);
        let (mut moment, mut has_platforms) = (game.own_checksum(state), false);
        for (_, track) in internals::tracks_near(world, range) {
            let tick = track
                .stops_at
                .map_or(track.clock_in(engine) % track.period, |_| track.clock_in(engine));
            (moment, has_platforms) = (with(moment, tick), true);
        }
        let range = rect.grown(near, near.min(NEAR / 2));
        if !self.dials.is_empty() {
            moment = self.dials.running(world, engine).fold(moment, |all, it| with(all, it.into()));
        }
        let menaces = internals::wiring(world).menaces_near(range);
        let periods = menaces.map(|(_, menace)| menace.track.period).filter(|&it| it > 1);
        for period in periods.take(8) {
            moment = with(moment, engine.clock % period);
        }
        let mut phase = moment;
        let near = internals::patrols_near(world, range);
        for (id, patrol) in near.filter(|&(id, _)| !engine.stomped.contains(id)).take(4) {
            phase = with(phase, engine.clock % patrol.period());
            if patrol.walker_at(id, engine.clock).rect.overlaps(range) {
                moment = with(moment, engine.clock % patrol.period());
            }
        }
        Surroundings { moment, phase, has_platforms }
    }
}

/// What moves around a state. Each is none if nothing does.
struct Surroundings {
    /// Where the things are that a leap could meet.
    moment: Option<u64>,
    /// Where those are too that may come by.
    phase: Option<u64>,
    has_platforms: bool,
}
