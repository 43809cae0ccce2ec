//! The reached states, for the soundness tests.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;
use tilehop_core::{State, Units, cell_of};

use super::spans::Span;
use super::{Actors, Reach};

/// Values of x, and of y.
type Block = (Range<Units>, RangeInclusive<Units>);

/// What a sweep under rules allows.
pub struct Listing {
    blocks: FxHashMap<(State, Actors), Vec<Block>>,
    stride: Units,
    is_relaxed: bool,
    steers_freely: bool,
}

impl Listing {
    /// All of a state that the sweep knows, but for its place in a row.
    fn key(&self, mut state: State) -> State {
        let player = &mut state.player;
        (player.jump.held, player.jump.buffer, player.dash.held) = (false, 0, false);
        (player.x, player.y, state.facing) = (0, cell_of(player.y), 0);
        player.vx *= Units::from(!self.steers_freely);
        state.coins.clear();
        if self.is_relaxed {
            // More to spend stands for less.
            (player.dash.used, player.jump.air_jumps_used) = (0, 0);
            (state.clock, state.progress.checkpoint, state.values) = Default::default();
            state.stomped.clear();
        }
        state
    }

    pub fn has(&self, state: &State, actors: Actors) -> bool {
        let (x, y) = (state.player.x, state.player.y);
        let mut blocks = self.blocks.get(&(self.key(state.clone()), actors)).into_iter().flatten();
        x % self.stride == 0 && blocks.any(|(xs, ys)| xs.contains(&x) && ys.contains(&y))
    }
}

impl Reach<'_> {
    pub fn listing(&self) -> Listing {
        let (is_relaxed, steers_freely) = (self.scope.moving.is_some(), self.scope.steers_freely);
        let mut all = Listing {
            blocks: FxHashMap::default(),
            stride: self.stride(),
            is_relaxed,
            steers_freely,
        };
        for (mode, known) in self.store.known() {
            for span in known {
                let key = all.key(self.stepper.state(&self.from, mode, 0, span.vx));
                all.blocks
                    .entry((key, mode.actors))
                    .or_default()
                    .push((span.start..span.end, mode.ys()));
            }
        }
        all
    }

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
