//! The options. Each change takes effect, and is saved, at once.

use super::dialog::Dialog;
use super::{Page, Screen};
use crate::Host;
use crate::menu::{Command, Go};
use crate::save::{SPEEDS, VOLUMES};
use crate::shared::Shared;
use crate::style::{BODY, CHOSEN};
use std::ops::RangeInclusive;
use tilehop_core::seam::WindowMode;
use tilehop_runtime::{Canvas, Color, PixelRect, Sound, TextStyle};

/// Fewer than `--scale` allows: a window far larger than the screen is hard to get out of.
const OFFERED_SCALES: RangeInclusive<u32> = 1..=4;

/// Where the middle of a row's value is.
const VALUE_FROM_RIGHT: i32 = 92;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Music,
    Effects,
    Scale,
    Fullscreen,
    Speed,
    Ghost,
    Leave(Go),
}

pub(crate) struct Options(Dialog<Row>);

impl Options {
    pub(crate) fn new(host: Host) -> Self {
        let mut rows = vec![
            ("Music", Row::Music),
            ("Effects", Row::Effects),
            ("Window size", Row::Scale),
            ("Fullscreen", Row::Fullscreen),
            ("Game speed", Row::Speed),
            ("Race your ghost", Row::Ghost),
            ("Keys", Row::Leave(Go::Keys)),
            ("Back", Row::Leave(Go::Back)),
        ];
        rows.retain(|row| match row.1 {
            Row::Music | Row::Effects => host.sound,
            Row::Fullscreen => host.fullscreen,
            Row::Scale => host.window,
            _ => true,
        });
        Self(Dialog::new("Options", rows, 440, 4))
    }

    /// Left and right stop at the ends; confirming goes round.
    fn change(&mut self, command: Command, shared: &mut Shared) -> Option<Go> {
        let turn = |value: u32, range: RangeInclusive<u32>, step: u32| match command {
            Command::Left => value.saturating_sub(step).max(*range.start()),
            Command::Confirm if value >= *range.end() => *range.start(),
            _ => (value + step).min(*range.end()),
        };
        let scale = shared.scale();
        let options = &mut shared.store.save.options;
        match self.0.menu.current() {
            Row::Music => options.music = turn(options.music, VOLUMES, 1),
            Row::Effects => options.effects = turn(options.effects, VOLUMES, 1),
            Row::Speed => options.speed = turn(options.speed, SPEEDS, 10),
            Row::Ghost => options.ghost = !options.ghost,
            Row::Scale => {
                options.scale = turn(scale, OFFERED_SCALES, 1);
                options.fullscreen = false;
                shared.forced_scale = None;
            }
            Row::Fullscreen => shared.toggle_fullscreen(),
            Row::Leave(go) => return (command == Command::Confirm).then_some(go),
        }
        shared.commit();
        shared.mixer.play(Sound::MenuMove);
        None
    }
}

impl Page for Options {
    fn name(&self) -> Screen {
        Screen::Options
    }

    fn command(&mut self, command: Command, shared: &mut Shared) -> Option<Go> {
        match command {
            Command::Back => Some(Go::Back),
            Command::Up | Command::Down => self.0.menu.command(command, shared).and(None),
            _ => self.change(command, shared),
        }
    }

    /// Each half of a value is its arrow, and the label goes round.
    fn click(&mut self, point: (i32, i32), shared: &mut Shared) -> Option<Go> {
        let row = self.0.menu.click(point)?;
        let from_value = point.0 - (self.0.menu.bounds().right() - VALUE_FROM_RIGHT);
        let command = match (row, from_value) {
            (Row::Leave(_), _) | (_, ..-100) => Command::Confirm,
            (_, ..0) => Command::Left,
            _ => Command::Right,
        };
        self.change(command, shared)
    }

    fn bottom(&self) -> i32 {
        self.0.bottom()
    }

    fn draw(&mut self, canvas: &mut Canvas<'_>, _: f32, shared: &Shared) {
        self.0.draw(canvas, shared, false);
        let (font, options) = (shared.art.font(), shared.options());
        let switch = |on: bool| if on { "On" } else { "Off" }.to_owned();
        for (row, rect, chosen) in self.0.menu.rows() {
            let (middle, y) = (rect.right() - VALUE_FROM_RIGHT, rect.y + 6);
            let value = match row {
                Row::Music => draw_volume(canvas, options.music, middle, y),
                Row::Effects => draw_volume(canvas, options.effects, middle, y),
                Row::Scale => format!("×{}", shared.scale()),
                Row::Fullscreen => switch(shared.window_mode() == WindowMode::Fullscreen),
                Row::Speed => format!("{}%", options.speed),
                Row::Ghost => switch(options.ghost),
                Row::Leave(_) => continue,
            };
            canvas.text(font, &value, middle, y, if chosen { CHOSEN } else { BODY }.centered());
            let style = if chosen { CHOSEN } else { TextStyle::new(Color::SLATE).scale(2) };
            canvas.text(font, "◀", middle - 74, y, style.centered());
            canvas.text(font, "▶", middle + 74, y, style.centered());
        }
        shared.hint(canvas, "↑↓ choose  ·  ←→ change  ·  {back} back");
    }
}

/// A volume is shown as bars, so it has no text.
fn draw_volume(canvas: &mut Canvas<'_>, volume: u32, middle: i32, y: i32) -> String {
    for bar in 0..*VOLUMES.end() {
        let color = if bar < volume { Color::GREEN } else { Color::INK };
        let height = 8 + bar as i32 / 2 * 2;
        canvas
            .fill(PixelRect::new(middle - 58 + 12 * bar as i32, y + 18 - height, 8, height), color);
    }
    String::new()
}
