//! The title, the level select, best runs and the ending.

use crate::rig::{Folder, Rig};
use tilehop_core::seam::{InputEvent, Key};
use tilehop_core::{Buttons, Script};
use tilehop_game::Screen;
use tilehop_maps::CAMPAIGN;

const FIRST: &str = CAMPAIGN[0].levels[0].id;

fn record(folder: &Folder, id: &str) -> toml::Value {
    toml::from_str::<toml::Value>(&folder.read("save.toml")).unwrap()["levels"][id].clone()
}

fn best_ticks(folder: &Folder) -> Option<i64> {
    record(folder, FIRST).get("best")?["ticks"].as_integer()
}

fn in_first_level(folder: &Folder, arguments: &str) -> Rig {
    let mut rig = folder.start(arguments);
    rig.tap(&[Key::Enter]);
    rig.until_screen(Screen::Level);
    rig
}

fn win(rig: &mut Rig) {
    let run = rig.winning_run();
    rig.perform(&run);
    rig.until_screen(Screen::Results);
}

#[test]
#[ignore = "proves and draws every level, which takes some seconds"]
fn the_game_can_be_played_from_the_title_to_the_ending() {
    let mut rig = Folder::with(&[]).start("");
    rig.run(30);
    rig.photograph("title");
    for level in CAMPAIGN.iter().flat_map(|world| world.levels) {
        rig.tap(&[Key::Enter]);
        rig.until_screen(Screen::Level);
        rig.run(20);
        rig.photograph("level-start");
        win(&mut rig);
        assert!(record(&rig.folder, level.id).get("best").is_some(), "{}", level.id);
        rig.photograph("results");
    }
    rig.tap(&[Key::Enter]);
    rig.until_screen(Screen::Ending);
    rig.run(400);
    rig.photograph("ending");
    rig.tap(&[Key::Enter]);
    rig.until_screen(Screen::Title);
    assert_eq!(rig.messages(), "");
}

#[test]
fn only_a_faster_run_replaces_the_best_and_its_ghost_can_be_raced() {
    let folder = Folder::with(&[]);
    let mut rig = in_first_level(&folder, "");
    rig.tap(&[Key::R]);
    rig.run(40);
    let alone = rig.window.frame().clone();
    rig.tap(&[Key::R]);
    let run = rig.winning_run();
    rig.perform(&run);
    rig.until_screen(Screen::Results);
    let best = Some(i64::from(run.ticks()) + 1);
    assert_eq!(best_ticks(&folder), best);

    rig.tap(&[Key::Down, Key::Enter]);
    rig.run(40);
    rig.photograph("ghost");
    assert!(*rig.window.frame() != alone, "the ghost is seen");
    rig.perform(&Script::new().then(200, Buttons::NONE));
    win(&mut rig);
    assert_eq!(best_ticks(&folder), best);
}

#[test]
fn a_best_run_that_no_longer_wins_gives_way_to_any_new_one() {
    let stale = format!("format = 1\n[levels.{FIRST}.best]\nticks = 5\nreplay = '5 right'");
    let folder = Folder::with(&[("save.toml", &stale)]);
    let mut rig = folder.start("");
    rig.tap(&[Key::Down, Key::Enter]);
    rig.until_screen(Screen::Select);
    rig.tap(&[Key::Left, Key::Enter]);
    rig.until_screen(Screen::Level);
    win(&mut rig);
    assert!(best_ticks(&folder) > Some(100));
}

#[test]
fn tools_and_other_tunings_set_no_best_time() {
    for (arguments, keys) in [("", &[Key::F4, Key::F4][..]), ("--set run_speed=12", &[])] {
        let folder = Folder::with(&[]);
        let mut rig = in_first_level(&folder, arguments);
        rig.tap(keys);
        win(&mut rig);
        assert_eq!(best_ticks(&folder), None, "{arguments} {keys:?}");
    }
}

#[test]
fn a_level_opens_when_the_one_before_it_is_finished() {
    let finished = CAMPAIGN[0].levels.iter().zip([999, 2, 999, 0, 5]);
    let finished =
        finished.map(|(level, coins)| format!("[levels.{}]\ncoins = {coins}\n", level.id));
    let save = format!("format = 1\n{}", finished.collect::<String>());
    let mut rig = Folder::with(&[("save.toml", &save)]).start("");
    rig.window.send(InputEvent::Click { x: 320, y: 250 });
    rig.until_screen(Screen::Select);
    rig.run(30);
    rig.photograph("select");
    rig.tap(&[Key::Right, Key::Enter]);
    rig.run(60);
    assert_eq!(rig.game.screen(), Screen::Select);
    rig.tap(&[Key::Left, Key::Enter]);
    rig.until_screen(Screen::Level);
}

#[test]
fn left_alone_the_title_plays_a_level_until_a_key_is_pressed() {
    let mut rig = Folder::with(&[]).start("");
    rig.until_screen(Screen::Demo);
    rig.run(170);
    rig.photograph("demo");
    rig.tap(&[Key::Enter]);
    rig.run(40);
    assert_eq!(rig.game.screen(), Screen::Title);
    assert!(!rig.folder.path("save.toml").exists(), "a demonstration earns nothing");
}
