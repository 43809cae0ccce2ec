//! One try at a level: its state, and the picture that follows it.

use crate::bindings::{Action, Bindings, Device};
use crate::level::Level;
use crate::pilot::Pilot;
use crate::workshop::Sight;
use std::sync::Arc;
use tilehop_core::{Buttons, Event, Rect, Script, State, Status, Ticks, World};
use tilehop_runtime::{Art, Canvas, Scene, View, draw_hud};

pub(crate) struct Attempt {
    level: Arc<Level>,
    state: State,
    scene: Scene,
    /// The timer, which stops at a win.
    ticks: Ticks,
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
        Self { level, state, scene, ticks: 0, events: Vec::new(), ghost: None }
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

    pub(crate) fn ticks(&self) -> Ticks {
        self.ticks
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
        self.ticks = self.ticks.saturating_add((!self.is_won()).into());
        self.events.clear();
        let world = &self.level.world;
        world.step(&mut self.state, buttons, &mut |event| self.events.push(event));
        self.scene.tick(world, &self.state, &self.events);
        if let Some((pilot, state)) = &mut self.ghost {
            world.step(state, pilot.next().unwrap_or_default(), &mut |_| {});
        }
    }

    /// Lets the picture follow the ghost's last step, or hides it.
    pub(crate) fn show_ghost(&mut self, shown: bool) {
        let ghost = self.ghost.as_ref().filter(|_| shown).map(|ghost| &ghost.1);
        self.scene.tick_ghost(&self.level.world, ghost);
    }

    /// Goes back to the state of one tick ago.
    pub(crate) fn step_back_to(&mut self, state: State) {
        (self.state, self.ticks, self.ghost) = (state, self.ticks.saturating_sub(1), None);
        self.events.clear();
        self.scene.tick(&self.level.world, &self.state, &[]);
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

    pub(crate) fn draw_hud(&self, canvas: &mut Canvas<'_>) {
        draw_hud(canvas, self.scene.art(), &self.level.world, &self.state, self.ticks.into());
    }
}
