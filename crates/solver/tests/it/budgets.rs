use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tilehop_core::{Buttons, Status, Tuning, World};
use tilehop_levelgen::{course, ferries, maze};
use tilehop_solver::{Budget, Check, Options, Reason, Verdict, validate, validate_from};

use crate::limits::leap;
use crate::{AMPLE, decide, report, with_sky, world};

#[test]
fn a_budget_that_runs_out_gives_its_reason_and_no_guess() {
    // The envelope knows nothing of the low roof, so this takes a sweep.
    let just_too_wide =
        world(&with_sky(6, "############\n............\nP..^^^^^^..G\n############"));
    assert_eq!(decide(&just_too_wide, AMPLE), Some(false));
    let budgets = [
        (Budget::work(1_000), Reason::OutOfWork),
        (Budget::time(Duration::ZERO), Reason::OutOfTime),
        (AMPLE.memory(20_000), Reason::OutOfMemory),
        (AMPLE.cancelled_by(Arc::new(AtomicBool::new(true))), Reason::Cancelled),
    ];
    for (budget, reason) in budgets {
        assert_eq!(
            validate(&just_too_wide, &Options::new(budget)).verdict,
            Verdict::Undecided(reason)
        );
    }
}

#[test]
fn a_check_that_was_cut_short_is_incomplete_and_one_not_asked_for_is_skipped() {
    let world = World::new(course(0, 200), Tuning::default()).unwrap();
    for (quick, expected) in [(false, Check::Incomplete), (true, Check::Skipped)] {
        let report = validate(&world, &Options::new(Budget::work(60_000)).quick(quick));
        assert!(matches!(report.verdict, Verdict::Finishable(_)));
        assert_eq!(
            [report.checks.pickups, report.checks.soft_locks, report.checks.timing],
            [expected; 3]
        );
    }
}

#[test]
fn a_larger_budget_gives_the_same_report() {
    let world = leap(8, 0, &Tuning::default());
    assert_eq!(report(&world), validate(&world, &crate::options(Budget::work(u64::MAX))));
}

#[test]
fn a_run_can_begin_wherever_the_player_is() {
    let world = world("..P...G\n.######");
    let mut state = world.start();
    while state.status() != Status::Dead {
        world.step(&mut state, Buttons::LEFT, &mut |_| {});
    }
    let Verdict::Finishable(run) = validate_from(&world, &state, &Options::new(AMPLE)).verdict
    else {
        panic!("no run")
    };
    run.iter().for_each(|buttons| world.step(&mut state, buttons, &mut |_| {}));
    assert_eq!(state.status(), Status::Won);
}

#[test]
fn mazes_and_chains_of_platforms_need_little_work() {
    for stage in [maze(0, 0), maze(1, 6), ferries(0, true), ferries(1, false)] {
        assert_eq!(
            decide(&World::new(stage, Tuning::default()).unwrap(), Budget::work(10_000_000)),
            Some(true)
        );
    }
}

#[test]
fn too_little_memory_never_hides_a_tight_jump() {
    let world = leap(9, -1, &Tuning::default());
    for bytes in (0..8).map(|doublings| 100_000 << doublings) {
        let report = validate(&world, &Options::new(Budget::work(20_000_000).memory(bytes)));
        let is_clean = report.checks.timing == Check::Searched && report.findings.is_empty();
        assert!(!is_clean, "with {bytes} bytes");
    }
}
