//! Rebinding the keys and the controller's buttons.

use super::dialog::Dialog;
use super::{Page, Screen};
use crate::bindings::{Action, Bindings, Device, legend};
use crate::menu::{Command, Go};
use crate::shared::Shared;
use crate::style::{BODY, CHOSEN, QUIET, contains};
use tilehop_core::seam::Control;
use tilehop_runtime::{Canvas, Color, PixelRect, Sound};

/// The column after an action's two keys.
const PAD_SLOT: usize = 2;

#[derive(Clone, Copy)]
enum Row {
    Bind(Action),
    /// Turns to the page of the four actions, for which the first has no room.
    More,
    Reset,
    Back,
}

pub(crate) struct Keys {
    dialog: Dialog<Row>,
    /// The first page, while the second is in its place.
    behind: Option<Dialog<Row>>,
    slot: usize,
    /// The action that the next key is for.
    waiting: Option<Action>,
}

impl Keys {
    pub(crate) fn new() -> Self {
        use Action::{Dash, Down, Jump, Left, Restart, Right, Run, Up};
        let others = [("More…", Row::More), ("Reset all", Row::Reset)];
        let dialog = page("Keys", &[Left, Right, Up, Down, Jump, Dash, Run, Restart], &others);
        Self { dialog, behind: None, slot: 0, waiting: None }
    }

    fn back(&mut self, shared: &mut Shared) -> Option<Go> {
        let Some(first) = self.behind.take() else { return Some(Go::Back) };
        self.dialog = first;
        shared.mixer.play(Sound::MenuBack);
        None
    }

    /// The chosen column of an action's row. A direction has no button to change.
    fn slot_for(&self, action: Action) -> usize {
        self.slot.min(PAD_SLOT - usize::from(action.is_direction()))
    }

    fn choose(&mut self, row: Row, shared: &mut Shared) -> Option<Go> {
        use Action::{Action1, Action2, Action3, Action4};
        match row {
            Row::Bind(action) => self.waiting = Some(action),
            Row::More => {
                let second = page("More keys", &[Action1, Action2, Action3, Action4], &[]);
                self.behind = Some(std::mem::replace(&mut self.dialog, second));
            }
            Row::Reset => shared.store.save.keys = Bindings::default(),
            Row::Back => return self.back(shared),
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
        let bound = match (control, self.slot_for(action)) {
            (Control::Pad(pad), PAD_SLOT) => keys.bind_pad(action, pad),
            (Control::Key(key), slot @ ..PAD_SLOT) => keys.bind(action, slot, key),
            _ => false,
        };
        shared.mixer.play(if bound { Sound::MenuConfirm } else { Sound::MenuBack });
        shared.commit();
        None
    }

    fn command(&mut self, command: Command, shared: &mut Shared) -> Option<Go> {
        let slot = match self.dialog.menu.current() {
            Row::Bind(action) => self.slot_for(action),
            _ => self.slot,
        };
        match command {
            Command::Back => return self.back(shared),
            Command::Left => self.slot = slot.saturating_sub(1),
            Command::Right => self.slot = (slot + 1).min(PAD_SLOT),
            _ => {}
        }
        let row = self.dialog.menu.command(command, shared)?;
        self.choose(row, shared)
    }

    fn click(&mut self, point: (i32, i32), shared: &mut Shared) -> Option<Go> {
        if self.waiting.take().is_some() {
            shared.mixer.play(Sound::MenuBack);
        }
        let row = self.dialog.menu.click(point)?;
        let is_hit =
            |&slot: &usize| self.dialog.menu.rows().any(|row| contains(keycap(row.1, slot), point));
        self.slot = (0..=PAD_SLOT).find(is_hit).unwrap_or(0);
        self.choose(row, shared)
    }

    fn bottom(&self) -> i32 {
        self.dialog.bottom()
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, _: f32, shared: &Shared) {
        self.dialog.draw(canvas, shared, false);
        for (row, rect, on_row) in self.dialog.menu.rows() {
            let Row::Bind(action) = row else { continue };
            let bindings = &shared.store.save.keys;
            let [first, second] = bindings.keys(action).map(legend);
            let button = bindings.name(action, Device::Pad);
            for (slot, name) in [first, second, button].into_iter().enumerate() {
                let (cap, chosen) = (keycap(rect, slot), on_row && slot == self.slot_for(action));
                let (border, style) = match slot {
                    _ if chosen => (Color::GOLD, CHOSEN),
                    PAD_SLOT if action.is_direction() => continue,
                    PAD_SLOT => (Color::INK, QUIET),
                    _ => (Color::INK, BODY),
                };
                let label = match slot {
                    _ if !chosen || self.waiting.is_none() => name,
                    PAD_SLOT => "Press",
                    _ => "Press a key",
                };
                canvas.panel(cap, Color::INK, border);
                let middle = cap.x + cap.width / 2;
                canvas.text(shared.art.font(), label, middle, rect.y + 6, style.centered());
            }
        }
        let hint = match self.waiting {
            Some(action) if self.slot_for(action) == PAD_SLOT => {
                "A controller's button  ·  Start or Esc cancels"
            }
            None if self.behind.is_some() => "For a game's own rules  ·  {back} back",
            Some(_) => "Any key but F1 to F12  ·  {back} cancels",
            None => "{confirm} changes a key or button  ·  {back} back",
        };
        shared.hint(canvas, hint);
    }
}

fn page(heading: &'static str, actions: &[Action], others: &[(&'static str, Row)]) -> Dialog<Row> {
    let rows = actions.iter().map(|&action| (action.label(), Row::Bind(action)));
    let rows = rows.chain(others.iter().copied()).chain([("Back", Row::Back)]);
    Dialog::new(heading, rows.collect(), 572, 4)
}

fn keycap(row: PixelRect, slot: usize) -> PixelRect {
    let width = if slot == PAD_SLOT { 96 } else { 150 };
    PixelRect::new(row.x + 160 + 156 * slot as i32, row.y + 2, width, row.height - 4)
}
