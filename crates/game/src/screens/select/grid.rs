//! The rows of levels, which scroll if there are too many.

use crate::shared::Shared;
use crate::style::{BODY, CHOSEN, QUIET, WIDTH, button, card, contains, cut_to, icon};
use std::ops::Range;
use tilehop_runtime::{Canvas, Color, Image, PixelRect, Sprite};

pub(super) const ROWS_SHOWN: usize = 5;
const AREA: PixelRect = PixelRect::new(16, 52, WIDTH - 32, ROW_PITCH * ROWS_SHOWN as i32 - 4);
const ROW_PITCH: i32 = 58;
/// The room for a row's enemy and its name.
const LABEL_WIDTH: i32 = 216;
const BUTTON_PITCH: i32 = 65;
const MARK_SIZE: u32 = 16;

const ARROW: i32 = 48;
const PAGE_UP: PixelRect = PixelRect::new(AREA.right() - ARROW, AREA.y, ARROW, ARROW);
const PAGE_DOWN: PixelRect = PixelRect { y: AREA.bottom() - ARROW, ..PAGE_UP };

/// What a click is on.
pub(super) enum Hit {
    Level(usize),
    PageUp,
    PageDown,
}

pub(super) struct Grid {
    first_row: usize,
    row_count: usize,
    /// For each level, whether its best time is within par.
    within_par: Vec<bool>,
    /// A small carrot, coin and clock: finished, every coin, and within par.
    marks: [Image; 3],
}

impl Grid {
    pub(super) fn new(cursor: usize, shared: &Shared) -> Self {
        let (campaign, save) = (&shared.campaign, &shared.store.save);
        let within_par = campaign.levels().iter().enumerate().map(|(index, entry)| {
            entry.par().is_some() && campaign.totals(index..index + 1, save).pars.is_whole()
        });
        let marks = [Sprite::Goal, Sprite::Coin, Sprite::Clock]
            .map(|sprite| shared.art.sprite(sprite, 0).resized(MARK_SIZE, MARK_SIZE));
        let row_count = campaign.regions().count();
        let mut grid = Self { first_row: 0, row_count, within_par: within_par.collect(), marks };
        grid.scroll_to(cursor, shared);
        grid
    }

    /// Brings a level's row into view, with a row to spare on each side.
    pub(super) fn scroll_to(&mut self, level: usize, shared: &Shared) {
        let row = shared.campaign.regions().position(|row| row.1.contains(&level)).unwrap_or(0);
        let (least, most) = ((row + 2).saturating_sub(ROWS_SHOWN), row.saturating_sub(1));
        self.first_row =
            self.first_row.clamp(least, most).min(self.row_count.saturating_sub(ROWS_SHOWN));
    }

    fn scrolls(&self) -> bool {
        self.row_count > ROWS_SHOWN
    }

    /// The name, levels and place of each row in view.
    fn rows<'a>(&self, shared: &'a Shared) -> Vec<(&'a str, Range<usize>, PixelRect)> {
        let width = AREA.width - if self.scrolls() { ARROW + 8 } else { 0 };
        let place = |nth| PixelRect::new(AREA.x, AREA.y + ROW_PITCH * nth, width, ROW_PITCH - 4);
        let shown = shared.campaign.regions().skip(self.first_row).take(ROWS_SHOWN);
        shown.zip(0..).map(|((name, levels), nth)| (name, levels, place(nth))).collect()
    }

    pub(super) fn hit(&self, point: (i32, i32), shared: &Shared) -> Option<Hit> {
        let levels = self.rows(shared).into_iter().flat_map(|row| buttons(row.1, row.2));
        // The gaps count too, for a finger's sake.
        let levels = levels.map(|(index, rect)| (Hit::Level(index), rect.inset(-3)));
        let arrows = [(Hit::PageUp, PAGE_UP), (Hit::PageDown, PAGE_DOWN)];
        let mut all = levels.chain(arrows.into_iter().filter(|_| self.scrolls()));
        all.find(|target| contains(target.1, point)).map(|target| target.0)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, cursor: usize, shared: &Shared) {
        let (art, font) = (&shared.art, shared.art.font());
        for (name, levels, rect) in self.rows(shared) {
            let here = levels.contains(&cursor);
            card(canvas, rect, if here { Color::MIST } else { Color::SLATE });
            let theme = shared.campaign.levels()[levels.start].slot.facts().theme;
            let frame = if here { shared.animation_frame() } else { 0 };
            canvas.blit(art.enemy(theme, frame), rect.x + 8, rect.y + 9);
            let name = cut_to(font, name, LABEL_WIDTH - 50);
            canvas.text(font, &name, rect.x + 46, rect.y + 17, if here { BODY } else { QUIET });
            for (index, rect) in buttons(levels, rect) {
                self.draw_level(canvas, (index, index == cursor), rect, shared);
            }
        }
        if self.scrolls() {
            self.draw_scroll_bar(canvas, shared);
        }
    }

    fn draw_level(
        &self,
        canvas: &mut Canvas<'_>,
        (index, is_chosen): (usize, bool),
        rect: PixelRect,
        shared: &Shared,
    ) {
        let (art, campaign, save) = (&shared.art, &shared.campaign, &shared.store.save);
        let (entry, is_finished) = (&campaign.levels()[index], campaign.is_finished(index, save));
        let color = if entry.is_optional { Color::PURPLE } else { Color::SLATE };
        let border = if is_chosen { Color::GOLD } else { color };
        canvas.panel(rect, if is_finished { color } else { Color::INK }, border);
        let middle = rect.x + rect.width / 2;
        if !campaign.is_open(index, save) {
            return canvas.blit_faded(art.sprite(Sprite::Door, 0), middle - 16, rect.y + 7, 90);
        }
        let is_narrow = art.font().width(&entry.number, 2) < rect.width - 4;
        let (scale, y) = if is_narrow { (2, rect.y + 4) } else { (1, rect.y + 9) };
        let style = if is_chosen { CHOSEN } else { BODY };
        canvas.text(art.font(), &entry.number, middle, y, style.scale(scale).centered());

        let coins = campaign.coins(index..index + 1, save);
        let earned = [
            Some(is_finished),
            (coins.all > 0).then_some(coins.is_whole()),
            entry.par().map(|_| self.within_par[index]),
        ];
        let marks: Vec<_> = self.marks.iter().zip(earned).filter(|it| it.1.is_some()).collect();
        let pitch = MARK_SIZE as i32 + 1;
        let first = middle - pitch * (marks.len() as i32 - 1) / 2;
        for ((mark, earned), nth) in marks.into_iter().zip(0..) {
            let (x, y) = (first + pitch * nth, rect.y + 33);
            match earned {
                Some(true) => icon(canvas, mark, (x, y)),
                _ => canvas.disc((x, y), 3, Color::NIGHT),
            }
        }
    }

    fn draw_scroll_bar(&self, canvas: &mut Canvas<'_>, shared: &Shared) {
        let room = PAGE_DOWN.y - PAGE_UP.bottom() - 8;
        let track = PixelRect::new(PAGE_UP.x + 16, PAGE_UP.bottom() + 4, ARROW - 32, room);
        canvas.panel(track, Color::NIGHT, Color::NIGHT);
        let height = (room * ROWS_SHOWN as i32 / self.row_count as i32).max(16);
        let down = (room - height) as usize * self.first_row / (self.row_count - ROWS_SHOWN);
        let thumb = PixelRect { y: track.y + down as i32, height, ..track };
        canvas.panel(thumb, Color::MIST, Color::NIGHT);
        button(canvas, shared.art.font(), PAGE_UP, "▲", Color::MIST);
        button(canvas, shared.art.font(), PAGE_DOWN, "▼", Color::MIST);
    }
}

/// Each level's index and button.
fn buttons(levels: Range<usize>, row: PixelRect) -> impl Iterator<Item = (usize, PixelRect)> {
    let pitch = ((row.width - LABEL_WIDTH) / levels.len() as i32).min(BUTTON_PITCH);
    levels.zip(0..).map(move |(index, column)| {
        let x = row.x + LABEL_WIDTH + pitch * column;
        (index, PixelRect::new(x, row.y + 4, pitch - 5, row.height - 8))
    })
}
