//! The camera: it leads a run, ignores small steps and jumps, and stays inside its room.

use super::view::{Fine, PIXEL, floor_pixel, mix, nearest_pixel};
use crate::PixelRect;

/// One coordinate of the frame's corner, in two parts that are rounded to pixels apart. The anchor
/// is either still or a whole number of pixels from the player, so neither the ground nor the player
/// shakes; the lead changes smoothly.
#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    anchor: Fine,
    lead: Fine,
}

/// What the camera needs to know each tick. Lengths are [`Fine`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Subject {
    pub middle: Fine,
    pub head: Fine,
    pub feet: Fine,
    /// On the ground, a ladder or in water, rather than in the middle of a jump.
    pub settled: bool,
}

/// The frame's size, and the part of the map that it keeps to, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub frame: (i32, i32),
    pub room: PixelRect,
}

impl Limits {
    /// A narrow room is centred.
    fn clamp_x(self, x: i32) -> i32 {
        let spare = self.room.width - self.frame.0;
        self.room.x + if spare < 0 { spare / 2 } else { (x - self.room.x).clamp(0, spare) }
    }

    /// A low room rests on the frame's bottom.
    fn clamp_y(self, y: Fine) -> Fine {
        y.max(Fine::from(self.room.y) * PIXEL)
            .min(Fine::from(self.room.bottom() - self.frame.1) * PIXEL)
    }

    /// Whole pixels, in hundredths of the frame's width.
    fn across(self, percent: i32) -> Fine {
        Fine::from(self.frame.0 * percent / 100) * PIXEL
    }

    fn down(self, percent: i32) -> Fine {
        Fine::from(self.frame.1 * percent / 100) * PIXEL
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Camera {
    before: [Axis; 2],
    now: [Axis; 2],
}

impl Camera {
    /// A camera that is already on its subject.
    pub fn on(subject: Subject, limits: Limits) -> Self {
        let x = Axis { anchor: subject.middle - limits.across(50), lead: 0 };
        let y = Axis { anchor: limits.clamp_y(subject.feet - limits.down(66)), lead: 0 };
        Self { before: [x, y], now: [x, y] }
    }

    pub fn follow(&mut self, subject: Subject, limits: Limits, tick_rate: u32) {
        self.before = self.now;
        let [x, y] = &mut self.now;

        // The player can turn round within the slack without moving the picture.
        let (centred, slack, most_lead) =
            (subject.middle - limits.across(50), limits.across(4), limits.across(15));
        let moved = x.anchor.clamp(centred - slack, centred + slack) - x.anchor;
        x.anchor += moved;
        x.lead = (x.lead + moved * 2 / 5).clamp(-most_lead, most_lead);

        // In the air only the frame's edges push, so a jump does not move the picture.
        let lowest = if subject.settled {
            subject.feet - limits.down(62)
        } else {
            subject.head - limits.down(10)
        };
        let wanted = limits.clamp_y(y.anchor.min(lowest).max(subject.feet - limits.down(72)));
        let eased =
            (y.anchor + y.lead - wanted) * Fine::from(tick_rate) / Fine::from(tick_rate + 8);
        let in_sight =
            (wanted + eased).min(subject.head - limits.down(4)).max(subject.feet - limits.down(86));
        *y = Axis { anchor: wanted, lead: limits.clamp_y(in_sight) - wanted };
    }

    /// Keeps still for a tick.
    pub fn hold(&mut self) {
        self.before = self.now;
    }

    /// The frame's top left corner, in pixels from the map's.
    pub fn origin(&self, limits: Limits, blend: f32) -> (i32, i32) {
        let [x, y] = [0, 1].map(|axis| {
            let (before, now) = (self.before[axis], self.now[axis]);
            floor_pixel(mix(before.anchor, now.anchor, blend))
                + nearest_pixel(mix(before.lead, now.lead, blend))
        });
        (limits.clamp_x(x), floor_pixel(limits.clamp_y(Fine::from(y) * PIXEL)))
    }
}
