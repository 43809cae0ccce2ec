//! Moving a box against a stage, one axis at a time. Every query here is pure.

mod body;
mod slopes;
mod window;

pub use body::{Body, Contacts};
pub(crate) use window::Windows;

use crate::stage::traits;
use crate::track::Tracks;
use crate::{Cell, Rect, Side, Stage, State, Surface, TILE, Units, World, cell_of};
use window::Window;

/// What stopped a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hit {
    /// The side of the moving box.
    pub side: Side,
    /// The cell that was in the way: the first in reading order, if several were.
    pub cell: Cell,
}

/// Where a move ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sweep {
    /// The box after the move, flush with whatever stopped it.
    pub rect: Rect,
    /// What stopped it short. Arriving exactly at a face is no hit.
    pub hit: Option<Hit>,
}

impl Sweep {
    #[inline]
    pub(crate) const fn clear(rect: Rect) -> Self {
        Self { rect, hit: None }
    }

    #[inline]
    const fn stopped(rect: Rect, side: Side, cell: Cell) -> Self {
        Self { rect, hit: Some(Hit { side, cell }) }
    }
}

/// What a box stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Footing {
    pub surface: Surface,
    /// All of it is one-way, so it can be dropped through.
    pub thin: bool,
}

impl Footing {
    /// What a box stands on once one more floor is under it.
    #[inline]
    pub(crate) fn adding(so_far: Option<Self>, surface: Surface, thin: bool) -> Self {
        let so_far = so_far.unwrap_or(Self { surface, thin });
        Self { surface: so_far.surface.max(surface), thin: so_far.thin && thin }
    }
}

/// All that blocks at one moment: tiles, closed doors and gates, and platforms.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub stage: &'a Stage,
    /// Without it every door and gate is closed.
    pub now: Option<(&'a World, &'a State)>,
    pub tracks: Option<&'a Tracks>,
}

impl<'a> Terrain<'a> {
    #[inline]
    pub const fn tiles_of(stage: &'a Stage) -> Self {
        Self { stage, now: None, tracks: None }
    }

    /// The stage's traits, with an open door or gate no longer solid.
    #[inline]
    pub fn traits(&self, cell: Cell) -> u8 {
        let found = self.stage.traits(cell);
        if found & traits::DOOR != 0 && self.is_open(cell) { 0 } else { found }
    }

    #[cold]
    fn is_open(&self, cell: Cell) -> bool {
        let Some((world, state)) = self.now else { return false };
        match world.wiring.gate_at(cell) {
            Some(gate) => world.wiring.is_open(gate, state, world.player_rect(state)),
            None => {
                self.stage.index().door(cell).is_some_and(|it| state.progress.opened.contains(it))
            }
        }
    }

    /// The platforms that may be in `area`, each with whether it is one-way.
    #[inline]
    fn platforms_near(&self, area: Rect) -> impl Iterator<Item = (Rect, bool)> {
        let near = self.tracks.into_iter().flat_map(move |tracks| tracks.near(area));
        near.filter_map(|(_, track)| Some((track.rect_in(self.now?.1), track.one_way)))
    }

    #[inline]
    fn has_platform_near(&self, area: Rect) -> bool {
        self.tracks.is_some_and(|tracks| tracks.near(area).next().is_some())
    }

    /// A cell in which `rect` overlaps something solid.
    pub fn obstacle_in(&self, rect: Rect) -> Option<Cell> {
        let blocks = |&cell: &Cell| match self.traits(cell) {
            found if found & traits::SLOPE != 0 => self.slope_top(cell, rect) < rect.bottom(),
            found => found & traits::SOLID != 0,
        };
        rect.cells().find(blocks).or_else(|| {
            let (deck, _) =
                self.platforms_near(rect).find(|&(deck, thin)| !thin && deck.overlaps(rect))?;
            Some(Cell::new(cell_of(deck.x.max(rect.x)), cell_of(deck.y.max(rect.y))))
        })
    }

    /// Moves along x. Slopes lift the box, and if it is `walking` it also follows them down.
    #[inline]
    pub fn sweep_x(&self, rect: Rect, dx: Units, walking: bool) -> Sweep {
        match Window::around(self.stage, rect, dx, 0) {
            Some(window) if !self.has_platform_near(rect.grown(dx.abs(), 0)) => {
                window.sweep_x(rect, dx)
            }
            _ => self.scan_x(rect, dx, walking),
        }
    }

    /// Moves along y. If it is `dropping`, one-way floors right under its feet let it through.
    #[inline]
    pub fn sweep_y(&self, rect: Rect, dy: Units, dropping: bool) -> Sweep {
        match Window::around(self.stage, rect, 0, dy) {
            Some(window) if !dropping && !self.has_platform_near(rect.grown(0, dy.abs())) => {
                window.sweep_y(rect, dy)
            }
            _ => self.scan_y(rect, dy, dropping),
        }
    }

    /// Any move along x, column by column.
    fn scan_x(&self, rect: Rect, dx: Units, walking: bool) -> Sweep {
        let path = rect.union(rect.shifted(dx, 0));
        if self.stage.has(traits::SLOPE) && self.meets_slope(path) {
            return self.sweep_over_slopes(rect, dx, walking);
        }
        let side = if dx > 0 { Side::Right } else { Side::Left };
        let mut sweep = Sweep::clear(rect.shifted(dx, 0));
        let edge = if dx > 0 { rect.right() - 1 } else { rect.x };
        let (mut column, last) = (cell_of(edge), cell_of(edge + dx));
        'columns: while column != last {
            column += dx.signum();
            for row in cell_of(rect.y)..cell_of(rect.bottom() - 1) + 1 {
                let cell = Cell::new(column, row);
                if self.traits(cell) & traits::SOLID != 0 {
                    sweep = Sweep::stopped(flush(rect, side, cell.rect()), side, cell);
                    break 'columns;
                }
            }
        }
        self.stop_at_platforms(rect, sweep, side, false)
    }

    /// Any move along y, row by row.
    fn scan_y(&self, rect: Rect, dy: Units, dropping: bool) -> Sweep {
        let side = if dy > 0 { Side::Bottom } else { Side::Top };
        let mut sweep = Sweep::clear(rect.shifted(0, dy));
        let edge = if dy > 0 { rect.bottom() - 1 } else { rect.y };
        let (mut row, last) = (cell_of(edge), cell_of(edge + dy));
        'rows: while row != last {
            row += dy.signum();
            let blocking = match side {
                Side::Top => traits::SOLID | traits::SLOPE,
                _ if dropping && row * TILE == rect.bottom() => traits::SOLID,
                _ => traits::SOLID | traits::ONE_WAY,
            };
            for column in cell_of(rect.x)..cell_of(rect.right() - 1) + 1 {
                let cell = Cell::new(column, row);
                if self.traits(cell) & blocking != 0 {
                    sweep = Sweep::stopped(flush(rect, side, cell.rect()), side, cell);
                    break 'rows;
                }
            }
        }
        if dy > 0 && self.stage.has(traits::SLOPE) {
            sweep = self.stop_at_slopes(rect, sweep);
        }
        self.stop_at_platforms(rect, sweep, side, dropping)
    }

    /// Shortens a sweep that began at `from` to the nearest platform in its way.
    #[inline]
    fn stop_at_platforms(&self, from: Rect, mut sweep: Sweep, side: Side, dropping: bool) -> Sweep {
        self.platforms_near(from.union(sweep.rect)).for_each(|(deck, thin)| {
            let catches = side == Side::Bottom && deck.y >= from.bottom() + Units::from(dropping);
            if (!thin || catches) && deck.overlaps(from.union(sweep.rect)) && !deck.overlaps(from) {
                let rect = flush(from, side, deck);
                let contact = rect.beyond(side);
                let cell =
                    Cell::new(cell_of(contact.x.max(deck.x)), cell_of(contact.y.max(deck.y)));
                sweep = Sweep::stopped(rect, side, cell);
            }
        });
        sweep
    }

    /// The ground probe: what lies right under the box.
    #[inline]
    pub fn footing(&self, rect: Rect) -> Option<Footing> {
        let mut footing = None;
        let mut stand_on = |surface, thin| footing = Some(Footing::adding(footing, surface, thin));
        let probe = rect.beyond(Side::Bottom);
        let on_a_row = rect.bottom() % TILE == 0;
        if on_a_row || self.stage.has(traits::SLOPE) {
            for column in cell_of(rect.x)..cell_of(rect.right() - 1) + 1 {
                let cell = Cell::new(column, cell_of(probe.y));
                let found = self.traits(cell);
                let holds = match found & traits::FLOOR {
                    0 => false,
                    traits::SLOPE => self.slope_top(cell, rect) == rect.bottom(),
                    _ => on_a_row,
                };
                if holds {
                    let special = found & traits::SPECIAL_SURFACE != 0;
                    let surface =
                        if special { self.stage.tile(cell).surface } else { Surface::Plain };
                    stand_on(surface, found & traits::ONE_WAY != 0);
                }
            }
        }
        self.platforms_near(probe).for_each(|(deck, thin)| {
            if deck.y == rect.bottom() && deck.overlaps_in_x(rect) {
                stand_on(Surface::Plain, thin);
            }
        });
        footing
    }
}

/// `rect`, moved along one axis until its `side` touches `obstacle`.
#[inline]
const fn flush(rect: Rect, side: Side, obstacle: Rect) -> Rect {
    match side {
        Side::Left => Rect { x: obstacle.right(), ..rect },
        Side::Right => Rect { x: obstacle.x - rect.width, ..rect },
        Side::Top => Rect { y: obstacle.bottom(), ..rect },
        Side::Bottom => Rect { y: obstacle.y - rect.height, ..rect },
    }
}
