//! Repairs.

use tilehop_core::{Cell, Tile, World};
use tilehop_solver::repair::{Brief, Edit, Repair, repair};
use tilehop_solver::{Budget, Check, Verdict};

use crate::cases::{Answer, answer, load};
use crate::{options, report, with_sky, world};

fn mend(world: &World, allow: &[String]) -> Repair {
    repair(world, &options(Budget::work(400_000_000)), Brief { allow, may_edit: &|_| true })
}

#[track_caller]
fn assert_mended(before: &World, most: usize, name: &str) -> Vec<Edit> {
    let Repair { edits, world, is_mended, .. } = mend(before, &[]);
    assert!(is_mended && (1..=most).contains(&edits.len()), "{name}: {edits:?}");
    assert_eq!(answer(&report(&world)), Answer::Clean, "{name}: {edits:?}");
    let (old, new) = (before.stage(), world.stage());
    let changed = old.tiles().zip(new.tiles()).filter(|(old, new)| old != new);
    let listed = edits.iter().filter(|it| matches!(it, Edit::Tile { .. }));
    assert_eq!((changed.count(), old.start()), (listed.count(), new.start()), "{name}");
    edits
}

#[test]
fn each_kind_of_fault_in_the_cases_is_mended_by_one_change() {
    for name in [
        "gap9-enemy-earlier",
        "ledge5-enemy-in-dip",
        "two-doors-one-key",
        "pit6-enemy-inside",
        "stomp-early-perch",
        "checkpoint-over-pit",
        "checkpoint-on-enemy",
        "coin-over-enemy",
    ] {
        assert_mended(&load(&format!("proofs/{name}")), 1, name);
    }
}

#[test]
fn a_lift_that_stops_short_has_its_stop_moved() {
    let edits = assert_mended(&load("proofs/lift-short-half"), 1, "lift");
    assert!(matches!(edits[..], [Edit::Stop { from, to, .. }] if to.x == from.x && to.y < from.y));
}

#[test]
fn a_fault_that_takes_several_changes_gets_them() {
    let thick_wall = "...###...\n...###...\n.P.###.G.\n#########";
    assert_eq!(assert_mended(&world(thick_wall), 3, "wall").len(), 3);
    let wide = with_sky(6, &format!("P..{0}..G\n###{0}###", ".".repeat(22)));
    assert_mended(&world(&wide), 3, "gap");
}

#[test]
fn a_trap_behind_the_barrier_is_mended_too() {
    let rows = ["...#........\n".repeat(6), ".P.#......G.\n".into(), "######..####\n".repeat(5)];
    assert_eq!(assert_mended(&world(&(rows.concat() + "############")), 2, "both").len(), 2);
}

#[test]
fn a_repair_opens_no_skip() {
    // A step at the cliff would do, but then nobody would need the spring.
    let wall = ".........###\n".repeat(8);
    let text = format!(
        "+++\n[[require]]\nuse = 'spring'\n+++\n............\n...........G\n{wall}P........###\n######S#####"
    );
    let mended = mend(&tilehop_formats::parse(&text).unwrap(), &[]);
    assert!(mended.is_mended && mended.report.findings.is_empty(), "{:?}", mended.edits);
    assert_eq!(mended.report.checks.requirements, Check::Complete);
}

#[test]
fn what_is_sound_or_meant_is_left_alone() {
    let sound = mend(&world("P.G\n###"), &[]);
    assert!(sound.is_mended && sound.edits.is_empty());
    let meant = mend(&world("P.G#o\n#####"), &["pickup-unreachable".to_owned()]);
    assert!(meant.is_mended && meant.edits.is_empty());
}

#[test]
fn only_plain_cells_that_the_file_has_are_changed() {
    let (walled, options) = (world("P.#.G\n..#..\n#####"), options(Budget::work(100_000_000)));
    let low = Brief { allow: &[], may_edit: &|cell| cell.row == 1 };
    let hole = Edit::Tile { cell: Cell::new(2, 1), from: Tile::SOLID, to: Tile::AIR };
    assert_eq!(repair(&walled, &options, low).edits, [hole]);

    let iced = mend(&world("PIG\nIII"), &[]);
    assert!(!iced.is_mended && iced.edits.is_empty());
    assert!(matches!(iced.report.verdict, Verdict::Impossible { .. }));
}

#[test]
fn a_flooded_wall_is_opened() {
    let map = "##########\n#P~~#~~~G#\n#~~~#~~~~#\n##########\n";
    assert_mended(&tilehop_formats::parse(map).unwrap(), 1, "flooded");
}
