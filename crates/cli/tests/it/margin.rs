use serde_json::json;

use crate::levels::*;
use crate::project::{Project, assert_fields, assert_has};

#[test]
fn a_wall_needs_a_jump_of_its_height() {
    let project = Project::new(&[("a.map", WALL)]);
    let level = &project.json("margin a.map", 0)["levels"][0];
    assert_fields(
        level,
        &json!({"file": "a.map", "level": null, "key": "jump_height", "lowest": 3, "proved": true}),
    );
    project.run("validate a.map --quick --set jump_height=3", 0);
    project.run("validate a.map --quick --set jump_height=2.9375", 1);
    assert_has(&project.run("margin a.map", 0).out, "nothing lower can be finished: proved");
}

#[test]
fn the_deciding_jump_is_the_one_onto_the_highest_step() {
    let stairs = "\
        ..............................\n\
        ..............................\n\
        ..............................\n\
        ............................G.\n\
        ........................######\n\
        ..............################\n\
        ..............################\n\
        .P...#########################\n\
        ##############################\n";
    let level = &Project::new(&[("a.map", stairs)]).json("margin a.map", 0)["levels"][0];
    assert_eq!(level["lowest"], 2);
    let jump = &level["deciding_jump"];
    assert_eq!((&jump["from"]["row"], &jump["to"]["row"]), (&json!(6), &json!(4)));
    assert!((14..24).contains(&jump["to"]["column"].as_i64().unwrap()), "{jump}");
}

#[test]
fn more_is_not_assumed_to_be_easier() {
    let low_ceiling = "\
        ^^^^^^^^^^\n\
        ..........\n\
        ..........\n\
        .P...#..G.\n\
        ##########\n";
    let level = with_header("[tuning]\nvariable_jump = false", low_ceiling);
    let found = &Project::new(&[("a.map", &level)]).json("margin a.map", 0)["levels"][0];
    assert_fields(
        found,
        &json!({"current": 4.25, "verdict": "impossible", "lowest": 1, "proved": true}),
    );
}

#[test]
fn any_key_can_be_varied() {
    let project = Project::new(&[("a.map", WALL)]);
    let lowest = |key| {
        project.json(&format!("margin a.map --set jump_height=2 --key {key}"), 0)["levels"][0]["lowest"].take()
    };
    assert_eq!((lowest("air_jumps"), lowest("wall_jump")), (json!(1), json!(true)));
}

#[test]
fn no_answer_is_null_and_says_whether_that_is_proved() {
    for (level, flags, proved, status) in [
        (SEALED, "", true, 1),
        (WALL, "--budget 0", false, 3),
        (SANDBOX, "", false, 0),
        (FAULTY, "", false, 1),
    ] {
        let found =
            Project::new(&[("a.map", level)]).json(&format!("margin a.map {flags}"), status);
        assert_fields(&found["levels"][0], &json!({"lowest": null, "proved": proved}));
    }
}

#[test]
fn a_height_that_a_launch_speed_replaces_is_not_called_current() {
    let project = Project::new(&[("a.map", WALL)]);
    let level = &project.json("margin a.map --set jump_speed=25", 0)["levels"][0];
    assert_fields(level, &json!({"lowest": 3, "current": null}));
}
