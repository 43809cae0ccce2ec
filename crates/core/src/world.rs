//! A stage and a tuning that fit each other, and what can be asked of them.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::collision::Terrain;
use crate::marks::Marks;
use crate::patrol::{Patrol, Patrols, gcd};
use crate::state::{Abilities, Items, Progress};
use crate::things::Gauge;
use crate::track::{Track, Tracks};
use crate::tuning::{Constants, nearest};
use crate::wiring::{Trigger, Wirer, Wiring};
use crate::{
    Cell, Feature, Item, LATTICE, Player, Point, Rect, Requirement, Stage, State, Status, Tuning,
    Units, Walker,
};

/// Why a stage cannot be played with a tuning. Cells count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The player's body has no room at the start, a checkpoint or a teleporter.
    #[error(
        "a player who appears at column {}, row {} is inside a solid at column {}, row {}",
        .spawn.column, .spawn.row, .solid.column, .solid.row
    )]
    SpawnInSolid {
        /// Where the player would appear.
        spawn: Cell,
        /// What is in the way.
        solid: Cell,
    },
}

/// A stage with a tuning: all that a step needs besides the state and the buttons.
///
/// ```
/// use tilehop_core::{Buttons, Event, Stage, Status, Tuning, World};
///
/// let world = World::new(Stage::from_text("P.o.G\n#####")?, Tuning::default())?;
/// let mut state = world.start();
/// let mut coins = 0;
/// while state.status() != Status::Won {
///     world.step(&mut state, Buttons::RIGHT, &mut |event| {
///         coins += u32::from(matches!(event, Event::Coin(_)));
///     });
/// }
/// assert_eq!((coins, state.coins()), (1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) stage: Arc<Stage>,
    tuning: Tuning,
    /// The tuning's, with the stage's gravity.
    pub(crate) constants: Constants,
    pub(crate) tracks: Tracks,
    pub(crate) patrols: Patrols,
    /// After this many ticks all that moves is back where it began.
    pub(crate) period: u64,
    pub(crate) wiring: Wiring,
    pub(crate) gauges: Arc<BTreeMap<Cell, Gauge>>,
    /// How many can be stomped: the walkers, and then the flyers.
    pub(crate) enemies: usize,
    /// Whether it has any primitive, or any move that the step tests for only then.
    pub(crate) is_rich: bool,
    /// The items that the player starts with.
    pub(crate) carried: Items,
    /// Those, and any that the solver allows a hook to give.
    pub(crate) offered: Items,
    /// What starts a run over, in a world that the solver looks for a skip in.
    pub(crate) barred: Option<Requirement>,
}

impl World {
    /// Puts the two together.
    ///
    /// # Errors
    /// If the player's body has no room at the start, a checkpoint or a teleporter.
    pub fn new(stage: Stage, tuning: Tuning) -> Result<Self, WorldError> {
        Self::sharing(Arc::new(stage), tuning)
    }

    /// The same stage under another tuning. The grid is shared, not copied.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn retuned(&self, tuning: Tuning) -> Result<Self, WorldError> {
        let world = Self::sharing(Arc::clone(&self.stage), tuning)?;
        Ok(world.with_carried(self.carried))
    }

    /// This world for a player who starts with `items`, such as those that they
    /// [had](State::items) at the end of the level before. Proofs take them into account.
    #[must_use]
    pub fn carrying(self, items: impl IntoIterator<Item = Item>) -> Self {
        let mut carried = Items::default();
        items.into_iter().for_each(|item| carried.give(item));
        self.with_carried(carried)
    }

    /// Another stage, for the same player.
    #[doc(hidden)]
    pub fn with_stage(&self, stage: Stage) -> Result<Self, WorldError> {
        Ok(Self::new(stage, self.tuning.clone())?.with_carried(self.carried))
    }

    fn with_carried(self, carried: Items) -> Self {
        let is_rich = self.is_rich || carried.has(Item::Dash);
        Self { carried, offered: carried, is_rich, ..self }
    }

    fn sharing(stage: Arc<Stage>, tuning: Tuning) -> Result<Self, WorldError> {
        let mut constants = tuning.constants.clone();
        for gravity in [&mut constants.gravity, &mut constants.fall_gravity] {
            *gravity = nearest(f64::from(*gravity) * stage.gravity_scale()).max(1);
        }
        let mut tracks: Vec<Track> =
            stage.platforms().iter().map(|one| Track::of(one, &constants)).collect();
        let patrols = Patrols::of(&stage, &constants);
        let Wirer { wiring, gauges, enemies, .. } =
            Wirer::of(&stage, &tuning.constants, &mut tracks, patrols.all.len());
        // A common period too long to count is as good as none.
        const NEVER: u64 = 1 << 48;
        let period = (tracks
            .iter()
            .filter(|track| track.timer.is_none())
            .chain(wiring.menaces.iter().map(|menace| &menace.track))
            .map(|track| track.period)
            .chain(patrols.all.iter().map(Patrol::period)))
        .try_fold(1, |all: u64, one| {
            (all / gcd(all, one)).checked_mul(one).filter(|&all| all < NEVER)
        })
        .unwrap_or(NEVER);
        let (tracks, gauges) = (Tracks::of(tracks, stage.bounds()), Arc::new(gauges));
        let is_rich = !(wiring.variables.is_empty()
            && wiring.triggers.is_empty()
            && wiring.menaces.is_empty())
            || (constants.dashes > 0 || stage.index().has_dash || constants.auto_run)
            || (constants.hold_ticks > 0
                || constants.lock_ticks > 0
                || constants.walk_speed.is_some());
        let world = Self {
            stage,
            tuning,
            constants,
            tracks,
            patrols,
            period,
            wiring,
            gauges,
            enemies,
            is_rich,
            carried: Items::default(),
            offered: Items::default(),
            barred: None,
        };
        world.check_room().map(|()| world)
    }

    /// A gate may be shut whenever the player appears, but a platform is in a known place only at
    /// a respawn.
    fn check_room(&self) -> Result<(), WorldError> {
        let (tiles, start) = (Terrain::tiles_of(&self.stage), self.start());
        let spawns = self.stage.index().checkpoints.iter().copied();
        let spawns = [self.stage.start()].into_iter().chain(spawns);
        let exits = self.wiring.triggers.iter().filter_map(Trigger::exit);
        let places = spawns.map(|cell| (cell, self.terrain(&start)));
        for (spawn, terrain) in places.chain(exits.map(|cell| (cell, tiles))) {
            let body = self.spawn_rect(spawn);
            if let Some(solid) = tiles.obstacle_in(body).or_else(|| terrain.obstacle_in(body)) {
                return Err(WorldError::SpawnInSolid { spawn, solid });
            }
        }
        Ok(())
    }

    /// The level.
    #[inline]
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// How the player moves.
    pub const fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The state before the first tick.
    pub fn start(&self) -> State {
        let index = self.stage.index();
        let mut state = State {
            player: Player::default(),
            status: Status::Playing,
            respawn_in: 0,
            clock: 0,
            progress: Progress {
                keys_and_items: Marks::with_room_for(index.keys_and_items.len()),
                opened: Marks::with_room_for(index.door_count),
                keys: 0,
                items: self.carried,
                checkpoint: None,
            },
            stomped: Marks::with_room_for(self.enemies),
            coins: Marks::with_room_for(index.coins.len()),
            values: self.wiring.variables.iter().map(|variable| variable.start).collect(),
            facing: 0,
        };
        self.respawn(&mut state);
        state
    }

    /// Puts a living player at rest with their top left corner at `corner`, rounded to the
    /// lattice. Returns false and changes nothing if that is off the stage or there is no room.
    pub fn place(&self, state: &mut State, corner: Point) -> bool {
        let bounds = self.stage.bounds();
        let near = |at: Units, end: Units| (-self.constants.height..end).contains(&at);
        if !near(corner.x, bounds.right()) || !near(corner.y, bounds.bottom()) {
            return false;
        }
        self.place_anywhere(state, corner)
    }

    pub(crate) fn place_anywhere(&self, state: &mut State, corner: Point) -> bool {
        let x = crate::geometry::round_to(corner.x, LATTICE);
        let rect = Rect::new(x, corner.y, self.constants.width, self.constants.height);
        let has_room = self.terrain(state).obstacle_in(rect).is_none();
        if has_room {
            self.appear(state, rect);
        }
        has_room
    }

    /// The player's box.
    #[inline]
    pub const fn player_rect(&self, state: &State) -> Rect {
        Rect::new(state.player.x, state.player.y, self.constants.width, self.constants.height)
    }

    /// Whether the pickup in `cell` is collected, the block emptied, or the door open.
    pub fn is_spent(&self, state: &State, cell: Cell) -> bool {
        let index = self.stage.index();
        let (marks, mark) = match self.stage.tile(cell).feature {
            Some(Feature::Coin | Feature::CoinBlock) => (&state.coins, index.coin(cell)),
            Some(Feature::Door) => (&state.progress.opened, index.door(cell)),
            Some(_) => (&state.progress.keys_and_items, index.key_or_item(cell)),
            None => return false,
        };
        mark.is_some_and(|mark| marks.contains(mark))
    }

    /// Where each of [`Stage::platforms`] is.
    pub fn platforms(&self, state: &State) -> impl Iterator<Item = Rect> {
        self.tracks.all.iter().map(|track| track.rect_in(state))
    }

    /// The living walkers that overlap `area`.
    #[inline]
    pub fn enemies_in(&self, state: &State, area: Rect) -> impl Iterator<Item = Walker> {
        (self.patrols.near(area))
            .filter(|&(id, _)| !state.stomped.contains(id))
            .map(|(id, patrol)| patrol.walker_at(id, state.clock))
            .filter(move |walker| walker.rect.overlaps(area))
    }

    /// Where the enemy with this id is, or would be if it had not been stomped.
    pub fn enemy(&self, state: &State, id: usize) -> Option<Walker> {
        self.patrols.all.get(id).map(|patrol| patrol.walker_at(id, state.clock))
    }

    /// A cell in which `rect` overlaps something solid now: a tile, a closed door or gate, or a
    /// platform.
    pub fn obstacle_in(&self, state: &State, rect: Rect) -> Option<Cell> {
        self.terrain(state).obstacle_in(rect)
    }

    #[inline]
    pub(crate) fn terrain<'a>(&'a self, state: &'a State) -> Terrain<'a> {
        let tracks = Some(&self.tracks).filter(|tracks| !tracks.all.is_empty());
        Terrain { stage: &self.stage, now: Some((self, state)), tracks }
    }

    #[doc(hidden)]
    #[inline]
    pub const fn abilities(&self, state: &State) -> Abilities {
        let (constants, items) = (&self.constants, state.progress.items);
        Abilities {
            run_speed: match items.has(Item::Speed) {
                true => constants.boosted_run_speed,
                false => constants.run_speed,
            },
            air_jumps: constants.air_jumps + items.has(Item::DoubleJump) as u8,
            dashes: constants.dashes + items.has(Item::Dash) as u8,
            wall_jump: constants.wall_jump || items.has(Item::WallJump),
        }
    }

    /// Whether the tuning has a dash, or an item that gives one is to be had.
    #[doc(hidden)]
    pub fn may_dash(&self) -> bool {
        self.constants.dashes > 0 || self.stage.index().has_dash || self.offered.has(Item::Dash)
    }

    pub(crate) fn respawn(&self, state: &mut State) {
        state.clock = 0;
        state.stomped.clear();
        for (value, variable) in state.values.iter_mut().zip(&self.wiring.variables) {
            *value = if variable.outlasts_death { *value } else { variable.start };
        }
        self.appear(
            state,
            self.spawn_rect(state.progress.checkpoint.unwrap_or(self.stage.start())),
        );
    }

    fn appear(&self, state: &mut State, rect: Rect) {
        state.status = Status::Playing;
        state.respawn_in = 0;
        let way = self.stage.facing().sign() as i8;
        let heading = if self.constants.auto_run { way } else { 0 };
        state.player = Player { x: rect.x, y: rect.y, heading, ..Player::default() };
        state.facing = if self.may_dash() || state.has(Item::Dash) { way } else { 0 };
        self.sense(state, &mut |_| {});
    }

    pub(crate) const fn spawn_rect(&self, cell: Cell) -> Rect {
        cell.standing(self.constants.width, self.constants.height)
    }
}
