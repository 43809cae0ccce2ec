//! Requirements and deadly spawns, as the commands show them.

use serde_json::json;

use crate::levels::*;
use crate::project::{Project, assert_fields, assert_has, each};

/// The cliff is five tiles high, and has a spring at its foot.
const SPRING: &str = "\
+++
[[require]]
use = 'spring'
+++
........
........
.......G
......##
......##
......##
......##
P.....##
####S###
";

#[test]
fn a_skip_is_an_error_with_a_replay_that_goes_once_it_is_closed() {
    let project = Project::new(&[("a.map", SPRING), ("flat.map", FLAT)]);
    let level = &project.json("validate a.map --set jump_height=5.5 --out out", 1)["levels"][0];
    assert_eq!(
        (&level["verdict"], &level["checks"]["requirements"]),
        (&json!("finishable"), &json!("complete"))
    );
    let skip = json!({"code": "skip", "severity": "error", "replay": "out/a.skip1.replay"});
    assert_fields(&level["findings"][0], &skip);
    project.run("replay a.map out/a.skip1.replay --set jump_height=5.5 --expect-win", 0);
    assert_has(&project.read("out/index.html"), "can be won without a spring");

    assert_has(&project.run("validate a.map --out out --strict", 0).out, "no soft-lock, no skip");
    assert!(!project.path("out/a.skip1.replay").exists());
    for line in ["validate flat.map", "validate a.map --quick"] {
        assert_eq!(project.json(line, 0)["levels"][0]["checks"]["requirements"], "skipped");
    }
}

#[test]
fn compare_needs_no_against_and_lists_the_skips_that_a_change_opens() {
    let project = Project::new(&[("a.map", SPRING), ("high.toml", "jump_height = 5.5")]);
    for change in ["--set jump_height=5.5", "--tuning high.toml"] {
        assert_has(
            &project.run(&format!("compare a.map {change}"), 1).out,
            "new skip: use = \"spring\"",
        );
    }
    let back =
        &project.json("compare a.map --tuning high.toml --set jump_height=4", 0)["levels"][0];
    assert_eq!(each(&back["skips_gone"], "requirement"), json!(["use = \"spring\""]));
    assert_eq!(back["skips_new"], json!([]));
    assert_has(&project.run("compare a.map", 2).err, "name a change");
}

#[test]
fn a_deadly_spawn_is_a_warning_that_can_be_allowed() {
    let grid = ".P..\n....\n...G\n#^##\n";
    let allowed = with_header("allow = ['deadly-spawn']", grid);
    let project = Project::new(&[("a.map", grid), ("b.map", &allowed)]);
    let found = json!({"code": "deadly-spawn", "severity": "warning", "column": 1, "row": 0});
    assert_fields(&project.json("validate a.map", 0)["levels"][0]["findings"][0], &found);
    project.run("validate a.map --deny-warnings", 1);
    project.run("validate b.map --deny-warnings", 0);
}

#[test]
fn a_cell_has_one_address_and_a_traps_replay_rests_in_it() {
    let project = Project::new(&[("pit.map", &with_header("name = 'Pit'", PIT))]);
    let trap = &project.json("validate pit.map --out out", 1)["levels"][0]["findings"][0];
    let address = format!("column {}, row {}", trap["column"], trap["row"]);
    assert_has(&project.run("validate pit.map", 1).out, &format!("^ {address}"));
    assert_has(&project.run("validate pit.map --format github", 1).out, &address);
    assert_has(&project.read("out/index.html"), &address);

    let trace = project.run("replay pit.map out/pit.trap1.replay --trace", 0).out;
    let places: Vec<_> = trace.lines().map(|line| line.split_once(',').unwrap().1).collect();
    assert!(places.iter().rev().take_while(|it| Some(*it) == places.last()).count() >= 120);
}
