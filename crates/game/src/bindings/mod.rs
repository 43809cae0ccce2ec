//! Which keys and controller buttons do what.

mod stored;

use serde::{Deserialize, Serialize};
use tilehop_core::Buttons;
use tilehop_core::seam::{Control, Key, Pad};

/// Something that a player can put on a key of their choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Action {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Restart,
    Dash,
    Run,
    Action1,
    Action2,
    Action3,
    Action4,
}

/// Each action's label, its meaning, and its usual keys and controller button.
const USUAL: [(&str, Buttons, [Key; 2], Pad); Action::ALL.len()] = [
    ("Left", Buttons::LEFT, [Key::Left, Key::A], Pad::Left),
    ("Right", Buttons::RIGHT, [Key::Right, Key::D], Pad::Right),
    ("Up", Buttons::UP, [Key::Up, Key::W], Pad::Up),
    ("Down", Buttons::DOWN, [Key::Down, Key::S], Pad::Down),
    ("Jump", Buttons::JUMP, [Key::Space, Key::Z], Pad::South),
    ("Restart", Buttons::NONE, [Key::R, Key::Backspace], Pad::Select),
    ("Dash", Buttons::DASH, [Key::X, Key::K], Pad::West),
    ("Run", Buttons::RUN, [Key::LeftShift, Key::RightShift], Pad::RightShoulder),
    ("Action 1", Buttons::ACTION1, [Key::C, Key::J], Pad::North),
    ("Action 2", Buttons::ACTION2, [Key::V, Key::L], Pad::LeftShoulder),
    ("Action 3", Buttons::ACTION3, [Key::Q, Key::U], Pad::RightTrigger),
    ("Action 4", Buttons::ACTION4, [Key::E, Key::I], Pad::LeftTrigger),
];

/// The controller's buttons that can be bound, with their names in a save and on screen.
const PAD_BUTTONS: [(Pad, &str, &str); 9] = [
    (Pad::South, "South", "(A)"),
    (Pad::East, "East", "(B)"),
    (Pad::West, "West", "(X)"),
    (Pad::North, "North", "(Y)"),
    (Pad::LeftShoulder, "LeftShoulder", "LB"),
    (Pad::RightShoulder, "RightShoulder", "RB"),
    (Pad::LeftTrigger, "LeftTrigger", "LT"),
    (Pad::RightTrigger, "RightTrigger", "RT"),
    (Pad::Select, "Select", "Select"),
];

impl Action {
    pub(crate) const ALL: [Self; 12] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Jump,
        Self::Restart,
        Self::Dash,
        Self::Run,
        Self::Action1,
        Self::Action2,
        Self::Action3,
        Self::Action4,
    ];

    pub(crate) fn label(self) -> &'static str {
        USUAL[self as usize].0
    }

    pub(crate) fn buttons(self) -> Buttons {
        USUAL[self as usize].1
    }

    /// On a controller these stay on the direction pad and the stick.
    pub(crate) fn is_direction(self) -> bool {
        self <= Self::Down
    }
}

/// What the player has in their hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Keyboard,
    Pad,
}

/// Two keys and one controller button for each action. None is used twice, so no action can be left
/// without.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "stored::Named", into = "stored::Named")]
pub(crate) struct Bindings {
    keys: [[Key; 2]; Action::ALL.len()],
    pads: [Pad; Action::ALL.len()],
}

impl Default for Bindings {
    fn default() -> Self {
        Self { keys: USUAL.map(|usual| usual.2), pads: USUAL.map(|usual| usual.3) }
    }
}

impl Bindings {
    pub(crate) fn keys(&self, action: Action) -> [Key; 2] {
        self.keys[action as usize]
    }

    /// What to tell the player to press.
    pub(crate) fn name(&self, action: Action, device: Device) -> &'static str {
        match (device, pad_button(self.pads[action as usize])) {
            (Device::Keyboard, _) => legend(self.keys(action)[0]),
            (Device::Pad, Some((.., legend))) => legend,
            (Device::Pad, None) => Self::default().name(action, Device::Keyboard),
        }
    }

    pub(crate) fn action(&self, control: Control) -> Option<Action> {
        let has_it = |&action: &Action| match control {
            Control::Key(key) => self.keys(action).contains(&key),
            _ => control == self.pads[action as usize].into(),
        };
        // The right face button jumps too, until it is given something else to do.
        let spare = (control == Pad::East.into()).then_some(Action::Jump);
        Action::ALL.into_iter().find(has_it).or(spare)
    }

    /// Puts an action on a controller's button; whatever had that gets the action's old one.
    /// Returns false for a direction, and for a button that the game keeps for itself.
    pub(crate) fn bind_pad(&mut self, action: Action, pad: Pad) -> bool {
        if action.is_direction() || pad_button(pad).is_none() {
            return false;
        }
        let old = self.pads[action as usize];
        self.pads.iter_mut().filter(|used| **used == pad).for_each(|used| *used = old);
        self.pads[action as usize] = pad;
        true
    }

    /// Puts `key` in one of an action's two slots; whatever had it gets the slot's old key.
    /// Returns false for a key that the game keeps for itself.
    pub(crate) fn bind(&mut self, action: Action, slot: usize, key: Key) -> bool {
        if is_reserved(key) {
            return false;
        }
        let old = self.keys[action as usize][slot];
        self.keys.iter_mut().flatten().filter(|used| **used == key).for_each(|used| *used = old);
        self.keys[action as usize][slot] = key;
        true
    }
}

/// What is printed on the key.
pub(crate) fn legend(key: Key) -> &'static str {
    match key {
        Key::Left => "←",
        Key::Right => "→",
        Key::Up => "↑",
        Key::Down => "↓",
        _ => key.name().trim_start_matches("Digit"),
    }
}

fn pad_button(pad: Pad) -> Option<(Pad, &'static str, &'static str)> {
    PAD_BUTTONS.into_iter().find(|button| button.0 == pad)
}

fn is_reserved(key: Key) -> bool {
    key == Key::Escape || (Key::F1..=Key::F12).contains(&key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_a_used_key_swaps_the_two() {
        let mut bindings = Bindings::default();
        assert!(bindings.bind(Action::Jump, 0, Key::W));
        assert_eq!(bindings.keys(Action::Jump), [Key::W, Key::Z]);
        assert_eq!(bindings.keys(Action::Up), [Key::Up, Key::Space]);
    }

    #[test]
    fn escape_and_the_function_keys_cannot_be_taken() {
        let mut bindings = Bindings::default();
        for key in [Key::Escape, Key::F1, Key::F12] {
            assert!(!bindings.bind(Action::Left, 1, key));
        }
        assert_eq!(bindings, Bindings::default());
    }

    #[test]
    fn the_usual_controls_mean_what_they_do_in_any_other_game() {
        for (_, buttons, [first, second], pad) in USUAL {
            let controls = [first.into(), second.into(), Control::Pad(pad)];
            // Z is this game's own.
            for control in controls.into_iter().filter(|&control| control != Key::Z.into()) {
                assert_eq!(control.default_buttons(), buttons, "{control:?}");
            }
        }
    }

    #[test]
    fn a_controller_keeps_start_and_its_directions() {
        let mut bindings = Bindings::default();
        for (action, pad) in
            [(Action::Dash, Pad::Start), (Action::Dash, Pad::Up), (Action::Up, Pad::West)]
        {
            assert!(!bindings.bind_pad(action, pad));
            assert_eq!(bindings, Bindings::default());
        }
    }
}
