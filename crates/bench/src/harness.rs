//! Which benchmarks run, and how their figures are printed.

use std::fmt;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::Serialize;

/// Times Tilehop, beside other engines where they do the same job.
#[derive(clap::Parser)]
#[command(name = "cargo xtask bench")]
pub struct Arguments {
    /// Runs only the benchmarks whose names contain one of these. A folder is taken as --levels.
    #[arg(value_name = "NAME")]
    filters: Vec<String>,
    /// Times the solver on the levels in this folder, instead of generated ones.
    #[arg(long, value_name = "DIR")]
    levels: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// One run of the benchmarks.
pub struct Bench {
    arguments: Arguments,
    rows: Vec<Row>,
}

impl Bench {
    pub fn new(mut arguments: Arguments) -> Result<Self> {
        if let Some(at) = arguments.filters.iter().position(|name| Path::new(name).is_dir()) {
            ensure!(arguments.levels.is_none(), "give one folder of levels, not two");
            arguments.levels = Some(arguments.filters.remove(at).into());
        }
        let bench = Self { arguments, rows: Vec::new() };
        if let Some(folder) = bench.levels() {
            ensure!(folder.exists(), "{} does not exist", folder.display());
        }
        Ok(bench)
    }

    /// Whether the benchmark with this name is to run.
    pub fn wants(&self, name: &str) -> bool {
        let filters = &self.arguments.filters;
        filters.is_empty() || filters.iter().any(|filter| name.contains(filter))
    }

    /// The folder of levels to use instead of generated ones.
    pub fn levels(&self) -> Option<&Path> {
        self.arguments.levels.as_deref()
    }

    /// Takes a figure, and shows it at once.
    pub fn report(&mut self, row: Row) {
        // A reader that has gone away is found when the run ends.
        let _ = match self.arguments.format {
            Format::Text => writeln!(stdout(), "{row}"),
            Format::Json => writeln!(std::io::stderr(), "{row}"),
        };
        self.rows.push(row);
    }

    pub fn finish(self) -> Result<()> {
        if self.rows.is_empty() {
            bail!("no benchmark's name contains {}", self.arguments.filters.join(" or "));
        }
        if self.arguments.format == Format::Json {
            writeln!(stdout(), "{}", serde_json::to_string_pretty(&self.rows)?)?;
        }
        Ok(())
    }
}

/// One figure.
#[derive(Serialize)]
pub struct Row {
    name: String,
    ours_ns: f64,
    baseline: Option<String>,
    baseline_ns: Option<f64>,
    peak_bytes: Option<usize>,
    note: Option<String>,
}

impl Row {
    pub fn new(name: impl Into<String>, ours_ns: f64) -> Self {
        let name = name.into();
        Self { name, ours_ns, baseline: None, baseline_ns: None, peak_bytes: None, note: None }
    }

    /// Adds what it is compared with, measured in the same run.
    pub fn against(self, baseline: impl Into<String>, ns: f64) -> Self {
        Self { baseline: Some(baseline.into()), baseline_ns: Some(ns), ..self }
    }

    /// Adds the most heap bytes that the work held.
    pub fn memory(self, bytes: usize) -> Self {
        Self { peak_bytes: Some(bytes), ..self }
    }

    /// Adds a few words, such as what was counted or the worst case.
    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<26}{:>10}", self.name, duration(self.ours_ns))?;
        if let (Some(baseline), Some(ns)) = (&self.baseline, self.baseline_ns) {
            let (ratio, how) = match ns / self.ours_ns {
                ratio if ratio >= 1.0 => (ratio, "as fast as"),
                ratio => (1.0 / ratio, "as long as"),
            };
            let decimals = if ratio < 10.0 { 2 } else { usize::from(ratio < 100.0) };
            write!(f, "  {ratio:.decimals$}× {how} {baseline} ({})", duration(ns))?;
        }
        if let Some(bytes) = self.peak_bytes {
            write!(f, "  {:.1} MB", bytes as f64 / 1e6)?;
        }
        self.note.iter().try_for_each(|note| write!(f, "  [{note}]"))
    }
}

/// Nanoseconds in the unit that suits them.
pub fn duration(ns: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| ns >= size).unwrap_or((1.0, "ns"));
    let decimals = if ns < 10.0 * size { 2 } else { 1 };
    format!("{:.decimals$} {unit}", ns / size)
}
