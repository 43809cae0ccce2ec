//! What each kind of tile in a layer is.

use tilehop_core::{Feature, Shape, Tile};

use super::hint::Hint;
use super::judge::Judge;
use super::outlines;
use super::survey::Surveyed;
use super::things::Trust;
use crate::assumption::{Assumption, AssumptionKind as Kind};
use crate::editor::decision::{Decision, LEGEND_HELP, Pass};
use crate::editor::labels::Labels;
use crate::editor::model::{Bounds, TileRef};
use crate::editor::words::{self, Role};
use crate::finding::quoted;
use crate::meaning::Meaning;

pub(super) fn decide(judge: &Judge, layer: &Surveyed, tile: TileRef, own: &Hint) -> Decision {
    let (scene, none) = (judge.scene, Labels::default());
    let (labels, name) = (scene.labels_of(tile).unwrap_or(&none), quoted(&layer.layer.labels.name));
    let is_whole_layer =
        !layer.layer.is_int_grid() && own.is_blank() && own.named.is_none() && !own.passable;
    let subject = match (layer.layer.is_int_grid(), labels.name.as_str()) {
        (true, "") if tile.id == TileRef::PLAIN => format!("values of IntGrid {name}"),
        (true, "") => format!("value {} of IntGrid {name}", tile.id),
        (true, value) => format!("value {} of IntGrid {name}", quoted(value)),
        (false, _) if is_whole_layer => format!("tile layer {name}"),
        (false, _) => format!("tiles in layer {name}"),
    };
    let mut case = judge.open(subject, layer, (own, labels), Some(tile));
    let solid = judge.solids.reason(scene, layer, (tile, own));
    match (case.meaning, case.decision.role, solid) {
        (Some(meaning), ..) => case.take(meaning),
        // Breakable or secret ground is still ground until the player deals with it.
        (_, Some(Role::Helper), Some(_)) => {
            case.take(Meaning { unmodelled: true, ..Tile::SOLID.into() })
        }
        (_, Some(Role::Slope), _) => case.take(Meaning::SOLID),
        _ if case.take_role() => {}
        (.., Some((why, is_guess))) if !own.is_scenery() => {
            (case.decision.why, case.decision.role, case.hint.role) =
                (why, Some(Role::Ground), None);
            case.hint.is_loose = is_guess;
            case.take(Meaning::SOLID);
        }
        _ if case.hint.is_scenery() || own.is_scenery() => case.take(Meaning::AIR),
        _ if case.hint.passable => case.decision.why = "as it does not collide".to_owned(),
        _ if words::is_foreground(&layer.layer.labels.name) && judge.solids.are_apart() => {}
        _ => {
            let message =
                format!("left out, as nothing says what it is: {}", case.decision.subject);
            case.decision.why = "as nothing says what it is".to_owned();
            case.decision.assume(Assumption::new(Kind::LeftOut, message, LEGEND_HELP));
        }
    }
    let mut decision = case.decision;
    let Some(mut meaning) = decision.meaning().copied() else { return decision };
    let (tileset, is_hazard) =
        (&scene.tilesets[tile.tileset], meaning.feature() == Some(Feature::Spikes));
    let drawn = tileset.outlines(tile);
    if scene.extent(layer.layer, tile).size() != layer.layer.grid {
        if drawn.is_empty() && (is_hazard || meaning.tile.shape != Shape::Empty) {
            outlines::misshapen(
                &mut decision,
                "a tile that is larger than a cell counts in all that it covers",
            );
        }
    } else if decision.pass == Pass::Ground {
        outlines::shape_ground(&mut decision, meaning, tileset, tile);
    } else if is_hazard && judge.trust == Trust::Names {
        let size = Bounds::around(&drawn.concat()).size();
        if !drawn.is_empty() && size.x.min(size.y) < 0.25 {
            outlines::misshapen(
                &mut decision,
                "a thin hazard is played as spikes of the usual size",
            );
        }
        outlines::turn_spikes(&mut decision, Bounds::around(&outlines::of_hazard(tileset, tile)));
    } else if meaning.tile.shape == Shape::OneWay && Bounds::around(&drawn.concat()).min.y > 0.25 {
        outlines::misshapen(
            &mut decision,
            "a one-way platform lower than its cell's top is played at the top",
        );
    }
    if let Some(facing) = meaning.enemy.filter(|_| tile.flip.horizontal) {
        meaning.enemy = Some(facing.reversed());
        decision.is(meaning);
    }
    decision
}
