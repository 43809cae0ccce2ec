//! Files that were dropped on the page: their levels, and the legend that settles their guesses.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tilehop_formats::{Files, Level, Loader, open_guesses};
use tilehop_report::checked::Name;
use tilehop_report::words::shown;
use toml_edit::DocumentMut;

use crate::Refusal;
use crate::search::{self, Answer, Limits};
use crate::sheet::{self, Sheet, table_of};

/// Large files that no level refers to, and that a page need not read.
const UNRELATED: &str = "aac ase aseprite blend dll dylib exe flac gif jpeg jpg kra m4a mov mp3 mp4 o \
    ogg opus otf pdf psd rlib rmeta so ttf wasm wav webm xcf zip";
/// The legend of a project that has none yet.
const LEGEND: &str = "legend.toml";
const NO_MEMORY: &str = "the file could not be read, most likely because the browser has no more \
    memory for it; `tilehop validate` may manage it";

pub struct Project {
    files: Files,
    levels: Vec<PathBuf>,
    /// The levels whose reading has ended an earlier Worker.
    too_large: Vec<PathBuf>,
}

/// What a survey tells, as it goes.
#[derive(Serialize)]
#[serde(tag = "news", rename_all = "lowercase")]
pub enum News {
    /// A file is about to be read. If the Worker then dies, the page knows on which.
    Reading {
        path: PathBuf,
    },
    Outline(Outline),
    /// A level is about to be searched. If the Worker then dies, the page knows on which.
    /// `map` is its text as a `.map`, or why it cannot be edited.
    Level {
        name: String,
        map: Result<String, Refusal>,
    },
    /// The answer about the last level.
    Answer(Box<Answer>),
    /// A file that cannot be opened, as for a fault in its legend.
    Refused {
        name: String,
        why: Refusal,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Guess {
    pub legend: PathBuf,
    pub table: String,
    pub name: String,
    pub reading: String,
    why: String,
}

#[derive(Serialize)]
pub struct Outline {
    pub guesses: Vec<Guess>,
    /// The path and text of each legend that counts, or would.
    pub legends: Vec<(PathBuf, String)>,
}

/// Whether a file or a folder inside a dropped folder is worth reading.
pub fn may_matter(path: &str) -> bool {
    let extension =
        Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    !path.split('/').any(|part| part.starts_with('.') || part == "node_modules")
        && !UNRELATED.split(' ').any(|it| it == extension)
}

impl Project {
    /// A file that is dropped alone is taken for a level, whatever it looks like.
    pub fn new(files: Vec<(PathBuf, Vec<u8>)>, too_large: Vec<PathBuf>) -> Result<Self, Refusal> {
        let mut others = files.iter().map(|file| &file.0).filter(|path| *path != Path::new(LEGEND));
        let alone = others.next().filter(|_| others.next().is_none()).cloned();
        let files = Files::from_iter(files);
        let levels = alone.map_or_else(|| files.levels(), |path| Ok(vec![path]));
        Ok(Self { levels: levels.map_err(|error| error.to_string())?, files, too_large })
    }

    fn outline(&self, tell: &mut dyn FnMut(News)) -> Outline {
        let levels = self.levels.iter().filter(|path| !self.too_large.contains(path));
        let levels = levels.inspect(|&path| tell(News::Reading { path: path.clone() }));
        let guesses = open_guesses(&self.files, levels).into_iter().map(|it| Guess {
            legend: it.legend,
            table: it.table,
            name: it.name,
            reading: it.reading,
            why: it.why,
        });
        let mut paths: Vec<_> = self.files.legends().cloned().collect();
        let guesses: Vec<_> = guesses.collect();
        if paths.is_empty() || guesses.iter().any(|it| self.files.get(&it.legend).is_none()) {
            paths.push(LEGEND.into());
        }
        let with_text = |path: PathBuf| {
            let text = self.files.text(&path).unwrap_or_else(|_| "format = 1\n".to_owned());
            (path, text)
        };
        Outline { guesses, legends: paths.into_iter().map(with_text).collect() }
    }

    /// Checks each level but the `first` so many, which an earlier survey has told of.
    pub fn survey(&self, limits: Limits, first: usize, tell: &mut dyn FnMut(News)) {
        let outline = self.outline(tell);
        tell(News::Outline(outline));
        let (loader, mut count) = (Loader::default().with_files(self.files.clone()), 0);
        for path in &self.levels {
            tell(News::Reading { path: path.clone() });
            for level in self.read(&loader, path) {
                count += 1;
                match level {
                    _ if count <= first => {}
                    Ok(level) => {
                        tell(News::Level {
                            name: Name::of(path, &level).to_string(),
                            map: self.as_map(path, &level),
                        });
                        tell(News::Answer(Box::new(search::check(path, &level, limits, false))));
                    }
                    Err(why) => tell(News::Refused { name: shown(path), why }),
                }
            }
        }
    }

    fn read(&self, loader: &Loader, path: &PathBuf) -> Vec<Result<Level, Refusal>> {
        if self.too_large.contains(path) {
            return vec![Err(NO_MEMORY.to_owned())];
        }
        match loader.load(path) {
            Ok(file) => file.levels.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error.to_string())],
        }
    }

    /// A `.map` keeps its own text, unless it needs its legend to mean the same.
    fn as_map(&self, path: &Path, level: &Level) -> Result<String, Refusal> {
        let own = self.files.text(path).ok().and_then(|text| Sheet::split(&text));
        let own = own.filter(|own| sheet::is_same(&sheet::read(&own.to_string()), level));
        own.map_or_else(|| Sheet::of(level), Ok).map(|sheet| sheet.to_string())
    }
}

fn parse(legend: &str) -> Result<DocumentMut, Refusal> {
    let refusal = |error: toml_edit::TomlError| {
        format!("only a legend in TOML can be changed here: {}", error.message())
    };
    legend.parse().map_err(refusal)
}

/// The text of a legend, with a line that says what a guessed thing means.
pub fn settle(legend: &str, guess: &Guess, meaning: &str) -> Result<String, Refusal> {
    let mut legend = parse(legend)?;
    let is_renamed = guess.table == "characters" && legend.contains_key("legend");
    let table = if is_renamed { "legend" } else { &guess.table };
    table_of(&mut legend, table).insert(&guess.name, meaning.trim().into());
    Ok(legend.to_string())
}

/// The text of a legend, with the tuning of a `.map` in place of its own.
pub fn with_tuning(legend: &str, map: &str) -> Result<String, Refusal> {
    let (mut legend, sheet) = (parse(legend)?, Sheet::open(map)?);
    let own = sheet.header().get("tuning").and_then(|it| it.as_table_like());
    let tuning = table_of(&mut legend, "tuning");
    let tile_size = tuning.remove("tile_size");
    tuning.clear();
    // Even the default is a choice once it is named.
    tuning.insert("preset", "default".into());
    tile_size.into_iter().for_each(|it| _ = tuning.insert("tile_size", it));
    own.into_iter()
        .flat_map(|it| it.iter())
        .for_each(|(key, value)| _ = tuning.insert(key, value.clone()));
    Ok(legend.to_string())
}
