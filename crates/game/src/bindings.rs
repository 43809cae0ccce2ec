//! Which keys do what.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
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
}

impl Action {
    pub(crate) const ALL: [Self; 6] =
        [Self::Left, Self::Right, Self::Up, Self::Down, Self::Jump, Self::Restart];

    pub(crate) fn label(self) -> &'static str {
        ["Left", "Right", "Up", "Down", "Jump", "Restart"][self as usize]
    }

    pub(crate) fn buttons(self) -> Buttons {
        [Buttons::LEFT, Buttons::RIGHT, Buttons::UP, Buttons::DOWN, Buttons::JUMP, Buttons::NONE]
            [self as usize]
    }
}

/// What the player has in their hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    Keyboard,
    Pad,
}

/// Two keys for each action. No key is used twice, so no action can be left without one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Named", into = "Named")]
pub(crate) struct Bindings([[Key; 2]; Action::ALL.len()]);

/// The form in a save file.
type Named = BTreeMap<Action, [String; 2]>;

impl Default for Bindings {
    fn default() -> Self {
        Self([
            [Key::Left, Key::A],
            [Key::Right, Key::D],
            [Key::Up, Key::W],
            [Key::Down, Key::S],
            [Key::Space, Key::Z],
            [Key::R, Key::Backspace],
        ])
    }
}

impl Bindings {
    pub(crate) fn keys(&self, action: Action) -> [Key; 2] {
        self.0[action as usize]
    }

    /// What to tell the player to press.
    pub(crate) fn name(&self, action: Action, device: Device) -> &'static str {
        match (device, action) {
            (Device::Keyboard, _) => legend(self.keys(action)[0]),
            (Device::Pad, Action::Jump) => "(A)",
            (Device::Pad, Action::Restart) => "Select",
            (Device::Pad, _) => Self::default().name(action, Device::Keyboard),
        }
    }

    pub(crate) fn action(&self, control: Control) -> Option<Action> {
        match control {
            Control::Key(key) => Action::ALL.into_iter().find(|&a| self.keys(a).contains(&key)),
            Control::Pad(Pad::Left) => Some(Action::Left),
            Control::Pad(Pad::Right) => Some(Action::Right),
            Control::Pad(Pad::Up) => Some(Action::Up),
            Control::Pad(Pad::Down) => Some(Action::Down),
            Control::Pad(Pad::South | Pad::East) => Some(Action::Jump),
            Control::Pad(Pad::Select) => Some(Action::Restart),
            _ => None,
        }
    }

    /// Puts `key` in one of an action's two slots; whatever had it gets the slot's old key.
    /// Returns false for a key that the game keeps for itself.
    pub(crate) fn bind(&mut self, action: Action, slot: usize, key: Key) -> bool {
        if is_reserved(key) {
            return false;
        }
        let old = self.0[action as usize][slot];
        self.0.iter_mut().flatten().filter(|used| **used == key).for_each(|used| *used = old);
        self.0[action as usize][slot] = key;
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

fn is_reserved(key: Key) -> bool {
    key == Key::Escape || (Key::F1..=Key::F12).contains(&key)
}

impl From<Bindings> for Named {
    fn from(bindings: Bindings) -> Self {
        Action::ALL.map(|action| (action, bindings.keys(action).map(|key| key.to_string()))).into()
    }
}

impl TryFrom<Named> for Bindings {
    type Error = String;

    fn try_from(named: Named) -> Result<Self, String> {
        let mut bindings = Self::default();
        let mut seen = Vec::new();
        for (action, names) in named {
            for (slot, name) in names.iter().enumerate() {
                let key = Key::from_name(name.trim()).ok_or(format!("{name:?} is not a key"))?;
                if seen.contains(&key) {
                    return Err(format!("the key {key} is bound twice"));
                }
                if !bindings.bind(action, slot, key) {
                    return Err(format!("the key {key} cannot be rebound"));
                }
                seen.push(key);
            }
        }
        Ok(bindings)
    }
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
    fn any_series_of_changes_survives_being_stored() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut bindings = Bindings::default();
        for _ in 0..2000 {
            let key = Key::ALL[random.usize(..Key::ALL.len())];
            bindings.bind(Action::ALL[random.usize(..6)], random.usize(..2), key);
            assert_eq!(Bindings::try_from(Named::from(bindings.clone())), Ok(bindings.clone()));
        }
    }
}
