//! The questions that users ask.

use tilehop_core::{Script, Simulation, State, Status, World};

use crate::budget::{Meter, Stop};
use crate::checks::pickups::Pickups;
use crate::checks::soft_locks::{Ground, Hunter, Roam, Verdicts, is_steady};
use crate::checks::survey::Survey;
use crate::checks::timing;
use crate::exact::{Halt, Reach, Scope};
use crate::grid::closest_to_goal;
use crate::parallel::Busy;
use crate::proofs::Bare;
use crate::prover::{Answer, Prover, Seeker, work_for};
use crate::search::{Guide, Judgement};
use crate::target::play;
use crate::{Area, Budget, Check, Checks, Finding, Reason, Report, Verdict, coverage};

/// What to check, and at what cost.
#[derive(Clone, Debug, Default)]
pub struct Options {
    budget: Budget,
    quick: bool,
    complete_soft_locks: bool,
    unmodelled: Option<String>,
}

impl Options {
    /// The verdict and all the checks, within `budget`.
    pub const fn new(budget: Budget) -> Self {
        Self { budget, quick: false, complete_soft_locks: false, unmodelled: None }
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
    let (meter, _busy) = (&mut Meter::new(&options.budget), Busy::new());
    let unmodelled = options.unmodelled.clone().or_else(|| coverage::gap_without_rules(world));
    let options = &options.clone().unmodelled(unmodelled);
    let prover = Prover::new(world);
    let mut report = decide(&prover, from, options, meter);
    if !options.quick {
        check(&prover, from, options, &mut report, meter);
    }
    if let Verdict::Impossible { closest } = &mut report.verdict {
        *closest = closest_to_goal(world, &report.area);
    }
    report
}

fn decide(prover: &Prover<'_>, from: &State, options: &Options, meter: &mut Meter) -> Report {
    let world = prover.world;
    let mut area = Area::empty(world.stage());
    let answer = world.stage().has_goal().then(|| prover.can_win(from, None, u64::MAX, meter));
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
    Report { verdict, findings: Vec::new(), checks: Checks::default(), incomplete: None, area }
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
            None => Box::new(Roam::new(prover, from, route, meter)?),
        })
    });
    let mut hunted = Ok(());
    if let Some(Ok(hunt)) = &mut hunt {
        hunted = hunt.advance(work, meter);
    }
    let survey = Survey::of(world, from, route.unwrap_or(&Script::new()), meter);
    let tight = route.map(|route| timing::find(prover, from, route, meter));

    // One trap or one pickup at the very edge of reach can take all the time that is left, so the
    // two take turns.
    let mut pickups = Pickups::new(world, from, &survey);
    let mut sorted = pickups.advance(work, meter);
    loop {
        work = work.saturating_mul(4);
        let hunt = hunt.iter_mut().flatten().find(|hunt| hunted.is_ok() && hunt.has_doubts());
        let sorts = sorted.is_ok() && !pickups.open.is_empty();
        if hunt.is_none() && !sorts {
            break;
        }
        hunted = hunt.map_or(hunted, |hunt| hunt.advance(work, meter));
        sorted = if sorts { pickups.advance(work, meter) } else { sorted };
    }

    let mut outcome =
        Outcome { findings: Vec::new(), incomplete: None, unmodelled: &options.unmodelled };
    report.checks.soft_locks = match hunt {
        None => Check::Skipped,
        Some(Err(stop)) => outcome.add(Vec::new(), Err(stop)),
        Some(Ok(hunt)) => {
            let Verdicts { findings, is_proof, hopeless } = hunt.finish();
            let is_proof = is_proof && options.complete_soft_locks && options.unmodelled.is_none();
            let ended = hunted.and(hopeless.map_or(Ok(()), Err));
            outcome.add(
                findings,
                ended.map(|()| if is_proof { Check::Complete } else { Check::Searched }),
            )
        }
    };
    let lost = pickups.lost.into_iter().filter_map(|cell| {
        Some(Finding::UnreachablePickup { cell, feature: stage.tile(cell).feature? })
    });
    let sorted = if pickups.open.is_empty() { Ok(()) } else { sorted };
    report.checks.pickups = outcome.add(lost.collect(), sorted.map(|()| Check::Complete));
    // A tight jump is a search's opinion, so what is not modelled does not take it back.
    outcome.unmodelled = &None;
    report.checks.timing = match tight {
        None => Check::Skipped,
        Some(Ok(tight)) => outcome.add(tight, Ok(Check::Searched)),
        Some(Err(stop)) => outcome.add(Vec::new(), Err(stop)),
    };
    (report.findings, report.incomplete) = (outcome.findings, outcome.incomplete);
    if survey.is_whole || !matches!(report.verdict, Verdict::Impossible { .. }) {
        report.area = survey.area;
    }
}

/// What the checks have come to so far.
struct Outcome<'a> {
    findings: Vec<Finding>,
    incomplete: Option<Reason>,
    unmodelled: &'a Option<String>,
}

impl Outcome<'_> {
    /// Takes one check's findings, and says how far it got.
    fn add(&mut self, mut findings: Vec<Finding>, ended: Result<Check, Stop>) -> Check {
        let reason = match (self.unmodelled, ended) {
            (Some(what), _) if !findings.is_empty() => Reason::NotModelled(what.clone()),
            (_, ended) => {
                findings.sort_by_key(Finding::cell);
                self.findings.append(&mut findings);
                match ended {
                    Ok(check) => return check,
                    Err(stop) => stop.reason(),
                }
            }
        };
        self.incomplete.get_or_insert(reason);
        Check::Incomplete
    }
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
    let judge = |state: &State| Judgement::found_if(state.status() == Status::Won);
    let mut seeker = Seeker::new(game, [from.clone()], Guide::to_goal(game.world()), judge);
    Some(seeker.run(&mut Meter::new(budget)).ok()??.script)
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
        Err(Halt::NotCovered | Halt::OffStride) => Err(Reason::OutOfWork),
    }
}
