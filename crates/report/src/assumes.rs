//! What a verdict assumes, as every command shows it.

use serde::Serialize;
use tilehop_core::Cell;
use tilehop_formats::{Level, printable};

#[derive(Clone, Serialize)]
pub struct Assumed {
    pub kind: &'static str,
    pub message: String,
    pub help: String,
    column: Option<i32>,
    row: Option<i32>,
    /// The cell as its editor names it.
    #[serde(skip)]
    place: Option<String>,
    #[serde(skip)]
    pub is_guess: bool,
}

impl Assumed {
    /// Guesses first; and of those the nearest to `closest` first, if the player got no further.
    pub fn of(level: &Level, closest: Option<Cell>) -> Vec<Self> {
        let in_order = level.assumes.iter().map(|one| (one, one.cell()));
        let (guesses, others): (Vec<_>, Vec<_>) = in_order.partition(|it| it.0.is_guess());
        let all =
            closest.map_or(guesses, |cell| level.guesses_near(cell)).into_iter().chain(others);
        all.map(|(one, cell)| Self {
            kind: one.kind.as_str(),
            message: one.message.clone(),
            help: one.help.clone(),
            column: cell.map(|cell| cell.column),
            row: cell.map(|cell| cell.row),
            place: cell.map(|cell| level.locate(cell).to_string()),
            is_guess: one.is_guess(),
        })
        .collect()
    }

    pub fn cell(&self) -> Option<Cell> {
        Some(Cell::new(self.column?, self.row?))
    }

    /// The message, with its place unless that says it already.
    pub fn sentence(&self) -> String {
        let place = self.place.iter().filter(|&place| !self.message.contains(place));
        printable(
            &place.fold(self.message.clone(), |message, place| format!("{message} ({place})")),
        )
    }
}
