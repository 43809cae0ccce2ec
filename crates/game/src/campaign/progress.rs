//! What a save says about a campaign: which levels are open, the best runs and the totals.

use super::Campaign;
use crate::save::Save;
use std::ops::Range;
use tilehop_core::Script;
use tilehop_formats::Replay;

/// How much of something the player has, and how much there is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Share {
    pub(crate) got: u32,
    pub(crate) all: u32,
}

impl Share {
    pub(crate) fn is_whole(self) -> bool {
        self.got >= self.all
    }

    fn add(&mut self, got: impl Into<u32>, all: impl Into<u32>) {
        self.got = self.got.saturating_add(got.into());
        self.all = self.all.saturating_add(all.into());
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.got, self.all)
    }
}

/// What the player has done in some levels.
#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) finished: Share,
    pub(crate) coins: Share,
    /// The levels whose best time is within par, of those that have a par.
    pub(crate) pars: Share,
    pub(crate) deaths: u32,
    /// The sum of the best times of the levels that are not optional, if each has one.
    pub(crate) milliseconds: Option<u64>,
}

impl Campaign {
    pub(crate) fn is_finished(&self, index: usize, save: &Save) -> bool {
        save.levels.contains_key(&self.levels[index].id)
    }

    /// The levels of `range` that are not optional.
    fn required(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
        range.filter(|&index| !self.levels[index].is_optional)
    }

    /// The level that follows a win. After the last comes the ending.
    pub(crate) fn after(&self, index: usize) -> Option<usize> {
        self.required(index + 1..self.levels.len()).next()
    }

    /// A level that must be finished before this one opens. An optional level waits for the rest of
    /// its world, and any other for the last one before it that is not optional.
    pub(crate) fn waits_for(&self, index: usize, save: &Save) -> Option<usize> {
        let is_unfinished = |&index: &usize| !self.is_finished(index, save);
        let awaited = match self.levels[index].is_optional {
            true => self.required(self.region_of(index)).find(is_unfinished),
            false => self.required(0..index).next_back().filter(is_unfinished),
        };
        awaited.filter(|_| is_unfinished(&index))
    }

    pub(crate) fn is_open(&self, index: usize, save: &Save) -> bool {
        self.waits_for(index, save).is_none()
    }

    /// The optional level of the world that has this level.
    pub(crate) fn optional_beside(&self, index: usize) -> Option<usize> {
        self.region_of(index).find(|&other| self.levels[other].is_optional)
    }

    /// Where to continue: on the way to the ending, and after that in the optional levels.
    pub(crate) fn first_unfinished(&self, save: &Save) -> Option<usize> {
        let all = 0..self.levels.len();
        self.required(all.clone()).chain(all).find(|&index| !self.is_finished(index, save))
    }

    pub(crate) fn has_reached_the_ending(&self, save: &Save) -> bool {
        let last = self.required(0..self.levels.len()).next_back();
        last.is_some_and(|index| self.is_finished(index, save))
    }

    /// The fastest saved run that wins the level as it is now.
    pub(crate) fn best_run(&self, index: usize, save: &Save) -> Option<Script> {
        let entry = &self.levels[index];
        let replays = save.levels.get(&entry.id)?.runs().flat_map(|run| Replay::parse(&run.replay));
        replays
            .filter_map(|it| entry.slot.level().timed_part(it.script()))
            .min_by_key(Script::ticks)
    }

    pub(crate) fn coins(&self, levels: Range<usize>, save: &Save) -> Share {
        let mut coins = Share::default();
        for entry in &self.levels[levels] {
            let all = entry.slot.facts().coin_count;
            coins.add(save.levels.get(&entry.id).map_or(0, |record| record.coins.min(all)), all);
        }
        coins
    }

    /// This plays every best run through, so it is not for each frame.
    pub(crate) fn totals(&self, levels: Range<usize>, save: &Save) -> Totals {
        let coins = self.coins(levels.clone(), save);
        let mut totals = Totals { coins, milliseconds: Some(0), ..Totals::default() };
        for index in levels {
            let entry = &self.levels[index];
            let best = self.best_run(index, save).map(|run| run.ticks());
            let is_within_par = best.zip(entry.par()).is_some_and(|(best, par)| best <= par);
            totals.finished.add(self.is_finished(index, save), true);
            totals.pars.add(is_within_par, entry.par().is_some());
            totals.deaths = totals.deaths.saturating_add(save.deaths_in(&entry.id));
            if !entry.is_optional {
                let rate = u64::from(entry.slot.facts().tick_rate);
                let both = totals.milliseconds.zip(best);
                totals.milliseconds = both.map(|(sum, best)| sum + u64::from(best) * 1000 / rate);
            }
        }
        totals
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::{Draft, Slot};
    use crate::level::Level;

    /// Two worlds, `abX` and `cdY`, in which the capitals are optional.
    fn campaign() -> Campaign {
        let level = Level::set_piece("P.G\n###");
        let draft =
            |id: char| Draft { id: id.into(), slot: Slot::holding(level.clone()), origin: None };
        let rows = ["abX", "cdY"].map(|ids| (String::new(), ids.chars().map(draft).collect()));
        let mut campaign = Campaign::of(rows.into(), &Default::default());
        campaign.levels.iter_mut().for_each(|it| it.is_optional = "XY".contains(&it.id));
        campaign
    }

    #[test]
    fn an_optional_level_waits_for_its_world_and_blocks_nothing() {
        let campaign = campaign();
        let id = |index: usize| &*campaign.levels[index].id;
        for (finished, open, next, has_ended) in [
            ("", "a", Some("a"), false),
            ("a", "ab", Some("b"), false),
            ("b", "abc", Some("a"), false),
            ("ab", "abXc", Some("c"), false),
            ("abc", "abXcd", Some("d"), false),
            ("abcd", "abXcdY", Some("X"), true),
            ("abXcd", "abXcdY", Some("Y"), true),
            ("abXcdY", "abXcdY", None, true),
        ] {
            let mut save = Save::default();
            save.levels.extend(finished.chars().map(|id| (id.into(), Default::default())));
            let opened: String = (0..6).filter(|&it| campaign.is_open(it, &save)).map(id).collect();
            assert_eq!(opened, open, "after {finished}");
            assert_eq!(campaign.first_unfinished(&save).map(id), next, "after {finished}");
            assert_eq!(campaign.has_reached_the_ending(&save), has_ended, "after {finished}");
        }
        let onward: Vec<_> = (0..6).map(|index| campaign.after(index).map_or("end", id)).collect();
        assert_eq!(onward, ["b", "c", "c", "d", "end", "end"]);
    }
}
