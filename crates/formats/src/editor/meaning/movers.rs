//! Moving platforms, flyers and saws. Games describe their paths in many ways, and their speeds in many units.

use std::collections::HashMap;

use tilehop_core::Cell;

use super::Painter;
use super::survey::Survey;
use crate::editor::labels::{Labels, Value, is_called};
use crate::editor::model::{Bounds, Form, Layer, Object, Point};
use crate::meaning::Mover;
use crate::text::{Traveller, route_through, waits};

pub(super) const PATH_KEYS: &[&str] = &["path", "route", "target"];
const SHIFT_KEYS: [&[&str]; 2] = [&["dx", "movex", "distancex"], &["dy", "movey", "distancey"]];
/// No level means more tiles a second than this, and few mean fewer pixels.
const FASTEST_IN_TILES: f64 = 15.0;

pub(super) fn has_motion(labels: &Labels) -> bool {
    let speeds = ["speed", "velocity", "changex", "changey", "velx", "vely"];
    speeds.iter().any(|key| is_given(labels, key)) || has_path(labels)
}

pub(super) fn has_path(labels: &Labels) -> bool {
    SHIFT_KEYS.into_iter().flatten().chain(PATH_KEYS).any(|key| is_given(labels, key))
        || labels.properties.iter().any(|(_, value)| matches!(value, Value::Points(_)))
}

fn is_given(labels: &Labels, key: &str) -> bool {
    labels.number(&[key]).is_some_and(|number| number != 0.0)
}

/// Whether a property is one that [`Painter::add_mover`] reads.
pub(super) fn is_about_a_route(name: &str, value: &Value) -> bool {
    let own = ["speed", "pause", "phase", "loop", "looped", "stompable", "width"];
    let mut keys = own.iter().chain(SHIFT_KEYS.into_iter().flatten()).chain(PATH_KEYS);
    matches!(value, Value::Points(_)) || keys.any(|key| is_called(name, key))
}

/// The vertices, in cells, of each line that an object could name as its path. A loop repeats its first.
pub(super) fn paths(survey: &Survey) -> HashMap<u32, Vec<Point>> {
    let objects = survey
        .layers
        .iter()
        .flat_map(|layer| layer.objects.iter().map(move |(object, _)| (*object, layer.layer)));
    objects
        .filter(|(object, _)| survey.is_path(object))
        .map(|(object, layer)| (object.id, vertices(object, layer, survey)))
        .collect()
}

pub(super) fn vertices(object: &Object, layer: &Layer, survey: &Survey) -> Vec<Point> {
    let mut points = object.points.clone();
    match object.form {
        Form::Polygon => points.extend(object.points.first()),
        Form::Polyline => {}
        _ => points = vec![Bounds::around(&points).min],
    }
    points
        .into_iter()
        .take(1025)
        .map(|point| survey.scene.point_in_cells(point + layer.offset))
        .collect()
}

/// A platform's size and the stops of its top left corner, in cells.
struct Route {
    size: Point,
    stops: Vec<Point>,
    /// Whether the way that it was written has other readings.
    is_guess: bool,
}

impl Painter<'_> {
    fn route(
        &self,
        object: &Object,
        layer: &Layer,
        paths: &HashMap<u32, Vec<Point>>,
        mover: Mover,
    ) -> Option<Route> {
        let (scene, labels) = (self.survey.scene, &object.labels);
        let in_cells = |point: Point| scene.point_in_cells(point + layer.offset);
        let bounds =
            Bounds::around(&object.points.iter().copied().map(in_cells).collect::<Vec<_>>());
        let [width, height] = mover.usual_size();
        let usual = Point::new(
            labels.number(&["width"]).filter(|&width| width <= FASTEST_IN_TILES).unwrap_or(width),
            height,
        );
        // A line is the way of a platform's top, and of a foe's middle.
        let is_foe = mover != Mover::Platform;
        let anchor = Point::new(usual.x / 2.0, if is_foe { usual.y / 2.0 } else { 0.0 });
        let centred = |line: Vec<Point>, is_guess| Route {
            size: usual,
            stops: line.into_iter().map(|stop| stop - anchor).collect(),
            is_guess,
        };
        if matches!(object.form, Form::Polygon | Form::Polyline) {
            return Some(centred(vertices(object, layer, self.survey), false));
        }
        let (corner, size) = (
            bounds.min,
            if bounds.size().x.min(bounds.size().y) > 0.0 { bounds.size() } else { usual },
        );
        let from_here = |stops: Vec<Point>, is_guess| Route {
            size,
            stops: [corner].into_iter().chain(stops).collect(),
            is_guess,
        };
        let listed = labels.properties.iter().find_map(|(_, value)| {
            if let Value::Points(points) = value { Some(points) } else { None }
        });
        let named = labels.number(PATH_KEYS).and_then(|id| paths.get(&(id as u32)));
        let shift = SHIFT_KEYS.map(|keys| labels.number(keys));
        let bound = |side: &str| labels.number(&[&format!("boundary{side}")]);
        match (listed, named.map(Vec::as_slice)) {
            (Some(points), _) => {
                Some(from_here(points.iter().copied().map(in_cells).collect(), false))
            }
            (_, Some(&[only])) => Some(from_here(vec![only], false)),
            (_, Some(line @ &[first, ..])) => Some(from_here(
                line[1..].iter().map(|&stop| corner + stop - first).collect(),
                false,
            )),
            _ if shift != [None; 2] => {
                let by = Point::new(shift[0].unwrap_or(0.0), shift[1].unwrap_or(0.0));
                let in_pixels =
                    by.x.abs() >= 2.0 * scene.cell.x || by.y.abs() >= 2.0 * scene.cell.y;
                Some(from_here(
                    vec![corner + if in_pixels { by.over(scene.cell) } else { by }],
                    in_pixels,
                ))
            }
            // Python Arcade bounds a platform in pixels, counted up from the map's bottom.
            _ if bound("left").is_some() => {
                let (left, right) = bound("left").zip(bound("right"))?;
                let stops = vec![
                    Point::new(left / scene.cell.x, corner.y),
                    Point::new(right / scene.cell.x - size.x, corner.y),
                ];
                Some(from_here(stops, true))
            }
            _ if bound("top").is_some() => {
                let (top, bottom) = bound("top").zip(bound("bottom"))?;
                let row = |height: f64| f64::from(scene.rows) - height / scene.cell.y;
                Some(from_here(
                    vec![
                        Point::new(corner.x, row(top)),
                        Point::new(corner.x, row(bottom) - size.y),
                    ],
                    true,
                ))
            }
            // A long, thin box with a speed is the track, not the platform.
            _ if has_motion(labels)
                && object.tile.is_none()
                && size.x.min(size.y) < 0.25
                && size.x.max(size.y) > 2.0 =>
            {
                Some(centred(
                    vec![
                        corner,
                        corner
                            + if size.x > size.y {
                                Point::new(size.x, 0)
                            } else {
                                Point::new(0, size.y)
                            },
                    ],
                    true,
                ))
            }
            _ => (is_foe && !has_motion(labels)).then(|| from_here(Vec::new(), false)),
        }
    }

    /// Returns whether it could be made.
    pub(super) fn add_mover(
        &mut self,
        object: &Object,
        layer: &Layer,
        paths: &HashMap<u32, Vec<Point>>,
        (mover, is_one_way): (Mover, bool),
        subject: &str,
        cell: Option<Cell>,
    ) -> bool {
        const HELP: &str = "give it a property `path` that refers to a polyline, or `dx` and `dy` in tiles, and a `speed` in tiles a second";
        let (word, noun) = (mover.word(), mover.word().replace('-', " "));
        let Some(Route { size, mut stops, mut is_guess }) = self.route(object, layer, paths, mover)
        else {
            self.draft.report.not_modelled(
                format!("a {noun} with no path is left out: {subject}"),
                HELP,
                cell,
                true,
            );
            return false;
        };
        let labels = &object.labels;
        let flag = |names: &[&str]| labels.get(names).and_then(Value::truth);
        let closes = stops.len() > 2 && stops.first() == stops.last();
        stops.truncate(stops.len() - usize::from(closes));
        let stops: Vec<_> = stops.iter().map(|stop| [stop.x, stop.y]).collect();
        let Some(mut platform) = route_through(&stops, [size.x, size.y]) else { return false };
        platform.looped = flag(&["loop", "looped"]).unwrap_or(closes);
        if mover == Mover::Platform {
            platform.one_way = flag(&["oneway"]).unwrap_or(is_one_way || is_guess);
            platform.once = flag(&["once"]) == Some(true);
            match labels
                .get(&["start"])
                .and_then(Value::text)
                .filter(|text| !text.is_empty())
                .map(waits)
            {
                Some(Err(fault)) => {
                    let message = format!("a property of {subject} is passed over: {fault}");
                    self.draft.report.guess(message, "correct it if it is for Tilehop", cell);
                }
                start => platform.waits = start == Some(Ok(true)),
            }
        }
        platform.pause = labels.number(&["pause"]).unwrap_or(0.0);
        platform.phase = labels.number(&["phase"]).unwrap_or(0.0);
        if let Some(speed) = labels.number(&["speed"]).map(f64::abs).filter(|&speed| speed > 0.0) {
            let in_pixels = speed > FASTEST_IN_TILES;
            is_guess |= in_pixels;
            platform.speed = Some(
                if in_pixels { speed / self.survey.scene.cell.x } else { speed }.clamp(0.1, 30.0),
            );
        }
        // Another game's numbers may be out of our range; that is no reason to refuse its level.
        let platform = Traveller::new(mover, platform, flag(&["stompable"]));
        if let Some(fault) = platform.fault(self.draft.bounds()) {
            self.draft.report.not_modelled(
                format!("a {noun} is left out, as {fault}: {subject}"),
                HELP,
                cell,
                true,
            );
            return false;
        }
        self.draft.travellers.push((platform, None));
        if is_guess {
            let message = format!("{word}: {subject}, with its path or speed read in pixels");
            self.draft.report.could_help(&format!("the path or speed of {subject} was guessed"));
            self.draft.report.guess(message, HELP, cell);
        } else {
            self.draft.report.note(format!("{word}: {subject}"));
        }
        true
    }
}
