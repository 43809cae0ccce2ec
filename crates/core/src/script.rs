//! The input of a whole run.

use alloc::vec::Vec;

use crate::{Buttons, Ticks};

/// Buttons tick by tick, kept as stretches of equal input. It holds up to `Ticks::MAX` ticks.
///
/// ```
/// use tilehop_core::{Buttons, Script};
///
/// let script = Script::new().then(30, Buttons::RIGHT).then(12, Buttons::RIGHT | Buttons::JUMP);
/// assert_eq!(script.ticks(), 42);
/// assert_eq!(script.iter().nth(30), Some(Buttons::RIGHT | Buttons::JUMP));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Script {
    stretches: Vec<(Ticks, Buttons)>,
    ticks: Ticks,
}

impl Script {
    /// No input at all.
    pub const fn new() -> Self {
        Self { stretches: Vec::new(), ticks: 0 }
    }

    /// Adds `ticks` ticks of `buttons` at the end.
    pub fn push(&mut self, ticks: Ticks, buttons: Buttons) {
        let ticks = ticks.min(Ticks::MAX - self.ticks);
        self.ticks += ticks;
        match self.stretches.last_mut() {
            _ if ticks == 0 => {}
            Some((held, last)) if *last == buttons => *held += ticks,
            _ => self.stretches.push((ticks, buttons)),
        }
    }

    /// [`push`](Self::push), for chaining.
    #[must_use]
    pub fn then(mut self, ticks: Ticks, buttons: Buttons) -> Self {
        self.push(ticks, buttons);
        self
    }

    /// How long it is.
    pub const fn ticks(&self) -> Ticks {
        self.ticks
    }

    /// Each stretch of equal input, with its length.
    pub fn stretches(&self) -> &[(Ticks, Buttons)] {
        &self.stretches
    }

    /// Each tick's buttons.
    pub fn iter(&self) -> impl Iterator<Item = Buttons> + Clone {
        self.stretches
            .iter()
            .flat_map(|&(ticks, buttons)| core::iter::repeat_n(buttons, ticks as usize))
    }
}

impl Extend<Buttons> for Script {
    fn extend<I: IntoIterator<Item = Buttons>>(&mut self, ticks: I) {
        ticks.into_iter().for_each(|buttons| self.push(1, buttons));
    }
}

impl FromIterator<Buttons> for Script {
    fn from_iter<I: IntoIterator<Item = Buttons>>(ticks: I) -> Self {
        let mut script = Self::new();
        script.extend(ticks);
        script
    }
}
