//! What reading a file gives.

use std::path::PathBuf;

use tilehop_core::{Cell, Look, World};

use crate::assumption::{Assumption, AssumptionKind};
use crate::error::Error;
use crate::finding::{Finding, Severity};
use crate::inventory::Entry;
use crate::place::{Locator, Place};
use crate::tuning::TuningLayer;

/// Everything that was read from one file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelFile {
    /// The file, as it was named.
    pub path: PathBuf,
    /// Its grids as they are written, whether or not they can be played.
    pub layers: Vec<LayerSummary>,
    /// At least one. A file that cannot be read has one, with an error and no world.
    pub levels: Vec<Level>,
    /// Every file that would change the result if it were saved, created or removed, itself first.
    pub files: Vec<PathBuf>,
}

impl LevelFile {
    /// The first level's world.
    ///
    /// # Errors
    /// With the level's first error, if it has one.
    pub fn into_world(self) -> Result<World, Error> {
        Ok(self.into_world_and_look()?.0)
    }

    /// The first level's world, with the theme, signs and art to draw it in.
    ///
    /// ```
    /// let text = "+++\ntheme = 'sea'\n+++\nP.G\n###";
    /// let file = tilehop_formats::Loader::default().load_text("reef.map", text)?;
    /// let (world, look) = file.into_world_and_look()?;
    /// assert_eq!((world.stage().width(), look.theme.as_deref()), (3, Some("sea")));
    /// # Ok::<(), tilehop_formats::Error>(())
    /// ```
    ///
    /// # Errors
    /// With the level's first error, if it has one.
    pub fn into_world_and_look(self) -> Result<(World, Look), Error> {
        let level = self.levels.into_iter().next().unwrap_or_default();
        let fault = level.first_error();
        let world = level.world.ok_or_else(|| Error::invalid("level", Some(&self.path), fault))?;
        Ok((world, level.look))
    }
}

/// One grid of a file: a tile layer, an IntGrid, or a whole text file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerSummary {
    /// Its LDtk level, as `World/Level` in a project of several worlds.
    pub level: Option<String>,
    /// Its name in the editor.
    pub name: Option<String>,
    /// Its columns; in an infinite map, those of the box around its tiles.
    pub width: u32,
    /// Its rows, likewise.
    pub height: u32,
    /// How many cells are not empty.
    pub cells: u64,
}

/// One playable level, or the reasons why it is not.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Level {
    /// Its name within an LDtk project, which [`Options::level`](crate::Options::level) takes.
    pub name: Option<String>,
    /// The name that it gives itself, for players.
    pub title: Option<String>,
    /// What changes only the picture. It has scenery only if
    /// [`Loader::with_art`](crate::Loader::with_art) asked for it.
    pub look: Look,
    /// The codes of findings that are meant. The reader's own are already turned into notes.
    pub allow: Vec<String>,
    /// What was taken for what, and why.
    pub notes: Vec<String>,
    /// All that is wrong with the file or had to be guessed, in the file's order.
    pub findings: Vec<Finding>,
    /// What a verdict about it rests on that neither the file nor a legend settles.
    pub assumes: Vec<Assumption>,
    /// Pixels in a tile, if the tuning or the editor says.
    pub tile_size: Option<f64>,
    /// Its columns and rows, or zeros if the file did not get that far.
    pub size: (u32, u32),
    /// What is played. There is none if, and only if, a finding is an error.
    pub world: Option<World>,
    /// A guess, or something not modelled, by which the real level may be easier. If there is one, no search of
    /// `world` can show that the real level is impossible. It is the stage's own
    /// [`not_modelled`](tilehop_core::Stage::not_modelled), or else its
    /// [`left_to_rules`](tilehop_core::Stage::left_to_rules), so the solver need not be told.
    pub unmodelled_help: Option<String>,
    pub(crate) accept: Vec<AssumptionKind>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) locator: Locator,
    pub(crate) tuning: TuningLayer,
    pub(crate) usual_tuning: Option<TuningLayer>,
    /// Pixels in a tile, if it comes from an editor and its cells are square.
    pub(crate) own_tile_size: Option<f64>,
    pub(crate) legend_has_tuning: bool,
    pub(crate) legend_changes_play: bool,
    /// The stage under some tuning that fits, if the one in force does not.
    pub(crate) spare_world: Option<World>,
}

impl Level {
    /// Where a cell of the stage is, for the level's author.
    pub fn locate(&self, cell: Cell) -> Place {
        self.locator.locate(cell)
    }

    /// Whether the level's editor has this cell. It has none between rooms that were joined.
    #[doc(hidden)]
    pub fn is_drawn(&self, cell: Cell) -> bool {
        self.locator.is_drawn(cell)
    }

    /// Its guesses, the nearest to `cell` first, each with its nearest cell if it has a place.
    pub fn guesses_near(&self, cell: Cell) -> Vec<(&Assumption, Option<Cell>)> {
        let guesses = self.assumes.iter().filter(|one| one.is_guess());
        let mut guesses: Vec<_> = guesses.map(|guess| (guess, guess.nearest(cell))).collect();
        guesses.sort_by_key(|(_, nearest)| nearest.map_or(u64::MAX, |nearest| nearest.0));
        guesses.into_iter().map(|(guess, nearest)| (guess, nearest.map(|it| it.1))).collect()
    }

    pub(crate) fn first_error(&self) -> Finding {
        let error = self.findings.iter().find(|finding| finding.severity == Severity::Error);
        error.cloned().unwrap_or_else(|| Finding::unreadable("there is no level"))
    }

    /// A level that could not be read at all.
    pub(crate) fn refused(finding: Finding) -> Self {
        Self { findings: vec![finding], ..Self::default() }
    }
}
