//! The page that GitHub shows for a step, which has room for what its annotations do not.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::github::Annotation;
use crate::checked::{Checked, summary};
use crate::output::printable;
use crate::{Error, Result};

/// GitHub drops a summary of more than 1 MiB whole.
const MOST_BYTES: usize = 900_000;

/// Adds to the step's summary, if this is a step of a workflow.
pub fn append(levels: &[Checked], annotations: &[Annotation<'_>]) -> Result<()> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|it| !it.is_empty()) else {
        return Ok(());
    };
    let file = File::options().append(true).create(true).open(&path);
    file.and_then(|mut file| file.write_all(page(levels, annotations).as_bytes()))
        .map_err(Error::writing(Path::new(&path)))
}

fn page(levels: &[Checked], annotations: &[Annotation<'_>]) -> String {
    let mut page = format!("### {}\n", summary(levels));
    if !annotations.is_empty() {
        page += "\n| | level | what |\n|---|---|---|\n";
    }
    for (nth, it) in annotations.iter().enumerate() {
        let line = it.source.map(|at| format!(":{}", at.line)).unwrap_or_default();
        let (level, what) = (plain(&format!("{}{line}", it.name)), plain(&it.lines.join("; ")));
        let row = format!("| {} | {level} | `{}`: {what} |\n", it.command(), it.title);
        if page.len() + row.len() > MOST_BYTES {
            return page
                + &format!("\nAnd {} more, which are in the log.\n", annotations.len() - nth);
        }
        page += &row;
    }
    page + "\n"
}

/// A user's text is neither Markdown nor HTML.
fn plain(text: &str) -> String {
    let escape = |it: char| ["\\".repeat(r"\`*_[]<>|&~$".contains(it).into()), it.into()].concat();
    printable(text).chars().map(escape).collect()
}
