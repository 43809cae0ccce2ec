//! The reached states, for the soundness tests.

use std::ops::{Range, RangeInclusive};

use tilehop_core::{State, Units};

use super::Reach;
use super::spans::Span;

impl Reach<'_> {
    /// The ends of each span, and states at most `spacing` apart between them.
    pub fn states(&self, spacing: Units) -> impl Iterator<Item = State> {
        let stride = self.stepper.stride;
        self.store.known().flat_map(move |(mode, known)| {
            known.iter().flat_map(move |&Span { vx, start, end }| {
                let last = end - stride;
                let positions = (start..last).step_by(spacing.max(stride) as usize).chain([last]);
                positions.map(move |x| self.stepper.state(&self.from, mode, x, vx))
            })
        })
    }

    pub const fn stride(&self) -> Units {
        self.stepper.stride
    }

    /// Each span: its state with an x of 0, and the values of x and of y that it stands for.
    pub fn blocks(&self) -> impl Iterator<Item = (State, Range<Units>, RangeInclusive<Units>)> {
        self.store.known().flat_map(move |(mode, known)| {
            let state = move |span: &Span| self.stepper.state(&self.from, mode, 0, span.vx);
            known.iter().map(move |span| (state(span), span.start..span.end, mode.ys()))
        })
    }
}
