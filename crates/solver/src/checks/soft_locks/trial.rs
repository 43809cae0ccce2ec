//! Play in the world without enemies, where a death counts as a way out.

use std::ops::RangeInclusive;

use tilehop_core::internals::{self, DashState, gcd};
use tilehop_core::{Buttons, Event, Rect, Simulation, State, Status, TILE, Ticks, Units, World};

use crate::Area;
use crate::budget::{Meter, Stop};
use crate::grid::{cells_with, is_change, near_changes};

/// A player who is not at rest after so many ticks without a button is not followed further.
const LONGEST_SETTLING: Ticks = 1_200;

/// The number of a set of platforms that one body can touch two of at a time.
pub type Cluster = usize;

/// All the space that a platform sweeps.
pub struct Path {
    pub zone: Rect,
    tops: RangeInclusive<Units>,
    is_solid: bool,
    pub cluster: Cluster,
}

impl Path {
    /// Whether the platform can ever act on a body that keeps inside `space`, and whose feet keep
    /// to its lowest `feet` units.
    fn may_touch(&self, space: Rect, feet: Units) -> bool {
        self.zone.overlaps(space) && (self.is_solid || space.bottom() - feet <= *self.tops.end())
    }
}

pub struct Calm {
    /// With platforms, and without.
    pub world: World,
    still: World,
    /// None if the stage has no keys, items or doors.
    near_changes: Option<Area>,
    pub paths: Vec<Path>,
}

impl Calm {
    pub fn of(real: &World, meter: &mut Meter) -> Result<Self, Stop> {
        let (tracks, tuning) = (internals::tracks(real), real.tuning());
        let mut paths: Vec<Path> = Vec::new();
        for (id, track) in tracks.iter().enumerate() {
            meter.charge(1 + id as u64 / 4)?;
            let (zone, is_solid) = (track.zone, !track.one_way);
            let near = zone.grown(tuning.width() + 2, tuning.height() + 2);
            let joined: Vec<Cluster> = paths
                .iter()
                .filter(|path| path.zone.overlaps(near))
                .map(|path| path.cluster)
                .collect();
            paths
                .iter_mut()
                .filter(|path| joined.contains(&path.cluster))
                .for_each(|path| path.cluster = id);
            let tops = zone.y..=zone.bottom() - track.home.height;
            paths.push(Path { zone, tops, is_solid, cluster: id });
        }
        Ok(Self {
            world: internals::without_enemies(real),
            still: internals::stilled(real),
            near_changes: cells_with(real.stage(), is_change).next().map(|_| near_changes(real)),
            paths,
        })
    }

    /// After this many ticks the platforms of the cluster are back where they began.
    pub fn period(&self, cluster: Cluster) -> u64 {
        let tracks = internals::tracks(&self.world).iter().zip(&self.paths);
        let periods =
            tracks.filter(|(_, path)| path.cluster == cluster).map(|(track, _)| track.period);
        periods.fold(1, |all, one| (all / gcd(all, one)).saturating_mul(one))
    }

    /// The platforms that can act on a body that stays here.
    pub fn cluster_at(&self, body: Rect) -> Option<Cluster> {
        self.paths.iter().find(|path| path.may_touch(body.grown(1, 1), 2)).map(|path| path.cluster)
    }

    pub fn is_near_change(&self, body: Rect) -> bool {
        let mut cell = body.feet_cell();
        cell.row = cell.row.clamp(0, self.world.stage().height() - 1);
        self.near_changes.as_ref().is_some_and(|near| near.contains(cell))
    }

    /// A run that holds at any moment may meet no platform.
    pub const fn at_any_moment(&self) -> Trials<'_> {
        Trials { calm: self, world: &self.still, known: Known::Nothing }
    }

    /// A player who can wait may choose the moment, and so use every platform.
    pub const fn at_a_chosen_moment(&self) -> Trials<'_> {
        Trials { calm: self, world: &self.world, known: Known::All }
    }

    /// A rider's moment tells where the platforms of their own cluster are, and no others.
    pub const fn riding(&self, cluster: Cluster) -> Trials<'_> {
        Trials { calm: self, world: &self.world, known: Known::Only(cluster) }
    }
}

/// The platforms whose places follow from the clock of a trial.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Known {
    Nothing,
    Only(Cluster),
    All,
}

/// A run, and what it depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Trial {
    /// Its status is `Won` after a death too.
    pub state: State,
    /// It came near a key, an item or a door, so it holds only with the same ones gone.
    pub met_change: bool,
    /// It came near a platform whose place is not known, so it holds nowhere.
    pub strayed: bool,
}

impl Trial {
    pub const fn new(state: State) -> Self {
        Self { state, met_change: false, strayed: false }
    }
}

impl AsRef<State> for Trial {
    fn as_ref(&self) -> &State {
        &self.state
    }
}

/// Whether a state is what [`World::place`] would make of its position, on the ground.
pub fn is_at_rest(state: &State) -> bool {
    let player = &state.player;
    player.is_grounded()
        && player.vx == 0
        && !player.jump.held
        && player.jump.buffer == 0
        && player.dash == DashState::default()
}

#[derive(Clone, Copy)]
pub struct Trials<'a> {
    pub calm: &'a Calm,
    world: &'a World,
    known: Known,
}

impl Trials<'_> {
    /// Lets go of the buttons until the run is over or at rest, and returns whether it is.
    pub fn settle(&self, trial: &mut Trial, meter: &mut Meter) -> bool {
        for _ in 0..LONGEST_SETTLING {
            if trial.strayed || trial.state.status() == Status::Won || is_at_rest(&trial.state) {
                return !trial.strayed;
            }
            meter.spend(1);
            self.step(trial, Buttons::NONE, &mut |_| {});
        }
        false
    }
}

impl Simulation for Trials<'_> {
    type State = Trial;

    fn world(&self) -> &World {
        self.world
    }

    fn start(&self) -> Trial {
        Trial::new(self.world.start())
    }

    fn step(&self, trial: &mut Trial, buttons: Buttons, events: &mut dyn FnMut(Event)) {
        let (before, player) = (self.world.player_rect(&trial.state), trial.state.player);
        self.world.step(&mut trial.state, buttons, events);
        if trial.state.status() == Status::Dead {
            trial.state.status = Status::Won;
        }
        let after = self.world.player_rect(&trial.state);
        let (dx, dy) = ((after.x - before.x).abs(), (after.y - before.y).abs());
        if self.calm.near_changes.is_some() && !trial.met_change {
            trial.met_change = dx.max(dy) > TILE
                || self.calm.is_near_change(before)
                || self.calm.is_near_change(after);
        }
        if self.known != Known::All && !self.calm.paths.is_empty() {
            // Room for a nudge that was tried, and for the way over a crest.
            let walks = self.known == Known::Nothing
                && player.is_grounded()
                && trial.state.player.is_grounded()
                && buttons.without(Buttons::LEFT | Buttons::RIGHT) == Buttons::NONE;
            let (aside, lift) = if walks { (0, dx) } else { (TILE, dx.max(TILE)) };
            let space = before.union(after).grown(1 + aside, 1 + lift);
            let is_unknown = |path: &&Path| self.known != Known::Only(path.cluster);
            let feet = dy + 2 * (1 + lift);
            if self.calm.paths.iter().filter(is_unknown).any(|path| path.may_touch(space, feet)) {
                trial.strayed = true;
                events(Event::Won);
            }
        }
    }

    fn checksum(&self, trial: &Trial) -> u64 {
        trial.state.checksum()
    }
}
