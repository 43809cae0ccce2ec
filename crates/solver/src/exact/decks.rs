//! What a sweep of the still world adds for moving platforms.
//!
//! A platform is taken to be anywhere on its path, or nowhere, afresh in each phase of each tick.
//! So the still world's own results all stand, and each phase gains those that a deck could cause.

use std::ops::RangeInclusive;

use tilehop_core::internals::{self, Contact};
use tilehop_core::{Ability, Point, Rect, TILE, Units, World};

use super::batch::Batch;
use super::cuts::{Phase, Squeeze};
use super::spans::{self, Span};
use super::{Halt, Reach};
use crate::budget::{Meter, Stop};
use crate::grid::{most_boxes, swept_by};

type Ys = RangeInclusive<Units>;

/// A box that a deck sweeps. Each move that the deck makes in a tick lies wholly in one.
#[derive(Clone)]
pub struct Zone {
    space: Rect,
    /// Where the deck's top can be, and its bottom.
    pub tops: Ys,
    bottoms: Ys,
    is_solid: bool,
    /// The furthest that the deck moves in a tick.
    speed: Point,
    /// If other platforms can touch the player in the same tick, the furthest that any moves.
    crowd: Option<Point>,
}

impl Zone {
    pub fn all(world: &World, meter: &mut Meter) -> Result<Vec<Self>, Stop> {
        let (tracks, constants) = (internals::tracks(world), internals::constants(world));
        meter.hold(tracks.iter().map(most_boxes).sum::<usize>() * size_of::<Self>())?;
        let speeds: Vec<Point> = tracks.iter().map(|track| track.fastest()).collect();
        let mut zones = Vec::new();
        for (id, track) in tracks.iter().enumerate() {
            let (speed, height) = (speeds[id], track.home.height);
            for space in swept_by(track, speed) {
                meter.charge(1 + tracks.len() as u64 / 8)?;
                let near = space.grown(constants.width + 2 * TILE, constants.height + 2 * TILE);
                let others =
                    (0..tracks.len()).filter(|&at| at != id && tracks[at].zone.overlaps(near));
                let most = |a: Point, b: Point| Point::new(a.x.max(b.x), a.y.max(b.y));
                let crowd = others.clone().map(|at| speeds[at]).fold(speed, most);
                let near = space.grown(constants.width + crowd.x, constants.height + crowd.y);
                let is_crowded = others.into_iter().any(|at| tracks[at].zone.overlaps(near));
                zones.push(Self {
                    space,
                    tops: space.y..=space.bottom() - height,
                    bottoms: space.y + height..=space.bottom(),
                    is_solid: !track.one_way,
                    speed,
                    crowd: is_crowded.then_some(crowd),
                });
            }
        }
        // The way back sweeps the same boxes as the way out.
        let key = |zone: &Self| (zone.space.y, zone.space.x, *zone.tops.end(), zone.space.width);
        zones.sort_by_key(key);
        zones.dedup_by(|a, b| {
            (a.space, &a.tops, a.is_solid, a.speed) == (b.space, &b.tops, b.is_solid, b.speed)
                && a.crowd == b.crowd
        });
        Ok(zones)
    }
}

fn common(a: &Ys, b: &Ys) -> Option<Ys> {
    Some(*a.start().max(b.start())..=*a.end().min(b.end())).filter(|both| !both.is_empty())
}

const fn shifted(ys: &Ys, dy: Units) -> Ys {
    *ys.start() + dy..=*ys.end() + dy
}

/// How a deck may move the player before their own move.
struct Shove {
    /// The positions that it acts on, and keeps to.
    xs: (Units, Units),
    dx: Units,
    ys: Ys,
    squeeze: Squeeze,
}

impl Reach<'_> {
    fn height(&self) -> Units {
        self.scope.world.tuning().height()
    }

    /// The positions at which the body is less than `gap` from overlapping the zone's columns.
    fn columns(&self, zone: &Zone, gap: Units) -> (Units, Units) {
        let snap = |x| spans::snap(x, self.stepper.stride);
        let width = self.scope.world.tuning().width();
        (snap(zone.space.x - width + 1 - gap), snap(zone.space.right() + gap))
    }

    /// The zones that may matter to a batch whose body is within `dx` and `dy` of where it is.
    fn zones_near(&mut self, batch: &Batch, dx: Units, dy: Units) -> Result<Vec<Zone>, Halt> {
        if self.zones.is_empty() {
            return Ok(Vec::new());
        }
        let grown = |xs| self.stepper.space(batch.mode, xs).grown(dx + 1, dy + 1);
        let all = grown(spans::hull(&batch.spans));
        let (mut near, mut contacts) = (Vec::new(), Vec::new());
        for zone in self.zones.iter().filter(|zone| zone.space.overlaps(all)) {
            if zone.is_solid || all.bottom() - 2 * (dy + 1) - batch.mode.depth <= *zone.tops.end() {
                let (start, end) = self.columns(zone, dx + 1);
                let none = (Units::MAX, Units::MIN);
                let xs = spans::clipped(&batch.spans, start, end)
                    .fold(none, |xs, it| (xs.0.min(it.start), xs.1.max(it.end)));
                if xs.0 < xs.1 {
                    let moved = zone.crowd.unwrap_or(zone.speed);
                    contacts.push(grown(xs).grown(moved.x, moved.y));
                    near.push(zone.clone());
                }
            }
        }
        // A slope would turn a deck's push along x into a lift, and a walk into a landing.
        match contacts.into_iter().any(|space| self.is_near_slope(batch.mode, space)) {
            true => Err(Halt::NotCovered),
            false => Ok(near),
        }
    }

    /// Adds to `riders` all that being carried or pushed can make of `from`.
    pub(super) fn ride_decks(
        &mut self,
        from: &Batch,
        riders: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        meter.charge(self.zones.len() as u64 / 8)?;
        let (ys, height) = (from.mode.ys(), self.height());
        let stands = from.mode.player().is_grounded();
        for zone in self.zones_near(from, 0, 0)? {
            if internals::bars(self.scope.world, Ability::Platform) {
                // To be moved is barred, but a player can be crushed where they are.
                if zone.is_solid {
                    self.respawns.die(from.mode.context, self.store.source(None));
                }
                continue;
            }
            let Point { x: dx, y: dy } = zone.speed;
            let squeeze = if zone.is_solid { Squeeze::Crushing } else { Squeeze::Harmless };
            let (over, on_top) = (self.columns(&zone, 0), shifted(&zone.tops, -height));
            let mut shoves = Vec::new();
            if let Some(ys) = common(&ys, &on_top).filter(|_| dy > 0 || (stands && dx > 0)) {
                let (dx, down) = if stands { (dx, dy) } else { (0, 0) };
                let ys = common(&(ys.start() - dy..=ys.end() + down), &on_top).unwrap_or(ys);
                shoves.push(Shove { xs: over, dx, ys, squeeze });
            }
            let beside = zone.space.y - height + 1..=zone.space.bottom() - 1;
            if let Some(ys) = common(&ys, &beside).filter(|_| zone.is_solid && dx > 0) {
                shoves.push(Shove { xs: self.columns(&zone, 1), dx, ys, squeeze });
            }
            if let Some(ys) = common(&ys, &zone.bottoms).filter(|_| zone.is_solid && dy > 0) {
                let ys = *ys.start()..=(ys.end() + dy).min(zone.space.bottom());
                shoves.push(Shove { xs: over, dx: 0, ys, squeeze: Squeeze::Pressing });
            }
            for shove in shoves {
                self.shove(from, &zone, shove, riders, meter)?;
            }
        }
        Ok(())
    }

    fn shove(
        &mut self,
        from: &Batch,
        zone: &Zone,
        Shove { xs, dx, mut ys, squeeze }: Shove,
        riders: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let mut moved = from.with(spans::grown(&from.spans, dx, xs));
        let Some(first) = moved.spans.first().map(|span| span.start) else { return Ok(()) };
        let mut stalls = squeeze == Squeeze::Pressing;
        if let Some(crowd) = zone.crowd {
            // One deck may hand the player to another, or crush them against it.
            moved.spans = spans::grown(&moved.spans, crowd.x, (xs.0 - crowd.x, xs.1 + crowd.x));
            ys = from.mode.ys().start() - crowd.y..=from.mode.ys().end() + crowd.y;
            stalls = crowd.y > 0;
        }
        if zone.crowd.is_some() || *ys.end() >= self.scope.world.stage().bounds().bottom() {
            self.respawns.die(from.mode.context, self.store.source(Some(first)));
        }
        let mut modes = vec![from.mode];
        if stalls && from.mode.player().vy < 0 {
            let mut stalled = from.mode;
            (stalled.moment.player.vy, stalled.moment.player.jump.cuttable) = (0, false);
            modes.push(stalled);
        }
        // What is collected on the way is held wherever the way ends.
        let (mut contexts, mut done) = (vec![from.mode.context], 0);
        while let Some(&context) = contexts.get(done) {
            done += 1;
            let mut rest = ys.clone();
            while let Some(class) = self.stepper.heights.take_class(&mut rest) {
                for mode in &modes {
                    moved.mode = mode.at(&class);
                    moved.mode.context = context;
                    for fitted in self.applied(Phase::Fit(squeeze), &moved, meter)? {
                        for rider in self.applied(Phase::Touch, &fitted, meter)? {
                            if !contexts.contains(&rider.mode.context) {
                                contexts.push(rider.mode.context);
                            }
                            riders.push(rider);
                        }
                    }
                }
            }
        }
        if zone.crowd.is_some() || squeeze != Squeeze::Harmless {
            for &context in &contexts[1..] {
                self.respawns.die(context, self.store.source(Some(first)));
            }
        }
        Ok(())
    }

    /// Adds to `across` the moves along x that a solid deck may stop short.
    pub(super) fn run_into_decks(
        &mut self,
        runner: &Batch,
        across: &mut Vec<Batch>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let reach = runner.spans.iter().fold(0, |most, span| span.vx.abs().max(most));
        let drift = runner.course.plan.drift;
        let reach = reach + drift.abs();
        for zone in self.zones_near(runner, reach, 0)?.iter().filter(|zone| zone.is_solid) {
            let (start, end) = self.columns(zone, reach + 1);
            let near = spans::clipped(&runner.spans, start, end);
            let mut near = runner.with(near.map(|span| Span { vx: 0, ..span }).collect());
            spans::tidy(&mut near.spans);
            near.course.plan.drift = 0;
            let mut stopped = Vec::new();
            self.stepper.spread(near, reach, &mut stopped, meter)?;
            let (start, end) = self.columns(zone, 1);
            while let Some(batch) = self.next_alive(&mut stopped) {
                // A speed that is away from the deck is kept, if a drift outruns it.
                let speeds = spans::by_speed(&runner.spans).map(|lane| lane[0].vx);
                let kept = speeds.filter(|&vx| vx.signum() * (vx + drift).signum() < 0);
                let stops = kept.chain([0]).flat_map(|vx| {
                    spans::clipped(&batch.spans, start, end).map(move |span| Span { vx, ..span })
                });
                across.push(batch.with(stops.collect()));
            }
        }
        Ok(())
    }

    /// Adds the moves along y that a deck may stop short or turn aside.
    pub(super) fn fall_against_decks(
        &mut self,
        faller: &Batch,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if self.zones.is_empty() {
            return Ok(());
        }
        let (plan, ys, height) = (faller.course.plan, faller.mode.ys(), self.height());
        let nudge = self.scope.world.corner_reach(self.stepper.load(faller.mode, 0, 0), plan);
        let passed = ys.start() + plan.dy.min(0)..=ys.end() + plan.dy.max(0);
        for zone in self.zones_near(faller, nudge, plan.dy.abs())? {
            let lands = plan.dy > 0 || faller.mode.player().climbing;
            let floor = common(&passed, &shifted(&zone.tops, -height)).filter(|_| lands);
            let ceiling = common(&passed, &zone.bottoms).filter(|_| zone.is_solid && plan.dy < 0);
            let (start, end) = self.columns(&zone, nudge + 1);
            let mut near = vec![faller.with(spans::clipped(&faller.spans, start, end).collect())];
            if nudge > 0 && (zone.is_solid || floor.is_some()) {
                // The deck may be in the way of a nudge past a tile, or cause one of its own.
                let mut hemmed = near[0].with(near[0].spans.clone());
                hemmed.course.plan.hemmed_in = true;
                self.move_down(&mut hemmed, &mut Vec::new(), meter)?;
                let xs = self.columns(&zone, 2 * nudge + 1);
                let nudged = faller.with(spans::grown(&near[0].spans, nudge, xs));
                near = self.fit(&nudged, meter)?;
                for batch in &mut near {
                    self.move_down(batch, &mut Vec::new(), meter)?;
                }
            }
            for (ends, is_floor) in [(floor, true), (ceiling, false)] {
                let Some(ends) = ends else { continue };
                for batch in &near {
                    self.stop_short(batch, &zone, ends.clone(), is_floor, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Ends the move along y against the deck, at each y of `ends`.
    fn stop_short(
        &mut self,
        faller: &Batch,
        zone: &Zone,
        mut ends: Ys,
        is_floor: bool,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let ys = faller.mode.ys();
        let from = if faller.course.plan.dy < 0 { *ys.end() } else { *ys.start() };
        let floor = is_floor.then_some(!zone.is_solid);
        let contact = Contact { stopped: true, floor, ..Contact::default() };
        let (start, end) = self.columns(zone, 0);
        let mut short = faller.with(faller.spans.clone());
        while let Some(class) = self.stepper.heights.take_class(&mut ends) {
            // One call from one height speaks for the class that it ends in.
            short.mode = faller.mode.at(&shifted(&class, from - class.start()));
            (short.course.plan.dy, short.course.is_widened) = (class.start() - from, false);
            for moved in self.applied(Phase::Down, &short, meter)? {
                let moved = moved.with(spans::clipped(&moved.spans, start, end).collect());
                if moved.spans.is_empty() || moved.mode.player().y != *class.start() {
                    continue;
                }
                self.allow_stomps(faller.mode, &moved, meter)?;
                for stopped in self.applied(Phase::Feel(contact), &moved, meter)? {
                    self.feel_decks(&stopped, meter)?;
                    self.arrive(&stopped);
                }
            }
        }
        Ok(())
    }

    /// Adds the bounces toward `y` that a solid deck may cut short.
    pub(super) fn bounce_under_decks(
        &mut self,
        on: &Batch,
        y: Units,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let lowest = on.mode.player().y;
        for zone in self.zones_near(on, 0, lowest - y)?.iter().filter(|zone| zone.is_solid) {
            let Some(mut ends) = common(&(y..=lowest), &zone.bottoms) else { continue };
            while let Some(class) = self.stepper.heights.take_class(&mut ends) {
                let raised = Batch { mode: on.mode.at(&class), ..on.with(on.spans.clone()) };
                for batch in self.fit(&raised, meter)? {
                    self.bounce(&batch, class.start() + self.height(), meter)?;
                }
            }
        }
        Ok(())
    }

    /// Adds the floors and walls that the probes may find in decks, at the end of a tick.
    pub(super) fn feel_decks(&mut self, end: &Batch, meter: &mut Meter) -> Result<(), Halt> {
        let (player, height) = (end.mode.player(), self.height());
        if self.zones.is_empty() {
            return Ok(());
        }
        let grips =
            self.scope.world.abilities(self.stepper.load_context(end.mode.context)).wall_jump;
        if player.vy < 0 && !grips {
            return Ok(());
        }
        for zone in self.zones_near(end, 0, 0)? {
            let mut contacts = Vec::new();
            if let Some(ys) = common(&end.mode.ys(), &shifted(&zone.tops, -height)) {
                let floor = Contact { floor: Some(!zone.is_solid), ..Contact::default() };
                contacts.push((floor, ys, self.columns(&zone, 0)));
            }
            if grips && zone.is_solid {
                for (wall_left, wall_right) in [(true, false), (false, true), (true, true)] {
                    let walls = Contact { wall_left, wall_right, ..Contact::default() };
                    contacts.push((walls, end.mode.ys(), self.columns(&zone, 1)));
                }
            }
            for (contact, ys, (start, stop)) in contacts {
                let spans = spans::clipped(&end.spans, start, stop).collect();
                let mut near = Batch { mode: end.mode.at(&ys), ..end.with(spans) };
                near.mode.is_loose |= contact.floor.is_some();
                for felt in self.applied(Phase::Feel(contact), &near, meter)? {
                    self.arrive(&felt);
                }
            }
        }
        Ok(())
    }
}
