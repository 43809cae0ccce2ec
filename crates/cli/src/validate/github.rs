//! `--format github`: workflow commands, which a pull request shows beside the level's lines.

use tilehop_formats::{Severity, Source};

use crate::checked::{Checked, Name};
use crate::output::{Output, printable};

/// `laxness` is why `--strict` fails it.
pub fn print(level: &Checked, laxness: Option<&str>, out: &mut Output<'_>) {
    for finding in &level.findings {
        let command = match finding.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "notice",
        };
        let place = finding.unsaid_place().map(|place| format!(" ({place})")).unwrap_or_default();
        let first = format!("{}{place}", finding.message);
        let lines = [Some(&first), finding.help.as_ref()].into_iter().flatten();
        let message = lines.map(|line| data(line)).collect::<Vec<_>>().join("%0A");
        out.line(annotation(command, &level.name, finding.source.as_ref(), finding.code, &message));
    }
    // The guesses are among the findings.
    for one in level.assumes.iter().filter(|it| !it.is_guess) {
        let message = format!("{}%0A{}", data(&one.message), data(&one.help));
        out.line(annotation("notice", &level.name, None, "assumes", &message));
    }
    laxness.iter().for_each(|why| out.line(annotation("error", &level.name, None, "strict", why)));
    if let Some(reason) = &level.reason {
        out.line(annotation("warning", &level.name, None, "undecided", &data(reason)));
    }
}

fn annotation(
    command: &str,
    name: &Name,
    at: Option<&Source>,
    title: &str,
    message: &str,
) -> String {
    let file = property(name.file.trim_start_matches("./"));
    let place = at.map(|at| format!(",line={},col={}", at.line, at.column)).unwrap_or_default();
    let level = name.level.as_ref().map(|level| format!("{}: ", data(level))).unwrap_or_default();
    format!("::{command} file={file}{place},title={title}::{level}{message}")
}

/// A user's text stays on its line, and so cannot start a command of its own.
fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
