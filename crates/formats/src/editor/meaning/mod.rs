//! Decides what a scene's tiles and objects are, and paints them onto one grid.
//!
//! Ground goes down first. Then come the things that override it, such as a ladder through a floor,
//! and last the things that only look for a free cell, such as the start.

mod footprints;
mod for_rules;
mod hint;
mod movers;
mod objects;
mod reading;
mod settle;
mod slopes;
mod survey;
mod things;
mod tiles;

use std::collections::HashSet;

use tilehop_core::{Cell, Feature, Shape, Surface, Tile};

use self::hint::{Claim, Reader};
use self::survey::{Sorter, Survey};
use super::labels::Labels;
use super::model::{Content, Layer, Scene, TileRef};
use super::properties;
use super::raster::{self, Span};
use super::words::Role;
use crate::draft::{Draft, Starts};
use crate::finding::Finding;
use crate::legend::Legend;
use crate::limits::Allowance;
use crate::meaning::Meaning;
use crate::place::RoomCells;
use crate::text::Traveller;

/// What the game draws itself, so that the level's art can leave it out.
pub(crate) struct Cast<'a> {
    sorter: Sorter<'a>,
    /// By the layer's index.
    tiles: HashSet<(usize, TileRef)>,
    objects: HashSet<(usize, usize)>,
    /// For each cell, whether its meaning comes from a plain shape, which has no picture.
    pub bare: Vec<bool>,
}

impl Cast<'_> {
    pub fn has_tile(&self, layer: usize, tile: TileRef) -> bool {
        !self.tiles.is_empty() && self.tiles.contains(&(layer, self.sorter.kind(tile, false)))
    }

    pub fn has_object(&self, layer: usize, object: usize) -> bool {
        self.objects.contains(&(layer, object))
    }
}

/// When something is painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pass {
    Ground,
    /// A platform, which leaves ground as it is.
    Beside,
    Over,
}

/// How sure it is that something is the start. The best kind that a level has is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum StartRank {
    Exact,
    Player,
    Spawn,
    ByLayer,
}

/// A door, whose meaning depends on whether there are keys and a goal.
struct Door {
    cells: Span,
    what: String,
    /// Its layer and index, if it is an object.
    object: Option<(usize, usize)>,
    has_picture: bool,
}

struct Painter<'a> {
    survey: &'a Survey<'a>,
    draft: Draft,
    work: &'a mut Allowance,
    starts: Vec<(StartRank, Cell, std::rc::Rc<str>)>,
    doors: Vec<Door>,
    /// Slopes that do not say which way they rise.
    vague_slopes: Vec<Cell>,
    cast_tiles: HashSet<(usize, TileRef)>,
    cast_objects: HashSet<(usize, usize)>,
    bare: Vec<bool>,
    /// Whether names and properties that no legend speaks for may make things.
    tries_names: bool,
    /// Whether any did, in a level that may be another game's.
    has_tried: std::cell::Cell<bool>,
    /// The first thing that does not fit its cell.
    misfit: Option<Finding>,
}

const LEGEND_HELP: &str = "say what it is in a legend.toml; \"ignore\" if it makes no difference";

/// `set_up` gives a draft the level's own settings.
pub(crate) fn interpret<'a>(
    scene: &'a Scene,
    legend: &'a Legend,
    work: &mut Allowance,
    mut set_up: impl FnMut(&mut Draft),
) -> Result<(Draft, Cast<'a>), Finding> {
    let survey = Survey::of(scene, legend, work)?;
    let mut painter = Painter::paint_all(&survey, legend, work, true, &mut set_up)?;
    let fault = || painter.misfit.clone().or_else(|| painter.draft.thing_fault());
    if let Some(Finding { message, help, cell, .. }) = painter.has_tried.get().then(fault).flatten()
    {
        painter = Painter::paint_all(&survey, legend, work, false, &mut set_up)?;
        let message = format!("nothing is taken for a thing by its name or properties: {message}");
        painter.draft.report.not_modelled(message, help.unwrap_or_default(), cell, true);
    }
    let Painter { mut draft, cast_tiles: tiles, cast_objects: objects, bare, misfit, .. } = painter;
    misfit.into_iter().for_each(|misfit| draft.report.add(misfit));
    let has_platform = draft.travellers.iter().any(|one| matches!(one.0, Traveller::Platform(_)));
    if !has_platform && draft.tiles.iter().all(|tile| tile.shape == Shape::Empty) {
        return Err(survey.nothing_solid());
    }
    Ok((draft, Cast { sorter: survey.sorter, tiles, objects, bare }))
}

/// A draft of air that knows where the editor counts from.
fn blank(scene: &Scene) -> Draft {
    let mut draft = Draft::new((scene.columns, scene.rows), Starts::Guessed);
    let origin = scene.origin.over(scene.cell);
    draft.locator.origin = if scene.rooms.is_empty() {
        Cell::new(raster::whole(origin.x), raster::whole(origin.y))
    } else {
        Cell::default()
    };
    for room in &scene.rooms {
        let Span { columns, rows } = Span::covered_by(scene.in_cells(room.bounds));
        let (first, last) =
            (Cell::new(columns.start, rows.start), Cell::new(columns.end - 1, rows.end - 1));
        draft.locator.rooms.push(RoomCells { name: room.name.clone(), first, last });
    }
    draft.tile_size = Some(scene.cell.x).filter(|&width| width == scene.cell.y);
    draft
}

/// Whether a room has both a start and a goal or door.
pub(crate) fn is_whole(layers: &[Layer], fields: &Labels, legend: &Legend) -> bool {
    let (mut reader, mut has_start) = (Reader::new(legend), false);
    let mut has_goal = properties::has_goal_edge(fields, &legend.settings);
    for layer in layers {
        let Content::Objects(objects) = &layer.content else { continue };
        for object in objects {
            match reader
                .hint(&object.labels, "", Some(&legend.objects))
                .ok()
                .and_then(|hint| hint.claim)
            {
                Some(
                    Claim::Role(Role::Player | Role::Spawn)
                    | Claim::Exact(Meaning { start: true, .. }),
                ) => has_start = true,
                Some(Claim::Role(Role::Goal | Role::Door)) => has_goal = true,
                Some(Claim::Exact(meaning)) => has_goal |= meaning.feature() == Some(Feature::Goal),
                _ => {}
            }
        }
    }
    has_start && has_goal
}

/// Whether it moves, vanishes or changes in play, and so cannot be drawn as scenery.
fn is_lively(meaning: Meaning) -> bool {
    let changes = meaning
        .tile
        .feature
        .is_some_and(|feature| !matches!(feature, Feature::Goal | Feature::Spikes));
    changes
        || meaning.thing.is_some()
        || meaning.start
        || meaning.enemy.is_some()
        || meaning.mover.is_some()
}

impl<'a> Painter<'a> {
    fn paint_all(
        survey: &'a Survey<'a>,
        legend: &Legend,
        work: &'a mut Allowance,
        tries_names: bool,
        set_up: &mut dyn FnMut(&mut Draft),
    ) -> Result<Self, Finding> {
        let draft = blank(survey.scene);
        let mut painter = Self {
            survey,
            bare: vec![false; draft.tiles.len()],
            draft,
            work,
            starts: Vec::new(),
            doors: Vec::new(),
            vague_slopes: Vec::new(),
            cast_tiles: HashSet::new(),
            cast_objects: HashSet::new(),
            tries_names,
            has_tried: false.into(),
            misfit: None,
        };
        let plans: Vec<_> =
            (0..survey.layers.len()).map(|layer| painter.plan_tiles(layer)).collect();
        for pass in [Pass::Ground, Pass::Beside, Pass::Over] {
            for (layer, plan) in plans.iter().enumerate() {
                painter.paint_tiles(layer, plan, pass)?;
            }
            for layer in 0..survey.layers.len() {
                painter.paint_objects(layer, pass)?;
            }
            if pass == Pass::Ground {
                painter.settle_slopes();
            }
        }
        set_up(&mut painter.draft);
        painter.draft.settings.fill_from(&legend.settings);
        painter.settle(legend)?;
        Ok(painter)
    }

    /// Lays a tile over what is in a cell.
    #[inline]
    fn paint(&mut self, cell: Cell, new: Tile, pass: Pass) {
        let Some(at) = self.draft.offset(cell) else { return };
        let old = &mut self.draft.tiles[at];
        let keeps_shape = match pass {
            Pass::Ground => old.shape == Shape::Solid && new.shape != Shape::Solid,
            Pass::Beside => old.shape != Shape::Empty,
            Pass::Over => false,
        };
        if new.shape != Shape::Empty && !keeps_shape {
            old.surface = if pass == Pass::Ground && new.surface == Surface::Plain {
                old.surface
            } else {
                new.surface
            };
            old.shape = new.shape;
        } else if new.shape == Shape::Empty
            && old.shape == Shape::Solid
            && (new.ladder || new.feature.is_some())
        {
            (old.shape, old.surface) = (Shape::Empty, Surface::Plain);
        }
        old.ladder |= new.ladder;
        old.tag = if new.tag == 0 { old.tag } else { new.tag };
        old.water = (old.water || new.water)
            && (old.shape != Shape::Solid || self.draft.things.contains_key(&cell));
        // A cell holds one feature, so keep the one that matters more to finishing.
        let weight = |feature: Option<Feature>| match feature {
            None => 0,
            Some(Feature::Coin | Feature::CoinBlock) => 1,
            Some(Feature::Checkpoint) => 2,
            Some(Feature::Spikes) => 3,
            Some(Feature::Goal) => 5,
            Some(_) => 4,
        };
        if weight(new.feature) >= weight(old.feature) {
            old.feature = new.feature;
        }
    }

    fn leave_bare(&mut self, cell: Cell) {
        if let Some(at) = self.draft.offset(cell) {
            self.bare[at] = true;
        }
    }

    /// The cells of a span that are on the stage, charged to the file's allowance.
    fn on_stage(&mut self, span: Span) -> Result<Span, Finding> {
        let span = span.within(self.draft.columns, self.draft.rows);
        self.work.spend(span.count()).map(|()| span)
    }

    fn add_start(&mut self, rank: StartRank, cell: Cell, what: &std::rc::Rc<str>) {
        if self.starts.len() < 100_000 || self.starts.last().is_some_and(|last| rank < last.0) {
            self.starts.push((rank, cell, what.clone()));
        }
    }
}
