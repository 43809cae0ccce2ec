//! Findings as text, in the manner of rustc.

use std::collections::HashMap;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use tilehop_formats::{Severity, Source};

use crate::checked::Name;
use crate::finding::{Finding, PICKUP_UNREACHABLE, SKIP};
use crate::output::{count, is_control, printable, shown, some_of};

/// A sealed room of coins is one mistake, so after this many the rest are listed in short.
const PICKUPS_SHOWN: usize = 5;

/// Each finding as a paragraph that ends in an empty line.
pub fn findings<'a>(
    name: &Name,
    findings: impl IntoIterator<Item = &'a Finding>,
    colour: bool,
) -> Vec<String> {
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() }.term_width(100);
    let (mut paragraphs, mut rest) = (Vec::new(), Vec::new());
    let mut seen = HashMap::<_, usize>::new();
    for finding in findings {
        let nth = *seen.entry(finding.code).and_modify(|seen| *seen += 1).or_default();
        if finding.code == PICKUP_UNREACHABLE && nth >= PICKUPS_SHOWN {
            rest.push(finding);
        } else {
            let text = renderer.render(&[group(name, finding)]) + "\n";
            paragraphs.push(with_true_column(text, name, finding.source.as_ref()));
        }
    }
    if let Some(&first) = rest.first() {
        let total = rest.iter().map(|finding| finding.count).sum();
        let each = rest.iter().flat_map(|finding| std::iter::repeat_n(finding, finding.count));
        let places = each.map(|finding| finding.place.clone().unwrap_or_default());
        let message = format!("{} cannot be reached", count(total, "more pickup"));
        let summary = Finding { message, help: None, repair: None, source: None, ..first.clone() };
        let list = Level::NOTE.message(printable(&some_of(places)));
        paragraphs.push(renderer.render(&[group(name, &summary).element(list)]) + "\n");
    }
    paragraphs
}

fn group(name: &Name, finding: &Finding) -> Group<'static> {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title =
        Group::with_title(level.primary_title(printable(&finding.message)).id(finding.code));
    let placed = match &finding.source {
        None => title.element(Origin::path(name.to_string())),
        Some(source) => {
            let ((text, span), place) = (row_of(source), finding.place.as_deref().map(printable));
            let row = Snippet::source(text).line_start(source.line as usize);
            let row = row.path(shown(name.file.as_ref()));
            title.element(row.annotation(AnnotationKind::Primary.span(span).label(place)))
        }
    };
    let does = if finding.code == SKIP { "makes the skip" } else { "walks into it" };
    let replay = finding.replay.iter().map(|path| format!("{} {does}", shown(path)));
    let repair = finding
        .repair
        .iter()
        .map(|command| format!("`{command}` looks for a small change that mends it"));
    placed
        .elements(replay.map(|note| Level::NOTE.message(note)))
        .elements(finding.help.iter().map(|help| Level::HELP.message(printable(help))))
        .elements(repair.map(|help| Level::HELP.message(help)))
}

/// Only a part of a long line is kept, and the renderer counts columns from where that starts.
fn with_true_column(text: String, name: &Name, source: Option<&Source>) -> String {
    let Some(source) = source else { return text };
    let place = |column: usize| format!("{}:{}:{column}\n", shown(name.file.as_ref()), source.line);
    let counted = source.text.char_indices().take_while(|&(at, _)| at < source.span.start).count();
    text.replacen(&place(counted + 1), &place(source.column as usize), 1)
}

/// The line with each control character replaced by one other, so that columns still line up.
fn row_of(source: &Source) -> (String, Range<usize>) {
    let safe = |character| match character {
        '\t' => character,
        _ if is_control(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    let moved = |end: usize| -> usize {
        let before = source.text.char_indices().take_while(|&(at, _)| at < end);
        before.map(|(_, character)| safe(character).len_utf8()).sum()
    };
    (source.text.chars().map(safe).collect(), moved(source.span.start)..moved(source.span.end))
}
