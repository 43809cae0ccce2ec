//! What a verdict assumes, as every command prints it.

pub use tilehop_report::assumes::Assumed;

use crate::output::Output;

/// More than this are left to JSON and the report.
const MOST_PRINTED: usize = 12;

/// One a line, under a verdict that is indented by `indent`.
pub fn print(all: &[Assumed], indent: usize, out: &mut Output<'_>) {
    for one in all.iter().take(MOST_PRINTED) {
        out.line(format_args!("{:indent$}assumes[{}]: {}", "", one.kind, one.sentence()));
    }
    if let Some(more) = all.len().checked_sub(MOST_PRINTED).filter(|&more| more > 0) {
        out.line(format_args!("{:indent$}and {more} more; --format json lists all", ""));
    }
}
