//! Printing. Users' text cannot steer the terminal, and a reader that leaves early is no error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;
pub use tilehop_formats::{is_control, printable};
pub use tilehop_report::words::{count, shown};

use crate::{Error, Outcome, Result};

/// Where results go. After a failure it prints nothing more, and the command runs to its end, so
/// that the exit status under `| head` is still the true one.
pub struct Output<'a> {
    writer: &'a mut dyn Write,
    pub colour: bool,
    failure: Option<io::Error>,
}

impl<'a> Output<'a> {
    pub fn new(writer: &'a mut dyn Write, colour: bool) -> Self {
        Self { writer, colour, failure: None }
    }

    pub fn line(&mut self, text: impl Display) {
        if self.is_open() {
            self.failure = self.writer.write_all(format!("{text}\n").as_bytes()).err();
        }
    }

    /// Prints one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) {
        match serde_json::to_string(value) {
            // JSON allows some control characters as they are, but only inside strings.
            Ok(json) => {
                let escape = |it| {
                    if is_control(it) { format!("\\u{:04x}", u32::from(it)) } else { it.into() }
                };
                self.line(if json.contains(is_control) {
                    json.chars().map(escape).collect()
                } else {
                    json
                });
            }
            Err(error) => self.failure = Some(error.into()),
        }
    }

    /// `text`, in the colour of an outcome.
    pub fn paint(&self, outcome: Outcome, text: impl Display) -> String {
        let colour = match outcome {
            Outcome::Passed => AnsiColor::Green,
            Outcome::Undecided => AnsiColor::Yellow,
            Outcome::Failed => AnsiColor::Red,
        };
        let style = if self.colour { colour.on_default().bold() } else { Style::new() };
        format!("{style}{text}{style:#}")
    }

    pub fn is_open(&self) -> bool {
        self.failure.is_none()
    }

    pub fn finish(self) -> Result<()> {
        match self.failure.or_else(|| self.writer.flush().err()) {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Print(error)),
            _ => Ok(()),
        }
    }
}

/// Prints to standard error. If that is closed there is nobody left to tell.
pub fn tell(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn complain(error: impl Display) {
    tell(format_args!("error: {}", printable(&error.to_string())));
}

/// The first few items, and how many more there are.
pub fn some_of(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let first: Vec<String> = items.by_ref().take(8).map(|item| item.to_string()).collect();
    match items.count() {
        0 => first.join("; "),
        more => format!("{}; and {more} more", first.join("; ")),
    }
}
