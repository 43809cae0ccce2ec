//! The levels in order, built in or from a folder, and what the save says about them.

use crate::Error;
use crate::folder::{Origin, Rows};
use crate::level::Level;
use crate::save::Save;
use crate::workshop::Source;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use tilehop_core::Script;
use tilehop_formats::{Loader, Options, Replay};
use tilehop_runtime::format_time;

#[derive(Default)]
pub(crate) struct Campaign {
    levels: Vec<Entry>,
    regions: Vec<(String, Range<usize>)>,
    /// Flags changed the rules, so times cannot be compared with the saved ones.
    is_retuned: bool,
}

pub(crate) struct Entry {
    /// Its key in a save.
    pub(crate) id: String,
    /// As in "2-3".
    pub(crate) number: String,
    pub(crate) level: Arc<Level>,
    origin: Option<Origin>,
}

/// An entry that has no number yet.
pub(crate) struct Draft {
    pub(crate) id: String,
    pub(crate) level: Arc<Level>,
    pub(crate) origin: Option<Origin>,
}

impl Entry {
    pub(crate) fn coins_found(&self, save: &Save) -> u32 {
        save.levels.get(&self.id).map_or(0, |record| record.coins.min(self.level.coin_count()))
    }
}

impl Campaign {
    pub(crate) fn load(options: &Options) -> Result<Self, Error> {
        if options.level.is_some() {
            return Err(Error::bad_call("--level picks a level in a file, but no file was named"));
        }
        let loader = Loader::new(options).map_err(Error::bad_call)?;
        let mut rows = Rows::new();
        for region in tilehop_maps::CAMPAIGN {
            let drafts = region.levels.iter().map(|map| {
                let level = Level::from_text(&loader, map.id, map.text)?;
                Ok(Draft { id: map.id.to_owned(), level, origin: None })
            });
            rows.push((region.name.to_owned(), drafts.collect::<Result<_, Error>>()?));
        }
        Ok(Self::of(rows, options))
    }

    pub(crate) fn of(rows: Rows, options: &Options) -> Self {
        let is_retuned =
            options.tuning.is_some() || options.legend.is_some() || !options.set.is_empty();
        let mut campaign = Self { is_retuned, ..Self::default() };
        for ((name, drafts), first_digit) in rows.into_iter().zip(1..) {
            let start = campaign.levels.len();
            for (Draft { id, level, origin }, second_digit) in drafts.into_iter().zip(1..) {
                let number = format!("{first_digit}-{second_digit}");
                campaign.levels.push(Entry { id, number, level, origin });
            }
            campaign.regions.push((name, start..campaign.levels.len()));
        }
        campaign
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.levels.iter().all(|entry| entry.origin.is_none())
    }

    /// Reads a folder's level again, as it may have been edited, and returns its files to watch.
    pub(crate) fn reopen(&mut self, index: usize) -> Option<Result<Source, Error>> {
        let Origin { file, options } = self.levels[index].origin.as_ref()?;
        Some(Source::open(file.clone(), options.clone()?).map(|(source, level)| {
            self.replace(index, level);
            source
        }))
    }

    pub(crate) fn replace(&mut self, index: usize, level: Arc<Level>) {
        self.levels[index].level = level;
    }

    /// The files that its levels are read from.
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.levels.iter().filter_map(|entry| Some(&entry.origin.as_ref()?.file))
    }

    pub(crate) fn levels(&self) -> &[Entry] {
        &self.levels
    }

    /// Each world's name, and the indices of its levels.
    pub(crate) fn regions(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        self.regions.iter().map(|(name, levels)| (&**name, levels.clone()))
    }

    pub(crate) fn is_retuned(&self) -> bool {
        self.is_retuned
    }

    pub(crate) fn first_unfinished(&self, save: &Save) -> Option<usize> {
        self.levels.iter().position(|entry| !save.levels.contains_key(&entry.id))
    }

    /// A level opens when the one before it is finished.
    pub(crate) fn is_open(&self, index: usize, save: &Save) -> bool {
        let finished = |index: usize| save.levels.contains_key(&self.levels[index].id);
        index == 0 || finished(index - 1) || finished(index)
    }

    /// The saved best run, unless the level or the physics has changed under it.
    pub(crate) fn best_run(&self, index: usize, save: &Save) -> Option<Script> {
        let entry = &self.levels[index];
        let best = save.levels.get(&entry.id)?.best.as_ref()?;
        let script = Replay::parse(&best.replay).ok()?.script().clone();
        (script.ticks() == best.ticks && entry.level.is_won_by(&script)).then_some(script)
    }

    /// Coins found, and coins in all.
    pub(crate) fn coins(&self, save: &Save) -> (u32, u32) {
        let found = self.levels.iter().map(|entry| entry.coins_found(save)).sum();
        (found, self.levels.iter().map(|entry| entry.level.coin_count()).sum())
    }

    /// The sum of the best times, if every level has one.
    pub(crate) fn total_time(&self, save: &Save) -> Option<String> {
        let mut thousandths = 0;
        for (index, entry) in self.levels.iter().enumerate() {
            let ticks = self.best_run(index, save)?.ticks();
            thousandths +=
                u64::from(ticks) * 1000 / u64::from(entry.level.world.tuning().tick_rate());
        }
        Some(format_time(thousandths, 1000))
    }
}
