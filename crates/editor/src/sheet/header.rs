//! The keys and tables between the `+++` lines.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tilehop_formats::Paint;
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, TableLike, Value};

use super::Sheet;

/// A kind of table that a header may have many of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Table {
    Platform,
    Flyer,
    Saw,
    Require,
    Sign,
    Object,
}

impl Table {
    pub const ROUTES: [Self; 3] = [Self::Platform, Self::Flyer, Self::Saw];
    pub const ALL: [Self; 6] =
        [Self::Platform, Self::Flyer, Self::Saw, Self::Require, Self::Sign, Self::Object];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// A list that is written on one line becomes `[[tables]]`, so that there is one form to change.
pub(super) fn parse(text: &str) -> Option<DocumentMut> {
    let mut header: DocumentMut = text.parse().ok()?;
    for name in Table::ALL.map(Table::name) {
        if header.get(&name).is_some_and(Item::is_array)
            && let Ok(tables) = header.remove(&name)?.into_array_of_tables()
        {
            header[&name] = tables.into();
        }
    }
    Some(header)
}

fn legend_key(header: &DocumentMut) -> &'static str {
    if header.contains_key("characters") { "characters" } else { "legend" }
}

pub(super) fn legend(header: &DocumentMut) -> HashMap<char, Paint> {
    let table = header.get(legend_key(header)).and_then(Item::as_table_like);
    let entry = |(key, words): (&str, &Item)| {
        Some((key.parse().ok()?, Paint::parse(words.as_str()?).ok()?))
    };
    table.into_iter().flat_map(TableLike::iter).filter_map(entry).collect()
}

/// The table `name` of a header or a legend, which is made if there is none.
pub fn table_of<'a>(document: &'a mut DocumentMut, name: &str) -> &'a mut dyn TableLike {
    if !document.get(name).is_some_and(Item::is_table_like) {
        document[name] = toml_edit::table();
    }
    document[name].as_table_like_mut().expect("it is a table by now")
}

pub(super) fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|it| it as f64))
}

pub(super) fn to_value(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e9 { (number as i64).into() } else { number.into() }
}

impl Sheet {
    pub fn header(&self) -> &DocumentMut {
        &self.header
    }

    /// The header's own keys, or with a name one of its tables. Not for its legend.
    pub fn keys_mut(&mut self, table: Option<&str>) -> &mut dyn TableLike {
        match table {
            Some(name) => table_of(&mut self.header, name),
            None => self.header.as_table_mut(),
        }
    }

    pub(super) fn name_symbol(&mut self, symbol: char, paint: Paint) {
        let key = legend_key(&self.header);
        table_of(&mut self.header, key).insert(&symbol.to_string(), paint.to_string().into());
    }

    /// The same grid with only its legend and its look, which are all that can be drawn of a level
    /// whose header is at fault.
    pub fn bare(&self) -> Self {
        let mut bare = self.clone();
        bare.header
            .retain(|key, _| ["legend", "characters", "theme", "caves", "flooded"].contains(&key));
        bare
    }

    pub fn items(&self, table: Table) -> impl Iterator<Item = &toml_edit::Table> {
        self.header.get(&table.name()).and_then(Item::as_array_of_tables).into_iter().flatten()
    }

    fn items_mut(&mut self, table: Table) -> Option<&mut ArrayOfTables> {
        self.header.get_mut(&table.name())?.as_array_of_tables_mut()
    }

    pub fn item_mut(&mut self, table: Table, index: usize) -> Option<&mut toml_edit::Table> {
        self.items_mut(table)?.get_mut(index)
    }

    /// Returns its index.
    pub fn add_item<const N: usize>(&mut self, table: Table, keys: [(&str, Value); N]) -> usize {
        let mut items = self.items_mut(table).cloned().unwrap_or_default();
        items.push(keys.into_iter().collect());
        self.header[&table.name()] = items.into();
        self.items(table).count() - 1
    }

    pub fn remove_item(&mut self, table: Table, index: usize) {
        if let Some(items) = self.items_mut(table).filter(|items| index < items.len()) {
            items.remove(index);
        }
    }

    /// The stops of a route's top left corner, in tiles.
    pub fn stops(&self, table: Table, index: usize) -> Vec<[f64; 2]> {
        let path = self.items(table).nth(index).and_then(|route| route.get("path")?.as_array());
        let stop = |stop: &Value| {
            let stop = stop.as_array()?;
            Some([number(stop.get(0)?)?, number(stop.get(1)?)?])
        };
        path.into_iter().flatten().filter_map(stop).collect()
    }

    pub fn set_stops(&mut self, table: Table, index: usize, stops: &[[f64; 2]]) {
        let path: Array = stops.iter().map(|stop| Array::from_iter(stop.map(to_value))).collect();
        if let Some(route) = self.item_mut(table, index) {
            route["path"] = path.into();
        }
    }

    /// The column, row, width and height of each requirement to touch a place.
    pub fn zones(&self) -> impl Iterator<Item = [i32; 4]> {
        self.items(Table::Require).filter_map(|item| {
            let numbers = item.get("touch")?.as_array()?;
            Some([0, 1, 2, 3].map(|at| numbers.get(at).and_then(number).map_or(1, |it| it as i32)))
        })
    }
}
