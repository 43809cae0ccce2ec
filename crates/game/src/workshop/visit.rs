//! Taking the designer to a finding.

use tilehop_core::{Cell, Point, Script, TILE};
use tilehop_solver::{Finding, Report};

use super::placing::place_near;
use super::subject::Provable;
use crate::level::Level;

/// A state to cut to, and the run to watch from there if there is one.
pub(crate) struct Visit<State> {
    pub(crate) state: State,
    pub(crate) run: Option<Script>,
}

/// How many places a report has to show: its findings, and the closest that the player gets.
pub(super) fn count(report: &Report) -> usize {
    report.findings.len() + usize::from(report.closest.is_some())
}

/// The way to one of those, and what to say of it.
pub(super) fn to<S: Provable>(
    game: &S,
    (level, report): (&Level, &Report),
    nth: usize,
) -> Option<(Visit<S::State>, String)> {
    let finding = nth.checked_sub(report.closest.iter().count()).map(|at| &report.findings[at]);
    let cell = finding.map(Finding::cell).or(report.closest)?;
    let what =
        finding.map_or_else(|| "the closest that the player gets".to_owned(), ToString::to_string);
    let text = format!("{} of {}, at {}: {what}", nth + 1, count(report), level.read.locate(cell));
    let mut state = match finding {
        Some(Finding::Skip { script, .. }) => {
            return Some((Visit { state: game.start(), run: Some(script.clone()) }, text));
        }
        Some(Finding::SoftLock { script, .. }) => game.play(script),
        _ => game.start(),
    };
    let (world, engine) = (game.world(), S::engine(&mut state));
    let is_in_sight = world.player_rect(engine).grown(4 * TILE, 4 * TILE).overlaps(cell.rect());
    if !(is_in_sight && matches!(finding, Some(Finding::SoftLock { .. }))) {
        // A door or a block has no room in it.
        let mut near: Vec<Cell> = cell.rect().grown(3 * TILE, 3 * TILE).cells().collect();
        near.sort_by_key(|it| (it.column - cell.column).abs() + (it.row - cell.row).abs());
        let middle = |it: Cell| Point::new(it.column * TILE + TILE / 2, it.row * TILE + TILE / 2);
        near.into_iter().any(|it| place_near(world, engine, middle(it)));
    }
    Some((Visit { state, run: None }, text))
}
