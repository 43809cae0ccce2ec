//! What a tile's outline, its labels and its flips make of it: a slope, or spikes that point some way.

use tilehop_core::{Facing, Feature, Incline, Shape};

use crate::assumption::{Assumption, AssumptionKind};
use crate::editor::decision::{Decision, Part};
use crate::editor::labels::{Labels, Value};
use crate::editor::model::{Bounds, Point, TileRef, Tileset};
use crate::editor::raster::{self, Cover};
use crate::editor::words::{self, Role};
use crate::meaning::Meaning;

pub(super) fn misshapen(decision: &mut Decision, what: &str) {
    let message = format!("{what}: {}", decision.subject);
    let help =
        "give the tile a meaning under [tiles] in a legend.toml, or write accept = [\"shape\"]";
    decision.assume(Assumption::new(AssumptionKind::Shape, message, help).not_modelled());
}

/// Makes solid ground a slope where the tile's outline or labels say so, and turns it with the tile.
pub(super) fn shape_ground(
    decision: &mut Decision,
    mut meaning: Meaning,
    tileset: &Tileset,
    tile: TileRef,
) {
    let (labels, is_slope) = (tileset.tiles.get(&tile.id), decision.role == Some(Role::Slope));
    let stated = raster::slope_outline(meaning.tile.shape)
        .or_else(|| stated_slope(&labels?.labels, tileset.size_of(tile.id).y, is_slope));
    let flipped =
        |outline: Vec<Point>| vec![outline.iter().map(|it| it.flipped(tile.flip)).collect()];
    let outlines = stated.map_or_else(|| tileset.outlines(tile), flipped);
    let cover = Cover::of_outlines(&outlines);
    match cover.shape() {
        _ if outlines.is_empty() && is_slope => {
            return decision.part = Part::SomeSlope(meaning.into());
        }
        _ if outlines.is_empty() => {}
        Some(slope @ Shape::Slope(..)) => meaning.tile.shape = slope,
        _ => {
            meaning.tile.shape = Shape::Solid;
            // Rounded corners and the like make no difference worth a warning.
            if cover.share() < 0.8 {
                misshapen(
                    decision,
                    "a collision shape that is neither a whole cell nor a floor slope is played as solid",
                );
            }
        }
    }
    decision.is(meaning);
}

/// The outlines of a hazard's tile in a square from 0, 0 to 1, 1. With none drawn, it has spikes on its floor.
pub(super) fn of_hazard(tileset: &Tileset, tile: TileRef) -> Vec<Point> {
    let (drawn, usual) = (tileset.outlines(tile).concat(), raster::floor_outline(0.5, 0.5));
    if drawn.is_empty() { usual.iter().map(|it| it.flipped(tile.flip)).collect() } else { drawn }
}

/// Points plain spikes away from the side of their cell that `bounds`, which are in cells, keep to.
pub(super) fn turn_spikes(decision: &mut Decision, bounds: Bounds) {
    let is_plain = |it: &&Meaning| {
        it.tile.feature == Some(Feature::Spikes) && it.thing.is_none() && it.given == 0
    };
    let (Some(meaning), size, middle) =
        (decision.meaning().filter(is_plain), bounds.size(), bounds.centre())
    else {
        return;
    };
    let facing = match (middle.x.rem_euclid(1.0), middle.y.rem_euclid(1.0)) {
        (_, ..0.4) if size.y < 0.8 && size.y < size.x => "down",
        (..0.4, _) if size.x < 0.8 && size.x < size.y => "right",
        (0.6.., _) if size.x < 0.8 && size.x < size.y => "left",
        _ => return,
    };
    let turned = meaning.settable().and_then(|mut thing| {
        thing.set("facing", facing).ok()?;
        meaning.with_settings(thing).ok()
    });
    if let Some(turned) = turned {
        decision.is(turned);
        decision.is_tried = true;
    }
}

/// The outline that a tile's labels give: heights at its two sides, or a direction in words.
fn stated_slope(labels: &Labels, tile_height: f64, is_slope: bool) -> Option<Vec<Point>> {
    let height =
        |names: &[&str], side| labels.number(names).or(labels.number(&[side]).filter(|_| is_slope));
    let left = height(&["lefttop", "slopeleft", "leftheight", "heightleft", "floorleft"], "left");
    let right =
        height(&["righttop", "sloperight", "rightheight", "heightright", "floorright"], "right");
    if let Some((left, right)) = left.zip(right).filter(|(left, right)| left != right) {
        let unit = if left.max(right) > 1.0 { tile_height.max(1.0) } else { 1.0 };
        return Some(raster::floor_outline(left / unit, right / unit));
    }
    let value = labels.get(&["slope"]).and_then(Value::text).unwrap_or("");
    let texts = [value, &labels.class, &labels.name]
        .into_iter()
        .chain(labels.tags.iter().map(String::as_str));
    let words: Vec<_> = texts.flat_map(words::split).collect();
    let has = |phrases: &str| is_slope && words::have(&words, phrases);
    // "Left" and "right" alone are used for either end, so they are left to the neighbours.
    let up = match (
        has("up, rising, ascending") || value == "/",
        has("down, falling, descending") || value == "\\",
    ) {
        (true, false) => Facing::Right,
        (false, true) => Facing::Left,
        _ => return raster::slope_outline(Meaning::parse(value).ok()?.tile.shape),
    };
    let incline = match (has("low, lower"), has("high, upper")) {
        (true, _) => Incline::Lower,
        (_, true) => Incline::Upper,
        _ => Incline::Steep,
    };
    raster::slope_outline(Shape::Slope(incline, if has("left") { up.reversed() } else { up }))
}
