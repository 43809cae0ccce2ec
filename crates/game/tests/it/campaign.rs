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
fn finishing_a_world_offers_its_optional_level_beside_the_way_on() {
    let [earlier @ .., last, optional] = CAMPAIGN[0].levels else { panic!("too few levels") };
    let mut rig = having_finished(earlier);
    assert_eq!(played_after(&mut rig, &[Key::Enter]), Some(last.id));
    rig.win();
    rig.run(20);
    rig.photograph("results-opening-the-extra");
    assert_eq!(played_after(&mut rig, &[Key::Down, Key::Enter]), Some(optional.id));
    let mut rig = rig.folder.start("");
    assert_eq!(played_after(&mut rig, &[Key::Enter]), Some(CAMPAIGN[1].levels[0].id));
}

#[test]
fn a_player_who_finished_the_first_fifteen_levels_goes_on_at_the_fourth_world() {
    let old = include_str!("../fixtures/save-format-2-fifteen-levels.toml");
    let mut rig = Folder::with(&[("save.toml", old)]).start("");
    rig.run(1);
    rig.photograph("title-of-an-old-save");
    rig.tap(&[Key::F11, Key::F11]);
    let (old, new) = (toml::from_str::<toml::Value>(old).unwrap(), rig.folder.save());
    assert_eq!(new["format"].as_integer(), Some(3));
    for table in ["options", "keys", "levels"] {
        assert_eq!(new[table], old[table]);
    }
    let ids = old["levels"].as_table().unwrap().keys();
    assert_eq!(ids.filter(|&id| levels().any(|level| level.id == id)).count(), 15);

    assert_eq!(played_after(&mut rig, &[Key::Down, Key::Enter]), None);
    assert_eq!(played_after(&mut rig, &[Key::Enter]), Some(CAMPAIGN[3].levels[0].id));
    let mut rig = rig.folder.start("");
    assert_eq!(played_after(&mut rig, &[Key::Enter]), Some(CAMPAIGN[3].levels[0].id));
    assert_eq!(rig.messages(), "");

    rig.tap(&[Key::Escape, Key::Up, Key::Up, Key::Enter]);
    rig.until_screen(Screen::Select);
    rig.run(20);
    rig.tap(&[Key::Up; 3]);
    rig.photograph("select-of-an-old-save");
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
