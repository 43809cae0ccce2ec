//! The end of the campaign.

use super::totals::Table;
use super::{Page, Screen};
use crate::attempt::Attempt;
use crate::level::Level;
use crate::menu::{Command, Go};
use crate::shared::Shared;
use crate::style::{BODY, HEADING, HEIGHT, MIDDLE, QUIET, WIDTH, card};
use tilehop_core::Buttons;
use tilehop_runtime::{Canvas, Color, PixelRect, Sprite};

const MEADOW: &str = include_str!("ending.map");

/// A player still pressing jump should not skip the ending unseen.
const TICKS_BEFORE_LEAVING: u32 = 120;
const TICKS_A_LINE: u32 = 16;

/// The card keeps to this much of the frame.
const ABOVE_THE_PLAYER: i32 = 328;

pub(crate) struct Ending {
    meadow: Attempt,
    age: u32,
    table: Table,
}

impl Ending {
    pub(crate) fn new(shared: &Shared) -> Self {
        Self {
            meadow: Attempt::new(Level::set_piece(MEADOW), &shared.art),
            age: 0,
            table: Table::new(shared),
        }
    }

    fn leave(&self) -> Option<Go> {
        (self.age > TICKS_BEFORE_LEAVING).then_some(Go::Title)
    }

    /// What is left to do.
    fn parting(&self) -> &'static str {
        let all = &self.table.all;
        if all.milliseconds.is_none() {
            "A total time needs a best time in every level."
        } else if !all.finished.is_whole() {
            "Some hard extras are still waiting."
        } else if !all.coins.is_whole() {
            "Some coins are still out there."
        } else if !all.pars.is_whole() {
            "Now, can you make every par?"
        } else {
            "There is nothing left to find. Well hopped!"
        }
    }

    /// Carrots and sparkles rain down, each in a lane and at a pace of its own.
    fn draw_confetti(&self, canvas: &mut Canvas<'_>, blend: f32, shared: &Shared) {
        for piece in 0..22 {
            let pace = 1.0 + (piece * 7 % 5) as f32 / 4.0;
            let fallen = ((self.age as f32 + blend) * pace) as i32
                - (piece * piece * 173 + piece * 59) % HEIGHT;
            let sprite = [Sprite::Goal, Sprite::Sparkle, Sprite::Coin][piece as usize % 3];
            let image = shared.art.sprite(sprite, self.age / 10 + piece as u32);
            canvas.blit(image, piece * (WIDTH - 32) / 21, fallen % (HEIGHT + 32) - 32);
        }
    }
}

impl Page for Ending {
    fn name(&self) -> Screen {
        Screen::Ending
    }

    fn command(&mut self, command: Command, _: &mut Shared) -> Option<Go> {
        self.leave().filter(|_| matches!(command, Command::Confirm | Command::Back))
    }

    fn click(&mut self, _: (i32, i32), _: &mut Shared) -> Option<Go> {
        self.leave()
    }

    fn tick(&mut self, _: &mut Shared) {
        self.age += 1;
        self.meadow.step(if self.age > 30 { Buttons::RIGHT } else { Buttons::NONE });
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, blend: f32, shared: &Shared) {
        self.meadow.draw(canvas, blend);
        self.draw_confetti(canvas, blend, shared);
        let (heading, story) = match shared.campaign.is_built_in() {
            true => ("Home at last!", "Five worlds, and a carrot at the end of every road."),
            false => ("The end", "That was the last level."),
        };
        let (font, height) = (shared.art.font(), self.table.height() + 118);
        let rect = PixelRect::new(20, (ABOVE_THE_PLAYER - height) / 2, WIDTH - 40, height);
        card(canvas, rect, Color::GOLD);
        canvas.text(font, heading, MIDDLE, rect.y + 10, HEADING);
        canvas.text(font, story, MIDDLE, rect.y + 56, BODY.centered());
        let table = PixelRect { y: rect.y + 84, height: self.table.height(), ..rect.inset(12) };
        self.table.draw(canvas, table, (self.age / TICKS_A_LINE) as usize, shared);
        if self.leave().is_some() {
            canvas.text(font, self.parting(), MIDDLE, table.bottom() + 7, QUIET.centered());
            shared.hint(canvas, "Thank you for playing  ·  {confirm} returns to the title");
        }
    }
}
