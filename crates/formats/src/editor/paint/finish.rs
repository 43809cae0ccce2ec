//! What can be painted only once the cells around it are: slopes, doors, and the space between rooms.

use std::collections::HashSet;

use tilehop_core::{Cell, Facing, Feature, Incline, Shape, Tile};

use super::canvas::Canvas;
use crate::assumption::{Assumption, AssumptionKind};
use crate::draft::Draft;
use crate::editor::decision::Pass;
use crate::editor::model::Scene;
use crate::editor::raster::Span;
use crate::finding::{Finding, listed, quoted};

/// A slope that does not say which way it rises does so toward the ground beside it.
pub(super) fn slopes(draft: &mut Draft, cells: &[Cell]) {
    let help =
        "give the tile a collision polygon, or a meaning such as \"slope-up\" in a legend.toml";
    let [rises, stays] = [
        "slope: those that give no direction rise toward the ground beside them",
        "a slope whose direction cannot be told is played as solid",
    ]
    .map(|message| Assumption::new(AssumptionKind::Meaning, message, help));
    let (stays, vague): (_, HashSet<_>) = (stays.not_modelled(), cells.iter().collect());
    for &cell in cells {
        let is_ground =
            |x, y| draft.is_solid(cell.offset(x, y)) && !vague.contains(&cell.offset(x, y));
        let run = |step| {
            (1..=2).take_while(|nth| vague.contains(&cell.offset(step * nth, 0))).count() as i32
        };
        let (left, right) = (run(-1), run(1));
        let rise = match (is_ground(-left - 1, 0), is_ground(right + 1, 0)) {
            _ if left + right > 1 || is_ground(0, -1) => None,
            (false, true) => Some((Facing::Right, right)),
            (true, false) => Some((Facing::Left, left)),
            _ => None,
        };
        draft.report.assume(if rise.is_some() { &rises } else { &stays }, Some(cell));
        if let Some((at, (up, above))) = draft.offset(cell).zip(rise) {
            let gentle = if above == 1 { Incline::Lower } else { Incline::Upper };
            draft.tiles[at].shape =
                Shape::Slope(if left + right == 0 { Incline::Steep } else { gentle }, up);
        }
    }
}

pub(super) struct Door {
    pub cells: Span,
    pub feature: Feature,
    pub has_picture: bool,
}

/// The door that the player starts at is not the way out, unless there is no other.
pub(super) fn doors(canvas: &mut Canvas, doors: &[Door]) {
    let start = canvas.draft.starts.first().copied();
    let is_beside = |cell: Cell| {
        start.is_some_and(|it| cell.column.abs_diff(it.column).max(cell.row.abs_diff(it.row)) <= 1)
    };
    let is_way_in =
        |door: &Door| door.feature == Feature::Goal && door.cells.cells().any(is_beside);
    let has_other = !doors.iter().all(is_way_in);
    for door in doors.iter().filter(|door| !(has_other && is_way_in(door))) {
        let open: Vec<_> =
            door.cells.cells().filter(|&cell| !canvas.draft.is_solid(cell)).collect();
        for cell in open {
            canvas.lay(cell, door.feature.into(), Pass::Last);
            if !door.has_picture {
                canvas.leave_bare(cell);
            }
        }
    }
}

/// The space between joined rooms is as the outside of a map: solid, but deadly to fall into.
pub(super) fn rooms(canvas: &mut Canvas, scene: &Scene) -> Result<(), Finding> {
    if scene.rooms.len() < 2 {
        return Ok(());
    }
    let mut inside = vec![false; canvas.draft.tiles.len()];
    for room in &scene.rooms {
        let is_flooded = room.labels.named("flooded").is_some_and(|it| it.truth() == Some(true));
        for cell in canvas.on_stage(Span::covered_by(scene.in_cells(room.bounds)))?.cells() {
            canvas.draft.offset(cell).into_iter().for_each(|at| inside[at] = true);
            if is_flooded {
                canvas.lay(cell, Tile::WATER, Pass::Last);
            }
        }
    }
    let (draft, names) = (&mut canvas.draft, scene.rooms.iter().map(|room| quoted(&room.name)));
    draft.report.note(format!("rooms: {}, joined as they touch", listed(names)));
    let columns = draft.columns as usize;
    for at in (0..inside.len()).filter(|&at| !inside[at]) {
        let is_under_a_gap = at >= columns
            && inside[at - columns]
            && draft.tiles[at - columns].shape != Shape::Solid;
        draft.tiles[at] = if is_under_a_gap { Feature::Spikes.into() } else { Tile::SOLID };
    }
    draft.things.retain(|cell, _| inside[cell.row as usize * columns + cell.column as usize]);
    Ok(())
}
