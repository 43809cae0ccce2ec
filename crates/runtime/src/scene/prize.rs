//! The carrot, once it is won.

use tilehop_core::{Cell, Feature, State, Status, TILE, World};

use super::Painter;
use crate::{Canvas, PixelRect, Sprite};

/// Seconds in which it flies from its cell to over the player's head.
const LIFT_SECONDS: f32 = 0.3;

/// The goal that the player has taken. A win at an edge, or by a game's own rules, takes none.
pub(super) fn taken(world: &World, state: &State) -> Option<Cell> {
    let stage = world.stage();
    let is_goal = |&cell: &Cell| match stage.thing(cell) {
        Some(thing) => thing.name() == "goal" && world.thing_state(state, cell).is_on,
        None => stage.tile(cell).feature == Some(Feature::Goal),
    };
    let reach = world.player_rect(state).grown(TILE / 16, TILE / 16);
    (state.status() == Status::Won).then(|| reach.cells().find(is_goal)).flatten()
}

impl Painter<'_> {
    /// `body` is where the player is drawn, `seconds` after the win.
    pub fn draw_prize(&self, canvas: &mut Canvas<'_>, (body, seconds): (PixelRect, f32)) {
        let is_ours = |&cell: &Cell| self.is_bare(cell) && self.tagged(self.tile(cell)).is_none();
        let Some(cell) = self.prize.filter(is_ours) else { return };
        let (from, tile) = (self.view.corner(cell), self.view.tile);
        let held = (body.x + (body.width - tile) / 2, body.y - self.view.dots(20));
        let left = (1.0 - seconds / LIFT_SECONDS).max(0.0).powi(2);
        let along = |from: i32, to: i32| to + ((from - to) as f32 * left) as i32;
        let (x, y) = (along(from.0, held.0), along(from.1, held.1).max(0));
        canvas.blit(self.art.sprite(Sprite::Goal, self.glint(cell)), x, y);
    }
}
