//! States that earlier releases saved. Never make a fixture anew, or change the game that it is of:
//! users have such files.

use serde::{Deserialize, Serialize};
use tilehop_core::{
    Body, Buttons, Cell, Checksum, Facing, Foe, Hazards, Item, Point, Rules, SavedRuledState,
    SavedState, Side, Simulation, TILE, Threat, Turn, World,
};

use crate::run::{DASH, DOWN, JUMP, LEFT, NONE, RIGHT, UP, drawn, route, tuned};

fn world() -> World {
    let drawing = "
        ..........................
        ......o........o.......o..
        ..?..H==...r...........~~.
        .....H.....J...........~~.
        P.oK.HD.s.gC..E..u....^~~G
        ###II###>>##cc####S##x####
        ##########################";
    let legend = [
        ('s', "switch id=a time=4"),
        ('g', "gate id=a"),
        ('>', "conveyor speed=2"),
        ('c', "crumble"),
        ('r', "refill"),
        ('u', "switch id=b once"),
        ('x', "gate id=b"),
    ];
    let (mut builder, mut lift) = (drawn(drawing, &legend), route((15, 3), (3, 0)));
    lift.waits = true;
    builder.platform(lift).foe(Foe::flyer(route((19, 2), (0, 2))));
    let tuning = tuned(&[
        ("health", 3.into()),
        ("jump_hold_time", 0.1.into()),
        ("wall_jump_lock", 0.2.into()),
    ]);
    World::new(builder.build().unwrap(), tuning).unwrap().carrying([Item::Dash, Item::WallJump])
}

/// Mostly to the right. It is made here, as a library's random numbers may change.
fn buttons(tick: u32) -> Buttons {
    let mut sum = Checksum::new();
    sum.write(tick / 9);
    let ways = [RIGHT, RIGHT, RIGHT, RIGHT | UP, RIGHT | DOWN, LEFT, UP];
    let acts = [NONE, NONE, NONE, JUMP, DASH];
    ways[(sum.value() % 7) as usize] | acts[(sum.value() % 5) as usize]
}

/// Each of Tilehop's types that an actor can store.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Ball(Body, Cell, Point, Facing, Side, Item);

struct Rolling;

impl Rules for Rolling {
    type Actors = Ball;

    fn spawn(&self, _: &World) -> Ball {
        let (cell, point) = (Cell::new(7, 0), Point::new(3, 4));
        Ball(Body::new(cell.rect()), cell, point, Facing::Left, Side::Top, Item::DoubleJump)
    }

    fn update(&self, Ball(body, ..): &mut Ball, turn: &mut Turn<'_>) {
        (body.vx, body.vy) = (TILE / 32, body.vy + 16);
        turn.move_body(body);
        if turn.coins() > 0 {
            turn.give(Item::Speed);
        }
    }

    fn checksum(&self, ball: &Ball, sum: &mut Checksum) {
        sum.write_body(&ball.0);
    }
}

impl Hazards<Ball> for Rolling {
    type Actors = u8;

    fn spawn(&self, _: &World) -> u8 {
        0
    }

    fn update(&self, ticks: &mut u8, _: &Ball, threat: &mut Threat<'_>) {
        *ticks = ticks.wrapping_add(1);
        if *ticks == 0 {
            threat.hurt();
        }
    }

    fn checksum(&self, ticks: &u8, sum: &mut Checksum) {
        sum.write(*ticks);
    }
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    tick: u32,
    saved: T,
    /// Of the checksums of the next 200 ticks.
    then: u64,
}

/// The state is the one that the run has on that tick, and goes on as it did when it was saved.
fn assert_plays_on<S: Simulation, T>(game: &S, stored: &Stored<T>, mut state: S::State) {
    let (mut live, mut sum) = (game.start(), Checksum::new());
    (0..stored.tick).for_each(|tick| game.step(&mut live, buttons(tick), &mut |_| {}));
    for tick in stored.tick..stored.tick + 200 {
        assert!(state == live, "saved on tick {}, it differs on {tick}", stored.tick);
        game.step(&mut live, buttons(tick), &mut |_| {});
        game.step(&mut state, buttons(tick), &mut |_| {});
        sum.write(game.checksum(&state));
    }
    assert_eq!(sum.value(), stored.then, "saved on tick {}", stored.tick);
}

#[test]
fn states_of_format_1_are_restored_and_play_on_tick_for_tick() {
    let (world, lines) = (world(), include_str!("../fixtures/states-1.jsonl").lines());
    assert!(lines.clone().count() > 10);
    for line in lines {
        let stored: Stored<SavedState> = serde_json::from_str(line).unwrap();
        assert_plays_on(&world, &stored, world.restore(&stored.saved).unwrap());
    }
}

#[test]
fn so_are_those_with_actors_whose_fields_keep_their_order() {
    let game = world().with_rules(Rolling).with_hazards(Rolling);
    let line = include_str!("../fixtures/ruled-state-1.json").trim();
    let stored: Stored<SavedRuledState<Ball, u8>> = serde_json::from_str(line).unwrap();
    assert_plays_on(&game, &stored, game.restore(&stored.saved).unwrap());
    // Formats that store no names go by the order.
    assert_eq!(serde_json::to_string(&stored).unwrap(), line);
}
