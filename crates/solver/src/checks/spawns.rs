//! The start and the checkpoints at which a player who presses nothing soon dies.

use tilehop_core::{Buttons, Cell, Feature, Script, Simulation, Status, Ticks, internals};

use crate::grid::cells_with;
use crate::prover::{Oracle, StateIn};
use crate::target::play;
use crate::{Area, Finding};

/// What is switched or opened may matter, so a respawn is made of a real state that holds the
/// checkpoint: one of `route`, or else of `camps`. Any other checkpoint in `area` is tried with the
/// level as it starts.
pub fn deadly<'a, O: Oracle<Game: 'a>>(
    oracle: &O,
    route: &Script,
    camps: impl Iterator<Item = &'a StateIn<O>>,
    area: &Area,
) -> Vec<Finding> {
    let (game, start) = (oracle.game(), oracle.game().start());
    let (world, mut holders) = (game.world(), std::collections::BTreeMap::new());
    let mut note = |state: &StateIn<O>| {
        let held = state.as_ref().checkpoint();
        held.into_iter().for_each(|cell| _ = holders.entry(cell).or_insert_with(|| state.clone()));
    };
    play(game, &start, route, &mut note);
    camps.for_each(note);
    let plain = cells_with(world.stage(), |it| it == Feature::Checkpoint);
    let wired = crate::grid::effects(world).filter_map(|effect| match effect {
        internals::Effect::Checkpoint(cell) => Some(cell),
        _ => None,
    });
    for cell in plain.chain(wired).filter(|&cell| area.contains(cell)) {
        holders.entry(cell).or_insert_with(|| start.clone());
    }
    let respawns = holders.into_iter().map(|(cell, mut state): (Cell, _)| {
        let engine = O::engine(&mut state);
        (engine.progress.checkpoint, engine.status, engine.respawn_in) =
            (Some(cell), Status::Dead, 1);
        game.step(&mut state, Buttons::NONE, &mut |_| {});
        (cell, state)
    });
    let spawns = [(world.stage().start(), start.clone())].into_iter().chain(respawns);
    let found = spawns.filter_map(|(cell, state)| {
        Some(Finding::DeadlySpawn { cell, ticks: idle_life(game, state)? })
    });
    found.collect()
}

/// The tick on which an idle player dies, if that is within a second.
fn idle_life<S: Simulation>(game: &S, mut state: S::State) -> Option<Ticks> {
    (1..=game.world().tuning().tick_rate()).find(|_| {
        game.step(&mut state, Buttons::NONE, &mut |_| {});
        state.as_ref().status() == Status::Dead
    })
}
