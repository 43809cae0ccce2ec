//! What a level has that would otherwise come to nothing without a word.

use std::collections::HashMap;

use tilehop_core::{Buttons, Cell, Look, Shape, internals};

use super::{Draft, Starts};
use crate::assumption::{Assumption, AssumptionKind};
use crate::finding::{Code, Finding, likely_meant, quoted};

impl Draft {
    pub(super) fn report_slips(&mut self) {
        let mut slips = Vec::new();
        let mut slip = |message: String, help: String, cell| {
            slips.push(Finding { cell, ..Finding::new(Code::Ignored, message).with_help(help) });
        };
        let Look { theme, signs, rooms, .. } = &self.settings.look;
        let is_known = |name: &&String| Look::THEMES.iter().any(|it| it.eq_ignore_ascii_case(name));
        if let Some(theme) = theme.as_ref().filter(|name| !is_known(name)) {
            let message = format!("there is no theme {}, so the usual one is drawn", quoted(theme));
            slip(message, offer(theme, Look::THEMES), None);
        }
        for (nth, room) in (1..=1000).zip(rooms) {
            if room.width.min(room.height) == 0 || !room.overlaps(self.bounds()) {
                let help = "a room is [column, row, width, height], in cells counted from 0";
                slip(format!("room {nth} has no cell of the map"), help.to_owned(), None);
            }
        }
        let buttons: Vec<_> = internals::buttons().map(|button| button.to_string()).collect();
        for sign in signs.iter().take(1000) {
            let (name, place) = (quoted(&sign.text), self.locator.locate(sign.cell));
            let cell = self.offset(sign.cell).map(|_| sign.cell);
            if cell.is_none() || self.is_solid(sign.cell) {
                let site = if cell.is_none() { "off the map" } else { "inside a solid" };
                let help = "move it to the free cell above the ground; both count from 0";
                slip(format!("the sign {name} is {site}, at {place}"), help.to_owned(), cell);
            }
            let braced = sign.text.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
            let is_button =
                |word| Buttons::from_name(word).is_some_and(|it| it.to_string() == word);
            for (word, _) in braced.filter(|(word, _)| !is_button(word)).take(3) {
                let message = format!("the sign {name} names {}, which is no button", quoted(word));
                slip(message, offer(word, &buttons), cell);
            }
        }
        let fliers = self.enemies_with_no_ground();
        for &cell in fliers.iter().filter(|_| self.start_rule == Starts::Demanded) {
            let help = "put ground under it, or write a [[flyer]] table";
            slip(
                "this enemy has no ground below it, and is left out".into(),
                help.into(),
                Some(cell),
            );
        }
        // In another game it must fly, and could be a stepping stone.
        let message = "an enemy with no ground below it is left out";
        let help = "make it a \"flyer\" in a legend.toml, or \"ignore\" it";
        let guess = Assumption::new(AssumptionKind::LeftOut, message, help).not_modelled();
        for &cell in fliers.iter().filter(|_| self.start_rule != Starts::Demanded) {
            self.report.assume(&guess, Some(cell));
        }
        slips.into_iter().for_each(|slip| self.report.add(slip));
    }

    /// The first thousand.
    fn enemies_with_no_ground(&self) -> Vec<Cell> {
        let mut lowest_floors = HashMap::new();
        let is_floor = |cell: &Cell| {
            self.tile(*cell).is_some_and(|tile| tile.shape != Shape::Empty || tile.ladder)
        };
        let falls_out = |cell: &Cell| {
            let column = (0..self.rows).map(|row| Cell::new(cell.column, row));
            let floor =
                lowest_floors.entry(cell.column).or_insert_with(|| column.rev().find(is_floor));
            floor.is_none_or(|floor| floor < *cell)
        };
        let enemies = self.enemies.iter().filter(|_| !self.settings.edges().solid_bottom);
        enemies.map(|enemy| enemy.cell).filter(falls_out).take(1000).collect()
    }
}

/// The one that was likely meant, or else all.
fn offer(written: &str, known: &[impl AsRef<str>]) -> String {
    let known: Vec<_> = known.iter().map(AsRef::as_ref).collect();
    match likely_meant(written, known.iter().copied()) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => format!("there are {}", known.join(", ")),
    }
}
