//! A moving platform's place, as a pure function of the clock or of a timer.

use alloc::vec::Vec;

use crate::blocks::Blocks;
use crate::tuning::{Constants, nearest};
use crate::wiring::VariableId;
use crate::{LATTICE, Platform, Point, Rect, State, TILE, Units};

#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Leg {
    /// The tick of the round trip on which it begins.
    begins: u64,
    ticks: u64,
    from: Point,
    to: Point,
}

/// A platform's round trip, timed in ticks.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Track {
    /// All the space that it ever covers.
    pub zone: Rect,
    pub one_way: bool,
    pub period: u64,
    pub home: Rect,
    pub head_start: u64,
    pub legs: Vec<Leg>,
    /// With one, it goes by that in place of the clock, and starts when that does.
    pub timer: Option<VariableId>,
    /// The tick after which it stays where it is.
    pub stops_at: Option<u64>,
}

#[doc(hidden)]
impl Track {
    pub(crate) fn of(platform: &Platform, constants: &Constants) -> Self {
        let rate = f64::from(constants.tick_rate);
        let own_speed = |speed: f64| nearest(speed * f64::from(TILE) / rate);
        let speed = platform.speed.map_or(constants.platform_speed, own_speed) as u64;
        let pause = nearest(platform.pause * rate) as u64;

        let mut stops = Vec::from([Point::default()]);
        stops.extend(&platform.path);
        if !platform.looped && !platform.once {
            stops.extend(platform.path.iter().rev().skip(1));
        }
        stops.extend((!platform.once).then_some(Point::default()));

        let (mut legs, mut period, mut zone) = (Vec::new(), 0, platform.rect);
        for pair in stops.windows(2).filter(|pair| pair[0] != pair[1]) {
            let (from, to) = (pair[0], pair[1]);
            let square = |length: Units| u64::from(length.unsigned_abs()).pow(2);
            let length = (square(to.x - from.x) + square(to.y - from.y)).isqrt();
            let ticks = length.div_ceil(speed);
            legs.push(Leg { begins: period + pause, ticks, from, to });
            period += pause + ticks;
            zone = zone.union(platform.rect.shifted(to.x, to.y));
        }
        let head_start = (platform.phase * period as f64 + 0.5) as u64;
        Self {
            zone,
            one_way: platform.one_way,
            period: (period + u64::from(platform.once)).max(1),
            home: platform.rect,
            head_start,
            legs,
            timer: None,
            stops_at: platform.once.then_some(period),
        }
    }

    /// One that stays at `home`.
    pub fn still(home: Rect, one_way: bool) -> Self {
        let (legs, timer, stops_at) = (Vec::new(), None, None);
        Self { zone: home, one_way, period: 1, home, head_start: 0, legs, timer, stops_at }
    }

    /// One that takes `ticks` to go from `home` by `to`, and then starts over.
    pub(crate) fn straight(home: Rect, to: Point, ticks: u64) -> Self {
        let legs = [Leg { begins: 0, ticks, from: Point::default(), to }].into();
        let zone = home.union(home.shifted(to.x, to.y));
        Self { zone, period: ticks, legs, ..Self::still(home, false) }
    }

    /// How far through its round trip it is.
    #[inline]
    pub const fn tick_at(&self, clock: u64) -> u64 {
        match self.stops_at {
            Some(last) if clock > last => last,
            _ => (clock + self.head_start) % self.period,
        }
    }

    /// The time that it goes by.
    #[inline]
    pub fn clock_in(&self, state: &State) -> u64 {
        self.timer.map_or(state.clock, |timer| state.values[timer].saturating_sub(1).into())
    }

    #[inline]
    pub fn rect_in(&self, state: &State) -> Rect {
        self.rect_at(self.clock_in(state))
    }

    /// Where it was a tick ago, when the world's clock said `before`.
    #[inline]
    pub(crate) fn rect_before(&self, state: &State, before: u64) -> Rect {
        self.rect_at(match self.timer.map(|timer| u64::from(state.values[timer])) {
            None => before,
            Some(0) => 0,
            Some(1) => self.period - 1,
            Some(value) => value - 2,
        })
    }

    pub fn rect_at(&self, clock: u64) -> Rect {
        let tick = self.tick_at(clock);
        let begun = self.legs.partition_point(|leg| leg.begins <= tick);
        let Some(leg) = self.legs[..begun].last() else { return self.home };
        let done = (tick - leg.begins).min(leg.ticks) as i64;
        // Division rounds toward zero, so a mirrored path gives mirrored places.
        let part = |length: Units| (i64::from(length) * done / leg.ticks as i64) as Units;
        let dx = part((leg.to.x - leg.from.x) / LATTICE) * LATTICE;
        self.home.shifted(leg.from.x + dx, leg.from.y + part(leg.to.y - leg.from.y))
    }

    /// The furthest that it moves in one tick, along each axis.
    pub fn fastest(&self) -> Point {
        self.legs.iter().fold(Point::default(), |most, leg| {
            let each =
                |length: Units| u64::from(length.unsigned_abs()).div_ceil(leg.ticks) as Units;
            let across = each((leg.to.x - leg.from.x) / LATTICE) * LATTICE;
            Point::new(most.x.max(across), most.y.max(each(leg.to.y - leg.from.y)))
        })
    }

    /// Each straight stretch, as the platform's place at its two ends.
    pub fn stretches(&self) -> impl Iterator<Item = (Rect, Rect)> {
        let at = |stop: Point| self.home.shifted(stop.x, stop.y);
        let still = self.legs.is_empty().then_some((self.home, self.home));
        self.legs.iter().map(move |leg| (at(leg.from), at(leg.to))).chain(still)
    }
}

/// A stage's tracks, in the order in which they push.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tracks {
    pub all: Vec<Track>,
    blocks: Blocks,
}

impl Tracks {
    pub fn of(all: Vec<Track>, bounds: Rect) -> Self {
        Self { blocks: Blocks::of(bounds, 8 * TILE, all.iter().map(|track| track.zone)), all }
    }

    /// Those whose zones overlap `area`, in order, with their numbers.
    #[inline]
    pub fn near(&self, area: Rect) -> impl Iterator<Item = (usize, &Track)> {
        let ids = self.blocks.near(area);
        ids.clone().zip(&self.all[ids]).filter(move |(_, track)| track.zone.overlaps(area))
    }
}
