//! The levels of `cases/`, each of which has a known answer.

use tilehop_core::World;
use tilehop_formats::Loader;
use tilehop_solver::{Budget, Check, Finding, Options, Report, Trap, Verdict, validate};

use crate::traps::inescapable;
use crate::{AMPLE, options, report};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Clean,
    Impossible,
    Trapped(Trap),
    LostPickup,
    /// A check did not end, or the findings are of several kinds.
    Open,
}

pub fn answer(report: &Report) -> Answer {
    match (&report.verdict, &report.findings[..], &report.incomplete) {
        (Verdict::Impossible { .. }, _, None) => Answer::Impossible,
        (Verdict::Finishable(_), [], None) => Answer::Clean,
        (Verdict::Finishable(_), [Finding::SoftLock { cause, .. }], None) => {
            Answer::Trapped(*cause)
        }
        (Verdict::Finishable(_), [Finding::UnreachablePickup { .. }], None) => Answer::LostPickup,
        _ => Answer::Open,
    }
}

pub fn load(name: &str) -> World {
    let path = format!("{}/../../cases/{name}.map", env!("CARGO_MANIFEST_DIR"));
    let loader = Loader::new(&tilehop_formats::Options::default()).unwrap();
    loader.load(path).unwrap().levels.remove(0).world.unwrap()
}

const PROOFS: &[(Answer, &[&str])] = &[
    (Answer::Impossible, &["ledge6-enemy", "ledge5-enemy-in-dip", "spring-ledge9", "low-spikes"]),
    (Answer::Impossible, &["lift-short", "lift-short-half", "two-doors-one-key", "doors-and-lift"]),
    (Answer::Impossible, &["ferry-gap9", "gap9-enemy-earlier", "gap9-ferry-earlier"]),
    (Answer::Trapped(Trap::Place), &["pit5-enemy-beside", "pit5-under-ferry", "pool-steep-banks"]),
    (Answer::Trapped(Trap::Place), &["oneway-drop-dead-end"]),
    (
        Answer::Trapped(Trap::Stomp),
        &["pit6-enemy-inside", "stomp-early", "stomp-early-perch", "perch"],
    ),
    (
        Answer::Trapped(Trap::Checkpoint),
        &["checkpoint-over-pit", "checkpoint-on-enemy", "death-loop"],
    ),
    (Answer::Trapped(Trap::Door), &["wasted-key"]),
    (Answer::Trapped(Trap::MissingKey), &["drop-one-key-short-lift"]),
    (Answer::LostPickup, &["coin-over-lift", "coin-over-enemy"]),
];
const RICH_MOVEMENT: [&str; 2] = ["wall-jump-tunnel", "wall-and-air-jump-tunnel"];
const WITHOUT_TWINS: [&str; 3] = ["doors-and-lift", "perch", "death-loop"];

#[test]
fn each_planted_fault_gets_its_finding_and_its_cause() {
    for &(expected, names) in PROOFS {
        for name in names {
            assert_eq!(answer(&report(&load(&format!("proofs/{name}")))), expected, "{name}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_near_miss_is_proved_with_wall_jumps_and_air_jumps() {
    for name in RICH_MOVEMENT {
        assert_eq!(answer(&report(&load(&format!("proofs/{name}")))), Answer::Impossible, "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn each_mended_twin_is_proved_free_of_soft_locks() {
    let names = PROOFS.iter().flat_map(|(_, names)| *names).chain(&RICH_MOVEMENT);
    for name in names.filter(|name| !WITHOUT_TWINS.contains(name)) {
        let report = report(&load(&format!("proofs/mended/{name}")));
        assert_eq!(
            (answer(&report), report.checks.soft_locks),
            (Answer::Clean, Check::Complete),
            "{name}"
        );
    }
}

fn settle_worlds(size: &str, budget: Budget) {
    let variants = [
        ("", Answer::Clean),
        ("-pit", Answer::Trapped(Trap::Place)),
        ("-key-missing", Answer::Impossible),
    ];
    for (variant, expected) in variants {
        let world = load(&format!("worlds/{size}{variant}"));
        let report = validate(&world, &Options::new(budget.clone().threads(2)));
        assert_eq!(answer(&report), expected, "{size}{variant}");
        inescapable(&world, &report);
    }
}

#[test]
#[ignore = "slow"]
fn worlds_of_49_rooms_are_settled() {
    settle_worlds("small", Budget::work(30_000_000));
}

/// They have eight times the rooms and three times the keys.
#[test]
#[ignore = "slow"]
fn worlds_of_400_rooms_need_eight_times_the_work() {
    settle_worlds("large", Budget::work(240_000_000));
}

#[test]
fn a_report_is_the_same_on_any_number_of_threads() {
    for name in ["stomp-early", "wasted-key", "ferry-gap9", "coin-over-lift"] {
        let world = load(&format!("proofs/{name}"));
        // Other tests' threads count too, so this many are needed to be sure of a spare one.
        assert_eq!(report(&world), validate(&world, &options(AMPLE.threads(200))), "{name}");
    }
}
