//! What each object is.

use std::collections::HashMap;

use tilehop_core::{Shape, Surface, Tile};

use super::footprints::middle;
use super::hint::{Claim, Hint, plain_meaning};
use super::reading::Reading;
use super::survey::describe;
use super::{Door, LEGEND_HELP, Painter, Pass, StartRank, is_lively, movers};
use crate::editor::labels::Labels;
use crate::editor::model::{Bounds, Form, Object, Point};
use crate::editor::raster::Span;
use crate::editor::words::Role;
use crate::finding::Finding;
use crate::meaning::{Meaning, Mover};

/// What an object turns out to be.
enum Part {
    Is(Meaning, Pass),
    Door,
    ForRules,
    Decoration,
    /// The line along which another object moves.
    Path,
    /// A hazard that moves. Fixed in place it would bar ways that are open, so it is left out.
    MovingHazard,
    Unknown,
}

impl Painter<'_> {
    fn part(&self, object: &Object, own: &Hint, hint: &Hint) -> Part {
        let role = self.survey.role_of(hint);
        let moves = || movers::has_motion(&object.labels);
        let mover = Meaning { mover: Some(Mover::Platform), ..Meaning::AIR };
        let part = match (hint.claim, role) {
            (Some(Claim::Exact(Meaning { for_rules: true, .. })), _) => Part::ForRules,
            _ if self.survey.is_path(object)
                && matches!(object.form, Form::Polygon | Form::Polyline) =>
            {
                Part::Path
            }
            (_, None | Some(Role::Mover))
                if self.survey.is_path(object) && !object.has_extent() =>
            {
                Part::Path
            }
            (Some(Claim::Exact(Meaning::AIR)), _) => Part::Decoration,
            (Some(Claim::Exact(meaning)), _) => {
                let is_ground = meaning.is_ground() && meaning.mover.is_none();
                Part::Is(meaning, if is_ground { Pass::Ground } else { Pass::Over })
            }
            _ if object.form == Form::Text => Part::Decoration,
            (_, Some(Role::Decoration | Role::Harmless)) => Part::Decoration,
            _ if matches!(own.role(), Some(Role::Platform | Role::OneWay))
                && (moves() || role == Some(Role::Helper)) =>
            {
                Part::Is(mover, Pass::Over)
            }
            (
                _,
                Some(Role::Platform | Role::OneWay | Role::Collision | Role::Ground | Role::Block),
            ) if moves() => Part::Is(mover, Pass::Over),
            (_, Some(Role::Hazard)) if moves() => Part::MovingHazard,
            (_, Some(Role::Helper)) => Part::Unknown,
            (_, Some(Role::Door)) => Part::Door,
            _ if self.survey.is_ground(object, hint) => Part::Is(Meaning::SOLID, Pass::Ground),
            (_, Some(Role::Platform)) if object.has_extent() && !hint.passable => {
                Part::Is(Tile::ONE_WAY.into(), Pass::Beside)
            }
            (_, Some(role)) => plain_meaning(role)
                .map_or(if hint.passable { Part::Decoration } else { Part::Unknown }, |meaning| {
                    Part::Is(meaning, Pass::Over)
                }),
            (_, None)
                if object.tile.is_some()
                    && object.labels.name.is_empty()
                    && object.labels.class.is_empty()
                    && object.labels.properties.is_empty() =>
            {
                Part::Decoration
            }
            (_, None) => Part::Unknown,
        };
        match part {
            Part::Is(mut meaning, pass)
                if hint.icy
                    && meaning.thing.is_none()
                    && meaning.tile.shape != Shape::Empty
                    && meaning.tile.surface == Surface::Plain =>
            {
                meaning.tile.surface = Surface::Ice;
                Part::Is(meaning, pass)
            }
            part => part,
        }
    }

    pub(super) fn paint_objects(&mut self, index: usize, pass: Pass) -> Result<(), Finding> {
        let survey = self.survey;
        let layer = &survey.layers[index];
        let none = Labels::default();
        let mut paths = None::<HashMap<u32, Vec<Point>>>;
        for (number, (object, own)) in layer.objects.iter().enumerate() {
            let mut hint = own.in_layer(&layer.hint);
            hint.named = hint.named.filter(|_| object.form != Form::Text);
            let sources = [
                &layer.layer.labels,
                object.tile.map_or(&none, |tile| survey.scene.labels_of(tile).unwrap_or(&none)),
                &object.labels,
            ];
            let Reading { meaning, remark } =
                self.read(&hint, &sources, || describe(object, layer.layer));
            let hint = hint.settled(meaning);
            let part = self.part(object, own, &hint);
            if pass != if let Part::Is(_, pass) = part { pass } else { Pass::Over } {
                continue;
            }
            if let Some(file) =
                object.tile.and_then(|tile| survey.scene.tilesets[tile.tileset].missing.as_ref())
            {
                self.missing(file);
            }
            let points: Vec<_> = object
                .points
                .iter()
                .map(|&point| survey.scene.point_in_cells(point + layer.layer.offset))
                .collect();
            let (bounds, subject) = (Bounds::around(&points), describe(object, layer.layer));
            let what = format!("{subject}, by {}", hint.why);
            let cell = Some(middle(bounds)).filter(|&cell| self.draft.offset(cell).is_some());
            remark.into_iter().for_each(|remark| self.tell(remark, cell));
            match part {
                Part::Is(meaning @ Meaning { mover: Some(mover), .. }, _) => {
                    let paths = paths.get_or_insert_with(|| movers::paths(survey));
                    self.work.spend(2000)?;
                    let is_one_way =
                        meaning.tile.shape == Shape::OneWay || own.role() == Some(Role::OneWay);
                    if self.add_mover(
                        object,
                        layer.layer,
                        paths,
                        (mover, is_one_way),
                        &subject,
                        cell,
                    ) {
                        self.cast_objects.insert((index, number));
                    }
                }
                Part::Is(meaning, _) => {
                    if meaning.unmodelled {
                        self.draft.report.not_modelled(
                            format!("not modelled: {what}"),
                            LEGEND_HELP,
                            cell,
                            true,
                        );
                    } else if !meaning.start {
                        self.draft.report.note(format!("{meaning}: {what}"));
                    }
                    self.cast_objects.extend(is_lively(meaning).then_some((index, number)));
                    if meaning.start {
                        self.add_start(
                            StartRank::of(&hint, own),
                            self.footing(bounds),
                            &what.as_str().into(),
                        );
                    }
                    self.place(object, &points, meaning, pass, &subject)?;
                }
                Part::ForRules => {
                    let paths = paths.get_or_insert_with(|| movers::paths(survey));
                    let added = self.add_for_rules(object, layer.layer, bounds, paths);
                    added.map_err(|finding| finding.within(&subject))?;
                    self.draft.report.note(format!("object: {what}"));
                    self.cast_objects.insert((index, number));
                }
                Part::Door => {
                    let cells = self.free_cells(Span::covered_by(bounds))?;
                    self.doors.push(Door {
                        cells,
                        what,
                        object: Some((index, number)),
                        has_picture: object.tile.is_some(),
                    });
                }
                Part::Decoration => self.draft.report.note(format!("decoration: {subject}")),
                Part::Path => {}
                Part::MovingHazard => {
                    self.draft.report.not_modelled(
                        format!("a moving hazard is left out: {subject}"),
                        LEGEND_HELP,
                        cell,
                        false,
                    );
                }
                Part::Unknown => self.draft.report.not_modelled(
                    format!("not understood, and left out: {subject}"),
                    LEGEND_HELP,
                    cell,
                    true,
                ),
            }
        }
        Ok(())
    }
}
