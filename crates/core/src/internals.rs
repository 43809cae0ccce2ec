//! What `tilehop-solver` needs to reason about the step. None of it is promised to anyone else:
//! like every hidden item, it changes whenever the two crates change together.

pub use crate::collision::Footing;
pub use crate::marks::Marks;
pub use crate::parts::{Memory, Moment, PlayerFields};
pub use crate::patrol::{Patrol, gcd};
pub use crate::state::{Immersion, JumpState, Progress, Senses};
pub use crate::step::{ARC_GRID, Contact, Plan};
pub use crate::track::Track;
pub use crate::tuning::Constants;

use crate::collision::Terrain;
use crate::patrol::Patrols;
use crate::stage::traits;
use crate::{Buttons, Cell, Event, Feature, Item, Point, Rect, Stage, State, Units, World};

/// Each button that the step can be given.
pub fn buttons() -> impl Iterator<Item = Buttons> {
    Buttons::each()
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

/// The same world with no enemies and no platforms.
pub fn stilled(world: &World) -> World {
    let mut still = world.clone();
    (still.tracks, still.patrols, still.period) = (Default::default(), Patrols::default(), 1);
    still
}

/// The same world, on the same clock, with no enemies.
pub fn without_enemies(world: &World) -> World {
    let mut safe = world.clone();
    safe.patrols = Patrols::default();
    safe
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
    let [mut coins, mut tools] =
        [&index.coins, &index.tools].map(|all| Marks::with_room_for(all.len()));
    for &cell in cells {
        if let Some(coin) = index.coin(cell) {
            coins.insert(coin);
        } else if let Some(tool) = index.tool(cell) {
            tools.insert(tool);
        }
    }
    move |state| state.coins.meets(&coins) || state.progress.tools.meets(&tools)
}

/// Gives the player the key or the item in `cell`, or opens the door there with a key in hand.
pub fn meet(world: &World, state: &mut State, cell: Cell) {
    match world.stage.tile(cell).feature {
        Some(Feature::Door) => world.open_doors(state, cell.rect(), &mut |_| {}),
        Some(feature) if feature.is_pickup() => world.collect(state, cell, feature, &mut |_| {}),
        _ => {}
    }
}

/// Undoes what an item does. It stays collected.
pub const fn take_away(state: &mut State, item: Item) {
    match item {
        Item::Speed => state.progress.speed = false,
        Item::DoubleJump => state.progress.double_jump = false,
    }
}

/// Probes again, with a platform in contact.
pub fn feel(world: &World, state: &mut State, contact: Contact) {
    world.sense_with(state, contact, &mut |_| {});
}

/// As [`World::place`], and above an open top too, where a platform can take the player.
pub fn place(world: &World, state: &mut State, corner: Point) -> bool {
    corner.y < world.stage.bounds().bottom() && world.place_anywhere(state, corner)
}

pub fn respawn(world: &World, state: &mut State) {
    world.respawn(state);
}

/// Ends a tick as a stomp on an enemy whose top is at `top` would.
pub fn stomp(world: &World, state: &mut State, top: Units) {
    world.bounce(state, top);
    world.sense(state, &mut |_: Event| {});
}
