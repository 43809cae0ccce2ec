//! The questions that users ask.

use tilehop_core::{Feature, Script, Simulation, State, World};

use crate::budget::{Meter, Stop};
use crate::checks::survey::Survey;
use crate::checks::{timing, traps};
use crate::grid::{cells_with, closest_to_goal};
use crate::prover::{Answer, LADDER, Method, Prover, climb, seek};
use crate::search::Guide;
use crate::target::{Target, play};
use crate::{Area, Budget, Check, Checks, Finding, Reason, Report, Verdict, coverage};

/// What to check, and at what cost.
#[derive(Clone, Debug, Default)]
pub struct Options {
    budget: Budget,
    quick: bool,
    unmodelled: Option<String>,
}

impl Options {
    /// The verdict and all the checks, within `budget`.
    pub const fn new(budget: Budget) -> Self {
        Self { budget, quick: false, unmodelled: None }
    }

    /// Settles the verdict, and skips the checks.
    #[must_use]
    pub const fn quick(mut self, quick: bool) -> Self {
        self.quick = quick;
        self
    }

    /// Names something in the real level that the stage leaves out and that might help the player.
    /// Nothing is then claimed to be out of reach.
    #[must_use]
    pub fn unmodelled(mut self, what: Option<String>) -> Self {
        self.unmodelled = what;
        self
    }
}

/// Whether the level can be finished, and what else is wrong with it.
///
/// The same world and options give the same report, unless the budget's time runs out. It takes a
/// [`World`] and not any [`Simulation`], because no proof covers rules of your own: for those,
/// see [`find_run`].
///
/// ```
/// use tilehop_core::{Cell, Stage, Tuning, World};
/// use tilehop_solver::{Finding, Options, Trap, validate};
///
/// let one_key_two_doors = Stage::from_text("oD.KP.D.G\n#########")?;
/// let report = validate(&World::new(one_key_two_doors, Tuning::default())?, &Options::default());
/// assert!(matches!(report.findings[..], [Finding::SoftLock { cause: Trap::Door, .. }]));
/// assert_eq!(report.findings[0].cell(), Cell::new(1, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn validate(world: &World, options: &Options) -> Report {
    validate_from(world, &world.start(), options)
}

/// As [`validate`], for a player who is already at `from`. Scripts begin there too.
pub fn validate_from(world: &World, from: &State, options: &Options) -> Report {
    let meter = &mut Meter::new(&options.budget);
    let unmodelled = options.unmodelled.clone().or_else(|| coverage::gap(world));
    let options = &options.clone().unmodelled(unmodelled);
    let mut prover = Prover::new(world);
    let mut report = decide(&mut prover, from, options, meter);
    if !options.quick {
        check(&mut prover, from, options, &mut report, meter);
    }
    if let Verdict::Impossible { closest } = &mut report.verdict {
        *closest = closest_to_goal(world.stage(), &report.area);
    }
    report
}

fn decide(prover: &mut Prover<'_>, from: &State, options: &Options, meter: &mut Meter) -> Report {
    let world = prover.world;
    let mut area = Area::empty(world.stage());
    let answer = world
        .stage()
        .has_goal()
        .then(|| prover.can_win(from, &mut |_| false, LADDER.to_vec(), u32::MAX, meter));
    let verdict = match (answer, &options.unmodelled) {
        (None, _) => Verdict::NoGoal,
        (Some(Ok(Answer::Run(script))), _) => {
            play(world, from, &script, |state| area.cover(world.player_rect(state)));
            Verdict::Finishable(script)
        }
        (Some(Ok(Answer::Never(_))), Some(what)) => {
            Verdict::Undecided(Reason::NotModelled(what.clone()))
        }
        (Some(Ok(Answer::Never(bound))), None) => {
            area = bound;
            Verdict::Impossible { closest: world.stage().start() }
        }
        (Some(Err(stop)), _) => Verdict::Undecided(stop.reason()),
    };
    Report { verdict, findings: Vec::new(), checks: Checks::default(), area }
}

fn check(
    prover: &mut Prover<'_>,
    from: &State,
    options: &Options,
    report: &mut Report,
    meter: &mut Meter,
) {
    let (world, can_prove) = (prover.world, options.unmodelled.is_none());
    let route = match &report.verdict {
        Verdict::Finishable(script) => Some(script),
        _ => None,
    };
    let survey = Survey::of(world, from, route.cloned().unwrap_or_default(), meter);
    if let Some(route) = route {
        (report.findings, report.checks.soft_locks) =
            traps::find(prover, &survey, from, route, meter);
        if !can_prove && !report.findings.is_empty() {
            (report.findings, report.checks.soft_locks) = (Vec::new(), Check::Incomplete);
        }
    }
    let Survey { area, taken, is_whole, .. } = survey;
    if is_whole || !matches!(report.verdict, Verdict::Impossible { .. }) {
        report.area = area;
    }
    let mut tight = Vec::new();
    if let Some(route) = route {
        (tight, report.checks.timing) = timing::find(prover, from, route, meter);
    }

    // Last, because one pickup at the very edge of reach can take all the time that is left.
    let stage = world.stage();
    let mut open =
        cells_with(stage, Feature::is_pickup).filter(|&cell| !taken.contains(cell)).collect();
    let mut lost = Vec::new();
    let settled = prover.sort_pickups(from, &mut open, &mut lost, meter).is_ok()
        && (can_prove || lost.is_empty());
    report.checks.pickups = if settled { Check::Complete } else { Check::Incomplete };
    lost.sort_unstable();
    let lost = lost.into_iter().filter(|_| can_prove);
    report.findings.extend(lost.filter_map(|cell| {
        Some(Finding::UnreachablePickup { cell, feature: stage.tile(cell).feature? })
    }));
    report.findings.extend(tight);
}

/// A script that wins from `from`, for any game, with your own rules too. It has been played back.
///
/// `None` proves nothing: the budget ran out, or the search had nothing left to try.
///
/// ```
/// use tilehop_core::{Simulation, Stage, Status, Tuning, World};
/// use tilehop_solver::{Budget, find_run};
///
/// let game = World::new(Stage::from_text("......\nP.#..G\n######")?, Tuning::default())?;
/// let run = find_run(&game, &game.start(), &Budget::work(1_000_000)).ok_or("no run")?;
/// assert_eq!(game.play(&run).status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn find_run<S: Simulation>(game: &S, from: &S::State, budget: &Budget) -> Option<Script> {
    let world = game.world();
    let mut guide = Guide::to_goal(world);
    let run = climb(world, LADDER.to_vec(), u32::MAX, &mut Meter::new(budget), |method, meter| {
        match method {
            Method::Search(grain) => seek(
                game,
                from,
                grain,
                &mut guide,
                |state| Target::Goal.is_met(world, state),
                meter,
            ),
            Method::Envelope | Method::Relaxed | Method::Timed => Ok(None),
        }
    });
    run.ok().map(|(script, _)| script)
}

/// Every cell that the player's body can overlap, found exactly.
///
/// # Errors
/// If the budget runs out. Enemies and platforms multiply the cost by the period of their motion.
pub fn reachable_area(world: &World, budget: &Budget) -> Result<Area, Reason> {
    Prover::new(world).exact_area(&mut Meter::new(budget)).map_err(Stop::reason)
}
