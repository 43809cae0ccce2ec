//! Changing a map's size, with all that its header places.

use tilehop_core::Stage;
use toml_edit::{Item, TableLike, Value};

use super::header::{number, to_value};
use super::{Sheet, Table, check_size};
use crate::Refusal;

impl Sheet {
    /// Adds or takes columns at the right or the left, and rows at the bottom or the top.
    pub fn resize(
        &mut self,
        (columns, rows): (usize, usize),
        at_left: bool,
        at_top: bool,
    ) -> Result<(), Refusal> {
        if ![columns, rows].iter().all(|side| (1..=Stage::MAX_SIDE).contains(side)) {
            return Err(format!("a map has 1 to {} columns and rows", Stage::MAX_SIDE));
        }
        check_size(columns, rows)?;
        let right = if at_left { columns as i32 - self.size().0 } else { 0 };
        let down = if at_top { rows as i32 - self.size().1 } else { 0 };
        let old = |column: i32, row: i32| {
            let row = self.rows.get(usize::try_from(row - down).ok()?)?;
            row.get(usize::try_from(column - right).ok()?).copied()
        };
        let row = |row| (0..columns as i32).map(|column| old(column, row).unwrap_or('.')).collect();
        let mut resized = Self { rows: (0..rows as i32).map(row).collect(), ..self.clone() };
        if self.start().is_some() && resized.start().is_none() {
            return Err("that would cut off the start; move it first".to_owned());
        }
        resized.shift_header([right, down].map(f64::from));
        *self = resized;
        Ok(())
    }

    fn shift_header(&mut self, by: [f64; 2]) {
        for key in ["caves", "rooms"] {
            let boxes = self.header.get_mut(key).and_then(Item::as_array_mut);
            boxes.into_iter().flat_map(|it| it.iter_mut()).for_each(|it| shift_box(it, by));
        }
        for table in Table::ALL {
            for index in 0..self.items(table).count() {
                self.item_mut(table, index).into_iter().for_each(|item| shift_keys(item, by));
            }
        }
    }
}

fn shift(value: &mut Value, by: f64) {
    if let Some(old) = number(value).filter(|_| by != 0.0) {
        let decor = value.decor().clone();
        *value = to_value(old + by);
        *value.decor_mut() = decor;
    }
}

/// A list that begins with a column and a row, or a list of those.
fn shift_place(place: &mut Value, by: [f64; 2]) {
    for (at, value) in place.as_array_mut().into_iter().flat_map(|it| it.iter_mut()).enumerate() {
        shift_place(value, by);
        shift(value, by.get(at).copied().unwrap_or(0.0));
    }
}

/// A cave or a room may not begin outside the map, so it loses what is cut off.
fn shift_box(zone: &mut Value, by: [f64; 2]) {
    let Some(zone) = zone.as_array_mut() else { return };
    for (axis, by) in by.into_iter().enumerate() {
        let [Some(from), Some(length)] = [axis, axis + 2].map(|at| zone.get(at).and_then(number))
        else {
            continue;
        };
        zone.replace(axis, to_value((from + by).max(0.0)));
        zone.replace(axis + 2, to_value((length + (from + by).min(0.0)).max(1.0)));
    }
}

fn shift_keys(table: &mut dyn TableLike, by: [f64; 2]) {
    for (key, item) in table.iter_mut() {
        match (key.get(), item) {
            ("fields", fields) => {
                let fields = fields.as_table_like_mut().into_iter().flat_map(|it| it.iter_mut());
                fields
                    .filter_map(|field| field.1.as_value_mut())
                    .for_each(|it| shift_points(it, by));
            }
            ("path" | "touch" | "at", Item::Value(place)) => shift_place(place, by),
            ("column" | "x", Item::Value(value)) => shift(value, by[0]),
            ("row" | "y", Item::Value(value)) => shift(value, by[1]),
            _ => {}
        }
    }
}

/// An object's field, if it is a point or a list of points.
fn shift_points(field: &mut Value, by: [f64; 2]) {
    match field {
        Value::InlineTable(point) => shift_keys(point, by),
        Value::Array(list) => list.iter_mut().for_each(|it| shift_points(it, by)),
        _ => {}
    }
}
