//! What `tilehop-solver` needs to reason about the step. None of it is promised to anyone else:
//! like every hidden item, it changes whenever the two crates change together.

pub use crate::collision::Footing;
pub use crate::marks::Marks;
pub use crate::parts::{Memory, Moment, PlayerFields};
pub use crate::patrol::{Patrol, gcd};
pub use crate::rules::{Hook, Notes, Question, Use};
pub use crate::state::{
    Abilities, DashState, Immersion, Items, JumpState, Progress, Senses, Values,
};
pub use crate::step::{ARC_GRID, Contact, Plan};
pub use crate::track::Track;
pub use crate::tuning::Constants;
pub use crate::wiring::{
    Effect, Gate, Health, Menace, On, Test, Trigger, Value, Variable, VariableId, Wiring,
};

use alloc::vec::Vec;

use crate::collision::Terrain;
use crate::patrol::Patrols;
use crate::stage::traits;
use crate::track::Tracks;
use crate::{
    Ability, Buttons, Cell, Feature, Item, Point, Rect, Requirement, Stage, State, Units, World,
};

/// Each button that the step can be given.
pub fn buttons() -> impl Iterator<Item = Buttons> {
    Buttons::each()
}

/// One bit for each of [`buttons`], from the lowest up.
#[inline]
pub const fn button_bits(buttons: Buttons) -> u16 {
    buttons.0
}

#[inline]
pub const fn buttons_of(bits: u16) -> Buttons {
    Buttons(bits & Buttons::ALL.0)
}

#[inline]
pub const fn constants(world: &World) -> &Constants {
    &world.constants
}

#[inline]
pub fn tracks(world: &World) -> &[Track] {
    &world.tracks.all
}

#[inline]
pub fn tracks_near(world: &World, area: Rect) -> impl Iterator<Item = (usize, &Track)> {
    world.tracks.near(area)
}

pub fn patrols(world: &World) -> &[Patrol] {
    &world.patrols.all
}

#[inline]
pub fn patrols_near(world: &World, area: Rect) -> impl Iterator<Item = (usize, &Patrol)> {
    world.patrols.near(area)
}

/// The ticks after which the clock starts over.
pub const fn period(world: &World) -> u64 {
    world.period
}

#[inline]
pub const fn wiring(world: &World) -> &Wiring {
    &world.wiring
}

/// The same world with nothing that goes by a path.
pub fn stilled(world: &World) -> World {
    let mut still = without_enemies(world);
    (still.tracks, still.period) = (Tracks::default(), 1);
    still
}

/// The same world, on the same clock, with no walkers and no menaces.
pub fn without_enemies(world: &World) -> World {
    let wiring = Wiring { menaces: Vec::new(), ..world.wiring.clone() };
    let mut safe = rewired(world, wiring, world.tracks.all.clone());
    safe.patrols = Patrols::default();
    safe
}

/// The same world with other primitives. The variables and the gates must keep their numbers.
pub fn rewired(world: &World, mut wiring: Wiring, tracks: Vec<Track>) -> World {
    let (mut changed, bounds) = (world.clone(), world.stage.bounds());
    wiring.index(bounds);
    (changed.wiring, changed.tracks) = (wiring, Tracks::of(tracks, bounds));
    changed
}

/// The same world and primitives, on a stage that differs only in its coins and plain goals.
pub fn restaged(world: &World, stage: Stage) -> World {
    let mut changed = world.clone();
    changed.stage = stage.into();
    changed
}

/// The same world, in which a step that meets `requirement` starts the run over. It can be won just
/// if `world` can without meeting that. The phases of a step are as ever.
pub fn barring(world: &World, requirement: Requirement) -> World {
    let mut changed = world.clone();
    changed.barred = Some(requirement);
    changed
}

#[inline]
pub const fn barred(world: &World) -> Option<Requirement> {
    world.barred
}

#[inline]
pub fn bars(world: &World, ability: Ability) -> bool {
    world.barred == Some(Requirement::Use(ability))
}

/// Whether touching `cell`, or setting off what is in it, is barred.
#[inline]
pub fn bars_cell(world: &World, cell: Cell) -> bool {
    world.barred.is_some_and(|it| it.covers(cell))
}

/// The player's abilities, with no dash or jump in the air if that is barred.
#[inline]
pub const fn usable(world: &World, state: &State) -> Abilities {
    let all = world.abilities(state);
    match world.barred {
        Some(Requirement::Use(Ability::Dash)) => Abilities { dashes: 0, ..all },
        Some(Requirement::Use(Ability::AirJump)) => Abilities { air_jumps: 0, ..all },
        _ => all,
    }
}

/// Whether the player may have the item without finding it in the stage.
pub const fn offers(world: &World, item: Item) -> bool {
    world.offered.has(item)
}

/// The same world, in which a hook may give any item.
pub fn offering_all(world: &World) -> World {
    let mut changed = world.clone();
    Items::EACH.into_iter().for_each(|item| changed.offered.give(item));
    changed
}

/// Whether a key in hand fits the door that has this cell.
pub fn has_key_for(stage: &Stage, state: &State, cell: Cell) -> bool {
    let index = stage.index();
    index
        .door(cell)
        .is_some_and(|door| index.keys_for(index.lock_of_door[door], &state.progress) > 0)
}

/// Whether the cell can be stood on from above and passed from below. A ladder's top can.
#[inline]
pub fn is_one_way(stage: &Stage, cell: Cell) -> bool {
    stage.traits(cell) & traits::ONE_WAY != 0
}

pub const fn has_doors(stage: &Stage) -> bool {
    stage.index().door_count > 0
}

/// Where the feet of `body` rest on the slope in `cell`.
pub fn slope_top(stage: &Stage, cell: Cell, body: Rect) -> Units {
    Terrain::tiles_of(stage).slope_top(cell, body)
}

/// The door that has this cell, as numbered in [`Progress::opened`].
pub fn door(stage: &Stage, cell: Cell) -> Option<usize> {
    stage.index().door(cell)
}

/// A test of whether any pickup in `cells` is collected, which stays quick however many they are.
pub fn takes_any(stage: &Stage, cells: &[Cell]) -> impl Fn(&State) -> bool + use<> {
    let index = stage.index();
    let [mut coins, mut keys_and_items] =
        [&index.coins, &index.keys_and_items].map(|all| Marks::with_room_for(all.len()));
    for &cell in cells {
        if let Some(coin) = index.coin(cell) {
            coins.insert(coin);
        } else if let Some(key_or_item) = index.key_or_item(cell) {
            keys_and_items.insert(key_or_item);
        }
    }
    move |state| state.coins.meets(&coins) || state.progress.keys_and_items.meets(&keys_and_items)
}

/// Gives the player the key or the item in `cell`, or opens the door there with a key in hand.
pub fn meet(world: &World, state: &mut State, cell: Cell) {
    match world.stage.tile(cell).feature {
        Some(Feature::Door) => world.open_doors(state, cell.rect(), &mut |_| {}),
        Some(feature) if feature.is_pickup() => world.collect(state, cell, feature, &mut |_| {}),
        _ => {}
    }
}

/// As [`World::place`], and above an open top too, where a platform can take the player.
pub fn place(world: &World, state: &mut State, corner: Point) -> bool {
    corner.y < world.stage.bounds().bottom() && world.place_anywhere(state, corner)
}

pub fn respawn(world: &World, state: &mut State) {
    world.respawn(state);
}

/// The player's x after a move of `dx` that meets nothing but walls.
#[inline]
pub fn slide(world: &World, state: &State, dx: Units) -> Units {
    world.terrain(state).sweep_x(world.player_rect(state), dx, false).rect.x
}

/// Throws the player up as a stomp on an enemy whose top is at `top` would.
pub fn bounce(world: &World, state: &mut State, top: Units) {
    world.bounce(state, top);
}
