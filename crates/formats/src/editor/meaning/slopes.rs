//! The slope that a tile's outline or labels describe.

use tilehop_core::{Facing, Incline, Shape};

use super::Painter;
use super::tiles::{Doubt, Order};
use crate::editor::labels::{Labels, Value};
use crate::editor::model::{Point, TileRef};
use crate::editor::raster::{self, Cover};
use crate::editor::words::{self, Role};
use crate::meaning::Meaning;

impl Painter<'_> {
    /// Makes solid ground a slope where the tile's outline or labels say so, and turns it with the tile.
    pub(super) fn shape(&self, order: &mut Order, tile: TileRef, labels: Option<&Labels>) {
        let tileset = &self.survey.scene.tilesets[tile.tileset];
        let kind = tileset.tiles.get(&tile.id);
        let size = kind.and_then(|kind| kind.size).unwrap_or(tileset.tile_size);
        let is_slope = order.role == Some(Role::Slope);
        let stated = raster::slope_outline(order.meaning.tile.shape)
            .or_else(|| stated_slope(labels?, size.y, is_slope));
        let drawn =
            kind.filter(|_| size.x > 0.0 && size.y > 0.0).map_or(&[][..], |kind| &kind.outlines);
        let drawn =
            drawn.iter().map(|outline| outline.iter().map(|point| point.over(size)).collect());
        let mut outlines: Vec<Vec<Point>> =
            stated.map_or_else(|| drawn.collect(), |stated| vec![stated]);
        outlines.iter_mut().flatten().for_each(|point| *point = raster::flipped(*point, tile.flip));
        let cells = size.over(self.survey.scene.cell);
        if cells.x.max(cells.y) >= 1.5 && !tileset.fits_grid && self.survey.scene.rooms.is_empty() {
            order.doubt.set(Some(Doubt::Large));
        }
        let cover = Cover::of_outlines(&outlines);
        match cover.shape() {
            _ if outlines.is_empty() => order.is_vague_slope = is_slope,
            Some(slope @ Shape::Slope(..)) => order.meaning.tile.shape = slope,
            _ => {
                order.meaning.tile.shape = Shape::Solid;
                // Rounded corners and the like make no difference worth a warning.
                if cover.share() < 0.8 {
                    order.doubt.set(Some(Doubt::OddShape));
                }
            }
        }
    }
}

/// The outline that a tile's labels give: heights at its two sides, or a direction in words.
fn stated_slope(labels: &Labels, tile_height: f64, is_slope: bool) -> Option<Vec<Point>> {
    let left = labels
        .number(&["lefttop", "slopeleft", "leftheight", "heightleft", "floorleft"])
        .or(labels.number(&["left"]).filter(|_| is_slope));
    let right = labels
        .number(&["righttop", "sloperight", "rightheight", "heightright", "floorright"])
        .or(labels.number(&["right"]).filter(|_| is_slope));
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
        _ => {
            return Meaning::parse(value)
                .ok()
                .and_then(|meaning| raster::slope_outline(meaning.tile.shape));
        }
    };
    let incline = if has("low, lower") {
        Incline::Lower
    } else if has("high, upper") {
        Incline::Upper
    } else {
        Incline::Steep
    };
    raster::slope_outline(Shape::Slope(incline, if has("left") { up.reversed() } else { up }))
}
