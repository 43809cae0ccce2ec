//! What a verdict assumes, and what it may therefore not claim.

use serde_json::json;

use crate::project::{Project, assert_has, each, tmx};

const WALLED: &str = "........1... ........1... 111111111111";
const OPEN: &str = "............ ............ 111111111111";
const ENDS: [(&str, u32, u32); 2] = [("Player", 0, 1), ("Goal", 11, 1)];

fn level(ground: &str, more: &[(&str, u32, u32)]) -> Project {
    Project::new(&[("a.tmx", &tmx(&[("Ground", ground)], &[&ENDS, more].concat()))])
}

#[test]
fn a_verdict_under_our_tuning_says_so_until_one_is_chosen() {
    let project = level(WALLED, &[]);
    let kinds = |flags| {
        each(&project.json(&format!("validate a.tmx {flags}"), 1)["levels"][0]["assumes"], "kind")
    };
    assert_eq!(kinds(""), json!(["tuning"]));
    assert_eq!(kinds("--tuning default"), json!([]));
    project.write("legend.toml", "[tuning]\njump_height = '48 px'");
    assert_eq!(kinds(""), json!([]));
}

#[test]
fn a_guess_leaves_it_undecided_with_the_nearest_first() {
    let project = level(WALLED, &[("Far", 1, 0), ("Near", 7, 0)]);
    let level = &project.json("validate a.tmx --out out", 3)["levels"][0];
    assert_eq!(level["closest"], json!({ "column": 7, "row": 1 }));
    assert_eq!(each(&level["assumes"], "column"), json!([7, 1, null]));
    assert_has(level["reason"].as_str().unwrap(), "\"Near\"");
    assert_has(&project.read("out/index.html"), "assumes[left-out]");
    let text = project.run("validate a.tmx", 3).out;
    assert_has(&text, "the player gets as near as column 7, row 1");
    assert_has(&text, "assumes[left-out]: not understood, and left out: \"Far\"");

    project.write("legend.toml", "[objects]\nFar = 'ignore'\nNear = 'ignore'");
    assert_eq!(project.json("validate a.tmx", 1)["levels"][0]["verdict"], "impossible");
}

#[test]
fn no_trap_or_lost_pickup_is_claimed_on_a_guess() {
    let ground = "............ ............ 111.11111111 111.11111111 111.11111111 111.11111111 111.11111111 111.111.1111 111111111111";
    let codes = |more: &[_], status| {
        let project = level(ground, &[&[("Coin", 7, 7)], more].concat());
        each(&project.json("validate a.tmx", status)["levels"][0]["findings"], "code")
    };
    assert_eq!(codes(&[], 1), json!(["soft-lock", "pickup-unreachable"]));
    assert_eq!(codes(&[("Flag", 11, 0)], 0), json!(["guessed", "incomplete", "incomplete"]));
}

#[test]
fn strict_fails_on_an_assumption_and_on_no_goal() {
    let project = level(OPEN, &[]);
    project.run("validate a.tmx", 0);
    assert_has(&project.run("validate a.tmx --strict", 1).out, "it rests on an assumption");
    assert_has(&project.run("validate a.tmx --strict --format github", 1).out, "title=strict");
    project.run("validate a.tmx --strict --tuning default", 0);
    project.run("validate a.tmx --strict --set coyote_time=0.04", 1);
    project.write("sandbox.map", "P..\n###");
    assert_has(&project.run("validate sandbox.map --strict", 1).out, "it has no goal");
    project.write("a.map", "P.G\n###");
    project.run("validate a.map --strict", 0);
    assert_has(&project.run("validate a.map --strict --budget 0", 1).out, "incomplete");
}

#[test]
fn inspect_gives_the_jump_in_tiles_and_pixels() {
    let project = level(OPEN, &[]);
    let flags = "--set jump_height=48px --set run_speed=120px/s";
    assert_has(&project.run(&format!("inspect a.tmx {flags}"), 0).out, "3.00 tiles (48.0 px) high");
    let jump = &project.json(&format!("inspect a.tmx {flags}"), 0)["stages"][0]["jump"];
    // Two pixels a frame.
    assert_eq!(jump["length"].as_f64().unwrap() * 8.0, jump["ticks"].as_f64().unwrap());
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_and_a_folder_that_can_be_used() {
    let map = format!("{}P{}G\n{}", ".\n".repeat(2000), ".".repeat(8), "#".repeat(10));
    let project =
        Project::new(&[("a.map", &map.replace(".\n", "..........\n")), ("old.map", "P.G\n###")]);
    let cramped = |line: &str| {
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_tilehop")]).current_dir(project.path(""));
        assert_eq!(shell.output().unwrap().status.code(), Some(2), "{line}");
    };
    cramped("convert a.map old.map");
    assert_eq!(project.read("old.map"), "P.G\n###");
    cramped("validate a.map --quick --out out");
    project.run("validate a.map --quick --out out", 0);
    let whole = project.read("out/index.html");
    cramped("validate a.map --quick --out out");
    assert_eq!(project.read("out/index.html"), whole);
    let count = |folder| std::fs::read_dir(project.path(folder)).unwrap().count();
    assert_eq!([count(""), count("out")], [3, 4]);
}
