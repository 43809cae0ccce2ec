//! Turns presses and releases, which come at any time, into one set of buttons a tick.

use super::Control;
use crate::Buttons;
use alloc::vec::Vec;

/// The buttons of which each press counts, and not only that they are held.
const TAPPED: [Buttons; 6] = [
    Buttons::JUMP,
    Buttons::DASH,
    Buttons::ACTION1,
    Buttons::ACTION2,
    Buttons::ACTION3,
    Buttons::ACTION4,
];

/// Remembers what is held, and what was pressed since the last tick even if it is up again.
#[derive(Debug, Default)]
pub(super) struct Latch {
    /// Each control keeps the meaning it had when pressed, so rebinding cannot leave one stuck.
    held: Vec<(Control, Buttons)>,
    unseen_presses: Buttons,
    last_tick: Buttons,
}

impl Latch {
    /// Returns false for the auto-repeat of a control that is already down.
    pub(super) fn press(&mut self, control: Control, meaning: Buttons) -> bool {
        let fresh = self.held.iter().all(|held| held.0 != control);
        if fresh {
            self.held.push((control, meaning));
            self.unseen_presses |= meaning;
        }
        fresh
    }

    /// Returns false if the control was not down.
    pub(super) fn release(&mut self, control: Control) -> bool {
        let before = self.held.len();
        self.held.retain(|held| held.0 != control);
        self.held.len() < before
    }

    /// Releases one held key. Controllers are left alone: they do not depend on focus.
    pub(super) fn release_a_key(&mut self) -> Option<Control> {
        let index = self.held.iter().position(|held| matches!(held.0, Control::Key(_)))?;
        Some(self.held.remove(index).0)
    }

    pub(super) fn next_tick(&mut self) -> Buttons {
        let mut buttons = self.held.iter().fold(self.unseen_presses, |all, held| all | held.1);
        // The step sees a press only as a change, so a button let go and pressed again between two
        // ticks is spread over two: one up, one down.
        let pressed = core::mem::take(&mut self.unseen_presses);
        for button in TAPPED {
            if pressed.contains(button) && self.last_tick.contains(button) {
                buttons = buttons.without(button);
                self.unseen_presses |= button;
            }
        }
        self.last_tick = buttons;
        buttons
    }
}
