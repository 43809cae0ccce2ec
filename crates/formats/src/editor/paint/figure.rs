//! The cells that an object or a large tile takes. All lengths here are in cells.

use tilehop_core::{Cell, Feature, Shape, Surface};

use super::canvas::{Canvas, middle};
use crate::assumption::{Assumption, AssumptionKind as Kind};
use crate::editor::decision::Pass;
use crate::editor::model::{Bounds, Form, Point};
use crate::editor::raster::{self, Span, whole};
use crate::finding::Finding;
use crate::meaning::Meaning;

/// Something with a shape of its own, and what it is.
pub(super) struct Figure<'a> {
    pub form: Form,
    pub points: Vec<Point>,
    /// Its tile's collision shapes, which count in place of its box.
    pub outlines: Vec<Vec<Point>>,
    pub has_picture: bool,
    pub meaning: &'a Meaning,
    pub pass: Pass,
    pub subject: &'a str,
}

fn is_upright_box(points: &[Point]) -> bool {
    points.len() == 4 && Bounds::around(points).corners().iter().all(|it| points.contains(it))
}

impl Figure<'_> {
    pub fn paint(&self, canvas: &mut Canvas) -> Result<(), Finding> {
        let (bounds, meaning) = (Bounds::around(&self.points), self.meaning);
        if meaning.enemy.is_some() || meaning.start {
            canvas.add_actors(canvas.footing(bounds), meaning);
        }
        // Each costs as much as some hundreds of plain cells.
        canvas.work.spend(1000 * u64::from(meaning.thing.is_some()))?;
        let is_zone = |it| matches!(it, Feature::Goal | Feature::Spikes | Feature::Door);
        let one = match meaning.tile.feature {
            _ if meaning.thing.is_none() && meaning.tile == Default::default() => return Ok(()),
            Some(Feature::Checkpoint) => Some(canvas.footing(bounds)),
            Some(feature) if !is_zone(feature) => Some(middle(bounds)),
            _ => meaning.thing.filter(|it| !it.can_spread()).map(|_| canvas.footing(bounds)),
        };
        if let Some(cell) = one {
            let span = canvas.free_cells(Span::of(cell))?;
            self.fill(canvas, &span);
            return Ok(());
        }
        let is_hard =
            self.is_hard() && (meaning.thing.is_none() || meaning.tile.shape == Shape::Empty);
        let own = std::slice::from_ref(&self.points);
        for points in if is_hard && !self.outlines.is_empty() { &self.outlines[..] } else { own } {
            let is_box = is_upright_box(points) && self.form != Form::Polygon;
            let size = Bounds::around(points).size();
            let is_small = size.x.max(size.y) <= 1.5
                && meaning.tile.shape == Shape::Empty
                && self.form != Form::Polygon;
            match self.form {
                _ if meaning.thing.is_some() => self.block(canvas, Bounds::around(points))?,
                Form::Polyline => {
                    points.windows(2).try_for_each(|it| self.segment(canvas, it[0], it[1]))?
                }
                _ if is_box || is_small => self.block(canvas, Bounds::around(points))?,
                _ => self.polygon(canvas, points)?,
            }
        }
        Ok(())
    }

    /// Whether a little more or less of it could change a verdict.
    fn is_hard(&self) -> bool {
        self.meaning.tile.shape != Shape::Empty || self.meaning.feature() == Some(Feature::Spikes)
    }

    fn doubt(&self, what: &str) -> Assumption {
        let help = "draw it with whole cells, and 45° or 2:1 floor slopes, or write accept = [\"shape\"] in a legend";
        Assumption::new(Kind::Shape, format!("{what}: {}", self.subject), help)
    }

    fn fill(&self, canvas: &mut Canvas, span: &Span) {
        let (tile, is_thing) = (self.meaning.tile, self.meaning.thing.is_some());
        if span.count() == 0 && (is_thing || tile.feature.is_some_and(|it| it != Feature::Spikes)) {
            let message = format!("{} lies outside the level, and is left out", self.subject);
            canvas.draft.report.assume(
                &Assumption::new(Kind::LeftOut, message, "move it inside").not_modelled(),
                None,
            );
        }
        // A zone drawn loosely over the ground leaves the ground be.
        let spares_ground = (is_thing || tile.feature.is_some())
            && span.cells().any(|it| !canvas.draft.is_solid(it));
        // Tiled's plain shapes usually lie over art that shows them; LDtk's entities never do.
        let has_own_look = tile.water || tile.feature.is_some() || tile.surface == Surface::Spring;
        let is_bare = !self.has_picture && (has_own_look || self.form == Form::Entity);
        for cell in span.cells() {
            if !(spares_ground && canvas.draft.is_solid(cell)) {
                canvas.put(cell, self.meaning, self.pass);
            }
            if is_bare && (tile.shape != Shape::Empty || !canvas.draft.is_solid(cell)) {
                canvas.leave_bare(cell);
            }
        }
    }

    /// An upright rectangle; of a one-way platform, only the row of its top.
    fn block(&self, canvas: &mut Canvas, bounds: Bounds) -> Result<(), Finding> {
        let (mut span, tile) = (Span::covered_by(bounds), self.meaning.tile);
        if tile.shape == Shape::OneWay {
            span.rows = whole(bounds.min.y + 0.5)..whole(bounds.min.y + 1.5);
        }
        let is_marker =
            tile.shape == Shape::Empty && (tile.feature.is_some() || self.meaning.thing.is_some());
        let drawn = span.clone();
        let span = if is_marker && self.form != Form::Polyline {
            canvas.free_cells(span)
        } else {
            canvas.on_stage(span)
        }?;
        let is_near = |edge: f64| (edge - edge.round()).abs() <= 0.26;
        let Bounds { min, max } = bounds;
        let fits = match tile.shape {
            Shape::Empty
                if span.count() > 0 && span.rows.end < drawn.rows.end.min(canvas.draft.rows) =>
            {
                false
            }
            // Spikes fill only a part of their cell, so the side with their points may lie anywhere.
            Shape::Empty if self.meaning.thing.is_none() => {
                [min.x, max.x, max.y].into_iter().all(is_near)
            }
            Shape::Empty => {
                [min.x, min.y, max.x, max.y].into_iter().filter(|&it| is_near(it)).count() >= 3
            }
            Shape::OneWay => raster::is_on_grid(Bounds { min, max: Point::new(max.x, min.y) }),
            _ => raster::is_on_grid(bounds),
        };
        if self.is_hard() && !fits {
            canvas.draft.report.assume(
                &self.doubt("off the grid, and moved to the nearest cells"),
                span.cells().next(),
            );
        }
        // The level's sides are walls already, but a floor under it is not there.
        let is_beside =
            max.x.abs() < 0.26 || (min.x - f64::from(canvas.draft.columns)).abs() < 0.26;
        if span.count() == 0 && tile.shape != Shape::Empty && !is_beside {
            let doubt = self.doubt("outside the level, and left out");
            canvas.draft.report.assume(&doubt.not_modelled(), None);
        }
        self.fill(canvas, &span);
        Ok(())
    }

    /// One stretch of a polyline: a floor, a wall, or a slope with ground beneath it.
    fn segment(&self, canvas: &mut Canvas, from: Point, to: Point) -> Result<(), Finding> {
        let (bounds, is_ground) =
            (Bounds::around(&[from, to]), self.meaning.tile.shape != Shape::Empty);
        let (size, base) = (bounds.size(), (bounds.max.y - 0.02).ceil());
        let under =
            [to, from].map(|it| Point::new(it.x, if is_ground { base } else { it.y + 0.25 }));
        match size.x.min(size.y) > 0.25 {
            true => self.polygon(canvas, &[[from, to], under].concat()),
            // The level's sides are walls already.
            false if bounds.max.x < 0.25 && is_ground => Ok(()),
            false => self.block(canvas, bounds),
        }
    }

    fn polygon(&self, canvas: &mut Canvas, points: &[Point]) -> Result<(), Finding> {
        let (bounds, tile) = (Bounds::around(points), self.meaning.tile);
        let span = canvas.on_stage(Span::touched_by(bounds))?;
        canvas.work.spend(4 * span.count() + span.rows.len() as u64 * points.len() as u64)?;
        let (mut misfit, mut grazed, mut covered) = (None, Vec::new(), Vec::new());
        raster::scan(points, &span, |cell, cover| match cover.shape() {
            Some(Shape::Solid) => covered.push((cell, tile.shape)),
            Some(Shape::Empty) => {}
            Some(slope) if tile.shape == Shape::Solid => covered.push((cell, slope)),
            _ => {
                misfit.get_or_insert(cell);
                if cover.share() < 0.5 { &mut grazed } else { &mut covered }
                    .push((cell, tile.shape));
            }
        });
        // A thin shape is kept as the cells that it passes through, and a speck as its own.
        let cells = [covered, grazed].into_iter().find(|cells| !cells.is_empty());
        if self.is_hard() && (misfit.is_some() || cells.is_none()) {
            let doubt = self.doubt(
                "a shape that does not fit the grid is played as the cells that it mostly covers",
            );
            canvas.draft.report.assume(&doubt.not_modelled(), misfit);
        }
        let Some(cells): Option<Vec<(Cell, Shape)>> = cells else {
            let size = bounds.size();
            return if size.x.min(size.y) < 1.0 { self.block(canvas, bounds) } else { Ok(()) };
        };
        for (cell, shape) in cells {
            let mut part = tile;
            part.shape = shape;
            if shape != Shape::Empty || !canvas.draft.is_solid(cell) {
                canvas.lay(cell, part, self.pass);
                if shape == Shape::Empty && !tile.ladder && !self.has_picture {
                    canvas.leave_bare(cell);
                }
            }
        }
        Ok(())
    }
}
