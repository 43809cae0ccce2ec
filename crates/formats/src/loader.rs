//! The way in for every kind of level file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tilehop_core::World;

use crate::assumption::{Assumption, AssumptionKind};
use crate::draft::{self, Draft};
use crate::editor::{Context, Part};
use crate::error::Error;
use crate::files::Files;
use crate::finding::{Finding, printable, quoted};
use crate::format::{self, Format};
use crate::legend::Legend;
use crate::level::{LayerSummary, Level, LevelFile};
use crate::references::References;
use crate::settings::Settings;
use crate::store::Store;
use crate::tuning::{self, TuningLayer};
use crate::{encoding, text};

/// How levels are to be read. With the `clap` feature, these are also command-line flags.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None), group(skip))]
#[non_exhaustive]
pub struct Options {
    /// How the player moves: `default`, `classic` or a tuning file (default: the legend's)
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
    /// Whether levels list what they hold, under the legend that is found for them.
    lists: bool,
    store: Store,
}

impl Loader {
    /// Reads the tuning and the legend, and checks the settings.
    ///
    /// # Errors
    /// If any of them is missing or faulty.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let base = |name: &String| {
            let checked = |text: &str| {
                let mut layer = TuningLayer::parse(text)?;
                tuning::check([&layer])?;
                layer.came_from(&format!("the tuning {}", quoted(name)));
                Ok(layer)
            };
            TuningLayer::preset(name)
                .map_or_else(|| Store::Disk.reading("tuning", name.as_ref(), checked), Ok)
        };
        let mut loader = Self {
            base: options.tuning.as_ref().map(base).transpose()?,
            legend: options
                .legend
                .as_deref()
                .map(|path| Legend::load(path, &Store::Disk))
                .transpose()?,
            level: options.level.clone(),
            files: options.files(),
            ..Self::default()
        };
        loader.set(&options.set)?;
        Ok(loader)
    }

    /// One that looks at no legend, and lists what each level holds.
    pub(crate) fn drafting() -> Self {
        Self { legend: Some(Legend { is_drafted: true, ..Legend::default() }), ..Self::default() }
    }

    /// One that lists what each level holds, as its own legend has it read.
    pub(crate) fn listing() -> Self {
        Self { lists: true, ..Self::default() }
    }

    /// Whether to decode a level's own images. Off at first, as checking a level needs none.
    #[must_use]
    pub fn with_art(self, art: bool) -> Self {
        Self { art, ..self }
    }

    /// Makes [`load`](Self::load) look among `files`, and never on disk, for a level and all that
    /// goes with it: its legend, tilesets, templates, images, tuning and LDtk level files.
    #[must_use]
    pub fn with_files(self, files: Files) -> Self {
        Self { store: Store::Memory(files), ..self }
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
        tuning::check(self.base.iter().chain([&self.settings]))
            .map_err(|finding| fault(&settings.join(" "), &finding.message))
    }

    /// Reads a file, and whatever it refers to.
    ///
    /// # Errors
    /// Only for a bad call: nothing is at `path`, a legend near it is faulty, or it has no level of
    /// the name asked for. A faulty level is `Ok`, with findings.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<LevelFile, Error> {
        let path = path.as_ref();
        if self.store.require(path)? {
            return Err(Error::Path {
                path: path.to_owned(),
                cause: std::io::ErrorKind::IsADirectory.into(),
            });
        }
        let mut references = References::new(Some(self.store.clone()));
        references.files.push(path.to_owned());
        let found = if self.legend.is_none() {
            Legend::find(path, &self.store, &mut references.files)?
        } else {
            None
        };
        let listing = |legend: Option<_>| Legend { is_drafted: true, ..legend.unwrap_or_default() };
        let found = if self.lists { Some(listing(found)) } else { found };
        self.read(path, self.store.text(path), found.as_ref(), references)
    }

    /// Reads a level that is built into a game. No file is opened, so tilesets must be embedded in
    /// the map. `name` is for messages; if it ends in `.map`, a text grid is held to that format.
    /// For a level of several files, see [`with_files`](Self::with_files).
    ///
    /// # Errors
    /// If it has no level of the name asked for.
    pub fn load_text(&self, name: &str, text: &str) -> Result<LevelFile, Error> {
        self.read(name.as_ref(), Ok(encoding::tidy(text.to_owned())), None, References::new(None))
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
        let tuning =
            self.layers(level.usual_tuning.as_ref(), &level.tuning).build(level.own_tile_size)?;
        let thing_at = |cell| world.stage().thing(cell);
        (world.retuned(tuning.clone()))
            .map_err(|error| draft::no_room(&error, &tuning, &level.locator, thing_at))
    }

    fn layers(&self, usual: Option<&TuningLayer>, own: &TuningLayer) -> TuningLayer {
        tuning::stack(self.base.as_ref().or(usual).into_iter().chain([own, &self.settings]))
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
        let refused = |finding| (Vec::new(), vec![Level::refused(finding)]);
        let (layers, levels) = match text.and_then(|text| Ok((format::detect(&text)?, text))) {
            Err(finding) => refused(finding),
            Ok((Format::Other(what), _)) => refused(Finding::unreadable(format!("this is {what}"))),
            Ok((Format::Text, text)) => match text::read(text, path, legend, &mut references) {
                Err(finding) => refused(finding),
                Ok((layer, draft)) => {
                    self.pick(path, &[])?;
                    (
                        vec![layer],
                        vec![draft.map_or_else(Level::refused, |draft| self.finish(draft, legend))],
                    )
                }
            },
            Ok((format, text)) => {
                let mut context = Context::new(path, legend, &mut references);
                let project = context.read(&text, format);
                drop(text);
                project.map_or_else(
                    |finding| Ok(refused(finding)),
                    |project| self.levels_of(project, context),
                )?
            }
        };
        let mut seen = HashSet::new();
        let files = references
            .files
            .into_iter()
            .chain(self.files.clone())
            .filter(|file| seen.insert(file.clone()))
            .collect();
        Ok(LevelFile { path: path.to_owned(), layers, levels, files })
    }

    fn levels_of(
        &self,
        (mut layers, mut stages): (Vec<LayerSummary>, Vec<Part>),
        mut context: Context,
    ) -> Result<(Vec<LayerSummary>, Vec<Level>), Error> {
        let rooms: Vec<_> = stages.iter().flat_map(|stage| stage.rooms.clone()).collect();
        let wanted = self.pick(context.path, &rooms)?;
        if let Some(wanted) = wanted {
            stages.retain(|stage| stage.rooms.contains(wanted));
            layers.retain(|layer| {
                stages[0].rooms.iter().any(|room| Some(room) == layer.level.as_ref())
            });
        }
        let levels = stages.into_iter().map(|stage| {
            let first_room = wanted.or(stage.rooms.first()).cloned();
            let (mut draft, scenery) = match context.draft(stage, self.art) {
                Ok(made) => made,
                Err(finding) => return Level { name: first_room, ..Level::refused(finding) },
            };
            // Joined rooms go by the name of the one with the start. Asked for by name, a room's own start comes first.
            let room_of = |cell| draft.locator.locate(cell).room;
            if let Some(at) = draft
                .starts
                .iter()
                .take(1000)
                .position(|&start| wanted.is_some() && room_of(start).as_ref() == wanted)
            {
                draft.starts.swap(0, at);
            }
            let name = wanted.cloned().or_else(|| room_of(*draft.starts.first()?)).or(first_room);
            draft.settings.look.scenery = scenery.map(Arc::new);
            Level { name, ..self.finish(draft, context.legend) }
        });
        Ok((layers, levels.collect()))
    }

    fn finish(&self, mut draft: Draft, legend: &Legend) -> Level {
        draft.apply(legend);
        let legend_has_tuning = !legend.settings.tuning.is_empty();
        if legend_has_tuning && self.base.is_none() {
            draft.report.note(format!("tuning: by {}", legend.name));
        }
        let Settings { usual_tuning, tuning, .. } = &draft.settings;
        let layers = self.layers(usual_tuning.as_ref(), tuning);
        let is_chosen = self.base.is_some()
            || legend_has_tuning
            || !tuning.is_empty()
            || !self.settings.is_empty();
        if draft.is_foreign && !is_chosen {
            let message = "the player moves as Tilehop's does, as no tuning is given";
            let help = "give your game's numbers under [tuning] in a legend, or pass --tuning";
            draft.report.assume(&Assumption::new(AssumptionKind::Tuning, message, help), None);
        }
        let (tuning, tile_size) =
            (layers.build(draft.tile_size), layers.tile_size.or(draft.tile_size));
        tuning.iter().for_each(|tuning| layers.review(tuning, tile_size, &mut draft.report));
        let legend_changes_play = legend.settings.changes_play();
        Level { legend_has_tuning, legend_changes_play, tile_size, ..draft.finish(tuning) }
    }

    /// The one of a file's `names` that was asked for, if one was. The case and the world may be left out.
    fn pick<'a>(&self, path: &Path, names: &'a [String]) -> Result<Option<&'a String>, Error> {
        let Some(wanted) = &self.level else { return Ok(None) };
        let lower = wanted.to_lowercase();
        let loosely = |name: &&String| {
            name.to_lowercase() == lower || name.to_lowercase().ends_with(&format!("/{lower}"))
        };
        let alike: Vec<_> = names.iter().filter(loosely).collect();
        match (names.iter().find(|name| *name == wanted), &alike[..]) {
            (Some(name), _) | (None, &[name]) => Ok(Some(name)),
            _ => Err(Error::NoSuchLevel {
                path: path.to_owned(),
                name: wanted.clone(),
                known: names.to_vec(),
            }),
        }
    }
}
