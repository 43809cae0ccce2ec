use tilehop_core::{Cell, Tile, Tuning, World};
use tilehop_levelgen::course;
use tilehop_solver::{Check, Finding, Verdict};

use crate::limits::{leap, ticks_that_win};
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

#[test]
fn a_jump_is_tight_when_trying_each_tick_finds_few_that_work() {
    for (gap, rise, is_tight) in
        [(9, -1, true), (10, -3, true), (8, 0, false), (9, -2, false), (6, 3, false)]
    {
        let world = leap(gap, rise, &Tuning::default());
        let (plain, found) = (ticks_that_win(&world), tight(&world));
        assert_eq!(
            (plain <= 3, found.len()),
            (is_tight, usize::from(is_tight)),
            "{gap} across, {rise} up"
        );
        // Another start to the run-up can gain one tick.
        assert!(
            found
                .iter()
                .all(|&(column, ticks)| (3..=4).contains(&column) && ticks.abs_diff(plain) <= 1)
        );
    }
}

#[test]
fn a_tight_jump_with_an_easy_way_round_is_not_reported() {
    let mut builder = leap(9, -1, &Tuning::default()).stage().to_builder();
    builder.tile(Cell::new(0, 10), Tile::SOLID).tile(Cell::new(4, 6), Tile::SOLID);
    assert_eq!(tight(&World::new(builder.build().unwrap(), Tuning::default()).unwrap()), []);
}

#[test]
fn each_tight_jump_is_judged_alone() {
    let drawing = "
        P
        ###...###
        ..................###...###.................G
        ....................................#########
    ";
    assert!(matches!(tight(&world(&with_sky(6, drawing)))[..], [(8..=9, _), (26..=27, _)]));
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
