//! A pinned hash. If it changes, stored replays change too: raise `PHYSICS_VERSION` with it.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use tilehop_core::{
    Buttons, Checksum, Death, Edges, Event, Foe, PHYSICS_VERSION, Platform, Point, Rect, Side,
    StageBuilder, Status, TILE, Tuning, World,
};

use crate::run::{Legend, drawn, route, tuned};

const EVERYTHING: &str = r"
    ..............................
    ..o.......?.!.&......o........
    .===.H..................==....
    .....H.....C......E...........
    ..K..H...........####...D..J..
    .P...H./#\.([#])........D..*..
    ####II#####S####~~~##^###..###
    ################~~~######..###
";

/// Hashes every state of a long run, and notes each kind of event.
fn play(
    world: &World,
    choices: &[Buttons],
    sum: &mut Checksum,
    kinds: &mut HashSet<Discriminant<Event>>,
) {
    let mut state = world.start();
    for stretch in 0..5_000u32 {
        // The input comes from the hash function, so that it depends on no library.
        let mut dice = Checksum::new();
        dice.write(stretch);
        let dice = dice.value() >> 24;
        let held = (0..choices.len())
            .filter(|bit| dice >> bit & 1 == 1)
            .fold(Buttons::NONE, |all, bit| all | choices[bit]);
        for _ in 0..=(dice >> 8) % 40 {
            world.step(&mut state, held, &mut |event| _ = kinds.insert(discriminant(&event)));
            sum.write(state.checksum());
        }
        if state.status() == Status::Won {
            state = world.start();
        }
    }
}

#[test]
fn a_long_run_has_the_pinned_hash() {
    let mut builder = StageBuilder::from_text(EVERYTHING);
    builder.platform(Platform::new(
        Rect::new(25 * TILE, 7 * TILE, 2 * TILE, TILE / 2),
        [Point::new(0, -4 * TILE)],
    ));
    let stage = builder.build().unwrap();
    let agile = Tuning::default()
        .to_builder()
        .set("wall_jump", true)
        .unwrap()
        .set("air_jumps", 1)
        .unwrap()
        .build();
    let choices = [Buttons::RIGHT, Buttons::LEFT, Buttons::JUMP, Buttons::UP, Buttons::DOWN];
    let (mut sum, mut kinds) = (Checksum::new(), HashSet::new());
    for tuning in [Tuning::default(), Tuning::classic(), agile.unwrap()] {
        let world = World::new(stage.clone(), tuning).unwrap();
        sum.write(stage.checksum());
        sum.write(world.tuning().checksum());
        play(&world, &choices, &mut sum, &mut kinds);
    }
    assert!(kinds.len() >= 19, "the run has only {} kinds of event", kinds.len());
    assert_eq!((PHYSICS_VERSION, sum.value()), (1, 6_547_739_346_066_082_329));
}

const THINGS: &str = r"
    ..........v...........t.
    ..o...5.......R.........
    .....................###
    .W..........44...6...D.g
    ###.....3.......###>.###
    6.P.1.A.Q.k..2.........<
    #####77###/\.#9#44#d.#2#
    ....................8...
";
const LEGEND: Legend<'_> = &[
    ('1', "switch id=a"),
    ('2', "gate id=a"),
    ('3', "switch id=b time=1.5 once"),
    ('8', "gate id=b open"),
    ('4', "=crumble delay=0.2 returns=1"),
    ('5', "breakable"),
    ('6', "teleport id=a"),
    ('7', "conveyor speed=-3"),
    ('9', "spring height=3"),
    ('k', "key id=red"),
    ('d', "door id=red"),
    ('g', "goal needs=coins"),
    ('v', "spikes facing=down"),
    ('<', "spikes facing=left"),
    ('>', "spikes facing=right"),
    ('t', "turret facing=left every=1 speed=9 range=12 phase=0.25"),
    ('R', "refill returns=1"),
    ('Q', "checkpoint column"),
];

#[test]
fn a_stage_tunings_and_runs_with_every_thing_and_move_have_the_pinned_hashes() {
    let (mut builder, mut edges) = (drawn(THINGS, LEGEND), Edges::default());
    (edges.solid_bottom, edges.slippery, edges.goal) = (true, true, Some(Side::Right));
    let (mut waiting, mut once) = (route((12, 6), (0, -2)), route((3, 3), (2, 0)));
    (waiting.waits, once.once) = (true, true);
    builder.edges(edges).platform(waiting).platform(once);
    builder.foe(Foe::flyer(route((14, 4), (2, 0)))).foe(Foe::saw(route((2, 7), (4, 0))));
    let stage = builder.build().unwrap();
    let moves = [
        ("dashes", 1.into()),
        ("dash_distance", 3.into()),
        ("dash_time", 0.05.into()),
        ("fall_gravity", 80.into()),
        ("jump_speed", 16.into()),
        ("jump_hold_time", 0.1.into()),
        ("walk_speed", 5.into()),
        ("wall_jump_speed", 12.into()),
        ("wall_jump_lock", 0.15.into()),
        ("health", 3.into()),
        ("invulnerable_time", 0.5.into()),
    ];
    let runner = tuned(&[("auto_run", true.into()), ("wall_jump", true.into())]);
    let tunings = [tuned(&moves), runner];
    let choices = ["right", "left", "jump", "up", "down", "dash", "run"];
    let choices = choices.map(|name| Buttons::from_name(name).unwrap());
    let (mut sum, mut kinds) = (Checksum::new(), HashSet::new());
    for tuning in &tunings {
        play(&World::new(stage.clone(), tuning.clone()).unwrap(), &choices, &mut sum, &mut kinds);
    }
    let cell = stage.start();
    let of_cells = [
        Event::Teleported,
        Event::Switched,
        Event::Opened,
        Event::Closed,
        Event::Cracked,
        Event::Broke,
        Event::Refilled,
        Event::LiftStarted,
        Event::Fired,
        Event::DoorOpened,
        Event::Checkpoint,
    ];
    let others =
        [Event::Dashed, Event::Hurt(Death::Spikes), Event::Stomped(0), Event::Sprang, Event::Won];
    for event in of_cells.map(|event| event(cell)).into_iter().chain(others) {
        assert!(kinds.contains(&discriminant(&event)), "the runs have no {event:?}");
    }
    assert_eq!(
        (PHYSICS_VERSION, stage.checksum(), tunings.map(|tuning| tuning.checksum()), sum.value()),
        (
            1,
            15_330_731_596_658_034_218,
            [12_830_532_907_289_024_182, 15_113_261_165_803_369_490],
            53_875_778_461_785_207
        )
    );
}
