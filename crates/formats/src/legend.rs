//! Legend files, which say what a level's characters, tiles, layers and objects stand for.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tilehop_core::{Cell, Feature, Object, Tile};

use crate::error::{Error, shown};
use crate::finding::{Finding, Source, quoted};
use crate::header::{Entry, Header, Traveller, Written, entries};
use crate::limits::Allowance;
use crate::meaning::{Meaning, Phrase};
use crate::settings::Settings;
use crate::store::Store;
use crate::{disk, syntax};

/// A TOML table of meanings, with their places in the file.

#[derive(Clone, Debug, Default)]
pub(crate) struct Legend {
    /// What notes call it.
    pub name: String,
    /// Whether it was found near the level, not asked for.
    pub found: bool,
    /// Whether it is an empty one, and the level is read in order to draft another.
    pub is_drafted: bool,
    pub characters: HashMap<char, Meaning>,
    pub tiles: Numbers,
    /// An LDtk IntGrid's values.
    pub values: Numbers,
    pub value_names: Names,
    pub layers: Names,
    pub objects: Names,
    /// As the editor counts cells.
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// What it says as a header would, for each level that does not say otherwise.
    pub settings: Settings,
    pub travellers: Vec<Traveller>,
    /// Its `[[object]]` tables.
    pub placed: Vec<(Object, Option<Source>)>,
}

/// Meanings by name, in any letter case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    plain: HashMap<String, Phrase>,
    /// Those written `Door[locked]` or `Item[type=key]`: the property, its value, and the meaning.
    narrowed: HashMap<String, Vec<(String, Option<String>, Phrase)>>,
}

impl Names {
    /// `has` says whether its bearer has a property that is set, or has that value.
    pub fn get(&self, name: &str, has: impl Fn(&str, Option<&str>) -> bool) -> Option<&Phrase> {
        if self.plain.is_empty() {
            return None;
        }
        let name = name.trim().to_lowercase();
        let narrowed = self.narrowed.get(&name).into_iter().flatten();
        let fitting = narrowed.filter(|(property, value, _)| has(property, value.as_deref()));
        let narrowest = fitting.min_by_key(|(_, value, _)| value.is_none());
        narrowest.map(|found| &found.2).or(self.plain.get(&name))
    }

    fn add(&mut self, name: &str, meaning: Phrase) -> Result<(), String> {
        let key = name.trim().to_lowercase();
        if let Some((name, test)) = key.strip_suffix(']').and_then(|key| key.split_once('[')) {
            let (property, value) = test.split_once('=').unzip();
            let all = self.narrowed.entry(name.trim().to_owned()).or_default();
            if all.len() == 100 {
                return Err(format!("{} is narrowed in more than 100 ways", quoted(name)));
            }
            let value = value.map(|value| value.trim().to_owned());
            all.push((property.unwrap_or(test).to_owned(), value, meaning.clone()));
        }
        match self.plain.insert(key, meaning) {
            Some(_) => {
                Err(format!("{} is given twice; letter case makes no difference", quoted(name)))
            }
            None => Ok(()),
        }
    }
}

/// Meanings by number, under the name of a tileset or layer, or under none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Numbers(HashMap<String, HashMap<i64, Phrase>>, usize);

impl Numbers {
    const MOST: usize = 200_000;

    /// The meanings for one tileset or layer; `""` for those that name none.
    pub fn of(&self, owner: &str) -> Option<&HashMap<i64, Phrase>> {
        self.0.get(&owner.to_lowercase())
    }

    /// Reads `7`, `0-8`, `1, 4-6` or `terrain:7`. The narrowest range that holds a number wins.
    fn add_all<'a>(
        &mut self,
        entries: Vec<Entry<'a>>,
        mut other: impl FnMut(&Entry) -> Result<(), String>,
    ) -> Result<(), Finding> {
        let mut ranges = Vec::new();
        for entry in &entries {
            let (owner, numbers) = entry.key.rsplit_once(':').unwrap_or(("", entry.key));
            match numbers.split(',').map(range).collect::<Option<Vec<_>>>() {
                Some(found) => ranges.extend(found.into_iter().map(|range| (range, owner, entry))),
                None => other(entry).map_err(|message| entry.fault(message))?,
            }
        }
        ranges.sort_by_key(|(range, ..)| std::cmp::Reverse(range.end().abs_diff(*range.start())));
        for (range, owner, entry) in ranges {
            self.1 = self
                .1
                .saturating_add(range.end().abs_diff(*range.start()) as usize)
                .saturating_add(1);
            if self.1 > Self::MOST {
                return Err(
                    entry.fault(format!("the legend names more than {} numbers", Self::MOST))
                );
            }
            self.0
                .entry(owner.trim().to_lowercase())
                .or_default()
                .extend(range.map(|number| (number, entry.phrase.clone())));
        }
        Ok(())
    }
}

fn range(text: &str) -> Option<RangeInclusive<i64>> {
    let text = text.trim();
    let dash = || {
        text.char_indices()
            .skip(1)
            .find(|&(_, c)| c == '-')
            .map(|(at, _)| (&text[..at], &text[at + 1..]))
    };
    let (first, last) = text.split_once("..").or_else(dash).unwrap_or((text, text));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|range| !range.is_empty())
}

impl Legend {
    pub fn load(path: &Path, store: &Store) -> Result<Self, Error> {
        let name =
            format!("the legend {}", quoted(&shown(path.file_name().unwrap_or_default().as_ref())));
        let mut legend = store.reading("legend", path, Self::parse)?;
        legend.settings.tuning.came_from(&name);
        Ok(Self { name, ..legend })
    }

    pub fn parse(text: &str) -> Result<Self, Finding> {
        if text.trim_start().starts_with('{') {
            return Self::parse_vglc(text);
        }
        let mut written = Written::parse(text, 0..text.len())?;
        let cell = |[column, row]: [i32; 2]| Cell::new(column, row);
        let goal = written.goal.take_if(|goal| goal.get_ref().is_array()).map(|goal| {
            let place = Source::in_file(text, goal.span());
            let fault = |_| Finding::unreadable("goal must be [column, row]").with_source(place);
            goal.into_inner().try_into().map(cell).map_err(fault)
        });
        let start = written.start.take().map(|start| cell(start.into_inner()));
        let [tiles, values, layers, objects] =
            [&mut written.tiles, &mut written.values, &mut written.layers, &mut written.objects]
                .map(std::mem::take);
        let Header { settings, legend: characters, travellers, objects: placed, faults } =
            Header::of(written, text, 0)?;
        faults.into_iter().next().map_or(Ok(()), Err)?;
        let mut legend = Self {
            characters,
            start,
            goal: goal.transpose()?,
            settings,
            placed,
            travellers: travellers.into_iter().map(|placed| placed.0).collect(),
            ..Self::default()
        };
        legend.tiles.add_all(entries(&tiles, text, 0, Phrase::parse)?, |entry| {
            Err(format!("{} is not a tile: write 7, \"0-8\" or \"tileset:7\"", quoted(entry.key)))
        })?;
        let value_names = &mut legend.value_names;
        legend.values.add_all(entries(&values, text, 0, Phrase::parse)?, |entry| {
            value_names.add(entry.key, entry.phrase.clone())
        })?;
        for (table, names) in [(&layers, &mut legend.layers), (&objects, &mut legend.objects)] {
            for entry in entries(table, text, 0, Phrase::parse)? {
                names
                    .add(entry.key, entry.phrase.clone())
                    .map_err(|message| entry.fault(message))?;
            }
        }
        Ok(legend)
    }

    /// Whether it says where the goal is, so that none need be guessed.
    pub fn has_goal(&self) -> bool {
        self.goal.is_some() || self.settings.edges().goal.is_some()
    }

    /// The Video Game Level Corpus lists each character's tags, or only the solid characters.
    fn parse_vglc(text: &str) -> Result<Self, Finding> {
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Vglc {
            tiles: BTreeMap<char, Vec<String>>,
            solid: Vec<char>,
        }
        Allowance::new("bytes of legend", syntax::MAX_TOML_BYTES as u64).spend(text.len() as u64)?;
        let Vglc { tiles, solid } = syntax::json(text)?;
        let tagged = tiles.into_iter().map(|(character, tags)| (character, meaning_of_tags(&tags)));
        let mut characters: HashMap<_, _> =
            solid.into_iter().map(|character| (character, Meaning::SOLID)).chain(tagged).collect();
        if characters.is_empty() {
            return Err(Finding::unreadable(
                "a JSON legend needs \"tiles\", with each character's tags",
            ));
        }
        // Some of the corpus's legends leave out its usual character for air.
        characters.entry('-').or_insert(Meaning::AIR);
        Ok(Self { characters, ..Self::default() })
    }

    /// The nearest legend: the level's own, then one in its folder or a folder above. Every place
    /// that was tried is added to `tried`.
    pub fn find(
        level: &Path,
        store: &Store,
        tried: &mut Vec<PathBuf>,
    ) -> Result<Option<Self>, Error> {
        let folder = store.identity(disk::folder_of(level));
        let shared = folder
            .ancestors()
            .flat_map(|folder| ["legend.toml", "legend.json"].map(|name| folder.join(name)));
        for path in [level.with_extension("legend.toml")].into_iter().chain(shared) {
            tried.push(path.clone());
            if store.has(&path) {
                return Self::load(&path, store).map(|legend| Some(Self { found: true, ..legend }));
            }
        }
        Ok(None)
    }

    /// The VGLC legends beside a level or one folder up. They have no fixed name.
    pub fn vglc_near(level: &Path, store: &Store) -> Vec<(PathBuf, Self)> {
        let folder = disk::folder_of(level);
        ([folder.to_owned(), folder.join("..")].iter())
            .flat_map(|folder| {
                store.files_in(folder, 1 << 14, |path| disk::extension(path) == "json")
            })
            .filter_map(|path| Some((path.clone(), Self::load(&path, store).ok()?)))
            .collect()
    }
}

fn meaning_of_tags(tags: &[String]) -> Meaning {
    let has = |any: &[&str]| {
        tags.iter().any(|tag| any.iter().any(|wanted| tag.eq_ignore_ascii_case(wanted)))
    };
    if has(&["enemy"]) {
        return Meaning::ENEMY;
    }
    let tile = match () {
        () if has(&["hazard", "damaging"]) && !has(&["cannon"]) => Feature::Spikes.into(),
        () if has(&["question block"]) => Feature::CoinBlock.into(),
        () if has(&["solid", "null"]) => Tile::SOLID,
        () if has(&["solidtop"]) => Tile::ONE_WAY,
        () if has(&["climbable"]) => Tile::LADDER,
        () if has(&["coin", "collectable", "pickupable"]) => Feature::Coin.into(),
        () if has(&["goal", "exit"]) => Feature::Goal.into(),
        () if has(&["water"]) => Tile::WATER,
        () => Tile::AIR,
    };
    let unmodelled = has(&["moving", "openable", "diggable", "breakable"]);
    Meaning { start: has(&["spawn"]), unmodelled, ..tile.into() }
}
