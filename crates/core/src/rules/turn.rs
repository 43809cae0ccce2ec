//! What a hook may ask.

use alloc::vec::Vec;

use super::watched::Watched;
use super::{Notes, Question, Use};
use crate::{
    Body, Buttons, Cell, Contacts, Event, Item, Point, Rect, Side, State, TILE, Units, World,
    cell_of,
};

/// What a hook may see and do. Nothing here can put the player inside a solid.
///
/// A proof sees what a hook asks. Most questions are *narrow*: many states share each answer, so
/// one call speaks for them all. A *broad* one is as sound, but makes a proof far slower.
pub struct Turn<'a> {
    /// The game's own.
    pub(super) world: &'a World,
    /// The one that the state belongs to, which in a sweep may be simpler.
    pub(super) live: &'a World,
    pub(super) state: Watched<'a>,
    /// The player's box before the engine moved it.
    pub(super) before: Option<Rect>,
    pub(super) buttons: Buttons,
    /// None before the engine's step.
    pub(super) happened: Option<&'a [Event]>,
    /// The straight moves that the hook has made.
    pub(super) ways: Vec<(Rect, Rect)>,
    pub(super) notes: &'a Notes,
    pub(super) events: &'a mut dyn FnMut(Event),
}

/// Narrow questions.
impl<'a> Turn<'a> {
    /// The stage and the tuning.
    pub const fn world(&self) -> &'a World {
        self.world
    }

    /// Whether all of `buttons` are held on this tick.
    pub fn holds(&self, buttons: Buttons) -> bool {
        self.notes.read.set(self.notes.read.get() | buttons);
        self.buttons.contains(buttons)
    }

    /// Whether the player stands on something.
    pub const fn is_grounded(&self) -> bool {
        self.state.read(Use::Stance).player.is_grounded()
    }

    /// Whether the player holds a ladder.
    pub const fn is_climbing(&self) -> bool {
        self.state.read(Use::Stance).player.climbing
    }

    /// Whether the middle of the player's body is in water.
    pub fn is_swimming(&self) -> bool {
        self.state.read(Use::Stance).player.is_swimming()
    }

    /// Whether a built-in dash is under way.
    pub const fn is_dashing(&self) -> bool {
        self.state.read(Use::Dashing).player.is_dashing()
    }

    /// The player's speed in units a tick, downward.
    pub const fn speed_y(&self) -> Units {
        self.state.read(Use::Other).player.vy
    }

    /// Coins collected.
    #[track_caller]
    pub fn coins(&self) -> u32 {
        self.notes.ask(Question::Coins);
        self.notes.coins.unwrap_or_else(|| self.state.coins())
    }

    /// Keys in hand, whatever their ids.
    pub const fn keys(&self) -> u32 {
        self.state.read(Use::Keys).keys()
    }

    /// Whether the player has the item.
    pub const fn has(&self, item: Item) -> bool {
        self.state.read(Use::Item(item)).has(item)
    }

    /// Whether the player's box overlaps `area` now.
    pub fn touches(&self, area: Rect) -> bool {
        let body = self.live.player_rect(self.state.read(Use::Place));
        let corner = self.notes.corner.filter(|_| !self.notes.has_used(Use::Other));
        self.notes.overlaps(corner.map_or(body, |Point { x, y }| Rect { x, y, ..body }), area)
    }

    /// The cell that holds the middle of the player's feet.
    pub fn cell(&self) -> Cell {
        let body = self.body();
        let to_next = |at: Units| TILE - 1 - at.rem_euclid(TILE);
        let (x, y) = (body.x + body.width / 2, body.bottom() - 1);
        self.notes.limit(to_next(x), to_next(y));
        Cell::new(cell_of(x), cell_of(y))
    }

    /// Whether something solid lies against that side of the player.
    #[track_caller]
    pub fn is_against(&self, side: Side) -> bool {
        self.note_move(self.body(), self.body());
        self.live.obstacle_in(&self.state, self.body().beyond(side)).is_some()
    }

    /// Whether the whole of `cell` is solid now. An open door or gate is not, nor is a broken block.
    #[track_caller]
    pub fn is_solid(&self, cell: Cell) -> bool {
        self.note_gates(cell.rect());
        self.live.terrain(&self.state).traits(cell) & crate::stage::traits::SOLID != 0
    }

    /// Moves an actor against the stage as it stands now, as [`World::move_body`] does.
    #[track_caller]
    pub fn move_body(&self, body: &mut Body) -> Contacts {
        if self.notes.is_swept {
            let size = self.live.stage.bounds();
            let [dx, dy] = [body.vx, body.vy].map(|it| it.unsigned_abs().min(1 << 28) as Units);
            // A slope turns a move along x into one along y.
            let area = body.rect.grown(dx.min(size.width) + 1, (dx + dy).min(2 * size.height) + 1);
            self.note_gates(area);
            self.note_platforms(area);
        }
        self.live.move_body(&self.state, body)
    }

    /// Whether [`protect`](Self::protect) kept anything from hurting the player in the engine's
    /// step of this tick.
    pub fn has_warded(&self) -> bool {
        let Some(happened) = self.happened.filter(|_| self.state.player.guard) else {
            return false;
        };
        match self.notes.is_swept {
            true => self.notes.chance(),
            false => happened.iter().any(|event| matches!(event, Event::Warded(_))),
        }
    }

    pub(super) const fn body(&self) -> Rect {
        self.live.player_rect(self.state.read(Use::Other))
    }
}

/// Broad questions.
impl<'a> Turn<'a> {
    /// The player's speed in units a tick, to the right. A proof must then keep each speed apart.
    #[track_caller]
    pub const fn speed_x(&self) -> Units {
        self.notes.ask(Question::Speed);
        self.state.read(Use::Other).player.vx
    }

    /// The player's box. A proof must then try each position: [`touches`](Self::touches) and
    /// [`cell`](Self::cell) are narrow.
    #[track_caller]
    pub const fn player_rect(&self) -> Rect {
        self.notes.ask(Question::Position);
        self.notes.limit(0, 0);
        self.body()
    }

    /// This tick's buttons. A proof must then try every set of them: [`holds`](Self::holds) is narrow.
    #[track_caller]
    pub const fn buttons(&self) -> Buttons {
        self.notes.ask(Question::Buttons);
        self.notes.read.replace(Buttons::ALL);
        self.buttons
    }

    /// The engine's state. A proof must then try each state.
    #[track_caller]
    pub const fn state(&self) -> &State {
        self.notes.ask(Question::State);
        self.notes.limit(0, 0);
        self.state.read(Use::Other)
    }

    /// What the engine's step of this tick reported, in order: nothing yet in
    /// [`Rules::steer`](super::Rules::steer). A proof must then play each tick from each state.
    #[track_caller]
    pub fn events(&self) -> &'a [Event] {
        if self.happened.is_some() {
            self.notes.ask(Question::Events);
        }
        self.happened.unwrap_or_default()
    }
}

impl core::fmt::Debug for Turn<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Turn").field("state", self.state()).finish_non_exhaustive()
    }
}
