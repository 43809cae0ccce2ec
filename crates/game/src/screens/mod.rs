//! The screens around the levels, and the dialogs that open over them.

mod dialog;
mod ending;
mod keys;
mod options;
mod pause;
mod results;
mod select;
mod title;

pub(crate) use ending::Ending;
pub(crate) use keys::Keys;
pub(crate) use options::Options;
pub(crate) use pause::Pause;
pub(crate) use results::{Outcome, Results};
pub(crate) use select::Select;
pub(crate) use title::Title;

use crate::Screen;
use crate::menu::{Command, Go};
use crate::shared::Shared;
use tilehop_core::seam::Control;
use tilehop_runtime::Canvas;

/// A screen or a dialog. Only the one on top hears the player.
pub(crate) trait Page {
    fn name(&self) -> Screen;

    fn command(&mut self, command: Command, shared: &mut Shared) -> Option<Go>;

    fn click(&mut self, point: (i32, i32), shared: &mut Shared) -> Option<Go>;

    fn draw(&mut self, canvas: &mut Canvas<'_>, blend: f32, shared: &Shared);

    fn press(&mut self, control: Control, shared: &mut Shared) -> Option<Go> {
        self.command(Command::of(control, &shared.store.save.keys)?, shared)
    }

    /// Draws what shows round a dialog that is open over this page.
    fn draw_background(&mut self, canvas: &mut Canvas<'_>, shared: &Shared) {
        self.draw(canvas, 1.0, shared);
    }

    fn tick(&mut self, _shared: &mut Shared) {}
}
