//! Playing the open level, or watching a run through it.

use tilehop_core::seam::{App, Control, Frame, InputEvent, Key, Pad};
use tilehop_core::{Buttons, Cell, Point, Script, State, World};
use tilehop_formats::Level;
use tilehop_runtime::{Play, Scene, Theme};

use crate::Refusal;
use crate::art::art;

/// How long the end of a replay stays in view, in seconds.
const LINGER: u32 = 2;

pub struct Trial {
    play: Play<World>,
    from: State,
    /// A replay's buttons, the last tick's first.
    left: Option<Vec<Buttons>>,
    has_ended: bool,
}

impl Trial {
    /// From a cell, or else the start; with a script, it plays itself.
    pub fn new(level: &Level, at: Option<Cell>, script: Option<Script>) -> Result<Self, Refusal> {
        let world =
            level.world.clone().ok_or("the level has an error, so it cannot be played yet")?;
        let mut from = world.start();
        if let Some(cell) = at.filter(|&cell| cell != world.stage().start()) {
            let body = cell.standing(world.tuning().width(), world.tuning().height());
            if !world.place(&mut from, Point::new(body.x, body.y)) {
                return Err(format!(
                    "there is no room for the player at column {}, row {}",
                    cell.column, cell.row
                ));
            }
        }
        let left = script.map(|script| {
            let script = script.then(LINGER * world.tuning().tick_rate(), Buttons::NONE);
            script.iter().collect::<Vec<_>>().into_iter().rev().collect()
        });
        let mut play = Play::new(world)
            .with_scene(Scene::new(art().clone(), Theme::default()))
            .with_look(&level.look);
        play.set_state(from.clone());
        Ok(Self { play, from, left, has_ended: false })
    }

    #[cfg(test)]
    pub fn state(&self) -> &State {
        self.play.state()
    }
}

impl App for Trial {
    fn tick(&mut self, buttons: Buttons) {
        match self.left.as_mut().map(Vec::pop) {
            None => self.play.tick(buttons),
            Some(Some(recorded)) => self.play.tick(recorded),
            Some(None) => self.has_ended = true,
        }
    }

    fn draw(&mut self, frame: &mut Frame, blend: f32) {
        self.play.draw(frame, blend);
    }

    /// It never pauses: the way out is back to the map.
    fn event(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press(Control::Key(Key::Escape | Key::P) | Control::Pad(Pad::Start)) => {
                self.has_ended = true
            }
            InputEvent::Press(Control::Key(Key::R)) if self.left.is_none() => {
                self.play.event(event);
                self.play.set_state(self.from.clone());
            }
            _ => {}
        }
    }

    fn mix(&mut self, samples: &mut [i16]) {
        self.play.mix(samples);
    }

    fn tick_rate(&self) -> u32 {
        self.play.tick_rate()
    }

    fn finished(&self) -> bool {
        self.has_ended
    }
}
