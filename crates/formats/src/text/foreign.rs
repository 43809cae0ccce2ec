//! What the dialects of other games leave unsaid in their grids.

use tilehop_core::{Cell, Feature, Shape, Tile};

use super::dialect::Dialect;
use crate::assumption::{Assumption, AssumptionKind as Kind};
use crate::draft::Draft;
use crate::finding::listed;
use crate::legend::Legend;
use crate::tuning::TuningLayer;

/// Where the counted dialect's game puts the player.
const COUNTED_START: Cell = Cell::new(6, 1);
const UNKNOWN_DIGITS: &str = "23456789";
const HIDDEN_BLOCKS: &str = "12";
const ODD_ENEMIES: &str = "GkKrRyY";
const HELP: &str = "give each a meaning under [characters] in a legend";

pub(super) fn is_guessed(dialect: Dialect, character: char) -> bool {
    match dialect {
        Dialect::Counted => UNKNOWN_DIGITS.contains(character),
        Dialect::Mario => HIDDEN_BLOCKS.contains(character) || ODD_ENEMIES.contains(character),
        Dialect::Map | Dialect::Legend => false,
    }
}

pub(super) fn counted(draft: &mut Draft, first: &dyn Fn(char) -> Option<Cell>) {
    draft.settings.usual_tuning = TuningLayer::preset("classic");
    draft.report.note("tuning: classic, as in this dialect's game, unless another is asked for");
    if draft.starts.is_empty()
        && draft.tile(COUNTED_START).is_some_and(|tile| tile.shape == Shape::Empty)
    {
        draft.starts.push(COUNTED_START);
        draft.report.note("start: column 6, row 1, as in this dialect's game");
    }
    let digits: Vec<_> = UNKNOWN_DIGITS.chars().filter(|&digit| first(digit).is_some()).collect();
    if !digits.is_empty() {
        let message =
            format!("solid: the digits {}, as nothing says what they are", listed(&digits));
        draft.report.assume(&Assumption::new(Kind::Solid, message, HELP), first(digits[0]));
    }
}

pub(super) fn mario(draft: &mut Draft, first: &dyn Fn(char) -> Option<Cell>, legend: &Legend) {
    draft.settings.open_top = Some(true);
    let earliest = |characters: &str| characters.chars().filter_map(first).min();
    if let Some(cell) = earliest(HIDDEN_BLOCKS) {
        let guess = Assumption::new(Kind::LeftOut, "hidden blocks are played as air", HELP);
        draft.report.assume(&guess.not_modelled(), Some(cell));
    }
    if let Some(cell) = earliest(ODD_ENEMIES) {
        let message = "enemy: shelled, winged and spiny enemies walk, and can be stomped, like the plain ones";
        draft.report.assume(&Assumption::new(Kind::Meaning, message, HELP), Some(cell));
    }
    for (characters, note) in [
        ("?@UL", "coin-block: blocks that hold a power-up"),
        ("BT*", "solid: cannons and flower pipes, which send nothing out"),
    ] {
        if earliest(characters).is_some() {
            draft.report.note(note);
        }
    }
    if legend.has_goal() || draft.has(Feature::Goal) {
        return;
    }
    let finish = first('F').or(first('f'));
    let column = finish.map_or(draft.columns - 1, |cell| cell.column);
    if finish.is_some() {
        draft.report.note("goal: the whole column of the F");
    } else {
        let help = "write goal = \"right-edge\" or goal = [column, row] in a legend";
        let guess = Assumption::new(Kind::Goal, "goal: the last column, as none is marked", help);
        draft.report.assume(&guess, None);
    }
    let mut cells: Vec<_> = (0..draft.rows)
        .map(|row| Cell::new(column, row))
        .filter(|&cell| !draft.is_solid(cell))
        .collect();
    // A column that is solid from top to bottom can still be passed over its top.
    cells.extend(cells.is_empty().then_some(Cell::new(column, 0)));
    for cell in cells {
        let mut goal = Tile::from(Feature::Goal);
        goal.shape = draft
            .tile(cell)
            .map(|old| old.shape)
            .filter(|&shape| shape != Shape::Solid)
            .unwrap_or_default();
        draft.put(cell, &goal.into());
    }
}
