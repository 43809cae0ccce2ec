//! The objects that say what every winning run must do.

use tilehop_core::{Rect, Requirement, TILE};

use crate::editor::decision::{Decision, Part, Remark};
use crate::editor::labels::{Labels, is_called};
use crate::editor::model::{Bounds, Layer, Object, Scene};
use crate::editor::raster::Span;
use crate::header::requiring;

/// Whether its name alone says so. One with properties that are not ours is another game's.
pub(super) fn is_named(Labels { class, name, properties, .. }: &Labels) -> bool {
    let label = if class.is_empty() { name } else { class };
    ["require", "requirement"].iter().any(|word| is_called(label, word))
        && properties.iter().all(|(name, _)| is_called(name, "use"))
}

/// It requires what its property `use` names, or else a touch of the cells that it covers.
pub(super) fn decide(scene: &Scene, layer: &Layer, object: &Object, decision: &mut Decision) {
    let word = object.labels.named("use").and_then(|it| it.written()).filter(|it| !it.is_empty());
    let place = || {
        let points = object.points.iter().map(|&it| scene.point_in_cells(it + layer.offset));
        let span = Span::covered_by(Bounds::around(&points.collect::<Vec<_>>()));
        let Span { columns, rows } = span.within(scene.columns as i32, scene.rows as i32);
        let [x, y, width, height] =
            [columns.start, rows.start, columns.len() as i32, rows.len() as i32]
                .map(|cells| cells.saturating_mul(TILE));
        (width > 0 && height > 0)
            .then_some(Requirement::Touch(Rect { x, y, width, height }))
            .ok_or_else(|| "it lies outside the level".to_owned())
    };
    decision.role = None;
    match word.map_or_else(place, |word| requiring(&word)) {
        Ok(requirement) => decision.part = Part::Requires(requirement),
        Err(fault) => {
            decision.remarks.push(Remark::Fault(format!("{}: {fault}", decision.subject)))
        }
    }
}
