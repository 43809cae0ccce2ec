//! The files of `cases/editors`, each of which turns on one rule of Tiled or LDtk.

use serde_json::{Value, json};
use tilehop_core::{Cell, Shape};

use crate::project::{each, in_process};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../cases/editors");

fn levels(file: &str) -> Value {
    in_process(&["validate", &format!("{CASES}/{file}"), "--quick"])["levels"].take()
}

fn world(file: &str) -> tilehop_core::World {
    tilehop_formats::load(format!("{CASES}/{file}")).unwrap()
}

#[test]
fn each_file_has_its_right_verdict_or_says_that_it_is_in_doubt() {
    let table = std::fs::read_to_string(format!("{CASES}/expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), 31);
    for row in table.lines().skip(1) {
        let [file, right, doubt_will_do, why] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let levels = levels(file);
        let (verdicts, kinds) = (each(&levels, "verdict"), each(&levels[0]["assumes"], "kind"));
        let is_in_doubt = kinds != json!(["tuning"]) && verdicts != json!(["impossible"]);
        let is_right = verdicts == json!(right.split(' ').collect::<Vec<_>>());
        assert!(is_right || (doubt_will_do == "yes" && is_in_doubt), "{file}, {why}: {levels}");
    }
}

#[test]
fn what_a_case_says_in_another_way_is_read_alike() {
    for name in ["tile-props", "int-target", "object-class"] {
        let [case, control] =
            ["case", "control"].map(|it| each(&levels(&format!("{name}/{it}.tmx")), "verdict"));
        assert_eq!(case, control, "{name}");
    }
}

#[test]
fn paths_run_between_centres_and_may_loop() {
    let paths =
        |file| in_process(&["inspect", &format!("{CASES}/{file}")])["stages"][0]["paths"].take();
    assert_eq!(paths("paths/pivot.ldtk")[0]["stops"], json!([[6.0, 10.0], [6.0, 4.0]]));
    let world = world("paths/loop.ldtk");
    let lift = &world.stage().platforms()[0];
    assert_eq!((lift.looped, lift.path.len()), (true, 2));
}

#[test]
fn a_platform_has_its_tiles_settings() {
    let world = world("tile-props/speed.tmx");
    let lift = &world.stage().platforms()[0];
    assert_eq!((lift.speed, lift.pause, lift.one_way), (Some(9.0), 2.0, true));
}

#[test]
fn a_name_that_looks_like_a_number_stays_as_it_is() {
    let file = tilehop_formats::Loader::default().load(format!("{CASES}/title/case.tmx")).unwrap();
    assert_eq!(file.levels[0].title.as_deref(), Some("1.10"));
}

#[test]
fn a_capsule_is_a_box_with_round_ends() {
    let world = world("capsule/case.tmx");
    let is_solid = |cell: Cell| world.stage().tile(cell).shape == Shape::Solid;
    assert!(
        (7..23).all(|column| is_solid(Cell::new(column, 10)) && is_solid(Cell::new(column, 11)))
    );
}

#[test]
fn a_world_is_one_stage_and_a_rule_map_is_no_level() {
    let joined = levels("world");
    assert_eq!(
        (each(&joined, "width"), each(&joined, "verdict")),
        (json!([60]), json!(["finishable"]))
    );
    let file = format!("{CASES}/automap/level.tmx").replace(std::path::MAIN_SEPARATOR, "/");
    assert_eq!(each(&levels("automap"), "file"), json!([file]));
}
