//! What the player sees at the goal.

use super::Page;
use super::dialog::Dialog;
use crate::Screen;
use crate::menu::{Command, Go};
use crate::shared::Shared;
use crate::style::{BODY, CHOSEN, MIDDLE, QUIET, figure};
use tilehop_core::Ticks;
use tilehop_runtime::{Canvas, Sprite, format_time};

/// How a won attempt went.
#[derive(Clone)]
pub(crate) struct Outcome {
    pub(crate) campaign_level: Option<usize>,
    pub(crate) ticks: Ticks,
    pub(crate) tick_rate: u32,
    pub(crate) coins: u32,
    pub(crate) all_coins: u32,
    /// How the time compares with the best, or why it does not count.
    pub(crate) remark: String,
    pub(crate) is_best: bool,
}

pub(crate) struct Results {
    dialog: Dialog<Go>,
    outcome: Outcome,
}

impl Results {
    pub(crate) fn new(outcome: Outcome, shared: &Shared) -> Self {
        let rows = match outcome.campaign_level {
            None => vec![("Play again", Go::Restart), ("Quit", Go::Quit)],
            Some(level) => {
                let onward = if level + 1 < shared.campaign.levels().len() {
                    ("Next level", Go::Level(level + 1))
                } else {
                    ("Continue", Go::Ending)
                };
                vec![onward, ("Try again", Go::Restart), ("Level select", Go::Select(level))]
            }
        };
        let gap = if outcome.remark.is_empty() { 48 } else { 80 };
        Self { dialog: Dialog::new("Level clear!", rows, 360, gap), outcome }
    }
}

impl Page for Results {
    fn name(&self) -> Screen {
        Screen::Results
    }

    fn command(&mut self, command: Command, shared: &mut Shared) -> Option<Go> {
        match command {
            Command::Back => self.outcome.campaign_level.map(Go::Select),
            _ => self.dialog.menu.command(command, shared),
        }
    }

    fn click(&mut self, point: (i32, i32), _: &mut Shared) -> Option<Go> {
        self.dialog.menu.click(point)
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, _: f32, shared: &Shared) {
        let top = self.dialog.draw(canvas, shared, true);
        let (art, outcome) = (&shared.art, &self.outcome);
        let apart = if outcome.all_coins > 0 { 84 } else { 0 };
        let clock = art.sprite(Sprite::Clock, shared.animation_frame());
        let style = if outcome.is_best { CHOSEN } else { BODY };
        let taken = format_time(outcome.ticks.into(), outcome.tick_rate);
        figure(canvas, art, clock, &taken, (MIDDLE - apart, top + 4), style);
        if outcome.all_coins > 0 {
            let coin = art.sprite(Sprite::Coin, shared.animation_frame());
            let style = if outcome.coins == outcome.all_coins { CHOSEN } else { BODY };
            let coins = format!("{}/{}", outcome.coins, outcome.all_coins);
            figure(canvas, art, coin, &coins, (MIDDLE + apart, top + 4), style);
        }
        let style = if outcome.is_best { CHOSEN } else { QUIET };
        canvas.text(art.font(), &outcome.remark, MIDDLE, top + 44, style.centered());
        shared.hint(canvas, "↑↓ choose  ·  {confirm} confirms");
    }
}
