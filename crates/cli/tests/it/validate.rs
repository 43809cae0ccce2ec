use serde_json::json;

use crate::levels::*;
use crate::project::{Project, assert_fields, assert_has, each};

#[test]
fn each_verdict_has_its_exit_status() {
    for (level, flags, verdict, status) in [
        (FLAT, "", "finishable", 0),
        (SEALED, "", "impossible", 1),
        (SANDBOX, "", "no-goal", 0),
        (SANDBOX, "--deny-warnings", "no-goal", 1),
        (FAULTY, "", "invalid", 1),
        ("", "", "invalid", 1),
        (WALL, "--budget 0", "undecided", 3),
        (WALL, "--set jump_height=2", "impossible", 1),
        (PIT, "", "finishable", 1),
        (PIT, "--quick", "finishable", 0),
    ] {
        let project = Project::new(&[("a.map", level)]);
        let level = &project.json(&format!("validate a.map {flags}"), status)["levels"][0];
        assert_eq!(level["verdict"], verdict);
        assert_eq!(level["reason"].is_string(), verdict == "undecided");
        assert_has(&project.run(&format!("validate a.map {flags}"), status).out, verdict);
    }
}

#[test]
fn an_error_outweighs_an_undecided_verdict() {
    Project::new(&[("a.map", WALL), ("b.map", FAULTY)]).run("validate . --budget 0", 1);
}

#[test]
fn json_has_the_documented_fields() {
    let project = Project::new(&[("maps/pit.map", PIT)]);
    let document = project.json("validate maps/pit.map --out out", 1);
    assert_eq!(document["version"], 1);
    let level = &document["levels"][0];
    assert_fields(
        level,
        &json!({"file": "maps/pit.map", "level": null, "width": 14, "height": 12, "reason": null,
            "verdict": "finishable", "replay": "out/pit.replay",
            "checks": {"pickups": "complete", "soft_locks": "complete", "timing": "searched",
                       "requirements": "skipped"}}),
    );
    assert!(level["seconds"].as_f64().unwrap() > 0.0);
    assert_eq!(each(&level["findings"], "code"), json!(["soft-lock"]));
    assert_fields(
        &level["findings"][0],
        &json!({"severity": "error", "row": 10, "line": 11, "replay": "out/pit.trap1.replay"}),
    );
    assert!((5..8).contains(&level["findings"][0]["column"].as_i64().unwrap()));

    let won = project.run("replay maps/pit.map out/pit.replay --expect-win", 0).out;
    assert_has(&won, &format!("\"tick\":{},", level["ticks"]));
    assert_has(&project.run("replay maps/pit.map out/pit.trap1.replay", 0).out, "\"playing\"");
    assert_fields(
        &project.json("validate maps --quick", 0)["levels"][0],
        &json!({"replay": null, "findings": [],
            "checks": {"pickups": "skipped", "soft_locks": "skipped", "timing": "skipped",
                       "requirements": "skipped"}}),
    );
}

#[test]
fn text_shows_the_row_and_what_to_do() {
    let printed =
        Project::new(&[("a.map", &with_header("name = \"A\"", SEALED))]).run("validate a.map", 1);
    let expected = "\
error[goal-unreachable]: the goal cannot be reached; this is the closest that the player gets
 --> a.map:5:5
  |
5 | .P...#.oG.
  |     ^ column 4, row 1
  |
  = help: look for a gap too wide";
    assert_has(&printed.out, expected);
    assert_has(&printed.out, "1 level: 1 impossible; 1 error, 1 warning\n");
    assert_eq!(printed.err, "");
}

#[test]
fn a_column_far_along_a_row_is_the_true_one() {
    let level = format!("P{}xG\n{}\n", ".".repeat(900), "#".repeat(903));
    let out = Project::new(&[("a.map", &level)]).run("validate a.map", 1).out;
    assert_has(&out, "--> a.map:1:902\n");
    assert!(out.lines().all(|line| line.len() < 200), "{out}");
}

#[test]
fn all_structural_findings_come_in_one_pass_and_stop_no_other_file() {
    let project =
        Project::new(&[("a.map", FAULTY), ("b.map", FLAT), ("LICENSE", "Do as you like.")]);
    let levels = &project.json("validate . b.map", 1)["levels"];
    assert_eq!(each(levels, "verdict"), json!(["invalid", "finishable"]));
    let findings = &levels[0]["findings"];
    assert_eq!(each(findings, "code"), json!(["unknown-tile", "many-starts", "ragged-row"]));
    assert_fields(&findings[0], &json!({"column": 4, "row": 0, "line": 1, "replay": null}));
}

#[test]
fn a_bad_legend_stops_only_the_levels_below_it() {
    let project =
        Project::new(&[("a/legend.toml", "[[["), ("a/a.csv", "0,0\n1,1"), ("b.map", FLAT)]);
    let printed = project.run("validate a/a.csv b.map", 2);
    assert_has(&printed.err, "legend.toml");
    assert_has(&printed.out, "finishable b.map");
}

#[test]
fn allowed_findings_become_notes() {
    for (grid, allow) in
        [(PIT, r#""soft-lock""#), (SEALED, r#""goal-unreachable", "pickup-unreachable""#)]
    {
        let project = Project::new(&[("a.map", &with_header(&format!("allow = [{allow}]"), grid))]);
        let document = project.json("validate a.map --deny-warnings", 0);
        let severities = each(&document["levels"][0]["findings"], "severity");
        assert_eq!(severities, json!(vec!["note"; allow.split(',').count()]));
    }
}

#[test]
fn a_check_that_did_not_finish_is_a_warning() {
    let project = Project::new(&[("a.map", &HIGH_COIN.replace('G', "."))]);
    let level = &project.json("validate a.map --budget 0", 0)["levels"][0];
    assert_eq!(level["checks"]["pickups"], "incomplete");
    assert_fields(
        &level["findings"][0],
        &json!({"code": "incomplete", "severity": "warning", "column": null, "row": null, "line": null}),
    );
    assert_has(&project.run("validate a.map --budget 0", 0).out, "pickups not fully checked");
}

#[test]
fn many_lost_pickups_are_summed_up_in_text_and_all_listed_in_json() {
    let project =
        Project::new(&[("a.map", &format!("P.G#{}\n{}\n", "o".repeat(30), "#".repeat(34)))]);
    assert_has(&project.run("validate a.map", 0).out, "25 more pickups cannot be reached");
    assert_eq!(
        project.json("validate a.map", 0)["levels"][0]["findings"].as_array().unwrap().len(),
        30
    );
}

#[test]
fn past_a_hundred_lost_pickups_the_rest_are_counted() {
    let level = format!("P.G#{}\n{}", "o".repeat(250), "#".repeat(254));
    let project = Project::new(&[("a.map", &level)]);
    let findings = &project.json("validate a.map", 0)["levels"][0]["findings"];
    assert_eq!(findings.as_array().unwrap().len(), 101);
    assert_eq!(findings[100]["message"], "150 more findings of this kind are not listed");
    let out = project.run("validate a.map", 0).out;
    assert_has(&out, "245 more pickups cannot be reached");
    assert_has(&out, "250 unreachable pickups, no soft-lock, no tight jump found");
}

#[test]
fn a_larger_budget_is_suggested_only_where_one_could_help() {
    let project = Project::new(&[
        ("a.map", SANDBOX),
        ("b.map", &with_header("not_modelled = \"a rope\"", PIT)),
    ]);
    assert_has(&project.run("validate a.map --budget 0", 0).out, "a larger --budget may settle it");
    let out = project.run("validate b.map", 0).out;
    assert_has(&out, "no budget can settle it while this is not modelled");
    assert!(!out.contains("--budget"), "{out}");
}

#[test]
fn annotations_point_at_the_line_and_escape_the_path() {
    let project = Project::new(&[("a,100%.map", SEALED), ("wall/b.map", WALL)]);
    let out = project.run("validate . --format github", 1).out;
    assert_has(&out, "::error file=a%2C100%25.map,line=2,col=5,title=goal-unreachable::the goal");
    assert_has(&out, "::warning file=a%2C100%25.map,line=2,col=8,title=pickup-unreachable::");
    let out = project.run("validate wall --budget 0 --format github", 3).out;
    assert_has(&out, "::warning file=wall/b.map,title=undecided::the time budget");
}

#[test]
fn the_worst_annotations_come_first_and_the_steps_summary_has_them_all() {
    let coins = format!("P.G#{}\n####{}", "o#".repeat(12), "##".repeat(12));
    let files = [("a.map", &*coins), ("b_[x].map", SEALED), ("c.map", "PP"), ("sum.md", "Mine\n")];
    let project = Project::new(&files);
    let mut command = project.command("validate . --format github");
    let out = command.env("GITHUB_STEP_SUMMARY", "sum.md").output().unwrap().stdout;
    let out = String::from_utf8(out).unwrap();
    let starts = out.lines().filter_map(|line| line.strip_prefix("::")?.split(".map").next());
    let mut starts: Vec<_> = starts.collect();
    let count = starts.len();
    starts.dedup();
    assert_eq!(
        starts,
        ["error file=c", "error file=b_[x]", "warning file=b_[x]", "warning file=a"]
    );

    let summary = project.read("sum.md");
    assert!(summary.starts_with("Mine\n### 3 levels: "), "{summary}");
    assert_has(&summary, r"b\_\[x\].map:2 | `goal-unreachable`: the goal");
    assert_eq!(summary.lines().filter(|line| line.contains(".map")).count(), count);
}

#[test]
fn later_settings_win() {
    let project = Project::new(&[
        ("low.toml", "jump_height = 1"),
        ("plain.map", WALL),
        ("own.map", &with_header("[tuning]\njump_height = 4", WALL)),
    ]);
    project.run("validate plain.map --quick --tuning low.toml", 1);
    project.run("validate own.map --quick --tuning low.toml", 0);
    project.run("validate own.map --quick --set jump_height=5 --set jump_height=1", 1);
}

#[test]
fn a_tiled_map_is_reported_by_its_editors_cells() {
    let map = r#"<map orientation="orthogonal" infinite="1" width="6" height="2" tilewidth="16" tileheight="16">
        <layer name="Ground"><data encoding="csv">
            <chunk x="-6" y="-2" width="6" height="3">1,1,1,1,1,1, 0,0,0,1,0,0, 1,1,1,1,1,1</chunk>
        </data></layer>
        <objectgroup name="Things">
            <object id="1" name="start" x="-96" y="-16" width="16" height="16"/>
            <object id="2" name="goal" x="-16" y="-16" width="16" height="16"/>
        </objectgroup>
    </map>"#;
    let document = Project::new(&[("a.tmx", map)]).json("validate a.tmx --quick", 1);
    let finding = document["levels"][0]["findings"].as_array().unwrap().last().unwrap();
    assert_fields(finding, &json!({"code": "goal-unreachable", "column": 2, "line": null}));
    assert_has(finding["message"].as_str().unwrap(), "(column -4, row -1)");
}

#[test]
fn a_character_that_the_font_lacks_is_a_warning() {
    let map = |name, sign| {
        format!(
            "+++\nname = '{name}'\nsign = [{{ column = 1, row = 0, text = '{sign}' }}]\n+++\nP.G\n###"
        )
    };
    let project = Project::new(&[("a.map", &map("Łódź", "雪の山")), ("b.map", &map("🥕", "a 한"))]);
    project.run("validate a.map --deny-warnings", 0);
    let said = project.run("validate b.map --deny-warnings", 1).out;
    assert_has(&said, "the level's name has '🥕' (U+1F955), which is drawn as a box");
    assert_has(&said, "a sign has '한' (U+D55C)");
}
