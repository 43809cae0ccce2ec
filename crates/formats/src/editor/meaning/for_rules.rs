//! Hands an object to a game's own rules, with its fields as its author wrote them.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value as Json;
use tilehop_core::{self as core, Field, Rect};

use super::{Painter, movers};
use crate::editor::labels::{Labels, MOST, MOST_TOML};
use crate::editor::model::{Bounds, Form, Layer, Object, Point};
use crate::finding::{Code, Finding, quoted};
use crate::text::point_at;

impl Painter<'_> {
    /// `bounds` and `paths` are in cells.
    pub(super) fn add_for_rules(
        &mut self,
        object: &Object,
        layer: &Layer,
        bounds: Bounds,
        paths: &HashMap<u32, Vec<Point>>,
    ) -> Result<(), Finding> {
        let (scene, own) = (self.survey.scene, &object.labels);
        let of_tile = object.tile.and_then(|tile| scene.labels_of(tile));
        let kinds = [Some(&own.class), of_tile.map(|tile| &tile.class), Some(&own.name)];
        let kind = kinds.into_iter().flatten().find(|kind| !kind.is_empty());
        let [min, max] = [bounds.min, bounds.max].map(|at| point_at(at.x, at.y));
        let (width, height) = (max.x.saturating_sub(min.x), max.y.saturating_sub(min.y));
        let rect = Rect { x: min.x, y: min.y, width, height };
        let mut made = core::Object::new(kind.unwrap_or(&layer.labels.name), rect);
        made.name.clone_from(&own.name);
        made.id = if object.id == 0 { object.iid.clone() } else { object.id.to_string() };
        let path = match object.form {
            Form::Polygon | Form::Polyline => Some(movers::vertices(object, layer, self.survey)),
            _ => own.number(movers::PATH_KEYS).and_then(|id| paths.get(&(id as u32)).cloned()),
        };
        made.path = path.into_iter().flatten().map(|at| point_at(at.x, at.y)).collect();
        self.work.spend(1000 + 8 * made.path.len() as u64)?;
        let place = |cell: Point| {
            let at = scene.point_in_cells(cell.times(layer.grid) + layer.offset);
            point_at(at.x, at.y)
        };
        let mut fields = Fields { all: BTreeMap::new(), place: &place };
        for labels in of_tile.into_iter().chain([own]) {
            self.work.spend(labels.weight())?;
            fields.add_all(labels)?;
        }
        made.fields = fields.all;
        self.draft.objects.push((made, None));
        Ok(())
    }
}

struct Fields<'a> {
    all: BTreeMap<String, Field>,
    /// The top left corner of a cell that LDtk names.
    place: &'a dyn Fn(Point) -> core::Point,
}

impl Fields<'_> {
    fn add_all(&mut self, labels: &Labels) -> Result<(), Finding> {
        for (name, json) in
            labels.written.iter().filter(|one| !one.0.eq_ignore_ascii_case("tilehop"))
        {
            if json.len() > MOST_TOML {
                return Err(too_large(format!("the field {} is longer than 16 KiB", quoted(name))));
            }
            let unreadable =
                |_| Finding::unreadable(format!("the field {} cannot be read", quoted(name)));
            self.add(name, &serde_json::from_str(json).map_err(unreadable)?)?;
        }
        Ok(())
    }

    /// The members of a class become fields named `class.member`.
    fn add(&mut self, name: &str, json: &Json) -> Result<(), Finding> {
        match (self.field(json), json) {
            (Some(field), _) => drop(self.all.insert(name.to_owned(), field)),
            (None, Json::Object(members)) => members
                .iter()
                .try_for_each(|(key, json)| self.add(&format!("{name}.{key}"), json))?,
            (None, Json::Array(items)) => (items.iter().enumerate())
                .try_for_each(|(nth, json)| self.add(&format!("{name}.{nth}"), json))?,
            (None, _) => drop(self.all.remove(name)),
        }
        if self.all.len() > MOST || name.len() > 4 * MOST {
            return Err(too_large(format!(
                "it has more than {MOST} fields, or one with a name over 1 KiB"
            )));
        }
        Ok(())
    }

    /// None if it is empty, or has members.
    fn field(&self, json: &Json) -> Option<Field> {
        Some(match json {
            Json::Null => return None,
            Json::Bool(flag) => Field::Flag(*flag),
            Json::Number(number) => Field::Number(number.as_f64()?),
            Json::String(text) => Field::Text(text.clone()),
            Json::Array(items) => {
                let given = items.iter().filter(|item| !item.is_null());
                Field::List(given.map(|item| self.field(item)).collect::<Option<_>>()?)
            }
            Json::Object(members) => match members.get("entityIid") {
                Some(id) => self.field(id)?,
                None => {
                    let (x, y) = (members.get("cx")?.as_f64()?, members.get("cy")?.as_f64()?);
                    Field::Point((self.place)(Point::new(x, y)))
                }
            },
        })
    }
}

fn too_large(message: String) -> Finding {
    Finding::new(Code::TooLarge, message)
}
