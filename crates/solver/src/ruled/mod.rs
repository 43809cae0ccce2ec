//! The report on a level under a game's own rules.

mod barred;
mod every_state;
mod numbered;
mod pickups;
mod powers;
mod prover;
mod questions;

use tilehop_core::{Cell, Event, Feature, Hazards, Ruled, Rules, Script, Simulation, State};

use crate::budget::{Meter, Stop};
use crate::checks::skips::Skips;
use crate::checks::soft_locks::{Hunter, Roam};
use crate::checks::spawns;
use crate::envelope::Extent;
use crate::grid::cells_with;
use crate::outcome::Outcome;
use crate::proofs::{Bare, Views};
use crate::prover::{Oracle, work_for};
use crate::search::Onlooker;
use crate::target::Target;
use crate::validate::{verdict_of, with_closest};
use crate::{Area, Check, Options, Report, Verdict, coverage};
use pickups::Pickups;
pub use prover::RuledProver;
use prover::StateOf;
pub use questions::{BroadQuestion, Tally};
#[cfg(test)]
pub use {barred::Barred, numbered::NumberedRules, powers::Powers};

/// As [`validate`](crate::validate()), under your own rules.
///
/// It is sound whatever the hooks do, as long as they depend on their arguments alone. How soon it
/// answers depends on what they ask: see [`Turn`](tilehop_core::Turn) and
/// [`Report::broad_questions`]. A hook may win a level that has no goal, so the verdict is never
/// [`Verdict::NoGoal`]. Soft-locks are at best [`Check::Searched`], and timing is not checked. It
/// stays on the caller's thread.
///
/// ```
/// use tilehop_core::{Checksum, Rules, Stage, Tuning, Turn, World};
/// use tilehop_solver::{Options, Verdict, validate_rules};
///
/// struct WinOnCoins(u32);
///
/// impl Rules for WinOnCoins {
///     type Actors = ();
///
///     fn spawn(&self, _: &World) {}
///
///     fn update(&self, _: &mut (), turn: &mut Turn<'_>) {
///         if turn.coins() >= self.0 {
///             turn.win();
///         }
///     }
///
///     fn checksum(&self, _: &(), _: &mut Checksum) {}
/// }
///
/// let world = World::new(Stage::from_text("Poo#o\n#####")?, Tuning::default())?;
/// let verdict = |coins| {
///     validate_rules(&world.clone().with_rules(WinOnCoins(coins)), &Options::default()).verdict
/// };
/// assert!(matches!(verdict(2), Verdict::Finishable(_)));
/// assert!(matches!(verdict(3), Verdict::Impossible { .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn validate_rules<R: Rules, H: Hazards<R::Actors>>(
    game: &Ruled<R, H>,
    options: &Options,
) -> Report {
    validate_rules_from(game, &game.start(), options)
}

/// As [`validate_rules`], for a player who is already at `from`. Scripts begin there too.
pub fn validate_rules_from<R: Rules, H: Hazards<R::Actors>>(
    game: &Ruled<R, H>,
    from: &StateOf<R, H>,
    options: &Options,
) -> Report {
    report_under_rules(game, from, options, &mut Meter::new(&options.budget))
}

pub(crate) fn report_under_rules<R: Rules, H: Hazards<R::Actors>>(
    game: &Ruled<R, H>,
    from: &StateOf<R, H>,
    options: &Options,
    meter: &mut Meter,
) -> Report {
    let (world, tally) = (game.world(), Tally::default());
    let unmodelled = options.unmodelled.clone().or_else(|| coverage::gap(world));
    let prover = RuledProver::new(game, world, &tally);
    let answer = prover.decide(from, u64::MAX, meter);
    let mut report = verdict_of(game, from, Some(answer), unmodelled.as_ref());
    if !options.quick {
        let mut outcome = Outcome::new(&unmodelled);
        check(&prover, (from, options), &mut report, &mut outcome, meter);
        outcome.finish(&mut report);
    }
    report.broad_questions = tally.broad_questions();
    with_closest(world, report)
}

/// What real play has come to.
struct Sightings<'a, G> {
    game: &'a G,
    area: Area,
    taken: Area,
}

impl<G: Simulation> Onlooker for Sightings<'_, G> {
    fn watch(&mut self, state: &State) {
        self.area.cover(self.game.world().player_rect(state));
    }

    fn hear(&mut self, event: Event) {
        // An item that a hook gives is told of in the player's cell, whatever is there.
        let stage = self.game.world().stage();
        let is_there = |cell, item| {
            let feature = stage.tile(cell).feature;
            feature == Some(Feature::Item(item)) || feature == Some(Feature::ItemBlock(item))
        };
        match event {
            Event::Coin(cell) | Event::Key(cell) => _ = self.taken.insert(cell),
            Event::Item(item, cell) if is_there(cell, item) => _ = self.taken.insert(cell),
            _ => {}
        }
    }
}

fn check<'a, R: Rules, H: Hazards<R::Actors>>(
    prover: &'a RuledProver<'a, R, H>,
    (from, options): (&'a StateOf<R, H>, &Options),
    report: &mut Report,
    outcome: &mut Outcome<'_>,
    meter: &mut Meter,
) {
    let (game, world, stage) = (prover.game, prover.game.world(), prover.game.world().stage());
    let (route, hunts) = match &report.verdict {
        Verdict::Finishable(script) => (script.clone(), true),
        _ => (Script::new(), false),
    };
    let mut seen = Sightings { game, area: Area::empty(stage), taken: Area::empty(stage) };
    let mut roam = Roam::new(prover, from, &route, &mut seen, meter);
    let is_open = |cell: &Cell| !seen.taken.contains(*cell) && !world.is_spent(&from.engine, *cell);
    let mut open: Vec<Cell> = cells_with(stage, Feature::is_pickup).filter(is_open).collect();
    // If the budget has ended, the sweeps will say so.
    let envelope = (!open.is_empty()).then(|| prover.envelope(from, Extent::Whole, meter));
    let envelope = envelope.and_then(Result::ok).flatten();
    let is_lost = |cell: &mut Cell| envelope.as_ref().is_some_and(|it| !it.pickups.contains(*cell));
    let lost: Vec<Cell> = open.extract_if(.., is_lost).collect();
    let bare = Bare::for_rules(world, open.iter().copied().map(Target::Pickup).collect());
    let camps = roam.iter().flat_map(Roam::states).filter(|_| !open.is_empty());
    let (camps, views) = ([from].into_iter().chain(camps).cloned().collect(), Views::default());
    let mut pickups = Pickups::new(prover, (&bare, &views), camps, open);
    pickups.lost = lost;

    let is_whole_run = *from == game.start();
    let deadly = options.deadly_spawns.then(|| {
        let route = if is_whole_run { route.clone() } else { Script::new() };
        spawns::deadly(prover, &route, roam.iter().flat_map(Roam::states), &seen.area)
    });

    // One trap, skip or pickup can take all the time that is left, so they take turns.
    let mut skips = (hunts && is_whole_run).then(|| Skips::new(world, &route));
    let mut barred = Ok(());
    let (mut hunted, mut sorted): (Result<(), Stop>, Result<(), Stop>) = (Ok(()), Ok(()));
    let mut work = work_for(world, 400_000, 10);
    loop {
        let hunt = roam.iter_mut().find(|roam| hunts && hunted.is_ok() && roam.has_doubts());
        let sorts = sorted.is_ok() && !pickups.open.is_empty();
        let skips = skips.as_mut().filter(|skips| barred.is_ok() && !skips.open.is_empty());
        if hunt.is_none() && skips.is_none() && !sorts {
            break;
        }
        hunted = hunt.map_or(hunted, |hunt| hunt.advance(work, meter));
        barred = skips.map_or(barred, |skips| {
            skips.advance_by(world, |skips, world| {
                let prover = RuledProver::new(game, world, prover.tally);
                skips.settle(&prover.played, || prover.decide(from, work, meter))
            })
        });
        sorted = if sorts { pickups.advance(work, meter) } else { sorted };
        work = work.saturating_mul(4);
    }
    if hunts {
        let verdicts = roam.map(|roam| Box::new(roam).finish());
        report.checks.soft_locks = outcome.add_traps(verdicts, hunted, false);
    }
    if is_whole_run {
        report.checks.requirements = outcome.add_skips((stage, &report.verdict), skips, barred);
    }
    if hunts || matches!(report.verdict, Verdict::Undecided(_)) {
        report.area.add(&seen.area);
    }
    let sorted = if pickups.open.is_empty() { Ok(()) } else { sorted };
    report.checks.pickups = outcome.add_lost(stage, pickups.lost, sorted);
    outcome.add_seen(deadly.unwrap_or_default());
    report.checks.timing = Check::Skipped;
}
