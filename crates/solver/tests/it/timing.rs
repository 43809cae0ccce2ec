use tilehop_core::{Cell, Tile, Tuning, World};
use tilehop_levelgen::course;
use tilehop_solver::{Check, Finding, Verdict};

use crate::limits::leap;
use crate::{report, with_sky, world};

fn tight(world: &World) -> Vec<(i32, u32)> {
    let report = report(world);
    assert!(matches!(report.verdict, Verdict::Finishable(_)));
    assert_eq!(report.checks.timing, Check::Searched);
    let tight = report.findings.iter().filter_map(|finding| match *finding {
        Finding::TightInput { cell, ticks, .. } => Some((cell.column, ticks)),
        _ => None,
    });
    tight.collect()
}

/// Four rows up and six across is the most that the default jump does.
fn hardest_leap() -> World {
    leap(6, 4, &Tuning::default())
}

#[test]
fn a_jump_at_the_limit_is_tight_and_one_a_tile_shorter_is_not() {
    assert!(matches!(tight(&hardest_leap())[..], [(3..=4, 1..=3)]));
    assert_eq!(tight(&leap(5, 4, &Tuning::default())), []);
}

#[test]
fn a_tight_jump_with_an_easy_way_round_is_not_reported() {
    let mut builder = hardest_leap().stage().to_builder();
    builder.tile(Cell::new(0, 10), Tile::SOLID).tile(Cell::new(5, 7), Tile::SOLID);
    assert_eq!(tight(&World::new(builder.build().unwrap(), Tuning::default()).unwrap()), []);
}

#[test]
fn each_tight_jump_is_judged_alone() {
    let drawing = "
        ..........................G
        ......................#####
        .
        .
        .
        ..............##
        .
        .
        P
        ###...##
    ";
    assert!(matches!(tight(&world(&with_sky(5, drawing)))[..], [(7..=8, _), (15..=16, _)]));
}

#[test]
fn a_jump_from_a_standstill_needs_no_timing() {
    assert_eq!(tight(&leap(0, 4, &Tuning::default())), []);
    assert_eq!(tight(&world(&with_sky(3, "G....\n##.##\n.....\n.....\nP....\n#####"))), []);
}

#[test]
fn ordinary_levels_get_no_warning() {
    for (seed, tuning) in [(0, Tuning::default()), (1, Tuning::default()), (2, Tuning::classic())] {
        assert_eq!(tight(&World::new(course(seed, 80), tuning).unwrap()), [], "seed {seed}");
    }
}
