//! What the frame shows: the camera within one room, and the slide from the room before.

use tilehop_core::{Rect, State, World};

use super::camera::{Camera, Limits, Subject};
use super::view::{fine, floor_pixel};
use super::{Rooms, View};
use crate::PixelRect;

/// Where the frame lies, in pixels from the stage's top left corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    pub origin: (i32, i32),
    /// The part that is not darkened.
    pub room: PixelRect,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Framing {
    camera: Camera,
    room: Rect,
    slide: Option<Slide>,
}

#[derive(Clone, Copy, Debug)]
struct Slide {
    from: Shot,
    /// How much of it was done a tick ago, and is now; 1 is all.
    before: f32,
    now: f32,
    a_tick: f32,
}

/// The room that the player is in. Without rooms it is the whole stage.
pub(super) fn room(rooms: Option<&Rooms>, world: &World, state: &State) -> Rect {
    let stage = world.stage().bounds();
    rooms.map_or(stage, |rooms| rooms.around(world.player_rect(state), stage))
}

impl Framing {
    /// A cut to the subject.
    pub fn on(subject: Subject, room: Rect, view: &View) -> Self {
        Self { camera: Camera::on(subject, limits(room, view)), room, slide: None }
    }

    /// Follows a tick, after which the subject is in `room`. A slide to it takes `slide_seconds`.
    pub fn follow(
        &mut self,
        (subject, room): (Subject, Rect),
        view: &View,
        tick_rate: u32,
        slide_seconds: f32,
    ) {
        if room == self.room {
            self.camera.follow(subject, limits(room, view), tick_rate);
        } else {
            let (from, ticks) = (self.shot(view, 1.0), slide_seconds * tick_rate as f32);
            let slide = Slide { from, before: 0.0, now: 0.0, a_tick: ticks.recip() };
            *self = Self { slide: (ticks > 1.0).then_some(slide), ..Self::on(subject, room, view) };
        }
        self.slide_on();
    }

    /// Stops following for a tick. A slide goes on to its end.
    pub fn hold(&mut self) {
        self.camera.hold();
        self.slide_on();
    }

    fn slide_on(&mut self) {
        self.slide = self.slide.filter(|slide| slide.now < 1.0).map(|slide| Slide {
            before: slide.now,
            now: (slide.now + slide.a_tick).min(1.0),
            ..slide
        });
    }

    pub fn shot(&self, view: &View, blend: f32) -> Shot {
        let limits = limits(self.room, view);
        let to = Shot { origin: self.camera.origin(limits, blend), room: limits.room };
        let Some(Slide { from, before, now, .. }) = self.slide else { return to };
        // It starts fast, since the player has already left the old room.
        let left = (1.0 - before - (now - before) * blend).powi(2);
        let along = |from: i32, to: i32| to + ((from - to) as f32 * left).round() as i32;
        let (x, y) = (along(from.room.x, to.room.x), along(from.room.y, to.room.y));
        let right = along(from.room.right(), to.room.right());
        let bottom = along(from.room.bottom(), to.room.bottom());
        Shot {
            origin: (along(from.origin.0, to.origin.0), along(from.origin.1, to.origin.1)),
            room: PixelRect::new(x, y, right - x, bottom - y),
        }
    }
}

fn limits(room: Rect, view: &View) -> Limits {
    let pixel = |at| floor_pixel(fine(at, view.tile));
    let (x, y) = (pixel(room.x), pixel(room.y));
    let room = PixelRect::new(x, y, pixel(room.right()) - x, pixel(room.bottom()) - y);
    Limits { frame: view.size, room }
}
