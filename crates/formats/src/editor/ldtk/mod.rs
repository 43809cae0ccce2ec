//! LDtk projects.

mod level;
mod raw;

use std::path::Path;
use std::rc::Rc;

use self::level::Definitions;
use super::labels::Labels;
use super::model::{Bounds, Point, Project, Room, RoomScene, Scene, colour};
use crate::finding::{Finding, quoted};
use crate::level::LayerSummary;
use crate::limits::Allowance;
use crate::references::{References, beside};
use crate::syntax;

pub(crate) fn read(
    text: &str,
    path: &Path,
    references: &mut References,
) -> Result<Project, Finding> {
    let mut project: raw::Project = syntax::json(text)?;
    let mut definitions = Definitions::new(project.defs, path)?;
    if !project.levels.is_empty() {
        let (world_layout, levels) = (project.world_layout, project.levels);
        project
            .worlds
            .insert(0, raw::World { identifier: "World".to_owned(), world_layout, levels });
    }
    let count = project.worlds.iter().map(|world| world.levels.len() as u64).sum();
    Allowance::new("levels", 10_000).spend(count)?;
    if count == 0 {
        return Err(Finding::unreadable("the LDtk project has no levels"));
    }
    let several_worlds = project.worlds.len() > 1;
    let grid = project.default_grid_size.unwrap_or(16).clamp(1, 65_536);
    let (mut rooms, mut summaries) = (Vec::new(), Vec::new());
    for (number, world) in project.worlds.into_iter().enumerate() {
        let is_map = matches!(world.world_layout.as_deref(), Some("Free" | "GridVania"));
        let prefix = if several_worlds {
            Labels::new(&world.identifier, "").name + "/"
        } else {
            String::new()
        };
        for mut raw in world.levels {
            let name = format!("{prefix}{}", Labels::new(&raw.identifier, "").name);
            let corner =
                if is_map { Point::new(raw.world_x, raw.world_y) } else { Point::default() };
            let before = summaries.len();
            let layers = fetch(&mut raw, path, references).and_then(|()| {
                let summarise =
                    |summary| summaries.push(LayerSummary { level: Some(name.clone()), ..summary });
                definitions.layers(&mut raw, corner, path, summarise)
            });
            if layers.is_ok() && summaries.len() == before {
                summaries.push(LayerSummary {
                    level: Some(name.clone()),
                    name: None,
                    width: 0,
                    height: 0,
                    cells: 0,
                });
            }
            let mut labels = Labels::default();
            raw.field_instances
                .into_iter()
                .for_each(|field| labels.set(&field.identifier, field.value.value));
            let scene = layers.map(|layers| Scene {
                labels: labels.clone(),
                cell: Point::new(grid, grid),
                layers,
                tilesets: Rc::clone(&definitions.tilesets),
                background: raw.bg_color.as_deref().and_then(colour),
                ..Scene::default()
            });
            let bounds = Bounds::new(corner, Point::new(raw.px_wid as f64, raw.px_hei as f64));
            let sheet = is_map.then_some((number, raw.world_depth));
            rooms.push(RoomScene { room: Some(Room { name, bounds, labels }), sheet, scene });
        }
    }
    Ok(Project { layers: summaries, rooms })
}

/// Fills in a level that is kept in a file of its own. That file's own reference is never followed.
fn fetch(
    level: &mut raw::Level,
    project: &Path,
    references: &mut References,
) -> Result<(), Finding> {
    let (None, Some(file)) = (&level.layer_instances, &level.external_rel_path) else {
        return Ok(());
    };
    let what = format!("level file {}", quoted(file));
    let text =
        references.text(&beside(project, file)).map_err(|finding| finding.within_file(&what))?;
    let text = text.ok_or_else(|| {
        Finding::unreadable(format!("the {what} is missing"))
            .with_help("this project saves its levels separately: keep their folder beside it")
    })?;
    let whole: raw::Level = syntax::json(&text).map_err(|finding| finding.within_file(&what))?;
    if whole.layer_instances.is_none() {
        return Err(Finding::unreadable(format!("the {what} has no layers")));
    }
    level.layer_instances = whole.layer_instances;
    if !whole.field_instances.is_empty() {
        level.field_instances = whole.field_instances;
    }
    Ok(())
}
