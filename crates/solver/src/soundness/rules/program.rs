//! Seeded random rules, which ask and do all that a hook can.

use fastrand::Rng;
use tilehop_core::{
    Body, Buttons, Cell, Checksum, Event, Hazards, Item, Point, Rect, Rules, Side, TILE, Threat,
    Touch, Turn, Units, World,
};

#[derive(Clone, Copy, Debug)]
enum Ask {
    Holds(Buttons),
    Flag(u8),
    Grounded,
    Climbing,
    Swimming,
    Dashing,
    FallsFaster(Units),
    Coins(u32),
    Key,
    Has(Item),
    Touches(Rect),
    Column(i32),
    Row(i32),
    Against(Side),
    Solid(Cell),
    Warded,
    /// These act too, and tell whether they did.
    Stomp(Rect),
    Teleport(Point),
    KillEnemies(Rect),
    ShotStops(Cell),
    /// Broad.
    Speed(Units),
    Spot(Units),
    Pressed(Buttons),
    /// One bit of the state's checksum, which depends on all of it.
    Parity,
    Landed,
}

#[derive(Clone, Copy, Debug)]
enum Act {
    Flip(u8),
    Raise(u8),
    Lower(u8),
    Launch(Units),
    SpeedX(Units),
    SpeedY(Units),
    Carry(Units),
    Push(Units),
    MoveBy(Units, Units),
    Hurt,
    Protect,
    Kill,
    Win,
    Give(Item),
    SetSolid(Cell, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum When {
    Steer,
    Update,
    Touch(Option<Side>),
}

/// If each question has its answer, the acts are done.
#[derive(Clone, Debug)]
struct Rule(When, Vec<(Ask, bool)>, Vec<Act>);

#[derive(Clone, Debug, Default)]
pub struct Program {
    rules: Vec<Rule>,
    /// The flags that outlast a death.
    lasting: u8,
}

const SIDES: [Side; 4] = [Side::Left, Side::Right, Side::Top, Side::Bottom];
const ITEMS: [Item; 4] = [Item::Speed, Item::DoubleJump, Item::Dash, Item::WallJump];
/// All that a program asks for. Brute force tries these, and those of the engine.
pub const BUTTONS: [Buttons; 5] =
    [Buttons::ACTION1, Buttons::ACTION1, Buttons::JUMP, Buttons::DOWN, Buttons::LEFT];

struct Maker<'a> {
    rng: Rng,
    world: &'a World,
    /// Lengths are multiples of this.
    step: Units,
}

impl Maker<'_> {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    fn length(&mut self, most: Units) -> Units {
        self.rng.i32(-most / self.step..=most / self.step) * self.step
    }

    fn cell(&mut self) -> Cell {
        let stage = self.world.stage();
        let things: Vec<Cell> = stage.things().map(|(cell, _)| cell).collect();
        match things.is_empty() || self.rng.bool() {
            true => Cell::new(self.rng.i32(0..stage.width()), self.rng.i32(0..stage.height())),
            false => self.pick(&things),
        }
    }

    /// Its edges are anywhere, on the lattice or off it.
    fn rect(&mut self) -> Rect {
        let [x, y, width, height] = [(); 4].map(|()| self.pick(&[0, 0, 1, 700, TILE / 2]));
        Rect { width: TILE - width, height: TILE - height, ..self.cell().rect() }.shifted(x, y)
    }

    fn ask(&mut self, is_broad: bool) -> Ask {
        match self.rng.u8(0..if is_broad { 36 } else { 26 }) {
            0..=3 => Ask::Holds(self.pick(&BUTTONS)),
            4..=6 => Ask::Flag(self.pick(&[1, 2])),
            7 => Ask::Grounded,
            8 => self.pick(&[Ask::Climbing, Ask::Swimming, Ask::Dashing, Ask::Key]),
            9 => Ask::FallsFaster(self.length(TILE / 2)),
            10 => Ask::Coins(self.rng.u32(1..3)),
            11 => Ask::Has(self.pick(&ITEMS)),
            12..=15 => Ask::Touches(self.rect()),
            16 => Ask::Column(self.cell().column),
            17 => Ask::Row(self.cell().row),
            18 => Ask::Against(self.pick(&SIDES)),
            19 => Ask::Solid(self.cell()),
            20 => Ask::Warded,
            21 | 22 => Ask::Stomp(self.rect()),
            23 => Ask::Teleport(Point::new(self.cell().rect().x, self.cell().rect().y)),
            24 => Ask::KillEnemies(self.rect().grown(TILE, TILE)),
            25 => Ask::ShotStops(self.cell()),
            26 | 27 => Ask::Speed(self.length(TILE / 2)),
            28..=31 => Ask::Spot(self.pick(&[2, 3, 5])),
            32 => Ask::Pressed(self.pick(&BUTTONS)),
            33 | 34 => Ask::Parity,
            _ => Ask::Landed,
        }
    }

    fn act(&mut self) -> Act {
        match self.rng.u8(0..20) {
            0 => Act::Flip(self.pick(&[1, 2])),
            1..=3 => Act::Raise(self.pick(&[1, 2])),
            4 => Act::Lower(self.pick(&[1, 2])),
            5 | 6 => Act::Launch(self.length(TILE).abs()),
            7 => Act::SpeedX(self.length(TILE)),
            8 => Act::SpeedY(self.length(TILE / 2)),
            9 => Act::Carry(self.length(TILE)),
            10 => Act::Push(self.length(2 * TILE)),
            11 => Act::MoveBy(self.length(3 * TILE), 0),
            12 => Act::MoveBy(self.length(TILE), self.length(2 * TILE)),
            13 => Act::Hurt,
            14 => Act::Protect,
            15 => Act::Kill,
            16 => Act::Give(self.pick(&ITEMS)),
            _ => Act::SetSolid(self.cell(), self.rng.u8(0..3) == 0),
        }
    }

    fn rule(&mut self, is_broad: bool, acts: Vec<Act>, least_asks: u8) -> Rule {
        let when = match self.rng.u8(0..8) {
            0..=2 => When::Steer,
            3..=5 => When::Update,
            6 => When::Touch(None),
            _ => When::Touch(Some(self.pick(&SIDES))),
        };
        let count =
            self.rng.u8(least_asks..least_asks + 2) - u8::from(matches!(when, When::Touch(_)));
        let asks = (0..count).map(|_| (self.ask(is_broad), self.rng.u8(0..4) > 0));
        Rule(when, asks.collect(), acts)
    }
}

impl Maker<'_> {
    /// One that the envelope can allow for, nearly always.
    fn plain_ask(&mut self) -> (Ask, bool) {
        let ask = match self.rng.u8(0..32) {
            0..=14 => Ask::Holds(self.pick(&BUTTONS)),
            15..=17 => Ask::Flag(self.pick(&[1, 2, 4])),
            18..=22 => self.pick(&[Ask::Grounded, Ask::Climbing, Ask::Swimming, Ask::Dashing]),
            23 => Ask::Key,
            24 | 25 => Ask::Coins(self.rng.u32(0..3)),
            26 => Ask::Has(self.pick(&ITEMS)),
            27..=30 => Ask::Touches(self.rect().grown(2 * TILE, 2 * TILE)),
            _ => self.ask(true),
        };
        (ask, self.rng.u8(0..4) > 0)
    }

    fn plain_rule(&mut self, mut asks: Vec<(Ask, bool)>, more_asks: u8, acts: Vec<Act>) -> Rule {
        asks.extend((0..more_asks).map(|_| self.plain_ask()));
        let touch = When::Touch(self.pick(&[None, Some(Side::Bottom), Some(Side::Left)]));
        Rule(self.pick(&[When::Steer, When::Steer, When::Update, When::Update, touch]), asks, acts)
    }
}

impl Program {
    /// Launches that are used up and come back, mostly where a flight ends, and now and then any rule.
    pub fn leaping(seed: u64, world: &World, step: Units) -> Self {
        let mut maker = Maker { rng: Rng::with_seed(seed ^ 0x1eaf), world, step };
        let (jump, mut rules) = (tilehop_core::internals::constants(world).jump_speed, Vec::new());
        for flag in [1, 2, 4].into_iter().take(maker.rng.usize(1..4)) {
            let speed = maker.length(jump * 3 / 2).abs();
            let (launch, stall) = (Act::Launch(speed), Act::SpeedY(0));
            let act = maker.pick(&[launch, launch, launch, Act::SpeedY(speed), stall]);
            let acts = vec![Act::Raise(flag), act];
            rules.push(maker.plain_rule(vec![(Ask::Flag(flag), false)], 1, acts));
            for back in [Ask::Grounded, Ask::Climbing, Ask::Swimming] {
                let back = if maker.rng.u8(0..30) == 0 { maker.plain_ask() } else { (back, true) };
                rules.push(maker.plain_rule(vec![back], 0, vec![Act::Lower(flag)]));
            }
        }
        let any = maker.act();
        let act = maker.pick(&[any, any, Act::Hurt, Act::Kill, Act::Flip(8), Act::Flip(8)]);
        rules.push(maker.plain_rule(Vec::new(), 2, vec![act]));
        let zone = (Ask::Touches(maker.rect()), true);
        rules.push(maker.plain_rule(vec![zone], 0, vec![Act::Win]));
        maker.rng.shuffle(&mut rules);
        Self { rules, lasting: maker.rng.u8(0..8) }
    }

    /// The finer the `step`, the more states there are.
    pub fn random(seed: u64, world: &World, step: Units) -> Self {
        let mut maker = Maker { rng: Rng::with_seed(seed ^ 0x5eed), world, step };
        let (is_broad, mut rules) = (maker.rng.u8(0..3) == 0, Vec::new());
        for _ in 0..maker.rng.u8(1..5) {
            let acts = (0..maker.rng.u8(1..3)).map(|_| maker.act()).collect();
            rules.push(maker.rule(is_broad, acts, 1));
        }
        rules.push(maker.rule(is_broad, vec![Act::Win], 3));
        Self { rules, lasting: maker.rng.u8(0..4) }
    }

    fn run(&self, now: When, flags: &mut u8, turn: &mut Turn<'_>) {
        for Rule(_, asks, acts) in self.rules.iter().filter(|rule| rule.0 == now) {
            if asks.iter().all(|&(ask, wanted)| answer(ask, *flags, turn) == wanted) {
                acts.iter().for_each(|&act| perform(act, flags, turn));
            }
        }
    }
}

fn answer(ask: Ask, flags: u8, turn: &mut Turn<'_>) -> bool {
    match ask {
        Ask::Holds(buttons) => turn.holds(buttons),
        Ask::Flag(flag) => flags & flag != 0,
        Ask::Grounded => turn.is_grounded(),
        Ask::Climbing => turn.is_climbing(),
        Ask::Swimming => turn.is_swimming(),
        Ask::Dashing => turn.is_dashing(),
        Ask::FallsFaster(speed) => turn.speed_y() > speed,
        Ask::Coins(count) => turn.coins() == count,
        Ask::Key => turn.keys() > 0,
        Ask::Has(item) => turn.has(item),
        Ask::Touches(area) => turn.touches(area),
        Ask::Column(column) => turn.cell().column == column,
        Ask::Row(row) => turn.cell().row == row,
        Ask::Against(side) => turn.is_against(side),
        Ask::Solid(cell) => turn.is_solid(cell),
        Ask::Warded => turn.has_warded(),
        Ask::Stomp(enemy) => turn.stomp(enemy),
        Ask::Teleport(corner) => flags & 2 != 0 && turn.teleport(corner),
        Ask::KillEnemies(area) => turn.kill_enemies(area),
        Ask::ShotStops(cell) => {
            let mut shot = Body::new(cell.offset(-1, 0).standing(TILE / 4, TILE / 4));
            shot.vx = TILE;
            turn.move_body(&mut shot).x.is_some()
        }
        Ask::Speed(speed) => turn.speed_x() == speed,
        Ask::Spot(period) => {
            let body = turn.player_rect();
            (body.x / (TILE / 8) + body.y / 7) % period == 0
        }
        Ask::Pressed(buttons) => turn.buttons().contains(buttons),
        Ask::Parity => turn.state().checksum() >> 20 & 1 == 1,
        Ask::Landed => turn.events().iter().any(|event| matches!(event, Event::Landed(_))),
    }
}

fn perform(act: Act, flags: &mut u8, turn: &mut Turn<'_>) {
    match act {
        Act::Flip(flag) => *flags ^= flag,
        Act::Raise(flag) => *flags |= flag,
        Act::Lower(flag) => *flags &= !flag,
        Act::Launch(speed) => turn.launch(speed),
        Act::SpeedX(speed) => turn.set_speed_x(speed),
        Act::SpeedY(speed) => turn.set_speed_y(speed),
        Act::Carry(dx) => turn.carry(dx),
        Act::Push(dx) => turn.push(dx),
        Act::MoveBy(dx, dy) => turn.move_by(dx, dy),
        Act::Hurt => turn.hurt(),
        Act::Protect => turn.protect(),
        Act::Kill => turn.kill(),
        Act::Win => turn.win(),
        Act::Give(item) => turn.give(item),
        Act::SetSolid(cell, is_solid) => turn.set_solid(cell, is_solid),
    }
}

impl Rules for Program {
    type Actors = u8;

    fn spawn(&self, _: &World) -> u8 {
        0
    }

    fn respawn(&self, flags: &mut u8, _: &World) {
        *flags &= self.lasting;
    }

    fn steer(&self, flags: &mut u8, turn: &mut Turn<'_>) {
        self.run(When::Steer, flags, turn);
    }

    fn update(&self, flags: &mut u8, turn: &mut Turn<'_>) {
        self.run(When::Update, flags, turn);
    }

    fn touch(&self, flags: &mut u8, touch: Touch, turn: &mut Turn<'_>) {
        self.run(When::Touch(touch.side), flags, turn);
    }

    fn checksum(&self, flags: &u8, sum: &mut Checksum) {
        sum.write(*flags);
    }
}

/// Hurts whoever is in the box, on every third tick. A box with no size is harmless.
#[derive(Clone, Copy, Debug)]
pub struct Pulse(pub Rect);

impl Hazards<u8> for Pulse {
    type Actors = u8;

    fn spawn(&self, _: &World) -> u8 {
        0
    }

    fn update(&self, ticks: &mut u8, _: &u8, threat: &mut Threat<'_>) {
        *ticks = (*ticks + 1) % 3;
        if *ticks == 0 {
            threat.hurt();
        }
    }

    fn range(&self, _: &World) -> Option<Rect> {
        Some(self.0)
    }

    fn checksum(&self, ticks: &u8, sum: &mut Checksum) {
        sum.write(*ticks);
    }
}
