//! A `.map` that can be changed a cell or a key at a time. Its header keeps its comments.

mod header;
mod resize;

use std::collections::HashMap;
use std::fmt;

use tilehop_core::Cell;
use tilehop_formats::{Level, Loader, Paint};
use toml_edit::DocumentMut;

use crate::Refusal;
pub use header::{Table, table_of};

/// Each stroke reads the whole level again, and past this that is too slow to draw with.
pub const MOST_CELLS: usize = 1_000_000;

/// The name that the level has in messages.
pub const FILE: &str = "level.map";

#[derive(Clone, Debug)]
pub struct Sheet {
    header: DocumentMut,
    /// What the header's own characters mean.
    legend: HashMap<char, Paint>,
    /// All of one length, and never empty.
    rows: Vec<Vec<char>>,
}

/// Reads the text of a `.map` as the command would.
pub fn read(text: &str) -> Level {
    let file = Loader::default().load_text(FILE, text).expect("no level is asked for by name");
    file.levels.into_iter().next().unwrap_or_default()
}

impl Sheet {
    /// The text of a level. One in another format, or written in a way that a sheet would not keep,
    /// is converted.
    pub fn open(text: &str) -> Result<Self, Refusal> {
        let level = read(text);
        check_size(level.size.0 as usize, level.size.1 as usize)?;
        // What was saved from here reopens, whatever is wrong in its header.
        let is_kept = |own: String| own == text || is_same(&read(&own), &level);
        match Self::split(text).filter(|sheet| is_kept(sheet.to_string())) {
            Some(sheet) => Ok(sheet),
            None => Self::of(&level),
        }
    }

    /// A level that any reader read, without its own art.
    pub fn of(level: &Level) -> Result<Self, Refusal> {
        check_size(level.size.0 as usize, level.size.1 as usize)?;
        let text = level.to_map().map_err(|finding| finding.to_string())?;
        Self::split(&text).ok_or_else(|| "this level cannot be written as a .map".to_owned())
    }

    /// None if it has no grid, or a header that is not TOML.
    pub fn split(text: &str) -> Option<Self> {
        let mut lines = text.lines().skip_while(|line| line.trim().is_empty()).peekable();
        let mut header = String::new();
        if lines.next_if(|line| line.trim() == "+++").is_some() {
            let own = lines.by_ref().take_while(|line| line.trim() != "+++");
            header.extend(own.flat_map(|line| [line, "\n"]));
        }
        let air = |symbol| if symbol == ' ' { '.' } else { symbol };
        let rows = lines.skip_while(|line| line.trim().is_empty());
        let mut rows: Vec<Vec<_>> =
            rows.map(|it| it.trim_end().chars().map(air).collect()).collect();
        rows.truncate(rows.iter().rposition(|row| !row.is_empty())? + 1);
        let width = rows.iter().map(Vec::len).max()?;
        check_size(width, rows.len()).ok()?;
        rows.iter_mut().for_each(|row| row.resize(width, '.'));
        let header = header::parse(&header)?;
        Some(Self { legend: header::legend(&header), header, rows })
    }

    /// Columns and rows.
    pub fn size(&self) -> (i32, i32) {
        (self.rows[0].len() as i32, self.rows.len() as i32)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.size().0).contains(&cell.column) && (0..self.size().1).contains(&cell.row)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (columns, rows) = self.size();
        (0..rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(column, row)))
    }

    /// None outside the map, and for a character that means nothing.
    pub fn paint_at(&self, cell: Cell) -> Option<Paint> {
        self.contains(cell)
            .then(|| self.meaning(self.rows[cell.row as usize][cell.column as usize]))?
    }

    pub fn start(&self) -> Option<Cell> {
        self.cells().find(|&cell| self.paint_at(cell).is_some_and(Paint::is_start))
    }

    /// A level has one start: painting it moves it, and nothing is painted over it.
    pub fn paint(&mut self, cell: Cell, paint: Paint) {
        if !self.contains(cell) {
            return;
        }
        if paint.is_start() {
            while let Some(old) = self.start() {
                self.put(old, Paint::default());
            }
        }
        if !self.paint_at(cell).is_some_and(Paint::is_start) {
            self.put(cell, paint);
        }
    }

    fn put(&mut self, cell: Cell, paint: Paint) {
        self.rows[cell.row as usize][cell.column as usize] = self.symbol(paint);
    }

    fn meaning(&self, symbol: char) -> Option<Paint> {
        let cases = [symbol, symbol.to_ascii_uppercase(), symbol.to_ascii_lowercase()];
        cases
            .iter()
            .find_map(|it| self.legend.get(it).copied())
            .or_else(|| Paint::of_symbol(symbol))
    }

    /// The character for `paint`. The header's legend gains one if there is none.
    fn symbol(&mut self, paint: Paint) -> char {
        let own = self.legend.iter().filter(|entry| *entry.1 == paint).map(|entry| *entry.0).min();
        let standard = Some(paint.nearest_symbol()).filter(|&it| self.meaning(it) == Some(paint));
        standard.or(own).unwrap_or_else(|| {
            let mut spare = "ABFLMNQRTUVWXYZ123456789$%@<>_|".chars().chain('\u{4E00}'..);
            let symbol = spare.find(|&it| self.meaning(it).is_none()).expect("there are a million");
            self.legend.insert(symbol, paint);
            self.name_symbol(symbol, paint);
            symbol
        })
    }
}

fn check_size(columns: usize, rows: usize) -> Result<(), Refusal> {
    if columns.saturating_mul(rows) > MOST_CELLS {
        return Err(format!(
            "{columns} by {rows} is too large to edit here: the most is a million cells"
        ));
    }
    Ok(())
}

/// Whether two readings play alike. A level with errors may be opened to be mended, if it has a grid.
pub fn is_same(one: &Level, other: &Level) -> bool {
    match (&one.world, &other.world) {
        (Some(a), Some(b)) => {
            let rules = |it: &tilehop_core::World| (it.stage().checksum(), it.tuning().checksum());
            rules(a) == rules(b)
                && a.stage().not_modelled() == b.stage().not_modelled()
                && a.stage().requirements() == b.stage().requirements()
                && one.allow == other.allow
        }
        (None, None) => one.size == other.size && one.size != (0, 0),
        _ => false,
    }
}

/// The text of the file.
impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+++\n{}+++\n", self.header.to_string().trim_start_matches('\n'))?;
        self.rows.iter().try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
    }
}
