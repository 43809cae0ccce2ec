//! The pause menu.

use super::dialog::Dialog;
use super::{Page, Screen};
use crate::Host;
use crate::bindings::Device;
use crate::menu::{Command, Go, quit_row};
use crate::shared::Shared;
use crate::style::{MIDDLE, QUIET, cut_to};
use tilehop_core::seam::Control;
use tilehop_runtime::Canvas;

const WIDTH: i32 = 280;

pub(crate) struct Pause {
    dialog: Dialog<Go>,
    name: String,
}

impl Pause {
    pub(crate) fn new(name: String, campaign_level: Option<usize>, host: Host) -> Self {
        let mut rows =
            vec![("Resume", Go::Back), ("Restart", Go::Restart), ("Options", Go::Options)];
        rows.extend(campaign_level.map(|level| ("Level select", Go::Select(level))));
        rows.extend(quit_row(host));
        Self { dialog: Dialog::new("Paused", rows, WIDTH, 32), name }
    }
}

impl Page for Pause {
    fn name(&self) -> Screen {
        Screen::Pause
    }

    fn press(&mut self, control: Control, shared: &mut Shared) -> Option<Go> {
        super::press_over_a_level(self, control, shared)
    }

    fn command(&mut self, command: Command, shared: &mut Shared) -> Option<Go> {
        match command {
            Command::Back => Some(Go::Back),
            _ => self.dialog.menu.command(command, shared),
        }
    }

    fn click(&mut self, point: (i32, i32), _: &mut Shared) -> Option<Go> {
        self.dialog.menu.click(point)
    }

    fn bottom(&self) -> i32 {
        self.dialog.bottom()
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, _: f32, shared: &Shared) {
        let gap = self.dialog.draw(canvas, shared, true);
        let font = shared.art.font();
        canvas.text(font, &cut_to(font, &self.name, WIDTH), MIDDLE, gap - 2, QUIET.centered());
        let hint = match shared.device {
            Device::Keyboard => "{back} resumes  ·  F1 in play lists the designer's tools",
            Device::Pad => "{back} resumes  ·  {restart} restarts",
        };
        shared.hint(canvas, hint);
    }
}
