//! Seeded sets of levels.

use tilehop_core::{Simulation, Status, Tuning, World};
use tilehop_levelgen::{everything, mixed, random, rich_mashing};
use tilehop_solver::Budget;

use crate::{decide, is_finishable};

fn decide_solid_levels(count: u64) {
    let is_finishable = |seed: &u64| {
        let [plain, mirrored] = [random(*seed), random(*seed).mirrored()]
            .map(|stage| is_finishable(&World::new(stage, Tuning::default()).unwrap()));
        assert_eq!(plain, mirrored, "seed {seed}");
        plain
    };
    let finishable = (0..count).filter(is_finishable).count() as u64;
    println!("{finishable} of {count} are finishable");
    assert!((count / 5..=count * 4 / 5).contains(&finishable));
}

#[test]
fn random_levels_are_decided_and_mirror() {
    decide_solid_levels(30);
}

#[test]
#[ignore = "slow"]
fn a_thousand_random_levels_are_decided_and_mirror() {
    decide_solid_levels(1_000);
}

/// Returns how many were decided.
fn decide_levels(count: u64, level: fn(u64) -> World) -> u64 {
    let mut counts = [0; 2];
    for seed in 0..count {
        let world = level(seed);
        let Some(is_finishable) = decide(&world, Budget::work(8_000_000)) else {
            println!("seed {seed} is undecided");
            continue;
        };
        counts[usize::from(is_finishable)] += 1;
        let is_won_by_chance = || {
            (0..10).any(|run| {
                world.play(&rich_mashing(seed * 10 + run, 3_000)).status() == Status::Won
            })
        };
        assert!(is_finishable || !is_won_by_chance(), "seed {seed}");
    }
    println!("of {count}, {} are impossible and {} finishable", counts[0], counts[1]);
    assert!(counts.iter().all(|&each| each >= count / 5));
    counts[0] + counts[1]
}

fn mixed_level(seed: u64) -> World {
    World::new(mixed(seed), Tuning::default()).unwrap()
}

#[test]
fn levels_that_mix_the_mechanics_are_decided() {
    assert_eq!(decide_levels(12, mixed_level), 12);
    assert!(decide_levels(20, everything) >= 19);
}

#[test]
#[ignore = "slow"]
fn of_five_hundred_mixed_levels_nineteen_in_twenty_are_decided() {
    assert!(decide_levels(500, mixed_level) >= 475);
}

#[test]
#[ignore = "slow"]
fn of_five_hundred_levels_that_mix_everything_nineteen_in_twenty_are_decided() {
    assert!(decide_levels(500, everything) >= 475);
}
