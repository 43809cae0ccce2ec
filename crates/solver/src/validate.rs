//! The questions that users ask.

use tilehop_core::{Script, Simulation, State, Status, World};

use crate::budget::{Meter, Stop};
use crate::checks::pickups::Pickups;
use crate::checks::skips::Skips;
use crate::checks::soft_locks::{Ground, Hunter, Roam, is_steady};
use crate::checks::survey::Survey;
use crate::checks::{spawns, timing};
use crate::exact::{Halt, Reach, Scope};
use crate::grid::closest_to_goal;
use crate::outcome::Outcome;
use crate::parallel::Busy;
use crate::proofs::Bare;
use crate::prover::{Answer, Prover, Seeker, work_for};
use crate::search::{Guide, Judgement};
use crate::target::play;
use crate::{Area, Budget, Check, NoRun, Reason, Report, Verdict, coverage};

/// Some hundredths of a second.
const LAST_LOOK: Budget = Budget::work(400_000);

/// What to check, and at what cost.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) budget: Budget,
    pub(crate) quick: bool,
    complete_soft_locks: bool,
    pub(crate) deadly_spawns: bool,
    pub(crate) unmodelled: Option<String>,
}

impl Options {
    /// The verdict and all the checks, within `budget`.
    pub const fn new(budget: Budget) -> Self {
        Self {
            budget,
            quick: false,
            complete_soft_locks: false,
            deadly_spawns: false,
            unmodelled: None,
        }
    }

    /// Settles the verdict, and skips the checks.
    #[must_use]
    pub const fn quick(mut self, quick: bool) -> Self {
        self.quick = quick;
        self
    }

    /// Reports the check of soft-locks as [`Check::Complete`] where it is proved that there is no
    /// more to find. Without this it is at best [`Check::Searched`], which programs compare it with.
    #[must_use]
    pub const fn complete_soft_locks(mut self, wanted: bool) -> Self {
        self.complete_soft_locks = wanted;
        self
    }

    /// Also looks for [`DeadlySpawn`](crate::Finding::DeadlySpawn). It is off at first, for programs that expect no such
    /// finding.
    #[must_use]
    pub const fn deadly_spawns(mut self, wanted: bool) -> Self {
        self.deadly_spawns = wanted;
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
/// The same world and options give the same report, unless the budget's time runs out. For a game
/// with rules of its own, see [`validate_rules`](crate::validate_rules).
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

/// As [`validate`], for a player who is already at `from`. Scripts begin there too. Requirements
/// are about whole runs, so they are checked only from the start.
pub fn validate_from(world: &World, from: &State, options: &Options) -> Report {
    let _busy = Busy::new();
    report_on(world, from, options, &mut Meter::new(&options.budget))
}

pub(crate) fn report_on(
    world: &World,
    from: &State,
    options: &Options,
    meter: &mut Meter,
) -> Report {
    let unmodelled = options.unmodelled.clone().or_else(|| coverage::gap_without_rules(world));
    let options = &options.clone().unmodelled(unmodelled);
    let prover = Prover::new(world);
    let answer = world.stage().has_goal().then(|| prover.can_win(from, None, u64::MAX, meter));
    let mut report = verdict_of(world, from, answer, options.unmodelled.as_ref());
    if !options.quick {
        check(&prover, from, options, &mut report, meter);
    }
    with_closest(world, report)
}

/// Says how far the player got, where they did not win.
pub(crate) fn with_closest(world: &World, mut report: Report) -> Report {
    match &mut report.verdict {
        Verdict::Impossible { closest } => {
            *closest = closest_to_goal(world, &report.area);
            report.closest = Some(*closest);
        }
        Verdict::Undecided(_) if report.area.cells().next().is_some() => {
            report.closest = Some(closest_to_goal(world, &report.area));
        }
        _ => {}
    }
    report
}

/// A report with no checks. A stage with no goal has no answer.
pub(crate) fn verdict_of<S: Simulation>(
    game: &S,
    from: &S::State,
    answer: Option<Result<Answer, Stop>>,
    unmodelled: Option<&String>,
) -> Report {
    let world = game.world();
    let mut area = Area::empty(world.stage());
    let verdict = match (answer, unmodelled) {
        (None, _) => Verdict::NoGoal,
        (Some(Ok(Answer::Run(script))), _) => {
            play(game, from, &script, |state| area.cover(world.player_rect(state.as_ref())));
            Verdict::Finishable(script)
        }
        (Some(Ok(Answer::Never(bound))), Some(what)) => {
            area = bound;
            Verdict::Undecided(Reason::NotModelled(what.clone()))
        }
        (Some(Ok(Answer::Never(bound))), None) => {
            area = bound;
            Verdict::Impossible { closest: world.stage().start() }
        }
        (Some(Err(stop)), _) => Verdict::Undecided(stop.reason()),
    };
    let (findings, checks, incomplete, closest, broad_questions) = Default::default();
    Report { verdict, findings, checks, incomplete, area, closest, broad_questions }
}

fn check<'a>(
    prover: &'a Prover<'a>,
    from: &State,
    options: &Options,
    report: &mut Report,
    meter: &mut Meter,
) {
    let (world, stage) = (prover.world, prover.world.stage());
    let route = match &report.verdict {
        Verdict::Finishable(script) => Some(script),
        _ => None,
    };
    let mut work = work_for(world, 400_000, 10);
    let ground =
        route.filter(|_| is_steady(world)).map(|route| Ground::of(prover, from, route, meter));
    let mut hunt = route.map(|route| -> Result<Box<dyn Hunter>, Stop> {
        Ok(match &ground {
            Some(ground) => {
                Box::new(ground.as_ref().map_err(|stop| *stop)?.prove(prover, from, route, meter)?)
            }
            None => Box::new(Roam::new(prover, from, route, &mut (), meter)?),
        })
    });
    let mut hunted = Ok(());
    if let Some(Ok(hunt)) = &mut hunt {
        hunted = hunt.advance(work, meter);
    }
    let survey = Survey::of(world, from, route.unwrap_or(&Script::new()), meter);
    let tight = route.map(|route| timing::find(prover, from, route, meter));

    // One trap, skip or pickup at the very edge of reach can take all the time that is left, so
    // they take turns.
    let is_whole_run = *from == world.start();
    let mut skips = route.filter(|_| is_whole_run).map(|route| Skips::new(world, route));
    let mut barred = skips.as_mut().map_or(Ok(()), |skips| skips.advance(world, work, meter));
    let mut pickups = Pickups::new(world, from, &survey);
    let mut sorted = pickups.advance(work, meter);
    loop {
        work = work.saturating_mul(4);
        let hunt = hunt.iter_mut().flatten().find(|hunt| hunted.is_ok() && hunt.has_doubts());
        let sorts = sorted.is_ok() && !pickups.open.is_empty();
        let skips = skips.as_mut().filter(|skips| barred.is_ok() && !skips.open.is_empty());
        if hunt.is_none() && skips.is_none() && !sorts {
            break;
        }
        hunted = hunt.map_or(hunted, |hunt| hunt.advance(work, meter));
        barred = skips.map_or(barred, |skips| skips.advance(world, work, meter));
        sorted = if sorts { pickups.advance(work, meter) } else { sorted };
    }

    let mut outcome = Outcome::new(&options.unmodelled);
    report.checks.soft_locks = hunt.map_or(Check::Skipped, |hunt| {
        outcome.add_traps(hunt.map(|hunt| hunt.finish()), hunted, options.complete_soft_locks)
    });
    if is_whole_run {
        report.checks.requirements = outcome.add_skips((stage, &report.verdict), skips, barred);
    }
    let sorted = if pickups.open.is_empty() { Ok(()) } else { sorted };
    report.checks.pickups = outcome.add_lost(stage, pickups.lost, sorted);
    // These claim nothing to be out of reach, so what is not modelled does not take them back.
    outcome.unmodelled = &None;
    if options.deadly_spawns {
        let route = route.filter(|_| is_whole_run).cloned().unwrap_or_default();
        outcome.add_seen(spawns::deadly(prover, &route, survey.camps.iter(), &survey.area));
    }
    report.checks.timing = match tight {
        None => Check::Skipped,
        Some(Ok(tight)) => outcome.add(tight, Ok(Check::Searched)),
        Some(Err(stop)) => outcome.add(Vec::new(), Err(stop)),
    };
    outcome.finish(report);
    report.area = match &report.verdict {
        Verdict::Impossible { .. } | Verdict::Undecided(Reason::NotModelled(_))
            if !survey.is_whole =>
        {
            return;
        }
        // The verdict has left the survey nothing, and a designer still wants to see how far play gets.
        Verdict::Undecided(Reason::OutOfTime) if !survey.is_whole => {
            Survey::of(world, from, &Script::new(), &mut Meter::new(&LAST_LOOK)).area
        }
        _ => survey.area,
    };
}

/// A script that wins from `from`, for any game, with your own rules too. It has been played back.
///
/// `None` proves nothing: [`try_find_run`] says why the search stopped.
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
    try_find_run(game, from, budget).ok()
}

/// As [`find_run`], and says why it has no run.
///
/// # Errors
/// If the search ends without one, which proves nothing.
pub fn try_find_run<S: Simulation>(
    game: &S,
    from: &S::State,
    budget: &Budget,
) -> Result<Script, NoRun> {
    let judge = |state: &State| Judgement::found_if(state.status() == Status::Won);
    let guide = Guide::to_goal(game.world());
    let guide = if game.own_checksum(from).is_some() { guide.for_rules() } else { guide };
    let run = Seeker::new(game, [from.clone()], guide, judge).run(&mut Meter::new(budget));
    Ok(run.map_err(|stop| NoRun::Stopped(stop.reason()))?.ok_or(NoRun::NothingLeft)?.script)
}

/// Every cell that the player's body can overlap, found exactly.
///
/// # Errors
/// If the budget runs out. Enemies and platforms multiply the cost by the period of their motion.
pub fn reachable_area(world: &World, budget: &Budget) -> Result<Area, Reason> {
    let bare = Bare::new(world, Vec::new());
    match Reach::of(Scope::exact(bare.moving(), &[]), &world.start(), &mut Meter::new(budget)) {
        Ok(reach) => Ok(reach.area()),
        Err(Halt::Budget(stop)) => Err(stop.reason()),
        Err(_) => Err(Reason::OutOfWork),
    }
}
