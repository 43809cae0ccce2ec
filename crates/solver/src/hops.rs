//! Help for a search that is stuck at a jump too precise for it.
//!
//! An exact sweep from one floor tries every jump that leaves it, in the world where nothing
//! moves. If one gets anywhere that the search has not been, it is played in the real world, and
//! the search goes on from there.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use tilehop_core::internals::{self, Abilities, Progress};
use tilehop_core::{Buttons, Player, Rect, Script, State, TILE, Ticks, World};

use crate::Area;
use crate::budget::{Meter, Stop};
use crate::dials::Dials;
use crate::exact::{Fence, Halt, Reach, Scope};
use crate::grid::without_checkpoint;
use crate::places::{Place, Places};
use crate::search::{NodeId, Search};
use crate::target::{holds_on, play};

/// Enough for a floor with plain jumps. A jump in the air needs several times as much.
const FIRST_SHARE: u64 = 300_000;
/// A run that something gets in the way of is tried again after waits of up to this long.
const LONGEST_WAIT: Ticks = 900;

/// A floor, a ladder or a patch of water, with one set of keys, items and doors.
struct Home {
    cells: Rect,
    known: usize,
    node: NodeId,
    /// Whether the node is on the coarse lattice that most runs keep to, whether it is at rest, and
    /// how near it is to the goal. A short run has the fewest enemies in its way.
    merit: (bool, bool, Reverse<i64>),
    rank: i64,
    /// The work for its next sweep; none once it has had all.
    share: Option<u64>,
    /// Whether whole jumps have all been tried, so that cut ones are next.
    may_cut: bool,
}

pub struct Hops<'a> {
    world: &'a World,
    places: Places<'a>,
    homes: Vec<Home>,
    home_ids: FxHashMap<(usize, [i32; 4]), usize>,
    /// For each set of keys, items and doors, the cells in which the search has had a hold.
    known: Vec<Area>,
    known_ids: FxHashMap<(Progress, u64), usize>,
    dials: Dials,
    perches: Area,
    /// The nodes before this one are noted.
    noted: NodeId,
    /// Work that may still be done. A sweep that needs more waits for it.
    credit: u64,
}

impl<'a> Hops<'a> {
    pub fn new(world: &'a World) -> Self {
        let (homes, home_ids, known, known_ids) = Default::default();
        Self {
            world,
            places: Places::new(world),
            homes,
            home_ids,
            known,
            known_ids,
            dials: Dials::of(world),
            perches: Area::empty(world.stage()),
            noted: 0,
            credit: 0,
        }
    }

    /// Sweeps for about `work`, or until it has given the search a new state. Returns whether it has.
    pub fn advance(
        &mut self,
        search: &mut Search<'_, World>,
        still: &World,
        work: u64,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        self.note(search, meter)?;
        self.credit = self.credit.saturating_add(work);
        let mut order: Vec<usize> =
            (0..self.homes.len()).filter(|&at| self.homes[at].share.is_some()).collect();
        order.sort_by_key(|&at| self.homes[at].rank);
        loop {
            // The nearer a home is to the goal, the sooner it gets a larger share.
            let shares = order
                .iter()
                .zip(1..)
                .filter_map(|(&at, nth)| Some((at, nth, self.homes[at].share?)));
            let next = shares.min_by_key(|&(_, nth, share)| share.saturating_mul(nth));
            let Some((at, _, share)) = next.filter(|next| next.2 <= self.credit) else {
                return Ok(false);
            };
            let (home, before) = (&self.homes[at], meter.spent());
            let from = search.state(home.node);
            let result = meter.share(share, |meter| self.sweep(home, from, still, meter));
            self.credit = self.credit.saturating_sub(meter.spent() - before);
            match result {
                Ok(Some(script)) => {
                    search.graft(home.node, script);
                    return Ok(true);
                }
                Err(Stop::Share) => self.homes[at].share = share.checked_mul(4),
                Err(stop) if stop.is_final() => return Err(stop),
                Ok(None) if !home.may_cut => {
                    (self.homes[at].may_cut, self.homes[at].share) = (true, share.checked_mul(4))
                }
                Ok(None) | Err(_) => self.homes[at].share = None,
            }
        }
    }

    pub fn is_spent(&self) -> bool {
        self.homes.iter().all(|home| home.share.is_none())
    }

    fn note(&mut self, search: &Search<'_, World>, meter: &mut Meter) -> Result<(), Stop> {
        let (world, stage) = (self.world, self.world.stage());
        for (node, (state, rank)) in search.states().enumerate().skip(self.noted) {
            self.noted = node + 1;
            if !holds_on(&state.player) {
                continue;
            }
            meter.spend(1);
            let count = self.known.len();
            let key = (without_checkpoint(state), self.dials.setting(state));
            let known = *self.known_ids.entry(key).or_insert(count);
            if known == count {
                meter.hold(count * (stage.width() * stage.height()) as usize / 2)?;
                self.known.push(Area::empty(stage));
            }
            let feet = world.player_rect(state).feet_cell().rect();
            let cells = match self.places.of(state) {
                Some(Place::Platform(_)) => continue,
                Some(Place::Perch(cell)) => {
                    self.perches.insert(cell);
                    feet
                }
                Some(place) => place.space(world),
                None => Rect::new(feet.x, feet.y & -(2 * TILE), TILE, 2 * TILE),
            };
            let cells = cells.grown(TILE, 0);
            let Player { x, vx, jump, .. } = state.player;
            let merit = ((x | vx) % (TILE / 32) == 0, vx == 0 && !jump.held, Reverse(rank));
            let key = (known, [cells.x, cells.y, cells.width, cells.height]);
            let at = *self.home_ids.entry(key).or_insert_with(|| {
                self.known[known].cover(cells);
                let Abilities { air_jumps, dashes, .. } = internals::usable(world, state);
                // Water leaves the player at any height and speed, which is too many to sweep.
                let share = (!state.player.is_swimming())
                    .then_some(FIRST_SHARE << (2 * (air_jumps + dashes).min(2)));
                self.homes.push(Home { cells, known, node, merit, rank, share, may_cut: false });
                self.homes.len() - 1
            });
            let home = &mut self.homes[at];
            home.rank = home.rank.min(rank);
            if merit > home.merit {
                (home.node, home.merit) = (node, merit);
            }
        }
        Ok(())
    }

    /// A real run from the home to anywhere new.
    fn sweep(
        &self,
        home: &Home,
        from: &State,
        still: &World,
        meter: &mut Meter,
    ) -> Result<Option<Script>, Stop> {
        let fence = Fence {
            home: home.cells,
            perches: &self.perches,
            known: &self.known[home.known],
            may_cut: home.may_cut,
        };
        let mut root = from.clone();
        root.clock = 0;
        let reach =
            match Reach::of(Scope { fence: Some(fence), ..Scope::exact(still, &[]) }, &root, meter)
            {
                Ok(reach) => reach,
                Err(Halt::Budget(stop)) => return Err(stop),
                Err(_) => return Ok(None),
            };
        let Some(target) = reach.first_met() else { return Ok(None) };
        let Some(script) = meter.without_share(|meter| reach.run_to(target, meter))? else {
            return Ok(None);
        };
        let waits = if internals::period(self.world) > 1 { LONGEST_WAIT } else { 0 };
        let arrives = |script: &Script| {
            meter.spend(script.ticks().into());
            target.is_met(self.world, &play(self.world, from, script, |_| {}))
        };
        let after =
            |wait| Script::new().then(wait, Buttons::NONE).iter().chain(script.iter()).collect();
        Ok((0..=waits).step_by(6).map(after).find(arrives))
    }
}
