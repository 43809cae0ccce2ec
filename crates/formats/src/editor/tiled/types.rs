//! The classes and enums of a Tiled project. A map leaves out whatever they give by default.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use serde::Deserialize;

use super::raw::{Properties, Type};
use super::xml;
use crate::disk;
use crate::editor::labels::{Labels, Property, Value};
use crate::finding::{Finding, quoted};
use crate::references::{References, beside};
use crate::syntax;

/// Classes can hold classes, so a small file could otherwise make members without end.
const MOST_MEMBERS: u32 = 2_000_000;
const DEEPEST: u32 = 8;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<Type>,
    /// Where Tiled kept objects' classes before 1.9.
    object_types_file: String,
}

#[derive(Default)]
pub(super) struct Types {
    by_name: HashMap<String, Type>,
    defaults: HashMap<String, Labels>,
    members_made: Cell<u32>,
    /// What would have said more, and could not be had.
    pub missing: BTreeSet<String>,
}

impl Types {
    /// Those of the project in the map's folder, or in the nearest above it that has one.
    pub fn near(map: &Path, references: &mut References) -> Self {
        let mut types = Self::default();
        let is_project = |path: &Path| disk::extension(path) == "tiled-project";
        let project = references.store.as_ref().and_then(|store| {
            let folder = store.identity(disk::folder_of(map));
            folder
                .ancestors()
                .find_map(|it| store.files_in(it, 1 << 26, is_project).into_iter().next())
        });
        let Some(path) = project else { return types };
        match read(&path, references) {
            Ok(all) => types.by_name = all.into_iter().map(|it| (it.name.clone(), it)).collect(),
            Err(fault) => {
                let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
                types.missing.insert(format!("project {name} cannot be read ({})", fault.message));
            }
        }
        let classes = types.by_name.values().map(|it| (it.name.clone(), it.members.clone()));
        for (name, members) in classes.collect::<Vec<_>>() {
            let mut defaults = Labels::default();
            types.add(members, &mut defaults);
            types.defaults.insert(name, defaults);
        }
        types
    }

    /// The properties that anything of a class has, unless it says otherwise.
    pub fn defaults(&self, class: &str) -> Option<&Labels> {
        self.defaults.get(class)
    }

    /// Those of a map or a layer, which inherit only from their class.
    pub fn labels(&mut self, name: &str, class: &str, properties: Properties) -> Labels {
        let mut labels = Labels::new(name, class);
        self.add(properties, &mut labels);
        self.defaults(class).into_iter().for_each(|defaults| labels.inherit(defaults));
        labels
    }

    /// Adds properties, with each enum's value by its name and each class's members in full.
    pub fn add(&mut self, properties: Properties, labels: &mut Labels) {
        for (name, mut property) in properties.0 {
            let custom = &property.custom;
            match (&property.value, self.by_name.contains_key(custom)) {
                (_, true) => {
                    property = Property::of(self.resolved(custom, property.value.clone(), 0))
                }
                _ if custom.is_empty() => {}
                (Value::Text(name), _) => property.value = Value::Choice(name.clone()),
                (Value::Number(_), _) if self.missing.len() < 100 => {
                    self.missing
                        .insert(format!("project with the enum {} is missing", quoted(custom)));
                }
                _ => {}
            }
            labels.add(&name, property);
        }
        if self.members_made.get() > MOST_MEMBERS {
            self.missing.insert("project's classes have too many members to be read".to_owned());
        }
    }

    fn resolved(&self, custom: &str, value: Value, depth: u32) -> Value {
        let has_room = depth < DEEPEST && self.members_made.get() <= MOST_MEMBERS;
        let Some(kind) = self.by_name.get(custom).filter(|_| has_room) else { return value };
        let cost = kind.members.0.len() + kind.values.as_ref().map_or(0, Vec::len);
        self.members_made.update(|made| made + cost as u32);
        let Some(names) = &kind.values else {
            let mut own = if let Value::Members(own) = value { own } else { Vec::new() };
            for (name, default) in &kind.members.0 {
                let given = own.iter().position(|member| member.0 == *name);
                let value = given.map_or_else(|| default.value.clone(), |at| own.remove(at).1);
                own.push((name.clone(), self.resolved(&default.custom, value, depth + 1)));
            }
            return Value::Members(own);
        };
        let is_chosen = |number: u64, nth: u32| match kind.values_as_flags {
            true => number.checked_shr(nth).is_some_and(|rest| rest & 1 == 1),
            false => number == u64::from(nth),
        };
        match value {
            Value::Number(number) => {
                let chosen = (0..).zip(names).filter(|(nth, _)| is_chosen(number as u64, *nth));
                Value::choice(&chosen.map(|(_, name)| &**name).collect::<Vec<_>>().join(","))
            }
            Value::Text(name) => Value::choice(&name),
            other => other,
        }
    }
}

fn read(path: &Path, references: &mut References) -> Result<Vec<Type>, Finding> {
    let gone = || Finding::unreadable("a file of it is missing");
    let mut project: Project = syntax::json(&references.text(path)?.ok_or_else(gone)?)?;
    if !project.object_types_file.is_empty() {
        let text = references.text(&beside(path, &project.object_types_file))?.ok_or_else(gone)?;
        project.property_types.extend(xml::either_syntax(&text, xml::object_types)?);
    }
    Ok(project.property_types)
}
