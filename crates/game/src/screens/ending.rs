//! The end of the campaign.

use super::Page;
use crate::Screen;
use crate::attempt::Attempt;
use crate::level::Level;
use crate::menu::{Command, Go};
use crate::shared::Shared;
use crate::style::{BODY, CHOSEN, HEADING, HEIGHT, MIDDLE, QUIET, WIDTH, card, figure};
use tilehop_core::Buttons;
use tilehop_runtime::{Canvas, Color, PixelRect, Sprite};

const HILLTOP: &str = include_str!("ending.map");

/// A player still pressing jump should not skip the ending unseen.
const TICKS_BEFORE_LEAVING: u32 = 90;

pub(crate) struct Ending {
    hilltop: Attempt,
    age: u32,
    coins: (u32, u32),
    /// The sum of the best times, if every level has one.
    time: Option<String>,
}

impl Ending {
    pub(crate) fn new(shared: &Shared) -> Self {
        let (campaign, save) = (&shared.campaign, &shared.store.save);
        Self {
            hilltop: Attempt::new(Level::set_piece(HILLTOP), &shared.art),
            age: 0,
            coins: campaign.coins(save),
            time: campaign.total_time(save),
        }
    }

    fn leave(&self) -> Option<Go> {
        (self.age > TICKS_BEFORE_LEAVING).then_some(Go::Title)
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
        self.hilltop.step(if self.age > 30 { Buttons::RIGHT } else { Buttons::NONE });
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, blend: f32, shared: &Shared) {
        let (art, font) = (&shared.art, shared.art.font());
        self.hilltop.draw(canvas, blend);
        self.draw_confetti(canvas, blend, shared);
        card(canvas, PixelRect::new(MIDDLE - 220, 40, 440, 208), Color::GOLD);
        let (heading, story) = match shared.campaign.is_built_in() {
            true => (
                "Home at last!",
                "Over the hills, under the sea and up\nthe peak, and not one carrot missed.",
            ),
            false => ("The end", "That was the last level."),
        };
        canvas.text(font, heading, MIDDLE, 54, HEADING);
        canvas.text(font, story, MIDDLE, 108, BODY.centered());
        let (found, all) = self.coins;
        let apart = if self.time.is_some() { 96 } else { 0 };
        let coin = art.sprite(Sprite::Coin, shared.animation_frame());
        figure(canvas, art, coin, &format!("{found}/{all}"), (MIDDLE + apart, 166), CHOSEN);
        if let Some(time) = &self.time {
            figure(canvas, art, art.sprite(Sprite::Clock, 0), time, (MIDDLE - apart, 166), CHOSEN);
        }
        let parting =
            if found < all { "Some coins are still out there." } else { "Every coin, too!" };
        canvas.text(font, parting, MIDDLE, 210, QUIET.centered());
        if self.leave().is_some() {
            shared.hint(canvas, "Thank you for playing  ·  {confirm} returns to the title");
        }
    }
}
