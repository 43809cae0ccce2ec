//! Why a player is trapped: the one thing that, were it otherwise, would let them win.

use tilehop_core::internals::{self, Value, VariableId};
use tilehop_core::{Cell, Event, Feature, Simulation, State, Status, TILE, World};

use super::approach::Walk;
use crate::budget::{Meter, Stop};
use crate::grid::{cells_with, enemies};
use crate::loosen::changed_by;
use crate::prover::{Answer, Oracle, StateIn, work_for};
use crate::{Area, Trap};

/// How many of the latest stomps, doors and pickups are suspected.
const SUSPECTS: usize = 4;

/// What happened on the way into the trap, each in order.
struct Story<S> {
    /// Since the last respawn.
    stomps: Vec<usize>,
    /// With states that still have the key: at the door, and on the ground some way before it.
    doors: Vec<(Cell, [S; 2])>,
    pickups: Vec<Cell>,
    /// The last one, and the one held before it.
    checkpoint: Option<(Cell, Option<Cell>)>,
    /// The last death since that was touched.
    death: Option<S>,
    /// Each variable that a trigger changed, with the value that it had and the trigger's cell.
    changes: Vec<(VariableId, Value, Cell)>,
}

impl<S: Clone + AsRef<State>> Story<S> {
    fn of<O: Oracle<Game: Simulation<State = S>>>(oracle: &O, from: &S, walk: &Walk<S>) -> Self {
        let (stomps, doors, pickups, checkpoint, death, changes) = Default::default();
        let mut story = Self { stomps, doors, pickups, checkpoint, death, changes };
        let (game, world, mut whole) = (oracle.game(), oracle.game().world(), from.clone());
        let mut grounded = [from.clone(), from.clone()];
        for (tick, buttons) in walk.script.iter().enumerate() {
            let (before, mut events) = (whole.as_ref().progress.clone(), Vec::new());
            let (values, body) = (whole.as_ref().values.clone(), world.player_rect(whole.as_ref()));
            game.step(&mut whole, buttons, &mut |event| events.push(event));
            let (state, told) = (whole.as_ref(), story.changes.len());
            let (wiring, near) = (internals::wiring(world), body.union(world.player_rect(state)));
            let is_set = |&id: &usize| state.values[id] != wiring.variables[id].after(values[id]);
            for (_, trigger) in wiring.triggers_in(near.grown(1, 1)) {
                let cell = trigger.zone.feet_cell();
                story
                    .changes
                    .extend(changed_by(trigger).filter(is_set).map(|id| (id, values[id], cell)));
            }
            for event in events {
                match event {
                    Event::Stomped(id) => story.stomps.push(id),
                    Event::DoorOpened(cell) => {
                        let mut unopened = whole.clone();
                        O::engine(&mut unopened).progress.clone_from(&before);
                        story.doors.push((cell, [unopened, grounded[0].clone()]));
                    }
                    // A game's own rules work a gate with no trigger.
                    Event::Opened(cell) | Event::Closed(cell) => {
                        let id = wiring.gate_at(cell).map(|gate| wiring.gates[gate].variable);
                        let is_new =
                            |id: &usize| story.changes[told..].iter().all(|it| it.0 != *id);
                        let id = id.filter(is_set).filter(is_new);
                        story.changes.extend(id.map(|id| (id, values[id], cell)));
                    }
                    Event::Key(cell) | Event::Item(_, cell) => story.pickups.push(cell),
                    Event::Checkpoint(cell) => {
                        (story.checkpoint, story.death) = (Some((cell, before.checkpoint)), None)
                    }
                    Event::Died(_) => story.death = Some(whole.clone()),
                    Event::Respawned => story.stomps.clear(),
                    _ => {}
                }
            }
            if tick % 8 == 0 && state.player.is_grounded() && state.status() == Status::Playing {
                grounded.swap(0, 1);
                grounded[1].clone_from(&whole);
            }
        }
        story
    }
}

fn work(oracle: &impl Oracle) -> u64 {
    work_for(oracle.game().world(), 1_000_000, 40)
}

fn is_run(answer: Result<Answer, Stop>) -> Result<bool, Stop> {
    Ok(matches!(Stop::unless_final(answer)?, Some(Answer::Run(_))))
}

fn wins<O: Oracle>(oracle: &O, state: &StateIn<O>, meter: &mut Meter) -> Result<bool, Stop> {
    is_run(oracle.decide(state, work(oracle), meter))
}

/// The cause of the trap that `walk` ends in, and its cell. Without a better one it is the place.
pub fn cause<O: Oracle>(
    prover: &O,
    from: &StateIn<O>,
    walk: &Walk<StateIn<O>>,
    meter: &mut Meter,
) -> Result<(Trap, Cell), Stop> {
    let (world, trapped) = (prover.game().world(), &walk.end);
    let (story, here) =
        (Story::of(prover, from, walk), world.player_rect(trapped.as_ref()).feet_cell());

    let mut revived = trapped.clone();
    for &id in story.stomps.iter().rev().take(SUSPECTS) {
        O::engine(&mut revived).stomped.remove(id);
        if wins(prover, &revived, meter)? {
            // Where it starts is where the designer put it.
            return Ok((Trap::Stomp, enemies(world).nth(id).map_or(here, |it| it.0.feet_cell())));
        }
    }
    let mut undone = trapped.clone();
    let lasts = |change: &&(VariableId, Value, Cell)| trapped.as_ref().values[change.0] != change.1;
    let changes: Vec<_> = story.changes.iter().rev().filter(lasts).collect();
    for (nth, &&(id, before, cell)) in changes.iter().enumerate() {
        O::engine(&mut undone).values[id] = before;
        if (nth < SUSPECTS || nth + 1 == changes.len()) && wins(prover, &undone, meter)? {
            return Ok((Trap::Change, cell));
        }
    }
    if let Some((cell, earlier)) = story.checkpoint {
        let mut state = story.death.unwrap_or_else(|| trapped.clone());
        O::engine(&mut state).progress.checkpoint = earlier;
        if is_run(prover.decide_without(cell, &state, work(prover), meter))? {
            return Ok((Trap::Checkpoint, cell));
        }
    }
    for (cell, unopened) in story.doors.iter().rev().take(SUSPECTS) {
        let mut opened = unopened[0].clone();
        internals::meet(world, O::engine(&mut opened), *cell);
        if wins(prover, &opened, meter)? {
            break;
        }
        if wins(prover, &unopened[0], meter)? || wins(prover, &unopened[1], meter)? {
            return Ok((Trap::Door, *cell));
        }
    }
    for &cell in story.pickups.iter().rev().take(SUSPECTS) {
        let mut state = trapped.clone();
        let progress = &mut O::engine(&mut state).progress;
        match world.stage().tile(cell).feature {
            Some(Feature::Key) => progress.keys = progress.keys.saturating_sub(1),
            Some(Feature::Item(item) | Feature::ItemBlock(item)) => progress.items.set(item, false),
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
            .for_each(|cell| internals::meet(world, O::engine(&mut state), cell));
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
