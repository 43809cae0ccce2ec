//! The commands, offered by a game with rules of its own.

use serde_json::Value;
use tilehop_cli::{Outcome, run_with_rules};
use tilehop_core::{Buttons, Checksum, Rules, TILE, Turn, World};

use crate::project::{Project, assert_has, each};

/// On a tagged tile, a button throws the player up.
struct Catapult;

impl Rules for Catapult {
    type Actors = ();

    fn spawn(&self, _: &World) {}

    fn steer(&self, (): &mut (), turn: &mut Turn<'_>) {
        let is_loaded = turn.world().stage().tagged(1).any(|cell| turn.touches(cell.rect()));
        if is_loaded && turn.is_grounded() && turn.holds(Buttons::ACTION1) && turn.speed_x() == 0 {
            turn.launch(TILE * 5 / 8);
        }
    }

    fn checksum(&self, (): &(), _: &mut Checksum) {}
}

fn cliff(height: usize) -> String {
    format!("+++\n[legend]\nx = 'tag-1'\n+++\n...G\n{}Px.#\n####\n", "...#\n".repeat(height - 1))
}

/// In `line`, `@name` stands for a file of the project.
fn run(project: &Project, line: &str) -> Result<(Outcome, String), tilehop_cli::Error> {
    let word = |word: &str| word.strip_prefix('@').map_or(word.into(), |name| project.path(name));
    let mut out = Vec::new();
    let outcome =
        run_with_rules(line.split(' ').map(word), &mut out, |it| it.with_rules(Catapult))?;
    Ok((outcome, String::from_utf8(out).unwrap()))
}

#[test]
fn a_level_is_proved_reported_and_replayed_under_the_rules() {
    let project = Project::new(&[("low.map", &cliff(7))]);
    assert_eq!(project.json("validate low.map", 3)["levels"][0]["verdict"], "undecided");

    let (outcome, text) = run(&project, "validate @low.map --out @out").unwrap();
    assert_eq!(outcome, Outcome::Passed);
    assert_has(&text, "finishable");
    assert_has(&project.read("out/low.replay"), "action1");
    assert_has(&project.read("out/index.html"), "low.png");
    let replayed = run(&project, "replay @low.map @out/low.replay --expect-win").unwrap();
    assert_eq!(replayed.0, Outcome::Passed);
    project.run("replay low.map out/low.replay --expect-win", 1);
}

#[test]
fn an_impossible_level_fails_and_the_broad_question_is_named() {
    let project = Project::new(&[("high.map", &cliff(20))]);
    let (outcome, text) = run(&project, "validate @high.map --format json").unwrap();
    let level = &serde_json::from_str::<Value>(&text).unwrap()["levels"][0];
    assert_eq!((outcome, &level["verdict"]), (Outcome::Failed, &"impossible".into()));
    assert_has(&each(&level["findings"], "code").to_string(), "broad-question");
    assert_has(&text, "Turn::speed_x");
}

#[test]
fn compare_uses_the_rules_and_margin_refuses_them() {
    let project = Project::new(&[("low.map", &cliff(7))]);
    let compare = |set| run(&project, &format!("compare @low.map --against default --set {set}"));
    assert_eq!(compare("jump_height=4").unwrap().0, Outcome::Passed);
    assert_eq!(compare("gravity=200").unwrap().0, Outcome::Failed);
    assert_has(&run(&project, "margin @low.map").unwrap_err().to_string(), "own rules");
}

#[test]
fn a_repair_is_found_and_checked_under_the_rules() {
    let project = Project::new(&[("low.map", &cliff(7)), ("walled.map", "P.#.G\n..#..\n#####\n")]);
    assert_has(&run(&project, "repair @low.map").unwrap().1, "nothing to mend");
    let (outcome, text) = run(&project, "repair @walled.map").unwrap();
    assert_eq!(outcome, Outcome::Passed);
    assert_has(&text, "solid becomes air");
}
