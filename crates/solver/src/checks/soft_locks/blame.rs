//! Why a player is trapped: the one thing that, were it otherwise, would let them win.

use tilehop_core::internals::{self, Progress};
use tilehop_core::{Cell, Event, Feature, State, Status, World};

use super::approach::Walk;
use crate::Trap;
use crate::budget::{Meter, Stop};
use crate::grid::cells_with;
use crate::prover::{Answer, Prover, work_for};

/// How many of the latest stomps, doors and pickups are suspected.
const SUSPECTS: usize = 4;

/// What happened on the way into the trap, each in order.
#[derive(Default)]
struct Story {
    /// Since the last respawn.
    stomps: Vec<usize>,
    /// With states that still have the key: at the door, and on the ground some way before it.
    doors: Vec<(Cell, [State; 2])>,
    pickups: Vec<Cell>,
    /// The last one, and the one held before it.
    checkpoint: Option<(Cell, Option<Cell>)>,
    /// The last death since that was touched.
    death: Option<State>,
}

impl Story {
    fn of(world: &World, from: &State, walk: &Walk) -> Self {
        let (mut story, mut state) = (Self::default(), from.clone());
        let mut grounded = [from.clone(), from.clone()];
        for (tick, buttons) in walk.script.iter().enumerate() {
            let (before, mut events) = (state.progress.clone(), Vec::new());
            world.step(&mut state, buttons, &mut |event| events.push(event));
            for event in events {
                match event {
                    Event::Stomped(id) => story.stomps.push(id),
                    Event::DoorOpened(cell) => {
                        story
                            .doors
                            .push((cell, [with_progress(&state, &before), grounded[0].clone()]));
                    }
                    Event::Key(cell) | Event::Item(_, cell) => story.pickups.push(cell),
                    Event::Checkpoint(cell) => {
                        (story.checkpoint, story.death) = (Some((cell, before.checkpoint)), None)
                    }
                    Event::Died(_) => story.death = Some(state.clone()),
                    Event::Respawned => story.stomps.clear(),
                    _ => {}
                }
            }
            if tick % 8 == 0 && state.player.is_grounded() && state.status() == Status::Playing {
                grounded.swap(0, 1);
                grounded[1].clone_from(&state);
            }
        }
        story
    }
}

fn with_progress(state: &State, progress: &Progress) -> State {
    let mut changed = state.clone();
    changed.progress.clone_from(progress);
    changed
}

fn wins(prover: &Prover<'_>, state: &State, meter: &mut Meter) -> Result<bool, Stop> {
    let answer = prover.can_win(state, None, work_for(prover.world, 1_000_000, 40), meter);
    Ok(matches!(Stop::unless_final(answer)?, Some(Answer::Run(_))))
}

/// The cause of the trap that `walk` ends in, and its cell. Without a better one it is the place.
pub fn cause(
    prover: &Prover<'_>,
    from: &State,
    walk: &Walk,
    meter: &mut Meter,
) -> Result<(Trap, Cell), Stop> {
    let (world, trapped) = (prover.world, &walk.end);
    let (story, here) = (Story::of(world, from, walk), world.player_rect(trapped).feet_cell());

    let mut revived = trapped.clone();
    for &id in story.stomps.iter().rev().take(SUSPECTS) {
        revived.stomped.remove(id);
        if wins(prover, &revived, meter)? {
            // Where it starts is where the designer put it.
            return Ok((
                Trap::Stomp,
                internals::patrols(world)[id].walker_at(id, 0).rect.feet_cell(),
            ));
        }
    }
    if let Some((cell, earlier)) = story.checkpoint
        && let Some(without) = without_feature(world, cell)
    {
        let mut state = story.death.unwrap_or_else(|| trapped.clone());
        state.progress.checkpoint = earlier;
        if wins(&Prover::new(&without), &state, meter)? {
            return Ok((Trap::Checkpoint, cell));
        }
    }
    for (cell, unopened) in story.doors.iter().rev().take(SUSPECTS) {
        let mut opened = unopened[0].clone();
        internals::meet(world, &mut opened, *cell);
        if wins(prover, &opened, meter)? {
            break;
        }
        if wins(prover, &unopened[0], meter)? || wins(prover, &unopened[1], meter)? {
            return Ok((Trap::Door, *cell));
        }
    }
    for &cell in story.pickups.iter().rev().take(SUSPECTS) {
        let mut state = trapped.clone();
        match world.stage().tile(cell).feature {
            Some(Feature::Key) => state.progress.keys = state.keys().saturating_sub(1),
            Some(Feature::Item(item) | Feature::ItemBlock(item)) => {
                state.progress.items.set(item, false)
            }
            _ => {}
        }
        if state != *trapped && wins(prover, &state, meter)? {
            return Ok((Trap::Pickup, cell));
        }
    }
    let is_key = |feature| feature == Feature::Key;
    let is_item = |feature| matches!(feature, Feature::Item(_) | Feature::ItemBlock(_));
    for (cause, is_wanted) in
        [(Trap::MissingKey, is_key as fn(_) -> _), (Trap::MissingItem, is_item)]
    {
        let mut state = trapped.clone();
        cells_with(world.stage(), is_wanted)
            .for_each(|cell| internals::meet(world, &mut state, cell));
        if state != *trapped && wins(prover, &state, meter)? {
            return Ok((cause, here));
        }
    }
    Ok((Trap::Place, here))
}

fn without_feature(world: &World, cell: Cell) -> Option<World> {
    let (mut builder, mut tile) = (world.stage().to_builder(), world.stage().tile(cell));
    tile.feature = None;
    builder.tile(cell, tile);
    World::new(builder.build().ok()?, world.tuning().clone()).ok()
}
