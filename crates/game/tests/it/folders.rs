//! A folder of levels, played as a campaign.

use crate::rig::{Folder, ROOM};
use tilehop_core::seam::Key;
use tilehop_game::Screen;

fn levels(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[]);
    std::fs::create_dir_all(folder.path("mine/a world with a very long name")).unwrap();
    files.iter().for_each(|(name, text)| folder.write(&format!("mine/{name}"), text));
    folder
}

#[test]
fn it_is_played_in_order_to_an_ending_and_remembered_apart_from_the_games_own() {
    let files =
        [("1.map", "P.G\n###"), ("2.map", "P..G\n####"), ("3.map", "PP"), ("4.map", "P\n#")];
    let mut rig = levels(&files).start("@mine");
    assert!(rig.messages().contains("3.map") && rig.messages().contains("4 has no goal"));
    for width in [3, 4] {
        rig.tap(&[Key::Enter]);
        rig.until_screen(Screen::Level);
        assert_eq!(rig.game.level().unwrap().0.stage().width(), width);
        rig.hold(Key::Right, 60);
        rig.until_screen(Screen::Results);
    }
    rig.tap(&[Key::Enter]);
    rig.until_screen(Screen::Ending);
    rig.run(30);
    rig.photograph("folder-ending");
    let folder = rig.folder.clone();
    rig.game.finish().unwrap();

    folder.write("mine/5.map", "P...G\n#####");
    for (arguments, is_ours) in [("@mine", true), ("", false)] {
        let mut rig = folder.start(arguments);
        rig.tap(&[Key::Enter]);
        rig.until_screen(Screen::Level);
        assert_eq!(rig.game.level().unwrap().0.stage().width() == 5, is_ours);
    }
}

#[test]
fn many_levels_scroll_and_a_save_is_taken_up_in_play() {
    let names: Vec<_> =
        (10..52).map(|at| format!("a world with a very long name/{at}.map")).collect();
    let mut rig = levels(&names.iter().map(|it| (&**it, ROOM)).collect::<Vec<_>>()).start("@mine");
    rig.tap(&[Key::Down, Key::Enter]);
    rig.until_screen(Screen::Select);
    rig.run(30);
    rig.tap(&[Key::Left]);
    rig.photograph("folder-select");
    rig.click(600, 76);
    rig.tap(&[Key::PageDown, Key::PageUp, Key::PageUp]);
    rig.photograph("folder-select-top");
    rig.tap(&[Key::Left, Key::Enter]);
    rig.until_screen(Screen::Level);
    rig.folder.write(&format!("mine/{}", names[0]), "P#G\n###");
    rig.until_message("Impossible");
}

#[test]
fn a_folder_with_nothing_to_play_says_why() {
    let refusal = |files, arguments| levels(files).try_start(arguments).err().unwrap().to_string();
    assert!(refusal(&[("a.map", "PP")], "@mine").contains("has no level to play"));
    assert!(refusal(&[], "@mine").contains("no level"));
    assert!(refusal(&[("a.map", ROOM)], "@mine --replay @a.replay").contains("not a folder"));
}
