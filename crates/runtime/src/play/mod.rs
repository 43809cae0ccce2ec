//! A whole game of one level, ready to run on any frontend.

mod banner;
mod bindings;
mod face;

use tilehop_core::seam::{App, Control, Frame, Frontend, FrontendError, InputEvent};
use tilehop_core::{Buttons, Event, Look, Simulation, Status};

use banner::draw_banner;
pub use bindings::Bindings;
use bindings::Meaning;
pub use face::Hud;

use crate::{
    Animation, Art, Canvas, Color, Mixer, Pose, Rooms, Scene, Theme, View, draw_hud, format_time,
};

/// How long a win is shown before the next level.
const CHEER_MILLISECONDS: u32 = 1500;

type Overlay<State> = Box<dyn FnMut(&mut Canvas<'_>, &View, &State, &State)>;
type HudPainter<State> = Box<dyn FnMut(&mut Canvas<'_>, &Hud<'_, State>)>;
type Animator<State> = Box<dyn FnMut(&State, Pose) -> Option<Animation>>;
type Listener = Box<dyn FnMut(Event, &mut Mixer)>;

/// One level with a camera, counters, sound, pause (Escape) and restart (R).
///
/// It plays a [`World`](tilehop_core::World), or one [with your rules](tilehop_core::Rules).
/// Its controls, HUD, player, sounds and camera can each be replaced by your own.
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
    bindings: Bindings,
    /// Until bindings are given, signs keep the names that the scene came with.
    renames_buttons: bool,
    hud: Option<HudPainter<S::State>>,
    has_banners: bool,
    animator: Option<Animator<S::State>>,
    rooms: Option<Rooms>,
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
            bindings: Bindings::default(),
            renames_buttons: false,
            hud: None,
            has_banners: true,
            animator: None,
            rooms: None,
        };
        play.with_theme(Theme::Meadow).settled()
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
        Self { scene, ..self }.with_theme(theme).settled()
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

    /// Cuts to another state of this simulation, such as one that was saved. The clock runs on.
    pub fn set_state(&mut self, state: S::State) {
        (self.before, self.state, self.cheered) = (state.clone(), state, 0);
        self.events.clear();
        self.cut();
    }

    /// The game that is played.
    pub fn simulation(&self) -> &S {
        &self.simulation
    }

    /// What draws it.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What the last tick reported.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the player has paused it.
    pub fn is_paused(&self) -> bool {
        self.paused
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
        (self.ticks, self.paused) = (0, false);
        self.set_state(self.simulation.start());
    }

    /// Shows the state with no motion from what was shown before.
    fn cut(&mut self) {
        self.scene.reset(self.simulation.world(), self.state.as_ref());
        self.animate();
    }

    fn animate(&mut self) {
        if let Some(choose) = &mut self.animator {
            let animation = choose(&self.state, self.scene.player_pose());
            self.scene.set_player_animation(animation);
        }
    }

    fn has_won(&self) -> bool {
        self.state.as_ref().status() == Status::Won
    }

    fn draw_banners(&self, canvas: &mut Canvas<'_>) {
        let font = self.scene.art().font();
        let [pause, restart] =
            [Meaning::Pause, Meaning::Restart].map(|it| self.bindings.key_name(it));
        if self.paused {
            canvas.fade(Color::INK, 0.5);
            draw_banner(canvas, font, "Paused", &[(pause, "go on"), (restart, "restart")]);
        } else if self.has_won() {
            let heading = format!("Done in {}", format_time(self.ticks, self.tick_rate()));
            let again = restart.filter(|_| !self.ends_when_won);
            draw_banner(canvas, font, &heading, &[(again, "play again")]);
        }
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
        self.animate();
        for &event in &self.events {
            self.mixer.play_event(event);
            (self.listener)(event, &mut self.mixer);
        }
    }

    fn draw(&mut self, frame: &mut Frame, blend: f32) {
        let (world, canvas) = (self.simulation.world(), &mut Canvas::new(frame));
        let view = self.scene.draw(canvas, world, if self.paused { 1.0 } else { blend });
        (self.overlay)(canvas, &view, &self.before, &self.state);
        let (art, state, ticks, paused) = (self.scene.art(), &self.state, self.ticks, self.paused);
        match &mut self.hud {
            Some(draw) => draw(canvas, &Hud { state, world, art, view, ticks, paused }),
            None => draw_hud(canvas, art, world, state.as_ref(), ticks),
        }
        if self.has_banners {
            self.draw_banners(canvas);
        }
    }

    fn event(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press(control) => match self.bindings.meaning(control) {
                Some(Meaning::Restart) => self.restart(),
                Some(Meaning::Pause) => self.paused = !self.paused,
                _ => {}
            },
            InputEvent::FocusLost => self.paused = true,
            // Otherwise a game with no key for it would stay paused for ever.
            InputEvent::FocusGained if self.bindings.key_name(Meaning::Pause).is_none() => {
                self.paused = false;
            }
            _ => {}
        }
    }

    fn binding(&self, control: Control) -> Buttons {
        self.bindings.buttons(control)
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
