//! `inspect`, `convert` and `replay`.

use serde_json::json;
use tilehop_runtime::Image;

use crate::levels::*;
use crate::project::{Project, assert_fields, assert_has};

#[test]
fn inspect_gives_the_layers_and_the_stage() {
    let project = Project::new(&[("a.map", FLAT), ("b.map", FAULTY)]);
    let document = project.json("inspect a.map", 0);
    let layer = json!({"level": null, "name": null, "width": 8, "height": 3, "cells": 11});
    assert_fields(&document, &json!({"version": 1, "layers": [layer]}));
    let grid: Vec<&str> = FLAT.lines().collect();
    assert_fields(
        &document["stages"][0],
        &json!({"level": null, "width": 8, "height": 3, "grid": grid}),
    );
    assert_has(&project.run("inspect a.map", 0).out, FLAT);

    let unplayable = project.json("inspect b.map", 1);
    assert_eq!(
        (&unplayable["layers"][0]["width"], &unplayable["stages"]),
        (&json!(10), &json!([]))
    );
    assert_has(&project.run("inspect b.map --format json", 1).err, "unknown-tile");
}

#[test]
fn a_converted_level_accepts_the_originals_replay() {
    let project =
        Project::new(&[("a.map", &WALL.to_lowercase().replace('.', " ")), ("b.map", FAULTY)]);
    project.run("validate a.map --tuning classic --out out", 0);
    project.run("convert a.map copy.map --tuning classic", 0);
    project.run("replay copy.map out/a.replay --expect-win", 0);
    assert_has(&project.run("convert b.map never.map", 1).err, "many-starts");
    assert!(!project.path("never.map").exists());
}

#[test]
fn replay_prints_the_last_tick_or_all_and_stops_at_a_win() {
    let project =
        Project::new(&[("a.map", FLAT), ("wait.replay", "3"), ("run.replay", "600 right")]);
    let first = r#"{"tick":1,"x":1.125,"y":1.0625,"vx":0.0,"vy":0.0,"grounded":true,"status":"playing","coins":0}"#;
    let ticks =
        [1, 2, 3].map(|tick| first.replace("\"tick\":1", &format!("\"tick\":{tick}")) + "\n");
    assert_eq!(project.run("replay a.map wait.replay --trace", 0).out, ticks.concat());
    assert_eq!(project.run("replay a.map wait.replay", 0).out, ticks[2]);
    assert_has(&project.run("replay a.map wait.replay --expect-win", 1).err, "without a win");
    let trace = project.run("replay a.map run.replay --trace --expect-win", 0).out;
    assert_eq!(trace.matches("won").count(), 1);
    assert!(trace.ends_with("\"status\":\"won\",\"coins\":1}\n"), "{trace}");
}

#[test]
fn a_recorded_replay_names_what_differs() {
    let project = Project::new(&[("a.map", FLAT), ("b.map", WALL)]);
    project.run("validate a.map --out out", 0);
    assert_has(&project.run("replay b.map out/a.replay", 1).err, "another stage");
    assert_has(&project.run("replay a.map out/a.replay --set gravity=50", 1).err, "another tuning");
    project.write("edited.replay", &project.read("out/a.replay").replace("right", "left"));
    assert_has(&project.run("replay a.map edited.replay", 1).err, "checksum of tick");
}

#[test]
fn a_screenshot_shows_the_last_tick() {
    let project = Project::new(&[("a.map", WALL), ("wait.replay", "9"), ("run.replay", "9 right")]);
    let [still, moved] = ["wait", "run"].map(|name| {
        project.run(&format!("replay a.map {name}.replay --screenshot {name}.png"), 0);
        Image::load(project.path(&format!("{name}.png"))).unwrap()
    });
    assert_eq!((still.width(), still.height()), (640, 480));
    assert!(still != moved);
    assert_has(
        &project.run("replay a.map run.replay --screenshot no/such.png", 2).err,
        "no/such.png",
    );
}

#[test]
fn inspect_lists_what_the_grid_cannot_show() {
    let header = "goal = 'left-edge'\nsaw = [{ path = [[2, 0], [3, 0]] }]\n[legend]\nx = 'conveyor speed=-2'\ny = 'dash'";
    let project = Project::new(&[("a.map", &format!("+++\n{header}\n+++\nPy..\n#xx#"))]);
    assert_has(
        &project.run("inspect a.map", 0).out,
        "\n  conveyor speed=-2: column 1, row 1; column 2, row 1\n  dash: column 1, row 0\n  \
         saw: [[2.0, 0.0], [3.0, 0.0]]\n  goal: left-edge\n",
    );
    let stage = &project.json("inspect a.map", 0)["stages"][0];
    assert_eq!(stage["things"][0], json!({"column": 1, "row": 0, "meaning": "dash"}));
    assert_eq!(stage["paths"], json!([{"meaning": "saw", "stops": [[2.0, 0.0], [3.0, 0.0]]}]));
    assert_eq!(stage["edges"], json!({"goal": "left-edge"}));
}
