//! The last half minute of an attempt, for rewinding.

use std::collections::VecDeque;
use tilehop_core::{Buttons, Simulation};

const TICKS_A_SNAPSHOT: usize = 60;
const SNAPSHOTS: usize = 30;

/// Occasional snapshots and the buttons between them: a state can be large on a large level.
pub(crate) struct History<S: Simulation>(VecDeque<(S::State, Vec<Buttons>)>);

impl<S: Simulation> History<S> {
    pub(crate) const fn new() -> Self {
        Self(VecDeque::new())
    }

    /// Notes that `buttons` are about to be applied to `state`.
    pub(crate) fn push(&mut self, state: &S::State, buttons: Buttons) {
        match self.0.back_mut() {
            Some((_, since)) if since.len() < TICKS_A_SNAPSHOT => since.push(buttons),
            _ => self.0.push_back((state.clone(), vec![buttons])),
        }
        if self.0.len() > SNAPSHOTS {
            self.0.pop_front();
        }
    }

    /// Forgets the last tick, and returns the state before it.
    pub(crate) fn pop(&mut self, game: &S) -> Option<S::State> {
        let (snapshot, mut since) = self.0.pop_back()?;
        since.pop();
        let mut state = snapshot.clone();
        for &buttons in &since {
            game.step(&mut state, buttons, &mut |_| {});
        }
        if !since.is_empty() {
            self.0.push_back((snapshot, since));
        }
        Some(state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tilehop_core::{Stage, Tuning, World};

    #[test]
    fn rewinding_gives_each_earlier_state_until_memory_ends() {
        let stage = Stage::from_text("..o.....\n........\nP...o.E.\n###.####").unwrap();
        let world = World::new(stage, Tuning::default()).unwrap();
        let mut random = fastrand::Rng::with_seed(7);
        let (mut history, mut state, mut past) = (History::new(), world.start(), Vec::new());
        for _ in 0..2010 {
            let buttons = [Buttons::LEFT, Buttons::RIGHT, Buttons::RIGHT | Buttons::JUMP];
            let buttons = buttons[random.usize(..3)];
            history.push(&state, buttons);
            past.push(state.clone());
            world.step(&mut state, buttons, &mut |_| {});
        }
        while let Some(state) = history.pop(&world) {
            assert_eq!(Some(state), past.pop());
        }
        assert_eq!(2010 - past.len(), 29 * 60 + 30);
    }
}
