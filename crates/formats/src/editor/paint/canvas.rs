//! The grid that is painted on, and what a cell makes of a second coat.

use tilehop_core::{Cell, Feature, Shape, Surface, Thing, Tile};

use crate::assumption::{Assumption, AssumptionKind};
use crate::draft::Draft;
use crate::editor::decision::Pass;
use crate::editor::model::Bounds;
use crate::editor::raster::{Span, whole};
use crate::finding::Finding;
use crate::limits::Allowance;
use crate::meaning::Meaning;
use crate::meaning::things::{plain_tile, tile_under};

pub(super) struct Canvas<'a> {
    pub draft: Draft,
    pub bare: Vec<bool>,
    pub misfit: Option<Finding>,
    pub work: &'a mut Allowance,
}

pub(super) fn middle(bounds: Bounds) -> Cell {
    Cell::new(whole(bounds.centre().x), whole(bounds.centre().y))
}

impl Canvas<'_> {
    /// Lays a tile over what is in a cell.
    #[inline]
    pub fn lay(&mut self, cell: Cell, new: Tile, pass: Pass) {
        let Some(at) = self.draft.offset(cell) else { return };
        let is_prize = |it| !matches!(it, Feature::Spikes | Feature::Door);
        if new.feature.is_some_and(is_prize) && new.shape == Shape::Empty {
            self.doubt_if_walled(cell);
        }
        let old = &mut self.draft.tiles[at];
        let keeps_shape = match pass {
            Pass::Ground => old.shape == Shape::Solid && new.shape != Shape::Solid,
            Pass::Beside => old.shape != Shape::Empty,
            Pass::Over | Pass::Last => false,
        };
        if new.shape != Shape::Empty && !keeps_shape {
            let keeps_surface = pass == Pass::Ground && new.surface == Surface::Plain;
            (old.shape, old.surface) =
                (new.shape, if keeps_surface { old.surface } else { new.surface });
        } else if new.shape == Shape::Empty
            && old.shape == Shape::Solid
            && (new.ladder || new.feature.is_some())
        {
            (old.shape, old.surface) = (Shape::Empty, Surface::Plain);
        }
        old.ladder |= new.ladder;
        old.tag = if new.tag == 0 { old.tag } else { new.tag };
        old.water = (old.water || new.water)
            && (old.shape != Shape::Solid || self.draft.things.contains_key(&cell));
        // A cell holds one feature, so keep the one that matters more to finishing.
        let weight = |feature: Option<Feature>| match feature {
            None => 0,
            Some(Feature::Coin | Feature::CoinBlock) => 1,
            Some(Feature::Checkpoint) => 2,
            Some(Feature::Spikes) => 3,
            Some(Feature::Goal) => 5,
            Some(_) => 4,
        };
        if weight(new.feature) >= weight(old.feature) {
            old.feature = new.feature;
        }
    }

    fn doubt_if_walled(&mut self, cell: Cell) {
        if self.draft.is_solid(cell) {
            let message =
                "a pickup, checkpoint or goal lies in a wall, so its cell is played as open";
            let help = "move it out, or write accept = [\"shape\"] in a legend";
            let guess = Assumption::new(AssumptionKind::Shape, message, help);
            self.draft.report.assume(&guess, Some(cell));
        }
    }

    /// Lays a meaning's tile, and its thing if it has one.
    #[inline]
    pub fn put(&mut self, cell: Cell, meaning: &Meaning, pass: Pass) {
        match &meaning.thing {
            Some(thing) => self.put_thing(cell, *thing, meaning.tile),
            None => self.lay(cell, meaning.tile, pass),
        }
    }

    fn put_thing(&mut self, cell: Cell, thing: Thing, mut tile: Tile) {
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
        self.lay(cell, tile, Pass::Over);
        self.bare[at] = true;
    }

    fn crowded(&self, cell: Cell, thing: Thing, other: impl std::fmt::Display) -> Finding {
        let place = self.draft.locator.locate(cell);
        let message = format!("{place}: \"{thing}\" cannot share its cell with \"{other}\"");
        Finding::unreadable(message).with_help("move one of them").with_cell(cell)
    }

    /// The first thing that would make the stage drop something else in its cell.
    pub fn first_crowded(&self) -> Option<Finding> {
        self.draft.things.iter().find_map(|(&cell, &thing)| {
            let mut tile = self.draft.tile(cell)?;
            let own = plain_tile(&thing).and_then(|plain| plain.feature);
            tile.feature = tile.feature.filter(|&feature| Some(feature) != own);
            let other = || Meaning::from(tile.feature.map_or(tile, Tile::from));
            tile_under(thing, tile).is_none().then(|| self.crowded(cell, thing, other()))
        })
    }

    /// Adds a meaning's start or enemy, where an object puts it.
    pub fn add_actors(&mut self, cell: Cell, meaning: &Meaning) {
        let (columns, rows) = (self.draft.columns, self.draft.rows);
        let inside = Cell::new(cell.column.clamp(0, columns - 1), cell.row.clamp(0, rows - 1));
        if inside != cell && meaning.start {
            let message = "start: it lies outside the level, so the nearest cell is used";
            let guess = Assumption::new(AssumptionKind::Start, message, "move it inside");
            self.draft.report.assume(&guess, Some(inside));
        }
        let enemy = meaning.enemy.filter(|_| inside == cell);
        self.draft.add_actors(inside, &Meaning { enemy, ..*meaning });
    }

    pub fn leave_bare(&mut self, cell: Cell) {
        self.draft.offset(cell).into_iter().for_each(|at| self.bare[at] = true);
    }

    /// The cells of a span that are on the stage, charged to the file's allowance.
    pub fn on_stage(&mut self, span: Span) -> Result<Span, Finding> {
        let span = span.within(self.draft.columns, self.draft.rows);
        self.work.spend(span.count()).map(|()| span)
    }

    /// A span, or the same one row up if it is all solid there and not here: a marker set on the floor line.
    pub fn free_cells(&mut self, span: Span) -> Result<Span, Finding> {
        let raised = Span { rows: span.rows.start - 1..span.rows.end - 1, ..span.clone() };
        let (span, raised) = (self.on_stage(span)?, self.on_stage(raised)?);
        let is_buried = |span: &Span| span.cells().all(|cell| self.draft.is_solid(cell));
        Ok(if is_buried(&span) && !is_buried(&raised) { raised } else { span })
    }

    /// The cell in which something with these bounds stands.
    pub fn footing(&self, bounds: Bounds) -> Cell {
        let feet = Cell::new(middle(bounds).column, Span::covered_by(bounds).rows.end - 1);
        // A point on the floor's line, or feet sunk in a little, belong to the cell above.
        let is_sunk = bounds.size().y == 0.0 && bounds.max.y.fract() < 0.5
            || bounds.min.y < f64::from(feet.row) - 0.01;
        let places = [
            Some(feet),
            is_sunk.then_some(feet.offset(0, -1)),
            (bounds.min.x < f64::from(feet.column)).then_some(feet.offset(-1, 0)),
            (bounds.max.x > f64::from(feet.column + 1)).then_some(feet.offset(1, 0)),
        ];
        let is_free =
            |cell: &Cell| self.draft.tile(*cell).is_some_and(|it| it.shape != Shape::Solid);
        places.into_iter().flatten().find(is_free).unwrap_or(feet)
    }
}
