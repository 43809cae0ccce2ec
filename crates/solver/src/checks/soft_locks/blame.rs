//! Why a player is trapped: the one thing that, were it otherwise, would let them win.

use tilehop_core::internals::{self, Progress, Value, VariableId};
use tilehop_core::{Cell, Event, Feature, State, Status, TILE, World};

use super::approach::Walk;
use crate::budget::{Meter, Stop};
use crate::grid::{cells_with, enemies};
use crate::loosen::changed_by;
use crate::prover::{Answer, Prover, work_for};
use crate::{Area, Trap};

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
    /// Each variable that a trigger changed, with the value that it had and the trigger's cell.
    changes: Vec<(VariableId, Value, Cell)>,
}

impl Story {
    fn of(world: &World, from: &State, walk: &Walk) -> Self {
        let (mut story, mut state) = (Self::default(), from.clone());
        let mut grounded = [from.clone(), from.clone()];
        for (tick, buttons) in walk.script.iter().enumerate() {
            let (before, mut events) = (state.progress.clone(), Vec::new());
            let (values, body) = (state.values.clone(), world.player_rect(&state));
            world.step(&mut state, buttons, &mut |event| events.push(event));
            let (wiring, near) = (internals::wiring(world), body.union(world.player_rect(&state)));
            for (_, trigger) in wiring.triggers_in(near.grown(1, 1)) {
                let is_set =
                    |&id: &usize| state.values[id] != wiring.variables[id].after(values[id]);
                let cell = trigger.zone.feet_cell();
                story
                    .changes
                    .extend(changed_by(trigger).filter(is_set).map(|id| (id, values[id], cell)));
            }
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
            return Ok((Trap::Stomp, enemies(world).nth(id).map_or(here, |it| it.0.feet_cell())));
        }
    }
    let mut undone = trapped.clone();
    let lasts = |change: &&(VariableId, Value, Cell)| trapped.values[change.0] != change.1;
    let changes: Vec<_> = story.changes.iter().rev().filter(lasts).collect();
    for (nth, &&(id, before, cell)) in changes.iter().enumerate() {
        undone.values[id] = before;
        if (nth < SUSPECTS || nth + 1 == changes.len()) && wins(prover, &undone, meter)? {
            return Ok((Trap::Change, cell));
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

/// Whether two traps are one to a designer, given each one's cause, cell and reach.
pub fn is_same(world: &World, one: (Trap, Cell, &Area), other: (Trap, Cell, &Area)) -> bool {
    let door = |cell| internals::door(world.stage(), cell);
    let is_alike = match one.0 {
        Trap::Door => door(one.1) == door(other.1),
        Trap::Checkpoint | Trap::Pickup => false,
        // The blocks of one bridge or stair are one trap.
        Trap::Change => one.1.rect().grown(3 * TILE, 3 * TILE).overlaps(other.1.rect()),
        _ => one.2.contains(other.1) || other.2.contains(one.1),
    };
    one.0 == other.0 && (one.1 == other.1 || is_alike)
}

fn without_feature(world: &World, cell: Cell) -> Option<World> {
    let (mut builder, mut tile) = (world.stage().to_builder(), world.stage().tile(cell));
    tile.feature = None;
    builder.tile(cell, tile);
    World::new(builder.build().ok()?, world.tuning().clone()).ok()
}
