//! LDtk projects. Levels that touch on the world map are rooms of one stage.

mod level;
mod raw;

use std::path::Path;
use std::rc::Rc;

use self::level::Definitions;
use super::labels::Labels;
use super::model::{Bounds, Content, Layer, Point, Room, Scene, Tileset, colour};
use super::words::{self, Role};
use super::{Part, Project};
use crate::disk::{References, beside};
use crate::finding::{Finding, quoted};
use crate::level::LayerSummary;
use crate::limits::{Allowance, MAX_CELLS, check_size};
use crate::syntax;

struct Level {
    room: Room,
    /// Levels join only with others on the same sheet: one world, one depth. A linear world has none.
    sheet: Option<(usize, i64)>,
    labels: Labels,
    background: Option<u32>,
    layers: Result<Vec<Layer>, Finding>,
}

/// `is_whole` says whether a level has a start and a goal of its own.
pub(crate) fn read(
    text: &str,
    path: &Path,
    references: &mut References,
    is_whole: impl Fn(&[Layer], &Labels) -> bool,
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
    let (mut levels, mut summaries) = (Vec::new(), Vec::new());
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
            levels.push(Level {
                room: Room {
                    name,
                    bounds: Bounds::new(corner, Point::new(raw.px_wid as f64, raw.px_hei as f64)),
                },
                sheet: is_map.then_some((number, raw.world_depth)),
                labels,
                background: raw.bg_color.as_deref().and_then(colour),
                layers,
            });
        }
    }
    let tilesets = Rc::new(definitions.tilesets);
    let mut cells = Allowance::new("cells in all its levels", MAX_CELLS);
    let default_grid = project.default_grid_size.unwrap_or(16).clamp(1, 65_536).into();
    let stages = join(levels, |level| {
        level.layers.as_ref().is_ok_and(|layers| is_whole(layers, &level.labels))
    });
    let scenes = stages.into_iter().map(|rooms| {
        let names = rooms.iter().map(|level| level.room.name.clone()).collect();
        Part { rooms: names, scene: scene(rooms, &tilesets, default_grid, &mut cells) }
    });
    Ok(Project { layers: summaries, stages: scenes.collect() })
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

/// Whether two levels overlap or share a stretch of edge; a corner is not enough.
fn touch(a: &Level, b: &Level) -> bool {
    let (first, second) = (a.room.bounds, b.room.bounds);
    let across = first.max.x.min(second.max.x) - first.min.x.max(second.min.x);
    let down = first.max.y.min(second.max.y) - first.min.y.max(second.min.y);
    a.sheet.is_some() && a.sheet == b.sheet && across.min(down) >= 0.0 && across.max(down) > 0.0
}

/// Groups levels into stages, each in the project's order.
fn join(levels: Vec<Level>, is_whole: impl Fn(&Level) -> bool) -> Vec<Vec<Level>> {
    let mut waiting: Vec<_> = levels.into_iter().enumerate().rev().collect();
    let mut stages = Vec::new();
    while let Some(first) = waiting.pop() {
        let (mut group, mut next) = (vec![first], 0);
        while next < group.len() && group[next].1.sheet.is_some() {
            let neighbours: Vec<_> =
                waiting.extract_if(.., |(_, level)| touch(&group[next].1, level)).collect();
            group.extend(neighbours);
            next += 1;
        }
        group.sort_by_key(|(order, _)| *order);
        // LDtk snaps a new level to its neighbour, so touching alone does not make whole levels rooms.
        if group.len() > 1 && group.iter().all(|(_, level)| is_whole(level)) {
            stages.extend(group.into_iter().map(|level| vec![level]));
        } else {
            stages.push(group);
        }
    }
    stages.sort_by_key(|group| group[0].0);
    stages.into_iter().map(|group| group.into_iter().map(|(_, level)| level).collect()).collect()
}

fn scene(
    levels: Vec<Level>,
    tilesets: &Rc<Vec<Tileset>>,
    default_grid: f64,
    cells: &mut Allowance,
) -> Result<Scene, Finding> {
    let mut scene = Scene {
        tilesets: Rc::clone(tilesets),
        background: levels[0].background,
        ..Scene::default()
    };
    // Where rooms disagree about a field, the first wins.
    for level in levels.iter().rev() {
        let given =
            level.labels.properties.iter().filter(|(_, value)| *value != Default::default());
        given.for_each(|(name, value)| scene.labels.set(name, value.clone()));
    }
    for level in levels {
        let what = format!("level {}", quoted(&level.room.name));
        scene.layers.extend(level.layers.map_err(|finding| finding.within(&what))?);
        scene.rooms.push(level.room);
    }
    let corners: Vec<_> =
        scene.rooms.iter().flat_map(|room| [room.bounds.min, room.bounds.max]).collect();
    let bounds = Bounds::around(&corners);
    scene.cell = main_grid(&scene.layers).unwrap_or(Point::new(default_grid, default_grid));
    scene.origin = bounds.min;
    let size = bounds.size().over(scene.cell);
    (scene.columns, scene.rows) =
        check_size("the level", size.x.ceil() as u64, size.y.ceil() as u64)?;
    if scene.columns.min(scene.rows) == 0 {
        return Err(Finding::unreadable("the level has no cells"));
    }
    cells.spend(u64::from(scene.columns) * u64::from(scene.rows))?;
    Ok(scene)
}

/// Layers may have grids of different sizes; the stage takes that of the one most likely to be ground.
fn main_grid(layers: &[Layer]) -> Option<Point> {
    let rank = |layer: &Layer| {
        let (is_int_grid, filled) = match &layer.content {
            Content::Cells { chunks, .. } => {
                (true, chunks[0].cells.iter().filter(|&&value| value != 0).count())
            }
            Content::Loose { tiles, automatic: false } => (false, tiles.len()),
            _ => return None,
        };
        let is_named = words::role(&layer.labels.name) == Some(Role::Collision);
        (filled > 0).then_some((
            is_named,
            is_int_grid,
            filled as u64 * (layer.grid.x * layer.grid.y) as u64,
        ))
    };
    layers
        .iter()
        .filter_map(|layer| Some((rank(layer)?, layer.grid)))
        .max_by_key(|ranked| ranked.0)
        .map(|ranked| ranked.1)
}
