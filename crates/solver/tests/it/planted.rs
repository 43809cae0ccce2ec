//! Faults planted in random levels.

use std::ops::Range;

use tilehop_levelgen::{Fault, Planted, planted};
use tilehop_solver::{Budget, Check, Finding, Report, Verdict, validate};

use crate::cases::{Answer, answer};

fn is_caught(report: &Report, fault: Fault) -> bool {
    let has = |wanted: fn(&Finding) -> bool| report.findings.iter().any(wanted);
    match fault {
        Fault::Impossible => matches!(report.verdict, Verdict::Impossible { .. }),
        Fault::Trap => has(|found| matches!(found, Finding::SoftLock { .. })),
        Fault::LostCoin => has(|found| matches!(found, Finding::UnreachablePickup { .. })),
    }
}

fn catch(seeds: Range<u64>) {
    let options = crate::options(Budget::work(40_000_000));
    let (count, mut caught, mut proved) = (seeds.clone().count(), 0, 0);
    for seed in seeds {
        let Planted { kind, fault, faulty, mended } = planted(seed);
        let report = validate(&faulty, &options);
        let has_doubt =
            report.incomplete.is_some() || matches!(report.verdict, Verdict::Undecided(_));
        assert!(is_caught(&report, fault) || has_doubt, "{kind} of seed {seed} is called clean");
        if is_caught(&report, fault) {
            caught += 1;
        } else {
            println!("{kind} of seed {seed} is left open");
        }
        let twin = validate(&mended, &options);
        let faults = [Fault::Impossible, Fault::Trap, Fault::LostCoin];
        assert!(
            !faults.into_iter().any(|fault| is_caught(&twin, fault)),
            "the twin of seed {seed}: {:?}",
            answer(&twin)
        );
        proved += usize::from(
            answer(&twin) == Answer::Clean && twin.checks.soft_locks == Check::Complete,
        );
    }
    println!("of {count}, {caught} faults are caught and {proved} twins proved free of soft-locks");
    assert!(100 * caught >= 97 * count && 5 * proved >= 3 * count);
}

#[test]
#[ignore = "slow"]
fn planted_faults_are_caught_and_their_twins_are_clean() {
    catch(0..100);
}
