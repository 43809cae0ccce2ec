//! What a win is worth.

use super::run::Run;
use crate::campaign::Share;
use crate::save::BestRun;
use crate::shared::Shared;
use tilehop_core::Ticks;

/// How a won attempt went.
#[derive(Clone)]
pub(crate) struct Outcome {
    pub(crate) campaign_level: Option<usize>,
    pub(crate) time: Ticks,
    pub(crate) tick_rate: u32,
    pub(crate) coins: Share,
    pub(crate) deaths: u32,
    /// There is none outside a campaign.
    pub(crate) standing: Option<Standing>,
    /// The optional level that this win has opened.
    pub(crate) opened: Option<usize>,
}

/// How a time compares with the best before it.
#[derive(Clone, Copy)]
pub(crate) enum Standing {
    Best { before: Option<Ticks> },
    Slower { best: Ticks },
    NoRecord(&'static str),
}

impl Outcome {
    /// Saves a win at once, so that quitting during the celebration loses nothing.
    pub(super) fn settle(run: &Run, campaign_level: Option<usize>, shared: &mut Shared) -> Self {
        let (attempt, level) = (&run.attempt, run.attempt.level());
        let mut outcome = Self {
            campaign_level,
            time: attempt.time(),
            tick_rate: level.tick_rate(),
            coins: Share { got: attempt.state().coins(), all: level.coin_count() },
            deaths: attempt.deaths(),
            standing: None,
            opened: None,
        };
        if let Some(index) = campaign_level {
            let is_open =
                |level: usize, shared: &Shared| shared.campaign.is_open(level, &shared.store.save);
            let shut = shared.campaign.optional_beside(index).filter(|&it| !is_open(it, shared));
            outcome.standing = Some(record(run, index, shared));
            outcome.opened = shut.filter(|&it| is_open(it, shared));
            shared.commit();
        }
        outcome
    }
}

/// Marks the level as finished, and keeps the coins and the run if they count.
fn record(run: &Run, index: usize, shared: &mut Shared) -> Standing {
    let (campaign, save) = (&shared.campaign, &mut shared.store.save);
    let before = campaign.best_run(index, save).map(|best| best.ticks());
    let record = save.levels.entry(campaign.levels()[index].id.clone()).or_default();
    if run.assisted {
        return Standing::NoRecord("tools used");
    }
    if campaign.is_retuned() {
        return Standing::NoRecord("other rules");
    }
    record.coins = record.coins.max(run.attempt.state().coins());
    let ticks = run.attempt.time();
    match before {
        Some(best) if best <= ticks => Standing::Slower { best },
        _ if !run.tape.is_whole() => Standing::NoRecord("over 10:00"),
        _ => {
            let replaced = record.best.replace(BestRun { ticks, replay: run.tape.replay_text() });
            // A run that was beaten fairly may go. One that the level has changed under is kept.
            if let Some(outdated) = replaced.filter(|old| Some(old.ticks) != before) {
                record.keep(outdated);
            }
            Standing::Best { before }
        }
    }
}
