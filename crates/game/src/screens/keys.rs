//! Rebinding the keys.

use super::Page;
use super::dialog::Dialog;
use crate::Screen;
use crate::bindings::{Action, Bindings, legend};
use crate::menu::{Command, Go, contains};
use crate::shared::Shared;
use crate::style::{BODY, CHOSEN};
use tilehop_core::seam::Control;
use tilehop_runtime::{Canvas, Color, PixelRect, Sound};

#[derive(Clone, Copy)]
enum Row {
    Bind(Action),
    Reset,
    Back,
}

pub(crate) struct Keys {
    dialog: Dialog<Row>,
    slot: usize,
    /// The action that the next key is for.
    waiting: Option<Action>,
}

impl Keys {
    pub(crate) fn new() -> Self {
        let mut rows = Action::ALL.map(|action| (action.label(), Row::Bind(action))).to_vec();
        rows.extend([("Reset all", Row::Reset), ("Back", Row::Back)]);
        Self { dialog: Dialog::new("Keys", rows, 480, 4), slot: 0, waiting: None }
    }

    fn choose(&mut self, row: Row, shared: &mut Shared) -> Option<Go> {
        match row {
            Row::Bind(action) => self.waiting = Some(action),
            Row::Reset => shared.store.save.keys = Bindings::default(),
            Row::Back => return Some(Go::Back),
        }
        shared.commit();
        shared.mixer.play(Sound::MenuConfirm);
        None
    }
}

impl Page for Keys {
    fn name(&self) -> Screen {
        Screen::Keys
    }

    fn press(&mut self, control: Control, shared: &mut Shared) -> Option<Go> {
        let Some(action) = self.waiting.take() else {
            return self.command(Command::of(control, &shared.store.save.keys)?, shared);
        };
        let keys = &mut shared.store.save.keys;
        let bound = matches!(control, Control::Key(key) if keys.bind(action, self.slot, key));
        shared.mixer.play(if bound { Sound::MenuConfirm } else { Sound::MenuBack });
        shared.commit();
        None
    }

    fn command(&mut self, command: Command, shared: &mut Shared) -> Option<Go> {
        match command {
            Command::Back => return Some(Go::Back),
            Command::Left => self.slot = 0,
            Command::Right => self.slot = 1,
            _ => {}
        }
        let row = self.dialog.menu.command(command, shared)?;
        self.choose(row, shared)
    }

    fn click(&mut self, point: (i32, i32), shared: &mut Shared) -> Option<Go> {
        self.waiting = None;
        let row = self.dialog.menu.click(point)?;
        self.slot = self.dialog.menu.rows().any(|row| contains(keycap(row.1, 1), point)).into();
        self.choose(row, shared)
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, _: f32, shared: &Shared) {
        self.dialog.draw(canvas, shared, false);
        for (row, rect, on_row) in self.dialog.menu.rows() {
            let Row::Bind(action) = row else { continue };
            for (slot, key) in shared.store.save.keys.keys(action).into_iter().enumerate() {
                let chosen = on_row && slot == self.slot;
                let (border, style) =
                    if chosen { (Color::GOLD, CHOSEN) } else { (Color::INK, BODY) };
                let cap = keycap(rect, slot);
                let label =
                    if chosen && self.waiting.is_some() { "Press a key" } else { legend(key) };
                canvas.panel(cap, Color::INK, border);
                let middle = cap.x + cap.width / 2;
                canvas.text(shared.art.font(), label, middle, rect.y + 6, style.centered());
            }
        }
        let hint = match self.waiting {
            Some(_) => "Any key but F1 to F12  ·  {back} cancels",
            None => "{confirm} changes a key  ·  {back} back",
        };
        shared.hint(canvas, hint);
    }
}

fn keycap(row: PixelRect, slot: usize) -> PixelRect {
    PixelRect::new(row.x + 164 + 156 * slot as i32, row.y + 2, 150, row.height - 4)
}
