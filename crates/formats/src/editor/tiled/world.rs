//! A `.world` file, which lays maps side by side.

use std::path::{Path, PathBuf};

use regex_lite::Regex;
use serde::Deserialize;

use crate::disk::folder_of;
use crate::editor::model::{Bounds, Point, Project, Room, RoomScene};
use crate::finding::{Finding, quoted};
use crate::level::LayerSummary;
use crate::limits::Allowance;
use crate::references::{References, beside};
use crate::store::Store;
use crate::syntax;

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<Placed>,
    patterns: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Placed {
    file_name: String,
    x: i32,
    y: i32,
}

/// Places each map beside the world by two numbers in its name.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<i32>,
    multiplier_y: Option<i32>,
    offset_x: i32,
    offset_y: i32,
}

fn places(text: &str, path: &Path, store: &Store) -> Result<Vec<(PathBuf, Point)>, Finding> {
    let world: World = syntax::json(text)?;
    Allowance::new("patterns", 100).spend(world.patterns.len() as u64)?;
    let listed = world.maps.iter().map(|it| (beside(path, &it.file_name), Point::new(it.x, it.y)));
    let mut places: Vec<_> = listed.collect();
    for pattern in &world.patterns {
        let regex = Regex::new(&pattern.regexp).map_err(|error| {
            Finding::unreadable(format!("the pattern {}: {error}", quoted(&pattern.regexp)))
        })?;
        let step = Point::new(pattern.multiplier_x.unwrap_or(1), pattern.multiplier_y.unwrap_or(1));
        let place = |file: &Path| {
            let found = regex.captures(file.file_name()?.to_str()?)?;
            let [x, y] = [1, 2].map(|nth| found.get(nth)?.as_str().parse::<i32>().ok());
            Some(Point::new(x?, y?).times(step) + Point::new(pattern.offset_x, pattern.offset_y))
        };
        let files = store.files_in(folder_of(path), usize::MAX, |file| place(file).is_some());
        places.extend(files.into_iter().filter_map(|file| Some((file.clone(), place(&file)?))));
    }
    Allowance::new("maps", 10_000).spend(places.len() as u64).map(|()| places)
}

pub(crate) fn maps_of_world(
    text: &str,
    path: &Path,
    store: &Store,
) -> Result<Vec<PathBuf>, Finding> {
    Ok(places(text, path, store)?.into_iter().map(|place| place.0).collect())
}

pub(crate) fn read(
    text: &str,
    path: &Path,
    references: &mut References,
) -> Result<Project, Finding> {
    let alone =
        || Finding::unreadable("a Tiled world needs its maps, so it must be read from a file");
    let places = places(text, path, references.store.as_ref().ok_or_else(alone)?)?;
    if places.is_empty() {
        return Err(Finding::unreadable("the Tiled world has no maps"));
    }
    let (mut project, mut cells) = (Project::default(), Allowance::layer_cells());
    for (file, corner) in places {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let what = format!("map {}", quoted(&name));
        let gone = || Finding::unreadable("it is missing");
        let map = references.text(&file).and_then(|text| text.ok_or_else(gone));
        let map = map.and_then(|text| super::read_map(&text, &file, references, &mut cells));
        let (layers, scene) = map.map_err(|finding| finding.within_file(&what))?;
        let in_room = |layer| LayerSummary { level: Some(name.clone()), ..layer };
        project.layers.extend(layers.into_iter().map(in_room));
        let mut scene = scene.map_err(|finding| finding.within(&what))?;
        scene.layers.iter_mut().for_each(|layer| layer.offset = layer.offset + corner);
        let size = Point::new(scene.columns, scene.rows).times(scene.cell);
        let (bounds, labels) = (Bounds::new(scene.origin + corner, size), scene.labels.clone());
        let room = Room { name, bounds, labels };
        project.rooms.push(RoomScene { room: Some(room), sheet: Some((0, 0)), scene: Ok(scene) });
    }
    Ok(project)
}
