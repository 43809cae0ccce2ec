//! A stage and a tuning that fit each other, and what can be asked of them.

use alloc::sync::Arc;

use crate::collision::Terrain;
use crate::marks::Marks;
use crate::patrol::{Patrol, Patrols, gcd};
use crate::state::Progress;
use crate::track::Tracks;
use crate::tuning::{Constants, nearest};
use crate::{
    Cell, Feature, LATTICE, Player, Point, Rect, Stage, State, Status, Tuning, Units, Walker,
};

/// Why a stage cannot be played with a tuning. Cells count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The player's body has no room at the start, or at a checkpoint.
    #[error(
        "a player who appears at column {}, row {} is inside a solid at column {}, row {}",
        .spawn.column, .spawn.row, .solid.column, .solid.row
    )]
    SpawnInSolid {
        /// The start or the checkpoint.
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
}

impl World {
    /// Puts the two together.
    ///
    /// # Errors
    /// If the player's body has no room at the start or at a checkpoint.
    pub fn new(stage: Stage, tuning: Tuning) -> Result<Self, WorldError> {
        Self::sharing(Arc::new(stage), tuning)
    }

    /// The same stage under another tuning. The grid is shared, not copied.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn retuned(&self, tuning: Tuning) -> Result<Self, WorldError> {
        Self::sharing(Arc::clone(&self.stage), tuning)
    }

    fn sharing(stage: Arc<Stage>, tuning: Tuning) -> Result<Self, WorldError> {
        let mut constants = tuning.constants.clone();
        constants.gravity = nearest(f64::from(constants.gravity) * stage.gravity_scale()).max(1);
        let tracks = Tracks::of(&stage, &constants);
        let patrols = Patrols::of(&stage, &constants);
        // A common period too long to count is as good as none.
        const NEVER: u64 = 1 << 48;
        let period = (tracks
            .all
            .iter()
            .map(|track| track.period)
            .chain(patrols.all.iter().map(Patrol::period)))
        .try_fold(1, |all: u64, one| {
            (all / gcd(all, one)).checked_mul(one).filter(|&all| all < NEVER)
        })
        .unwrap_or(NEVER);
        let world = Self { stage, tuning, constants, tracks, patrols, period };
        let terrain = Terrain { tracks: Some(&world.tracks), ..Terrain::tiles_of(&world.stage) };
        for &spawn in [world.stage.start()].iter().chain(&world.stage.index().checkpoints) {
            if let Some(solid) = terrain.obstacle_in(world.spawn_rect(spawn)) {
                return Err(WorldError::SpawnInSolid { spawn, solid });
            }
        }
        Ok(world)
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
                tools: Marks::with_room_for(index.tools.len()),
                opened: Marks::with_room_for(index.door_count),
                keys: 0,
                speed: false,
                double_jump: false,
                checkpoint: None,
            },
            stomped: Marks::with_room_for(self.patrols.all.len()),
            coins: Marks::with_room_for(index.coins.len()),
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
            Some(_) => (&state.progress.tools, index.tool(cell)),
            None => return false,
        };
        mark.is_some_and(|mark| marks.contains(mark))
    }

    /// Where each of [`Stage::platforms`] is.
    pub fn platforms(&self, state: &State) -> impl Iterator<Item = Rect> {
        self.tracks.all.iter().map(|track| track.rect_at(state.clock))
    }

    /// The living enemies that overlap `area`.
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

    /// A cell in which `rect` overlaps something solid now: a tile, a closed door or a platform.
    pub fn obstacle_in(&self, state: &State, rect: Rect) -> Option<Cell> {
        self.terrain(state).obstacle_in(rect)
    }

    #[inline]
    pub(crate) fn terrain<'a>(&'a self, state: &'a State) -> Terrain<'a> {
        let opened = Some(&state.progress.opened);
        let tracks = Some(&self.tracks).filter(|tracks| !tracks.all.is_empty());
        Terrain { stage: &self.stage, opened, tracks, clock: state.clock }
    }

    pub(crate) fn respawn(&self, state: &mut State) {
        state.clock = 0;
        state.stomped.clear();
        self.appear(
            state,
            self.spawn_rect(state.progress.checkpoint.unwrap_or(self.stage.start())),
        );
    }

    fn appear(&self, state: &mut State, rect: Rect) {
        state.status = Status::Playing;
        state.respawn_in = 0;
        state.player = Player { x: rect.x, y: rect.y, ..Player::default() };
        self.sense(state, &mut |_| {});
    }

    const fn spawn_rect(&self, cell: Cell) -> Rect {
        cell.standing(self.constants.width, self.constants.height)
    }
}
