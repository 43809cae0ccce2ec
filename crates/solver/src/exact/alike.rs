//! Which pieces of a row a move treats alike, remembered from one mode to the next.
//!
//! Thousands of modes make the same move between the same two classes of heights, and differ only
//! in speeds and counters that the stage cannot see. Once real calls have shown that two pieces end
//! alike, one call a mode speaks for both.

use rustc_hash::FxHashMap;
use tilehop_core::internals::{self, Plan, Senses};
use tilehop_core::{Rect, Status, TILE, Units};

use super::Halt;
use super::batch::{Batch, Context};
use super::cuts::Phase;
use super::spans::{self, Span};
use super::stepper::Stepper;

/// All of a batch that decides what a move meets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Move {
    /// The first heights of the classes that it begins and would end in.
    heights: (Units, Units),
    /// The speed and the drift of a move along x.
    across: (Units, Units),
    context: Context,
    flags: u16,
}

/// All of a result that the stage decides.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ending {
    stop: Option<Units>,
    stop_y: Option<Units>,
    is_sent: bool,
    senses: Senses,
    status: Status,
    context: Context,
    is_climbing: bool,
    is_spent: bool,
}

/// A piece that no call has been made for, or one with news, which needs a call of its own.
const UNSORTED: u32 = u32::MAX;

#[derive(Default)]
struct Row {
    /// The first position of each piece, and then the end of the last.
    cuts: Vec<Units>,
    /// For each piece, its place in `sorts`.
    sort_of: Vec<u32>,
    sorts: Vec<Vec<Ending>>,
}

#[derive(Default)]
pub struct Alike {
    rows: FxHashMap<Move, Row>,
    pub bytes: usize,
}

impl Stepper<'_> {
    /// None where the position or the time matter more finely than that.
    fn move_of(
        &mut self,
        phase: Phase,
        from: &Batch,
        hull: (Units, Units),
        vx: Units,
    ) -> Option<Move> {
        let (plan, player) = (from.course.plan, from.mode.player());
        let (dx, dy) = match phase {
            Phase::Across if self.is_still => (vx + plan.drift, 0),
            Phase::Down if self.is_still => (0, plan.dy),
            _ => return None,
        };
        let space = self.space(from.mode, hull).grown(dx.abs() + TILE, dx.abs() + dy.abs() + 1);
        let is_fast = plan.is_dash && dx.abs().max(dy.abs()) > TILE / 2;
        if is_fast || (self.has_slopes && self.cutter.slopes_in(space).next().is_some()) {
            return None;
        }
        let Plan { dy: _, drift: _, is_driven: _, is_dash, from_ground: _, dropping, hemmed_in } =
            plan;
        let is_spent = player.dash.used + player.jump.air_jumps_used > 0;
        let flags = [
            phase == Phase::Down,
            is_dash,
            dropping,
            hemmed_in,
            dy < 0,
            dy > 0,
            player.vy < 0,
            player.climbing,
            player.is_dashing(),
            is_spent,
            player.guard,
        ];
        let class = |y| *self.heights.class_of(y).start();
        Some(Move {
            heights: (class(player.y), class(player.y + dy)),
            across: if phase == Phase::Across { (vx, plan.drift) } else { (0, 0) },
            context: from.mode.context,
            flags: flags.into_iter().fold(0, |all, flag| all << 1 | u16::from(flag)),
        })
    }

    /// Applies the phase as [`apply`](Self::apply) does, and returns the work. None if it cannot.
    pub(super) fn apply_by_sorts(
        &mut self,
        phase: Phase,
        from: &Batch,
        (spans, hull): (&[Span], (Units, Units)),
        vx: Units,
        batches: &mut Vec<Batch>,
    ) -> Result<Option<u64>, Halt> {
        let Some(key) = self.move_of(phase, from, hull, vx) else { return Ok(None) };
        let mut rows = std::mem::take(&mut self.alike.rows);
        let row = rows.entry(key).or_default();
        let mut work = 1 + spans.len() as u64 / 8;
        let (first, last) =
            row.cuts.first().zip(row.cuts.last()).map_or(hull, |ends| (*ends.0, *ends.1));
        if row.cuts.is_empty() || hull.0 < first || hull.1 > last {
            // Twice as wide each time, so that a long row is cut only a few times.
            let margin = (last - first).max(4 * TILE) & -TILE;
            let wider = (hull.0.min(first) - margin, hull.1.max(last) + margin);
            self.load(from.mode, 0, vx);
            self.cutter.cut_at_tiles(phase, &self.scratch, from.course.plan, wider, &mut row.cuts);
            self.alike.bytes += 200 + 16 * (row.cuts.len() - row.sort_of.len().min(row.cuts.len()));
            row.sort_of.clear();
            row.sort_of.resize(row.cuts.len(), UNSORTED);
            work += 2 + row.cuts.len() as u64 / 8;
        }
        self.effects.clear();
        self.called.clear();
        self.called.resize(row.sorts.len(), None);
        let mut steps = 0;
        for lane in spans::by_speed(spans) {
            let mut piece = row.cuts.partition_point(|&cut| cut <= lane[0].start) - 1;
            for span in lane {
                let mut start = span.start;
                while start < span.end {
                    while row.cuts[piece + 1] <= start {
                        piece += 1;
                    }
                    let sort = row.sort_of[piece];
                    while sort != UNSORTED
                        && row.cuts[piece + 1] < span.end
                        && row.sort_of[piece + 1] == sort
                    {
                        piece += 1;
                    }
                    let effects = match self.called.get(sort as usize) {
                        Some(&Some(effects)) => effects,
                        _ => {
                            work += 1;
                            self.call_and_sort(phase, from, (start, vx), (row, piece), batches)?
                        }
                    };
                    let part = Span { start, end: span.end.min(row.cuts[piece + 1]), ..*span };
                    self.add_results(phase, from, part, effects, batches);
                    (start, steps) = (part.end, steps + 1);
                }
            }
        }
        self.alike.rows = rows;
        Ok(Some(work + steps / 8))
    }

    /// Returns where the call's effects are.
    fn call_and_sort(
        &mut self,
        phase: Phase,
        from: &Batch,
        at: (Units, Units),
        (row, piece): (&mut Row, usize),
        batches: &mut Vec<Batch>,
    ) -> Result<(u32, u32), Halt> {
        let (first, news) = (self.effects.len(), self.news.len());
        self.call(phase, from, at, batches)?;
        let effects = (first as u32, self.effects.len() as u32);
        if row.sort_of[piece] == UNSORTED && self.news.len() == news {
            let y =
                from.mode.player().y + if phase == Phase::Down { from.course.plan.dy } else { 0 };
            let endings = self.effects[first..].iter().map(|effect| {
                let mode = &batches[effect.batch].mode;
                let player = mode.player();
                Ending {
                    stop: effect.stop,
                    stop_y: (player.y != y || effect.is_sent).then_some(player.y),
                    is_sent: effect.is_sent,
                    // A move along x keeps those that it began with.
                    senses: if phase == Phase::Down { player.senses } else { Senses::default() },
                    status: mode.moment.status,
                    context: mode.context,
                    is_climbing: player.climbing,
                    is_spent: player.dash.used + player.jump.air_jumps_used > 0,
                }
            });
            let known = row.sorts.iter().position(|sort| endings.clone().eq(sort.iter().copied()));
            row.sort_of[piece] = known.unwrap_or_else(|| {
                self.alike.bytes += 32 + endings.len() * size_of::<Ending>();
                row.sorts.push(endings.collect());
                self.called.push(None);
                row.sorts.len() - 1
            }) as u32;
        }
        if let Some(called) = self.called.get_mut(row.sort_of[piece] as usize) {
            *called = Some(effects);
        }
        Ok(effects)
    }

    /// Where a move along x ends that can meet nothing but walls. None if it can meet more.
    #[inline]
    pub(super) fn plain_move(
        &mut self,
        from: &Batch,
        path: Rect,
        x: Units,
        dx: Units,
    ) -> Option<Units> {
        let is_plain = !from.course.plan.is_dash && !self.cutter.has_features(path);
        let world = self.world;
        is_plain.then(|| internals::slide(world, self.load(from.mode, x, 0), dx))
    }
}
