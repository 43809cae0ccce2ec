//! Saving a state and restoring it.

use fastrand::Rng;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tilehop_core::{
    Body, Checksum, Hazards, Item, Point, RestoreError, Rules, SavedState, Script, Simulation,
    Stage, Status, TILE, Threat, Tuning, Turn, World,
};

use crate::properties::{script, worlds};
use crate::run::{RIGHT, dashing};

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

fn text_of(saved: &SavedState) -> String {
    serde_json::to_value(saved).unwrap().as_str().unwrap().to_owned()
}

fn saved_as(text: &str) -> SavedState {
    serde_json::from_value(text.into()).unwrap()
}

/// With one of its numbers changed, and a checksum that fits.
fn edited(saved: &SavedState, nth: usize, number: i64) -> SavedState {
    let (text, number, mut sum) = (text_of(saved), number.to_string(), Checksum::new());
    let mut parts: Vec<&str> = text.split_once(':').unwrap().0.split(',').collect();
    parts[nth] = &number;
    sum.write_bytes(parts.join(",").as_bytes());
    saved_as(&format!("{}:{:016x}", parts.join(","), sum.value()))
}

fn level(drawing: &str) -> World {
    World::new(Stage::from_text(drawing).unwrap(), Tuning::default()).unwrap()
}

/// Does to the player all that a hook can, and keeps a ball and a count of its ticks.
struct Meddler;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Toys {
    ticks: u64,
    ball: Body,
}

impl Rules for Meddler {
    type Actors = Toys;

    fn spawn(&self, world: &World) -> Toys {
        Toys { ticks: 0, ball: Body::new(world.player_rect(&world.start())) }
    }

    fn update(&self, toys: &mut Toys, turn: &mut Turn<'_>) {
        let rng = &mut Rng::with_seed(turn.state().checksum() ^ toys.ticks);
        let [x, y] = [(); 2].map(|()| rng.i32(-20 * TILE..20 * TILE));
        (toys.ticks, toys.ball.vx, toys.ball.vy) = (toys.ticks + 1, x / 64, y / 64);
        turn.move_body(&mut toys.ball);
        match rng.u8(0..100) {
            0 => turn.move_by(x, y),
            1 => _ = turn.teleport(Point::new(x, y)),
            2 => turn.push(x),
            3 => turn.carry(x),
            4 => turn.set_speed_x(x),
            5 => turn.set_speed_y(y),
            6 => turn.give([Item::Speed, Item::DoubleJump, Item::Dash][rng.usize(0..3)]),
            7 => _ = turn.kill_enemies(turn.player_rect().grown(4 * TILE, 4 * TILE)),
            8 => turn.protect(),
            9..20 => turn.set_solid(turn.cell().offset(x.signum(), y.signum()), rng.bool()),
            _ => {}
        }
    }

    fn checksum(&self, toys: &Toys, sum: &mut Checksum) {
        sum.write(toys.ticks);
        sum.write_body(&toys.ball);
    }
}

/// Hurts when its fuse has burnt down. It is then `None` for a tick, which JSON writes as it
/// writes `()`.
struct Bomb;

impl<A> Hazards<A> for Bomb {
    type Actors = Option<u8>;

    fn spawn(&self, _: &World) -> Option<u8> {
        Some(200)
    }

    fn update(&self, fuse: &mut Option<u8>, _: &A, threat: &mut Threat<'_>) {
        *fuse = fuse.map_or(Some(200), |left| left.checked_sub(1));
        if fuse.is_none() {
            threat.hurt();
        }
    }

    fn checksum(&self, fuse: &Option<u8>, sum: &mut Checksum) {
        sum.write_all(*fuse);
    }
}

#[test]
fn a_state_from_any_tick_of_random_play_is_restored_equal() {
    for (seed, world) in worlds() {
        let world = world.carrying((seed % 7 == 0).then_some(Item::Dash));
        let (rng, mut state) = (&mut Rng::with_seed(seed), world.start());
        for buttons in script(seed, 600).iter() {
            let mut is_eventful = false;
            world.step(&mut state, buttons, &mut |_| is_eventful = true);
            if state.status() == Status::Won || rng.u8(..) < if is_eventful { 60 } else { 10 } {
                let restored = world.restore(&through_json(&world.save(&state)));
                assert_eq!(restored.as_ref(), Ok(&state), "seed {seed}");
                assert_eq!(restored.unwrap().checksum(), state.checksum(), "seed {seed}");
            }
            if state.status() == Status::Won {
                state = world.start();
            }
        }
    }
}

#[test]
fn so_is_one_under_rules_and_hazards_with_their_actors() {
    for (seed, world) in worlds() {
        let game = world.with_rules(Meddler).with_hazards(Bomb);
        let mut state = game.start();
        for (tick, buttons) in script(seed, 300).iter().enumerate() {
            game.step(&mut state, buttons, &mut |_| {});
            if tick % 10 == 0 {
                let restored = game.restore(&through_json(&game.save(&state)));
                assert_eq!(restored.as_ref(), Ok(&state), "seed {seed}, tick {tick}");
            }
            if state.engine.status() == Status::Won {
                state = game.start();
            }
        }
    }
}

#[test]
fn coins_past_the_first_sixty_four_are_kept() {
    for coins in [63, 64, 65, 128, 130] {
        let world = level(&format!("P{}\n#{}", "o".repeat(coins), "#".repeat(coins)));
        let state = world.play(&Script::new().then(1_500, RIGHT));
        assert_eq!(state.coins() as usize, coins);
        assert_eq!(world.restore(&world.save(&state)), Ok(state));
    }
}

#[test]
fn another_level_tuning_or_set_of_items_is_named() {
    let world = level("P.G\n###").carrying([Item::Dash]);
    let saved = world.save(&world.start());
    let other = level("PoG\n###").carrying([Item::Dash]);
    assert_eq!(other.restore(&saved), Err(RestoreError::OtherLevel));
    assert_eq!(world.retuned(dashing()).unwrap().restore(&saved), Err(RestoreError::OtherTuning));

    let Err(RestoreError::OtherItems(items)) = level("P.G\n###").restore(&saved) else {
        panic!("a dash that the world does not know of would not work");
    };
    assert_eq!(level("P.G\n###").carrying(items).restore(&saved), Ok(world.start()));
}

#[test]
fn other_actors_are_refused_and_the_engines_part_can_still_be_had() {
    let plain = level("P.G\n###").with_rules(Meddler);
    let (armed, state) = (plain.world().clone().with_rules(Meddler), plain.start());
    let mut saved = plain.save(&state);
    assert_eq!(plain.restore(&through_json(&saved)).as_ref(), Ok(&state));
    let retyped = serde_json::from_value(serde_json::to_value(&saved).unwrap()).unwrap();
    assert_eq!(armed.with_hazards(Bomb).restore(&retyped), Err(RestoreError::OtherActors));

    saved.actors.ball.rect.y += TILE;
    assert_eq!(plain.restore(&saved), Err(RestoreError::OtherActors));
    assert_eq!(plain.world().restore(&saved.engine), Ok(state.engine));
}

#[test]
fn text_that_is_changed_cut_or_newer_is_refused() {
    let world = level("P.o.G\n#####");
    let text = text_of(&world.save(&world.play(&Script::new().then(20, RIGHT))));
    let error = |text: &str| world.restore(&saved_as(text)).unwrap_err().to_string();
    for at in "tilehop-state-1,".len()..text.len() {
        let other = if &text[at..=at] == "1" { "2" } else { "1" };
        for spoilt in [text[..at].to_owned(), format!("{}{other}{}", &text[..at], &text[at + 1..])]
        {
            assert_eq!(error(&spoilt), "the saved state is damaged: it was changed or cut short");
        }
    }
    assert_eq!(error(""), "the saved state is damaged: it does not begin tilehop-state-1");
    assert_eq!(
        error("tilehop-state-2,anything"),
        "the saved state has format 2, and this release of Tilehop reads up to 1"
    );
}

#[test]
fn an_edit_with_a_fitting_checksum_cannot_put_the_player_in_a_wall() {
    let world = level("P.#G\n####");
    let saved = world.save(&world.start());
    let error = |x: i32| world.restore(&edited(&saved, 4, x.into())).unwrap_err().to_string();
    assert!(error(2 * TILE).ends_with("the player is inside a solid at column 2, row 0"));
    assert!(error(i32::MAX).ends_with("the player's place is out of range"));
}

#[test]
fn an_edit_of_any_number_is_refused_or_plays_on_soundly() {
    let (mut refused, mut played) = (0, 0);
    for (seed, world) in worlds() {
        let rng = &mut Rng::with_seed(seed);
        let saved = world.save(&world.play(&script(seed, rng.u32(1..200))));
        let count = text_of(&saved).split(',').count();
        for _ in 0..20 {
            let size = [1 << rng.u32(0..34), (1 << rng.u32(0..34)) - 1, rng.i64(0..4)];
            let number = size[rng.usize(0..3)] * [1, 1, -1][rng.usize(0..3)];
            let Ok(mut state) = world.restore(&edited(&saved, rng.usize(3..count), number)) else {
                refused += 1;
                continue;
            };
            played += 1;
            for buttons in script(seed + 1, 60).iter() {
                world.step(&mut state, buttons, &mut |_| {});
                let obstacle = world.obstacle_in(&state, world.player_rect(&state));
                assert!(state.status() != Status::Playing || obstacle.is_none(), "seed {seed}");
            }
        }
    }
    assert!(refused > played / 10 && played > refused / 10, "{refused} refused, {played} played");
}
