//! The designer's tools around a game with rules and a face of its own.

use std::path::PathBuf;
use std::sync::Arc;

use tilehop_core::seam::{App, Control, Frame, Frontend, FrontendError, InputEvent};
use tilehop_core::{
    Buttons, Hazards, Look, Ruled, RuledState, Rules, Script, Simulation, Status, Ticks, World,
};
use tilehop_formats::Options;
use tilehop_runtime::{Canvas, Play};

use super::placing::{keep_place, place_near};
use super::subject::{Maker, Sight};
use super::{Motion, Reloads, Source, Tools, Visit};
use crate::Error;
use crate::level::Level;
use crate::notices::{Notices, Place, Tone, Topic};
use crate::pilot::Pilot;
use crate::style::pill;

/// The tools' words need so many pixels, so a smaller frame is enlarged.
const LEAST_FRAME: (u32, u32) = (640, 360);

type Face<S> = Box<dyn FnMut(S, &Look) -> Play<S>>;

/// Your own game on a level that is reloaded and proved at each save, with the debug view on the
/// function keys. F1 lists them.
///
/// ```no_run
/// use tilehop_game::Workshop;
/// use tilehop_runtime::Play;
///
/// # let (my_rules, mut window) = (|| (), tilehop_runtime::Headless::new());
/// let rules = move |world: tilehop_core::World| world.with_rules(my_rules());
/// let face = |game, look: &_| Play::new(game).with_look(look);
/// Workshop::open("level.tmx", Default::default(), rules, face)?.run(&mut window)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Workshop<R: Rules, H: Hazards<R::Actors> = ()> {
    rules: Maker<Ruled<R, H>>,
    face: Face<Ruled<R, H>>,
    level: Arc<Level>,
    reloads: Reloads,
    play: Play<Ruled<R, H>>,
    tools: Tools<Ruled<R, H>>,
    notices: Notices,
    pilot: Option<Pilot>,
    /// Whether the last tick moved anything, and so whether to draw between ticks.
    is_moving: bool,
    ticks: Ticks,
    /// The game's own, before it is enlarged.
    frame: Frame,
}

impl<R, H> Workshop<R, H>
where
    R: Rules<Actors: Send> + 'static,
    H: Hazards<R::Actors, Actors: Send> + 'static,
{
    /// Opens the level at `path`. After each load, `rules` makes your game of its world, and `face`
    /// says how that looks and is controlled.
    ///
    /// # Errors
    /// If the level cannot be read or played.
    pub fn open(
        path: impl Into<PathBuf>,
        options: Options,
        rules: impl Fn(World) -> Ruled<R, H> + Send + Sync + 'static,
        mut face: impl FnMut(Ruled<R, H>, &Look) -> Play<Ruled<R, H>> + 'static,
    ) -> Result<Self, Error> {
        let (source, level) = Source::open(path.into(), options)?;
        let play = face(rules(level.world.clone()), &level.read.look);
        let rules: Maker<_> = Arc::new(rules);
        let (mut tools, mut notices) = (Tools::new(Arc::clone(&rules)), Notices::default());
        tools.judge(&level, &mut notices);
        Ok(Self {
            rules,
            face: Box::new(face),
            level,
            reloads: source.watch(),
            play,
            tools,
            notices,
            pilot: None,
            is_moving: false,
            ticks: 0,
            frame: Frame::new(1, 1),
        })
    }

    /// Plays `script` in the player's place until they press a button, such as the way into a trap.
    #[must_use]
    pub fn replaying(self, script: Script) -> Self {
        Self { pilot: Some(Pilot::new(script)), ..self }
    }

    /// The game that is being played.
    pub fn play(&self) -> &Play<Ruled<R, H>> {
        &self.play
    }

    /// The messages that are on screen.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.notices.texts()
    }

    /// Runs in real time until the window is closed. Messages go to standard error too.
    ///
    /// # Errors
    /// If the frontend cannot show a frame.
    pub fn run(mut self, frontend: &mut (impl Frontend + ?Sized)) -> Result<(), FrontendError> {
        self.notices.start_echo();
        tilehop_runtime::run(&mut self, frontend)
    }

    fn zoom(&self) -> u32 {
        let (width, height) = self.play.frame_size();
        LEAST_FRAME.0.div_ceil(width.max(1)).max(LEAST_FRAME.1.div_ceil(height.max(1)))
    }

    fn check_on_jobs(&mut self) {
        match self.reloads.poll() {
            Some(Ok(level)) => self.reload(level),
            Some(Err(error)) => self.tools.reject(&error, &mut self.notices),
            None => {}
        }
        if let Some(run) = self.tools.poll(&self.level, &mut self.notices) {
            self.pilot = Some(Pilot::new(run));
        }
    }

    fn reload(&mut self, level: Arc<Level>) {
        self.tools.judge(&level, &mut self.notices);
        let game = (self.rules)(level.world.clone());
        let mut state = game.start();
        keep_place(
            (self.play.simulation().world(), &self.play.state().engine),
            game.world(),
            &mut state.engine,
        );
        (self.play, self.level) = ((self.face)(game, &level.read.look), level);
        self.jump_to(state);
    }

    /// Cuts to a state that no buttons led to.
    fn jump_to(&mut self, state: RuledState<R::Actors, H::Actors>) {
        self.play.set_state(state);
        self.pilot = None;
        self.tools.forget_the_past();
    }

    fn click(&mut self, x: u32, y: u32) {
        let view = self.play.scene().view().enlarged(self.zoom());
        let (stage, (width, height)) = (self.level.world.stage(), self.frame_size());
        let at =
            self.tools.click((stage, view), (width as i32, height as i32), (x as i32, y as i32));
        let mut state = self.play.state().clone();
        if place_near(self.play.simulation().world(), &mut state.engine, at) {
            self.jump_to(state);
        } else {
            self.notices.post(Topic::Tools, Tone::Warning, "The player does not fit there.");
        }
    }
}

impl<R, H> App for Workshop<R, H>
where
    R: Rules<Actors: Send> + 'static,
    H: Hazards<R::Actors, Actors: Send> + 'static,
{
    fn tick(&mut self, held: Buttons) {
        self.check_on_jobs();
        self.notices.tick();
        self.is_moving = false;
        match if self.play.is_paused() { Motion::Still } else { self.tools.motion() } {
            Motion::Still => {}
            Motion::Backward => {
                if let Some(state) = self.tools.recall(self.play.simulation()) {
                    self.play.set_state(state);
                    (self.pilot, self.ticks) = (None, self.ticks.saturating_sub(1));
                }
            }
            Motion::Forward => {
                let buttons = self.pilot.as_mut().and_then(Iterator::next).unwrap_or(held);
                if self.play.state().engine.status() != Status::Won {
                    self.tools.remember(self.play.simulation(), self.play.state(), buttons);
                    self.ticks = self.ticks.saturating_add(1);
                }
                self.play.tick(buttons);
                self.is_moving = true;
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame, blend: f32) {
        let (size, zoom) = (self.play.frame_size(), self.zoom());
        if self.frame.size() != size {
            self.frame = Frame::new(size.0, size.1);
        }
        let blend = if self.is_moving && !self.tools.is_stepping() { blend } else { 1.0 };
        self.play.draw(&mut self.frame, blend);
        let width = frame.width().max(1) as usize;
        for (y, row) in (0..).zip(frame.pixels_mut().chunks_mut(width)) {
            for (x, pixel) in (0..).zip(row) {
                *pixel = self.frame.pixel(x / zoom, y / zoom).unwrap_or(0);
            }
        }
        let (play, canvas) = (&self.play, &mut Canvas::new(frame));
        let (art, view) = (play.scene().art(), play.scene().view().enlarged(zoom));
        let (game, whole, events, ticks) =
            (play.simulation(), play.state(), play.events(), self.ticks);
        let sight = Sight { game, whole, view, events, ticks };
        self.tools.draw(canvas, &sight, art);
        if let Some(status) = self.tools.status() {
            pill(canvas, art, status, 4);
        }
        if !self.tools.shows_help() {
            let body = view.rect(sight.player_rect());
            let middle = (body.x + body.width / 2, body.y + body.height / 2);
            self.notices.draw(canvas, art.font(), Place::InPlay { player: middle });
        }
    }

    fn event(&mut self, event: InputEvent) {
        match event {
            // The designer is watching from an editor, and a pause would cover the level.
            InputEvent::FocusLost => return,
            InputEvent::Click { x, y } if self.tools.is_showing() => self.click(x, y),
            InputEvent::Release(control) => self.tools.release(control),
            InputEvent::Press(control) if self.play.binding(control) != Buttons::NONE => {
                self.tools.stop_waiting();
                self.pilot = None;
                self.notices.clear(Topic::Tools);
            }
            InputEvent::Press(Control::Key(key)) => {
                let now = (&self.level, self.play.state());
                if let Some(Visit { state, run }) = self.tools.press(key, now, &mut self.notices) {
                    self.jump_to(state);
                    self.pilot = run.map(Pilot::new);
                }
            }
            _ => {}
        }
        let before = self.play.state().clone();
        self.play.event(event);
        if *self.play.state() != before {
            // That was a restart.
            self.ticks = 0;
            self.tools.stop_waiting();
            self.jump_to(self.play.state().clone());
        }
    }

    fn mix(&mut self, samples: &mut [i16]) {
        self.play.mix(samples);
    }

    fn frame_size(&self) -> (u32, u32) {
        let (width, height) = self.play.frame_size();
        (width * self.zoom(), height * self.zoom())
    }

    fn tick_rate(&self) -> u32 {
        self.play.tick_rate()
    }

    fn speed_percent(&self) -> u32 {
        self.tools.slow_motion_percent().unwrap_or(100)
    }

    fn binding(&self, control: Control) -> Buttons {
        self.play.binding(control)
    }
}

impl<R: Rules, H: Hazards<R::Actors>> std::fmt::Debug for Workshop<R, H> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Workshop").field("play", &self.play).finish_non_exhaustive()
    }
}
