//! Joins rooms that touch into one stage: the levels of an LDtk project, or a Tiled world's maps.

use std::rc::Rc;

use super::labels::{Labels, Value};
use super::model::{Bounds, Content, Layer, Point, RoomScene, Scene};
use super::words::{self, Role};
use crate::assumption::{Assumption, AssumptionKind};
use crate::finding::{Finding, quoted};
use crate::limits::{Allowance, check_size};

/// Whether two rooms overlap or share a stretch of edge; a corner is not enough.
fn touch(a: &RoomScene, b: &RoomScene) -> bool {
    let (Some(first), Some(second)) = (&a.room, &b.room) else { return false };
    let (first, second) = (first.bounds, second.bounds);
    let across = first.max.x.min(second.max.x) - first.min.x.max(second.min.x);
    let down = first.max.y.min(second.max.y) - first.min.y.max(second.min.y);
    a.sheet.is_some() && a.sheet == b.sheet && across.min(down) >= 0.0 && across.max(down) > 0.0
}

fn is_empty(room: &RoomScene) -> bool {
    room.scene.as_ref().is_ok_and(|scene| scene.layers.iter().all(|layer| layer.count() == 0))
}

fn doubt(stage: &mut [(usize, RoomScene)], message: &str, help: &str) {
    if let Some(scene) = stage.iter_mut().find_map(|(_, room)| room.scene.as_mut().ok()) {
        scene.doubts.push(Assumption::new(AssumptionKind::Setting, message, help));
    }
}

/// Groups rooms into stages, each in the file's order. `is_whole` says whether one has a start and
/// a goal of its own.
pub(super) fn group(
    rooms: Vec<RoomScene>,
    is_whole: impl Fn(&Scene) -> bool,
) -> Vec<Vec<RoomScene>> {
    let is_alone = rooms.len() == 1;
    let (empty, mut waiting): (Vec<_>, Vec<_>) =
        rooms.into_iter().enumerate().rev().partition(|(_, room)| !is_alone && is_empty(room));
    let is_whole = |(_, room): &(usize, RoomScene)| room.scene.as_ref().is_ok_and(&is_whole);
    let mut stages = Vec::new();
    while let Some(first) = waiting.pop() {
        let (mut group, mut next) = (vec![first], 0);
        while next < group.len() && group[next].1.sheet.is_some() {
            let neighbours: Vec<_> =
                waiting.extract_if(.., |(_, room)| touch(&group[next].1, room)).collect();
            group.extend(neighbours);
            next += 1;
        }
        // An editor snaps a new level to its neighbour, so touching alone does not make whole levels rooms.
        let whole =
            if group.len() > 1 { group.iter().filter(|it| is_whole(it)).count() } else { 0 };
        if whole == group.len() {
            stages.extend(group.into_iter().map(|room| vec![room]));
            continue;
        }
        if whole > 1 {
            let message = "rooms that each have a start and a goal are joined, as one that touches them has not";
            doubt(&mut group, message, "move them apart, if they are levels of their own");
        }
        stages.push(group);
    }
    // An empty room joins nothing together. Beside rooms it is air, and beside a whole level unused.
    for room in empty {
        let touches = |stage: &&mut Vec<(usize, RoomScene)>| {
            stage.iter().any(|other| touch(&other.1, &room.1))
        };
        if stages.iter_mut().filter(touches).count() > 1 {
            let message =
                "an empty room lies between this and another, and is not taken to join them";
            let help = "put a tile in it if the player passes through, or move it away";
            stages.iter_mut().filter(touches).for_each(|stage| doubt(stage, message, help));
        }
        match stages.iter_mut().find(touches) {
            Some(stage) if stage.len() == 1 && is_whole(&stage[0]) => {}
            Some(stage) => stage.push(room),
            None => stages.push(vec![room]),
        }
    }
    stages.iter_mut().for_each(|stage| stage.sort_by_key(|(order, _)| *order));
    stages.sort_by_key(|stage| stage[0].0);
    stages.into_iter().map(|stage| stage.into_iter().map(|(_, room)| room).collect()).collect()
}

/// One scene of a group's. `cells` are those that the file may still have.
pub(super) fn join(group: Vec<RoomScene>, cells: &mut Allowance) -> Result<Scene, Finding> {
    let mut joined: Option<Scene> = None;
    for RoomScene { room, scene, .. } in group {
        let Some(room) = room else { return scene };
        let mut scene = scene.map_err(|it| it.within(&format!("level {}", quoted(&room.name))))?;
        scene.rooms.push(room);
        joined = Some(match joined {
            Some(first) => with(first, scene),
            None => scene,
        });
    }
    let mut scene = joined.unwrap_or_default();
    // Where rooms disagree about a field, the first wins.
    scene.labels = Labels::default();
    for (name, value) in scene.rooms.iter().rev().flat_map(|room| &room.labels.properties) {
        if *value != Value::Nothing {
            scene.labels.set(name, value.clone());
        }
    }
    let corners: Vec<_> =
        scene.rooms.iter().flat_map(|room| [room.bounds.min, room.bounds.max]).collect();
    let bounds = Bounds::around(&corners);
    (scene.cell, scene.origin) = (main_grid(&scene.layers).unwrap_or(scene.cell), bounds.min);
    let size = bounds.size().over(scene.cell);
    (scene.columns, scene.rows) =
        check_size("the level", size.x.ceil() as u64, size.y.ceil() as u64)?;
    if scene.columns.min(scene.rows) == 0 {
        return Err(Finding::unreadable("the level has no cells"));
    }
    cells.spend(u64::from(scene.columns) * u64::from(scene.rows)).map(|()| scene)
}

fn with(mut scene: Scene, mut other: Scene) -> Scene {
    // Each of Tiled's maps has tilesets of its own.
    if !Rc::ptr_eq(&scene.tilesets, &other.tilesets) {
        let shift = scene.tilesets.len();
        for layer in &mut other.layers {
            layer.tilesets = layer.tilesets.start + shift..layer.tilesets.end + shift;
            if let Content::Objects(objects) = &mut layer.content {
                objects.iter_mut().flat_map(|it| &mut it.tile).for_each(|it| it.tileset += shift);
            }
        }
        Rc::make_mut(&mut scene.tilesets).extend(Rc::unwrap_or_clone(other.tilesets));
    }
    scene.layers.append(&mut other.layers);
    scene.rooms.append(&mut other.rooms);
    scene.missing.append(&mut other.missing);
    scene.doubts.append(&mut other.doubts);
    scene.is_endless |= other.is_endless;
    scene
}

/// Layers may have grids of different sizes; the stage takes that of the one most likely to be ground.
fn main_grid(layers: &[Layer]) -> Option<Point> {
    let rank = |layer: &Layer| {
        let is_drawn = matches!(
            layer.content,
            Content::Cells { .. } | Content::Loose { automatic: false, .. }
        );
        let area = if is_drawn { layer.count() * (layer.grid.x * layer.grid.y) as u64 } else { 0 };
        let is_named = words::role(&layer.labels.name) == Some(Role::Collision);
        (area > 0).then_some((is_named, layer.is_int_grid(), area))
    };
    let ranked = layers.iter().filter_map(|layer| Some((rank(layer)?, layer.grid)));
    ranked.max_by_key(|ranked| ranked.0).map(|ranked| ranked.1)
}
