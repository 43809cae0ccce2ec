//! Which keys and controller buttons do what in a [`Play`](crate::Play).

use tilehop_core::Buttons;
use tilehop_core::seam::{Control, Key, Pad};

/// The usual keys, with the one that a sign names before others of the same meaning.
const USUAL_KEYS: [Key; 21] = {
    use Key::*;
    [Left, Right, Up, Down, Space, X, LeftShift, C, V, Q, E, A, D, W, S, K, RightShift, J, L, U, I]
};
const USUAL_PADS: [Pad; 11] = [
    Pad::Left,
    Pad::Right,
    Pad::Up,
    Pad::Down,
    Pad::South,
    Pad::West,
    Pad::North,
    Pad::LeftShoulder,
    Pad::RightShoulder,
    Pad::LeftTrigger,
    Pad::RightTrigger,
];

/// What each key and controller button does. Each does one thing, so binding it replaces what it
/// did before.
///
/// The default is [the usual controls](Control::default_buttons), with pause on Escape and Start,
/// and restart on R and Select.
///
/// ```
/// use tilehop_core::Buttons;
/// use tilehop_core::seam::{Key, Pad};
/// use tilehop_runtime::Bindings;
///
/// let bindings = Bindings::default()
///     .bind(Key::Z, Buttons::JUMP)
///     .bind(Key::X, Buttons::ACTION1)
///     .bind(Pad::West, Buttons::ACTION1);
/// assert_eq!(bindings.buttons(Key::X), Buttons::ACTION1);
/// assert_eq!(bindings.buttons(Key::Space), Buttons::JUMP);
/// ```
#[derive(Clone, Debug)]
pub struct Bindings {
    /// In the order that they were bound.
    chosen: Vec<(Control, Meaning)>,
    /// What is left of the default.
    usual: Vec<(Control, Meaning)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Hold(Buttons),
    Pause,
    Restart,
}

impl Default for Bindings {
    fn default() -> Self {
        let held = (USUAL_KEYS.map(Control::Key).into_iter().chain(USUAL_PADS.map(Control::Pad)))
            .map(|control| (control, Meaning::Hold(control.default_buttons())));
        let others = [
            (Key::Escape.into(), Meaning::Pause),
            (Pad::Start.into(), Meaning::Pause),
            (Key::R.into(), Meaning::Restart),
            (Pad::Select.into(), Meaning::Restart),
        ];
        Self { chosen: Vec::new(), usual: held.chain(others).collect() }
    }
}

impl Bindings {
    /// Bindings in which nothing does anything, not even pause or restart.
    pub fn empty() -> Self {
        Self { chosen: Vec::new(), usual: Vec::new() }
    }

    /// Makes `control` hold `buttons`, which may be several. [`Buttons::NONE`] frees it.
    #[must_use]
    pub fn bind(self, control: impl Into<Control>, buttons: Buttons) -> Self {
        self.with(control.into(), Meaning::Hold(buttons))
    }

    /// Makes `control` pause the game, and go on with it.
    #[must_use]
    pub fn bind_pause(self, control: impl Into<Control>) -> Self {
        self.with(control.into(), Meaning::Pause)
    }

    /// Makes `control` start the level again.
    #[must_use]
    pub fn bind_restart(self, control: impl Into<Control>) -> Self {
        self.with(control.into(), Meaning::Restart)
    }

    /// The buttons that `control` holds.
    pub fn buttons(&self, control: impl Into<Control>) -> Buttons {
        match self.meaning(control.into()) {
            Some(Meaning::Hold(buttons)) => buttons,
            _ => Buttons::NONE,
        }
    }

    fn with(mut self, control: Control, meaning: Meaning) -> Self {
        self.usual.retain(|bound| bound.0 != control);
        self.chosen.retain(|bound| bound.0 != control);
        self.chosen.push((control, meaning));
        self
    }

    fn all(&self) -> impl Iterator<Item = (Control, Meaning)> {
        self.chosen.iter().chain(&self.usual).copied()
    }

    pub(super) fn meaning(&self, control: Control) -> Option<Meaning> {
        self.all().find(|bound| bound.0 == control).map(|bound| bound.1)
    }

    /// What is printed on the first key that has this meaning. A key that holds other buttons as
    /// well is the second choice.
    pub(super) fn key_name(&self, wanted: Meaning) -> Option<&'static str> {
        let keys = || {
            self.all().filter_map(|(control, meaning)| match control {
                Control::Key(key) => Some((key, meaning)),
                _ => None,
            })
        };
        let among_others = |&(_, meaning): &(Key, Meaning)| match (meaning, wanted) {
            (Meaning::Hold(held), Meaning::Hold(button)) => held.contains(button),
            _ => false,
        };
        let (key, _) =
            keys().find(|bound| bound.1 == wanted).or_else(|| keys().find(among_others))?;
        Some(match key {
            Key::Left => "←",
            Key::Right => "→",
            Key::Up => "↑",
            Key::Down => "↓",
            Key::LeftShift => "Shift",
            _ => key.name().trim_start_matches("Digit"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_has_every_usual_key() {
        for &key in Key::ALL {
            assert_eq!(Bindings::default().buttons(key), Control::Key(key).default_buttons());
        }
    }

    #[test]
    fn the_first_key_that_was_chosen_is_the_one_named() {
        let jump = |bindings: Bindings| bindings.key_name(Meaning::Hold(Buttons::JUMP));
        let usual = Bindings::default;
        assert_eq!(jump(usual()), Some("Space"));
        assert_eq!(
            jump(usual().bind(Key::Z, Buttons::JUMP).bind(Key::Y, Buttons::JUMP)),
            Some("Z")
        );
        assert_eq!(jump(usual().bind(Key::Space, Buttons::NONE)), None);
        let up_jumps = usual().bind(Key::Up, Buttons::UP | Buttons::JUMP);
        assert_eq!(jump(up_jumps.clone()), Some("Space"));
        assert_eq!(jump(up_jumps.bind(Key::Space, Buttons::DASH)), Some("↑"));
    }
}
