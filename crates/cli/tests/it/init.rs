//! `tilehop init`.

use serde_json::json;

use crate::project::{Project, assert_has, each, tmx};

/// A drafted legend with the # taken from each line that is marked as a guess.
pub fn confirmed(legend: &str) -> String {
    let line =
        |line: &str| if line.contains("   # GUESS: ") { &line[2..] } else { line }.to_owned();
    legend.lines().map(line).collect::<Vec<_>>().join("\n")
}

#[test]
fn it_lists_everything_and_a_guess_stays_one_until_it_is_confirmed() {
    let layers = [("Ground", "...... 111211"), ("Props", "..3... ......")];
    let level = tmx(&layers, &[("Player", 0, 0), ("Door", 5, 0), ("Odd&#10;&quot;one", 3, 0)]);
    let project = Project::new(&[("game/a.tmx", &level), ("game/more/b.tmx", &level)]);
    assert_has(&project.run("init game", 0).out, "3 lines marked GUESS");
    let legend = project.read("game/legend.toml");
    for line in [
        "# \"Ground\" = \"solid\"   # 12, by the layer's name",
        "# \"Props\" = \"ignore\"   # GUESS: 2,",
        "# \"Door\" = \"goal\"   # GUESS: 2 in \"Things\"",
        "# \"Odd\\n\\\"one\" = \"ignore\"   # GUESS: 2",
        "# \"art:1\" = \"solid\"   # 2 in \"Ground\"",
    ] {
        assert_has(&legend, line);
    }
    let kinds = || each(&project.json("validate game", 0)["levels"][1]["assumes"], "kind");
    assert_eq!(kinds(), json!(["left-out", "left-out", "goal", "tuning"]));
    project.write("game/legend.toml", &confirmed(&legend).replace("# gravity", "gravity"));
    project.run("validate game --strict", 0);
}

#[test]
fn it_never_replaces_or_hides_a_legend() {
    let project = Project::new(&[("legend.toml", "# mine"), ("caves/a.map", "P.G\n###")]);
    for folder in [".", "caves"] {
        assert_has(&project.run(&format!("init {folder}"), 2).err, "is there already");
    }
    assert_eq!(project.read("legend.toml"), "# mine");
    assert!(!project.path("caves/legend.toml").exists());
}

#[test]
fn it_lists_the_files_that_cannot_be_played_yet() {
    let hills = tmx(&[("Hills", "1. .."), ("Rocks", ".. 22")], &[]);
    let files =
        [("a.tmx", &*hills), ("b.csv", "0,0,7\n3,3,3"), ("c.txt", "zzzzzzzz\nzzqqzzzz\nwwwwwwww")];
    let project = Project::new(&files);
    project.run("init .", 0);
    let legend = project.read("legend.toml");
    for key in [
        "\"Rocks\" = \"ignore\"   # GUESS: 2",
        "\"7\" = \"solid\"   # GUESS: 1",
        "\"w\" = \"air\"   # GUESS: 8",
    ] {
        assert_has(&legend, key);
    }
}
