//! The way in for every kind of level file.

use std::path::{Path, PathBuf};

use tilehop_core::{Tuning, World};

use crate::disk::{self, References};
use crate::draft::{self, Draft};
use crate::error::Error;
use crate::finding::{Finding, printable};
use crate::format::{self, Format};
use crate::legend::Legend;
use crate::level::{LayerSummary, Level, LevelFile};
use crate::tuning::{self, TuningLayer};
use crate::{encoding, text};

/// How levels are to be read. With the `clap` feature, these are also command-line flags.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None), group(skip))]
#[non_exhaustive]
pub struct Options {
    /// How the player moves: `default`, `classic` or a tuning file
    #[cfg_attr(feature = "clap", arg(long, value_name = "default|classic|FILE"))]
    pub tuning: Option<String>,
    /// Changes one tuning key, over the tuning and the level's own values (repeatable)
    #[cfg_attr(feature = "clap", arg(long, value_name = "KEY=VALUE"))]
    pub set: Vec<String>,
    /// Says what characters, tiles, layers and objects stand for (default: the nearest legend.toml)
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub legend: Option<PathBuf>,
    /// Picks one level of a file that holds several
    #[cfg_attr(feature = "clap", arg(id = "level_name", long = "level", value_name = "NAME"))]
    pub level: Option<String>,
}

impl Options {
    /// The tuning and legend files that these options name.
    pub fn files(&self) -> Vec<PathBuf> {
        let tuning = self.tuning.iter().filter(|name| TuningLayer::preset(name).is_none());
        tuning.map(PathBuf::from).chain(self.legend.clone()).collect()
    }
}

/// Reads levels under one set of [`Options`], whose files it reads once, when it is made.
///
/// ```
/// use tilehop_formats::{Code, Loader, Options};
///
/// let mut options = Options::default();
/// options.set.push("jump_height=3".to_owned());
/// let file = Loader::new(&options)?.load_text("pit.map", "P..%.G\n##..##")?;
/// let finding = &file.levels[0].findings[0];
/// assert_eq!(finding.code, Code::UnknownTile);
/// assert_eq!(finding.source.as_ref().map(|at| (at.line, at.column)), Some((1, 4)));
/// # Ok::<(), tilehop_formats::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    base: Option<TuningLayer>,
    settings: TuningLayer,
    legend: Option<Legend>,
    level: Option<String>,
    files: Vec<PathBuf>,
    art: bool,
}

impl Loader {
    /// Reads the tuning and the legend, and checks the settings.
    ///
    /// # Errors
    /// If any of them is missing or faulty.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let base = |name: &String| {
            let checked = |text: &str| {
                TuningLayer::parse(text).and_then(|layer| tuning::combine([&layer]).map(|_| layer))
            };
            TuningLayer::preset(name)
                .map_or_else(|| Error::reading("tuning", name.as_ref(), checked), Ok)
        };
        let mut loader = Self {
            base: options.tuning.as_ref().map(base).transpose()?,
            legend: options.legend.as_deref().map(Legend::load).transpose()?,
            level: options.level.clone(),
            files: options.files(),
            ..Self::default()
        };
        loader.set(&options.set)?;
        Ok(loader)
    }

    /// Whether to decode a level's own images. Off at first, as checking a level needs none.
    #[must_use]
    pub fn with_art(self, art: bool) -> Self {
        Self { art, ..self }
    }

    /// A copy with one more tuning key set, over all the others.
    ///
    /// # Errors
    /// If there is no such key, or it does not allow the value.
    pub fn with_setting(&self, key: &str, value: f64) -> Result<Self, Error> {
        let mut copy = self.clone();
        copy.set(&[format!("{key}={value}")])?;
        Ok(copy)
    }

    fn set(&mut self, settings: &[String]) -> Result<(), Error> {
        let fault = |setting: &str, message: &str| Error::Setting {
            setting: setting.to_owned(),
            message: printable(message),
        };
        for setting in settings {
            let (key, value) = setting
                .split_once('=')
                .ok_or_else(|| fault(setting, "write KEY=VALUE, as in jump_height=3.5"))?;
            self.settings.set(key.trim(), value).map_err(|message| fault(setting, &message))?;
        }
        let combined = self.tuning_over(None, &TuningLayer::default());
        combined.map(drop).map_err(|finding| fault(&settings.join(" "), &finding.message))
    }

    /// Reads a file, and whatever it refers to.
    ///
    /// # Errors
    /// Only for a bad call: nothing is at `path`, a legend near it is faulty, or it has no level of
    /// the name asked for. A faulty level is `Ok`, with findings.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<LevelFile, Error> {
        let path = path.as_ref();
        if Error::require(path)?.is_dir() {
            return Err(Error::Path {
                path: path.to_owned(),
                cause: std::io::ErrorKind::IsADirectory.into(),
            });
        }
        let mut references = References::new(true);
        references.files.push(path.to_owned());
        let found =
            if self.legend.is_none() { Legend::find(path, &mut references.files)? } else { None };
        self.read(path, disk::read_text(path), found.as_ref(), references)
    }

    /// Reads a level that is built into a game. No file is opened, so tilesets must be embedded in
    /// the map. `name` is for messages; if it ends in `.map`, a text grid is held to that format.
    ///
    /// # Errors
    /// If it has no level of the name asked for.
    pub fn load_text(&self, name: &str, text: &str) -> Result<LevelFile, Error> {
        self.read(name.as_ref(), Ok(encoding::tidy(text.to_owned())), None, References::new(false))
    }

    /// A level that any loader read, under this loader's tuning. The grid is shared, so it is cheap.
    ///
    /// # Errors
    /// If the level has an error of its own, or this tuning does not fit it.
    pub fn retune(&self, level: &Level) -> Result<World, Finding> {
        let world = level
            .world
            .as_ref()
            .or(level.spare_world.as_ref())
            .ok_or_else(|| level.first_error())?;
        let tuning = self.tuning_over(level.usual_tuning.as_ref(), &level.tuning)?;
        world
            .retuned(tuning.clone())
            .map_err(|error| draft::no_room(&error, &tuning, &level.locator))
    }

    fn tuning_over(
        &self,
        usual: Option<&TuningLayer>,
        own: &TuningLayer,
    ) -> Result<Tuning, Finding> {
        tuning::combine(self.base.as_ref().or(usual).into_iter().chain([own, &self.settings]))
    }

    fn read(
        &self,
        path: &Path,
        text: Result<String, Finding>,
        found: Option<&Legend>,
        mut references: References,
    ) -> Result<LevelFile, Error> {
        let none = Legend::default();
        let legend = self.legend.as_ref().or(found).unwrap_or(&none);
        let mut layers = Vec::new();
        let read =
            text.and_then(|text| self.levels(path, text, legend, &mut references, &mut layers));
        let levels = match read {
            Ok(levels) => self.pick(path, levels, &mut layers)?,
            Err(finding) => vec![Level::refused(finding)],
        };
        let mut seen = std::collections::HashSet::new();
        let files = references
            .files
            .into_iter()
            .chain(self.files.clone())
            .filter(|file| seen.insert(file.clone()))
            .collect();
        Ok(LevelFile { path: path.to_owned(), layers, levels, files })
    }

    fn levels(
        &self,
        path: &Path,
        text: String,
        legend: &Legend,
        references: &mut References,
        layers: &mut Vec<LayerSummary>,
    ) -> Result<Vec<Level>, Finding> {
        if text.trim().is_empty() {
            return Err(Finding::unreadable("the file is empty"));
        }
        match format::detect(&text)? {
            Format::Other(what) => Err(Finding::unreadable(format!("this is {what}"))),
            Format::Text => {
                let (summary, draft) = text::read(text, path, legend, references)?;
                layers.push(summary);
                Ok(vec![self.finish(draft?, legend)])
            }
            _ => Err(Finding::unreadable("maps from editors cannot be read yet")),
        }
    }

    fn finish(&self, mut draft: Draft, legend: &Legend) -> Level {
        draft.apply(legend);
        let tuning = self.tuning_over(draft.settings.usual_tuning.as_ref(), &draft.settings.tuning);
        draft.finish(tuning)
    }

    /// Keeps the level that was asked for. A room's name picks the stage that it is part of.
    fn pick(
        &self,
        path: &Path,
        mut levels: Vec<Level>,
        layers: &mut Vec<LayerSummary>,
    ) -> Result<Vec<Level>, Error> {
        let Some(wanted) = &self.level else { return Ok(levels) };
        let names = |level: &Level| -> Vec<String> {
            let rooms = level.locator.rooms.iter().map(|room| room.name.clone());
            rooms.chain(level.title.clone().filter(|_| level.name.is_none())).collect()
        };
        let exact = |name: &str| name == wanted;
        let loose = |name: &str| {
            let (name, wanted) = (name.to_lowercase(), wanted.to_lowercase());
            name == wanted || name.ends_with(&format!("/{wanted}"))
        };
        let position = |is: &dyn Fn(&str) -> bool| {
            levels.iter().position(|level| names(level).iter().any(|name| is(name)))
        };
        let Some(at) = position(&exact).or_else(|| position(&loose)) else {
            let known = levels.iter().flat_map(names).collect();
            return Err(Error::NoSuchLevel { path: path.to_owned(), name: wanted.clone(), known });
        };
        let level = levels.swap_remove(at);
        let kept = names(&level);
        layers.retain(|layer| layer.level.as_ref().is_none_or(|name| kept.contains(name)));
        Ok(vec![level])
    }
}
