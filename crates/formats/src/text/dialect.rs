//! Which game's characters a grid is written in. One character means different things in different
//! games, so the whole file is judged.

use std::collections::BTreeMap;

use tilehop_core::{Feature, Item, Tile};

use crate::finding::{Finding, Source, listed, quoted};
use crate::grid::{Grid, Row, Separator, lines};
use crate::legend::Legend;
use crate::limits::check_size;
use crate::meaning::Meaning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Ours.
    Map,
    /// A line with the number of rows, one with the number of columns, then the grid.
    Counted,
    /// The levels of the Video Game Level Corpus and the Mario AI Framework.
    Mario,
    /// Whatever a legend says, and ours for the rest.
    Legend,
}

impl Dialect {
    pub fn meaning(self, character: char) -> Option<Meaning> {
        let feature = |feature: Feature| Tile::from(feature).into();
        Some(match (self, character) {
            (Self::Map | Self::Legend, _) => return Meaning::of_symbol(character),
            (Self::Counted, ' ' | '0') | (Self::Mario, '-' | '|' | '1' | '2' | 'F') => Meaning::AIR,
            (_, 'o') => feature(Feature::Coin),
            (Self::Counted, 'B' | 'c' | '1'..='9') => Meaning::SOLID,
            (Self::Counted, 'C') | (Self::Mario, 'C' | 'U' | 'L' | '?' | '@' | 'Q' | '!') => {
                feature(Feature::CoinBlock)
            }
            (Self::Counted, 'I') => feature(Feature::ItemBlock(Item::Speed)),
            (Self::Counted, 'a') => feature(Feature::Item(Item::Speed)),
            (Self::Counted, 'j') => feature(Feature::Item(Item::DoubleJump)),
            (Self::Counted, 'k')
            | (Self::Mario, 'E' | 'g' | 'G' | 'k' | 'K' | 'r' | 'R' | 'y' | 'Y') => Meaning::ENEMY,
            (
                Self::Mario,
                'X' | '#' | 'S' | 'D' | 't' | 'T' | '<' | '>' | '[' | ']' | 'B' | 'b' | '*',
            ) => Meaning::SOLID,
            (Self::Mario, '%') => Tile::ONE_WAY.into(),
            (Self::Mario, 'M') => Meaning::START,
            _ => return None,
        })
    }

    /// As [`meaning`](Self::meaning), trying a letter's other case where its own means nothing.
    pub fn meaning_in_any_case(self, character: char) -> Option<Meaning> {
        self.meaning(character).or_else(|| self.meaning(other_case(character)))
    }
}

pub(super) fn other_case(character: char) -> char {
    if character.is_ascii_lowercase() {
        character.to_ascii_uppercase()
    } else {
        character.to_ascii_lowercase()
    }
}

/// How often each character occurs in a grid.
pub(super) struct Census {
    pub counts: BTreeMap<char, u64>,
    /// A row above or below the grid that reads as words. It is not counted.
    pub captions: Vec<usize>,
    is_wide: bool,
}

impl Census {
    /// More kinds of character than this are not told apart; no dialect has so many.
    const MOST_KINDS: usize = 4096;

    pub fn of(grid: &Grid) -> Self {
        let is_caption = |row: &usize| {
            grid.rows.len() > 2
                && grid.is_run_together()
                && reads_as_words(grid.content(&grid.rows[*row]))
        };
        let is_blank = |row: &usize| grid.content(&grid.rows[*row]).is_empty();
        let edge = |row: &usize| is_blank(row) || is_caption(row);
        let (top, bottom) =
            ((0..grid.rows.len()).take_while(edge), (0..grid.rows.len()).rev().take_while(edge));
        let mut captions: Vec<_> =
            top.take(8).chain(bottom.take(8)).filter(|row| !is_blank(row)).collect();
        if captions.len() >= grid.rows.len().min(16) {
            captions.clear();
        }
        let (mut ascii, mut counts) = ([0; 128], BTreeMap::new());
        for (_, row) in
            grid.rows.iter().enumerate().filter(|(number, _)| !captions.contains(number))
        {
            for character in grid.characters(row) {
                match ascii.get_mut(character as usize) {
                    Some(count) => *count += 1,
                    None if counts.len() < Self::MOST_KINDS => {
                        *counts.entry(character).or_default() += 1
                    }
                    None => {}
                }
            }
        }
        counts.extend((0..128u8).map(char::from).zip(ascii).filter(|&(_, count)| count > 0));
        let is_wide = counts.values().sum::<u64>() >= (grid.rows.len() as u64).pow(2);
        Self { counts, captions, is_wide }
    }

    pub fn count(&self, character: char) -> u64 {
        self.counts.get(&character).copied().unwrap_or(0)
    }

    /// The share of the cells whose character is one of these.
    fn share(&self, is: impl Fn(char) -> bool) -> f64 {
        let some: u64 = self
            .counts
            .iter()
            .filter(|(character, _)| is(**character))
            .map(|(_, count)| count)
            .sum();
        some as f64 / self.counts.values().sum::<u64>().max(1) as f64
    }

    pub fn is_covered_by(&self, legend: &Legend) -> bool {
        self.share(|character| !legend.characters.contains_key(&character)) == 0.0
    }

    /// `is_map` says that the file's name ends in `.map`.
    pub fn dialect(&self, legend: &Legend, is_map: bool) -> Option<Dialect> {
        let has = |character: char| self.count(character) + self.count(other_case(character)) > 0;
        let strange = |dialect: Dialect| {
            self.share(|character| dialect.meaning_in_any_case(character).is_none())
        };
        let marks_of_mario = has('-') && !has('.') && !has('P') && self.count('M') <= 1;
        let is_mario = match strange(Dialect::Mario) {
            0.0 => has('X') || self.is_wide,
            share => has('X') && share < 0.02 && self.share(|character| character == '-') > 0.4,
        };
        if marks_of_mario && is_mario {
            Some(Dialect::Mario)
        } else if is_map {
            Some(Dialect::Map)
        } else if self.share(|character| legend.characters.contains_key(&character)) > 0.0 {
            Some(Dialect::Legend)
        } else {
            let strange = strange(Dialect::Map);
            let names_a_start = has('P') || legend.start.is_some();
            (strange == 0.0 || (names_a_start && has('#') && strange < 0.1)).then_some(Dialect::Map)
        }
    }

    pub fn not_recognised(&self, grid: &Grid) -> Finding {
        let strangers: Vec<_> = self
            .counts
            .keys()
            .copied()
            .filter(|&character| Meaning::of_symbol(character).is_none())
            .collect();
        let example = strangers.first().map_or(String::new(), char::to_string);
        let names = listed(strangers.iter().map(|character| quoted(&character.to_string())));
        let finding = Finding::unreadable(format!(
            "this text dialect is not recognised: nothing says what {names} stand for"
        ));
        let help = format!(
            "write a legend.toml beside it, with [characters] and a line such as {} = \"solid\" for each character",
            quoted(&example)
        );
        let first = (0..).zip(&grid.rows).find_map(|(row, line)| {
            let column = grid
                .characters(line)
                .position(|character| Meaning::of_symbol(character).is_none())?;
            grid.source(tilehop_core::Cell::new(column as i32, row))
        });
        Finding { source: first, ..finding.with_help(help) }
    }
}

/// Whether a line is a title or a remark, not a row: mostly letters, many different, few doubled.
fn reads_as_words(line: &str) -> bool {
    if line.len() > 400 {
        return false;
    }
    let mut letters: Vec<char> = line.chars().filter(|c| c.is_alphabetic()).collect();
    let (count, visible) = (letters.len(), line.chars().filter(|c| !c.is_whitespace()).count());
    let is_known =
        |dialect: Dialect| line.chars().all(|character| dialect.meaning(character).is_some());
    letters.sort_unstable();
    letters.dedup();
    let is_varied = letters.len() >= 3 && letters.len() * 4 >= count.min(40);
    is_varied
        && count * 2 >= visible
        && letters.iter().any(|c| c.is_lowercase())
        && ![Dialect::Map, Dialect::Counted, Dialect::Mario].into_iter().any(is_known)
}

/// Whether the start of a file is a level in any dialect, known or not, and not prose or a table.
pub(crate) fn looks_like_a_grid(head: &str) -> bool {
    if head.trim_start().starts_with("+++\n")
        || !matches!(counted(head), Ok(None))
        || super::numbers::looks_like_numbers(head)
    {
        return true;
    }
    let rows: Vec<_> = head.lines().filter(|line| !line.trim().is_empty()).collect();
    let repeats = |row: &str| {
        row.chars().zip(row.chars().skip(1)).filter(|(a, b)| a == b && *a != ' ').count()
    };
    let visible: usize = rows.iter().map(|row| row.chars().filter(|&c| c != ' ').count()).sum();
    let is_sheet =
        || Grid::of_characters(head.to_owned(), 0).is_ok_and(|grid| !grid.is_run_together());
    let prose = rows.iter().filter(|row| reads_as_words(row)).count();
    rows.len() >= 2
        && prose * 3 < rows.len()
        && (rows.iter().map(|row| repeats(row)).sum::<usize>() * 3 >= visible || is_sheet())
}

/// The grid of a file that opens with its number of rows and its number of columns.
pub(super) fn counted(text: &str) -> Result<Option<Grid>, Finding> {
    let is_number = |line: &str| !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_digit());
    let mut all = lines(text.trim_end_matches('\n'), text.len() - text.trim_start().len());
    let mut number = || {
        all.next()
            .map(|(row, line)| (row, line.trim()))
            .filter(|(_, line)| is_number(line) && line.len() < 30)
    };
    let (Some((top, height)), Some((_, width))) = (number(), number()) else { return Ok(None) };
    let [stated_rows, stated_columns] =
        [height, width].map(|number| number.parse().unwrap_or(u64::MAX));
    let body = all.skip_while(|(_, line)| line.is_empty());
    let found = body.clone().count() as u64;
    let matches_size = found == stated_rows
        && body.clone().any(|(_, line)| line.trim_end().len() as u64 == stated_columns);
    let like_the_first_two = |(_, line): (Row, &str)| {
        is_number(line.trim()) && [height.len(), width.len()].contains(&line.trim().len())
    };
    if found == 0 || (!matches_size && body.clone().any(like_the_first_two)) {
        return Ok(None);
    }
    let (columns, rows) = check_size("the level", stated_columns, stated_rows)?;
    let disagrees = |message: String, row: &Row| {
        let help = "the first line is the number of rows, and the second the number of columns";
        Finding::unreadable(message)
            .with_help(help)
            .with_source(Source::in_file(text, row.span.clone()))
    };
    let mut kept = Vec::new();
    for (row, line) in body {
        let length = line.trim_end().chars().count();
        if length > columns as usize {
            return Err(disagrees(
                format!("the file says {columns} columns, but this row has {length}"),
                &row,
            ));
        }
        if kept.len() < rows as usize {
            kept.push(Row { span: row.span.start..row.span.start + line.trim_end().len(), ..row });
        } else if length > 0 {
            return Err(disagrees(format!("the file says {rows} rows, but it has {found}"), &top));
        }
    }
    if kept.len() < rows as usize {
        return Err(disagrees(format!("the file says {rows} rows, but it has {found}"), &top));
    }
    Ok(Some(Grid {
        text: text.to_owned(),
        rows: kept,
        separator: Separator::None,
        stated_width: Some(columns as usize),
    }))
}
