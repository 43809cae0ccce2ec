//! The pickups that the survey did not take. Each gets a run, or a proof that there is none.

use tilehop_core::{Cell, Feature, State, World, internals};

use super::survey::Survey;
use crate::budget::{Meter, Stop};
use crate::envelope::{Envelope, Extent, Keys};
use crate::grid::cells_with;
use crate::parallel;
use crate::proofs::{Bare, Proofs, Views};
use crate::prover::Seeker;
use crate::search::{Guide, Judgement};
use crate::target::Target;

/// More open pickups than this share their searches.
const MOST_SEARCHES: usize = 64;
/// How many of the survey's states a search starts from.
const CAMPS: usize = 16;

const QUICK_SHARE: u64 = 50_000;

/// The pickups that no run was found to, and how the search ended.
type Searched = (Vec<Cell>, Result<(), Stop>);

pub struct Pickups<'a> {
    world: &'a World,
    from: &'a State,
    camps: &'a [State],
    pub open: Vec<Cell>,
    pub lost: Vec<Cell>,
    has_begun: bool,
}

impl<'a> Pickups<'a> {
    pub fn new(world: &'a World, from: &'a State, survey: &'a Survey) -> Self {
        let all = cells_with(world.stage(), Feature::is_pickup);
        let open = all.filter(|&cell| !survey.taken.contains(cell)).collect();
        Self { world, from, camps: &survey.camps, open, lost: Vec::new(), has_begun: false }
    }

    /// Settles what it can with about `work` for each search, and for the proofs.
    pub fn advance(&mut self, work: u64, meter: &mut Meter) -> Result<(), Stop> {
        let (world, from) = (self.world, self.from);
        if !std::mem::replace(&mut self.has_begun, true) {
            self.sort_quickly(meter)?;
        }
        let groups = self.open.chunks(self.open.len().div_ceil(MOST_SEARCHES).max(1));
        let results = parallel::map(groups, meter, |group, meter| {
            self.search(group, |open| Guide::to(world, open.iter().copied()), work, meter)
        });
        let can_go_on = self.keep_open(results)?;
        if self.open.is_empty() {
            return Ok(());
        }

        let bare = Bare::new(world, self.open.iter().copied().map(Target::Pickup).collect());
        let views = Views::default();
        let mut proofs = Proofs::new(&bare, &views, from);
        proofs.advance(work.saturating_mul(4), meter, |bound, meter| {
            self.lost
                .extend(self.open.extract_if(.., |&mut cell| !bound.meets(Target::Pickup(cell))));
            for cell in self.open.clone() {
                if bound.real_run(world, from, Target::Pickup(cell), meter)?.is_some() {
                    self.open.retain(|&other| other != cell);
                }
            }
            Ok(self.open.is_empty().then_some(()))
        })?;
        // The timed sweep always has an answer, unless it is too large.
        let is_hopeless = !self.open.is_empty() && !can_go_on && proofs.is_spent();
        if is_hopeless { Err(Stop::Memory) } else { Ok(()) }
    }

    /// Most are far out of reach, or a step from where the survey went.
    fn sort_quickly(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let world = self.world;
        if self.open.is_empty() {
            return Ok(());
        }
        let envelope = Envelope::of(world, self.from, Keys::Counted, Extent::Whole, meter);
        if let Some(envelope) = Stop::unless_final(envelope)? {
            self.lost
                .extend(self.open.extract_if(.., |&mut cell| !envelope.pickups.contains(cell)));
        }
        let results = parallel::map(self.open.chunks(1), meter, |one, meter| {
            meter.look().map_or_else(
                |stop| (one.to_vec(), Err(stop)),
                |()| self.search(one, |_| Guide::straight(world, one[0]), QUICK_SHARE, meter),
            )
        });
        self.keep_open(results).map(drop)
    }

    /// Returns whether more work could take any search further.
    fn keep_open(&mut self, results: Vec<Searched>) -> Result<bool, Stop> {
        self.open = results.iter().flat_map(|(open, _)| open).copied().collect();
        results.into_iter().try_fold(false, |can_go_on, (_, ended)| {
            Stop::unless_final(ended).map(|_| can_go_on || ended == Err(Stop::Share))
        })
    }

    /// Those of `group` that no run was found to, and why.
    fn search(
        &self,
        group: &[Cell],
        guide: impl Fn(&[Cell]) -> Guide<'a>,
        work: u64,
        meter: &mut Meter,
    ) -> Searched {
        let (world, mut open) = (self.world, group.to_vec());
        let mut search = |meter: &mut Meter| {
            while let Some(&first) = open.first() {
                meter.charge((open.len() + self.camps.len()) as u64 / 8)?;
                let distance = |camp: &&State| {
                    let cell = world.player_rect(camp).feet_cell();
                    // What is above can be fallen from.
                    (cell.column - first.column).abs()
                        + (cell.row - first.row).abs()
                        + 2 * i32::from(cell.row > first.row)
                };
                let mut camps: Vec<&State> = self.camps.iter().collect();
                if camps.len() > CAMPS {
                    camps.select_nth_unstable_by_key(CAMPS, distance);
                }
                let roots = camps.into_iter().take(CAMPS).chain([self.from]).cloned();
                let takes_one = internals::takes_any(world.stage(), &open);
                let judge = |state: &State| Judgement::found_if(takes_one(state));
                let mut seeker = Seeker::new(world, roots, guide(&open), judge);
                let Some(run) = meter.share(work, |meter| seeker.run(meter))? else { break };
                open.retain(|&cell| !world.is_spent(&run.end, cell));
            }
            Ok(())
        };
        let ended = search(meter);
        (open, ended)
    }
}
