//! The command line: recording, replaying, and what is refused.

use crate::rig::{Folder, ROOM, Rig};
use tilehop_core::seam::{App, Frame, Key};
use tilehop_core::{Buttons, Script, Status};
use tilehop_formats::Replay;
use tilehop_game::Screen;
use tilehop_runtime::save_png;

fn recorded(rig: Rig) -> Script {
    rig.game.finish().unwrap();
    Replay::parse(&rig.folder.read("run.replay")).unwrap().script().clone()
}

#[test]
fn a_recording_begins_at_the_restart_skips_pauses_and_plays_back_the_same() {
    let mut rig = Rig::in_level(ROOM, "--record @run.replay");
    rig.hold(Key::Left, 7);
    rig.tap(&[Key::R]);
    rig.hold(Key::Right, 30);
    rig.tap(&[Key::Escape, Key::Down, Key::Up, Key::Escape]);
    rig.hold(Key::Space, 9);
    let (state, folder) = (rig.state(), rig.folder.clone());
    let expected = Script::new().then(1, Buttons::NONE).then(30, Buttons::RIGHT);
    assert_eq!(recorded(rig), expected.then(1, Buttons::NONE).then(9, Buttons::JUMP));

    let mut again = folder.start("@level.map --replay @run.replay");
    again.run(60);
    assert_eq!(again.state(), state);
    assert!(again.messages().contains("End of the replay"));

    let error = folder.try_start("@level.map --replay @run.replay --set gravity=50").err().unwrap();
    assert!(error.to_string().contains("tuning") && error.exit_status() == 1, "{error}");
}

#[test]
fn a_rewound_recording_holds_what_was_kept() {
    let mut rig = Rig::in_level(ROOM, "--record @run.replay");
    rig.hold(Key::Right, 30);
    rig.hold(Key::Left, 5);
    rig.hold(Key::F9, 15);
    assert_eq!(recorded(rig), Script::new().then(20, Buttons::RIGHT));
}

#[test]
fn a_win_is_recorded_at_once() {
    let mut rig = Rig::in_level(ROOM, "--record @run.replay");
    rig.window.press(Key::Right);
    rig.until_screen(Screen::Results);
    let mut again = rig.folder.start("@level.map --replay @run.replay");
    again.run(200);
    assert_eq!(again.state().status(), Status::Won);
}

#[test]
fn ticks_counts_on_every_screen() {
    for (arguments, ticks) in [("--ticks 0", 0), ("--ticks 7", 7), ("@level.map --ticks 3", 3)] {
        let mut rig = Folder::with(&[("level.map", ROOM)]).start(arguments);
        for _ in 0..ticks {
            assert!(!rig.game.finished());
            rig.run(1);
        }
        assert!(rig.game.finished());
    }
}

#[test]
fn bad_calls_name_their_cause_and_harm_no_file() {
    let files = [("level.map", ROOM), ("bad.map", "P\u{1b}G\n###"), ("bad.replay", "3 sideways")];
    let folder = Folder::with(&files);
    for (arguments, status, cause) in [
        ("@absent.map", 2, "absent.map"),
        ("@bad.map", 1, "bad.map:1:2"),
        ("@level.map --replay @bad.replay", 2, "sideways"),
        ("@level.map --record @level.map", 2, "the game reads that file"),
        ("@level.map --record @absent/run.replay", 2, "cannot record"),
        ("@level.map --set jump=3", 2, "jump"),
        ("@level.map --assets @absent", 2, "absent"),
        ("--replay @bad.replay", 2, "LEVEL"),
        ("--level one", 2, "no file was named"),
        ("--scale 9", 2, "--scale"),
    ] {
        let error = folder.try_start(arguments).err().expect(arguments);
        let text = error.to_string();
        assert!(text.contains(cause) && !text.contains('\u{1b}'), "{arguments}: {text}");
        assert_eq!(error.exit_status(), status, "{arguments}");
    }
    assert_eq!(folder.read("level.map"), ROOM);
}

#[test]
fn a_sheet_in_the_assets_folder_replaces_the_built_in_one() {
    let folder = Folder::with(&[]);
    let mut logo = Frame::new(8, 2);
    logo.pixels_mut().fill(0x123456);
    save_png(&logo, folder.path("logo.png")).unwrap();
    let mut rig = folder.start("--assets @");
    rig.run(1);
    assert_eq!(rig.window.frame().pixel(320, 100), Some(0x123456));
}
