//! The levels in order, built in or from a folder.

mod progress;
mod slot;

pub(crate) use progress::{Share, Totals};
pub(crate) use slot::Slot;

use crate::Error;
use crate::level::Level;
use crate::workshop::Source;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use tilehop_core::Ticks;
use tilehop_formats::{Loader, Options};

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
    pub(crate) slot: Slot,
    /// A hard extra, which never blocks the way on.
    pub(crate) is_optional: bool,
    /// 0 if it has no par.
    par_seconds: u32,
    origin: Option<Origin>,
}

/// Where a level of a folder is read from.
pub(crate) struct Origin {
    pub(crate) file: PathBuf,
    /// How to read it again. None if it came with the program, and so cannot change.
    pub(crate) options: Option<Options>,
}

/// Each row's name and levels.
pub(crate) type Rows = Vec<(String, Vec<Draft>)>;

/// An entry that has no number yet.
pub(crate) struct Draft {
    pub(crate) id: String,
    pub(crate) slot: Slot,
    pub(crate) origin: Option<Origin>,
}

impl Entry {
    /// As in "2-3  Upwelling".
    pub(crate) fn name(&self) -> String {
        format!("{}  {}", self.number, self.slot.facts().title)
    }

    /// A fair time for a good player.
    pub(crate) fn par(&self) -> Option<Ticks> {
        (self.par_seconds > 0).then(|| self.par_seconds * self.slot.facts().tick_rate)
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
                let loader = loader.clone();
                let read = move || Level::from_text(&loader, map.id, map.text);
                // Flags may make a level unreadable, which must be said at once.
                let slot = match *options == Options::default() {
                    true => Slot::reading(move || read().expect("the built-in levels are valid")),
                    false => Slot::holding(read()?),
                };
                Ok(Draft { id: map.id.to_owned(), slot, origin: None })
            });
            rows.push((region.name.to_owned(), drafts.collect::<Result<_, Error>>()?));
        }
        let mut campaign = Self::of(rows, options);
        let maps = tilehop_maps::CAMPAIGN.iter().flat_map(|region| region.levels);
        for (entry, map) in campaign.levels.iter_mut().zip(maps) {
            (entry.is_optional, entry.par_seconds) = (map.optional, map.par_seconds);
        }
        Ok(campaign)
    }

    pub(crate) fn of(rows: Rows, options: &Options) -> Self {
        let is_retuned =
            options.tuning.is_some() || options.legend.is_some() || !options.set.is_empty();
        let mut campaign = Self { is_retuned, ..Self::default() };
        for ((name, drafts), first_digit) in rows.into_iter().zip(1..) {
            let start = campaign.levels.len();
            for (Draft { id, slot, origin }, second_digit) in drafts.into_iter().zip(1..) {
                let number = format!("{first_digit}-{second_digit}");
                let (is_optional, par_seconds) = (false, 0);
                campaign.levels.push(Entry { id, number, slot, is_optional, par_seconds, origin });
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
        self.levels[index].slot = Slot::holding(level);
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

    /// The levels of the world that has this one.
    fn region_of(&self, index: usize) -> Range<usize> {
        self.regions().map(|region| region.1).find(|it| it.contains(&index)).unwrap_or_default()
    }
}
