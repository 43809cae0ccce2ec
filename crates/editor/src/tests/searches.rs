use tilehop_core::seam::App;
use tilehop_core::{Buttons, Cell, Simulation, Status};
use tilehop_report::checked::Verdict;

use super::{FLAT, LIMITS, check};
use crate::approach::approach;
use crate::search::{Watch, repair};
use crate::sheet::read;
use crate::trial::Trial;

#[test]
fn the_first_level_has_one_trap_and_the_blank_one_none() {
    let first = include_str!("../../levels/first.map");
    let [trap] = &check(first).findings[..] else { panic!("not one finding") };
    assert!(trap.code == "soft-lock" && matches!(trap.watch, Some(Watch::Replay(_))));
    assert_eq!(check(include_str!("../../levels/blank.map")).tone, "good");
    let mended = repair(first, LIMITS).unwrap().text;
    assert_eq!(check(&mended).tone, "good");
    assert_eq!(first.chars().zip(mended.chars()).filter(|(a, b)| a != b).count(), 1);
}

#[test]
fn a_repair_can_move_a_platforms_stop() {
    let text = include_str!("../../../../cases/proofs/lift-short.map");
    assert_eq!(check(&repair(text, LIMITS).unwrap().text).verdict, Verdict::Finishable);
}

#[test]
fn what_is_out_of_reach_is_shown_by_a_run_to_beside_it() {
    let text = "......#...\n......#...\n.P.G..#.o.\n##########";
    let (answer, world) = (check(text), read(text).world.unwrap());
    assert!(matches!(answer.findings[0].watch, Some(Watch::Approach)));
    let run = approach(&world, Cell::new(8, 2), &answer.evidence).unwrap();
    let end = world.play(&run);
    assert_eq!(end.status(), Status::Playing, "it has won on the way");
    assert!(world.player_rect(&end).overlaps(Cell::new(5, 2).rect()));
}

#[test]
fn a_trial_begins_at_its_cell_and_a_replay_ignores_the_keys() {
    let level = read(FLAT);
    let mut trial = Trial::new(&level, Some(Cell::new(5, 2)), None).unwrap();
    (0..20).for_each(|_| trial.tick(Buttons::RIGHT));
    assert_eq!(trial.state().status(), Status::Won);
    let mut replay = Trial::new(&level, None, Some(tilehop_core::Script::new())).unwrap();
    (0..121).for_each(|_| replay.tick(Buttons::RIGHT));
    assert!(replay.finished() && replay.state().status() == Status::Playing);
}
