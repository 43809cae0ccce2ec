//! One try at a level: its state, and the picture that follows it.

use crate::bindings::{Action, Bindings, Device};
use crate::level::{Level, starts_the_clock};
use crate::pilot::Pilot;
use crate::workshop::Sight;
use std::sync::Arc;
use tilehop_core::{Buttons, Event, Look, Rect, Script, State, Status, Ticks, World};
use tilehop_runtime::{Art, Canvas, Scene, Theme, View};

pub(crate) struct Attempt {
    level: Arc<Level>,
    state: State,
    scene: Scene,
    /// Steps from the start, up to a win.
    ticks: Ticks,
    /// The clock, which counts those from the first input on.
    time: Ticks,
    deaths: u32,
    /// What the last step reported.
    events: Vec<Event>,
    ghost: Option<(Pilot, State)>,
}

impl Attempt {
    pub(crate) fn new(level: Arc<Level>, art: &Art) -> Self {
        let state = level.world.start();
        let mut scene = Scene::new(art.clone(), level.theme);
        scene.set_look(&level.read.look);
        scene.reset(&level.world, &state);
        Self { level, state, scene, ticks: 0, time: 0, deaths: 0, events: Vec::new(), ghost: None }
    }

    /// For a small picture, in which no sign could be read.
    pub(crate) fn still(level: Arc<Level>, art: &Art) -> Self {
        let mut look: Look = level.read.look.clone();
        look.signs.clear();
        let mut attempt = Self::new(level, art);
        attempt.scene.set_look(&look);
        attempt
    }

    #[must_use]
    pub(crate) fn in_theme(mut self, theme: Theme) -> Self {
        self.scene.set_theme(theme);
        self
    }

    /// Adds a second player, who follows `script`.
    pub(crate) fn race(&mut self, script: Script) {
        self.ghost = Some((Pilot::new(script), self.level.world.start()));
    }

    pub(crate) fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    pub(crate) fn is_won(&self) -> bool {
        self.state.status() == Status::Won
    }

    fn is_dead(&self) -> bool {
        self.state.status() == Status::Dead
    }

    pub(crate) fn ticks(&self) -> Ticks {
        self.ticks
    }

    pub(crate) fn time(&self) -> Ticks {
        self.time
    }

    pub(crate) fn deaths(&self) -> u32 {
        self.deaths
    }

    pub(crate) fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn player_rect(&self) -> Rect {
        self.level.world.player_rect(&self.state)
    }

    /// Where the stage lay on the last frame drawn.
    pub(crate) fn view(&self) -> View {
        self.scene.view()
    }

    pub(crate) fn sight(&self) -> Sight<'_, World> {
        let (game, whole, events) = (&self.level.world, &self.state, &self.events[..]);
        Sight { game, whole, view: self.view(), events, ticks: self.ticks }
    }

    pub(crate) fn step(&mut self, buttons: Buttons) {
        let (is_playing, was_dead) = (!self.is_won(), self.is_dead());
        let is_timed = is_playing && (self.time > 0 || starts_the_clock(buttons));
        self.ticks = self.ticks.saturating_add(is_playing.into());
        self.time = self.time.saturating_add(is_timed.into());
        self.events.clear();
        let world = &self.level.world;
        world.step(&mut self.state, buttons, &mut |event| self.events.push(event));
        self.scene.tick(world, &self.state, &self.events);
        if let Some((pilot, state)) = &mut self.ghost {
            world.step(state, pilot.next().unwrap_or_default(), &mut |_| {});
        }
        self.deaths = self.deaths.saturating_add((self.is_dead() && !was_dead).into());
    }

    /// Lets coins spin and leaves fall for a tick, while the level stands still.
    pub(crate) fn rest(&mut self) {
        self.events.clear();
        self.scene.tick(&self.level.world, &self.state, &[]);
    }

    /// Lets the picture follow the ghost's last step, or hides it.
    pub(crate) fn show_ghost(&mut self, shown: bool) {
        let ghost = self.ghost.as_ref().filter(|_| shown).map(|ghost| &ghost.1);
        self.scene.tick_ghost(&self.level.world, ghost);
    }

    /// Goes back to the state of one tick ago.
    pub(crate) fn step_back_to(&mut self, state: State) {
        let is_revived = self.is_dead() && state.status() != Status::Dead;
        self.deaths = self.deaths.saturating_sub(is_revived.into());
        (self.ticks, self.time) = (self.ticks.saturating_sub(1), self.time.saturating_sub(1));
        (self.state, self.ghost) = (state, None);
        self.rest();
        self.show_ghost(false);
    }

    /// Cuts to any state of this level.
    pub(crate) fn jump_to(&mut self, state: State) {
        (self.state, self.ghost) = (state, None);
        self.events.clear();
        self.scene.reset(&self.level.world, &self.state);
    }

    pub(crate) fn name_buttons(&mut self, bindings: &Bindings, device: Device) {
        for action in Action::ALL {
            self.scene.set_button_name(action.buttons(), bindings.name(action, device));
        }
    }

    pub(crate) fn draw(&mut self, canvas: &mut Canvas<'_>, blend: f32) {
        self.scene.draw(canvas, &self.level.world, blend);
    }
}
