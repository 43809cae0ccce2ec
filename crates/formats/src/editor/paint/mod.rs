//! Puts decisions on the grid. It knows geometry, and no name.
//!
//! Ground goes down first. Then come the things that override it, such as a ladder through a floor,
//! and last the things that only look for a free cell.

mod canvas;
mod figure;
mod finish;

use tilehop_core::Cell;

use self::canvas::{Canvas, middle};
use self::figure::Figure;
use self::finish::Door;
use super::decision::{Decision, Decisions, Part, Pass, Remark};
use super::model::{Bounds, Form, Layer, Object, Point, Scene, TileRef};
use super::raster::{self, Span, whole};
use crate::assumption::{Assumption, AssumptionKind};
use crate::draft::{Draft, Starts};
use crate::finding::{Finding, quoted};
use crate::limits::Allowance;
use crate::place::RoomCells;
use crate::report::Assumed;

pub(super) struct Painted {
    pub draft: Draft,
    /// For each cell, whether its meaning comes from a plain shape, which has no picture.
    pub bare: Vec<bool>,
    /// The first thing that does not fit its cell.
    pub misfit: Option<Finding>,
}

struct Painter<'a> {
    scene: &'a Scene,
    canvas: Canvas<'a>,
    /// The cells of slopes that do not say which way they rise.
    slopes: Vec<Cell>,
    doors: Vec<Door>,
}

/// A draft of air that knows where the editor counts from.
pub(super) fn blank(scene: &Scene) -> Draft {
    let mut draft = Draft::new((scene.columns, scene.rows), Starts::Guessed);
    let origin =
        if scene.rooms.is_empty() { scene.origin.over(scene.cell) } else { Point::default() };
    draft.locator.origin = Cell::new(whole(origin.x), whole(origin.y));
    for room in &scene.rooms {
        let Span { columns, rows } = Span::covered_by(scene.in_cells(room.bounds));
        let (first, last) =
            (Cell::new(columns.start, rows.start), Cell::new(columns.end - 1, rows.end - 1));
        draft.locator.rooms.push(RoomCells { name: room.name.clone(), first, last });
    }
    draft.tile_size = Some(scene.cell.x).filter(|&width| width == scene.cell.y);
    if draft.tile_size.is_none() {
        let message =
            format!("cells of {} by {} pixels are played as squares", scene.cell.x, scene.cell.y);
        let help = "give speeds and lengths in cells, and write accept = [\"shape\"] in a legend";
        draft
            .report
            .assume(&Assumption::new(AssumptionKind::Shape, message, help).not_modelled(), None);
    }
    draft
}

pub(super) fn paint(
    scene: &Scene,
    decisions: &Decisions,
    mut draft: Draft,
    work: &mut Allowance,
) -> Result<Painted, Finding> {
    decisions.doubts.iter().for_each(|doubt| _ = draft.report.assume(doubt, None));
    let canvas = Canvas { bare: vec![false; draft.tiles.len()], draft, misfit: None, work };
    let mut painter = Painter { scene, canvas, slopes: Vec::new(), doors: Vec::new() };
    for pass in [Pass::Ground, Pass::Beside, Pass::Over, Pass::Last] {
        for index in 0..scene.layers.len() {
            painter.tiles(decisions, index, pass)?;
        }
        for (layer, decided) in scene.layers.iter().zip(&decisions.objects) {
            for (object, decision) in
                layer.objects().iter().zip(decided).filter(|it| it.1.pass == pass)
            {
                painter.object(layer, object, decision)?;
            }
        }
        finish::slopes(&mut painter.canvas.draft, &std::mem::take(&mut painter.slopes));
    }
    let Painter { mut canvas, doors, .. } = painter;
    finish::rooms(&mut canvas, scene)?;
    finish::doors(&mut canvas, &doors);
    // A cell holds one enemy, so that a `.map` can say all that the stage does.
    canvas.draft.enemies.sort_unstable();
    canvas.draft.enemies.dedup_by_key(|enemy| enemy.cell);
    let misfit = canvas.misfit.take().or_else(|| canvas.first_crowded());
    Ok(Painted { draft: canvas.draft, bare: canvas.bare, misfit })
}

/// Tells what was decided of something that is first met at `cell`. Returns its guesses.
fn tell(draft: &mut Draft, decision: &Decision, cell: Cell) -> Vec<Assumed> {
    let (cell, mut guesses) = (draft.offset(cell).map(|_| cell), Vec::new());
    for remark in &decision.remarks {
        match remark {
            Remark::Guess(guess) => guesses.push(draft.report.assume(guess, cell)),
            Remark::Note(note) => draft.report.note(note),
            Remark::Fault(message) => {
                let help = "correct the property, or write that setting in the meaning";
                let finding = Finding { cell, ..Finding::unreadable(message).with_help(help) };
                let place = cell.map(|cell| draft.locator.locate(cell).to_string());
                draft
                    .report
                    .add(place.iter().fold(finding, |finding, place| finding.within(place)));
            }
        }
    }
    if !decision.is_open() {
        draft.report.note(decision.summary());
    }
    guesses
}

impl Painter<'_> {
    fn tiles(&mut self, decisions: &Decisions, index: usize, pass: Pass) -> Result<(), Finding> {
        let (scene, layer, decided) =
            (self.scene, &self.scene.layers[index], &decisions.tiles[index]);
        let is_idle = |it: &Decision| matches!(it.part, Part::Nothing) && it.remarks.is_empty();
        for decoration in decided.iter().filter(|it| it.pass == pass && is_idle(it)) {
            self.canvas.draft.report.note(decoration.summary());
        }
        let is_due = |it: &Decision| it.pass == pass && !is_idle(it);
        if !decided.iter().any(is_due) {
            return Ok(());
        }
        let mut told: Vec<Option<Vec<Assumed>>> = vec![None; decided.len()];
        let (mut last, mut result, per_pixel) = (None, Ok(()), Point::new(1, 1).over(scene.cell));
        scene.for_each_tile(layer, |at, tile, _| {
            if last.is_none_or(|(known, _)| known != tile) {
                let kind = decisions.kind_of(index, tile).filter(|&kind| is_due(&decided[kind]));
                last = Some((tile, kind.map(|kind| (kind, scene.extent(layer, tile)))));
            }
            let (Some((_, Some((kind, extent)))), Ok(())) = (last, &result) else { return };
            let (decision, corner) =
                (&decided[kind], (at + extent.min - scene.origin).times(per_pixel));
            let (cell, size) =
                (Cell::new(whole(corner.x + 0.499), whole(corner.y + 0.499)), extent.size());
            match &told[kind] {
                Some(guesses) => {
                    guesses.iter().for_each(|&it| self.canvas.draft.report.place(it, cell))
                }
                None => {
                    told[kind] = Some(tell(&mut self.canvas.draft, decision, cell));
                    self.check_grid(layer, decision, corner);
                }
            }
            if size == scene.cell && size == layer.grid {
                self.cell(cell, decision);
            } else {
                result =
                    self.spread(layer, tile, Bounds::new(corner, size.times(per_pixel)), decision);
            }
        });
        result
    }

    fn check_grid(&mut self, layer: &Layer, decision: &Decision, corner: Point) {
        let is_on_grid = raster::is_on_grid(Bounds::new(corner, layer.grid.over(self.scene.cell)));
        if !is_on_grid && !matches!(decision.part, Part::Nothing) {
            let name = quoted(&layer.labels.name);
            let message = format!(
                "layer {name} is off the level's grid, so its tiles are moved to the nearest cells"
            );
            let help = "give it the level's grid size and an offset of whole cells, or write accept = [\"shape\"] in a legend";
            self.canvas
                .draft
                .report
                .assume(&Assumption::new(AssumptionKind::Shape, message, help), None);
        }
    }

    #[inline]
    fn cell(&mut self, cell: Cell, decision: &Decision) {
        match &decision.part {
            _ if self.canvas.draft.offset(cell).is_none() => {}
            Part::Is(meaning) | Part::SomeSlope(meaning) => {
                self.canvas.put(cell, meaning, decision.pass);
                self.canvas.draft.add_actors(cell, meaning);
                self.slopes.extend(matches!(decision.part, Part::SomeSlope(_)).then_some(cell));
            }
            &Part::Door(feature) if self.doors.len() < 100_000 => {
                self.doors.push(Door { cells: Span::of(cell), feature, has_picture: true });
            }
            _ => {}
        }
    }

    /// A tile that is not just one cell: a large one, or one of a layer with another grid.
    fn spread(
        &mut self,
        layer: &Layer,
        tile: TileRef,
        bounds: Bounds,
        decision: &Decision,
    ) -> Result<(), Finding> {
        let is_large = self.scene.extent(layer, tile).size() != layer.grid;
        if is_large && !matches!(decision.part, Part::Nothing) {
            let object = Object { points: bounds.corners(), tile: Some(tile), ..Object::default() };
            return self.figure(&object, object.points.clone(), |it| it, decision);
        }
        let span = self.canvas.on_stage(Span::covered_by(bounds))?;
        span.cells().for_each(|cell| self.cell(cell, decision));
        Ok(())
    }

    fn object(
        &mut self,
        layer: &Layer,
        object: &Object,
        decision: &Decision,
    ) -> Result<(), Finding> {
        let in_cells = |point: Point| self.scene.point_in_cells(point + layer.offset);
        let points: Vec<_> = object.points.iter().copied().map(in_cells).collect();
        tell(&mut self.canvas.draft, decision, middle(Bounds::around(&points)));
        self.figure(object, points, in_cells, decision)
    }

    /// `points` are those of `object`, as `in_cells` gives them.
    fn figure(
        &mut self,
        object: &Object,
        points: Vec<Point>,
        in_cells: impl Fn(Point) -> Point,
        decision: &Decision,
    ) -> Result<(), Finding> {
        let has_picture = object.tile.is_some();
        match &decision.part {
            Part::Nothing => {}
            Part::Travels(traveller) => {
                self.canvas.draft.travellers.push(((**traveller).clone(), None))
            }
            Part::ForRules(made) => self.canvas.draft.objects.push(((**made).clone(), None)),
            &Part::Requires(it) => self.canvas.draft.settings.requirements.push((it, None)),
            &Part::Door(feature) => {
                let cells = self.canvas.free_cells(Span::covered_by(Bounds::around(&points)))?;
                self.doors.push(Door { cells, feature, has_picture });
            }
            Part::Is(meaning) | Part::SomeSlope(meaning) => {
                let tile = object.tile.filter(|_| object.form == Form::Rectangle);
                let mut outlines =
                    tile.map_or(Vec::new(), |it| self.scene.tilesets[it.tileset].outlines(it));
                self.canvas.work.spend(outlines.iter().map(|it| it.len() as u64).sum())?;
                outlines.iter_mut().flatten().for_each(|it| *it = in_cells(object.within(*it)));
                let (form, pass, subject) = (object.form, decision.pass, &*decision.subject);
                Figure { form, points, outlines, has_picture, meaning, pass, subject }
                    .paint(&mut self.canvas)?;
            }
        }
        Ok(())
    }
}
