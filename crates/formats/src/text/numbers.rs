//! Grids of numbers: digits run together, CSV with any usual separator, or an array from source code.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use tilehop_core::Cell;

use super::Read;
use crate::assumption::{Assumption, AssumptionKind as Kind};
use crate::draft::{Draft, Starts};
use crate::finding::{Code, Finding, Source, listed, quoted};
use crate::grid::{Grid, Row, Separator, lines, too_many_rows};
use crate::inventory::{Entry, Key, Table};
use crate::legend::Legend;
use crate::level::LayerSummary;
use crate::limits::MAX_SIDE;
use crate::meaning::Meaning;

const OPENERS: [char; 3] = ['{', '[', '('];
const CLOSERS: [char; 3] = ['}', ']', ')'];

/// A line without its comment.
fn code_of(line: &str) -> &str {
    let end = [line.find("//"), line.find("/*"), line.find(" # "), line.find(" -- ")]
        .into_iter()
        .flatten()
        .min();
    let is_comment = ["# ", "-- "].iter().any(|mark| line.trim_start().starts_with(mark));
    if is_comment { "" } else { &line[..end.unwrap_or(line.len())] }
}

/// Whether a line holds numbers and what stands around them, and hardly anything else.
fn is_numeric(line: &str) -> bool {
    let (mut digits, mut strange) = (0usize, 0usize);
    for byte in code_of(line).bytes() {
        match byte {
            b'0'..=b'9' => digits += 1,
            b',' | b';' | b'\t' | b' ' | b'|' | b'"' | b'\'' | b'{' | b'}' | b'[' | b']' | b'('
            | b')' => {}
            // The rest of a character that was counted at its first byte.
            0x80..=0xBF => {}
            // A sign or a decimal point comes with a digit; the air of other dialects does not.
            _ => strange += 1,
        }
    }
    digits > 0 && strange <= digits
}

pub(super) fn looks_like_numbers(text: &str) -> bool {
    let sample = text[..text.floor_char_boundary(1 << 20)].lines().filter(|line| {
        code_of(line).contains(char::is_alphanumeric)
            || line.contains(['#', '.', '-']) && !code_of(line).is_empty()
    });
    let (numeric, other) = sample.fold((0, 0), |(numeric, other), line| {
        if is_numeric(line) { (numeric + 1, other) } else { (numeric, other + 1) }
    });
    numeric > other
        || (numeric > 0
            && text.contains(OPENERS)
            && text.trim_end().trim_end_matches(';').ends_with(CLOSERS)
            && other <= 1)
}

/// The grid of a file that is mostly numbers.
pub(super) fn find(text: &str) -> Result<Option<Grid>, Finding> {
    if !looks_like_numbers(text) {
        return Ok(None);
    }
    let last = text
        .lines()
        .rev()
        .map(|line| code_of(line).trim_matches(is_padding))
        .find(|code| !code.is_empty());
    let is_array = last.is_some_and(|code| code.ends_with(CLOSERS));
    let is_bracket = |c: char| is_array && (OPENERS.contains(&c) || CLOSERS.contains(&c));
    let mut rows = Vec::new();
    for (line, content) in lines(text, 0) {
        let code = code_of(content);
        let is_spreadsheet_hint = rows.is_empty()
            && code
                .trim_matches('"')
                .get(..4)
                .is_some_and(|start| start.eq_ignore_ascii_case("sep="));
        if is_spreadsheet_hint {
            continue;
        }
        // What comes before `=` declares the array, and may hold brackets and sizes of its own.
        let after_name =
            code.rsplit_once('=').filter(|_| rows.is_empty()).map_or(code, |(_, after)| after);
        let is_code = is_array && after_name.contains(is_bracket);
        let array = is_code
            .then(|| after_name.find(OPENERS))
            .flatten()
            .filter(|_| rows.is_empty())
            .map_or(after_name, |at| &after_name[at..]);
        for part in array.splitn(if is_code { usize::MAX } else { 1 }, is_bracket) {
            let is_filler =
                !part.contains(|c: char| c.is_ascii_digit()) && (is_code || part.trim().is_empty());
            if is_filler {
                continue;
            }
            if rows.len() == MAX_SIDE as usize {
                return Err(too_many_rows());
            }
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            rows.push(Row { span: start..start + part.len(), ..line.clone() });
        }
    }
    let mut grid =
        Grid { text: text.to_owned(), rows, separator: Separator::None, stated_width: None };
    grid.separator = separator(&grid);
    trim_rows(&mut grid);
    Ok(Some(grid))
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || ",;|\"'".contains(character)
}

/// The mark that stands between the numbers of most rows.
fn separator(grid: &Grid) -> Separator {
    let sample: Vec<_> = grid
        .rows
        .iter()
        .map(|row| grid.content(row))
        .filter(|row| is_numeric(row))
        .take(50)
        .collect();
    let parts_most = |mark: &u8| {
        let mark = char::from(*mark);
        let parts = |row: &&&str| {
            row.trim_matches(is_padding).contains(mark) || row.matches(mark).nth(1).is_some()
        };
        2 * sample.iter().filter(parts).count() > sample.len()
    };
    // Tabs come after commas, which they may pad, and spaces after all.
    match [b';', b',', b'\t', b'|', b' '].into_iter().find(parts_most) {
        Some(b' ') if sample.iter().any(|row| row.trim_matches(is_padding).contains(' ')) => {
            Separator::Spaces
        }
        Some(b' ') | None => Separator::None,
        Some(mark) => Separator::Mark(mark),
    }
}

/// Drops what a spreadsheet or a program leaves around the cells. Where some cells inside the grid
/// are blank, blank means air, and blank rows and columns count.
fn trim_rows(grid: &mut Grid) {
    let inner = |grid: &Grid, row: &Row| {
        let content = grid.content(row);
        let start = row.span.start + content.len() - content.trim_start_matches(is_padding).len();
        Row { span: start..start + content.trim_matches(is_padding).len(), ..row.clone() }
    };
    let has_blank_cells = matches!(grid.separator, Separator::Mark(_)) && {
        let indent = |row: &Row| grid.cells(row).take_while(|cell| cell.is_empty()).count();
        let mut filled = grid.rows.iter().filter(|row| !inner(grid, row).span.is_empty());
        let first = filled.clone().next().map(indent);
        filled.any(|row| {
            Some(indent(row)) != first || grid.cells(&inner(grid, row)).any(str::is_empty)
        })
    };
    if !has_blank_cells {
        grid.rows = grid
            .rows
            .iter()
            .map(|row| inner(grid, row))
            .filter(|row| !row.span.is_empty())
            .collect();
    }
}

/// A whole number, however a spreadsheet or a script wrote it.
fn number(cell: &str) -> Option<i64> {
    if let &[digit @ b'0'..=b'9'] = cell.as_bytes() {
        return Some((digit - b'0').into());
    }
    cell.parse().ok().or_else(|| {
        let real: f64 = cell.replace('−', "-").replace(',', ".").parse().ok()?;
        (real.fract() == 0.0 && real.abs() < 1e15).then_some(real as i64)
    })
}

/// Refuses a row that is no part of the grid.
fn check_row(grid: &Grid, row: &Row, is_first: bool) -> Result<(), Finding> {
    let content = grid.content(row);
    let counts_from = |first: i64| {
        grid.length(row) >= 8
            && grid
                .cells(row)
                .filter(|cell| !cell.is_empty())
                .zip(first..)
                .all(|(cell, n)| number(cell) == Some(n))
    };
    let is_words = || {
        2 * grid.cells(row).filter(|cell| number(cell).is_some()).count() < grid.length(row)
            || grid.length(row) == 1
    };
    let message = if !is_numeric(content) && content.contains(char::is_alphabetic) && is_words() {
        format!(
            "{} looks like a title or a heading, not a row of numbers",
            quoted(content.trim_matches(is_padding))
        )
    } else if is_first && !grid.is_run_together() && (counts_from(0) || counts_from(1)) {
        "the first row counts up, so it looks like column headings, not tiles".to_owned()
    } else {
        return Ok(());
    };
    let source: Source = grid.source_of(row, row.span.clone());
    Err(Finding::unreadable(message)
        .with_help("remove the line, so that the file holds only the grid")
        .with_source(source))
}

pub(super) fn read(grid: Grid, legend: &Legend) -> Result<Read, Finding> {
    let size = grid.size()?;
    (0..).zip(&grid.rows).try_for_each(|(number, row)| check_row(&grid, row, number == 0))?;
    let has_minus_one = grid.text.contains(['-', '−'])
        && grid.rows.iter().any(|row| grid.cells(row).any(|cell| number(cell) == Some(-1)));
    let air = if has_minus_one { -1 } else { 0 };
    let named = legend.tiles.of("").into_iter().flatten();
    let named: &HashMap<_, _> = &named.map(|(&number, phrase)| (number, phrase.meaning)).collect();
    let others = unnamed(named);
    let mut draft = Draft::new(size, Starts::Guessed);
    draft.report.note(format!("dialect: numbers, with {air} as air"));
    let (mut cells, mut has_blanks, mut seen, mut last) = (0, false, BTreeMap::new(), (air, None));
    for (row, line) in (0..).zip(&grid.rows) {
        for (column, text) in (0..).zip(grid.cells(line)) {
            let cell = Cell::new(column, row);
            has_blanks |= text.is_empty();
            let Some(id) = number(text).or((text.is_empty() || text == " ").then_some(air)) else {
                draft.report.add_with(Code::UnknownTile, || {
                    let finding = Finding::new(
                        Code::UnknownTile,
                        format!("{} is not a whole number", quoted(text)),
                    );
                    finding
                        .with_help("each cell of this file must be a tile's number")
                        .with_cell(cell)
                });
                continue;
            };
            cells += u64::from(id != air);
            if last.0 != id || last.1.is_none() {
                last = (
                    id,
                    Some(named.get(&id).copied().unwrap_or(if id == air {
                        Meaning::AIR
                    } else {
                        others
                    })),
                );
                if seen.len() < 1000 || named.contains_key(&id) {
                    seen.entry(id).or_insert(0);
                }
            }
            if legend.is_drafted {
                seen.entry(id).and_modify(|count| *count += 1);
            }
            draft.put(cell, last.1.as_ref().unwrap_or(&Meaning::AIR));
        }
    }
    if !has_blanks {
        grid.report_ragged_rows(&mut draft.report);
    }
    for (&id, &count) in seen.iter().filter(|_| legend.is_drafted) {
        let is_plain = id == air || (id == 1 && seen.keys().all(|&id| id == air || id == 1));
        let usual =
            (if id == air { Meaning::AIR } else { others }, is_plain.then_some("as is usual"));
        let (meaning, why) = named.get(&id).map_or(usual, |&it| (it, Some("by the legend")));
        let key = Key(Table::Tiles, id.to_string());
        draft.report.entries.push(Entry::in_text(key, count, meaning, why));
    }
    explain(
        &mut draft,
        seen.into_keys().filter(|id| *id != air || named.contains_key(id)),
        named,
        legend,
    );
    draft.locator.grid = Some(Arc::new(grid));
    let summary = LayerSummary { level: None, name: None, width: size.0, height: size.1, cells };
    let is_empty = draft.report.findings.is_empty()
        && draft.report.assumes.is_empty()
        && draft.tiles.iter().all(|tile| tile.shape == tilehop_core::Shape::Empty);
    let nothing_solid = || {
        Finding::unreadable("nothing in the grid is solid")
            .with_help("write 1 for ground, or name it under [tiles] in a legend")
    };
    Ok((summary, if is_empty { Err(nothing_solid()) } else { Ok(draft) }))
}

/// What a number is that the legend does not name: solid, unless the legend says which ones are.
fn unnamed(named: &HashMap<i64, Meaning>) -> Meaning {
    if named.values().any(|&meaning| meaning == Meaning::SOLID) {
        Meaning::AIR
    } else {
        Meaning::SOLID
    }
}

fn explain(
    draft: &mut Draft,
    ids: impl Iterator<Item = i64>,
    named: &HashMap<i64, Meaning>,
    legend: &Legend,
) {
    let mut groups: Vec<(Option<Meaning>, Vec<i64>)> = Vec::new();
    for id in ids {
        let meaning = named.get(&id).copied();
        match groups.iter_mut().find(|group| group.0 == meaning) {
            Some(group) => group.1.push(id),
            None => groups.push((meaning, vec![id])),
        }
    }
    let others = unnamed(named);
    for (meaning, ids) in groups {
        let list = listed(&ids);
        match meaning {
            Some(meaning) if meaning.unmodelled || meaning.needs_an_object() => {
                let message = format!("{list}: {meaning}, by {}", legend.name);
                let guess = Assumption::new(
                    Kind::Meaning,
                    message,
                    "give it a plain meaning if that is enough",
                );
                draft.report.assume(&guess.not_modelled(), None);
            }
            Some(meaning) => draft.report.note(format!("{meaning}: {list}, by {}", legend.name)),
            None if ids == [1] && others == Meaning::SOLID => draft.report.note("solid: 1"),
            None => {
                let help = format!(
                    "say what each is under [tiles] in a legend.toml, as in {} = \"coin\"",
                    ids[ids.len() - 1]
                );
                let message = format!("{others}: {list}, as nothing says what they are");
                let kind = if others == Meaning::SOLID { Kind::Solid } else { Kind::LeftOut };
                draft.report.assume(&Assumption::new(kind, message, help), None);
            }
        }
    }
}
