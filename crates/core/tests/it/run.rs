//! A run that remembers every tick.

use tilehop_core::{
    Buttons, Event, Player, Point, Rect, StageBuilder, State, Tuning, TuningValue, World,
};

pub const NONE: Buttons = Buttons::NONE;
pub const LEFT: Buttons = Buttons::LEFT;
pub const RIGHT: Buttons = Buttons::RIGHT;
pub const UP: Buttons = Buttons::UP;
pub const DOWN: Buttons = Buttons::DOWN;
pub const JUMP: Buttons = Buttons::JUMP;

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

    pub fn jumps(&self) -> usize {
        self.count(|event| matches!(event, Event::Jumped(_)))
    }

    pub fn hits(&self) -> usize {
        self.count(|event| matches!(event, Event::Hit(_)))
    }
}
