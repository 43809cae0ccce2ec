//! Resting places that platforms can disturb, where the moment matters as much as the position.
//!
//! A player who rests there and presses nothing is followed until the platforms' clock starts over.
//! So only the states that are left at that moment need a way out.

use rustc_hash::FxHashSet;
use tilehop_core::{Buttons, Cell, LATTICE, Point, Rect, Simulation, State, Status, internals};

use super::floors::{Floors, resting};
use super::trial::{Calm, Cluster, Trial, Trials, is_at_rest};
use super::ways::{Finder, Way};
use crate::budget::{Meter, Stop};
use crate::envelope::{Branch, Envelope};
use crate::grid::without_checkpoint;
use crate::search::Grain;

/// The most steps that following one cluster may take.
const MOST_STEPS: u64 = 6_000_000;
const SEARCH_SHARE: u64 = 200_000;
/// After so many riders with no way out, the rest are not tried.
const MOST_FAILURES: usize = 3;

#[derive(Clone, Default)]
pub struct Riders {
    /// Each with the cell that it last rested in, and the way out that was last found for it.
    states: Vec<(State, Cell, Option<Way>)>,
    /// Where they could not be followed.
    unknown: Vec<Cell>,
    /// Whether they hold only with the same keys, items and doors.
    pub is_own: bool,
}

impl Riders {
    pub fn of(
        calm: &Calm,
        cluster: Cluster,
        floors: &Floors,
        base: &State,
        envelope: &Envelope,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (world, trials, period) = (&calm.world, calm.riding(cluster), calm.period(cluster));
        let (width, height) = (world.tuning().width(), world.tuning().height());
        let body = |corner: Point| Rect::new(corner.x, corner.y, width, height);
        let on_tiles: Vec<Point> = (floors.by_platforms.iter().copied())
            .filter(|&corner| calm.cluster_at(body(corner)) == Some(cluster))
            .collect();
        let tracks = internals::tracks(world).iter().zip(&calm.paths);
        let tracks: Vec<_> =
            tracks.filter(|(_, path)| path.cluster == cluster).map(|both| both.0).collect();
        let on_decks: i32 = tracks.iter().map(|track| (track.home.width + width) / LATTICE).sum();

        let mut riders = Self::default();
        if period.saturating_mul(on_tiles.len() as u64 + on_decks as u64) > MOST_STEPS {
            for zone in tracks.iter().map(|track| track.zone.grown(width, height)) {
                let cells = zone.columns().count() * zone.rows().count();
                meter.hold(2 * (riders.unknown.len() + cells) * size_of::<Cell>())?;
                meter.charge(cells as u64 / 8)?;
                riders.unknown.extend(zone.cells());
            }
            return Ok(riders);
        }
        let (mut alive, mut seen, mut base) =
            (Vec::<(Trial, Cell)>::new(), FxHashSet::default(), base.clone());
        for clock in 0..period {
            base.clock = clock;
            let decks = tracks.iter().map(|track| track.rect_at(clock)).flat_map(|deck| {
                let xs = (deck.x - width + LATTICE..deck.right()).step_by(LATTICE as usize);
                xs.map(move |x| Point::new(x, deck.y - height))
            });
            for corner in decks.chain(on_tiles.iter().copied()) {
                if !seen.contains(&corner)
                    && envelope.may_hold(world.stage(), body(corner).feet_cell())
                {
                    riders.is_own |= calm.is_near_change(body(corner));
                    let rider = resting(world, &base, corner).map(Trial::new);
                    alive.extend(rider.map(|trial| (trial, body(corner).feet_cell())));
                }
            }
            meter.charge(2 * alive.len() as u64 + 1)?;
            seen.clear();
            alive.retain_mut(|(trial, rested)| {
                trials.step(trial, Buttons::NONE, &mut |_| {});
                riders.is_own |= trial.met_change;
                riders.unknown.extend(trial.strayed.then_some(*rested));
                let (state, now) = (&trial.state, world.player_rect(&trial.state));
                if is_at_rest(state) {
                    *rested = now.feet_cell();
                }
                // With more keys or items, or at rest elsewhere, it is another's to answer for.
                let goes_on = state.status() == Status::Playing
                    && !trial.strayed
                    && (!trial.met_change || without_checkpoint(state) == base.progress);
                goes_on
                    && (!is_at_rest(state)
                        || (calm.cluster_at(now).is_some()
                            && seen.insert(Point::new(now.x, now.y))))
            });
        }
        alive.sort_by_key(|(trial, _)| (trial.state.player.y, trial.state.player.x));
        riders.states.extend(alive.into_iter().map(|(trial, rested)| (trial.state, rested, None)));
        riders.unknown.sort_unstable();
        riders.unknown.dedup();
        Ok(riders)
    }

    /// The cells of the riders in `envelope` for whom no way out is found.
    pub fn doubts(
        &mut self,
        trials: Trials<'_>,
        Branch { state: base, envelope, .. }: &Branch,
        still_holds: impl Fn(Way) -> bool,
        finder: &mut Finder<'_>,
        meter: &mut Meter,
    ) -> Result<Vec<Cell>, Stop> {
        let calm = trials.calm;
        let is_in_reach = |cell: &Cell| envelope.may_hold(calm.world.stage(), *cell);
        let (mut doubts, mut failures): (Vec<Cell>, _) =
            (self.unknown.iter().copied().filter(is_in_reach).collect(), 0);
        for (state, cell, way) in &mut self.states {
            if !is_in_reach(cell) || way.is_some_and(|way| !way.is_own && still_holds(way)) {
                continue;
            }
            state.progress.clone_from(&base.progress);
            *way = None;
            if failures < MOST_FAILURES {
                *way = finder.find(trials, state, &Grain::ALL[..2], SEARCH_SHARE, meter)?;
            }
            if way.is_none() {
                failures += 1;
                doubts.push(*cell);
            }
        }
        Ok(doubts)
    }
}
