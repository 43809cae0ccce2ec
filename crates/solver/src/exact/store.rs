//! The states found so far, and the order in which new ones are stepped.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use tilehop_core::Units;

use super::batch::{Batch, Mode};
use super::spans::{self, Span};
use crate::budget::{Meter, Stop};

/// An earlier visit that led to something, and where if the place is not plain from the result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Source {
    pub visit: u32,
    pub near: Option<Units>,
}

/// States that were new when they were stepped from.
struct Visit {
    slot: u32,
    /// Where its spans and its sources end in the store's lists.
    spans_end: usize,
    sources_end: usize,
}

#[derive(Default)]
struct Arrivals {
    spans: Vec<Span>,
    sources: Vec<Source>,
}

struct Slot {
    mode: Mode,
    known: Vec<Span>,
    waiting: Arrivals,
    /// Cut jumps and jumps in the air wait until plain jumps have found all the ground that they
    /// can. They are most of the modes, and this way each is met a few times, not once a round.
    variations: Arrivals,
}

/// When a mode is stepped. The earliest goes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    round: u32,
    phase: Phase,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    /// One tick of walking after another, so that a floor is crossed as one wave.
    Ground { tick: u32 },
    /// The order of a flight.
    Air { dashes: u8, busy: Reverse<(u8, u8)>, vy: Units, y: Units },
}

impl Default for Phase {
    fn default() -> Self {
        Self::Ground { tick: 0 }
    }
}

#[derive(Default)]
pub struct Store {
    slots: Vec<Slot>,
    slot_of: FxHashMap<Mode, u32>,
    queue: BinaryHeap<Reverse<(Turn, u32)>>,
    turn: Turn,
    with_variations: Vec<u32>,
    visits: Vec<Visit>,
    visited_spans: Vec<Span>,
    visited_sources: Vec<Source>,
    /// Emptied lists, kept for their memory.
    spare: Vec<Arrivals>,
    span_count: usize,
    /// Whether a state with a dash to spare stands for the same one without.
    pub spares_cover: bool,
    /// Whether no run will be traced, so that visits need not be kept.
    pub forgets_visits: bool,
}

impl Store {
    /// With room for the slack of growing vectors.
    pub fn bytes(&self) -> usize {
        (self.span_count + self.visited_spans.len() + self.visited_sources.len())
            * size_of::<Span>()
            * 3
            / 2
            + self.slots.len() * 2 * (size_of::<Slot>() + size_of::<Mode>() + 32)
            + self.visits.len() * 2 * size_of::<Visit>()
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// Whether the next mode has the same turn as the last.
    pub fn is_in_turn(&self) -> bool {
        self.queue.peek().is_some_and(|next| next.0.0 == self.turn)
    }

    /// The visit that is being stepped, as the source of what it leads to.
    pub fn source(&self, near: Option<Units>) -> Source {
        Source { visit: self.visits.len().saturating_sub(1) as u32, near }
    }

    /// A visit's states, and the visits that led to them.
    pub fn visited(&self, visit: u32) -> (Mode, &[Span], &[Source]) {
        let this = &self.visits[visit as usize];
        let before = visit.checked_sub(1).map(|at| &self.visits[at as usize]);
        let (spans, sources) = before.map_or((0, 0), |last| (last.spans_end, last.sources_end));
        (
            self.slots[this.slot as usize].mode,
            &self.visited_spans[spans..this.spans_end],
            &self.visited_sources[sources..this.sources_end],
        )
    }

    pub fn known(&self) -> impl Iterator<Item = (Mode, &[Span])> {
        self.slots.iter().map(|slot| (slot.mode, &slot.known[..]))
    }

    pub fn add(&mut self, mode: Mode, spans: &[Span], is_variation: bool, source: Option<Source>) {
        let (mode, walls) = mode.pack();
        let spans = spans.iter().map(|&span| Span { vx: span.vx | walls, ..span });
        let at = *self.slot_of.entry(mode).or_insert_with(|| {
            let (waiting, variations) = Default::default();
            self.slots.push(Slot { mode, known: Vec::new(), waiting, variations });
            self.slots.len() as u32 - 1
        });
        let slot = &mut self.slots[at as usize];
        // Most arrivals are landings and bumps that are long known.
        if spans.clone().all(|span| spans::covers(&slot.known, span)) {
            return;
        }
        let arrivals = if is_variation { &mut slot.variations } else { &mut slot.waiting };
        let is_first = arrivals.spans.is_empty();
        if is_first {
            *arrivals = self.spare.pop().unwrap_or_default();
        }
        self.span_count -= arrivals.spans.len();
        if arrivals.spans.len() > 256
            && arrivals.spans.len() + spans.len() > arrivals.spans.capacity()
        {
            spans::tidy(&mut arrivals.spans);
            arrivals.spans.reserve(arrivals.spans.len());
        }
        arrivals.spans.extend(spans);
        self.span_count += arrivals.spans.len();
        if arrivals.sources.last() != source.as_ref() {
            arrivals.sources.extend(source);
        }
        match (is_first, is_variation) {
            (true, true) => self.with_variations.push(at),
            (true, false) => self.enqueue(at),
            (false, _) => {}
        }
    }

    fn enqueue(&mut self, slot: u32) {
        let player = self.slots[slot as usize].mode.player();
        let Turn { round, phase: now } = self.turn;
        let phase = match now {
            _ if !player.is_grounded() && !player.climbing => {
                let busy = Reverse((player.dash.left, player.jump.rising));
                Phase::Air { dashes: player.dash.used, busy, vy: player.vy, y: player.y }
            }
            Phase::Ground { tick } => Phase::Ground { tick: tick + 1 },
            Phase::Air { .. } => Phase::default(),
        };
        self.queue.push(Reverse((Turn { round: round + u32::from(phase <= now), phase }, slot)));
    }

    /// Nothing may be waiting.
    pub fn release_variations(&mut self) {
        self.turn = Turn { round: self.turn.round + 1, phase: Phase::default() };
        for at in std::mem::take(&mut self.with_variations) {
            self.enqueue(at);
            let slot = &mut self.slots[at as usize];
            slot.waiting = std::mem::take(&mut slot.variations);
        }
    }

    /// What is new in the next mode, which may be nothing. The store must not be idle.
    pub fn visit(&mut self, mut fresh: Vec<Span>, meter: &mut Meter) -> Result<Batch, Stop> {
        let Reverse((turn, at)) = self.queue.pop().expect("a mode is waiting");
        self.turn = turn;
        let mut arrived = std::mem::take(&mut self.slots[at as usize].waiting);
        let mut richer = self.slots[at as usize].mode;
        if self.spares_cover && richer.player().dash.used > 0 && !richer.player().is_dashing() {
            richer.moment.player.dash.used -= 1;
            if let Some(&richer) = self.slot_of.get(&richer) {
                self.span_count -= arrived.spans.len();
                spans::tidy(&mut arrived.spans);
                spans::subtract(&arrived.spans, &self.slots[richer as usize].known, &mut fresh);
                std::mem::swap(&mut arrived.spans, &mut fresh);
                fresh.clear();
                self.span_count += arrived.spans.len();
            }
        }
        let slot = &mut self.slots[at as usize];
        meter.charge(3 + (arrived.spans.len() + slot.known.len()) as u64 / 8)?;
        self.span_count -= arrived.spans.len() + slot.known.len();
        spans::tidy(&mut arrived.spans);
        spans::subtract(&arrived.spans, &slot.known, &mut fresh);
        if !fresh.is_empty() {
            spans::unite(&slot.known, &fresh, &mut arrived.spans);
            slot.known.clone_from(&arrived.spans);
        }
        if !fresh.is_empty() && !self.forgets_visits {
            self.visited_spans.extend_from_slice(&fresh);
            self.visited_sources.extend_from_slice(&arrived.sources);
            let (spans_end, sources_end) = (self.visited_spans.len(), self.visited_sources.len());
            self.visits.push(Visit { slot: at, spans_end, sources_end });
        }
        self.span_count += slot.known.len();
        arrived.spans.clear();
        arrived.sources.clear();
        // A long list would stay long in every mode that it passed through.
        if arrived.spans.capacity() <= 64 {
            self.spare.push(arrived);
        }
        Ok(Batch::new(slot.mode, fresh))
    }
}
