//! What a hook looked at. From this the solver knows which other states one call speaks for.
//!
//! So every way for a hook to learn anything of the state must be noted here: that is the whole
//! of why a proof holds whatever a hook does.

use core::cell::Cell;
use core::panic::Location;

use super::Use;
use crate::{Buttons, Point, Rect, Requirement, Units};

/// Something that a sweep may have forgotten, or that costs it a call for each answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub enum Question {
    Events,
    State,
    Position,
    Buttons,
    /// Along x.
    Speed,
    Coins,
    /// Where a platform or an enemy is, in a sweep that does not know.
    Movers,
    /// A variable that the sweep does not track.
    Changes,
}

#[doc(hidden)]
impl Question {
    pub const ALL: [Self; 8] = [
        Self::Events,
        Self::State,
        Self::Position,
        Self::Buttons,
        Self::Speed,
        Self::Coins,
        Self::Movers,
        Self::Changes,
    ];
}

#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Notes {
    /// Whether a sweep is asking. In play there is no need to work out any slack.
    pub is_swept: bool,
    /// Whether the sweep leaves out all that moves.
    pub is_timeless: bool,
    /// In place of the state's count, which the sweep may have forgotten.
    pub coins: Option<u32>,
    /// In place of the player's top left corner, for as long as the hook uses nothing else of it.
    pub corner: Option<Point>,
    /// The answers to what the sweep cannot know, one bit for each in turn.
    pub chances: u32,
    /// How far above the box that is given the tick may have begun.
    pub start_margin: Units,
    /// What the engine's step is watched for.
    pub barred: Option<Requirement>,

    /// From so much further right, and so much further down, the call would have gone alike.
    pub slack: Cell<Point>,
    pub read: Cell<Buttons>,
    /// One bit for each [`Question`], and where it was last asked.
    pub asked: Cell<u16>,
    pub places: [Cell<Option<&'static Location<'static>>>; Question::ALL.len()],
    pub chances_taken: Cell<u32>,
    /// Whether the player was put somewhere that does not depend on where they were.
    pub is_pinned: Cell<bool>,
    pub meets_barred: Cell<bool>,
    /// One bit for each [`Use`].
    pub uses: Cell<u16>,
    pub fastest_launch: Cell<Units>,
}

#[doc(hidden)]
impl Notes {
    pub const fn has(&self, question: Question) -> bool {
        self.asked.get() >> question as u16 & 1 == 1
    }

    pub const fn has_used(&self, purpose: Use) -> bool {
        self.uses.get() & purpose.bit() != 0
    }

    pub(super) const fn note(&self, purpose: Use) {
        self.uses.replace(self.uses.get() | purpose.bit());
    }

    #[track_caller]
    pub(super) const fn ask(&self, question: Question) {
        self.asked.replace(self.asked.get() | 1 << question as u16);
        self.places[question as usize].replace(Some(Location::caller()));
    }

    /// An answer that the sweep must try both ways.
    pub(super) fn chance(&self) -> bool {
        let nth = self.chances_taken.replace(self.chances_taken.get() + 1);
        self.chances.checked_shr(nth).is_some_and(|bits| bits & 1 == 1)
    }

    pub const fn limit(&self, x: Units, y: Units) {
        let slack = self.slack.get();
        if !self.is_pinned.get() {
            let x = if x < slack.x { x } else { slack.x };
            self.slack.replace(Point::new(x, if y < slack.y { y } else { slack.y }));
        }
    }

    /// Whether the player's `body` overlaps `area`.
    pub(super) fn overlaps(&self, body: Rect, area: Rect) -> bool {
        let across = overlap((body.x, body.width), (area.x, area.width));
        let down = overlap((body.y, body.height), (area.y, area.height));
        match (across, down) {
            ((true, x), (true, y)) => self.limit(x, y),
            ((false, Units::MAX), _) => {}
            (_, (false, y)) => self.limit(Units::MAX, y),
            ((_, x), _) => self.limit(x, Units::MAX),
        }
        across.0 && down.0
    }
}

/// Whether two stretches overlap, and how far the first can go on with no change to that.
fn overlap(
    (start, length): (Units, Units),
    (other, other_length): (Units, Units),
) -> (bool, Units) {
    let gap = i64::from(other) - i64::from(start) - i64::from(length);
    let left = i64::from(other) + i64::from(other_length) - i64::from(start);
    let fit = |distance: i64| Units::try_from(distance).unwrap_or(Units::MAX);
    match (gap >= 0, left > 0) {
        (true, _) => (false, fit(gap)),
        (false, true) => (true, fit(left - 1)),
        (false, false) => (false, Units::MAX),
    }
}
