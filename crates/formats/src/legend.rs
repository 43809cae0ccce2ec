//! Legend files, which say what a level's characters, tiles, layers and objects stand for.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use tilehop_core::{Cell, Feature, Tile};
use toml::Spanned;

use crate::error::{Error, shown};
use crate::finding::{Finding, Source, quoted};
use crate::limits::Allowance;
use crate::meaning::Meaning;
use crate::{disk, syntax};

/// A TOML table of meanings, with their places in the file.
pub(crate) type MeaningTable = BTreeMap<Spanned<String>, Spanned<String>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Legend {
    /// What notes call it.
    pub name: String,
    /// Whether it was found near the level, not asked for.
    pub found: bool,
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
    pub open_top: Option<bool>,
}

/// Meanings by name, in any letter case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names(HashMap<String, Meaning>);

impl Names {
    pub fn get(&self, name: &str) -> Option<Meaning> {
        if self.0.is_empty() { None } else { self.0.get(&name.trim().to_lowercase()).copied() }
    }

    fn add(&mut self, name: &str, meaning: Meaning) -> Result<(), String> {
        match self.0.insert(name.trim().to_lowercase(), meaning) {
            Some(_) => {
                Err(format!("{} is given twice; letter case makes no difference", quoted(name)))
            }
            None => Ok(()),
        }
    }
}

/// Meanings by number, under the name of a tileset or layer, or under none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Numbers(HashMap<String, HashMap<i64, Meaning>>, usize);

impl Numbers {
    const MOST: usize = 200_000;

    /// The meanings for one tileset or layer; `""` for those that name none.
    pub fn of(&self, owner: &str) -> Option<&HashMap<i64, Meaning>> {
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
                .extend(range.map(|number| (number, entry.meaning)));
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

struct Entry<'a> {
    key: &'a str,
    meaning: Meaning,
    text: &'a str,
    span: std::ops::Range<usize>,
}

impl Entry<'_> {
    fn fault(&self, message: String) -> Finding {
        Finding::unreadable(message).with_source(Source::in_file(self.text, self.span.clone()))
    }
}

/// The entries of a table that was parsed from `text`, starting at the byte `start`.
fn entries<'a>(
    table: &'a MeaningTable,
    text: &'a str,
    start: usize,
) -> Result<Vec<Entry<'a>>, Finding> {
    let entry = |(key, value): (&'a Spanned<String>, &Spanned<String>)| {
        let span = start + key.span().start..start + value.span().end;
        let entry = Entry { key: key.get_ref(), meaning: Meaning::AIR, text, span };
        Ok(Entry {
            meaning: Meaning::parse(value.get_ref()).map_err(|message| entry.fault(message))?,
            ..entry
        })
    };
    table.iter().map(entry).collect()
}

/// A table of single characters, as in a legend's `[characters]` and a map's `[legend]`.
pub(crate) fn characters(
    table: &MeaningTable,
    text: &str,
    start: usize,
) -> Result<HashMap<char, Meaning>, Finding> {
    let character =
        |entry: Entry| match entry.key.parse() {
            Ok(_) if entry.meaning.moving => Err(entry
                .fault("a character cannot be a moving platform, which needs a path".to_owned())),
            Ok(character) => Ok((character, entry.meaning)),
            Err(_) => Err(entry.fault(format!("{} is not one character", quoted(entry.key)))),
        };
    entries(table, text, start)?.into_iter().map(character).collect()
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    #[serde(rename = "format")]
    _format: i64,
    start: Option<[i32; 2]>,
    goal: Option<[i32; 2]>,
    open_top: Option<bool>,
    #[serde(alias = "legend")]
    characters: MeaningTable,
    tiles: MeaningTable,
    values: MeaningTable,
    layers: MeaningTable,
    objects: MeaningTable,
}

impl Legend {
    pub fn load(path: &Path) -> Result<Self, Error> {
        let name =
            format!("the legend {}", quoted(&shown(path.file_name().unwrap_or_default().as_ref())));
        Error::reading("legend", path, Self::parse).map(|legend| Self { name, ..legend })
    }

    pub fn parse(text: &str) -> Result<Self, Finding> {
        if text.trim_start().starts_with('{') {
            return Self::parse_vglc(text);
        }
        syntax::check_format(text, 0..text.len())?;
        let written: Written = syntax::toml(text, 0..text.len())?;
        let cell = |[column, row]: [i32; 2]| Cell::new(column, row);
        let mut legend = Self {
            characters: characters(&written.characters, text, 0)?,
            start: written.start.map(cell),
            goal: written.goal.map(cell),
            open_top: written.open_top,
            ..Self::default()
        };
        legend.tiles.add_all(entries(&written.tiles, text, 0)?, |entry| {
            Err(format!("{} is not a tile: write 7, \"0-8\" or \"tileset:7\"", quoted(entry.key)))
        })?;
        let value_names = &mut legend.value_names;
        legend.values.add_all(entries(&written.values, text, 0)?, |entry| {
            value_names.add(entry.key, entry.meaning)
        })?;
        for (table, names) in
            [(&written.layers, &mut legend.layers), (&written.objects, &mut legend.objects)]
        {
            for entry in entries(table, text, 0)? {
                names.add(entry.key, entry.meaning).map_err(|message| entry.fault(message))?;
            }
        }
        Ok(legend)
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
    pub fn find(level: &Path, tried: &mut Vec<PathBuf>) -> Result<Option<Self>, Error> {
        let folder = disk::folder_of(level);
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let shared = folder
            .ancestors()
            .flat_map(|folder| ["legend.toml", "legend.json"].map(|name| folder.join(name)));
        for path in [level.with_extension("legend.toml")].into_iter().chain(shared) {
            tried.push(path.clone());
            if path.exists() {
                return Self::load(&path).map(|legend| Some(Self { found: true, ..legend }));
            }
        }
        Ok(None)
    }

    /// The VGLC legends beside a level or one folder up. They have no fixed name.
    pub fn vglc_near(level: &Path) -> Vec<(PathBuf, Self)> {
        let folder = disk::folder_of(level);
        let is_small_json = |path: &PathBuf| {
            disk::extension(path) == "json"
                && path.metadata().is_ok_and(|file| file.len() < 1 << 14)
        };
        let mut legends = Vec::new();
        for folder in [folder.to_owned(), folder.join("..")] {
            let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
            let mut paths: Vec<_> =
                entries.map(|entry| entry.path()).filter(is_small_json).collect();
            paths.sort();
            legends.extend(
                paths.into_iter().filter_map(|path| Some((path.clone(), Self::load(&path).ok()?))),
            );
        }
        legends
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
