//! The things, foes and lifts of a jumble, each with the partners and the room that it needs.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use tilehop_core::{
    Cell, Edges, Feature, Foe, Item, Platform, Point, Rect, Side, StageBuilder, TILE, Thing, Tile,
    Tuning,
};

pub const SYMBOLS: &str = "1234567890RQTFLAWB";
const WAYS: [&str; 4] = ["up", "down", "left", "right"];

pub struct Clutter<'a> {
    rng: &'a mut Rng,
    builder: &'a mut StageBuilder,
    bounds: Rect,
    tuning: &'a Tuning,
    /// Cells that must stay as they are, with their things.
    taken: BTreeMap<Cell, Option<Thing>>,
    /// The ids that have both of their partners.
    paired: BTreeSet<String>,
}

impl<'a> Clutter<'a> {
    pub fn new(
        rng: &'a mut Rng,
        builder: &'a mut StageBuilder,
        (width, height): (i32, i32),
        tuning: &'a Tuning,
    ) -> Self {
        let bounds = Rect::new(0, 0, width * TILE, height * TILE);
        Self { rng, builder, bounds, tuning, taken: BTreeMap::new(), paired: BTreeSet::new() }
    }

    /// Adds what one of [`SYMBOLS`] stands for, unless there is no room.
    pub fn add(&mut self, cell: Cell, symbol: char) {
        if self.taken.contains_key(&cell) {
            return;
        }
        match symbol {
            '1' | '2' => self.switch_or_gate(cell, symbol == '2'),
            '3' => {
                let id = self.among(&["red", "blue"]);
                self.one_of_two(cell, id, [format!("key id={id}"), format!("door id={id}")]);
            }
            '6' => self.teleporters(cell),
            'Q' if self.has_room(cell) => self.put_with_room(cell, "checkpoint column"),
            'Q' => {}
            'F' => {
                let route = self.route(cell.rect().grown(-TILE / 8, -TILE / 8));
                let foe = if self.rng.bool() { Foe::flyer(route) } else { Foe::saw(route) };
                self.builder.foe(foe);
            }
            'L' => self.lift(cell),
            'A' | 'W' => {
                let item = if symbol == 'A' { Item::Dash } else { Item::WallJump };
                self.builder.tile(cell, Feature::Item(item).into());
            }
            'B' => self.edges(),
            _ => {
                if symbol == '4' && self.rng.u8(0..4) == 0 {
                    self.builder.tile(cell, Tile::ONE_WAY);
                }
                let text = self.lone_thing(symbol);
                self.put(cell, &text);
            }
        }
    }

    fn lone_thing(&mut self, symbol: char) -> String {
        match symbol {
            '4' => {
                let delay = if self.rng.u8(0..5) == 0 { 0.0 } else { self.moment() };
                format!("crumble delay={delay} returns={}", self.moment_or_never())
            }
            '5' => "breakable".into(),
            '7' => format!("conveyor speed={}", self.among(&[-15.0, -7.5, -3.75, 3.75, 7.5, 15.0])),
            '8' => format!("spikes facing={}", self.among(&WAYS)),
            '9' => format!("spring height={}", self.among(&[0.5, 1.5, 3.0, 6.0])),
            '0' => format!("goal needs={}", self.among(&["coins", "key", "enemies"])),
            'R' => format!("refill returns={}", self.moment_or_never()),
            _ if self.rng.bool() => {
                // A round is as long as a turret's, so that the two together repeat as soon.
                let (on, phase) = (self.among(&[2.0, 4.0, 6.0]), self.among(&[0.0, 0.25, 0.5]));
                format!("pulse on={} off={} phase={phase}", on / 30.0, (8.0 - on) / 30.0)
            }
            _ => {
                let (facing, range) = (self.among(&WAYS), self.rng.u8(1..5));
                let (speed, phase) = (self.among(&[7.5, 15.0, 30.0]), self.among(&[0.0, 0.5]));
                let every = 8.0 / 30.0;
                format!(
                    "turret facing={facing} every={every} speed={speed} range={range} phase={phase}"
                )
            }
        }
    }

    fn switch_or_gate(&mut self, cell: Cell, is_timed: bool) {
        // All the switches of an id have one time.
        let (id, time) = match is_timed {
            true => self.among(&[("t2", 2.0), ("t4", 4.0), ("t6", 6.0)]),
            false => (self.among(&["a", "a", "b"]), f64::INFINITY),
        };
        let (once, open) = (self.rng.u8(0..4) == 0, self.rng.u8(0..3) == 0);
        let switch = format!("switch id={id} time={} once={once}", time / 30.0);
        self.one_of_two(cell, id, [switch, format!("gate id={id} open={open}")]);
    }

    /// The first with an id brings its partner along.
    fn one_of_two(&mut self, cell: Cell, id: &str, mut texts: [String; 2]) {
        self.rng.shuffle(&mut texts);
        if !self.paired.contains(id) {
            let Some(other) = self.cell_where(|_, other| other != cell) else { return };
            self.paired.insert(id.into());
            self.put(other, &texts[1]);
        }
        self.put(cell, &texts[0]);
    }

    fn teleporters(&mut self, cell: Cell) {
        let body = self.body_at(cell);
        let apart = |this: &Self, other| {
            this.has_room(other)
                && !body.cells().any(|one| this.body_at(other).overlaps(one.rect()))
        };
        if let Some(other) = self.cell_where(apart).filter(|_| self.has_room(cell)) {
            let text = format!("teleport id=p{}", self.taken.len());
            self.put_with_room(cell, &text);
            self.put_with_room(other, &text);
        }
    }

    fn lift(&mut self, cell: Cell) {
        let width = self.rng.i32(2..5) * TILE / 2;
        let mut lift = self.route(Rect { width, height: TILE / 2, ..cell.rect() });
        (lift.waits, lift.once) = self.among(&[(true, false), (false, true), (true, true)]);
        lift.one_way = self.rng.bool();
        if lift.once {
            lift.phase = 0.0;
        }
        self.builder.platform(lift);
    }

    /// At 30 ticks a second, its round trip takes 2, 4, 8 or 16 ticks.
    fn route(&mut self, rect: Rect) -> Platform {
        let (x, y) = self.among(&[(1, 0), (-1, 0), (0, 1), (0, -1)]);
        let length = self.rng.i32(1..3) * TILE;
        let mut route = Platform::new(rect, [Point::new(x * length, y * length)]);
        route.speed = Some(self.among(&[7.5, 15.0, 15.0, 30.0]));
        route.phase = self.among(&[0.0, 0.0, 0.25, 0.5]);
        route
    }

    fn edges(&mut self) {
        let mut edges = Edges::default();
        (edges.solid_bottom, edges.slippery) = (self.rng.bool(), self.rng.bool());
        let side = self.among(&[Side::Left, Side::Right, Side::Top, Side::Bottom]);
        edges.goal = self.rng.bool().then_some(side);
        self.builder.edges(edges);
    }

    fn put(&mut self, cell: Cell, text: &str) {
        let thing: Thing = text.parse().expect("the settings are in range");
        // Switches that touch must make a rectangle, and two cells always do.
        let alike = |cell: Cell| {
            let around = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell.offset(x, y));
            around.into_iter().filter(|next| self.taken.get(next) == Some(&Some(thing)))
        };
        let joined: usize = alike(cell).map(|next| 1 + alike(next).count()).sum();
        if thing.name() != "switch" || joined < 2 {
            self.builder.thing(cell, thing);
            self.taken.insert(cell, Some(thing));
        }
    }

    fn put_with_room(&mut self, cell: Cell, text: &str) {
        for cell in self.body_at(cell).cells() {
            self.builder.tile(cell, Tile::AIR);
            self.taken.insert(cell, None);
        }
        self.put(cell, text);
    }

    const fn body_at(&self, cell: Cell) -> Rect {
        cell.standing(self.tuning.width(), self.tuning.height())
    }

    fn has_room(&self, cell: Cell) -> bool {
        let is_free =
            |one: Cell| self.bounds.overlaps(one.rect()) && !self.taken.contains_key(&one);
        self.body_at(cell).cells().all(is_free)
    }

    /// A random one that is not taken.
    fn cell_where(&mut self, suits: impl Fn(&Self, Cell) -> bool) -> Option<Cell> {
        let free = self.bounds.cells().filter(|cell| !self.taken.contains_key(cell));
        let cells: Vec<Cell> = free.filter(|&cell| suits(self, cell)).collect();
        self.rng.choice(cells)
    }

    /// In seconds.
    fn moment(&mut self) -> f64 {
        f64::from(self.rng.u8(2..7)) / 30.0
    }

    fn moment_or_never(&mut self) -> f64 {
        if self.rng.u8(0..3) == 0 { f64::INFINITY } else { self.moment() }
    }

    fn among<T: Copy>(&mut self, values: &[T]) -> T {
        values[self.rng.usize(..values.len())]
    }
}
