//! Plays a script a tick at a time, in the player's place.

use tilehop_core::{Buttons, Script, Ticks};

#[derive(Clone)]
pub(crate) struct Pilot {
    script: Script,
    stretch: usize,
    used: Ticks,
}

impl Pilot {
    pub(crate) fn new(script: Script) -> Self {
        Self { script, stretch: 0, used: 0 }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.stretch == self.script.stretches().len()
    }
}

impl Iterator for Pilot {
    type Item = Buttons;

    fn next(&mut self) -> Option<Buttons> {
        let &(ticks, buttons) = self.script.stretches().get(self.stretch)?;
        self.used += 1;
        if self.used == ticks {
            (self.stretch, self.used) = (self.stretch + 1, 0);
        }
        Some(buttons)
    }
}
