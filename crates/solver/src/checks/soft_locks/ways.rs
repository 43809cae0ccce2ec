//! The search for a way from one resting place to a better one.

use rustc_hash::FxHashSet;
use tilehop_core::{Cell, Script, Simulation, State, Status};

use super::floors::FloorId;
use super::trial::{Trial, Trials};
use crate::budget::{Meter, Stop};
use crate::search::{Grain, Guide, Judgement, Objective, Search};
use crate::target::play;

/// Where a run leads.
#[derive(Clone, Copy)]
pub struct Way {
    /// None for a win, a death, or a place that has a way out with more keys, items or doors.
    pub to: Option<FloorId>,
    /// Whether it holds only with the same keys, items and doors.
    pub is_own: bool,
}

/// Judges a state at rest: none if it will not do, and else as [`Way::to`].
pub type Accept<'a> = &'a (dyn Fn(&State) -> Option<Option<FloorId>> + Sync);

pub struct Finder<'a> {
    guide: Guide<'a>,
    accept: Accept<'a>,
    /// The latest runs. Neighbouring positions can mostly use the same.
    scripts: Vec<Script>,
    found: Option<Way>,
    /// Work that judging has done, and is not yet charged for.
    judged: Meter,
    /// The cells that the last search stood in.
    pub stood: FxHashSet<Cell>,
}

impl<'a> Finder<'a> {
    pub fn new(guide: Guide<'a>, accept: Accept<'a>) -> Self {
        let (scripts, stood) = Default::default();
        Self { guide, accept, scripts, found: None, judged: Meter::unlimited(), stood }
    }

    pub fn find(
        &mut self,
        trials: Trials<'_>,
        from: &State,
        grains: &[Grain],
        work: u64,
        meter: &mut Meter,
    ) -> Result<Option<Way>, Stop> {
        let (start, judged) = (Trial::new(from.clone()), self.judged.spent());
        self.stood.clear();
        for at in (0..self.scripts.len()).rev() {
            meter.charge(self.scripts[at].ticks().into())?;
            let end = play(&trials, &start, &self.scripts[at], |_| {});
            if let Some(way) = self.way_from(trials, &end) {
                self.scripts[at..].rotate_left(1);
                return Ok(Some(way));
            }
        }
        let mut search = Search::new(&trials, grains);
        search.root(start, 0);
        let node = Stop::unless_final(
            meter.share(work, |meter| search.run(&mut (trials, &mut *self), meter)),
        )?
        .flatten();
        meter.spend(self.judged.spent() - judged);
        self.scripts.extend(node.map(|node| search.trace(node).1));
        self.scripts.drain(..self.scripts.len().saturating_sub(4));
        Ok(node.and(self.found))
    }

    fn way_from(&mut self, trials: Trials<'_>, end: &Trial) -> Option<Way> {
        let mut rest = end.clone();
        trials.settle(&mut rest, &mut self.judged).then_some(())?;
        let to =
            if rest.state.status() == Status::Won { None } else { (self.accept)(&rest.state)? };
        Some(Way { to, is_own: rest.met_change })
    }
}

impl Objective<Trial> for (Trials<'_>, &mut Finder<'_>) {
    fn rank(&mut self, state: &State, meter: &mut Meter) -> Result<i64, Stop> {
        self.1.guide.rank(state, meter)
    }

    fn judge(&mut self, trial: &Trial, _: u32) -> Judgement {
        let (trials, finder) = self;
        if trial.strayed {
            return Judgement::Drop;
        }
        if trial.state.status() != Status::Won && !trial.state.player.is_grounded() {
            return Judgement::Keep(0);
        }
        finder.stood.insert(trials.world().player_rect(&trial.state).feet_cell());
        finder.found = finder.way_from(*trials, trial);
        Judgement::found_if(finder.found.is_some())
    }
}
