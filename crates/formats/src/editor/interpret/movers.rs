//! Moving platforms, flyers and saws. Games describe their paths in many ways, and their speeds in many units.

use tilehop_core::{Rect, TILE};

use crate::assumption::{Assumption, AssumptionKind};
use crate::editor::decision::{Decision, Part, Remark};
use crate::editor::labels::{Labels, Value, is_called};
use crate::editor::model::{Bounds, Form, Layer, Object, Point, Scene};
use crate::finding::quoted;
use crate::header::{Traveller, route_through, waits};
use crate::meaning::Mover;

pub(super) const PATH_KEYS: &[&str] = &["path", "route", "target"];
const SHIFT_KEYS: [&[&str]; 2] = [&["dx", "movex", "distancex"], &["dy", "movey", "distancey"]];
/// No level means more tiles a second than this, and few mean fewer pixels.
const FASTEST_IN_TILES: f64 = 15.0;
const HELP: &str =
    "say how it moves in a legend.toml, as in \"moving-platform dx={PROPERTY}px speed=3\"";

pub(super) fn has_motion(labels: &Labels) -> bool {
    let speeds = ["speed", "velocity", "changex", "changey", "velx", "vely"];
    speeds.iter().any(|key| is_given(labels, key)) || has_path(labels)
}

pub(super) fn has_path(labels: &Labels) -> bool {
    SHIFT_KEYS.into_iter().flatten().any(|key| is_given(labels, key))
        || matches!(labels.get(PATH_KEYS), Some(Value::Reference(_)))
        || labels.properties.iter().any(|(_, value)| matches!(value, Value::Points(_)))
}

fn is_given(labels: &Labels, key: &str) -> bool {
    labels.number(&[key]).is_some_and(|number| number != 0.0)
}

/// Whether a property is one that a route is read from.
pub(super) fn is_about_a_route(name: &str, value: &Value) -> bool {
    let own = ["speed", "pause", "phase", "loop", "looped", "stompable", "width"];
    let mut keys = own.iter().chain(SHIFT_KEYS.into_iter().flatten()).chain(PATH_KEYS);
    matches!(value, Value::Points(_)) || keys.any(|key| is_called(name, key))
}

/// The step that a word such as "left" or "east" stands for.
pub(super) fn direction(word: &str) -> Option<Point> {
    Some(match word.to_lowercase().as_str() {
        "left" | "west" => Point::new(-1, 0),
        "right" | "east" => Point::new(1, 0),
        "up" | "north" => Point::new(0, -1),
        "down" | "south" => Point::new(0, 1),
        _ => return None,
    })
}

/// Those of a line, in cells; of anything else, its corner. A loop repeats its first.
pub(super) fn vertices(scene: &Scene, layer: &Layer, object: &Object) -> Vec<Point> {
    let mut points = object.points.clone();
    match object.form {
        Form::Polygon => points.extend(object.points.first()),
        Form::Polyline => {}
        _ => points = vec![Bounds::around(&points).min],
    }
    points.into_iter().take(1025).map(|point| scene.point_in_cells(point + layer.offset)).collect()
}

/// An object that travels, with all that says how.
pub(super) struct Route<'a> {
    pub scene: &'a Scene,
    pub layer: &'a Layer,
    pub object: &'a Object,
    pub mover: Mover,
    pub is_one_way: bool,
    /// Its properties, and over them what its meaning gives, which is in tiles.
    pub labels: Labels,
    pub given: &'a Labels,
    /// The vertices of the object that it names as its path.
    pub line: Option<Vec<Point>>,
}

impl Route<'_> {
    /// Its size and the stops of its top left corner, in cells, and whether they have other readings.
    fn stops(&self) -> Option<(Point, Vec<Point>, bool)> {
        let Self { scene, layer, object, labels, given, .. } = self;
        let in_cells = |point: &Point| scene.point_in_cells(*point + layer.offset);
        let bounds = Bounds::around(&object.points.iter().map(in_cells).collect::<Vec<_>>());
        let [width, height] = self.mover.usual_size();
        let width = labels.number(&["width"]).filter(|&it| it <= FASTEST_IN_TILES).unwrap_or(width);
        let is_line = matches!(object.form, Form::Polygon | Form::Polyline);
        let drawn = Some(bounds.size()).filter(|size| !is_line && size.x.min(size.y) > 0.0);
        let sized = |size: Point| {
            Point::new(
                given.number(&["width"]).unwrap_or(size.x),
                given.number(&["height"]).unwrap_or(size.y),
            )
        };
        let (usual, corner) = (sized(Point::new(width, height)), bounds.min);
        let size = drawn.map_or(usual, sized);
        // A line is the way of a platform's top, and of a foe's middle.
        let is_foe = self.mover != Mover::Platform;
        let anchor = usual.times(Point::new(0.5, if is_foe { 0.5 } else { 0.0 }));
        let along = |line: &[Point], is_guess| {
            (usual, line.iter().map(|&it| it - anchor).collect(), is_guess)
        };
        let from_here = |stops: &[Point], is_guess| (size, [&[corner], stops].concat(), is_guess);
        let listed = labels
            .properties
            .iter()
            .find_map(|it| if let Value::Points(it) = &it.1 { Some(it) } else { None });
        let shift = |labels: &Labels| match SHIFT_KEYS.map(|keys| labels.number(keys)) {
            [None, None] => None,
            [x, y] => Some(Point::new(x.unwrap_or(0.0), y.unwrap_or(0.0))),
        };
        let way = given.named("direction").and_then(Value::text).and_then(direction);
        let trip =
            way.zip(given.number(&["distance"])).map(|(way, far)| way.times(Point::new(far, far)));
        // Python Arcade bounds a platform in pixels, counted up from the map's bottom.
        let bound = |side: &str| labels.number(&[&format!("boundary{side}")]);
        Some(if let Some(by) = trip.or(shift(given)) {
            from_here(&[corner + by], false)
        } else if is_line {
            along(&vertices(scene, layer, object), false)
        } else if let Some(points) = listed {
            from_here(&points.iter().map(in_cells).collect::<Vec<_>>(), false)
        } else if let Some(line @ [first, rest @ ..]) = self.line.as_deref() {
            let shifted: Vec<_> = rest.iter().map(|&stop| corner + stop - *first).collect();
            from_here(if rest.is_empty() { line } else { &shifted }, false)
        } else if let Some(by) = shift(labels) {
            let in_pixels = by.x.abs() >= 2.0 * scene.cell.x || by.y.abs() >= 2.0 * scene.cell.y;
            from_here(&[corner + if in_pixels { by.over(scene.cell) } else { by }], in_pixels)
        } else if let Some((left, right)) = bound("left").zip(bound("right")) {
            from_here(
                &[left / scene.cell.x, right / scene.cell.x - size.x]
                    .map(|x| Point::new(x, corner.y)),
                true,
            )
        } else if let Some((top, bottom)) = bound("top").zip(bound("bottom")) {
            let row = |height: f64| f64::from(scene.rows) - height / scene.cell.y;
            from_here(&[row(top), row(bottom) - size.y].map(|y| Point::new(corner.x, y)), true)
        } else if has_motion(labels)
            && object.tile.is_none()
            && size.x.min(size.y) < 0.25
            && size.x.max(size.y) > 2.0
        {
            // A long, thin box with a speed is the track, not the platform.
            along(
                &[
                    corner,
                    corner
                        + if size.x > size.y {
                            Point::new(size.x, 0)
                        } else {
                            Point::new(0, size.y)
                        },
                ],
                true,
            )
        } else {
            (is_foe && !has_motion(labels)).then(|| from_here(&[], false))?
        })
    }

    /// What its meaning gives that cannot be used.
    fn fault(&self) -> Option<String> {
        let is_sound = |key: &str, value: &Value| match key {
            "direction" => value.text().and_then(direction).is_some(),
            "start" => value.text().is_some_and(|it| waits(it).is_ok()),
            "loop" | "once" | "one_way" | "stompable" => value.truth().is_some(),
            _ => value.number().is_some(),
        };
        let (key, value) =
            self.given.properties.iter().find(|(key, value)| !is_sound(key, value))?;
        Some(format!("its {key} cannot be {}", quoted(&value.written().unwrap_or_default())))
    }

    pub fn decide(&self, decision: &mut Decision) {
        let (labels, noun) = (&self.labels, self.mover.word().replace('-', " "));
        if let Some(fault) = self.fault() {
            return decision.remarks.push(Remark::Fault(format!("{}: {fault}", decision.subject)));
        }
        let Some((size, mut stops, mut is_guess)) = self.stops() else {
            return decision.leave_out(&format!("a {noun} with no path"), HELP);
        };
        let flag = |names: &[&str]| labels.get(names).and_then(Value::truth);
        let closes = stops.len() > 2 && stops.first() == stops.last();
        stops.truncate(stops.len() - usize::from(closes));
        let stops: Vec<_> = stops.iter().map(|stop| [stop.x, stop.y]).collect();
        let Some(mut route) = route_through(&stops, [size.x, size.y]) else { return };
        route.looped = flag(&["loop", "looped"]).unwrap_or(closes);
        if self.mover == Mover::Platform {
            route.one_way = flag(&["oneway"]).unwrap_or(self.is_one_way || is_guess);
            route.once = flag(&["once"]) == Some(true);
            match labels.named("start").and_then(Value::text).map(waits) {
                Some(Err(fault)) => {
                    doubt(decision, &format!("a property is passed over, as {fault}"))
                }
                start => route.waits = start == Some(Ok(true)),
            }
        }
        (route.pause, route.phase) =
            (labels.number(&["pause"]).unwrap_or(0.0), labels.number(&["phase"]).unwrap_or(0.0));
        if let Some(speed) = labels.number(&["speed"]).map(f64::abs).filter(|&speed| speed > 0.0) {
            let in_pixels = speed > FASTEST_IN_TILES && self.given.named("speed").is_none();
            is_guess |= in_pixels;
            let speed = if in_pixels { speed / self.scene.cell.x } else { speed };
            route.speed = Some(if self.given.named("speed").is_some() {
                speed
            } else {
                speed.clamp(0.1, 30.0)
            });
        }
        // Another game's numbers may be out of our range; that is no reason to refuse its level.
        let traveller = Traveller::new(self.mover, route, flag(&["stompable"]));
        let stage =
            Rect::new(0, 0, self.scene.columns as i32 * TILE, self.scene.rows as i32 * TILE);
        if let Some(fault) = traveller.fault(stage) {
            return decision.leave_out(&format!("a {noun} that cannot work, as {fault}"), HELP);
        }
        decision.part = Part::Travels(traveller.into());
        if is_guess {
            doubt(decision, "the path or speed is read in pixels");
        }
        let is_sized = [labels, self.given].iter().any(|it| it.number(&["width"]).is_some());
        if self.mover == Mover::Platform && !is_sized && !self.object.has_extent() {
            doubt(decision, "a platform that is drawn as a point is given the usual width");
        }
    }
}

pub(super) fn doubt(decision: &mut Decision, what: &str) {
    let message = format!("{what}: {}", decision.subject);
    decision.assume(Assumption::new(AssumptionKind::Setting, message, HELP));
}
