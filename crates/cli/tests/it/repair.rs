//! `repair` and `new`.

use serde_json::json;

use crate::levels::*;
use crate::project::{Project, assert_fields, assert_has, tmx};

#[test]
fn a_repair_is_offered_shown_and_written_beside_the_original() {
    let project = Project::new(&[("pit.map", PIT)]);
    assert_has(&project.run("validate pit.map --out out", 1).out, "help: `tilehop repair pit.map`");
    assert_has(&project.read("out/index.html"), "<code>tilehop repair pit.map</code>");

    let text = project.run("repair pit.map", 0).out;
    assert_has(&text, "mended pit.map: 1 change");
    assert_has(&text, "row 10   #####...######");
    let document = project.json("repair pit.map --write new.map", 0);
    let level = &document["levels"][0];
    assert_fields(level, &json!({"file": "pit.map", "level": null, "verdict": "finishable"}));
    assert_fields(&level["edits"][0], &json!({"row": 10, "from": "air", "to": "solid"}));
    assert_eq!((&document["version"], project.read("pit.map")), (&json!(1), PIT.to_owned()));
    project.run("validate new.map --strict --deny-warnings", 0);
    assert_eq!(project.json("repair new.map", 0)["levels"][0]["edits"], json!([]));
}

#[test]
fn a_mended_map_keeps_its_own_text_where_that_can_say_the_change() {
    let own = with_header("# mine\nname = 'Pit'", PIT).replace('\n', "\r\n");
    let remapped = with_header("[legend]\n'#' = 'ice'\nx = 'solid'", &PIT.replace('#', "x"));
    let project = Project::new(&[("own.map", &own), ("remapped.map", &remapped)]);
    project.run("repair own.map --write a.map", 0);
    assert_eq!(project.read("a.map").bytes().zip(own.bytes()).filter(|(a, b)| a != b).count(), 1);
    project.run("repair remapped.map --write b.map", 0);
    assert!(!project.read("b.map").contains("ice"));
    project.run("validate b.map --deny-warnings", 0);
}

#[test]
fn no_repair_is_status_3_and_the_original_is_never_the_target() {
    let skipped = with_header("[[require]]\nuse = 'dash'", FLAT);
    let files =
        [("ice.map", "PIG\nIII\n"), ("bad.map", FAULTY), ("pit.map", PIT), ("skip.map", &skipped)];
    let project = Project::new(&files);
    let level = &project.json("repair ice.map --write new.map", 3)["levels"][0];
    assert_fields(level, &json!({"edits": [], "verdict": "impossible"}));
    assert_has(&project.run("repair skip.map", 3).out, "how a skip is to be closed");
    project.write("both.map", &with_header("[[require]]\nuse = 'dash'", PIT));
    assert_has(&project.run("repair both.map", 3).out, "in part");
    project.write("rock.map", &with_header("[[require]]\ntouch = [1, 1]", "P.G\n###\n"));
    assert_has(&project.run("validate rock.map", 1).out, "name the cell above it");
    assert_has(&project.run("repair pit.map --budget 0", 3).out, "no repair");
    assert_has(&project.run("repair bad.map --write new.map", 1).out, "many-starts");
    assert_has(&project.run("repair pit.map --write ./pit.map", 2).err, "is the level itself");
    assert_has(&project.run("repair . --write new.map", 2).err, "one level");
    assert!(!project.path("new.map").exists());
}

#[test]
fn an_editors_level_is_mended_in_its_own_cells() {
    let map = tmx(&[("Collision", "..1.. ..1.. 11111")], &[("Player", 0, 1), ("Goal", 4, 1)]);
    let endless = map
        .replace("<map ", "<map infinite=\"1\" ")
        .replace("\"csv\">", "\"csv\"><chunk x=\"-16\" y=\"-8\" width=\"5\" height=\"3\">")
        .replace("</data>", "</chunk></data>")
        .replace("<objectgroup ", "<objectgroup offsetx=\"-256\" offsety=\"-128\" ");
    let project = Project::new(&[("a.tmx", &endless), ("legend.toml", "open_top = false")]);
    let text = project.run("repair a.tmx", 0).out;
    assert_has(&text, "column -14, row -");
    assert_has(&text, "before, from column -16");
    assert_has(&text, "row -6   #####");
}

#[test]
fn a_new_project_passes_its_own_workflow_and_replaces_nothing() {
    let project = Project::new(&[("taken/README.md", "mine")]);
    project.run("new hop", 0);
    let workflow = project.read("hop/.github/workflows/levels.yml");
    let check =
        workflow.split("- run: tilehop ").nth(1).unwrap().trim().replace("levels", "hop/levels");
    assert_has(&project.run(&check, 0).out, "2 levels: 2 finishable; 0 errors, 0 warnings");

    assert_has(&project.run("new taken", 2).err, "README.md is there already");
    assert!(project.read("taken/README.md") == "mine" && !project.path("taken/levels").exists());
}
