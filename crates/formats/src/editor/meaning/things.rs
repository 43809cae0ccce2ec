//! Puts things in their cells, and finds those that do not fit there.

use tilehop_core::{Cell, Feature, Shape, Surface, Thing, Tile};

use super::footprints::middle;
use super::{Painter, Pass};
use crate::editor::model::Bounds;
use crate::editor::raster::Span;
use crate::finding::Finding;
use crate::meaning::Meaning;
use crate::meaning::things::{plain_tile, tile_under};

impl Painter<'_> {
    /// Gives an object's thing the cells under its box, whatever its form.
    pub(super) fn place_thing(
        &mut self,
        thing: Thing,
        tile: Tile,
        bounds: Bounds,
        subject: &str,
    ) -> Result<(), Finding> {
        // Each costs as much as some hundreds of plain cells.
        self.work.spend(1000)?;
        let one = |cell: Cell| Span {
            columns: cell.column..cell.column + 1,
            rows: cell.row..cell.row + 1,
        };
        let span = match tile.feature {
            Some(feature) if feature.is_pickup() => self.free_cells(one(middle(bounds)))?,
            Some(Feature::Checkpoint) => self.free_cells(one(self.footing(bounds)))?,
            _ if !thing.can_spread() => self.free_cells(one(self.footing(bounds)))?,
            _ if tile.shape == Shape::Empty => self.free_cells(Span::covered_by(bounds))?,
            _ => self.block(bounds, tile, subject)?,
        };
        if span.count() == 0 {
            let message = format!("{subject} lies outside the level, and is left out");
            self.draft.report.not_modelled(message, "move it inside", None, true);
        }
        // A zone drawn loosely over the ground leaves the ground be.
        let spares_ground = span.cells().any(|cell| !self.draft.is_solid(cell));
        for cell in span.cells() {
            if !(spares_ground && self.draft.is_solid(cell)) {
                self.paint_thing(cell, thing, tile);
            }
        }
        Ok(())
    }

    /// `tile` is the one of its meaning.
    pub(super) fn paint_thing(&mut self, cell: Cell, thing: Thing, mut tile: Tile) {
        let Some(at) = self.draft.offset(cell) else { return };
        if let Some(old) = self.draft.things.get(&cell).filter(|old| **old != thing) {
            self.misfit = self.misfit.take().or_else(|| Some(self.crowded(cell, thing, old)));
        }
        self.draft.set_thing(cell, Some(thing));
        let old = &mut self.draft.tiles[at];
        match (old.shape, tile.shape) {
            (Shape::Solid, Shape::Empty) => {
                (old.shape, old.surface) = (Shape::Empty, Surface::Plain)
            }
            (Shape::OneWay, Shape::Solid) if tile.feature.is_none() => tile.shape = Shape::OneWay,
            _ => {}
        }
        // Its own feature is left to the stage, so that any other in the cell shows.
        tile.feature = None;
        self.paint(cell, tile, Pass::Over);
        self.bare[at] = true;
    }

    fn crowded(&self, cell: Cell, thing: Thing, other: impl std::fmt::Display) -> Finding {
        let place = self.draft.locator.locate(cell);
        Finding::unreadable(format!("{place}: \"{thing}\" cannot share its cell with \"{other}\""))
            .with_help("move one of them")
            .with_cell(cell)
    }

    /// Finds the first thing that would make the stage drop something else in its cell.
    pub(super) fn settle_things(&mut self) {
        let crowded = self.draft.things.iter().find_map(|(&cell, &thing)| {
            let mut tile = self.draft.tile(cell)?;
            let own = plain_tile(&thing).and_then(|plain| plain.feature);
            tile.feature = tile.feature.filter(|&feature| Some(feature) != own);
            let is_dropped = tile_under(thing, tile).is_none();
            let other = tile.feature.map_or(tile, Tile::from);
            is_dropped.then(|| self.crowded(cell, thing, Meaning::from(other)))
        });
        self.misfit = self.misfit.take().or(crowded);
    }
}
