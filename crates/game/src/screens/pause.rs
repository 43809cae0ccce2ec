//! The pause menu.

use super::dialog::Dialog;
use super::{Page, Screen};
use crate::bindings::Device;
use crate::menu::{Command, Go, quit_row};
use crate::shared::Shared;
use crate::style::{BODY, MIDDLE, QUIET, cut_to, format_par};
use tilehop_core::seam::Control;
use tilehop_runtime::{Canvas, format_time};

const WIDTH: i32 = 320;

pub(crate) struct Pause {
    dialog: Dialog<Go>,
    name: String,
    /// The best time and the par, as far as the level has them.
    to_beat: String,
}

impl Pause {
    pub(crate) fn new(name: String, campaign_level: Option<usize>, shared: &Shared) -> Self {
        let mut rows =
            vec![("Resume", Go::Back), ("Restart", Go::Restart), ("Options", Go::Options)];
        rows.extend(campaign_level.map(|level| ("Level select", Go::Select(level))));
        rows.extend(quit_row(shared.host));
        let to_beat = campaign_level.map(|index| to_beat(index, shared)).unwrap_or_default();
        let gap = if to_beat.is_empty() { 32 } else { 56 };
        Self { dialog: Dialog::new("Paused", rows, WIDTH, gap), name, to_beat }
    }
}

fn to_beat(index: usize, shared: &Shared) -> String {
    let entry = &shared.campaign.levels()[index];
    let (best, rate) =
        (shared.campaign.best_run(index, &shared.store.save), entry.slot.facts().tick_rate);
    let best = best.map(|run| format!("Best {}", format_time(run.ticks().into(), rate)));
    let par = entry.par().map(|par| format!("Par {}", format_par(par, rate)));
    best.into_iter().chain(par).collect::<Vec<_>>().join("  ·  ")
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
        canvas.text(font, &cut_to(font, &self.name, WIDTH), MIDDLE, gap - 2, BODY.centered());
        canvas.text(font, &self.to_beat, MIDDLE, gap + 24, QUIET.centered());
        let hint = match shared.device {
            Device::Keyboard => "{back} resumes  ·  F1 in play lists the designer's tools",
            Device::Pad => "{back} resumes  ·  {restart} restarts",
        };
        shared.hint(canvas, hint);
    }
}
