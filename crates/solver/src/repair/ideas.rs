//! The changes worth trying, by how near they are to the fault and how like the level they look.

use tilehop_core::{Cell, Point, Rect, Shape, Stage, TILE, Tile, World, internals};

use super::Edit;
use super::edit::stops_of;
use super::site::apart;
use crate::Area;

/// How far from a way, or from where the player stands, a change can be.
const REACH: i32 = 5;
/// How many tiles a stop can be moved.
const FURTHEST_MOVE: i32 = 6;
const TILES: [Tile; 4] = [Tile::AIR, Tile::SOLID, Tile::ONE_WAY, Tile::LADDER];

pub struct Idea {
    pub edits: Vec<Edit>,
    /// The lower, the sooner it is tried.
    pub cost: u32,
}

pub struct Ideas<'a> {
    world: &'a World,
    stage: &'a Stage,
    ways: &'a [(Cell, u32)],
    /// The cells that may be changed.
    cells: Area,
    /// Those of [`TILES`] that the level has.
    known: Vec<Tile>,
}

impl<'a> Ideas<'a> {
    pub fn new(
        world: &'a World,
        ways: &'a [(Cell, u32)],
        stands: impl Iterator<Item = Cell>,
        may_edit: impl Fn(Cell) -> bool,
    ) -> Self {
        let (stage, mut near) = (world.stage(), Area::empty(world.stage()));
        for cell in ways.iter().map(|way| way.0).chain(stands) {
            near.cover(cell.rect().grown(REACH * TILE, REACH * TILE));
        }
        let is_free = |&cell: &Cell| is_editable(stage, cell) && may_edit(cell);
        let mut cells = Area::empty(stage);
        near.cells().filter(is_free).for_each(|cell| _ = cells.insert(cell));
        let known = TILES.into_iter().filter(|&it| stage.tiles().any(|(_, tile)| tile == it));
        Self { world, stage, ways, cells, known: known.collect() }
    }

    /// Each change of one cell or one stop, the likeliest first.
    pub fn singles(&self) -> Vec<Idea> {
        let changes = self.cells.cells().flat_map(|cell| TILES.map(|to| (cell, to)));
        let ideas = changes.filter_map(|(cell, to)| {
            let cost = self.oddness(cell, to)? + self.remoteness(cell.rect());
            Some(Idea { edits: vec![Edit::Tile { cell, from: self.stage.tile(cell), to }], cost })
        });
        sorted(ideas.chain(self.moved_stops()))
    }

    /// Each hole in a wall that is two cells high. One cell of it alone may lead nowhere.
    pub fn doorways(&self) -> Vec<Idea> {
        sorted(self.cells.cells().filter_map(|lower| {
            let both = [lower.offset(0, -1), lower];
            let is_in_wall =
                |&it: &Cell| self.cells.contains(it) && self.is_rock(it) && self.has_open_side(it);
            let oddness = both.map(|cell| self.oddness(cell, Tile::AIR));
            let cost = oddness[0]? + oddness[1]? + self.remoteness(lower.rect());
            let edits = both.map(|cell| Edit::Tile { cell, from: Tile::SOLID, to: Tile::AIR });
            both.iter().all(is_in_wall).then(|| Idea { edits: edits.into(), cost })
        }))
    }

    /// Each end of a path, taken further the way that it goes.
    fn moved_stops(&self) -> Vec<Idea> {
        let mut ideas = Vec::new();
        for (platform, route) in self.stage.platforms().iter().enumerate() {
            let stops = stops_of(route);
            let ends = stops.len().checked_sub(2).map(|before| [(0, 1), (before + 1, before)]);
            for (stop, other) in ends.into_iter().flatten() {
                let (from, other) = (stops[stop], stops[other]);
                let way = Point::new((from.x - other.x).signum(), (from.y - other.y).signum());
                let deck = |at: Point| Rect { x: at.x, y: at.y, ..route.rect };
                for tiles in 1..=FURTHEST_MOVE {
                    let to =
                        Point::new(from.x + way.x * tiles * TILE, from.y + way.y * tiles * TILE);
                    // A rider needs room too.
                    let space = deck(to).union(deck(to).shifted(0, -self.world.tuning().height()));
                    let is_clear = |cell| self.stage.contains(cell) && !self.is_rock(cell);
                    if to == from || !space.cells().all(is_clear) {
                        break;
                    }
                    let cost = tiles as u32 / 3 + self.remoteness(space.union(deck(from))) / 2;
                    ideas.push(Idea { edits: vec![Edit::Stop { platform, stop, from, to }], cost });
                }
            }
        }
        ideas
    }

    fn remoteness(&self, space: Rect) -> u32 {
        let (columns, rows) = (space.columns(), space.rows());
        let each = self.ways.iter().map(|&(on, unlikely)| {
            let column = on.column.clamp(*columns.start(), *columns.end());
            let nearest = Cell::new(column, on.row.clamp(*rows.start(), *rows.end()));
            unlikely + 2 * apart(on, nearest).saturating_sub(1)
        });
        each.min().unwrap_or(0)
    }

    fn is_rock(&self, cell: Cell) -> bool {
        self.stage.contains(cell) && self.stage.tile(cell).shape == Shape::Solid
    }

    fn has_open_side(&self, cell: Cell) -> bool {
        let sides = [-1, 1].map(|columns| cell.offset(columns, 0));
        sides.into_iter().any(|it| self.stage.contains(it) && !self.is_rock(it))
    }

    /// How far the change would stand out. None if it is no change, cannot matter or would spoil
    /// something.
    fn oddness(&self, cell: Cell, to: Tile) -> Option<u32> {
        let (stage, from) = (self.stage, self.stage.tile(cell));
        let [above, below] = [-1, 1].map(|rows| cell.offset(0, rows));
        let sides = [-1, 1].map(|columns| cell.offset(columns, 0));
        let (is_on_rock, is_under_rock) = (self.is_rock(below), self.is_rock(above));
        let is_by_rock = sides.iter().any(|&it| self.is_rock(it));
        let extends_floor =
            sides.iter().any(|&it| self.is_rock(it) && !self.is_rock(it.offset(0, -1)));
        let is_by = |cells: [Cell; 2], tile| cells.iter().any(|&it| stage.tile(it) == tile);
        let is_by_water = sides.into_iter().chain([above]).any(|it| stage.tile(it).water);
        let is_swept =
            internals::tracks_near(self.world, cell.rect().grown(0, TILE)).next().is_some();
        let shape = match to {
            _ if to == from => return None,
            // It would be a cave that nothing leads to.
            _ if from == Tile::SOLID
                && is_on_rock
                && is_under_rock
                && !self.has_open_side(cell) =>
            {
                return None;
            }
            Tile::AIR if from != Tile::SOLID => 6,
            Tile::AIR if !is_under_rock && self.has_open_side(cell) => 2,
            Tile::AIR => 4,
            Tile::SOLID if is_swept => return None,
            Tile::SOLID if is_on_rock || extends_floor => u32::from(!is_by_rock),
            Tile::SOLID if is_by_rock => 3,
            Tile::SOLID => 5,
            Tile::ONE_WAY if is_under_rock => return None,
            Tile::ONE_WAY if is_by(sides, Tile::ONE_WAY) => 0,
            Tile::ONE_WAY if is_on_rock => 5,
            Tile::ONE_WAY if is_by_rock => 1,
            Tile::ONE_WAY => 3,
            _ if is_by([above, below], Tile::LADDER) => 0,
            _ if is_on_rock || is_under_rock => 4,
            _ => 7,
        };
        let holds_something = from != Tile::AIR && !TILES.contains(&stage.tile(above));
        let is_in_a_beat = internals::patrols_near(self.world, cell.rect()).next().is_some();
        let penalties = [
            (3, !self.known.contains(&to)),
            (4, from != Tile::AIR && to != Tile::AIR),
            (6, holds_something || (from == Tile::SOLID && !stage.contains(below))),
            (3, is_in_a_beat),
            // A pocket of air in the water looks wrong, but a flooded wall has no other mend.
            (12, from == Tile::SOLID && is_by_water),
        ];
        Some(penalties.iter().filter(|it| it.1).fold(shape, |sum, it| sum + it.0))
    }
}

/// The changes without one of them, and with one between two that are alike in place of both.
pub fn fewer_than(
    edits: &[Edit],
    stage: &Stage,
    may_edit: impl Fn(Cell) -> bool,
) -> Vec<Vec<Edit>> {
    let without =
        |gone: &[Edit]| edits.iter().filter(|it| !gone.contains(it)).copied().collect::<Vec<_>>();
    let mut all: Vec<_> =
        edits.iter().map(|&edit| without(&[edit])).filter(|it| !it.is_empty()).collect();
    for (at, &one) in edits.iter().enumerate() {
        for &other in &edits[..at] {
            let (Edit::Tile { cell: a, from, to }, Edit::Tile { cell: b, to: also, .. }) =
                (one, other)
            else {
                continue;
            };
            let is_free = |&cell: &Cell| {
                stage.tile(cell) == from
                    && is_editable(stage, cell)
                    && may_edit(cell)
                    && edits.iter().all(|it| it.cell() != cell)
            };
            if to == also && apart(a, b) <= 2 * REACH as u32 {
                let between = a.rect().union(b.rect()).cells().filter(is_free);
                all.extend(between.map(|cell| {
                    [without(&[one, other]), vec![Edit::Tile { cell, from, to }]].concat()
                }));
            }
        }
    }
    all
}

fn is_editable(stage: &Stage, cell: Cell) -> bool {
    TILES.contains(&stage.tile(cell))
        && stage.thing(cell).is_none()
        && cell != stage.start()
        && stage.enemies().binary_search_by_key(&cell, |enemy| enemy.cell).is_err()
}

fn sorted(ideas: impl Iterator<Item = Idea>) -> Vec<Idea> {
    let mut all: Vec<Idea> = ideas.collect();
    all.sort_by_key(|idea| idea.cost);
    all
}
