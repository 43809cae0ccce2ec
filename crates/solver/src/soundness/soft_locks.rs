//! What is claimed about soft-locks, against the whole graph of states of a tiny room.

use rustc_hash::FxHashMap;
use tilehop_core::{Simulation, State, Status, Tuning, World};
use tilehop_levelgen::jumble;

use super::checks::every_input;
use super::{coarse_tuning, rich_tuning};
use crate::{Budget, Check, Finding, Options, Verdict, validate};

/// Each state that can be reached, and whether a goal can be reached from it. None if there are
/// more than `most`.
fn can_win_from_each(world: &World, most: usize) -> Option<FxHashMap<State, bool>> {
    let (inputs, mut states) = (every_input(world), vec![world.start()]);
    let (mut numbers, mut sources) = (FxHashMap::from_iter([(world.start(), 0)]), vec![Vec::new()]);
    let (mut at, mut results) = (0, Vec::new());
    while at < states.len() {
        for &buttons in &inputs {
            let mut next = states[at].clone();
            world.step(&mut next, buttons, &mut |_| {});
            if !results.contains(&next) {
                results.push(next);
            }
        }
        for next in results.drain(..) {
            let number = *numbers.entry(next).or_insert_with_key(|new| {
                states.push(new.clone());
                sources.push(Vec::new());
                states.len() - 1
            });
            sources[number].push(at);
        }
        at = Some(at + 1).filter(|_| states.len() <= most)?;
    }
    let mut can_win = vec![false; states.len()];
    let mut pending: Vec<usize> =
        (0..states.len()).filter(|&at| states[at].status() == Status::Won).collect();
    while let Some(at) = pending.pop() {
        if !std::mem::replace(&mut can_win[at], true) {
            pending.extend(&sources[at]);
        }
    }
    Some(states.into_iter().zip(can_win).collect())
}

/// Until so many rooms with a soft-lock, and so many without, have been compared.
fn compare_rooms(rooms: usize, most_states: usize) {
    let kinds =
        ["#####G^C", "######GE", "#####GKD=", "######GM", "######GSH~/\\", "######GEM^CKDJ"];
    compare(&kinds, coarse_tuning, (rooms, most_states), 8);
    // These leave a level steady, so that it can be proved.
    compare(
        &["######G89Q", "######GFT", "######GAWB3"],
        coarse_tuning,
        (rooms.isqrt() + 1, most_states),
        8,
    );
    compare(
        &["#####G124", "#####G567", "######GL0oK", "######GRAE14"],
        rich_tuning,
        (rooms.isqrt() + 1, most_states),
        0,
    );
}

/// Of ten rooms without a trap, `tenths` must be proved to have none.
fn compare(
    kinds: &[&str],
    tuning: fn(u64) -> Tuning,
    (rooms, most_states): (usize, usize),
    tenths: usize,
) {
    let ([mut trapped, mut found], [mut sound, mut proved]) = ([0; 2], [0; 2]);
    for seed in 0.. {
        if trapped >= rooms && sound >= rooms {
            break;
        }
        let world = jumble(seed, (5, 5), kinds[seed as usize % kinds.len()], &tuning(seed));
        let report = validate(&world, &Options::new(Budget::work(1_000_000)).quick(true));
        if !matches!(report.verdict, Verdict::Finishable(_)) {
            continue;
        }
        let report =
            validate(&world, &Options::new(Budget::work(3_000_000)).complete_soft_locks(true));
        let traps = report.findings.iter().filter_map(|finding| match finding {
            Finding::SoftLock { script, .. } => Some(world.play(script)),
            _ => None,
        });
        let traps: Vec<State> = traps.collect();
        let is_proved = traps.is_empty() && report.checks.soft_locks == Check::Complete;
        // Sound rooms are the common ones, and listing is the slow part.
        if traps.is_empty() && (is_proved || tenths == 0) && sound >= 4 * rooms {
            continue;
        }
        let Some(can_win) = can_win_from_each(&world, most_states) else { continue };
        assert!(traps.iter().all(|trap| !can_win[trap]), "seed {seed} has a false trap");
        match can_win.iter().find(|(_, can_win)| !**can_win) {
            Some((lost, _)) => {
                assert!(!is_proved, "seed {seed} is proved sound, but has {lost:?}");
                (trapped, found) = (trapped + 1, found + usize::from(!traps.is_empty()));
            }
            None => (sound, proved) = (sound + 1, proved + usize::from(is_proved)),
        }
    }
    println!(
        "{found} of {trapped} rooms with a trap are caught, and {proved} of {sound} without are proved"
    );
    assert!(10 * found >= 9 * trapped && 10 * proved >= tenths * sound);
}

#[test]
fn a_proof_of_no_soft_lock_fails_on_each_room_that_has_one() {
    compare_rooms(3, 10_000);
}

#[test]
#[ignore = "slow"]
fn a_proof_of_no_soft_lock_fails_on_each_of_many_rooms_that_have_one() {
    compare_rooms(8, 20_000);
}
