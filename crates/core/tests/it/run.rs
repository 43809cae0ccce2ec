//! A run that remembers every tick.

use tilehop_core::{
    Buttons, Cell, Death, Event, Feature, Item, Platform, Player, Point, Rect, StageBuilder, State,
    Status, TILE, ThingState, Tile, Tuning, TuningValue, World,
};

pub const NONE: Buttons = Buttons::NONE;
pub const LEFT: Buttons = Buttons::LEFT;
pub const RIGHT: Buttons = Buttons::RIGHT;
pub const UP: Buttons = Buttons::UP;
pub const DOWN: Buttons = Buttons::DOWN;
pub const JUMP: Buttons = Buttons::JUMP;
pub const DASH: Buttons = Buttons::DASH;

/// Characters of a drawing, each with its thing. Before the thing's word, `=` makes it one-way.
pub type Legend<'a> = &'a [(char, &'a str)];

/// A drawing with things, and with `A` and `W` for the dash and wall-jump items.
pub fn drawn(drawing: &str, legend: Legend<'_>) -> StageBuilder {
    let meaning = |symbol| legend.iter().find(|entry| entry.0 == symbol).map(|entry| entry.1);
    let is_added = |symbol| "AW".contains(symbol) || meaning(symbol).is_some();
    let mut builder = StageBuilder::from_text(&drawing.replace(is_added, "."));
    for (row, line) in (0..).zip(drawing.split_whitespace()) {
        for (column, symbol) in (0..).zip(line.chars()) {
            let cell = Cell::new(column, row);
            match (symbol, meaning(symbol)) {
                (_, Some(text)) => match text.strip_prefix('=') {
                    Some(text) => {
                        builder.tile(cell, Tile::ONE_WAY).thing(cell, text.parse().unwrap())
                    }
                    None => builder.thing(cell, text.parse().unwrap()),
                },
                ('A', _) => builder.tile(cell, Feature::Item(Item::Dash).into()),
                ('W', _) => builder.tile(cell, Feature::Item(Item::WallJump).into()),
                _ => continue,
            };
        }
    }
    builder
}

/// A cell's box that goes so many tiles, at 1/16 tile a tick.
pub fn route((column, row): (i32, i32), (across, down): (i32, i32)) -> Platform {
    Platform::new(Cell::new(column, row).rect(), [Point::new(across * TILE, down * TILE)])
}

/// The default tuning with one dash.
pub fn dashing() -> Tuning {
    tuned(&[("dashes", 1.into())])
}

/// With one dash, of so many tiles in so many ticks.
pub fn dash_of(tiles: i32, ticks: i32) -> Tuning {
    let time = f64::from(ticks) / 60.0;
    tuned(&[("dashes", 1.into()), ("dash_distance", tiles.into()), ("dash_time", time.into())])
}

pub fn tuned(settings: &[(&str, TuningValue)]) -> Tuning {
    let mut builder = Tuning::default().to_builder();
    for &(key, value) in settings {
        builder.set(key, value).unwrap();
    }
    builder.build().unwrap()
}

/// `drawing` under `rows` rows of air.
pub fn with_sky(rows: usize, drawing: &str) -> String {
    ".\n".repeat(rows) + drawing
}

#[derive(Clone)]
pub struct Run {
    pub world: World,
    pub state: State,
    pub events: Vec<Event>,
}

impl Run {
    pub fn on(drawing: &str) -> Self {
        Self::with(drawing, Tuning::default())
    }

    pub fn with(drawing: &str, tuning: Tuning) -> Self {
        Self::built(StageBuilder::from_text(drawing), tuning)
    }

    pub fn among(drawing: &str, legend: Legend<'_>, tuning: Tuning) -> Self {
        Self::built(drawn(drawing, legend), tuning)
    }

    pub fn built(builder: StageBuilder, tuning: Tuning) -> Self {
        let world = World::new(builder.build().unwrap(), tuning).unwrap();
        Self { state: world.start(), world, events: Vec::new() }
    }

    /// Returns the player after each tick.
    pub fn hold(&mut self, ticks: usize, buttons: Buttons) -> Vec<Player> {
        let tick = |_| {
            self.world.step(&mut self.state, buttons, &mut |event| self.events.push(event));
            *self.state.player()
        };
        (0..ticks).map(tick).collect()
    }

    pub fn hold_until(&mut self, buttons: Buttons, is_done: impl Fn(&Self) -> bool) -> Vec<Player> {
        let mut ticks = Vec::new();
        while !is_done(self) {
            assert!(ticks.len() < 2_000, "it never happened; the player is {:?}", self.player());
            ticks.extend(self.hold(1, buttons));
        }
        ticks
    }

    /// How high the feet get in the next `ticks`.
    pub fn rise(&mut self, ticks: usize, buttons: Buttons) -> i32 {
        let start = self.player().y;
        start - self.hold(ticks, buttons).iter().map(|player| player.y).min().unwrap()
    }

    pub fn shift(&mut self, dx: i32, dy: i32) {
        let corner = Point::new(self.player().x + dx, self.player().y + dy);
        assert!(self.world.place(&mut self.state, corner));
    }

    pub fn player(&self) -> Player {
        *self.state.player()
    }

    pub fn rect(&self) -> Rect {
        self.world.player_rect(&self.state)
    }

    pub fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| wanted(event)).count()
    }

    pub fn times(&self, event: Event) -> usize {
        self.count(|other| *other == event)
    }

    /// Returns how many ticks it took to happen once more.
    pub fn ticks_to(&mut self, buttons: Buttons, event: Event) -> usize {
        let before = self.times(event);
        self.hold_until(buttons, |run| run.times(event) > before).len()
    }

    /// What ends the life.
    pub fn death(&mut self, buttons: Buttons) -> Death {
        self.hold_until(buttons, |run| run.status() != Status::Playing);
        match self.events.last() {
            Some(&Event::Died(cause)) => cause,
            other => panic!("it ended with {other:?}"),
        }
    }

    pub fn status(&self) -> Status {
        self.state.status()
    }

    pub fn thing(&self, column: i32, row: i32) -> ThingState {
        self.world.thing_state(&self.state, Cell::new(column, row))
    }

    pub fn dashes_left(&self) -> u32 {
        self.world.dashes_left(&self.state)
    }

    pub fn jumps(&self) -> usize {
        self.count(|event| matches!(event, Event::Jumped(_)))
    }

    pub fn hits(&self) -> usize {
        self.count(|event| matches!(event, Event::Hit(_)))
    }
}
