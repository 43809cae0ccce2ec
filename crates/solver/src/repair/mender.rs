//! The search for a repair: one fault after another, and for each, more and more changes.

use tilehop_core::World;

use super::edit::apply;
use super::ideas::{Idea, Ideas, fewer_than};
use super::site::{Probe, Site};
use super::trial::{Fault, Trial};
use super::{Brief, Edit, Maker, Repair};
use crate::budget::{Meter, Stop};
use crate::prover::work_for;
use crate::{Options, Verdict};

/// One fault gets at most so many rounds of changes, of which all but the last only get nearer.
const MOST_ROUNDS: usize = 6;
/// How many of the changes that got nearer are built on.
const LEADS: usize = 3;
/// How many changes the envelope is asked about in one pass.
const MOST_IDEAS: usize = 4_000;
/// Each pass: whether it cuts doorways, how many changes it probes, and how patiently. A hasty probe
/// tries only plain leaps, so what it finds is easy to play.
const PASSES: [(bool, usize, u64); 3] =
    [(false, 160, 40_000), (false, 30, 400_000), (true, 30, 100_000)];
/// So many whole checks may go into finding a repair that has no tight jump, or any repair.
const CHECKS_FOR_A_BETTER: usize = 5;
const MOST_CHECKS: usize = 16;

pub struct Mender<'a, M> {
    maker: &'a M,
    original: &'a World,
    options: Options,
    brief: Brief<'a>,
    /// The most work for the check of one changed level.
    check_work: u64,
}

/// Changes that got the player nearer, after those of the faults before.
struct Lead {
    edits: Vec<Edit>,
    distance: u32,
    cost: u32,
}

/// What one round has come to.
#[derive(Default)]
struct Round {
    best: Option<Trial>,
    checks: usize,
    checked: Vec<Vec<Edit>>,
    leads: Vec<Lead>,
    is_over: bool,
}

impl<'a, M: Maker> Mender<'a, M> {
    pub fn new(maker: &'a M, original: &'a World, options: &Options, brief: Brief<'a>) -> Self {
        let options = options.clone().quick(false).deadly_spawns(true);
        Self { maker, original, options, brief, check_work: u64::MAX }
    }

    pub fn run(mut self, meter: &mut Meter) -> Repair {
        let first = self.check(Vec::new(), self.original.clone(), meter);
        self.check_work = work_for(self.original, 20_000_000, 1_000).max(4 * meter.spent());
        let mut now = first.clone();
        let stopped = self.mend_all(&mut now, meter).err().map(Stop::reason);
        // Those may be the changes' own doing.
        let now = if first.faults == [Fault::Impossible] && now.has_traps() { first } else { now };
        let is_mended = now.faults.is_empty() && now.is_settled();
        let Trial { mut edits, world, report, .. } = now;
        edits.sort_by_key(Edit::cell);
        Repair { edits, world, report, is_mended, stopped: stopped.filter(|_| !is_mended) }
    }

    fn mend_all(&self, now: &mut Trial, meter: &mut Meter) -> Result<(), Stop> {
        let (mut given_up, mut last) = (0, None);
        while let Some(fault) = now.faults.get(given_up) {
            match self.mend(now, fault, meter)? {
                Some(better) => last = Some(std::mem::replace(now, better)),
                None => given_up += 1,
            }
        }
        let Some(before) = last else { return Ok(()) };
        while let Some(smaller) = self.shrink(now, &before, meter)? {
            *now = smaller;
        }
        Ok(())
    }

    /// A repair that is as good with one change fewer.
    fn shrink(
        &self,
        now: &Trial,
        before: &Trial,
        meter: &mut Meter,
    ) -> Result<Option<Trial>, Stop> {
        let quick = self.options.clone().quick(true);
        for edits in fewer_than(&now.edits, self.original.stage(), self.brief.may_edit) {
            meter.look()?;
            let Some(world) = apply(self.original, &edits) else { continue };
            // To prove that it fails could take long, and would be of no use.
            let (game, work) = (self.maker.make(world.clone()), work_for(&world, 2_000_000, 50));
            let verdict = meter.capped(work, |meter| M::report(&game, &quick, meter)).verdict;
            if matches!(verdict, Verdict::Finishable(_) | Verdict::NoGoal) {
                let trial = self.check(edits, world, meter);
                if trial.improves_on(before) && trial.faults.len() <= now.faults.len() {
                    return Ok(Some(trial));
                }
            }
        }
        Ok(None)
    }

    /// The whole check, unless the level is impossible: that is all that it could then say.
    fn check(&self, edits: Vec<Edit>, world: World, meter: &mut Meter) -> Trial {
        let (game, allow) = (self.maker.make(world.clone()), self.brief.allow);
        meter.capped(self.check_work, |meter| {
            let report = M::report(&game, &self.options.clone().quick(true), meter);
            let quick = Trial::new(edits, world, report, allow);
            if !quick.faults.is_empty() || matches!(quick.report.verdict, Verdict::Undecided(_)) {
                return quick;
            }
            Trial::new(quick.edits, quick.world, M::report(&game, &self.options, meter), allow)
        })
    }

    /// The level of `now` with that fault mended, if a way is found.
    fn mend(&self, now: &Trial, fault: &Fault, meter: &mut Meter) -> Result<Option<Trial>, Stop> {
        let faulty = self.maker.make(now.world.clone());
        let mut leads = vec![Lead { edits: now.edits.clone(), distance: u32::MAX, cost: 0 }];
        for nth in 0..MOST_ROUNDS {
            let mut sites = Vec::new();
            for lead in leads {
                let Some(world) = apply(self.original, &lead.edits) else { continue };
                let site = Site::<M>::of(&self.maker.make(world.clone()), (&faulty, fault), meter)?;
                sites.push((lead, world, site));
            }
            let mut round = Round::default();
            // Patience is spent only where it can save the first change more.
            for pass in PASSES.into_iter().filter(|pass| nth == 0 || pass.2 < PASSES[1].2) {
                for (lead, world, site) in &sites {
                    let ended = self.try_pass((now, lead), (world, site), pass, &mut round, meter);
                    if ended.is_err() || round.is_over {
                        return round.best.map_or(ended.map(|()| None), |best| Ok(Some(best)));
                    }
                }
                if round.best.is_some() {
                    return Ok(round.best);
                }
            }
            leads = round.leads;
            leads.sort_by_key(|lead| lead.distance + 2 * lead.cost);
            leads.dedup_by_key(|lead| lead.edits.last().map(Edit::cell));
            leads.truncate(LEADS);
        }
        Ok(None)
    }

    fn try_pass(
        &self,
        (now, lead): (&Trial, &Lead),
        (world, site): (&World, &Site<M>),
        (cuts_doorways, most, patience): (bool, usize, u64),
        round: &mut Round,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let is_new = |cell| lead.edits.iter().all(|edit| edit.cell() != cell);
        let may_edit = |cell| (self.brief.may_edit)(cell) && is_new(cell);
        let ideas = Ideas::new(world, &site.ways, site.stands(world), may_edit);
        let ideas = if cuts_doorways { ideas.doorways() } else { ideas.singles() };
        let is_unmoved = |idea: &&Idea| {
            let stop = |edit: &Edit| match *edit {
                Edit::Stop { platform, stop, .. } => Some((platform, stop)),
                Edit::Tile { .. } => None,
            };
            stop(&idea.edits[0]).is_none_or(|new| lead.edits.iter().all(|it| stop(it) != Some(new)))
        };
        let (mut probes, mut too_little) = (0, Vec::new());
        let probe = |idea: &Idea, changed: World, round: &mut Round, meter: &mut Meter| {
            let (game, edits) =
                (self.maker.make(changed.clone()), [&lead.edits[..], &idea.edits].concat());
            match site.probe(&game, idea.edits[0].cell(), patience, meter)? {
                Probe::Through => self.weigh(now, edits, changed, round, meter),
                Probe::Stopped { distance } if distance < site.distance.min(lead.distance) => {
                    round.leads.push(Lead { edits, distance, cost: lead.cost + idea.cost });
                }
                Probe::Stopped { .. } => {}
            }
            Ok(())
        };
        for idea in ideas.iter().filter(is_unmoved).take(MOST_IDEAS) {
            meter.charge(work_for(world, 0, 1) / 4)?;
            let Some(changed) = apply(world, &idea.edits) else { continue };
            if site.may_be_mended(&changed, meter)? {
                probe(idea, changed, round, meter)?;
                probes += 1;
            } else if too_little.len() < most / 2 && patience < PASSES[1].2 {
                too_little.push(idea);
            }
            if round.is_over || probes == most {
                break;
            }
        }
        // These cannot mend it, but may be the first of several that do.
        for idea in too_little {
            if round.best.is_none() {
                apply(world, &idea.edits).map_or(Ok(()), |it| probe(idea, it, round, meter))?;
            }
        }
        Ok(())
    }

    /// Gives the whole check to a change that a probe got through.
    fn weigh(
        &self,
        now: &Trial,
        edits: Vec<Edit>,
        world: World,
        round: &mut Round,
        meter: &mut Meter,
    ) {
        if round.checked.contains(&edits) {
            return;
        }
        round.checked.push(edits.clone());
        let trial = self.check(edits, world, meter);
        // A level that is still impossible costs little to check.
        round.checks += usize::from(trial.faults != [Fault::Impossible]);
        let is_best = round.best.as_ref().is_none_or(|best| trial.blemishes() < best.blemishes());
        if trial.improves_on(now) && is_best {
            round.best = Some(trial);
        }
        let ([faults, spawns, jumps], best) = (now.blemishes(), round.best.as_ref());
        let is_clean = |it: &Trial| {
            it.blemishes()
                .iter()
                .zip([faults - 1, spawns, jumps])
                .all(|(&count, most)| count <= most)
        };
        let most = if best.is_some() { CHECKS_FOR_A_BETTER } else { MOST_CHECKS };
        round.is_over = best.is_some_and(is_clean) || round.checks >= most;
    }
}
