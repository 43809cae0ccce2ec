//! The things that move, as a designer places them.

use alloc::vec::Vec;

use crate::geometry::round_to;
use crate::{Cell, Checksum, Facing, LATTICE, Point, Rect, Side, TILE, Units};

/// Where a walking enemy starts. It drops to the ground below, and patrols that floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Enemy {
    /// The cell that it drops from.
    pub cell: Cell,
    /// The way that it walks first.
    pub facing: Facing,
}

impl Enemy {
    /// An enemy that drops from `cell` and walks toward `facing`.
    pub const fn new(cell: Cell, facing: Facing) -> Self {
        Self { cell, facing }
    }
}

/// A moving platform and its path.
///
/// ```
/// use tilehop_core::{Platform, Point, Rect, TILE};
///
/// let deck = Rect::new(4 * TILE, 9 * TILE, 3 * TILE, TILE / 2);
/// let mut ferry = Platform::new(deck, [Point::new(10 * TILE, 0)]);
/// ferry.pause = 0.5;
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Platform {
    /// Its size, and the first stop of its path.
    pub rect: Rect,
    /// The further stops, each as an offset from the first.
    pub path: Vec<Point>,
    /// Whether it blocks only from above. Otherwise it pushes and can crush.
    pub one_way: bool,
    /// Whether it goes from the last stop straight to the first, or else back the way it came.
    pub looped: bool,
    /// Tiles a second; the tuning's `platform_speed` if none.
    pub speed: Option<f64>,
    /// Seconds that it waits at each stop.
    pub pause: f64,
    /// How much of a round trip it has made at the start, from 0 to 1.
    pub phase: f64,
    /// Whether it stays where it is until it is first stood on, and again after a respawn.
    pub waits: bool,
    /// Whether it stays at the last stop of its path, until a respawn.
    pub once: bool,
}

impl Platform {
    /// A solid platform that goes to and fro without a pause.
    pub fn new(rect: Rect, path: impl IntoIterator<Item = Point>) -> Self {
        let path = path.into_iter().collect();
        let (one_way, looped, waits, once) = Default::default();
        Self { rect, path, one_way, looped, speed: None, pause: 0.0, phase: 0.0, waits, once }
    }

    /// What is wrong with it, on a stage with these bounds.
    #[doc(hidden)]
    pub fn fault(&self, bounds: Rect) -> Option<&'static str> {
        const MARGIN: Units = 64 * TILE;
        let near = |start: Units, offset: Units, end: Units| {
            (-MARGIN..=end + MARGIN).contains(&start.saturating_add(offset))
        };
        let Rect { x, y, width, height } = self.rect;
        let mut stops = self.path.iter().copied().chain([Point::default()]);
        if ![width, height].iter().all(|side| (TILE / 16..=256 * TILE).contains(side)) {
            Some("its width and height must be from 1/16 to 256 tiles")
        } else if self.path.len() > 1024 {
            Some("its path may have at most 1,024 stops")
        } else if !stops.all(|by| near(x, by.x, bounds.right()) && near(y, by.y, bounds.bottom())) {
            Some("its path must stay within 64 tiles of the stage")
        } else if self.speed.is_some_and(|speed| !(0.1..=30.0).contains(&speed)) {
            Some("its speed must be from 0.1 to 30 tiles a second")
        } else if !(0.0..=600.0).contains(&self.pause) {
            Some("its pause must be from 0 to 600 seconds")
        } else if !(0.0..=1.0).contains(&self.phase) {
            Some("its phase must be from 0 to 1")
        } else if self.once && self.phase > 0.0 {
            Some("one that goes once begins at its first stop, so it can have no phase")
        } else {
            None
        }
    }

    pub(super) fn round_to_lattice(&mut self) {
        self.rect.x = round_to(self.rect.x, LATTICE);
        self.rect.width = round_to(self.rect.width, 2 * LATTICE);
        self.path.iter_mut().for_each(|stop| stop.x = round_to(stop.x, LATTICE));
    }

    pub(super) fn mirror(&mut self, stage_width: Units) {
        self.rect.x = stage_width - self.rect.right();
        self.path.iter_mut().for_each(|stop| stop.x = -stop.x);
    }

    pub(super) fn write_to(&self, sum: &mut Checksum) {
        let Rect { x, y, width, height } = self.rect;
        sum.write_all([x, y, width, height, self.path.len() as i32]);
        sum.write_all(self.path.iter().flat_map(|stop| [stop.x, stop.y]));
        sum.write_all([self.one_way, self.looped]);
        sum.write_all([self.speed.unwrap_or(0.0), self.pause, self.phase].map(f64::to_bits));
        if self.waits || self.once {
            sum.write_all([self.waits, self.once]);
        }
    }
}

/// A flyer or a saw: a box that follows a path through anything, and hurts.
///
/// ```
/// use tilehop_core::{Cell, Foe, Platform, Point, TILE};
///
/// let mut wasp = Foe::flyer(Platform::new(Cell::new(4, 2).rect(), [Point::new(6 * TILE, 0)]));
/// wasp.stompable = false;
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Foe {
    /// Its box and how it moves, as for a platform. It cannot be one-way, wait, or go once.
    pub route: Platform,
    /// Whether coming down on it is a stomp, as on a walker.
    pub stompable: bool,
    name: &'static str,
}

impl Foe {
    /// One that can be stomped.
    pub const fn flyer(route: Platform) -> Self {
        Self { route, stompable: true, name: "flyer" }
    }

    /// One that cannot.
    pub const fn saw(route: Platform) -> Self {
        Self { route, stompable: false, name: "saw" }
    }

    /// `"flyer"` or `"saw"`. It changes only the picture.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What is wrong with it, on a stage with these bounds.
    #[doc(hidden)]
    pub fn fault(&self, bounds: Rect) -> Option<&'static str> {
        let is_lift = self.route.one_way || self.route.waits || self.route.once;
        let fault =
            is_lift.then_some("only a platform can be one-way, wait for a rider or go once");
        fault.or_else(|| self.route.fault(bounds))
    }
}

/// What the edges of a stage do. By default the sides are walls like any other, and the bottom is a pit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Edges {
    /// Whether the lower edge is a floor.
    pub solid_bottom: bool,
    /// Whether the left and right edges give no wall jump and no slide.
    pub slippery: bool,
    /// Reaching this edge wins.
    pub goal: Option<Side>,
}

impl Edges {
    pub(super) fn mirrored(self) -> Self {
        let goal = self.goal.map(|side| match side {
            Side::Left => Side::Right,
            Side::Right => Side::Left,
            Side::Top | Side::Bottom => side,
        });
        Self { goal, ..self }
    }
}
