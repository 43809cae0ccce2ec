//! What a reader has to say about a level, and where in the file.

use std::fmt;
use std::ops::Range;

use tilehop_core::Cell;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The level cannot be played.
    Error,
    /// The level plays, but perhaps not as meant.
    Warning,
    /// For information.
    Note,
}

impl Severity {
    /// `error`, `warning` or `note`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// The kinds of structural finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Code {
    /// The file is damaged, or is not a level that can be played.
    Unreadable,
    /// The file is past one of the [limits](crate::limits).
    TooLarge,
    /// A character has no meaning.
    UnknownTile,
    /// A `.map` has no start.
    NoStart,
    /// A `.map` has more than one start.
    ManyStarts,
    /// The player would begin inside a solid.
    StartInSolid,
    /// A row is shorter than the others.
    RaggedRow,
    /// Something was seen and left out, or simplified.
    NotModelled,
    /// The file does not say, so the reader chose.
    Guessed,
    /// Something in the file has no effect, or not the one that was likely meant.
    Ignored,
    /// A number looks like pixels, where tiles are meant.
    Pixels,
}

impl Code {
    /// The name used in reports and in a level's `allow` list.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Unreadable => "unreadable",
            Self::TooLarge => "too-large",
            Self::UnknownTile => "unknown-tile",
            Self::NoStart => "no-start",
            Self::ManyStarts => "many-starts",
            Self::StartInSolid => "start-in-solid",
            Self::RaggedRow => "ragged-row",
            Self::NotModelled => "not-modelled",
            Self::Guessed => "guessed",
            Self::Ignored => "ignored",
            Self::Pixels => "pixels",
        }
    }

    fn severity(self) -> Severity {
        match self {
            Self::RaggedRow | Self::NotModelled | Self::Ignored | Self::Pixels => Severity::Warning,
            Self::Guessed => Severity::Note,
            _ => Severity::Error,
        }
    }
}

/// A spot in a text file, with enough of its line to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// The line, from 1.
    pub line: u32,
    /// The character in that line, from 1.
    pub column: u32,
    /// The line as written; of a long one, the part around the spot. It may hold control characters.
    pub text: String,
    /// The bytes of `text` to underline. Empty at the end of the line.
    pub span: Range<usize>,
}

impl Source {
    /// How many characters of a long line are kept on each side of the spot.
    const CONTEXT: usize = 250;

    /// The bytes `span` of one line.
    pub(crate) fn in_line(line: usize, text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let from = text[..start].char_indices().rev().nth(Self::CONTEXT).map_or(0, |(at, _)| at);
        let to = text[start..]
            .char_indices()
            .nth(Self::CONTEXT)
            .map_or(text.len(), |(at, _)| start + at);
        let end = text.ceil_char_boundary(span.end).clamp(start, to);
        Self {
            line: line as u32,
            column: text[..start].chars().count() as u32 + 1,
            text: text[from..to].to_owned(),
            span: start - from..end - from,
        }
    }

    /// The bytes `span` of a whole file.
    pub(crate) fn in_file(text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line = text[line_start..].lines().next().unwrap_or("");
        let number = text[..line_start].bytes().filter(|&byte| byte == b'\n').count() + 1;
        Self::in_line(number, line, start - line_start..span.end.saturating_sub(line_start))
    }
}

/// One thing that is wrong with a level's file, or worth knowing about how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub code: Code,
    /// That of its kind, or a note if the level allows the kind.
    pub severity: Severity,
    /// What is the matter. Text from the file is quoted, with control characters escaped.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The stage's cell; [`Level::locate`](crate::Level::locate) gives the editor's.
    pub cell: Option<Cell>,
    /// The spot in the level's own file.
    pub source: Option<Source>,
}

impl Finding {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        let message = brief(&message.into());
        Self { code, severity: code.severity(), message, help: None, cell: None, source: None }
    }

    pub(crate) fn unreadable(message: impl Into<String>) -> Self {
        Self::new(Code::Unreadable, message)
    }

    pub(crate) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(brief(&help.into())), ..self }
    }

    pub(crate) fn with_source(self, source: Source) -> Self {
        Self { source: Some(source), ..self }
    }

    pub(crate) fn with_cell(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    /// The same trouble, met in something that the level holds or refers to.
    pub(crate) fn within(self, what: &str) -> Self {
        Self { message: format!("{what}: {}", self.message), ..self }
    }

    /// As [`within`](Self::within), for another file, whose lines are not the level's.
    pub(crate) fn within_file(mut self, what: &str) -> Self {
        match self.source.take() {
            Some(source) => self.within(&format!("{what}, line {}", source.line)),
            None => self.within(what),
        }
    }
}

/// One line: the position if there is one, the message and the help.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(source) = &self.source {
            write!(f, "line {}, column {}: ", source.line, source.column)?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Finding {}

/// A user's text in quotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("\"{}…\"", printable(&text[..end])),
        None => format!("\"{}\"", printable(text)),
    }
}

fn brief(text: &str) -> String {
    printable(&text[..text.floor_char_boundary(4000)])
}

/// Whether a character can move the cursor, or reorder what is shown.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The one of `known` that `written` is most likely a slip for, whatever its case and separators.
pub(crate) fn likely_meant<'a>(
    written: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let letters = |text: &str| text.replace(['_', '-', ' '], "").to_lowercase();
    let written = letters(&written[..written.floor_char_boundary(64)]);
    let slips = known.into_iter().map(|it| (strsim::osa_distance(&written, &letters(it)), it));
    slips.filter(|(slips, it)| *slips <= (it.len() / 4).min(2)).min().map(|(_, it)| it)
}

/// One line of text that cannot steer a terminal: control characters are spelled out.
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            out.extend(character.escape_default());
        } else {
            out.push(character);
        }
    }
    out
}

/// A list for a message, cut short if it is long.
pub(crate) fn listed(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let mut items = items.into_iter();
    let mut text =
        items.by_ref().take(12).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => {}
        more => text += &format!(" and {more} more"),
    }
    text
}
