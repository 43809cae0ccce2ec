//! Drafts a legend for a project, from all that its levels hold.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use crate::assumption::AssumptionKind;
use crate::error::{Error, shown};
use crate::files::{Files, direct};
use crate::finding::{listed, printable, quoted};
use crate::folder::find_levels;
use crate::inventory::{Entry, Key, Table};
use crate::level::Level;
use crate::loader::Loader;
use crate::syntax::toml_string;

const PREFACE: &str = "\
# What this project's tiles and objects are, and how its player moves.
#
# Each line below shows how Tilehop reads something now. It counts once you take away its #.
# A line marked GUESS is an assumption of every verdict until then: correct it, and confirm it.
# Some meanings: solid, one-way, ladder, water, spikes, spring, coin, key, door, enemy,
# checkpoint, start, goal, and ignore for what makes no difference.
format = 1
";

const TUNING: &str = "
[tuning]
# Until you give your own numbers, verdicts are about Tilehop's player. `tilehop inspect LEVEL`
# shows the jump that they make. Units are px, px/s, px/frame, px/s^2, px/frame^2, frames and ms.
# width = \"0.75 tiles\"
# height = \"0.9375 tiles\"
# run_speed = \"9.375 tiles/s\"
# gravity = \"56.25 tiles/s^2\"
# jump_height = \"4.25 tiles\"   # or jump_speed
";

/// The text of a legend for all the levels in a folder: every layer, tile, value, object and
/// character, with its count and how it is read. Its lines are comments, so it changes nothing
/// until its owner confirms one. Other legends are not looked at.
///
/// # Errors
/// As [`find_levels`].
pub fn draft_legend(folder: impl AsRef<Path>) -> Result<String, Error> {
    let (loader, mut entries, mut open) = (Loader::drafting(), Vec::new(), BTreeSet::new());
    for path in find_levels(&folder)? {
        let name = shown(path.strip_prefix(&folder).unwrap_or(&path));
        for mut level in loader.load(&path)?.levels {
            let name = level.name.iter().fold(name.clone(), |file, it| format!("{file} ({it})"));
            open.extend(open_questions(&level).map(|question| (question, name.clone())));
            entries.append(&mut level.entries);
        }
    }
    let mut text = PREFACE.to_owned();
    let open: Vec<_> = open.into_iter().collect();
    for same in open.chunk_by(|a, b| a.0 == b.0).take(100) {
        let levels = listed(same.iter().map(|one| &one.1));
        let _ = writeln!(text, "\n# In {}:\n# {}", printable(&levels), same[0].0);
    }
    text += TUNING;
    let mut last = None;
    for Line { key: Key(table, _), text: line, .. } in lines(&entries) {
        if last.replace(table) != Some(table) {
            let _ = writeln!(text, "\n[{}]", table.word());
        }
        let _ = writeln!(text, "# {line}");
    }
    Ok(text)
}

/// Something that a reader had to guess, and that one line of a legend would settle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The legend that its levels are read with. It may have yet to be written.
    pub legend: PathBuf,
    /// The table that the line belongs in.
    pub table: String,
    /// The line's key.
    pub name: String,
    /// The meaning that was guessed.
    pub reading: String,
    /// How many there are, and why they were read so.
    pub why: String,
}

/// What is still guessed about `levels`, under the legends among `files`. A level that cannot be
/// opened has no guesses.
pub fn open_guesses(files: &Files, levels: impl IntoIterator<Item: AsRef<Path>>) -> Vec<Guess> {
    let loader = Loader::listing().with_files(files.clone());
    let legends: Vec<_> = files.legends().collect();
    let mut by_legend = BTreeMap::<PathBuf, Vec<Entry>>::new();
    for file in levels.into_iter().filter_map(|path| loader.load(path).ok()) {
        let mut read = file.files.iter().map(|path| direct(path));
        let legend = read.find(|path| legends.contains(&path)).unwrap_or("legend.toml".into());
        by_legend
            .entry(legend)
            .or_default()
            .extend(file.levels.into_iter().flat_map(|it| it.entries));
    }
    let of_legend = |(legend, entries): (PathBuf, Vec<Entry>)| {
        lines(&entries).into_iter().filter_map(
            move |Line { key: Key(table, name), guess, .. }| {
                let (table, (reading, why)) = (table.word(), guess?);
                Some(Guess { legend: legend.clone(), table, name, reading, why })
            },
        )
    };
    by_legend.into_iter().flat_map(of_legend).collect()
}

/// What no line of a table can settle.
fn open_questions(level: &Level) -> impl Iterator<Item = String> {
    let assumed = level.assumes.iter().filter_map(|one| match one.kind {
        AssumptionKind::Start => Some("no one start is marked; name it below".to_owned()),
        AssumptionKind::Shape | AssumptionKind::Setting => {
            Some(format!("{}; {}", one.message, one.help))
        }
        _ => None,
    });
    let lack = match &level.world {
        None => Some(format!("it cannot be played: {}", level.first_error().message)),
        Some(world) => (!world.stage().has_goal())
            .then(|| "there is no goal; name it below, or write goal = \"right-edge\"".to_owned()),
    };
    assumed.chain(lack)
}

struct Line {
    key: Key,
    text: String,
    /// How it is read and why, if that is a guess.
    guess: Option<(String, String)>,
}

/// The line for each key, in a legend's order.
fn lines(entries: &[Entry]) -> Vec<Line> {
    let mut groups: BTreeMap<Key, Vec<&Entry>> = BTreeMap::new();
    for entry in entries {
        let layer = entry.layer.clone().map(|name| Key(Table::Layers, name));
        for key in entry.key.clone().into_iter().chain(layer) {
            groups.entry(key).or_default().push(entry);
        }
    }
    // A layer's line would override what its tiles and objects say of themselves.
    let can_speak = |layer: &[&Entry]| {
        layer.iter().all(|entry| entry.reading == layer[0].reading)
            && layer.iter().any(|entry| entry.follows_layer)
    };
    let layers = groups.iter().filter(|(key, all)| key.0 == Table::Layers && can_speak(all));
    let speakers: BTreeSet<_> = layers.map(|(key, _)| key.1.as_str()).collect();
    let is_spoken_for =
        |entry: &Entry| entry.layer.as_deref().is_some_and(|it| speakers.contains(it));
    let line = |(key, all): (&Key, &Vec<&Entry>)| {
        let count: u64 = all.iter().map(|entry| entry.count).sum();
        let (is_layer, name) = (key.0 == Table::Layers, toml_string(&key.1));
        if is_layer && !speakers.contains(key.1.as_str()) {
            let text = format!("The layer {name} holds {count}, which are listed below.");
            return Line { key: key.clone(), text, guess: None };
        }
        let is_open = |entry: &Entry| entry.is_guess && (is_layer || !is_spoken_for(entry));
        let mut readings = BTreeMap::<_, u64>::new();
        all.iter().for_each(|entry| *readings.entry(&entry.reading).or_default() += entry.count);
        let weight = |entry: &&&Entry| (is_open(entry), readings[&entry.reading], entry.count);
        let main = all.iter().max_by_key(weight).expect("an entry made the group");
        let layers: BTreeSet<_> = all.iter().filter_map(|entry| entry.layer.as_deref()).collect();
        let others: BTreeSet<_> =
            all.iter().map(|entry| &*entry.reading).filter(|&it| it != main.reading).collect();
        let mut line = count.to_string();
        if !is_layer && !layers.is_empty() {
            line += &format!(" in {}", listed(layers.into_iter().map(quoted)));
        }
        line += &printable(&format!(", {}{}", main.why, if is_layer { "" } else { &main.detail }));
        if !others.is_empty() {
            line += &format!("; some are read as {}", listed(others));
        }
        let mark = if is_open(main) { "GUESS: " } else { "" };
        let text = format!("{name} = {}   # {mark}{line}", toml_string(&main.reading));
        Line { key: key.clone(), text, guess: is_open(main).then(|| (main.reading.clone(), line)) }
    };
    let mut lines: Vec<_> = groups.iter().map(line).collect();
    lines.sort_by_cached_key(|Line { key: Key(table, name), .. }| {
        let (owner, number) = name.rsplit_once(':').unwrap_or(("", name));
        (*table, owner.to_owned(), number.parse::<i64>().ok())
    });
    lines
}
