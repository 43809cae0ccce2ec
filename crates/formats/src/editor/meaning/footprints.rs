//! The cells that an object takes.

use tilehop_core::{Cell, Facing, Feature, Shape, Surface, Tile};

use super::{Painter, Pass};
use crate::editor::labels::Value;
use crate::editor::model::{Bounds, Form, Object, Point};
use crate::editor::raster::{self, Span, whole};
use crate::finding::Finding;
use crate::meaning::Meaning;

impl Painter<'_> {
    pub(super) fn place(
        &mut self,
        object: &Object,
        points: &[Point],
        meaning: Meaning,
        pass: Pass,
        subject: &str,
    ) -> Result<(), Finding> {
        let (bounds, tile) = (Bounds::around(points), meaning.tile);
        if let Some(facing) = meaning.enemy {
            let enemy = Some(heading(object).unwrap_or(facing));
            let cell = self.footing(bounds);
            if self.draft.offset(cell).is_some() {
                self.draft.add_actors(cell, &Meaning { enemy, ..Meaning::AIR });
            }
        }
        if let Some(thing) = meaning.thing {
            return self.place_thing(thing, tile, bounds, subject);
        }
        let is_single = tile.feature.is_some_and(|feature| {
            !matches!(feature, Feature::Goal | Feature::Spikes | Feature::Door)
        });
        let is_upright = object.rotation.rem_euclid(90.0) == 0.0;
        let span = match object.form {
            _ if tile == Tile::AIR => return Ok(()),
            _ if is_single => {
                let cell = if tile.feature == Some(Feature::Checkpoint) {
                    self.footing(bounds)
                } else {
                    middle(bounds)
                };
                self.free_cells(Span {
                    columns: cell.column..cell.column + 1,
                    rows: cell.row..cell.row + 1,
                })?
            }
            Form::Polyline => {
                return points
                    .windows(2)
                    .try_for_each(|ends| self.segment(ends[0], ends[1], tile, pass, subject));
            }
            Form::Polygon => return self.polygon(points, tile, pass, subject),
            Form::Ellipse if pass == Pass::Ground => {
                return self.polygon(&ellipse(points), tile, pass, subject);
            }
            _ if !is_upright && tile.shape != Shape::Empty => {
                return self.polygon(points, tile, pass, subject);
            }
            _ if tile.shape == Shape::Empty && tile.feature.is_some() => {
                self.free_cells(Span::covered_by(bounds))?
            }
            _ => self.block(bounds, tile, subject)?,
        };
        if span.count() == 0 && tile.feature == Some(Feature::Goal) {
            self.draft.report.not_modelled(
                format!("a goal lies outside the level, and is left out: {subject}"),
                "move it inside",
                None,
                true,
            );
        }
        // A zone drawn loosely over the ground leaves the ground be.
        let spares_ground =
            tile.feature.is_some() && span.cells().any(|cell| !self.draft.is_solid(cell));
        // Tiled's plain shapes usually lie over art that shows them; LDtk's entities never do.
        let has_own_look = tile.water || tile.feature.is_some() || tile.surface == Surface::Spring;
        let is_invisible =
            object.tile.is_none() && (has_own_look || !self.survey.scene.rooms.is_empty());
        for cell in span.cells() {
            if !(spares_ground && self.draft.is_solid(cell)) {
                self.paint(cell, tile, pass);
            }
            if is_invisible && (tile.shape != Shape::Empty || !self.draft.is_solid(cell)) {
                self.leave_bare(cell);
            }
        }
        Ok(())
    }

    /// The cells of an upright rectangle; of a one-way platform, only the row of its top.
    pub(super) fn block(
        &mut self,
        bounds: Bounds,
        tile: Tile,
        subject: &str,
    ) -> Result<Span, Finding> {
        let mut span = Span::covered_by(bounds);
        if tile.shape == Shape::OneWay {
            span.rows = whole(bounds.min.y + 0.5)..whole(bounds.min.y + 1.5);
        }
        let span = self.on_stage(span)?;
        if tile.shape != Shape::Empty && !raster::is_on_grid(bounds) {
            let message = format!("off the grid, and moved to the nearest cells: {subject}");
            self.draft.report.guess(
                message,
                "snap it to the grid to see exactly what is played",
                span.cells().next(),
            );
        }
        Ok(span)
    }

    /// One stretch of a polyline: a floor, a wall, or a slope with ground beneath it.
    fn segment(
        &mut self,
        from: Point,
        to: Point,
        tile: Tile,
        pass: Pass,
        subject: &str,
    ) -> Result<(), Finding> {
        let bounds = Bounds::around(&[from, to]);
        let size = bounds.size();
        if size.x.min(size.y) > 0.25 {
            let base = (bounds.max.y - 0.02).ceil();
            return self.polygon(
                &[from, to, Point::new(to.x, base), Point::new(from.x, base)],
                tile,
                pass,
                subject,
            );
        }
        // The level's sides are walls already.
        if bounds.max.x < 0.25 && tile.shape != Shape::Empty {
            return Ok(());
        }
        self.block(bounds, tile, subject)?.cells().for_each(|cell| self.paint(cell, tile, pass));
        Ok(())
    }

    fn polygon(
        &mut self,
        points: &[Point],
        tile: Tile,
        pass: Pass,
        subject: &str,
    ) -> Result<(), Finding> {
        let bounds = Bounds::around(points);
        let span = self.on_stage(Span::touched_by(bounds))?;
        self.work.spend(4 * span.count() + span.rows.len() as u64 * points.len() as u64)?;
        let (mut misfit, mut painted) = (None, false);
        raster::scan(points, &span, |cell, cover| {
            let mut part = tile;
            match cover.shape() {
                Some(Shape::Solid) => {}
                Some(Shape::Empty) => return,
                Some(slope) if tile.shape == Shape::Solid => part.shape = slope,
                _ => {
                    misfit.get_or_insert(cell);
                    if cover.share() < 0.5 {
                        return;
                    }
                }
            }
            painted = true;
            if part.shape != Shape::Empty || !self.draft.is_solid(cell) {
                self.paint(cell, part, pass);
                if part.shape == Shape::Empty && !part.ladder {
                    self.leave_bare(cell);
                }
            }
        });
        if !painted {
            self.on_stage(Span::covered_by(bounds))?
                .cells()
                .for_each(|cell| self.paint(cell, tile, pass));
        }
        if tile.shape != Shape::Empty && (misfit.is_some() || !painted) {
            let message = format!(
                "a shape that does not fit the grid is played as the cells that it mostly covers: {subject}"
            );
            self.draft.report.not_modelled(
                message,
                "draw it with whole cells, and 45° or 2:1 floor slopes",
                misfit,
                true,
            );
        }
        Ok(())
    }

    /// A span, or the same one row up if it is all solid there and not here: a marker set on the floor line.
    pub(super) fn free_cells(&mut self, span: Span) -> Result<Span, Finding> {
        let raised = Span { rows: span.rows.start - 1..span.rows.end - 1, ..span.clone() };
        let (span, raised) = (self.on_stage(span)?, self.on_stage(raised)?);
        let is_buried = |span: &Span| span.cells().all(|cell| self.draft.is_solid(cell));
        Ok(if is_buried(&span) && !is_buried(&raised) { raised } else { span })
    }

    /// The cell in which something with these bounds stands.
    pub(super) fn footing(&self, bounds: Bounds) -> Cell {
        let (middle, size) = (middle(bounds), bounds.size());
        let lowest = Span::covered_by(bounds).rows.end - 1;
        let feet = Cell::new(middle.column, lowest);
        // A point on the floor's line, or feet sunk in a little, belong to the cell above.
        let is_sunk =
            size.y == 0.0 && bounds.max.y.fract() < 0.5 || bounds.min.y < f64::from(lowest) - 0.01;
        let others = [
            (0, -1, is_sunk),
            (-1, 0, bounds.min.x < f64::from(feet.column)),
            (1, 0, bounds.max.x > f64::from(feet.column + 1)),
        ];
        let others = others
            .into_iter()
            .filter(|other| other.2)
            .map(|(columns, rows, _)| feet.offset(columns, rows));
        let is_free =
            |cell: &Cell| self.draft.offset(*cell).is_some() && !self.draft.is_solid(*cell);
        [feet].into_iter().chain(others).find(is_free).unwrap_or(feet)
    }
}

pub(super) fn middle(bounds: Bounds) -> Cell {
    Cell::new(whole(bounds.centre().x), whole(bounds.centre().y))
}

/// The way that an enemy's properties or its flipped image say that it faces.
fn heading(object: &Object) -> Option<Facing> {
    let is = |side: &str| {
        let named = object.labels.get(&["facing", "direction", "dir"]).and_then(Value::text);
        named.is_some_and(|named| named.eq_ignore_ascii_case(side))
            || object.labels.get(&[side]) == Some(&Value::Flag(true))
    };
    let is_flipped = object.tile.is_some_and(|tile| tile.flip.horizontal);
    if is("left") {
        Some(Facing::Left)
    } else {
        (is("right") || is_flipped).then_some(Facing::Right)
    }
}

/// The ellipse inside four corners.
fn ellipse(corners: &[Point]) -> Vec<Point> {
    let &[first, second, _, fourth] = corners else { return corners.to_vec() };
    let point = |step: i32| {
        let Point { x, y } =
            Point::new(0.5, 0).rotated(f64::from(step) * 15.0) + Point::new(0.5, 0.5);
        first + (second - first).times(Point::new(x, x)) + (fourth - first).times(Point::new(y, y))
    };
    (0..24).map(point).collect()
}
