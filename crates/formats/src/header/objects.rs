//! The `[[object]]` tables of a header: what a level places for a game's own rules.

use std::collections::BTreeMap;

use serde::Deserialize;
use tilehop_core::{Field, Object, Point, Rect, TILE, Units};
use toml::Value;

use crate::finding::quoted;
use crate::syntax::toml_string;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrittenObject {
    kind: String,
    #[serde(default)]
    name: String,
    #[serde(default)]
    id: String,
    /// Its top left corner, in tiles.
    at: [f64; 2],
    width: Option<f64>,
    height: Option<f64>,
    #[serde(default)]
    path: Vec<[f64; 2]>,
    #[serde(default)]
    fields: BTreeMap<String, Value>,
}

/// A place that is given in tiles. One that is out of range, or no number, is left for the stage to refuse.
pub(crate) fn point_at(x: f64, y: f64) -> Point {
    let units = |tiles: f64| match tiles.is_nan() {
        true => Units::MAX,
        false => (tiles * f64::from(TILE)).round() as Units,
    };
    Point::new(units(x), units(y))
}

impl WrittenObject {
    pub fn read(&self) -> Result<Object, String> {
        let corner = point_at(self.at[0], self.at[1]);
        let size = point_at(self.width.unwrap_or(1.0), self.height.unwrap_or(1.0));
        let rect = Rect { x: corner.x, y: corner.y, width: size.x, height: size.y };
        let mut object = Object::new(&self.kind, rect);
        (object.name, object.id) = (self.name.clone(), self.id.clone());
        object.path = self.path.iter().map(|&[x, y]| point_at(x, y)).collect();
        for (name, value) in &self.fields {
            let field = field(value).ok_or_else(|| {
                format!(
                    "the field {} must be true, false, a number, a text, a point such as {{ x = 3, y = 4 }}, or a list of those",
                    quoted(name)
                )
            })?;
            object.fields.insert(name.clone(), field);
        }
        Ok(object)
    }
}

fn field(value: &Value) -> Option<Field> {
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|whole| whole as f64));
    Some(match value {
        Value::Boolean(flag) => Field::Flag(*flag),
        Value::String(text) => Field::Text(text.clone()),
        Value::Array(items) => Field::List(items.iter().map(field).collect::<Option<_>>()?),
        Value::Table(point) if point.len() == 2 => {
            Field::Point(point_at(number(point.get("x")?)?, number(point.get("y")?)?))
        }
        _ => Field::Number(number(value)?),
    })
}

/// Moves an object, with every place that it names, back by `origin`.
pub(crate) fn shift_object(object: &mut Object, origin: Point) {
    fn shift(at: &mut Point, origin: Point) {
        *at = Point::new(at.x.saturating_sub(origin.x), at.y.saturating_sub(origin.y));
    }
    fn shift_field(field: &mut Field, origin: Point) {
        match field {
            Field::Point(at) => shift(at, origin),
            Field::List(items) => items.iter_mut().for_each(|item| shift_field(item, origin)),
            _ => {}
        }
    }
    object.rect.x = object.rect.x.saturating_sub(origin.x);
    object.rect.y = object.rect.y.saturating_sub(origin.y);
    object.path.iter_mut().for_each(|at| shift(at, origin));
    object.fields.values_mut().for_each(|field| shift_field(field, origin));
}

fn tiles(length: Units) -> f64 {
    f64::from(length) / f64::from(TILE)
}

pub(crate) fn write(object: &Object) -> String {
    let Object { kind, name, id, rect, path, fields, .. } = object;
    let pair = |x, y| format!("[{}, {}]", tiles(x), tiles(y));
    let path: Vec<_> = path.iter().map(|at| pair(at.x, at.y)).collect();
    let keys = [
        ("kind", toml_string(kind), true),
        ("name", toml_string(name), !name.is_empty()),
        ("id", toml_string(id), !id.is_empty()),
        ("at", pair(rect.x, rect.y), true),
        ("width", tiles(rect.width).to_string(), rect.width != TILE),
        ("height", tiles(rect.height).to_string(), rect.height != TILE),
        ("path", format!("[{}]", path.join(", ")), !path.is_empty()),
    ];
    let mut out = "\n[[object]]\n".to_owned();
    out.extend(keys.iter().filter(|key| key.2).map(|(key, value, _)| format!("{key} = {value}\n")));
    for (name, field) in fields {
        let is_bare = !name.is_empty()
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let key = if is_bare { name.clone() } else { toml_string(name) };
        out.extend(write_field(field).map(|value| format!("fields.{key} = {value}\n")));
    }
    out
}

fn write_field(field: &Field) -> Option<String> {
    Some(match field {
        Field::Flag(flag) => flag.to_string(),
        // With no exponent, a huge number would be an integer that TOML cannot hold.
        Field::Number(number) if number.abs() > 1e15 => format!("{number:e}"),
        Field::Number(number) => number.to_string(),
        Field::Text(text) => toml_string(text),
        Field::Point(at) => format!("{{ x = {}, y = {} }}", tiles(at.x), tiles(at.y)),
        Field::List(items) => {
            format!("[{}]", items.iter().filter_map(write_field).collect::<Vec<_>>().join(", "))
        }
        _ => return None,
    })
}
