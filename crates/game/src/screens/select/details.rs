//! The card under the rows: a picture of the chosen level, and what has been done in it.

use crate::attempt::Attempt;
use crate::shared::Shared;
use crate::style::{
    BODY, CHOSEN, NO_TIME, QUIET, WIDTH, button, card, cut_to, death_icon, figure, format_par, icon,
};
use std::sync::Arc;
use tilehop_core::Ticks;
use tilehop_runtime::{Canvas, Color, PixelRect, Sprite, format_time};

pub(super) const CARD: PixelRect = PixelRect::new(16, 344, WIDTH - 32, 100);
const PICTURE: PixelRect = PixelRect::new(CARD.x + 6, CARD.y + 6, 144, 88);
const PLAY: PixelRect = PixelRect::new(CARD.right() - 100, CARD.y + 44, 90, 46);
const TEXT_LEFT: i32 = PICTURE.right() + 14;

pub(super) struct Details {
    index: usize,
    best: Option<Ticks>,
    /// The level's start, for the picture.
    start: Attempt,
}

impl Details {
    pub(super) fn of(index: usize, shared: &Shared) -> Self {
        let best = shared.campaign.best_run(index, &shared.store.save).map(|run| run.ticks());
        let level = Arc::clone(shared.campaign.levels()[index].slot.level());
        Self { index, best, start: Attempt::still(level, &shared.small_art) }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas<'_>, shared: &Shared) {
        let (art, font, campaign) = (&shared.art, shared.art.font(), &shared.campaign);
        let entry = &campaign.levels()[self.index];
        card(canvas, CARD, Color::GOLD);
        self.start.draw(&mut canvas.part(PICTURE), 1.0);
        let tag = if entry.is_optional { "Hard extra" } else { "" };
        let (right, top) = (CARD.right() - 12, CARD.y + 10);
        canvas.text(font, tag, right, top, BODY.right_aligned());
        let name = cut_to(font, &entry.name(), right - font.width(tag, 2) - 12 - TEXT_LEFT);
        canvas.text(font, &name, TEXT_LEFT, top, CHOSEN);
        match campaign.waits_for(self.index, &shared.store.save) {
            None => self.draw_figures(canvas, shared),
            Some(other) => {
                canvas.fill(PICTURE, Color::INK.with_alpha(190));
                let middle = (PICTURE.x + PICTURE.width / 2, PICTURE.y + PICTURE.height / 2);
                icon(canvas, art.sprite(Sprite::Door, 0), middle);
                let what = match entry.is_optional {
                    true => "the rest of this world",
                    false => &campaign.levels()[other].number,
                };
                canvas.text(font, &format!("Finish {what} first"), TEXT_LEFT, CARD.y + 52, QUIET);
            }
        }
    }

    fn draw_figures(&self, canvas: &mut Canvas<'_>, shared: &Shared) {
        let (art, save) = (&shared.art, &shared.store.save);
        let entry = &shared.campaign.levels()[self.index];
        let (rate, left, right) = (entry.slot.facts().tick_rate, TEXT_LEFT - 4, TEXT_LEFT + 140);
        let (upper, lower) = (CARD.y + 34, CARD.y + 64);
        let style = |is_feat| if is_feat { CHOSEN } else { BODY };

        let best = self.best.map_or(NO_TIME.to_owned(), |ticks| format_time(ticks.into(), rate));
        let is_within_par = self.best.zip(entry.par()).is_some_and(|(best, par)| best <= par);
        figure(
            canvas,
            art,
            art.sprite(Sprite::Clock, 0),
            &best,
            (left, upper),
            style(is_within_par),
        );
        let par = entry.par().map(|par| format!("Par {}", format_par(par, rate)));
        let outdated = save.levels.get(&entry.id).and_then(|record| record.best.as_ref());
        let outdated = outdated.filter(|_| self.best.is_none());
        let outdated = outdated.map(|run| format!("Was {}", format_time(run.ticks.into(), rate)));
        canvas.text(art.font(), &par.unwrap_or_default(), left + 36, lower + 6, QUIET);

        let coins = shared.campaign.coins(self.index..self.index + 1, save);
        let coin = art.sprite(Sprite::Coin, shared.animation_frame());
        let is_feat = coins.all > 0 && coins.is_whole();
        figure(canvas, art, coin, &coins.to_string(), (right, upper), style(is_feat));
        let deaths = format!("×{}", save.deaths_in(&entry.id));
        figure(canvas, art, &death_icon(art), &deaths, (right + 106, upper), BODY);
        // A time from before the level changed is no record, but is not forgotten.
        canvas.text(art.font(), &outdated.unwrap_or_default(), right + 36, lower + 6, QUIET);
        button(canvas, art.font(), PLAY, "Play ▶", Color::GOLD);
    }
}
