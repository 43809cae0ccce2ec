//! Asking the solver on another thread.

use super::subject::{Maker, Provable};
use super::wording::lettering;
use crate::job::{Job, Worker};
use crate::level::Level;
use std::sync::Arc;
use std::time::Duration;
use tilehop_core::{Point, Simulation};
use tilehop_runtime::Art;
use tilehop_solver::{Check, Finding, Options, Report, Verdict};

const PATIENCE: Duration = Duration::from_secs(30);

/// Less than the `tilehop` command allows itself, since an editor is open too.
const MEMORY: usize = 256 << 20;

pub(super) struct Answer {
    pub(super) report: Report,
    /// Whether the further checks have been made, and not only the verdict.
    pub(super) is_final: bool,
    /// The player's middle on each tick of the winning run.
    pub(super) route: Vec<Point>,
    /// Warnings of characters that cannot be drawn.
    pub(super) lettering: Vec<String>,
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
        let lettering = lettering(&level, Art::builtin().font());
        worker.send(Answer {
            report,
            is_final,
            route: route.clone(),
            lettering: lettering.clone(),
        });
        if !is_final && !worker.is_cancelled() {
            let mut report = validate(options(worker));
            if let Verdict::Undecided(_) = report.verdict {
                // The clock can cut the second search short, but what the first proved still stands.
                report.verdict = verdict;
                report.checks.soft_locks = Check::Incomplete;
            }
            report.findings.retain(|finding| !is_allowed(&level, finding));
            worker.send(Answer { report, is_final: true, route, lettering });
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
