//! A grid of characters, once its dialect is known.

use std::collections::HashMap;
use std::sync::Arc;

use tilehop_core::Cell;

use super::dialect::{Census, Dialect, other_case};
use super::{Read, foreign};
use crate::assumption::{Assumption, AssumptionKind as Kind};
use crate::draft::{Draft, Starts};
use crate::finding::{Code, Finding, quoted};
use crate::grid::Grid;
use crate::header::Header;
use crate::inventory::{Entry, Key, Table};
use crate::legend::Legend;
use crate::level::LayerSummary;
use crate::meaning::Meaning;

/// The places where a character's meaning is looked up, in order.
struct Alphabet<'a> {
    header: &'a HashMap<char, Meaning>,
    legend: &'a Legend,
    /// Whether the legend may only add characters, as one found near a map with a header.
    legend_adds_only: bool,
    dialect: Dialect,
}

impl Alphabet<'_> {
    /// A character's meaning, and the legend that gave it if one did.
    fn look_up(&self, character: char) -> Option<(Meaning, Option<&str>)> {
        let cases_agree = matches!(self.dialect, Dialect::Map | Dialect::Legend);
        let find = |table: &HashMap<char, Meaning>| {
            table
                .get(&character)
                .or(table.get(&other_case(character)).filter(|_| cases_agree))
                .copied()
        };
        let header = find(self.header).map(|meaning| (meaning, Some("the header")));
        let legend =
            find(&self.legend.characters).map(|meaning| (meaning, Some(self.legend.name.as_str())));
        let built_in = self.dialect.meaning_in_any_case(character).map(|meaning| (meaning, None));
        if self.legend_adds_only {
            header.or(built_in).or(legend)
        } else {
            header.or(legend).or(built_in)
        }
    }
}

pub(super) fn read(
    grid: Grid,
    census: &Census,
    dialect: Dialect,
    header: Option<Header>,
    legend: &Legend,
) -> Result<Read, Finding> {
    let size = grid.size()?;
    let legend_adds_only = header.is_some() && legend.found;
    let header = header.unwrap_or_default();
    let alphabet = Alphabet { header: &header.legend, legend, legend_adds_only, dialect };
    let (start_rule, name) = match dialect {
        Dialect::Map => (Starts::Demanded, "a Tilehop map"),
        Dialect::Counted => (Starts::Guessed, "counted, by the numbers on its first two lines"),
        Dialect::Mario => (Starts::GuessedLow, "a Mario research level, by its characters"),
        Dialect::Legend => (Starts::Guessed, "characters with a legend"),
    };
    let mut draft = Draft::new(size, start_rule);
    (draft.settings, draft.travellers) = (header.settings, header.travellers);
    draft.objects = header.objects;
    (draft.legend_adds_only, draft.is_foreign) = (legend_adds_only, dialect != Dialect::Map);
    draft.report.note(format!("dialect: {name}"));
    header.faults.into_iter().for_each(|fault| draft.report.add(fault));
    let first_cells = fill(&mut draft, &grid, census, &alphabet);
    for (&character, &count) in &census.counts {
        explain(&mut draft, &alphabet, (character, count), first_cells(character));
    }
    let air = census.counts.keys().filter(|&&character| {
        alphabet.look_up(character).is_some_and(|found| found.0 == Meaning::AIR)
    });
    let air = air.copied().max_by_key(|&character| (character != ' ', census.count(character)));
    let air = if dialect == Dialect::Mario { Some('-') } else { air };
    if air.is_some_and(|air| air != ' ')
        && dialect != Dialect::Counted
        && census.captions.is_empty()
    {
        grid.report_ragged_rows(&mut draft.report);
    }
    let first_built_in = |character: char| {
        first_cells(character).filter(|_| !legend.characters.contains_key(&character))
    };
    match dialect {
        Dialect::Counted => foreign::counted(&mut draft, &first_built_in),
        Dialect::Mario => foreign::mario(&mut draft, &first_built_in, legend),
        Dialect::Map | Dialect::Legend => {}
    }
    let cells = census
        .counts
        .iter()
        .filter(|&(&character, _)| character != ' ' && Some(character) != air)
        .map(|(_, count)| count)
        .sum();
    draft.locator.grid = Some(Arc::new(grid));
    Ok((LayerSummary { level: None, name: None, width: size.0, height: size.1, cells }, Ok(draft)))
}

/// Says what a character of the grid is taken for, and what may be wrong with that.
fn explain(
    draft: &mut Draft,
    alphabet: &Alphabet,
    (character, count): (char, u64),
    first: Option<Cell>,
) {
    let found = alphabet.look_up(character);
    if alphabet.legend.is_drafted && alphabet.dialect != Dialect::Map {
        let is_known = found.is_some_and(|(_, by)| {
            by.is_some() || !foreign::is_guessed(alphabet.dialect, character)
        });
        let why = is_known.then_some("as is usual in this kind of file");
        let (key, meaning) =
            (Key(Table::Characters, character.into()), found.unwrap_or_default().0);
        draft.report.entries.push(Entry::in_text(key, count, meaning, why));
    }
    let Some((meaning, Some(by))) = found else { return };
    let name = quoted(&character.to_string());
    draft.report.note(format!("{meaning}: {name}, by {by}"));
    if meaning.unmodelled {
        let played = Meaning { unmodelled: false, ..meaning };
        let message = format!("{name} is played as {played}, but does more in its own game");
        let help = "give it a plain meaning in the legend if that is enough";
        draft.report.assume(&Assumption::new(Kind::Meaning, message, help).not_modelled(), first);
    }
    // The manual's letters are capitals, but for the coin's. Their other case is free to take.
    let is_built_in = character.is_ascii_uppercase() != character.eq_ignore_ascii_case(&'o');
    let is_given = alphabet.header.contains_key(&character)
        || alphabet.legend.characters.contains_key(&character);
    let is_ours = alphabet.dialect == Dialect::Map && character.is_ascii_alphabetic();
    let usual = Meaning::of_symbol(character).filter(|_| is_ours && (is_built_in || !is_given));
    if let Some(usual) = usual.filter(|&usual| usual != meaning) {
        let message = format!("{name} is \"{meaning}\" by {by}, in place of the built-in {usual}");
        let help = format!(
            "a letter counts in both cases: take a free one, such as A, or add {name} = \"{usual}\""
        );
        let finding = Finding::new(Code::Ignored, message).with_help(help);
        draft.report.add(Finding { cell: first, ..finding });
    }
}

/// Puts every character's meaning in the draft. Returns where each ASCII character first occurs.
fn fill(
    draft: &mut Draft,
    grid: &Grid,
    census: &Census,
    alphabet: &Alphabet,
) -> impl Fn(char) -> Option<Cell> + use<> {
    let meaning = |character: char| alphabet.look_up(character).map(|found| found.0);
    let ascii: Vec<_> = (0..128u8).map(|byte| meaning(byte.into())).collect();
    let (mut first, mut last) = ([None; 128], (' ', meaning(' ')));
    for (number, row) in grid.rows.iter().enumerate() {
        let stranger = || grid.characters(row).position(|character| meaning(character).is_none());
        if let Some(column) = census.captions.contains(&number).then(stranger).flatten() {
            let message = format!(
                "{} looks like a title or a remark, not a row of the level",
                quoted(grid.content(row).trim())
            );
            let help = "remove the line; a .map keeps its name and comments in a header between two +++ lines";
            let finding = Finding::new(Code::UnknownTile, message)
                .with_help(help)
                .with_cell(Cell::new(column as i32, number as i32));
            draft.report.add(finding.with_source(grid.source_of(row, row.span.clone())));
            continue;
        }
        for (column, character) in (0..).zip(grid.characters(row)) {
            let cell = Cell::new(column, number as i32);
            if let Some(first) = first.get_mut(character as usize) {
                first.get_or_insert(cell);
            }
            if !character.is_ascii() && last.0 != character {
                last = (character, meaning(character));
            }
            match ascii.get(character as usize).unwrap_or(&last.1) {
                Some(meaning) => draft.put(cell, meaning),
                None => draft.report.add_with(Code::UnknownTile, || {
                    unknown_tile(character, alphabet.dialect).with_cell(cell)
                }),
            }
        }
    }
    move |character| *first.get(character as usize)?
}

fn unknown_tile(character: char, dialect: Dialect) -> Finding {
    let name = quoted(&character.to_string());
    let table =
        if dialect == Dialect::Map { "[legend] in the header" } else { "[characters] in a legend" };
    let (shown, help) = match character {
        '\t' => ("a tab".to_owned(), "use one character for each cell".to_owned()),
        _ if !character.is_ascii_graphic() && !character.is_alphanumeric() => (
            format!("{name} (U+{:04X})", u32::from(character)),
            format!("replace it, or give it a meaning under {table}"),
        ),
        _ => (
            name.clone(),
            format!("replace it, or give it a meaning under {table}: {name} = \"solid\""),
        ),
    };
    Finding::new(Code::UnknownTile, format!("{shown} is not a tile")).with_help(help)
}
