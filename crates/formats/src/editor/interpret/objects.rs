//! What each object is.

use std::collections::{HashMap, HashSet};

use tilehop_core::{self as core, Facing, Feature, Rect, Shape};

use super::hint::Hint;
use super::judge::{Case, Judge};
use super::movers::{self, PATH_KEYS, Route};
use super::survey::{Surveyed, describe};
use super::things::Trust;
use super::{outlines, requirements};
use crate::editor::decision::{Decision, LEGEND_HELP, Part};
use crate::editor::fields::fields;
use crate::editor::labels::{Labels, Value};
use crate::editor::model::{Bounds, Form, Layer, Object, Point, Scene};
use crate::editor::words::Role;
use crate::finding::Finding;
use crate::header::point_at;
use crate::limits::Allowance;
use crate::meaning::{Meaning, Mover};

/// The objects that others name as their paths, by their file and their id.
#[derive(Default)]
pub(super) struct Paths<'a>(HashMap<(usize, &'a str), (&'a Layer, &'a Object)>);

impl<'a> Paths<'a> {
    pub fn of(layers: &[Surveyed<'a>]) -> Self {
        let all = || layers.iter().flat_map(|it| it.objects.iter().map(move |object| (it, object)));
        // An exit's or a lever's target is no path.
        let travels = |hint: Hint| match hint.stated() {
            Some(meaning) => meaning.needs_an_object() || meaning.enemy.is_some(),
            None => hint
                .role
                .is_none_or(|it| it == Role::Enemy || !(it.is_a_thing() || it == Role::Helper)),
        };
        let wanted: HashSet<_> = all()
            .filter_map(|(layer, (object, own))| {
                let id =
                    object.labels.get(PATH_KEYS).filter(|_| travels(own.in_layer(&layer.hint)))?;
                Some((layer.layer.tilesets.start, id.written()?, matches!(id, Value::Reference(_))))
            })
            .collect();
        let paths = all().filter(|_| !wanted.is_empty()).filter(|(layer, (object, own))| {
            let is_wanted = |is_typed| {
                wanted.contains(&(layer.layer.tilesets.start, object.id.clone(), is_typed))
            };
            // Before Tiled had references a number served, but that may be any number.
            let is_bare_line =
                object.has_vertices() && own.is_blank() && layer.hint.role != Some(Role::Collision);
            !object.id.is_empty() && (is_wanted(true) || (is_bare_line && is_wanted(false)))
        });
        Self(
            paths
                .map(|(layer, (it, _))| ((layer.layer.tilesets.start, &*it.id), (layer.layer, *it)))
                .collect(),
        )
    }

    fn has(&self, layer: &Layer, object: &Object) -> bool {
        self.0.contains_key(&(layer.tilesets.start, &*object.id))
    }

    /// The vertices of the one that `object` names.
    fn line(&self, scene: &Scene, layer: &Layer, object: &Object) -> Option<Vec<Point>> {
        let id = object.labels.get(PATH_KEYS)?.written()?;
        let (layer, path) = self.0.get(&(layer.tilesets.start, &*id))?;
        Some(movers::vertices(scene, layer, path))
    }
}

pub(super) fn decide(
    (judge, paths): (&Judge, &Paths),
    layer: &Surveyed,
    (object, own): &(&Object, Hint),
    work: &mut Allowance,
) -> Result<Decision, Finding> {
    let (scene, labels, is_text) = (judge.scene, &object.labels, object.form == Form::Text);
    let own = &Hint { named: own.named.clone().filter(|_| !is_text), ..own.clone() };
    let mut case = judge.open(describe(object, layer.layer), layer, (own, labels), object.tile);
    let (line, members) = (paths.line(scene, layer.layer, object), labels.with_bare_members());
    let moves = line.is_some() || movers::has_motion(members.as_ref().unwrap_or(labels));
    let (role, is_path) = (case.decision.role, paths.has(layer.layer, object));
    let is_deck = |role| matches!(role, Some(Role::Platform | Role::OneWay));
    let is_ground = role.is_some_and(Role::is_ground);
    let is_platform = role == Some(Role::Mover)
        || (moves && (is_deck(role) || is_deck(own.role) || is_ground))
        || (is_deck(own.role) && role == Some(Role::Helper));
    let mover =
        case.meaning.map_or(is_platform.then_some(Mover::Platform), |meaning| meaning.mover);
    let is_required = case.meaning.is_some_and(|it| it.requires)
        || (own.stated().is_none() && requirements::is_named(labels));
    match (case.meaning, mover) {
        _ if is_required => requirements::decide(scene, layer.layer, object, &mut case.decision),
        (Some(Meaning { for_rules: true, .. }), _) => {
            work.spend(1000 + 8 * object.points.len() as u64 + labels.weight())?;
            let made = for_rules(scene, layer.layer, object, line);
            case.decision.part =
                Part::ForRules(made.map_err(|it| it.within(&case.decision.subject))?.into());
        }
        (stated, _) if is_path && (object.has_vertices() || (stated.is_none() && !moves)) => {
            (case.decision.why, case.decision.role) = ("as it is another's path".to_owned(), None);
            if !object.has_vertices() && object.has_extent() && role.is_some() {
                case.decision.leave_out("taken for the end of another's path", LEGEND_HELP);
            }
        }
        (None, _) if is_text => {
            (case.decision.why, case.decision.role) = ("as it is a text".to_owned(), None)
        }
        (None, _) if case.hint.is_scenery() => case.take(Meaning::AIR),
        (meaning, Some(mover)) => {
            work.spend(2000)?;
            let Case { decision, given, .. } = &mut case;
            if members.is_some() && !movers::has_path(labels) && given.properties.is_empty() {
                movers::doubt(decision, "the members of a class are read as the way that it moves");
            } else if line.is_some() && labels.number(PATH_KEYS).is_some() {
                movers::doubt(decision, "a plain number is taken for the id of its path");
            }
            let is_one_way = meaning.is_some_and(|it| it.tile.shape == Shape::OneWay)
                || own.role == Some(Role::OneWay);
            let mut labels = given.clone();
            labels.inherit(members.as_ref().unwrap_or(&object.labels));
            Route { scene, layer: layer.layer, object, mover, is_one_way, labels, given, line }
                .decide(decision);
        }
        (Some(meaning), _) => case.take(meaning),
        // Fixed in place it would bar ways that are open.
        _ if role == Some(Role::Hazard) && moves => {
            case.decision.leave_out("a moving hazard", LEGEND_HELP)
        }
        _ if judge.solids.is_ground(object, &case.hint) => case.take(Meaning::SOLID),
        _ if role != Some(Role::Helper)
            && (role != Some(Role::Platform) || object.has_extent())
            && case.take_role() => {}
        _ if case.hint.passable && role.is_some() && role != Some(Role::Helper) => {}
        _ => case.decision.leave_out("not understood", LEGEND_HELP),
    }
    let Case { mut decision, given, .. } = case;
    let Some(mut meaning) = decision.meaning().copied() else { return Ok(decision) };
    if let Some(facing) = meaning.enemy {
        meaning.enemy = Some(heading(object, &given).unwrap_or(facing));
        decision.is(meaning);
    }
    if let Some(tile) = object
        .tile
        .filter(|_| meaning.feature() == Some(Feature::Spikes) && judge.trust == Trust::Names)
    {
        let outline = outlines::of_hazard(&scene.tilesets[tile.tileset], tile);
        let in_cells = |it: &Point| scene.point_in_cells(object.within(*it) + layer.layer.offset);
        outlines::turn_spikes(
            &mut decision,
            Bounds::around(&outline.iter().map(in_cells).collect::<Vec<_>>()),
        );
    }
    Ok(decision)
}

/// The way that an enemy's meaning, its properties or its flipped image say that it faces.
fn heading(object: &Object, given: &Labels) -> Option<Facing> {
    let word = given.named("direction").or(object.labels.get(&["facing", "direction", "dir"]));
    let way = word.and_then(Value::text).and_then(movers::direction).map_or(0.0, |way| way.x);
    let is = |side: &str| object.labels.get(&[side]) == Some(&Value::Flag(true));
    let is_flipped = object.tile.is_some_and(|tile| tile.flip.horizontal);
    if way < 0.0 || is("left") {
        return Some(Facing::Left);
    }
    (way > 0.0 || is("right") || is_flipped).then_some(Facing::Right)
}

fn for_rules(
    scene: &Scene,
    layer: &Layer,
    object: &Object,
    line: Option<Vec<Point>>,
) -> Result<core::Object, Finding> {
    let (own, in_units) = (&object.labels, |at: Point| point_at(at.x, at.y));
    let place = |pixels: Point| in_units(scene.point_in_cells(pixels + layer.offset));
    let Bounds { min, max } = Bounds::around(&object.points);
    let (min, max) = (place(min), place(max));
    let rect = Rect {
        x: min.x,
        y: min.y,
        width: max.x.saturating_sub(min.x),
        height: max.y.saturating_sub(min.y),
    };
    let kind = [&own.class, &own.name].into_iter().find(|kind| !kind.is_empty());
    let mut made = core::Object::new(kind.unwrap_or(&layer.labels.name), rect);
    (made.name, made.id) = (own.name.clone(), object.id.clone());
    let path =
        if object.has_vertices() { Some(movers::vertices(scene, layer, object)) } else { line };
    made.path = path.into_iter().flatten().map(in_units).collect();
    made.fields = fields(own, &|cell| place(cell.times(layer.grid)))?;
    Ok(made)
}
