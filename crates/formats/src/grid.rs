//! The rows of a text file and the cells in each, with their places in the text.

use std::ops::Range;

use tilehop_core::Cell;

use crate::finding::{Code, Finding, Source};
use crate::limits::{MAX_SIDE, check_size};
use crate::report::Report;

/// What parts the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Nothing: each character is a cell.
    None,
    /// One of these stands between two cells, so a cell can be blank.
    Mark(u8),
    /// Any run of spaces.
    Spaces,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// From 1.
    pub line: usize,
    /// Where that line starts in the text.
    pub line_start: usize,
    /// The bytes of the text that hold its cells.
    pub span: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct Grid {
    pub(crate) text: String,
    pub(crate) rows: Vec<Row>,
    pub(crate) separator: Separator,
    /// The width, where the file states it.
    pub(crate) stated_width: Option<usize>,
}

/// Each line of `text` from the byte `start` on, as a row.
pub(crate) fn lines(text: &str, start: usize) -> impl Iterator<Item = (Row, &str)> + Clone {
    let first = text[..start].matches('\n').count() + 1;
    (first..).zip(text[start..].split('\n')).scan(start, |next, (line, content)| {
        let line_start = std::mem::replace(next, *next + content.len() + 1);
        Some((Row { line, line_start, span: line_start..line_start + content.len() }, content))
    })
}

pub(crate) fn too_many_rows() -> Finding {
    Finding::new(Code::TooLarge, format!("the level has more than {MAX_SIDE} rows"))
        .with_help("split it into several levels")
}

impl Grid {
    /// The text from the byte `start` on, without the empty lines around it.
    pub(crate) fn of_characters(text: String, start: usize) -> Result<Self, Finding> {
        let body = &text[start..];
        // Where air has a character of its own, trailing spaces are a slip, not cells.
        let spaces_are_cells =
            !body.contains('.') && (!body.contains('-') || body.trim().contains(" #"));
        let is_padding =
            |c: char| c == '\n' || (c.is_whitespace() && !(spaces_are_cells && c == ' '));
        let first = body.len() - body.trim_start_matches(is_padding).len();
        let from = start + body[..first].rfind('\n').map_or(0, |at| at + 1);
        let to = (start + body.trim_end_matches(is_padding).len()).max(from);
        let mut rows = Vec::new();
        for (row, content) in lines(&text[..to], from) {
            if rows.len() == MAX_SIDE as usize {
                return Err(too_many_rows());
            }
            let end = row.span.start + content.trim_end_matches(is_padding).len();
            rows.push(Row { span: row.span.start..end, ..row });
        }
        let mut grid = Self { text, rows, separator: Separator::None, stated_width: None };
        grid.separator = [b',', b';', b'\t']
            .into_iter()
            .find(|&mark| grid.is_a_sheet(mark))
            .map_or(Separator::None, Separator::Mark);
        grid.size()?;
        Ok(grid)
    }

    /// Whether it came from a spreadsheet with one character in a cell.
    fn is_a_sheet(&self, mark: u8) -> bool {
        let mark = char::from(mark);
        let fits = |row: &str| row.split(mark).all(|cell| cell.trim().chars().nth(1).is_none());
        let rows = || self.rows.iter().map(|row| &self.text[row.span.clone()]);
        rows().next().is_some_and(|first| first.contains(mark)) && rows().all(fits)
    }

    pub(crate) fn is_run_together(&self) -> bool {
        self.separator == Separator::None
    }

    pub(crate) fn content(&self, row: &Row) -> &str {
        &self.text[row.span.clone()]
    }

    /// The cells of a row, without spaces or quotes around them.
    pub(crate) fn cells<'a>(&'a self, row: &Row) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut rest = Some(self.content(row)).filter(|content| !content.is_empty());
        std::iter::from_fn(move || {
            let text = rest?;
            let (cell, after) = match self.separator {
                Separator::None => {
                    let (cell, after) = text.split_at(text.chars().next()?.len_utf8());
                    rest = Some(after);
                    return Some(cell);
                }
                Separator::Mark(mark) => match text.bytes().position(|byte| byte == mark) {
                    Some(at) => (&text[..at], &text[at + 1..]),
                    None => (text, ""),
                },
                Separator::Spaces => text
                    .split_once(char::is_whitespace)
                    .map_or((text, ""), |(cell, after)| (cell, after.trim_start())),
            };
            rest = Some(after).filter(|after| !after.is_empty());
            Some(if cell.len() > 1 || cell == " " {
                cell.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'')
            } else {
                cell
            })
        })
    }

    /// The characters of a row. A spreadsheet's blank cell is a space, as is a web page's unbreakable one.
    pub(crate) fn characters<'a>(&'a self, row: &Row) -> impl Iterator<Item = char> + use<'a> {
        self.cells(row).map(|cell| cell.chars().next().filter(|&c| c != '\u{A0}').unwrap_or(' '))
    }

    pub(crate) fn length(&self, row: &Row) -> usize {
        let content = self.content(row);
        match self.separator {
            Separator::None => content.chars().count(),
            Separator::Mark(mark) => {
                let marks = content.bytes().filter(|&byte| byte == mark).count();
                marks + usize::from(content.bytes().next_back().is_some_and(|last| last != mark))
            }
            Separator::Spaces => content.split_whitespace().count(),
        }
    }

    /// Columns and rows, if they are within the limits.
    pub(crate) fn size(&self) -> Result<(u32, u32), Finding> {
        let width = self
            .stated_width
            .or_else(|| self.rows.iter().map(|row| self.length(row)).max())
            .unwrap_or(0);
        if width == 0 || self.rows.is_empty() {
            return Err(Finding::unreadable("the file has no grid"));
        }
        check_size("the level", width as u64, self.rows.len() as u64)
    }

    /// Warns of each row whose length is not the usual one, so that one long row is one finding.
    pub(crate) fn report_ragged_rows(&self, report: &mut Report) {
        let lengths: Vec<_> = self.rows.iter().map(|row| self.length(row)).collect();
        let mut sorted = lengths.clone();
        sorted.sort_unstable();
        let usual =
            sorted.chunk_by(PartialEq::eq).max_by_key(|same| same.len()).map_or(0, |same| same[0]);
        for (row, &length) in (0..).zip(&lengths).filter(|(_, length)| **length != usual) {
            report.add_with(Code::RaggedRow, || {
                let help = if length < usual {
                    "fill it out; the rest is taken as air"
                } else {
                    "shorten it; the other rows are padded with air"
                };
                Finding::new(
                    Code::RaggedRow,
                    format!("this row has {length} cells, where others have {usual}"),
                )
                .with_help(help)
                .with_cell(Cell::new(length.min(usual) as i32, row))
            });
        }
    }

    /// Where a cell is written, or the end of its row if that is short.
    pub(crate) fn source(&self, cell: Cell) -> Option<Source> {
        let row = self.rows.get(usize::try_from(cell.row).ok()?)?;
        let span = match self.cells(row).nth(usize::try_from(cell.column).ok()?) {
            Some(found) => {
                let at = found.as_ptr().addr() - self.text.as_ptr().addr();
                at..at + found.len()
            }
            None => row.span.end..row.span.end,
        };
        Some(self.source_of(row, span))
    }

    pub(crate) fn source_of(&self, row: &Row, span: Range<usize>) -> Source {
        let line = self.text[row.line_start..].lines().next().unwrap_or("");
        Source::in_line(row.line, line, span.start - row.line_start..span.end - row.line_start)
    }
}
