//! Messages for the player: shown along the bottom of the window, and echoed to the terminal.

use crate::style::{BODY, HEIGHT, WIDTH, card};
use std::io::Write;
use tilehop_runtime::{Canvas, Color, Font, Rect, TextStyle};

const MOST_LINES: usize = 7;

/// A message takes the place of the last one on its topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    /// Saves and recordings.
    Storage,
    /// Whether the level loads, and its verdict.
    Level,
    /// Replays and the designer's tools.
    Tools,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Good,
    Plain,
    Warning,
    /// Stays until it is replaced, and is not worth a line in the terminal.
    Busy,
    /// Stays until it is replaced or cleared.
    Fault,
}

struct Notice {
    topic: Topic,
    tone: Tone,
    text: String,
    ticks_left: usize,
}

#[derive(Default)]
pub(crate) struct Notices {
    shown: Vec<Notice>,
    echo: bool,
}

impl Notices {
    pub(crate) fn post(&mut self, topic: Topic, tone: Tone, text: &str) {
        let text = printable(text);
        if self.echo && tone != Tone::Busy {
            tell_terminal(&text);
        }
        self.clear(topic);
        // Two seconds, and time to read it.
        let ticks_left = 120 + 3 * text.len().min(200);
        self.shown.push(Notice { topic, tone, text, ticks_left });
    }

    pub(crate) fn clear(&mut self, topic: Topic) {
        self.shown.retain(|notice| notice.topic != topic);
    }

    /// Writes what is shown now, and all that follows, to standard error too.
    pub(crate) fn start_echo(&mut self) {
        self.echo = true;
        let lasting = self.shown.iter().filter(|notice| notice.tone != Tone::Busy);
        lasting.for_each(|notice| tell_terminal(&notice.text));
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(|notice| notice.text.as_str())
    }

    pub(crate) fn tick(&mut self) {
        self.shown.retain_mut(|notice| {
            notice.ticks_left -= usize::from(!matches!(notice.tone, Tone::Busy | Tone::Fault));
            notice.ticks_left > 0
        });
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, font: &Font) {
        let mut bottom = HEIGHT - 8;
        for notice in &self.shown {
            let (mark, color) = match notice.tone {
                Tone::Good => ("✓", Color::GREEN),
                Tone::Plain | Tone::Busy => ("▶", Color::MIST),
                Tone::Warning => ("!", Color::GOLD),
                Tone::Fault => ("×", Color::RED),
            };
            let mut lines = font.wrap(&notice.text, 2, WIDTH - 72);
            if lines.len() > MOST_LINES {
                lines.truncate(MOST_LINES - 1);
                lines.push("… the rest is in the terminal");
            }
            let text = lines.join("\n");
            let height = font.line_height(2) * lines.len() as i32 + 12;
            let rect = Rect::new(8, bottom - height, font.width(&text, 2) + 52, height);
            card(canvas, rect, color);
            let mark_style = TextStyle::new(color).scale(2).centered();
            canvas.text(font, mark, rect.x + 20, rect.y + 7, mark_style);
            canvas.text(font, &text, rect.x + 38, rect.y + 7, BODY);
            bottom = rect.y - 8;
        }
    }
}

/// Names come from users' files, and must not reach a terminal as escapes.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

pub(crate) fn tell_terminal(text: &str) {
    // A closed terminal is no reason to stop a game.
    let _ = writeln!(std::io::stderr(), "{text}");
}
