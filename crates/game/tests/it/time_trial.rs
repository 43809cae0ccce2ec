//! The clock, best runs, deaths and the results.

use crate::rig::{Folder, ROOM, Rig};
use tilehop_core::seam::{App, InputEvent, Key, Pad};
use tilehop_core::{Script, Status};
use tilehop_game::Screen;
use tilehop_runtime::Color;

/// A beetle walks behind the player, and there are spikes between them.
const BEETLE: &str = "\
....................
..E...^.P.........G.
####################
";

/// A campaign of one level, which can be changed.
fn campaign_of(map: &str) -> Folder {
    let folder = Folder::with(&[]);
    std::fs::create_dir(folder.path("mine")).unwrap();
    folder.write("mine/a.map", map);
    folder
}

fn in_its_level(folder: &Folder, arguments: &str) -> Rig {
    let mut rig = folder.start(&format!("@mine {arguments}"));
    rig.tap(&[Key::Enter]);
    rig.until_screen(Screen::Level);
    rig.run(20);
    rig
}

/// What a table of the save has for the one level.
fn saved(folder: &Folder, table: &str) -> Option<toml::Value> {
    folder.save().get(table)?.as_table()?.values().next().cloned()
}

fn best_ticks(folder: &Folder) -> Option<u32> {
    saved(folder, "levels")?.get("best")?["ticks"].clone().try_into().ok()
}

/// Starts the clock, waits, and runs to the goal.
fn win_after(rig: &mut Rig, wait: u32) {
    rig.hold(Key::Up, wait);
    rig.window.press(Key::Right);
    rig.until_screen(Screen::Results);
    rig.window.release(Key::Right);
}

/// Whether the frame differs from what it would be with "Race your ghost" off.
fn shows_a_ghost(folder: &Folder) -> bool {
    let save = folder.read("save.toml");
    let frames = [save.replace("ghost = true", "ghost = false"), save].map(|save| {
        folder.write("save.toml", &save);
        let mut rig = in_its_level(folder, "");
        rig.hold(Key::Up, 40);
        rig.photograph("ghost");
        rig.window.frame().clone()
    });
    frames[0] != frames[1]
}

#[test]
fn the_level_and_its_clock_wait_for_the_first_input() {
    let times = [0, 77].map(|idle| {
        let folder = campaign_of(BEETLE);
        let mut rig = in_its_level(&folder, "");
        rig.hold(Key::LeftShift, idle);
        assert_eq!(rig.state(), rig.game.level().unwrap().0.start());
        win_after(&mut rig, 0);
        best_ticks(&folder).unwrap()
    });
    assert_eq!(times[0], times[1]);
}

#[test]
fn a_designers_level_runs_at_once_and_only_its_clock_waits() {
    let mut rig = Rig::in_level(&format!("+++\ntheme = 'classic'\n+++\n{BEETLE}"), "");
    let clock_after = |rig: &mut Rig, ticks| {
        rig.run(ticks);
        let is_white = |x, y| rig.window.frame().pixel(x, y) == Some(Color::WHITE.rgb());
        (550..640).flat_map(|x| (8..32).map(move |y| is_white(x, y))).collect::<Vec<_>>()
    };
    let zero = clock_after(&mut rig, 1);
    assert!(clock_after(&mut rig, 50) == zero);
    assert_ne!(rig.state(), rig.game.level().unwrap().0.start());
    rig.tap(&[Key::Up]);
    assert!(clock_after(&mut rig, 50) != zero);
}

#[test]
fn only_a_faster_run_replaces_the_best_and_its_ghost_can_be_raced() {
    let folder = campaign_of(ROOM);
    let mut rig = in_its_level(&folder, "");
    let times = [10, 30, 0].map(|wait| {
        win_after(&mut rig, wait);
        rig.run(20);
        rig.photograph(&format!("results-after-{wait}"));
        rig.tap(&[Key::R]);
        best_ticks(&folder).unwrap()
    });
    assert_eq!(times, [times[0], times[0], times[0] - 10]);
    assert!(saved(&folder, "levels").unwrap().get("earlier").is_none());
    assert!(shows_a_ghost(&folder));
}

#[test]
fn a_best_run_that_no_longer_wins_is_no_ghost_and_no_bar_but_is_kept() {
    let folder = campaign_of(BEETLE);
    win_after(&mut in_its_level(&folder, ""), 0);
    let short = best_ticks(&folder).unwrap();

    folder.write("mine/a.map", ROOM);
    assert!(!shows_a_ghost(&folder));
    win_after(&mut in_its_level(&folder, ""), 0);
    let long = best_ticks(&folder).unwrap();
    assert!(long > short && shows_a_ghost(&folder));
    assert_eq!(saved(&folder, "levels").unwrap()["earlier"][0]["ticks"], short.into());

    folder.write("mine/a.map", BEETLE);
    win_after(&mut in_its_level(&folder, ""), 1);
    assert_eq!(best_ticks(&folder), Some(long), "the old record counts again, and was not beaten");
}

#[test]
fn a_stored_run_that_began_by_waiting_is_timed_from_its_first_input() {
    let folder = campaign_of(ROOM);
    win_after(&mut in_its_level(&folder, ""), 0);
    let (ticks, mut save) = (best_ticks(&folder).unwrap(), folder.save());
    let best = &mut save["levels"].as_table_mut().unwrap().iter_mut().next().unwrap().1["best"];
    best["replay"] = format!("100\n{ticks} right").into();
    best["ticks"] = (100 + ticks).into();
    folder.write("save.toml", &toml::to_string(&save).unwrap());
    win_after(&mut in_its_level(&folder, ""), 5);
    assert_eq!(best_ticks(&folder), Some(100 + ticks), "five ticks slower is no new best");
}

#[test]
fn tools_and_other_tunings_set_no_best_time() {
    for (arguments, keys) in [("", &[Key::F4, Key::F4][..]), ("--set run_speed=12", &[])] {
        let folder = campaign_of(ROOM);
        let mut rig = in_its_level(&folder, arguments);
        rig.tap(keys);
        win_after(&mut rig, 0);
        assert_eq!(best_ticks(&folder), None, "{arguments} {keys:?}");
    }
}

#[test]
fn the_solvers_run_sets_no_best_time_however_soon_it_is_found() {
    let folder = campaign_of(ROOM);
    let mut rig = in_its_level(&folder, "");
    // With no tick in between, as in a browser, where a search is over when the key has been heard.
    rig.game.event(InputEvent::Press(Key::F6.into()));
    std::thread::sleep(std::time::Duration::from_millis(200));
    rig.until_screen(Screen::Results);
    assert_eq!(best_ticks(&folder), None);
}

#[test]
fn deaths_are_counted_across_tries_without_finishing_the_level() {
    let folder = campaign_of(BEETLE);
    let mut rig = in_its_level(&folder, "");
    let die = |rig: &mut Rig| {
        rig.window.press(Key::Left);
        rig.until(|rig| rig.state().status() == Status::Dead);
        rig.perform(&Script::new());
        rig.until(|rig| rig.state().status() != Status::Dead);
    };
    die(&mut rig);
    die(&mut rig);
    rig.photograph("deaths");
    rig.tap(&[Key::R]);
    die(&mut rig);
    // With the tools in use it is not a try.
    rig.tap(&[Key::F2]);
    die(&mut rig);
    rig.tap(&[Key::Escape]);
    assert_eq!((saved(&folder, "deaths"), saved(&folder, "levels")), (Some(3.into()), None));
}

#[test]
fn the_restart_button_retries_from_the_results_and_the_pause_menu() {
    let mut rig = in_its_level(&campaign_of(ROOM), "");
    let is_afresh = |rig: &Rig| {
        rig.game.screen() == Screen::Level && rig.state() == rig.game.level().unwrap().0.start()
    };
    win_after(&mut rig, 0);
    rig.tap(&[Key::R]);
    assert!(is_afresh(&rig));
    rig.tap(&[Key::Right, Key::Escape]);
    rig.window.tap(Pad::Select);
    rig.run(1);
    assert!(is_afresh(&rig));
}

#[test]
fn the_results_leave_the_player_and_the_carrot_in_view() {
    for goal in [2, 8, 9, 10, 11, 18] {
        let row = format!("P{}G{}", ".".repeat(goal - 1), ".".repeat(19 - goal));
        let ground = format!("{}\n", "#".repeat(20)).repeat(7);
        let mut rig = in_its_level(&campaign_of(&format!("{row}\n{ground}")), "");
        win_after(&mut rig, 0);
        rig.run(20);
        let gold = |&x: &u32| rig.window.frame().pixel(x, 300) == Some(Color::GOLD.rgb());
        let (left, right) = ((0..640).find(gold).unwrap(), (0..640).rfind(gold).unwrap());
        let carrot = 32 * goal as u32;
        assert!(right - left > 200 && (right < carrot - 12 || left > carrot + 32), "{goal}");

        rig.click((left + right) / 2, 296);
        rig.until_screen(Screen::Ending);
    }
}
