//! A whole game of one level, ready to run on any frontend.

use tilehop_core::seam::{App, Control, Frame, Frontend, FrontendError, InputEvent, Key, Pad};
use tilehop_core::{Buttons, Event, Look, Simulation, Status};

use crate::{Art, Canvas, Color, Mixer, Scene, TextStyle, Theme, View, draw_hud, format_time};

/// How long a win is shown before the next level.
const CHEER_MILLISECONDS: u32 = 1500;

type Overlay<State> = Box<dyn FnMut(&mut Canvas<'_>, &View, &State, &State)>;
type Listener = Box<dyn FnMut(Event, &mut Mixer)>;

/// One level with a camera, counters, sound, pause (Escape) and restart (R).
///
/// It plays a [`World`](tilehop_core::World), or one [with your rules](tilehop_core::Rules).
///
/// ```
/// use tilehop_core::seam::{Key, Loop};
/// use tilehop_core::{Stage, Status, Tuning, World};
/// use tilehop_runtime::{Headless, Play, Theme};
///
/// let world = World::new(Stage::from_text("P.o.G\n#####")?, Tuning::default())?;
/// let mut play = Play::new(world).with_theme(Theme::Peak);
///
/// // In a window, this is all that is left: play.run(&mut window)?
/// let (mut headless, mut game_loop) = (Headless::new(), Loop::new());
/// headless.press(Key::Right);
/// while play.state().status() != Status::Won {
///     let _ = game_loop.step(&mut play, &mut headless)?;
/// }
/// assert_eq!(play.state().coins(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Play<S: Simulation> {
    simulation: S,
    before: S::State,
    state: S::State,
    ticks: u64,
    paused: bool,
    /// Ticks since the win.
    cheered: u32,
    ends_when_won: bool,
    events: Vec<Event>,
    scene: Scene,
    mixer: Mixer,
    frame_size: (u32, u32),
    overlay: Overlay<S::State>,
    listener: Listener,
}

impl<S: Simulation> Play<S> {
    /// A game in the built-in meadow, on a frame of 640×480 at 32 pixels a tile.
    pub fn new(simulation: S) -> Self {
        let state = simulation.start();
        let play = Self {
            simulation,
            before: state.clone(),
            state,
            ticks: 0,
            paused: false,
            cheered: 0,
            ends_when_won: false,
            events: Vec::new(),
            scene: Scene::new(Art::builtin(), Theme::Meadow),
            mixer: Mixer::new(),
            frame_size: (640, 480),
            overlay: Box::new(|_, _, _, _| {}),
            listener: Box::new(|_, _| {}),
        };
        play.with_theme(Theme::Meadow)
    }

    /// Takes a theme's ground, enemy, background and tune.
    #[must_use]
    pub fn with_theme(mut self, theme: Theme) -> Self {
        self.scene.set_theme(theme);
        self.mixer.set_tune(Some(theme.into()));
        self
    }

    /// Takes the theme, signs and art that a level's file gives. Call it after
    /// [`with_scene`](Self::with_scene), which replaces them.
    #[must_use]
    pub fn with_look(mut self, look: &Look) -> Self {
        self.scene.set_look(look);
        let theme = self.scene.theme();
        self.with_theme(theme)
    }

    /// Draws with a scene of your own making: your art, tile size and tiles' images.
    #[must_use]
    pub fn with_scene(self, scene: Scene) -> Self {
        let theme = scene.theme();
        Self { scene, ..self }.with_theme(theme)
    }

    /// Sets the frame's size in pixels.
    #[must_use]
    pub fn with_frame_size(self, width: u32, height: u32) -> Self {
        Self { frame_size: (width, height), ..self }
    }

    /// Draws your own actors over the scene. `draw` gets the state a tick ago and the state now;
    /// [`View::moving`] places a box between the two.
    #[must_use]
    pub fn on_draw(
        self,
        draw: impl FnMut(&mut Canvas<'_>, &View, &S::State, &S::State) + 'static,
    ) -> Self {
        Self { overlay: Box::new(draw), ..self }
    }

    /// Tells `listen` of every event, so that it can give [`Event::Custom`] a sound.
    #[must_use]
    pub fn on_event(self, listen: impl FnMut(Event, &mut Mixer) + 'static) -> Self {
        Self { listener: Box::new(listen), ..self }
    }

    /// The state after the last tick.
    pub fn state(&self) -> &S::State {
        &self.state
    }

    /// Plays in real time until the window is closed.
    ///
    /// # Errors
    /// If the frontend cannot show a frame.
    pub fn run(mut self, frontend: &mut (impl Frontend + ?Sized)) -> Result<(), FrontendError> {
        crate::run(&mut self, frontend)
    }

    /// Plays in real time until a moment after the level is won, so that another can follow in the
    /// same window. Returns the winning state, or `None` if the window was closed.
    ///
    /// ```no_run
    /// # use tilehop_runtime::{Headless, Play};
    /// # let (levels, mut window) = (Vec::<tilehop_core::World>::new(), Headless::new());
    /// for world in levels {
    ///     let Some(end) = Play::new(world).run_until_won(&mut window)? else { break };
    ///     println!("{} coins", end.coins());
    /// }
    /// # Ok::<(), tilehop_core::seam::FrontendError>(())
    /// ```
    ///
    /// # Errors
    /// If the frontend cannot show a frame.
    pub fn run_until_won(
        mut self,
        frontend: &mut (impl Frontend + ?Sized),
    ) -> Result<Option<S::State>, FrontendError> {
        self.ends_when_won = true;
        crate::run(&mut self, frontend)?;
        Ok(self.finished().then_some(self.state))
    }

    fn restart(&mut self) {
        self.state = self.simulation.start();
        self.before = self.state.clone();
        (self.ticks, self.cheered, self.paused) = (0, 0, false);
        self.scene.reset(self.simulation.world(), self.state.as_ref());
    }

    fn has_won(&self) -> bool {
        self.state.as_ref().status() == Status::Won
    }

    fn draw_banner(&self, canvas: &mut Canvas<'_>, heading: &str, hint: &str) {
        let (font, scale) = (self.scene.art().font(), (canvas.height() / 240).max(1));
        let (x, y) = (canvas.width() / 2, canvas.height() / 4);
        canvas.text(
            font,
            heading,
            x,
            y,
            TextStyle::new(Color::GOLD).scale(2 * scale).centered().outlined(),
        );
        canvas.text(
            font,
            hint,
            x,
            y + font.line_height(2 * scale),
            TextStyle::new(Color::WHITE).scale(scale).centered().outlined(),
        );
    }
}

impl<S: Simulation> App for Play<S> {
    fn tick(&mut self, buttons: Buttons) {
        if self.paused {
            return;
        }
        self.ticks += u64::from(!self.has_won());
        self.cheered = self.cheered.saturating_add(self.has_won().into());
        self.before.clone_from(&self.state);
        self.events.clear();
        self.simulation.step(&mut self.state, buttons, &mut |event| self.events.push(event));
        if self.events.iter().any(|event| matches!(event, Event::Respawned | Event::Teleported(_)))
        {
            self.before.clone_from(&self.state);
        }
        self.scene.tick(self.simulation.world(), self.state.as_ref(), &self.events);
        for &event in &self.events {
            self.mixer.play_event(event);
            (self.listener)(event, &mut self.mixer);
        }
    }

    fn draw(&mut self, frame: &mut Frame, blend: f32) {
        let (world, canvas) = (self.simulation.world(), &mut Canvas::new(frame));
        let view = self.scene.draw(canvas, world, if self.paused { 1.0 } else { blend });
        (self.overlay)(canvas, &view, &self.before, &self.state);
        draw_hud(canvas, self.scene.art(), world, self.state.as_ref(), self.ticks);
        if self.paused {
            canvas.fade(Color::INK, 0.5);
            self.draw_banner(canvas, "Paused", "Escape: go on   R: restart");
        } else if self.has_won() {
            let heading = format!("Done in {}", format_time(self.ticks, self.tick_rate()));
            self.draw_banner(
                canvas,
                &heading,
                if self.ends_when_won { "" } else { "R: play again" },
            );
        }
    }

    fn event(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press(Control::Key(Key::R) | Control::Pad(Pad::Select)) => self.restart(),
            InputEvent::Press(Control::Key(Key::Escape) | Control::Pad(Pad::Start)) => {
                self.paused = !self.paused
            }
            InputEvent::FocusLost => self.paused = true,
            _ => {}
        }
    }

    fn mix(&mut self, samples: &mut [i16]) {
        if !self.paused {
            self.mixer.fill(samples);
        }
    }

    fn frame_size(&self) -> (u32, u32) {
        self.frame_size
    }

    fn tick_rate(&self) -> u32 {
        self.simulation.world().tuning().tick_rate()
    }

    fn finished(&self) -> bool {
        self.ends_when_won && self.cheered >= self.tick_rate() * CHEER_MILLISECONDS / 1000
    }
}

impl<S: Simulation> std::fmt::Debug for Play<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Play").field("state", self.state.as_ref()).finish_non_exhaustive()
    }
}
