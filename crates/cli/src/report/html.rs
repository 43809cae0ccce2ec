//! `index.html`: one page with no script, worst levels first.

use std::cmp::Reverse;
use std::path::Path;

use tilehop_formats::Severity;

use crate::Outcome;
use crate::assumes::Assumed;
use crate::checked::{Checked, summary};
use crate::finding::Finding;
use crate::output::printable;

/// More findings than this on one level are folded away.
const UNFOLDED: usize = 12;

pub fn page(levels: &[Checked], has_rules: bool) -> String {
    let mut sorted: Vec<&Checked> = levels.iter().collect();
    sorted.sort_by_key(|level| {
        let counts = [Severity::Error, Severity::Warning].map(|severity| level.count(severity));
        let failed = (Outcome::of_level(level, false) == Outcome::Failed).then_some(level.verdict);
        (Reverse(Outcome::of_level(level, false)), failed, Reverse(counts))
    });
    let rows: String = sorted.iter().enumerate().map(|(at, level)| row(at, level)).collect();
    let sections: String =
        sorted.iter().enumerate().map(|(at, level)| section(at, level)).collect();
    let replays = match has_rules {
        true => "These replays play only under the game's own rules.",
        false => {
            "To watch a replay: <code>tilehop-minifb LEVEL --replay FILE</code>, with the same tuning."
        }
    };
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'; object-src 'none'">
<title>Tilehop report</title>
<style>
{style}</style>
<h1>Tilehop report</h1>
<p>{summary}</p>
<table>
<tr><th>Verdict<th>Level<th class="number">Errors<th class="number">Warnings
{rows}</table>
<p class="quiet">{replays}</p>
{sections}</html>
"#,
        style = include_str!("style.css"),
        summary = summary(levels),
    )
}

fn row(at: usize, level: &Checked) -> String {
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|kind| level.count(kind));
    format!(
        "<tr><td>{}<td><a href=\"#level-{at}\">{}</a><td class=\"number\">{errors}<td class=\"number\">{warnings}\n",
        badge(level),
        text(&level.name.to_string()),
    )
}

fn section(at: usize, level: &Checked) -> String {
    let name = text(&level.name.to_string());
    let mut html = format!("<section id=\"level-{at}\">\n<h2>{} {name}</h2>\n", badge(level));
    let facts = [
        level.title.as_deref().map(|title| format!("<b>{}</b>", text(title))),
        level.size.map(|(width, height)| format!("{width}×{height}")),
        Some(text(&level.details())).filter(|details| !details.is_empty()),
        level.replay.as_deref().map(|path| format!("<a href=\"{}\">winning replay</a>", url(path))),
    ];
    html += &format!("<p>{}</p>\n", facts.into_iter().flatten().collect::<Vec<_>>().join(" · "));
    if let Some(url) = level.picture.as_deref().map(url) {
        html += &format!(
            "<p class=\"quiet\"><input type=\"checkbox\" id=\"large-{at}\"> <label for=\"large-{at}\">Enlarge the picture</label> · <a href=\"{url}\">open it</a></p>\n\
             <div class=\"picture\"><label for=\"large-{at}\"><img src=\"{url}\" alt=\"The map of {name}\"></label></div>\n"
        );
    }
    if !level.assumes.is_empty() {
        let item = |one: &Assumed| {
            let (kind, sentence, help) = (one.kind, text(&one.sentence()), text(&one.help));
            format!(
                "<li><b class=\"note\">assumes[{kind}]</b> {sentence}<br><span class=\"quiet\">{help}</span>\n"
            )
        };
        html += &format!("<ul>\n{}</ul>\n", level.assumes.iter().map(item).collect::<String>());
    }
    let is_assumed = |it: &&Finding| level.assumes.iter().any(|one| one.message == it.message);
    let mut findings: Vec<&Finding> = level.findings.iter().filter(|it| !is_assumed(it)).collect();
    findings.sort_by_key(|finding| finding.severity);
    let list = |findings: &[&Finding]| -> String {
        format!("<ul>\n{}</ul>\n", findings.iter().map(|finding| item(finding)).collect::<String>())
    };
    let (first, rest) = findings.split_at(findings.len().min(UNFOLDED));
    if !first.is_empty() {
        html += &list(first);
    }
    if !rest.is_empty() {
        html +=
            &format!("<details><summary>{} more</summary>\n{}</details>\n", rest.len(), list(rest));
    }
    html + "</section>\n"
}

fn item(finding: &Finding) -> String {
    let (severity, message) = (finding.severity.as_str(), text(&finding.message));
    let mut html =
        format!("<li><b class=\"{severity}\">{severity}[{}]</b> {message}", finding.code);
    match (finding.unsaid_place(), &finding.source) {
        (Some(place), _) => html += &format!(" ({})", text(place)),
        (_, Some(source)) if finding.place.is_none() => html += &format!(" (line {})", source.line),
        _ => {}
    }
    if let Some(replay) = &finding.replay {
        html += &format!(" · <a href=\"{}\">replay</a>", url(replay));
    }
    if let Some(help) = &finding.help {
        html += &format!("<br><span class=\"quiet\">{}</span>", text(help));
    }
    if let Some(command) = finding.repair.as_deref().map(text) {
        html += &format!("<br><code>{command}</code> looks for a small change that mends it.");
    }
    html + "\n"
}

fn badge(level: &Checked) -> String {
    let class = match Outcome::of_level(level, false) {
        Outcome::Failed => "error",
        Outcome::Undecided => "warning",
        Outcome::Passed => "passed",
    };
    format!("<span class=\"badge {class}\">{}</span>", level.verdict)
}

/// A user's text, for an element or a quoted attribute.
fn text(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

/// The address of a file that lies beside the page.
fn url(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes().iter();
    name.map(|&byte| match byte {
        b'-' | b'.' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    })
    .collect()
}
