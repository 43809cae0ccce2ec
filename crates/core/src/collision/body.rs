//! Collision for your own bodies, with no player involved.

use core::hint::select_unpredictable as select;

use super::window::Window;
use super::{Hit, Sweep, Terrain};
use crate::stage::traits;
use crate::{Cell, Rect, Stage, State, TILE, Units, World};

/// A box with a speed. Add gravity to `vy`, then call [`Stage::move_body`].
///
/// ```
/// use tilehop_core::{Body, Cell, Stage, TILE};
///
/// let stage = Stage::from_text("P..\n...\n###")?;
/// let mut crate_ = Body::new(Cell::new(1, 0).rect());
/// crate_.vy = 60 * TILE;
/// let contacts = stage.move_body(&mut crate_);
/// assert_eq!(contacts.y.map(|hit| hit.cell), Some(Cell::new(1, 2)));
/// assert_eq!((crate_.rect.bottom(), crate_.vy, crate_.grounded), (2 * TILE, 0, true));
/// # Ok::<(), tilehop_core::StageError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Body {
    /// Where it is. It must not start inside a solid.
    pub rect: Rect,
    /// Units a tick, to the right.
    pub vx: Units,
    /// Units a tick, downward.
    pub vy: Units,
    /// Whether the last move left it standing on something.
    pub grounded: bool,
}

impl Body {
    /// A body at rest.
    pub const fn new(rect: Rect) -> Self {
        Self { rect, vx: 0, vy: 0, grounded: false }
    }

    /// Takes on the outcome of a move.
    #[inline(always)]
    fn arrive(&mut self, across: Sweep, down: Sweep, supported: bool) -> Contacts {
        let stopped = down.hit.is_some();
        let (landed, rising) = (stopped & (self.vy > 0), !stopped & (self.vy < 0));
        self.rect = down.rect;
        self.grounded = landed | (supported & !rising);
        self.vx = select(across.hit.is_some(), 0, self.vx);
        self.vy = select(stopped | self.grounded, 0, self.vy);
        Contacts { x: across.hit, y: down.hit }
    }
}

/// What a body hit during one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Contacts {
    /// A wall.
    pub x: Option<Hit>,
    /// A floor or a ceiling.
    pub y: Option<Hit>,
}

/// A move stops this far below the origin, so that a body can fall for ever without overflow.
const ABYSS: Units = 2 * Stage::MAX_SIDE as Units * TILE;

/// These see tiles alone: every door and gate is closed, and there are no moving platforms.
impl Stage {
    /// Where `rect` ends if it moves `dx` sideways. It climbs slopes, and stops flush at a wall.
    #[inline]
    pub fn sweep_x(&self, rect: Rect, dx: Units) -> Sweep {
        Terrain::tiles_of(self).sweep_x(rect, dx.clamp(-ABYSS, ABYSS), false)
    }

    /// Where `rect` ends if it moves `dy` downward. It stops flush at a floor or a ceiling.
    #[inline]
    pub fn sweep_y(&self, rect: Rect, dy: Units) -> Sweep {
        Terrain::tiles_of(self).sweep_y(rect, dy.max(-ABYSS).min(ABYSS - rect.y), false)
    }

    /// Whether a floor lies right under `rect`.
    #[inline]
    pub fn supports(&self, rect: Rect) -> bool {
        Terrain::tiles_of(self).footing(rect).is_some()
    }

    /// A cell in which `rect` overlaps something solid.
    pub fn obstacle_in(&self, rect: Rect) -> Option<Cell> {
        Terrain::tiles_of(self).obstacle_in(rect)
    }

    /// Moves a body by its speed, along x and then along y, and probes for ground. A hit zeroes that
    /// axis's speed, and a grounded body follows slopes down.
    #[inline(always)]
    pub fn move_body(&self, body: &mut Body) -> Contacts {
        let Some(window) = Window::around(self, body.rect, body.vx, body.vy) else {
            return self.move_any_body(body);
        };
        let across = window.sweep_x(body.rect, body.vx);
        let down = window.sweep_y(across.rect, body.vy);
        body.arrive(across, down, window.supports(down.rect))
    }

    /// Out of line, so that the usual move keeps all that it needs in registers.
    #[inline(never)]
    fn move_any_body(&self, body: &mut Body) -> Contacts {
        Terrain::tiles_of(self).move_body(body)
    }
}

impl World {
    /// As [`Stage::move_body`], against the stage as it stands in `state`: open doors and gates
    /// let the body through, and platforms stop it. They do not carry it.
    pub fn move_body(&self, state: &State, body: &mut Body) -> Contacts {
        self.terrain(state).move_body(body)
    }
}

impl Terrain<'_> {
    #[inline]
    fn move_body(&self, body: &mut Body) -> Contacts {
        let walking = self.stage.has(traits::SLOPE) && body.grounded && body.vy >= 0;
        let across = self.sweep_x(body.rect, body.vx.clamp(-ABYSS, ABYSS), walking);
        let dy = body.vy.max(-ABYSS).min(ABYSS - across.rect.y);
        let down = self.sweep_y(across.rect, dy, false);
        body.arrive(across, down, self.footing(down.rect).is_some())
    }
}
