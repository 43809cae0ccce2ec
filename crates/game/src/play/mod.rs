//! A level on screen: who steers, and whether time runs.

mod hud;
mod outcome;
mod run;

pub(crate) use outcome::{Outcome, Standing};

use crate::Error;
use crate::attempt::Attempt;
use crate::bindings::Action;
use crate::level::{Level, starts_the_clock};
use crate::menu::Go;
use crate::notices::{Tone, Topic};
use crate::pilot::Pilot;
use crate::shared::Shared;
use crate::style::{HEIGHT, WIDTH, pill};
use crate::workshop::{Motion, Reloads, Source, Tools, Visit, keep_place, place_near};
use run::{Mode, Run};
use std::sync::Arc;
use tilehop_core::seam::{Control, Key, Pad};
use tilehop_core::{Buttons, Script, State, World};
use tilehop_runtime::{Canvas, Tune};

const TICKS_TO_CELEBRATE: u32 = 70;

pub(crate) struct Play {
    mode: Mode,
    /// For a level that comes from a file: each save of it.
    reloads: Option<Reloads>,
    tools: Tools<World>,
    run: Run,
}

impl Play {
    pub(crate) fn campaign(index: usize, shared: &mut Shared) -> Box<Self> {
        let reopened = shared.campaign.reopen(index).transpose();
        let level = Arc::clone(shared.campaign.levels()[index].slot.level());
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

    /// With its number, in a campaign.
    pub(crate) fn name(&self, shared: &Shared) -> String {
        match self.campaign_level() {
            Some(index) => shared.campaign.levels()[index].name(),
            None => self.run.attempt.level().title.clone(),
        }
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
            // The search may have ended before any tick saw it.
            self.run.assisted = true;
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
            Motion::Forward if self.is_on_the_mark() && !starts_the_clock(buttons) => {
                self.run.attempt.rest();
                self.run.moving = true;
            }
            Motion::Forward => self.step(buttons, shared),
        }
        let (outcome, wait) = self.run.won.as_mut()?;
        *wait = wait.saturating_sub(1);
        (*wait == 0 && !covered).then(|| outcome.clone())
    }

    /// In a time trial the whole level waits for the first input, and not the clock alone. So every
    /// try meets moving things at the same moments, and a ghost rides the platforms that are seen.
    fn is_on_the_mark(&self) -> bool {
        self.campaign_level().is_some() && self.run.attempt.ticks() == 0 && !self.run.assisted
    }

    fn step(&mut self, held: Buttons, shared: &mut Shared) {
        let (run, is_replay) = (&mut self.run, matches!(self.mode, Mode::Replay(_)));
        let (was_won, deaths) = (run.attempt.is_won(), run.attempt.deaths());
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
        if let (Mode::Campaign(index), false) = (&self.mode, run.assisted) {
            // They reach the disk with the next change, as a write might hold up a frame.
            let id = &shared.campaign.levels()[*index].id;
            shared.store.save.add_deaths(id, run.attempt.deaths() - deaths);
        }

        let won_now = !was_won && run.attempt.is_won();
        match &run.pilot {
            Some(pilot) if is_replay && (won_now || pilot.is_done()) => {
                let text = "End of the replay. Restart to watch again.";
                shared.notices.post(Topic::Tools, Tone::Plain, text);
            }
            _ if won_now => {
                let outcome = Outcome::settle(&self.run, self.campaign_level(), shared);
                self.run.won = Some((outcome, TICKS_TO_CELEBRATE));
            }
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

    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        blend: f32,
        covered: bool,
        shared: &Shared,
    ) {
        let entry = self.campaign_level().map(|index| &shared.campaign.levels()[index]);
        let run = &mut self.run;
        let blend = if run.moving && !self.tools.is_stepping() { blend } else { 1.0 };
        run.attempt.name_buttons(&shared.store.save.keys, shared.device);
        run.attempt.draw(canvas, blend);

        if covered {
            return hud::draw_counters(canvas, &run.attempt, &shared.art);
        }
        self.tools.draw(canvas, &run.attempt.sight(), &shared.art);
        hud::draw_counters(canvas, &run.attempt, &shared.art);
        hud::draw_par_and_deaths(canvas, &run.attempt, entry, &shared.art);
        let status =
            if run.waiting { Some("Paused  ·  press any key") } else { self.tools.status() };
        if let Some(status) = status {
            pill(canvas, &shared.art, status, hud::PILL_TOP);
        } else if let Some(entry) = entry {
            hud::draw_name(canvas, &run.attempt, entry, &shared.art);
        }
    }
}
