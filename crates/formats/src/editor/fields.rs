//! An object's properties as the fields that a game's own rules get: as their author wrote them.

use std::collections::BTreeMap;

use serde_json::Value as Json;
use tilehop_core::{self as core, Field};

use super::labels::{Labels, MOST, MOST_TOML};
use super::model::Point;
use crate::finding::{Code, Finding, quoted};

/// `place` gives the top left corner of a cell that LDtk names.
pub(super) fn fields(
    labels: &Labels,
    place: &dyn Fn(Point) -> core::Point,
) -> Result<BTreeMap<String, Field>, Finding> {
    let mut fields = Fields { all: BTreeMap::new(), place };
    fields.add_all(labels).map(|()| fields.all)
}

struct Fields<'a> {
    all: BTreeMap<String, Field>,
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
