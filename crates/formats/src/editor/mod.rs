//! Levels from editors, in three steps. `tiled` and `ldtk` read a file into the one `model`, by the
//! editors' specifications; `interpret` decides what each tile and object is; `paint` puts that on
//! the grid. `art` collects the pictures.

mod art;
mod decision;
mod fields;
mod interpret;
mod labels;
mod ldtk;
mod model;
mod paint;
mod point;
mod properties;
mod raster;
mod rooms;
mod tiled;
mod value;
mod words;

use std::path::Path;

use tilehop_core::scenery::Scenery;

use self::interpret::Trust;
use self::model::{Project, RoomScene};
pub(crate) use self::tiled::maps_of_world;
use crate::assumption::{Assumption, AssumptionKind};
use crate::draft::Draft;
use crate::finding::Finding;
use crate::format::Format;
use crate::legend::Legend;
use crate::level::LayerSummary;
use crate::limits::{Allowance, MAX_CELLS};
use crate::references::References;

/// What becomes one level.
pub(crate) struct Part {
    /// The names of the rooms that it is made of.
    pub rooms: Vec<String>,
    scenes: Vec<RoomScene>,
}

/// What all the levels of one file share.
pub(crate) struct Context<'a> {
    pub path: &'a Path,
    pub legend: &'a Legend,
    pub references: &'a mut References,
    cells: Allowance,
    work: Allowance,
    pixels: Allowance,
}

impl<'a> Context<'a> {
    pub fn new(path: &'a Path, legend: &'a Legend, references: &'a mut References) -> Self {
        Self {
            path,
            legend,
            references,
            cells: Allowance::new("cells in all its levels", MAX_CELLS),
            work: Allowance::new("cells under its objects", 40_000_000),
            pixels: Allowance::new("pixels of art", 80_000_000),
        }
    }

    pub fn read(
        &mut self,
        text: &str,
        format: Format,
    ) -> Result<(Vec<LayerSummary>, Vec<Part>), Finding> {
        let Project { layers, rooms } = match format {
            Format::Ldtk => ldtk::read(text, self.path, self.references),
            Format::TiledWorld => tiled::read_world(text, self.path, self.references),
            _ => tiled::read(text, self.path, self.references),
        }?;
        let groups = rooms::group(rooms, |scene| {
            let has_goal = properties::has_goal_edge(&scene.labels, &self.legend.settings);
            interpret::is_whole(scene, self.legend, has_goal)
        });
        let part = |scenes: Vec<RoomScene>| {
            let rooms = scenes.iter().flat_map(|it| &it.room).map(|it| it.name.clone()).collect();
            Part { rooms, scenes }
        };
        Ok((layers, groups.into_iter().map(part).collect()))
    }

    pub fn draft(
        &mut self,
        part: Part,
        with_art: bool,
    ) -> Result<(Draft, Option<Scenery>), Finding> {
        let (scene, legend) = (rooms::join(part.scenes, &mut self.cells)?, self.legend);
        let mut attempt = |trust| -> Result<_, Finding> {
            let mut draft = paint::blank(&scene);
            properties::apply(&scene, &mut draft, self.path, self.references);
            draft.settings.fill_from(&legend.settings);
            let has_goal = legend.goal.is_some() || draft.settings.edges().goal.is_some();
            let decisions =
                interpret::interpret(&scene, legend, (trust, has_goal), &mut self.work)?;
            Ok((paint::paint(&scene, &decisions, draft, &mut self.work)?, decisions))
        };
        let (mut painted, mut decisions) = attempt(Trust::Names)?;
        // Another game's switches and ids need not work out as ours, and its files must still open.
        let fault = || painted.misfit.clone().or_else(|| painted.draft.thing_fault());
        let has_tried = decisions.all().any(|it| it.is_tried);
        if let Some(fault) = has_tried.then(fault).flatten() {
            (painted, decisions) = attempt(Trust::Statements)?;
            let message = format!(
                "nothing is taken for a thing by its name or properties: {}",
                fault.message
            );
            let guess =
                Assumption::new(AssumptionKind::Meaning, message, fault.help.unwrap_or_default());
            painted.draft.report.assume(&guess.not_modelled(), fault.cell);
        }
        let paint::Painted { mut draft, bare, misfit } = painted;
        misfit.into_iter().for_each(|misfit| draft.report.add(misfit));
        if legend.is_drafted {
            draft.report.entries = decisions.entries(&scene);
        } else if !draft.has_footing() {
            return Err(interpret::nothing_solid(&scene));
        }
        let scenery = with_art.then(|| {
            let cast = (&decisions, &bare[..]);
            art::collect(&scene, cast, self.references, &mut self.pixels, &mut draft.report)
        });
        Ok((draft, scenery.flatten()))
    }
}
