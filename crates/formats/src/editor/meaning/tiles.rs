//! What each kind of tile in a layer is.

use std::collections::HashMap;
use std::rc::Rc;

use tilehop_core::{Cell, Shape, Surface, Tile};

use super::hint::{Claim, Hint, plain_meaning};
use super::reading::{Reading, Remark};
use super::survey::{Solids, Surveyed};
use super::{Door, LEGEND_HELP, Painter, Pass, StartRank, is_lively};
use crate::editor::labels::Labels;
use crate::editor::model::{Bounds, Point, TileRef};
use crate::editor::raster::{self, Span};
use crate::editor::words::Role;
use crate::finding::{Finding, quoted};
use crate::meaning::Meaning;

/// A doubt that is reported at the first cell that it concerns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    Guessed,
    NotModelled,
    /// Its outline is no shape that a cell can have.
    OddShape,
    /// Its image covers several cells.
    Large,
}

/// What to do with one kind of tile.
pub(super) struct Order {
    pub meaning: Meaning,
    pass: Pass,
    /// The tiles, and the label that says what they are.
    what: Rc<str>,
    pub role: Option<Role>,
    rank: StartRank,
    pub is_vague_slope: bool,
    pub doubt: std::cell::Cell<Option<Doubt>>,
    /// It too is reported at the first cell.
    remark: std::cell::RefCell<Option<Remark>>,
}

pub(super) type Plan = HashMap<TileRef, Order>;

impl Painter<'_> {
    /// Decides each kind of tile in a layer, and notes the reasons. Those that are only art get no order.
    pub(super) fn plan_tiles(&mut self, index: usize) -> Plan {
        let (survey, mut plan) = (self.survey, Plan::new());
        let layer = &survey.layers[index];
        let name = quoted(&layer.layer.labels.name);
        for (tile, own) in &layer.tiles {
            if let Some(file) = &survey.scene.tilesets[tile.tileset].missing {
                self.missing(file);
            }
            let (hint, labels) = (own.in_layer(&layer.hint), survey.scene.labels_of(*tile));
            let subject = subject(layer, *tile, labels, own, &name);
            let sources: Vec<_> = [&layer.layer.labels].into_iter().chain(labels).collect();
            let Reading { meaning, remark } = self.read(&hint, &sources, || subject.clone());
            let Some(order) = self.order(layer, *tile, own, &hint.settled(meaning), &subject)
            else {
                remark.into_iter().for_each(|remark| self.tell(remark, None));
                continue;
            };
            order.remark.replace(remark);
            let shown =
                if matches!(order.meaning.tile.shape, Shape::Slope(..)) || order.is_vague_slope {
                    "slope".to_owned()
                } else {
                    order.meaning.to_string()
                };
            if order.doubt.get().is_none() && !order.meaning.start && order.role != Some(Role::Door)
            {
                self.draft.report.note(format!("{shown}: {}", order.what));
            }
            if is_lively(order.meaning) && order.meaning.mover.is_none() {
                self.cast_tiles.insert((index, *tile));
            }
            plan.insert(*tile, order);
        }
        if plan.is_empty() && !layer.tiles.is_empty() {
            self.draft.report.note(format!("decoration: layer {name}"));
        }
        plan
    }

    pub(super) fn missing(&mut self, file: &str) {
        let message =
            format!("the {file} is missing, so what it says of its tiles or objects is not known");
        self.draft.report.not_modelled(
            message,
            "put it back at that path, relative to the map",
            None,
            true,
        );
    }

    fn order(
        &self,
        layer: &Surveyed,
        tile: TileRef,
        own: &Hint,
        hint: &Hint,
        subject: &str,
    ) -> Option<Order> {
        let survey = self.survey;
        let is_whole_layer = is_whole_layer(layer, own);
        let role = survey.role_of(hint);
        let plain = |meaning: Meaning, pass: Pass, why: &str| Order {
            meaning,
            pass,
            what: format!(
                "{subject}, {}",
                why.replacen("the layer's", if is_whole_layer { "its" } else { "the layer's" }, 1)
            )
            .into(),
            role,
            rank: StartRank::of(hint, own),
            is_vague_slope: false,
            remark: None.into(),
            doubt: (meaning.unmodelled || meaning.needs_an_object())
                .then_some(Doubt::NotModelled)
                .into(),
        };
        let by = format!("by {}", hint.why);
        let mut order = match (hint.claim, role, role.and_then(plain_meaning)) {
            (Some(Claim::Exact(Meaning::AIR)), ..) => return None,
            (Some(Claim::Exact(meaning)), ..) => {
                plain(meaning, if meaning.is_ground() { Pass::Ground } else { Pass::Over }, &by)
            }
            // Breakable or secret ground is still ground until the player deals with it.
            (_, Some(Role::Helper), Some(meaning))
                if self.solid_because(layer, tile, own).is_some() =>
            {
                plain(Meaning { tile: Tile::SOLID, ..meaning }, Pass::Ground, &by)
            }
            (.., Some(meaning)) => plain(meaning, Pass::Over, &by),
            (_, Some(Role::Door), _) => plain(Meaning::AIR, Pass::Over, &by),
            (_, Some(Role::Platform), _) if hint.passable => return None,
            (_, Some(Role::Platform), _) => plain(
                Tile::ONE_WAY.into(),
                Pass::Beside,
                &format!("{by}, as other things are solid"),
            ),
            (_, Some(Role::Slope), _) => plain(Meaning::SOLID, Pass::Ground, &by),
            _ if matches!(own.role(), Some(Role::Decoration | Role::Harmless)) => return None,
            _ => {
                let (why, is_guess) = self.solid_because(layer, tile, own)?;
                Order {
                    doubt: is_guess.then_some(Doubt::Guessed).into(),
                    ..plain(Meaning::SOLID, Pass::Ground, &why)
                }
            }
        };
        if order.meaning.tile.shape != Shape::Empty
            && order.meaning.tile.surface == Surface::Plain
            && order.meaning.thing.is_none()
            && hint.icy
        {
            order.meaning.tile.surface = Surface::Ice;
        }
        if order.pass == Pass::Ground {
            self.shape(&mut order, tile, survey.scene.labels_of(tile));
        }
        order.meaning.enemy = order
            .meaning
            .enemy
            .map(|facing| if tile.flip.horizontal { facing.reversed() } else { facing });
        Some(order)
    }

    /// Why a tile with no meaning of its own is solid, and whether that is a guess.
    fn solid_because(&self, layer: &Surveyed, tile: TileRef, own: &Hint) -> Option<(String, bool)> {
        let survey = self.survey;
        let offers = |source: Solids| survey.offers(layer, own).any(|offer| offer == source);
        let is_named = |hint: &Hint| {
            matches!(
                survey.role_of(hint),
                Some(Role::Collision | Role::Block | Role::Ground | Role::Ice)
            )
        };
        let by = |hint: &Hint| Some((format!("by {}", hint.why), false));
        if layer.layer.is_int_grid() {
            let is_unclaimed = offers(Solids::Marked) || survey.solids != Solids::Marked;
            return match () {
                () if !offers(Solids::IntGrid) => None,
                () if is_named(own) => by(own),
                () => is_unclaimed.then(|| ("as no name says otherwise".to_owned(), true)),
            };
        }
        let has_outline = || {
            survey.scene.tilesets[tile.tileset]
                .tiles
                .get(&tile.id)
                .is_some_and(|kind| !kind.outlines.is_empty())
        };
        match survey.solids {
            Solids::Marked if offers(Solids::Marked) => by(&layer.hint),
            Solids::Tiles if offers(Solids::Tiles) && survey.collides_in(layer) => by(own),
            Solids::Named if offers(Solids::Named) => {
                by(if is_named(&layer.hint) { &layer.hint } else { own })
            }
            Solids::OnlyLayer if !own.passable => {
                Some(("as it is the only tile layer".to_owned(), true))
            }
            Solids::Outlines if !own.passable && has_outline() => {
                Some(("as they have collision shapes".to_owned(), true))
            }
            _ => None,
        }
    }

    pub(super) fn paint_tiles(
        &mut self,
        index: usize,
        plan: &Plan,
        pass: Pass,
    ) -> Result<(), Finding> {
        let (survey, layer) = (self.survey, self.survey.layers[index].layer);
        if plan.values().all(|order| order.pass != pass) {
            return Ok(());
        }
        let scene = survey.scene;
        if !raster::is_on_grid(scene.in_cells(Bounds::new(layer.offset, layer.grid))) {
            let message = format!(
                "layer {} is off the level's grid, so its tiles are moved to the nearest cells",
                quoted(&layer.labels.name)
            );
            self.draft.report.guess(
                message,
                "give it the level's grid size, and an offset of whole cells",
                None,
            );
        }
        let (mut last, mut result) = (None, Ok(()));
        let (per_pixel, fits) = (Point::new(1, 1).over(scene.cell), layer.grid == scene.cell);
        scene.for_each_tile(layer, |at, tile, _| {
            if last.is_none_or(|(known, _)| known != tile) {
                last = Some((
                    tile,
                    plan.get(&survey.sorter.kind(tile, layer.is_int_grid()))
                        .filter(|order| order.pass == pass),
                ));
            }
            let Some((_, Some(order))) = last else { return };
            if fits {
                let at = (at - scene.origin).times(per_pixel);
                self.obey(
                    order,
                    Cell::new(raster::whole(at.x + 0.499), raster::whole(at.y + 0.499)),
                );
            } else if result.is_ok() {
                let span =
                    self.on_stage(Span::covered_by(scene.in_cells(Bounds::new(at, layer.grid))));
                result = span.map(|span| span.cells().for_each(|cell| self.obey(order, cell)));
            }
        });
        result
    }

    #[inline]
    fn obey(&mut self, order: &Order, cell: Cell) {
        if self.draft.offset(cell).is_none() {
            return;
        }
        if let Some(doubt) = order.doubt.take() {
            self.report_doubt(doubt, order, cell);
        }
        if order.remark.borrow().is_some() {
            order.remark.take().into_iter().for_each(|remark| self.tell(remark, Some(cell)));
        }
        match &order.meaning.thing {
            Some(thing) => self.paint_thing(cell, *thing, order.meaning.tile),
            None => self.paint(cell, order.meaning.tile, order.pass),
        }
        if let enemy @ Some(_) = order.meaning.enemy {
            self.draft.add_actors(cell, &Meaning { enemy, ..Meaning::AIR });
        }
        if order.meaning.start {
            self.add_start(order.rank, cell, &order.what);
        } else if order.is_vague_slope {
            self.vague_slopes.push(cell);
        } else if order.role == Some(Role::Door) && self.doors.len() < 100_000 {
            let cells =
                Span { columns: cell.column..cell.column + 1, rows: cell.row..cell.row + 1 };
            self.doors.push(Door {
                cells,
                what: order.what.to_string(),
                object: None,
                has_picture: true,
            });
        }
    }

    fn report_doubt(&mut self, doubt: Doubt, order: &Order, cell: Cell) {
        let (report, what, played) =
            (&mut self.draft.report, &order.what, Meaning::from(order.meaning.tile));
        match doubt {
            Doubt::Guessed => report.guess(
                format!("solid: {what}"),
                "if that is wrong, say what is what in a legend.toml",
                None,
            ),
            Doubt::NotModelled => report.not_modelled(
                format!("not modelled, and played as {played}: {what}"),
                LEGEND_HELP,
                Some(cell),
                true,
            ),
            Doubt::Large => {
                let message =
                    format!("a tile that is larger than a cell is solid only in its own: {what}");
                report.not_modelled(
                    message,
                    "draw the ground in a layer named \"collision\"",
                    Some(cell),
                    true,
                );
            }
            Doubt::OddShape => {
                let message = format!(
                    "a collision shape that is neither a whole cell nor a floor slope is played as solid: {what}"
                );
                report.not_modelled(
                    message,
                    "give the tile a meaning under [tiles] in a legend.toml",
                    Some(cell),
                    true,
                );
            }
        }
    }
}

impl StartRank {
    /// `hint` is all that is known of a thing, and `own` that without its layer.
    pub(super) fn of(hint: &Hint, own: &Hint) -> Self {
        match (hint.claim, own.role()) {
            (Some(Claim::Exact(_)), _) => Self::Exact,
            (_, Some(Role::Player)) => Self::Player,
            (_, Some(Role::Spawn)) => Self::Spawn,
            _ => Self::ByLayer,
        }
    }
}

fn is_whole_layer(layer: &Surveyed, own: &Hint) -> bool {
    !layer.layer.is_int_grid() && own.claim.is_none() && own.named.is_none()
}

/// How some tiles of the layer `name` are named in notes.
fn subject(
    layer: &Surveyed,
    tile: TileRef,
    labels: Option<&Labels>,
    own: &Hint,
    name: &str,
) -> String {
    match (layer.layer.is_int_grid(), labels.map(|labels| labels.name.as_str())) {
        (true, Some("") | None) if tile.id != TileRef::PLAIN => {
            format!("value {} of IntGrid {name}", tile.id)
        }
        (true, Some(value)) => format!("value {} of IntGrid {name}", quoted(value)),
        (true, None) => format!("values of IntGrid {name}"),
        (false, _) if is_whole_layer(layer, own) => format!("tile layer {name}"),
        (false, _) => format!("tiles in layer {name}"),
    }
}
