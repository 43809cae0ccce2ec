//! The level select: a row of levels for each world, over the chosen one's backdrop.

mod details;
mod grid;

use super::{Page, Screen};
use crate::menu::{Command, Go};
use crate::shared::Shared;
use crate::style::{BODY, HEADING, MIDDLE, WIDTH, button, card, contains};
use details::Details;
use grid::{Grid, Hit, ROWS_SHOWN};
use tilehop_core::seam::{Control, Key};
use tilehop_runtime::{Canvas, Color, PixelRect, Sound, Sprite};

const BACK: PixelRect = PixelRect::new(16, 8, 104, 36);
const PAGE: isize = ROWS_SHOWN as isize;

pub(crate) struct Select {
    cursor: usize,
    grid: Grid,
    details: Details,
}

impl Select {
    pub(crate) fn new(cursor: usize, shared: &Shared) -> Self {
        Self { cursor, grid: Grid::new(cursor, shared), details: Details::of(cursor, shared) }
    }

    fn move_to(&mut self, cursor: usize, shared: &mut Shared) -> Option<Go> {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.grid.scroll_to(cursor, shared);
            self.details = Details::of(cursor, shared);
            shared.mixer.play(Sound::MenuMove);
        }
        None
    }

    /// Keeps to the column if it can. One row's step goes round, and a page's stops at the ends.
    fn move_down(&mut self, by: isize, shared: &mut Shared) -> Option<Go> {
        let rows: Vec<_> = shared.campaign.regions().map(|region| region.1).collect();
        let from = rows.iter().position(|levels| levels.contains(&self.cursor))?;
        let (to, count) = (from as isize + by, rows.len() as isize);
        let to = if by.abs() == 1 { to.rem_euclid(count) } else { to.clamp(0, count - 1) };
        let (column, levels) = (self.cursor - rows[from].start, &rows[to as usize]);
        self.move_to((levels.start + column).min(levels.end - 1), shared)
    }

    fn enter(&self, shared: &mut Shared) -> Option<Go> {
        let open = shared.campaign.is_open(self.cursor, &shared.store.save);
        if !open {
            shared.mixer.play(Sound::MenuBack);
        }
        open.then_some(Go::Level(self.cursor))
    }
}

impl Page for Select {
    fn name(&self) -> Screen {
        Screen::Select
    }

    fn press(&mut self, control: Control, shared: &mut Shared) -> Option<Go> {
        match (Command::of(control, &shared.store.save.keys), control) {
            (Some(command), _) => self.command(command, shared),
            (None, Control::Key(Key::PageUp)) => self.move_down(-PAGE, shared),
            (None, Control::Key(Key::PageDown)) => self.move_down(PAGE, shared),
            _ => None,
        }
    }

    fn command(&mut self, command: Command, shared: &mut Shared) -> Option<Go> {
        let count = shared.campaign.levels().len();
        match command {
            Command::Confirm => self.enter(shared),
            Command::Back => Some(Go::Title),
            Command::Left => self.move_to((self.cursor + count - 1) % count, shared),
            Command::Right => self.move_to((self.cursor + 1) % count, shared),
            Command::Up => self.move_down(-1, shared),
            Command::Down => self.move_down(1, shared),
        }
    }

    /// The first click on a level only chooses it, as a finger cannot hover to see its details.
    fn click(&mut self, point: (i32, i32), shared: &mut Shared) -> Option<Go> {
        match self.grid.hit(point, shared) {
            Some(Hit::Level(index)) if index == self.cursor => self.enter(shared),
            Some(Hit::Level(index)) => self.move_to(index, shared),
            Some(Hit::PageUp) => self.move_down(-PAGE, shared),
            Some(Hit::PageDown) => self.move_down(PAGE, shared),
            None if contains(details::CARD, point) => self.enter(shared),
            None => contains(BACK, point).then_some(Go::Title),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, blend: f32, shared: &Shared) {
        let (art, campaign) = (&shared.art, &shared.campaign);
        let drift = (shared.ticks % (1 << 20)) as i32 * 2 + (2.0 * blend) as i32;
        art.draw_backdrop(canvas, campaign.levels()[self.cursor].slot.facts().theme, drift, 0);
        canvas.text(art.font(), "Choose a level", MIDDLE, 10, HEADING.scale(3));
        button(canvas, art.font(), BACK, "◀ Back", Color::MIST);
        let coins = campaign.coins(0..campaign.levels().len(), &shared.store.save);
        if coins.all > 0 {
            let text = coins.to_string();
            let width = art.font().width(&text, 2) + 52;
            let rect = PixelRect { x: WIDTH - BACK.x - width, width, ..BACK };
            card(canvas, rect, Color::SLATE);
            canvas.blit(art.sprite(Sprite::Coin, shared.animation_frame()), rect.x + 4, rect.y + 2);
            canvas.text(art.font(), &text, rect.x + 38, rect.y + 8, BODY);
        }
        self.grid.draw(canvas, self.cursor, shared);
        self.details.draw(canvas, shared);
        shared.hint(canvas, "←↑↓→ choose  ·  {confirm} plays  ·  {back} back");
    }
}
