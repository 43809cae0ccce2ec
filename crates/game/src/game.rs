//! The whole game as one [`App`]: which screen is up, and the way from one to the next.

use crate::Error;
use crate::bindings::{Action, Device};
use crate::menu::Go;
use crate::notices::{Place, Tone, Topic};
use crate::play::Play;
use crate::screens::{Ending, Keys, Options, Page, Pause, Results, Screen, Select, Title};
use crate::shared::Shared;
use crate::style::{HEIGHT, MIDDLE, WIDTH};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tilehop_core::seam::{App, Control, Frame, InputEvent, Key, WindowMode};
use tilehop_core::{Buttons, State, World};
use tilehop_runtime::{Canvas, Color, Sound, Tune};

const MENU_TICK_RATE: u32 = 60;

/// How long the iris takes to close, and to open.
const IRIS_TICKS: u32 = 16;

/// What lies under the dialogs.
pub(crate) enum Scene {
    Page(Box<dyn Page>),
    Play(Box<Play>),
}

enum Iris {
    Closing { ticks: u32, then: Go },
    Opening { ticks: u32 },
    Open,
}

/// The game. Run it with a [`Loop`](tilehop_core::seam::Loop), then call [`finish`](Self::finish).
pub struct Game {
    scene: Scene,
    dialogs: Vec<Box<dyn Page>>,
    iris: Iris,
    last_tick: Option<u64>,
    pub(crate) shared: Shared,
    /// Also set by signals.
    pub(crate) quit: Arc<AtomicBool>,
}

impl Game {
    pub(crate) fn showing(scene: Scene, mut shared: Shared, last_tick: Option<u64>) -> Self {
        if let Scene::Page(_) = scene {
            shared.mixer.set_tune(Some(Tune::Title));
        }
        let (dialogs, quit) = Default::default();
        Self { scene, dialogs, iris: Iris::Open, last_tick, shared, quit }
    }

    /// The screen or dialog on top.
    pub fn screen(&self) -> Screen {
        match (self.dialogs.last(), &self.scene) {
            (Some(page), _) | (None, Scene::Page(page)) => page.name(),
            (None, Scene::Play(_)) => Screen::Level,
        }
    }

    /// The level being played, paused or not, and its state.
    pub fn level(&self) -> Option<(&World, &State)> {
        self.play().map(Play::level)
    }

    /// The messages on screen, oldest first: verdicts, errors and notes about saves.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.shared.notices.texts()
    }

    /// Ends the game, writing the recording and any progress that could not be saved earlier.
    ///
    /// # Errors
    /// If the recording cannot be written.
    pub fn finish(mut self) -> Result<(), Error> {
        self.shared.commit();
        self.play().map_or(Ok(()), |play| play.write_recording(&self.shared))
    }

    fn play(&self) -> Option<&Play> {
        if let Scene::Play(play) = &self.scene { Some(play) } else { None }
    }

    /// The level, if the player has control of it.
    fn live_play(&self) -> Option<&Play> {
        self.play().filter(|_| self.dialogs.is_empty())
    }

    fn go(&mut self, go: Go) {
        let sound = if go == Go::Back { Sound::MenuBack } else { Sound::MenuConfirm };
        self.shared.mixer.play(sound);
        match (go, &mut self.scene) {
            (Go::Quit, _) => self.quit.store(true, Ordering::Relaxed),
            (Go::Back, _) => drop(self.dialogs.pop()),
            (Go::Options, _) => self.dialogs.push(Box::new(Options::new(self.shared.host))),
            (Go::Keys, _) => self.dialogs.push(Box::new(Keys::new())),
            (Go::Pause, Scene::Play(play)) => {
                let name = play.name(&self.shared);
                self.dialogs.push(Box::new(Pause::new(name, play.campaign_level(), &self.shared)));
                self.shared.commit();
            }
            (Go::Restart, Scene::Play(play)) => {
                play.restart(&mut self.shared);
                self.dialogs.clear();
            }
            _ => self.iris = Iris::Closing { ticks: 0, then: go },
        }
    }

    /// Changes the scene, behind the closed iris.
    fn arrive(&mut self, go: Go) {
        self.keep_recording();
        let (from, shared) = (self.screen(), &mut self.shared);
        shared.commit();
        shared.notices.clear(Topic::Level);
        shared.notices.clear(Topic::Tools);
        self.scene = match go {
            Go::Level(index) => Scene::Play(Play::campaign(index, shared)),
            Go::Select(index) => Scene::Page(Box::new(Select::new(index, shared))),
            Go::Ending => Scene::Page(Box::new(Ending::new(shared))),
            _ if from == Screen::Select => Scene::Page(Box::new(Title::new(shared).on_levels())),
            _ => Scene::Page(Box::new(Title::new(shared))),
        };
        if let Scene::Page(_) = self.scene {
            shared.mixer.set_tune(Some(if go == Go::Ending { Tune::Ending } else { Tune::Title }));
        }
        self.dialogs.clear();
        self.iris = Iris::Opening { ticks: 0 };
    }

    fn keep_recording(&mut self) {
        if let Some(Err(error)) = self.play().map(|play| play.write_recording(&self.shared)) {
            self.shared.notices.post(Topic::Storage, Tone::Warning, &error.to_string());
        }
    }

    fn tick_scene(&mut self, buttons: Buttons) {
        let (shared, covered) = (&mut self.shared, !self.dialogs.is_empty());
        match &mut self.scene {
            Scene::Page(page) if !covered => page.tick(shared),
            Scene::Page(_) => {}
            Scene::Play(play) => {
                let was_won = play.is_won();
                play.check_on_jobs(shared);
                if was_won && !play.is_won() {
                    // A reload began the level again, so its results are out of date.
                    self.dialogs.clear();
                }
                if let Some(outcome) = play.tick(buttons, covered, shared) {
                    let (name, (x, _)) = (play.name(shared), play.player_on_screen());
                    self.dialogs.push(Box::new(Results::new(&outcome, name, x, shared)));
                }
                if !was_won && play.is_won() {
                    self.keep_recording();
                }
            }
        }
    }
}

impl App for Game {
    fn event(&mut self, event: InputEvent) {
        let shared = &mut self.shared;
        match event {
            InputEvent::Press(Control::Pad(_)) => shared.device = Device::Pad,
            InputEvent::Press(_) => shared.device = Device::Keyboard,
            _ => {}
        }
        let leaving = matches!(self.iris, Iris::Closing { .. });
        let go = match (event, self.dialogs.last_mut(), &mut self.scene) {
            (InputEvent::Press(Control::Key(Key::F11)), ..) if shared.host.fullscreen => {
                return shared.toggle_fullscreen();
            }
            (InputEvent::Release(control), _, Scene::Play(play)) => return play.release(control),
            _ if leaving => return,
            (InputEvent::FocusLost, None, Scene::Play(play)) => play.lose_focus(),
            (_, Some(page), _) | (_, None, Scene::Page(page)) => match event {
                InputEvent::Press(control) => page.press(control, shared),
                InputEvent::Click { x, y } => page.click((x as i32, y as i32), shared),
                _ => None,
            },
            (InputEvent::Press(control), None, Scene::Play(play)) => play.press(control, shared),
            (InputEvent::Click { x, y }, None, Scene::Play(play)) => {
                return play.click((x as i32, y as i32), shared);
            }
            _ => None,
        };
        if let Some(go) = go {
            self.go(go);
        }
    }

    fn tick(&mut self, buttons: Buttons) {
        self.shared.ticks += 1;
        self.shared.notices.tick();
        match &mut self.iris {
            &mut Iris::Closing { ticks: IRIS_TICKS, then } => self.arrive(then),
            Iris::Opening { ticks: IRIS_TICKS } => self.iris = Iris::Open,
            Iris::Closing { ticks, .. } | Iris::Opening { ticks } => *ticks += 1,
            Iris::Open => {}
        }
        self.tick_scene(buttons);
    }

    fn draw(&mut self, frame: &mut Frame, blend: f32) {
        let (canvas, shared) = (&mut Canvas::new(frame), &self.shared);
        let covered = !self.dialogs.is_empty();
        match &mut self.scene {
            Scene::Page(page) if covered => page.draw_background(canvas, shared),
            Scene::Page(page) => page.draw(canvas, blend, shared),
            Scene::Play(play) => play.draw(canvas, blend, covered, shared),
        }
        if let Some(dialog) = self.dialogs.last_mut() {
            dialog.draw(canvas, blend, shared);
        }
        let progress = |ticks: u32| ((ticks as f32 + blend) / IRIS_TICKS as f32).min(1.0);
        let centre = self.live_play().map_or((MIDDLE, HEIGHT / 2), Play::player_on_screen);
        match self.iris {
            Iris::Closing { ticks, .. } => canvas.iris(centre, 1.0 - progress(ticks), Color::INK),
            Iris::Opening { ticks } => canvas.iris(centre, progress(ticks), Color::INK),
            Iris::Open => {}
        }
        let place = match (self.dialogs.last(), &self.scene) {
            (Some(page), _) | (None, Scene::Page(page)) => Place::Below(page.bottom()),
            (None, Scene::Play(play)) if play.shows_help() => Place::Below(HEIGHT),
            (None, Scene::Play(_)) => Place::InPlay { player: centre },
        };
        shared.notices.draw(canvas, shared.art.font(), place);
    }

    fn mix(&mut self, samples: &mut [i16]) {
        self.shared.mixer.fill(samples);
    }

    fn frame_size(&self) -> (u32, u32) {
        (WIDTH as u32, HEIGHT as u32)
    }

    fn tick_rate(&self) -> u32 {
        self.level().map_or(MENU_TICK_RATE, |(world, _)| world.tuning().tick_rate())
    }

    fn speed_percent(&self) -> u32 {
        self.live_play().map_or(100, |play| play.speed_percent(&self.shared))
    }

    fn binding(&self, control: Control) -> Buttons {
        // The press that closes a menu must not also be a jump or a dash; a direction, or run, may
        // be held in readiness.
        let counts = |&action: &Action| {
            self.live_play().is_some() || action.is_direction() || action == Action::Run
        };
        let action = self.shared.store.save.keys.action(control);
        action.filter(counts).map(Action::buttons).unwrap_or_default()
    }

    fn window_mode(&self) -> Option<WindowMode> {
        Some(self.shared.window_mode())
    }

    fn finished(&self) -> bool {
        self.quit.load(Ordering::Relaxed) || Some(self.shared.ticks) == self.last_tick
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("screen", &self.screen()).finish_non_exhaustive()
    }
}
