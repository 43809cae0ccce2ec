//! The level select: a row of levels for each world, over the chosen one's backdrop.

use super::Page;
use crate::Screen;

use crate::menu::{Command, Go, contains};
use crate::shared::Shared;
use crate::style::{BODY, CHOSEN, HEADING, MIDDLE, QUIET, WIDTH, card, cut_to, figure};

use std::ops::Range;
use tilehop_core::Ticks;
use tilehop_runtime::{Canvas, Color, PixelRect, Pose, Sound, Sprite, TextStyle, format_time};

const TOP: i32 = 76;
const ROW_PITCH: i32 = 88;
const ROWS_SHOWN: usize = 3;
/// The room for a row's name.
const NAME_WIDTH: i32 = 166;
const MARGIN: i32 = 32;

pub(crate) struct Select {
    cursor: usize,

    best: Option<Ticks>,
}

impl Select {
    pub(crate) fn new(cursor: usize, shared: &Shared) -> Self {
        let best = shared.campaign.best_run(cursor, &shared.store.save).map(|run| run.ticks());
        Self { cursor, best }
    }

    fn move_to(&mut self, cursor: usize, shared: &mut Shared) {
        if cursor != self.cursor {
            *self = Self::new(cursor, shared);
            shared.mixer.play(Sound::MenuMove);
        }
    }

    fn enter(&self, shared: &mut Shared) -> Option<Go> {
        let open = shared.campaign.is_open(self.cursor, &shared.store.save);
        if !open {
            shared.mixer.play(Sound::MenuBack);
        }
        open.then_some(Go::Level(self.cursor))
    }

    fn draw_button(&self, canvas: &mut Canvas<'_>, index: usize, rect: PixelRect, shared: &Shared) {
        let (art, save) = (&shared.art, &shared.store.save);
        let entry = &shared.campaign.levels()[index];
        let record = save.levels.get(&entry.id);
        let border = if index == self.cursor { Color::GOLD } else { Color::SLATE };
        canvas.panel(rect, if record.is_some() { Color::SLATE } else { Color::INK }, border);
        let middle = rect.x + rect.width / 2;
        if !shared.campaign.is_open(index, save) {
            canvas.blit_faded(art.sprite(Sprite::Door, 0), middle - 16, rect.y + 14, 130);
            return;
        }
        let style = if index == self.cursor { CHOSEN } else { BODY };
        canvas.text(art.font(), &entry.number, middle, rect.y + 8, style.centered());
        let every_coin = record.is_some_and(|record| record.coins >= entry.level.coin_count());
        for (mark, earned, color, offset) in
            [("✓", record.is_some(), Color::GREEN, -12), ("★", every_coin, Color::GOLD, 12)]
        {
            let style = TextStyle::new(if earned { color } else { Color::NIGHT }).scale(2);
            canvas.text(art.font(), mark, middle + offset, rect.y + 32, style.centered());
        }
    }

    fn draw_details(&self, canvas: &mut Canvas<'_>, shared: &Shared) {
        let (art, save) = (&shared.art, &shared.store.save);
        let entry = &shared.campaign.levels()[self.cursor];
        let rect = PixelRect::new(MARGIN, 350, WIDTH - 2 * MARGIN, 88);
        card(canvas, rect, Color::GOLD);
        let open = shared.campaign.is_open(self.cursor, save);
        let pose = if save.levels.contains_key(&entry.id) { Pose::Cheer } else { Pose::Idle };
        canvas.blit(art.player(pose, shared.animation_frame()), rect.x + 20, rect.y + 18);
        let name =
            cut_to(art, &format!("{}  {}", entry.number, entry.level.title), rect.width - 130);
        canvas.text(art.font(), &name, MIDDLE, rect.y + 12, CHOSEN.centered());
        let y = rect.y + 42;
        if !open {
            let hint = "Finish the level before it first";
            return canvas.text(art.font(), hint, MIDDLE, y + 6, QUIET.centered());
        }
        let rate = entry.level.world.tuning().tick_rate();
        let best = self.best.map_or("-:--.--".to_owned(), |ticks| format_time(ticks.into(), rate));
        figure(canvas, art, art.sprite(Sprite::Clock, 0), &best, (MIDDLE - 84, y), BODY);
        let coins = format!("{}/{}", entry.coins_found(save), entry.level.coin_count());
        let coin = art.sprite(Sprite::Coin, shared.animation_frame());
        figure(canvas, art, coin, &coins, (MIDDLE + 84, y), BODY);
    }
}

/// The page of rows that has the cursor.
fn rows(cursor: usize, shared: &Shared) -> impl Iterator<Item = (&str, Range<usize>)> {
    let row = shared.campaign.regions().position(|row| row.1.contains(&cursor)).unwrap_or(0);
    shared.campaign.regions().skip(row - row % ROWS_SHOWN).take(ROWS_SHOWN)
}

/// Each level's index and button.
fn buttons(cursor: usize, shared: &Shared) -> impl Iterator<Item = (usize, PixelRect)> {
    rows(cursor, shared).zip(0..).flat_map(|((_, levels), row)| {
        let pitch = (345 / levels.len() as i32).min(85);
        levels.zip(0..).map(move |(index, column)| {
            (index, PixelRect::new(260 + pitch * column, TOP + ROW_PITCH * row + 9, pitch - 9, 60))
        })
    })
}

impl Page for Select {
    fn name(&self) -> Screen {
        Screen::Select
    }

    fn command(&mut self, command: Command, shared: &mut Shared) -> Option<Go> {
        let rows: Vec<_> = shared.campaign.regions().map(|region| region.1).collect();
        let row = rows.iter().position(|levels| levels.contains(&self.cursor))?;
        let in_row = |to: usize| {
            let levels = &rows[to % rows.len()];
            (levels.start + self.cursor - rows[row].start).min(levels.end - 1)
        };
        let count = shared.campaign.levels().len();
        let cursor = match command {
            Command::Confirm => return self.enter(shared),
            Command::Back => return Some(Go::Title),
            Command::Left => (self.cursor + count - 1) % count,
            Command::Right => (self.cursor + 1) % count,
            Command::Up => in_row(row + rows.len() - 1),
            Command::Down => in_row(row + 1),
        };
        self.move_to(cursor, shared);
        None
    }

    fn click(&mut self, point: (i32, i32), shared: &mut Shared) -> Option<Go> {
        let (index, _) = buttons(self.cursor, shared).find(|button| contains(button.1, point))?;
        self.move_to(index, shared);
        self.enter(shared)
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, blend: f32, shared: &Shared) {
        let art = &shared.art;
        let drift = (shared.ticks % (1 << 20)) as i32 * 2 + (2.0 * blend) as i32;
        art.draw_backdrop(canvas, shared.campaign.levels()[self.cursor].level.theme, drift, 0);
        canvas.text(art.font(), "Choose a level", MIDDLE, 18, HEADING);
        for ((name, levels), row) in rows(self.cursor, shared).zip(0..) {
            let rect = PixelRect::new(MARGIN, TOP + ROW_PITCH * row, WIDTH - 2 * MARGIN, 78);
            let here = levels.contains(&self.cursor);
            card(canvas, rect, if here { Color::MIST } else { Color::SLATE });
            let theme = shared.campaign.levels()[levels.start].level.theme;
            let frame = if here { shared.animation_frame() } else { 0 };
            canvas.blit(art.enemy(theme, frame), rect.x + 14, rect.y + 22);
            let style = if here { BODY } else { QUIET };
            canvas.text(
                art.font(),
                &cut_to(art, name, NAME_WIDTH),
                rect.x + 58,
                rect.y + 29,
                style,
            );
        }
        for (index, rect) in buttons(self.cursor, shared) {
            self.draw_button(canvas, index, rect, shared);
        }
        self.draw_details(canvas, shared);
        let more = if shared.campaign.regions().count() > ROWS_SHOWN {
            "↑↓ more"
        } else {
            "★ every coin"
        };
        shared.hint(canvas, &format!("{{confirm}} plays  ·  {{back}} back  ·  {more}"));
    }
}
