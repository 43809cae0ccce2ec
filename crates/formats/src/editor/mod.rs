//! Levels from editors. `tiled` and `ldtk` read a file into the one `model`; `meaning` decides what
//! is what by the `words` on it; `art` collects its pictures.

mod art;
mod labels;
mod ldtk;
mod meaning;
mod model;
mod picture;
mod properties;
mod raster;
mod tiled;
mod words;

use std::path::Path;

use tilehop_core::scenery::Scenery;

use self::model::Scene;
use crate::disk::References;
use crate::draft::Draft;
use crate::finding::Finding;
use crate::format::Format;
use crate::legend::Legend;
use crate::level::LayerSummary;
use crate::limits::Allowance;

/// An editor's file, as read.
pub(crate) struct Project {
    pub layers: Vec<LayerSummary>,
    pub stages: Vec<Part>,
}

/// What becomes one level.
pub(crate) struct Part {
    /// The names of the LDtk levels that it is made of.
    pub rooms: Vec<String>,
    scene: Result<Scene, Finding>,
}

/// What all the levels of one file share.
pub(crate) struct Context<'a> {
    pub path: &'a Path,
    pub legend: &'a Legend,
    pub references: &'a mut References,
    work: Allowance,
    pixels: Allowance,
}

impl<'a> Context<'a> {
    pub fn new(path: &'a Path, legend: &'a Legend, references: &'a mut References) -> Self {
        let work = Allowance::new("cells under its objects", 40_000_000);
        Self { path, legend, references, work, pixels: Allowance::new("pixels of art", 80_000_000) }
    }

    pub fn read(&mut self, text: &str, format: Format) -> Result<Project, Finding> {
        match format {
            Format::Ldtk => ldtk::read(text, self.path, self.references, |layers, fields| {
                meaning::is_whole(layers, fields, self.legend)
            }),
            _ => tiled::read(text, self.path, self.references),
        }
    }

    pub fn draft(
        &mut self,
        part: Part,
        with_art: bool,
    ) -> Result<(Draft, Option<Scenery>), Finding> {
        let scene = part.scene?;
        let set_up =
            |draft: &mut Draft| properties::apply(&scene.labels, draft, self.path, self.references);
        let (mut draft, cast) = meaning::interpret(&scene, self.legend, &mut self.work, set_up)?;
        let scenery = with_art.then(|| {
            art::collect(&scene, &cast, self.references, &mut self.pixels, &mut draft.report)
        });
        Ok((draft, scenery.flatten()))
    }
}
