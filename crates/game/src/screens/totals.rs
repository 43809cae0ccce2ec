//! The table at the ending: a line for each world, and one for them all.

use crate::campaign::{Share, Totals};
use crate::shared::Shared;
use crate::style::{BODY, CHOSEN, NO_TIME, QUIET, cut_to, death_icon, icon};
use tilehop_runtime::{Canvas, Color, PixelRect, Sprite, format_time};

const HEADER_HEIGHT: i32 = 36;
const LINE_HEIGHT: i32 = 24;
const RULE_HEIGHT: i32 = 8;
/// A folder with more rows than this gets the last line alone.
const MOST_WORLDS: usize = 5;
const NAME_WIDTH: i32 = 156;
/// The middles of the columns: levels, time, pars, coins and deaths.
const COLUMNS: [i32; 5] = [198, 284, 368, 454, 538];

pub(super) struct Table {
    worlds: Vec<(String, Totals)>,
    pub(super) all: Totals,
}

impl Table {
    pub(super) fn new(shared: &Shared) -> Self {
        let (campaign, save) = (&shared.campaign, &shared.store.save);
        let is_listed = (2..=MOST_WORLDS).contains(&campaign.regions().count());
        let worlds = campaign.regions().filter(|_| is_listed);
        let worlds = worlds.map(|(name, levels)| (name.to_owned(), campaign.totals(levels, save)));
        Self { worlds: worlds.collect(), all: campaign.totals(0..campaign.levels().len(), save) }
    }

    pub(super) fn height(&self) -> i32 {
        HEADER_HEIGHT + LINE_HEIGHT * (self.worlds.len() as i32 + 1) + RULE_HEIGHT + 4
    }

    /// Draws the header, and as many lines as have been `revealed`.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        rect: PixelRect,
        revealed: usize,
        shared: &Shared,
    ) {
        let (art, font) = (&shared.art, shared.art.font());
        canvas.panel(rect, Color::INK, Color::INK);
        let [levels, time, pars, coins, deaths] = COLUMNS.map(|x| (rect.x + x, rect.y + 19));
        icon(canvas, art.sprite(Sprite::Goal, 0), levels);
        icon(canvas, art.sprite(Sprite::Clock, 0), time);
        if self.all.coins.all > 0 {
            icon(canvas, art.sprite(Sprite::Coin, shared.animation_frame()), coins);
        }
        icon(canvas, &death_icon(art), deaths);
        if self.all.pars.all > 0 {
            canvas.text(font, "Par", pars.0, pars.1 - 9, QUIET.centered());
        }
        let worlds = self.worlds.iter().map(|(name, totals)| (&**name, totals));
        let mut y = rect.y + HEADER_HEIGHT + 2;
        for (nth, (name, totals)) in worlds.chain([("In all", &self.all)]).enumerate() {
            if nth == revealed {
                return;
            }
            if nth == self.worlds.len() {
                canvas.fill(PixelRect::new(rect.x + 8, y, rect.width - 16, 2), Color::SLATE);
                y += RULE_HEIGHT;
            }
            canvas.text(font, &cut_to(font, name, NAME_WIDTH), rect.x + 10, y, QUIET);
            for ((text, is_feat), x) in cells(totals).into_iter().zip(COLUMNS) {
                let style = if is_feat { CHOSEN } else { BODY };
                canvas.text(font, &text, rect.x + x, y, style.centered());
            }
            y += LINE_HEIGHT;
        }
    }
}

/// Each column's text, and whether it could not be better.
fn cells(totals: &Totals) -> [(String, bool); 5] {
    let share =
        |it: Share| (if it.all > 0 { it.to_string() } else { String::new() }, it.is_whole());
    let time = totals.milliseconds.map_or(NO_TIME.to_owned(), |time| format_time(time, 1000));
    let deaths = (totals.deaths.to_string(), false);
    [share(totals.finished), (time, false), share(totals.pars), share(totals.coins), deaths]
}
