//! One cheap search of everywhere that the player can go. It passes through each place once, with
//! whatever keys it has there, so its cost grows with the rooms and not with the keys.

use rustc_hash::FxHashSet;
use tilehop_core::{
    Cell, Event, Feature, Rect, Script, State, Status, TILE, World, cell_of, internals,
};

use crate::budget::{Meter, Stop};
use crate::dials::Dials;
use crate::envelope::abilities;
use crate::grid::{cells_with, near_changes, platform_under, without_checkpoint};
use crate::prover::{Seeker, work_for};
use crate::search::moves::{self, Move};
use crate::search::{Grain, Guide, Judgement, Onlooker, hash, play_move};
use crate::target::play;
use crate::{Area, parallel};

/// On a stage too large to see whole, this leaves time for what was seen.
const SHARE: u64 = 120_000_000;
/// A stage with more cells than this is seen more coarsely.
const LARGE: i32 = 20_000;
/// How many moments of a platform's round trip are tried from each stretch of floor near it.
const MOMENTS: u64 = 16;

pub struct Survey {
    /// The cells that the body overlapped.
    pub area: Area,
    /// The pickups that some run took.
    pub taken: Area,
    /// Real states from all over, to search on from.
    pub camps: Vec<State>,
    pub is_whole: bool,
}

/// What one task saw that the survey had not.
struct Sightings<'a> {
    world: &'a World,
    known: &'a Area,
    last: [i32; 4],
    bodies: Vec<Rect>,
    taken: Vec<Cell>,
}

impl Onlooker for Sightings<'_> {
    fn watch(&mut self, state: &State) {
        let body = self.world.player_rect(state);
        let cells = [body.x, body.y, body.right() - 1, body.bottom() - 1].map(cell_of);
        if std::mem::replace(&mut self.last, cells) != cells
            && body.cells().any(|cell| !self.known.contains(cell))
        {
            self.bodies.push(body);
        }
    }

    fn hear(&mut self, event: Event) {
        if let Event::Coin(cell) | Event::Key(cell) | Event::Item(_, cell) = event {
            self.taken.push(cell);
        }
    }
}

/// Which states are the same to a survey.
struct Sieve<'a> {
    world: &'a World,
    grain: Grain,
    near_changes: Area,
    dials: Dials,
}

impl Sieve<'_> {
    fn key(&self, state: &State) -> u64 {
        let cell = self.world.player_rect(state).feet_cell();
        let progress = self.near_changes.contains(cell).then(|| without_checkpoint(state));
        let (player, senses) = (&state.player, state.player.senses);
        let place = match platform_under(self.world, state) {
            Some(_) => hash(cell),
            None if self.grain.cell == TILE && !player.is_swimming() => {
                let tile = [player.x, player.y].map(cell_of);
                hash((tile, player.is_grounded(), player.climbing, player.vy < 0))
            }
            None => self.grain.motion(self.world, state),
        };
        let key = hash((place, senses.at_ladder, senses.over_ladder, abilities(state), progress));
        if self.dials.is_empty() {
            return key ^ player.heading as u64;
        }
        // Each switch that is told apart doubles the work.
        let [_, for_now] = self.dials.changes(state);
        let switches = for_now.take(2).fold(0, |sum, id| hash((sum, id + 1)));
        hash((key, player.heading, switches, self.dials.nearby(self.world, state)))
    }

    /// The state after waiting for the next moment of a platform nearby, with its own key.
    fn after_wait(&self, state: &State) -> Option<(u64, State)> {
        let near = self.world.player_rect(state).grown(5 * TILE, 5 * TILE);
        let track = internals::tracks(self.world).iter().find(|track| track.zone.overlaps(near))?;
        let (moment, mut later) = (track.period.div_ceil(MOMENTS), state.clone());
        for _ in 0..moment.min(120) {
            self.world.step(&mut later, Move::WAIT.buttons(0), &mut |_| {});
        }
        let stretch = (later.player.x / (4 * TILE), later.player.y.div_euclid(TILE));
        Some((
            hash((stretch, track.clock_in(&later) % track.period / moment, abilities(&later))),
            later,
        ))
    }
}

fn done(state: &State) -> u32 {
    state.progress.keys_and_items.count() + state.progress.opened.count()
}

impl Survey {
    /// It also starts from each landing of `route`, so as to see past jumps that it would miss.
    pub fn of(world: &World, from: &State, route: &Script, meter: &mut Meter) -> Self {
        let stage = world.stage();
        let (area, taken) = (Area::empty(stage), Area::empty(stage));
        let mut survey = Self { area, taken, camps: Vec::new(), is_whole: false };
        let (mut roots, mut was_grounded) = (vec![from.clone()], true);
        survey.area.cover(world.player_rect(from));
        let end = play(world, from, route, |state| {
            survey.area.cover(world.player_rect(state));
            if !std::mem::replace(&mut was_grounded, state.player.is_grounded()) && was_grounded {
                roots.push(state.clone());
            }
        });
        for cell in cells_with(stage, |_| true).filter(|&cell| world.is_spent(&end, cell)) {
            survey.taken.insert(cell);
        }
        let cell = if stage.width() * stage.height() > LARGE { TILE } else { TILE / 2 };
        let sieve = Sieve {
            world,
            grain: Grain { cell, ..Grain::LEAPS },
            near_changes: near_changes(world),
            dials: Dials::of(world),
        };
        survey.is_whole = meter.share(SHARE, |meter| survey.explore(&sieve, roots, meter)).is_ok();
        survey
    }

    /// A key is not carried through places that are already seen. So the state with most done is
    /// taken to the next door, key or item by a search of its own, and the survey goes on from there.
    fn explore(
        &mut self,
        sieve: &Sieve<'_>,
        mut roots: Vec<State>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (world, mut seen) = (sieve.world, FxHashSet::default());
        while let Some(best) = self.spread(sieve, roots, &mut seen, meter)? {
            let mut doors = cells_with(world.stage(), |it| it == Feature::Door)
                .filter(|&door| !world.is_spent(&best, door))
                .peekable();
            if doors.peek().is_none() || best.progress.keys_and_items.count() == 0 {
                break;
            }
            let judge = |state: &State| Judgement::found_if(done(state) > done(&best));
            let seeker = Seeker::new(world, [best.clone()], Guide::to(world, doors), judge);
            let Some(run) = seeker.within(work_for(world, 100_000, 10), meter)? else { break };
            roots = vec![run.end];
        }
        Ok(())
    }

    /// Breadth first, one wave at a time, so that the threads' results are taken in a fixed order.
    /// Returns the state with the most keys, items and doors gone.
    fn spread(
        &mut self,
        sieve: &Sieve<'_>,
        mut wave: Vec<State>,
        seen: &mut FxHashSet<u64>,
        meter: &mut Meter,
    ) -> Result<Option<State>, Stop> {
        let (world, mut best) = (sieve.world, wave.iter().max_by_key(|state| done(state)).cloned());
        let state_bytes = 2 * size_of::<State>() + world.stage().coin_count() / 8;
        wave.retain(|state| seen.insert(sieve.key(state)));
        while !wave.is_empty() {
            let mut next = Vec::new();
            for part in wave.chunks(256) {
                meter.hold(
                    (self.camps.len() + wave.len() + next.len()) * state_bytes + 32 * seen.len(),
                )?;
                let results = parallel::map(part.chunks(8), meter, |states, meter| {
                    let (bodies, taken) = Default::default();
                    let mut new =
                        Sightings { world, known: &self.area, last: [0; 4], bodies, taken };
                    let ends = Self::ends(sieve, states, seen, &mut new, meter)?;
                    Ok((ends, new.bodies, new.taken))
                });
                for result in results {
                    let (ends, bodies, taken) = result?;
                    next.extend(ends.into_iter().filter(|end| seen.insert(end.0)).map(|end| end.1));
                    bodies.into_iter().for_each(|body| self.area.cover(body));
                    taken.into_iter().for_each(|cell| _ = self.taken.insert(cell));
                }
            }
            best = best.iter().chain(&next).max_by_key(|state| done(state)).cloned();
            let camp = |state: &State| {
                hash((state.player.x / (2 * TILE), state.player.y / TILE, abilities(state)))
            };
            wave.retain(|state| moves::has_choices(state) && seen.insert(camp(state)));
            self.camps.append(&mut wave);
            wave = next;
        }
        Ok(best)
    }

    /// Where the moves from `states` lead, but for places that are already seen.
    fn ends(
        sieve: &Sieve<'_>,
        states: &[State],
        seen: &FxHashSet<u64>,
        sightings: &mut Sightings<'_>,
        meter: &mut Meter,
    ) -> Result<Vec<(u64, State)>, Stop> {
        let (mut ends, mut actions) = (Vec::new(), Vec::new());
        let mut keep = |(key, end): (u64, State)| {
            if end.status() == Status::Playing && !seen.contains(&key) {
                ends.push((key, end));
            }
        };
        for state in states {
            moves::steps(sieve.world, state, sieve.grain, &mut actions);
            moves::leaps(sieve.world, state, sieve.grain, &mut actions);
            for action in actions.drain(..) {
                let (end, ticks) = play_move(sieve.world, state, action, sieve.grain, sightings);
                meter.charge(u64::from(ticks) + 2)?;
                keep((sieve.key(&end), end));
            }
            if state.player.is_grounded() {
                sieve.after_wait(state).into_iter().for_each(&mut keep);
            }
        }
        Ok(ends)
    }
}
