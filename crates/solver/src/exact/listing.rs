//! The reached states one by one, for the soundness tests.

use tilehop_core::{State, Units};

use super::Reach;
use super::spans::Span;

impl Reach<'_> {
    /// The ends of each span, and states at most `spacing` apart between them.
    pub fn states(&self, spacing: Units) -> impl Iterator<Item = State> {
        let stride = self.stepper.stride;
        self.slots.iter().flat_map(move |slot| {
            slot.known.iter().flat_map(move |&Span { vx, start, end }| {
                let last = end - stride;
                let positions = (start..last).step_by(spacing.max(stride) as usize).chain([last]);
                positions.map(move |x| self.stepper.state(&self.from, slot.mode, x, vx))
            })
        })
    }
}
