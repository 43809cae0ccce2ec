//! The reached states, for the soundness tests.

use std::ops::Range;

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

    pub const fn stride(&self) -> Units {
        self.stepper.stride
    }

    /// Each state with an x and a `vx` of 0, and the speeds and positions that it is reached at.
    pub fn modes(
        &self,
    ) -> impl Iterator<Item = (State, impl Iterator<Item = (Units, Range<Units>)>)> {
        self.slots.iter().map(|slot| {
            let runs = slot.known.iter().map(|span| (span.vx, span.start..span.end));
            (self.stepper.state(&self.from, slot.mode, 0, 0), runs)
        })
    }
}
