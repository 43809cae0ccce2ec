//! The pause menu.

use super::Page;
use super::dialog::Dialog;
use crate::Screen;
use crate::menu::{Command, Go};
use crate::shared::Shared;
use crate::style::{MIDDLE, QUIET};
use tilehop_runtime::Canvas;

const WIDTH: i32 = 280;

pub(crate) struct Pause {
    dialog: Dialog<Go>,
    title: String,
}

impl Pause {
    pub(crate) fn new(title: &str, campaign_level: Option<usize>) -> Self {
        let mut rows =
            vec![("Resume", Go::Back), ("Restart", Go::Restart), ("Options", Go::Options)];
        rows.extend(campaign_level.map(|level| ("Level select", Go::Select(level))));
        rows.push(("Quit", Go::Quit));
        Self { dialog: Dialog::new("Paused", rows, WIDTH, 32), title: title.to_owned() }
    }
}

impl Page for Pause {
    fn name(&self) -> Screen {
        Screen::Pause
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

    fn draw(&mut self, canvas: &mut Canvas<'_>, _: f32, shared: &Shared) {
        let gap = self.dialog.draw(canvas, shared, true);
        let font = shared.art.font();
        if let Some(title) = font.wrap(&self.title, 2, WIDTH).first() {
            canvas.text(font, title, MIDDLE, gap - 2, QUIET.centered());
        }
        shared.hint(canvas, "{back} resumes  ·  F1 in play lists the designer's tools");
    }
}
