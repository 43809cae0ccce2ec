use tilehop_core::{Cell, Feature};
use tilehop_solver::{Check, Finding, Options, Reason, Verdict, reachable_area, validate};

use crate::{AMPLE, report, with_sky, world};

fn lost(drawing: &str) -> Vec<(i32, i32, Feature)> {
    let report = report(&world(drawing));
    assert_eq!(report.checks.pickups, Check::Complete);
    let lost = report.findings.iter().filter_map(|finding| match *finding {
        Finding::UnreachablePickup { cell, feature, .. } => Some((cell.column, cell.row, feature)),
        _ => None,
    });
    lost.collect()
}

#[test]
fn the_head_reaches_a_coin_six_rows_up_and_not_seven() {
    assert_eq!(lost("o...\n..o.\n.\n.\n.\n.\nP..G\n####"), [(0, 0, Feature::Coin)]);
}

#[test]
fn pickups_that_are_walled_in_buried_or_behind_the_goal_are_lost() {
    assert_eq!(
        lost("K#....G.o\n##....G..\nP.?...G.*\n#########"),
        [
            (0, 0, Feature::Key),
            (8, 0, Feature::Coin),
            (2, 2, Feature::CoinBlock),
            (8, 2, Feature::Item(tilehop_core::Item::Speed))
        ]
    );
}

#[test]
fn a_coin_that_costs_a_life_still_counts() {
    assert_eq!(lost("P..G\n#.##\n#o##"), []);
}

#[test]
fn a_level_with_no_goal_gets_its_area_and_its_lost_pickups() {
    let sandbox = world("P.o#o\n#####");
    let report = report(&sandbox);
    assert_eq!(
        (&report.verdict, report.findings.len(), report.checks.soft_locks),
        (&Verdict::NoGoal, 1, Check::Skipped)
    );
    assert_eq!(
        report.area.cells().collect::<Vec<_>>(),
        [0, 1, 2].map(|column| Cell::new(column, 0))
    );
    assert_eq!(reachable_area(&sandbox, &AMPLE), Ok(report.area));
}

#[test]
fn an_impossible_level_names_the_closest_cell() {
    let walled = world("########\n....#...\nP...#..G\n########");
    for quick in [false, true] {
        let verdict = validate(&walled, &Options::new(AMPLE).quick(quick)).verdict;
        assert!(
            matches!(verdict, Verdict::Impossible { closest, .. } if closest == Cell::new(3, 2))
        );
    }
}

#[test]
fn nothing_is_called_out_of_reach_beside_a_thing_that_is_not_modelled() {
    let options = Options::new(AMPLE).unmodelled(Some("a rope".into()));
    let walled = validate(&world("P#oG\n####"), &options);
    assert_eq!(walled.verdict, Verdict::Undecided(Reason::NotModelled("a rope".into())));
    assert_eq!((walled.findings, walled.checks.pickups), (vec![], Check::Incomplete));

    let pit = world(&with_sky(3, &format!("P..G\n{}####", "#.##\n".repeat(6))));
    let pit = validate(&pit, &options);
    assert_eq!((pit.findings, pit.checks.soft_locks), (vec![], Check::Incomplete));
}
