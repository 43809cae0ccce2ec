use tilehop_core::{
    Cell, Platform, Rect, Simulation, Stage, StageBuilder, Status, TILE, Tile, Tuning, World,
};
use tilehop_levelgen::{mashing, mixed, random};
use tilehop_solver::{Budget, Check, Finding, Options, Report, Trap, Verdict, find_run, validate};

use crate::{report, with_sky, world};

/// The traps of a report, after trying to get out of each by search and by chance.
pub fn inescapable(world: &World, report: &Report) -> Vec<(Trap, i32, i32)> {
    let traps = report.findings.iter().filter_map(|finding| {
        let Finding::SoftLock { cell, cause, script, .. } = finding else { return None };
        let trapped = world.play(script);
        assert_eq!(
            find_run(world, &trapped, &Budget::work(1_500_000)),
            None,
            "{finding} at {cell:?}"
        );
        for seed in 0..10 {
            let mut state = trapped.clone();
            mashing(seed, 3_000)
                .iter()
                .for_each(|buttons| world.step(&mut state, buttons, &mut |_| {}));
            assert_ne!(state.status(), Status::Won, "{finding} at {cell:?}");
        }
        Some((*cause, cell.column, cell.row))
    });
    traps.collect()
}

fn traps(drawing: &str) -> Vec<(Trap, i32, i32)> {
    let world = world(drawing);
    let report = report(&world);
    assert!(matches!(report.verdict, Verdict::Finishable(_)));
    assert_eq!(report.checks.soft_locks, Check::Complete);
    inescapable(&world, &report)
}

fn pit(depth: usize, bottom: &str) -> String {
    with_sky(5, &format!("P......G\n{}##{bottom}###\n########", "##...###\n".repeat(depth - 1)))
}

#[test]
fn a_pit_is_a_trap_only_if_it_is_too_deep_to_leave_and_cannot_kill() {
    assert!(matches!(traps(&pit(5, "..."))[..], [(Trap::Place, 2..=4, 10)]));
    assert_eq!(traps(&pit(4, "...")), []);
    assert_eq!(traps(&pit(5, "..^")), []);
}

#[test]
fn a_proof_is_called_a_search_for_a_program_that_did_not_ask_for_it() {
    let world = world(&pit(4, "..."));
    assert_eq!(validate(&world, &Options::new(crate::AMPLE)).checks.soft_locks, Check::Searched);
    assert_eq!(report(&world).checks.soft_locks, Check::Complete);
}

#[test]
fn a_pit_is_a_trap_once_its_only_enemy_is_stomped() {
    assert!(matches!(traps(&pit(7, "..E"))[..], [(Trap::Stomp, 2..=4, 12)]));
}

#[test]
fn each_trap_is_reported_once_however_many_floors_it_has() {
    let drawing = with_sky(
        5,
        &format!(
            "P...........G\n{}#.#..###.#.##\n#.#.####...##\n#############",
            "#....###...##\n".repeat(7)
        ),
    );
    assert!(
        matches!(traps(&drawing)[..], [(Trap::Place, a, _), (Trap::Place, b, _)] if (a < 5) != (b < 5))
    );
}

#[test]
fn a_key_wasted_on_the_wrong_door_is_a_trap() {
    assert_eq!(traps("oD.KP.D.G\n#########"), [(Trap::Door, 1, 0)]);
    assert_eq!(traps("KD.KP.D.G\n#########"), []);
}

#[test]
fn a_drop_that_leaves_the_key_behind_is_a_trap() {
    let drawing = format!("K.P..###\n{}###..D.G\n########", "###..###\n".repeat(6));
    assert!(matches!(traps(&drawing)[..], [(Trap::MissingKey, 3..=4, 7)]));
}

#[test]
fn a_checkpoint_with_no_way_on_is_a_trap() {
    assert_eq!(traps(&pit(6, "^.C")), [(Trap::Checkpoint, 4, 11)]);
}

#[test]
fn a_checkpoint_that_respawns_into_a_trap_is_one() {
    // It is touched from the side in passing, but a respawn drops down the shaft under it.
    let drawing =
        with_sky(3, &format!("P.....G\n###C###\n{}###^###\n#######", "###.###\n".repeat(5)));
    assert_eq!(traps(&drawing), [(Trap::Checkpoint, 3, 4)]);
}

#[test]
fn a_drop_that_leaves_an_item_behind_is_a_trap() {
    let wall = "###...............##\n";
    let (above, below) = (wall.repeat(3), wall.repeat(7));
    let found = traps(&format!(
        "J.P...............##\n{above}###................G\n{below}{}",
        "#".repeat(20)
    ));
    assert!(matches!(found[..], [(Trap::MissingItem, _, 11)]), "{found:?}");
}

#[test]
fn a_hard_case_does_not_hide_an_easy_trap() {
    // The wide pit has water that can be entered from the side, which is the hardest to sweep.
    let drawing = with_sky(
        5,
        &format!(
            "P............G\n{}##~~~..###.###\n##~~~..###.###\n##############",
            "##.....###.###\n".repeat(5)
        ),
    );
    let world = world(&drawing);
    let report = validate(&world, &Options::new(Budget::work(6_000_000)));
    assert!(inescapable(&world, &report).contains(&(Trap::Place, 10, 12)), "{:?}", report.findings);
}

#[test]
fn a_checkpoint_under_an_enemy_is_a_trap_though_the_winning_run_stomps_it() {
    let drawing = with_sky(5, "......E.....\nP.#...C...#G\n############");
    assert_eq!(traps(&drawing), [(Trap::Checkpoint, 6, 6)]);
}

#[test]
fn an_endless_fall_from_a_checkpoint_is_a_trap_though_nobody_stands_there() {
    let shaft = "#.##\n";
    let drawing = format!(
        "#P##\n#K##\n{shaft}#.G#\n{}#D##\n{shaft}{shaft}#C##\n{shaft}{shaft}",
        shaft.repeat(8)
    );
    let world = world(&drawing);
    assert!(inescapable(&world, &report(&world)).contains(&(Trap::Checkpoint, 1, 15)));
}

#[test]
fn a_cup_of_platforms_above_an_open_top_is_not_proved_harmless() {
    let mut builder =
        StageBuilder::from_text("................\n.P............G.\n################");
    let steps = [(3, -2, 2, 1), (4, -5, 2, 1)];
    let cup = [(8, -2, 3, 1), (7, -8, 1, 13), (11, -8, 1, 13)];
    for (column, row, width, halves) in steps.into_iter().chain(cup) {
        let deck = Rect::new(column * TILE, row * TILE, width * TILE, halves * TILE / 2);
        let mut platform = Platform::new(deck, []);
        platform.one_way = column < 7;
        builder.platform(platform);
    }
    builder.open_top(true);
    let world = World::new(builder.build().unwrap(), Tuning::default()).unwrap();
    let report = report(&world);
    assert!(
        report.checks.soft_locks != Check::Complete || !inescapable(&world, &report).is_empty()
    );
}

/// A pit that kills is no trap, so these get a floor.
fn floored(stage: Stage) -> World {
    let mut builder = stage.to_builder();
    for column in 0..stage.width() {
        builder.tile(Cell::new(column, stage.height() - 1), Tile::SOLID);
    }
    World::new(builder.build().unwrap(), Tuning::default()).unwrap()
}

fn count_traps(levels: u64) -> usize {
    let worlds = (0..levels).flat_map(|seed| [random(seed), mixed(seed)]).map(floored);
    let finishable =
        worlds.filter(|world| crate::decide(world, Budget::work(1_000_000)) == Some(true));
    finishable
        .map(|world| {
            inescapable(&world, &validate(&world, &Options::new(Budget::work(15_000_000)))).len()
        })
        .sum()
}

#[test]
#[ignore = "slow"]
fn no_trap_in_random_levels_can_be_escaped() {
    let count = count_traps(40);
    println!("{count} traps");
    assert!(count >= 10, "only {count} traps were tried");
}
