//! The screens around the levels, and the dialogs that open over them.

mod dialog;
mod ending;
mod keys;
mod options;
mod pause;
mod results;
mod select;
mod title;
mod totals;

pub(crate) use ending::Ending;
pub(crate) use keys::Keys;
pub(crate) use options::Options;
pub(crate) use pause::Pause;
pub(crate) use results::Results;
pub(crate) use select::Select;
pub(crate) use title::Title;

use crate::bindings::Action;
use crate::menu::{Command, Go};
use crate::shared::Shared;
use crate::style::HEIGHT;
use tilehop_core::seam::Control;
use tilehop_runtime::Canvas;

/// What the player is looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Screen {
    /// The title and its menu.
    Title,
    /// A level that plays itself, because the title was left alone.
    Demo,
    /// The level select.
    Select,
    /// A level.
    Level,
    /// The pause menu.
    Pause,
    /// The options.
    Options,
    /// The key bindings.
    Keys,
    /// The time and coins of a level just won.
    Results,
    /// The end of the campaign.
    Ending,
}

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

    /// Where its menu ends. Messages keep below that.
    fn bottom(&self) -> i32 {
        HEIGHT
    }

    fn tick(&mut self, _shared: &mut Shared) {}
}

/// In a menu over a level, the restart button restarts unless it means something to the menu.
fn press_over_a_level(page: &mut impl Page, control: Control, shared: &mut Shared) -> Option<Go> {
    let keys = &shared.store.save.keys;
    match Command::of(control, keys) {
        Some(command) => page.command(command, shared),
        None => (keys.action(control) == Some(Action::Restart)).then_some(Go::Restart),
    }
}
