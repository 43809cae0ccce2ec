//! A Worker's jobs on the open level: its verdict with the evidence, and a repair.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tilehop_core::{Cell, Event, Script, Shape, Simulation, Status, TILE, Units, World};
use tilehop_formats::{Level, Paint, Replay, Severity};
use tilehop_report::checked::{Checked, Verdict, options_for};
use tilehop_report::finding::{self, Finding};
use tilehop_report::words::count;
use tilehop_report::{json, lettering, mend};
use tilehop_solver::repair::{Brief, Edit};
use tilehop_solver::{self as solver, Budget, Report};

use crate::Refusal;
use crate::art::art;
use crate::sheet::{self, Sheet, Table};

/// What a search may spend.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Limits {
    pub seconds: f64,
    pub megabytes: f64,
}

impl Limits {
    pub fn budget(self) -> Budget {
        let time = Duration::try_from_secs_f64(self.seconds).unwrap_or_default();
        Budget::time(time).memory((self.megabytes * 1e6) as usize)
    }
}

/// What is drawn on the map.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    /// A row, and the first and last column, of each run of open cells that were not reached.
    pub unreached: Vec<[i32; 3]>,
    pub traces: Vec<Trace>,
    pub marks: Vec<Mark>,
}

/// An unbroken part of a run.
#[derive(Debug, Serialize, Deserialize)]
pub struct Trace {
    /// That of its finding; none for the winning run.
    pub code: Option<String>,
    pub points: Vec<[Units; 2]>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Mark {
    pub code: String,
    pub column: i32,
    pub row: i32,
}

#[derive(Serialize)]
pub struct Answer {
    pub verdict: Verdict,
    pub sentence: String,
    /// `good`, `doubt` or `fault`.
    pub tone: &'static str,
    pub findings: Vec<Said>,
    pub assumes: Vec<String>,
    /// The cells that its assumptions are about.
    pub guessed: Vec<(i32, i32)>,
    /// The winning run, as a replay.
    pub run: Option<String>,
    pub can_repair: bool,
    pub evidence: Evidence,
    /// As `tilehop validate --format json` prints it.
    pub report: serde_json::Value,
}

#[derive(Serialize)]
pub struct Said {
    pub code: &'static str,
    severity: &'static str,
    message: String,
    help: Option<String>,
    pub cell: Option<(i32, i32)>,
    pub watch: Option<Watch>,
}

/// How a finding is shown in play.
#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Watch {
    Replay(String),
    /// By a run to as near to its cell as the player gets, which is searched for when it is wanted.
    Approach,
    /// By a player who appears in its cell and presses nothing.
    Idle,
}

/// A `quick` check settles the verdict and no more.
pub fn check(file: &Path, level: &Level, limits: Limits, quick: bool) -> Answer {
    let options = options_for(limits.budget(), quick);
    let report = level.world.as_ref().map(|world| solver::validate(world, &options));
    let mut checked = Checked::new(file, level, report.as_ref());
    checked.findings.extend(lettering::findings(level, |text| art().font().missing(text)));
    let run = match report.as_ref().map(|report| &report.verdict) {
        Some(solver::Verdict::Finishable(run)) => Some(run),
        _ => None,
    };
    let replay =
        |script: &Script| Some(Replay::record(level.world.as_ref()?, script.clone()).to_string());
    let say = |it: &Finding| Said {
        code: it.code,
        severity: it.severity.as_str(),
        message: it
            .unsaid_place()
            .map_or_else(|| it.message.clone(), |at| format!("{} ({at})", it.message)),
        // The command's advice names its flags.
        help: it.help.as_ref().map(|help| {
            (help.replace("--budget", "time limit").replace("--memory", "memory limit"))
                .replace("the run's replay, which --out writes,", "the run")
                .replace("the level's `allow`", "Allow, in the Level panel")
        }),
        cell: it.cell.map(|cell| (cell.column, cell.row)),
        watch: it.cell.and_then(|_| match it.code {
            finding::GOAL_UNREACHABLE | finding::PICKUP_UNREACHABLE => Some(Watch::Approach),
            finding::DEADLY_SPAWN => Some(Watch::Idle),
            finding::TIGHT_INPUT => run.and_then(replay).map(Watch::Replay),
            _ => it.script.as_ref().and_then(replay).map(Watch::Replay),
        }),
    };
    let (sentence, tone) = words(&checked);
    Answer {
        verdict: checked.verdict,
        sentence,
        tone,
        findings: checked.findings.iter().map(say).collect(),
        assumes: checked.assumes.iter().map(|it| it.sentence()).collect(),
        guessed: checked
            .assumes
            .iter()
            .filter_map(|it| it.cell())
            .map(|it| (it.column, it.row))
            .collect(),
        run: run.and_then(replay),
        can_repair: checked.findings.iter().any(Finding::can_be_repaired),
        evidence: evidence(level.world.as_ref().zip(report.as_ref()), &checked, quick),
        report: serde_json::json!(json::Document::of(std::slice::from_ref(&checked))),
    }
}

fn words(checked: &Checked) -> (String, &'static str) {
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|it| checked.count(it));
    let first = checked.findings.iter().find(|it| it.severity == Severity::Error);
    let (verdict, why) = match checked.verdict {
        Verdict::Invalid => ("Invalid".to_owned(), first.map(|it| it.message.clone())),
        Verdict::Impossible => {
            ("Impossible".to_owned(), Some("the goal cannot be reached".to_owned()))
        }
        Verdict::Undecided => ("Undecided".to_owned(), None),
        Verdict::NoGoal => ("No goal".to_owned(), Some("there is nothing to reach".to_owned())),
        Verdict::Finishable if errors > 0 => {
            (format!("Finishable, with {}", count(errors, "error")), None)
        }
        Verdict::Finishable => ("Finishable".to_owned(), None),
    };
    let details: Vec<_> =
        why.into_iter().chain([checked.details()]).filter(|it| !it.is_empty()).collect();
    let tone = match checked.verdict {
        _ if errors > 0 => "fault",
        Verdict::Finishable if warnings == 0 => "good",
        _ => "doubt",
    };
    (format!("{verdict}: {}", details.join(", ")), tone)
}

fn evidence(searched: Option<(&World, &Report)>, checked: &Checked, quick: bool) -> Evidence {
    let shown = || checked.findings.iter().filter(|it| it.severity != Severity::Note);
    let mark = |it: &Finding| {
        it.cell.map(|Cell { column, row }| Mark { code: it.code.into(), column, row })
    };
    let mut evidence =
        Evidence { marks: shown().filter_map(mark).collect(), ..Evidence::default() };
    let Some((world, report)) = searched else { return evidence };
    if let solver::Verdict::Finishable(run) = &report.verdict {
        evidence.traces = traces(world, run, None);
    }
    for (script, code) in shown().filter_map(|it| Some((it.script.as_ref()?, it.code))) {
        evidence.traces.extend(traces(world, script, Some(code)));
    }
    // A quick search that wins has seen only the cells of its run.
    if !quick || checked.verdict == Verdict::Impossible {
        let open = world.stage().tiles().filter(|(_, tile)| tile.shape != Shape::Solid);
        for (Cell { column, row }, _) in open.filter(|(cell, _)| !report.area.contains(*cell)) {
            match evidence.unreached.last_mut() {
                Some([last_row, _, to]) if (*last_row, *to + 1) == (row, column) => *to = column,
                _ => evidence.unreached.push([row, column, column]),
            }
        }
    }
    evidence
}

/// The path of the player's middle, broken at each death and teleport.
fn traces(world: &World, script: &Script, code: Option<&str>) -> Vec<Trace> {
    let (mut state, mut parts) = (world.start(), vec![Vec::new()]);
    for buttons in script.iter() {
        let mut is_cut = state.status() == Status::Dead;
        Simulation::step(world, &mut state, buttons, &mut |event| {
            is_cut |= matches!(event, Event::Teleported(_))
        });
        parts.extend(is_cut.then(Vec::new));
        let body = world.player_rect(&state);
        parts
            .last_mut()
            .into_iter()
            .for_each(|it| it.push([body.x + body.width / 2, body.y + body.height / 2]));
    }
    let parts = parts.into_iter().filter(|points| points.len() > 1);
    parts.map(|points| Trace { code: code.map(String::from), points }).collect()
}

#[derive(Debug, Serialize)]
pub struct Mended {
    pub text: String,
    pub sentence: String,
}

/// The level with the smallest repair that is found.
pub fn repair(text: &str, limits: Limits) -> Result<Mended, Refusal> {
    let (mut sheet, mut level) = (Sheet::open(text)?, sheet::read(text));
    let world =
        level.world.as_ref().ok_or("a level with an error in its text cannot be repaired")?;
    let brief = Brief { allow: &level.allow, may_edit: &|_| true };
    let repair = solver::repair::repair(world, &options_for(limits.budget(), false), brief);
    if repair.edits.is_empty() {
        return Err(match repair.stopped {
            Some(_) => "no repair was found within the limits, which the Level panel has",
            None => "no small change was found that brings no new trap or skip",
        }
        .to_owned());
    }
    for edit in &repair.edits {
        match *edit {
            Edit::Tile { cell, to, .. } => sheet.paint(cell, Paint::parse(mend::word(to))?),
            Edit::Stop { platform, stop, to, .. } => {
                let mut stops = sheet.stops(Table::Platform, platform);
                let to = [to.x, to.y].map(|it| f64::from(it) / f64::from(TILE));
                stops.get_mut(stop).into_iter().for_each(|stop| *stop = to);
                sheet.set_stops(Table::Platform, platform, &stops);
            }
        }
    }
    let changes: Vec<_> = repair.edits.iter().map(|edit| mend::describe(&level, edit)).collect();
    // Beside water a cell's character may not say all, and then the whole file is written anew.
    level.world = Some(repair.world);
    let sheet = if sheet::is_same(&sheet::read(&sheet.to_string()), &level) {
        sheet
    } else {
        Sheet::of(&level)?
    };
    let how = if repair.is_mended { "Repaired" } else { "Repaired in part" };
    Ok(Mended {
        text: sheet.to_string(),
        sentence: format!("{how}. At {}.", changes.join("; at ")),
    })
}
