//! A pinned hash. If it changes, stored replays change too: raise `PHYSICS_VERSION` with it.

use tilehop_core::{
    Buttons, Checksum, PHYSICS_VERSION, Platform, Point, Rect, StageBuilder, TILE, Tuning, World,
};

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
    let (mut sum, mut kinds) = (Checksum::new(), std::collections::HashSet::new());
    for tuning in [Tuning::default(), Tuning::classic(), agile.unwrap()] {
        let world = World::new(stage.clone(), tuning).unwrap();
        sum.write(stage.checksum());
        sum.write(world.tuning().checksum());
        let mut state = world.start();
        for stretch in 0..5_000u32 {
            // The input comes from the hash function, so that it depends on no library.
            let mut dice = Checksum::new();
            dice.write(stretch);
            let dice = dice.value() >> 24;
            let held = (0..5)
                .filter(|bit| dice >> bit & 1 == 1)
                .fold(Buttons::NONE, |all, bit| all | choices[bit]);
            for _ in 0..=(dice >> 8) % 40 {
                world.step(&mut state, held, &mut |event| {
                    _ = kinds.insert(std::mem::discriminant(&event))
                });
                sum.write(state.checksum());
            }
        }
    }
    assert!(kinds.len() >= 19, "the run has only {} kinds of event", kinds.len());
    assert_eq!((PHYSICS_VERSION, sum.value()), (1, 6_547_739_346_066_082_329));
}
