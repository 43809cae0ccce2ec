//! A level on screen: who steers, whether time runs, and what a win is worth.

use crate::Error;
use crate::attempt::Attempt;
use crate::bindings::Action;
use crate::level::Level;
use crate::menu::Go;
use crate::notices::{Tone, Topic};
use crate::pilot::Pilot;
use crate::save::BestRun;
use crate::screens::Outcome;
use crate::shared::Shared;
use crate::style::{HEIGHT, WIDTH, pill};
use crate::tape::Tape;
use crate::workshop::{Motion, Reloads, Source, Tools, Visit, keep_place, place_near};
use std::sync::Arc;
use tilehop_core::seam::{Control, Key, Pad};
use tilehop_core::{Buttons, Script, State, World};
use tilehop_runtime::{Canvas, Tune, format_time};

const TICKS_TO_CELEBRATE: u32 = 70;
const TICKS_TO_SHOW_NAME: u32 = 130;
const PILL_TOP: i32 = 4;

enum Mode {
    Campaign(usize),
    /// A designer's file.
    Workshop,
    Replay(Script),
}

pub(crate) struct Play {
    mode: Mode,
    /// For a level that comes from a file: each save of it.
    reloads: Option<Reloads>,
    tools: Tools<World>,
    run: Run,
}

/// All that a restart begins afresh.
struct Run {
    attempt: Attempt,
    tape: Tape,

    /// A replay or a winning run that steers in the player's place.
    pilot: Option<Pilot>,
    /// Time stands still until a key is pressed.
    waiting: bool,
    /// Whether the last tick moved anything, and so whether to draw between ticks.
    moving: bool,
    assisted: bool,
    /// The outcome, and the ticks left before it is shown.
    won: Option<(Outcome, u32)>,
}

impl Run {
    fn new(level: Arc<Level>, mode: &Mode, shared: &mut Shared) -> Self {
        shared.mixer.set_tune(Some(Tune::from(level.theme)));
        let (ghost, pilot) = match mode {
            &Mode::Campaign(index) => (shared.campaign.best_run(index, &shared.store.save), None),
            Mode::Workshop => (None, None),
            Mode::Replay(script) => (None, Some(Pilot::new(script.clone()))),
        };
        let mut attempt = Attempt::new(Arc::clone(&level), &shared.art);
        if let Some(script) = ghost {
            attempt.race(script);
        }
        Self {
            tape: Tape::new(level),
            attempt,
            pilot,
            waiting: false,
            moving: false,
            assisted: false,
            won: None,
        }
    }
}

impl Play {
    pub(crate) fn campaign(index: usize, shared: &mut Shared) -> Box<Self> {
        let reopened = shared.campaign.reopen(index).transpose();
        let level = Arc::clone(&shared.campaign.levels()[index].level);
        let mut play = Self::new(level, Mode::Campaign(index), shared);
        match reopened {
            Ok(source) => play.reloads = source.map(Source::watch),
            Err(error) => play.tools.reject(&error, &mut shared.notices),
        }
        play
    }

    pub(crate) fn workshop(level: Arc<Level>, source: Source, shared: &mut Shared) -> Box<Self> {
        let mut play = Self::new(Arc::clone(&level), Mode::Workshop, shared);
        play.reloads = Some(source.watch());
        play.tools.judge(&level, &mut shared.notices);
        play
    }

    pub(crate) fn replay(level: Arc<Level>, script: Script, shared: &mut Shared) -> Box<Self> {
        Self::new(level, Mode::Replay(script), shared)
    }

    fn new(level: Arc<Level>, mode: Mode, shared: &mut Shared) -> Box<Self> {
        let mut tools = Tools::new(Arc::new(|world| world));
        tools.spoils_records = true;
        Box::new(Self { run: Run::new(level, &mode, shared), mode, reloads: None, tools })
    }

    pub(crate) fn restart(&mut self, shared: &mut Shared) {
        self.run = Run::new(Arc::clone(self.run.attempt.level()), &self.mode, shared);
        self.tools.forget_the_past();
        self.tools.stop_waiting();
        shared.notices.clear(Topic::Tools);
    }

    pub(crate) fn level(&self) -> (&World, &State) {
        (&self.run.attempt.level().world, self.run.attempt.state())
    }

    pub(crate) fn title(&self) -> &str {
        &self.run.attempt.level().title
    }

    pub(crate) fn campaign_level(&self) -> Option<usize> {
        if let Mode::Campaign(index) = self.mode { Some(index) } else { None }
    }

    pub(crate) fn is_won(&self) -> bool {
        self.run.attempt.is_won()
    }

    pub(crate) fn player_on_screen(&self) -> (i32, i32) {
        let rect = self.run.attempt.view().rect(self.run.attempt.player_rect());
        (rect.x + rect.width / 2, rect.y + rect.height / 2)
    }

    pub(crate) fn speed_percent(&self, shared: &Shared) -> u32 {
        self.tools.slow_motion_percent().unwrap_or(shared.options().speed)
    }

    pub(crate) fn write_recording(&self, shared: &Shared) -> Result<(), Error> {
        shared.recorder.write(&self.run.tape)
    }

    pub(crate) fn shows_help(&self) -> bool {
        self.tools.shows_help()
    }

    /// Over a named level no menu opens, because its designer is watching it from an editor.
    pub(crate) fn lose_focus(&mut self) -> Option<Go> {
        let steering = self.run.pilot.is_none() && !self.is_won();
        let in_campaign = self.campaign_level().is_some();
        self.run.waiting |= steering && !in_campaign;
        (steering && in_campaign).then_some(Go::Pause)
    }

    pub(crate) fn press(&mut self, control: Control, shared: &mut Shared) -> Option<Go> {
        self.run.waiting = false;
        match (control, shared.store.save.keys.action(control)) {
            (Control::Key(Key::Escape) | Control::Pad(Pad::Start), _) => {
                return (!self.tools.close_help()).then_some(Go::Pause);
            }
            (_, Some(Action::Restart)) => return Some(Go::Restart),
            (_, Some(_)) => {
                self.tools.stop_waiting();
                self.run.pilot = None;
                shared.notices.clear(Topic::Tools);
            }
            (Control::Key(key), None) => {
                let attempt = &self.run.attempt;
                let now = (attempt.level(), attempt.state());
                if let Some(Visit { state, run }) = self.tools.press(key, now, &mut shared.notices)
                {
                    self.run.attempt.jump_to(state);
                    self.break_continuity(shared);
                    self.run.pilot = run.map(Pilot::new);
                }
            }
            _ => {}
        }
        None
    }

    pub(crate) fn release(&mut self, control: Control) {
        self.tools.release(control);
    }

    /// Only with a view open: otherwise a click that merely raises the window would spoil a run.
    pub(crate) fn click(&mut self, point: (i32, i32), shared: &mut Shared) {
        if !self.tools.is_showing() {
            return;
        }
        let (world, mut state) =
            (&self.run.attempt.level().world, self.run.attempt.state().clone());
        let at = self.tools.click((world.stage(), self.run.attempt.view()), (WIDTH, HEIGHT), point);
        if place_near(world, &mut state, at) {
            self.run.attempt.jump_to(state);
            self.break_continuity(shared);
        } else {
            shared.notices.post(Topic::Tools, Tone::Warning, "The player does not fit there.");
        }
    }

    /// After the state has changed in a way that no buttons could repeat.
    fn break_continuity(&mut self, shared: &mut Shared) {
        self.run.tape.stop(&shared.recorder, &mut shared.notices);
        (self.run.pilot, self.run.won) = (None, None);
        self.run.assisted = true;
        self.tools.forget_the_past();
    }

    /// Takes in reloads and the solver's answers, which come whether or not time runs.
    pub(crate) fn check_on_jobs(&mut self, shared: &mut Shared) {
        if let Some(reloads) = &self.reloads {
            match reloads.poll() {
                Some(Ok(level)) => self.reload(level, shared),
                Some(Err(error)) => self.tools.reject(&error, &mut shared.notices),
                None => {}
            }
        }
        if let Some(run) = self.tools.poll(self.run.attempt.level(), &mut shared.notices) {
            (self.run.pilot, self.run.waiting) = (Some(Pilot::new(run)), false);
        }
    }

    fn reload(&mut self, level: Arc<Level>, shared: &mut Shared) {
        if let Mode::Campaign(index) = self.mode {
            shared.campaign.replace(index, Arc::clone(&level));
        }
        self.tools.judge(&level, &mut shared.notices);
        shared.mixer.set_tune(Some(Tune::from(level.theme)));
        let mut state = level.world.start();
        keep_place(self.level(), &level.world, &mut state);
        self.run.attempt = Attempt::new(level, &shared.art);
        self.run.attempt.jump_to(state);
        self.break_continuity(shared);
    }

    /// Returns the outcome when it is time to show it.
    pub(crate) fn tick(
        &mut self,
        buttons: Buttons,
        covered: bool,
        shared: &mut Shared,
    ) -> Option<Outcome> {
        self.run.assisted |= self.tools.is_helping();
        self.run.moving = false;
        // Under the results, the player goes on cheering.
        if self.run.waiting || (covered && self.run.won.is_none()) {
            return None;
        }
        match self.tools.motion() {
            Motion::Still => {}
            Motion::Backward => self.rewind(),
            Motion::Forward => self.step(buttons, shared),
        }
        let (outcome, wait) = self.run.won.as_mut()?;
        *wait = wait.saturating_sub(1);
        (*wait == 0 && !covered).then(|| outcome.clone())
    }

    fn step(&mut self, held: Buttons, shared: &mut Shared) {
        let (run, is_replay) = (&mut self.run, matches!(self.mode, Mode::Replay(_)));
        let was_won = run.attempt.is_won();
        let buttons = match run.pilot.as_mut().map(Iterator::next) {
            // A replay rests on its last frame, for as long as anyone wants to look at it.
            Some(next) if is_replay && (was_won || next.is_none()) => return,
            next => next.flatten().unwrap_or(held),
        };
        if !was_won {
            run.tape.push(buttons, &shared.recorder);
            self.tools.remember(&run.attempt.level().world, run.attempt.state(), buttons);
        }
        run.attempt.step(buttons);
        run.attempt.events().iter().for_each(|&event| shared.mixer.play_event(event));
        run.moving = true;
        run.attempt.show_ghost(shared.options().ghost);

        let won_now = !was_won && run.attempt.is_won();
        match &run.pilot {
            Some(pilot) if is_replay && (won_now || pilot.is_done()) => {
                let text = "End of the replay. Restart to watch again.";
                shared.notices.post(Topic::Tools, Tone::Plain, text);
            }
            _ if won_now => self.run.won = Some((self.settle(shared), TICKS_TO_CELEBRATE)),
            _ => {}
        }
    }

    fn rewind(&mut self) {
        let run = &mut self.run;
        if let Some(state) = self.tools.recall(&run.attempt.level().world) {
            run.attempt.step_back_to(state);
            run.tape.rewind_one_tick();
            (run.pilot, run.won) = (None, None);
        }
    }

    /// Saves a win at once, so that quitting during the celebration loses nothing.
    fn settle(&self, shared: &mut Shared) -> Outcome {
        let (run, level) = (&self.run, self.run.attempt.level());
        let mut outcome = Outcome {
            campaign_level: self.campaign_level(),
            ticks: run.attempt.ticks(),
            tick_rate: level.world.tuning().tick_rate(),
            coins: run.attempt.state().coins(),
            all_coins: level.coin_count(),
            remark: String::new(),
            is_best: false,
        };
        let Some(index) = outcome.campaign_level else { return outcome };
        let best = shared.campaign.best_run(index, &shared.store.save).map(|run| run.ticks());
        let id = shared.campaign.levels()[index].id.clone();
        let record = shared.store.save.levels.entry(id).or_default();
        outcome.remark = if run.assisted {
            "No record: tools were used".to_owned()
        } else if shared.campaign.is_retuned() {
            "No record: the tuning differs".to_owned()
        } else {
            record.coins = record.coins.max(outcome.coins);
            match best {
                Some(best) if best <= outcome.ticks => {
                    format!("Your best is {}", format_time(best.into(), outcome.tick_rate))
                }
                _ if !run.tape.is_whole() => "Only runs under 10:00 are kept".to_owned(),
                _ => {
                    outcome.is_best = true;
                    let replay = run.tape.replay_text();
                    record.best = Some(BestRun { ticks: outcome.ticks, replay });
                    "New best time!".to_owned()
                }
            }
        };
        shared.commit();
        outcome
    }

    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        blend: f32,
        covered: bool,
        shared: &Shared,
    ) {
        let run = &mut self.run;
        let blend = if run.moving && !self.tools.is_stepping() { blend } else { 1.0 };
        run.attempt.name_buttons(&shared.store.save.keys, shared.device);
        run.attempt.draw(canvas, blend);

        if covered {
            return run.attempt.draw_hud(canvas);
        }
        self.tools.draw(canvas, &run.attempt.sight(), &shared.art);
        run.attempt.draw_hud(canvas);
        let status =
            if run.waiting { Some("Paused  ·  press any key") } else { self.tools.status() };
        if let Some(status) = status {
            pill(canvas, &shared.art, status, PILL_TOP);
        } else if let Mode::Campaign(index) = self.mode
            && run.attempt.ticks() < TICKS_TO_SHOW_NAME
        {
            let entry = &shared.campaign.levels()[index];
            let sliding_out = (run.attempt.ticks() as i32 + 12 - TICKS_TO_SHOW_NAME as i32).max(0);
            let name = format!("{}  {}", entry.number, entry.level.title);
            pill(canvas, &shared.art, &name, PILL_TOP - 4 * sliding_out);
        }
    }
}
