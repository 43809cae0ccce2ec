//! The parts of a stage that the camera keeps to.

use std::time::Duration;

use tilehop_core::{Point, Rect, Stage, TILE};

/// The longest side of any stage, in units.
const LONGEST: i32 = Stage::MAX_SIDE as i32 * TILE;

/// Rooms for the camera. It shows the one that holds the middle of the player, scrolls only within
/// that, and slides to the next. They change only the picture.
///
/// A room smaller than the frame rests at its bottom centre, and what is around it is darkened.
///
/// ```
/// use tilehop_core::{Cell, Rect, TILE};
/// use tilehop_runtime::Rooms;
///
/// let screens = Rooms::grid(20, 12)?;
/// let hall = Rect::new(0, 0, 60 * TILE, 12 * TILE);
/// let shaft = Cell::new(60, 0).rect().union(Cell::new(79, 35).rect());
/// let hall_and_shaft = Rooms::new([hall, shaft])?;
/// # Ok::<(), tilehop_runtime::RoomsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rooms {
    layout: Layout,
    pub(super) slide_time: Duration,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Layout {
    /// The size of each room.
    Grid(Point),
    List(Vec<Rect>),
}

/// Why [`Rooms`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RoomsError {
    /// A side of the grid's rooms is out of range. These are its columns and rows.
    #[error("a room's sides must be 1 to {most} tiles, not {0} by {1}", most = Stage::MAX_SIDE)]
    Grid(u32, u32),
    /// A side of this room is shorter than a tile.
    #[error("the room {0:?} is smaller than a tile: lengths are in units, {TILE} to a tile")]
    TooSmall(Rect),
    /// This room is beyond the largest stage, or much larger than it.
    #[error("the room {0:?} is out of range: a stage has at most {most} tiles a side", most = Stage::MAX_SIDE)]
    OutOfRange(Rect),
}

impl Rooms {
    /// Equal rooms of so many tiles, from the stage's top left corner.
    ///
    /// # Errors
    /// If a side is 0, or longer than any stage's.
    pub fn grid(columns: u32, rows: u32) -> Result<Self, RoomsError> {
        if ![columns, rows].iter().all(|side| (1..=Stage::MAX_SIDE as u32).contains(side)) {
            return Err(RoomsError::Grid(columns, rows));
        }
        Ok(Self::of(Layout::Grid(Point::new(columns as i32 * TILE, rows as i32 * TILE))))
    }

    /// These rooms, in units. Where two overlap, the earlier counts. Where there is none, the
    /// camera has the whole stage.
    ///
    /// # Errors
    /// If a room is smaller than a tile, or could be on no stage.
    pub fn new(rooms: impl IntoIterator<Item = Rect>) -> Result<Self, RoomsError> {
        let fits = |start: i32, length: i32| {
            (-LONGEST..LONGEST).contains(&start) && length <= 2 * LONGEST && start + length > 0
        };
        let checked = |room: Rect| {
            if room.width.min(room.height) < TILE {
                Err(RoomsError::TooSmall(room))
            } else if !fits(room.x, room.width) || !fits(room.y, room.height) {
                Err(RoomsError::OutOfRange(room))
            } else {
                Ok(room)
            }
        };
        Ok(Self::of(Layout::List(rooms.into_iter().map(checked).collect::<Result<_, _>>()?)))
    }

    /// Sets how long the camera takes from one room to the next: 0.3 s unless changed, and zero
    /// for a cut. The game goes on meanwhile.
    #[must_use]
    pub fn with_slide_time(self, slide_time: Duration) -> Self {
        Self { slide_time, ..self }
    }

    /// The rooms that a level names, without any that could be on no stage.
    pub(super) fn of_level(rooms: &[Rect]) -> Option<Self> {
        let cut = |room: &Rect| Rect {
            width: room.width.min(2 * LONGEST),
            height: room.height.min(2 * LONGEST),
            ..*room
        };
        let usable = rooms.iter().map(cut).filter(|&room| Self::new([room]).is_ok());
        Self::new(usable).ok().filter(|_| !rooms.is_empty())
    }

    fn of(layout: Layout) -> Self {
        Self { layout, slide_time: Duration::from_millis(300) }
    }

    /// The stage's part of the room that a body is in. One that has left the stage is still in the
    /// room at that edge.
    pub(super) fn around(&self, body: Rect, stage: Rect) -> Rect {
        let x = (body.x + body.width / 2).clamp(0, stage.width - 1);
        let y = (body.y + body.height / 2).clamp(0, stage.height - 1);
        let room = match &self.layout {
            Layout::Grid(size) => Rect::new(x - x % size.x, y - y % size.y, size.x, size.y),
            Layout::List(rooms) => {
                *rooms.iter().find(|room| room.overlaps(Rect::new(x, y, 1, 1))).unwrap_or(&stage)
            }
        };
        let (left, top) = (room.x.max(0), room.y.max(0));
        let (right, bottom) = (room.right().min(stage.width), room.bottom().min(stage.height));
        Rect::new(left, top, right - left, bottom - top)
    }
}
