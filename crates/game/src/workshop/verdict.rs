//! Asking the solver on another thread, and putting its answers into words.

use super::subject::{Maker, Provable};
use crate::job::{Job, Worker};
use crate::level::Level;
use crate::notices::Tone;
use std::sync::Arc;
use std::time::Duration;
use tilehop_core::{Cell, Point, Simulation};
use tilehop_formats::{Code, Severity};
use tilehop_runtime::format_time;
use tilehop_solver::{Check, Finding, Options, Reason, Report, Verdict};

const PATIENCE: Duration = Duration::from_secs(30);

/// Less than the `tilehop` command allows itself, since an editor is open too.
const MEMORY: usize = 256 << 20;

const FINDINGS_LISTED: usize = 2;

pub(super) struct Answer {
    pub(super) report: Report,
    /// Whether the further checks have been made, and not only the verdict.
    pub(super) is_final: bool,
    /// The player's middle on each tick of the winning run.
    pub(super) route: Vec<Point>,
}

fn route_of(game: &impl Simulation, verdict: &Verdict) -> Vec<Point> {
    let (Verdict::Finishable(run), mut state) = (verdict, game.start()) else { return Vec::new() };
    let middles = run.iter().map(|buttons| {
        game.step(&mut state, buttons, &mut |_| {});
        let body = game.world().player_rect(state.as_ref());
        Point::new(body.x + body.width / 2, body.y + body.height / 2)
    });
    middles.collect()
}

/// The verdict as soon as it is known, and then again with traps, pickups and timing.
pub(super) fn judge<S: Provable>(level: Arc<Level>, maker: Maker<S>) -> Job<Answer> {
    Job::start(move |worker| {
        let game = maker(level.world.clone());
        let validate = |options: Options| game.validate_from(&game.start(), &options);
        let report = validate(options(worker).quick(true));
        let verdict = report.verdict.clone();
        let is_final = matches!(verdict, Verdict::Undecided(_));
        let route = route_of(&game, &verdict);
        worker.send(Answer { report, is_final, route: route.clone() });
        if !is_final && !worker.is_cancelled() {
            let mut report = validate(options(worker));
            if let Verdict::Undecided(_) = report.verdict {
                // The clock can cut the second search short, but what the first proved still stands.
                report.verdict = verdict;
                report.checks.soft_locks = Check::Incomplete;
            }
            report.findings.retain(|finding| !is_allowed(&level, finding));
            worker.send(Answer { report, is_final: true, route });
        }
    })
}

pub(super) fn search_from<S: Provable>(
    level: Arc<Level>,
    maker: Maker<S>,
    state: S::State,
) -> Job<Verdict> {
    Job::start(move |worker| {
        let options = options(worker).quick(true);
        worker.send(maker(level.world.clone()).validate_from(&state, &options).verdict);
    })
}

fn options<T>(worker: &Worker<T>) -> Options {
    let budget = worker.budget(PATIENCE).memory(MEMORY);
    Options::new(budget).deadly_spawns(true)
}

fn is_allowed(level: &Level, finding: &Finding) -> bool {
    level.read.allow.iter().any(|code| code == finding.code())
}

impl Answer {
    /// `is_marked` says whether the findings are marked on the level already.
    pub(super) fn describe(&self, level: &Level, is_marked: bool) -> (Tone, String) {
        let place = |cell: Cell| level.read.locate(cell);
        let Report { verdict, findings, checks, closest, .. } = &self.report;
        let trapped = findings.iter().any(|finding| matches!(finding, Finding::SoftLock { .. }));
        let (mut tone, mut text) = match verdict {
            Verdict::Finishable(_) if trapped => {
                (Tone::Fault, "Finishable, but a player can get stuck".to_owned())
            }
            Verdict::Finishable(_)
                if findings.iter().any(|it| matches!(it, Finding::Skip { .. })) =>
            {
                (Tone::Fault, "Finishable, but in a way that is not meant".to_owned())
            }
            Verdict::Finishable(run) => {
                let taken = format_time(run.ticks().into(), level.world.tuning().tick_rate());
                (Tone::Good, format!("Finishable: F6 shows a run of {taken}"))
            }
            Verdict::Impossible { closest, .. } => {
                let text = format!("Impossible: the player gets as near as {}", place(*closest));
                (Tone::Fault, text)
            }
            Verdict::Undecided(reason) => {
                let text = match (closest, reason) {
                    (Some(cell), Reason::NotModelled(_))
                        if level.read.assumes.iter().any(|it| it.is_guess()) =>
                    {
                        format!("Undecided: the player gets as near as {}", place(*cell))
                    }
                    _ => format!("Undecided: {reason}"),
                };
                (Tone::Warning, text)
            }
            Verdict::NoGoal => (Tone::Plain, "No goal, so nothing to prove".to_owned()),
        };
        let assumes = &level.read.assumes;
        let warnings = level.read.findings.iter().filter(|found| {
            found.severity == Severity::Warning
                && assumes.iter().all(|it| it.message != found.message)
        });
        let count = findings.len() + warnings.clone().count();
        let proved = findings.iter().map(|finding| format!("{}: {finding}", place(finding.cell())));
        // A ragged row is a fault of a line, and of no cell.
        let cell_of =
            |it: &tilehop_formats::Finding| it.cell.filter(|_| it.code != Code::RaggedRow);
        let warnings = warnings.map(|it| match cell_of(it).map(|cell| place(cell).to_string()) {
            Some(at) if it.message.contains(&at) => it.message.clone(),
            Some(at) => format!("{at}: {}", it.message),
            None => it.to_string(),
        });
        for line in proved.chain(warnings).take(FINDINGS_LISTED) {
            text += &format!("\n{line}");
        }
        if count > FINDINGS_LISTED {
            text +=
                &format!("\nand {} more; `tilehop validate` lists all", count - FINDINGS_LISTED);
        }
        let guesses = level.read.guesses_near(closest.unwrap_or(level.world.stage().start()));
        let others = assumes.iter().filter(|it| !it.is_guess());
        for one in guesses.into_iter().map(|it| it.0).chain(others).take(FINDINGS_LISTED) {
            text += &format!("\nAssumes: {}", one.message);
        }
        if assumes.len() > FINDINGS_LISTED {
            text += &format!(
                "\nand {} more; `tilehop validate` lists all",
                assumes.len() - FINDINGS_LISTED
            );
        }
        let all = [checks.pickups, checks.soft_locks, checks.timing, checks.requirements];
        let open = all.contains(&Check::Incomplete);
        if open {
            text += "\nSome checks of traps, skips, pickups or timing stayed open";
        }
        if let Some(question) = self.report.broad_questions.first() {
            text += &format!("\n{question}");
        }
        if tone != Tone::Fault && (open || count > 0 || assumes.iter().any(|it| it.is_guess())) {
            tone = Tone::Warning;
        }
        if tone == Tone::Fault || !findings.is_empty() || closest.is_some() {
            text +=
                if is_marked { "\nF12 goes there" } else { "\nF3 shows where, and F12 goes there" };
        }
        (tone, text)
    }
}
