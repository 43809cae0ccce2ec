//! Lists of choices: moving through them, and drawing them.

use crate::Host;
use crate::bindings::{Action, Bindings};
use crate::shared::Shared;
use crate::style::{BODY, CHOSEN, MIDDLE, contains};
use tilehop_core::seam::{Control, Key, Pad};
use tilehop_runtime::{Canvas, Color, PixelRect, Sound, Sprite};

pub(crate) const ROW_HEIGHT: i32 = 32;

/// What a key means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
}

impl Command {
    /// The arrows, Enter, Space, Escape, South and East always work, so no rebinding can lock a
    /// player out.
    pub(crate) fn of(control: Control, bindings: &Bindings) -> Option<Self> {
        Some(match (control, bindings.action(control)) {
            (Control::Key(Key::Up), _) => Self::Up,
            (Control::Key(Key::Down), _) => Self::Down,
            (Control::Key(Key::Left), _) => Self::Left,
            (Control::Key(Key::Right), _) => Self::Right,
            (Control::Key(Key::Enter | Key::Space) | Control::Pad(Pad::Start | Pad::South), _) => {
                Self::Confirm
            }
            (Control::Key(Key::Escape) | Control::Pad(Pad::East), _) => Self::Back,
            (_, Some(Action::Up)) => Self::Up,
            (_, Some(Action::Down)) => Self::Down,
            (_, Some(Action::Left)) => Self::Left,
            (_, Some(Action::Right)) => Self::Right,
            (_, Some(Action::Jump)) => Self::Confirm,
            _ => return None,
        })
    }
}

/// Where the player asks to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Go {
    Title,
    /// The level select, with the cursor on this level.
    Select(usize),
    Level(usize),
    Ending,
    Options,
    Keys,
    Pause,
    Restart,
    /// Closes the dialog on top.
    Back,
    Quit,
}

/// A page in a browser has nothing to quit to.
pub(crate) fn quit_row(host: Host) -> Option<(&'static str, Go)> {
    host.window.then_some(("Quit", Go::Quit))
}

/// A column of rows with a cursor. It is centred on the frame until it is moved.
pub(crate) struct Menu<T> {
    rows: Vec<(&'static str, T)>,
    cursor: usize,
    middle: i32,
    top: i32,
    width: i32,
}

impl<T: Copy> Menu<T> {
    pub(crate) fn new(rows: Vec<(&'static str, T)>, top: i32, width: i32) -> Self {
        Self { rows, cursor: 0, middle: MIDDLE, top, width }
    }

    pub(crate) fn centre_on(&mut self, middle: i32) {
        self.middle = middle;
    }

    /// Puts the cursor on the first such row.
    pub(crate) fn point_at(&mut self, is_wanted: impl Fn(T) -> bool) {
        self.cursor = self.rows.iter().position(|row| is_wanted(row.1)).unwrap_or(self.cursor);
    }

    pub(crate) fn current(&self) -> T {
        self.rows[self.cursor].1
    }

    pub(crate) fn bounds(&self) -> PixelRect {
        PixelRect { height: ROW_HEIGHT * self.rows.len() as i32, ..self.row(0) }
    }

    /// Each row's value and place, and whether the cursor is on it.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (T, PixelRect, bool)> {
        self.rows.iter().enumerate().map(|(at, row)| (row.1, self.row(at), at == self.cursor))
    }

    /// Obeys up and down, and returns the row that is confirmed.
    pub(crate) fn command(&mut self, command: Command, shared: &mut Shared) -> Option<T> {
        let step = match command {
            Command::Up => self.rows.len() - 1,
            Command::Down => 1,
            _ => return (command == Command::Confirm).then(|| self.current()),
        };
        self.cursor = (self.cursor + step) % self.rows.len();
        shared.mixer.play(Sound::MenuMove);
        None
    }

    /// Moves the cursor to the row under a click, and returns that row.
    pub(crate) fn click(&mut self, point: (i32, i32)) -> Option<T> {
        self.cursor = (0..self.rows.len()).find(|&at| contains(self.row(at), point))?;
        Some(self.current())
    }

    /// Labels are centred, or at the left where the caller draws values beside them.
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, shared: &Shared, centered: bool) {
        for (at, (label, _)) in self.rows.iter().enumerate() {
            let row = self.row(at);
            let mut style = BODY;
            if at == self.cursor {
                style = CHOSEN;
                canvas.panel(row.inset(1), Color::SLATE, Color::SLATE);
                let carrot = shared.art.sprite(Sprite::Goal, shared.animation_frame());
                canvas.blit(carrot, row.x + 4, row.y);
            }
            let (x, style) =
                if centered { (self.middle, style.centered()) } else { (row.x + 44, style) };
            canvas.text(shared.art.font(), label, x, row.y + 6, style);
        }
    }

    fn row(&self, at: usize) -> PixelRect {
        let y = self.top + ROW_HEIGHT * at as i32;
        PixelRect::new(self.middle - self.width / 2, y, self.width, ROW_HEIGHT)
    }
}
