//! `--format json`. Scripts rely on these fields: add to them, but change none.

use std::borrow::Cow;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;
use tilehop_solver::Check;

use crate::assumes::Assumed;
use crate::checked::{Checked, Name, Verdict};

#[derive(Serialize)]
pub struct Document<'a> {
    version: u32,
    levels: Vec<Level<'a>>,
}

#[derive(Serialize)]
struct Level<'a> {
    #[serde(flatten)]
    name: &'a Name,
    width: Option<u32>,
    height: Option<u32>,
    verdict: Verdict,
    reason: Option<&'a str>,
    closest: Option<serde_json::Value>,
    assumes: &'a [Assumed],
    replay: Option<Cow<'a, str>>,
    picture: Option<Cow<'a, str>>,
    ticks: Option<u32>,
    seconds: f64,
    checks: Checks,
    findings: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Checks {
    pickups: &'static str,
    soft_locks: &'static str,
    timing: &'static str,
    requirements: &'static str,
}

#[derive(Serialize)]
struct Finding<'a> {
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    help: Option<&'a str>,
    column: Option<i32>,
    row: Option<i32>,
    line: Option<u32>,
    replay: Option<Cow<'a, str>>,
}

impl<'a> Document<'a> {
    pub fn of(levels: &'a [Checked]) -> Self {
        Self { version: 1, levels: levels.iter().map(level).collect() }
    }
}

fn level(level: &Checked) -> Level<'_> {
    Level {
        name: &level.name,
        width: level.size.map(|(width, _)| width),
        height: level.size.map(|(_, height)| height),
        verdict: level.verdict,
        reason: level.reason.as_deref(),
        closest: level
            .closest
            .as_ref()
            .map(|(at, _)| json!({ "column": at.column, "row": at.row })),
        assumes: &level.assumes,
        replay: path(level.replay.as_ref()),
        picture: path(level.picture.as_ref()),
        ticks: level.run.map(|(ticks, _)| ticks),
        seconds: level.seconds,
        checks: Checks {
            pickups: check(level.checks.pickups),
            soft_locks: check(level.checks.soft_locks),
            timing: check(level.checks.timing),
            requirements: check(level.checks.requirements),
        },
        findings: level.findings.iter().map(finding).collect(),
    }
}

fn finding(finding: &crate::finding::Finding) -> Finding<'_> {
    Finding {
        code: finding.code,
        severity: finding.severity.as_str(),
        message: &finding.message,
        help: finding.help.as_deref(),
        column: finding.cell.map(|cell| cell.column),
        row: finding.cell.map(|cell| cell.row),
        line: finding.source.as_ref().map(|source| source.line),
        replay: path(finding.replay.as_ref()),
    }
}

fn path(path: Option<&PathBuf>) -> Option<Cow<'_, str>> {
    path.map(|path| crate::words::with_slashes(path).into())
}

const fn check(check: Check) -> &'static str {
    match check {
        Check::Complete => "complete",
        Check::Searched => "searched",
        Check::Incomplete => "incomplete",
        Check::Skipped => "skipped",
    }
}
