use serde_json::json;

use crate::levels::*;
use crate::project::{Project, assert_fields, assert_has, each};

#[test]
fn a_lower_jump_breaks_a_level_and_a_higher_one_mends_it() {
    let project =
        Project::new(&[("a.map", FLAT), ("b.map", WALL), ("low.toml", "jump_height = 2")]);
    let levels = &project
        .json("compare a.map b.map --against default --set jump_height=2 --quick", 1)["levels"];
    assert_fields(&levels[1], &json!({"file": "b.map", "level": null, "before": "finishable"}));
    assert_eq!(each(levels, "after"), json!(["finishable", "impossible"]));
    let broke = project.run("compare . --against default --tuning low.toml", 1).out;
    assert_has(&broke, "broke  finishable  impossible  ./b.map");
    assert_has(&broke, "2 levels: 1 broke, 1 same");
    assert_has(
        &project.run("compare . --against low.toml", 0).out,
        "mended  impossible  finishable",
    );
}

#[test]
fn pickups_are_lost_and_gained() {
    let project = Project::new(&[("a.map", HIGH_COIN), ("low.toml", "jump_height = 3")]);
    let coin = json!([{"column": 4, "row": 1}]);
    let lower = &project.json("compare a.map --against default --tuning low.toml", 0)["levels"][0];
    assert_fields(lower, &json!({"pickups_lost": coin, "pickups_gained": []}));
    let higher = &project.json("compare a.map --against low.toml", 0)["levels"][0];
    assert_fields(higher, &json!({"pickups_lost": [], "pickups_gained": coin}));
}

#[test]
fn only_a_new_soft_lock_fails() {
    let project = Project::new(&[("a.map", PIT), ("high.toml", "jump_height = 5.5")]);
    assert_has(&project.run("compare a.map --against high.toml", 1).out, "1 new soft-lock: column");
    let mended = project.run("compare a.map --against default --tuning high.toml", 0).out;
    assert_has(&mended, "1 soft-lock no longer found");
    assert_has(&project.run("compare a.map --against default --set run_speed=6", 0).out, "1 same");
}

#[test]
fn what_was_broken_before_is_no_failure_and_an_open_verdict_is_no_pass() {
    let project = Project::new(&[("a.map", SEALED), ("b.map", WALL)]);
    project.run("compare a.map --against classic", 0);
    assert_has(&project.run("compare b.map --against classic --budget 0", 3).out, "budget ran out");
}
