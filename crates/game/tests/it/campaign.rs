//! The title, the level select, which levels are open, and the ending.

use crate::rig::{Folder, Rig};
use tilehop_core::seam::Key;
use tilehop_game::Screen;
use tilehop_maps::{CAMPAIGN, Level};

fn levels() -> impl Iterator<Item = &'static Level> {
    CAMPAIGN.iter().flat_map(|world| world.levels)
}

fn having_finished<'a>(levels: impl IntoIterator<Item = &'a Level>) -> Rig {
    let records = levels.into_iter().map(|level| format!("[levels.{}]\ncoins = 999\n", level.id));
    Folder::with(&[("save.toml", &format!("format = 1\n{}", records.collect::<String>()))])
        .start("")
}

/// Taps the keys and lets the screen change. Returns the id of the level that is then played.
fn played_after(rig: &mut Rig, keys: &[Key]) -> Option<&'static str> {
    rig.tap(keys);
    rig.run(40);
    let played = rig.game.level()?.0.stage().checksum();
    let stage = |level: &Level| tilehop_formats::parse(level.text).unwrap().stage().checksum();
    levels().find(|level| stage(level) == played).map(|level| level.id)
}

#[test]
#[ignore = "solves and draws every level, which takes some seconds"]
fn the_game_can_be_played_from_the_title_to_the_ending() {
    let mut rig = Folder::with(&[]).start("");
    rig.run(30);
    rig.photograph("title");
    let play_next = |rig: &mut Rig, level: &Level| {
        assert_eq!(played_after(rig, &[Key::Enter]), Some(level.id));
        rig.photograph(&format!("start-{}", level.id));
        let ticks = rig.win().ticks();
        let best = &rig.folder.save()["levels"][level.id]["best"]["ticks"];
        assert_eq!(best.as_integer(), Some(ticks.into()), "{}", level.id);
        rig.run(20);
        rig.photograph(&format!("results-{}", level.id));
    };
    levels().filter(|level| !level.optional).for_each(|level| play_next(&mut rig, level));
    rig.tap(&[Key::Enter]);
    rig.until_screen(Screen::Ending);
    rig.run(400);
    rig.photograph("ending");
    rig.click(320, 240);
    rig.until_screen(Screen::Title);
    rig.run(30);
    rig.photograph("title-finished");
    rig.tap(&[Key::Down, Key::Enter]);
    rig.until_screen(Screen::Select);
    rig.run(30);
    rig.tap(&[Key::Left]);
    rig.photograph("select-finished");
    assert_eq!(rig.messages(), "");
}

#[test]
fn a_level_opens_when_the_one_before_it_is_finished() {
    let first = CAMPAIGN[0].levels;
    let mut rig = having_finished(&first[..2]);
    assert_eq!(played_after(&mut rig, &[Key::Down, Key::Enter]), None);
    rig.photograph("select");
    assert_eq!(played_after(&mut rig, &[Key::Right, Key::Enter]), None);
    rig.photograph("select-shut");
    assert_eq!(played_after(&mut rig, &[Key::Left, Key::Enter]), Some(first[2].id));
}

#[test]
fn back_from_the_level_select_the_cursor_is_still_on_it() {
    let mut rig = Folder::with(&[]).start("");
    rig.tap(&[Key::Down]);
    for (key, screen) in [(Key::Enter, Screen::Select), (Key::Escape, Screen::Title)].repeat(2) {
        rig.tap(&[key]);
        rig.run(40);
        assert_eq!(rig.game.screen(), screen);
    }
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
