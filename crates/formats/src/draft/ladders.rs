//! Ladders that end under a floor. An editor's cell holds one thing, so some games leave the floor
//! in place and let the player climb through it.

use tilehop_core::{Cell, Shape, Tile};

use super::Draft;
use crate::assumption::{Assumption, AssumptionKind};

impl Draft {
    pub(super) fn settle_ladders(&mut self) {
        let (choice, columns) = (self.settings.open_ladders, self.columns as usize);
        if !choice.unwrap_or(self.is_foreign) {
            return;
        }
        let message = "a ladder that ends under a floor does not lead through it";
        let help = "write ladder_tops = \"open\" or \"blocked\" in a legend";
        let guess = Assumption::new(AssumptionKind::Setting, message, help);
        for at in columns..self.tiles.len().saturating_sub(columns) {
            if !self.tiles[at + columns].ladder || self.tiles[at] != Tile::SOLID {
                continue;
            }
            let cell = Cell::new((at % columns) as i32, (at / columns) as i32);
            match (self.tiles[at - columns].shape, choice) {
                (Shape::Solid, _) => {}
                _ if self.things.contains_key(&cell) => {}
                (_, Some(_)) => self.tiles[at] = Tile::LADDER,
                (_, None) => _ = self.report.assume(&guess, Some(cell)),
            }
        }
    }
}
