//! Messages for the player: shown in the window, and echoed to the terminal.

use crate::style::{BODY, FOOTER_TOP, WIDTH, card, contains, cut_to};
use std::io::Write;
use tilehop_runtime::{Canvas, Color, Font, PixelRect, TextStyle};

const MOST_LINES: usize = 9;
const TEXT_WIDTH: i32 = WIDTH - 72;
const BELOW_COUNTERS: i32 = 48;
const PADDING: i32 = 12;
const GAP: i32 = 8;

/// Where messages go.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// They hang from the top, where there is mostly sky, and turn see-through while they hide the
    /// player.
    InPlay { player: (i32, i32) },
    /// They stand on the footer, and are cut short or left out so as not to cover a menu that ends
    /// here. Only trouble with a save is worth covering one for.
    Below(i32),
}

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
        let text = printable_lines(text);
        if self.echo && tone != Tone::Busy {
            tell_terminal(&text);
        }
        self.clear(topic);
        // Two seconds, and time to read it.
        let ticks_left = 120 + 3 * text.len().min(200);
        self.shown.push(Notice { topic, tone, text, ticks_left });
    }

    /// Changes a message if it is still up, without keeping it any longer.
    pub(crate) fn reword(&mut self, old: &str, new: &str) {
        let old = printable_lines(old);
        for notice in self.shown.iter_mut().filter(|notice| notice.text == old) {
            notice.text = printable_lines(new);
        }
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
            notice.ticks_left = notice.ticks_left.saturating_sub(1);
            notice.ticks_left > 0 || matches!(notice.tone, Tone::Busy | Tone::Fault)
        });
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, font: &Font, place: Place) {
        let mut used = 0;
        for notice in &self.shown {
            let (mark, color) = match notice.tone {
                Tone::Good => ("✓", Color::GREEN),
                Tone::Plain | Tone::Busy => ("▶", Color::MIST),
                Tone::Warning => ("!", Color::GOLD),
                Tone::Fault => ("×", Color::RED),
            };
            let bottom = FOOTER_TOP - 4 - used;
            let room = match place {
                Place::Below(top) if notice.topic != Topic::Storage => {
                    (bottom - top - PADDING).max(0) / font.line_height(2)
                }
                _ => i32::MAX,
            };
            let lines = notice.lines(font, room as usize, self.echo);
            if lines.is_empty() {
                continue;
            }
            let text = lines.join("\n");
            let height = font.line_height(2) * lines.len() as i32 + PADDING;
            let (y, player) = match place {
                Place::InPlay { player } => (BELOW_COUNTERS + used, Some(player)),
                Place::Below(_) => (bottom - height, None),
            };
            let rect = PixelRect::new(8, y, font.width(&text, 2) + 52, height);
            if player.is_some_and(|player| contains(rect.inset(-16), player)) {
                canvas.outline(rect, 2, color);
            } else {
                card(canvas, rect, color);
            }
            let style = TextStyle::new(color).scale(2).centered();
            canvas.text(font, mark, rect.x + 20, rect.y + 7, style);
            canvas.text(font, &text, rect.x + 38, rect.y + 7, BODY);
            used += height + GAP;
        }
    }
}

impl Notice {
    fn lines(&self, font: &Font, room: usize, is_echoed: bool) -> Vec<String> {
        // One that outstays its time shrinks to its headline.
        let headline = self.text.lines().next().filter(|_| self.ticks_left == 0);
        let text = headline.unwrap_or(&self.text);
        let shown = &text[..text.floor_char_boundary(MOST_LINES * WIDTH as usize)];
        let mut lines = font.wrap(shown, 2, TEXT_WIDTH);
        if lines.len() > MOST_LINES && is_echoed {
            lines.truncate(MOST_LINES - 1);
            lines.push("… the rest is in the terminal");
        }
        let room = room.min(MOST_LINES);
        let mut kept: Vec<_> = lines.iter().take(room).map(|&line| line.to_owned()).collect();
        if let Some(last) = kept.last_mut().filter(|_| lines.len() > room) {
            *last = cut_to(font, &format!("{last} …"), TEXT_WIDTH);
        }
        kept
    }
}

/// Names come from users' files, and must not reach a terminal as escapes.
pub(crate) fn printable_lines(text: &str) -> String {
    text.split('\n').map(tilehop_formats::printable).collect::<Vec<_>>().join("\n")
}

pub(crate) fn tell_terminal(text: &str) {
    // A closed terminal is no reason to stop a game.
    let _ = writeln!(std::io::stderr(), "{text}");
}
