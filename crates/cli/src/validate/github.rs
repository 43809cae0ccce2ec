//! `--format github`: workflow commands, which a pull request shows beside the level's lines.

use std::fmt;

use tilehop_formats::{Severity, Source};

use crate::checked::{Checked, Name, Verdict};
use crate::output::printable;

pub struct Annotation<'a> {
    severity: Severity,
    pub name: &'a Name,
    pub source: Option<&'a Source>,
    pub title: &'a str,
    pub lines: Vec<String>,
}

/// GitHub shows the first ten of each severity, so the order matters. Every level's first
/// annotation comes before any level's second, and among those the worst verdict leads.
/// `laxness` says why `--strict` fails a level.
pub fn worst_first(
    levels: &[Checked],
    laxness: impl Fn(&Checked) -> Option<&'static str>,
) -> Vec<Annotation<'_>> {
    let mut all: Vec<((u8, usize, Verdict), Annotation<'_>)> = Vec::new();
    for level in levels {
        let mut counts = [0; 3];
        for annotation in of_level(level, laxness(level)) {
            let rank = annotation.rank();
            counts[usize::from(rank)] += 1;
            all.push(((rank, counts[usize::from(rank)], level.verdict), annotation));
        }
    }
    all.sort_by_key(|it| it.0);
    all.into_iter().map(|it| it.1).collect()
}

fn of_level<'a>(level: &'a Checked, laxness: Option<&str>) -> Vec<Annotation<'a>> {
    let new = |severity, title, lines| Annotation {
        severity,
        name: &level.name,
        source: None,
        title,
        lines,
    };
    let mut all = Vec::new();
    all.extend(level.reason.iter().map(|it| new(Severity::Warning, "undecided", vec![it.clone()])));
    for finding in &level.findings {
        let place = finding.unsaid_place().map(|place| format!(" ({place})")).unwrap_or_default();
        let lines = [format!("{}{place}", finding.message)].into_iter().chain(finding.help.clone());
        let annotation = new(finding.severity, finding.code, lines.collect());
        all.push(Annotation { source: finding.source.as_ref(), ..annotation });
    }
    // The guesses are among the findings.
    for one in level.assumes.iter().filter(|it| !it.is_guess) {
        all.push(new(Severity::Note, "assumes", vec![one.message.clone(), one.help.clone()]));
    }
    all.extend(laxness.map(|why| new(Severity::Error, "strict", vec![why.to_owned()])));
    all
}

impl Annotation<'_> {
    fn rank(&self) -> u8 {
        match self.severity {
            Severity::Error => 0,
            Severity::Warning => 1,
            Severity::Note => 2,
        }
    }

    pub fn command(&self) -> &'static str {
        ["error", "warning", "notice"][usize::from(self.rank())]
    }
}

impl fmt::Display for Annotation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, source, title, lines, .. } = self;
        let file = property(name.file.trim_start_matches("./"));
        let place = source.map(|at| format!(",line={},col={}", at.line, at.column));
        let level = name.level.as_ref().map(|level| format!("{}: ", data(level)));
        let (place, level) = (place.unwrap_or_default(), level.unwrap_or_default());
        let message = lines.iter().map(|line| data(line)).collect::<Vec<_>>().join("%0A");
        write!(f, "::{} file={file}{place},title={title}::{level}{message}", self.command())
    }
}

/// A user's text stays on its line, and so cannot start a command of its own.
fn data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
